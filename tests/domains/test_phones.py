from helpers import make
from ingesting import imported
from sentirank.testing import DomainConformance


class TestPhones(DomainConformance):
    domain = "phones"


def test_a_phones_facts_are_read_from_its_title():
    title = 'Moto G7 (4GB RAM, 64GB) Dual SIM 6.2" 5000mAh, microSD up to 512GB'
    attributes = make([{"title": title}], domain="phones").rank()[0].attributes
    assert attributes == {
        "price": None,
        "brand": ["motorola"],
        "os": ["android"],
        "storage": 64,
        "screen_size": 6.2,
        "battery_capacity": 5000,
        "features": ["dual sim"],
    }


def test_brand_and_system_come_from_the_name():
    titles = ["vivo Fable 5G (Purple, 128 GB)", "MOTOROLA Fable (Red, 64 GB)", "Motorola i999 flip phone"]
    read = imported([{"Mobile_Name": title} for title in titles], domain="phones")
    assert read.attribute("brand") == [["vivo"], ["motorola"], ["motorola"]]
    assert read.attribute("os") == [["android"], ["android"], None]


def test_a_sheet_of_specifications():
    row = {
        "name": "Fable",
        "os": "Android 11, upgradable to Android 12",
        "internal": "128GB 6GB RAM, 256GB 8GB RAM",
        "technology": "LTE / 5G",
    }
    read = imported([row, {"name": "Tale", "internal": "8 GB RAM | 256 GB ROM"}], domain="phones")
    assert (read.attribute("storage"), read.attribute("os")[0], read.attribute("features")[0]) == (
        [128, 256],
        ["android"],
        ["5g"],
    )
