"""The state of an installation, for `sentirank doctor`."""

import platform
from collections.abc import Callable, Iterator
from importlib.metadata import version
from importlib.util import find_spec

from sentirank.ingest.domains import find_domain
from sentirank.support import registry
from sentirank.support.errors import SentiRankError, install_command

_EXTRAS = {
    "train": ("torch", "transformers", "onnx"),
    "classic": ("sklearn",),
    "syntax": ("spacy",),
    "methods": ("pymcdm",),
    "server": ("fastapi", "uvicorn", "prometheus_client"),
    "postgres": ("psycopg",),
    "report": ("altair", "vl_convert", "jinja2"),
    "cluster": ("distributed",),
}


def findings() -> Iterator[tuple[str, str, bool]]:
    """(subject, what was found, whether it is sound). A missing extra is no fault."""
    yield ("sentirank", f"{version('sentirank')} on Python {platform.python_version()}, {platform.machine()}", True)
    yield _tried("model", _model)
    yield _tried("database", _database)
    for name in sorted(registry.offered("domains")):
        yield _tried(f"domain {name}", lambda name=name: ", ".join(find_domain(name).aspects))  # type: ignore[misc]
    for kind, built_in in (
        ("analysers", ["transformer"]),
        ("rankers", ["electre"]),
        ("layouts", []),
        ("criteria", []),
        ("report_sections", []),
        ("drafters", []),
    ):
        yield (kind.replace("_", " "), ", ".join([*built_in, *sorted(registry.offered(kind))]) or "none", True)
    yield "plugins", ", ".join(sorted(name for name, _ in registry.manager().list_name_plugin())), True
    yield from ((f"plugin {name}", f"left out: {error}", False) for name, error in registry.failures.items())
    for extra, modules in _EXTRAS.items():
        yield (
            f"extra {extra}",
            "installed" if all(map(find_spec, modules)) else f"not installed ({install_command(extra)})",
            True,
        )


def _tried(subject: str, look: Callable[[], str]) -> tuple[str, str, bool]:
    try:
        return subject, look(), True
    except SentiRankError as error:
        return subject, str(error), False


def _model() -> str:
    from sentirank.reading.model import SHIPPED, Model, cores

    return f"{SHIPPED} ({Model(SHIPPED).config['sha256'][:12]}), on {cores()} cores"


def _database() -> str:
    from sentirank.api.storing import catalogues
    from sentirank.store.database import SCHEMA, database

    return f"{database().name}, schema {SCHEMA}, {len(catalogues())} catalogues"
