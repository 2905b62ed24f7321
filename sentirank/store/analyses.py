"""What reviews were read to say: their sentences, opinions, votes and vectors."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from sqlalchemy import Connection, Table, select

from sentirank.records.meaning import Meanings
from sentirank.records.opinion import Analysis, Opinion, Span
from sentirank.records.review import Review
from sentirank.store.bulk import chunks, insert, next_id
from sentirank.store.schema import meaning, opinion, review, sentence, vote
from sentirank.store.tallies import votes_of


class Placed(NamedTuple):
    row: int
    item_row: int
    review: Review
    analysis: Analysis


def add(connection: Connection, reviews: Sequence[Placed]) -> None:
    first_sentence = next_id(connection, sentence)
    rows: dict[Table, list[dict[str, Any]]] = {sentence: [], opinion: [], vote: [], meaning: []}
    for review_id, item_id, record, analysis in reviews:
        rows[sentence] += [
            {"id": number, "review_id": review_id, "start": start, "stop": stop}
            for number, (start, stop) in enumerate(analysis.sentences, first_sentence)
        ]
        rows[opinion] += [
            {"sentence_id": first_sentence + index, "aspect": aspect, "polarity": polarity, "confidence": sure}
            for index, aspect, polarity, sure in analysis.opinions
        ]
        owners = {"review_id": review_id, "item_id": item_id}
        rows[vote] += [each | owners for each in votes_of(record, analysis, first_sentence)]
        if analysis.meanings:
            rows[meaning].append(
                {"review_id": review_id, "first_sentence": first_sentence, **analysis.meanings._asdict()}
            )
        first_sentence += len(analysis.sentences)
    for table, values in rows.items():
        insert(connection, table, values)


def by_text(connection: Connection, review_rows: Iterable[int], fingerprint: str) -> dict[str, Analysis]:
    """The stored analyses of these reviews, so that a text need not be read twice."""
    found: dict[str, Analysis] = {}
    for some in chunks(review_rows):
        texts = select(review.c.id, review.c.text, review.c.language).where(review.c.fingerprint == fingerprint)
        analyses: dict[int, Analysis] = {}
        for row, text, language in connection.execute(texts.where(review.c.id.in_(some))):
            analyses[row] = found[text] = Analysis(language)
        for each in connection.execute(select(meaning).where(meaning.c.review_id.in_(analyses))):
            analyses[each.review_id].meanings = Meanings(each.head, each.vectors)
        sentences = (
            select(sentence, opinion).outerjoin_from(sentence, opinion).where(sentence.c.review_id.in_(analyses))
        )
        previous = None
        for each in connection.execute(sentences.order_by(sentence.c.id)):
            analysis = analyses[each.review_id]
            if each.id != previous:
                analysis.sentences.append(Span(each.start, each.stop))
            if each.aspect:
                latest = len(analysis.sentences) - 1
                analysis.opinions.append(Opinion(latest, each.aspect, each.polarity, each.confidence))
            previous = each.id
    return found
