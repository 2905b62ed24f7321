"""Rankings, their explanations, and the scores under them."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

from sentirank.cli import options
from sentirank.cli.output import console, print_csv, print_json, print_lines, print_table, write_file
from sentirank.cli.warming import load_understander_ahead
from sentirank.records.score import whole

if TYPE_CHECKING:
    from sentirank.explaining.results import Ranking

_MOST_CARDS = 20


def rank(
    catalogue: options.Catalogue,
    want: options.Wants = None,
    profile: options.Profiles = None,
    top: Annotated[int, Option(min=1, help="How many to list.")] = 10,
    everything: Annotated[bool, Option("--all", help="List all that fit.")] = False,
    no_social: Annotated[bool, Option("--no-social", help="Leave the reviews out.")] = False,
    method: Annotated[str, Option(help="electre, or topsis, vikor or promethee.")] = "electre",
    index: options.Index = None,
    format: options.FormatOrCsv = "table",
) -> None:
    """Rank a catalogue for some wishes or a profile."""
    if want:
        load_understander_ahead()
    from sentirank.api import catalogue as api

    ranking = api.open(catalogue).rank(
        want or (), profile=profile, top=None if everything else top, social=not no_social, method=method, index=index
    )
    if format == "json":
        print_json(ranking.to_json())
    elif format == "csv":
        print_lines(_remarks(ranking), stderr=True)
        criteria = [criterion.name for criterion in ranking.standings.columns]
        print_csv(
            ["rank", "id", "name", *criteria, "why"],
            ([r.rank, r.id, r.name, *r.criteria.values(), r.why] for r in ranking.ranking),
        )
    else:
        _draw(ranking)


def _remarks(ranking: "Ranking") -> list[str]:
    from sentirank.support.wording import plural, say

    lines = [say("chat.fictional", nouns=plural(ranking.standings.pool.domain.noun))] if ranking.fictional else []
    if ranking.correlation is not None:
        lines.append(say("explain.correlation", method=ranking.method.upper(), correlation=ranking.correlation))
    return lines + ranking.notes


def _draw(ranking: "Ranking") -> None:
    from sentirank.chat.cards import cards_for, heading
    from sentirank.cli import screens
    from sentirank.explaining.sureness import on_the_pick

    screen = console()
    screens.draw_lines(screen, [*_remarks(ranking), *heading(ranking)])
    if len(ranking.shown) <= _MOST_CARDS:
        screens.draw_cards(screen, cards_for(ranking))
        if ranking.considered and (remark := on_the_pick(ranking.standings, len(ranking))):
            screens.draw_lines(screen, [remark], "yellow")
    else:
        print_table(["rank", "name", "why"], ([item.rank, item.name, item.why] for item in ranking.shown))


def explain(
    catalogue: options.Catalogue,
    want: options.Wants = None,
    profile: options.Profiles = None,
    item: Annotated[str | None, Option(help="An id or a name; by default the leader.")] = None,
    against: Annotated[str | None, Option(help="The item to compare it with.")] = None,
    svg: Annotated[Path | None, Option(help="Write the outranking graph here.")] = None,
    format: options.Format = "table",
) -> None:
    """Say why an item stands where it does, and how sure that is."""
    from sentirank.api import catalogue as api
    from sentirank.cli.screens import draw_lines
    from sentirank.explaining.sureness import shift_lines, sureness_lines

    opened = api.open(catalogue)
    ranking = opened.rank(want or (), profile=profile)
    told = opened.explain(ranking, item, against)
    if svg:
        write_file(svg, told.graph.to_svg())
    if format == "json":
        print_json(told.to_json())
        return
    parts = [
        _remarks(ranking),
        told.text.split("\n"),
        sureness_lines(told.sureness),
        shift_lines(told.reviews_changed),
        told.graph.to_text().split("\n"),
    ]
    draw_lines(console(), [line for part in parts if part for line in ("", *part)][1:])


def scores(catalogue: options.Catalogue, index: options.Index = None, format: options.FormatOrCsv = "table") -> None:
    """Each item's review scores from 0 to 100, with intervals and mention counts."""
    from sentirank.api import catalogue as api
    from sentirank.support.wording import plural, say

    opened = api.open(catalogue)
    items, aspects = opened.scores({"index": index} if index else None), list(opened.domain.aspects)
    print_lines(
        [say("chat.fictional", nouns=plural(opened.domain.noun))] * opened.snapshot().fictional,
        stderr=format != "table",
    )
    rows: Any
    if format == "json":
        print_json(
            [vars(item) | {"aspects": {name: vars(each) for name, each in item.aspects.items()}} for item in items]
        )
    elif format == "csv":
        header = ["id", "name", "reviews", "aspect", "score", "low", "high", "mentions", "positive", "negative"]
        print_csv(
            header,
            ([i.id, i.name, i.reviews, name, *asdict(s).values()] for i in items for name, s in i.aspects.items()),
        )
    else:
        rows = (
            [
                i.name[:32],
                i.reviews,
                *("–" if s.score is None else f"{whole(s.score)} ({s.mentions})" for s in i.aspects.values()),
            ]
            for i in items
        )
        print_table(["name", "reviews", *aspects], rows, say("scores.title"))


COMMANDS: dict[str, Any] = {"rank": rank, "explain": explain, "scores": scores}
