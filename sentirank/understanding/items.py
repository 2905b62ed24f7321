"""Which item a person means: "the second one", "3", "it", "the thai one", or a name, typos and all."""

import re
from collections.abc import Callable, Iterator, Sequence

from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA

from sentirank.domain.spelling import plain
from sentirank.keeping.snapshot import Snapshot
from sentirank.reading.lines.tagging import Mention
from sentirank.reading.lines.vocabulary import LONGEST_PHRASE, SHORTEST_TYPO, Match, Sense
from sentirank.reading.lines.wordlists import any_listed, listed, without_leading
from sentirank.reading.lines.words import Word
from sentirank.records.item import Item
from sentirank.understanding.context import Context
from sentirank.understanding.numbers import in_digits
from sentirank.understanding.situation import Situation

CLOSE_SPELLING = 82  # of 100
IsWord = Callable[[str], bool]
_AN_ITEM = (Sense("item", ""),)


class Names:
    @classmethod
    def of(cls, snapshot: Snapshot) -> "Names":
        return snapshot.remember("item names", lambda: cls(snapshot))

    def __init__(self, snapshot: Snapshot) -> None:
        self._by_id = {item.id: _bare(item.name) for item in snapshot.items}
        self._ids = {name: key for key, name in reversed(self._by_id.items())}

    def exactly(self, text: str, shown: Sequence[str] = ()) -> str | None:
        wanted = _bare(text)
        return next((key for key in shown if self._by_id.get(key) == wanted), self._ids.get(wanted)) if wanted else None

    def loosely(self, text: str, shown: Sequence[str] = ()) -> str | None:
        """An exact name; else a clear part of one, or a near spelling. The items shown come first."""
        if found := self.exactly(text, shown):
            return found
        if text in self._by_id:
            return text
        if len(wanted := _bare(text)) < 2:
            return None
        on_screen = {key: self._by_id[key] for key in shown if key in self._by_id}
        if holding := _holding(wanted, on_screen):
            return holding[0]
        if len(holding := _holding(wanted, self._by_id)) == 1:
            return holding[0]
        return _near_spelling(wanted, self._by_id, fuzz.ratio) or _near_spelling(wanted, on_screen, _part_ratio)

    def find(self, line: str, words: Sequence[Word], shown: Sequence[str], is_word: IsWord) -> Iterator[Match]:
        """Whole names in a line, and parts of the names shown. Everyday words alone are seldom either."""
        on_screen = "|".join(f" {self._by_id.get(key, '')} " for key in shown)

        def names_one(typed: str) -> bool:
            text = plain(typed)
            whole = text in self._ids
            if not (typed[0].isalnum() and typed[-1].isalnum() and (whole or f" {text} " in on_screen)):
                return False
            telling = [word for word in text.split() if word not in listed("pointers") and not word.isdigit()]
            stands_out = typed[0].isupper() and not line.startswith(typed)
            return bool(telling) and (stands_out or not all(map(is_word, telling)) or (whole and " " in text))

        start = 0
        while start < len(words):
            ends = range(min(len(words), start + LONGEST_PHRASE), start, -1)
            if end := next((end for end in ends if names_one(line[words[start].start : words[end - 1].end])), None):
                yield Match(start, end, _AN_ITEM)
            start = end or start + 1


def items_meant(mention: Mention, context: Context) -> Sequence[str | None]:
    """Usually one, where None is the item in hand. It is empty if there is no such item."""
    situation = context.situation
    names = Names.of(situation.snapshot)
    nouns = {word for noun in (context.domain.name, *context.domain.definition.nouns) for word in noun.split()}
    nouns |= listed("any_item")
    words = [word for word in mention.words if word.isalnum() or "'" in word[1:]]
    telling = [word for word in words if word not in listed("pointers") and word.removesuffix("s") not in nouns]
    if any(map(str.isalpha, telling)) and (named := names.exactly(mention.text, situation.shown)):
        return [named]
    if not any(word.isalpha() for word in telling):
        return _pointed_at(words, situation) or list(filter(None, [names.exactly(mention.text)]))
    described = " ".join(word for word in words if word not in listed("around_name") and word not in nouns)
    found = names.loosely(mention.text, situation.shown) or names.loosely(described, situation.shown)
    if found := found or _described(mention, context):
        return [found]
    mended = [_as_pointer(word) for word in words]
    return _pointed_at(mended, situation) if any_listed("pointing", mended) else []


