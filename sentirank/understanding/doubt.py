"""Acting on a mention's likeliest role, or asking where its roles disagree."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence

from sentirank.understanding.acts import Act, Change, Unsure

SURE = 0.68
"""The calibrated chance that a change needs. A reversed or invented wish is far worse than a question."""
WORTH_ASKING = 0.2
WORTH_INTERRUPTING = 0.35  # where the words are likelier to be no wish at all
NEGLIGIBLE = 0.02

# Roles of one stance differ in degree, so that taking one for another does little harm.
_STANCES = {
    "for": ("want", "prefer", "also", "up", "most", "must", "better", "near", "choose", "like"),
    "against": ("refuse",),
    "free": ("drop", "ignore", "down"),
    "lower": ("max", "less", "small", "about", "exact"),
    "higher": ("min", "more", "big"),
    "idle": ("none", "of", "asked"),
}
_STANCE_OF = {role: stance for stance, roles in _STANCES.items() for role in roles}


def decided(text: str, roles: Mapping[str, float], acts_for: Callable[[str], Sequence[Act]]) -> list[Act]:
    """The acts of the likeliest stance if it is sure enough, and else a question that offers each likely one."""
    by_stance: dict[str, list[str]] = defaultdict(list)
    for role in sorted(roles, key=roles.__getitem__, reverse=True):
        by_stance[_STANCE_OF[role]].append(role)
    chances: dict[tuple[Act, ...], float] = defaultdict(float)
    for stance, alike in by_stance.items():
        if (chance := sum(roles[role] for role in alike)) >= NEGLIGIBLE:
            chances[() if stance == "idle" else tuple(acts_for(alike[0]))] += chance
    ranked = sorted(chances, key=chances.__getitem__, reverse=True)
    if not ranked:
        return []
    best, total = ranked[0], sum(chances.values())
    if chances[best] >= SURE * total or (best and not any(isinstance(act, Change) for act in best)):
        return list(best)
    least = WORTH_ASKING if best else WORTH_INTERRUPTING
    likely = [acts for acts in ranked if acts and chances[acts] >= least * total]
    options = tuple(acts[0] for acts in likely if isinstance(acts[0], Change))
    return [Unsure(text, options)] if options else []


def as_question(text: str, acts: Sequence[Act]) -> list[Act]:
    """The same acts, but with any change only offered."""
    options = [option for act in acts for option in (act.options if isinstance(act, Unsure) else [act])]
    changes = tuple(option for option in options if isinstance(option, Change))
    return [Unsure(text, changes)] if changes else list(acts)
