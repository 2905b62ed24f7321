"""How firm a ranking is: against chance, and against leaving the reviews out."""

from dataclasses import dataclass, replace

from sentirank.ranking.chances import Chance, Chances, chances_of
from sentirank.ranking.standings import Standings
from sentirank.ranking.table import build_columns
from sentirank.support.wording import say, sentence

LEADERS_COMPARED = 5


@dataclass(frozen=True)
class Sureness:
    leaders: list[Chance]
    close_call: bool
    text: str


@dataclass(frozen=True)
class Shift:
    id: str
    name: str
    with_reviews: int
    without_reviews: int


def sureness(standings: Standings) -> Sureness:
    chances = chances_of(standings)
    if (rival := chances.rival) is None:
        return Sureness(chances.leaders, False, sentence(say("why.alone")))
    leader, key = chances.leaders[0], "sure.close" if chances.close_call else "sure.clear"
    text = say(key, name=leader.name, share=leader.first, rival=rival.name, rival_share=rival.first)
    return Sureness(chances.leaders, chances.close_call, text)


def sureness_lines(found: Sureness) -> list[str]:
    return [found.text, *(say("sure.line", **vars(chance)) for chance in found.leaders), say("sure.method")]


def reviews_changed(standings: Standings) -> list[Shift]:
    """The leaders with and without the reviews, among the same items."""
    if not standings.profile.social:
        profile = standings.profile.model_copy(update={"social": True})
        standings = replace(standings, profile=profile, columns=build_columns(standings.pool, profile))
    without = standings.without_reviews
    return [
        Shift(standings.item(row).id, standings.item(row).name, standings.place(row), without.place(row))
        for row in dict.fromkeys(standings.order(LEADERS_COMPARED) + without.order(LEADERS_COMPARED))
    ]


def shift_lines(shifts: list[Shift]) -> list[str]:
    return [say("explain.shift_head"), *(say("explain.shift", **vars(shift)) for shift in shifts)]


def on_the_pick(standings: Standings, listed: int) -> str | None:
    """A tie for first place, or a close call with another of those listed, in words."""
    if len(standings.pool) < 2:
        return None
    pick, runner_up = standings.order(2)
    name = standings.item(pick).name
    if standings.levels[runner_up] == 1:
        others = int((standings.levels == 1).sum()) - 1
        return say("chat.tie", name=name, rival=standings.item(runner_up).name, count=others)
    chances = Chances(chances_of(standings, briefly=True).leaders[:listed])
    return say("chat.close_call", name=name, rival=chances.rival.name) if chances.rival and chances.close_call else None
