"""Questions with their evidence: real ones, a place at a time, and the project's own, a subject at a time."""

import json
import random
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path
from typing import Any
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from sentirank.domain.spelling import plain
from sentirank.ingest.texts import read_texts
from sentirank.reading.language import language_of
from sentirank.reading.sentences import split_sentences
from sentirank.reading.wordclasses import is_function_word, words_of
from sentirank.records.opinion import ENGLISH
from sentirank.support.wording import LANGUAGE, PROMPTS
from sentirank.training.evidence.judgements import Judgements, judgements_in

DOMAINS = ("hotels", "restaurants")  # of the real questions
FOLDS = 8
FOR_CHOOSING, FOR_MEASURING = LEFT_OUT = (0, 1)

_DIRECTIONS = {"?": 1, "!": -1}
_SIDES = {"+": 1, "-": -1, "=": 0, "0": 0}
_LONGEST_SENTENCE = 30  # words, of the unlabelled ones
_LONGEST_PHRASE = 3


@dataclass(frozen=True)
class Block:
    """Some questions, and the sentences that they are put to."""

    fold: int
    questions: list[str]
    sentences: list[str]
    bears: NDArray[np.bool_]  # (questions, sentences)
    sides: NDArray[np.int64]  # the same: 1 affirms, -1 denies, and 0 is neither or not known


def fold_of(subject: str) -> int:
    return crc32(subject.encode()) % FOLDS


def folds_of_places(data: Path) -> dict[str, int]:
    """Places are too few to leave it to chance how many a fold has."""
    folds: dict[str, int] = {}
    for domain in DOMAINS:
        places = sorted({row[domain.removesuffix("s")] for row in rows_in(data / f"questions/{domain}.reviews.jsonl")})
        folds |= {place: number % FOLDS for number, place in enumerate(places)}
    return folds


def own_blocks(pool: Iterable[str] = ()) -> list[Block]:
    """Each has the sentences that were written for it, then those in `pool` that were judged."""
    judgements = judgements_in(pool)
    parts = (part for text in _texts_in("evidence") for part in text.strip().split("\n\n"))
    return [_own_block(part.splitlines(), judgements) for part in parts]


def own_translations() -> dict[str, str]:
    """The English of each."""
    rows = (line.split(" | ") for text in _texts_in("evidence/translations") for line in text.splitlines())
    return {translation: english for _language, english, translation in rows}


def _texts_in(folder: str) -> list[str]:
    inside = sorted((files(PROMPTS) / LANGUAGE / folder).iterdir(), key=str)
    return [file.read_text(encoding="utf-8") for file in inside if file.name.endswith(".txt")]


def _own_block(lines: list[str], judgements: Judgements) -> Block:
    title, *marked = [line.partition(" ") for line in lines if line]
    questions = [(text, _DIRECTIONS[mark]) for mark, _, text in marked if mark in _DIRECTIONS]
    sentences = [(text, mark) for mark, _, text in marked if mark in _SIDES]
    sentences += judgements[title[-1], questions[0][0]].items()
    return Block(
        fold=fold_of(title[-1].partition(": ")[-1]),  # without its domain, so that a subject is left out of all
        questions=[text for text, _ in questions],
        sentences=[text for text, _ in sentences],
        bears=np.tile([mark != "0" for _, mark in sentences], (len(questions), 1)),
        sides=np.outer([direction for _, direction in questions], [_SIDES[mark] for _, mark in sentences]),
    )


def real_blocks(data: Path) -> Iterator[Block]:
    folds = folds_of_places(data)
    for domain in DOMAINS:
        sentences: dict[str, list[str]] = defaultdict(list)
        for review in rows_in(data / f"questions/{domain}.reviews.jsonl"):
            text = review["text"]
            sentences[review[domain.removesuffix("s")]] += [text[start:stop] for start, stop in split_sentences(text)]
        asked = defaultdict(list)
        for row in rows_in(data / f"questions/{domain}.questions.jsonl"):
            asked[row["item"]].append(row)
        for place, rows in asked.items():
            bears = np.array([[is_gold(each, row["evidence"]) for each in sentences[place]] for row in rows])
            yield Block(
                folds[place], [row["question"] for row in rows], sentences[place], bears, np.zeros(bears.shape, int)
            )


def is_gold(sentence: str, evidence: list[str]) -> bool:
    """The set cut its sentences by other rules, so either may be a part of the other."""
    return any(plain(sentence) in plain(gold) or plain(gold) in plain(sentence) for gold in evidence)


def unlabelled(paths: Sequence[Path], sentence_count: int, phrase_count: int) -> tuple[list[str], list[str]]:
    """Review sentences from every catalogue alike, and some short phrases out of them."""
    chance = random.Random(0)
    sentences: list[str] = []
    for path in paths:
        texts = [text for _, text in read_texts(path)]
        chance.shuffle(texts)
        found: dict[str, None] = {}
        for text in texts:
            if len(found) >= sentence_count / len(paths):
                break
            if language_of(text) == ENGLISH:
                own = (text[start:stop] for start, stop in split_sentences(text))
                found |= dict.fromkeys(each for each in own if len(each.split()) <= _LONGEST_SENTENCE)
        sentences += found
    phrases = list(dict.fromkeys(filter(None, (_phrase(sentence, chance) for sentence in sentences))))
    return sentences, chance.sample(phrases, min(phrase_count, len(phrases)))


def _phrase(sentence: str, chance: random.Random) -> str:
    words = words_of(sentence)
    start = chance.randrange(len(words) or 1)
    run = words[start : start + chance.randint(1, _LONGEST_PHRASE)]
    return " ".join(run) if all(word.isalpha() and not is_function_word(word) for word in run) else ""


def rows_in(file: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in file.read_text(encoding="utf-8").splitlines()]
