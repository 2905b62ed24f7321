"""Trade-offs: which to ask about, and what the answers say of a person's weights.

The unknown weights are a cloud of guesses. Each guess orders the items by a weighted sum,
which stands in for ELECTRE-III so that a thousand guesses cost less than one ranking.
"""

from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sentirank.chat.encoding import act_to_json
from sentirank.chat.state import PAGE, Option, Question, Wants
from sentirank.explaining import labels
from sentirank.ranking.column import Scale
from sentirank.ranking.gaps import Gap, gaps_between
from sentirank.ranking.standings import Standings
from sentirank.scoring.scores import Floats
from sentirank.support.wording import joined, say
from sentirank.understanding.acts import Answer

GUESSES = 1500
LEADERS = 60
SLIP = 0.02  # the chance that an answer goes against the person's own weights
LEAST_DOUBT = 0.05  # no trade-off is asked once one item is this near to certain
STATED_WOBBLE = 0.2  # standard deviation of the log of a weight that the person gave
OPEN_SHAPE = 0.7  # of the gamma distribution of any other: most people care about a few things
MOST_CONTENDERS, LEAST_CHANCE = 7, 0.003
GAINS_NAMED = 2
FAIREST_ODDS = 2.5  # past this ratio of one side's gains to the other's, nobody would hesitate
LEAST_GAIN = 0.3  # of p: less is not worth anyone's thought
_TRIALS, _RANKED_WHOLE = 8, 300
_LEAST_WEIGHT = 0.01


class Beliefs:
    def __init__(self, standings: Standings, wants: Wants) -> None:
        self.standings = standings
        columns = standings.columns
        pairs = ((standings.pool.row_of(winner), standings.pool.row_of(loser)) for winner, loser in wants.choices)
        answers = [(winner, loser) for winner, loser in pairs if winner is not None and loser is not None]
        self.rows = list(dict.fromkeys([*standings.order(LEADERS), *(row for pair in answers for row in pair)]))
        merits = np.array([column.in_steps(column.gains[self.rows]) for column in columns])
        self.open = np.array([each.name in wants.learned or each.name not in wants.profile.weights for each in columns])
        usual = np.array([column.criterion.usual_weight or 1 for column in columns])
        random = np.random.default_rng(0)
        stated = standings.weights * random.lognormal(0, STATED_WOBBLE, (GUESSES, len(columns)))
        self.weights = np.where(self.open, random.gamma(OPEN_SHAPE, 1 / OPEN_SHAPE, stated.shape) * usual, stated)
        self.weights /= self.weights.sum(1, keepdims=True)
        self.utility = self.weights @ merits
        self.chance = np.ones(GUESSES)
        for winner, loser in answers:
            self.chance *= np.where(self._prefers(self.rows.index(winner), self.rows.index(loser)), 1 - SLIP, SLIP)
        self.chance /= self.chance.sum()
        self._favourite = self.utility.argmax(1)
        self.best = np.bincount(self._favourite, self.chance, len(self.rows))

    def tradeoff(self, asked: list[str]) -> tuple[float, Question] | None:
        """The pair whose answer says most of which item is best, and the change that it may bring."""
        if self.best.max() > 1 - LEAST_DOUBT:
            return None
        likeliest = np.argsort(-self.best, kind="stable")[:MOST_CONTENDERS].tolist()
        contenders = [index for index in likeliest if self.best[index] > LEAST_CHANCE]

        def doubt_left(pair: tuple[int, int]) -> float:
            return sum(side.sum() * _entropy(np.bincount(self._favourite, side)) for side in self._sides(*pair))

        for first, second in sorted(combinations(contenders, 2), key=doubt_left):
            question = self.question(self.rows[first], self.rows[second])
            if question and key_of(question) not in asked:
                now = self._top(self.chance)
                return sum(
                    side.sum() * change_in(now, self._top(side)) for side in self._sides(first, second)
                ), question
        return None

    def question(self, first: int, second: int) -> Question | None:
        """None unless a sensible person could go either way."""
        standings = self.standings
        ours, theirs = _gains(standings, first, second), _gains(standings, second, first)
        if not _evenly_matched(ours, theirs):
            return None

        def in_words(gains: list[Gap], row: int, other: int) -> str:
            return joined(
                say(
                    "ask.gain",
                    label=labels.heading(gain.column),
                    ours=labels.cell(standings, gain.column, row),
                    theirs=labels.cell(standings, gain.column, other),
                )
                for gain in gains[:GAINS_NAMED]
            )

        a, b = standings.item(first), standings.item(second)
        gains = {"first_gain": in_words(ours, first, second), "second_gain": in_words(theirs, second, first)}
        return Question(
            kind="tradeoff",
            about=[a.id, b.id],
            text=say("ask.tradeoff", first=a.name, second=b.name, **gains)[:2000],
            options=[
                Option(text=a.name[:500], acts=[act_to_json(Answer("first"))]),
                Option(text=b.name[:500], acts=[act_to_json(Answer("second"))]),
            ],
        )

    def learned_weights(self) -> dict[str, float]:
        """Weights for the criteria left open: likely ones under which the likeliest item leads."""
        standings, best = self.standings, int(self.best.argmax())
        agreeing = self.chance * (self._favourite == best)
        runner_up = np.partition(self.utility, -2, axis=1)[:, -2]
        likely = agreeing > agreeing.max() / 2
        clearest = np.argsort(-(self.utility[:, best] - runner_up) * likely, kind="stable")[:_TRIALS]
        trials = [agreeing @ self.weights / agreeing.sum(), *self.weights[clearest]]
        rows = np.arange(len(standings.pool)) if len(standings.pool) <= _RANKED_WHOLE else np.array(self.rows)

        def leads(weights: Floats) -> bool:
            levels = standings.trial(rows, standings.table[rows], weights)
            return bool(rows[levels == 1].tolist() == [self.rows[best]])

        chosen = next(filter(leads, trials), trials[0])
        stated = standings.weights[~self.open].sum()
        scale = stated / chosen[~self.open].sum() if stated else len(standings.columns)
        return {
            column.name: max(round(float(weight * scale), 2), _LEAST_WEIGHT)
            for column, weight, is_open in zip(standings.columns, chosen, self.open, strict=True)
            if is_open and column.person is None
        }

    def _prefers(self, first: int, second: int) -> NDArray[np.bool_]:
        return np.asarray(self.utility[:, first] > self.utility[:, second])

    def _sides(self, first: int, second: int) -> list[Floats]:
        """The guesses that each answer would leave."""
        prefers = self._prefers(first, second)
        return [self.chance * prefers, self.chance * ~prefers]

    def _top(self, chance: Floats) -> list[int]:
        return list(np.argsort(-(chance @ self.utility), kind="stable")[:PAGE])


