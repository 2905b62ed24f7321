"""Printing. Whatever goes through here stays text: never markup, terminal codes or a formula."""

import csv
import json
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sentirank.support.errors import writing
from sentirank.support.progress import Advance
from sentirank.support.text import as_csv_cell, printable

if TYPE_CHECKING:
    from rich.console import Console

_LONGEST_RULE = 40  # under a heading, so that a wide last column does not wrap it
_BAR_WIDTH = 24


def console(stderr: bool = False) -> "Console":
    from rich.console import Console

    return Console(stderr=stderr, markup=False, highlight=False, emoji=False)


def print_json(data: Any, indent: int | None = 1) -> None:
    print(json.dumps(data, indent=indent, default=str), flush=True)


def print_csv(header: Sequence[str], rows: Iterable[Sequence[Any]], file: Any = None) -> None:
    writer = csv.writer(file or sys.stdout, lineterminator="\n")
    writer.writerow(map(as_csv_cell, header))
    writer.writerows(map(as_csv_cell, row) for row in rows)


def print_lines(lines: Iterable[str], stderr: bool = False) -> None:
    for line in lines:
        print(printable(line), file=sys.stderr if stderr else sys.stdout)


def print_table(header: Sequence[str], rows: Iterable[Sequence[Any]], title: str | None = None) -> None:
    """Aligned columns that are never cut short, and quick for thousands of rows."""
    from rich.cells import cell_len

    rows = list(rows)
    cells = [
        ["" if cell is None else " ".join(printable(str(cell)).split()) for cell in row] for row in [header, *rows]
    ]
    widths = [max(map(cell_len, column)) for column in zip(*cells, strict=True)]
    numeric = [all(isinstance(row[n], int | float | None) for row in rows) for n in range(len(header))]
    cells.insert(1, ["─" * min(width, _LONGEST_RULE) for width in widths])

    def padded(cell: str, width: int, right: bool) -> str:
        space = " " * (width - cell_len(cell))
        return space + cell if right else cell + space

    if title:
        print_lines([title])
    print_lines("  ".join(map(padded, row, widths, numeric)).rstrip() for row in cells)


def write_file(path: Path, content: str | bytes) -> None:
    with writing(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)


@contextmanager
def progress_bar(title: str, total: int | None) -> Iterator[Advance]:
    """On standard error, with the rate and the time left. Off a terminal, just its last state."""
    from rich import progress
    from rich.text import Text

    class Rate(progress.ProgressColumn):
        def render(self, task: progress.Task) -> Text:
            return Text(f"{task.completed / task.elapsed:,.0f}/s" if task.elapsed and task.completed else "")

    columns = (
        title,
        progress.BarColumn(_BAR_WIDTH),
        progress.MofNCompleteColumn(),
        Rate(),
        progress.TimeRemainingColumn(elapsed_when_finished=True),
    )
    with progress.Progress(
        *columns, console=console(stderr=True), refresh_per_second=2, redirect_stdout=False, disable=total == 0
    ) as bar:
        task = bar.add_task(title, total=total)
        yield lambda count: bar.advance(task, count)
        bar.update(task, total=bar.tasks[0].completed)
