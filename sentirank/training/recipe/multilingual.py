"""The model for other languages. A translation is taught what the teachers say of its English."""

import random
from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from safetensors.torch import load_file, save_file
from tokenizers import Tokenizer

from sentirank.reading.descriptions import full_descriptions
from sentirank.training.coding import CodedTable, coded
from sentirank.training.corpus import Batch, checksum_of, epoch, mixed
from sentirank.training.fit import Learner, fit
from sentirank.training.recipe.foreign import Foreign
from sentirank.training.recipe.guidance import Guidance, sentences_by_domain
from sentirank.training.recipe.material import Material, key_of
from sentirank.training.recipe.settings import SETTINGS
from sentirank.training.recipe.teachers import Teachers
from sentirank.training.recipe.vectors import likened, likeness_vectors
from sentirank.training.recipe.vocabulary import trimmed, without_closing_tokens
from sentirank.training.recipe.written import DRILLS, written_sources


def train_multilingual(material: Material, foreign: Foreign, teachers: Teachers) -> Learner:
    settings = SETTINGS["multilingual"]
    learner = Learner(settings["base"], material.sources)
    _shrink_vocabulary(learner, material, foreign)
    learner.add_exit(settings["exit"])
    for each in settings["rounds"]:
        batches = _batches(material, foreign, teachers, each["passes"], random.Random(each["seed"]))
        guidance = _guidance(material, foreign, teachers, batches)
        guidance.prepare(learner)
        checkpoint = material.work / f"multilingual-{checksum_of(batches)}.safetensors"
        fit(learner, batches, partial(guidance.loss, learner), each["rate"], checkpoint, settings["frozen_layers"])
        learner.drop_dropout()
    learner.network.shift(settings["mention_bias"])
    learner.facts["lean"] = settings["lean"]
    return learner


def _shrink_vocabulary(learner: Learner, material: Material, foreign: Foreign) -> None:
    settings = SETTINGS["multilingual"]
    tokenizer, table = material.work / "multilingual-tokenizer.json", material.work / "multilingual-words.safetensors"
    if not tokenizer.exists():
        texts = [row.text for source in [*material.sources, *foreign.sources] for row in source.rows]
        texts += [text for domain in material.domains.values() for text in full_descriptions(domain)]
        lists, scripts = settings["word_lists"].split(), settings["scripts"].split()
        smaller, kept = trimmed(learner.tokenizer, settings["tokens"], texts, lists, scripts)
        without_closing_tokens(smaller)
        save_file(coded(learner.network.encoder.get_input_embeddings().weight[kept].cpu())._asdict(), table)
        smaller.save(str(tokenizer))
    learner.tokenizer = Tokenizer.from_file(str(tokenizer))
    learner.network.use_words(CodedTable(**load_file(table)))


def _batches(
    material: Material, foreign: Foreign, teachers: Teachers, passes: Mapping[str, float], rng: random.Random
) -> list[Batch]:
    size = SETTINGS["multilingual"]["words_per_batch"]
    english = [
        replace(source, rows=[row for row in source.rows if key_of(row.text) not in foreign.measured])
        for source in material.sources
        if source.aspects
    ]
    batches = epoch(foreign.sources, size, rng, passes["foreign"]) + epoch(english, size, rng, passes["english"])
    batches += teachers.batches(passes, size, rng)
    batches += epoch(written_sources(material.domains, True, passes["written_english"], DRILLS), size, rng)
    batches += epoch(written_sources(material.domains, True, passes["written_english"]), size, rng)
    batches += epoch(written_sources(material.domains, False, passes["written_foreign"]), size, rng)
    return mixed(batches)


def _guidance(material: Material, foreign: Foreign, teachers: Teachers, batches: list[Batch]) -> Guidance:
    settings = SETTINGS["multilingual"]
    english_sets = {source.name for source in material.sources}
    pooled = [text for batch in batches if not batch.labels for text in batch.sentences]
    labelled = [text for batch in batches if batch.source in english_sets for text in batch.sentences]
    english = {text: text for text in pooled + labelled} | foreign.originals
    by_domain = {
        name: [text for text in texts if text in english]
        for name, texts in sentences_by_domain(material, batches).items()
    }
    said = teachers.logits({name: map(english.__getitem__, by_domain[name]) for name in by_domain})
    logits = {name: {text: said[name][english[text]] for text in texts} for name, texts in by_domain.items()}
    vectors = likeness_vectors(material, [*likened(material), *foreign.originals.values()])
    vectors |= {text: vectors[original] for text, original in foreign.originals.items()}
    return Guidance(logits, settings["label_share"], vectors, settings["likeness_weight"])
