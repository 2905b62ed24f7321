"""What an import is asked to do, checked before any file is read."""

import re
from dataclasses import replace
from pathlib import Path
from typing import Any

from sentirank.keeping import finding
from sentirank.keeping.definitions import EXPORTED, Definition, definition_beside, given_definition, stored_definition
from sentirank.keeping.jobs import AnalysisOptions
from sentirank.keeping.planning.plan import Files
from sentirank.keeping.rules import Rules
from sentirank.records.identity import UNNAMED
from sentirank.store.catalogues import StoredCatalogue
from sentirank.store.database import Database
from sentirank.support import registry
from sentirank.support.errors import SentiRankError
from sentirank.support.wording import Wording

say = Wording("keeping")

_SOURCE = re.compile(r"\w[\w .&'+-]{0,59}")


def choose_domain(
    database: Database, name: str, files: Files, analysis: AnalysisOptions
) -> tuple[StoredCatalogue | None, Definition]:
    stored = finding.find(database, name)
    if stored and stored.fictional:
        raise SentiRankError(say("catalogue.is_stored_sample", name=name))
    if analysis.domain is not None:
        definition = given_definition(analysis.domain)
    elif stored:
        return stored, stored_definition(stored)
    elif beside := definition_beside(files.items) or definition_beside(files.reviews):
        definition = beside
    elif name in registry.offered("domains"):
        raise SentiRankError(say("catalogue.is_sample", name=name))
    else:
        raise SentiRankError(say("catalogue.needs_domain", known=", ".join(sorted(registry.offered("domains")))))
    if stored and stored.domain_name != definition.domain.name and not finding.is_blank(database, stored):
        raise SentiRankError(
            say("catalogue.other_domain", name=name, was=stored.domain_name, domain=definition.domain.name)
        )
    return stored, definition


def checked(rules: Rules, files: Files) -> Rules:
    """Sources are told apart whatever their case, so that "Yelp" does not double "yelp"."""
    source = rules.source.strip().casefold()
    if rules.source != UNNAMED and not _SOURCE.fullmatch(source):
        raise SentiRankError(say("import.bad_source", source=rules.source))
    if files.options.item:
        rules = replace(rules, catalogue_ids=True, match_names=True)
    return replace(rules, source=source)


def without_empty_exports(files: Files) -> Files:
    """Any other empty file is a mistake, but a catalogue may well have had no reviews."""

    def rows(given: Any) -> Any:
        if isinstance(given, str | Path) and (path := Path(given)).suffix == ".jsonl" and path.is_file():
            return [] if path.stat().st_size == 0 and path.with_name(EXPORTED).exists() else given
        return given

    return replace(files, items=rows(files.items), reviews=rows(files.reviews))
