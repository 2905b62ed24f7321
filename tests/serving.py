"""A small catalogue with markup in its text, and a running service."""

import os
import re
import socket
import subprocess
import sys
import threading
import time
from contextlib import contextmanager

import httpx
import uvicorn

from helpers import ROOT, make, votes

KEY = {"Authorization": "Bearer open-sesame"}
TOWN = "/v1/catalogues/town"
HOSTILE = '<img src=x onerror="document.title=1"'


def hostile_town():
    items = [{"id": "a", "name": f"Alder {HOSTILE}", "price": 200}, {"id": "b", "name": "Birch", "price": 90}]
    hostile = {"review_id": "h", "item": "a", "text": f"The staff were great {HOSTILE} <svg onload=alert(1)>."}
    reviews = [
        *votes("a", "staff", 20),
        *votes("a", "room", 20),
        *votes("b", "staff", 5, 15),
        *votes("b", "room", 8, 9),
    ]
    return make(items, [*reviews, hostile], "hotels")


def blocks(page, language):
    """The code blocks of a page of the docs."""
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text(encoding="utf-8"), re.S)


@contextmanager
def in_a_thread(app_for):
    """Serves `app_for(port)` from this process, and yields the port."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
        server = uvicorn.Server(uvicorn.Config(app_for(port), log_config=None, proxy_headers=False))
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            yield port
        finally:
            server.should_exit = True
            thread.join()


@contextmanager
def in_a_process(arguments, port, log, **variables):
    with subprocess.Popen(
        [sys.executable, "-m", "sentirank", *arguments], env=os.environ | variables, stderr=log
    ) as server:
        try:
            wait_for(server, f"http://127.0.0.1:{port}/health")
            yield
        finally:
            server.terminate()


def wait_for(process, url, **options):
    while process.poll() is None:
        try:
            return httpx.get(url, trust_env=False, timeout=120, **options)
        except httpx.ConnectError:
            time.sleep(0.1)
    raise AssertionError(f"{process.args} ended before it answered")
