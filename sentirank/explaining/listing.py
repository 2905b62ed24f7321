"""An outcome as the ranking that callers get: its leaders, each with its reason, and the notes."""

from collections.abc import Iterator
from math import ceil

from sentirank.explaining import labels
from sentirank.explaining.descriptions import attributes_of, price_text
from sentirank.explaining.notes import notes_on
from sentirank.explaining.reasons import why_lines
from sentirank.explaining.results import Ranked, Ranking
from sentirank.ranking.conditions import FAILS, MAY_FIT, REVIEWERS_SAY, UNKNOWN
from sentirank.ranking.criteria.topic import TopicCriterion
from sentirank.ranking.ranker import Outcome
from sentirank.support.errors import SentiRankError
from sentirank.support.wording import Wording, joined, say, sentence

paging = Wording("workload")

NEAR_MISSES = 5


def listing(outcome: Outcome, top: int | None, offset: int = 0) -> Ranking:
    """`top` items, after the first `offset`. Near misses have only one page."""
    if top is not None and top < 0:
        raise SentiRankError(say("faults.negative_top"))
    if offset < 0:
        raise SentiRankError(paging("paging.negative_offset"))
    if not outcome.considered:
        top, offset = NEAR_MISSES, 0
    standings = outcome.standings
    rows = standings.order(None if top is None else offset + top)[offset:]
    with_whys = zip(rows, why_lines(standings, rows), strict=True)
    listed = [_ranked(outcome, row, place, why) for place, (row, why) in enumerate(with_whys, offset + 1)]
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
        screened=outcome.screened,
        offset=offset,
        currency=standings.pool.snapshot.currency,
        method=outcome.method,
        correlation=standings.correlation if outcome.considered else None,
    )


def _ranked(outcome: Outcome, row: int, place: int, why: str) -> Ranked:
    standings, item = outcome.standings, outcome.standings.item(row)

    def wishes(verdict: int) -> list[str]:
        return [
            labels.requirement(each, standings.pool.snapshot)
            for each in outcome.conditions
            if each.verdicts[row] == verdict
        ]

    may_fit = wishes(MAY_FIT)
    misses = wishes(FAILS) + [say("why.unrecorded", wish=wish) for wish in wishes(UNKNOWN)]
    marks = [
        sentence(say(key, wishes=joined(listed)))
        for key, listed in (("why.misses", misses), ("why.may_fit", may_fit))
        if listed
    ]
    return Ranked(
        rank=place,
        id=item.id,
        name=item.name,
        attributes=attributes_of(standings.pool.snapshot, item),
        price_text=price_text(standings.pool.snapshot, item),
        link=item.link,
        criteria={each.name: float(each.values[row]) if each.known[row] else None for each in standings.columns},
        why=" ".join([*marks, *_hearsay(outcome, row), why]),
        reviews=standings.review_count(row),
        mentions={each.name: ceil(each.mentions[row]) for each in standings.columns if each.mentions is not None},
        level=int(standings.levels[row]),
        tied=bool(standings.sharing[row] > 1),
        may_fit=may_fit,
        reviewers_say=wishes(REVIEWERS_SAY),
        misses=misses,
    )


def _hearsay(outcome: Outcome, row: int) -> Iterator[str]:
    standings = outcome.standings
    for condition in (each for each in outcome.conditions if each.verdicts[row] == REVIEWERS_SAY):
        for value in condition.wish.any:
            topic = TopicCriterion(standings.pool.domain, value)
            for quote in topic.quotes(standings.pool, standings.profile, standings.item(row).id, "positive", 1):
                yield say("why.reviewers_say", wish=value, quote=labels.shortened(quote.text))
        if condition.firm:
            yield say("why.check_it")
