"""What the parts of a turn share: the chat's state, the items on offer, and the ranking that they lead to."""

from dataclasses import dataclass, field
from typing import NamedTuple

from sentirank.chat.host import Host
from sentirank.chat.state import Question, State, Wants
from sentirank.explaining.comparison import Comparison
from sentirank.explaining.listing import listing
from sentirank.explaining.results import Ranking
from sentirank.ranking.pool import Pool
from sentirank.ranking.ranker import Outcome, rank
from sentirank.records.item import Item
from sentirank.support.errors import SentiRankError
from sentirank.support.wording import say
from sentirank.understanding.situation import Situation


@dataclass
class Turn:
    said: list[str] = field(default_factory=list)
    not_understood: list[str] = field(default_factory=list)
    question: Question | None = None
    """One that must be asked, in place of the chat's own choice."""
    comparison: Comparison | None = None
    chosen: str | None = None
    show: bool = False
    paging: bool = False
    done: bool = False


class _Ranked(NamedTuple):
    wishes: tuple[str, str]  # the catalogue's stamp, and the profile
    outcome: Outcome
    pages: dict[tuple[int, int], Ranking]  # by size and offset


class Conversation:
    def __init__(self, host: Host, state: State, pool: Pool) -> None:
        self.host, self.state, self.pool = host, state, pool
        self.turn = Turn()
        self._ranked: _Ranked | None = None

    def begin_turn(self) -> None:
        """Catch up with the catalogue, from which items may have gone."""
        self.turn = Turn()
        if (snapshot := self.host.snapshot()) is not self.pool.snapshot:
            self.pool = Pool.of(snapshot, self.pool.candidates)

    @property
    def wants(self) -> Wants:
        return self.state.wants

    @property
    def in_hand(self) -> str | None:
        """What "it" means: the item last spoken of, or else the pick."""
        return self.state.focus or next(iter(self.state.shown), None)

    def situation(self) -> Situation:
        state, question = self.state, self.state.question
        return Situation(
            snapshot=self.pool.snapshot,
            profile=state.wants.profile,
            shown=state.shown,
            offset=state.offset,
            earlier=self._earlier() if state.offset else (),
            focus=state.focus,
            asking=question.kind if question else None,
            about=question.about if question else (),
            supplied=self.pool.supplied,
        )

    def _earlier(self) -> list[str]:
        standings = self.ranking().standings
        return [standings.item(row).id for row in standings.order(self.state.offset)]

    def item(self, item_id: str | None) -> Item:
        """An item, or the one in hand, at this request's prices. It becomes the one in hand."""
        item_id = item_id or self.in_hand or next((ranked.id for ranked in self.ranking().shown), None)
        if (item := self.pool.find(item_id)) is None:
            raise SentiRankError(say("chat.nothing_in_hand"))
        self.state.focus = item.id
        return item

    def shown_items(self) -> list[Item]:
        """Those on the screen that are still on offer."""
        shown = self.state.shown or [ranked.id for ranked in self.ranking().shown]
        return [self.pool.item(row) for row in map(self.pool.row_of, shown) if row is not None]

    def ranking(self) -> Ranking:
        """The present page or, if the list no longer reaches it, the first."""
        state = self.state
        wishes = self.pool.snapshot.stamp, state.wants.profile.model_dump_json()
        if self._ranked is None or self._ranked.wishes != wishes:
            self._ranked = _Ranked(wishes, rank(self.pool, state.wants.profile, state.group), {})
        _, outcome, pages = self._ranked
        if state.offset >= outcome.considered:
            state.offset = 0
        if (page := (state.page, state.offset)) not in pages:
            pages[page] = listing(outcome, *page)
        return pages[page]
