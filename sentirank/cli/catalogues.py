"""Importing, exporting, listing and removing catalogues."""

import csv
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer
from typer import Argument, Option

from sentirank.cli import options
from sentirank.cli.output import print_json, print_lines, print_table, write_file
from sentirank.support.errors import SentiRankError
from sentirank.support.text import as_csv_cell
from sentirank.support.wording import Wording

if TYPE_CHECKING:
    from sentirank.keeping.importing import ImportResult

say = Wording("keeping")


def import_(
    catalogue: Annotated[str, Argument(help="A new name, or a catalogue to add to.")],
    domain: Annotated[str | None, Option(help="A name or a folder. Needed the first time.")] = None,
    items: Annotated[Path | None, Option(help="A file of items.")] = None,
    reviews: Annotated[Path | None, Option(help="A file of reviews.")] = None,
    map_: Annotated[list[str] | None, Option("--map", metavar="FIELD=COLUMN", help="Name a field's column.")] = None,
    where: Annotated[list[str] | None, Option(metavar="COLUMN=VALUE", help="Keep only these rows.")] = None,
    dates: Annotated[Literal["day-first", "month-first"] | None, Option(help="How to read 3/4/2024.")] = None,
    encoding: options.Encoding = None,
    keep_all: Annotated[bool, Option("--keep-all", help="Keep businesses outside the domain.")] = False,
    skipped: Annotated[Path | None, Option(metavar="FILE", help="List skipped rows here, as CSV.")] = None,
    analyser: options.Analyser = None,
    model: options.Model = None,
    device: options.Device = "cpu",
    cluster: Annotated[str | None, Option(metavar="ADDRESS", help="A Dask scheduler to analyse on.")] = None,
    format: options.Format = "table",
) -> None:
    """Read items and reviews into a catalogue. Run again, it adds only what is new."""
    from sentirank.api.analysers import with_torch
    from sentirank.cli.warming import compiling_ahead
    from sentirank.ingest.sheets import ImportOptions
    from sentirank.keeping import lifecycle
    from sentirank.store.database import database

    if not items and not reviews and lifecycle.stored_row(database(), catalogue) is None:
        raise SentiRankError(say("import.nothing"))
    if skipped and skipped.resolve() in [path.resolve() for path in (items, reviews) if path]:
        raise SentiRankError(say("import.would_overwrite", path=skipped))
    with compiling_ahead(), _skip_list(skipped) as on_skip:
        chosen = ImportOptions(
            dict(options.pairs(map_, "--map")), options.pairs(where, "--where"), dates, encoding, keep_all, on_skip
        )
        result = lifecycle.import_into(
            database(),
            catalogue,
            items,
            reviews,
            lifecycle.AnalysisOptions(domain, analyser, model, device, cluster, with_torch),
            chosen,
        )
    if format == "json":
        print_json(asdict(result))
    else:
        print_lines(_account(catalogue, result, listed=bool(skipped)))


@contextmanager
def _skip_list(path: Path | None) -> Iterator[Callable[[str, int, str], None] | None]:
    if path is None:
        yield None
        return
    write_file(path, "file,line,reason\n")
    with path.open("a", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, lineterminator="\n")
        yield lambda *row: writer.writerow(map(as_csv_cell, row))


def _account(name: str, result: "ImportResult", listed: bool) -> Iterator[str]:
    for kind, columns in (("item_columns", result.item_columns), ("review_columns", result.columns)):
        if columns:
            yield say(f"account.{kind}", columns=", ".join(f"{field} ← {column}" for field, column in columns.items()))
    yield say("account.stored", items=result.items, reviews=result.reviews)
    hint = "" if listed else say("account.skipped_hint")
    for kind, skipped in (("skipped_items", result.skipped_items), ("skipped_reviews", result.skipped)):
        if reasons := [f"{count:,} {reason}" for reason, count in skipped.items() if count]:
            yield say(f"account.{kind}", reasons=", ".join(reasons)) + hint
    if result.not_english:
        yield say("account.not_english", count=result.not_english)
    if result.undated and "date" in result.columns:
        yield say("account.undated", count=result.undated)
    yield say("account.next", name=repr(name) if " " in name else name)


def export(catalogue: options.Catalogue, out: Annotated[Path, Option(metavar="FOLDER")]) -> None:
    """Write all that a catalogue stores, in files that `import` reads back whole."""
    from sentirank.api import catalogue as api
    from sentirank.keeping.exporting import export as write

    opened = api.open(catalogue)
    domain = write(opened.snapshot(), out)
    print_lines([say("export.read_back", domain=domain, items=out / "items.jsonl", reviews=out / "reviews.jsonl")])


def list_(format: options.Format = "table") -> None:
    """List the catalogues."""
    from sentirank.api import storing as api

    found = api.catalogues()
    if format == "json":
        print_json(found)
    elif found:
        rows = (
            [
                each["name"],
                each["domain"],
                each["items"],
                each["reviews"],
                say("list.fictional") if each["fictional"] else "",
            ]
            for each in found
        )
        print_table(say["list"]["headings"], rows)
    else:
        print_lines([say("list.empty")])


def remove(
    catalogue: Annotated[str, Argument()], yes: Annotated[bool, Option("--yes", "-y", help="Do not ask.")] = False
) -> None:
    """Delete a catalogue, with its items and reviews."""
    from sentirank.api import storing as api

    found = next((each for each in api.catalogues() if each["name"] == catalogue), {"items": 0, "reviews": 0})
    if found["items"] and not yes:
        print(
            say("remove.question", name=catalogue, items=found["items"], reviews=found["reviews"]),
            end="",
            file=sys.stderr,
            flush=True,
        )
        if sys.stdin.readline().strip().lower() not in ("y", "yes"):
            raise SentiRankError(say("remove.refused"))
    api.remove(catalogue)
    typer.echo(say("remove.done", name=catalogue))


COMMANDS: dict[str, Any] = {"import": import_, "export": export, "catalogue list": list_, "catalogue remove": remove}
