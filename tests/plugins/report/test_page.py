from pathlib import Path

import pytest

from sentirank import plugin
from serving import HOSTILE, hostile_town, phone_page


@pytest.fixture
def page():
    with phone_page() as opened:
        yield opened


def test_the_report_needs_no_network_fits_a_phone_and_keeps_text_as_text(page, cli):
    hostile_town()
    cli("report", "town", "--out", "report.html")
    requested = []
    page.on("request", lambda request: requested.append(request.url))
    page.goto(Path("report.html").resolve().as_uri())
    assert HOSTILE in page.inner_text("body") and page.locator("img, [onload], script").count() == 0
    assert len(requested) == 1 and page.evaluate("document.documentElement.scrollWidth") <= 360


def test_sentirank_report_sections_join_the_report_or_say_why_not(sample, cli, install):
    class Sections:
        @plugin.hookimpl
        def sentirank_report_sections(self):
            def needy(catalogue, ranking):
                with plugin.needs_extra("report"):
                    import no_such_package  # noqa: F401

            return {"Counts": lambda catalogue, ranking: f"<p>{ranking.considered} considered</p>", "Needy": needy}

    install(Sections())
    cli("report", "phones", "--want", "under 700", "--out", "report.html")
    page = Path("report.html").read_text(encoding="utf-8")
    for part in (
        "fictional",
        "without reviews",
        "Scores by aspect",
        "Outranking graph",
        "<h2>Trends",
        "<h2>Emotions",
        "Map of words",
        " considered</p>",
    ):
        assert part in page
    assert "Needy is left out. This needs no_such_package, from the extra" in page and "pip" not in page
