from helpers import ids, make, votes, write


def wishing(catalogue, **wishes):
    return catalogue.rank(profile={"wishes": {name.replace("_", "."): wish for name, wish in wishes.items()}}, top=None)


def test_a_must_on_an_aspect_removes_only_what_reviewers_give_reason_to_doubt():
    good = {"a": 40, "b": 39, "c": 38, "d": 37, "e": 36, "f": 35, "worst": 28, "bad": 10}
    reviews = [review for key, count in good.items() for review in votes(key, "service", count, 40 - count)]
    town = make(None, [*reviews, *votes("thin", "service", 1), *votes("silent", "food", 9)])
    ranking = wishing(town, reviews_service={"must": True})
    assert set(ids(ranking)) == {*"abcdef", "thin", "silent"}
    assert {column.name: column.weight for column in ranking.standings.columns}["reviews.service"] == 2


def test_a_must_removes_every_score_under_fifty_though_most_are():
    town = make(None, [review for n, good in enumerate((2, 6, 10, 38)) for review in votes(n, "food", good, 40 - good)])
    assert ids(wishing(town, reviews_food={"must": True})) == ["3"]


def test_a_near_miss_breaks_no_diet_and_no_limit_by_more_than_a_quarter():
    items = [
        {"id": "near", "diets": "vegan", "price": 25},
        {"id": "far", "diets": "vegan", "price": 26},
        {"id": "meat", "diets": "halal", "price": 10},
        {"id": "unknown", "price": 10},
    ]
    ranking = wishing(make(items), diets={"all": ["vegan"]}, price={"max": 20})
    assert ranking.notes == [
        "Nothing fits: “price at most 20” empties the list.",
        "With price at most 25 there would be 1 restaurant.",
    ]
    assert [(item.id, item.misses) for item in ranking.near_misses] == [("near", ["price at most 20"])]


def test_where_the_record_is_silent_the_reviewers_speak_and_those_items_follow():
    said = [{"id": n, "item": "said", "text": "The gluten free food was great."} for n in range(30)]
    denied = [{"item": "denied", "text": "The food was good, but there is no gluten free menu."}]
    items = [{"id": "listed", "diets": "gluten free"}, {"id": "said"}, {"id": "denied"}]
    ranking = wishing(make(items, [*said, *denied, *votes("listed", "food", 3, 9)]), diets={"all": ["gluten free"]})
    assert [(item.id, item.reviewers_say) for item in ranking] == [("listed", []), ("said", ["gluten free"])]
    assert "“The gluten free food was great.” Check that with the place." in ranking[1].why


def test_ordered_terms_take_limits():
    write(
        "plans/domain.toml",
        'name = "plans"\n[aspects.help]\ndescription = "help"\n'
        '[attributes.tier]\nkind = "linguistic"\nterms = ["tin", "bronze", "silver", "gold", "platinum"]\n',
    )
    plans = make([{"id": tier, "tier": tier} for tier in ("tin", "bronze", "gold", "platinum")], domain="plans")
    assert set(ids(wishing(plans, tier={"at_most": "gold"}))) == {"tin", "bronze", "gold"}
    assert ids(wishing(plans, tier={"at_most": "tin"})) == ["tin"]
    assert set(ids(wishing(plans, tier={"at_least": "bronze", "at_most": "gold"}))) == {"bronze", "gold"}


def test_a_list_of_diets_that_leaves_one_out_does_not_deny_it():
    said = [{"item": "said", "text": "The gluten free food was great."}]
    items = [{"id": "listed", "diets": "gluten free"}, {"id": "said", "diets": "vegetarian"}]
    assert ids(wishing(make(items, said), diets={"all": ["gluten free"]})) == ["listed", "said"]
