"""From the training lines and the public corpora to a model folder."""

from collections.abc import Mapping, Sequence
from functools import cache
from importlib.resources import files
from pathlib import Path
from random import Random

import torch
from tokenizers import Tokenizer
from torch import Tensor

from sentirank.ingest.domains import find_domain
from sentirank.reading.lines.model import Model
from sentirank.reading.lines.tokens import Speller
from sentirank.training.fit import pretrained_encoder
from sentirank.training.loop import run_steps
from sentirank.training.understanding.card import write_card
from sentirank.training.understanding.corpora import public_lines
from sentirank.training.understanding.examples import Examples
from sentirank.training.understanding.export import export, set_temperatures
from sentirank.training.understanding.frames import read_frames
from sentirank.training.understanding.lines import Line, falls_in, read_lines
from sentirank.training.understanding.measuring import accuracies, temperatures
from sentirank.training.understanding.network import Tagger
from sentirank.training.understanding.phrases import Phrases
from sentirank.training.understanding.settings import Settings, Stage, read_settings

LINES = files("sentirank_prompts") / "en" / "lines"
RANGE_SAMPLE = 600  # lines, and as many phrases, on which the int8 ranges are measured


def train(data: Path, out: Path, work: Path, settings: Settings | None = None) -> None:
    """`data` holds utterances/. Checkpoints go to `work`, from where a stopped run goes on."""
    settings = settings or read_settings()
    torch.manual_seed(0)
    sources, held_out = read_sources(data, settings)
    encoder, tokenizer = _base(settings)
    tagger = Tagger(encoder)
    for stage in settings.stages:
        run_stage(tagger, tokenizer, sources, stage, settings, work)
    lines, speller, random = [line for each in sources.values() for line in each], Speller(tokenizer), Random(0)
    examples = _examples([*lines, *held_out], speller, settings)
    typical = [examples.varied(line, random) for line in random.choices(lines, k=RANGE_SAMPLE)]
    phrases = [speller.phrase(random.choice(example.line.pieces).text) for example in typical]
    export(tagger, tokenizer, [*(example.tokens for example in typical), *phrases], out)
    model, unseen = Model(out), [examples.plain(line) for line in held_out]
    judged = [(example, model.logits(example.tokens)) for example in unseen]
    set_temperatures(out, temperatures(judged))
    write_card(out, settings, {name: len(each) for name, each in sources.items()}, len(held_out), accuracies(judged))


def _base(settings: Settings) -> tuple[torch.nn.Module, Tokenizer]:
    encoder, tokenizer = pretrained_encoder(settings.base)
    tokenizer.no_padding()
    return encoder, tokenizer


def _examples(lines: Sequence[Line], speller: Speller, settings: Settings) -> Examples:
    return Examples(lines, {name: find_domain(name) for name in settings.domains}, speller, settings.variation)


def read_sources(data: Path, settings: Settings) -> tuple[dict[str, list[Line]], list[Line]]:
    """The lines to train on by their file or corpus, and the project's own that are held out."""
    sources, held_out = public_lines(data / "utterances"), []
    for name in sorted({name for stage in settings.stages for name in stage.files} - sources.keys()):
        if (frames := LINES / f"{name}.toml").is_file():  # their lines are too alike to hold any out
            sources[name] = read_frames(frames)
            continue
        lines = list(read_lines(LINES / f"{name}.txt"))
        sources[name] = [line for line in lines if not falls_in(line.text, settings.held_out)]
        held_out += [line for line in lines if falls_in(line.text, settings.held_out)]
    return sources, held_out


def run_stage(
    tagger: Tagger,
    tokenizer: Tokenizer,
    sources: Mapping[str, list[Line]],
    stage: Stage,
    settings: Settings,
    work: Path,
) -> None:
    speller, random = Speller(tokenizer), Random(stage.name)
    lines = [line for name in stage.files for line in sources[name]]
    examples = _examples(lines, speller, settings)
    words = random.sample(sorted(filter(str.isalpha, tokenizer.get_vocab())), settings.everyday_words)
    order = [line for _ in range(stage.epochs) for line in _epoch(sources, stage, random)]

    @cache  # a stage that is done needs none
    def phrases() -> Phrases:
        teacher, _ = _base(settings)
        return Phrases(lines, words, Tagger(teacher).eval(), speller, settings.meaning_pull)

    def loss(start: int) -> Tensor:
        chance = Random(f"{stage.name} {start}")  # a resumed run sees the same variants
        batch = [examples.varied(line, chance) for line in order[start : start + settings.lines_per_step]]
        return tagger.loss(batch, *phrases().sample(settings.phrases_per_step, chance))

    steps = range(0, len(order), settings.lines_per_step)
    run_steps(tagger, tagger.peak_rates(stage.rate), steps, loss, work / f"{stage.name}.safetensors")


def _epoch(sources: Mapping[str, Sequence[Line]], stage: Stage, random: Random) -> list[Line]:
    lines: list[Line] = []
    for name, times in stage.files.items():
        whole, rest = divmod(round(times * len(sources[name])), len(sources[name]))
        lines += [*sources[name]] * whole + random.sample(sources[name], rest)
    random.shuffle(lines)
    return lines
