"""The report: one HTML file that opens with no network. Other plugins add sections to it."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

import sentirank
from sentirank import plugin

say = plugin.Wording("sentences", __package__)


def report(
    catalogue: Annotated[str, Argument()],
    out: Annotated[Path, Option(metavar="FILE.html")],
    want: Annotated[list[str] | None, Option(help="Wishes in plain words. Repeatable.")] = None,
    profile: Annotated[list[str] | None, Option(metavar="NAME|FILE")] = None,
    top: Annotated[int, Option(min=1, max=50, help="How many items to show.")] = 10,
    title: Annotated[str | None, Option(help="By default it is made from the catalogue's name.")] = None,
) -> None:
    """Write a report to share: the ranking, its reasons, trends, emotions and quotes."""
    with plugin.needs_extra("report"):
        from sentirank_report.page import render
    opened = sentirank.open(catalogue)
    ranking = opened.rank(want or (), profile=profile, top=top)
    asked = [*(want or ()), *(Path(each).stem for each in profile or ())]
    plugin.write_file(out, render(opened, ranking, asked, title))
    plugin.print_lines([say("command.wrote", file=out)])


@plugin.hookimpl
def sentirank_commands() -> dict[str, Any]:
    return {"report": report}
