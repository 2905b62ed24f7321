import csv
from pathlib import Path

from helpers import write

DOMAIN = """
name = "cafes"
[aspects.food]
description = "the food: taste, freshness"
[aspects.cooking]
description = "the food and cooking: taste"
[attributes.price]
kind = "numeric"
goal = "min"
[phrases]
"food matters most" = "food"
"somewhere zorbly" = "price"
"""


def test_check_names_each_fault_with_its_cure(cli):
    write("cafes/domain.toml", DOMAIN)
    rows = [
        (
            f"The food on day {n} was {'awful' if n % 3 else 'delicious'}. Waiter {n} was very rude.",
            1 + n % 2 if n % 3 else 5,
            1 + n % 4,
        )
        for n in range(30)
    ]
    with Path("reviews.csv").open("w", newline="") as file:
        csv.writer(file).writerows([("review", "Food rating", "Service rating"), *rows])
    said = " ".join(cli("domain", "check", "cafes", "--reviews", "reviews.csv").split())
    assert "50% belong to no aspect" in said and "[aspects.staff]" in said
    assert "overlaps" in said
    assert "food: r = 0.9" in said and "Reviewers rate “service”" in said
    assert "understands 1 of the 2 phrases" in said and "“somewhere zorbly”" in said
