"""The model card, written beside the model."""

from collections.abc import Mapping
from importlib.metadata import version
from pathlib import Path

from sentirank.reading.runtime import CARD, WEIGHTS
from sentirank.support.wording import Wording
from sentirank.training.card import markdown_table
from sentirank.training.understanding.settings import Settings

say = Wording("lines/card")


def write_card(
    folder: Path, settings: Settings, counts: Mapping[str, int], held_out: int, figures: Mapping[str, float]
) -> None:
    """`counts` are the lines trained on, by file or corpus."""
    own = sum(count for name, count in counts.items() if name not in settings.corpora)
    data = [(say("own.name"), own, say("own.labelled_by"), say("own.terms"))]
    data += [
        (corpus.source, counts[name], say("public.labelled_by"), corpus.terms)
        for name, corpus in settings.corpora.items()
    ]
    text = say(
        "card.text",
        megabytes=(folder / WEIGHTS).stat().st_size / 1e6,
        versions=", ".join(f"{name} {version(name)}" for name in ("torch", "transformers", "onnxruntime")),
        base=settings.base,
        stages="; ".join(say("card.stage", epochs=stage.epochs, rate=stage.rate) for stage in settings.stages),
        data=markdown_table(say["card"]["data_header"], data),
        held_out=held_out,
        figures=markdown_table(
            say["card"]["figures_header"], [(say(f"figures.{name}"), share) for name, share in figures.items()]
        ),
    )
    (folder / CARD).write_text(text, encoding="utf-8")
