"""The cards of a ranking: a few facts, score bars, and a quote for and against."""

from collections.abc import Sequence

from sentirank.chat.reply import Bar, Card
from sentirank.explaining import labels
from sentirank.explaining.portrait import facts_line, review_count
from sentirank.explaining.results import Ranked, Ranking
from sentirank.ranking.column import Column
from sentirank.ranking.criteria.topic import TopicCriterion
from sentirank.ranking.standings import Standings
from sentirank.support.wording import plural, say

MOST_BARS = 6


def cards_for(ranking: Ranking, earlier: Sequence[str] = ()) -> list[Card]:
    """`earlier` are the ids of the first page as it was last shown."""
    standings, cards = ranking.standings, []
    columns = _worth_a_bar(standings)
    for ranked in ranking.shown:
        item = standings.item(standings.row_of(ranked.id))
        scored = [column for column in columns if ranked.criteria[column.name] is not None]
        # A complaint about a topic was asked for; otherwise the weakest score needs its evidence most.
        weakest_first = sorted(scored, key=lambda column: (not _is_topic(column), ranked.criteria[column.name]))
        cards.append(
            Card(
                item=ranked,
                number=ranked.rank,
                facts=[*facts_line(standings.pool, ranking.profile, item), review_count(standings.pool, item)],
                bars=[Bar(_label(each), ranked.criteria[each.name], ranked.mentions[each.name]) for each in columns],
                moved=_moved(ranked, earlier),
                praise=_first_quote(standings, ranked, scored, "positive"),
                blame=_first_quote(standings, ranked, weakest_first, "negative"),
            )
        )
    return cards


def heading(ranking: Ranking, later_page: bool = False) -> list[str]:
    noun = ranking.standings.pool.domain.noun
    if later_page and ranking.shown:
        return [say("chat.next", count=ranking.considered, nouns=plural(noun))]
    if ranking.considered:
        return [say("chat.fitting", count=ranking.considered, noun=noun, nouns=plural(noun))]
    if ranking.shown:
        return [say("chat.near_misses", count=len(ranking.shown))]
    return [] if ranking.notes else [say("chat.none")]


def _worth_a_bar(standings: Standings) -> list[Column]:
    """The weightiest, then the most spoken of. The verdict on the whole gets one only if it was asked for."""
    scored = [(column, column.mentions.sum()) for column in standings.columns if column.mentions is not None]
    stated = standings.profile.weights
    telling = [each for each in scored if not each[0].criterion.general or stated.get(each[0].name, 1) > 1]
    by_interest = sorted(telling or scored, key=lambda each: (-each[0].weight, -each[1]))
    return [column for column, _ in by_interest[:MOST_BARS]]


def _is_topic(column: Column) -> bool:
    return isinstance(column.criterion, TopicCriterion)


def _label(column: Column) -> str:
    label = column.criterion.label
    return labels.whose(column, say("wish.topic", topic=label) if _is_topic(column) else label)


def _moved(ranked: Ranked, earlier: Sequence[str]) -> int | None:
    if not earlier:
        return 0
    return earlier.index(ranked.id) + 1 - ranked.rank if ranked.id in earlier else None


def _first_quote(standings: Standings, ranked: Ranked, columns: list[Column], polarity: str) -> str | None:
    for column in columns:
        for quote in column.criterion.quotes(standings.pool, standings.profile, ranked.id, polarity, 1):
            return labels.shortened(quote.text)
    return None
