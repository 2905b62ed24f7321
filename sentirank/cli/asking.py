"""Questions to one item's reviews."""

from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from sentirank.cli import options
from sentirank.cli.output import print_json, print_lines

if TYPE_CHECKING:
    from sentirank.api.catalogue import Catalogue
    from sentirank.explaining.summary import Summary
    from sentirank.explaining.verdicts import Answer

Item = Annotated[str, Option(metavar="NAME", help="Its name or its id.")]


def ask(
    catalogue: options.Catalogue,
    question: Annotated[str, Argument(help='In plain words: "is it noisy at night?"')],
    item: Item,
    format: options.Format = "table",
) -> None:
    """Answer a question about one item, from its facts and its reviews."""
    from sentirank.api import catalogue as api

    opened = api.open(catalogue)
    _show(opened, opened.ask(question, item=item), format)


def summary(catalogue: options.Catalogue, item: Item, format: options.Format = "table") -> None:
    """What one item's reviewers agree on, dispute and name."""
    from sentirank.api import catalogue as api

    opened = api.open(catalogue)
    _show(opened, opened.summary(item), format)


def _show(opened: "Catalogue", result: "Answer | Summary", format: str) -> None:
    from sentirank.support.wording import plural, say

    if opened.snapshot().fictional:
        print_lines([say("chat.fictional", nouns=plural(opened.domain.noun))], stderr=format == "json")
    if format == "json":
        print_json(result.to_json())
    else:
        print_lines(result.text.split("\n"))


COMMANDS: dict[str, Any] = {"ask": ask, "summary": summary}
