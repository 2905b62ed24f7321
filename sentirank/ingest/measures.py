"""A column of a numeric or linguistic attribute: amounts, bands, levels and terms."""

import math
import re
from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

from sentirank.domain.schema import Attribute
from sentirank.domain.spelling import column_words, plain
from sentirank.ingest.amounts import NUMBER, NUMBERS, decimal_mark, number, value_of, written
from sentirank.ingest.cells import Unread, as_text, missing
from sentirank.ingest.currencies import UNNAMED, currency_of, sign_in
from sentirank.ingest.prices import Quotation, quotations
from sentirank.ingest.vocabulary import pattern, say, word_lists
from sentirank.records.price import Band, End, Measure, ends_of

Measured = Measure | Unread | None

_USUAL_LEVELS = 4  # $ to $$$$
_CONVERTED_DIGITS = 3  # significant ones: 17.02 cm is 6.7 inches, and not 6.700774
_FOREIGN_LEVELS = {name: signs for signs, names in word_lists("price_levels").items() for name in names}
_MOST_WORDS = 3  # around a number that has no unit
_WORD = re.compile(r"[^\W\d_]+")
_FIVE_SIGNS = re.compile(r"([$£¥₠-₿฿])\1{4}")
_SIGNS = re.compile(
    r"(?P<low>(?P<sign>[$£¥₠-₿฿])(?P=sign){0,4})(?:\s*(?:-|–|to)\s*(?P<high>(?P=sign){1,5}))?"
    r"(?:\s*[(·•]\D*)?"  # "$$ · Thai"
)
_QUANTITY = re.compile(
    rf"(?P<low>{NUMBER})(?:\s*(?:{pattern('between').pattern})\s*(?P<high>{NUMBER}))?[\s-]*(?P<unit>[^\W\d]+|\")?"
)


