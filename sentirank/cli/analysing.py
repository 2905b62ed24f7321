"""Reading reviews outside any catalogue, and measuring and training the analysers."""

import json
import logging
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from sentirank.cli import options
from sentirank.cli.output import print_json, print_lines, print_table
from sentirank.support.errors import SentiRankError, needs_extra

Files = Annotated[list[Path], Argument(help="Labelled text: SemEval XML, JSON Lines or CSV.")]
Out = Annotated[Path, Option(metavar="FOLDER")]


def analyse(
    domain: options.Domain,
    file: Annotated[Path, Argument(help="A table with a text column, or a review per line.")],
    analyser: options.Analyser = None,
    model: options.Model = None,
    device: options.Device = "cpu",
    column: Annotated[str | None, Option(help="The column that holds the text.")] = None,
    encoding: options.Encoding = None,
    format: options.FormatOrLines = "table",
) -> None:
    """Show the opinions in each review of a file."""
    from textwrap import shorten

    from sentirank.api.analysers import load_analyser
    from sentirank.ingest.domains import find_domain
    from sentirank.ingest.texts import read_texts
    from sentirank.reading import opinions
    from sentirank.reading.analyser import chosen

    found = find_domain(domain)
    read = load_analyser(found, chosen(analyser, model, device))
    for batch in opinions.in_batches(read_texts(file, column, encoding), lambda row: row[1]):
        lines = []
        for (key, text), analysis in zip(
            batch, opinions.analyse(read, found, [text for _, text in batch]), strict=True
        ):
            if format == "jsonl":
                lines.append(json.dumps({"id": key, **analysis.to_json(text)}))
            else:
                said = ", ".join(f"{aspect} {polarity}" for aspect, polarity in analysis.labels.items())
                lines += [
                    f"{key}  {shorten(text, 70, placeholder='…')}",
                    f"    {said or ('–' if analysis.language == 'en' else 'not English')}",
                ]
        print_lines(lines)


def evaluate(
    domain: options.Domain,
    files: Files,
    analyser: Annotated[list[str] | None, Option(help="Repeat it to compare analysers.")] = None,
    model: Annotated[
        list[str] | None, Option(metavar="FOLDER|HUB_ID", help="Trained models, each for its own analyser.")
    ] = None,
    train: Annotated[
        list[Path] | None, Option(metavar="FILE", help="Train analysers that need it on this first.")
    ] = None,
    device: options.Device = "cpu",
    format: options.Format = "table",
) -> None:
    """Measure analysers on labelled text, side by side."""
    from sentirank.api.evaluating import side_by_side
    from sentirank.ingest.domains import find_domain
    from sentirank.reading import evaluation

    found = find_domain(domain)
    results = side_by_side(found, files, analyser or [], model or [], train or [], device)
    if format == "json":
        print_json(results)
        return
    for file in files:
        ours = [result for result in results if result["file"] == str(file)]
        figures = [evaluation.figures(result) for result in ours]
        print_table(
            ["", *(result["analyser"] for result in ours)],
            ([name, *(each[name] for each in figures)] for name in figures[0]),
            f"{file}: {ours[0]['rows']:,} rows",
        )
        for result in ours:
            print()
            print_table(
                ["gold ↓  said →", *result["confusion"]],
                ([gold, *said.values()] for gold, said in result["confusion"].items()),
                result["analyser"],
            )
        print()


def train(
    domain: options.Domain,
    files: Files,
    out: Out,
    analyser: options.Analyser = None,
    base: Annotated[
        str | None, Option(metavar="FOLDER|HUB_ID", help="A BERT encoder to start from, instead of the shipped model.")
    ] = None,
    epochs: Annotated[int, Option(min=1)] = 3,
    unlabelled: Annotated[
        list[Path] | None, Option(metavar="FILE", help="Reviews for the baselines' lexicons and clusters.")
    ] = None,
) -> None:
    """Fine-tune the model, or fit another analyser, on labelled text. A rerun resumes."""
    from sentirank.ingest.domains import find_domain
    from sentirank.ingest.labelled import read_labelled
    from sentirank.ingest.texts import read_texts
    from sentirank.reading.analyser import DEFAULT, train_analyser

    found = find_domain(domain)
    rows = [row for file in files for row in read_labelled(file, found.aspects)]
    if not any(row.labels for row in rows):
        raise SentiRankError(f"No row of {files[0]} has a label. See docs/reviews.md for the formats.")
    if out.exists() and not out.is_dir():
        raise SentiRankError(f"{out} is a file. Name a folder.")
    if analyser in (None, DEFAULT):
        logging.getLogger("sentirank").setLevel(logging.INFO)
        with needs_extra("train"):
            from sentirank.training.tuning import fine_tune
        fine_tune(found, rows, out, base, epochs, [file.name for file in files])
    else:
        train_analyser(analyser, found, rows, out, [text for file in unlabelled or () for _, text in read_texts(file)])
    print_lines([f"Wrote {out}. Use it with: --model {out}"])


def recipe(
    data: Annotated[Path, Argument(help="A folder with labelled/ and catalogues/.")],
    out: Out,
    work: Annotated[
        Path | None, Option(metavar="FOLDER", help="For checkpoints; by default in the user's cache.")
    ] = None,
) -> None:
    """Train the shipped model from scratch: teachers, distillation, export and card. A rerun resumes."""
    import platformdirs

    logging.getLogger("sentirank").setLevel(logging.INFO)
    with needs_extra("train"):
        from sentirank.training.recipe import Recipe
    Recipe(data, work or platformdirs.user_cache_path("sentirank") / "recipe").run(out)


COMMANDS: dict[str, Any] = {"analyse": analyse, "evaluate": evaluate, "train": train, "recipe": recipe}
