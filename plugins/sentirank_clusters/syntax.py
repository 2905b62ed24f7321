"""The paper's `preprocess` and `getCluster`."""

import re
import sys
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import islice, pairwise
from typing import Any

from sentirank import plugin

say = plugin.Wording("sentences", __package__)

GENERAL = "#General"
THETA = 3  # the paper's: clusters whose heads are fewer links apart are merged
SHORTEST_CORRECTED = 6  # letters; a shorter word is one slip away from too many others
_NEVER_STOP = frozenset(say["words"]["never_stop"])
# The paper's stop words: articles, pronouns and some prepositions.
_STOP_TAGS = frozenset(["DT", "PRP", "PRP$", "IN", "TO", "WDT", "POS", "EX"])


@cache
def parser() -> Any:
    with plugin.needs_extra("syntax"):
        import spacy
    try:
        nlp = spacy.load("en_core_web_sm", exclude=["ner", "lemmatizer"])
    except OSError as error:
        raise plugin.SentiRankError(say("errors.no_parser", python=sys.executable)) from error
    nlp.tokenizer.add_special_case(GENERAL, [{"ORTH": GENERAL}])
    return nlp


def preprocess(text: str, families: Mapping[str, Sequence[str]], product: str | None = None) -> str:
    """Replace each aspect's synonyms and their misspellings by the aspect, and the product by #General."""
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    heads = {word.lower(): aspect for aspect, words in families.items() for word in (aspect, *words)}
    if product:
        heads[product.lower()] = GENERAL
    long_words = [word for word in heads if len(word) >= SHORTEST_CORRECTED and " " not in word]
    phrases = "|".join(map(re.escape, sorted(heads, key=len, reverse=True)))

    def replaced(found: re.Match[str]) -> str:
        if found["phrase"]:
            return heads[found["phrase"].lower()]
        word = found.group().lower()
        if near := process.extractOne(word, long_words, scorer=OSA.distance, score_cutoff=1):
            meant, _, _ = near
            if meant[0] == word[0] and meant[-1] == word[-1]:  # a slip is seldom in the first or last letter
                return heads[meant]
        return found.group()

    return re.sub(rf"(?<![\w#])(?P<phrase>{phrases})s?\b|\b[a-z]{{5,}}\b", replaced, text, flags=re.I | re.A)


def relations(doc: Any) -> Any:
    """Dependency relations, and direct neighbours of which neither is a stop word."""
    import networkx

    links = networkx.Graph((t.i, t.head.i) for t in doc if not t.is_punct and t.head is not t)
    for noun in (token for token in doc if token.dep_ == "pobj"):
        # The paper's parser collapses prepositions: "runs out of battery" links runs to battery.
        links.add_edges_from((noun.i, a.i) for a in islice((a for a in noun.ancestors if a.dep_ != "prep"), 1))
    words = [token for token in doc if not token.is_punct]
    links.add_nodes_from(token.i for token in words)
    links.add_edges_from((a.i, b.i) for a, b in pairwise(words) if not is_stop(a) and not is_stop(b))
    return links


def get_cluster(doc: Any, aspect: str, aspects: Sequence[str] = (), theta: int = THETA) -> list[str]:
    """The opinion words of an aspect; empty if it does not occur. No other aspect's cluster is merged in."""
    import networkx

    links = relations(doc)
    heads = [t.i for t in doc if t.i in links and (t.pos_ in ("NOUN", "PROPN") or t.text in (aspect, *aspects))]
    targets = [head for head in heads if doc[head].text == aspect]
    if not targets:
        return []
    far = len(doc) + theta
    distance = {head: networkx.single_source_shortest_path_length(links, head) for head in heads}
    close = {
        head for head in heads for target in targets
        if head == target or (doc[head].text not in aspects and distance[target].get(head, far) < theta)
    }  # fmt: skip

    def nearest_head(token: Any) -> Any:
        return min(heads, key=lambda head: (distance[head].get(token.i, far), abs(head - token.i)))

    candidates = (t for t in doc if t.i in links and t.i not in targets and not is_stop(t) and not t.is_punct)
    return [token.lower_ for token in candidates if nearest_head(token) in close]


def is_stop(token: Any) -> bool:
    return token.tag_ in _STOP_TAGS and token.lower_ not in _NEVER_STOP
