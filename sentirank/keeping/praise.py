"""What a question's sentences think of its aspect. A stance is of the whole sentence, and an opinion is not."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

import numpy as np
from sqlalchemy import Connection

from sentirank.keeping.found import SIDE_OF
from sentirank.reading.model import Array
from sentirank.store import sentences

# How much an opinion counts, beside the sentiment that a stance already has.
_IN_A_TWO_SIDED_SENTENCE = 3.0  # "lovely breakfast, rude staff"
_IN_ANY_OTHER = 1.2


def praise_in(connection: Connection, ids: Sequence[int]) -> Array:
    """For each sentence, over 0 if it praises the aspect that most of them speak of, and under 0 if it faults it."""
    opinions: dict[int, dict[str, int]] = defaultdict(dict)
    for sentence, aspect, polarity in sentences.polarities(connection, ids):
        opinions[sentence][aspect] = SIDE_OF.get(polarity, 0)
    usual = _leader(Counter(aspect for own in opinions.values() for aspect in own))
    return np.array([_praise(opinions[sentence], usual) for sentence in ids], np.float32)


def _praise(sides: Mapping[str, int], aspect: str) -> float:
    is_two_sided = {1, -1} <= set(sides.values())
    return sides.get(aspect, 0) * (_IN_A_TWO_SIDED_SENTENCE if is_two_sided else _IN_ANY_OTHER)


def _leader(counts: Counter[str]) -> str:
    """Or "", in a tie."""
    most = max(counts.values(), default=0)
    leaders = [aspect for aspect, count in counts.items() if count == most]
    return leaders[0] if len(leaders) == 1 else ""
