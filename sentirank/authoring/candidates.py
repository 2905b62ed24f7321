"""Aspects that a domain might have: common ones, and the subjects that its reviews keep coming back to."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from functools import cached_property

import numpy as np

from sentirank.authoring.families import common_aspects, families_of, kinds_in
from sentirank.domain.spelling import singular
from sentirank.reading.examples import probabilities, unit_vectors
from sentirank.reading.model import MENTION, POLARITY, Array, shipped_model
from sentirank.reading.opinions import THRESHOLD
from sentirank.reading.wordclasses import NOUN, is_function_word, word_classes, words_of
from sentirank.records.meaning import SUBJECT
from sentirank.records.polarity import POLARITIES
from sentirank.support.wording import Wording

say = Wording("authoring")

_SIDES = [POLARITIES.index("positive"), POLARITIES.index("negative")]
_LEAST_USES, _LEAST_SHARE = 4, 0.005  # of the sentences, for a word to name a subject
_LEAST_TIGHTNESS = 0.4  # the mean cosine of a word's sentences with their centre
_SAME_SUBJECT = 0.7  # the cosine of two words' centres
_LEAST_JUDGED = 0.6
_MOST_SUBJECTS = 25
_DESCRIBING_WORDS = 3


def opinions_on(described: Mapping[str, str], sentences: Sequence[str]) -> tuple[Array, Array]:
    """The chance that each sentence praises or faults each aspect, and the sentences' subjects as unit vectors."""
    model = shipped_model()
    aspects = model.describe([f"{name.replace('_', ' ')}: {text}" for name, text in described.items()])
    prediction = model.predict(sentences, aspects)
    assert prediction.vectors is not None
    chances = probabilities(prediction.logits)
    subjects = unit_vectors(prediction.vectors[:, SUBJECT].astype(np.float32))
    return chances[..., MENTION] * chances[..., POLARITY][..., _SIDES].sum(axis=-1), unit_vectors(
        subjects - subjects.mean(0)
    )


class Candidates:
    """Some sentences, read for the verdict on the whole and for the aspects that such things commonly have."""

    def __init__(self, sentences: Sequence[str], noun: str) -> None:
        self.sentences, self.noun = sentences, noun
        self._families = families_of(noun, self._words)
        self.described = common_aspects(self._families)
        chances, self.subjects = opinions_on({"general": say("draft.general", noun=noun)} | self.described, sentences)
        self.on_the_whole, self.chances = chances[:, 0], chances[:, 1:]

    @property
    def opinionated(self) -> np.typing.NDArray[np.bool_]:
        return np.asarray(np.maximum(self.on_the_whole, self.chances.max(axis=1)) >= THRESHOLD)

    def add(self, described: Mapping[str, str], only_judged: bool = False) -> None:
        """A noun is judged if most sentences that hold it have an opinion of it, as of "foam" and not of "wife"."""
        if not (new := {name: text for name, text in described.items() if name not in self.described}):
            return
        for (name, text), chances in zip(new.items(), opinions_on(new, self.sentences)[0].T, strict=True):
            if not only_judged or np.mean(chances[self.nouns[singular(name)]] >= THRESHOLD) >= _LEAST_JUDGED:
                self.described[name] = text
                self.chances = np.column_stack([self.chances, chances])

    def own_subjects(self) -> dict[str, str]:
        """Nouns whose sentences are alike in meaning, each described by the others that mean much the same."""
        names_for_it = {*map(singular, self.noun.split()), *say["draft"]["any_item"]}
        names_for_it |= {" ".join(kind) for kind in kinds_in(self._families)}  # a mattress is called a bed
        centres = {
            noun: self.subjects[rows].mean(axis=0) for noun, rows in self.nouns.items() if noun not in names_for_it
        }
        tightness = {noun: tightness_of(self.subjects[self.nouns[noun]]) for noun in centres}
        tight = [noun for noun in centres if tightness[noun] >= _LEAST_TIGHTNESS]
        groups: dict[str, list[str]] = {}
        for noun in sorted(tight, key=lambda noun: -len(self.nouns[noun]) * tightness[noun] ** 2):
            alike = (
                first for first in groups if unit_vectors(centres[first]) @ unit_vectors(centres[noun]) >= _SAME_SUBJECT
            )
            groups.setdefault(next(alike, noun), []).append(self.spelling(noun))
        return {
            words[0]: say("draft.subject", words=", ".join(words[: 1 + _DESCRIBING_WORDS]))
            for words in list(groups.values())[:_MOST_SUBJECTS]
        }

    def spelling(self, noun: str) -> str:
        """The commoner of "lecture" and "lectures"."""
        return self._spellings[noun].most_common(1)[0][0]

    @cached_property
    def nouns(self) -> dict[str, list[int]]:
        """The sentences that hold each noun that is not rare."""
        classes, holding = word_classes(self._words), defaultdict(list)
        for row, words in enumerate(self._words):
            for noun in dict.fromkeys(singular(word) for word in words if _is_telling(word) and classes[word] == NOUN):
                holding[noun].append(row)
        least = max(_LEAST_USES, _LEAST_SHARE * len(self.sentences))
        return {noun: rows for noun, rows in holding.items() if len(rows) >= least}

    @cached_property
    def _words(self) -> list[list[str]]:
        return [words_of(sentence) for sentence in self.sentences]

    @cached_property
    def _spellings(self) -> dict[str, Counter[str]]:
        spellings: dict[str, Counter[str]] = defaultdict(Counter)
        for word in (word for words in self._words for word in words):
            spellings[singular(word)][word] += 1
        return spellings


def tightness_of(subjects: Array) -> float:
    """How alike some unit vectors are: the length that their mean would have, were there many."""
    count = len(subjects)
    return float(np.sqrt(max((subjects.sum(axis=0) ** 2).sum() - count, 0) / max(count * (count - 1), 1)))


def _is_telling(word: str) -> bool:
    return word.isalpha() and len(word) > 2 and not is_function_word(word)
