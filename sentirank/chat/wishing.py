"""Wanting, refusing, limiting and dropping: the acts that change a criterion's wish."""

from sentirank.chat.editor import MORE, SOFT, Editor
from sentirank.ranking.criteria.attribute import CategoricalCriterion, MeasuredCriterion
from sentirank.ranking.criteria.listed import ListedCriterion
from sentirank.ranking.criteria.topic import TopicCriterion
from sentirank.records.criteria import DISTANCE, RATING
from sentirank.records.profile import Wish
from sentirank.support.errors import SentiRankError
from sentirank.support.wording import say
from sentirank.understanding.acts import Drop, Limit, Refuse, Want


def want(editor: Editor, act: Want) -> None:
    criterion = editor.criterion(act.criterion)
    if isinstance(criterion, TopicCriterion):
        editor.add_topic(criterion, act.soft)
    elif isinstance(criterion, ListedCriterion):
        _want_values(editor, criterion, act)
    elif isinstance(criterion, MeasuredCriterion) and act.values:
        _want_terms(editor, criterion, act)
    elif act.soft or not (criterion.from_reviews or criterion.name == RATING):
        editor.weigh_at_least(criterion.name, SOFT if act.soft else MORE)
    else:
        editor.wish(criterion.name).must = True
        editor.weigh_at_least(criterion.name, SOFT)


def refuse(editor: Editor, act: Refuse) -> None:
    criterion = editor.criterion(act.criterion)
    if isinstance(criterion, TopicCriterion):
        editor.forget_topic(criterion.phrase)
    elif isinstance(criterion, ListedCriterion):
        values = [criterion.spelled(value) for value in act.values]
        _take_out(editor, criterion, values)
        editor.wish(criterion.name).not_ += values
    elif isinstance(criterion, MeasuredCriterion) and act.values:
        _refuse_terms(editor, criterion, _terms(criterion, act.values))
    else:  # "no disgust": a criterion has a direction of its own
        editor.weigh_at_least(criterion.name, MORE)


def limit(editor: Editor, act: Limit) -> None:
    criterion = editor.criterion(act.criterion)
    name, first = criterion.name, criterion.name not in editor.touched
    wish = editor.wish(name)
    if first:  # "under 40" stands in for "cheap"
        wish.near, wish.must, wish.at_least, wish.at_most, wish.not_ = None, None, None, None, []
    if isinstance(act.low, str) or isinstance(act.high, str):
        wish.at_least, wish.at_most = (
            old if new is None else str(new) for old, new in ((wish.at_least, act.low), (wish.at_most, act.high))
        )
        return
    low = wish.min if act.low is None else act.low
    high = wish.max if act.high is None else act.high
    contradicts = low is not None and high is not None and (low > high or (first and low == high))
    wish.min, wish.max = (act.low, act.high) if contradicts else (low, high)


def drop(editor: Editor, act: Drop) -> None:
    criterion, profile = editor.criterion(act.criterion), editor.profile
    name = criterion.name
    if isinstance(criterion, TopicCriterion):
        editor.forget_topic(criterion.phrase)
    elif isinstance(criterion, ListedCriterion) and act.values:
        _take_out(editor, criterion, [criterion.spelled(value) for value in act.values])
    elif name in profile.wishes:
        del profile.wishes[name]
        if name != DISTANCE and name not in editor.wants.most:
            editor.unweigh(name)
    elif name == DISTANCE:
        profile.origin = editor.wants.place = None
        editor.unweigh(name)
    elif profile.weights.get(name, 1) != 1 and name not in editor.wants.learned:
        editor.unweigh(name)
    elif criterion.from_reviews:  # with nothing to take back, "forget the decor" is not to care
        editor.weigh(name, 0)


