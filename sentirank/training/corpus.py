"""Turn labelled rows into batches: sentences, aspect descriptions and the labels between them."""

import hashlib
import random
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeVar
from zlib import crc32

from sentirank.reading.descriptions import PART_BREAK, Described, full_description
from sentirank.reading.sentences import split_sentences
from sentirank.records.labelled import Labelled
from sentirank.records.polarity import POLARITIES
from sentirank.support.wording import Wording

say = Wording("training")

T = TypeVar("T")

ABSENT = len(POLARITIES)
UNJUDGED = -1
SPECIAL_TOKENS = 2  # around each sentence, which count toward a batch's size
FINE_PER_BATCH = 6
STRANGERS_PER_BATCH = 4
# A fine category teaches something if it has this many rows, but is not in nearly all.
RAREST_FINE = 15
COMMONEST_FINE_SHARE = 0.7
DESCRIBING_WORDS = 3  # in a fine category's description, with as many again as its synonyms
RARE_WORD_DAMPING = 10  # added to a word's count overall, so that one seen twice is not the most typical
MOST_PARAPHRASE_WORDS = 4
# The longest texts that are spliced, in words.
LONGEST_SPLICED_ROW = 10
LONGEST_SPLICED_SENTENCE = 6
SHORT_SENTENCES_PER_SPLICE = 3

_WORD = re.compile(
    r"[\u0e00-\u0e7f]{1,5}|[\u3040-\u9fff]{1,2}|[^\s\u0e00-\u0e7f\u3040-\u9fff]+"
)  # roughly, with no spaces
_JOINTS: list[str] = say["corpus"]["joints"]
_CONTRACTIONS = "|".join(say["corpus"]["contractions"])
_SPACED_MARK = re.compile(rf" (?=[.,!?;:)%]|{say('corpus.negation')}|'(?:{_CONTRACTIONS})\b)|(?<=\() | (?=' [a-z])")
_SPACED_APOSTROPHE = re.compile(rf"(?<=\w)' (?=(?:t|{_CONTRACTIONS})\b)")


@dataclass(frozen=True)
class Category:
    """One of a source's own fine labels, described by its name and its commonest words."""

    description: str
    synonyms: Sequence[str]
    members: frozenset[str] = frozenset()


@dataclass
class Source:
    """One labelled set. Unless it is a `reference`, its labelling habits get their own offset."""

    name: str
    aspects: Mapping[str, Described]
    rows: list[Labelled]
    reference: bool = True
    share: float = 1.0  # passes over the rows per epoch
    spliced: bool = True  # whether its short rows are also joined in pairs
    strangers: Sequence[tuple[str, Described]] = ()  # aspects that none of its rows mentions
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

    @property
    def domain(self) -> str:
        return self.source.partition("/")[0]


def paraphrase(name: str, aspect: Described, rng: random.Random) -> str:
    """One of the ways in which an expert might have described the aspect."""
    words = [*PART_BREAK.split(aspect.description), *aspect.synonyms]
    some = ", ".join(rng.sample(words, rng.randint(1, min(MOST_PARAPHRASE_WORDS, len(words)))))
    full, name = full_description(name, aspect), name.replace("_", " ")
    return rng.choice([full, full, f"{name}: {aspect.description}", f"{name}: {some}", f"{name}: {some}", name])


def sentences_of(text: str) -> list[str]:
    """Sentences as a person would have typed them: several sets come tokenised."""
    text = _SPACED_APOSTROPHE.sub("'", _SPACED_MARK.sub("", text))
    return [text[start:end] for start, end in split_sentences(text)] or [text]


def epoch(sources: Iterable[Source], words_per_batch: int, rng: random.Random, share: float = 1.0) -> list[Batch]:
    batches = []
    for source in sources:
        wanted = round(len(source.rows) * source.share * share)
        rows = rng.sample(source.rows * (int(source.share * share) + 1), wanted)
        rows += _spliced(rows, rng) if source.spliced else []
        rng.shuffle(rows)
        batches += [_batch(source, group, rng) for group in groups(rows, lambda row: row.text, words_per_batch)]
    rng.shuffle(batches)
    return batches


