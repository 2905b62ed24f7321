"""Checking and teaching a domain on a file of reviews: the model's clearest sentences, and its least sure."""

import json
import random
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import numpy as np

from sentirank.domain.domain import EXAMPLES, Domain
from sentirank.ingest.texts import read_texts
from sentirank.reading.analyser import Choice, load_analyser
from sentirank.reading.language import language_of
from sentirank.reading.model import MENTION, POLARITY, Array
from sentirank.reading.opinions import THRESHOLD
from sentirank.reading.sentences import split_sentences
from sentirank.records.labelled import Labelled
from sentirank.records.opinion import ENGLISH
from sentirank.records.polarity import POLARITIES
from sentirank.support.errors import SentiRankError, writing
from sentirank.support.wording import Wording

say = Wording("authoring")

MOST_SENTENCES = 1500
LABELS_BETWEEN_LESSONS = 10
_MOST_REVIEWS = 20_000  # read from the file, to sample from
_SAMPLES = 3  # per aspect
_FAINTEST_SAMPLE = 0.8  # of the way down an aspect's mentions; the last are all but coin tosses
_WORDS_TO_LABEL = range(3, 41)  # a shorter sentence teaches little, and a longer one is slow to judge


class Sample(NamedTuple):
    polarity: str
    sentence: str


class Mentions(NamedTuple):
    """An aspect's mentions among some sentences."""

    total: int
    samples: list[Sample]  # from clearest to faintest


def sample_sentences(domain: Domain, reviews: Path | None) -> list[str]:
    """Some sentences of a file; with none, of the domain's own sample and examples."""
    if reviews is None and domain.sample:
        reviews = next(domain.sample.glob("reviews.*"), None)
    if reviews:
        texts = [text for _, text in islice(read_texts(reviews), _MOST_REVIEWS)]
    else:
        texts = [example.text for example in domain.examples]
    random.Random(0).shuffle(texts)
    found = (text[start:end] for text in texts if language_of(text) == ENGLISH for start, end in split_sentences(text))
    return list(dict.fromkeys(islice(found, MOST_SENTENCES)))


def mentions_by_aspect(domain: Domain, sentences: list[str]) -> dict[str, Mentions]:
    chances = load_analyser(domain, Choice())(sentences)
    return {aspect: _mentions(chances[:, column], sentences) for column, aspect in enumerate(domain.aspects)}


def _mentions(chances: Array, sentences: list[str]) -> Mentions:
    clearest_first = np.argsort(-chances[:, MENTION], kind="stable")
    rows = [row for row in clearest_first if chances[row, MENTION] >= THRESHOLD]
    if not rows:
        return Mentions(0, [])
    places = (round(n * _FAINTEST_SAMPLE * (len(rows) - 1) / (_SAMPLES - 1)) for n in range(_SAMPLES))
    picked = dict.fromkeys(rows[place] for place in places)
    return Mentions(len(rows), [Sample(_likeliest_polarity(chances[row]), sentences[row]) for row in picked])


def _likeliest_polarity(outputs: Array) -> str:
    return POLARITIES[int(outputs[POLARITY].argmax())]


class Labelling:
    """Offers the sentences that the model is least sure of, and learns from the answers as it goes."""

    def __init__(self, domain: Domain, sentences: list[str]) -> None:
        if domain.folder is None:
            raise SentiRankError(say("teach.no_folder"))
        self._file = domain.folder / EXAMPLES
        self._domain = replace(domain, examples=list(domain.examples))
        known = {row.text for row in domain.examples}
        self._waiting = [text for text in sentences if text not in known and len(text.split()) in _WORDS_TO_LABEL]
        self._queue: list[Labelled] = []

    def next(self) -> Labelled | None:
        """A sentence with the model's own guess at its labels."""
        if not self._queue and self._waiting:
            aspects = list(self._domain.aspects)
            chances = load_analyser(self._domain, Choice())(self._waiting)
            # Each aspect's most doubtful in turn, so that no one aspect takes all the questions.
            doubtful = np.argsort(np.abs(chances[..., MENTION] - THRESHOLD), axis=0, kind="stable")
            rows = list(dict.fromkeys(doubtful.ravel().tolist()))[: max(LABELS_BETWEEN_LESSONS, len(aspects))]
            for row in rows:
                guess = {
                    aspect: _likeliest_polarity(outputs)
                    for aspect, outputs in zip(aspects, chances[row], strict=True)
                    if outputs[MENTION] >= THRESHOLD
                }
                self._queue.append(Labelled(self._waiting[row], guess))
            self._waiting = [text for row, text in enumerate(self._waiting) if row not in rows]
        return self._queue.pop(0) if self._queue else None

    def record(self, row: Labelled) -> None:
        self._domain.examples.append(row)
        add_examples(self._file, [row])


def add_examples(file: Path, rows: list[Labelled]) -> None:
    with writing(file):
        unfinished = file.exists() and file.read_bytes()[-1:] not in (b"", b"\n")
        with file.open("a", encoding="utf-8") as out:
            if unfinished:
                out.write("\n")
            out.writelines(map(_json_line, rows))


def _json_line(row: Labelled) -> str:
    fields: dict[str, object] = {"text": row.text, "labels": row.labels}
    if row.unjudged:
        fields["unjudged"] = sorted(row.unjudged)
    return json.dumps(fields) + "\n"
