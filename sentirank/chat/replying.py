"""What a turn ends with: the list if it changed, what is new to say of it, and at most one question."""

from dataclasses import replace

from sentirank.chat.beliefs import key_of
from sentirank.chat.cards import cards_for, heading
from sentirank.chat.confirming import offer
from sentirank.chat.conversation import Conversation
from sentirank.chat.questions import best_question
from sentirank.chat.reply import Card, Reply
from sentirank.chat.state import Question
from sentirank.chat.wishlist import wish_texts
from sentirank.explaining.results import Ranking
from sentirank.explaining.sureness import on_the_pick
from sentirank.support.wording import say

_REMEMBERED = 200  # notes and questions, and the characters of each


def reply_to(talk: Conversation) -> Reply:
    state, turn = talk.state, talk.turn
    ranking = replace(talk.ranking(), not_understood=turn.not_understood)
    before, question = list(turn.said), turn.question
    cards: list[Card] = []
    after: list[str] = []
    if turn.show:
        cards = cards_for(ranking, () if turn.paging else state.shown)
        state.shown, state.question = [card.item.id for card in cards], None
        state.focus = turn.chosen
        if not turn.paging:
            notes, after = _news(talk, ranking)
            before += notes
            question = question or (None if turn.chosen else _next_question(talk, ranking))
        before += heading(ranking, later_page=turn.paging)
    if question:
        state.question = question
        state.asked = [*state.asked, key_of(question)][-_REMEMBERED:]
    return Reply(
        ranking=ranking,
        before=before,
        cards=cards,
        after=after,
        question=question.text if question else None,
        done=turn.done,
        wishes=wish_texts(talk.pool, talk.wants),
        listed=turn.show,
        answers=question.options if question else [],
        comparison=turn.comparison,
        chosen=turn.chosen,
    )


def _news(talk: Conversation, ranking: Ranking) -> tuple[list[str], list[str]]:
    """Notes and notices. Each is said when it first applies, but why nothing fits is said every time."""
    notices = []
    if ranking.considered:
        notices = [*filter(None, [on_the_pick(ranking.standings, len(ranking))]), *talk.host.notices(ranking, None)]
    already_said = set(talk.state.noted) if ranking.considered else set()
    talk.state.noted = [line[:_REMEMBERED] for line in ranking.notes + notices][:_REMEMBERED]

    def new(lines: list[str]) -> list[str]:
        return [line for line in lines if line[:_REMEMBERED] not in already_said]

    asks_where = talk.turn.question is not None and talk.turn.question.kind == "origin"
    notes = [note for note in ranking.notes if not (asks_where and note == say("notes.no_origin"))]
    return new(notes), new(notices)


def _next_question(talk: Conversation, ranking: Ranking) -> Question | None:
    if not ranking.considered:
        return offer(ranking.outcome, talk.wants)
    return None if talk.state.group else best_question(ranking.standings, talk.wants, talk.state.asked)
