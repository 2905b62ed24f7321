import re
from datetime import date
from pathlib import Path

from browsers import PHONE, assert_accessible, chromium
from helpers import make, votes
from sentirank import plugin
from serving import HOSTILE, hostile_town


def test_the_report_needs_no_network_fits_a_phone_and_keeps_text_as_text(cli):
    hostile_town()
    cli("report", "town", "--out", "report.html", "--title", "Our <trip>")
    with chromium() as browser:
        page, requested = browser.new_page(viewport=PHONE), []
        page.on("request", lambda request: requested.append(request.url))
        page.goto(Path("report.html").resolve().as_uri())
        assert HOSTILE in page.inner_text("body") and page.locator("img, [onload], script").count() == 0
        assert page.title() == page.inner_text("h1") == "Our <trip>" and str(date.today().year) in page.inner_text(
            "time"
        )
        contents = page.eval_on_selector_all("nav a", "links => links.map(link => link.hash.slice(1))")
        assert contents == page.eval_on_selector_all("h2", "headings => headings.map(heading => heading.id)")
        assert len(requested) == 1
        assert_accessible(page)


def test_a_tie_is_no_win(cli):
    make(None, [*votes("Alder", "food", 9, 1), *votes("Birch", "food", 9, 1), *votes("Cedar", "food", 1, 9)])
    cli("report", "town", "--out", "report.html")
    words = " ".join(re.sub("<[^>]+>", " ", Path("report.html").read_text(encoding="utf-8")).split())
    assert "Alder and Birch are level in first place" in words and " leads" not in words
    assert words.count("tied 1–2") == 2 and "Without reviews, Alder, Birch and Cedar would be level" in words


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
        ">Trends</h2>",
        ">Emotions</h2>",
        "Map of words",
        " considered</p>",
    ):
        assert part in page
    assert "Needy is left out. This needs the extra" in page and "pip" not in page
