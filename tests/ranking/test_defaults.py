"""The defaults that a sensible person expects."""

import random

import pytest

from helpers import ids, make, scores_of, votes
from sentirank import SentiRankError
from sentirank.domain import utilities

ITEMS = [
    {"id": "thai", "name": "Lemongrass", "cuisine": "Thai, Vegan ImportOptions", "price": 20},
    {"id": "steak", "name": "The Ox", "cuisine": "Steakhouse", "price": 90},
    {"id": "north", "name": "Handi", "cuisine": "North Indian", "price": 35, "tags": "Wheelchair access"},
    {"id": "blank", "name": "Nobody Knows"},
]
REVIEWS = [
    *votes("thai", "food", 12, 8), *votes("thai", "service", 18, 2),
    *votes("steak", "food", 30, 0), *votes("steak", "service", 28, 2),
    *votes("north", "food", 15, 5), *votes("north", "service", 4, 16),
]  # fmt: skip


@pytest.fixture
def town():
    return make(ITEMS, REVIEWS)


def test_the_papers_two_worked_examples():
    assert utilities.categorical([[value in "adfgh"] for value in "abcde"]) == 0.4
    assert utilities.linguistic("very high", "low", ["very low", "low", "high", "very high"]) == 2


def test_what_is_named_narrows_and_what_is_softened_ranks(town):
    assert ids(town.rank("Thai")) == ["thai"]
    softened = town.rank("ideally Thai")
    assert softened.considered == 4
    assert {item.id: item.criteria["cuisine"] for item in softened} == {
        "thai": 1,
        "steak": 0,
        "north": 0,
        "blank": None,
    }


@pytest.mark.parametrize(
    ("want", "left"),
    [
        ("ideally vegetarian", {"thai"}),
        ("preferably wheelchair accessible", {"north"}),
        ("ideally under 40", {"thai", "north"}),
        ("no Indian", {"thai", "steak", "blank"}),
        ("Asian", {"thai", "north"}),
    ],
)
def test_diets_access_limits_and_exclusions_always_narrow_and_cover_children(town, want, left):
    assert set(ids(town.rank(want))) == left


def test_one_kind_word_does_not_win():
    town = make(None, [*votes("lucky", "food", 1), *votes("proven", "food", 45, 5), *votes("so-so", "food", 20, 20)])
    assert ids(town.rank()) == ["proven", "lucky", "so-so"]
    lucky, proven = (scores_of(town)[key]["food"] for key in ("lucky", "proven"))
    assert lucky.low < proven.low < proven.score < proven.high and lucky.mentions == 1
    assert scores_of(town, index="paper")["lucky"]["food"].score == 100
    assert scores_of(town, index="paper")["proven"]["food"].score == pytest.approx(50 * (2 - 5 / 45), abs=0.05)


def test_plain_evidence_shows_even_where_all_other_items_are_alike():
    alike = [review for n in range(25) for aspect in ("food", "service") for review in votes(f"i{n}", aspect, 34, 6)]
    mixed = [{"review_id": n, "item": "mixed", "text": "The food was great. The staff were rude."} for n in range(30)]
    aspects = scores_of(make(None, alike + mixed))["mixed"]
    assert aspects["food"].score > 80 and aspects["service"].score < 25


def test_a_hotels_value_follows_the_stay_unless_everyone_speaks_of_it():
    fine = [*votes("fine", "service", 60), *votes("fine", "value", 2, 6)]
    grim = [*votes("grim", "service", 0, 60), *votes("grim", "value", 6, 2)]
    dear = [*votes("dear", "service", 60), *votes("dear", "value", 0, 60)]
    value = {key: each["value"].score for key, each in scores_of(make(None, fine + grim + dear, "hotels")).items()}
    assert value["dear"] < 15 and value["grim"] < value["fine"]


@pytest.mark.parametrize("name", ["restaurants", "hotels", "phones"])
def test_the_ranking_tells_items_apart(sample, name):
    ranks = [item.level for item in sample(name).rank(top=None)]
    assert ranks.count(1) <= 3 and len(set(ranks)) >= 8
    assert sample(name).rank()[0].reviews > 1


def test_what_matters_most_weighs_as_much_as_all_the_rest(town):
    chat = town.chat()
    chat.say("service matters most")
    assert chat.say("ideally Thai").ranking.profile.weights == {"reviews.service": 3, "cuisine": 2}


def test_a_review_is_one_vote_and_helpful_votes_at_most_double_it():
    long = {"review_id": "long", "item": "a", "text": "The food was bad. " * 40}
    famous = votes("b", "food", 0, 1, votes=90_000)
    town = make(
        None,
        [
            *votes("a", "food", 9),
            long,
            *votes("b", "food", 9),
            *famous,
            *votes("c", "food", 8, 2),
            *votes("d", "food", 9, 1),
        ],
    )
    food = {key: aspects["food"] for key, aspects in scores_of(town).items()}
    assert food["a"] == food["d"]
    assert food["c"].score <= food["b"].score < food["a"].score


