"""The performance table: attributes seen through the wishes, beside the review scores."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sentirank.domain import utilities
from sentirank.domain.schema import Attribute
from sentirank.electre.outranking import Outranking, electre3
from sentirank.keeping.snapshot import Snapshot
from sentirank.ranking import labels
from sentirank.ranking.narrowing import accepted_terms, firm_values, offers
from sentirank.ranking.pool import Pool
from sentirank.records.price import amount_of
from sentirank.records.profile import ADDRESS, DISTANCE, OPEN, RATING, REVIEWS, TOPIC, Profile, Wish
from sentirank.records.thresholds import Thresholds
from sentirank.scoring.scores import Floats
from sentirank.support import registry
from sentirank.support.errors import SentiRankError

# In standard deviations of the catalogue. With a narrower p most gaps count in full, and an item
# may then lead although its rival is the better of the two.
CLEAR_GAP = 1.5
LEAST_REVIEW_VETO = 40.0  # points, as in the paper's Table 8


@dataclass(frozen=True)
class CriterionKind:
    """A criterion from a plugin."""

    values: Callable[[Snapshot], Mapping[str, float]]
    """A number per item id; an item that is left out is unknown. Called once per revision."""
    maximise: bool = True
    phrases: Sequence[str] = ()
    """Words that ask for it in the chat."""


@dataclass(frozen=True)
class Criterion:
    name: str
    kind: str  # reviews, rating, amount, term, match or other
    values: Floats  # stand-ins included
    known: NDArray[np.bool_]
    q: float
    p: float
    v: float | None = None
    maximise: bool = True
    weight: float = 1.0
    label: str = ""
    low: Floats | None = None
    high: Floats | None = None
    mentions: Floats | None = None

    @property
    def gains(self) -> Floats:
        """The values, signed so that higher is better."""
        return self.values if self.maximise else -self.values


def criterion_names(pool: Pool, profile: Profile) -> list[str]:
    """The criteria that this profile ranks by. A weight of 0 removes one, veto and all."""
    snapshot, names = pool.snapshot, []
    for name, attribute in pool.domain.attributes.items():
        wish = profile.wishes.get(name, Wish())
        if attribute.kind == "categorical":
            ranks = any(_soft_values(pool, name, wish)) or bool(attribute.utility and name in profile.weights)
        else:
            # A price in terms ranks only when asked about: most diners are not after the cheapest.
            natural = attribute.kind == "numeric" or not attribute.money or name in profile.weights
            ranks = attribute.measured and bool(wish.near or ((attribute.goal or attribute.utility) and natural))
        if ranks and pool.records(name):
            names.append(name)
    names += [n for n in (ADDRESS, OPEN) if n in profile.wishes and any(_soft_values(pool, n, profile.wishes[n]))]
    if profile.origin and pool.records(pool.domain.location or ""):
        names.append(DISTANCE)
    if RATING not in pool.domain.attributes and not np.isnan(snapshot.ratings(profile)[0]).all():
        names.append(RATING)
    if profile.social:
        heard = snapshot.scores(profile).counts.mentions.sum(axis=0)
        names += [REVIEWS + aspect for aspect, any_ in zip(pool.domain.aspects, heard, strict=True) if any_]
        names += [TOPIC + t for t in topics(pool, profile) if snapshot.topic(t, profile).mentions]
    if profile.weights.keys() - set(names) or profile.wishes.keys() - set(names):
        names += [name for name in registry.offered("criteria") if name in profile.weights]
    return [name for name in names if profile.weights.get(name, 1) > 0]


def topics(pool: Pool, profile: Profile) -> list[str]:
    """The profile's own, and the wished-for features that only the reviews can tell of."""
    wished = ((name, v) for name, wish in profile.wishes.items() for v in (*wish.any, *wish.all, *wish.prefer))
    return list(dict.fromkeys([*profile.topics, *(v for name, v in wished if pool.left_to_reviews(name, v))]))


