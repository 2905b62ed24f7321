"""A catalogue's domain: from its folder while that can be read, and else from the copy stored with the catalogue."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NoReturn

from sentirank.domain.domain import DEFINITION, Domain, load_functions
from sentirank.ingest.domains import domain_reference, find_domain
from sentirank.store.catalogues import StoredCatalogue
from sentirank.support import registry
from sentirank.support.documents import read_document
from sentirank.support.errors import SentiRankError
from sentirank.support.wording import Wording

say = Wording("keeping")

EXPORTED = "domain.json"


@dataclass(frozen=True)
class Definition:
    domain: Domain
    reference: str
    """An installed name, the path of a folder, or the path of an export's definition."""
    warning: str | None = None


def given_definition(reference: str | Path) -> Definition:
    path = Path(reference).expanduser()
    is_installed = isinstance(reference, str) and reference in registry.offered("domains")
    if not is_installed and path.is_dir() and not (path / DEFINITION).exists() and (path / EXPORTED).exists():
        path /= EXPORTED
    if path.name == EXPORTED:
        return _with_python(_exported(path), str(path.resolve()), path.parent)
    domain = find_domain(reference)
    return Definition(domain, domain_reference(domain))


def definition_beside(file: Any) -> Definition | None:
    """That of the export which the file is part of. Python is never run from a folder that was not named."""
    if not isinstance(file, str | Path) or not (path := Path(file).parent / EXPORTED).is_file():
        return None
    domain = _exported(path)
    if domain.name in registry.offered("domains"):
        return given_definition(domain.name)
    return _with_python(domain, EXPORTED, None)


def stored_definition(stored: StoredCatalogue) -> Definition:
    path = Path(stored.domain)
    folder = path if path.is_absolute() else None
    if path.name == EXPORTED:
        return _with_python(Domain.from_json(stored.definition), stored.domain, folder and folder.parent)
    try:
        if folder is None and stored.domain not in registry.offered("domains"):
            raise SentiRankError(say("domain.not_installed", domain=stored.domain))
        domain = find_domain(stored.domain)
        if domain.name != stored.domain_name:
            raise SentiRankError(say("domain.renamed", folder=stored.domain, domain=domain.name))
        return Definition(domain, stored.domain)
    except SentiRankError as error:
        copy = _with_python(Domain.from_json(stored.definition), stored.domain, folder)
        warning = say("domain.stored_copy", name=stored.name, cause=str(error).partition("\n")[0])
        return replace(copy, warning=" ".join(filter(None, [warning, copy.warning])))


def _exported(path: Path) -> Domain:
    try:
        return Domain.from_json(read_document(path))
    except (LookupError, TypeError) as error:
        raise SentiRankError(say("domain.no_export", path=path)) from error


def _with_python(domain: Domain, reference: str, folder: Path | None) -> Definition:
    """Without its Python, what a domain computes is unknown, and what it parses cannot be imported."""

    def refuse(*_: Any) -> NoReturn:
        raise SentiRankError(say("domain.needs_python", domain=domain.name))

    attributes = domain.attributes.values()
    stand_ins: dict[str, Any] = {each.utility: lambda *_: None for each in attributes if each.utility}
    stand_ins |= {each.utility: lambda score, _: score for each in domain.aspects.values() if each.utility}
    stand_ins |= {each.parser: refuse for each in attributes if each.parser}
    if not stand_ins:
        return Definition(domain, reference)
    try:
        functions = load_functions(domain.definition, folder) if folder else None
    except SentiRankError:
        functions = None
    warning = None if functions else say("domain.no_python", domain=domain.name)
    return Definition(replace(domain, functions=functions or stand_ins), reference, warning)
