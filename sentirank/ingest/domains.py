"""Finding a domain, by its installed name or its folder, with the examples that its expert gave."""

from dataclasses import replace
from functools import cache
from pathlib import Path

from sentirank.domain.domain import DEFINITION, EXAMPLES, Domain
from sentirank.ingest.labelled import read_labelled
from sentirank.ingest.vocabulary import say
from sentirank.support.errors import SentiRankError, unknown
from sentirank.support.registry import offered


def load_domain(folder: Path) -> Domain:
    domain = Domain.load(folder)
    examples = folder.resolve() / EXAMPLES
    return replace(domain, examples=read_labelled(examples, domain.aspects)) if examples.exists() else domain


def find_domain(reference: str | Path) -> Domain:
    """A domain by its installed name, or by the path of its folder."""
    installed = offered("domains")
    if isinstance(reference, str) and reference in installed:
        return _installed(Path(installed[reference]))
    path = Path(reference).expanduser()
    if path.name == DEFINITION or path.is_dir():
        return load_domain(path if path.is_dir() else path.parent)
    if str(reference) != path.name:
        raise SentiRankError(say("domain.no_folder", path=path))
    raise unknown("domain", str(reference), installed)


def domain_reference(domain: Domain) -> str:
    """What to store so that `find_domain` finds the domain again from any folder."""
    installed = offered("domains").items()
    names = (name for name, folder in installed if Path(folder).resolve() == domain.folder)
    return next(names, str(domain.folder))


@cache
def _installed(folder: Path) -> Domain:
    return load_domain(folder)
