"""Google's own APIs: Places, new and legacy, and Business Profile."""

from collections.abc import Iterator
from typing import Any

from sentirank.plugin import Layout
from sentirank_layouts.rows import Row, dollar_signs, entries, first_filled, hours_text, minutes

_FREE = "very low"
_LEVELS = {"FREE": _FREE, "INEXPENSIVE": "$", "MODERATE": "$$", "EXPENSIVE": "$$$", "VERY_EXPENSIVE": "$$$$"}
_DAY = 24 * 60


def _place(row: Row) -> Row:
    parking = [key for key in row if key.startswith("parkingOptions.")]
    has_its_own = any(row[key] is True for key in parking if "Street" not in key)
    described = first_filled(row, "regularOpeningHours.weekdayDescriptions")
    return {
        "priceLevel": _LEVELS.get(str(row.get("priceLevel")).removeprefix("PRICE_LEVEL_")),
        "hours": described
        or _periods(row.get("regularOpeningHours.periods"))
        or row.get("currentOpeningHours.weekdayDescriptions"),
        "city": row.get("postalAddress.locality") or _town(row.get("addressComponents"), "longText"),
        "tags": ["parking"] if has_its_own else [],
        **_kinds(row),
        **dict.fromkeys(parking),
    }


def _legacy_place(row: Row) -> Row:
    level = row.get("price_level")
    return {
        "price_level": _FREE if str(level) in ("0", "0.0") else dollar_signs(level),
        "hours": first_filled(row, "opening_hours.weekday_text", "current_opening_hours.weekday_text")
        or _periods(row.get("opening_hours.periods")),
        "city": _town(row.get("address_components"), "long_name"),
        **_kinds(row),
    }


def _kinds(row: Row) -> Row:
    kinds = row.get("types") or row.get("primaryType")
    return {"types": [kind.replace("_", " ") for kind in kinds] if isinstance(kinds, list) else kinds}


def _town(components: Any, key: str) -> Any:
    towns = (each for each in entries(components) if {"locality", "postal_town"} & set(each.get("types", ())))
    return next((town.get(key) for town in towns), None)


def _periods(periods: Any) -> str:
    """Days count from Sunday. A place that never closes has one period, with no end."""
    listed = entries(periods)
    if any("close" not in period for period in listed):
        return "24/7" if len(listed) == 1 else ""
    return hours_text(opening for period in listed for opening in _openings(period))


def _openings(period: Row) -> Iterator[tuple[int, int, int]]:
    opens, closes = _minute_of_week(period["open"]), _minute_of_week(period["close"])
    closes = opens + (closes - opens) % (7 * _DAY)
    while closes - opens > _DAY:
        yield opens // _DAY - 1, opens, 0
        opens = (opens // _DAY + 1) * _DAY
    yield opens // _DAY - 1, opens, closes


def _minute_of_week(point: Row) -> int:
    minute = minutes(point["time"]) if "time" in point else 60 * int(point.get("hour", 0)) + int(point.get("minute", 0))
    return int(point.get("day", 0)) * _DAY + minute


def _profile_review(row: Row) -> Row:
    """A review's name is accounts/A/locations/L/reviews/R. The reply does not say what the place is called."""
    location, _, _ = str(row.get("name") or "").partition("/reviews/")
    return {"location": location}


LAYOUTS = {
    "google places": Layout(
        signature=("displayName.text",),
        items={
            "name": "displayName.text",
            "price": "priceLevel",
            "price_min": "priceRange.startPrice.units",
            "price_max": "priceRange.endPrice.units",
            "currency": "priceRange.startPrice.currencyCode",
            "rating_count": "userRatingCount",
            "hours": "hours",
            "link": "googleMapsUri",
            "types": "types",
        },
        reviews={"text": "text.text", "date": "publishTime", "review_id": "name"},
        derive=_place,
    ),
    "google places, legacy": Layout(
        signature=("place_id", "name", "geometry.location.lat"),
        items={"id": "place_id", "price": "price_level", "hours": "hours", "types": "types"},
        reviews={"date": "time"},
        derive=_legacy_place,
    ),
    "google business profile": Layout(
        signature=("starRating", "createTime", "name"),
        items={"name": None},
        reviews={"item": "location", "review_id": "name", "text": "comment", "stars": "starRating"},
        derive=_profile_review,
    ),
}