def _want_values(editor: Editor, criterion: ListedCriterion, act: Want) -> None:
    values = [criterion.spelled(value) for value in act.values]
    adds_up = isinstance(criterion, CategoricalCriterion) and criterion.attribute.tags
    first = criterion.name not in editor.touched
    wish = editor.wish(criterion.name)
    was_firm = _is_firm(criterion, wish)
    soft = act.soft and not any(map(criterion.always_narrows, values))
    if first and not adds_up and not act.widens:
        # "Ideally Thai" after "Thai or Greek" chooses among them; anything else takes their place.
        among_them = soft and was_firm and len(wish.any) > 1 and set(values) <= set(wish.any)
        if not among_them:
            wish.any, wish.all, wish.prefer, wish.must, was_firm = [], [], [], None, False
    wish.not_ = [value for value in wish.not_ if value not in values]
    if soft and was_firm:
        wish.all = [value for value in wish.all if value not in values]
        wish.prefer, wish.must = list(dict.fromkeys(wish.prefer + values)), True
    else:
        if act.widens and (wish.any or wish.all):
            soft = not was_firm
            if adds_up and not wish.any:
                wish.any = [wish.all.pop()]
        elif not soft and not was_firm:  # what was only a preference stays one
            wish.prefer, wish.any, wish.all = [*wish.prefer, *wish.any, *wish.all], [], []
        wish.prefer = [value for value in wish.prefer if value not in values]
        alternatives = len(values) > 1 or act.widens or not adds_up
        (wish.any if alternatives else wish.all).extend(values)
        wish.must = _softened(criterion) if soft else True
    if soft:
        editor.weigh_at_least(criterion.name, SOFT)
    for value in values:
        if criterion.left_to_reviews(editor.pool, value):
            editor.rank_by_topic(TopicCriterion(criterion.domain, value), soft)


def _is_firm(criterion: ListedCriterion, wish: Wish) -> bool:
    if wish.must is None:
        return any(map(criterion.narrows_unless_softened, wish.any + wish.all))
    return wish.must and bool(wish.any or wish.all)


def _softened(criterion: ListedCriterion) -> bool | None:
    """The `must` of a wish that only ranks. An address or a time narrows unless told not to."""
    return None if isinstance(criterion, CategoricalCriterion) else False


def _take_out(editor: Editor, criterion: ListedCriterion, values: list[str]) -> None:
    for value in values:
        editor.forget_topic(value)
    if (wish := editor.profile.wishes.get(criterion.name)) is None:
        return
    for listed in (wish.any, wish.all, wish.prefer, wish.not_):
        listed[:] = [value for value in listed if value not in values]
    if not (wish.any or wish.all):
        wish.all, wish.prefer = wish.prefer, []
        wish.must = _softened(criterion) if wish.all else None
    ranks = criterion.ranks(editor.pool, editor.profile)
    if not ranks and editor.profile.weights.get(criterion.name) == SOFT:
        editor.unweigh(criterion.name)


def _want_terms(editor: Editor, criterion: MeasuredCriterion, act: Want) -> None:
    again = criterion.name in editor.touched
    old = editor.wish(criterion.name)
    wanted = _terms(criterion, [*act.values, *(old.terms if act.widens else ())])
    # An amount in the same line says what the term means: "cheap, under 40".
    wish = Wish(min=old.min, max=old.max) if again else Wish()
    if len(wanted) == 1 or act.soft:
        wish.near, wish.must = wanted[0], None if act.soft else True
    else:
        terms = criterion.attribute.terms
        lowest, highest = criterion.accepted(wanted[0])[0], criterion.accepted(wanted[-1])[-1]
        wish.at_least = terms[lowest] if lowest > 0 else None
        wish.at_most = terms[highest] if highest < len(terms) - 1 else None
    if again:
        wish.not_ = [term for term in old.not_ if term not in wanted]
    editor.set_wish(criterion.name, wish)
    if act.soft:
        editor.weigh_at_least(criterion.name, SOFT)


def _refuse_terms(editor: Editor, criterion: MeasuredCriterion, terms: list[str]) -> None:
    again = criterion.name in editor.touched
    wish = editor.wish(criterion.name)
    wish.not_ = [*wish.not_, *terms] if again else terms
    refused = {place for term in terms for place in criterion.accepted(term)}
    if wish.near and criterion.attribute.terms.index(wish.near) in refused:
        wish.near, wish.must = None, None


def _terms(criterion: MeasuredCriterion, given: list[str] | tuple[str, ...]) -> list[str]:
    """In the domain's spelling, lowest first."""
    named = {criterion.attribute.lexicon.canonical(term) for term in given}
    if strangers := named - set(criterion.attribute.terms):
        raise SentiRankError(say("faults.no_term", label=criterion.label, term=min(strangers)))
    return [term for term in criterion.attribute.terms if term in named]
