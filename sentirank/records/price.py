"""Prices, and other measures that a file may give as an amount, a term or a band."""

from dataclasses import dataclass
from typing import Any

_OPEN_END = 1.25  # "50 and over" stands a quarter past its end

End = float | str | None


@dataclass(frozen=True, slots=True)
class Band:
    """From one amount or term to another. An end of None is open."""

    low: End
    high: End
    term: str | None = None
    """The source's own word for a band of amounts."""

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> "Band":
        return cls(stored.get("min"), stored.get("max"), stored.get("term"))

    def to_json(self) -> dict[str, Any]:
        ends = {"min": self.low, "max": self.high}
        return ends if self.term is None else ends | {"term": self.term}


@dataclass(frozen=True, slots=True)
class Price:
    amount: float
    currency: str
    """An ISO 4217 code."""

    def written(self, language: str) -> str:
        """With its sign, and with no cents where it has none."""
        from babel.numbers import format_currency

        pattern = "¤#,##0" if float(self.amount).is_integer() else "¤#,##0.00"
        return format_currency(self.amount, self.currency, pattern, locale=language, currency_digits=False)


Measure = float | str | Band
"""The value of a numeric or linguistic attribute: an amount, a term or a band."""


def ends_of(value: Any) -> tuple[Any, Any]:
    """A band's two ends, None where it is open; any other value twice."""
    if isinstance(value, dict):
        value = Band.from_json(value)
    return (value.low, value.high) if isinstance(value, Band) else (value, value)


def amount_of(value: object) -> float | None:
    """One number to rank an amount or a band by. None for a term."""
    if isinstance(value, float | int):
        return value
    low, high = ends_of(value)
    if not isinstance(low, float | int):
        return high / _OPEN_END if isinstance(high, float | int) else None
    return (low + high) / 2 if isinstance(high, float | int) else low * _OPEN_END