def _as_pointer(word: str) -> str:
    """The same word, or the one that points at an item if it is a slip for that: "frist"."""
    found = process.extractOne(word, sorted(listed("pointing")), scorer=OSA.distance, score_cutoff=1)
    return str(found[0]) if found and len(word) > SHORTEST_TYPO else word


def by_number(number: int, situation: Situation) -> str | None:
    if 0 < number <= len(situation.earlier):
        return situation.earlier[number - 1]
    index = number - situation.offset - 1
    return situation.shown[index] if 0 <= index < len(situation.shown) else None


def _pointed_at(words: Sequence[str], situation: Situation) -> Sequence[str | None]:
    shown = situation.shown
    # "One" is a number in "number one" or alone, and not in "that one".
    for index in range(1, len(words)):
        stands_in = words[index] in listed("stand_ins") and words[index - 1] not in listed("before_number")
        if stands_in and (index == len(words) - 1 or not any_listed("pointing", words[index:])):
            words = words[:index]
            break
    text = " ".join(in_digits(words))
    ordinal = re.search(r"(\d{1,6}) (?:st|nd|rd|th)\b", text)
    cardinals = [int(digits) for digits in re.findall(r"\b(\d{1,6})\b(?! (?:st|nd|rd|th)\b)", text)]
    from_end = any_listed("bottom", words)
    if cardinals and (from_end or ordinal or any_listed("top", words)):  # "the top two"
        return shown[-cardinals[0] :] if from_end else shown[: cardinals[0]]
    if ordinal and from_end:
        return shown[::-1][int(ordinal[1]) - 1 :][:1]
    if ordinal:
        place = int(ordinal[1])
        return [shown[place - 1]] if 0 < place <= len(shown) else list(filter(None, [by_number(place, situation)]))
    if cardinals and not any_listed("several", words):
        return list(filter(None, (by_number(number, situation) for number in cardinals)))
    if from_end:
        return shown[-1:]
    if any_listed("top", words):
        return shown[:1]
    if any_listed("other", words):
        return [key for key in shown if key != (situation.focus or shown[0])][:1]
    return [None]


def has_value(item: Item, sense: Sense, context: Context) -> bool:
    attribute = context.domain.attributes[sense.criterion]
    values = attribute.listed(item.attributes.get(sense.criterion))
    return any(sense.value in attribute.lexicon.lineage(value) for value in values)


def _described(mention: Mention, context: Context) -> str | None:
    """The first item shown that has the values named: "the thai one"."""
    situation = context.situation
    values = [match.senses[0] for match in mention.matches if match.senses[0].kind == "value"]
    for key in situation.shown if values else ():
        if all(has_value(situation.snapshot.item(key), value, context) for value in values):
            return key
    return None


def _holding(wanted: str, names: dict[str, str]) -> list[str]:
    return [key for key, name in names.items() if f" {wanted} " in f" {name} "]


def _near_spelling(wanted: str, names: dict[str, str], scorer: Callable[..., float]) -> str | None:
    close = process.extractOne(wanted, names, scorer=scorer, score_cutoff=CLOSE_SPELLING)
    if not close:
        return None
    name, _, key = close
    # Names that differ in a number ("iPhone 12", "iPhone 13") are not typos of each other.
    return str(key) if set(re.findall(r"\d+", wanted)) <= set(re.findall(r"\d+", name)) else None


def _part_ratio(wanted: str, name: str, **_: object) -> float:
    """How alike the words are to the likest run of as many words in the name."""
    words, count = name.split(), len(wanted.split())
    return max((fuzz.ratio(wanted, " ".join(words[start : start + count])) for start in range(len(words))), default=0)


def _bare(name: str) -> str:
    return " ".join(without_leading("articles", plain(name).split()))