def test_duplicates_count_once_but_short_anonymous_texts_are_different_people():
    essay = "The food was good, and we shall certainly be back with the whole family next month."
    rows = [
        {"item": "a", "text": text, "date": date}
        for text, date in [("Good", None)] * 3 + [(essay, None)] * 2 + [("Good", "2024-01-05")] * 2
    ]
    assert make(None, rows).scores()[0].reviews == 3 + 1 + 1
    assert make(None, rows).scores()[0].reviews == 5


def test_what_is_not_mentioned_or_not_recorded_is_unknown_and_never_a_reason(town):
    assert scores_of(town)["thai"]["ambience"].score is None
    blank = next(item for item in town.rank(profile={"wishes": {"price": {"near": "low"}}}) if item.id == "blank")
    assert set(blank.criteria.values()) == {None} and blank.attributes["price"] is None
    assert blank.why == "Close to the middle on all that is known; no reviews yet."
    assert "blank" not in ids(town.rank("under 1000"))
    assert ids(town.rank())[-1] != "blank"


def test_a_wish_that_no_item_records_is_answered_with_that_fact(town):
    assert town.rank("halal").notes[0] == "No restaurant here is recorded as “halal”."
    assert town.rank("open late").notes == ["No restaurant here records its opening hours, so I cannot check the time."]


def test_not_caring_removes_the_criterion_and_its_veto():
    reviews = [
        *votes("rude", "food", 60),
        *votes("rude", "service", 0, 60),
        *votes("plain", "food", 45, 15),
        *votes("plain", "service", 50, 10),
    ]
    town, profile = (
        make(None, reviews),
        {"thresholds": {"reviews.service": {"v": 40}}, "weights": {"reviews.food": 9}},
    )
    assert town.rank(profile=profile)[1].level == 1 or ids(town.rank(profile=profile))[0] == "plain"
    careless = town.rank("I don't care about the service", profile=profile)
    assert [(item.id, item.rank, list(item.criteria)) for item in careless] == [
        ("rude", 1, ["reviews.food"]),
        ("plain", 2, ["reviews.food"]),
    ]


def test_other_languages_are_kept_and_counted_but_not_scored():
    scores = make(
        None, [{"item": "a", "text": "La comida estaba fría y el service fue terrible, no volveremos nunca."}]
    ).scores()[0]
    assert (scores.reviews, scores.unread, scores.aspects["service"].mentions) == (1, 1, 0)


def test_the_result_never_depends_on_row_order(town):
    shuffle = random.Random(1).sample
    other = make(shuffle(ITEMS, len(ITEMS)), shuffle(REVIEWS, len(REVIEWS)), name="other")
    assert other.rank().ranking == town.rank().ranking and other.scores() == town.scores()


def test_ties_are_marked_and_numbered_by_evidence_then_name():
    town = make([{"name": name} for name in ("Zed", "Bee", "Ant")], [{"item": "Zed", "text": "We went on Sunday."}])
    assert [(item.name, item.rank, item.tied) for item in town.rank()] == [
        ("Zed", 1, True),
        ("Ant", 2, True),
        ("Bee", 3, True),
    ]


def test_cheap_comes_from_the_spread_in_any_currency_and_covers_anything_cheaper():
    for name, scale in (("euros", 1), ("rupees", 90)):
        town = make([{"id": n, "price": scale * (10 + n)} for n in range(20)], name=name)
        assert sorted(map(int, ids(town.rank("cheap")))) == list(range(7))


def test_a_band_may_fit_and_a_level_is_never_an_amount():
    prices = {"low": "$30 and under", "middle": "$31 to $50", "top": "$50 and over", "level": "$$"}
    ranking = make([{"id": key, "price": price} for key, price in prices.items()]).rank("under 40")
    assert {item.id: item.may_fit for item in ranking} == {"low": [], "middle": ["at most $40"]}
    levels = make([{"id": n, "price": n} for n in (1, 2, 4)], name="levels")
    assert levels.rank("under 40").considered == 0 and ids(levels.rank("cheap")) == ["1"]


def test_ratings_are_shrunk_by_their_count():
    items = [{"id": "one", "rating": 5, "review count": 1}, {"id": "many", "rating": 4.7, "review count": 400}]
    items += [{"id": n, "rating": 3.8, "review count": 90} for n in range(4)]
    assert ids(make(items).rank())[:2] == ["many", "one"]


def test_closed_places_are_not_recommended():
    assert ids(make([{"id": "shut", "closed": "yes"}, {"id": "open", "closed": "no"}]).rank()) == ["open"]


def test_weights_that_are_all_zero_are_an_error(town):
    with pytest.raises(SentiRankError, match="Give some weight to food or service"):
        town.rank(profile={"weights": {"reviews.food": 0, "reviews.service": 0}})


def test_a_place_far_from_every_item_is_said_not_to_be_covered():
    town = make([{"id": "a", "latitude": 41.1, "longitude": 1.2}])
    assert town.rank(profile={"origin": [41.2, 1.2]}).notes == []
    assert town.rank(profile={"origin": [48.85, 2.35]}).notes[0].startswith("This catalogue does not cover that place")
