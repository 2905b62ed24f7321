"""From a catalogue and a profile to a ranking: narrow, build the table, outrank, say why."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

import numpy as np

from sentirank.electre.outranking import check_size
from sentirank.keeping.snapshot import Snapshot
from sentirank.ranking import notes
from sentirank.ranking.narrowing import FAILS, MAY_FIT, UNKNOWN, Condition, conditions, distance_from_fitting
from sentirank.ranking.pool import Candidate, Pool
from sentirank.ranking.results import Ranked, Ranking
from sentirank.ranking.standings import Standings
from sentirank.ranking.table import Criterion, build_criteria
from sentirank.ranking.wishes import checked
from sentirank.records.profile import Profile
from sentirank.support import registry
from sentirank.support.errors import SentiRankError
from sentirank.support.wording import joined, say, sentence

ELECTRE = "electre"
NEAR_MISSES = 5
_NEAR_MISS_POOL = 200


def rank(
    snapshot: Snapshot,
    profile: Profile,
    *,
    group: Mapping[str, Profile] | None = None,
    candidates: Iterable[Candidate] | None = None,
    top: int | None = None,
    method: str = ELECTRE,
) -> Ranking:
    """With a `group`, everyone's musts hold and everyone has an equal say."""
    if top is not None and top < 0:
        raise SentiRankError("top must be 0 or more.")
    ranker = registry.choose("ranker", method.lower(), dict.fromkeys((ELECTRE, "electre3", "electre-iii")))
    profile = checked(snapshot.domain, profile)
    shared = {"social": profile.social} | ({"origin": profile.origin} if profile.origin else {})
    members = {name: checked(snapshot.domain, each).model_copy(update=shared) for name, each in (group or {}).items()}
    speaks = profile.wishes or profile.weights or profile.topics or not members
    people = members | ({say("words.you"): profile} if speaks else {})
    everyone = Pool.of(snapshot, candidates, [key for each in (profile, *members.values()) for key in each.exclude])
    asked = [condition for each in people.values() for condition in conditions(everyone, each)]
    rows = np.flatnonzero(np.all([c.met for c in asked], axis=0)) if asked else np.arange(len(everyone))
    check_size(considered := len(rows))
    said = [note for each in people.values() for note in notes.on_wishes(everyone, each)]
    nearness = None
    if len(everyone) and not considered:
        distance = distance_from_fitting(asked)
        rows = np.sort(np.argsort(distance, kind="stable")[:_NEAR_MISS_POOL])
        nearness = np.unique(distance[rows], return_inverse=True)[1] + 1
        said += notes.on_emptiness(everyone, asked)
    pool = everyone.subset(rows)
    standings = Standings(pool, profile, _criteria(pool, people) if len(pool) else [], nearness)
    correlation = None
    if ranker and considered and standings.criteria:
        standings, correlation = _second_opinion(standings, ranker)
    listed = _listed(
        standings, [replace(c, verdicts=c.verdicts[rows]) for c in asked], top if considered else NEAR_MISSES
    )
    if members and considered:
        said += notes.on_compromise(standings, members)
    return Ranking(
        catalogue=snapshot.name,
        profile=profile,
        considered=considered,
        ranking=listed if considered else [],
        near_misses=[] if considered else listed,
        notes=list(dict.fromkeys(said)),
        fictional=snapshot.fictional,
        unknown_candidates=everyone.unknown_ids,
        standings=standings,
        method=method.lower(),
        correlation=correlation,
    )


def _criteria(pool: Pool, people: Mapping[str, Profile]) -> list[Criterion]:
    if len(people) == 1:
        return build_criteria(pool, *people.values())
    merged: dict[str, Criterion] = {}
    for person, profile in people.items():
        own = build_criteria(pool, profile)
        total = sum(criterion.weight for criterion in own)
        for criterion in own:
            share, same = criterion.weight / total, merged.get(criterion.name)
            if same and np.array_equal(same.values, criterion.values):
                merged[same.name] = replace(same, weight=same.weight + share)
            else:
                name = f"{criterion.name} ({person})" if same else criterion.name
                merged[name] = replace(criterion, name=name, weight=share)
    return list(merged.values())


def _second_opinion(standings: Standings, ranker: object) -> tuple[Standings, float | None]:
    assert callable(ranker)
    criteria = standings.criteria
    gains = np.array([c.gains for c in criteria]).T
    weights, q, p = (np.array([getattr(c, name) for c in criteria]) for name in ("weight", "q", "p"))
    merit = np.round(np.asarray(ranker(gains, weights / weights.sum(), q, p), float), 10)
    ranks = np.unique(-merit, return_inverse=True)[1] + 1
    places = [_mid_places(each) for each in (ranks, standings.ranks)]
    varied = all(each.std() > 0 for each in places)
    return replace(standings, other_ranks=ranks), round(float(np.corrcoef(places)[0, 1]), 3) if varied else None


def _mid_places(ranks: np.ndarray) -> np.ndarray:
    ordered = np.sort(ranks)
    return np.asarray((np.searchsorted(ordered, ranks) + np.searchsorted(ordered, ranks, "right")) / 2)


def _listed(standings: Standings, asked: Sequence[Condition], top: int | None) -> list[Ranked]:
    rows, ranks = standings.order(top), standings.ranks
    sharing = np.bincount(ranks)
    listed = []
    for row, why in zip(rows, standings.why(rows), strict=True):
        may_fit = [c.text for c in asked if c.verdicts[row] == MAY_FIT]
        misses = [c.text for c in asked if c.verdicts[row] == FAILS]
        misses += [say("why.unrecorded", wish=c.text) for c in asked if c.verdicts[row] == UNKNOWN]
        marks = [
            sentence(say(key, wishes=joined(each)))
            for key, each in (("why.misses", misses), ("why.may_fit", may_fit))
            if each
        ]
        attributes, item = standings.pool.attributes[row], standings.item(row)
        listed.append(
            Ranked(
                rank=int(ranks[row]),
                id=item.id,
                name=item.name,
                attributes={name: _copied(attributes.get(name)) for name in standings.pool.domain.attributes},
                criteria={c.name: float(c.values[row]) if c.known[row] else None for c in standings.criteria},
                why=" ".join([*marks, why]),
                reviews=standings.reviews(row),
                mentions={c.name: int(np.ceil(c.mentions[row])) for c in standings.criteria if c.mentions is not None},
                tied=bool(sharing[ranks[row]] > 1),
                may_fit=may_fit,
                misses=misses,
            )
        )
    return listed


def _copied(value: object) -> object:
    """A caller may change its results; the snapshot's lists are shared."""
    return value.copy() if isinstance(value, list | dict) else value
