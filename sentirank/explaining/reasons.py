"""One line on why an item stands where it does."""

from collections.abc import Sequence

from sentirank.explaining import labels
from sentirank.ranking.reasons import Reasons, reasons_for
from sentirank.ranking.standings import Standings
from sentirank.support.wording import joined, say, sentence

FEW_REVIEWS = 3


def why_lines(standings: Standings, rows: Sequence[int]) -> list[str]:
    return [_line(standings, row, reasons) for row, reasons in zip(rows, reasons_for(standings, rows), strict=True)]


def _line(standings: Standings, row: int, reasons: Reasons) -> str:
    parts = [
        say("why.matches" if column.values[row] == 1 else "why.partly", wish=labels.heading(column))
        for column in reasons.matches
    ]
    for key, columns in (("why.best", reasons.best), ("why.ahead", reasons.ahead), ("why.behind", reasons.behind)):
        if columns:
            named = (f"{labels.heading(column)} ({labels.cell(standings, column, row)})" for column in columns)
            parts.append(say(key, criteria=joined(named)))
    if not parts:
        parts.append(say("why.alone" if len(standings.pool) == 1 else "why.middling"))
    if (count := standings.review_count(row)) <= FEW_REVIEWS:
        parts.append(say("why.few_reviews", count=count) if count else say("why.no_reviews"))
    return sentence("; ".join(parts))
