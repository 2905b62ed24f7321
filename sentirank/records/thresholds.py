"""Thresholds, as a domain or a profile states them."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from sentirank.records.base import Strict

Amount = Annotated[float, Field(ge=0, allow_inf_nan=False)]


class Thresholds(Strict):
    """ELECTRE-III thresholds, in the criterion's units. Those left out come from the catalogue."""

    q: Amount | None = Field(default=None, description="A gap up to this is no difference.")
    p: Amount | None = Field(default=None, description="A gap past this is a clear preference.")
    v: Amount | Literal["none"] | None = Field(default=None, description="A gap past this is a veto.")

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        stated = [value for value in (self.q, self.p, self.v) if isinstance(value, float)]
        if stated != sorted(stated):
            raise ValueError("thresholds are out of order; make q <= p <= v")
        return self
