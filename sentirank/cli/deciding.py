"""ELECTRE-III on a decision table of one's own."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from sentirank.cli import options
from sentirank.cli.output import print_json, print_table


def electre(
    file: Annotated[Path, Argument(help="A JSON case, or a table with a row per alternative.")],
    criteria: Annotated[Path | None, Option(help="For a table: name, direction, weight, q, p, v.")] = None,
    format: options.Format = "table",
) -> None:
    """Rank your own decision table with ELECTRE-III."""
    from sentirank.api.decisions import read_case, solve

    result = solve(read_case(file, criteria))
    if format == "json":
        print_json(result, indent=None)
        return
    down, up = (
        {name: n for n, names in enumerate(result[key], 1) for name in names} for key in ("descending", "ascending")
    )
    rows = ([result["ranks"][name], name, down[name], up[name]] for names in result["median"] for name in names)
    print_table(["rank", "alternative", "descending", "ascending"], rows)


COMMANDS: dict[str, Any] = {"electre": electre}
