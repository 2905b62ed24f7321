"""Ekman's six emotions: counts per item and aspect, criteria, and the affective-vector analyser."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Annotated, Any, Literal

from typer import Argument, Option

import sentirank
from sentirank import plugin

say = plugin.Wording("sentences", __package__)

SOUGHT = ("joy", "surprise")  # the other emotions are avoided


def show(catalogue: Annotated[str, Argument()], format: Literal["table", "json", "csv"] = "table") -> None:
    """Emotions in the reviews: how many show each, per item and aspect."""
    from sentirank_emotions.feelings import Feeling, feelings

    snapshot = sentirank.open(catalogue).snapshot()
    if snapshot.fictional:
        plugin.print_lines([say("show.fictional")], stderr=True)
    found = feelings(snapshot)
    if format == "json":
        plugin.print_json([each._asdict() for each in found])
    elif format == "csv":
        plugin.print_csv(Feeling._fields, found)
    else:
        plugin.print_table(Feeling._fields, found)


def train(
    file: Annotated[Path, Argument(help='JSON Lines of "text" and "emotions".')],
    out: Annotated[Path, Option(metavar="FILE.npz")],
) -> None:
    """Fit the emotion reader, as the shipped one was."""
    from sentirank_emotions.learning import fit

    plugin.write_file(out, fit(file))


@plugin.hookimpl
def sentirank_commands() -> dict[str, Any]:
    return {"emotions show": show, "emotions train": train}


@plugin.hookimpl
def sentirank_criteria() -> dict[str, Any]:
    def shares(emotion: str, snapshot: Any) -> dict[str, float]:
        from sentirank_emotions.feelings import shares

        return shares(snapshot, emotion)

    return {
        f"emotion.{emotion}": plugin.CriterionKind(partial(shares, emotion), emotion in SOUGHT, tuple(phrases))
        for emotion, phrases in say["phrases"].items()
    }


@plugin.hookimpl
def sentirank_analysers() -> dict[str, Any]:
    from sentirank_emotions import affect

    return {"affect": plugin.AnalyserKind(affect.load, affect.train)}


@plugin.hookimpl
def sentirank_notices(catalogue: Any, item: str | None) -> Iterator[str]:
    if item:
        from sentirank_emotions.feelings import strongest

        if found := strongest(catalogue.snapshot(), item):
            yield say("show.feelings", parts="; ".join(each.in_words() for each in found))


@plugin.hookimpl
def sentirank_report_sections() -> dict[str, Any]:
    def section(catalogue: Any, ranking: Any) -> str:
        from sentirank_emotions.feelings import section

        return section(catalogue.snapshot(), [item.id for item in ranking.shown])

    return {say("report.title"): section}