def build_criteria(pool: Pool, profile: Profile) -> list[Criterion]:
    criteria = []
    for name in criterion_names(pool, profile):
        described = pool.domain.attributes.get(name) or pool.domain.aspects.get(name.removeprefix(REVIEWS))
        criterion = _criterion(pool, profile, name)
        for stated in (described and described.thresholds, profile.thresholds.get(name)):
            criterion = _with_thresholds(criterion, stated) if stated else criterion
        weight = profile.weights.get(name, 1.0)
        criteria.append(replace(criterion, weight=weight, label=criterion.label or labels.label(pool.domain, name)))
    return criteria


def outrank(
    criteria: Sequence[Criterion], table: Floats, weights: Sequence[float] | Floats | None = None
) -> Outranking:
    """ELECTRE-III on `table`, which has a column for each of `criteria`. With none, all tie."""
    if not criteria:
        return electre3(np.zeros((len(table), 1)), 1, 0, 0)
    return electre3(
        table,
        [c.weight for c in criteria] if weights is None else weights,
        *([getattr(c, threshold) for c in criteria] for threshold in "qpv"),
        maximise=[c.maximise for c in criteria],
        names=[c.name for c in criteria],
    )


def _criterion(pool: Pool, profile: Profile, name: str) -> Criterion:
    attribute, wish = pool.domain.attributes.get(name), profile.wishes.get(name)
    if name.startswith((REVIEWS, TOPIC)):
        return _from_reviews(pool, profile, name)
    if attribute and attribute.utility:
        utility = pool.domain.functions[attribute.utility]
        found = [None if value is None else utility(value, wish) for value in pool.values(name)]
        return _from_spread(name, "other", found)
    if name in (ADDRESS, OPEN) or (attribute and attribute.kind == "categorical"):
        return _from_matches(pool, name, wish or Wish())
    if attribute:
        return _from_measures(pool, profile, name, attribute)
    if name == RATING:
        shrunk = pool.snapshot.ratings(profile)[1]
        return _from_spread(name, "rating", shrunk[pool.positions], shrunk, least_p=0.3)
    if name == DISTANCE:
        return _from_spread(name, "amount", pool.measured(name, profile), least_p=1.0, maximise=False)
    maximise = registry.offered("criteria")[name].maximise
    return _from_spread(name, "other", pool.measured(name, profile), maximise=maximise)


def _from_reviews(pool: Pool, profile: Profile, name: str) -> Criterion:
    scores, column = pool.scores(name, profile)
    score, low, high, mentions = (
        each[:, column] for each in (scores.score, scores.low, scores.high, scores.counts.mentions)
    )

    def thresholds() -> tuple[float, float, float]:
        heard = mentions > 0
        interval = float(np.median((high - low)[heard]))
        if name.startswith(TOPIC):  # a few kind words must clearly beat silence, which stands at 50
            p = float(np.clip(CLEAR_GAP * score.std(), 8, 16))
        else:  # no gap is clear while it is small beside the scores' own doubt
            p = max(CLEAR_GAP * float(score[heard].std()), interval / 4, 3.0)
        return round(min(interval / 8, p / 12), 2), round(p, 2), round(max(LEAST_REVIEW_VETO, 2.5 * p), 2)

    key = ("thresholds", name, profile.index, *pool.snapshot.recency(profile))
    rows = pool.positions
    q, p, v = pool.snapshot.remember(key, thresholds)
    return Criterion(
        name,
        "reviews",
        score[rows],
        mentions[rows] > 0,
        q,
        p,
        v,
        low=low[rows],
        high=high[rows],
        mentions=mentions[rows],
    )


