"""Batches to learn from. Labelled pairs are few, so the teacher says which other sentences are beside the point."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, TypeVar

import torch
from torch import Tensor
from torch.nn.functional import normalize

from sentirank.training.evidence.corpus import Corpus
from sentirank.training.evidence.examples import FOR_MEASURING, LEFT_OUT, Block
from sentirank.training.evidence.pairs import Pairs

T = TypeVar("T")

# The teacher's cosine between a sentence and the centre of a subject.
_SURELY_ON = 0.72
_MAYBE_ON = 0.47
_NEARLY_ON = 0.37
_LIKE_A_PHRASE = 0.55  # which is shorter than a sentence, and so never as near

_QUESTIONS_PER_BLOCK = 4
_FOUND_WEIGHT = 0.4  # beside a labelled pair
_UNLABELLED_WEIGHT = 0.25


class Mix(NamedTuple):
    """How much of each kind a lesson has."""

    blocks: int
    sentences_per_block: int
    places: int
    questions_per_place: int
    others_per_place: int  # sentences, beside the gold ones
    phrases: int
    found_per_subject: int  # unlabelled sentences that bear on it, and as many that only seem to
    random_sentences: int


class Opinion(NamedTuple):
    """To praise a thing affirms it as a wish, and to fault it denies it."""

    term: int
    sentence: int
    side: int


class Lesson(NamedTuple):
    questions: list[int]
    sentences: list[int]
    bears: Tensor  # (questions, sentences), like the next two
    weights: Tensor
    sides: Tensor
    centres: Tensor  # of each question's subject, in the teacher's terms


@dataclass(frozen=True)
class _Subject:
    """Some questions with one meaning, and what is known of the sentences that they meet."""

    questions: list[int]
    centre: Tensor
    key_terms: set[str]  # the teacher overlooks a subject in a sentence with several, but these give it away
    labelled: list[int]
    bears: Tensor  # (questions, labelled), like the next
    sides: Tensor
    found: list[int]  # unlabelled sentences that bear on it
    near: list[int]  # and some that only seem to


class Lessons:
    def __init__(self, corpus: Corpus, pairs: Pairs, leave_out_subjects: bool) -> None:
        self._corpus, self.sentences = corpus, corpus.numbers(pairs.sentences)
        self._vectors = corpus.teacher[self.sentences]
        self._chance = random.Random(0)
        self.blocks = [block for block in pairs.own if not (leave_out_subjects and block.fold == FOR_MEASURING)]
        self._own = [self._own_subject(block) for block in self.blocks]
        self._real = [block for block in pairs.real if block.fold not in LEFT_OUT]
        self._phrases = corpus.numbers(pairs.phrases)
        self._unlabelled = set(self.sentences)

    def draw(self, mix: Mix) -> Lesson:
        subjects = [self._part_of(subject, mix.sentences_per_block) for subject in self._some(self._own, mix.blocks)]
        subjects += [self._phrase_subject(phrase) for phrase in self._some(self._phrases, mix.phrases)]
        if self._real:
            for place in self._chance.choices(self._real, [len(each.questions) for each in self._real], k=mix.places):
                subjects += self._real_subjects(place, mix)
        sentences = self._some(self.sentences, mix.random_sentences)
        for subject in subjects:
            sentences += subject.labelled
            sentences += self._some(subject.found, mix.found_per_subject) + self._some(
                subject.near, mix.found_per_subject
            )
        sentences = list(dict.fromkeys(sentences))
        self._chance.shuffle(sentences)
        column = {sentence: index for index, sentence in enumerate(sentences)}
        vectors = self._corpus.teacher[sentences]
        questions, parts, centres = [], [], []
        for subject in subjects:
            rows = self._some(range(len(subject.questions)), _QUESTIONS_PER_BLOCK)
            bears, weights, sides = part = torch.zeros(3, len(rows), len(sentences))
            beside = (vectors @ subject.centre < _MAYBE_ON) & self._corpus.lacking(subject.key_terms, sentences)
            weights += _UNLABELLED_WEIGHT * beside
            found = [column[sentence] for sentence in subject.found if sentence in column]
            bears[:, found], weights[:, found] = 1, _FOUND_WEIGHT
            labelled = [column[sentence] for sentence in subject.labelled]
            bears[:, labelled], weights[:, labelled], sides[:, labelled] = subject.bears[rows], 1, subject.sides[rows]
            questions += [subject.questions[row] for row in rows]
            parts.append(part)
            centres += [subject.centre] * len(rows)
        bears, weights, sides = torch.cat(parts, 1)
        return Lesson(questions, sentences, bears, weights, sides, torch.stack(centres))

    def _own_subject(self, block: Block) -> _Subject:
        questions, labelled = self._corpus.numbers(block.questions), self._corpus.numbers(block.sentences)
        bears = torch.tensor(block.bears).float()
        centre, terms = self._outline(questions, labelled, bears[0])
        likeness = self._vectors @ centre
        found, near = likeness > _SURELY_ON, (likeness > _NEARLY_ON) & (likeness < _MAYBE_ON)
        sides = torch.tensor(block.sides).float()
        return _Subject(questions, centre, terms, labelled, bears, sides, self._where(found), self._where(near))

    def _part_of(self, subject: _Subject, count: int) -> _Subject:
        """Half of the sentences bear on it, if so many do."""
        bearing, others = (subject.bears[0].eq(bears).nonzero()[:, 0].tolist() for bears in (1, 0))
        columns = self._some(bearing, max(count // 2, count - len(others)))
        columns += self._some(others, count - len(columns))
        labelled = [subject.labelled[column] for column in columns]
        return replace(subject, labelled=labelled, bears=subject.bears[:, columns], sides=subject.sides[:, columns])

    def _phrase_subject(self, phrase: int) -> _Subject:
        found = [sentence for sentence in self._corpus.holding(phrase) if sentence in self._unlabelled]
        found += self._where(self._vectors @ self._corpus.teacher[phrase] > _LIKE_A_PHRASE)
        nothing = torch.zeros(1, 0)
        partly = [sentence for sentence in self._corpus.sharing_a_word(phrase) if sentence in self._unlabelled]
        return _Subject([phrase], self._corpus.teacher[phrase], set(), [], nothing, nothing, found, partly)

    def _real_subjects(self, block: Block, mix: Mix) -> list[_Subject]:
        rows = self._some(range(len(block.questions)), mix.questions_per_place)
        gold = torch.tensor(block.bears[rows]).any(0).nonzero()[:, 0].tolist()
        columns = sorted({*gold, *self._some(range(len(block.sentences)), mix.others_per_place)})
        labelled = self._corpus.numbers([block.sentences[column] for column in columns])
        subjects = []
        for row in rows:
            question = self._corpus.numbers([block.questions[row]])
            bears = torch.tensor(block.bears[row, columns]).float()
            centre, terms = self._outline(question, labelled, bears)
            subjects.append(
                _Subject(question, centre, terms, labelled, bears[None], torch.zeros(1, len(bears)), [], [])
            )
        return subjects

    def _outline(self, questions: list[int], sentences: list[int], bears: Tensor) -> tuple[Tensor, set[str]]:
        """A subject's centre, and its key terms."""
        teacher = self._corpus.teacher
        answers = [sentence for sentence, on in zip(sentences, bears.tolist(), strict=True) if on] or questions
        centre = normalize(teacher[questions].mean(0) + teacher[answers].mean(0), dim=0)
        return centre, self._corpus.key_terms(questions, answers)

    def _where(self, chosen: Tensor) -> list[int]:
        return [self.sentences[index] for index in chosen.nonzero()[:, 0].tolist()]

    def _some(self, among: Sequence[T], most: int) -> list[T]:
        return self._chance.sample(among, min(most, len(among)))
