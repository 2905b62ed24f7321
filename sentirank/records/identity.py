"""How an item is known: by one id in the catalogue, and by an id or a name in each source."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from typing import Any

UNNAMED = ""
"""The source of whatever comes without one. Its ids are the catalogue's own."""


@dataclass(frozen=True)
class Identity:
    labels: dict[str, str]
    """What each source calls it: an id or, failing that, a name. The source that brought it comes first."""
    other_names: list[str] = field(default_factory=list)
    """Those that it had before, or has in another source."""
    implied: bool = False
    """Known only from reviews, so far."""
    former_labels: dict[str, str] = field(default_factory=dict)
    """What a source called it before it gave it another id."""

    @classmethod
    def from_json(cls, stored: dict[str, Any] | None, item_id: str) -> "Identity":
        """An item that was stored without one is from the unnamed source."""
        if not stored:
            return cls({UNNAMED: item_id})
        labels = {each["source"]: each["id"] for each in stored["sources"]}
        former = {each["source"]: each["former_id"] for each in stored["sources"] if each.get("former_id")}
        return cls(labels, stored["other_names"], stored["implied"], former)

    def with_label(self, source: str, label: str) -> "Identity":
        former = {source: self.labels[source]} if source in self.labels else {}
        return replace(self, labels=self.labels | {source: label}, former_labels=self.former_labels | former)

    def without(self, sources: Collection[str]) -> "Identity":
        def others(labels: dict[str, str]) -> dict[str, str]:
            return {source: label for source, label in labels.items() if source not in sources}

        return replace(self, labels=others(self.labels), former_labels=others(self.former_labels))

    def to_json(self) -> dict[str, Any]:
        sources = [
            {"source": source, "id": label, "former_id": self.former_labels.get(source)}
            for source, label in self.labels.items()
        ]
        return {"sources": sources, "other_names": self.other_names, "implied": self.implied}


@dataclass(frozen=True)
class KnownItem:
    """An item as it is stored, with its values as JSON."""

    id: str
    name: str
    identity: Identity
    attributes: dict[str, Any] = field(default_factory=dict)
    details: dict[str, Any] = field(default_factory=dict)
    rest: dict[str, Any] = field(default_factory=dict)

    @property
    def names(self) -> list[str]:
        return [self.name, *self.identity.other_names]
