import pytest
from playwright.sync_api import expect

from serving import HOSTILE, phone_page, serving


@pytest.fixture
def page():
    with phone_page() as opened:
        yield opened


def test_the_widget_works_by_keyboard_at_phone_width_and_keeps_text_as_text(town, page):
    expect.set_options(timeout=30_000)
    with serving() as http:
        page.goto(f"{http.base_url}/?catalogue=town")
        cards = page.locator(".card")
        expect(cards).to_have_count(2)
        expect(cards.first).to_contain_text(HOSTILE)
        for key in ("Tab", "Tab", "Tab", *"under 100", "Enter"):
            page.keyboard.press(key)
        expect(cards).to_have_count(1)
        expect(page.get_by_role("log")).to_contain_text("price at most 100")
        for key in ("Tab", "Tab", "Enter", "Tab", "Home"):  # open the priorities, and ignore the first
            page.keyboard.press(key)
        expect(cards.first).not_to_contain_text("rooms")
        page.get_by_role("button", name="Choose Birch").press("Enter")
        expect(page.locator("#booking")).to_contain_text("book Birch")
        assert page.locator("img, svg").count() == 0 and page.title() == "SentiRank demo"
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
