"""The reviews' answer to a question about one item. It is made of counts and quotes, so it invents nothing."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from sentirank.explaining import labels
from sentirank.keeping.evidence import Bearing, most_quotable
from sentirank.keeping.snapshot import Snapshot
from sentirank.reading.model import shipped_model
from sentirank.records.item import Item
from sentirank.records.polarity import combined
from sentirank.records.quote import Quote
from sentirank.support.wording import Wording

say = Wording("evidence")

MOSTLY = 0.7  # of those who take a side
_QUOTES_PER_SIDE = 2


@dataclass(frozen=True)
class Answer:
    question: str
    item: str
    """Its id."""
    text: str
    verdict: str
    """Of the reviews: "yes", "no", "mixed", "unclear" where none takes a side, or "silent"."""
    reviews: int
    """How many bear on the question. One that both affirms and denies it is in neither of the next two."""
    positive: int
    negative: int
    evidence: list[Quote]
    """Every sentence that bears on it, best first. "positive" affirms what was asked, and "negative" denies it."""

    def to_json(self) -> dict[str, Any]:
        return vars(self) | {"evidence": [quote_to_json(quote) for quote in self.evidence]}


def answer(snapshot: Snapshot, item: Item, question: str, on_record: Sequence[str] = ()) -> Answer:
    """`on_record` is what the item's facts say of it, which comes first."""
    searched = without_name(question, item, snapshot.domain.noun)
    found = snapshot.evidence.bearing_on(searched, item.id)
    by_review = defaultdict(list)
    for quote, review in found:
        by_review[review].append(quote.polarity)
    side_of = {review: combined(polarities) for review, polarities in by_review.items()}
    sides = list(side_of.values())
    positive, negative = sides.count("positive"), sides.count("negative")
    verdict = _verdict(sides)
    lines = list(on_record)
    if sides or not on_record:
        counted = [each for each in found if side_of[each.review_row] != "conflict" or not positive + negative]
        lines += [_headline(searched, item, verdict, sides), *_quoted(counted, verdict)]
    evidence = [each.quote for each in found]
    return Answer(question, item.id, "\n".join(lines), verdict, len(sides), positive, negative, evidence)


def is_closed(question: str) -> bool:
    """Whether yes or no can answer it."""
    return bool(re.search(say["words"]["closed_question"], question, re.I))


def without_name(question: str, item: Item, noun: str) -> str:
    """A name would find the sentences that hold it: "is The Quiet Man good for children?"."""
    article = rf"(?i:\b{say['words']['article']}\s+)"
    bare = re.sub(f"^{article}", "", item.name)
    flags = re.I if " " in bare else re.NOFLAG  # "does Roast do a Sunday roast?"
    name = rf"(?i:{re.escape(item.name)})|" * (bare != item.name) + f"{article}?{re.escape(bare)}"
    return re.sub(rf"(?<!\w)(?:{name})(?!\w)", lambda _: say("words.this", noun=noun), question, flags=flags)


def quote_line(quote: Quote) -> str:
    line = labels.quoted(quote.text, quote.polarity)
    return say("quote.dated", quote=line, date=quote.date) if quote.date else line


def quote_to_json(quote: Quote) -> dict[str, Any]:
    date = quote.date and quote.date.isoformat()
    return {
        "text": quote.text,
        "polarity": quote.polarity,
        "date": date,
        "review": quote.review,
        "language": quote.language,
    }


def _verdict(sides: Sequence[str]) -> str:
    positive, negative = sides.count("positive"), sides.count("negative")
    if not positive + negative:
        return "mixed" if "conflict" in sides else "unclear" if sides else "silent"
    share = positive / (positive + negative)
    return "yes" if share >= MOSTLY else "no" if 1 - share >= MOSTLY else "mixed"


def _headline(question: str, item: Item, verdict: str, sides: Sequence[str]) -> str:
    positive, negative = sides.count("positive"), sides.count("negative")
    if verdict in ("silent", "unclear"):
        return say(f"answer.{verdict}", name=item.name, count=len(sides))
    if not positive + negative:
        return say("answer.both", count=sides.count("conflict"))
    # To bear out "I'm worried about noise" is no good news.
    form = "closed" if is_closed(question) else "open" if shipped_model().asked(question).is_desirable else "feared"
    agreeing = positive if verdict == "yes" else negative
    key = verdict if verdict == "mixed" or agreeing == len(sides) else f"mostly_{verdict}"
    return say(f"{form}.{key}", count=len(sides), positive=positive, negative=negative)


def _quoted(found: list[Bearing], verdict: str) -> list[str]:
    sides = {"unclear": ["neutral"], "no": ["negative", "positive"]}.get(verdict, ["positive", "negative"])
    lines: list[str] = []
    for side in sides:
        best_of_each: dict[int, Quote] = {}
        for quote, review in found:
            if quote.polarity == side:
                best_of_each.setdefault(review, quote)
        lines += map(quote_line, most_quotable(list(best_of_each.values()), _QUOTES_PER_SIDE))
    return lines
