"""Imports, edits, renames, sources, deletes, undo and kills, in a seeded order, against a model of plain dicts."""

import copy
import os
import random
import signal
from collections import Counter
from dataclasses import dataclass, field
from itertools import count

import pytest
from sqlalchemy import Engine, event

import sentirank
from helpers import both, make, stored
from sentirank import SentiRankError
from sentirank.keeping import history
from sentirank.store import sentences
from sentirank.store.database import database

PLACES = ["Alder", "Birch", "Cedar", "Damson"]
SOURCES = ["", "a", "b"]
STEPS, UNDOABLE = 120, 4
SEEDS = range(int(os.environ.get("SENTIRANK_TEST_SEEDS", "1")))


def label(source, place):
    """The named sources use the same ids for different places."""
    number = (PLACES.index(place) + SOURCES.index(source)) % len(PLACES)
    return str(number) if source else f"own {number}"


def refusal(action, words):
    def refused():
        with pytest.raises(SentiRankError, match=words):
            action()

    return refused


@dataclass
class Place:
    name: str
    sources: list
    price: int | None = None
    reviews: dict = field(default_factory=dict)  # (source, id) → (text, stars)


class Walk:
    """Each step returns what to do to the catalogue, having done it to the model."""

    def __init__(self, seed):
        self.chance, self.serial = random.Random(seed), count()
        self.places, self.past, self.erased = {}, [], []
        self.town, self.pending = make(), None

    def some(self, values):
        return self.chance.sample(list(values), self.chance.randint(1, len(values))) if values else []

    def pick(self):
        source = self.chance.choice(SOURCES)
        return source, [key for key, place in self.places.items() if source in place.sources]

    def remember(self, by_program=False):
        self.pending = (copy.deepcopy(self.places), by_program)

    def record(self):
        """A write that changed nothing is no step of undo."""
        if self.pending and self.pending[0] != self.places:
            self.past.append(self.pending)
        self.pending = None
        while sum(not program for _, program in self.past[1:]) >= UNDOABLE:
            self.past.pop(0)

    def id_of(self, key):
        return next(item.id for item in self.town.snapshot().items if item.address == f"1 {key} Street")

    def import_items(self):
        (source, listed), rows = self.pick(), []
        replace = bool(listed) and self.chance.random() < 0.3
        self.remember()
        for key in (given := self.some(PLACES)):
            place = self.places.setdefault(key, Place(key, []))
            price = self.chance.choice([None, 10, 20, 30])
            name = place.name if place.sources[:1] == [source] else key
            rows.append({"id": label(source, key), "name": name, "address": f"1 {key} Street", "price": price})
            place.price = price or place.price
            if source not in place.sources:
                place.sources.append(source)
        for key in set(listed) - set(given) if replace else ():
            place = self.places[key]
            place.reviews = {name: review for name, review in place.reviews.items() if name[0] != source}
            place.sources.remove(source)
            if not place.sources:
                del self.places[key]
        return lambda: make(rows, source=source, replace=replace)

    def rename(self):
        if not self.places:
            return None
        key = self.chance.choice(list(self.places))
        self.remember()
        place = self.places[key]
        place.name, source = f"The {key} {self.chance.choice(['Tree', 'Arms', 'Room'])}", place.sources[0]
        return lambda: make([{"id": label(source, key), "name": place.name}], source=source)

    def write_reviews(self):
        (source, listed), rows = self.pick(), []
        if not listed:
            return None
        by_program, replace = self.chance.choice([(False, False), (False, False), (False, True), (True, False)])
        self.remember(by_program)
        given = self.some([(key, number) for key in listed for number in "12"])
        for key, number in given:
            reviews = self.places[key].reviews
            text, stars = reviews.get((source, number), (None, None))
            if text is None or by_program or self.chance.random() < 0.5:
                text = f"The food was {self.chance.choice(['good', 'bad'])} at zq{next(self.serial)}x."
            new_stars = self.chance.choice([None, 1, 5])
            reviews[source, number] = (text, new_stars or stars)
            date = f"202{SOURCES.index(source)}-01-0{number}"
            rows.append(
                {"review_id": number, "item": label(source, key), "text": text, "stars": new_stars, "date": date}
            )
        for key, place in self.places.items() if replace else ():
            place.reviews = {(s, n): each for (s, n), each in place.reviews.items() if s != source or (key, n) in given}
        if by_program:
            return lambda: self.town.add_reviews(rows, source=source)
        return lambda: make(None, rows, source=source, replace=replace)

    def repeat_without_ids(self):
        source, listed = self.pick()
        rows = [
            {"restaurant": key, "text": text}  # by the name that it first had
            for key in listed
            for (of, _), (text, _) in self.places[key].reviews.items()
            if of == source
        ]
        return (lambda: make(None, rows, source=source)) if rows else None

    def clash(self):
        source, listed = self.pick()
        rows = [{"id": label(source, key), "name": f"Other {key[::-1]}"} for key in listed]
        return refusal(lambda: make(rows, source=source), "--source") if rows else None

    def undo(self):
        if not self.past:
            return refusal(self.town.undo, "undo")
        self.places, _ = self.past.pop()
        return self.town.undo

    def delete_review(self):
        live = [(key, name) for key, place in self.places.items() for name in place.reviews]
        if not live:
            return None
        key, (source, number) = self.chance.choice(live)
        for places in [self.places, *(places for places, _ in self.past)]:
            if key in places and (review := places[key].reviews.pop((source, number), None)):
                self.erased.append(review[0])
        item = self.id_of(key)
        return lambda: self.town.delete_reviews(number, item=item, source=source)

    def delete_item(self):
        if not self.places:
            return None
        key = self.chance.choice(list(self.places))
        item = self.id_of(key)
        for places in [self.places, *(places for places, _ in self.past)]:
            if place := places.pop(key, None):
                self.erased += [text for text, _ in place.reviews.values()]
        return lambda: self.town.delete_items(item)

    def expected(self):
        return {key: (place.name, place.price, place.reviews) for key, place in self.places.items()}

    def found(self):
        items, reviews = self.town.snapshot().items, stored()
        assert len({(each.item, each.source, each.source_id) for each in reviews}) == len(reviews)
        assert len({item.address for item in items}) == len(items)
        return {
            item.address.split()[1]: (
                item.name,
                item.attributes.get("price"),
                {(each.source, each.source_id): (each.text, each.stars) for each in reviews if each.item == item.id},
            )
            for item in items
        }

    def check_what_is_derived(self):
        """The tallies and the search index."""
        reviews = stored()
        praised = Counter(each.item for each in reviews if "good" in each.text)
        for item in self.town.scores():
            assert item.reviews == sum(each.item == item.id for each in reviews)
            assert item.aspects["food"].positive == praised[item.id]
        with database().read_transaction() as connection:
            found = sentences.holding(connection, sentences.of_catalogue(1), "food")
        assert {row.text for row in found} == {each.text for each in reviews}


