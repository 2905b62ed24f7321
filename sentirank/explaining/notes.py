"""The remarks beside a ranking."""

from collections.abc import Iterator

from sentirank.explaining import labels
from sentirank.ranking.compromise import Concession
from sentirank.ranking.criteria.base import Caveat
from sentirank.ranking.narrowing import Impasse, WayOut
from sentirank.ranking.ranker import Outcome
from sentirank.ranking.standings import Standings
from sentirank.support.wording import figure, joined, plural, say


def notes_on(outcome: Outcome) -> list[str]:
    noun = outcome.standings.pool.domain.noun
    notes = [caveat_note(caveat, noun) for caveat in outcome.caveats]
    if outcome.emptiness:
        notes += _on_emptiness(outcome.emptiness, noun)
    notes += [_on_concession(outcome.standings, concession) for concession in outcome.concessions]
    return list(dict.fromkeys(notes))


def caveat_note(caveat: Caveat, noun: str) -> str:
    value = figure(caveat.value) if isinstance(caveat.value, float) else caveat.value
    return say(f"notes.{caveat.kind}", noun=noun, label=caveat.criterion and caveat.criterion.label, value=value)


def _on_emptiness(found: Impasse | WayOut, noun: str) -> Iterator[str]:
    if isinstance(found, Impasse):
        yield say("notes.empty", wishes=joined(map(labels.requirement, found.conditions)))
        return
    yield say("notes.emptied", wish=labels.requirement(found.condition))
    nouns = plural(noun, found.count)
    if found.stretch is None:
        yield say("notes.without", count=found.count, nouns=nouns)
    else:
        criterion = found.condition.criterion
        least_shown = 10.0**-criterion.decimals
        by = labels.amount(criterion, max(found.stretch, least_shown))
        yield say("notes.stretch", by=by, count=found.count, nouns=nouns)


def _on_concession(standings: Standings, concession: Concession) -> str:
    if concession.lost is None:
        return say("notes.content", person=concession.person)
    (chosen,) = standings.order(1)
    return say(
        "notes.gives_up",
        person=concession.person,
        label=labels.heading(concession.lost),
        name=standings.item(concession.theirs).name,
        theirs=labels.cell(standings, concession.lost, concession.theirs),
        ours=labels.cell(standings, concession.lost, chosen),
    )
