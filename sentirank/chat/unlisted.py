"""Words that no lexicon lists: addresses, topics in the reviews, or what is not understood."""

import re
from dataclasses import replace

from sentirank.chat import naming, wishing
from sentirank.chat.editor import Editor
from sentirank.chat.grammar import Request
from sentirank.chat.places import in_addresses
from sentirank.domain.spelling import plain
from sentirank.records.criteria import ADDRESS

CHATTY = 10  # words


def with_phrases_joined(editor: Editor, requests: list[Request]) -> list[Request]:
    """ "Rooftop pool" and "night photos" are topics, though one word of each is known."""
    joined: list[Request] = []
    for request in requests:
        last = joined[-1] if joined else None
        if last and last.tokens[-1].end == request.tokens[0].start and "words" in (last.kind, request.kind):
            other, words = (request, last) if last.kind == "words" else (last, request)
            phrase = Request("words", last.tokens + request.tokens, None, last.marks | request.marks, after=last.after)
            attribute = editor.domain.attributes.get(other.names[0]) if other.names else None
            dish = other.kind == "value" and attribute and attribute.covers(attribute.ask_reviews, other.what[1])
            trivial = all(t.text in ("free", "new", "city", "local") for t in words.tokens)
            joinable = dish or (
                other.kind in ("name", "cue") and not other.marks & {"most", "important", "indifferent"}
            )
            if joinable and not trivial and editor.mentioned(phrase.text, exactly=True):
                recorded = dish and not naming.left_to_reviews(editor.pool, *other.what)
                joined[-1:] = [other, phrase] if recorded else [phrase]
                continue
            if request.kind == "name" and last.kind == "words":
                last.what = request.names  # "Eritrean food"
        joined.append(request)
    return joined


def on_words(editor: Editor, request: Request) -> None:
    """Words that nothing lists: a place in the addresses, a topic in the reviews, or a mystery."""
    text, marks = request.text, request.marks
    telling = [token for token in request.tokens if "weak" not in token]
    if marks & {"drop", "indifferent", "not"} and (
        known := [t for t in editor.profile.topics if plain(text) in plain(t)]
    ):
        for topic in known:
            editor.forget_topic(topic)
        return
    placed = request.after is not None and request.after.is_any("in", "near", "about", "at", "of")
    capitalised = re.search(rf"\b{re.escape(text.title())}", editor.line)
    if (placed or capitalised or len(telling) > 1) and telling and in_addresses(editor.snapshot, text):
        first = ADDRESS not in editor.heard.touched
        wish = editor.wish(ADDRESS)
        wish.any = [] if first and "also" not in marks else wish.any
        (wish.not_ if "not" in marks else wish.any).append(plain(text))
        wish.must = "soft" not in marks
    elif not telling and not (len(request.tokens) > 1 and editor.mentioned(text, exactly=True)):
        return
    elif marks & {"drop", "indifferent", "not"}:
        editor.heard.not_understood.append(f"{request.after.text if request.after else ''} {text}".strip())
    elif editor.mentioned(text):
        # In a long line, an unlisted word may be chatter: it ranks, but does not lead.
        aside = len(editor.line.split()) > CHATTY and not marks & {"best", "good", "must", "most"}
        editor.add_topic(text, "soft" in marks or aside)
    elif len(request.tokens) > 1 and any(editor.mentioned(token.text) for token in telling):
        for token in telling:
            on_words(editor, replace(request, tokens=[token], what=None))
    elif kinds := [
        n for n in request.what or () if n in editor.domain.attributes and editor.domain.attributes[n].children
    ]:
        wishing.on_value(editor, replace(request, what=(kinds[0], plain(text))))
    else:
        editor.heard.not_understood.append(text)
