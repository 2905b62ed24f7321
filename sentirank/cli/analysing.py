"""Reading reviews outside any catalogue, and measuring and training the analysers."""

import json
import logging
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from sentirank.cli import options
from sentirank.cli.output import print_json, print_lines, print_table
from sentirank.support.errors import SentiRankError, needs_extra
from sentirank.support.text import shortened
from sentirank.support.wording import Wording

if TYPE_CHECKING:
    from sentirank.api.evaluating import FileEvaluation
    from sentirank.records.opinion import Analysis

say = Wording("cli")

_SHOWN_CHARACTERS = 70  # of a review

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
    from sentirank.api.analysers import load_analyser
    from sentirank.ingest.domains import find_domain
    from sentirank.ingest.texts import read_texts
    from sentirank.reading import opinions
    from sentirank.reading.analyser import chosen

    found = find_domain(domain)
    loaded = load_analyser(found, chosen(analyser, model, device))
    for batch in opinions.in_batches(read_texts(file, column, encoding), _text_of):
        analyses = opinions.analyse(loaded, found, [text for _, text in batch])
        for (key, text), analysis in zip(batch, analyses, strict=True):
            if format == "jsonl":
                print_lines([json.dumps({"id": key, **analysis.to_json(text)})])
            else:
                print_lines(_analysis_lines(key, text, analysis))


def _text_of(review: tuple[str, str]) -> str:
    _, text = review
    return text


def _analysis_lines(key: str, text: str, analysis: "Analysis") -> list[str]:
    from sentirank.records.opinion import ENGLISH

    if analysis.sentences or analysis.language == ENGLISH:
        labels = ", ".join(f"{aspect} {polarity}" for aspect, polarity in analysis.labels.items()) or "–"
    else:
        labels = say("analyse.unread", language=analysis.language)
    return [f"{key}  {shortened(text, _SHOWN_CHARACTERS)}", f"    {labels}"]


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

    found = find_domain(domain)
    results = side_by_side(found, files, analyser or [], model or [], train or [], device)
    if format == "json":
        print_json(results)
        return
    for file in files:
        _print_side_by_side(file, [result for result in results if result["file"] == str(file)])


def _print_side_by_side(file: Path, results: list["FileEvaluation"]) -> None:
    columns = [_figures(result) for result in results]
    print_table(
        ["", *(result["analyser"] for result in results)],
        ([name, *(column[name] for column in columns)] for name in columns[0]),
        say("evaluate.title", file=file, rows=results[0]["rows"]),
    )
    for result in results:
        print()
        print_table(
            [say("evaluate.confusion"), *result["confusion"]],
            ([gold, *predicted.values()] for gold, predicted in result["confusion"].items()),
            result["analyser"],
        )
    print()


def _figures(result: "FileEvaluation") -> dict[str, float | None]:
    """One result as a column, by the names of its rows."""
    names = say["evaluate"]
    detection = names["detection_f1"]
    polarity = names["polarity_accuracy"]
    return {
        detection: result["detection_f1"],
        names["precision"]: result["precision"],
        names["recall"]: result["recall"],
        polarity: result["polarity_accuracy"],
        f"{names['mixed']}: {detection}": result["mixed"]["detection_f1"],
        f"{names['mixed']}: {polarity}": result["mixed"]["polarity_accuracy"],
        **{f"{aspect}: {detection}": each["detection_f1"] for aspect, each in result["aspects"].items()},
        **{f"{aspect}: {polarity}": each["polarity_accuracy"] for aspect, each in result["aspects"].items()},
        **{f"{name}: {names['f1']}": f1 for name, f1 in result["polarities"].items()},
        names["speed"]: result["sentences_per_second"],
    }


def train(
    domain: options.Domain,
    files: Files,
    out: Out,
    analyser: options.Analyser = None,
    base: Annotated[
        str | None,
        Option(
            metavar="FOLDER|HUB_ID", help="A BERT encoder to start from, or `open` for one with no review data in it."
        ),
    ] = None,
    epochs: Annotated[int, Option(min=1)] = 3,
    unlabelled: Annotated[
        list[Path] | None, Option(metavar="FILE", help="Reviews for the baselines' lexicons and clusters.")
    ] = None,
) -> None:
    """Fine-tune the model, or fit another analyser, on labelled text. A rerun resumes."""
    from sentirank.api.evaluating import require_labels
    from sentirank.ingest.domains import find_domain
    from sentirank.ingest.labelled import read_labelled
    from sentirank.ingest.texts import read_texts
    from sentirank.reading.analyser import DEFAULT, train_analyser

    found = find_domain(domain)
    rows = [row for file in files for row in read_labelled(file, found.aspects)]
    require_labels(rows, files[0])
    if out.exists() and not out.is_dir():
        raise SentiRankError(say("train.not_a_folder", path=out))
    if analyser in (None, DEFAULT):
        logging.getLogger("sentirank").setLevel(logging.INFO)
        with needs_extra("train"):
            from sentirank.training.tuning import fine_tune
        fine_tune(found, rows, out, base, epochs, [file.name for file in files])
    else:
        train_analyser(analyser, found, rows, out, [text for file in unlabelled or () for _, text in read_texts(file)])
    print_lines([say("train.wrote", folder=out)])


def recipe(
    data: Annotated[Path, Argument(help="A folder with labelled/, catalogues/, multilingual/ and so on.")],
    out: Out,
    work: Annotated[
        Path | None, Option(metavar="FOLDER", help="For checkpoints; by default in the user's cache.")
    ] = None,
    understander: Annotated[bool, Option("--understander", help="The chat's model, not the one for reviews.")] = False,
    evidence: Annotated[bool, Option("--evidence", help="The head that finds the answers to questions.")] = False,
    leave_out: Annotated[
        list[str] | None, Option(metavar="TERMS", help="Use no set on these terms: non-commercial, or unstated.")
    ] = None,
) -> None:
    """Train a shipped model from scratch, and write its card. A rerun resumes."""
    import platformdirs

    logging.getLogger("sentirank").setLevel(logging.INFO)
    with needs_extra("train"):
        from sentirank.training.evidence.recipe import train as train_evidence
        from sentirank.training.recipe.run import run as train_for_reviews
        from sentirank.training.understanding.recipe import train as train_understander
    if leave_out and (understander or evidence):
        raise SentiRankError(say("train.leave_out_alone"))
    cache = platformdirs.user_cache_path("sentirank")
    if understander:
        train_understander(data, out, work or cache / "understander")
    elif evidence:
        train_evidence(data, out, work or cache / "recipe")
    else:
        train_for_reviews(data, out, work or cache / "recipe", leave_out or ())


COMMANDS: dict[str, Any] = {"analyse": analyse, "evaluate": evaluate, "train": train, "recipe": recipe}
