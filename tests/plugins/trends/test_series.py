import json

import numpy as np
import pytest

from helpers import ids, make

# The brand paper's reviews, each reduced to the opinions that it finds in them.
PAPER = [
    ("Samsung", "2010-02-10", [3, 4], "Overall it is great. The battery is bad."),
    ("Samsung", "2010-02-15", [18, 19], "The battery is bad."),
    ("Sony", "2010-02-18", [13, 20], "Overall the best."),
    ("Samsung", "2010-02-19", [45, 45], "Great battery. Amazing overall."),
    ("Samsung", "2010-02-25", [0, 0], "Overall it is good."),
    ("Sony", "2010-03-08", [50, 52], "Overall it is bad. I love the camera and the battery."),
    ("Samsung", "2010-03-08", [0, 0], "The display is amazing."),
    ("Sony", "2010-03-08", [0, 9], "The screen is awful."),  # nobody found it helpful: ignored
    ("Sony", None, [1, 1], "The screen is good."),
]


TABLE_5 = [
    ("Samsung", "2010-02-10", "battery", -0.848684211, 0.019477147, 2),
    ("Samsung", "2010-02-10", "general", 0.75, 0, 1),
    ("Samsung", "2010-02-17", "battery", 1, 0, 1),
    ("Samsung", "2010-02-17", "general", 1, 0, 1),
    ("Samsung", "2010-02-24", "general", 0.5, 0, 1),
    ("Samsung", "2010-03-03", "screen", 0.5, 0, 1),
    ("Sony", "2010-02-17", "general", 0.65, 0, 1),
    ("Sony", "2010-03-03", "battery", 0.961538462, 0, 1),
    ("Sony", "2010-03-03", "camera", 0.961538462, 0, 1),
    ("Sony", "2010-03-03", "general", -0.961538462, 0, 1),
]


@pytest.mark.usefixtures("either_database")
def test_sentirank_commands_reproduce_the_brand_papers_table(cli):
    make(
        None,
        [
            {"product": brand, "brand": brand, "date": date, "helpful": helpful, "text": text}
            for brand, date, helpful, text in PAPER
        ],
        "phones",
    )
    points = json.loads(cli("trends", "town", "--by", "brand", "--every", "7d", "--format", "json"))
    assert [tuple(point.values()) for point in points] == [pytest.approx(row, abs=1e-8) for row in TABLE_5]
    assert "1 reviews have no date" in cli.stderr
    monthly = json.loads(cli("trends", "town", "--every", "month", "--format", "json"))
    assert monthly[0] == {"group": "Samsung", "interval": "2010-02", "aspect": "battery", "count": 3} | {
        "mean": pytest.approx((1 - 0.75 - 18 / 19) / 3),
        "variance": pytest.approx(np.var([1, -0.75, -18 / 19], ddof=1)),
    }


def test_recency_changes_the_ranking(fading):
    assert ids(fading.rank()) == ["was", "steady"]
    for recent in (
        fading.rank("recent reviews only"),
        fading.rank("in the last year"),
        fading.rank(profile={"half_life_months": 3}),
    ):
        assert ids(recent) == ["steady", "was"]
    assert fading.rank("recent reviews only")[1].mentions == {"reviews.food": 16}
