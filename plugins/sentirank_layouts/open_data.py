"""OpenStreetMap's places, from Overpass or as GeoJSON, and the Google Local reviews of McAuley's lab."""

from sentirank.plugin import Layout
from sentirank_layouts.rows import Row, entries

_OSM_IDS = ("id", "@id", "osm_id", "osmid")
_NO_INTERNET = ("no", "none", "")


def _osm_place(row: Row) -> Row:
    tags = {key.removeprefix("tags."): value for key, value in row.items()}
    if not tags.get("name"):
        return {key: None for key in _OSM_IDS if key in row}  # so that it is skipped for having no name
    street = " ".join(str(tags[key]) for key in ("addr:housenumber", "addr:street") if tags.get(key))
    return {
        "name": tags.get("name"),
        "kind": [str(tags[key]).replace("_", " ") for key in ("amenity", "tourism") if tags.get(key)],
        "address": tags.get("addr:full") or street,
        "wifi": str(tags.get("internet_access") or "").lower() not in _NO_INTERNET,
        # These say what the internet costs, and what the toilets allow.
        **{key: None for key in row if key.removeprefix("tags.").startswith(("internet_access", "toilets"))},
    }


def _local_place(row: Row) -> Row:
    days = row.get("hours")
    return {
        "hours": [" ".join(map(str, day)) for day in days] if isinstance(days, list) and not entries(days) else days
    }


_OSM_PLACE = {"name": "name", "address": "address", "types": "kind", "rating": None}

LAYOUTS = {
    **{
        f"openstreetmap {column}": Layout(signature=(column, name), items=_OSM_PLACE, derive=_osm_place)
        for column, name in (
            ("tags.amenity", "tags.name"),
            ("tags.tourism", "tags.name"),
            ("amenity", "name"),
            ("tourism", "name"),
        )
    },
    "google local places": Layout(
        signature=("gmap_id", "avg_rating", "num_of_reviews"),
        items={"id": "gmap_id", "types": "category", "status": "state"},
        derive=_local_place,
    ),
    "google local reviews": Layout(
        signature=("gmap_id", "user_id", "time"), items={"id": "gmap_id", "name": None}, reviews={"author": "user_id"}
    ),
}
