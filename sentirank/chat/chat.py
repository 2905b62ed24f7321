"""A conversation: each line becomes acts, the acts are carried out, and the turn gets a reply."""

import re
import threading
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from sentirank.chat import introduction
from sentirank.chat.apply import apply
from sentirank.chat.confirming import option_named
from sentirank.chat.conversation import Conversation
from sentirank.chat.editor import Editor
from sentirank.chat.encoding import act_from_json
from sentirank.chat.host import Host
from sentirank.chat.inquiring import from_the_reviews
from sentirank.chat.listening import acts_of, clean_line
from sentirank.chat.questions import best_question
from sentirank.chat.reply import Reply
from sentirank.chat.replying import reply_to
from sentirank.chat.state import State, Wants
from sentirank.chat.turn import acts_in, carry_out
from sentirank.chat.wishlist import wish_texts, without
from sentirank.electre import outranking, running
from sentirank.ranking.checking import checked
from sentirank.ranking.pool import Candidate, Pool
from sentirank.ranking.ranker import rank
from sentirank.ranking.standings import MOST_UNSCREENED
from sentirank.reading.model import shipped_model
from sentirank.records.profile import Profile
from sentirank.support.documents import validated
from sentirank.support.errors import SentiRankError, StorageError
from sentirank.support.wording import say
from sentirank.understanding.acts import Act
from sentirank.understanding.line import warm_up


class Chat:
    def __init__(
        self,
        host: Host,
        profile: Profile,
        group: Mapping[str, Profile],
        state: Mapping[str, Any] | None,
        candidates: Iterable[Candidate] | None,
    ) -> None:
        snapshot = host.snapshot()
        fresh = State(wants=Wants(profile=profile), group=dict(group))
        known = validated(State, state, say("words.state")) if state else fresh
        for wants in (known.wants, *known.history):
            wants.profile = checked(snapshot.domain, wants.profile)
        known.group = {name: checked(snapshot.domain, member) for name, member in known.group.items()}
        self._talk = Conversation(host, known, Pool.of(snapshot, candidates))
        self._lock = threading.Lock()

    @property
    def state(self) -> dict[str, Any]:
        """Plain JSON, from which `Catalogue.chat(state=…)` goes on."""
        return self._talk.state.model_dump(mode="json", by_alias=True, exclude_defaults=True)

    def warm_up(self) -> None:
        """Load what the first line will need. It may run in another thread, while the person types."""
        warm_up(self._talk.pool.snapshot)
        shipped_model().asked("")
        if running.is_cached():
            outranking.warm_up()
        if len(self._talk.pool) > MOST_UNSCREENED:  # what is kept of a large catalogue takes seconds to make
            plain = rank(self._talk.pool, Profile()).standings
            best_question(plain, Wants(), asked=[])

    def greeting(self) -> list[str]:
        return introduction.greeting(self._talk.pool.snapshot, list(self._talk.state.group))

    def say(self, line: str, weights: Mapping[str, float] | None = None) -> Reply:
        """Reply to a line. `weights` are set first, as a slider would; an empty line shows the list."""

        def hear() -> None:
            unanswered = self._talk.state.question
            if weights:
                self._set_weights(weights)
            self._hear(line)
            if weights and not line.strip():  # or the next "yes" would answer a question that nobody has read
                self._talk.turn.question = unanswered

        return self._turn(hear)

    def do(self, *acts: Act | Mapping[str, Any]) -> Reply:
        """Reply to acts, or to their JSON, as a button would send them."""
        return self._turn(
            lambda: carry_out(self._talk, [act_from_json(act) if isinstance(act, Mapping) else act for act in acts])
        )

    def drop(self, wish: str) -> Reply:
        """Take back one of a reply's `wishes`."""

        def take_back() -> None:
            if not self._drops(wish):
                raise SentiRankError(say("chat.no_such_wish", wish=wish[:80]))

        return self._turn(take_back)

    def _turn(self, act: Callable[[], None]) -> Reply:
        """A turn that goes wrong changes nothing."""
        talk = self._talk
        with self._lock:
            talk.begin_turn()
            before = talk.state.model_copy(update={"history": list(talk.state.history)})
            talk.state.wants = before.wants.model_copy(deep=True)
            try:
                act()
                if talk.state.wants != before.wants:
                    undone = len(talk.state.history) < len(before.history)
                    if not undone:
                        talk.state.remember(before.wants)
                    talk.state.offset, talk.turn.show, talk.turn.paging = 0, True, False
                return reply_to(talk)
            except SentiRankError as error:
                talk.state = before
                if isinstance(error, StorageError):
                    raise
                return Reply(talk.ranking(), [str(error)], wishes=wish_texts(talk.pool, talk.wants))
            except BaseException:
                talk.state = before
                raise

    def _hear(self, line: str) -> None:
        talk, question = self._talk, self._talk.state.question
        dropped = re.fullmatch(say["answers"]["drop"], line.strip(), re.I)
        if dropped and self._drops(dropped["wish"]):
            return
        if question and question.kind == "confirm" and (option := option_named(question, line)) and option.acts:
            acts = acts_in(option)
        else:
            acts = acts_of(line, talk.situation())
            if answer := from_the_reviews(talk, clean_line(line), acts):
                talk.turn.said, acts = answer, []
        carry_out(talk, acts)
        if not (talk.turn.said or talk.turn.show or talk.turn.question):
            talk.turn.show = not (line.strip() and talk.state.shown)
            if line.strip() and not acts:
                talk.turn.said.append(say("chat.nothing", example=introduction.example(talk.pool.snapshot)))

    def _drops(self, wish: str) -> bool:
        talk = self._talk
        if (fewer := without(talk.pool, talk.wants, wish)) is not None:
            talk.state.wants = fewer
        return fewer is not None

    def _set_weights(self, weights: Mapping[str, float]) -> None:
        talk = self._talk
        asked = validated(Profile, {"weights": dict(weights)}, say("words.weights"))
        editor = Editor(talk.pool, talk.wants)
        for name, weight in checked(talk.pool.domain, asked).weights.items():
            editor.weigh(name, weight)
        talk.state.wants = apply([], talk.wants, talk.pool).wants
