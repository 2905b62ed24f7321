"""The Python API, which the CLI, the chat and the REST service all call."""

import threading
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from math import ceil
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from sentirank.api.analysers import with_torch
from sentirank.api.profiles import ProfileLike, load_profile
from sentirank.api.shelf import SavedProfiles
from sentirank.domain.domain import Domain
from sentirank.explaining.results import AspectScore, ItemScores, Ranking
from sentirank.ingest.cells import as_id
from sentirank.ingest.dates import Order
from sentirank.ingest.sheets import ImportOptions
from sentirank.ingest.source import open_source
from sentirank.keeping import lifecycle
from sentirank.keeping.importing import ImportResult, Job, write_at_once
from sentirank.keeping.snapshot import Snapshot
from sentirank.records.item import Item
from sentirank.records.polarity import POLARITIES
from sentirank.records.profile import Profile
from sentirank.records.quote import Quote
from sentirank.store import queries, writes
from sentirank.store.database import Database, database
from sentirank.support import registry
from sentirank.support.errors import SentiRankError, unknown
from sentirank.support.wording import say

if TYPE_CHECKING:
    from sentirank.chat.chat import Chat
    from sentirank.explaining.explanation import Explanation
    from sentirank.ranking.pool import Candidate

Profiles = ProfileLike | Sequence[ProfileLike] | None


class Catalogue:
    """A named set of items and their reviews. Safe across threads; it always reads the latest write."""

    def __init__(self, name: str, store: Database) -> None:
        self.name, self._store = name, store
        self._lock = threading.Lock()
        self._job, self._snapshot = self._load()

    def __repr__(self) -> str:
        return f"<Catalogue {self.name!r}>"

    @property
    def domain(self) -> Domain:
        return self._snapshot.domain

    def snapshot(self) -> Snapshot:
        """The catalogue as it is now. It is read again only after a write."""
        if self._stamp() != self._snapshot.stamp:
            with self._lock:
                if self._stamp() != self._snapshot.stamp:
                    self._job, self._snapshot = self._load()
        return self._snapshot

    def rank(
        self,
        want: str | Sequence[str] = (),
        *,
        profile: Profiles = None,
        candidates: "Iterable[Candidate] | None" = None,
        top: int | None = 10,
        social: bool = True,
        method: str = "electre",
        index: Literal["shrunk", "paper"] | None = None,
    ) -> Ranking:
        """Rank for wishes in words, a profile, or both. Several profiles make a group.

        `candidates` limits the ranking to those items. `top=None` lists all.
        """
        from sentirank.chat.understand import wishes_from
        from sentirank.explaining.listing import listing
        from sentirank.ranking.pool import Pool
        from sentirank.ranking.ranker import rank

        pool = Pool.of(self.snapshot(), candidates)
        own, group = self._people(profile)
        own = own.model_copy(update={"social": own.social and social, "index": index or own.index})
        not_understood: list[str] = []
        notes: list[str] = []
        if lines := [want] if isinstance(want, str) else list(want):
            own, not_understood, notes = wishes_from(pool, own, lines)
        result = listing(rank(pool, own, group, method), top)
        return replace(result, not_understood=not_understood, notes=list(dict.fromkeys(notes + result.notes)))

    def explain(self, ranking: Ranking, item: str | None = None, against: str | None = None) -> "Explanation":
        """Explain an item's place (by default the leader's), compared with `against`."""
        from sentirank.explaining.explanation import explain

        return explain(ranking.standings, *(each and self.find(each).id for each in (item, against)))

    def chat(
        self,
        *,
        profile: Profiles = None,
        state: Mapping[str, Any] | None = None,
        candidates: "Iterable[Candidate] | None" = None,
        saving: bool = False,
    ) -> "Chat":
        """Start a chat, or take one up from its `state`. With `saving`, it may save and load profiles."""
        from sentirank.chat.chat import Chat
        from sentirank.chat.host import Host

        host = Host(self.snapshot, self._notices, SavedProfiles(self.domain) if saving else None)
        return Chat(host, *self._people(profile), state, candidates)

    def scores(self, profile: ProfileLike | None = None, items: Iterable[str] | None = None) -> list[ItemScores]:
        """Each item's review scores. A profile may ask for recency, or the paper's index."""
        snapshot = self.snapshot()
        scores = snapshot.tallies.scores(load_profile(self.domain, profile))
        wanted = None if items is None else set(_ids(items))

        def aspect_score(cell: tuple[int, int]) -> AspectScore:
            counts = scores.counts
            mentions, positive, negative = (ceil(n[cell]) for n in (counts.mentions, counts.positive, counts.negative))
            ends = (scores.score, scores.low, scores.high)
            score, low, high = (float(each[cell]) if mentions else None for each in ends)
            return AspectScore(score, low, high, mentions, positive, negative)

        return [
            ItemScores(
                id=item.id,
                name=item.name,
                reviews=snapshot.reviews[row],
                unread=snapshot.tallies.unread_counts[row],
                closed=item.closed,
                aspects={name: aspect_score((row, n)) for n, name in enumerate(snapshot.domain.aspects)},
            )
            for row, item in enumerate(snapshot.items)
            if wanted is None or item.id in wanted
        ]

    def quotes(self, item: str, aspect: str | None = None, polarity: str | None = None, most: int = 3) -> list[Quote]:
        """The clearest sentences, up to `most` for each aspect and polarity asked for."""
        snapshot, found = self.snapshot(), self.find(item)
        if aspect is not None and aspect not in snapshot.domain.aspects:
            raise unknown("aspect", aspect, snapshot.domain.aspects)
        if polarity is not None and polarity not in POLARITIES:
            raise unknown("polarity", polarity, POLARITIES)
        return [
            quote
            for each in ([aspect] if aspect else snapshot.domain.aspects)
            for side in ([polarity] if polarity else ("positive", "negative"))
            for quote in snapshot.evidence.quotes(found.id, each, side, most)
        ]

    def find(self, item: str) -> Item:
        """An item by its id, or by its name if no other has it."""
        snapshot, item = self.snapshot(), str(item)
        if item in snapshot.position:
            return snapshot.items[snapshot.position[item]]
        named = [each for each in snapshot.items if each.name.casefold() == item.casefold()]
        if len(named) > 1:
            raise SentiRankError(say("faults.namesakes", name=item, ids=", ".join(each.id for each in named[:9])))
        if not named:
            raise unknown("item", item[:100], [each.name for each in snapshot.items[:2000]])
        return named[0]

    def add_items(self, items: Any) -> ImportResult:
        """Add items from dicts or a data frame, or update the given fields of those with a known id."""
        return self._write(items, None, ImportOptions())

    def add_reviews(self, reviews: Any, *, dates: Order | None = None) -> ImportResult:
        """Add reviews from dicts or a data frame. One with a known id replaces the stored one."""
        return self._write(None, reviews, ImportOptions(dates=dates))

    def delete_reviews(self, ids: Iterable[str]) -> int:
        """Delete reviews by their ids, and return how many there were."""
        with self._changing() as (connection, catalogue_id):
            return writes.delete_reviews(connection, catalogue_id, "source_id", _ids(ids))

    def delete_items(self, ids: Iterable[str]) -> int:
        """Delete items with all their reviews, and return how many there were."""
        with self._changing() as (connection, catalogue_id):
            return writes.delete_items(connection, catalogue_id, _ids(ids))

    @contextmanager
    def _changing(self) -> Iterator[tuple[Any, int]]:
        with self._store.write_transaction() as connection:
            if (row := queries.find_catalogue(connection, self.name)) is None:
                raise unknown("catalogue", self.name, [])
            yield connection, row.id
            writes.revise(connection, row.id)

    def _write(self, items: Any, reviews: Any, options: ImportOptions) -> ImportResult:
        stored = {item.id: item.name for item in self.snapshot().items}
        with open_source(self.domain, items, reviews, options, stored) as source:
            return write_at_once(self._store, self.name, source, self._job)

    def _people(self, given: Profiles) -> tuple[Profile, dict[str, Profile]]:
        several: list[Any] = list(given) if isinstance(given, list | tuple) else [given]
        if len(several) < 2:
            return load_profile(self.domain, several[0] if several else None), {}
        names = [
            Path(each).stem if isinstance(each, str | Path) else say("words.person", number=n)
            for n, each in enumerate(several, 1)
        ]
        names = [name if names.count(name) == 1 else f"{name} {n}" for n, name in enumerate(names, 1)]
        return Profile(), {name: load_profile(self.domain, each) for name, each in zip(names, several, strict=True)}

    def _notices(self, ranking: Ranking, item: str | None) -> list[str]:
        answers = registry.call("notices", catalogue=self, ranking=ranking, item=item)
        return [line for lines in answers for line in lines]

    def _stamp(self) -> str | None:
        with self._store.read_transaction() as connection:
            return queries.stamp(connection, self.name)

    def _load(self) -> tuple[Job, Snapshot]:
        while True:
            job = lifecycle.current(self._store, self.name)
            with self._store.read_transaction() as connection:
                row = queries.find_catalogue(connection, self.name)
                if row is not None and row.fingerprint == job.fingerprint:
                    return job, Snapshot(self._store, connection, row, job.domain)


