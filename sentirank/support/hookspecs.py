"""The hooks. A plugin that raises in one is named in a warning, and left out from then on."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pluggy

if TYPE_CHECKING:
    from sentirank.api.catalogue import Catalogue
    from sentirank.explaining.results import Ranking
    from sentirank.ingest.layout import Layout
    from sentirank.plugin import Drafter, Ranker, Section
    from sentirank.ranking.criteria.plugged import CriterionKind
    from sentirank.reading.analyser import AnalyserKind
    from sentirank.understanding.acts import Act
    from sentirank.understanding.situation import Situation

hookspec = pluggy.HookspecMarker("sentirank")
hookimpl = pluggy.HookimplMarker("sentirank")


@hookspec
def sentirank_domains() -> Mapping[str, Path]:  # type: ignore[empty-body]
    """Return domain folders by name. A folder is read only when its domain is used."""


@hookspec
def sentirank_analysers() -> Mapping[str, AnalyserKind]:  # type: ignore[empty-body]
    """Return ways to read reviews, by the name that `--analyser` takes."""


@hookspec
def sentirank_rankers() -> Mapping[str, Ranker]:  # type: ignore[empty-body]
    """Return ranking methods, by the name that `--method` takes."""


@hookspec
def sentirank_layouts() -> Mapping[str, Layout]:  # type: ignore[empty-body]
    """Return the export layouts that `import` should recognise, by name."""


@hookspec
def sentirank_criteria() -> Mapping[str, CriterionKind]:  # type: ignore[empty-body]
    """Return extra criteria by name. One joins the table when a profile gives it a weight."""


@hookspec
def sentirank_understand(line: str, situation: Situation) -> Iterable[Act] | None:
    """Return a line's acts, or None to leave it to the next plugin and, last, to the built-in understander."""


@hookspec
def sentirank_notices(  # type: ignore[empty-body]
    catalogue: Catalogue, ranking: Ranking, item: str | None
) -> Iterable[str]:
    """Return lines for the chat to add under a ranking, or under `item`'s details if given."""


@hookspec
def sentirank_report_sections() -> Mapping[str, Section]:  # type: ignore[empty-body]
    """Return report sections by title. One that raises SentiRankError is replaced by the reason."""


@hookspec
def sentirank_commands() -> Mapping[str, Callable[..., Any]]:  # type: ignore[empty-body]
    """Return Typer-style functions by command name; "lexicon mine" makes a subcommand."""


@hookspec
def sentirank_drafters() -> Mapping[str, Drafter]:  # type: ignore[empty-body]
    """Return ways to draft a domain's aspects from reviews, by the name that `--drafter` takes."""
