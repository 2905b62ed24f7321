"""For domain experts: list, make, check and teach domains."""

import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from sentirank.cli import options
from sentirank.cli.output import print_json, print_lines, print_table
from sentirank.support import registry
from sentirank.support.errors import SentiRankError, unknown

if TYPE_CHECKING:
    from sentirank.domain.domain import Domain

Folder = Annotated[Path, Argument(help="The domain's folder.")]
_SIGNS = {"+": "positive", "-": "negative", "=": "neutral", "?": "conflict"}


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
        print_table(["domain", "aspects"], ([each["name"], ", ".join(each["aspects"])] for each in found))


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
    print_lines([
        f"Wrote {folder / 'domain.toml'}.",
        f"Aspects: {', '.join(domain.aspects)}. Attributes: {', '.join(domain.attributes) or 'none'}.",
        f"Edit it, then: sentirank domain check {folder} --reviews {reviews or 'FILE'}",
    ])  # fmt: skip


def check(
    folder: options.Domain, reviews: Annotated[Path | None, Option(help="Show what each aspect hears in these.")] = None
) -> None:
    """Validate a domain, and show sample sentences for each aspect."""
    from sentirank.authoring.listening import heard, sample_sentences

    domain = _local_first(folder)
    print_lines(
        [
            f"{domain.name} is valid: {len(domain.aspects)} aspects, {len(domain.attributes)} attributes, "
            f"{len(domain.examples)} examples."
        ]
    )
    if not (sentences := sample_sentences(domain, reviews)):
        print_lines(["Add --reviews FILE to see what each aspect hears."])
        return
    for aspect, (count, samples) in heard(domain, sentences).items():
        print_lines(
            [f"\n{aspect}: in {count} of {len(sentences)} sentences" + ". Try words that reviewers use." * (not count)]
        )
        print_lines(f"  {polarity:<8}  {' '.join(text.split())[:140]}" for polarity, text in samples)


def label(
    folder: Folder,
    reviews: Annotated[Path, Argument(help="Reviews to take the sentences from.")],
    count: Annotated[int, Option(min=1, help="How many to ask about.")] = 50,
) -> None:
    """Label the sentences that the model is least sure of. Each answer is saved at once."""
    from dataclasses import replace

    from sentirank.authoring.listening import Labelling, sample_sentences

    domain = _find(folder)
    labelling, names = Labelling(domain, sample_sentences(domain, reviews)), list(domain.aspects)
    print_lines([
        "Aspects: " + ", ".join(f"{number} {name}" for number, name in enumerate(names, 1)),
        f"Enter accepts the guess. Or type the labels, such as {names[0]}+ or 1+ (+ positive, - negative,",
        "= neutral, ? both), 0 for none, s to skip, q to stop.",
    ])  # fmt: skip
    done = 0
    while done < count and (row := labelling.next()):
        guess = " ".join(name + sign for name, said in row.labels.items() for sign in _SIGNS if _SIGNS[sign] == said)
        print_lines(["", row.text])
        answer = _ask(f"[{guess or 'none'}] ", names)
        if answer == "q":
            break
        if answer != "s":
            labelling.record(replace(row, labels=answer) if isinstance(answer, dict) else row)
            done += 1
    print_lines([f"\nSaved {done} examples in {folder / 'examples.jsonl'}. They count from now on."])


def _ask(prompt: str, names: list[str]) -> dict[str, str] | str:
    while True:
        try:
            line = input(prompt).strip()
        except (EOFError, KeyboardInterrupt):
            return "q"
        if line.lower() in ("", "s", "q", "0", "none"):
            return line.lower() if line.lower() in ("", "s", "q") else {}
        try:
            if not re.fullmatch(r"(?:\w[\w ]*[-+=?][\s,]*)+", line):
                raise SentiRankError(f"Give each aspect a sign, as in {names[0]}+.")
            return {
                _aspect(word.strip(), names): _SIGNS[sign] for word, sign in re.findall(r"(\w[\w ]*)([-+=?])", line)
            }
        except SentiRankError as error:
            print_lines([str(error)])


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
    from sentirank.authoring.listening import add_examples
    from sentirank.domain.domain import EXAMPLES
    from sentirank.ingest.labelled import read_labelled

    domain = _find(folder)
    known = {row.text for row in domain.examples}
    rows = {row.text: row for file in files for row in read_labelled(file, domain.aspects) if row.text not in known}
    target = (domain.folder or folder) / EXAMPLES
    add_examples(target, list(rows.values()))
    print_lines([f"Added {len(rows)} examples to {target}. They count from now on."])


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
