"""The model's labels for each word, gathered into a line's mentions and intents."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from sentirank.reading.lines import labels
from sentirank.reading.lines.model import Array, Model
from sentirank.reading.lines.vocabulary import Match, hints
from sentirank.reading.lines.wordlists import any_listed
from sentirank.reading.lines.words import Word

WORDS_PER_CALL = 80
LIKELY = 0.5
WORTH_A_LOOK = 0.2  # the chance of being a mention at which a listed phrase is taken for one
_CLAUSE_ENDS = frozenset(",;.!?")
_POINT = re.compile(r"-?\d{1,2}\.\d+\s*,\s*-?\d{1,3}\.\d+|-?\d{1,2}\.\d{3,}\s+-?\d{1,3}\.\d{3,}")

Span = tuple[int, int]


@dataclass(frozen=True, eq=False)
class Mention:
    text: str
    """As it was typed."""
    words: tuple[str, ...]
    start: int
    end: int
    kind: str
    roles: Mapping[str, float]
    """The chance of each role. The chance that it is no mention at all counts for "none"."""
    meaning: str
    """One of the common meanings, or "other"."""
    before: tuple[str, ...] = ()
    """The words that lead up to it, from the previous mention or the start of its clause."""
    after: tuple[str, ...] = ()
    matches: Sequence[Match] = ()
    """The listed phrases inside it."""

    @property
    def role(self) -> str:
        return max(self.roles, key=self.roles.__getitem__)


@dataclass(frozen=True)
class Tagged:
    text: str
    words: tuple[str, ...]
    mentions: Sequence[Mention]
    intents: Mapping[str, float]

    def does(self, *intents: str) -> bool:
        return any(self.intents[intent] >= LIKELY for intent in intents)

    def neighbours(self, mention: Mention, reach: int) -> list[Mention]:
        """The mentions in its clause with at most `reach` words between, nearest first."""

        def gap(other: Mention) -> Span:
            return min(mention.end, other.end), max(mention.start, other.start)

        earliest, latest = mention.start - reach, mention.end + reach
        near = [other for other in self.mentions if earliest <= other.end and other.start <= latest]
        apart = {other: self.words[slice(*gap(other))] for other in near if other.start != mention.start}
        in_clause = [other for other, between in apart.items() if _CLAUSE_ENDS.isdisjoint(between)]
        return sorted(in_clause, key=lambda other: len(apart[other]))


def tag(model: Model, line: str, words: Sequence[Word], matches: Sequence[Match]) -> Tagged:
    texts = tuple(word.text for word in words)
    hinted = hints(matches, len(words))
    parts = [model.probabilities(texts[start:end], hinted[start:end]) for start, end in _chunks(texts)]
    chances = {head: np.concatenate([part[head] for part in parts]) for head in labels.HEADS if head != "intent"}
    intents = np.max([part["intent"] for part in parts], axis=0)
    points = list(_points(line, words))
    spans = _reconciled(_unbroken(_finished(list(_spans(chances["edge"])), texts), words), matches, chances["edge"])
    spans = sorted([*points, *(span for span in spans if not any(_overlap(span, point) for point in points))])
    bounds = [(0, 0), *spans, (len(words), len(words))]
    mentions = []
    for (_, previous_end), (start, end), (next_start, _) in zip(bounds, spans, bounds[2:], strict=False):
        kind, roles, meaning = _labels(chances, start, end, texts)
        if (start, end) in points:
            kind, roles = "place", {"near": 1.0}
        mentions.append(
            Mention(
                line[words[start].start : words[end - 1].end],
                texts[start:end],
                start,
                end,
                kind,
                roles,
                meaning,
                before=_to_clause_end(texts[previous_end:start][::-1])[::-1],
                after=_to_clause_end(texts[end:next_start]),
                matches=[match for match in matches if start <= match.start and match.end <= end],
            )
        )
    return Tagged(line, texts, mentions, dict(zip(labels.INTENTS, intents.tolist(), strict=True)))


def _chunks(words: Sequence[str]) -> Iterator[Span]:
    """A long line in parts that the model can take, cut where a clause ends."""
    start = 0
    while len(words) - start > WORDS_PER_CALL:
        limit = start + WORDS_PER_CALL
        ends = (end for end in range(limit, start + WORDS_PER_CALL // 2, -1) if words[end - 1] in _CLAUSE_ENDS)
        yield start, (start := next(ends, limit))
    yield start, len(words)


def _spans(edges: Array) -> Iterator[Span]:
    inside = edges[:, labels.OUTSIDE] < LIKELY
    begins = edges[:, labels.BEGINS] > edges[:, labels.CONTINUES]
    start = None
    for index in range(len(edges)):
        if start is not None and (begins[index] or not inside[index]):
            yield start, index
            start = None
        if start is None and inside[index]:
            start = index
    if start is not None:
        yield start, len(edges)


def _finished(spans: list[Span], words: Sequence[str]) -> list[Span]:
    """A mention that breaks off at "a" or "the" takes in the next word, if that is in no other."""
    starts = {start for start, _ in spans}

    def breaks_off(start: int, end: int) -> bool:
        free = end < len(words) and end not in starts and words[end].isalpha()
        return free and end - start > 1 and any_listed("articles", words[end - 1 : end])

    return [(start, end + 1 if breaks_off(start, end) else end) for start, end in spans]


def _unbroken(spans: list[Span], words: Sequence[Word]) -> list[Span]:
    """Letters and digits that were typed as one word ("W5") are in one mention."""
    for index, (first, second) in enumerate(pairwise(words)):
        glued, pair = first.end == second.start and (first.text + second.text).isalnum(), (index, index + 2)
        if glued and any(_overlap(span, pair) for span in spans):
            spans = _taking_in(pair, spans)
    return spans


def _taking_in(words: Span, spans: Sequence[Span]) -> list[Span]:
    """The same spans, but with these words and every span that they touch as one."""
    touched = [span for span in spans if _overlap(span, words)]
    starts, ends = zip(words, *touched, strict=True)
    return [*(span for span in spans if span not in touched), (min(starts), max(ends))]


def _reconciled(spans: list[Span], matches: Sequence[Match], edges: Array) -> list[Span]:
    """The model's spans, mended by the vocabulary: a listed phrase is not cut in two, nor overlooked."""
    for match in matches:
        phrase = match.start, match.end
        touched = any(_overlap(span, phrase) for span in spans)
        if touched or 1 - edges[match.start : match.end, labels.OUTSIDE].mean() >= WORTH_A_LOOK:
            spans = _taking_in(phrase, spans)
    return [part for span in spans for part in _parted(span, matches)]


