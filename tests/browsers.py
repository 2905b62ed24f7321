"""Chromium and Firefox at the width of a phone, and axe."""

import shutil
from contextlib import contextmanager
from importlib.resources import files

from playwright.sync_api import sync_playwright
from selenium import webdriver

from helpers import require

PHONE = {"width": 360, "height": 740}
AXE = (files("axe_playwright_python") / "axe.min.js").read_text(encoding="utf-8")
VIOLATIONS = "axe.run().then(found => found.violations.map(each => `${each.id}: ${each.nodes[0].html}`))"
OVERFLOW = "document.documentElement.scrollWidth - innerWidth"


@contextmanager
def chromium():
    require(program := shutil.which("chromium") or shutil.which("chromium-browser"), "needs Chromium on the PATH")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=["--no-proxy-server"])
        yield browser
        browser.close()


@contextmanager
def firefox():
    """Through Selenium, since Playwright drives only a Firefox of its own."""
    program, driver = shutil.which("firefox-esr") or shutil.which("firefox"), shutil.which("geckodriver")
    require(program and driver, "needs Firefox and geckodriver on the PATH")
    options = webdriver.FirefoxOptions()
    options.binary_location, options.enable_bidi = program, True
    options.add_argument("--headless")
    options.set_preference("network.proxy.type", 0)
    with webdriver.Firefox(options, webdriver.FirefoxService(driver)) as browser:
        browser.browsing_context.set_viewport(context=browser.current_window_handle, viewport=PHONE)
        yield browser


def assert_accessible(page):
    """In both schemes, and with no sideways scrolling."""
    page.evaluate(f"() => {{ if (!window.axe) {{ {AXE} }} }}")
    for scheme in ("dark", "light"):
        page.emulate_media(color_scheme=scheme)
        violations = page.evaluate(VIOLATIONS)
        assert not violations, violations
    assert page.evaluate(OVERFLOW) <= 0