def _ids(given: Iterable[str]) -> list[str]:
    return [as_id(each) for each in ([given] if isinstance(given, str | int) else given)]


def open(name: str, *, db: str | None = None) -> Catalogue:
    """Open a catalogue. `db` is a database URL, by default SENTIRANK_DB or the home folder's file."""
    return Catalogue(name, database(db))


def create(name: str, domain: str | Path, *, db: str | None = None) -> Catalogue:
    """Open a catalogue, making it first if there is none of that name."""
    import_files(name, domain, db=db)
    return open(name, db=db)


def import_files(
    name: str,
    domain: str | Path | None = None,
    *,
    items: Any = None,
    reviews: Any = None,
    map: Mapping[str, str] | None = None,
    where: Mapping[str, str] | None = None,
    dates: Order | None = None,
    encoding: str | None = None,
    keep_all: bool = False,
    analyser: str | None = None,
    model: str | None = None,
    device: str = "cpu",
    cluster: str | None = None,
    db: str | None = None,
) -> ImportResult:
    """What `sentirank import` does. `items` and `reviews` are paths, dicts or data frames."""
    reading = lifecycle.AnalysisOptions(domain, analyser, model, device, cluster, with_torch)
    options = ImportOptions(map or {}, list((where or {}).items()), dates, encoding, keep_all)
    return lifecycle.import_into(database(db), name, items, reviews, reading, options)


def catalogues(*, db: str | None = None) -> list[dict[str, Any]]:
    """Each stored catalogue's name, domain, numbers of items and reviews, and whether it is fictional."""
    with database(db).read_transaction() as connection:
        return queries.catalogues(connection)


def remove(name: str, *, db: str | None = None) -> None:
    """Delete a catalogue and all that is in it."""
    lifecycle.remove(database(db), name)
