import sentirank
from helpers import ids, make, write
from sentirank.ingest.domains import find_domain

ITEMS = """id,Name,Weight (kg),Battery life,Storage,Level,Has WiFi?,Doors
a,Alder,1.2,10 hours,512 GB,beginner,yes,1
b,Birch,900 g,8 hours,1 TB,advanced,no,2
c,Cedar,2,90 min,256 GB,intermediate,,1
"""


def drafted(cli):
    cli("domain", "new", "gadgets", "--items", write("items.csv", ITEMS))
    return find_domain("gadgets/").attributes


def test_kinds_units_directions_and_terms_are_drafted(cli):
    found = drafted(cli)
    assert {name: (each.kind, each.goal, next(iter(each.units), None)) for name, each in found.items()} == {
        "weight": ("numeric", "min", "kg"),
        "battery_life": ("numeric", "max", "hours"),
        "storage": ("numeric", "max", "GB"),
        "level": ("linguistic", None, None),
        "wifi": ("boolean", None, None),
        "doors": ("numeric", None, None),
    }
    assert found["level"].terms == ["beginner", "intermediate", "advanced"]
    values = {item.id: item.attributes for item in make("items.csv", domain="./gadgets").rank()}
    assert (values["b"]["weight"], values["b"]["storage"], round(values["c"]["battery_life"], 3)) == (0.9, 1024, 1.5)


def test_a_boolean_is_true_false_or_unknown_and_can_be_wished_for_refused_and_exported(cli):
    drafted(cli)
    shop = make("items.csv", domain="./gadgets")
    assert {item.id: item.attributes["wifi"] for item in shop.rank()} == {"a": True, "b": False, "c": None}
    assert ids(shop.rank("one with wifi")) == ["a"]
    assert sorted(ids(shop.rank("no wifi"))) == ["b", "c"]
    assert shop.rank(facets=["wifi"]).facets == {"wifi": {"wifi": 1}}
    shop.export("out")
    sentirank.import_files("again", "./gadgets", items="out/items.jsonl")
    assert [item.attributes.get("wifi") for item in sentirank.open("again").snapshot().items] == [True, False, None]
