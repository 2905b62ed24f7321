"""The whole recipe: two teachers learn the labels, label more text, and a smaller student learns from both."""

import json
import logging
import random
import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from math import ceil
from pathlib import Path
from typing import Any
from zlib import crc32

import torch
from safetensors.torch import load_file, save_file
from torch import Tensor

from sentirank.ingest.domains import find_domain
from sentirank.ingest.labelled import read_labelled
from sentirank.ingest.texts import read_texts
from sentirank.reading.analyser import Choice, load_analyser
from sentirank.reading.evaluation import evaluate
from sentirank.reading.language import language_of
from sentirank.reading.transformer import full_description
from sentirank.records.opinion import ENGLISH
from sentirank.support.errors import SentiRankError
from sentirank.training.card import write_card
from sentirank.training.corpus import Batch, Source, epoch, paraphrase, sentences_of, splice_texts
from sentirank.training.fit import Learner, fit
from sentirank.training.losses import teacher_loss
from sentirank.training.teacher import Teacher

log = logging.getLogger(__name__)

SETTINGS = tomllib.loads(Path(__file__).with_name("recipe.toml").read_text(encoding="utf-8"))
OWN_EXAMPLES = "training.jsonl"  # in a domain's folder
SENTENCES_PER_SAVE = 4096


@dataclass
class Lesson:
    """Unlabelled sentences of one domain, by their places in its pool."""

    domain: str
    rows: list[int]
    descriptions: list[str]


def _key(text: str) -> str:
    return re.sub(r"\W+", "", text.lower())


def held_out(text: str) -> bool:
    return bool(crc32(_key(text).encode()) % SETTINGS["held_out"] == 0)


