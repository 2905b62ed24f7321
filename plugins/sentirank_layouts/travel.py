"""Booking.com, Tripadvisor and Inside Airbnb."""

from sentirank.plugin import Layout
from sentirank_layouts.rows import Row, entries, hours_text


def _booking_review(row: Row) -> Row:
    """Its addresses end in a city and a country."""
    address = str(row.get("Hotel_Address")).replace("United Kingdom", "UK")
    return {"city": "London" if address.endswith(" UK") else " ".join(address.split()[-2:-1])}


def _tripadvisor_place(row: Row) -> Row:
    """A week of ranges starts on Sunday, and counts in minutes."""
    week = row.get("hours.weekRanges") or row.get("hours.week_ranges")
    openings = (
        (day - 1, _minute(span, "open"), _minute(span, "close"))
        for day, spans in enumerate(week if isinstance(week, list) else ())
        for span in entries(spans)
    )
    return {"hours": hours_text(openings)} if week else {}


def _airbnb_listing(row: Row) -> Row:
    """Its prices are in the local currency, whatever their "$" says."""
    return {"price": price.removeprefix("$")} if isinstance(price := row.get("price"), str) else {}


def _minute(span: Row, end: str) -> int:
    return int(span[end] if end in span else span[f"{end}_time"])


_TRIPADVISOR_PLACE = {"closed": "isLongClosed", "link": "webUrl", "types": "category", "city": "addressObj.city"}

LAYOUTS = {
    "booking.com": Layout(
        signature=("Hotel_Name", "Negative_Review", "Positive_Review"),
        items={"rating": "Average_Score", "rating_count": "Total_Number_of_Reviews"},
        reviews={"stars": "Reviewer_Score"},
        derive=_booking_review,
        dates="month-first",
        top_stars=10,
    ),
    "apify booking reviews": Layout(
        signature=("likedText", "dislikedText"), items={"rating": "hotelRating"}, top_stars=10
    ),
    "booking reviews scraper": Layout(signature=("review_text_liked", "review_text_disliked"), top_stars=10),
    "apify tripadvisor": Layout(
        signature=("placeInfo.id", "placeInfo.name", "text"),
        items={
            **{key: f"placeInfo.{key}" for key in ("id", "name", "rating", "address", "latitude", "longitude")},
            "rating_count": "placeInfo.numberOfReviews",
            "link": "placeInfo.webUrl",
            "city": "placeInfo.addressObj.city",
        },
        reviews={"date": "publishedDate"},
    ),
    "apify tripadvisor places": Layout(
        signature=("name", "webUrl", "numberOfReviews"), items=_TRIPADVISOR_PLACE, derive=_tripadvisor_place
    ),
    "tripadvisor api": Layout(
        signature=("location_id", "name", "num_reviews"),
        items={"id": "location_id", "closed": "is_long_closed", "link": "web_url"},
        derive=_tripadvisor_place,
    ),
    "inside airbnb listings": Layout(
        signature=("id", "neighbourhood_cleansed"),
        items={
            "area": "neighbourhood_cleansed",
            "rating": "review_scores_rating",
            "link": "listing_url",
            "address": None,
        },
        derive=_airbnb_listing,
    ),
    "inside airbnb reviews": Layout(
        signature=("listing_id", "id", "reviewer_id", "comments"), reviews={"item": "listing_id", "review_id": "id"}
    ),
}
