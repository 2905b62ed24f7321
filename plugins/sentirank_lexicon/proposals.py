"""Synonyms and misspellings to propose for each aspect, and the file that offers them."""

import json
from collections.abc import Iterator
from typing import TypedDict

from rapidfuzz import process
from rapidfuzz.distance import OSA

from sentirank import plugin
from sentirank.plugin import Domain
from sentirank_lexicon.corpus import Corpus

say = plugin.Wording("sentences", __package__)

MOST_SYNONYMS = 8
MOST_MISSPELLINGS = 5
SHORTEST_MISSPELT = 5  # letters; a shorter word is one slip away from too many others
TIMES_RARER = 10  # a misspelling is, than the word that was meant


class Proposal(TypedDict):
    synonyms: list[str]
    misspellings: list[str]


def propose(domain: Domain, corpus: Corpus, aspect_of: dict[str, str]) -> dict[str, Proposal]:
    """`aspect_of` gives the aspect to which each mined word belongs."""
    named = {name: [name, *aspect.synonyms] for name, aspect in domain.aspects.items()}
    taken = {plugin.singular(word) for words in (*named.values(), domain.definition.nouns) for word in words}
    odd = [
        word
        for word in corpus.spellings
        if len(word) >= SHORTEST_MISSPELT and plugin.singular(word) not in taken and not plugin.is_english_word(word)
    ]
    proposals = {}
    for name, words in named.items():
        new = [word for word, aspect in aspect_of.items() if aspect == name and plugin.singular(word) not in taken]
        synonyms = new[:MOST_SYNONYMS]
        slips = {slip for word in (*words, *synonyms) for slip in _slips(word, odd, corpus)}
        commonest_first = sorted(slips - taken - set(aspect_of), key=lambda slip: (-corpus.spellings[slip], slip))
        misspellings = commonest_first[:MOST_MISSPELLINGS]
        taken.update(misspellings)
        proposals[name] = Proposal(synonyms=synonyms, misspellings=misspellings)
    return proposals


def as_toml(domain: Domain, proposals: dict[str, Proposal]) -> str:
    lines = [f"# {say('proposals.opening')}"]
    for name, proposal in proposals.items():
        if not proposal["synonyms"] and not proposal["misspellings"]:
            continue
        key = name if name.isascii() and name.isidentifier() else json.dumps(name)
        lines += ["", f"[aspects.{key}]", "synonyms = ["]
        groups = {
            say("proposals.present"): domain.aspects[name].synonyms,
            say("proposals.synonyms"): proposal["synonyms"],
            say("proposals.misspellings"): proposal["misspellings"],
        }
        for note, words in groups.items():
            if words:
                listed = ", ".join(json.dumps(word, ensure_ascii=False) for word in words)
                lines.append(f"    {listed},  # {note}")
        lines.append("]")
    return "\n".join(lines)


def _slips(word: str, odd: list[str], corpus: Corpus) -> Iterator[str]:
    """The odd words that are one slip from this one, begin as it does, and are not just it with an ending."""
    if len(word) < SHORTEST_MISSPELT:
        return
    for slip, _, _ in process.extract(word, odd, scorer=OSA.distance, score_cutoff=1, limit=None):
        rare = TIMES_RARER * corpus.spellings[slip] <= corpus.spellings[word]
        if rare and slip[0] == word[0] and not slip.startswith(word):
            yield slip
