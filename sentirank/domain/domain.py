"""A domain as the rest of SentiRank sees it: its definition, its Python and its examples."""

import importlib.util
import sys
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from hashlib import sha256
from pathlib import Path
from typing import Any

from sentirank.domain.schema import Aspect, Attribute, Definition
from sentirank.records.labelled import Labelled
from sentirank.support.documents import read_document, validated
from sentirank.support.errors import SentiRankError
from sentirank.support.wording import Wording

say = Wording("domain")

DEFINITION = "domain.toml"
PYTHON = "functions.py"
EXAMPLES = "examples.jsonl"
SAMPLE = "sample"

Parser = Callable[[Any, Mapping[str, Any]], Any]
"""(the attribute's cell or None, the item's row by field name) → what to read as the cell."""
Utility = Callable[[Any, Any], float | None]
"""(the item's value, the person's Wish or None) → a number, higher being better."""


@dataclass(frozen=True, eq=False)
class Domain:
    definition: Definition
    folder: Path | None = None
    functions: Mapping[str, Callable[..., Any]] = field(default_factory=dict)
    examples: list[Labelled] = field(default_factory=list)
    """The expert's labelled sentences, which sharpen the aspects."""

    @classmethod
    def load(cls, folder: str | Path) -> "Domain":
        """Read a folder's definition. Its functions.py runs only if domain.toml names a function."""
        folder = Path(folder).resolve()
        source = folder / DEFINITION
        definition = validated(Definition, read_document(source), source)
        return cls(definition, folder, load_functions(definition, folder))

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> "Domain":
        examples = [Labelled(text, labels, frozenset(unjudged)) for text, labels, unjudged in stored["examples"]]
        return cls(validated(Definition, stored["definition"], say("domain.stored")), examples=examples)

    def to_json(self) -> dict[str, Any]:
        """All but its Python."""
        return {
            "definition": self.definition.model_dump(mode="json", exclude_unset=True),
            "examples": [[row.text, row.labels, sorted(row.unjudged)] for row in self.examples],
        }

    @property
    def name(self) -> str:
        return self.definition.name

    @property
    def aspects(self) -> dict[str, Aspect]:
        return self.definition.aspects

    @property
    def attributes(self) -> dict[str, Attribute]:
        return self.definition.attributes

    @property
    def noun(self) -> str:
        return self.definition.nouns[0] if self.definition.nouns else say("domain.default_noun")

    @cached_property
    def location(self) -> str | None:
        """The attribute that distances are measured to."""
        return next((name for name, a in self.attributes.items() if a.kind == "location"), None)

    @property
    def sample(self) -> Path | None:
        return self.folder / SAMPLE if self.folder and (self.folder / SAMPLE).is_dir() else None


def functions_named(definition: Definition) -> dict[str, str]:
    of_aspects = {f"aspects.{name}.utility": each.utility for name, each in definition.aspects.items() if each.utility}
    return of_aspects | {
        f"attributes.{name}.{role}": function
        for name, attribute in definition.attributes.items()
        for role, function in (("parser", attribute.parser), ("utility", attribute.utility))
        if function
    }


def load_functions(definition: Definition, folder: Path) -> dict[str, Callable[..., Any]]:
    named = functions_named(definition)
    defined = _run(folder / PYTHON) if named and (folder / PYTHON).exists() else {}
    for key, name in named.items():
        if not callable(defined.get(name)):
            raise SentiRankError(
                say("python.undefined", source=folder / DEFINITION, key=key, function=name, path=folder / PYTHON)
            )
    return {name: _guarded(defined[name]) for name in named.values()}


def _run(path: Path) -> dict[str, Any]:
    name = f"_sentirank_domain_{sha256(bytes(path)).hexdigest()[:12]}"
    spec = importlib.util.spec_from_file_location(name, path)
    assert spec is not None and spec.loader is not None
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    try:
        spec.loader.exec_module(module)
    except Exception as error:
        raise SentiRankError(say("python.not_loaded", path=path, error=error)) from error
    return vars(module)


def _guarded(function: Callable[..., Any]) -> Callable[..., Any]:
    def call(value: Any, context: Any) -> Any:
        try:
            return function(value, context)
        except Exception as error:
            raise SentiRankError(
                say("python.failed", function=function.__name__, value=value, error=error, file=PYTHON)
            ) from error

    return call
