"""Votes from opinions, and tallies from votes."""

from collections import Counter
from collections.abc import Collection, Iterator
from typing import Any

from sqlalchemy import Connection, case, func, literal, select

from sentirank.records.opinion import Analysis, Opinion
from sentirank.records.polarity import combined, tone
from sentirank.records.quote import QUOTABLE_LENGTHS
from sentirank.records.review import Review
from sentirank.store.bulk import chunks
from sentirank.store.rows import ALL_TIME, REVIEWS, STARS, UNDATED
from sentirank.store.schema import published, review, tally, vote, was_read
from sentirank.support.wording import LANGUAGE

HALF_WEIGHT_VOTES = 5  # the helpful votes that make a review count one and a half times
_SUMS = "mentions positive negative weight total squares trend_count trend_total trend_squares".split()


def month_of(record: Review) -> int:
    return record.date.year * 12 + record.date.month - 1 if record.date else UNDATED


def summable(value: float) -> float:
    """The nearest multiple of 1/1024. Sums of these are exact, so row order cannot show in them."""
    return round(value * 1024) / 1024


def vote_weight(votes: int) -> float:
    """Helpful votes at most double a review."""
    return summable(1 + votes / (votes + HALF_WEIGHT_VOTES))


def helpfulness(votes: int, total_votes: int | None) -> float | None:
    """The weight in trends: the share of helpful votes, a half if none was cast, None if all were against."""
    if not votes:
        return None if total_votes else 0.5
    return votes / (total_votes or votes)


def votes_of(record: Review, analysis: Analysis, first_sentence: int) -> Iterator[dict[str, Any]]:
    useful = helpfulness(record.votes, record.total_votes)
    sharing = Counter(opinion.sentence for opinion in analysis.opinions)

    def quotability(opinion: Opinion) -> float:
        start, stop = analysis.sentences[opinion.sentence]
        flaws = 0.3 * (stop - start not in QUOTABLE_LENGTHS) + 0.1 * sharing[opinion.sentence]
        return opinion.confidence - flaws - 0.6 * (analysis.language != LANGUAGE)

    for aspect, opinions in analysis.by_aspect().items():
        polarities = [opinion.polarity for opinion in opinions]
        polarity = combined(polarities)
        best = max([o for o in opinions if o.polarity == polarity] or opinions, key=quotability)
        sign = (polarity == "positive") - (polarity == "negative")
        yield {
            "aspect": aspect,
            "month": month_of(record),
            "day": record.date.toordinal() if record.date else None,
            "polarity": polarity,
            "tone": summable(tone(polarities)),
            "weight": vote_weight(record.votes),
            "signed_helpfulness": None if useful is None else sign * useful,
            "sentence_id": first_sentence + best.sentence,
            "quotability": quotability(best),
        }


def retally(connection: Connection, catalogue_id: int, item_ids: Collection[int]) -> None:
    """Count these items' published reviews afresh."""
    for some in chunks(item_ids):
        _retally(connection, catalogue_id, some)


def _retally(connection: Connection, catalogue_id: int, item_ids: list[int]) -> None:
    def how_many(condition: Any) -> Any:
        return func.sum(case((condition, 1), else_=0))

    def total(value: Any) -> Any:
        return func.coalesce(func.sum(value), 0)

    count, zero, v, r = func.count(), literal(0), vote.c, review.c
    trend = v.signed_helpfulness
    of_votes = (
        select(
            *(r.item_id, r.month, v.aspect, count),
            *(how_many(v.polarity == "positive"), how_many(v.polarity == "negative")),
            *(total(v.weight), total(v.weight * v.tone), total(v.weight * v.tone * v.tone)),
            *(func.count(trend), total(trend), total(trend * trend)),
        )
        .join_from(review, vote)
        .group_by(v.aspect)
    )
    of_reviews = select(r.item_id, r.month, literal(REVIEWS), count, how_many(was_read), *[zero] * 7)
    rated, stars = func.count(r.stars), func.round(r.stars * 1024) / 1024.0
    of_stars = select(
        *(r.item_id, r.month, literal(STARS), rated, zero, zero),
        *(rated, total(stars), total(stars * stars), zero, zero, zero),
    )
    names = ["item_id", "month", "aspect", *_SUMS, "catalogue_id"]
    connection.execute(tally.delete().where(tally.c.item_id.in_(item_ids)))
    for query in (of_votes, of_reviews, of_stars):
        monthly = query.where(r.item_id.in_(item_ids), published).group_by(r.item_id, r.month)
        connection.execute(tally.insert().from_select(names, monthly.add_columns(literal(catalogue_id))))
    t = tally.c
    overall = select(t.item_id, literal(ALL_TIME), t.aspect, *(func.sum(t[n]) for n in _SUMS), literal(catalogue_id))
    overall = overall.where(t.item_id.in_(item_ids)).group_by(t.item_id, t.aspect)
    connection.execute(tally.insert().from_select(names, overall))
