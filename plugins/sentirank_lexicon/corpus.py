"""Attribute words, ranked by LDA, PageRank and conditional entropy, and their opinion words."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import networkx
import numpy as np
from sklearn.decomposition import LatentDirichletAllocation
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer

from sentirank import plugin
from sentirank.plugin import ADJECTIVE, NOUN

say = plugin.Wording("sentences", __package__)

SAME_REVIEW = 0.95  # cosine
HEAVIEST_WORDS = 2  # of a text, by which its near-copies are sought
MOST_COMPARED = 2000  # texts at a time, since each is compared with each
WINDOW = 3  # words on each side of a noun
SHORTEST_NOUN = 3  # letters
FEWEST_FOR_COMPOUND = 4  # a pair of nouns must occur more often than this
RARE_NOUN_DAMPING = 10  # added to a noun's count, so that one seen twice, and judged both times, does not lead
TOPICS = 50
WORDS_PER_TOPIC = 500
LEAST_IN_TOPIC = 0.5  # occurrences; LDA's prior gives every word a little of every topic
MOST_LDA_REVIEWS = 3000
_SHELL_NOUNS = frozenset(say["words"]["shell_nouns"].split())
_NEGATING_ENDING = say("words.negating_ending")
_STOPS = frozenset(",.;:!?()")
_CLAUSE_ENDS = _STOPS.union(say["words"]["conjunctions"])


class Pair(NamedTuple):
    noun: str
    opinion: str


def distinct(texts: Sequence[str]) -> list[int]:
    """Indices of the texts that are not near-copies of an earlier one.

    Near-copies share a heaviest word, so only texts that share one of their top two are compared.
    """
    if not any(map(plugin.words_of, texts)):
        return []
    vectors = TfidfVectorizer(analyzer=plugin.words_of).fit_transform(texts)
    buckets = defaultdict(list)
    for row, (start, end) in enumerate(pairwise(vectors.indptr)):
        for word in vectors.indices[start:end][np.argsort(-vectors.data[start:end], kind="stable")[:HEAVIEST_WORDS]]:
            buckets[word].append(row)
    copies: set[int] = set()
    for rows in (
        np.array(each[n : n + MOST_COMPARED])
        for each in buckets.values()
        for n in range(0, len(each) - 1, MOST_COMPARED)
    ):
        alike = (vectors[rows] @ vectors[rows].T).tocoo()
        copies.update(rows[alike.row[(alike.data >= SAME_REVIEW) & (alike.row > alike.col)]].tolist())
    return [row for row in range(len(texts)) if row not in copies]


class Corpus:
    def __init__(self, reviews: Sequence[Sequence[str]]) -> None:
        """Each review is a list of its sentences."""
        self.reviews = [[plugin.words_of(sentence) for sentence in review] for review in reviews]
        self.sentences = [words for review in self.reviews for words in review]
        self.classes = plugin.word_classes(self.sentences)
        self.spellings = Counter(word for words in self.sentences for word in words)
        # A word and its plural count as one, under whichever is commoner.
        self._form = {plugin.singular(word): word for word, _ in self.spellings.most_common()[::-1]}
        self._noun = {
            w: self._form[plugin.singular(w)]
            for w in self.spellings
            if self.classes[w] == NOUN and len(w) >= SHORTEST_NOUN
        }
        self._name_compounds()
        self.nouns = Counter(noun for words in self.sentences for noun in self.nouns_in(words))
        self.pairs = [list(self._pairs_in(words)) for words in self.sentences]

    def _name_compounds(self) -> None:
        """A noun that mostly follows one other is named by both: "battery life", "headphone jack"."""
        named = self._noun
        counts = Counter(named[word] for words in self.sentences for word in words if word in named)
        joined = Counter(
            (a, named[b])
            for words in self.sentences
            for a, b in pairwise(words)
            if b in named and a.isalpha() and self.classes[a] in (NOUN, "other")
        )
        whole = {
            tail: f"{head} {tail}"
            for (head, tail), n in joined.items()
            if n > max(FEWEST_FOR_COMPOUND, counts[tail] / 2)
        }
        self._noun = {word: whole.get(noun, noun) for word, noun in named.items()}

    def nouns_in(self, words: list[str]) -> list[str]:
        return [self._noun[word] for word in words if word in self._noun]

    def attribute_words(self) -> dict[str, float]:
        """LDA's candidates, best first, by the mean of their PageRank and their entropy score."""
        counts = Counter(pair for pairs in self.pairs for pair in pairs)
        candidates = {w for w in self._topic_words() if plugin.singular(w) not in _SHELL_NOUNS}
        links = networkx.Graph()
        links.add_weighted_edges_from(
            (noun, f" {opinion}", math.sqrt(n)) for (noun, opinion), n in sorted(counts.items()) if noun in candidates
        )
        if not links:
            return {}
        rank = networkx.pagerank(links)
        opinions = defaultdict(list)
        for (noun, _), count in counts.items():
            opinions[noun].append(count)
        # An attribute draws many different opinions, and draws one most times that it is named.
        entropy = {
            noun: _entropy(opinions[noun]) * sum(opinions[noun]) / (self.nouns[noun] + RARE_NOUN_DAMPING)
            for noun in candidates
            if noun in links
        }
        floor = min(rank[noun] for noun in entropy)
        central = {noun: math.log(rank[noun] / floor) for noun in entropy}
        top_rank = max(central.values()) or 1
        top_entropy = max(entropy.values()) or 1
        scores = {noun: round((central[noun] / top_rank + entropy[noun] / top_entropy) / 2, 4) for noun in entropy}
        return {noun: scores[noun] for noun in sorted(scores, key=lambda noun: (-scores[noun], noun))}

    def _topic_words(self) -> set[str]:
        words = sorted(noun for noun, count in self.nouns.items() if count > 1)
        if len(words) <= WORDS_PER_TOPIC:
            return set(words)
        step = 1 + len(self.reviews) // MOST_LDA_REVIEWS
        documents = [[noun for each in review for noun in self.nouns_in(each)] for review in self.reviews[::step]]
        counts = CountVectorizer(analyzer=list, vocabulary=words).transform(documents)
        topics = (
            LatentDirichletAllocation(TOPICS, max_iter=3, max_doc_update_iter=20, random_state=0)
            .fit(counts)
            .components_
        )
        return {words[n] for topic in topics for n in np.argsort(-topic)[:WORDS_PER_TOPIC] if topic[n] > LEAST_IN_TOPIC}

    def _pairs_in(self, words: list[str]) -> Iterator[Pair]:
        """Each attribute word with the nearest adjective within the window, negation kept."""
        for at, word in enumerate(words):
            if word not in self._noun:
                continue
            for step in range(1, WINDOW + 1):
                near = [
                    n for n in (at - step, at + step) if 0 <= n < len(words) and self.classes[words[n]] == ADJECTIVE
                ]
                # In "bright screen and keyboard", or across a comma, the adjective is another word's.
                owned = [n for n in near if not self._parted(words, at, n)]
                if owned:
                    yield Pair(self._noun[word], self._opinion_at(words, owned[0]))
                    break

    def _opinion_at(self, words: list[str], at: int) -> str:
        if any(self.classes[w] == "negation" or w.endswith(_NEGATING_ENDING) for w in _clause_before(words, at)):
            return say("words.negated", adjective=words[at])
        return words[at]

    def _parted(self, words: list[str], noun: int, adjective: int) -> bool:
        between = words[min(noun, adjective) + 1 : max(noun, adjective)]
        follower = words[adjective + 1 : adjective + 2] if adjective > noun else []
        return any(
            w in _STOPS or self.classes[w] in ("link", "preposition", "pronoun", "determiner") for w in between
        ) or any(w in self._noun for w in follower)


def _clause_before(words: list[str], at: int) -> Iterator[str]:
    for word in reversed(words[max(at - WINDOW, 0) : at]):
        if word in _CLAUSE_ENDS:
            return
        yield word


def _entropy(counts: list[int]) -> float:
    total = sum(counts)
    return -sum(count / total * math.log(count / total) for count in counts)