def mixed(batches: Iterable[Batch]) -> list[Batch]:
    """Shuffled, by their text alone."""
    return sorted(batches, key=lambda batch: crc32("".join(batch.sentences).encode()))


def checksum_of(steps: Sequence[object]) -> str:
    """For a checkpoint's name, so that only a run on the same text is ever resumed."""
    return hashlib.sha256(repr(steps).encode()).hexdigest()[:12]


def groups(rows: list[T], text_of: Callable[[T], str], words_per_batch: int) -> Iterator[list[T]]:
    sizes = [len(_WORD.findall(text_of(row))) + SPECIAL_TOKENS for row in rows]
    count = max(1, round(sum(sizes) / words_per_batch))
    return (group for start in range(count) if (group := rows[start::count]))


def _batch(source: Source, rows: list[Labelled], rng: random.Random) -> Batch:
    present = {category for row in rows for category in row.categories}
    occurring = [name for name, fine in source.fine.items() if fine.members & present]
    fine = {n: source.fine[n] for n in rng.sample(occurring, min(FINE_PER_BATCH, len(occurring)))}
    strangers = rng.sample(source.strangers, min(STRANGERS_PER_BATCH, len(source.strangers)))
    described: list[tuple[str, Described]] = [*source.aspects.items(), *fine.items(), *strangers]
    batch = Batch(
        source=source.name,
        aspects=[*source.aspects, *(f"#{name}" for name in fine), *(f"!{name}" for name, _ in strangers)],
        descriptions=[paraphrase(name, aspect, rng) for name, aspect in described],
        sentences=[],
        owners=[],
        labels=[],
    )
    for index, row in enumerate(rows):
        sentences = sentences_of(row.text)
        batch.sentences += sentences
        batch.owners += [index] * len(sentences)
        batch.labels.append(
            [UNJUDGED if n in row.unjudged else _code({row.labels.get(n)}) for n in source.aspects]
            + [_code({row.categories.get(m) for m in each.members}) for each in fine.values()]
            + [ABSENT] * len(strangers)
        )
    return batch


def _code(found: set[str | None]) -> int:
    if "conflict" in found or {"positive", "negative"} <= found:
        return POLARITIES.index("conflict")
    return next((index for index, name in enumerate(POLARITIES) if name in found), ABSENT)


def _spliced(rows: list[Labelled], rng: random.Random) -> list[Labelled]:
    """Join praise of one aspect to blame of another: real sets hold few such sentences."""
    short = [row for row in rows if row.labels and len(row.text.split()) <= LONGEST_SPLICED_ROW]
    praise = [row for row in short if set(row.labels.values()) == {"positive"}]
    blame = [row for row in short if set(row.labels.values()) == {"negative"}]
    if not praise:
        return []
    spliced = []
    for bad in blame:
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
    short = [text for text in sentences if len(text.split()) <= LONGEST_SPLICED_SENTENCE]
    return [_joined(rng.choice(short), rng.choice(short), rng) for _ in range(len(short) // SHORT_SENTENCES_PER_SPLICE)]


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
            facet = say("corpus.in_general") if facets[0] in (say("corpus.general_facet"), entity) else facets[0]
            members[f"{entity} {facet}"].add(category)
    words = [set(re.findall(r"[a-z]{4,}", row.text.lower())) for row in rows]
    everywhere = Counter(word for found in words for word in found)
    categories = {}
    for name, group in sorted(members.items()):
        hits = [found for row, found in zip(rows, words, strict=True) if group & row.categories.keys()]
        if RAREST_FINE <= len(hits) < COMMONEST_FINE_SHARE * len(rows):
            counts = Counter(word for found in hits for word in found)
            typical = sorted(counts, key=lambda w: (-counts[w] / (everywhere[w] + RARE_WORD_DAMPING), w))
            synonyms = typical[DESCRIBING_WORDS : 2 * DESCRIBING_WORDS]
            categories[name] = Category(", ".join(typical[:DESCRIBING_WORDS]), synonyms, frozenset(group))
    return categories
