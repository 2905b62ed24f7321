"""How well a fact meets a wish: the founding paper's utility functions, and distance."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

EARTH_RADIUS_KM = 6371.0088


def categorical(offered: Sequence[NDArray[np.bool_]]) -> NDArray[np.float64]:
    """The share of the wanted values that each item offers, |U ∩ F| / |U|, from who offers each of them."""
    return np.asarray(np.mean(offered, axis=0))


def linguistic(term: str, preferred: str, terms: Sequence[str]) -> float:
    """len(terms) for the preferred term, and one less for each step away from it."""
    return len(terms) - abs(terms.index(term) - terms.index(preferred))


def distances_km(start: Sequence[float], ends: NDArray[np.float64]) -> NDArray[np.float64]:
    """The great-circle distance from a (latitude, longitude) point to each row of `ends`."""
    (north, east), (far_north, far_east) = np.radians(start), np.radians(ends).T
    half_chord = (
        np.sin((far_north - north) / 2) ** 2 + np.cos(north) * np.cos(far_north) * np.sin((far_east - east) / 2) ** 2
    )
    return np.asarray(2 * EARTH_RADIUS_KM * np.arcsin(np.minimum(1.0, np.sqrt(half_chord))))
