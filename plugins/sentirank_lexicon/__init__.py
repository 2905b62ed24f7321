"""Lexicon mining: attribute words, their opinion words, a LinLog map, and proposed synonyms."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

from typer import Argument, Option

import sentirank
from sentirank import plugin

if TYPE_CHECKING:
    from sentirank_lexicon.findings import Findings

say = plugin.Wording("sentences", __package__)

SHOWN_OPINION_WORDS = 3
REPORTED_WORDS = 30
REPORTED_REVIEWS = 4000  # enough for so few words, and quick


def mine(
    catalogue: Annotated[str, Argument()],
    item: Annotated[str | None, Option(help="Only this item's reviews, by id or name.")] = None,
    top: Annotated[int, Option(min=1, help="How many attribute words to keep.")] = 100,
    picture: Annotated[Path | None, Option("--map", metavar="FILE.svg", help="Draw the LinLog map.")] = None,
    synonyms: Annotated[Path | None, Option(metavar="FILE.toml", help="Write the proposed synonyms.")] = None,
    format: Literal["table", "json"] = "table",
) -> None:
    """Mine the words that reviewers use, and propose synonyms for each aspect."""
    with plugin.needs_extra("classic"):
        from sentirank_lexicon import findings
    from sentirank_lexicon.picture import to_svg

    opened = sentirank.open(catalogue)
    found = findings.mine(opened.snapshot(), item and opened.find(item).id, top)
    if picture:
        plugin.write_file(picture, to_svg(found["map"]))
    if synonyms:
        plugin.write_file(synonyms, found["toml"])
    if opened.snapshot().fictional:
        plugin.print_lines([say("command.fictional")], stderr=True)
    if format == "json":
        plugin.print_json(found)
    else:
        _print(found)


def _print(found: "Findings") -> None:
    rows = []
    for each in found["attributes"]:
        nearest = each["opinions"][:SHOWN_OPINION_WORDS]
        opinions = ", ".join(f"{opinion['word']} {opinion['distance']:.2f}" for opinion in nearest)
        rows.append([each["word"], each["count"], each["aspect"], each["cluster"], opinions])
    title = say("command.title", reviews=found["reviews"], duplicates=found["duplicates"])
    plugin.print_table(say["command"]["header"], rows, title)
    plugin.print_lines([""])
    polarities = ("positive", "negative", "neutral")
    plugin.print_table(
        [say("command.aspect"), *polarities],
        ([aspect, *map(distances.get, polarities)] for aspect, distances in found["distances"].items()),
        say("command.distances"),
    )
    plugin.print_lines(["", found["toml"]])


@plugin.hookimpl
def sentirank_commands() -> dict[str, Any]:
    return {"lexicon mine": mine}


@plugin.hookimpl
def sentirank_drafters() -> dict[str, Any]:
    def draft(texts: list[str], name: str) -> Any:
        with plugin.needs_extra("classic"):
            from sentirank_lexicon.drafting import draft_aspects
        return draft_aspects(texts, name)

    return {"lexicon": draft}


@plugin.hookimpl
def sentirank_report_sections() -> dict[str, Any]:
    def section(catalogue: Any, ranking: Any) -> str:
        with plugin.needs_extra("classic"):
            from sentirank_lexicon.findings import mine
        from sentirank_lexicon.picture import to_svg

        found = mine(catalogue.snapshot(), None, REPORTED_WORDS, REPORTED_REVIEWS)
        if not found["map"]:
            raise plugin.SentiRankError(say("report.too_few"))
        opening = say("report.opening", reviews=found["reviews"])
        return f'<p>{opening}</p><div class="wide">{to_svg(found["map"])}</div>'

    return {say("report.title"): section}
