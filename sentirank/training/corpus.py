"""Turn labelled rows into batches: sentences, aspect descriptions and the labels between them."""

import random
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from sentirank.reading.sentences import split_sentences
from sentirank.reading.transformer import Described, full_description
from sentirank.records.labelled import Labelled
from sentirank.records.polarity import POLARITIES

ABSENT, UNJUDGED = len(POLARITIES), -1
FINE_PER_BATCH = 6
RAREST_FINE = 15
_SPACED_MARK = re.compile(r" (?=[.,!?;:)%]|n't|'(?:s|m|d|re|ve|ll)\b)|(?<=\() | (?=' [a-z])")
_JOINTS = (", ", ", ", " ", " and ", ", but ", " but ", " - ", ", though ")


@dataclass(frozen=True)
class Category:
    """One of a source's own fine labels, described by its name and its commonest words."""

    description: str
    synonyms: Sequence[str]
    members: frozenset[str]


@dataclass
class Source:
    """One labelled set. Unless it is a `reference`, its labelling habits get their own offset."""

    name: str
    aspects: Mapping[str, Described]
    rows: list[Labelled]
    reference: bool = True
    share: float = 1.0  # passes over the rows per epoch
    fine: dict[str, Category] = field(init=False)

    def __post_init__(self) -> None:
        self.fine = _fine_categories(self.rows)

    @property
    def domain(self) -> str:
        return self.name.partition("/")[0]


@dataclass
class Batch:
    source: str
    aspects: list[str]
    descriptions: list[str]
    sentences: list[str]
    owners: list[int]  # each sentence's row
    labels: list[list[int]]  # rows by aspects: a polarity's index, ABSENT or UNJUDGED


def paraphrase(name: str, aspect: Described, rng: random.Random) -> str:
    """One of the ways in which an expert might have described the aspect."""
    words = [*re.split(r"[:,] ", aspect.description), *aspect.synonyms]
    some = ", ".join(rng.sample(words, rng.randint(1, min(4, len(words)))))
    full = full_description(name, aspect)
    return rng.choice([full, full, f"{name}: {aspect.description}", f"{name}: {some}", f"{name}: {some}", name])


def sentences_of(text: str) -> list[str]:
    """Sentences as a person would have typed them: several sets come tokenised."""
    text = re.sub(r"(?<=\w)' (?=(?:t|s|m|d|re|ve|ll)\b)", "'", _SPACED_MARK.sub("", text))
    return [text[start:end] for start, end in split_sentences(text)] or [text]


def epoch(sources: Sequence[Source], words_per_batch: int, rng: random.Random, share: float = 1.0) -> list[Batch]:
    batches = []
    for source in sources:
        wanted = round(len(source.rows) * source.share * share)
        rows = rng.sample(source.rows * (int(source.share * share) + 1), wanted)
        rows += _spliced(rows, rng)
        rng.shuffle(rows)
        batches += [_batch(source, group, rng) for group in _groups(rows, words_per_batch)]
    rng.shuffle(batches)
    return batches


def _groups(rows: list[Labelled], words_per_batch: int) -> Iterator[list[Labelled]]:
    sizes = [len(row.text.split()) + 2 for row in rows]
    count = max(1, round(sum(sizes) / words_per_batch))
    return (group for start in range(count) if (group := rows[start::count]))


def _batch(source: Source, rows: list[Labelled], rng: random.Random) -> Batch:
    present = {category for row in rows for category in row.categories}
    heard = [name for name, fine in source.fine.items() if fine.members & present]
    fine = {n: source.fine[n] for n in rng.sample(heard, min(FINE_PER_BATCH, len(heard)))}
    described: list[tuple[str, Described]] = [*source.aspects.items(), *fine.items()]
    batch = Batch(
        source.name,
        [*source.aspects, *(f"#{name}" for name in fine)],
        [paraphrase(name, aspect, rng) for name, aspect in described],
        [],
        [],
        [],
    )
    for index, row in enumerate(rows):
        sentences = sentences_of(row.text)
        batch.sentences += sentences
        batch.owners += [index] * len(sentences)
        batch.labels.append(
            [UNJUDGED if n in row.unjudged else _code({row.labels.get(n)}) for n in source.aspects]
            + [_code({row.categories.get(m) for m in each.members}) for each in fine.values()]
        )
    return batch


def _code(found: set[str | None]) -> int:
    if "conflict" in found or {"positive", "negative"} <= found:
        return POLARITIES.index("conflict")
    return next((index for index, name in enumerate(POLARITIES) if name in found), ABSENT)


def _spliced(rows: list[Labelled], rng: random.Random) -> list[Labelled]:
    """Join praise of one aspect to blame of another: real sets hold few such sentences."""
    short = [row for row in rows if row.labels and len(row.text.split()) <= 10]
    praise, blame = ([row for row in short if set(row.labels.values()) == {polarity}] for polarity in POLARITIES[:2])
    spliced = []
    for bad in blame if praise else []:
        first, second = rng.sample([bad, rng.choice(praise)], 2)
        if not first.labels.keys() & second.labels.keys():
            spliced.append(
                Labelled(
                    _joined(first.text, second.text, rng),
                    first.labels | second.labels,
                    first.unjudged | second.unjudged,
                    first.categories | second.categories,
                )
            )
    return spliced


def splice_texts(sentences: list[str], rng: random.Random) -> list[str]:
    """Pairs of short sentences run together, as hurried reviewers write."""
    short = [text for text in sentences if len(text.split()) <= 6]
    return [_joined(rng.choice(short), rng.choice(short), rng) for _ in range(len(short) // 3)]


def _joined(first: str, second: str, rng: random.Random) -> str:
    return first.rstrip(" .!") + rng.choice(_JOINTS) + second[:1].lower() + second[1:]


def _fine_categories(rows: list[Labelled]) -> dict[str, Category]:
    """Each frequent category ("Rooms#Comfort") and each entity ("Rooms") as an extra aspect."""
    members = defaultdict(set)
    for category in {category for row in rows for category in row.categories}:
        parts = category.split("#") if "#" in category else category.split(" ")
        entity, *facets = (re.sub(r"[_/]", " ", part).lower() for part in parts)
        members[entity].add(category)
        if facets:
            facet = "in general" if facets[0] in ("general", entity) else facets[0]
            members[f"{entity} {facet}"].add(category)
    words = [set(re.findall(r"[a-z]{4,}", row.text.lower())) for row in rows]
    everywhere = Counter(word for found in words for word in found)
    categories = {}
    for name, group in sorted(members.items()):
        hits = [found for row, found in zip(rows, words, strict=True) if group & row.categories.keys()]
        if RAREST_FINE <= len(hits) < 0.7 * len(rows):
            counts = Counter(word for found in hits for word in found)
            typical = sorted(counts, key=lambda w: (-counts[w] / (everywhere[w] + 10), w))[:6]
            categories[name] = Category(", ".join(typical[:3]), typical[3:], frozenset(group))
    return categories
