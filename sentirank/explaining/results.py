"""What a ranking returns, as plain typed data."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from sentirank.records.score import whole

if TYPE_CHECKING:
    from sentirank.ranking.ranker import Outcome
    from sentirank.ranking.standings import Standings
    from sentirank.records.profile import Profile


@dataclass(frozen=True)
class AspectScore:
    """From 0 to 100, with a 95% interval. All three are None if nobody mentioned the aspect."""

    score: float | None
    low: float | None
    high: float | None
    mentions: int
    positive: int
    negative: int

    @property
    def shown(self) -> tuple[int, ...]:
        """The score and the ends of its interval, in whole points. Empty if it is unknown."""
        return tuple(whole(each) for each in (self.score, self.low, self.high) if each is not None)


@dataclass(frozen=True)
class ItemScores:
    id: str
    name: str
    reviews: int
    unread: int
    """Reviews in a language that the model does not read."""
    closed: bool
    aspects: dict[str, AspectScore]


@dataclass(frozen=True)
class Ranked:
    rank: int
    """Its place in the list. No two items share one."""
    id: str
    name: str
    attributes: dict[str, Any]
    price_text: str | None
    """This request's price as it is shown, with its currency."""
    link: str | None
    criteria: dict[str, float | None]
    why: str
    reviews: int
    mentions: dict[str, int]
    level: int
    """Its rank by the method itself, which tied or incomparable items share."""
    tied: bool
    may_fit: list[str]
    """Wishes that a band of its straddles."""
    reviewers_say: list[str]
    """Wishes that its record is silent on, and that its reviewers affirm."""
    misses: list[str]
    """Wishes that it does not meet: only near misses have any."""


@dataclass(frozen=True)
class Ranking:
    catalogue: str
    profile: Profile
    considered: int
    ranking: list[Ranked]
    near_misses: list[Ranked]
    notes: list[str]
    fictional: bool
    unknown_candidates: list[str]
    outcome: Outcome = field(repr=False, compare=False)
    not_understood: list[str] = field(default_factory=list)
    method: str = "electre"
    correlation: float | None = None
    """With another method: Spearman's correlation of its ranks with ELECTRE-III's."""
    screened: int | None = None
    """If too many fit to rank them all in full: how many were, after screening."""
    offset: int = 0
    """How many items come before the first that is listed."""
    currency: str | None = None
    facets: dict[str, dict[str, int]] = field(default_factory=dict)
    """If asked for: how many of all those that fit have each value, by attribute."""

    @property
    def standings(self) -> Standings:
        return self.outcome.standings

    @property
    def shown(self) -> list[Ranked]:
        return self.ranking or self.near_misses

    def __iter__(self) -> Iterator[Ranked]:
        return iter(self.ranking)

    def __len__(self) -> int:
        return len(self.ranking)

    def __getitem__(self, index: int) -> Ranked:
        return self.ranking[index]

    def to_json(self) -> dict[str, Any]:
        data = {name: value for name, value in vars(self).items() if name != "outcome"}
        lists = {key: [vars(each) for each in data[key]] for key in ("ranking", "near_misses")}
        return data | lists | {"profile": self.profile.to_json()}
