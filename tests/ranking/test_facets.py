import pytest

from helpers import ids, make
from sentirank import SentiRankError

ITEMS = [
    {"id": "a", "name": "Alder", "price": 60, "stars": 3, "amenities": ["wifi", "pool"]},
    {"id": "b", "name": "Birch", "price": 90, "stars": 3, "amenities": ["wifi"]},
    {"id": "c", "name": "Cedar", "price": 300, "stars": 5, "amenities": ["spa"]},
    {"id": "d", "name": "Damson", "price": 80},
]


@pytest.fixture
def town():
    return make(ITEMS, None, "hotels")


def test_facets_count_all_that_fit_whatever_the_page(town):
    ranking = town.rank(profile={"wishes": {"price": {"max": 100}}}, top=1, offset=1, facets=["amenities", "stars"])
    assert ranking.facets == {"amenities": {"wifi": 2, "pool": 1}, "stars": {"3": 2}}


def test_facets_go_by_the_candidates_and_their_prices(town):
    facets = town.rank(candidates=[{"id": "a", "attributes": {"price": 999}}], facets=True).facets
    assert facets == {"price": {"very high": 1}, "stars": {"3": 1}, "amenities": {"pool": 1, "wifi": 1}}


def test_near_misses_are_not_counted(town):
    ranking = town.rank(profile={"wishes": {"price": {"max": 55}}}, facets="stars")
    assert ranking.near_misses and ranking.facets == {"stars": {}}


def test_a_value_counts_under_those_that_cover_it():
    town = make([{"id": "a", "name": "Alder", "cuisine": "Thai"}, {"id": "b", "name": "Birch", "cuisine": "Korean"}])
    assert town.rank(facets=["cuisine"]).facets["cuisine"].items() >= {"asian": 2, "thai": 1, "korean": 1}.items()


def test_an_unknown_facet_is_refused(town):
    with pytest.raises(SentiRankError, match="stars"):
        town.rank(facets=["star"])


def test_pages_add_up_to_the_whole_list(town):
    pages = [town.rank(top=3, offset=offset) for offset in (0, 3, 6)]
    assert [item for page in pages for item in page] == town.rank(top=None).ranking
    assert ids(town.rank(top=None, offset=3)) == ids(pages[1]) and pages[1][0].rank == 4
    with pytest.raises(SentiRankError, match="offset"):
        town.rank(offset=-1)
