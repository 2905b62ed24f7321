"""A line's acts: from the first plugin that understands it, or else from the built-in understander."""

from collections.abc import Iterable
from typing import cast

from sentirank.chat.encoding import act_from_json, act_to_json
from sentirank.chat.state import MOST_ACTS
from sentirank.support import registry
from sentirank.support.errors import SentiRankError
from sentirank.support.text import printable, storable
from sentirank.support.wording import say
from sentirank.understanding.acts import Act
from sentirank.understanding.line import LONGEST_LINE, understand
from sentirank.understanding.situation import Situation


def clean_line(line: str) -> str:
    line = printable(storable(line)).strip()
    if len(line) > LONGEST_LINE:
        raise SentiRankError(say("chat.too_long", limit=LONGEST_LINE))
    return line


def acts_of(line: str, situation: Situation) -> list[Act]:
    if not (line := clean_line(line)):
        return []
    from_plugins = next(registry.answers("understand", _as_acts, line=line, situation=situation), None)
    acts = list(dict.fromkeys(understand(line, situation) if from_plugins is None else from_plugins))
    if len(acts) > MOST_ACTS:
        raise SentiRankError(say("chat.too_much"))
    return acts


def _as_acts(answer: Iterable[object]) -> list[Act]:
    """Through JSON, which checks a plugin's acts and turns their lists into tuples."""
    return [act_from_json(act_to_json(cast(Act, act))) for act in answer]
