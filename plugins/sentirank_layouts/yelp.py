"""The Yelp Open Dataset, and replies of Yelp's Fusion API."""

import re

from sentirank.plugin import Layout
from sentirank_layouts.rows import Row, dollar_signs, entries, hours_text, minutes

_ALL_DAY = "0:0-0:0"
_FEWEST_ALL_DAYS = 2


def _business(row: Row) -> Row:
    """Yelp's attributes are Python literals inside strings: "u'free'", "{'lot': True}"."""

    def said(name: str) -> str:
        return str(row.get(f"attributes.{name}"))

    tags = re.findall(r"'([\w-]+)': True", said("GoodForMeal") + said("DietaryRestrictions"))
    implied = {
        "parking": re.search(r"'(?:garage|lot|valet|validated)': True", said("BusinessParking")),
        "live music": "'live': True" in said("Music"),
        "full bar": "full_bar" in said("Alcohol"),
        "serves alcohol": "beer_and_wine" in said("Alcohol"),
        "wifi": re.search("free|paid", said("WiFi")),
    }
    return {
        "tags": [*tags, *(tag for tag, holds in implied.items() if holds)],
        "price level": dollar_signs(said("RestaurantsPriceRange2")),
        "hours": _hours(row),
    }


def _hours(row: Row) -> str:
    spans = {key.removeprefix("hours."): span for key, span in row.items() if key.startswith("hours.") and span}
    all_days = [day for day, span in spans.items() if span == _ALL_DAY]
    if len(all_days) < max(_FEWEST_ALL_DAYS, len(spans) / 2):  # among ordinary days, it marks a holiday
        spans = {day: span for day, span in spans.items() if day not in all_days}
    return "; ".join(day[:3] + " " + re.sub(r"\b\d\b", r"0\g<0>", str(span)) for day, span in spans.items())


def _fusion_business(row: Row) -> Row:
    regular = entries(row.get("hours") or row.get("business_hours"))[:1]
    openings = [opening for hours in regular for opening in entries(hours.get("open"))]
    return {"hours": hours_text((int(each["day"]), minutes(each["start"]), minutes(each["end"])) for each in openings)}


LAYOUTS = {
    "yelp business": Layout(
        signature=("business_id", "is_open", "categories", "review_count"),
        items={"id": "business_id", "rating": "stars", "types": "categories", "price": "price level"},
        derive=_business,
    ),
    "yelp review": Layout(
        signature=("business_id", "review_id", "useful", "funny"), reviews={"item": "business_id", "votes": "useful"}
    ),
    "yelp fusion": Layout(
        signature=("alias", "is_closed", "categories", "location.display_address"),
        items={"address": "location.display_address", "hours": "hours"},
        derive=_fusion_business,
    ),
}
