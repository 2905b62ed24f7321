"""Looking after catalogues: listing, history and undo, refreshing, copying and erasing."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from sentirank.cli import options
from sentirank.cli.changes import changes_text, confirm, say
from sentirank.cli.output import print_json, print_lines, print_table
from sentirank.support.errors import NotFoundError, SentiRankError

if TYPE_CHECKING:
    from sentirank.api.catalogue import Catalogue
    from sentirank.keeping.history import Entry
    from sentirank.keeping.library import Library

Name = Annotated[str, Argument(metavar="CATALOGUE")]
Yes = Annotated[bool, Option("--yes", "-y", help="Do not ask.")]


def list_(format: options.Format = "table") -> None:
    """List the catalogues."""
    found = _library().sizes()
    if format == "json":
        print_json(found)
    elif found:
        print_table(say["list"]["headings"], map(_list_row, found))
    else:
        print_lines([say("list.empty")])


def history(catalogue: Name, format: options.Format = "table") -> None:
    """List a catalogue's imports, the latest first."""
    entries = _library().history(catalogue)
    if format == "json":
        print_json([entry.to_json() for entry in entries])
    elif entries:
        print_lines(line for entry in entries for line in _entry_lines(entry))
    else:
        print_lines([say("history.empty")])


def undo(catalogue: Name, yes: Yes = False) -> None:
    """Take the last import back, whole."""

    def ask(entry: "Entry") -> None:
        print_lines(_entry_lines(entry), stderr=True)
        confirm(say("undo.question"), say("undo.refused"))

    entry = _library().undo(catalogue, None if yes else ask)
    print_lines([say("undo.done"), *_entry_lines(entry)])


def refresh(
    catalogue: Name,
    domain: Annotated[str | None, Option(help="Where its domain is now.")] = None,
    analyser: options.Analyser = None,
    model: options.Model = None,
    device: options.Device = "cpu",
    cluster: Annotated[str | None, Option(metavar="ADDRESS", help="A Dask scheduler to analyse on.")] = None,
) -> None:
    """Read the reviews again, after the model or the domain has changed. Run again, it resumes."""
    from sentirank.api.analysers import with_torch
    from sentirank.keeping.jobs import AnalysisOptions

    count = _library().refresh(catalogue, AnalysisOptions(domain, analyser, model, device, cluster, with_torch))
    print_lines([say("refresh.done" if count else "refresh.nothing", name=catalogue, count=count)])


def export(catalogue: options.Catalogue, out: Annotated[Path, Option(metavar="FOLDER")]) -> None:
    """Write all that a catalogue stores, in files that `import` reads back whole."""
    from sentirank.api.catalogue import Catalogue

    print_lines([say("export.read_back", options=Catalogue(catalogue).export(out))])


def backup(file: Annotated[Path, Argument(help="A new file.")]) -> None:
    """Copy all the catalogues into one file. It is safe during a write."""
    _library().backup(file)
    print_lines([say("backup.done", file=file, path=file.resolve())])


def delete(
    catalogue: Name,
    item: Annotated[str | None, Option(metavar="ID|NAME", help="The item to erase, or whose reviews to.")] = None,
    review: Annotated[list[str] | None, Option(metavar="ID", help="A review to erase. Repeatable.")] = None,
    quoted: Annotated[str | None, Option(metavar="TEXT", help="Erase the one review that holds this.")] = None,
    source: Annotated[str | None, Option(metavar="NAME", help="The reviews' source.")] = None,
    yes: Yes = False,
) -> None:
    """Erase some reviews, or an item with all of its own. It cannot be undone."""
    from sentirank.api.catalogue import Catalogue

    opened = Catalogue(catalogue)
    if review and quoted:
        raise SentiRankError(say("delete.nothing"))
    if review is not None or quoted is not None:
        if not yes:
            confirm(say("delete.reviews_question", count=len(review or [quoted])), say("remove.refused"))
        if review:
            count = opened.delete_reviews(review, item=item, source=source)
        else:
            count = opened.delete_quoted(quoted or "", item=item)
        if not count:
            raise SentiRankError(say("delete.no_such_review"))
        print_lines([say("delete.reviews_done", count=count)])
    elif item:
        item_id, name = _item_to_erase(opened, item)
        if not yes:
            confirm(say("delete.item_question", name=name), say("remove.refused"))
        opened.delete_items([item_id])
        print_lines([say("delete.item_done", name=name)])
    else:
        raise SentiRankError(say("delete.nothing"))


def remove(catalogue: Name, yes: Yes = False) -> None:
    """Erase a catalogue, with its items, reviews and history."""
    library = _library()
    found = next((each for each in library.sizes() if each["name"] == catalogue), None)
    if found and not yes and (found["items"] or library.history(catalogue)):
        confirm(say("remove.question", **found), say("remove.refused"))
    library.remove(catalogue)
    print_lines([say("remove.done", name=catalogue)])


def _item_to_erase(opened: "Catalogue", item: str) -> tuple[str, str]:
    """Its id and name. One that an import removed is still in the history."""
    try:
        found = opened.find(item)
    except NotFoundError:
        removed = _library().removed_items(opened.name).items()
        meant = [(key, name) for key, name in removed if item == key or item.casefold() == name.casefold()]
        if len(meant) != 1:
            raise
        return meant[0]
    return found.id, found.name


def _library() -> "Library":
    from sentirank.keeping.library import Library

    return Library()


def _list_row(catalogue: dict[str, Any]) -> list[Any]:
    cells = [catalogue[key] for key in ("name", "domain", "items", "reviews", "currency")]
    return [*cells, say("list.fictional") if catalogue["fictional"] else ""]


def _entry_lines(entry: "Entry") -> list[str]:
    files = ", ".join(entry.files) or say("history.no_files")
    heading = say("history.entry", number=entry.number, time=entry.time.astimezone(), files=files)
    if entry.source:
        heading += say("history.source", source=entry.source)
    if not entry.undoable and any(each.written or each.removed for each in (entry.items, entry.reviews)):
        heading += say("history.too_old")
    kinds = {"items": entry.items, "reviews": entry.reviews}
    counts = (
        say(f"account.{kind}", changes=changes_text(each)) for kind, each in kinds.items() if any(vars(each).values())
    )
    return [heading, *(f"    {line}" for line in counts)]


COMMANDS: dict[str, Any] = {
    "export": export,
    "catalogue list": list_,
    "catalogue history": history,
    "catalogue undo": undo,
    "catalogue refresh": refresh,
    "catalogue backup": backup,
    "catalogue delete": delete,
    "catalogue remove": remove,
}
