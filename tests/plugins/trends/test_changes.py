import json

import numpy as np
import pytest

from helpers import make, votes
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


@pytest.mark.parametrize(("praise", "flagged"), [(0.84, False), (0.92, True)])
def test_a_change_too_small_to_matter_is_not_flagged_however_sure(praise, flagged):
    def month(share, count=100_000):
        return count, count * (2 * share - 1) / 2, count / 4

    assert (find_break({1: month(0.8), 2: month(praise)}) is not None) == flagged


def test_more_praise_of_the_price_is_not_called_a_rise_in_price(cli):
    make(None, [*votes("a", "price", 0, 20, date="2023-03-10"), *votes("a", "price", 20, 0, date="2024-09-10")])
    printed = cli("trends", "town")
    assert "a: opinion of value rose after March 2023" in printed and "price rose" not in printed
