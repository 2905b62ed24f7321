"""What each service's documentation says of its fields, with rows written for these tests."""

from datetime import datetime

import sentirank
from ingesting import imported, saved

SOUP = "The soup was rich."


def yelp(name, categories, **more):
    return {"business_id": name, "name": name, "is_open": 1, "review_count": 9, "categories": categories, **more}


def test_yelps_categories_that_name_a_trade():
    rows = [
        yelp("Dune", "Hotels, Hotels & Travel"),
        yelp("Cabs", "Taxis, Hotels & Travel"),
        yelp("Pans", "Restaurant Supplies"),
    ]
    assert imported(rows, domain="hotels").names == ["Dune"]
    assert imported(rows).names == []


def test_yelps_days_that_never_end():
    read = imported([yelp("Owl", "Diners", hours={"Monday": "0:0-0:0", "Tuesday": "0:0-0:0", "Saturday": "8:0-2:0"})])
    assert read.detail("schedule") == [[[0, 1440], [1440, 2880], [7680, 8760]]]


def test_google_places_periods_and_states():
    friday_night = {"open": {"day": 5, "hour": 18}, "close": {"day": 6, "hour": 1, "minute": 30}}
    places = [
        {
            "id": "a",
            "displayName": {"text": "Ox"},
            "businessStatus": "OPERATIONAL",
            "regularOpeningHours": {"periods": [friday_night]},
        },
        {
            "id": "b",
            "displayName": {"text": "Elk"},
            "businessStatus": "FUTURE_OPENING",
            "location": {"latitude": 51.1, "longitude": -1.2},
        },
    ]
    read = imported(saved({"places": places}))
    assert (read.detail("schedule"), read.detail("closed")) == ([[[6840, 7290]], None], [False, True])
    assert read.attribute("location") == [None, [51.1, -1.2]]


def test_google_places_legacy():
    place = {
        "place_id": "a", "name": "Ox", "types": ["restaurant"], "price_level": 0, "user_ratings_total": 107,
        "business_status": "CLOSED_TEMPORARILY", "geometry": {"location": {"lat": 51.1, "lng": -1.2}},
        "opening_hours": {"periods": [{"open": {"day": 0, "time": "1100"}, "close": {"day": 0, "time": "1430"}}]},
        "reviews": [{"text": SOUP, "time": 1709510400, "relative_time_description": "a year ago"}],
    }  # fmt: skip
    read = imported(saved({"results": [place, place | {"place_id": "b", "types": ["dentist"]}], "status": "OK"}))
    (item,) = read.items
    assert (item.attributes["price"], item.attributes["location"]) == ("very low", [51.1, -1.2])
    assert [item.details[key] for key in ("closed", "rating_count", "schedule")] == [True, 107, [[9300, 9510]]]
    assert read.field("date") == [datetime(2024, 3, 4)]


def test_google_business_profile():
    reviews = [
        {
            "name": f"accounts/1/locations/9/reviews/{n}",
            "starRating": stars,
            "comment": SOUP,
            "createTime": "2024-03-04T00:00:00Z",
        }
        for n, stars in enumerate(["FIVE", "TWO"])
    ]
    file = saved({"reviews": reviews})
    assert (imported(reviews=file).names, imported(reviews=file).field("stars")) == (["accounts/1/locations/9"], [5, 2])
    assert imported(reviews=file, item="Ox").names == ["Ox"]
    sentirank.import_files("mine", "restaurants", reviews=file, item="Ox")
    assert not sentirank.open("mine").find("Ox").address


def test_apify_places_as_csv():
    read = imported(
        saved(
            "title,placeId,totalScore,categories/0,temporarilyClosed,additionalInfo/Offerings/0/Vegan options,"
            "openingHours/0/day,openingHours/0/hours,reviews/0/text,reviews/0/textTranslated\n"
            f"Ox,a,4.4,Thai restaurant,true,true,Monday,11 AM to 2 PM,La sopa estaba rica.,{SOUP}\n"
            "Molar,b,4.9,Dentist,false,false,,,It did not hurt.,\n",
            "places.csv",
        )
    )
    assert (read.attribute("cuisine"), read.attribute("diets"), read.field("text")) == ([["thai"]], [["vegan"]], [SOUP])
    assert (read.detail("closed"), read.detail("schedule")) == ([True], [[[660, 840]]])


def test_outscraper():
    review = {
        "review_text": SOUP,
        "review_rating": 2,
        "review_datetime_utc": "03/04/2024 00:00:00",
        "owner_answer": "Thank you so much.",
    }
    place = {"name": "Ox", "google_id": "0x1:0x2", "place_id": "a", "rating": 4.5, "reviews": 210}
    nested = imported(
        saved(
            {
                "id": "job",
                "status": "Success",
                "data": [place | {"subtypes": "Thai restaurant", "reviews_data": [review]}],
            }
        )
    )
    for read in (nested, imported(reviews=[place | review])):
        assert [(r.item, r.text, r.stars, r.date) for r in read.reviews] == [("a", SOUP, 2, datetime(2024, 3, 4))]
        assert (read.names, read.detail("rating"), read.detail("rating_count")) == (["Ox"], [4.5], [210])