def key_of(question: Question) -> str:
    return "|".join(sorted(question.about))[:200] or question.kind


def change_in(before: list[int], after: list[int]) -> float:
    """From 0 to 1: how much of the top is new, the first place counting most."""
    depths = range(1, len(before) + 1)
    return float(np.mean([1 - len(set(before[:depth]) & set(after[:depth])) / depth for depth in depths]))


def _gains(standings: Standings, row: int, other: int) -> list[Gap]:
    """Where one item leads another, widest first."""
    leads = [gap for gap in gaps_between(standings, row, other) if gap.counts and gap.steps > 0]
    return sorted(leads, key=lambda gap: (gap.column.criterion.general, -gap.steps))


def _evenly_matched(ours: list[Gap], theirs: list[Gap]) -> bool:
    """In each criterion's own steps, and also in plain points, which is how a person reads two scores."""
    if not (ours and theirs) or any(gap.size == "veto" for gap in ours + theirs):
        return False
    sides = [ours[:GAINS_NAMED], theirs[:GAINS_NAMED]]
    steps = [sum(gap.steps for gap in side) for side in sides]
    if min(steps) < LEAST_GAIN or max(steps) > FAIREST_ODDS * min(steps):
        return False
    if any(gap.column.scale is not Scale.SCORE for side in sides for gap in side):
        return True
    points = [sum(gap.lead or 0 for gap in side) for side in sides]
    return max(points) <= FAIREST_ODDS * min(points)


def _entropy(masses: NDArray[Any]) -> float:
    shares = masses[masses > 0] / max(masses.sum(), 1e-300)
    return float(-(shares * np.log(shares)).sum())
