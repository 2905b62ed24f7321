"""What the model hears in a file of reviews: its clearest sentences, and its least sure."""

import json
import random
from dataclasses import replace
from itertools import islice
from pathlib import Path

import numpy as np

from sentirank.domain.domain import EXAMPLES, Domain
from sentirank.ingest.texts import read_texts
from sentirank.reading.analyser import Choice, load_analyser
from sentirank.reading.language import language_of
from sentirank.reading.opinions import THRESHOLD
from sentirank.reading.sentences import split_sentences
from sentirank.records.labelled import Labelled
from sentirank.records.opinion import ENGLISH
from sentirank.records.polarity import POLARITIES
from sentirank.support.errors import SentiRankError

MOST_SENTENCES = 1500
LABELS_BETWEEN_LESSONS = 10


def sample_sentences(domain: Domain, reviews: Path | None) -> list[str]:
    """Some sentences of a file; with none, of the domain's own sample and examples."""
    reviews = reviews or (next(domain.sample.glob("reviews.*"), None) if domain.sample else None)
    texts = (
        [text for _, text in islice(read_texts(reviews), 20_000)] if reviews else [row.text for row in domain.examples]
    )
    random.Random(0).shuffle(texts)
    found = (text[start:end] for text in texts if language_of(text) == ENGLISH for start, end in split_sentences(text))
    return list(dict.fromkeys(islice(found, MOST_SENTENCES)))


def heard(domain: Domain, sentences: list[str], most: int = 3) -> dict[str, tuple[int, list[tuple[str, str]]]]:
    """Per aspect: how many sentences mention it, and (polarity, sentence) from clearest to faintest."""
    chances = load_analyser(domain, Choice())(sentences)
    found = {}
    for column, aspect in enumerate(domain.aspects):
        rows = [
            row for row in np.argsort(-chances[:, column, 0], kind="stable") if chances[row, column, 0] >= THRESHOLD
        ]
        picked = dict.fromkeys(rows[round(n * 0.8 * (len(rows) - 1) / (most - 1))] for n in range(most if rows else 0))
        found[aspect] = (len(rows), [(POLARITIES[chances[row, column, 1:].argmax()], sentences[row]) for row in picked])
    return found


class Labelling:
    """Offers the sentences that the model is least sure of, and learns from the answers as it goes."""

    def __init__(self, domain: Domain, sentences: list[str]) -> None:
        if domain.folder is None:
            raise SentiRankError("Only a domain in a folder can be taught.")
        self._file, self._domain = (domain.folder / EXAMPLES, replace(domain, examples=list(domain.examples)))
        known = {row.text for row in domain.examples}
        self._waiting = [text for text in sentences if text not in known and 3 <= len(text.split()) <= 40]
        self._queue: list[Labelled] = []

    def next(self) -> Labelled | None:
        """A sentence with the model's own guess at its labels."""
        if not self._queue and self._waiting:
            aspects = list(self._domain.aspects)
            chances = load_analyser(self._domain, Choice())(self._waiting)
            # Each aspect's most doubtful in turn, so that no one aspect takes all the questions.
            doubtful = np.argsort(np.abs(chances[..., 0] - THRESHOLD), axis=0, kind="stable")
            rows = list(dict.fromkeys(doubtful.ravel().tolist()))[: max(LABELS_BETWEEN_LESSONS, len(aspects))]
            for row in rows:
                said = {
                    a: POLARITIES[c[1:].argmax()]
                    for a, c in zip(aspects, chances[row], strict=True)
                    if c[0] >= THRESHOLD
                }
                self._queue.append(Labelled(self._waiting[row], said))
            self._waiting = [text for row, text in enumerate(self._waiting) if row not in rows]
        return self._queue.pop(0) if self._queue else None

    def record(self, row: Labelled) -> None:
        self._domain.examples.append(row)
        add_examples(self._file, [row])


def add_examples(file: Path, rows: list[Labelled]) -> None:
    lines = [
        json.dumps({"text": r.text, "labels": r.labels} | ({"unjudged": sorted(r.unjudged)} if r.unjudged else {}))
        + "\n"
        for r in rows
    ]
    try:
        unfinished = file.exists() and file.read_bytes()[-1:] not in (b"", b"\n")
        with file.open("a", encoding="utf-8") as out:
            out.writelines(["\n"] * unfinished + lines)
    except OSError as error:
        raise SentiRankError(f"Cannot write {file}: {error.strerror}.") from error
