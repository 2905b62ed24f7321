"""For domain experts: list, make, check and teach domains."""

import re
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from sentirank.cli import options
from sentirank.cli.output import print_json, print_lines, print_table
from sentirank.support import registry
from sentirank.support.errors import SentiRankError, unknown
from sentirank.support.wording import Wording

if TYPE_CHECKING:
    from sentirank.domain.domain import Domain

say = Wording("cli")

Folder = Annotated[Path, Argument(help="The domain's folder.")]
_SIGNS = {"+": "positive", "-": "negative", "=": "neutral", "?": "conflict"}
_SIGN_OF = {polarity: sign for sign, polarity in _SIGNS.items()}
_SHOWN_CHARACTERS = 140  # of a sample sentence


def list_(format: options.Format = "table") -> None:
    """List the installed domains."""
    found = []
    for name in sorted(registry.offered("domains")):
        try:
            domain = _find(name)
        except SentiRankError as error:
            print_lines([f"{name}: {error}"], stderr=True)
        else:
            found.append({"name": name, "aspects": list(domain.aspects), "attributes": list(domain.attributes)})
    if format == "json":
        print_json(found)
    else:
        print_table(say["domain"]["header"], ([each["name"], ", ".join(each["aspects"])] for each in found))


def new(
    folder: Folder,
    reviews: Annotated[Path | None, Option("--from", metavar="REVIEWS", help="Draft the aspects from these.")] = None,
    items: Annotated[Path | None, Option(help="Draft the attributes from these.")] = None,
    drafter: Annotated[str, Option(help="How to draft the aspects.")] = "lexicon",
) -> None:
    """Write a commented, working domain."""
    from sentirank.authoring.drafting import check_vacant, write_domain
    from sentirank.ingest.texts import read_texts

    check_vacant(folder)
    aspects = None
    if reviews:
        draft = registry.choose("drafter", drafter, {})
        aspects = draft([text for _, text in read_texts(reviews)], folder.resolve().name)
    domain = write_domain(folder, aspects, items)
    wrote = say(
        "domain.wrote",
        file=folder / "domain.toml",
        aspects=", ".join(domain.aspects),
        attributes=", ".join(domain.attributes) or say("domain.none"),
        folder=folder,
        reviews=reviews or "FILE",
    )
    print_lines([wrote])


def check(
    folder: options.Domain, reviews: Annotated[Path | None, Option(help="Show what each aspect hears in these.")] = None
) -> None:
    """Validate a domain, and show sample sentences for each aspect."""
    from sentirank.authoring.teaching import mentions_by_aspect, sample_sentences

    domain = _local_first(folder)
    sizes = {"aspects": len(domain.aspects), "attributes": len(domain.attributes), "examples": len(domain.examples)}
    print_lines([say("domain.valid", name=domain.name, **sizes)])
    if not (sentences := sample_sentences(domain, reviews)):
        print_lines([say("domain.add_reviews")])
        return
    for aspect, mentions in mentions_by_aspect(domain, sentences).items():
        heading = "domain.mentioned" if mentions.total else "domain.never_mentioned"
        print_lines(["", say(heading, aspect=aspect, count=mentions.total, sentences=len(sentences))])
        for sample in mentions.samples:
            print_lines([f"  {sample.polarity:<8}  {' '.join(sample.sentence.split())[:_SHOWN_CHARACTERS]}"])


def label(
    folder: Folder,
    reviews: Annotated[Path, Argument(help="Reviews to take the sentences from.")],
    count: Annotated[int, Option(min=1, help="How many to ask about.")] = 50,
) -> None:
    """Label the sentences that the model is least sure of. Each answer is saved at once."""
    from dataclasses import replace

    from sentirank.authoring.teaching import Labelling, sample_sentences

    domain = _find(folder)
    labelling = Labelling(domain, sample_sentences(domain, reviews))
    names = list(domain.aspects)
    numbered = ", ".join(f"{number} {name}" for number, name in enumerate(names, 1))
    print_lines([say("label.instructions", aspects=numbered, first=names[0])])
    done = 0
    with suppress(EOFError, KeyboardInterrupt):
        while done < count and (row := labelling.next()):
            print_lines(["", row.text])
            labels = _ask(row.labels, names)
            if labels is not None:
                labelling.record(replace(row, labels=labels))
                done += 1
    print_lines(["", say("label.saved", count=done, file=folder / "examples.jsonl")])


def _ask(guess: dict[str, str], names: list[str]) -> dict[str, str] | None:
    """The labels that the person gives, or None to skip. To stop is the end of the input."""
    shown = " ".join(aspect + _SIGN_OF[polarity] for aspect, polarity in guess.items()) or say("domain.none")
    keys = say["label_keys"]
    while True:
        line = input(f"[{shown}] ").strip()
        if not line:
            return guess
        if line.lower() in keys["stop"]:
            raise EOFError
        if line.lower() in keys["skip"]:
            return None
        if line.lower() in keys["none"]:
            return {}
        try:
            return _typed_labels(line, names)
        except SentiRankError as error:
            print_lines([str(error)])


def _typed_labels(line: str, names: list[str]) -> dict[str, str]:
    if not re.fullmatch(r"(?:\w[\w ]*[-+=?][\s,]*)+", line):
        raise SentiRankError(say("label.needs_sign", first=names[0]))
    return {_aspect(word.strip(), names): _SIGNS[sign] for word, sign in re.findall(r"(\w[\w ]*)([-+=?])", line)}


def _aspect(word: str, names: list[str]) -> str:
    found = [name for number, name in enumerate(names, 1) if word in (str(number), name)]
    found = found or [name for name in names if name.lower().startswith(word.lower())]
    if len(found) != 1:
        raise unknown("aspect", word, names)
    return found[0]


def teach(
    folder: Folder, files: Annotated[list[Path], Argument(help="Labelled text: XML, JSON Lines or CSV.")]
) -> None:
    """Add labelled sentences to a domain's examples, which sharpen its aspects."""
    from sentirank.authoring.teaching import add_examples
    from sentirank.domain.domain import EXAMPLES
    from sentirank.ingest.labelled import read_labelled

    domain = _find(folder)
    known = {row.text for row in domain.examples}
    rows = {row.text: row for file in files for row in read_labelled(file, domain.aspects) if row.text not in known}
    target = (domain.folder or folder) / EXAMPLES
    add_examples(target, list(rows.values()))
    print_lines([say("domain.taught", count=len(rows), file=target)])


def schema() -> None:
    """Print the JSON Schema of domain.toml, for editors."""
    from sentirank.authoring.drafting import json_schema

    print_json(json_schema())


def _find(reference: str | Path) -> "Domain":
    from sentirank.ingest.domains import find_domain

    return find_domain(reference)


def _local_first(reference: str) -> "Domain":
    """Whoever checks "phones" beside a domain folder of that name means the folder."""
    return _find(Path(reference) if Path(reference, "domain.toml").exists() else reference)


COMMANDS: dict[str, Any] = {
    "domain list": list_,
    "domain new": new,
    "domain check": check,
    "domain label": label,
    "domain teach": teach,
    "domain schema": schema,
}
