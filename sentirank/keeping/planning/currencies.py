"""A catalogue has one currency, and nothing is converted."""

from sentirank.keeping.rules import Rules
from sentirank.support.errors import SentiRankError
from sentirank.support.wording import Wording

say = Wording("keeping")


def expected_currency(stored: str | None, rules: Rules) -> str | None:
    """The one in which the files' prices are to be read."""
    if rules.currency is None:
        return stored
    from babel.numbers import is_currency

    stated = rules.currency.strip().upper()
    if not is_currency(stated):
        raise SentiRankError(say("currency.unknown", code=rules.currency))
    if stored not in (None, stated) and not rules.yes:
        raise SentiRankError(say("currency.restated", stored=stored, stated=stated))
    return stated


def check_currency(expected: str | None, shown: dict[str, int], rules: Rules) -> None:
    """`shown` counts the prices that name each currency. A stray one is only an unreadable cell."""
    commonest = max(shown, key=shown.__getitem__, default=expected)
    if expected and expected not in shown and commonest != expected and not rules.yes:
        raise SentiRankError(say("currency.other", expected=expected, shown=commonest))
