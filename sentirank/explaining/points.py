"""An item's opinions, gathered into points: groups of sentences with one meaning."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from sentirank.explaining.opinions import SIDES
from sentirank.keeping.evidence import Voiced
from sentirank.keeping.snapshot import Snapshot
from sentirank.records.meaning import SUBJECT
from sentirank.records.quote import QUOTABLE_LENGTHS, Quote
from sentirank.support.wording import LANGUAGE

_ALIKE = 0.62  # the cosine of two sentences on one subject
_SAME_POINT = 0.72  # and of two groups' centres
_MOST_SEEDS = 200  # sentences that are tried as a point's centre
_MOST_PER_ASPECT = 8
_LEAST_SENTENCES = 2


@dataclass(frozen=True)
class Point:
    aspect: str
    positive: int
    """Reviews, like the next. One that takes both sides is in neither."""
    negative: int
    quotes: list[Quote]
    """A typical one for each side that is told of."""


def points_of(snapshot: Snapshot, item_id: str, opinions: Sequence[Voiced]) -> list[Point]:
    """Without vectors, all the opinions on an aspect are one point."""
    index = snapshot.evidence.index_of(item_id)
    groups: list[list[Voiced]] = []
    for name, aspect in snapshot.domain.aspects.items():
        own = [each for each in opinions if each.aspect == name and each.polarity in SIDES]
        if aspect.overall or not own:
            continue
        if index is None:
            groups.append(sorted(own, key=lambda each: -each.confidence))
        else:
            subjects = index.vectors[index.rows_of(np.array([each.sentence for each in own])), SUBJECT]
            groups += [[own[row] for row in rows] for rows in _groups(subjects.astype(np.float32))]
    typical = [[each for side in SIDES if (each := _typical(group, side))] for group in groups]
    quotes = snapshot.evidence.texts_of([each.sentence for pair in typical for each in pair])
    points = []
    for group, pair in zip(groups, typical, strict=True):
        praising, faulting = ({each.review_row for each in group if each.polarity == side} for side in SIDES)
        own_quotes = [replace(quotes[each.sentence], aspect=each.aspect, polarity=each.polarity) for each in pair]
        points.append(Point(group[0].aspect, len(praising - faulting), len(faulting - praising), own_quotes))
    return points


def _groups(subjects: NDArray[np.float32]) -> Iterator[list[int]]:
    """Around the densest sentences in turn. Each has its most central sentence first."""
    order = np.lexsort(subjects.T)  # so that the order of the reviews decides nothing
    subjects = subjects[order] / np.linalg.norm(subjects[order], axis=1, keepdims=True)
    near = subjects[:: max(1, len(subjects) // _MOST_SEEDS)] @ subjects.T >= _ALIKE
    groups: list[NDArray[np.intp]] = []

    def centre(members: NDArray[np.intp]) -> NDArray[np.float32]:
        total: NDArray[np.float32] = subjects[members].sum(axis=0)
        return total / np.linalg.norm(total)

    for _ in range(_MOST_PER_ASPECT):
        members = np.flatnonzero(near[near.sum(axis=1).argmax()])
        if len(members) < _LEAST_SENTENCES:
            break
        near[:, members] = False
        likeness = [float(centre(members) @ centre(group)) for group in groups]
        if max(likeness, default=0) >= _SAME_POINT:
            members = np.concatenate([groups.pop(int(np.argmax(likeness))), members])
        groups.append(members)
    for members in groups:
        yield order[members[np.argsort(-(subjects[members] @ centre(members)), kind="stable")]].tolist()


def _typical(group: list[Voiced], side: str) -> Voiced | None:
    on_side = [each for each in group if each.polarity == side]
    sure = float(np.median([each.confidence for each in on_side])) if on_side else 0
    return min(
        on_side,
        key=lambda each: (each.language != LANGUAGE, each.length not in QUOTABLE_LENGTHS, each.confidence < sure),
        default=None,
    )
