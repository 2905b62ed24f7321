import pytest
from fastapi.responses import HTMLResponse, Response
from fastapi.testclient import TestClient

import sentirank
from helpers import votes
from sentirank.web.app import create_app
from serving import HOSTILE, blocks, hostile_town, in_a_thread

CITIES = ("Brighton", "Dover")
PHOTO = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>'


@pytest.fixture
def town():
    return hostile_town()


@pytest.fixture
def client(town):
    return TestClient(create_app(key="open-sesame"))


@pytest.fixture(scope="session")
def coast(tmp_path_factory):
    """The URL of a database with eight hotels, of which h1 is the best. Tests only read it."""
    db = f"sqlite:///{tmp_path_factory.mktemp('coast') / 'coast.db'}"
    items = [{"id": f"h{n}", "name": f"Hotel {n}", "price": 100 + n, "city": CITIES[n % 2]} for n in range(1, 9)]
    items[1] |= {"name": f"Capstan {HOSTILE}", "link": "javascript:alert(1)"}
    reviews = [{"review_id": "r", "item": "h2", "text": f"The staff were great {HOSTILE} <svg onload=alert(1)>."}]
    for n in range(1, 9):
        reviews += votes(f"h{n}", "staff", 9 - n, n) + votes(f"h{n}", "room", 9 - n, n)
    sentirank.import_files("coast", "hotels", items=items, reviews=reviews, currency="USD", analyser="affect", db=db)
    return db


@pytest.fixture(scope="session")
def coast_client(coast):
    return TestClient(create_app(db=coast))


@pytest.fixture(scope="session")
def shop(coast):
    """The address of a page with the docs' snippet. The service has another origin, and no style may be inline."""

    def app_for(port):
        app = create_app(db=coast, origins=[f"http://localhost:{port}"])
        (snippet,) = blocks("embedding.md", "html")
        page = f"""<!doctype html><html lang="en"><title>Shop</title><link rel="icon" href="data:,">
            <meta name="viewport" content="width=device-width"><main><h1>Shop</h1>
            <script>window.booked = []; const book = (id) => booked.push(id);</script>
            {snippet.replace("https://shop.example/rank", f"http://127.0.0.1:{port}")}</main>"""
        app.get("/shop", name="shop")(
            lambda: HTMLResponse(page, headers={"Content-Security-Policy": "style-src 'none'"})
        )
        app.get("/photos/h1.jpg")(lambda: Response(PHOTO, media_type="image/svg+xml"))
        return app

    with in_a_thread(app_for) as port:
        yield f"http://localhost:{port}/shop"
