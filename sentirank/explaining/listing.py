"""An outcome as the ranking that callers get: its leaders, each with its reason, and the notes."""

from math import ceil

import numpy as np

from sentirank.explaining import labels
from sentirank.explaining.notes import notes_on
from sentirank.explaining.reasons import why_lines
from sentirank.explaining.results import Ranked, Ranking
from sentirank.ranking.conditions import FAILS, MAY_FIT, UNKNOWN
from sentirank.ranking.ranker import Outcome
from sentirank.records.item import value_to_json
from sentirank.support.errors import SentiRankError
from sentirank.support.wording import joined, say, sentence

NEAR_MISSES = 5


def listing(outcome: Outcome, top: int | None) -> Ranking:
    if top is not None and top < 0:
        raise SentiRankError(say("faults.negative_top"))
    standings = outcome.standings
    rows = standings.order(top if outcome.considered else NEAR_MISSES)
    sharing = np.bincount(standings.ranks)
    listed = [
        _ranked(outcome, row, why, tied=bool(sharing[standings.ranks[row]] > 1))
        for row, why in zip(rows, why_lines(standings, rows), strict=True)
    ]
    return Ranking(
        catalogue=standings.pool.snapshot.name,
        profile=standings.profile,
        considered=outcome.considered,
        ranking=listed if outcome.considered else [],
        near_misses=[] if outcome.considered else listed,
        notes=notes_on(outcome),
        fictional=standings.pool.snapshot.fictional,
        unknown_candidates=standings.pool.unknown_ids,
        outcome=outcome,
        method=outcome.method,
        correlation=outcome.correlation,
    )


def _ranked(outcome: Outcome, row: int, why: str, tied: bool) -> Ranked:
    standings, item = outcome.standings, outcome.standings.item(row)

    def wishes(verdict: int) -> list[str]:
        return [labels.requirement(each) for each in outcome.conditions if each.verdicts[row] == verdict]

    may_fit = wishes(MAY_FIT)
    misses = wishes(FAILS) + [say("why.unrecorded", wish=wish) for wish in wishes(UNKNOWN)]
    marks = [
        sentence(say(key, wishes=joined(listed)))
        for key, listed in (("why.misses", misses), ("why.may_fit", may_fit))
        if listed
    ]
    return Ranked(
        rank=int(standings.ranks[row]),
        id=item.id,
        name=item.name,
        attributes={name: value_to_json(item.attributes.get(name)) for name in standings.pool.domain.attributes},
        criteria={each.name: float(each.values[row]) if each.known[row] else None for each in standings.columns},
        why=" ".join([*marks, why]),
        reviews=standings.review_count(row),
        mentions={each.name: ceil(each.mentions[row]) for each in standings.columns if each.mentions is not None},
        tied=tied,
        may_fit=may_fit,
        misses=misses,
    )
