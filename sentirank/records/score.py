"""A score as it is shown."""

from math import floor


def whole(score: float) -> int:
    """The one rounding of a score. Halves go up, as in JavaScript and in a spreadsheet, though not in `round`."""
    return floor(score + 0.5)
