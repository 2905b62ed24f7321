"""Carry out one line's acts: its answer to the chat's question, then its changes, then its own questions."""

from collections.abc import Sequence

from sentirank.chat import asking
from sentirank.chat.apply import apply
from sentirank.chat.beliefs import Beliefs
from sentirank.chat.commands import CHANGING, obey
from sentirank.chat.confirming import doubt
from sentirank.chat.conversation import Conversation
from sentirank.chat.encoding import act_from_json
from sentirank.chat.questions import where_from
from sentirank.chat.state import LONGEST_PAGE, MOST_CHOICES, Option, Question
from sentirank.support.errors import SentiRankError
from sentirank.support.wording import joined, say
from sentirank.understanding import acts
from sentirank.understanding.acts import Act, Change

MOST_QUESTIONS = 5  # in one line: each may rank again, or search the reviews
_COSTLY = acts.Ask | acts.Quotes | acts.Why | acts.Compare | acts.Command


def carry_out(talk: Conversation, line: Sequence[Act]) -> None:
    line = _with_answer_resolved(talk, line)
    if sum(isinstance(act, _COSTLY) for act in line) > MOST_QUESTIONS:
        raise SentiRankError(say("chat.too_much"))
    if unsure := next((act for act in line if isinstance(act, acts.Unsure)), None):
        talk.turn.question = doubt(unsure, line, talk.pool, talk.in_hand)
        return
    early = [act for act in line if isinstance(act, acts.Command) and act.name in CHANGING]
    for command in early:
        talk.turn.said += obey(talk, command)
    talk.turn.said += remarks_on([act for act in line if isinstance(act, acts.Unknown)], talk.turn.not_understood)
    if changes := [act for act in line if isinstance(act, Change)]:
        _change(talk, changes)
    for act in (act for act in line if act not in early):
        talk.turn.said += _respond(talk, act, alone=len(line) == 1)


def remarks_on(unknown: Sequence[acts.Unknown], not_understood: list[str]) -> list[str]:
    """Say why nothing can be done about some words, and list them. A booking is understood, but not ours to make."""
    not_understood += [act.text for act in unknown if act.reason != "booking"]
    remarks = []
    for reason in dict.fromkeys(act.reason for act in unknown):
        texts = joined(say("words.quoted", text=act.text[:80]) for act in unknown if act.reason == reason)
        remarks.append(say(f"unknown.{reason}", texts=texts))
    return remarks


def acts_in(option: Option) -> list[Act]:
    return [act_from_json(act) for act in option.acts]


def _with_answer_resolved(talk: Conversation, line: Sequence[Act]) -> list[Act]:
    """The line, with its yes or no replaced by what that means just now."""
    rest: list[Act] = [act for act in line if not isinstance(act, acts.Answer)]
    says = next((act.says for act in line if isinstance(act, acts.Answer)), None)
    question = talk.state.question
    if question and question.kind == "confirm":
        talk.state.question = None  # an offer stands for one line
    # In "no, Thai" and "ok, cheaper" the first word only leads in.
    leads_in = any(not isinstance(act, acts.Command | acts.Unknown) for act in rest)
    if says is None or leads_in:
        return rest
    if question and question.kind == "confirm" and question.options:
        *meanings, refusal = question.options
        index = {"yes": 0, "first": 0, "second": 1}.get(says, len(meanings))
        if says == "yes" and len(meanings) > 1:
            talk.turn.question = question
            return []
        return [*(acts_in(meanings[index] if index < len(meanings) else refusal) or _declined(talk)), *rest]
    if question and question.kind == "tradeoff" and says in ("first", "second"):
        _prefer(talk, question, first=says == "first")
        return rest
    if says == "yes":
        return [acts.Choose(), *rest] if talk.state.shown else [acts.Command("show")]
    if says in ("first", "second"):
        index = says == "second"
        return [acts.Choose(item) for item in talk.state.shown[index : index + 1]] + rest
    if question or says == "any":
        talk.state.question, talk.turn.show = None, not rest
        return rest
    return rest or [acts.Command("more")]


def _declined(talk: Conversation) -> list[Act]:
    talk.turn.said.append(say("chat.unchanged"))
    return []


def _prefer(talk: Conversation, question: Question, first: bool) -> None:
    if len(question.about) != 2:
        return
    winner, loser = question.about if first else reversed(question.about)
    wants, standings = talk.wants, talk.ranking().standings
    wants.choices = [*wants.choices, (winner, loser)][-MOST_CHOICES:]
    if len(standings.pool) > 1 and standings.columns:
        learned = Beliefs(standings, wants).learned_weights()
        wants.profile.weights.update(learned)
        wants.learned = list(learned)
    talk.state.wants = apply([], wants, talk.pool).wants


def _change(talk: Conversation, changes: list[Change]) -> None:
    state, turn, before = talk.state, talk.turn, talk.wants
    applied = apply(changes, before, talk.pool, talk.in_hand)
    turn.said += applied.notes
    offset, state.wants, state.offset = state.offset, applied.wants, 0
    if applied.critiqued and not talk.ranking().considered:
        state.wants, state.offset = before, offset
        criteria, (_, item) = [label for label, _ in applied.critiqued], applied.critiqued[0]
        turn.said.append(say("chat.at_the_limit", name=item.name, label=joined(criteria)))
        return
    turn.show, state.focus = True, None
    if applied.needs_origin and "origin" not in state.asked:
        turn.question = where_from(talk.pool)


def _respond(talk: Conversation, act: Act, alone: bool) -> list[str]:
    match act:
        case acts.Top():
            talk.state.page, talk.state.offset = min(max(act.count, 1), LONGEST_PAGE), 0
            talk.turn.show = True
        case acts.Ask():
            return asking.ask(talk, act)
        case acts.Quotes():
            return asking.quotes(talk, act)
        case acts.Why():
            return asking.why(talk, act)
        case acts.Compare():
            return asking.side_by_side(talk, act)
        case acts.Choose():
            return asking.choose(talk, act)
        case acts.Command() if alone or act.name not in ("hello", "thanks") or not (talk.turn.show or talk.turn.said):
            return obey(talk, act)
    return []