def _parted(span: Span, matches: Sequence[Match]) -> list[Span]:
    """A span that is nothing but listed values ("cheap thai") is one mention for each."""
    inside = [match for match in matches if _overlap(span, (match.start, match.end))]
    values = all(any(sense.kind in ("value", "term") for sense in match.senses) for match in inside)
    covers = inside and (inside[0].start, inside[-1].end) == span
    if values and covers and all(first.end == second.start for first, second in pairwise(inside)):
        return [(match.start, match.end) for match in inside]
    return [span]


def _points(line: str, words: Sequence[Word]) -> Iterator[Span]:
    for found in _POINT.finditer(line):
        inside = [index for index, word in enumerate(words) if word.start < found.end() and found.start() < word.end]
        yield inside[0], inside[-1] + 1


def _labels(
    chances: Mapping[str, Array], start: int, end: int, words: Sequence[str]
) -> tuple[str, dict[str, float], str]:
    """A span's kind, roles and common meaning. Each word has a say as far as the model takes it for a mention."""
    inside = 1 - chances["edge"][start:end, labels.OUTSIDE]
    kinds, roles, meanings = (
        np.average(chances[head][start:end], axis=0, weights=inside + 1e-6) for head in ("kind", "role", "meaning")
    )
    presence = float(inside.max())
    by_role = dict(zip(labels.ROLES, (roles * presence).tolist(), strict=True))
    by_role["none"] += 1 - presence
    if any_listed("negations", words[start : start + 1]) and inside[0] < LIKELY:
        # The vocabulary's "no meat" is wanted where the model's "meat" is refused.
        by_role["want"] += by_role.pop("refuse")
    return labels.KINDS[kinds.argmax()], by_role, _common_meaning(meanings)


def _common_meaning(chances: Array) -> str:
    """Price levels count together, since "expensive" and "very expensive" share the chance between them."""
    by_meaning = dict(zip(labels.COMMON_MEANINGS, chances.tolist(), strict=True))
    likeliest = max(by_meaning, key=by_meaning.__getitem__)
    alike = labels.PRICE_LEVELS if likeliest in labels.PRICE_LEVELS else [likeliest]
    return likeliest if sum(by_meaning[meaning] for meaning in alike) >= LIKELY else labels.OTHER


def _to_clause_end(words: Sequence[str]) -> tuple[str, ...]:
    end = next((index for index, word in enumerate(words) if word in _CLAUSE_ENDS), len(words))
    return tuple(words[:end])


def _overlap(first: Span, second: Span) -> bool:
    (first_start, first_end), (second_start, second_end) = first, second
    return first_start < second_end and second_start < first_end
