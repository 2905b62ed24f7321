import pytest

from helpers import make
from sentirank import SentiRankError
from sentirank.ranking import standings


@pytest.fixture
def town():
    items = [
        {"id": f"h{n}", "name": f"Hotel {n}", "price": 50 + n, "stars": 1 + n // 100, "coordinates": f"41.{n:03}, 1.5"}
        for n in range(500)
    ]
    return make(items, None, "hotels")


def words(count, prefix="w"):
    return [f"{prefix}{n}" for n in range(count)]


@pytest.mark.parametrize(
    ("profile", "refusal"),
    [
        ({"wishes": {"city": {"any": words(200), "not": ["x"]}}}, "200 values"),
        ([{"wishes": {"city": {"not": words(101)}}}] * 2, "200 values"),
        ({"wishes": {"amenities": {"all": words(31)}}}, "30 topics"),
        ({"wishes": {f"topic.{word}": {"min": 1} for word in words(31)}}, "30 topics"),
        ([{"topics": words(10, person)} for person in "abcd"], "30 topics"),
        ([{"topics": words(10), "recent_months": months} for months in (1, 2, 3, 4)], "30 topics"),
        ([{"origin": (41 + n / 100, 1), "weights": {"distance": 2}} for n in range(61)], "60 criteria"),
    ],
)
def test_too_much_is_refused(town, profile, refusal):
    with pytest.raises(SentiRankError, match=refusal):
        town.rank(profile=profile)


def test_an_act_in_a_state_is_bounded(town):
    option = {"text": "yes", "acts": [{"act": "want", "criterion": "city", "values": words(2000)}]}
    with pytest.raises(SentiRankError, match="4,000 characters"):
        town.chat(state={"question": {"kind": "confirm", "options": [option]}})


def test_a_long_list_is_outranked_once_however_many_people_there_are(town, monkeypatch):
    sizes, exploit = [], standings.exploit
    monkeypatch.setattr(standings, "exploit", lambda problem: sizes.append(len(problem.ids)) or exploit(problem))
    ranking = town.rank(profile=[{"weights": {"stars": 0}}, *[{"weights": {"price": 0}}] * 3])
    assert sizes == [500, 300, 300, 300, 300]
    assert "at Hotel 0)" in ranking.notes[0]  # the cheapest, which the first would have had alone
