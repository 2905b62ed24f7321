"""The remarks beside a ranking."""

from collections.abc import Iterator

from sentirank.explaining import labels
from sentirank.keeping.snapshot import Snapshot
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
        notes += _on_emptiness(outcome.emptiness, outcome.standings.pool.snapshot)
    if outcome.screened:
        notes.append(say("notes.screened", count=outcome.considered, nouns=plural(noun), kept=outcome.screened))
    notes += [_on_concession(outcome.standings, concession) for concession in outcome.concessions]
    return list(dict.fromkeys(notes))


def caveat_note(caveat: Caveat, noun: str) -> str:
    value = figure(caveat.value) if isinstance(caveat.value, float) else caveat.value
    return say(f"notes.{caveat.kind}", noun=noun, label=caveat.criterion and caveat.criterion.label, value=value)


def _on_emptiness(found: Impasse | WayOut, snapshot: Snapshot) -> Iterator[str]:
    if isinstance(found, Impasse):
        yield say("notes.empty", wishes=joined(labels.requirement(each, snapshot) for each in found.conditions))
        return
    yield say("notes.emptied", wish=labels.requirement(found.condition, snapshot))
    nouns = plural(snapshot.domain.noun, found.count)
    if found.stretched:
        wish = labels.limits(found.condition.criterion, found.stretched, snapshot.currency)
        yield say("notes.stretch", wish=wish, count=found.count, nouns=nouns)
    elif not found.condition.firm:
        yield say("notes.without", count=found.count, nouns=nouns)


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
