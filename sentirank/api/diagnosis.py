"""The state of an installation, for `sentirank doctor`."""

import platform
from collections.abc import Callable, Iterator
from functools import partial
from importlib.metadata import version
from importlib.util import find_spec
from typing import NamedTuple

from sentirank.ingest.domains import find_domain
from sentirank.support import registry
from sentirank.support.errors import SentiRankError, install_command
from sentirank.support.wording import Wording

say = Wording("measuring")

_EXTRAS = {
    "train": ("torch", "transformers", "onnx", "wordfreq"),
    "classic": ("sklearn",),
    "syntax": ("spacy",),
    "methods": ("pymcdm",),
    "server": ("fastapi", "fastapi_offline", "limits", "uvicorn", "prometheus_client"),
    "mcp": ("mcp",),
    "postgres": ("psycopg",),
    "report": ("altair", "vl_convert", "jinja2"),
    "cluster": ("distributed",),
}
# The hooks that offer things by name, with what the host itself offers.
_BUILT_IN: dict[str, list[str]] = {
    "analysers": ["transformer"],
    "rankers": ["electre"],
    "layouts": [],
    "criteria": [],
    "report_sections": [],
    "drafters": ["meaning"],
}
_CHECKSUM_DIGITS = 12


class Finding(NamedTuple):
    subject: str
    text: str
    sound: bool = True


def findings() -> Iterator[Finding]:
    """A missing extra is no fault."""
    python = platform.python_version()
    yield Finding(
        "sentirank", say("found.version", version=version("sentirank"), python=python, machine=platform.machine())
    )
    yield _tried(say("subject.model"), _model)
    yield _tried(say("subject.understander"), _understander)
    yield _tried(say("subject.database"), _database)
    for name in sorted(registry.offered("domains")):
        yield _tried(say("subject.domain", name=name), partial(_aspects, name))
    for hook, built_in in _BUILT_IN.items():
        names = [*built_in, *sorted(registry.offered(hook))]
        yield Finding(say(f"subject.{hook}"), ", ".join(names) or say("found.none"))
    yield Finding(say("subject.plugins"), ", ".join(sorted(name for name, _ in registry.manager().list_name_plugin())))
    for name, cause in registry.failures.items():
        yield Finding(say("subject.plugin", name=name), say("found.left_out", cause=cause), sound=False)
    for extra in _EXTRAS:
        yield Finding(say("subject.extra", name=extra), _extra(extra))


def _tried(subject: str, look: Callable[[], str]) -> Finding:
    try:
        return Finding(subject, look())
    except SentiRankError as error:
        return Finding(subject, str(error), sound=False)


def _model() -> str:
    from sentirank.reading.folders import MULTILINGUAL, SHIPPED
    from sentirank.reading.model import Model, cores

    model = Model(SHIPPED)
    model.asked("")  # which runs the evidence head
    Model(SHIPPED / MULTILINGUAL)
    checksum = model.config["sha256"][:_CHECKSUM_DIGITS]
    return say("found.model", folder=SHIPPED, checksum=checksum, cores=cores())


def _understander() -> str:
    from sentirank.reading.lines.model import SHIPPED, shipped_model

    shipped_model()
    return str(SHIPPED)


def _database() -> str:
    from sentirank.keeping.library import Library

    library = Library()
    return say("found.database", name=library.name, schema=library.schema, catalogues=len(library.sizes()))


def _aspects(domain: str) -> str:
    return ", ".join(find_domain(domain).aspects)


def _extra(name: str) -> str:
    if all(map(find_spec, _EXTRAS[name])):
        return say("found.installed")
    return say("found.not_installed", command=install_command(name))
