"""The sentences that bear on a question, however they were found."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int64]

SIDES = {1: "positive", -1: "negative", 0: "neutral"}
SIDE_OF = {polarity: side for side, polarity in SIDES.items()}


class Found(NamedTuple):
    """Columns with a row for each sentence."""

    sentence: Ints
    review: Ints
    item_row: Ints
    month: Ints
    votes: Ints
    side: Ints
    """1 affirms, -1 denies, 0 does neither."""
    strength: NDArray[np.float64]

    def best_first(self, chosen: NDArray[np.bool_] | None = None) -> Ints:
        rows = np.arange(len(self.side)) if chosen is None else np.flatnonzero(chosen)
        return rows[np.argsort(-self.strength[rows], kind="stable")]
