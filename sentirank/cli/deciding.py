"""ELECTRE-III on a decision table of one's own."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from sentirank.cli import options
from sentirank.cli.output import print_json, print_table
from sentirank.support.wording import Wording

say = Wording("cli")


def electre(
    file: Annotated[Path, Argument(help="A JSON case, or a table with a row per alternative.")],
    criteria: Annotated[Path | None, Option(help="For a table: name, direction, weight, q, p, v.")] = None,
    format: options.Format = "table",
) -> None:
    """Rank your own decision table with ELECTRE-III."""
    from sentirank.api.decisions import read_case, solve

    solution = solve(read_case(file, criteria))
    if format == "json":
        print_json(solution, indent=None)
        return
    down = _class_numbers(solution["descending"])
    up = _class_numbers(solution["ascending"])
    rows = ([solution["ranks"][name], name, down[name], up[name]] for names in solution["median"] for name in names)
    print_table(say["electre"]["header"], rows)


def _class_numbers(preorder: list[list[str]]) -> dict[str, int]:
    return {name: number for number, names in enumerate(preorder, 1) for name in names}


COMMANDS: dict[str, Any] = {"electre": electre}
