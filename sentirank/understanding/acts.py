"""Acts: the things that a line can do. An understander returns them, and `chat.apply` carries them out.

Criteria go by the names that profiles use (`price`, `reviews.food`, `topic.biryani`), and items by id.
An item of None is the one in hand.
"""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Want:
    """Ask for one of `values`: an attribute's values or terms, words of an address, or a time ("sunday 13:00").

    With no values, it asks for a topic, or that an aspect or the rating be good.
    """

    criterion: str
    values: tuple[str, ...] = ()
    soft: bool = False
    """It only ranks."""
    widens: bool = False
    """It stands beside what was asked before, as in "or Thai"."""


@dataclass(frozen=True)
class Refuse:
    criterion: str
    values: tuple[str, ...] = ()


@dataclass(frozen=True)
class Drop:
    """Take back a wish for these values or, with none, every wish on the criterion."""

    criterion: str
    values: tuple[str, ...] = ()


@dataclass(frozen=True)
class Limit:
    """Inclusive ends, None where open: amounts in the criterion's own unit, or ordered terms."""

    criterion: str
    low: float | str | None = None
    high: float | str | None = None


@dataclass(frozen=True)
class Weigh:
    criterion: str
    level: Literal["most", "more", "less", "none"]


@dataclass(frozen=True)
class Critique:
    """Ask for something past an item's value ("cheaper") or, if not `relative`, past the usual ("a small screen")."""

    criterion: str
    way: Literal["better", "higher", "lower"]
    item: str | None = None
    relative: bool = True


@dataclass(frozen=True)
class Locate:
    """Measure distances from a place. With no name it is where the person is; with no point, nobody knows where."""

    name: str | None = None
    point: tuple[float, float] | None = None


@dataclass(frozen=True)
class Recency:
    """Count only the reviews of the last months, or let older ones fade. With neither, all count alike."""

    months: int | None = None
    fading: bool = False


@dataclass(frozen=True)
class Exclude:
    item: str | None = None


@dataclass(frozen=True)
class Like:
    item: str | None = None


@dataclass(frozen=True)
class Top:
    count: int


@dataclass(frozen=True)
class Ask:
    """A question about one item or, if `across`, about those shown.

    `about` is a criterion, or one of "link" and "contact". `values` are as in `Want`, and `limit` is for
    "is it under 100?". With no `about`, it asks for the item's details.
    """

    about: str | None = None
    values: tuple[str, ...] = ()
    limit: Limit | None = None
    item: str | None = None
    across: bool = False
    extreme: Literal["best", "highest", "lowest"] | None = None
    """For "which is cheapest?" and the like."""
    origin: Locate | None = None
    """Where to measure from, for this question only: "how far is it from the station?"."""


@dataclass(frozen=True)
class Quotes:
    """What reviewers say of an item: for, against or both, on one aspect or topic or on any."""

    item: str | None = None
    about: str | None = None
    side: Literal["positive", "negative"] | None = None


@dataclass(frozen=True)
class Why:
    item: str | None = None


@dataclass(frozen=True)
class Compare:
    """With None, the item in hand and its nearest rival."""

    first: str | None = None
    second: str | None = None


@dataclass(frozen=True)
class Choose:
    item: str | None = None


@dataclass(frozen=True)
class Answer:
    """To the chat's own question. With none open, "yes" chooses the item in hand."""

    says: Literal["yes", "no", "any", "first", "second"]


@dataclass(frozen=True)
class Command:
    name: Literal[
        "more", "show", "undo", "reset", "wishes", "sure", "graph", "help", "hello", "thanks", "quit",
        "ignore_reviews", "use_reviews", "without_reviews", "save", "load",
    ]  # fmt: skip
    label: str | None = None
    """The name to save or load by."""


@dataclass(frozen=True)
class Unsure:
    """Words that may mean any of `options`, likeliest first. The chat asks, and changes nothing."""

    text: str
    options: tuple["Act", ...]


@dataclass(frozen=True)
class Unknown:
    """Words that nothing can be done about, and why."""

    text: str
    reason: Literal["words", "topic", "language", "item", "place", "booking"] = "words"


Change = Want | Refuse | Drop | Limit | Weigh | Critique | Locate | Recency | Exclude | Like
"""The acts that change a profile."""
Act = Change | Top | Ask | Quotes | Why | Compare | Choose | Answer | Command | Unsure | Unknown
