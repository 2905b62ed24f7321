"""A line as the network's input, with the label that it should give each word."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from random import Random

from sentirank.domain.domain import Domain
from sentirank.reading.lines import labels
from sentirank.reading.lines.tokens import Speller, Tokens
from sentirank.reading.lines.vocabulary import Sense, Vocabulary, common_entries, domain_entries, hints
from sentirank.reading.lines.words import key_of, split
from sentirank.support.wording import prompts
from sentirank.training.understanding.lines import UNJUDGED, Line, Piece
from sentirank.training.understanding.settings import Variation
from sentirank.training.understanding.variants import Variants, is_pointer

IGNORED = -100  # torch's mark for a label that takes no part in a loss
WORD_HEADS = ("edge", "kind", "role", "meaning")


@dataclass(frozen=True)
class Example:
    tokens: Tokens
    targets: list[tuple[int, ...]]
    """For each word, its label under each of WORD_HEADS."""
    line: Line


class Examples:
    """Makes examples whose hints come as they do in use: from a vocabulary, with its gaps and false alarms."""

    def __init__(self, lines: Sequence[Line], domains: Mapping[str, Domain], speller: Speller, rates: Variation):
        self._speller, self._rates = speller, rates
        self._variants = Variants([line for line in lines if not line.unjudged], rates)
        prices = [
            (phrase, level)
            for level, phrases in zip(labels.PRICE_LEVELS, prompts("phrases")["price_terms"].values(), strict=True)
            for phrase in (level, *phrases)
        ]
        self._common = {key_of(phrase): sense.criterion for phrase, sense in common_entries()}
        self._levels = {key_of(phrase): level for phrase, level in prices}
        usual = [*common_entries(), *((phrase, Sense("term", "price")) for phrase, _ in prices)]
        entries: dict[str, list[tuple[str, Sense]]] = defaultdict(list)
        for line in lines:
            entries[line.domain] += _listed(line)
        for name in entries.keys() & domains.keys():
            entries[name] = list(domain_entries(domains[name], {}))
        self._vocabularies = {name: Vocabulary(own + usual, speller.is_word) for name, own in entries.items()}

    def plain(self, line: Line) -> Example:
        """The line as it was written."""
        words, targets, listable = self._labelled(line)
        hinted = hints(self._vocabularies[line.domain].find(words), len(words))
        for start, end, kind in listable:
            if kind == "item":
                hinted[start:end] = labels.hints_for(kind, end - start)
        return Example(self._speller.line(words, hinted), targets, line)

    def varied(self, line: Line, random: Random) -> Example:
        line, rates = self._variants.reworded(line, random), self._rates
        words, targets, listable = self._labelled(line)
        matches = self._vocabularies[line.domain].find(words)
        hinted = hints([match for match in matches if random.random() >= rates.hint_lost], len(words))
        for start, end, kind in listable:
            unlisted = not any(match.start < end and start < match.end for match in matches)
            if (unlisted or kind == "item") and random.random() < rates.hint_added:
                hinted[start:end] = labels.hints_for(kind, end - start)
        for index, word in enumerate(words):
            if word.isalpha() and hinted[index] == labels.NO_HINT and random.random() < rates.hint_false:
                [hinted[index]] = labels.hints_for(random.choice(labels.HINTED_KINDS), 1)
        typed = [self._variants.mistyped(word, random) for word in words]
        return Example(self._speller.line(typed, hinted), targets, line)

    def _labelled(self, line: Line) -> tuple[list[str], list[tuple[int, ...]], list[tuple[int, int, str]]]:
        """Its words, their targets, and the (start, end, kind) of the mentions that a catalogue might list."""
        words: list[str] = []
        targets, listable = [], []
        for piece in line.pieces:
            own = [word.text for word in split(piece.text)]
            if own and _is_listable(piece):
                listable.append((len(words), len(words) + len(own), piece.kind))
            words += own
            targets += [self._target(piece, first=index == 0) for index in range(len(own))]
        return words, targets, listable

    def _target(self, piece: Piece, first: bool) -> tuple[int, ...]:
        if not piece.kind:
            return labels.OUTSIDE, IGNORED, IGNORED, IGNORED
        if piece.kind == UNJUDGED:
            return (IGNORED,) * len(WORD_HEADS)
        return (
            labels.BEGINS if first else labels.CONTINUES,
            labels.KINDS.index(piece.kind),
            IGNORED if piece.role == UNJUDGED else labels.ROLES.index(piece.role),
            self._meaning(piece),
        )

    def _meaning(self, piece: Piece) -> int:
        listed = (self._levels if piece.kind == "term" else self._common).get(key_of(piece.text))
        meaning = piece.meaning or listed or piece.text.lower()
        if piece.kind not in ("name", "term", "cue", "value", "topic"):
            return IGNORED
        if meaning in labels.COMMON_MEANINGS:
            return labels.COMMON_MEANINGS.index(meaning)
        # A plain synonym carries no meaning in the lines, so an unlisted name or term may yet be a common one.
        return IGNORED if piece.kind == "term" and not piece.meaning else labels.COMMON_MEANINGS.index(labels.OTHER)


def _is_listable(piece: Piece) -> bool:
    if piece.kind == "item":
        return not is_pointer(piece.text)
    return piece.kind in labels.HINTED_KINDS and not piece.meaning


def _listed(line: Line) -> Iterator[tuple[str, Sense]]:
    """What an expert would list for a domain that has lines but no definition."""
    for piece in line.pieces:
        if piece.kind in labels.HINTED_KINDS and piece.kind != "item":
            yield piece.meaning or piece.text, Sense(piece.kind, "")
