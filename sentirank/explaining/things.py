"""The dishes or features that an item's reviewers name, and what they think of each."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from rapidfuzz import fuzz, process

from sentirank.domain.domain import Domain
from sentirank.domain.spelling import stems
from sentirank.explaining.verdicts import MOSTLY
from sentirank.keeping.evidence import Voiced
from sentirank.keeping.snapshot import Snapshot
from sentirank.reading.meaning import is_telling
from sentirank.reading.things import marks_in, names_in
from sentirank.records.polarity import combined
from sentirank.support.wording import Wording

say = Wording("evidence")

_SAME_SPELLING = 85  # "biriyani" is 93 to "biryani"
_SHORTEST_MISSPELT = 6  # letters: "beef" is not "beer"
_MOST_SPELLINGS_COMPARED = 300  # the commonest


@dataclass(frozen=True)
class Thing:
    name: str
    reviews: int
    positive: int
    negative: int

    @property
    def praised(self) -> bool:
        return self.positive > 0 and self.positive >= MOSTLY * (self.positive + self.negative)

    @property
    def faulted(self) -> bool:
        return self.negative > self.positive


def things_of(snapshot: Snapshot, item_id: str, opinions: Sequence[Voiced]) -> list[Thing]:
    """The most named first. Without vectors there are none."""
    by_sentence = defaultdict(list)
    for opinion in opinions:
        by_sentence[opinion.sentence].append(opinion)
    named = list(_named(snapshot, item_id))
    key_of = _merged(Counter(name for name, _, _ in named))
    spellings: dict[str, Counter[str]] = defaultdict(Counter)
    said: dict[str, dict[int, list[Voiced]]] = defaultdict(lambda: defaultdict(list))
    for name, sentence, review in named:
        spellings[key_of[name]][name.lower()] += 1
        said[key_of[name]][review] += by_sentence[sentence]
    things = [_thing(_commonest(spellings[key]), list(by_review.values())) for key, by_review in said.items()]
    return sorted(things, key=lambda thing: (-thing.reviews, thing.name))


def _named(snapshot: Snapshot, item_id: str) -> Iterator[tuple[str, int, int]]:
    """Each name, with its sentence and its review."""
    if (index := snapshot.evidence.index_of(item_id)) is None:
        return
    rows = np.flatnonzero(marks_in(index.vectors, snapshot.domain).any(axis=1))
    ids, reviews = index.ids_of(rows)
    quotes = snapshot.evidence.texts_of(ids.tolist())
    texts = [quotes[each].text if each in quotes else "" for each in ids.tolist()]
    too_general = _general_names(snapshot.domain) | _names_for(snapshot.item(item_id).name, snapshot.domain)
    found = names_in(texts, index.vectors[rows], snapshot.domain)
    for names, sentence, review in zip(found, ids.tolist(), reviews.tolist(), strict=True):
        yield from ((name, sentence, review) for name in names if stems(name) not in too_general)


def _names_for(item_name: str, domain: Domain) -> set[tuple[str, ...]]:
    """The Lenox Hotel is "the Lenox" too. But Pizza Palace serves pizza."""
    nouns = {stem for noun in (domain.noun, *domain.definition.nouns) for stem in stems(noun)}
    return {stems(item_name), tuple(stem for stem in stems(item_name) if stem not in nouns and is_telling(stem))}


def _general_names(domain: Domain) -> set[tuple[str, ...]]:
    overall = [word for aspect in domain.aspects.values() if aspect.overall for word in aspect.synonyms]
    names = [domain.noun, *domain.definition.nouns, *overall, *say["words"]["no_things"].split(), ""]
    return set(map(stems, names + list(domain.aspects) * (domain.definition.things == "dishes")))


def _merged(counts: Counter[str]) -> dict[str, str]:
    """For each spelling, a key that it shares with the others of the same thing."""
    words = {name: " ".join(stems(name)) for name in counts}
    totals = Counter[str]()
    for name, count in counts.items():
        totals[words[name]] += count
    known: list[str] = []
    key_of, by_letters = {}, dict[str, str]()
    for key in sorted(totals, key=lambda key: (-totals[key], key)):
        long_enough = len(key) >= _SHORTEST_MISSPELT
        alike = process.extract(key, known, scorer=fuzz.ratio, score_cutoff=_SAME_SPELLING) if long_enough else []
        nearest = next((other for other, _, _ in alike if _differ_by_a_slip(key, other)), key)
        key_of[key] = by_letters.setdefault(key.replace(" ", ""), nearest)  # "wi fi" is "wifi"
        if long_enough and key_of[key] == key and len(known) < _MOST_SPELLINGS_COMPARED:
            known.append(key)
    return {name: key_of[key] for name, key in words.items()}


def _differ_by_a_slip(first: str, second: str) -> bool:
    """The words that they share say nothing: a chocolate cake is no chocolate shake."""
    shared = set(first.split()) & set(second.split())
    own, other = ("".join(word for word in name.split() if word not in shared) for name in (first, second))
    return fuzz.ratio(own, other) >= _SAME_SPELLING


def _thing(name: str, by_review: list[list[Voiced]]) -> Thing:
    """In "lovely biryani, rude waiter", the opinion that counts is on the thing's usual aspect."""
    usual = _commonest(Counter(opinion.aspect for opinions in by_review for opinion in opinions))
    sides = [combined(each.polarity for each in opinions if each.aspect == usual) for opinions in by_review]
    return Thing(name, len(sides), sides.count("positive"), sides.count("negative"))


def _commonest(counts: Counter[str]) -> str:
    return min(counts, key=lambda each: (-counts[each], each), default="")
