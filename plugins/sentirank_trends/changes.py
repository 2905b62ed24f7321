"""Changes of opinion that matter: each monthly series' likeliest break, if it is beyond noise and large enough."""

from collections import defaultdict
from collections.abc import Mapping
from datetime import date
from itertools import islice
from statistics import NormalDist
from typing import Any, NamedTuple

import numpy as np

from sentirank import plugin
from sentirank.plugin import Domain, Snapshot
from sentirank_trends.series import Series, Sums, aspect_label, groups, label, summed

say = plugin.Wording("sentences", __package__)

FALSE_ALARMS = 0.04  # per series
FEWEST_ON_EACH_SIDE = 5
LEAST_SHIFT = 0.1  # in the share of praise: with enough reviews, a shift that nobody would notice is beyond noise
MOST_INDEPENDENT_CUTS = 40  # neighbouring cuts test almost the same thing, so the correction stops growing
QUOTED_ITEMS = 20  # of a group, the most reviewed
QUOTES = 2
QUOTE_CHARACTERS = 150
_LEAST_SHARE = 1e-9  # keeps logarithms finite


class Break(NamedTuple):
    month: int
    """The last month before it."""
    before: float
    after: float


class Change(NamedTuple):
    group: str
    aspect: str
    month: str
    """The last month before the change."""
    before: float
    after: float
    quotes: list[str]

    @property
    def fell(self) -> bool:
        return self.after < self.before

    def sentence(self, domain: Domain, key: str | None = None) -> str:
        when = date.fromisoformat(f"{self.month}-01").strftime("%B %Y")
        words = self._asdict() | {"month": when, "aspect": aspect_label(domain, self.aspect)}
        return say(key or ("change.fell" if self.fell else "change.rose"), **words)

    def lines(self, domain: Domain) -> list[str]:
        quoted = (f"  “{' '.join(quote.split())[:QUOTE_CHARACTERS]}”" for quote in self.quotes)
        return [self.sentence(domain), *quoted]


def find_break(series: Mapping[int, Sums], false_alarms: float = FALSE_ALARMS) -> Break | None:
    """Where the mean changes, from the sums by month.

    The test is a binomial likelihood ratio, which copes with blame being rare, with Bonferroni's
    correction for the months that were tried.
    """
    months = sorted(series)
    count, total, squares = np.array([series[month] for month in months], float).cumsum(axis=0).T
    cuts = np.flatnonzero((count >= FEWEST_ON_EACH_SIDE) & (count[-1] - count >= FEWEST_ON_EACH_SIDE))
    if not len(cuts) or not squares[-1]:
        return None
    sizes = np.array([count[cuts], count[-1] - count[cuts]])
    means = np.array([total[cuts], total[-1] - total[cuts]]) / sizes
    scale = np.sqrt(squares[-1] / count[-1])  # makes a vote's variance the binomial one

    def as_share(mean: Any) -> Any:
        return np.clip((1 + mean / scale) / 2, _LEAST_SHARE, 1 - _LEAST_SHARE)

    share = as_share(means)
    overall = as_share(total[-1] / count[-1])
    divergence = share * np.log(share / overall) + (1 - share) * np.log((1 - share) / (1 - overall))
    likelihood_ratio = (2 * sizes * divergence).sum(axis=0)
    best = likelihood_ratio.argmax()
    if likelihood_ratio[best] < NormalDist().inv_cdf(false_alarms / 2 / min(len(cuts), MOST_INDEPENDENT_CUTS)) ** 2:
        return None
    if np.ptp(share[:, best]) < LEAST_SHIFT:
        return None
    before, after = means[:, best].tolist()
    return Break(months[cuts[best]], round(before, 2), round(after, 2))


def in_groups(snapshot: Snapshot, by: str | None) -> list[Change]:
    members = groups(snapshot, by)
    sums, _ = summed(snapshot, by)
    found = []
    for (group, aspect), series in sorted(sums.items()):
        if broke := find_break(series):
            month, before, after = broke
            side = "negative" if after < before else "positive"
            most_reviewed = sorted(members[group], key=lambda key: -snapshot.reviews[snapshot.position[key]])[
                :QUOTED_ITEMS
            ]
            quotes = (
                q.text
                for key in most_reviewed
                for q in plugin.dated_quotes(snapshot, key, aspect, side, (month + 1, None))
            )
            found.append(Change(group, aspect, label(month, "month"), before, after, list(islice(quotes, QUOTES))))
    return found


def of_item(snapshot: Snapshot, item_id: str, false_alarms: float) -> list[Change]:
    """Largest fall first."""
    series: dict[str, Series] = defaultdict(dict)
    name = snapshot.items[snapshot.position[item_id]].name
    for _, aspect, month, count, total, squares in plugin.vote_sums(snapshot, {name: [item_id]}).rows:
        series[aspect][month] = Sums(count, total, squares)
    found = []
    for aspect, months in series.items():
        if not snapshot.domain.aspects[aspect].overall and (broke := find_break(months, false_alarms)):
            found.append(Change(name, aspect, label(broke.month, "month"), broke.before, broke.after, quotes=[]))
    return sorted(found, key=lambda change: change.after - change.before)
