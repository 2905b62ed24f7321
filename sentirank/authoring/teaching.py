"""Teaching a domain by examples: which to ask for, and what they have gained."""

import json
from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from typing import NamedTuple

import numpy as np

from sentirank.authoring.survey import likeliest_polarity
from sentirank.domain.domain import EXAMPLES, Domain
from sentirank.reading.examples import Gain
from sentirank.reading.folders import SHIPPED, read_config
from sentirank.reading.model import MENTION, Array, Prediction, Predictor
from sentirank.reading.opinions import THRESHOLD
from sentirank.reading.transformer import measured_gain, on_processor, taught_reader, told_of
from sentirank.records.labelled import Labelled
from sentirank.support.errors import SentiRankError, writing
from sentirank.support.wording import Wording

say = Wording("authoring")

ANSWERS_BETWEEN_LESSONS = 10
_WORDS_TO_LABEL = range(3, 41)  # a shorter sentence teaches little, and a longer one is slow to judge


class Question(NamedTuple):
    """Does this sentence speak of this aspect?"""

    sentence: str
    aspect: str
    guess: dict[str, str]  # the model's labels, for all aspects


class Labelling:
    """Asks what the model is least sure of, and learns from the answers as it goes."""

    def __init__(self, domain: Domain, sentences: list[str]) -> None:
        if domain.folder is None:
            raise SentiRankError(say("teach.no_folder"))
        self._file = domain.folder / EXAMPLES
        self._domain = replace(domain, examples=list(domain.examples))
        known = {row.text for row in domain.examples}
        self._waiting = [text for text in sentences if text not in known and len(text.split()) in _WORDS_TO_LABEL]
        self._queue: list[Question] = []
        self._predict = _remembering(thorough_predictor(domain))

    @property
    def gain(self) -> Gain | None:
        return measured_gain(self._predict, self._domain, read_config(SHIPPED))

    def next(self) -> Question | None:
        if not self._queue and self._waiting:
            self._queue = self._most_doubtful()
            asked = {question.sentence for question in self._queue}
            self._waiting = [text for text in self._waiting if text not in asked]
        return self._queue.pop(0) if self._queue else None

    def record(self, sentence: str, labels: dict[str, str], judged: Collection[str]) -> None:
        row = Labelled(sentence, labels, frozenset(self._domain.aspects.keys() - set(judged)))
        self._domain.examples.append(row)
        add_examples(self._file, [row], self._domain.aspects)

    def _most_doubtful(self) -> list[Question]:
        aspects = list(self._domain.aspects)
        chances, _ = taught_reader(self._predict, self._domain, read_config(SHIPPED))(self._waiting)
        # Each aspect's most doubtful in turn, so that no one aspect takes all the questions.
        doubtful = np.argsort(np.abs(chances[..., MENTION] - THRESHOLD), axis=0, kind="stable")
        asked: dict[int, str] = {}
        for row, aspect in zip(doubtful.ravel().tolist(), cycle(aspects)):
            asked.setdefault(row, aspect)

        def guess(row: int) -> dict[str, str]:
            outputs = zip(aspects, chances[row], strict=True)
            return {aspect: likeliest_polarity(own) for aspect, own in outputs if own[MENTION] >= THRESHOLD}

        count = max(ANSWERS_BETWEEN_LESSONS, len(aspects))
        return [Question(self._waiting[row], aspect, guess(row)) for row, aspect in islice(asked.items(), count)]


def gain_of(domain: Domain) -> Gain | None:
    return measured_gain(thorough_predictor(domain), domain, read_config(SHIPPED))


def thorough_predictor(domain: Domain) -> Predictor:
    return told_of(domain, read_config(SHIPPED), partial(on_processor, SHIPPED))


def _remembering(predict: Predictor) -> Predictor:
    """Each sentence is read once, so that no lesson keeps the person waiting."""
    known: dict[str, tuple[Array, ...]] = {}

    def remembered(sentences: Sequence[str]) -> Prediction:
        if new := [text for text in dict.fromkeys(sentences) if text not in known]:
            read = predict(new)
            known.update(zip(new, zip(read.logits, read.meanings, read.cues, strict=True), strict=True))
        return Prediction(*map(np.stack, zip(*(known[text] for text in sentences), strict=True)))

    return remembered


def add_examples(file: Path, rows: list[Labelled], aspects: Collection[str]) -> None:
    with writing(file):
        unfinished = file.exists() and file.read_bytes()[-1:] not in (b"", b"\n")
        with file.open("a", encoding="utf-8") as out:
            if unfinished:
                out.write("\n")
            out.writelines(_json_line(row, aspects) for row in rows)


def _json_line(row: Labelled, aspects: Collection[str]) -> str:
    judged = [aspect for aspect in aspects if aspect not in row.unjudged]
    return json.dumps({"text": row.text, "labels": row.labels, "judged": judged}) + "\n"
