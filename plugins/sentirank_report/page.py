"""Gathers the report's own parts and the plugins' sections, and fills in the template."""

import logging
from datetime import date
from pathlib import Path
from typing import Any, NamedTuple

from jinja2 import Environment

from sentirank import Catalogue, Ranking, plugin
from sentirank_report.places import Places

say = plugin.Wording("sentences", __package__)

log = logging.getLogger(__name__)
QUOTED_ITEMS = 5
QUOTED_ASPECTS = 2  # of those most praised, and as many of those most blamed


class Section(NamedTuple):
    """A plugin's section, or the reason why it is left out."""

    title: str
    html: str | None = None
    reason: str | None = None


def render(catalogue: Catalogue, ranking: Ranking, asked: list[str], title: str | None = None) -> str:
    shown = ranking.shown
    scores = {each.id: each for each in catalogue.scores(ranking.profile, [item.id for item in shown])}
    template = (Path(__file__).parent / "en" / "report.html").read_text(encoding="utf-8")
    environment = Environment(autoescape=True, trim_blocks=True, lstrip_blocks=True)
    return environment.from_string(template).render(
        title=title,
        today=date.today(),
        style=Path(__file__).with_name("report.css").read_text(encoding="utf-8"),
        with_reviews=Places(ranking.standings),
        without_reviews=Places(ranking.standings.without_reviews),
        snapshot=catalogue.snapshot(),
        ranking=ranking,
        asked=asked,
        shown=shown,
        told=catalogue.explain(ranking) if shown else None,
        aspects={name: aspect.label or name for name, aspect in catalogue.domain.aspects.items()},
        scores=scores,
        quotes={item.id: _quotes(catalogue, item.id, scores[item.id]) for item in shown[:QUOTED_ITEMS]},
        sections=[
            _section(title, make, catalogue, ranking) for title, make in plugin.offered("report_sections").items()
        ],
    )


def _quotes(catalogue: Catalogue, item: str, scores: Any) -> list[Any]:
    """The clearest sentence on each of the aspects most praised and most blamed."""
    particular = [name for name, aspect in catalogue.domain.aspects.items() if not aspect.overall]
    found: dict[str, Any] = {}
    for side in ("positive", "negative"):
        for aspect in sorted(particular, key=lambda name: -getattr(scores.aspects[name], side))[:QUOTED_ASPECTS]:
            found |= {quote.text: quote for quote in catalogue.quotes(item, aspect, side, most=1)}
    return list(found.values())


def _section(title: str, make: plugin.Section, catalogue: Catalogue, ranking: Ranking) -> Section:
    try:
        return Section(title, html=make(catalogue, ranking))
    except plugin.MissingExtraError as error:  # its message holds a path, and a report is for sharing
        log.warning(say("section.missing_extra", title=title, cause=error))
        return Section(title, reason=error.cause)
    except plugin.SentiRankError as error:
        return Section(title, reason=str(error))
    except Exception as error:
        log.warning(say("section.failed", title=title, error=error))
        return Section(title, reason=say("section.failed_reason"))
