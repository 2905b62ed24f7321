import pytest

from sentirank.keeping.identity.places import Agreement, Place, compare
from sentirank.records.item import Point

AGREE, UNKNOWN, CONFLICT = Agreement
HERE = Point(41.1, 1.25)


@pytest.mark.parametrize(
    ("one", "other", "expected"),
    [
        ("12 Harbour Road", "12, HARBOUR RD., Port Merrow", AGREE),
        ("12 Main St, Portland OR", "12 Main Street, Portland, Oregon 97201", AGREE),
        ("Rue de l'Église 4", "4 rue de l'Eglise", AGREE),
        ("12 Harbour Road", "14 Harbour Road", CONFLICT),
        ("12 Harbour Road", "12 Quay Road", CONFLICT),
        ("12 Main St, Portland, USA", "12 Main St, Salem, USA", CONFLICT),
        ("12 N Main St", "12 S Main St", CONFLICT),
        ("Portland", "Portland", UNKNOWN),
        ("Portland", "Salem", CONFLICT),
        ("Harbour Road", "12 Harbour Road", UNKNOWN),
        ("12 Harbour Road", None, UNKNOWN),
        ("…", "12 Harbour Road", UNKNOWN),
    ],
)
def test_addresses(one, other, expected):
    assert compare(Place(one, None), Place(other, None)) is compare(Place(other, None), Place(one, None)) is expected


@pytest.mark.parametrize(("north", "expected"), [(0.0005, AGREE), (0.003, UNKNOWN), (0.01, CONFLICT)])
def test_coordinates(north, expected):
    # A thousandth of a degree north is 111 metres.
    assert compare(Place(None, HERE), Place(None, Point(HERE.north + north, HERE.east))) is expected


def test_one_street_address_in_two_towns_is_two_places():
    assert compare(Place("1 High Street", HERE), Place("1 High Street", Point(42.0, 1.25))) is CONFLICT
