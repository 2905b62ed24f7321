"""A topic: any phrase, scored from the opinions in the sentences that hold it."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from sentirank.records.polarity import combined, tone
from sentirank.records.quote import QUOTABLE_LENGTHS, Quote
from sentirank.scoring.scores import Counts, Floats, Scores, topic_scores
from sentirank.store.tallies import vote_weight

_LACKING = (
    r"\b(?:no|without|lacks?|lack of|lacking|(?:n'?’?t|not) (?:have|offer|serve|include)"
    r"|(?:is|was)n'?’?t (?=an? )|wish (?:\w+ ){1,2}(?:had|was|were))\s*(?:an? |any |the )?"
    r"(?!(?:problems?|issues?|trouble|complaints?|better|doubt|charge|extra)\b)(?:\w+ )?"
)


@dataclass(frozen=True)
class Topic:
    scores: Scores
    quotes: dict[tuple[int, str], list[Quote]]
    """By item position and polarity, best first."""

    @property
    def mentions(self) -> int:
        return int(np.ceil(self.scores.counts.mentions.sum()))


def gather_topic(
    phrase: str, rows: Sequence[Any], positions: Mapping[int, int], fading: Callable[[Floats], Floats]
) -> Topic:
    """`rows` come from `queries.mentions`."""
    lacking = re.compile(_LACKING + re.escape(phrase.split()[0][:5]), re.I)
    # In "lovely biryani, rude waiter", the opinion that counts is on the topic's usual aspect.
    aspects = Counter(row.aspect for row in rows if row.aspect)
    usual = min(aspects, key=lambda aspect: (-aspects[aspect], aspect), default=None)
    sentences = defaultdict(list)
    for row in rows:
        if row.item_id in positions:
            sentences[row.sentence_id].append(row)
    reviews: dict[int, list[tuple[Any, str]]] = defaultdict(list)
    for opinions in sentences.values():
        chosen = [row for row in opinions if row.aspect == usual] or opinions
        polarity = combined(row.polarity or "neutral" for row in chosen)
        first = min(chosen, key=lambda row: row.confidence or 0)
        reviews[first.id].append((first, "negative" if lacking.search(first.text) else polarity))
    sums = np.zeros((len(positions), len(Counts._fields)))
    quoted = defaultdict(list)
    weights = fading(np.array([said[0][0].month for said in reviews.values()], float))
    for said, fade in zip(reviews.values(), weights, strict=True):
        polarities = [polarity for _, polarity in said]
        position, label = positions[said[0][0].item_id], combined(polarities)
        weight, vote = vote_weight(said[0][0].votes), tone(polarities)
        counted = (1, label == "positive", label == "negative", weight, weight * vote, weight * vote**2)
        sums[position] += fade * np.array(counted)
        for row, polarity in said if fade else ():
            quoted[position, polarity].append(row)
    return Topic(
        topic_scores(Counts(*sums.T[:, :, None])),
        {
            key: [
                Quote(row.text, phrase, key[1], row.date and row.date.date(), row.source_id)
                for row in sorted(found, key=_quotability)[:5]
            ]
            for key, found in quoted.items()
        },
    )


def _quotability(row: Any) -> tuple[bool, float, str]:
    return len(row.text) not in QUOTABLE_LENGTHS, -(row.confidence or 0), row.text
