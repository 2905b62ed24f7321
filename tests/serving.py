"""A small catalogue with markup in its text, a running service, and a browser."""

import os
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager

import httpx
from playwright.sync_api import sync_playwright

from helpers import free_port, make, require, votes

KEY = {"Authorization": "Bearer open-sesame"}


TOWN = "/v1/catalogues/town"


HOSTILE = '<img src=x onerror="document.title=1"'


def hostile_town():
    items = [{"id": "a", "name": f"Alder {HOSTILE}", "price": 200}, {"id": "b", "name": "Birch", "price": 90}]
    hostile = {"review_id": "h", "item": "a", "text": f"The staff were great {HOSTILE} <svg onload=alert(1)>."}
    return make(
        items,
        [
            *votes("a", "staff", 20),
            *votes("a", "room", 20),
            *votes("b", "staff", 5, 15),
            *votes("b", "room", 8, 9),
            hostile,
        ],
        "hotels",
    )


@contextmanager
def serving(*options):
    port = free_port()
    command = [sys.executable, "-m", "sentirank", "serve", "--port", str(port), *options]
    with subprocess.Popen(
        command, env=os.environ | {"SENTIRANK_API_KEY": "open-sesame"}, stderr=subprocess.DEVNULL
    ) as server:
        try:
            with httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False, timeout=60) as http:
                for _ in range(900):
                    try:
                        http.get("/health")
                        break
                    except httpx.TransportError:
                        time.sleep(0.1)
                yield http
        finally:
            server.terminate()


@contextmanager
def phone_page():
    require(chromium := shutil.which("chromium") or shutil.which("chromium-browser"), "needs Chromium on the PATH")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=["--no-proxy-server"])
        yield browser.new_page(viewport={"width": 360, "height": 740})
        browser.close()
