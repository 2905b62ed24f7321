"""The cards of the two models that the recipe makes."""

from collections.abc import Iterable
from pathlib import Path

from babel import Locale

from sentirank.domain.domain import Domain
from sentirank.ingest.domains import find_domain
from sentirank.ingest.labelled import read_labelled
from sentirank.reading.analyser import Choice, load_analyser
from sentirank.reading.evaluation import Evaluation, evaluate
from sentirank.reading.opinions import analyse
from sentirank.support.wording import LANGUAGE, Wording
from sentirank.training.card import TrainingSet, figures_section, markdown_table, write_card
from sentirank.training.corpus import Source
from sentirank.training.recipe.foreign import Foreign
from sentirank.training.recipe.languages import Measured
from sentirank.training.recipe.material import UNSTATED, Material
from sentirank.training.recipe.settings import SETTINGS, about
from sentirank.training.recipe.teachers import Teachers
from sentirank.training.recipe.written import DRILLS, blocks_in, written_sources

say = Wording("training")


def write_english_card(material: Material, teachers: Teachers, folder: Path) -> None:
    method = say("english.method", **SETTINGS)
    data = [*_public(material.sources), _unlabelled(material, teachers), _corrected(material)]
    data += [_written(material, english=True)]
    if material.allows("questions"):
        data += [TrainingSet(say("recipe.questions"), "", about("questions")["by"], _terms("questions"))]
    sections = [figures_section(_figures(material, folder)), _behaviours(material, folder)]
    write_card(folder, method.strip(), data, sections, say["english"]["failures"])


def write_multilingual_card(material: Material, foreign: Foreign, measured: Measured, folder: Path) -> None:
    data = [*_public(foreign.sources), _written(material, english=False)]
    names = sorted({name for own in measured.figures.values() for name in own})
    shared = [name for name in names if sum(name in own for own in measured.figures.values()) > 1]
    languages = Locale(LANGUAGE).languages
    rows = [
        [f"{languages[code]} ({code})", *(_both(own[name]) if name in own else "" for name in shared)]
        for code, own in measured.figures.items()
    ]
    native = {name: each for own in measured.figures.values() for name, each in own.items() if name not in shared}
    unlisted = [languages[code] for code in measured.figures if code not in (*measured.listed, LANGUAGE)]
    by_language = say(
        "multilingual.languages",
        table=markdown_table([say("multilingual.language"), *shared], rows),
        unlisted=", ".join(unlisted) or say("multilingual.none"),
        **SETTINGS["multilingual"]["least"],
    )
    method = say("multilingual.method", **SETTINGS["multilingual"]).strip()
    write_card(folder, method, data, [figures_section(native), by_language.strip()], say["multilingual"]["failures"])


def _both(figures: Evaluation) -> str:
    return f"{figures['detection_f1'] or 0:.1f} / {figures['polarity_accuracy'] or 0:.1f}"


def _figures(material: Material, folder: Path) -> dict[str, Evaluation]:
    measured = [
        *material.data.glob("labelled/*/*.test.jsonl"),
        *(material.data / f"labelled/{name}.jsonl" for name in SETTINGS["reported"]),
    ]
    figures = {}
    for file in sorted(filter(Path.exists, measured)):
        domain_name = file.parent.name
        domain = material.domains.get(domain_name) or unseen_domain(domain_name)
        name = f"{domain_name}/{file.stem}"
        if domain_name in SETTINGS["unseen"]:
            name = say("recipe.unseen", file=name)
        analyser = load_analyser(domain, Choice(model=str(folder)))
        figures[name] = evaluate(analyser, domain, read_labelled(file, domain.aspects))
    return figures


def unseen_domain(name: str) -> Domain:
    return find_domain(Path(__file__).with_name("unseen") / name)


def _behaviours(material: Material, folder: Path) -> str:
    analysers = {name: load_analyser(domain, Choice(model=str(folder))) for name, domain in material.domains.items()}
    rows = []
    for kind, title in say["english"]["behaviours"].items():
        right: list[bool] = []
        for block in blocks_in("checks", kind):
            read = analyse(analysers[block.domain], material.domains[block.domain], [row.text for row in block.rows])
            for row, analysis in zip(block.rows, read, strict=True):
                right += [analysis.labels.get(aspect) == polarity for aspect, polarity in row.labels.items()]
        rows.append([title, len(right), 100 * sum(right) / len(right)])
    return say("english.checks", table=markdown_table(say["english"]["checks_header"], rows)).strip()


def _public(sources: Iterable[Source]) -> list[TrainingSet]:
    unknown = say("recipe.unknown")
    return [
        TrainingSet(source.name, len(source.rows), about(source.name).get("by", unknown), _terms(source.name))
        for source in sources
    ]


def _terms(set_name: str) -> str:
    terms: str = about(set_name).get("terms", UNSTATED)
    return str(say["terms"].get(terms, terms))


def _unlabelled(material: Material, teachers: Teachers) -> TrainingSet:
    terms = sorted({_terms(f"catalogues/{file.parent.name}") for file in material.reviews()})
    rows = sum(map(len, teachers.pools.values()))
    return TrainingSet(say("recipe.unlabelled"), rows, say("recipe.unlabelled_by"), "; ".join(terms))


def _corrected(material: Material) -> TrainingSet:
    rows = sum(map(len, material.corrections.values()))
    return TrainingSet(say("recipe.corrected"), rows, say("recipe.corrected_by"), say("recipe.corrected_terms"))


def _written(material: Material, english: bool) -> TrainingSet:
    sources = list(written_sources(material.domains, english))
    drills = written_sources(material.domains, english, folder=DRILLS)
    rows = sum(len(source.rows) for source in [*sources, *drills])
    return TrainingSet(say("recipe.written", count=len(sources)), rows, say("recipe.written_by"), say["terms"]["own"])
