"""Ignorance does not win: too little is known of some items for them to be the pick."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from sentirank.ranking.column import Column, Scale
from sentirank.ranking.pool import Pool


def held_back(pool: Pool, columns: Sequence[Column]) -> NDArray[np.bool_]:
    """The items with no reviews, or no value on what matters most, while a known one of the usual standard fits."""
    held = np.zeros(len(pool), bool)
    if scored := [column for column in columns if column.scale is Scale.SCORE]:
        reviewed = np.any([column.known for column in scored], axis=0)
        merit = sum(column.weight * column.known * column.above_usual / (column.p or 1) for column in scored)
        tolerance = sum(column.weight * column.in_steps(column.q) for column in scored)
        if (reviewed & (merit >= -tolerance)).any():
            held |= ~reviewed
    for column in mattering_most(columns):
        if (column.known & (column.above_usual >= -column.q)).any():
            held |= ~column.known
    return held


def mattering_most(columns: Sequence[Column]) -> list[Column]:
    """The heaviest columns, if each weighs as much as all the lighter ones together."""
    heaviest = max((column.weight for column in columns), default=0)
    others = sum(column.weight for column in columns if column.weight < heaviest)
    leading = [column for column in columns if column.weight == heaviest]
    is_raised = heaviest > 1 or (len(leading) == 1 and others > 0)  # to lower one weight is not to raise the rest
    return leading if is_raised and heaviest >= others else []
