"""A topic: any phrase, scored from the opinions in the sentences that hold it."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from sentirank.records.polarity import combined, tone
from sentirank.records.quote import QUOTABLE_LENGTHS, Quote
from sentirank.scoring.scores import Counts, Floats, Scores, topic_scores
from sentirank.store.tallies import vote_weight
from sentirank.support.wording import Wording

MOST_QUOTES = 5  # for each item and polarity
_STEM_LENGTH = 5  # enough of a word to know it in the plural
_patterns = Wording("evidence")


@dataclass(frozen=True)
class Topic:
    scores: Scores
    quotes: dict[tuple[int, str], list[Quote]]
    """By item position and polarity, best first."""

    @property
    def mentions(self) -> int:
        return int(np.ceil(self.scores.counts.mentions.sum()))


class _Mention(NamedTuple):
    row: Any  # of `queries.mentions`
    polarity: str


def gather_topic(
    phrase: str, rows: Sequence[Any], positions: Mapping[int, int], fading: Callable[[Floats], Floats]
) -> Topic:
    """`rows` come from `queries.mentions`, and `positions` has each item's by its row."""
    by_review: dict[int, list[_Mention]] = defaultdict(list)
    for mention in _mentions(phrase, rows):
        if mention.row.item_id in positions:
            by_review[mention.row.id].append(mention)
    reviews = [mentions[0].row for mentions in by_review.values()]
    fades = fading(np.array([review.month for review in reviews], float))
    sums = np.zeros((len(positions), len(Counts._fields)))
    quotable: dict[tuple[int, str], list[Any]] = defaultdict(list)
    for review, mentions, fade in zip(reviews, by_review.values(), fades, strict=True):
        if fade:
            position = positions[review.item_id]
            sums[position] += fade * _vote([mention.polarity for mention in mentions], vote_weight(review.votes))
            for mention in mentions:
                quotable[position, mention.polarity].append(mention.row)
    quotes = {
        (position, polarity): [
            Quote(row.text, phrase, polarity, row.date and row.date.date(), row.source_id)
            for row in sorted(found, key=_least_quotable)[:MOST_QUOTES]
        ]
        for (position, polarity), found in quotable.items()
    }
    return Topic(topic_scores(Counts(*sums.T[:, :, None])), quotes)


def _mentions(phrase: str, rows: Sequence[Any]) -> Iterator[_Mention]:
    """One for each sentence."""
    lacking = re.compile(_patterns["topics"]["lacking"] + re.escape(phrase.split()[0][:_STEM_LENGTH]), re.I)
    # In "lovely biryani, rude waiter", the opinion that counts is on the topic's usual aspect.
    aspects = Counter(row.aspect for row in rows if row.aspect)
    usual = min(aspects, key=lambda aspect: (-aspects[aspect], aspect), default=None)
    by_sentence = defaultdict(list)
    for row in rows:
        by_sentence[row.sentence_id].append(row)
    for opinions in by_sentence.values():
        counted = [row for row in opinions if row.aspect == usual] or opinions
        least_sure = min(counted, key=lambda row: row.confidence or 0)
        polarity = combined(row.polarity or "neutral" for row in counted)
        yield _Mention(least_sure, "negative" if lacking.search(least_sure.text) else polarity)


def _vote(polarities: list[str], weight: float) -> Floats:
    """What one review adds to each of `Counts`."""
    label, value = combined(polarities), tone(polarities)
    return np.array((1, label == "positive", label == "negative", weight, weight * value, weight * value**2))


def _least_quotable(row: Any) -> tuple[bool, float, str]:
    return len(row.text) not in QUOTABLE_LENGTHS, -(row.confidence or 0), row.text
