"""The one question most worth asking, and what an answer to a trade-off says of the weights.

A person's unknown weights are a cloud of guesses. Each guess orders the items by a weighted sum,
which stands in for ELECTRE-III so that a thousand guesses cost less than one ranking.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sentirank.chat import naming
from sentirank.chat.state import Question, Wants
from sentirank.explaining import labels
from sentirank.ranking.column import outrank
from sentirank.ranking.standings import Standings
from sentirank.scoring.scores import Floats
from sentirank.support.wording import joined, say

GUESSES = 1500
LEADERS = 60
PAGE = 5
SLIP = 0.02  # the chance that an answer goes against the person's own weights
CARES = 0.5  # the chance that someone who has not named a cuisine has one in mind
LEAST_DOUBT = 0.05  # no trade-off is asked once one item is this near to certain


class Beliefs:
    def __init__(self, standings: Standings, wants: Wants) -> None:
        self.standings, self._wants = standings, wants
        criteria, known = standings.columns, standings.pool.snapshot.position
        ranked = set(standings.pool.positions.tolist())
        answers = [
            [standings.row_of(key) for key in pair]
            for pair in wants.choices
            if all(known.get(key) in ranked for key in pair)
        ]
        self.rows = list(dict.fromkeys([*standings.order(LEADERS), *(row for pair in answers for row in pair)]))
        gains = np.array([c.gains for c in criteria]).T
        self._merits = (gains / [c.p or 1e-9 for c in criteria])[self.rows]
        self.open = np.array([c.name in wants.learned or c.name not in wants.profile.weights for c in criteria])
        random = np.random.default_rng(0)
        stated = np.array([c.weight for c in criteria]) * random.lognormal(0, 0.2, (GUESSES, len(criteria)))
        self.weights = np.where(self.open, random.gamma(0.7, 1 / 0.7, stated.shape), stated)
        self.weights /= self.weights.sum(1, keepdims=True)
        self.utility = self.weights @ self._merits.T
        self.chance = np.ones(GUESSES)
        for winner, loser in answers:
            self.chance *= np.where(self._prefers(self.rows.index(winner), self.rows.index(loser)), 1 - SLIP, SLIP)
        self.chance /= self.chance.sum()
        self._favourite = self.utility.argmax(1)
        self.best = np.bincount(self._favourite, self.chance, len(self.rows))

    def tradeoff(self, asked: list[str]) -> tuple[float, Question] | None:
        """The pair whose answer says most of which item is best, and the change it may bring."""
        contenders = [n for n in np.argsort(-self.best, kind="stable")[:7].tolist() if self.best[n] > 0.003]
        if self.best.max() > 1 - LEAST_DOUBT:
            return None
        options = []
        for a, b in combinations(contenders, 2):
            sides = [self.chance * (self._prefers(a, b) == side) for side in (True, False)]
            doubt = sum(side.sum() * _entropy(np.bincount(self._favourite, side)) for side in sides)
            options.append((doubt, a, b, sides))
        for _, a, b, sides in sorted(options, key=lambda option: option[:3]):
            question = self.question(self.rows[a], self.rows[b])
            if question and key_of(question) not in asked:
                now = self._top(self.chance)
                return sum(side.sum() * _change(now, self._top(side)) for side in sides), question
        return None

    def question(self, a: int, b: int) -> Question | None:
        standings = self.standings

        def gain(ours: int, theirs: int) -> str:
            leads = [
                c
                for c in standings.columns
                if c.known[ours] and c.known[theirs] and c.gains[ours] - c.gains[theirs] > c.q
            ]
            leads.sort(key=lambda c: (c.gains[theirs] - c.gains[ours]) / (c.p or 1))
            return joined(
                say(
                    "ask.gain",
                    label=labels.heading(c),
                    ours=labels.cell(standings, c, ours),
                    theirs=labels.cell(standings, c, theirs),
                )
                for c in leads[:2]
            )

        first, second = standings.item(a), standings.item(b)
        if not (gain(a, b) and gain(b, a)):
            return None
        text = say("ask.tradeoff", first=first.name, second=second.name, first_gain=gain(a, b), second_gain=gain(b, a))
        return Question(kind="tradeoff", about=[first.id, second.id], text=text[:2000])

    def learned_weights(self) -> dict[str, float]:
        """Weights for the criteria left open: likely ones under which the likeliest item leads."""
        criteria, best = self.standings.columns, int(self.best.argmax())
        agreeing = self.chance * (self._favourite == best)
        lead = self.utility[:, best] - np.partition(self.utility, -2, axis=1)[:, -2]
        clearest = np.argsort(-lead * (agreeing > 0.5 * agreeing.max()), kind="stable")[:8]
        trials = [agreeing @ self.weights / agreeing.sum(), *self.weights[clearest]]
        table = self.standings.table
        rows = np.arange(len(table)) if len(table) <= 300 else np.array(self.rows)

        def leads(weights: Floats) -> bool:
            places = outrank(criteria, table[rows], weights).median
            return bool(rows[places == 1].tolist() == [self.rows[best]])

        chosen = next(filter(leads, trials), trials[0])
        stated = sum(c.weight for c, is_open in zip(criteria, self.open, strict=True) if not is_open)
        scale = stated / chosen[~self.open].sum() if stated else len(criteria)
        return {
            c.name: max(round(float(w * scale), 2), 0.01)
            for c, w, is_open in zip(criteria, chosen, self.open, strict=True)
            if is_open
        }

    def _prefers(self, a: int, b: int) -> NDArray[np.bool_]:
        return np.asarray(self.utility[:, a] > self.utility[:, b])

    def _top(self, chance: Floats) -> list[int]:
        return list(np.argsort(-(chance @ self.utility), kind="stable")[:PAGE])


def key_of(question: Question) -> str:
    return "|".join(sorted(question.about))[:200] or question.kind


def best_question(standings: Standings, wants: Wants, asked: list[str]) -> Question | None:
    """The question whose answer would most change the top five; None if none would."""
    if len(standings.pool) < 2:
        return None
    options = list(_on_attributes(standings, wants, asked))
    if len(standings.columns) > 1 and (tradeoff := Beliefs(standings, wants).tradeoff(asked)):
        options.append(tradeoff)
    change, question = max(options, key=lambda option: option[0], default=(0, None))
    return question if change > 0 else None


def _on_attributes(standings: Standings, wants: Wants, asked: list[str]) -> Iterator[tuple[float, Question]]:
    pool, profile = standings.pool, wants.profile
    order = np.lexsort((standings.outranking.median, standings.ranks)).tolist()
    for name, attribute in pool.domain.attributes.items() if len(pool) > PAGE else ():
        settled = name in profile.wishes or (name in profile.weights and name not in wants.learned) or name in asked
        if settled or attribute.tags or not (attribute.kind == "categorical" or attribute.terms):
            continue
        stored = pool.values(name)
        if attribute.measured:
            values = [
                [term] if (term := pool.snapshot.facts.spread(name).term(value)) in attribute.terms else []
                for value in stored
            ]
        else:
            values = [value or [] for value in stored]
        common = Counter(value for each in values for value in each).most_common(6)
        if len(common) > 1:
            total = sum(count for _, count in common)
            change = sum(
                count / total * _change(order[:PAGE], [r for r in order if value in values[r]][:PAGE])
                for value, count in common
            )
            label = naming.label(pool.domain, name)
            examples = [f"“{value} {label}”" if attribute.measured else value for value, _ in common[:3]]
            text = say("ask.attribute", label=label, values=joined(examples, "or"))
            yield CARES * change, Question(kind="attribute", about=[name], text=text[:2000])


def _change(before: list[int], after: list[int]) -> float:
    """From 0 to 1: how much of the top is new, the first place counting most."""
    depths = range(1, len(before) + 1)
    return float(np.mean([1 - len(set(before[:depth]) & set(after[:depth])) / depth for depth in depths]))


def _entropy(masses: NDArray[Any]) -> float:
    shares = masses[masses > 0] / max(masses.sum(), 1e-300)
    return float(-(shares * np.log(shares)).sum())
