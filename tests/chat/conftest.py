import pytest

from helpers import make, votes

ITEMS = [
    {
        "id": "a",
        "name": "Alder House",
        "cuisine": "Thai",
        "price": 40,
        "address": "1 Mill Lane",
        "features": "takeaway, parking",
        "hours": "Mon-Sat 12:00-22:00",
        "link": "https://example.com/a",
    },
    {
        "id": "b",
        "name": "Birch Canteen",
        "cuisine": "Thai",
        "price": 15,
        "address": "2 Quay Street",
        "features": "wifi",
    },
    {"id": "c", "name": "Cedar Grill", "cuisine": "Greek", "price": 25, "address": "3 Quay Street"},
]
REVIEWS = [
    *votes("a", "food", 28, 2), *votes("a", "service", 27, 3),
    *votes("b", "food", 15, 15), *votes("b", "service", 18, 12),
    *votes("c", "food", 30, 0), *votes("c", "service", 5, 25),
]  # fmt: skip


@pytest.fixture
def town():
    return make(ITEMS, REVIEWS)
