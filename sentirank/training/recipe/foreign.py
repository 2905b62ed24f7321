"""The public sets in other languages: translations of the English rows, and reviews as they were written."""

import gzip
import json
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any

from sentirank.records.labelled import Labelled
from sentirank.records.opinion import ENGLISH
from sentirank.training.corpus import Source, sentences_of
from sentirank.training.recipe.material import Material, held_out, key_of
from sentirank.training.recipe.settings import about

Translations = dict[str, Labelled]
"""One row, by language."""


def read_translations(file: Path) -> list[Translations]:
    with gzip.open(file, "rt", encoding="utf-8") as lines:
        return [_translations(json.loads(line), language=file.name.split(".")[1]) for line in lines]


def _translations(row: dict[str, Any], language: str) -> Translations:
    judged = row.get("labels", {}), frozenset(row.get("unjudged", ())), row.get("categories", {})
    texts = row.get("texts") or {language: row["text"]}
    return {code: Labelled(text, *judged) for code, text in texts.items() if text.strip()}


def by_language(rows: list[Translations]) -> dict[str, list[Labelled]]:
    grouped = defaultdict(list)
    for row in rows:
        for language, labelled in row.items():
            grouped[language].append(labelled)
    return dict(grouped)


class Foreign:
    def __init__(self, material: Material) -> None:
        self._material = material

    def files(self, part: str) -> dict[str, Path]:
        """The files of the part "train" or "dev", by their sets' names."""
        found = sorted(self._material.data.glob(f"multilingual/*.{part}.jsonl.gz"))
        return {"/".join(file.name.split(".")[:2]): file for file in found}

    @cached_property
    def measured(self) -> set[str]:
        """The keys of the English sentences whose translations are kept for measuring."""
        rows = (row for file in self.files("dev").values() for row in read_translations(file))
        return {key_of(row[ENGLISH].text) for row in rows if ENGLISH in row}

    @cached_property
    def sources(self) -> list[Source]:
        return [self._source(name, rows) for name, rows in self._training_rows.items()]

    @cached_property
    def originals(self) -> dict[str, str]:
        """The English of each translated sentence."""
        return {
            translated: original
            for rows in self._training_rows.values()
            for row in rows
            if ENGLISH in row
            for translated, original in _paired(row)
        }

    @cached_property
    def _training_rows(self) -> dict[str, list[Translations]]:
        return {
            name: [row for row in read_translations(file) if self._is_for_training(next(iter(row.values())).text)]
            for name, file in self.files("train").items()
            if self._material.allows(name)
        }

    def _is_for_training(self, text: str) -> bool:
        return not held_out(text) and key_of(text) not in self.measured

    def _source(self, name: str, rows: list[Translations]) -> Source:
        domain = self._material.domains.get(name.partition("/")[0])
        aspects = domain.aspects if domain else {}
        languages = by_language(rows)
        # Fine categories are described by their commonest words, which have to be English.
        source = Source(name, aspects, languages.pop(ENGLISH, []), share=about(name).get("share", 1.0), spliced=False)
        source.rows = [
            replace(row, labels={aspect: row.labels[aspect] for aspect in aspects if aspect in row.labels})
            for each in languages.values()
            for row in each
        ]
        return source


def _paired(row: Translations) -> Iterator[tuple[str, str]]:
    english = sentences_of(row[ENGLISH].text)
    for translation in row.values():
        if len(translated := sentences_of(translation.text)) == len(english):
            yield from zip(translated, english, strict=True)
