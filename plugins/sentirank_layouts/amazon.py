"""The Amazon reviews that McAuley's lab published in 2014, 2018 and 2023, and their products."""

from sentirank.plugin import Layout
from sentirank_layouts.rows import Row, first_filled

_BY_ASIN = {"id": "asin", "name": None}
_PRODUCT = {"id": "asin", "name": "title", "link": None}


def _narrowest_category(row: Row) -> Row:
    """Categories are a path, from the department down. In 2014 they were several paths."""
    paths = first_filled(row, "categories", "category")
    if not isinstance(paths, list):
        return {"kind": paths}
    return {"kind": [path[-1] for path in (paths if isinstance(paths[0], list) else [paths]) if path]}


LAYOUTS = {
    "amazon 2014 and 2018": Layout(
        signature=("asin", "reviewText", "unixReviewTime"),
        items=_BY_ASIN,
        reviews={"text": "reviewText", "date": "unixReviewTime", "stars": "overall"},
    ),
    "amazon 2023": Layout(
        signature=("parent_asin", "helpful_vote", "verified_purchase"),
        items=_BY_ASIN | {"id": "parent_asin"},
        reviews={"item": "parent_asin", "date": "timestamp"},
    ),
    "amazon 2023 products": Layout(
        signature=("parent_asin", "title", "average_rating", "rating_number"),
        items=_PRODUCT | {"id": "parent_asin", "types": "kind"},
        derive=_narrowest_category,
    ),
    "amazon 2018 products": Layout(
        signature=("asin", "title", "category", "main_cat"),
        items=_PRODUCT | {"types": "kind"},
        derive=_narrowest_category,
    ),
    "amazon 2014 products": Layout(
        signature=("asin", "title", "categories"), items=_PRODUCT | {"types": "kind"}, derive=_narrowest_category
    ),
}
