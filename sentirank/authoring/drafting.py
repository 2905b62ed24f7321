"""Write a new domain folder: commented, working as it is, and installable with pip."""

import json
import re
import tomllib
from collections.abc import Mapping, Sequence
from pathlib import Path
from string import Template
from typing import Any

from sentirank.authoring.aspects import Draft
from sentirank.authoring.attributes import Settings, draft_attributes
from sentirank.authoring.findings import lines_about
from sentirank.authoring.sampling import Sample
from sentirank.authoring.survey import Survey
from sentirank.domain.domain import DEFINITION, Domain
from sentirank.domain.schema import Definition
from sentirank.domain.spelling import plain, singular
from sentirank.reading.language import is_english_word
from sentirank.support.documents import validated
from sentirank.support.errors import SentiRankError
from sentirank.support.wording import Wording

say = Wording("authoring")

TEMPLATES = Path(__file__).with_name("templates")


def names_for(folder: Path) -> tuple[str, str]:
    """The domain's name, and what one item is called."""
    name = plain(folder.resolve().name).replace(" ", "_") or say("draft.default_name")
    *others, last = name.split("_")
    noun = singular(last)
    if not last.startswith(noun) and not is_english_word(noun):  # a battery, but no "movy"
        noun = last[:-1]
    return name, " ".join([*others, noun])


def write_domain(
    folder: Path, aspects: Draft | None = None, items: Path | None = None, sample: Sample | None = None
) -> Survey | None:
    """Attributes are drafted from `items`. With a `sample`, what each aspect hears in it is noted above the aspect."""
    check_vacant(folder)
    name, noun = names_for(folder)
    attributes = draft_attributes(items, name, noun) if items else say["starter_attributes"]
    described = {
        key: {"description": description, "synonyms": list(synonyms)}
        for key, (description, synonyms) in (aspects or {}).items()
    }

    def filled(template: Path, notes: Mapping[str, Sequence[str]]) -> str:
        return Template(template.read_text(encoding="utf-8")).substitute(
            name=name,
            noun=noun,
            package="sentirank_" + (re.sub(r"[^a-z0-9]+", "_", name).strip("_") or "domain"),
            aspects=_as_toml("aspects", described or say["starter_aspects"], notes),
            attributes=_as_toml("attributes", attributes, {}),
        )

    definition = validated(Definition, tomllib.loads(filled(TEMPLATES / f"{DEFINITION}.template", {})), DEFINITION)
    survey = Survey(Domain(definition), sample) if sample and sample.sentences else None
    notes = {aspect: lines_about(mentions) for aspect, mentions in survey.mentions.items()} if survey else {}
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for template in TEMPLATES.glob("*.template"):
            (folder / template.stem).write_text(filled(template, notes), encoding="utf-8")
        (folder / "domain.schema.json").write_text(json.dumps(json_schema(), indent=1), encoding="utf-8")
    except OSError as error:
        raise SentiRankError(say("draft.cannot_write", folder=folder, cause=error.strerror)) from error
    return survey


def check_vacant(folder: Path) -> None:
    for name in (DEFINITION, *(template.stem for template in TEMPLATES.glob("*.template"))):
        if (folder / name).exists():
            raise SentiRankError(say("draft.occupied", path=folder / name))


def json_schema() -> dict[str, Any]:
    return Definition.model_json_schema()


def _as_toml(section: str, entries: Mapping[str, Settings], notes: Mapping[str, Sequence[str]]) -> str:
    def key(name: str) -> str:
        return name if re.fullmatch(r"[A-Za-z0-9_-]+", name) else json.dumps(name, ensure_ascii=False)

    def value(given: Any) -> str:
        if isinstance(given, dict):
            return "{ " + ", ".join(f"{key(k)} = {value(v)}" for k, v in given.items()) + " }"
        return json.dumps(given, ensure_ascii=False)

    return "\n\n".join(
        "\n".join(
            [
                *(f"# {line}" for line in notes.get(name, ())),
                f"[{section}.{key(name)}]",
                *(f"{k} = {value(v)}" for k, v in settings.items()),
            ]
        )
        for name, settings in entries.items()
    )
