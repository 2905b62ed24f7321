"""A conversation: each line is a command, an answer or wishes, and gets a reply."""

import re
import threading
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from sentirank.chat import introduction, naming, references, summary
from sentirank.chat.cards import cards_for, heading
from sentirank.chat.commands import Commands
from sentirank.chat.conversation import Conversation
from sentirank.chat.host import Host
from sentirank.chat.questions import Beliefs, best_question, key_of
from sentirank.chat.reply import Reply
from sentirank.chat.state import UNDO_DEPTH, Question, State, Wants
from sentirank.chat.understand import LONGEST_LINE, locate, settle_weights
from sentirank.chat.vocabulary import Vocabulary
from sentirank.domain.spelling import plain
from sentirank.explaining.results import Ranking
from sentirank.explaining.sureness import sureness
from sentirank.ranking.checking import checked
from sentirank.ranking.pool import Candidate
from sentirank.records.profile import Profile
from sentirank.support.documents import validated
from sentirank.support.errors import SentiRankError, StorageError
from sentirank.support.text import printable, storable
from sentirank.support.wording import joined, prompts, say


class Chat:
    def __init__(
        self,
        host: Host,
        profile: Profile,
        group: Mapping[str, Profile],
        state: Mapping[str, Any] | None,
        candidates: Iterable[Candidate] | None,
    ) -> None:
        fresh = State(wants=Wants(profile=profile), group=dict(group))
        known = validated(State, state, say("words.state")) if state else fresh
        for wants in (known.wants, *known.history):
            wants.profile = checked(host.snapshot().domain, wants.profile)
        self._talk = Conversation(host, known, None if candidates is None else list(candidates))
        self._lock = threading.Lock()

    @property
    def state(self) -> dict[str, Any]:
        """Plain JSON, from which `Catalogue.chat(state=…)` goes on."""
        return self._talk.state.model_dump(mode="json", by_alias=True, exclude_defaults=True)

    def greeting(self) -> list[str]:
        return introduction.greeting(self._talk.snapshot, list(self._talk.state.group))

    def say(self, line: str, weights: Mapping[str, float] | None = None) -> Reply:
        """Reply to a line. `weights` are set first, as a slider would; an empty line shows the list."""
        with self._lock:
            self._talk.begin_turn()
            state = self._talk.state
            before = state.wants.model_copy(deep=True)
            try:
                self._set_weights(weights or {})
                self._hear(printable(storable(line)).strip())
                if state.wants != before:
                    self._after_change(before)
                return self._reply()
            except StorageError:
                raise
            except SentiRankError as error:
                state.wants = before
                return Reply(self._talk.ranking(), [str(error)])

    def _set_weights(self, weights: Mapping[str, float]) -> None:
        wants, asked = (self._talk.wants, validated(Profile, {"weights": dict(weights)}, say("words.weights")))
        given = checked(self._talk.snapshot.domain, asked).weights
        wants.profile.weights.update(given)
        wants.most = [name for name in wants.most if name not in given]
        wants.learned = [name for name in wants.learned if name not in given]

    def _hear(self, line: str) -> None:
        if len(line) > LONGEST_LINE:
            raise SentiRankError(say("chat.too_long", limit=LONGEST_LINE))
        self._talk.turn.line = plain(line)
        if self._answers_question(line) or self._obeys(line):
            return
        # Between sentences and commas, commands may stand among wishes: "not that one, cheaper".
        parts = re.split(r"(?<=[,.;!?])\s+", line)
        wishes = [part for part in parts if len(parts) == 1 or not self._obeys(part, beside_others=True)]
        if wishes:
            self._talk.listen(" ".join(wishes), self._talk.state.focus or next(iter(self._talk.state.shown), None))
        turn = self._talk.turn
        if not (turn.heard.touched or turn.understood or turn.said or turn.show):
            turn.show = not (line and self._talk.state.shown)
            if line and not (turn.heard.not_understood or turn.heard.notes):
                turn.said.append(say("chat.nothing", example=introduction.example(self._talk.snapshot)))

    def _answers_question(self, line: str) -> bool:
        question, patterns, text = (self._talk.state.question, prompts("phrases")["references"], _bare(line))
        if question is None:
            return False
        if re.fullmatch(patterns["no_answer"], text):
            if question.kind == "attribute" and question.about:
                self._talk.turn.understood.append(
                    say("wish.dropped", label=naming.label(self._talk.snapshot.domain, question.about[0]))
                )
            self._talk.state.question, self._talk.turn.show = None, True
            return True
        if question.kind == "origin" and (heard := locate(self._talk.editor(line))):
            self._talk.turn.heard, self._talk.turn.show = heard, True
            return True
        if (
            question.kind != "tradeoff"
            or len(question.about) != 2
            or not set(question.about) <= self._talk.snapshot.position.keys()
        ):
            return False
        named = references.by_name(self._talk.snapshot, text, question.about, loosely=False)
        for index, key in enumerate(("first_answer", "second_answer")):
            if re.fullmatch(patterns[key], text) or named == question.about[index]:
                self._prefer(question.about[index], question.about[1 - index])
                return True
        return False

    def _prefer(self, winner: str, loser: str) -> None:
        standings = self._talk.ranking().standings
        self._talk.wants.choices = [*self._talk.wants.choices[-49:], (winner, loser)]
        if len(standings.pool) > 1 and standings.columns:
            learned = {n: w for n, w in Beliefs(standings, self._talk.wants).learned_weights().items() if " (" not in n}
            self._talk.wants.profile.weights.update(learned)
            self._talk.wants.learned = list(learned)
        self._talk.turn.understood.append(
            say("wish.prefers", winner=self._talk.name(winner), loser=self._talk.name(loser))
        )
        self._talk.turn.show = True

    def _obeys(self, line: str, beside_others: bool = False) -> bool:
        """Run the command that the line is, if it is one."""
        vocabulary = Vocabulary.of(self._talk.snapshot)
        text = _bare(line)
        for spelling in dict.fromkeys([text, " ".join(map(vocabulary.mended, text.split()))]):
            for command, pattern in prompts("phrases")["commands"].items():
                found = re.fullmatch(pattern, spelling)
                given = {key.rstrip("234"): value for key, value in found.groupdict().items() if value} if found else {}
                idle = command in ("thanks", "help", "quit", "more", "undo") or (command == "details" and not given)
                if found and not (beside_others and idle and command != "undo"):
                    if command == "like" and "rest" in given:  # keep the marks that plain text drops
                        given["rest"] = re.split(r"(?i)\b(?:but|only|with|except)\b", line, maxsplit=1)[-1]
                    if Commands(self._talk).run(command, given):
                        return True
        return False

    def _after_change(self, before: Wants) -> None:
        state, turn = self._talk.state, self._talk.turn
        settle_weights(self._talk.pool, self._talk.wants)
        state.offset, turn.show = 0, True
        if turn.heard.critiqued and turn.reference and not self._talk.ranking().considered:
            state.wants, turn.understood, turn.heard.touched = before, [], []
            label = joined(naming.label(self._talk.snapshot.domain, name) for name in turn.heard.critiqued)
            turn.said.append(say("chat.at_the_limit", name=self._talk.name(turn.reference), label=label))
            turn.show = False
        elif not turn.undone:
            state.history = [*state.history, before][-UNDO_DEPTH:]

    def _reply(self) -> Reply:
        state, turn, heard = self._talk.state, self._talk.turn, self._talk.turn.heard
        ranking = replace(self._talk.ranking(), not_understood=heard.not_understood)
        understood = turn.understood + summary.summarise(
            self._talk.snapshot, self._talk.wants, heard.touched, heard.place
        )
        before = [say("chat.understood", parts="; ".join(understood))] if understood else []
        if heard.not_understood:
            before.append(say("chat.not_understood", parts=joined(f"“{text}”" for text in heard.not_understood)))
        before += [*heard.notes, *turn.said]
        if not turn.show:
            return Reply(ranking, before, done=turn.done)
        cards = cards_for(ranking, state.offset, () if turn.paging else state.shown)
        state.shown, state.focus, state.question = [card.item.id for card in cards], None, None
        if turn.paging:
            return Reply(ranking, [*before, heading(ranking)], cards)
        # A remark is made when it first applies, but why nothing fits is said every time.
        notices = self._notices(ranking) if ranking.considered else []
        made = set(state.noted) if ranking.considered else set()
        notes, after = ([line for line in lines if line[:200] not in made] for lines in (ranking.notes, notices))
        state.noted = [line[:200] for line in ranking.notes + notices][:200]
        state.question = self._next_question(ranking) if ranking.considered else None
        question = state.question.text if state.question else None
        return Reply(ranking, [*before, *notes, heading(ranking)], cards, after, question)

    def _notices(self, ranking: Ranking) -> list[str]:
        lines = self._talk.host.notices(ranking, None)
        if ranking.considered > 1 and ranking.standings.columns and (sure := sureness(ranking.standings)).close_call:
            rival = max(sure.leaders[1:], key=lambda chance: chance.first)
            lines.insert(0, say("chat.close_call", name=sure.leaders[0].name, rival=rival.name))
        return lines

    def _next_question(self, ranking: Ranking) -> Question | None:
        state, snapshot = self._talk.state, self._talk.snapshot
        locatable = snapshot.facts.records(snapshot.domain.location or "")
        question: Question | None
        if (
            self._talk.turn.heard.needs_origin
            and "origin" not in state.asked
            and (locatable or snapshot.facts.has_addresses)
        ):
            question = Question(
                kind="origin", text=say("ask.origin" if locatable else "ask.address", noun=snapshot.domain.noun)
            )
        else:
            question = None if state.group else best_question(ranking.standings, self._talk.wants, state.asked)
        if question:
            state.asked = [*state.asked, key_of(question)][-200:]
        return question


def _bare(line: str) -> str:
    found = re.fullmatch(prompts("phrases")["references"]["polite"], plain(line))
    return (found and found[1]) or ("help" if line == "?" else plain(line))
