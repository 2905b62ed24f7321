"""Drafting a domain's aspects: of many candidates, the few that between them hear most of the reviews' opinions."""

from collections.abc import Iterator, Sequence

import numpy as np

from sentirank.authoring.candidates import Candidates, tightness_of
from sentirank.authoring.families import COMMON
from sentirank.authoring.sampling import MOST_SENTENCES, Sample
from sentirank.domain.spelling import plain, singular
from sentirank.reading.model import Array
from sentirank.reading.opinions import THRESHOLD
from sentirank.support.errors import SentiRankError
from sentirank.support.wording import Wording

say = Wording("authoring")

MOST_ASPECTS = 11  # beside the one for the whole
_LEAST_SHARE, _LEAST_SENTENCES = 0.005, 2  # of the opinionated sentences, that an aspect must add
_LEAST_NEW, _LEAST_NEW_IF_COMMON = 0.45, 0.15  # of an aspect's mentions, which no earlier one has
_WHOLE_COUNTS = 0.5  # a sentence with a verdict on the whole is so far covered: it may judge a part too
_OWN_SUBJECT_SHARE = 0.6  # a common aspect's name and description are the plainer, so it has the edge
_MOST_SYNONYMS = 4
_LEAST_OWNED = 0.6  # of a noun's sentences, for it to be an aspect's synonym

Draft = dict[str, tuple[str, list[str]]]
"""Each aspect's description and synonyms."""


def draft_aspects(sample: Sample, noun: str) -> Draft:
    """What the file has reviewers rate is always an aspect."""
    if not sample.sentences:
        raise SentiRankError(say("draft.no_opinions"))
    candidates = Candidates(sample.sentences[:MOST_SENTENCES], noun)
    rated = [_key_for(name) for name in dict.fromkeys(name for stars in sample.stars for name in stars) if name]
    candidates.add({name: COMMON.get(name) or say("draft.subject", words=name.replace("_", " ")) for name in rated})
    candidates.add(_without_known(candidates.own_subjects(), candidates), only_judged=True)
    names = list(candidates.described)
    chosen = list(widest_first(candidates, _WHOLE_COUNTS * candidates.on_the_whole, [*map(names.index, rated)]))
    if not chosen:
        raise SentiRankError(say("draft.no_opinions"))
    chosen = sorted(chosen[:MOST_ASPECTS], key=lambda column: -candidates.chances[:, column].sum())
    synonyms = _synonyms(candidates, chosen)
    draft: Draft = {}
    for column in chosen:
        name, words = names[column], synonyms[column]
        if words and name not in rated and _is_its_usual_word(candidates, column, words[0]):
            name, *words = words
        draft[name] = candidates.described[names[column]], words
    return draft


def _is_its_usual_word(candidates: Candidates, column: int, word: str) -> bool:
    """As "keyboard" is for the controls of a laptop."""
    heard = candidates.chances[:, column] >= THRESHOLD
    return bool(heard[candidates.nouns[singular(word)]].sum() >= _LEAST_OWNED * heard.sum())


def widest_first(candidates: Candidates, covered: Array, first: Sequence[int] = ()) -> Iterator[int]:
    """Columns of `candidates`, each the one that adds most to what is `covered`, and keeps best to one subject."""
    chances = candidates.chances * (candidates.chances >= THRESHOLD)
    worth = np.array([tightness_of(candidates.subjects[column > 0]) for column in chances.T])
    is_common = np.array([name in COMMON for name in candidates.described])
    worth *= np.where(is_common, 1, _OWN_SUBJECT_SHARE)
    least_new = np.where(is_common, _LEAST_NEW_IF_COMMON, _LEAST_NEW) * chances.sum(axis=0)
    least = max(_LEAST_SHARE * candidates.opinionated.sum(), _LEAST_SENTENCES * THRESHOLD)
    waiting, chosen = list(dict.fromkeys(first)), list[int]()
    while True:
        gains = (1 - covered) @ chances
        gains[(gains < least) | (gains < least_new)] = 0
        gains[chosen] = 0
        if not (waiting or gains.any()):
            return
        chosen.append(waiting.pop(0) if waiting else int((gains * (worth + 1e-6)).argmax()))
        covered = np.maximum(covered, chances[:, chosen[-1]] > 0)
        yield chosen[-1]


def _key_for(rated: str) -> str:
    """The common aspect of that name, however it is spaced, or else the name itself."""
    letters = singular(rated.replace(" ", ""))
    return next((name for name in COMMON if singular(name.replace("_", "")) == letters), rated.replace(" ", "_"))


def _without_known(subjects: dict[str, str], candidates: Candidates) -> dict[str, str]:
    return {name: text for name, text in subjects.items() if _key_for(name) not in (*candidates.described, "general")}


def _synonyms(candidates: Candidates, chosen: Sequence[int]) -> dict[int, list[str]]:
    """The reviews' own nouns for each aspect, the commonest first."""
    names = list(candidates.described)
    taken = {singular(plain(names[column])) for column in chosen} | {"general", singular(candidates.noun)}
    synonyms: dict[int, list[str]] = {column: [] for column in chosen}
    for noun, rows in sorted(candidates.nouns.items(), key=lambda each: -len(each[1])):
        shares = candidates.chances[rows][:, chosen].mean(axis=0)
        if noun not in taken and shares.max() >= _LEAST_OWNED:
            synonyms[chosen[shares.argmax()]].append(candidates.spelling(noun))
    return {column: words[:_MOST_SYNONYMS] for column, words in synonyms.items()}
