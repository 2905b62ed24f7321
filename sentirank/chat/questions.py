"""The one question most worth asking: the one whose answer would most change the top five."""

from collections import Counter
from collections.abc import Iterator

import numpy as np

from sentirank.chat.beliefs import Beliefs, change_in
from sentirank.chat.encoding import act_to_json
from sentirank.chat.state import PAGE, Option, Question, Wants
from sentirank.explaining import labels
from sentirank.ranking.criteria import criterion_named
from sentirank.ranking.pool import Pool
from sentirank.ranking.standings import Standings
from sentirank.records.profile import Wish
from sentirank.support.wording import joined, say
from sentirank.understanding.acts import Answer, Want

CARES = 0.5  # the chance that someone who has not named a cuisine has one in mind
VALUES_WEIGHED, VALUES_NAMED = 6, 3
_MOST_LOOKED_AT = 2000


def best_question(standings: Standings, wants: Wants, asked: list[str]) -> Question | None:
    """None if no answer would change anything."""
    if len(standings.pool) < 2:
        return None
    options = list(_on_attributes(standings, wants, asked)) if len(standings.pool) > PAGE else []
    if len(standings.columns) > 1 and (tradeoff := Beliefs(standings, wants).tradeoff(asked)):
        options.append(tradeoff)
    change, question = max(options, key=lambda option: option[0], default=(0, None))
    return question if change > 0 else None


def where_from(pool: Pool) -> Question | None:
    if pool.records(pool.domain.location):
        return Question(kind="origin", text=say("ask.origin", noun=pool.domain.noun))
    return Question(kind="origin", text=say("ask.address")) if pool.snapshot.facts.has_addresses else None


def _on_attributes(standings: Standings, wants: Wants, asked: list[str]) -> Iterator[tuple[float, Question]]:
    pool, profile = standings.pool, wants.profile
    # A value's share and its best items show among the first few thousand.
    order = standings.by_class[:_MOST_LOOKED_AT].tolist()
    leading = pool.subset(np.sort(order))
    for name, attribute in pool.domain.attributes.items():
        weighed = name in profile.weights and name not in wants.learned
        askable = not attribute.tags and (attribute.kind == "categorical" or attribute.terms)
        if not askable or weighed or name in profile.wishes or name in asked:
            continue
        values = dict(zip(sorted(order), _values_or_terms(leading, name), strict=True))
        common = Counter(value for each in values.values() for value in each).most_common(VALUES_WEIGHED)
        if len(common) > 1:
            total = sum(count for _, count in common)
            change = sum(
                count / total * change_in(order[:PAGE], [row for row in order if value in values[row]][:PAGE])
                for value, count in common
            )
            yield CARES * change, _on_attribute(pool, name, [value for value, _ in common[:VALUES_NAMED]])


def _values_or_terms(pool: Pool, name: str) -> list[list[str]]:
    attribute = pool.domain.attributes[name]
    if not attribute.measured:
        return [value or [] for value in pool.values(name)]
    return [[attribute.terms[first]] if 0 <= first == last else [] for first, last in pool.term_places(name).tolist()]


def _on_attribute(pool: Pool, name: str, examples: list[str]) -> Question:
    criterion, measured = criterion_named(pool.domain, name), pool.domain.attributes[name].measured
    options = [
        Option(
            text=labels.wanted(criterion, Wish(near=value) if measured else Wish(any=[value]), pool.snapshot),
            acts=[act_to_json(Want(name, (value,)))],
        )
        for value in (value[:200] for value in examples)
    ]
    text = say("ask.attribute", label=criterion.label, values=joined([each.text for each in options], "or"))
    options.append(Option(text=say("ask.any"), acts=[act_to_json(Answer("any"))]))
    return Question(kind="attribute", about=[name], text=text[:2000], options=options)
