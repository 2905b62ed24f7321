"""Every text that the head learns from, ready for it."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cached_property

import torch
from tokenizers import Tokenizer
from torch import Tensor

from sentirank.reading.meaning import WORD, is_telling, words_at
from sentirank.reading.respelling import respelled
from sentirank.support.terms import terms_of

_RIDGE = 50.0
_KEY_SHARE = 0.2
_COMMON_SHARE = 0.025
_TOKENS_FOR_PROJECTION = 60_000
_LEAST_VARIANCE = 1e-3  # normalised states have a direction with none
_WHITENING = 0.25  # the power of each component's variance that it is divided by; 0.5 would whiten in full


class Corpus:
    """Texts by number. Those that only teach names come last, and have no vector of the teacher's."""

    def __init__(self, texts: Sequence[str], tokens: Sequence[Tensor], teacher: Tensor, tokenizer: Tokenizer) -> None:
        self.texts, self.tokens, self.teacher = texts, tokens, teacher
        self.number = {text: number for number, text in enumerate(texts)}
        self.terms = terms_of(texts)
        self._term_sets = [set(terms) for terms in self.terms]
        self._tokenizer = tokenizer

    def numbers(self, texts: Sequence[str]) -> list[int]:
        return [self.number[text] for text in texts]

    def means(self, numbers: Sequence[int]) -> Tensor:
        return torch.stack([self.tokens[number].mean(0) for number in numbers])

    def linear_map(self, numbers: Sequence[int], targets: Tensor) -> tuple[Tensor, Tensor]:
        """The weight and the bias that best give `targets` from these texts' means."""
        return ridge(self.means(numbers), targets)

    def holding(self, phrase: int) -> list[int]:
        """The texts that have this one's words, in its order."""
        terms = self.terms[phrase]
        having = set.intersection(*(self._postings[term] for term in terms))
        wanted = f" {' '.join(terms)} "
        return sorted(number for number in having - {phrase} if wanted in f" {' '.join(self.terms[number])} ")

    def sharing_a_word(self, phrase: int) -> list[int]:
        """The texts that have one of its words, and not all."""
        postings = [self._postings[term] for term in self.terms[phrase]]
        return sorted(set.union(*postings) - set.intersection(*postings))

    def key_terms(self, questions: Sequence[int], answers: Sequence[int]) -> set[str]:
        """The uncommon terms that the questions have, and a good share of their answers."""
        asked = {term for question in questions for term in self.terms[question]}
        counts = Counter(term for answer in answers for term in self._term_sets[answer] & asked)
        shared = (term for term, count in counts.items() if count >= _KEY_SHARE * len(answers))
        return {term for term in shared if len(self._postings[term]) < _COMMON_SHARE * len(self.teacher)}

    def lacking(self, terms: set[str], sentences: Sequence[int]) -> Tensor:
        return torch.tensor([terms.isdisjoint(self._term_sets[sentence]) for sentence in sentences])

    def matches(self, questions: Sequence[int], sentences: Sequence[int]) -> Tensor:
        """(all the questions' tokens, sentences): whether the sentence holds the token's word."""
        columns = defaultdict(list)
        for column, sentence in enumerate(sentences):
            for term in self._term_sets[sentence]:
                columns[term].append(column)
        terms = [
            self._term_of[word] if is_telling(word) else "" for each in questions for word in self._words_by_token(each)
        ]
        cells = [row * len(sentences) + column for row, term in enumerate(terms) for column in columns.get(term, ())]
        matches = torch.zeros(len(terms) * len(sentences))
        matches[cells] = 1
        return matches.view(len(terms), len(sentences))

    def terms_by_token(self, number: int) -> list[str]:
        return [self._term_of.get(word, "") for word in self._words_by_token(number)]

    def _words_by_token(self, number: int) -> list[str]:
        text = respelled(self.texts[number])
        return words_at(text, self._tokenizer.encode(text).offsets)

    @cached_property
    def _term_of(self) -> dict[str, str]:
        words = list({word for text in self.texts for word in WORD.findall(respelled(text))})
        return dict(zip(words, map("".join, terms_of(words)), strict=True))

    @cached_property
    def _postings(self) -> dict[str, set[int]]:
        postings = defaultdict(set)
        for number, terms in enumerate(self.terms[: len(self.teacher)]):
            for term in terms:
                postings[term].add(number)
        return postings


def ridge(inputs: Tensor, targets: Tensor) -> tuple[Tensor, Tensor]:
    """A linear layer's weight and bias."""
    inputs = torch.nn.functional.pad(inputs, (0, 1), value=1)
    solved = torch.linalg.solve(inputs.T @ inputs + _RIDGE * torch.eye(inputs.shape[1]), inputs.T @ targets)
    return solved[:-1].T, solved[-1]


def principal_axes(states: Sequence[Tensor], size: int) -> tuple[Tensor, Tensor]:
    """The centre of the token states, and a projection that keeps most of them in `size` numbers."""
    every = max(1, sum(map(len, states)) // _TOKENS_FOR_PROJECTION)
    sample = torch.cat(list(states[::every])).float()
    centre, spread = sample.mean(0), sample.std(0)
    variances, axes = torch.linalg.eigh(((sample - centre) / spread).T.cov())
    projection = axes[:, -size:] / variances[-size:].clamp(min=_LEAST_VARIANCE) ** _WHITENING / spread[:, None]
    return centre, projection / ((sample - centre) @ projection).std()
