"""A question in a person's own words about one item: its facts answer first, then its reviews."""

import re
from collections.abc import Sequence
from dataclasses import replace

from sentirank.chat import asking
from sentirank.chat.conversation import Conversation
from sentirank.chat.host import Host
from sentirank.chat.listening import acts_of, clean_line
from sentirank.chat.state import State
from sentirank.explaining.summary import summary_of, thing_lines
from sentirank.explaining.verdicts import Answer, answer, is_closed
from sentirank.keeping.finding import as_argument
from sentirank.keeping.snapshot import Snapshot
from sentirank.ranking.criteria import find_criterion
from sentirank.ranking.criteria.aspect import AspectCriterion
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
    facts = [replace(act, item=item.id, across=False) for act in asked if _is_on_record(talk, item, act, question)]
    on_record = [line for act in facts for line in asking.ask(talk, act)]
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
    if _asks_for_things(snapshot, line):
        item = talk.item(named)
        things = _things(snapshot, item)
        return [say("answer.about", name=item.name), *things] if things else [_no_things(snapshot, item)]
    unknown = [act for act in acts if isinstance(act, Unknown) and act.reason == "words"]
    if len(asked) + len(unknown) < len(acts) or len(asked) > 1:
        return []
    about = asked and asked[0].about and find_criterion(snapshot.domain, asked[0].about)
    on_topic = isinstance(about, TopicCriterion)
    if not (on_topic or (is_closed(line) and (isinstance(about, AspectCriterion) or not asked))):
        return []
    item = talk.item(named)
    found = answer(snapshot, item, line)
    return [say("answer.about", name=item.name), *found.text.split("\n")] if found.evidence else []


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
