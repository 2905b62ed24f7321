"""All that is mined from a catalogue, or from one item, as plain data."""

from collections import Counter, defaultdict
from typing import TypedDict

import numpy as np

from sentirank import plugin
from sentirank.plugin import SentiRankError, Snapshot, StoredSentence
from sentirank_lexicon.corpus import Corpus, Pair, distinct
from sentirank_lexicon.linlog import lay_out
from sentirank_lexicon.picture import MappedWord
from sentirank_lexicon.proposals import Proposal, as_toml, propose

say = plugin.Wording("sentences", __package__)

MOST_REVIEWS = 50_000
MOST_MAPPED = 150
OPINIONS_PER_WORD = 1.5  # on the map
BELONGS = 0.7  # of a word's opinionated sentences must be on one aspect for it to be proposed
FEWEST_ON_ASPECT = 2  # sentences, likewise
POLAR = 0.75  # of an opinion word's sentences must agree for it to be praise or blame
SPARE_OPINIONS = 5  # so that a map of very few words has some too


class OpinionWord(TypedDict):
    word: str
    distance: float  # from its attribute word, on the map
    polarity: str
    count: int


class AttributeWord(TypedDict):
    word: str
    score: float
    count: int
    aspect: str | None
    cluster: int | None
    opinions: list[OpinionWord]  # nearest first


class Findings(TypedDict):
    """As `sentirank lexicon mine --format json` prints them."""

    reviews: int
    duplicates: int
    attributes: list[AttributeWord]
    distances: dict[str, dict[str, float]]  # aspect → polarity → the mean distance to such opinion words
    energy: dict[str, float] | None  # of the map, at the start and the end
    map: list[MappedWord]
    proposals: dict[str, Proposal]
    toml: str


def mine(snapshot: Snapshot, item_id: str | None, top: int, most_reviews: int = MOST_REVIEWS) -> Findings:
    by_review: dict[int, list[StoredSentence]] = defaultdict(list)
    for sentence in sorted(plugin.sentences(snapshot, item_id), key=lambda each: each.id):
        by_review[sentence.review].append(sentence)
    if not by_review:
        raise SentiRankError(say("errors.no_reviews"))
    reviews = sorted(by_review.values(), key=lambda review: [each.text for each in review])
    reviews = reviews[:: 1 + len(reviews) // (most_reviews + 1)]
    kept = [reviews[n] for n in distinct([" ".join(each.text for each in review) for review in reviews])]
    corpus = Corpus([[each.text for each in review] for review in kept])
    stored = [sentence for review in kept for sentence in review]
    scores = dict(list(corpus.attribute_words().items())[:top])
    aspects = _aspects_of(corpus, stored, scores)
    counts = Counter(pair for pairs in corpus.pairs for pair in pairs if pair.noun in scores)
    nodes, energies = _mapped(counts, list(scores)[:MOST_MAPPED], _polarities(corpus, stored))
    places = {node["word"]: node for node in nodes}

    attributes: list[AttributeWord] = [
        {
            "word": word,
            "score": score,
            "count": corpus.nouns[word],
            "aspect": aspects.get(word),
            "cluster": places[word]["cluster"] if word in places else None,
            "opinions": _opinion_words(places[word], nodes, counts) if word in places else [],
        }
        for word, score in scores.items()
    ]
    proposals = propose(snapshot.domain, corpus, aspects)
    return {
        "reviews": len(kept),
        "duplicates": len(reviews) - len(kept),
        "attributes": attributes,
        "distances": _distances(attributes),
        "energy": {"start": energies[0], "end": energies[-1]} if energies else None,
        "map": nodes,
        "proposals": proposals,
        "toml": as_toml(snapshot.domain, proposals),
    }


def _opinion_words(noun: MappedWord, nodes: list[MappedWord], counts: Counter[Pair]) -> list[OpinionWord]:
    found = []
    for node in nodes:
        count = counts[Pair(noun["word"], node["word"])]
        if count and node["kind"] != "attribute":
            distance = round(float(np.hypot(node["x"] - noun["x"], node["y"] - noun["y"])), 3)
            found.append(OpinionWord(word=node["word"], distance=distance, polarity=node["kind"], count=count))
    return sorted(found, key=lambda opinion: opinion["distance"])


def _aspects_of(corpus: Corpus, stored: list[StoredSentence], words: dict[str, float]) -> dict[str, str]:
    """A word's aspect: that of most of the one-aspect sentences in which it stands."""
    seen: dict[str, Counter[str]] = {word: Counter() for word in words}
    for sentence, tokens in zip(stored, corpus.sentences, strict=True):
        if len(sentence.opinions) == 1:
            for noun in set(corpus.nouns_in(tokens)) & words.keys():
                seen[noun].update(sentence.opinions.keys())
    return {
        word: aspect
        for word, counts in seen.items()
        for aspect, count in counts.most_common(1)
        if count >= max(FEWEST_ON_ASPECT, BELONGS * counts.total())
    }


def _polarities(corpus: Corpus, stored: list[StoredSentence]) -> dict[str, str]:
    """An opinion word's polarity: that of most of the plain sentences in which it stands."""
    seen: dict[str, Counter[str]] = defaultdict(Counter)
    for sentence, pairs in zip(stored, corpus.pairs, strict=True):
        polarities = set(sentence.opinions.values())
        if len(polarities) == 1:
            for pair in pairs:
                seen[pair.opinion].update(polarities)
    return {
        word: polarity
        for word, counts in seen.items()
        for polarity, count in counts.most_common(1)
        if polarity in ("positive", "negative") and count >= POLAR * counts.total()
    }


def _mapped(
    counts: Counter[Pair], words: list[str], polarities: dict[str, str]
) -> tuple[list[MappedWord], list[float]]:
    """The map, and its energy after each step."""
    used = Counter[str]()
    for (word, opinion), count in counts.items():
        used[opinion] += count if word in words else 0
    opinions = [word for word, count in used.most_common(int(OPINIONS_PER_WORD * len(words)) + SPARE_OPINIONS) if count]
    words = [word for word in words if any(counts[Pair(word, opinion)] for opinion in opinions)]
    if len(words) < 2:
        return [], []
    block = np.array([[counts[Pair(word, opinion)] for opinion in opinions] for word in words], float)
    weights = np.block([[np.zeros((len(words),) * 2), block], [block.T, np.zeros((len(opinions),) * 2)]])
    layout = lay_out(weights)
    kinds = ["attribute"] * len(words) + [polarities.get(opinion, "neutral") for opinion in opinions]
    nodes: list[MappedWord] = [
        {
            "word": word,
            "kind": kind,
            "x": round(x, 4),
            "y": round(y, 4),
            "count": int(count),
            "cluster": int(cluster) + 1,
        }
        for word, kind, (x, y), count, cluster in zip(
            words + opinions, kinds, layout.positions.tolist(), weights.sum(1), layout.clusters, strict=True
        )
    ]
    return nodes, layout.energies


def _distances(attributes: list[AttributeWord]) -> dict[str, dict[str, float]]:
    found: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    for attribute in attributes:
        if aspect := attribute["aspect"]:
            for opinion in attribute["opinions"]:
                found[aspect][opinion["polarity"]].append(opinion["distance"])
    return {
        aspect: {side: round(float(np.mean(each)), 2) for side, each in sides.items()}
        for aspect, sides in sorted(found.items())
    }
