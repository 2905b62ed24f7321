"""The public text that the recipe learns from: labelled sets, and reviews for teachers to label."""

import json
import random
import re
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from zlib import crc32

from sentirank.domain.domain import Domain
from sentirank.ingest.domains import find_domain
from sentirank.ingest.labelled import read_labelled
from sentirank.ingest.texts import read_texts
from sentirank.reading.language import language_of
from sentirank.records.opinion import ENGLISH
from sentirank.training.corpus import Source, sentences_of, splice_texts
from sentirank.training.recipe.corrections import corrections_in
from sentirank.training.recipe.settings import SETTINGS, about

OWN_EXAMPLES = "training.jsonl"  # in a domain's folder
LONGEST_UNLABELLED = 45  # words in a sentence
UNSTATED = "unstated"  # the terms of a set that recipe.toml does not know


def key_of(text: str) -> str:
    """The same for a sentence however it was tokenised."""
    return re.sub(r"\W+", "", text.lower())


def held_out(text: str) -> bool:
    return bool(crc32(key_of(text).encode()) % SETTINGS["held_out"] == 0)


@dataclass
class Material:
    data: Path
    work: Path
    left_out: Collection[str] = ()
    """The kinds of terms whose sets are not to be used."""

    @cached_property
    def domains(self) -> dict[str, Domain]:
        return {name: find_domain(name) for name in SETTINGS["unlabelled"]}

    def allows(self, set_name: str) -> bool:
        return about(set_name).get("terms", UNSTATED) not in self.left_out

    @cached_property
    def sources(self) -> list[Source]:
        files = {
            f"{file.parent.name}/{file.name.split('.')[0]}": file
            for file in sorted(self.data.glob("labelled/*/*.train.jsonl"))
            if file.parent.name not in SETTINGS["unseen"]
        }
        for name, domain in self.domains.items():
            if domain.folder and (domain.folder / OWN_EXAMPLES).exists():
                files[f"{name}/examples"] = domain.folder / OWN_EXAMPLES
        return [self._source(name, file) for name, file in files.items() if self.allows(name)]

    def _source(self, name: str, file: Path) -> Source:
        domain = self.domains.get(name.partition("/")[0])
        aspects = domain.aspects if domain else {}
        rows = [row for row in read_labelled(file, aspects) if file.name == OWN_EXAMPLES or not held_out(row.text)]
        return Source(name, aspects, rows, about(name).get("reference", False), about(name).get("share", 1.0))

    @cached_property
    def pools(self) -> dict[str, list[str]]:
        """Each domain's unlabelled sentences, shuffled, but none that stands in any file kept for measuring."""
        saved = self.work / "unlabelled.json"
        if not saved.exists():
            labelled = (row.text for file in self.data.glob("labelled/*/*.jsonl") for row in read_labelled(file))
            taken = {key_of(sentence) for text in labelled for sentence in sentences_of(text)}
            self.work.mkdir(parents=True, exist_ok=True)
            saved.write_text(json.dumps({name: self._pool(name, taken) for name in self.domains}), encoding="utf-8")
        pools: dict[str, list[str]] = json.loads(saved.read_bytes())
        return pools

    @cached_property
    def corrections(self) -> dict[str, dict[str, dict[str, str]]]:
        return {name: corrections_in(pool, name) for name, pool in self.pools.items()}

    def reviews(self, pattern: str = "*") -> list[Path]:
        """The files of reviews in the catalogues whose names match."""
        files = sorted(self.data.glob(f"catalogues/{pattern}/reviews.*"))
        return [file for file in files if self.allows(f"catalogues/{file.parent.name}")]

    def _pool(self, name: str, taken: set[str]) -> list[str]:
        rng = random.Random(0)
        pool = []
        settings = SETTINGS["unlabelled"][name]
        files = self.reviews(settings["catalogues"])
        for file in files:
            texts = [text for _, text in read_texts(file)]
            words = 0
            rng.shuffle(texts)
            for text in texts:
                if words > settings["words"] / len(files):
                    break
                if language_of(text) != ENGLISH:
                    continue
                for sentence in sentences_of(text):
                    if key_of(sentence) not in taken and len(sentence.split()) <= LONGEST_UNLABELLED:
                        taken.add(key_of(sentence))
                        pool.append(sentence)
                        words += len(sentence.split())
        pool += splice_texts(pool, rng)
        rng.shuffle(pool)
        return pool
