"""Arguments and options that several commands share."""

from typing import Annotated, Literal

from typer import Argument, Option

from sentirank.support.errors import SentiRankError
from sentirank.support.wording import Wording

say = Wording("cli")

Catalogue = Annotated[str, Argument(help="A catalogue, or a domain's name for its fictional sample.")]
Domain = Annotated[str, Argument(help="A domain's name, or the path of its folder.")]
Wants = Annotated[list[str] | None, Option("--want", help="Wishes in plain words. Repeatable.")]
Profiles = Annotated[list[str] | None, Option("--profile", metavar="NAME|FILE", help="Repeat it to rank for a group.")]
Analyser = Annotated[str | None, Option(help="Another way to read reviews; `doctor` lists them.")]
Model = Annotated[str | None, Option(metavar="FOLDER|HUB_ID", help="A model written by `train`.")]
Device = Annotated[str, Option(help="cpu, or cuda or mps with the extra `train`.")]
Encoding = Annotated[str | None, Option(help="The files' encoding, such as cp1250.")]
Index = Annotated[Literal["shrunk", "paper"] | None, Option(help="The paper's index does not shrink thin evidence.")]
Format = Annotated[Literal["table", "json"], Option()]
FormatOrCsv = Annotated[Literal["table", "json", "csv"], Option()]
FormatOrLines = Annotated[Literal["table", "jsonl"], Option()]


def pairs(given: list[str] | None, option: str) -> list[tuple[str, str]]:
    found = []
    for each in given or ():
        name, equals, value = each.partition("=")
        if not equals:
            raise SentiRankError(say("commands.not_a_pair", option=option, given=each))
        found.append((name.strip(), value.strip()))
    return found
