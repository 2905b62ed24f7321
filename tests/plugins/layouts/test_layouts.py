"""Each known export, with rows written for these tests."""

import json
from datetime import datetime

import sentirank
from helpers import ids, make, stored, write


def business(key, categories, is_open=1, **attributes):
    return {
        "business_id": key, "name": key.title(), "city": "Reno", "latitude": 39.5, "longitude": -119.8,
        "stars": 4.5, "review_count": 12, "is_open": is_open, "categories": categories,
        "attributes": attributes or None, "hours": {"Monday": "0:0-0:0", "Friday": "8:0-22:30"},
    }  # fmt: skip


def test_sentirank_layouts_read_yelp():
    flags = {
        "RestaurantsPriceRange2": "2",
        "WiFi": "u'no'",
        "BikeParking": "True",
        "OutdoorSeating": "True",
        "RestaurantsDelivery": "False",
    }
    flags |= {"BusinessParking": "{'garage': False, 'street': True}", "GoodForMeal": "{'lunch': True, 'dinner': False}"}
    items = [
        business("noodle", "Restaurants, Thai, Vegan, Nightlife", **flags),
        business("shut", "Restaurants", 0),
        business("vet", "Pets"),
    ]
    reviews = [
        {
            "review_id": key,
            "business_id": key,
            "stars": 4.0,
            "useful": 3,
            "funny": 0,
            "text": "Good food.",
            "date": "2019-02-03 10:00:00",
        }
        for key in ("noodle", "vet")
    ]
    result = sentirank.import_files("town", "restaurants", items=items, reviews=reviews, analyser="affect")
    assert (result.items, result.skipped_items, result.skipped["outside domain"]) == (2, {"outside domain": 1}, 1)
    town = sentirank.open("town")
    assert [item.attributes for item in town.rank()] == [
        {
            "price": "moderate",
            "cuisine": ["thai"],
            "diets": ["vegan"],
            "meals": ["lunch"],
            "features": ["outdoor seating"],
            "area": None,
            "city": ["reno"],
            "location": [39.5, -119.8],
        }
    ]
    assert (ids(town.rank("open Friday at 10pm")), ids(town.rank("open Monday"))) == (["noodle"], [])
    assert stored()[0].votes == 3
    assert sentirank.import_files("all", "restaurants", items=items, keep_all=True).items == 3


def test_google_places_with_embedded_reviews():
    place = {
        "id": "p1", "name": "places/p1", "displayName": {"text": "Olive Yard"}, "types": ["greek_restaurant", "food"],
        "businessStatus": "OPERATIONAL", "priceLevel": "PRICE_LEVEL_INEXPENSIVE",
        "servesVegetarianFood": True, "takeout": False,
        "priceRange": {"startPrice": {"units": "10"}, "endPrice": {"units": "20"}},
        "parkingOptions": {"freeParkingLot": True},
        "reviews": [{"text": {"text": "Great food."}, "rating": 5, "publishTime": "2025-10-30T17:52:54.942473320Z"}],
    }  # fmt: skip
    shut = place | {"id": "p2", "businessStatus": "CLOSED_TEMPORARILY", "reviews": []}
    town = make(write("places.json", json.dumps({"places": [place, shut]})))
    (only,) = town.rank("cheap Greek under 25, vegetarian, parking")
    assert (only.name, only.attributes["features"], only.attributes["price"]) == (
        "Olive Yard",
        ["parking"],
        {"min": 10, "max": 20, "term": "low"},
    )
    assert [(r.item, r.stars, r.date) for r in stored()] == [("p1", 5, datetime(2025, 10, 30, 17, 52, 54))]


def test_amazon_votes_and_dates():
    row = {"asin": "B01", "reviewerName": "x", "overall": 4.0, "summary": "Five Stars", "unixReviewTime": 1400630400}
    make(None, [row | {"reviewText": "Good screen.", "helpful": [3, 4]}], "phones")
    make(None, [row | {"reviewText": "Bad screen.", "vote": "1,204"}], "phones")
    assert [(r.text, r.votes, r.total_votes, r.date) for r in stored()] == [
        ("Good screen.", 3, 4, datetime(2014, 5, 21)),
        ("Bad screen.", 1204, None, datetime(2014, 5, 21)),
    ]


def test_booking_liked_and_disliked():
    write(
        "b.csv",
        "Hotel_Address;Review_Date;Hotel_Name;Negative_Review;Positive_Review;Reviewer_Score;Tags\n"
        "1 Dock Rd London United Kingdom;8/3/2017;Quay;No Negative; The staff ;4.2;[' Couple ']\n"
        "1 Dock Rd London United Kingdom;8/4/2017;Quay; The breakfast ;No Positive;2.5;[' Couple ']\n"
        "1 Dock Rd London United Kingdom;8/5/2017;Quay;No Negative;No Positive;5;[' Couple ']\n",
    )
    assert sentirank.import_files("town", "hotels", reviews="b.csv").skipped["empty"] == 1
    aspects = sentirank.open("town").scores()[0].aspects
    assert (aspects["service"].positive, aspects["food"].negative) == (1, 1)
    assert [(r.stars, r.date.month) for r in stored()] == [(2.1, 8), (1.25, 8)]


def test_apify_exports():
    about = {
        "id": "9",
        "name": "Dune Lodge",
        "rating": 4.2,
        "numberOfReviews": 80,
        "latitude": -22.2,
        "longitude": 26.7,
    }
    lodge = make(
        None,
        [{"title": "Magic", "text": "Great staff.", "rating": 5, "publishedDate": "2025-12-16", "placeInfo": about}],
        "hotels",
    ).rank()[0]
    assert (lodge.id, lodge.name, lodge.attributes["location"]) == ("9", "Dune Lodge", [-22.2, 26.7])
    row = {
        "placeId": "g1",
        "title": "Warung Sari",
        "name": "A reviewer",
        "totalScore": 4.4,
        "stars": 2,
        "rating": None,
        "categories/0": "Restaurant",
    }
    warung = make(
        None, [row | {"text": "Bad food.", "publishedAtDate": "2025-02-26T04:43:40.074Z"}], name="maps"
    ).rank()[0]
    assert (warung.name, [(r.text, r.stars) for r in stored("maps")]) == ("Warung Sari", [("Bad food.", 2)])