class Recipe:
    def __init__(self, data: Path, work: Path) -> None:
        self.data, self.work = data, work
        self.domains = {name: find_domain(name) for name in SETTINGS["unlabelled"]}
        if not any(data.glob("labelled/*/*.train.jsonl")):
            raise SentiRankError(f"{data} has no labelled/DOMAIN/NAME.train.jsonl files. Check the folder.")

    def run(self, out: Path) -> None:
        student = self.student()
        sample = [text for pool in self.pools.values() for text in pool[:400]]
        student.export(out, sample + [text for name in self.domains for text in self._prompts(name)], self.domains)
        self.write_card(out)

    @cached_property
    def sources(self) -> list[Source]:
        files = {
            f"{f.parent.name}/{f.name.split('.')[0]}": f for f in sorted(self.data.glob("labelled/*/*.train.jsonl"))
        }
        files |= {
            f"{name}/examples": f
            for name, d in self.domains.items()
            if d.folder and (f := d.folder / OWN_EXAMPLES).exists()
        }
        sources = []
        for name, file in files.items():
            domain, about = self.domains.get(name.partition("/")[0]), SETTINGS["sets"].get(name, {})
            if name.partition("/")[0] not in SETTINGS["unseen"]:
                aspects = domain.aspects if domain else {}
                rows = [r for r in read_labelled(file, aspects) if file.name == OWN_EXAMPLES or not held_out(r.text)]
                sources.append(Source(name, aspects, rows, about.get("reference", False), about.get("share", 1.0)))
        return sources

    def teacher(self) -> Teacher:
        settings = SETTINGS["teacher"]
        sources = [
            replace(s, share=SETTINGS["sets"].get(s.name, {}).get("teacher_share", s.share))
            for s in self.sources
            if s.aspects
        ]
        for source in sources:
            source.fine = {}
        teacher = Teacher(settings["base"], sources)
        steps = _epochs(sources, settings)
        fit(
            teacher,
            steps,
            teacher.batch_loss,
            settings["rate"],
            self.work / "teacher.safetensors",
            settings["frozen_layers"],
        )
        return teacher

    def assistant(self) -> Learner:
        settings = SETTINGS["assistant"]
        learner = Learner(settings["base"], self.sources)
        fit(
            learner,
            _epochs(self.sources, settings),
            learner.loss,
            settings["rate"],
            self.work / "assistant.safetensors",
        )
        return learner

    @cached_property
    def pools(self) -> dict[str, list[str]]:
        """Each domain's unlabelled sentences, but none that stands in any file kept for measuring."""
        saved = self.work / "unlabelled.json"
        if not saved.exists():
            labelled = (row.text for file in self.data.glob("labelled/*/*.jsonl") for row in read_labelled(file))
            taken = {_key(sentence) for text in labelled for sentence in sentences_of(text)}
            self.work.mkdir(parents=True, exist_ok=True)
            saved.write_text(json.dumps({name: self._pool(name, taken) for name in self.domains}), encoding="utf-8")
        pools: dict[str, list[str]] = json.loads(saved.read_bytes())
        return pools

    def _pool(self, name: str, taken: set[str]) -> list[str]:
        rng, pool = random.Random(0), []
        files = sorted(
            file for pattern in SETTINGS["unlabelled"][name] for file in self.data.glob(f"catalogues/{pattern}")
        )
        for file in files:
            texts, words = [text for _, text in read_texts(file)], 0
            rng.shuffle(texts)
            for text in texts:
                if words > SETTINGS["student"]["unlabelled_words"] * SETTINGS["unlabelled_shares"][name] / len(files):
                    break
                for sentence in sentences_of(text) if language_of(text) == ENGLISH else ():
                    if _key(sentence) not in taken and len(sentence.split()) <= 45:
                        taken.add(_key(sentence))
                        pool.append(sentence)
                        words += len(sentence.split())
        pool += splice_texts(pool, rng)
        rng.shuffle(pool)
        return pool

    @cached_property
    def batches(self) -> list[Batch]:
        """The student's labelled batches."""
        settings = SETTINGS["student"]
        rng = random.Random(1)
        return epoch(self.sources, settings["words_per_batch"], rng, settings["labelled_passes"])

    def seen(self, domain: str) -> list[str]:
        """The sentences in a domain's labelled batches."""
        ours = (batch for batch in self.batches if batch.source.startswith(f"{domain}/"))
        return sorted(
            {sentence for batch in ours for sentence in batch.sentences}, key=lambda text: (crc32(text.encode()), text)
        )

    def labels(self, who: str, domain: str, labelled: bool = False) -> Tensor:
        """One teacher's logits for a domain's pool or its labelled sentences, saved as they come."""
        everything, parts = self.seen(domain) if labelled else self.pools[domain], []
        for start in range(0, len(everything), SENTENCES_PER_SAVE):
            path = self.work / f"{who}-{domain}-{'labelled-' * labelled}{start}.safetensors"
            if not path.exists():
                log.info("The %s labels %s from sentence %d of %d", who, domain, start, len(everything))
                texts = everything[start : start + SENTENCES_PER_SAVE]
                if who == "teacher":
                    logits = torch.cat(list(self._teacher.label(texts, domain)))
                else:
                    logits = torch.tensor(self._assistant.hear(texts, self._prompts(domain)).logits)
                save_file({"logits": logits}, path.with_suffix(".partial"))
                path.with_suffix(".partial").replace(path)
            parts.append(load_file(path)["logits"])
        return torch.cat(parts) if parts else torch.empty(0)

    def student(self) -> Learner:
        settings = SETTINGS["student"]
        taught = {
            name: torch.lerp(self.labels("assistant", name), self.labels("teacher", name), settings["teacher_share"])
            for name in self.domains
        }
        # The teacher's view of labelled text also covers the aspects that a set left unjudged.
        second_opinions = {
            name: dict(zip(self.seen(name), self.labels("teacher", name, labelled=True), strict=True))
            for name in self.domains
        }
        student = self.assistant()
        student.network.keep_layers(settings["layers"])
        rng = random.Random(2)
        steps: list[Batch | Lesson] = [*self.batches, *self._lessons(rng)]
        rng.shuffle(steps)

        def loss(step: Batch | Lesson) -> Tensor:
            if isinstance(step, Lesson):
                logits = student([self.pools[step.domain][row] for row in step.rows], step.descriptions)
                return teacher_loss(logits, taught[step.domain][step.rows].to(logits.device))
            logits = student(step.sentences, step.descriptions)
            if not (known := second_opinions.get(step.source.partition("/")[0])):
                return student.loss(step, logits)
            theirs = torch.stack([known[sentence] for sentence in step.sentences]).to(logits.device)
            imitation = teacher_loss(logits[:, : theirs.shape[1]], theirs)
            return torch.lerp(imitation, student.loss(step, logits), settings["label_share"])

        fit(student, steps, loss, settings["rate"], self.work / "student.safetensors")
        return student

    def write_card(self, folder: Path) -> None:
        measured = [
            *self.data.glob("labelled/*/*.test.jsonl"),
            *(self.data / f"labelled/{name}.jsonl" for name in SETTINGS["reported"]),
        ]
        figures: list[tuple[str, Any]] = []
        for file in sorted(f for f in measured if f.exists()):
            own = Path(__file__).with_name("unseen") / file.parent.name
            domain = self.domains.get(file.parent.name) or find_domain(own)
            result = evaluate(
                load_analyser(domain, Choice(model=str(folder))), domain, read_labelled(file, domain.aspects)
            )
            figures.append(
                (
                    f"{file.parent.name}/{file.stem}"
                    + " (from descriptions alone)" * (file.parent.name in SETTINGS["unseen"]),
                    result,
                )
            )
        about = SETTINGS["sets"]
        data = [
            (
                s.name,
                len(s.rows),
                about.get(s.name, {}).get("by", "unknown"),
                about.get(s.name, {}).get("terms", "unknown"),
            )
            for s in self.sources
        ]
        data.append(
            (
                "public restaurant, hotel and phone reviews",
                sum(map(len, self.pools.values())),
                "model-labelled, by the two teachers",
                "none stated, but for London's (MIT)",
            )
        )
        method = SETTINGS["card"]["method"].strip().format(**SETTINGS, kept=len(SETTINGS["student"]["layers"]))
        write_card(folder, method, data, figures, SETTINGS["card"]["failures"])

    @cached_property
    def _teacher(self) -> Teacher:
        return self.teacher()

    @cached_property
    def _assistant(self) -> Learner:
        return self.assistant()

    def _prompts(self, domain: str) -> list[str]:
        return [full_description(name, aspect) for name, aspect in self.domains[domain].aspects.items()]

    def _lessons(self, rng: random.Random) -> Iterator[Lesson]:
        passes, size = (SETTINGS["student"][key] for key in ("unlabelled_passes", "words_per_batch"))
        for domain, pool in self.pools.items():
            rows = [row for _ in range(ceil(passes)) for row in rng.sample(range(len(pool)), len(pool))][
                : round(passes * len(pool))
            ]
            count = ceil(sum(len(pool[row].split()) + 2 for row in rows) / size)
            aspects = self.domains[domain].aspects.items()
            for start in range(count):
                yield Lesson(domain, rows[start::count], [paraphrase(name, aspect, rng) for name, aspect in aspects])


def _epochs(sources: list[Source], settings: dict[str, Any]) -> list[Batch]:
    rng = random.Random(0)
    return [batch for _ in range(settings["epochs"]) for batch in epoch(sources, settings["words_per_batch"], rng)]