def _soft_values(pool: Pool, name: str, wish: Wish) -> tuple[list[str], list[str]]:
    """The values that only rank: one of the first list is enough; each of the second counts."""
    if not (wish.any or wish.all or wish.prefer):
        return [], []
    firm = firm_values(pool, name, wish)
    taken = {*firm.any, *firm.all}
    one_of, each = (
        [value for value in values if value not in taken and not pool.left_to_reviews(name, value)]
        for values in (wish.any, wish.all + wish.prefer)
    )
    return one_of, each


def _from_matches(pool: Pool, name: str, wish: Wish) -> Criterion:
    one_of, each = _soft_values(pool, name, wish)
    text = labels.wanted(pool.domain, name, Wish(any=one_of, all=each))
    wanted = [*each, *([""] if one_of else [])]  # "" stands for any one of `one_of`
    shares = [
        has and utilities.categorical(wanted, [v for v in wanted if (has(v) if v else any(map(has, one_of)))])
        for has in offers(pool, name)
    ]
    return replace(_from_spread(name, "match", shares), q=0.0, p=1 / len(wanted), label=text)


def _from_measures(pool: Pool, profile: Profile, name: str, attribute: Attribute) -> Criterion:
    spread, values = pool.snapshot.spread(name), pool.values(name)
    near, terms = profile.wishes.get(name, Wish()).near, attribute.terms
    amounts = [amount_of(value) for value in values]
    all_amounts = all(a is not None or v is None for a, v in zip(amounts, values, strict=True))
    follows_goal = near is None or (
        attribute.kind == "numeric"
        and (0 if attribute.goal == "min" else len(terms) - 1) in accepted_terms(terms, near)
    )
    if (all_amounts and follows_goal) or not terms:
        whole = None if name in pool.supplied else np.array(spread.amounts)
        return _from_spread(name, "amount", amounts, whole, maximise=attribute.goal == "max", relative=0.3)
    preferred = near or terms[0 if attribute.goal == "min" else -1]
    met = accepted_terms(terms, preferred) if profile.index != "paper" else ()

    def utility(places: tuple[int, int]) -> float:
        ends = (preferred if place in met else terms[place] for place in places)
        return sum(utilities.linguistic(term, preferred, terms) for term in ends) / 2

    found = [places and utility(places) for places in map(spread.positions, values)]
    return replace(_from_spread(name, "term", found), q=0.0, p=2.0)


def _from_spread(
    name: str,
    kind: str,
    found: Any,
    whole: Floats | None = None,
    *,
    maximise: bool = True,
    least_p: float = 0.0,
    relative: float = 0.0,
) -> Criterion:
    """Unknown values stand at the median of `whole`, the catalogue, whose spread sets q and p."""
    try:
        values = np.array(found, float)
    except (TypeError, ValueError) as error:
        raise SentiRankError(f"{name}: its utility function must return a number or None.") from error
    known = np.isfinite(values)
    usual = values if whole is None else whole
    usual = usual[np.isfinite(usual)] if np.isfinite(usual).any() else np.zeros(1)
    lower, median, upper = np.percentile(usual, [25, 50, 75])
    spread = min((upper - lower) / 1.35 or np.inf, np.sort(usual).std())  # quartiles ignore one palace
    p = float(f"{max(CLEAR_GAP * spread, least_p, relative * abs(median)):.3g}")
    return Criterion(name, kind, np.where(known, values, median), known, p / 12, p, maximise=maximise)


def _with_thresholds(criterion: Criterion, stated: Thresholds) -> Criterion:
    """Stated thresholds hold, and the derived ones move to stay in order around them."""
    if not stated.model_fields_set:
        return criterion
    ceiling = stated.v if isinstance(stated.v, float) else np.inf
    p = min(max(criterion.p, stated.q or 0), ceiling) if stated.p is None else stated.p
    q = min(criterion.q, p) if stated.q is None else stated.q
    v = criterion.v and max(criterion.v, p) if "v" not in stated.model_fields_set else stated.v
    return replace(criterion, q=q, p=p, v=v if isinstance(v, float) else None)
