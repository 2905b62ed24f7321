"""A review's text as its writer wrote it: once, and without what the site put around it."""

import re
from collections.abc import Mapping
from typing import Any

from sentirank.ingest.cells import as_text, missing
from sentirank.ingest.vocabulary import pattern, say, word_set

TEXT_FIELDS = ("title", "text", "translation", "liked", "disliked")

_TAIL = 60  # characters within which a link to the rest must stand
_WORD = re.compile(r"[^\W\d_]+")


def joined_text(cells: Mapping[str, Any]) -> str:
    """Title, text, liked and disliked as one text. The last two keep the sense of their heading."""
    if cells.keys() == {"text"}:  # as in most files
        return _filled(cells["text"])
    title, text, translation, liked, disliked = (_filled(cells.get(field)) for field in TEXT_FIELDS)
    if translation:
        text = _more_english(translation, text)
    parts = []
    if title and not (text.startswith(title.rstrip(". …")) or pattern("star_title").fullmatch(title)):
        parts.append(title)
    if text:
        parts.append(text)
    for heading, said in (("liked", liked), ("disliked", disliked)):
        if said and not pattern("nothing").fullmatch(said):
            parts.append(say(f"review.{heading}", text=said))
    return "\n".join(parts)


def without_furniture(text: str) -> str:
    if "Google" in text or "(Original)" in text:
        text = _one_language(text)
    text = _cut(text, pattern("leading_furniture"))
    if ":" in text or "\n" in text:
        text = pattern("inner_furniture").sub("", text).strip()
    start = max(len(text) - _TAIL, 0)
    if text[-1:] not in ".!?" or text.endswith("..."):
        found = pattern("trailing_furniture").search(text, start)
        text = text[: found.start()].rstrip() if found else text
    return "" if missing(text) or pattern("placeholder").fullmatch(text) else text


def _cut(text: str, start: re.Pattern[str]) -> str:
    found = start.match(text)
    return text[found.end() :] if found else text


def _filled(cell: Any) -> str:
    if isinstance(cell, list):  # paragraphs
        return "\n".join(filter(None, map(_filled, cell)))
    return "" if missing(cell) else as_text(cell)


def _one_language(text: str) -> str:
    """Google writes the translation before the original, or after it, perhaps under a title."""
    before, *marked = pattern("translated").split(text, maxsplit=1)
    if not marked:
        return text
    translation, *original = pattern("original").split(marked[0], maxsplit=1)
    if original:
        return before + _more_english(translation.strip(), original[0].strip())
    return _more_english(translation.strip(), before.strip()) if translation.strip() else before.strip()


def _more_english(translation: str, original: str) -> str:
    def english_words(text: str) -> int:
        return sum(word in word_set("everyday") for word in _WORD.findall(text.lower()))

    return original if english_words(original) > english_words(translation) else translation
