from helpers import make

ALDER = {"id": "a", "name": "Alder", "price": 30, "hours": "Daily 9-17", "rating": 4, "closed": "yes"}


def test_empty_and_unreadable_cells_keep_what_is_stored():
    before = make([ALDER]).find("a")
    assert make([dict.fromkeys(ALDER) | {"id": "a"}]).find("a") == before
    assert make([{"id": "a", "price": "ask us", "hours": "varies", "rating": "new", "closed": ""}]).find("a") == before


def test_a_program_clears_with_none_alone_and_is_told_what_was_unreadable():
    town = make([ALDER])
    result = town.add_items([{"id": "a", "price": "ask us", "rating": "", "hours": None, "closed": False}])
    alder = town.find("a")
    assert (alder.attributes["price"], alder.rating, alder.hours, alder.closed) == (30, 4, None, False)
    assert result.kept == {"price": 1, "rating": 1}
    assert [(each.line, each.field, each.cell) for each in result.problems] == [(1, "price", "ask us")]


def test_a_programs_row_that_cannot_be_read_is_reported_with_its_reason():
    result = make([ALDER]).add_reviews([{"item": "a", "text": "Good.", "date": "soon"}, {"item": "a", "text": " "}])
    assert [(each.line, each.field) for each in result.problems] == [(2, None), (1, "date")]
    assert result.problems[0].reason == "empty" and result.reviews == 1


def test_what_reviews_say_of_an_item_yields_to_its_own_row():
    def review(price):
        return [{"item": "a", "text": "Good.", "price": price}]

    make(None, review(10))
    assert make(None, review(20)).find("a").attributes["price"] == 20
    make([{"id": "a", "price": 30}])
    assert make(None, review(40)).find("a").attributes["price"] == 30
