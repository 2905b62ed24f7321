"""The method of "Affective Algorithm to Polarize Customer Opinions".

Seed words have a vector of six emotions. Any other word takes that of the seed nearest to it in
a co-occurrence space, scaled by their cosine, and a sentence is the sum of its words.
"""

import json
from collections import Counter
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from sentirank import plugin
from sentirank.plugin import Analyser, Choice, Domain, Labelled

say = plugin.Wording("sentences", __package__)

ORDER = ("joy", "sadness", "anger", "surprise", "fear", "disgust")
DIMENSIONS = 200
FEWEST_WORDS = 3  # for a space with any direction in it
_FILE = "vectors.json"

Vectors = dict[str, list[int]]


@cache
def seeds() -> Vectors:
    groups = plugin.Wording("seeds", __package__)["group"]
    return {
        plugin.singular(word): [group.get(e, 0) for e in ORDER] for group in groups for word in group["words"].split()
    }


def spread(texts: Sequence[str]) -> Vectors:
    """The seeds, and a vector for every other word that occurs twice in the texts."""
    with plugin.needs_extra("classic"):
        from sklearn.decomposition import TruncatedSVD
        from sklearn.feature_extraction.text import CountVectorizer
        from sklearn.preprocessing import normalize
    documents = [_content(text) for text in texts]
    counts = Counter(word for document in documents for word in document)
    words = sorted(word for word, count in counts.items() if count > 1 or word in seeds())
    anchors = [n for n, word in enumerate(words) if word in seeds()]
    if not anchors or len(words) < FEWEST_WORDS:
        return seeds()
    occurrences = CountVectorizer(analyzer=list, vocabulary=words).transform(documents).T
    size = min(DIMENSIONS, min(occurrences.shape) - 1)
    space = normalize(TruncatedSVD(size, random_state=0).fit_transform(occurrences) if size else occurrences.toarray())
    cosines = space @ space[anchors].T
    borrowed = np.array([seeds()[words[n]] for n in anchors])[cosines.argmax(1)]
    vectors = (np.maximum(cosines.max(1), 0)[:, None] * borrowed).astype(int).tolist()
    return {word: vector for word, vector in zip(words, vectors, strict=True) if any(vector)} | seeds()


def affect(sentence: str, vectors: Vectors) -> dict[str, int]:
    found = [vectors[word] for word in _content(sentence) if word in vectors]
    return {emotion: sum(vector[n] for vector in found) for n, emotion in enumerate(ORDER)}


def polarity(felt: dict[str, int]) -> str:
    """The paper's rule, but a sentence with no affect at all is neutral, not negative."""
    if not any(felt.values()):
        return "neutral"
    pleasant = felt["joy"] + felt["surprise"]
    unpleasant = sum(felt.values()) - pleasant
    return "positive" if pleasant > unpleasant else "negative"


def train(domain: Domain, rows: list[Labelled], folder: Path, texts: Sequence[str]) -> None:
    """It uses the texts alone, never the labels."""
    plugin.write_file(folder / _FILE, json.dumps(spread([*(row.text for row in rows), *texts])))


def load(domain: Domain, choice: Choice) -> Analyser:
    """With no model, only the seeds have affect. An aspect is mentioned where one of its words is."""
    try:
        vectors = json.loads(Path(choice.model, _FILE).read_bytes()) if choice.model else seeds()
    except (OSError, ValueError) as error:
        raise plugin.SentiRankError(say("errors.damaged", path=Path(choice.model or "", _FILE))) from error
    called = [
        {" ".join(_content(word)) for word in (name, *a.synonyms, *a.cues)} - {""} for name, a in domain.aspects.items()
    ]

    def read(sentences: Sequence[str]) -> Any:
        mentions = np.zeros((len(sentences), len(called), 1), np.float32)
        polarities = np.zeros((len(sentences), len(called), len(plugin.POLARITIES)), np.float32)
        for row, sentence in enumerate(sentences):
            content = f" {' '.join(_content(sentence))} "
            mentions[row] = [[any(f" {name} " in content for name in names)] for names in called]
            polarities[row, :, plugin.POLARITIES.index(polarity(affect(sentence, vectors)))] = 1
        return np.concatenate([mentions, polarities], axis=-1)

    return read


@cache
def _stop_words() -> frozenset[str]:
    return frozenset(plugin.word_classes([]))


def _content(text: str) -> list[str]:
    return [plugin.singular(word) for word in plugin.words_of(text) if word.isalpha() and word not in _stop_words()]
