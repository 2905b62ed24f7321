"""Emotions per item and aspect. They are read when first asked for, and cached with the sentences."""

from collections import Counter, defaultdict
from html import escape
from typing import NamedTuple

from sentirank import plugin
from sentirank.plugin import SentiRankError, Snapshot, StoredSentence
from sentirank_emotions import reader

say = plugin.Wording("sentences", __package__)

PRIOR_REVIEWS = 10  # an item's share is shrunk toward the catalogue's by this many
MOST_FEELINGS = 4  # named for one item
MOST_REPORTED_ITEMS = 6
_AT_ODDS_WITH = {"positive": ("anger", "disgust", "fear", "sadness"), "negative": ("joy",)}


class _Felt(NamedTuple):
    """The emotions that one sentence shows about one aspect."""

    sentence: StoredSentence
    aspect: str
    emotions: list[str]


class Feeling(NamedTuple):
    id: str
    name: str
    aspect: str
    emotion: str
    count: int  # type: ignore[assignment]
    reviews: int
    """Those that mention the aspect; `count` of them show the emotion there."""

    def in_words(self) -> str:
        return say("show.feeling", **self._asdict())


def feelings(snapshot: Snapshot, item_id: str | None = None) -> list[Feeling]:
    showing = defaultdict(set)
    speaking = defaultdict(set)
    for sentence, aspect, emotions in _felt(snapshot, item_id):
        speaking[sentence.item, aspect].add(sentence.review)
        for emotion in emotions:
            showing[sentence.item, aspect, emotion].add(sentence.review)
    return [
        Feeling(
            key, snapshot.items[snapshot.position[key]].name, aspect, emotion, len(reviews), len(speaking[key, aspect])
        )
        for (key, aspect, emotion), reviews in sorted(showing.items())
        if key in snapshot.position
    ]


def strongest(snapshot: Snapshot, item_id: str) -> list[Feeling]:
    """For each emotion that more than one review shows, the aspect that it is most about."""
    found: dict[str, Feeling] = {}
    for each in sorted(feelings(snapshot, item_id), key=lambda feeling: -feeling.count):
        if each.count > 1 and not snapshot.domain.aspects[each.aspect].overall:
            found.setdefault(each.emotion, each)
    return list(found.values())[:MOST_FEELINGS]


def shares(snapshot: Snapshot, emotion: str) -> dict[str, float]:
    """The percentage of each item's reviews that show the emotion."""
    showing = set()
    read = set()
    for sentence, _, emotions in snapshot.remember("emotions", lambda: _felt(snapshot, None)):
        read.add((sentence.item, sentence.review))
        if emotion in emotions:
            showing.add((sentence.item, sentence.review))
    counts = Counter(item for item, _ in showing)
    usual = len(showing) / max(len(read), 1)
    return {
        item: round(100 * (counts[item] + PRIOR_REVIEWS * usual) / (total + PRIOR_REVIEWS), 1)
        for item, total in Counter(item for item, _ in read).items()
    }


def section(snapshot: Snapshot, item_ids: list[str]) -> str:
    rows = [
        f"<div><h3>{escape(found[0].name)}</h3>{'<br>'.join(escape(each.in_words()) for each in found)}</div>"
        for key in item_ids[:MOST_REPORTED_ITEMS]
        if (found := strongest(snapshot, key))
    ]
    if not rows:
        raise SentiRankError(say("report.nothing"))
    return f'<p>{say("report.opening")}</p><div class="grid">{"".join(rows)}</div>'


def _felt(snapshot: Snapshot, item_id: str | None) -> list[_Felt]:
    """An emotion is about an aspect only if it agrees with the opinion: "not great" is no joy."""
    said = [sentence for sentence in plugin.sentences(snapshot, item_id) if sentence.opinions]
    return [
        _Felt(
            sentence, aspect, [e for e in labels if e in reader.EMOTIONS and e not in _AT_ODDS_WITH.get(polarity, ())]
        )
        for sentence, labels in zip(said, plugin.cached(snapshot, reader.version(), said, reader.read), strict=True)
        for aspect, polarity in sentence.opinions.items()
    ]
