"""Requests that become wishes: values, terms, amounts, times, places and recency."""

from dataclasses import replace

from sentirank.chat import naming
from sentirank.chat.editor import MORE, SOFT, Editor
from sentirank.chat.grammar import Request
from sentirank.chat.places import place_at
from sentirank.chat.vocabulary import Vocabulary
from sentirank.records.criteria import ADDRESS, DISTANCE, OPEN, RATING
from sentirank.records.profile import Wish
from sentirank.support.wording import say

RECENT_MONTHS = 12


def on_value(editor: Editor, request: Request) -> None:
    (name, value), marks = request.what, request.marks
    attribute = editor.domain.attributes[name]
    timed = "timed" in request.tokens[0] and editor.snapshot.facts.has_hours
    if timed and not all(name in item.attributes for item in editor.snapshot.items):
        return  # the hours answer "Sunday lunch" better than a sparse tag does
    first = name not in editor.heard.touched or ("instead" in marks and not request.alternative)
    wish = editor.wish(name)
    for values in (wish.any, wish.all, wish.prefer, wish.not_):
        values[:] = [each for each in values if each != value]
    if marks & {"indifferent", "drop"}:
        editor.forget_topic(value)
    elif "not" in marks:
        wish.not_.append(value)
        editor.forget_topic(value)
    else:
        if first and not attribute.tags and "also" not in marks:
            wish.any, wish.prefer, wish.must = [], [], None
        soft = "soft" in marks and "must" not in marks and not attribute.covers(attribute.narrows, value)
        _want(editor, name, wish, value, soft, one_of=request.alternative or not attribute.tags)
        if naming.left_to_reviews(editor.pool, name, value):
            editor.rank_by_topic(value, soft)
        elif marks & {"best", "good"} and attribute.covers(attribute.ask_reviews, value) and editor.mentioned(value):
            editor.add_topic(value, soft)
    if not (wish.any or wish.all):
        wish.all, wish.prefer, wish.must = wish.prefer, [], None


def _want(editor: Editor, name: str, wish: Wish, value: str, soft: bool, one_of: bool) -> None:
    if soft and wish.must:
        wish.prefer.append(value)
    else:
        if not soft and not wish.must:  # what was only a preference stays one
            wish.prefer, wish.any, wish.all = [*wish.prefer, *wish.any, *wish.all], [], []
            wish.must = True
        (wish.any if one_of else wish.all).append(value)
    if soft:
        editor.weigh(name, SOFT, at_least=True)


def on_term(editor: Editor, request: Request) -> None:
    name, term = request.what
    if request.marks & {"indifferent", "drop"}:
        editor.drop(name)
        return
    again = name in editor.heard.touched
    wish, terms = editor.wish(name), editor.domain.attributes[name].terms
    if "not" in request.marks:
        wish.not_ = [*(wish.not_ if again else ()), term]
        wish.near, wish.must = (wish.near, wish.must) if again else (None, None)
    elif again and wish.near and request.alternative:
        places = sorted(map(terms.index, (wish.near, term)))
        beyond = [
            *terms[: places[0]][-1:] * (places[0] > 1),
            *terms[places[1] + 1 :][:1] * (places[1] < len(terms) - 2),
        ]
        wish.near, wish.must, wish.not_ = None, None, beyond
    else:
        wish.near, wish.must, wish.not_ = term, None if "soft" in request.marks else True, []
        if not again:
            wish.min = wish.max = None
        if "soft" in request.marks:
            editor.weigh(name, SOFT, at_least=True)


def on_amount(editor: Editor, request: Request) -> None:
    amount, name = request.what, request.what.name
    starred = name in editor.domain.attributes and "stars" in editor.domain.attributes[name].units
    if starred and not editor.pool.records(name) and naming.median(editor.pool, RATING, editor.profile):
        editor.heard.notes.append(say("notes.stars_as_rating"))
        name, amount = RATING, replace(amount, high=None if amount.low else amount.high)
    if request.marks & {"indifferent", "drop"}:
        editor.drop(name)
        return
    again = name in editor.heard.touched
    wish = editor.wish(name)
    if not again:
        wish.near, wish.must = None, None
    low = wish.min if amount.low is None else amount.low
    high = wish.max if amount.high is None else amount.high
    # A new limit that contradicts the old one replaces it.
    wish.min, wish.max = (
        (amount.low, amount.high) if low is not None and high is not None and low > high else (low, high)
    )
    editor.heard.needs_origin |= name == DISTANCE


def on_here(editor: Editor, request: Request) -> None:
    editor.weigh(DISTANCE, MORE, at_least=True)
    editor.heard.needs_origin = True


def on_point(editor: Editor, request: Request) -> None:
    if found := place_at(editor.snapshot, request.tokens, regions=False):
        editor.set_origin(found[0])
    else:
        editor.heard.not_understood.append(request.text)


def on_anywhere(editor: Editor, request: Request) -> None:
    names = Vocabulary.of(editor.snapshot).tokens(say("words.where"))[0].meanings.get("name", ())
    for name in [*(n for n in names if n in editor.domain.attributes), ADDRESS, DISTANCE]:
        if name not in editor.heard.touched and (name in editor.domain.attributes or name in editor.profile.wishes):
            editor.ignore(name) if name in editor.domain.attributes else editor.drop(name)


def on_time(editor: Editor, request: Request) -> None:
    moment, asked = request.what
    if request.marks & {"drop", "indifferent"}:
        editor.drop(OPEN)
    elif asked or editor.snapshot.facts.has_hours:
        editor.touch(OPEN)
        editor.profile.wishes[OPEN] = Wish(any=[moment], must="soft" not in request.marks)
    else:
        on_booking(editor, request)


def on_booking(editor: Editor, request: Request) -> None:
    editor.heard.notes.append(say("notes.booking", text=request.text))


def on_recency(editor: Editor, request: Request) -> None:
    _set_recency(editor, min(max(request.what, 1), 1200), None)


def on_recent(editor: Editor, request: Request) -> None:
    off = request.marks & {"drop", "indifferent", "not"}
    _set_recency(editor, None if off else RECENT_MONTHS, None)


def on_fading(editor: Editor, request: Request) -> None:
    _set_recency(editor, None, RECENT_MONTHS)


def on_all_time(editor: Editor, request: Request) -> None:
    _set_recency(editor, None, None)


def _set_recency(editor: Editor, months: int | None, half_life: float | None) -> None:
    editor.profile.recent_months, editor.profile.half_life_months = months, half_life
    editor.touch("recency")