def test_serpapi():
    place = {
        "title": "Ox", "data_id": "0x1:0x2", "gps_coordinates": {"latitude": 51.1, "longitude": -1.2},
        "type": "Thai restaurant", "reviews": 80, "hours": "Closed ⋅ Opens 11 AM",
        "operating_hours": {"monday": "11 AM–2 PM"}, "open_state": "Permanently closed",
    }  # fmt: skip
    places = saved({"search_metadata": {"id": "s"}, "local_results": [place]}, "places.json")
    reviews = {
        "search_parameters": {"data_id": "0x1:0x2"},
        "place_info": {"title": "Ox"},
        "topics": [{"keyword": "soup", "mentions": 3}],
        "reviews": [{"snippet": SOUP, "date": "a year ago", "iso_date": "2024-03-04T00:00:00Z", "rating": 4}],
    }
    read = imported(places, saved(reviews))
    assert (read.detail("schedule"), read.detail("rating_count"), read.detail("closed")) == (
        [[[660, 840]]],
        [80],
        [True],
    )
    assert [(r.item, r.text, r.date) for r in read.reviews] == [("0x1:0x2", SOUP, datetime(2024, 3, 4))]


def test_booking_scrapers_rate_out_of_ten():
    row = {
        "hotelId": "h",
        "likedText": "The bed",
        "dislikedText": None,
        "rating": 4,
        "propertyResponse": "We thank you warmly.",
    }
    assert [(r.text, r.stars) for r in imported(reviews=[row], domain="hotels").reviews] == [("I liked: The bed", 2)]


def test_inside_airbnb():
    listing = {
        "id": 11, "name": "Loft", "neighbourhood": "Merrow, Merrow", "neighbourhood_cleansed": "Old Kiln",
        "price": "$1,059.00", "review_scores_rating": 4.5, "amenities": '{TV,"Wireless Internet"}',
    }  # fmt: skip
    review = {"listing_id": 11, "id": 5, "date": "2024-03-04", "reviewer_id": 7, "comments": "Clean.<br/>Quiet."}
    read = imported([listing], [review], "hotels")
    assert [read.attribute(name) for name in ("area", "price", "amenities")] == [
        [["old kiln"]],
        [1059],
        [["tv", "wifi"]],
    ]
    assert (read.detail("rating"), read.field("item"), read.field("text")) == ([4.5], ["11"], ["Clean.\nQuiet."])


def test_amazon_products():
    phone = {
        "parent_asin": "P1", "title": "Fable One", "average_rating": 4.2, "rating_number": 120,
        "categories": ["Cell Phones & Accessories", "Cell Phones"], "features": ["All-day battery for work and play"],
        "details": {"Brand": "Fable", "Memory Storage Capacity": "128 GB"},
    }  # fmt: skip
    case = phone | {"parent_asin": "P2", "categories": ["Cell Phones & Accessories", "Basic Cases"]}
    read = imported([phone, case], domain="phones")
    assert [item.id for item in read.items] == ["P1"]
    assert [read.attribute(name) for name in ("brand", "storage", "features")] == [[["fable"]], [128], [None]]


def test_openstreetmap():
    tags = {
        "amenity": "restaurant",
        "name": "Ox",
        "cuisine": "thai;pizza",
        "diet:vegan": "yes",
        "wheelchair": "no",
        "toilets:wheelchair": "yes",
    }
    elements = [
        {"id": 1, "lat": 51.1, "lon": -1.2, "tags": tags},
        {"id": 2, "tags": {"amenity": "bank", "name": "Vault"}},
    ]
    read = imported(saved({"version": 0.6, "elements": elements}))
    assert [read.attribute(name) for name in ("cuisine", "diets", "features", "location")] == [
        [["pizza", "thai"]],
        [["vegan"]],
        [None],
        [[51.1, -1.2]],
    ]


def test_google_local():
    place = {
        "name": "Ox",
        "gmap_id": "0x1:0x2",
        "category": ["Thai restaurant"],
        "avg_rating": 4.5,
        "num_of_reviews": 8,
    }
    place |= {
        "hours": [["Monday", "11AM–2PM"]],
        "state": "Permanently closed",
        "MISC": {"Service options": ["Delivery"]},
    }
    review = {"user_id": "1", "name": "Ann", "time": 1709510400000, "rating": 4, "text": SOUP, "gmap_id": "0x1:0x2"}
    read = imported([place], [review | {"resp": {"time": 1709600000000, "text": "We thank you warmly."}}])
    assert (read.detail("schedule"), read.detail("closed"), read.attribute("features")) == (
        [[[660, 840]]],
        [True],
        [["delivery"]],
    )
    assert [(r.item, r.text, r.date) for r in read.reviews] == [("0x1:0x2", SOUP, datetime(2024, 3, 4))]
