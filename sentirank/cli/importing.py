"""The import command."""

import csv
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

from typer import Argument, Option

from sentirank.cli import options
from sentirank.cli.changes import confirm, import_lines, removal_lines, say
from sentirank.cli.output import print_json, print_lines, write_file
from sentirank.support.errors import SentiRankError
from sentirank.support.text import as_csv_cell

if TYPE_CHECKING:
    from sentirank.keeping.result import ImportResult


def import_(
    catalogue: Annotated[str, Argument(help="A new name, or a catalogue to add to.")],
    domain: Annotated[str | None, Option(help="A name or a folder. Needed the first time.")] = None,
    items: Annotated[str | None, Option(metavar="FILE|URL", help="A file of items.")] = None,
    reviews: Annotated[str | None, Option(metavar="FILE|URL", help="A file of reviews.")] = None,
    source: Annotated[str, Option(metavar="NAME", help="The site that the files are from.", show_default=False)] = "",
    item: Annotated[str | None, Option(metavar="NAME", help="The one item that all the reviews are of.")] = None,
    currency: Annotated[str | None, Option(metavar="CODE", help="That of the prices, such as EUR.")] = None,
    replace: Annotated[bool, Option("--replace", help="Remove what the source had and the files lack.")] = False,
    dry_run: Annotated[bool, Option("--dry-run", help="Say what would change, and write nothing.")] = False,
    yes: Annotated[bool, Option("--yes", "-y", help="Do not ask, and take the files' word in a clash.")] = False,
    match_names: Annotated[bool, Option("--match-names", help="Join other sources' items by name alone.")] = False,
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
    """Read items and reviews into a catalogue. Run again, it stores only what is new or edited."""
    from sentirank.api.analysers import with_torch
    from sentirank.cli.warming import compile_ahead
    from sentirank.ingest.sheets import ImportOptions
    from sentirank.keeping.jobs import AnalysisOptions
    from sentirank.keeping.library import Library
    from sentirank.keeping.planning.plan import Files
    from sentirank.keeping.rules import Rules

    library = Library()
    if not items and not reviews and not library.has(catalogue):
        raise SentiRankError(say("import.nothing"))
    if skipped and skipped.resolve() in [Path(path).resolve() for path in (items, reviews) if path]:
        raise SentiRankError(say("import.would_overwrite", path=skipped))
    analysis = AnalysisOptions(domain, analyser, model, device, cluster, with_torch)
    rules = Rules(source, currency, replace, dry_run, yes, match_names)
    compile_ahead()
    with _skip_list(skipped) as on_skip:
        mapping, conditions = dict(options.pairs(map_, "--map")), options.pairs(where, "--where")
        files = Files(items, reviews, ImportOptions(mapping, conditions, dates, encoding, keep_all, on_skip, item=item))
        result = library.import_files(catalogue, files, analysis, rules, None if yes else _confirm_removal)
    if format == "json":
        print_json(asdict(result))
    else:
        print_lines(import_lines(catalogue, result, lists_skipped=bool(skipped)))


def _confirm_removal(result: "ImportResult") -> None:
    print_lines(removal_lines(result), stderr=True)
    confirm(say("replace.question"), say("replace.refused"))


@contextmanager
def _skip_list(path: Path | None) -> Iterator[Callable[[str, int, str], None] | None]:
    if path is None:
        yield None
        return
    write_file(path, "file,line,reason\n")
    with path.open("a", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, lineterminator="\n")
        yield lambda *row: writer.writerow(map(as_csv_cell, row))


COMMANDS: dict[str, Any] = {"import": import_}
