"""The phrases that a domain and a catalogue give a meaning to, and finding them in a line."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

from sentirank.domain.domain import Domain
from sentirank.reading.lines.labels import HINTED_KINDS, NO_HINT, hints_for
from sentirank.reading.lines.wordlists import all_listed
from sentirank.reading.lines.words import Key, key_of, stem
from sentirank.records.criteria import aspect_criterion
from sentirank.support.wording import prompts

SHORTEST_TYPO = 4  # letters
SHORTEST_WITH_TWO_SLIPS = 8
LONGEST_PHRASE = 12  # words and marks


class Sense(NamedTuple):
    """One thing that a phrase may mean. "Breakfast" is a value, and a name of the aspect food."""

    kind: str
    criterion: str
    value: str = ""


class Match(NamedTuple):
    start: int
    end: int
    senses: Sequence[Sense]


class Vocabulary:
    def __init__(self, entries: Iterable[tuple[str, Sense]], is_word: Callable[[str], bool]) -> None:
        """A phrase's likeliest sense comes first. `is_word` tells English words, which are never typos."""
        self.entries = list(dict.fromkeys(entries))
        self._is_word = is_word
        self._senses: dict[Key, list[Sense]] = defaultdict(list)
        for phrase, sense in self.entries:
            key = key_of(phrase)
            for spelling in {key, ("".join(key),)} if key else ():
                if sense not in self._senses[spelling]:
                    self._senses[spelling].append(sense)
        self._stems = {word for key in self._senses for word in key}
        self._by_initial: dict[str, list[str]] = defaultdict(list)
        for word in sorted(self._stems, key=lambda word: (-len(word), word)):  # a letter is oftener left out than added
            self._by_initial[word[0]].append(word)

    def senses(self, phrase: str, mending: bool = True) -> Sequence[Sense]:
        key = key_of(phrase)
        return self._senses.get(tuple(map(self._mended, key)) if mending else key, ())

    def find(self, words: Sequence[str]) -> list[Match]:
        """The phrases among these words, from left to right. A longer one beats a shorter one."""
        stems = [self._mended(stem(word)) for word in words]
        matches: list[Match] = []
        for start, first in enumerate(stems):
            if first in self._stems and (not matches or matches[-1].end <= start):
                matches += self._longest_at(stems, start)
        # Only the model can tell the grade "A" from the article.
        return [match for match in matches if not all_listed("one_letter", words[match.start : match.end])]

    def _longest_at(self, stems: Sequence[str], start: int) -> list[Match]:
        for end in range(min(len(stems), start + LONGEST_PHRASE), start, -1):
            key = tuple(filter(None, stems[start:end]))
            if stems[end - 1] and key in self._senses:
                return [Match(start, end, self._senses[key])]
        return []

    def _mended(self, word: str) -> str:
        if len(word) < SHORTEST_TYPO or word in self._stems or not word.isalpha() or self._is_word(word):
            return word
        slips = 2 if len(word) >= SHORTEST_WITH_TWO_SLIPS else 1
        alike = self._by_initial.get(word[0], ())
        for spelling in (word, word + "s"):  # the "s" of "wireles" was taken for a plural's
            if found := process.extractOne(spelling, alike, scorer=OSA.distance, score_cutoff=slips):
                return str(found[0])
        return word


def hints(matches: Iterable[Match], length: int) -> list[int]:
    """For each of a line's words, what kind of phrase it is part of."""
    hinted = [NO_HINT] * length
    for start, end, senses in matches:
        kind = min((sense.kind for sense in senses), key=HINTED_KINDS.index)
        hinted[start:end] = hints_for(kind, end - start)
    return hinted


def common_entries() -> Iterator[tuple[str, Sense]]:
    """Names for what every domain has."""
    for name, phrases in prompts("understanding")["names"].items():
        yield from ((phrase, Sense("name", name)) for phrase in phrases)


def domain_entries(domain: Domain, recorded: Mapping[str, Collection[str]]) -> Iterator[tuple[str, Sense]]:
    """`recorded` holds each attribute's values that some item has."""
    attributes = {name: attribute for name, attribute in domain.attributes.items() if attribute.kind != "location"}
    cues = {cue for aspect in domain.aspects.values() for cue in (*aspect.cues, *aspect.particulars)}
    unrecorded = []
    for name, attribute in attributes.items():
        in_use = recorded.get(name, ())
        for phrase, value in ({value: value for value in sorted(in_use)} | attribute.lexicon.names).items():
            entry = phrase, Sense("term" if attribute.measured else "value", name, value)
            if phrase.isdigit():
                continue
            if value in in_use:  # these go first: "southern" may be an area or a cuisine
                yield entry
            elif phrase not in cues:  # where no hotel records its area, "central" is about the location
                unrecorded.append(entry)
    yield from unrecorded
    for name, attribute in attributes.items():
        if attribute.kind == "boolean":  # its names are its value's
            continue
        usual = prompts("understanding")["names"]["price"] if attribute.money else ()
        yield from ((phrase, Sense("name", name)) for phrase in (name, *attribute.synonyms, *usual))
    for name, aspect in domain.aspects.items():
        for phrase in filter(None, (name, aspect.label, *aspect.synonyms)):
            yield phrase, Sense("name", aspect_criterion(name))
        yield from ((cue, Sense("cue", aspect_criterion(name))) for cue in (*aspect.cues, *aspect.particulars))
