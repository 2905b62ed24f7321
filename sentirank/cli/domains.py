"""For domain experts: list, make, check and teach domains."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from sentirank.cli import labelling, options
from sentirank.cli.output import print_json, print_lines, print_table
from sentirank.support import registry
from sentirank.support.errors import SentiRankError
from sentirank.support.wording import Wording

if TYPE_CHECKING:
    from sentirank.domain.domain import Domain

say = Wording("cli")

Folder = Annotated[Path, Argument(help="The domain's folder.")]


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
    drafter: Annotated[str, Option(help="How to draft the aspects.")] = "meaning",
) -> None:
    """Write a commented, working domain."""
    from sentirank.authoring.aspects import draft_aspects
    from sentirank.authoring.drafting import check_vacant, names_for, write_domain
    from sentirank.authoring.findings import coverage_lines, mention_lines
    from sentirank.authoring.sampling import sample_file
    from sentirank.ingest.texts import read_texts

    check_vacant(folder)
    aspects = sample = None
    if reviews:
        other, sample = registry.choose("drafter", drafter, {"meaning": None}), sample_file(reviews)
        if other:
            aspects = other([text for _, text in read_texts(reviews)], folder.resolve().name)
        else:
            aspects = draft_aspects(sample, noun=names_for(folder)[1])
    if survey := write_domain(folder, aspects, items, sample):
        print_lines([*mention_lines(survey), "", *coverage_lines(survey), ""][1:])
    domain = _find(folder)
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
    folder: options.Domain,
    reviews: Annotated[Path | None, Option(help="Show what each aspect hears in these.")] = None,
    items: Annotated[Path | None, Option(help="Try the domain's phrases on these.")] = None,
) -> None:
    """Validate a domain, and say how well it works."""
    from sentirank.api.phrases import phrase_lines
    from sentirank.authoring.findings import finding_lines, mention_lines
    from sentirank.authoring.sampling import sample_for
    from sentirank.authoring.survey import Survey
    from sentirank.authoring.teaching import gain_of

    domain = _local_first(folder)
    sizes = {"aspects": len(domain.aspects), "attributes": len(domain.attributes), "examples": len(domain.examples)}
    print_lines([say("domain.valid", name=domain.name, **sizes)])
    if (sample := sample_for(domain, reviews)).sentences:
        survey = Survey(domain, sample)
        print_lines([*mention_lines(survey), "", *finding_lines(survey)])
    else:
        print_lines([say("domain.add_reviews")])
    if domain.examples:
        print_lines([labelling.gain_line(gain_of(domain))])
    print_lines(list(phrase_lines(domain, items)))


def label(
    folder: Folder,
    reviews: Annotated[Path, Argument(help="Reviews to take the sentences from.")],
    count: Annotated[int, Option(min=1, help="How many to ask about.")] = 50,
) -> None:
    """Answer what the model is least sure of, a key at a time. Each answer is saved at once."""
    from sentirank.authoring.sampling import MOST_SENTENCES, sample_file
    from sentirank.authoring.teaching import Labelling

    domain = _find(folder)
    lesson = Labelling(domain, sample_file(reviews).sentences[:MOST_SENTENCES])
    done = labelling.ask_questions(lesson, list(domain.aspects), count)
    print_lines(["", say("label.saved", count=done, file=folder / "examples.jsonl"), labelling.gain_line(lesson.gain)])


def teach(
    folder: Folder, files: Annotated[list[Path], Argument(help="Labelled text: XML, JSON Lines or CSV.")]
) -> None:
    """Add labelled sentences to a domain's examples, which sharpen its aspects."""
    from sentirank.authoring.teaching import add_examples, gain_of
    from sentirank.domain.domain import EXAMPLES
    from sentirank.ingest.labelled import read_labelled

    domain = _find(folder)
    known = {row.text for row in domain.examples}
    rows = {row.text: row for file in files for row in read_labelled(file, domain.aspects) if row.text not in known}
    target = (domain.folder or folder) / EXAMPLES
    add_examples(target, list(rows.values()), domain.aspects)
    print_lines([say("domain.taught", count=len(rows), file=target), labelling.gain_line(gain_of(_find(folder)))])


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
