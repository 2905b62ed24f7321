import json

import numpy as np
import pytest

from sentirank import plugin
from sentirank.records.quote import Quote
from sentirank_trends.changes import find_break


@pytest.mark.parametrize(
    ("reviews", "months", "praise"), [(20, 12, 0.5), (60, 24, 0.9), (600, 60, 0.8), (600, 4, 0.97)]
)
def test_at_most_one_shuffled_series_in_twenty_is_flagged(reviews, months, praise):
    generator, flagged = np.random.default_rng(0), 0
    for _ in range(600):
        values = np.where(generator.random(reviews) < praise, 1, -1) * generator.choice([0.5, 0.5, 0.5, 1, 0], reviews)
        when = generator.integers(months, size=reviews)
        series = {m: [(when == m).sum(), values[when == m].sum(), (values[when == m] ** 2).sum()] for m in set(when)}
        flagged += find_break(series) is not None
    assert flagged <= 30


def test_sentirank_notices_warn_of_a_leader_that_is_getting_worse(fading, cli):
    assert "was: reviews of its food have been worse since March 2023" in fading.chat().say("").text
    (change,) = json.loads(cli("trends", "town", "--changes", "--format", "json"))
    assert (change["group"], change["month"], change["quotes"]) == ("was", "2023-03", ["The food was bad."])


def test_plugins_read_quotes_between_months(fading):
    assert plugin.dated_quotes(fading.snapshot(), "was", "food", "negative", (None, 2023 * 12 + 11)) == []
    assert isinstance(plugin.dated_quotes(fading.snapshot(), "was", "food", "negative", (2024 * 12, None))[0], Quote)