def killed_during(action, moments):
    """Runs it in a child process, which is killed at its nth step in the database, if it has that many."""
    database().engine.dispose()  # connections must not cross a fork
    if not (child := os.fork()):
        left = count(moments, -1)
        for moment in ("before_cursor_execute", "after_cursor_execute", "commit"):
            event.listen(Engine, moment, lambda *_: next(left) or os.kill(os.getpid(), signal.SIGKILL))
        try:
            action()
            os._exit(0)
        finally:
            os._exit(1)
    code = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    assert code in (0, -signal.SIGKILL)
    with database().write_transaction():  # a server may still be committing for it
        return code != 0


@both
@pytest.mark.parametrize("seed", SEEDS)
def test_any_order_of_writes_agrees_with_the_model(seed, home, monkeypatch):
    monkeypatch.setattr(history, "MOST_UNDOABLE", UNDOABLE)
    walk, kills = Walk(seed), 0
    steps = {walk.import_items: 4, walk.write_reviews: 6, walk.undo: 4, walk.rename: 2, walk.delete_review: 2}
    steps |= {walk.delete_item: 1, walk.repeat_without_ids: 1, walk.clash: 1}
    for number in range(STEPS):
        (step,) = walk.chance.choices(list(steps), list(steps.values()))
        before, stamp = copy.deepcopy((walk.places, walk.past, walk.erased)), walk.town.snapshot().stamp
        if not (action := step()):
            continue
        walk.record()
        if walk.chance.random() < 0.75:
            action()
        elif killed_during(action, walk.chance.randint(1, 150)):
            kills += 1
            if walk.town.snapshot().stamp == stamp:  # all or nothing
                walk.places, walk.past, walk.erased = before
        assert walk.found() == walk.expected(), (number, step.__name__)
        assert sum(entry.undoable for entry in walk.town.history()) == len(walk.past)
        walk.check_what_is_derived()
    make(None, [])  # a write that ends, as the last one may have been killed
    files = b"".join(path.read_bytes() for path in home.glob("*"))
    assert kills and walk.erased and [text for text in walk.erased if text.split()[-1][:-1].encode() in files] == []
    assert sentirank.open("town").scores() == walk.town.scores()
