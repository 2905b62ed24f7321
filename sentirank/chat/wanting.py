"""Wishes in words for a single ranking, where nobody is there to answer a question or to read an answer."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from sentirank.chat.commands import CHANGING
from sentirank.chat.confirming import doubt
from sentirank.chat.conversation import Conversation
from sentirank.chat.host import Host
from sentirank.chat.listening import acts_of
from sentirank.chat.state import State, Wants
from sentirank.chat.turn import carry_out
from sentirank.ranking.checking import checked
from sentirank.ranking.pool import Pool
from sentirank.records.profile import Profile
from sentirank.support.wording import say
from sentirank.understanding import acts
from sentirank.understanding.acts import Act, Change

_IDLE = ("hello", "thanks", "show")


@dataclass(frozen=True)
class Wanted:
    profile: Profile
    top: int | None
    """How many the lines ask to see, if they say."""
    not_understood: list[str]
    notes: list[str]


def wanted_in(lines: Sequence[str], pool: Pool, profile: Profile, group: Mapping[str, Profile]) -> Wanted:
    """Each line is heard as in a chat, so that "not that one" speaks of the leader after the lines before it."""
    state = State(wants=Wants(profile=checked(pool.domain, profile)), group=dict(group))
    talk = Conversation(Host(lambda: pool.snapshot, lambda *_: [], shelf=None), state, pool)
    top, not_understood, notes = None, [], []
    for number, line in enumerate(lines):
        talk.begin_turn()
        if number:
            state.shown = [item.id for item in talk.ranking().shown]
        line_acts = acts_of(line, talk.situation())
        top = next((max(act.count, 0) for act in line_acts if isinstance(act, acts.Top)), top)
        honoured = [act for act in line_acts if _can_be_honoured(act, state)]
        for act in line_acts:
            if isinstance(act, acts.Unsure):
                not_understood.append(act.text)
                notes.append(doubt(act, [], pool, talk.in_hand).text)
        if (line.strip() and not line_acts) or not all(map(_needs_no_reply, set(line_acts) - set(honoured))):
            not_understood.append(line.strip())
            key = "notes.only_in_chat" if line_acts else "unknown.words"
            notes.append(say(key, texts=say("words.quoted", text=line.strip()[:80])))
        before = state.wants.model_copy(deep=True)
        carry_out(talk, honoured)
        if acts.Command("undo") not in honoured:
            state.remember(before)
        not_understood += talk.turn.not_understood
        notes += talk.turn.said
    return Wanted(state.wants.profile, top, not_understood, notes)


def _can_be_honoured(act: Act, state: State) -> bool:
    if isinstance(act, acts.Exclude | acts.Like):
        return bool(act.item or state.shown)
    return isinstance(act, Change | acts.Unknown) or (isinstance(act, acts.Command) and act.name in CHANGING)


def _needs_no_reply(act: Act) -> bool:
    return isinstance(act, acts.Top | acts.Unsure | acts.Answer) or (
        isinstance(act, acts.Command) and act.name in _IDLE
    )
