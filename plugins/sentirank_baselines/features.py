"""The paper's normalisation and features."""

import math
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from sentirank import plugin

say = plugin.Wording("sentences", __package__)

_MONTH = say["patterns"]["month"]
_ORDINAL = say["patterns"]["ordinal"]
_CURRENCY = say["patterns"]["currency"]
_REPLACED = {
    "url": r"(?:https?://|www\.)\S+",
    "email": r"\b[\w.+-]{1,64}@[\w-]+\.[\w.]+",
    "user": r"(?<!\w)@\w+",
    "date": rf"\b\d{{1,4}}[/-]\d{{1,2}}[/-]\d{{1,4}}\b|\b{_MONTH} \d{{1,2}}(?:{_ORDINAL})?(?:,? \d{{4}})?\b",
    "time": r"\b\d{1,2}:\d\d(?: ?[ap]m)?\b|\b\d{1,2} ?[ap]m\b",
    "money": rf"[$€£₹] ?\d[\d,]*(?:\.\d+)?|\b\d[\d,]*(?:\.\d+)? ?(?:{_CURRENCY}|[$€£])",
    "number": r"\b\d+(?:[.,]\d+)*\b",
}
_TOKEN = re.compile(r"<[A-Z]+>|[^\W_]+(?:'[a-z]+)?|[,.;:!?()]")
_NEGATION = re.compile(say["patterns"]["negation"])
_CLAUSE_END = frozenset([*",.;:!?()", *say["words"]["contrasts"]])

# Each kind of feature's value. Under one penalty for all, a smaller value is a stronger doubt of that kind.
DETECTION_WORD = 1.0
DETECTION_PHRASE = 0.6
WORD_PART = 0.3
POLARITY_WORD = 0.8
POLARITY_PHRASE = 0.4
WORD_IN_CONTEXT = 0.5  # with its aspect, or in that aspect's clause
WORD_CLASS = 0.3
WORD_CLUSTER = 0.5

WORD_PART_LETTERS = (4, 5)
POLAR_SCORE = 0.5  # beyond this, either way, a lexicon's word counts as praise or blame

Features = dict[str, float]


def normalise(text: str) -> list[str]:
    text = re.sub(r"</?[a-z][^<>]{0,200}>", " ", text.lower().replace("’", "'"))
    for name, pattern in _REPLACED.items():
        text = re.sub(pattern, f" <{name.upper()}> ", text)
    return _TOKEN.findall(text)


def negated(words: list[str]) -> list[str]:
    """Words from a negation to the end of its clause, marked so."""
    marked = []
    inside = False
    for word in words:
        inside = inside and word not in _CLAUSE_END
        marked.append(f"not_{word}" if inside else word)
        inside = inside or bool(_NEGATION.fullmatch(word))
    return marked


@dataclass
class Resources:
    """In place of the paper's downloaded lexicons and clusters. All but `listed` is learned from review text."""

    classes: dict[str, str] = field(default_factory=dict)
    clusters: dict[str, list[str]] = field(default_factory=dict)
    sentiment: list[dict[str, float]] = field(default_factory=list)
    association: dict[str, dict[str, float]] = field(default_factory=dict)
    listed: dict[str, float] = field(default_factory=dict)

    def detection(self, words: list[str]) -> Features:
        found = dict.fromkeys(_ngrams(words, longest=2), DETECTION_PHRASE)
        found |= dict.fromkeys(map(plugin.singular, words), DETECTION_WORD)
        for word in words:
            found |= dict.fromkeys(_parts(word), WORD_PART)
        found |= self._shared(words)
        for aspect, lexicon in self.association.items():
            scores = sorted((lexicon.get(word, 0.0) for word in set(words)), reverse=True)
            found |= {f"{aspect} best": sum(scores[:1]), f"{aspect} next": sum(scores[1:3]) / 2}
        return found

    def polarity(self, words: list[str], aspect: str) -> Features:
        """Each word twice: its general use, and its use about this aspect."""
        marked = negated(words)
        near = self._clause_about(words, aspect)
        found = dict.fromkeys(_ngrams(marked, longest=3), POLARITY_PHRASE)
        found |= dict.fromkeys(marked, POLARITY_WORD) | self._shared(words)
        found |= {f"{word}#{aspect}": WORD_IN_CONTEXT for word in marked} | {f"#{aspect}": 1.0}
        found |= {f"{marked[n]}#near": WORD_IN_CONTEXT for n in near}
        for number, lexicon in enumerate([*self.sentiment, self.listed] if self.listed else self.sentiment):
            for scope, chosen in (("all", marked), ("near", [marked[n] for n in near])):
                scores = [lexicon[word] for word in chosen if word in lexicon] or [0.0]
                statistics = {
                    "total": sum(scores) / len(scores) ** 0.5,
                    "highest": max(scores),
                    "lowest": min(scores),
                    "positive": sum(score > POLAR_SCORE for score in scores) ** 0.5,
                    "negative": sum(score < -POLAR_SCORE for score in scores) ** 0.5,
                    "last": scores[-1] / 2,
                }
                found |= {f"lexicon {number} {scope} {name}": value for name, value in statistics.items()}
        return found | self._balance(marked) if self.listed else found

    def _balance(self, marked: list[str]) -> Features:
        """What tells neutral and conflict from the rest, and which side of a "but" counts."""
        scores = [self.listed.get(word, 0.0) for word in marked]
        praise, blame = sum(max(score, 0) for score in scores), sum(max(-score, 0) for score in scores)
        found = {
            f"balance {praise > 0} {blame > 0}": 1.0,
            "balance both": min(praise, blame) ** 0.5,
            "balance": math.tanh(praise - blame),
        }
        if turns := [n for n, word in enumerate(marked) if word in say["words"]["contrasts"]]:
            found["balance before"] = math.tanh(sum(scores[: turns[-1]]))
            found["balance after"] = math.tanh(sum(scores[turns[-1] :]))
            found["balance turned"] = float(praise > 0 and blame > 0)
        return found

    def _shared(self, words: list[str]) -> Features:
        counts = Counter(self.classes.get(plugin.singular(word), self.classes.get(word, "other")) for word in words)
        clusters = (cluster for word in words for cluster in self.clusters.get(word, ()))
        classes = {f"class {name}": WORD_CLASS * count**0.5 for name, count in counts.items()}
        return classes | dict.fromkeys(clusters, WORD_CLUSTER)

    def _clause_about(self, words: list[str], aspect: str) -> range:
        lexicon = self.association.get(aspect, {})
        anchor = max(range(len(words)), key=lambda n: lexicon.get(words[n], 0.0), default=0)
        ends = [n for n, word in enumerate(words) if word in _CLAUSE_END]
        start = max((n + 1 for n in ends if n < anchor), default=0)
        return range(start, min((n for n in ends if n > anchor + 1), default=len(words)))


def _parts(word: str) -> Iterator[str]:
    edged = f"<{word}>"
    return (f"~{edged[n : n + size]}" for size in WORD_PART_LETTERS for n in range(len(edged) - size + 1))


def _ngrams(words: list[str], longest: int) -> Iterator[str]:
    return (" ".join(words[n : n + size]) for size in range(2, longest + 1) for n in range(len(words) - size + 1))
