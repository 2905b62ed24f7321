"""The four polarities, and how several make one."""

from collections.abc import Iterable, Sequence

POLARITIES = ("positive", "negative", "neutral", "conflict")


def combined(polarities: Iterable[str]) -> str:
    """Neutral yields to any other polarity, and positive with negative is conflict."""
    polar = set(polarities) - {"neutral"}
    return "conflict" if len(polar) > 1 else next(iter(polar), "neutral")


def tone(polarities: Sequence[str]) -> float:
    """A review's one vote, from -1 to 1: the balance of its praise and its blame."""
    polar = len(polarities) - polarities.count("neutral")
    return (polarities.count("positive") - polarities.count("negative")) / max(polar, 1)
