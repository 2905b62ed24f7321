"""A person's questions and choices. None of them changes the wishes."""

from sentirank.chat.conversation import Conversation
from sentirank.chat.questions import where_from
from sentirank.explaining import labels
from sentirank.explaining.answers import Inquiry
from sentirank.explaining.comparison import compare, comparison_table
from sentirank.explaining.explanation import account
from sentirank.explaining.opinions import SIDES, opinions_in_general, opinions_on
from sentirank.explaining.portrait import directions, facts_line, portrait
from sentirank.explaining.summary import summary_lines, summary_of
from sentirank.ranking.criteria import criterion_named
from sentirank.ranking.criteria.base import Criterion
from sentirank.ranking.criteria.listed import ListedCriterion
from sentirank.ranking.criteria.scored import ScoredCriterion
from sentirank.ranking.narrowing import conditions_of
from sentirank.ranking.pool import Pool
from sentirank.ranking.standings import Standings
from sentirank.records.criteria import DISTANCE
from sentirank.records.item import Item
from sentirank.records.profile import Wish
from sentirank.support.documents import validated
from sentirank.support.wording import say
from sentirank.understanding.acts import Ask, Choose, Compare, Quotes, Why

CONTACT_DETAILS = ("link", "contact")
_POINTS_ON_A_SCREEN = 2  # under each heading


def ask(talk: Conversation, act: Ask) -> list[str]:
    if act.about is None and not act.across:
        return _details(talk, talk.item(act.item))
    if act.about is None:
        return why(talk, Why(next(iter(talk.state.shown), None)))
    if act.about in CONTACT_DETAILS:
        items = talk.shown_items() if act.across else [talk.item(act.item)]
        return [_contact(item, act.about) for item in items]
    criterion = criterion_named(talk.pool.domain, act.about)
    origin = (act.origin and act.origin.point) or talk.wants.profile.origin
    if criterion.name == DISTANCE and origin is None and talk.pool.records(talk.pool.domain.location):
        talk.turn.question = where_from(talk.pool)
        return [say("answer.from_where", name=talk.item(act.item).name)]
    profile = talk.wants.profile.model_copy(update={"social": True, "origin": origin})
    inquiry = Inquiry(talk.pool, profile, criterion, _asked_wish(criterion, act))
    if not act.across:
        item = talk.item(act.item)
        withdrawn = _withdrawn(talk, item)
        return withdrawn if withdrawn and criterion.money else [*inquiry.of_one(item), *withdrawn]
    if not (items := talk.shown_items()):
        return [say("chat.none")]
    way = act.extreme or ("best" if criterion.from_reviews else None)
    lines, singled_out = inquiry.extreme(items, way) if way else inquiry.of_several(items)
    if singled_out:
        talk.state.focus = singled_out[0].id
    return lines


def quotes(talk: Conversation, act: Quotes) -> list[str]:
    item, profile = talk.item(act.item), talk.wants.profile
    sides = [act.side] if act.side else SIDES
    if act.about is None:
        snapshot = talk.pool.snapshot
        has_no_reviews = not snapshot.reviews[snapshot.position[item.id]]
        if has_no_reviews or (act.side is None and summary_of(snapshot, item).praised):
            return summary_lines(summary_of(snapshot, item), talk.pool.domain, _POINTS_ON_A_SCREEN)
        return opinions_in_general(talk.pool, profile, item, sides)
    criterion = criterion_named(talk.pool.domain, act.about)
    if not isinstance(criterion, ScoredCriterion):
        return ask(talk, Ask(act.about, item=item.id))
    lines = opinions_on(talk.pool, profile, item, criterion, sides)
    return lines or [say("answer.unmentioned", name=item.name, label=criterion.label)]


def why(talk: Conversation, act: Why) -> list[str]:
    item, standings = talk.item(act.item), talk.ranking().standings
    if withdrawn := _withdrawn(talk, item):
        return withdrawn
    alone = Pool.of_item(talk.pool.snapshot, item)
    missed = [
        labels.requirement(condition, alone.snapshot)
        for profile in (talk.wants.profile, *talk.state.group.values())
        for condition in conditions_of(alone, profile)
        if not condition.met.all()
    ]
    if missed:
        return [say("chat.left_out", name=item.name, wishes="; ".join(missed))]
    if (row := standings.pool.row_of(item.id)) is None:
        return [say("chat.excluded" if item.id in talk.wants.profile.exclude else "chat.withdrawn", name=item.name)]
    return account(standings, row).text.split("\n")


def side_by_side(talk: Conversation, act: Compare) -> list[str]:
    in_hand = talk.in_hand
    first = talk.item(act.first if act.second or not act.first else None)
    others = [act.second, act.first, in_hand, *(item.id for item in talk.shown_items())]
    second = talk.pool.find(next((other for other in others if other and other != first.id), None))
    if second is None:
        return [say("chat.nothing_to_compare", name=first.name)]
    rows = [talk.pool.row_of(item.id) for item in (first, second)]
    on_offer = sorted(row for row in rows if row is not None)
    if len(on_offer) < len(rows):
        return [say("chat.withdrawn", name=(first, second)[rows.index(None)].name)]
    standings = talk.ranking().standings
    if None in (standings.pool.row_of(first.id), standings.pool.row_of(second.id)):
        standings = Standings.of(talk.pool.subset(on_offer), talk.wants.profile)
    found = talk.turn.comparison = compare(standings, standings.row_of(first.id), standings.row_of(second.id))
    return [found.text, *comparison_table(found, first.name, second.name)]


def choose(talk: Conversation, act: Choose) -> list[str]:
    item = talk.item(act.item)
    if talk.pool.row_of(item.id) is None:
        return [say("chat.withdrawn", name=item.name)]
    talk.turn.chosen, talk.state.question = item.id, None
    facts = " · ".join(facts_line(talk.pool, talk.wants.profile, item))
    return [say("chat.chosen", name=item.name), *(f"  {line}" for line in (facts, *directions(item)) if line)]


def _details(talk: Conversation, item: Item) -> list[str]:
    notices = talk.host.notices(talk.ranking(), item.id)
    return [*portrait(talk.pool, talk.wants.profile, item), *(f"  {line}" for line in notices), *_withdrawn(talk, item)]


def _withdrawn(talk: Conversation, item: Item) -> list[str]:
    return [] if item.closed or talk.pool.row_of(item.id) is not None else [say("chat.withdrawn", name=item.name)]


def _contact(item: Item, about: str) -> str:
    if item.link:
        return say(f"answer.{about}", name=item.name, link=item.link)
    return say("answer.unknown", name=item.name, label=say["subjects"][about])


def _asked_wish(criterion: Criterion, act: Ask) -> Wish | None:
    """The wish that a yes would meet."""
    fields: dict[str, object]
    if act.limit and isinstance(act.limit.low or act.limit.high, str):
        fields = {"at_least": act.limit.low, "at_most": act.limit.high}
    elif act.limit:
        fields = {"min": act.limit.low, "max": act.limit.high}
    elif act.values and isinstance(criterion, ListedCriterion):
        fields = {"any": list(act.values)}
    elif act.values and not criterion.from_reviews:
        fields = {"near": act.values[0], "must": True}
    else:
        return None
    wish = validated(Wish, fields, say("words.wishes"))
    criterion.check(wish)
    return wish if wish.model_dump(exclude_defaults=True) else None
