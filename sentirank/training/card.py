"""The model card, written beside each model."""

from collections.abc import Iterable, Mapping, Sequence
from importlib.metadata import version
from pathlib import Path
from typing import Any, NamedTuple

from sentirank.reading.evaluation import Evaluation
from sentirank.reading.folders import read_config
from sentirank.reading.runtime import CARD, WEIGHTS
from sentirank.support.wording import Wording

say = Wording("training")


_BERT_LAYERS = 12  # what transformers assumes where a configuration names none


class TrainingSet(NamedTuple):
    name: str
    rows: int | str
    labelled_by: str
    terms: str


def write_card(
    folder: Path, method: str, data: Sequence[TrainingSet], sections: Sequence[str], failures: Sequence[str]
) -> None:
    encoder = read_config(folder)["encoder"]
    opening = say(
        "card.opening",
        layers=encoder.get("num_hidden_layers", _BERT_LAYERS),
        width=encoder["hidden_size"],
        megabytes=(folder / WEIGHTS).stat().st_size / 1e6,
        versions=", ".join(f"{name} {version(name)}" for name in ("torch", "transformers", "onnxruntime")),
        method=method,
        data=markdown_table(say["card"]["data_header"], data),
    )
    parts = [opening, *sections, "\n- ".join([say("card.failures"), *failures])]
    (folder / CARD).write_text("\n\n".join(parts) + "\n", encoding="utf-8")


def figures_section(figures: Mapping[str, Evaluation]) -> str:
    """`figures` are by the name of the file that they were measured on."""
    rows = ([file, *_headline(evaluation)] for file, evaluation in figures.items())
    return say("card.figures", figures=markdown_table(say["card"]["figures_header"], rows))


def _headline(evaluation: Evaluation) -> list[Any]:
    return [
        evaluation["rows"],
        evaluation["detection_f1"],
        evaluation["polarity_accuracy"],
        evaluation["mixed"]["polarity_accuracy"] or "",
        evaluation["polarities"]["neutral"] or 0,
        evaluation["polarities"]["conflict"] or 0,
    ]


def markdown_table(header: list[str], rows: Iterable[Sequence[Any]]) -> str:
    return "\n".join(f"| {' | '.join(map(_cell, row))} |" for row in [header, ["---"] * len(header), *rows])


def _cell(value: Any) -> str:
    if isinstance(value, int):
        return f"{value:,}"
    return f"{value:.1f}" if isinstance(value, float) else str(value)
