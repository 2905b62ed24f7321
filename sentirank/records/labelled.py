"""A text with the opinions that someone says it holds."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Labelled:
    text: str
    labels: dict[str, str]
    unjudged: frozenset[str] = frozenset()
    """Aspects that the source did not label."""
    categories: dict[str, str] = field(default_factory=dict)
    """The source's own, finer labels."""
    terms: tuple[str, ...] = ()
