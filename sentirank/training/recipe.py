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
from sentirank.reading.evaluation import Evaluation, evaluate
from sentirank.reading.language import language_of
from sentirank.reading.transformer import full_descriptions
from sentirank.records.opinion import ENGLISH
from sentirank.support.errors import SentiRankError
from sentirank.support.wording import Wording
from sentirank.training.card import TrainingSet, write_card
from sentirank.training.corpus import SPECIAL_TOKENS, Batch, Source, epoch, paraphrase, sentences_of, splice_texts
from sentirank.training.fit import Learner, fit
from sentirank.training.losses import teacher_loss
from sentirank.training.teacher import Teacher

say = Wording("training")

log = logging.getLogger(__name__)

SETTINGS = tomllib.loads(Path(__file__).with_name("recipe.toml").read_text(encoding="utf-8"))
OWN_EXAMPLES = "training.jsonl"  # in a domain's folder
SENTENCES_PER_SAVE = 4096
LONGEST_UNLABELLED = 45  # words in a sentence
SAMPLE_SENTENCES = 400  # per domain, on which the export is calibrated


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
        self.data = data
        self.work = work
        self.domains = {name: find_domain(name) for name in SETTINGS["unlabelled"]}
        if not any(data.glob("labelled/*/*.train.jsonl")):
            raise SentiRankError(say("recipe.no_data", folder=data))

    def run(self, out: Path) -> None:
        student = self.student()
        sample = [text for pool in self.pools.values() for text in pool[:SAMPLE_SENTENCES]]
        sample += [text for domain in self.domains.values() for text in full_descriptions(domain)]
        student.export(out, sample, self.domains)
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
            domain_name, _, _ = name.partition("/")
            if domain_name in SETTINGS["unseen"]:
                continue
            aspects = self.domains[domain_name].aspects if domain_name in self.domains else {}
            rows = [row for row in read_labelled(file, aspects) if file.name == OWN_EXAMPLES or not held_out(row.text)]
            about = SETTINGS["sets"].get(name, {})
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
        rng = random.Random(0)
        pool = []
        files = sorted(
            file for pattern in SETTINGS["unlabelled"][name] for file in self.data.glob(f"catalogues/{pattern}")
        )
        for file in files:
            texts = [text for _, text in read_texts(file)]
            words = 0
            rng.shuffle(texts)
            for text in texts:
                if words > SETTINGS["student"]["unlabelled_words"] * SETTINGS["unlabelled_shares"][name] / len(files):
                    break
                if language_of(text) != ENGLISH:
                    continue
                for sentence in sentences_of(text):
                    if _key(sentence) not in taken and len(sentence.split()) <= LONGEST_UNLABELLED:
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
        everything = self.seen(domain) if labelled else self.pools[domain]
        stem = f"{who}-{domain}-labelled" if labelled else f"{who}-{domain}"
        parts = []
        for start in range(0, len(everything), SENTENCES_PER_SAVE):
            path = self.work / f"{stem}-{start}.safetensors"
            if not path.exists():
                log.info(say("recipe.labelling", who=who, domain=domain, start=start, count=len(everything)))
                texts = everything[start : start + SENTENCES_PER_SAVE]
                if who == "teacher":
                    logits = torch.cat(list(self._teacher.label(texts, domain)))
                else:
                    logits = torch.tensor(
                        self._assistant.predict(texts, full_descriptions(self.domains[domain])).logits
                    )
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
        method = say("recipe.method", **SETTINGS, kept=len(SETTINGS["student"]["layers"])).strip()
        write_card(folder, method, self._training_sets(), self._figures(folder), say["recipe"]["failures"])

    def _figures(self, folder: Path) -> dict[str, Evaluation]:
        measured = [
            *self.data.glob("labelled/*/*.test.jsonl"),
            *(self.data / f"labelled/{name}.jsonl" for name in SETTINGS["reported"]),
        ]
        figures = {}
        for file in sorted(filter(Path.exists, measured)):
            domain_name = file.parent.name
            domain = self.domains.get(domain_name) or find_domain(Path(__file__).with_name("unseen") / domain_name)
            name = f"{domain_name}/{file.stem}"
            if domain_name in SETTINGS["unseen"]:
                name = say("recipe.unseen", file=name)
            analyser = load_analyser(domain, Choice(model=str(folder)))
            figures[name] = evaluate(analyser, domain, read_labelled(file, domain.aspects))
        return figures

    def _training_sets(self) -> list[TrainingSet]:
        unknown = say("recipe.unknown")
        sets = []
        for source in self.sources:
            about = SETTINGS["sets"].get(source.name, {})
            sets.append(
                TrainingSet(source.name, len(source.rows), about.get("by", unknown), about.get("terms", unknown))
            )
        unlabelled = TrainingSet(
            name=say("recipe.unlabelled"),
            rows=sum(map(len, self.pools.values())),
            labelled_by=say("recipe.unlabelled_by"),
            terms=say("recipe.unlabelled_terms"),
        )
        return [*sets, unlabelled]

    @cached_property
    def _teacher(self) -> Teacher:
        return self.teacher()

    @cached_property
    def _assistant(self) -> Learner:
        return self.assistant()

    def _lessons(self, rng: random.Random) -> Iterator[Lesson]:
        passes = SETTINGS["student"]["unlabelled_passes"]
        for domain, pool in self.pools.items():
            shuffled = [row for _ in range(ceil(passes)) for row in rng.sample(range(len(pool)), len(pool))]
            rows = shuffled[: round(passes * len(pool))]
            words = sum(len(pool[row].split()) + SPECIAL_TOKENS for row in rows)
            count = ceil(words / SETTINGS["student"]["words_per_batch"])
            aspects = self.domains[domain].aspects.items()
            for start in range(count):
                yield Lesson(domain, rows[start::count], [paraphrase(name, aspect, rng) for name, aspect in aspects])


def _epochs(sources: list[Source], settings: dict[str, Any]) -> list[Batch]:
    rng = random.Random(0)
    return [batch for _ in range(settings["epochs"]) for batch in epoch(sources, settings["words_per_batch"], rng)]
