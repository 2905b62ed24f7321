"""What an import says of each column."""

from ingesting import imported


def test_each_column_is_shown_as_read_or_named_as_unused():
    items = [
        {"title": "Ox", "cost": "1.5k", "food rating": 4.5, "phone": "555 0100", "wifi": "yes"},
        {"title": "Elk", "cost": "6px", "food rating": 4.0, "phone": "", "wifi": "no"},
        {"title": "Yak", "cost": ""},
    ]
    read = imported(items)
    assert read.said.splitlines() == [
        "Item columns of the items:",
        "  name ← title: Ox",
        "  price ← cost: 1.5k → 1500 (1 unknown: not understood, such as '6px')",
        "  Also read: wifi.",
        "  Not used (--map FIELD=COLUMN uses one): food rating (--map 'rating=food rating'), phone.",
    ]
    assert read.source.accounts["items"].problems == [(2, "price", "6px", "not understood")]
    assert read.attribute("price") == [1500, None, None]
