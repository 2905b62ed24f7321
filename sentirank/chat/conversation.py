"""What the parts of a chat share: its state, the present turn, and the ranking they lead to."""

from dataclasses import dataclass, field, replace
from typing import Any

from sentirank.chat.editor import Editor, Heard
from sentirank.chat.host import Host
from sentirank.chat.questions import PAGE
from sentirank.chat.state import State, Wants
from sentirank.chat.understand import hear
from sentirank.explaining.listing import listing
from sentirank.explaining.results import Ranking
from sentirank.ranking.pool import Candidate, Pool
from sentirank.ranking.ranker import rank
from sentirank.support.errors import TooManyError


@dataclass
class Turn:
    line: str = ""
    said: list[str] = field(default_factory=list)
    understood: list[str] = field(default_factory=list)
    heard: Heard = field(default_factory=Heard)
    reference: str | None = None  # what a critique was measured against
    show: bool = False
    paging: bool = False
    undone: bool = False
    done: bool = False


class Conversation:
    def __init__(self, host: Host, state: State, candidates: list[Candidate] | None) -> None:
        self.host, self.state, self.candidates = host, state, candidates
        self._ranked: tuple[Any, Ranking] | None = None
        self.begin_turn()

    def begin_turn(self) -> None:
        """Catch up with the catalogue, from which items may have gone."""
        self.snapshot, self.turn, state = self.host.snapshot(), Turn(), self.state
        self.pool = Pool.of(self.snapshot, self.candidates)
        state.shown = [key for key in state.shown if key in self.snapshot.position]
        state.focus = state.focus if state.focus in self.snapshot.position else None

    @property
    def wants(self) -> Wants:
        return self.state.wants

    def editor(self, line: str, reference: str | None = None) -> Editor:
        return Editor(self.pool, self.wants, line, reference)

    def listen(self, line: str, reference: str | None) -> None:
        self.turn.heard, self.turn.reference = hear(self.editor(line, reference)), reference
        self.turn.show |= bool(self.turn.heard.touched)

    def ranking(self) -> Ranking:
        state = self.state
        key = (self.snapshot.stamp, state.wants.profile.model_dump_json(), state.offset)
        if self._ranked is None or self._ranked[0] != key:
            try:
                ranking = listing(rank(self.pool, state.wants.profile, state.group), state.offset + PAGE)
            except TooManyError as error:  # the wishes are kept, so that the next line can narrow further
                ranking = replace(
                    listing(rank(self.pool.subset([]), state.wants.profile, state.group), 0), notes=[str(error)]
                )
            self._ranked = key, replace(ranking, ranking=ranking.ranking[state.offset :])
        return self._ranked[1]

    def name(self, item: str) -> str:
        return self.snapshot.items[self.snapshot.position[item]].name
