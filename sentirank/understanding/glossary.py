"""What words mean in one catalogue: by its vocabulary or, failing that, by their likeness to its phrases."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from sentirank.domain.domain import Domain
from sentirank.keeping.snapshot import Snapshot
from sentirank.reading.lines.model import Array, Model
from sentirank.reading.lines.vocabulary import Sense, Vocabulary, common_entries, domain_entries
from sentirank.reading.lines.words import key_of
from sentirank.support import registry

MOST_COMPARED = 600  # phrases of one kind; each costs about a millisecond, once


class Glossary:
    @classmethod
    def of(cls, snapshot: Snapshot, model: Model) -> "Glossary":
        return snapshot.remember(("glossary", model), lambda: cls(snapshot, model))

    def __init__(self, snapshot: Snapshot, model: Model) -> None:
        self._model = model
        recorded = {name: snapshot.facts.values(name) for name in snapshot.domain.attributes}
        entries = [*domain_entries(snapshot.domain, recorded), *common_entries(), *_plugin_entries()]
        own_words = _own_words(snapshot.domain)
        self.vocabulary = Vocabulary(entries, lambda word: word in own_words or model.speller.is_word(word))
        self._compared: dict[str, tuple[list[Sense], Array]] = {}

    def nearest(self, text: str, kinds: Sequence[str]) -> list[tuple[float, Sense]]:
        """The senses of these kinds, likest first, each with the cosine of its likest phrase."""
        [vector] = self._model.meanings([text])
        likeness: dict[Sense, float] = {}
        for kind in self._kinds.intersection(kinds):
            senses, vectors = self._phrases_of(kind)
            for sense, cosine in zip(senses, (vectors @ vector).tolist(), strict=True):
                likeness[sense] = max(cosine, likeness.get(sense, cosine))
        return sorted(((cosine, sense) for sense, cosine in likeness.items()), reverse=True)

    def prepare(self) -> None:
        """Work out the meanings of its phrases now, and not when the first is compared."""
        for kind in self._kinds:
            self._phrases_of(kind)

    @cached_property
    def _kinds(self) -> set[str]:
        return {sense.kind for _, sense in self.vocabulary.entries}

    def _phrases_of(self, kind: str) -> tuple[list[Sense], Array]:
        if kind not in self._compared:
            entries = [(phrase, sense) for phrase, sense in self.vocabulary.entries if sense.kind == kind]
            phrases, senses = zip(*entries[:MOST_COMPARED], strict=True)
            self._compared[kind] = list(senses), self._model.meanings([p.replace("_", " ") for p in phrases])
        return self._compared[kind]


def _own_words(domain: Domain) -> set[str]:
    """Words that the domain uses without listing them are no typos: "campsite" is not "campfire"."""
    texts = [domain.name, *domain.definition.nouns, *(aspect.description for aspect in domain.aspects.values())]
    return {word for text in texts for word in key_of(text)}


def _plugin_entries() -> Iterator[tuple[str, Sense]]:
    for name, kind in registry.offered("criteria").items():
        yield from ((phrase, Sense("cue", name)) for phrase in (*kind.phrases, name.replace("_", " ")))
