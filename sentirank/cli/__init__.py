"""The command line. Commands parse, call one function and print; each imports what it needs when run."""

import gc
import logging
import os
import sys
from collections.abc import Callable
from typing import Annotated, Any

import typer

from sentirank.cli import analysing, asking, catalogues, chatting, deciding, domains, importing, ranking, service
from sentirank.cli.output import progress_bar
from sentirank.cli.warming import compile_for_next_time, wait_for_preparations
from sentirank.support import progress, registry
from sentirank.support.errors import SentiRankError
from sentirank.support.wording import Wording

say = Wording("cli")

_OBJECTS_BETWEEN_COLLECTIONS = 50_000  # loading libraries makes many objects, and no garbage
_GROUPS = {"catalogue": "List, undo, refresh, back up and erase.", "domain": "List, make, check and teach domains."}


def application() -> typer.Typer:
    def group(help_text: str) -> typer.Typer:
        return typer.Typer(
            help=help_text,
            no_args_is_help=True,
            add_completion=False,
            rich_markup_mode=None,
            pretty_exceptions_enable=False,
            context_settings={"help_option_names": ["-h", "--help"]},
        )

    built_in: dict[str, Callable[..., Any]] = {}
    for module in (chatting, ranking, asking, importing, catalogues, analysing, deciding, domains, service):
        built_in |= module.COMMANDS
    added = {name: command for name, command in registry.offered("commands").items() if name not in built_in}
    groups = {"": group("Picks the best restaurant, hotel or phone for you. Try: sentirank chat restaurants")}
    groups[""].callback()(_options)
    for name, command in (built_in | added).items():
        parent, _, leaf = name.rpartition(" ")
        if name in added and not _is_valid(name, command):
            continue
        if parent not in groups:
            groups[parent] = group(_GROUPS.get(parent) or command.__doc__ or "")
            groups[""].add_typer(groups[parent], name=parent)
        groups[parent].command(leaf)(command)
    return groups[""]


def _show_version(is_asked: bool) -> None:
    if is_asked:
        from importlib.metadata import version

        print(version("sentirank"))
        raise typer.Exit


def _options(
    version: Annotated[bool, typer.Option("--version", callback=_show_version, help="Show the version.")] = False,
) -> None: ...


def _is_valid(name: str, command: Callable[..., Any]) -> bool:
    trial = typer.Typer(add_completion=False)
    try:
        trial.command()(command)
        typer.main.get_command(trial)
    except Exception as error:
        logging.getLogger(__name__).warning(say("commands.broken", name=name, cause=error))
        return False
    return True


def main() -> None:
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="replace", encoding=None if stream.isatty() else "utf-8")
    os.environ.setdefault("TOKENIZERS_PARALLELISM", "false")
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    logging.basicConfig(format="%(message)s")
    progress.display.set(progress_bar)
    try:
        application()(prog_name="sentirank")
    except SentiRankError as error:
        from sentirank.support.text import printable

        sys.exit(printable(str(error)))
    finally:
        wait_for_preparations()
        compile_for_next_time()
        gc.freeze()  # spares a last collection of all that at exit
