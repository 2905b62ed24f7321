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


def test_times_grades_and_percentages_are_drafted_and_read(cli):
    rows = "Name,Charging time,Talk time,Class,Recycled\nAlder,2 h,9 h,premium,22%\nBirch,90 min,12 h,basic,5%\n"
    cli("domain", "new", "gadgets", "--items", write("items.csv", rows))
    goals = {name: each.goal for name, each in find_domain("gadgets/").attributes.items()}
    assert goals == {"charging_time": "min", "talk_time": "max", "class": "max", "recycled": None}
    assert {item.attributes["recycled"] for item in make("items.csv", domain="./gadgets").rank()} == {22, 5}


def test_only_the_price_is_the_price_and_a_heading_gives_its_last_unit(cli):
    rows = (
        "Name,Cleaning fee,Refresh rate,Price,Length in cm,Recycled\nAlder,20,60,300,100,0%\nBirch,25,144,350,90,5%\n"
    )
    cli("domain", "new", "movies", "--items", write("items.csv", rows))
    domain = find_domain("movies/")
    assert domain.noun == "movie"
    assert [name for name, each in domain.attributes.items() if each.money] == ["cleaning_fee", "price"]
    alder = make("items.csv", domain="./movies").find("Alder").attributes
    assert [alder[name] for name in ("price", "refresh_rate", "length", "recycled")] == [300, 60, 100, 0]


def test_a_price_is_known_by_its_sign_and_a_weight_that_is_borne_is_better_high(cli):
    rows = (
        "Name,Cover limit,Day pass,Max child weight,Insurance,Map,Sales phone,Open all year\n"
        "Alder,$5000,$79,22 kg,Enhanced,https://alder.example/map,0800 123,yes\n"
        "Birch,$9000,$189,15 kg,Basic,https://birch.example/map,0800 456,no\n"
    )
    cli("domain", "new", "resorts", "--items", write("items.csv", rows))
    goals = {name: each.goal for name, each in find_domain("resorts/").attributes.items()}
    assert goals == {
        "cover_limit": None,
        "price": "min",
        "max_child_weight": "max",
        "insurance": "max",
        "open_all_year": None,
    }
