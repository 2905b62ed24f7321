from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.wait import WebDriverWait

from browsers import AXE, OVERFLOW, VIOLATIONS, firefox

MOST_STOPS = 30


def test_a_whole_visit_by_keyboard_alone(shop):
    with firefox() as browser:

        def inside(expression):
            return browser.execute_script(f"return document.querySelector('sentirank-chat').shadowRoot.{expression}")

        def settle():
            WebDriverWait(browser, 60, 0.05).until(lambda _: inside("querySelector('.layout:not(.busy)')"))

        def tab_to(label, *keys):
            for _ in range(MOST_STOPS):
                if (inside("activeElement?.ariaLabel") or "").startswith(label):
                    ActionChains(browser).send_keys(*keys, Keys.ENTER).perform()
                    return settle()
                ActionChains(browser).send_keys(Keys.TAB).perform()
            raise AssertionError(f"Tab never reached {label}")

        browser.get(shop)
        settle()
        tab_to("What are you looking for?", "under 200")
        browser.refresh()
        settle()
        assert inside("querySelector('.chip').textContent") == "at most $200"
        tab_to("Remove: at most $200")
        tab_to("Compare Hotel 1")
        tab_to("Choose Hotel 1")
        assert "$99" in inside("querySelector('table').textContent") and not inside("querySelector('.chip')")
        assert inside("activeElement.textContent") == "Chosen"
        assert browser.execute_script("return booked") == ["h1"]
        assert browser.execute_script(f"{AXE}; return {VIOLATIONS}") == []
        assert browser.execute_script(f"return [innerWidth, {OVERFLOW} <= 0]") == [360, True]
