"""Thresholds, as a domain or a profile states them."""

from typing import Annotated, Literal, Self

from pydantic import Field, StringConstraints, model_validator

from sentirank.records.base import Strict

Amount = Annotated[float, Field(ge=0, allow_inf_nan=False)]
Share = Annotated[str, StringConstraints(pattern=r"^\d{1,3}(\.\d+)? ?%$")]


class Thresholds(Strict):
    """ELECTRE-III thresholds, in the criterion's units or, as "5%", in proportion to the worse of two values.

    Those left out come from the catalogue.
    """

    q: Amount | Share | None = Field(default=None, description="A gap up to this is no difference.")
    p: Amount | Share | None = Field(default=None, description="A gap past this is a clear preference.")
    v: Amount | Share | Literal["none"] | None = Field(default=None, description="A gap past this is a veto.")

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if self.proportional and any(isinstance(value, float) for value in (self.q, self.p, self.v)):
            raise ValueError("thresholds mix amounts with percentages; give all in one way")
        stated = [value for value in self.at(1.0) if value is not None]
        if stated != sorted(stated):
            raise ValueError("thresholds are out of order; make q <= p <= v")
        return self

    @property
    def proportional(self) -> bool:
        return any(isinstance(value, str) and value.endswith("%") for value in (self.q, self.p, self.v))

    def at(self, value: float) -> tuple[float | None, ...]:
        """q, p and v as amounts, where the worse of two has this value."""
        return tuple(
            (None if stated == "none" else float(stated.rstrip("% ")) * value / 100)
            if isinstance(stated, str)
            else stated
            for stated in (self.q, self.p, self.v)
        )
