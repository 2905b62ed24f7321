"""Scrapers of Google Maps: Apify's, Outscraper, SerpApi and gosom's."""

from sentirank.plugin import Layout
from sentirank_layouts.rows import Row, entries, first_filled

_APIFY_PLACE = {
    "id": "placeId",
    "name": "title",
    "rating": "totalScore",
    "rating_count": "reviewsCount",
    "link": "url",
    "types": "categories",
    "stars": "hotelStars",
}
_APIFY_REVIEW = {"title": None, "author": "name", "stars": "stars", "votes": "likesCount"}
_OUTSCRAPER_PLACE = {"id": "place_id", "name": "name", "rating": "rating", "rating_count": "reviews"}
_OUTSCRAPER_REVIEW = {"date": "review_timestamp", "stars": "review_rating", "review_id": "review_id"}
_SERPAPI_REVIEW = {"text": "snippet", "date": "iso_date", "title": None}


def _apify_place(row: Row) -> Row:
    return {"categories": first_filled(row, "categories", "categoryName")}


def _outscraper_place(row: Row) -> Row:
    return {"subtypes": first_filled(row, "subtypes", "type", "category")}


def _serpapi_place(row: Row) -> Row:
    """In a list of results, "hours" only says whether it is open now."""
    days = {day: hours for entry in entries(row.get("hours")) for day, hours in entry.items()}
    return {"types": first_filled(row, "types", "type")} | ({"operating_hours": days} if days else {})


LAYOUTS = {
    "apify google maps": Layout(
        signature=("title", "totalScore"), items=_APIFY_PLACE, reviews=_APIFY_REVIEW, derive=_apify_place
    ),
    "apify google maps, reviews alone": Layout(
        signature=("title", "url", "stars", "name", "text"),
        items={"name": "title", "link": "url", "stars": None},
        reviews=_APIFY_REVIEW,
    ),
    "outscraper reviews": Layout(
        signature=("google_id", "review_text", "review_rating"),
        items=_OUTSCRAPER_PLACE | {"types": "subtypes", "link": "location_link"},
        reviews=_OUTSCRAPER_REVIEW,
        dates="month-first",
    ),
    "outscraper places": Layout(
        signature=("google_id", "name"),
        items=_OUTSCRAPER_PLACE | {"types": "subtypes", "price": "range", "link": "location_link"},
        reviews=_OUTSCRAPER_REVIEW,
        derive=_outscraper_place,
        dates="month-first",
    ),
    "serpapi places": Layout(
        signature=("title", "data_id", "gps_coordinates.latitude"),
        items={"id": "data_id", "name": "title", "status": "open_state", "rating_count": "reviews", "types": "types"},
        reviews={"text": "description", "date": "date_iso8601"},
        derive=_serpapi_place,
    ),
    "serpapi reviews": Layout(
        signature=("place_info.title",),
        items={"id": "search_parameters.data_id", "name": "place_info.title", "rating_count": "place_info.reviews"},
        reviews=_SERPAPI_REVIEW,
    ),
    "gosom google maps": Layout(
        signature=("input_id", "title", "category", "review_rating"),
        items={"id": "cid", "name": "title", "rating": "review_rating", "types": "category", "longitude": "longtitude"},
        reviews={"text": "Description", "date": "When", "author": "Name"},
    ),
}
