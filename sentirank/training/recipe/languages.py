"""Measuring the multilingual model in each language, and listing those that it reads well enough."""

import json
from collections import defaultdict
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from sentirank.reading.analyser import Choice, load_analyser
from sentirank.reading.evaluation import Evaluation, evaluate
from sentirank.reading.folders import MULTILINGUAL, read_config
from sentirank.reading.runtime import CONFIG
from sentirank.records.labelled import Labelled
from sentirank.records.opinion import ENGLISH
from sentirank.training.recipe.foreign import Foreign, by_language, read_translations
from sentirank.training.recipe.material import Material
from sentirank.training.recipe.settings import SETTINGS
from sentirank.training.recipe.written import blocks_in

WRITTEN = "written"  # in a set's name, for the project's own checks

Figures = dict[str, dict[str, Evaluation]]
"""By language, and then by set."""


class Measured(NamedTuple):
    figures: Figures
    listed: list[str]


def list_languages(material: Material, foreign: Foreign, folder: Path) -> Measured:
    """`folder` is the English model's. Texts are read as a user's would be, with their language found first."""
    sets = _sets(material, foreign)
    _set_languages(folder / MULTILINGUAL, sorted(sets.keys() - {ENGLISH}))
    analysers = {name: load_analyser(domain, Choice(model=str(folder))) for name, domain in material.domains.items()}

    def measure(name: str, rows: list[Labelled]) -> Evaluation:
        domain = name.partition("/")[0]
        return evaluate(analysers[domain], material.domains[domain], rows)

    figures = {code: {name: measure(name, rows) for name, rows in own.items()} for code, own in sorted(sets.items())}
    listed = [code for code, own in figures.items() if code != ENGLISH and _is_good_enough(list(own.values()))]
    _set_languages(folder / MULTILINGUAL, listed)
    return Measured(figures, listed)


def _sets(material: Material, foreign: Foreign) -> dict[str, dict[str, list[Labelled]]]:
    sets: dict[str, dict[str, list[Labelled]]] = defaultdict(dict)
    for name, file in foreign.files("dev").items():
        if name.partition("/")[0] in material.domains:
            for language, rows in by_language(read_translations(file)).items():
                sets[language][name] = rows
    for block in blocks_in("checks", "languages"):
        sets[block.language][f"{block.domain}/{WRITTEN}"] = block.rows
    return sets


def _is_good_enough(figures: list[Evaluation]) -> bool:
    least = SETTINGS["multilingual"]["least"]
    detection = fmean(each["detection_f1"] or 0 for each in figures)
    polarity = fmean(each["polarity_accuracy"] or 0 for each in figures)
    return bool(detection >= least["detection_f1"] and polarity >= least["polarity_accuracy"])


def _set_languages(folder: Path, languages: list[str]) -> None:
    config = read_config(folder) | {"languages": languages}
    (folder / CONFIG).write_text(json.dumps(config, indent=1) + "\n", encoding="utf-8")
