"""The LinLog energy layout with edge repulsion, and its clusters."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from scipy.cluster.hierarchy import cut_tree, linkage
from scipy.optimize import minimize

SOFTENING = 0.03  # keeps the energy smooth where two words meet
GRAVITY = 0.05  # keeps unconnected groups from flying apart
MOST_CLUSTERS = 20
MOST_STEPS = 250


@dataclass(frozen=True)
class Layout:
    positions: Any  # (nodes, 2)
    energies: list[float]  # after each step
    clusters: Any  # (nodes,)


class _Descent(NamedTuple):
    energies: list[float]
    positions: Any


def lay_out(weights: Any, starts: int = 3) -> Layout:
    """`weights` is a symmetric matrix of co-occurrence counts.

    The energy is Σ w(u,v)·‖u−v‖ − Σ deg(u)·deg(v)·ln‖u−v‖, with the second sum scaled to match the first.
    """
    degrees = weights.sum(axis=1)
    repulsion = np.outer(degrees, degrees) / degrees.sum() ** 2
    np.fill_diagonal(repulsion, 0)
    attraction = weights / degrees.sum() + GRAVITY * repulsion
    # Heavy words feel stronger forces; scaling by mass lets light ones move as readily.
    mass = np.sqrt(degrees / degrees.sum())[:, None]

    def energy(flat: Any) -> tuple[float, Any]:
        points = flat.reshape(-1, 2) / mass
        norms = (points**2).sum(axis=1)
        distance = np.sqrt(np.maximum(norms[:, None] + norms - 2 * points @ points.T, 0) + SOFTENING**2)
        pull = (attraction - repulsion / distance) / distance
        gradient = pull.sum(axis=1)[:, None] * points - pull @ points
        return float((attraction * distance - repulsion * np.log(distance)).sum() / 2), (gradient / mass).ravel()

    def descend(seed: int) -> _Descent:
        start = (np.random.default_rng(seed).normal(size=(len(weights), 2)) * mass).ravel()
        first_energy, _ = energy(start)
        energies = [first_energy]
        found = minimize(
            energy,
            start,
            jac=True,
            method="L-BFGS-B",
            options={"maxiter": MOST_STEPS},
            callback=lambda intermediate_result: energies.append(float(intermediate_result.fun)),
        )
        return _Descent(energies, found.x.reshape(-1, 2) / mass)

    energies, positions = min(map(descend, range(starts)), key=lambda run: run.energies[-1])
    cuts = cut_tree(linkage(positions, "average"), range(1, min(MOST_CLUSTERS, len(weights) - 1) + 1)).T
    surplus = weights / degrees.sum() - repulsion
    return Layout(positions, energies, max(cuts, key=lambda cut: surplus[cut[:, None] == cut].sum()))  # by modularity