class MeasureColumn:
    """Reads each cell alone, but for the decimal mark, the currency, and whether small numbers are levels."""

    def __init__(
        self,
        attribute: Attribute,
        cells: Sequence[Any],
        heading: str = "",
        currency: str | None = None,
        labels: Sequence[Any] = (),
    ) -> None:
        """`currency` is the one wanted, if any is. `labels` name each cell's, where the file has a column for that."""
        self._attribute, self._cells, self._heading = attribute, cells, heading
        self._mark = decimal_mark(cells, attribute.money)
        self._units = {unit.lower(): size for unit, size in attribute.units.items()}
        self._wanted = currency
        texts = {cell for cell in cells if isinstance(cell, str)} if attribute.terms else set()
        self._most_signs = _USUAL_LEVELS + 1 if any(map(_FIVE_SIGNS.search, texts)) else _USUAL_LEVELS
        self._labels = [self._labelled(label) for label in labels or [None] * len(cells)]
        self._quoted: dict[tuple[str, str | None], dict[str | None, Quotation]] = {}
        self.currencies = Counter(
            code for cell, label in zip(cells, self._labels, strict=True) for code in self._shown(cell, label) if code
        )
        commonest = max(sorted(self.currencies), key=self.currencies.__getitem__, default=None)
        self._kept = currency or commonest
        self.currency = self._kept if self._kept in self.currencies else commonest
        """The one that the cells are in, if they show any."""
        if self.currency == UNNAMED:
            self.currency = None

    def read(self, levels: bool = True) -> list[Measured]:
        """With `levels`, a column of nothing but small whole numbers may be read as 1 to 4 of 4."""
        values = [self._read(cell, label) for cell, label in zip(self._cells, self._labels, strict=True)]
        if levels and (scale := self._scale_of_levels(values)):
            return [self._as_level(value, scale) for value in values]
        return values

    def _read(self, cell: Any, label: str | None) -> Measured:
        if isinstance(cell, dict):
            return self._joined(cell, label)
        if missing(cell):
            return None
        if isinstance(cell, bool):
            return Unread()
        text = written(cell)
        if self._attribute.terms and (term := self._named_level(text)):
            return term
        return self._price(cell, label) if self._attribute.money else self._quantity(cell, text.lower())

    def _joined(self, parts: dict[str, Any], label: str | None) -> Measured:
        """A band that came in several columns, perhaps with the source's own term."""
        low, high, term = (self._read(parts.get(key), label) for key in ("min", "max", "term"))
        if isinstance(low, Unread) or isinstance(high, Unread):
            return low if isinstance(low, Unread) else high
        (start, _), (_, end) = ends_of(low), ends_of(high)
        if start is None and end is None:
            return term
        return Band(start, end, term) if isinstance(term, str) else band(start, end)

    def _named_level(self, text: str) -> Measure | None:
        if signs := _SIGNS.fullmatch(text):
            low, high = len(signs["low"]), len(signs["high"] or signs["low"])
            scale = max(self._most_signs, low, high)
            return band(self._term(low, scale), self._term(high, scale))
        if (level := pattern("level_of").fullmatch(text)) and int(level["level"]) <= int(level["scale"]):
            return self._term(int(level["level"]), int(level["scale"]))
        if NUMBERS.search(text):
            return None
        if self._attribute.money and plain(text) in _FOREIGN_LEVELS:
            return self._named_level(_FOREIGN_LEVELS[plain(text)])
        terms = [term for term in self._attribute.lexicon.within(text) if term in self._attribute.terms]
        return band(terms[0], terms[-1]) if terms else None

    def _term(self, level: float, scale: float) -> str:
        """Four levels on five terms start at the second: $ is "low", and $$ "moderate"."""
        terms = self._attribute.terms
        if len(terms) > scale:
            terms = terms[1:]
        return terms[round((level - 1) / (scale - 1) * (len(terms) - 1))]

    def _as_level(self, value: Measured, scale: float) -> Measured:
        """2.5 is how some scrapers write "$$ - $$$"."""
        if isinstance(value, float):
            value = band(float(math.floor(value)), float(math.ceil(value)))
        return _converted(value, lambda level: self._term(level, scale))

    def _scale_of_levels(self, values: list[Measured]) -> float | None:
        attribute = self._attribute
        ends = {end for value in values for end in ends_of(value) if isinstance(end, float)}
        named_so = attribute.money and pattern("level_column").search(self._heading)
        signed = any(each.sign for quoted in self._quoted.values() for each in quoted.values())
        small = ends and all(1 <= end <= len(attribute.terms) and end % 0.5 == 0 for end in ends)
        if not small or signed or not (named_so or attribute.kind == "linguistic"):
            return None
        return max(math.ceil(max(ends)), _USUAL_LEVELS) if attribute.money else len(attribute.terms)

    # Prices

    def _labelled(self, label: Any) -> str | None:
        """The currency that a row states, or else the heading. One that is not known stands for itself."""
        if not self._attribute.money:
            return None
        text = self._heading if missing(label) else written(label)
        if sign := sign_in(text):
            return currency_of(sign, [self._wanted])
        return None if missing(label) else UNNAMED

    def _shown(self, cell: Any, label: str | None) -> set[str | None]:
        if not self._attribute.money:
            return set()
        parts = cell.values() if isinstance(cell, dict) else [cell]
        return {code for part in parts for code in self._quotations(part, label)}

    def _quotations(self, cell: Any, label: str | None) -> dict[str | None, Quotation]:
        """By currency, which is None where nothing shows it."""
        if not isinstance(cell, str):
            amount = number(cell)
            return {label: Quotation(amount, amount, None)} if amount and amount > 0 else {}
        if (cell, label) not in self._quoted:
            self._quoted[cell, label] = {
                currency_of(each.sign, [label, self._wanted]) if each.sign else label: each
                for each in quotations(pattern("for_two").sub(" ", written(cell)), self._mark)
                if each.low or each.high
            }
        return self._quoted[cell, label]

    def _price(self, cell: Any, label: str | None) -> Measured:
        quoted = self._quotations(cell, label)
        if not quoted:
            return None if number(cell) == 0 else Unread()  # exports write 0 for a price that they do not know
        quotation = quoted.get(self._kept) or (quoted.get(None) if len(self.currencies) < 2 else None)
        if quotation is None:
            return Unread(say("unread.no_currency") if None in quoted else say("unread.currency", currency=self._kept))
        amounts = band(quotation.low, quotation.high)
        for_two = pattern("for_two").search(f"{column_words(self._heading)}; {as_text(cell)}")
        return _converted(amounts, lambda amount: amount / 2) if for_two and self._attribute.per_person else amounts

    # Other quantities

    def _quantity(self, cell: Any, text: str) -> Measured:
        """The first number in the attribute's own unit, or else in any that it knows, or else in none."""
        found = list(_QUANTITY.finditer(text.replace("”", '"').replace("''", '"')))
        in_units = [each for each in found if each["unit"] in self._units]
        if in_units:
            first = in_units[0]
            converted_from = [each for each in in_units if text[: each.start()].rstrip().endswith("(")]
            chosen = next((each for each in converted_from if self._units[each["unit"]] == 1), first)
            size = self._units[chosen["unit"]]
        elif (
            found
            and not self._has_strange_unit(found[0])
            and not (self._units and len(_WORD.findall(text)) > _MOST_WORDS)
        ):
            chosen, size = found[0], self._unit_of_heading()
        else:
            return Unread()
        low = number(cell, self._mark) if chosen is found[0] else value_of(chosen["low"], self._mark)
        high = value_of(chosen["high"], self._mark) if chosen["high"] else low
        if low is None or high is None:
            return Unread()
        if self._units and low <= 0:
            return None  # as for prices
        amounts = band(min(low, high), max(low, high))
        return amounts if size == 1 else _converted(amounts, lambda amount: _tidy(amount * size))

    def _has_strange_unit(self, found: re.Match[str]) -> bool:
        unit = found["unit"]
        return bool(
            self._units and unit and not any(known.startswith(unit) or unit.startswith(known) for known in self._units)
        )

    def _unit_of_heading(self) -> float:
        """Its last, as "Length in cm" is not in inches."""
        words = reversed(column_words(self._heading).split())
        return next((self._units[word] for word in words if word in self._units), 1.0)


def starts_with_a_level(cell: Any) -> bool:
    return bool(_SIGNS.fullmatch(written(cell)))


def band(low: End, high: End) -> Measure | None:
    return low if low == high else Band(low, high)


def _converted(value: Measured, convert: Callable[[float], End]) -> Measured:
    """With each of its amounts converted."""
    if value is None or isinstance(value, Unread):
        return value
    return band(*(convert(end) if isinstance(end, float) else end for end in ends_of(value)))


def _tidy(amount: float) -> float:
    return amount if amount.is_integer() else float(f"{amount:.{_CONVERTED_DIGITS}g}")
