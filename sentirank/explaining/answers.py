"""Answers to questions about items. The record speaks first, and the reviews where it is silent."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from sentirank.explaining import labels
from sentirank.explaining.hours import hours_in_words, times_on
from sentirank.explaining.opinions import opinions_on
from sentirank.ranking.conditions import FAILS, FITS, MAY_FIT, UNKNOWN
from sentirank.ranking.criteria.attribute import CategoricalCriterion
from sentirank.ranking.criteria.base import Criterion
from sentirank.ranking.criteria.listed import ListedCriterion
from sentirank.ranking.criteria.opening import OpeningCriterion, moment_of
from sentirank.ranking.criteria.scored import ScoredCriterion
from sentirank.ranking.criteria.topic import TopicCriterion
from sentirank.ranking.pool import Pool
from sentirank.records.item import Item
from sentirank.records.profile import Profile, Wish
from sentirank.records.score import whole
from sentirank.support.wording import joined, say, sentence

_VERDICTS = {FITS: "yes", MAY_FIT: "maybe", FAILS: "no"}
_QUOTES_BESIDE_A_FACT = 2


@dataclass(frozen=True)
class Inquiry:
    """A question on one criterion: its value or, with a `wish`, whether that is met."""

    pool: Pool
    profile: Profile
    criterion: Criterion
    wish: Wish | None = None

    def of_one(self, item: Item) -> list[str]:
        criterion = self.criterion
        if isinstance(criterion, ScoredCriterion):
            lines = opinions_on(self.pool, self.profile, item, criterion)
            return lines or [say("answer.unmentioned", name=item.name, label=criterion.label)]
        if self.wish and isinstance(criterion, ListedCriterion):
            return self._on_values(item, criterion, self.wish)
        statement = self._statement(item)
        verdict = _VERDICTS.get(self._verdict(item))
        return [say(f"answer.{verdict}", statement=statement) if verdict else statement]

    def of_several(self, items: list[Item]) -> tuple[list[str], list[Item]]:
        """The answer, and the items that it picks out."""
        if self.wish is None:
            return [f"  {item.name}: {self._value(item) or say('words.unknown')}" for item in items], []
        verdicts = {item.id: self._verdict(item) for item in items}
        having = [item for item in items if verdicts[item.id] <= MAY_FIT]
        lines = [
            say("answer.these", wish=sentence(self._asked(self.wish))[:-1], names=joined(item.name for item in having))
            if having
            else say("answer.none_of_these", wish=sentence(self._asked(self.wish))[:-1])
        ]
        affirmed = [item for item in items if item not in having and self._is_affirmed(item, self.wish)]
        if affirmed:
            lines.append(say("answer.reviewers_say_of", names=joined(item.name for item in affirmed)))
        if unknown := [item.name for item in items if verdicts[item.id] == UNKNOWN and item not in affirmed]:
            lines.append(say("answer.not_recorded_for", names=joined(unknown)))
        return lines, having + affirmed

    def extreme(self, items: list[Item], way: Literal["best", "highest", "lowest"]) -> tuple[list[str], list[Item]]:
        known = [(number, item) for item in items if (number := self._number(item)) is not None]
        if way == "best" and isinstance(self.criterion, TopicCriterion):
            snapshot = self.pool.snapshot
            affirming = self.criterion.scored(snapshot, self.profile).positive
            if not (known := [(number, item) for number, item in known if affirming[snapshot.position[item.id]]]):
                return [say("answer.none_affirmed", label=self.criterion.label)], []
        if not known:
            return [say("answer.cannot_compare", label=self.criterion.label)], []
        lowest = way == "lowest" or (way == "best" and self.criterion.less_is_better)
        best = (min if lowest else max)(number for number, _ in known)
        leaders = [item for number, item in known if number == best]
        names, value = joined(item.name for item in leaders), self._value(leaders[0])
        key = "answer.lowest" if lowest else "answer.best" if self.criterion.from_reviews else "answer.highest"
        lines = [say(key, names=names, label=self.criterion.label, value=value, count=len(leaders))]
        if isinstance(self.criterion, TopicCriterion):
            lines += opinions_on(self.pool, self.profile, leaders[0], self.criterion, most=_QUOTES_BESIDE_A_FACT)
        return lines, leaders

    def _is_affirmed(self, item: Item, wish: Wish) -> bool:
        alone, criterion = Pool.of_item(self.pool.snapshot, item), self.criterion
        if not isinstance(criterion, ListedCriterion):
            return False
        return any(criterion.affirmed(alone, self.profile, value)[0] for value in wish.any)

    def _on_values(self, item: Item, criterion: ListedCriterion, wish: Wish) -> list[str]:
        verdict, asked = self._verdict(item), self._asked(wish)
        if isinstance(criterion, OpeningCriterion) and item.hours and verdict != UNKNOWN:
            day = moment_of(wish.any[0]).day
            that_day = "" if day is None else times_on(item.hours, day)
            key = "answer.open" if verdict == FITS else "answer.shut"
            hours = say("answer.that_day", times=that_day) if that_day else hours_in_words(item.hours)
            return [say(key, name=item.name, wish=asked, hours=hours)]
        if not (isinstance(criterion, CategoricalCriterion) and criterion.attribute.tags):
            known = _VERDICTS.get(verdict)
            return [say(f"answer.{known}", statement=self._statement(item)) if known else self._statement(item)]
        if verdict == FITS:
            return [say("answer.has", name=item.name, wish=asked)]
        topic = TopicCriterion(self.pool.domain, wish.any[0])
        said = opinions_on(self.pool, self.profile, item, topic, most=_QUOTES_BESIDE_A_FACT)
        return [say("answer.lacks" if verdict == FAILS else "answer.silent", name=item.name, wish=asked), *said]

    def _verdict(self, item: Item) -> int:
        if self.wish is None:
            return UNKNOWN
        alone = Pool.of_item(self.pool.snapshot, item)
        if isinstance(self.criterion, ListedCriterion):
            if not self.criterion.recorded_by(alone)[0] or self.criterion.left_to_reviews(self.pool, self.wish.any[0]):
                return UNKNOWN
            return FITS if self.criterion.having(alone, self.wish.any)[0] else FAILS
        conditions = self.criterion.conditions(alone, self.profile, self.wish)
        return max((int(condition.verdicts[0]) for condition in conditions), default=UNKNOWN)

    def _asked(self, wish: Wish) -> str:
        if wish.limited:
            return labels.limits(self.criterion, wish, self.pool.snapshot.currency)
        if wish.at_least or wish.at_most:
            return labels.term_limits(self.criterion, wish)
        return labels.wanted(self.criterion, wish, self.pool.snapshot)

    def _statement(self, item: Item) -> str:
        criterion, value = self.criterion, self._value(item)
        if value is None:
            return say("answer.unknown", name=item.name, label=say["subjects"].get(criterion.name, criterion.label))
        key = "price" if criterion.money and self._number(item) is not None else criterion.name
        template = key if key in say["fact"] and (key != "price" or criterion.money) else "other"
        return say(f"fact.{template}", name=item.name, label=criterion.label, value=value)

    def _value(self, item: Item) -> str | None:
        snapshot, criterion = self.pool.snapshot, self.criterion
        if (fact := criterion.fact(item)) is not None:
            return labels.value(criterion, fact, snapshot)
        if (number := self._number(item)) is None:
            return None
        if criterion.from_reviews:
            return say("answer.score", score=whole(number))
        return labels.amount(criterion, number, snapshot.currency)

    def _number(self, item: Item) -> float | None:
        measures = self.criterion.measures(Pool.of_item(self.pool.snapshot, item), self.profile)
        return None if measures is None or np.isnan(measures[0]) else float(measures[0])
