"""The Python API, which the CLI, the chat and the REST service all call."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from math import ceil
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from sentirank.api.editing import Editable, as_ids
from sentirank.api.profiles import ProfileLike, load_profile
from sentirank.api.shelf import SavedProfiles
from sentirank.explaining.results import AspectScore, ItemScores, Ranking
from sentirank.records.item import Item
from sentirank.records.polarity import POLARITIES
from sentirank.records.profile import Profile
from sentirank.records.quote import Quote
from sentirank.support import registry
from sentirank.support.errors import SentiRankError, unknown
from sentirank.support.wording import say

if TYPE_CHECKING:
    from sentirank.chat.chat import Chat
    from sentirank.explaining.descriptions import About, Details
    from sentirank.explaining.explanation import Explanation
    from sentirank.explaining.summary import Summary
    from sentirank.explaining.verdicts import Answer
    from sentirank.ranking.pool import Candidate

Profiles = ProfileLike | Sequence[ProfileLike] | None


class Catalogue(Editable):
    """A named set of items and their reviews. Safe across threads; it always reads the latest write."""

    def rank(
        self,
        want: str | Sequence[str] = (),
        *,
        profile: Profiles = None,
        candidates: "Iterable[Candidate] | None" = None,
        top: int | None = 10,
        offset: int = 0,
        facets: bool | Iterable[str] = False,
        social: bool = True,
        method: str = "electre",
        index: Literal["shrunk", "paper"] | None = None,
    ) -> Ranking:
        """Rank for wishes in words, a profile, or both. Several profiles make a group.

        `candidates` limits the ranking to those items. `offset` skips the first few.
        `top=None` lists all, and ranks them all in full: a list of over 2,000 is otherwise screened.
        `facets` counts the values of all attributes, or of those named, among the items that fit.
        """
        from sentirank.explaining.listing import listing
        from sentirank.ranking.facets import facets_of
        from sentirank.ranking.pool import Pool
        from sentirank.ranking.ranker import rank

        pool = Pool.of(self.snapshot(), candidates)
        own, group = self._people(profile)
        own = own.model_copy(update={"social": own.social and social, "index": index or own.index})
        if lines := _as_list(want):
            from sentirank.chat.wanting import wanted_in

            wanted = wanted_in(lines, pool, own, group)
            top = top if wanted.top is None else wanted.top
            result = listing(rank(pool, wanted.profile, group, method, exact=top is None), top, offset)
            notes = list(dict.fromkeys(wanted.notes + result.notes))
            result = replace(result, not_understood=wanted.not_understood, notes=notes)
        else:
            result = listing(rank(pool, own, group, method, exact=top is None), top, offset)
        if facets is False:
            return result
        fitting = result.standings.pool if result.considered else pool.subset([])
        return replace(result, facets=facets_of(fitting, None if facets is True else _as_list(facets)))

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

    def about(self) -> "About":
        """Its size, aspects and attributes, and the chat's greeting."""
        from sentirank.chat.introduction import example, greeting
        from sentirank.explaining.descriptions import about

        snapshot = self.snapshot()
        return snapshot.remember("about", lambda: about(snapshot, greeting(snapshot, []), example(snapshot)))

    def details(self, item: str) -> "Details":
        """An item's stored facts and its scores."""
        from sentirank.explaining.descriptions import details

        found = self.find(item)
        for scores in self.scores(items=[found.id]):
            return details(self.snapshot(), found, scores)
        raise unknown("item", found.id, [])  # it was deleted just now

    def scores(self, profile: ProfileLike | None = None, items: Iterable[str] | None = None) -> list[ItemScores]:
        """Each item's review scores. A profile may ask for recency, or the paper's index."""
        snapshot = self.snapshot()
        scores = snapshot.tallies.scores(load_profile(self.domain, profile))
        wanted = None if items is None else set(as_ids(items))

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

    def ask(self, question: str, item: str) -> "Answer":
        """Answer a question about one item: from its facts first, then from its reviews."""
        from sentirank.chat.inquiring import answer_about

        return answer_about(self.snapshot(), self.find(item), question)

    def summary(self, item: str) -> "Summary":
        """What its reviewers agree on and dispute, what has changed, and the dishes or features that they name."""
        from sentirank.explaining.summary import summary_of

        return summary_of(self.snapshot(), self.find(item))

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
        answers = registry.answers("notices", list, catalogue=self, ranking=ranking, item=item)
        return [line for lines in answers for line in lines]


def _as_list(given: str | Iterable[str]) -> list[str]:
    return [given] if isinstance(given, str) else list(given)


def open(name: str, *, db: str | None = None) -> Catalogue:
    """Open a catalogue. `db` is a database URL, by default SENTIRANK_DB or the home folder's file."""
    return Catalogue(name, db)
