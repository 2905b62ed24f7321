"""Requests about a criterion as a whole: priorities, indifference and critiques."""

from dataclasses import replace

from sentirank.chat import critiques, naming, wishing
from sentirank.chat.editor import LESS, MORE, SOFT, Editor
from sentirank.chat.grammar import Request
from sentirank.records.criteria import ASPECT_PREFIX, DISTANCE, RATING
from sentirank.records.profile import Wish
from sentirank.support.wording import say


def on_name(editor: Editor, request: Request) -> None:
    names, marks = request.names, request.marks
    attributes = [name for name in names if not name.startswith(ASPECT_PREFIX)]
    aspects = [name for name in names if name.startswith(ASPECT_PREFIX)]
    if "drop" in marks or {"not", "limit"} <= marks or ("any" in marks and "limit" in marks):
        wished = [name for name in names if name in editor.profile.wishes]
        for each in wished or names[:1]:
            (editor.drop if wished or each in attributes else editor.ignore)(each)
    elif marks & {"any", "indifferent"}:
        # "The price" is also the aspect of that name; "the battery" is also its capacity.
        ignored = attributes if "indifferent" not in marks and attributes else names
        starred = RATING in ignored and len(ignored) > 1  # a hotel's stars are not its rating
        for each in ignored:
            if not (starred and each == RATING):
                editor.ignore(each)
    elif marks & {"better", "bigger", "smaller", "big", "small"} and (
        name := _ranked_name(editor, names, prefer_aspect="better" in marks)
    ):
        _critique(editor, name, marks)
    elif name := _ranked_name(editor, names, prefer_aspect=bool(aspects) and not _is_price(editor, attributes)):
        _prioritise(editor, name, marks)


def on_cue(editor: Editor, request: Request) -> None:
    if request.marks & {"indifferent", "drop"}:
        on_name(editor, request)
    elif request.marks & {"better", "bigger"}:
        _critique(editor, request.what, {"better"})
    else:
        _prioritise(editor, request.what, request.marks | {"good"})


def _is_price(editor: Editor, names: list[str]) -> bool:
    return any(
        n in editor.domain.attributes and editor.domain.attributes[n].money and editor.pool.records(n) for n in names
    )


def _ranked_name(editor: Editor, names: list[str], prefer_aspect: bool) -> str | None:
    def fit(name: str) -> tuple[bool, bool]:
        attribute = editor.domain.attributes.get(name)
        usable = not attribute or (editor.pool.records(name) and (attribute.measured or name in editor.profile.wishes))
        return not usable, name.startswith(ASPECT_PREFIX) != prefer_aspect

    return min(names, key=fit, default=None)


def _prioritise(editor: Editor, name: str, marks: set[str]) -> None:
    if {"must", "important"} <= marks:  # "only the food matters"
        marks = marks | {"most"}
    if "must" in marks and not marks & {"most", "important"} and name.startswith((ASPECT_PREFIX, RATING)):
        if (median := naming.median(editor.pool, name, editor.profile)) is not None:
            editor.wish(name)
            editor.profile.wishes[name] = Wish(min=median, must=True)
            editor.weigh(name, SOFT, at_least=True)
            return
        marks = marks | {"good"}
    if marks & {"below", "less"}:
        editor.weigh(name, LESS if "less" in marks else min(editor.profile.weights.get(name, 1), 1))
    elif marks & {"most", "best"} and "above" not in marks:
        editor.new_most.append(name)
        editor.touch(name)
    elif marks & {"important", "good", "above", "soft"}:
        editor.weigh(name, SOFT if "soft" in marks else MORE, at_least=True)
    editor.heard.needs_origin |= name == DISTANCE and bool(marks)


def _critique(editor: Editor, name: str, marks: set[str]) -> None:
    attribute = editor.domain.attributes.get(name)
    lower = bool(marks & {"smaller", "small"}) or (
        "better" in marks and (name == DISTANCE or bool(attribute and attribute.goal == "min"))
    )
    against = None if marks & {"big", "small"} else editor.reference
    wish = (
        critiques.beyond(editor.snapshot, editor.profile, name, lower, against)
        if against or (attribute and not attribute.money)
        else None
    )
    if wish and not (attribute and attribute.kind == "categorical"):
        editor.wish(name)
        editor.profile.wishes[name] = wish
        editor.heard.critiqued += [name] if against else []
    elif attribute and attribute.money and not lower:
        wishing.on_term(editor, Request("term", [], (name, attribute.terms[-2]), {"soft"}))
    else:
        editor.weigh(name, MORE, at_least=True)
    if name.startswith(ASPECT_PREFIX):
        editor.weigh(name, MORE, at_least=True)


def _on_price(editor: Editor, request: Request, marks: set[str]) -> None:
    price = next((name for name, attribute in editor.domain.attributes.items() if attribute.money), None)
    if price is None:
        editor.heard.not_understood.append(request.text)
    elif "not" in request.marks and request.kind != "cheapest":  # "not too expensive"
        terms = editor.domain.attributes[price].terms
        wishing.on_term(editor, replace(request, what=(price, terms[-2] if "smaller" in marks else terms[0])))
    elif (
        name := _ranked_name(editor, [price, *(ASPECT_PREFIX + a for a in editor.domain.aspects if a == price)], False)
    ) != price:
        editor.heard.notes.append(say("notes.no_attribute", noun=editor.domain.noun, label=price))
        _prioritise(editor, name or price, {"good"})
    elif "smaller" in marks and not editor.reference:  # with nothing shown, "cheaper" is "cheap"
        terms = editor.domain.attributes[price].terms
        wishing.on_term(editor, replace(request, what=(price, terms[len(terms) // 2 - 1])))
    else:
        (_prioritise if "most" in marks else _critique)(editor, price, marks)


def on_cheaper(editor: Editor, request: Request) -> None:
    _on_price(editor, request, {"smaller"})


def on_dearer(editor: Editor, request: Request) -> None:
    _on_price(editor, request, {"bigger"})


def on_cheapest(editor: Editor, request: Request) -> None:
    _on_price(editor, request, {"most"})


def on_closer(editor: Editor, request: Request) -> None:
    _critique(editor, DISTANCE, {"smaller"})
    editor.heard.needs_origin = True
