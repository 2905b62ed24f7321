import re
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from browsers import PHONE, assert_accessible, chromium
from serving import HOSTILE


@pytest.fixture(scope="module")
def browser():
    expect.set_options(timeout=30_000)
    with chromium() as started:
        yield started


@pytest.fixture
def page(browser, shop):
    """The shop, with tonight's two hotels. It fails on any script error, and on any request to another host."""
    faults, hosts = [], set()
    with browser.new_context(viewport=PHONE) as context:
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("request", lambda request: hosts.add(urlsplit(request.url).hostname))
        page.goto(shop)
        settle(page)
        yield page
    assert not faults and hosts <= {"localhost", "127.0.0.1"}


def settle(page):
    page.locator(".layout:not(.busy)").wait_for()


def press(page, name):
    page.get_by_role("button", name=name).first.press("Enter")
    settle(page)


def say(page, line):
    page.get_by_role("textbox").fill(line)
    press(page, "Send")


def offer(page, candidates):
    page.evaluate("given => { chat.candidates = given }", candidates)
    settle(page)


def chips(page):
    return page.locator(".chip").all_inner_texts()


def focused(page):
    return page.evaluate("chat.shadowRoot.activeElement?.textContent")


def test_a_card_has_tonights_price_and_the_sites_picture_and_keeps_text_as_text(page):
    first, second = page.locator(".card").all()
    assert [first.locator(".price").inner_text(), second.locator(".price").inner_text()] == ["$99", "$102"]
    assert "$101" not in first.inner_text() and "was good" in first.locator(".praise").inner_text()
    assert first.get_by_role("link").get_attribute("href").endswith("/hotels/h1")
    assert page.locator("img").get_attribute("src").endswith("/photos/h1.jpg")
    assert HOSTILE in second.inner_text() and second.get_by_role("link").count() == 0 and page.title() == "Shop"


def test_why_and_compare_open_in_the_card_with_the_cards_own_numbers(page):
    card = page.locator(".card").first
    press(page, "Why? Hotel 1")
    expect(card).to_contain_text("Hotel 1 is number 1 of 2")
    press(page, "Compare Hotel 1")
    assert card.get_by_role("row", name="price").get_by_role("cell").first.inner_text().startswith("$99")
    in_table = card.get_by_role("row", name="rooms").get_by_role("cell").first.inner_text()
    on_bar = card.locator(".scores li", has_text="rooms").locator("b").inner_text()
    assert re.fullmatch(rf"{on_bar}\s+\(better\)", in_table) and "number 1 of 2" not in card.inner_text()
    assert_accessible(page)


def test_choose_acts_once_and_by_id(page):
    page.get_by_role("button", name="Choose Capstan").dblclick()
    settle(page)
    press(page, "Chosen: Capstan")
    assert page.evaluate("booked") == ["h2"]
    # The first is withdrawn after its button was pressed, and before the answer comes.
    page.evaluate("() => { chat.shadowRoot.querySelector('.choose').click(); chat.candidates = ['h2', 'h3'] }")
    settle(page)
    assert page.evaluate("[booked, chat.chosen]") == [["h2"], None]
    expect(page.get_by_role("log")).to_contain_text("Hotel 1 is not available")


def test_wishes_are_chips_that_can_be_removed_undone_and_reloaded(page):
    say(page, "under 100")
    assert chips(page) == ["at most $100"] and page.locator(".card").count() == 1
    press(page, "Remove: at most $100")
    assert chips(page) == [] and focused(page) == "2 hotels fit"
    press(page, "Undo")
    page.reload()
    settle(page)
    assert chips(page) == ["at most $100"] and "under 100" in page.get_by_role("log").inner_text()


def test_a_slider_leaves_the_question_and_a_button_answers_it(page):
    offer(page, None)
    question = page.locator(".question").inner_text()
    page.get_by_text("Priorities").click()
    page.get_by_role("slider", name="service").press("End")
    settle(page)
    assert chips(page) and page.locator(".question").inner_text() == question
    assert_accessible(page)
    answer = page.locator(".answer").first.inner_text()
    page.locator(".answer").first.press("Enter")
    settle(page)
    assert any(answer in chip for chip in chips(page)) and focused(page)


def test_more_turns_the_page(page):
    offer(page, None)
    press(page, "Show more")
    assert page.locator(".number").all_inner_texts() == ["6. ", "7. ", "8. "]
    press(page, "Back to the top")
    assert page.locator(".card").count() == 5


def test_candidates_may_be_set_while_a_ranking_is_handled(page):
    page.evaluate("chat.addEventListener('sentirank-ranking', () => { chat.candidates = [] }, { once: true })")
    offer(page, ["h3"])
    assert page.locator(".card").count() == 0 and "nothing on offer" in page.locator(".results").inner_text()


def test_a_timeout_loses_nothing(page):
    page.route("**/chat", lambda route: None)  # never answered
    page.evaluate("() => { chat.setAttribute('timeout', 1); chat.say('under 100') }")
    expect(page.get_by_role("status")).to_contain_text("Working")
    expect(page.get_by_role("alert")).to_contain_text("too long")
    assert page.locator(".card").count() == 2
    assert_accessible(page)
    page.unroute_all()
    page.evaluate("chat.removeAttribute('timeout')")
    press(page, "Try again")
    assert chips(page) == ["at most $100"] and page.get_by_role("log").inner_text().count("under 100") == 1


def test_a_remembered_state_that_no_longer_suits_is_dropped(page):
    page.evaluate("sessionStorage.setItem(sessionStorage.key(0), JSON.stringify({state: {gone: 1}}))")
    page.reload()
    expect(page.locator(".card")).to_have_count(2)


def test_the_demo_pages_own_example_finds_something(page, shop):
    page.goto(shop.replace("shop", "?catalogue=coast"))
    press(page, "Try “")
    assert chips(page) and page.get_by_text("Top pick").is_visible()


def test_the_api_docs_draw_with_no_other_host(page, shop):
    page.goto(shop.replace("shop", "docs"))
    expect(page.get_by_text("/v1/catalogues/{name}/rank")).to_be_visible()
