"""Words to tags, from the prompts, the domain's lexicon and the catalogue's own values."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from rapidfuzz import process
from rapidfuzz.distance import OSA

from sentirank.domain.spelling import Phrases, singular, stems, unaccented
from sentirank.ingest.amounts import number
from sentirank.ingest.hours import DAYS
from sentirank.keeping.snapshot import Snapshot
from sentirank.reading.language import is_english_word
from sentirank.records.criteria import ASPECT_PREFIX, DISTANCE, RATING
from sentirank.support import registry
from sentirank.support.wording import prompts

Meanings = dict[str, Any]
"""All that a phrase may mean, by kind: "breakfast" is a value, and a name of the aspect food."""

_TOKEN = re.compile(
    r"(?P<point>-?\d{1,2}\.\d+\s*[, ]\s*-?\d{1,3}\.\d+(?!\s*(?:inch|km|star)))|(?P<clock>\d{1,2}:\d\d)"
    r"|(?P<word>[345]g\b|[^\W\d_][^\W_]*)|(?P<number>\d{1,3}(?:,\d{2,3})*,\d{3}(?:\.\d+)?|\d+(?:\.\d+|,\d\d?(?!\d))?)"
    r"|(?P<signs>\${2,4})|(?P<mark>[$€£¥₹<>≤≥~+&/,.;!?:]|(?<![^\W\d])-(?![^\W\d])|(?<=\d)\")"
)


@dataclass
class Token:
    text: str
    start: int  # in words, so that neighbours can be told
    end: int
    meanings: Meanings = field(default_factory=dict)  # empty for an unknown word

    def __contains__(self, kind: str) -> bool:
        return kind in self.meanings

    def __getitem__(self, kind: str) -> Any:
        return self.meanings[kind]

    def is_any(self, *kinds: str) -> bool:
        return not self.meanings.keys().isdisjoint(kinds)


class Vocabulary:
    @classmethod
    def of(cls, snapshot: Snapshot) -> "Vocabulary":
        return snapshot.remember("vocabulary", lambda: cls(snapshot))

    def __init__(self, snapshot: Snapshot) -> None:
        table: dict[tuple[str, ...], Meanings] = defaultdict(dict)
        for phrase, kind, meaning in (*_general(), *_particular(snapshot)):
            meanings = table[stems(phrase) or (phrase,)] if phrase != "&" else table["&",]
            if kind in ("name", "unit"):
                meanings[kind] = meanings.get(kind, {}) | meaning
            else:
                meanings.setdefault(kind, meaning)
        self._phrases: Phrases[Meanings] = Phrases.from_stems(table)
        self._known = {word for phrase in table for word in phrase}
        telling = {word for phrase, meanings in table.items() if meanings.keys() != {"filler"} for word in phrase}
        self._spellings = sorted(telling) + sorted(self._known - telling)

    def words(self, line: str) -> list[tuple[str, str]]:
        """(kind, text) pairs, with typos mended."""
        text = unaccented(line).replace("'", "").replace("–", "-").replace("”", '"')
        for pattern, replacement in prompts("phrases")["rewrites"].items():
            text = re.sub(pattern, replacement, text)
        found = [(match.lastgroup or "", match[0]) for match in _TOKEN.finditer(text)]
        return [(kind, self.mended(word) if kind == "word" else word) for kind, word in found]

    def tokens(self, line: str) -> list[Token]:
        words = self.words(line)
        keys = [singular(text) for _, text in words]
        tokens, start = [], 0
        while start < len(words):
            end, meanings = self._phrases.at(keys, start) or (start + 1, {})
            kind, text = words[start]
            if kind in ("number", "point", "clock", "signs") and end == start + 1:
                meanings = {kind: number(text) if kind == "number" else text}
            tokens.append(
                Token(
                    " ".join(text for _, text in words[start:end]),
                    start,
                    end,
                    dict(meanings or self._comparative(text)),
                )
            )
            start = end
        return tokens

    def mended(self, word: str) -> str:
        """The known word that a typo stands for. A real word is never a typo."""
        if len(word) < 4 or singular(word) in self._known or is_english_word(word):
            return word
        alike = [known for known in self._spellings if known[0] == word[0] and len(known) > 2]
        for spelling in (word, singular(word)):
            if found := process.extractOne(spelling, alike, scorer=OSA.distance, score_cutoff=1 + (len(word) > 7)):
                return str(found[0])
        return word

    def _comparative(self, word: str) -> Meanings:
        """ "Quieter" and "cleanest" ask for what "quiet" and "clean" do."""
        if found := re.fullmatch(prompts("phrases")["references"]["comparative"], word):
            for base in (found[1] + "y" * len(found[2]), found[1] + "e"):
                if cue := (self._phrases.get(base) or {}).get("cue"):
                    return {"cue": cue, "better" if word.endswith("r") else "best": True}
        return {"filler": True} if word.endswith("ly") and is_english_word(word) else {}


def _general() -> Iterator[tuple[str, str, Any]]:
    phrases = prompts("phrases")
    for kind, listed in phrases["tags"].items():
        yield from ((phrase, kind, True) for phrase in (listed.split() if isinstance(listed, str) else listed))
    yield from ((word, "number", float(value)) for word, value in phrases["numbers"].items())
    yield from ((unit, "unit", {DISTANCE: size}) for unit, size in phrases["distance_units"].items())
    yield from ((day, "day", day) for day in DAYS)
    yield from ((word, "clock", time) for word, time in phrases["clock"].items())


def _particular(snapshot: Snapshot) -> Iterator[tuple[str, str, Any]]:
    domain, usual = snapshot.domain, prompts("phrases")["names"]
    yield from ((noun, "noun", True) for noun in (domain.name, *domain.definition.nouns))
    yield from ((word, "filler", True) for word in stems(snapshot.name))  # "a curry in London"
    for name, attribute in domain.attributes.items():
        if attribute.kind == "location":
            continue
        for phrase in (name, *attribute.synonyms, *(usual["price"] if attribute.money else ())):
            yield phrase, "name", {name: True}
        yield from ((unit, "unit", {name: size}) for unit, size in attribute.units.items())
    # What the catalogue records goes first: there, "southern" may be an area or a cuisine.
    cues = {cue for aspect in domain.aspects.values() for cue in aspect.cues}
    for recorded in (True, False):
        for name, attribute in domain.attributes.items():
            here = snapshot.facts.values(name)
            for phrase, value in ({v: v for v in here} | attribute.lexicon.names).items():
                if phrase in cues and value not in here:
                    continue  # where no hotel records its area, "central" asks about the location
                if (value in here) == recorded and attribute.kind != "location" and not phrase.isdigit():
                    yield phrase, "term" if attribute.measured else "value", (name, value)
    for name, aspect in domain.aspects.items():
        for phrase in filter(None, (name, aspect.label, *aspect.synonyms)):
            yield phrase, "name", {ASPECT_PREFIX + name: True}
        yield from ((cue, "cue", ASPECT_PREFIX + name) for cue in aspect.cues)
    for name in (DISTANCE, RATING):
        yield from ((phrase, "name", {name: True}) for phrase in usual[name])
    for name, kind in registry.offered("criteria").items():
        yield from ((phrase, "cue", name) for phrase in kind.phrases)
