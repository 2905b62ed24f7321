"""A question in a person's own words about one item: its facts answer first, then its reviews."""

import re
from collections.abc import Sequence
from dataclasses import replace

from sentirank.chat import asking
from sentirank.chat.conversation import Conversation
from sentirank.chat.host import Host
from sentirank.chat.listening import acts_of, clean_line
from sentirank.chat.state import State
from sentirank.domain.spelling import stems
from sentirank.explaining.summary import summary_of, thing_lines
from sentirank.explaining.verdicts import Answer, answer, is_closed
from sentirank.keeping.finding import as_argument
from sentirank.keeping.snapshot import Snapshot
from sentirank.ranking.criteria import criterion_named, find_criterion
from sentirank.ranking.criteria.aspect import AspectCriterion
from sentirank.ranking.criteria.attribute import AttributeCriterion, CategoricalCriterion
from sentirank.ranking.criteria.topic import TopicCriterion
from sentirank.ranking.pool import Pool
from sentirank.records.item import Item
from sentirank.support.errors import SentiRankError
from sentirank.support.wording import Wording
from sentirank.understanding.acts import Act, Ask, Change, Choose, Quotes, Unknown, Why

say = Wording("evidence")


def answer_about(snapshot: Snapshot, item: Item, question: str) -> Answer:
    """Outside a chat."""
    question = clean_line(question)
    if not any(map(str.isalnum, question)):
        raise SentiRankError(say("answer.no_question"))
    state = State(shown=[item.id], focus=item.id)
    talk = Conversation(Host(lambda: snapshot, lambda *_: [], shelf=None), state, Pool.of(snapshot))
    asked = [act for act in acts_of(question, talk.situation()) if isinstance(act, Ask)]
    on_record = _record(talk, item, _facts_asked(talk, item, asked, question))
    found = answer(snapshot, item, question, on_record)
    if _asks_for_things(snapshot, question):
        return replace(found, text="\n".join(on_record + (_things(snapshot, item) or [_no_things(snapshot, item)])))
    return found


def from_the_reviews(talk: Conversation, line: str, acts: Sequence[Act]) -> list[str]:
    """In a chat: the answer to a line that asks one item's reviews one thing, which its own words say best."""
    snapshot = talk.pool.snapshot
    asked = [act for act in acts if isinstance(act, Ask | Quotes)]
    named = next((act.item for act in acts if isinstance(act, Ask | Quotes | Why | Choose) and act.item), None)
    if not (named or talk.in_hand) or any(isinstance(act, Ask) and act.across for act in acts):
        return []
    if any(isinstance(act, Change) or (isinstance(act, Unknown) and act.reason == "item") for act in acts):
        return []
    if re.search(say["words"]["summing_up"], line, re.I) and acts and all(act == Ask(item=named) for act in acts):
        return asking.quotes(talk, Quotes(named))
    if _asks_for_things(snapshot, line):
        item = talk.item(named)
        things = _things(snapshot, item)
        return [say("answer.about", name=item.name), *things] if things else [_no_things(snapshot, item)]
    unknown = [act for act in acts if isinstance(act, Unknown) and act.reason in ("words", "topic")]
    if len(asked) + len(unknown) < len(acts) or not _is_one_question(line, asked):
        return []
    item = talk.item(named)
    if not (any(_is_for_reviews(snapshot, item, act, line) for act in asked) if asked else is_closed(line)):
        return []
    found = answer(snapshot, item, line)
    facts = _facts_asked(talk, item, [act for act in asked if isinstance(act, Ask)], line)
    if found.evidence:
        return [*_record(talk, item, facts), say("answer.about", name=item.name), *found.text.split("\n")]
    # Its parts would be answered from sentences on something else, as "pool" is for "do they teach scuba?".
    is_settled = asked and not facts and not any(_names_its_subject(act, line) for act in asked)
    return [found.text] if is_settled and snapshot.evidence.index_of(item.id) else []


def _names_its_subject(act: Ask | Quotes, line: str) -> bool:
    """Whether it asks for opinions, or for a value that stands in the line."""
    return isinstance(act, Quotes) or any(set(stems(value)) & set(stems(line)) for value in act.values)


def _is_one_question(line: str, asked: Sequence[Ask | Quotes]) -> bool:
    """Its words may name several things, as in "is the lift slow?"."""
    if len(asked) < 2:
        return True
    return len({act.item for act in asked}) == 1 and not re.search(say["words"]["second_question"], line, re.I)


def _is_for_reviews(snapshot: Snapshot, item: Item, act: Ask | Quotes, line: str) -> bool:
    """Neither a fact on record, nor an aspect's score asked for by its name."""
    criterion = act.about and find_criterion(snapshot.domain, act.about)
    if isinstance(criterion, AspectCriterion):
        is_named = not set(stems(line)).isdisjoint(stems(criterion.label))
        return is_closed(line) or (isinstance(act, Ask) and not is_named)
    if isinstance(criterion, AttributeCriterion) and isinstance(act, Ask):
        if act.values or act.limit:
            return isinstance(criterion, CategoricalCriterion) and criterion.attribute.tags
        return is_closed(line) and (criterion.money or criterion.fact(item) is None)  # "is it a rip-off?"
    return isinstance(criterion, TopicCriterion)


def _facts_asked(talk: Conversation, item: Item, asked: Sequence[Ask], question: str) -> list[Ask]:
    """In "is parking expensive?", the price is not the item's."""
    facts = [act for act in asked if _is_on_record(talk, item, act, question)]
    if len(asked) > 1 and _is_one_question(question, asked):
        return [act for act in facts if not criterion_named(talk.pool.domain, str(act.about)).money]
    return facts


def _record(talk: Conversation, item: Item, facts: Sequence[Ask]) -> list[str]:
    """Without the quotes that would follow each fact."""
    return [line for act in facts for line in asking.ask(talk, replace(act, item=item.id, across=False))[:1]]


def _asks_for_things(snapshot: Snapshot, line: str) -> bool:
    return bool(re.search(say[snapshot.domain.definition.things]["question"], line, re.I))


def _things(snapshot: Snapshot, item: Item) -> list[str]:
    return thing_lines(summary_of(snapshot, item).things, snapshot.domain)


def _no_things(snapshot: Snapshot, item: Item) -> str:
    if snapshot.evidence.index_of(item.id) is None:
        return say("answer.no_vectors", catalogue=as_argument(snapshot.name))
    return say("answer.no_things", name=item.name)


def _is_on_record(talk: Conversation, item: Item, act: Ask, question: str) -> bool:
    if act.values and not is_closed(question):  # "how is the biryani?" does not ask whether they have it
        return False
    criterion = act.about and find_criterion(talk.pool.domain, act.about)
    return bool(criterion and not criterion.from_reviews and criterion.fact(item) is not None)
