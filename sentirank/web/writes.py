"""The routes that write. Each needs a writing key, and is one transaction."""

from typing import Annotated

from fastapi import APIRouter, Query

from sentirank.keeping.result import ImportResult
from sentirank.web import rows
from sentirank.web.access import KEY_SCHEMES, Writable
from sentirank.web.admission import PREFIX
from sentirank.web.responses import PROBLEMS, Deleted

router = APIRouter(prefix=PREFIX + "/{name}", responses=PROBLEMS, tags=["writing"], dependencies=KEY_SCHEMES)

Label = Annotated[str | None, Query(max_length=200)]


@router.put("/items", operation_id="put_items")
@router.post("/items")
def add_items(catalogue: Writable, body: rows.Items | rows.ItemsBody, source: Label = None) -> ImportResult:
    """Add items, or update the given fields of those with a known id."""
    listed = body if isinstance(body, list) else body.items
    return catalogue.add_items([item.row() for item in listed], source=source)


@router.put("/reviews", operation_id="put_reviews")
@router.post("/reviews")
def add_reviews(catalogue: Writable, body: rows.Reviews | rows.ReviewsBody, source: Label = None) -> ImportResult:
    """Add reviews. One whose item already has its id replaces the stored one."""
    listed = body if isinstance(body, list) else body.reviews
    return catalogue.add_reviews([review.row() for review in listed], source=source)


@router.post("/sync")
def sync(catalogue: Writable, body: rows.Sync) -> ImportResult:
    """Make a source match these lists: add, update, and remove what they lack. A list that is left out stays."""
    items = None if body.items is None else [item.row() for item in body.items]
    reviews = None if body.reviews is None else [review.row() for review in body.reviews]
    return catalogue.sync(items, reviews, source=body.source, dry_run=body.dry_run)


@router.post("/items/delete")
def delete_items(catalogue: Writable, body: rows.Ids) -> Deleted:
    """Erase items with their reviews."""
    return Deleted(deleted=catalogue.delete_items(map(str, body.ids)))


@router.post("/reviews/delete")
def delete_reviews(catalogue: Writable, body: rows.Ids, item: Label = None, source: Label = None) -> Deleted:
    """Erase reviews, from the scores and the quotes too. An id that several reviews have needs its item."""
    return Deleted(deleted=catalogue.delete_reviews(map(str, body.ids), item=item, source=source))


@router.delete("/items/{key:path}")
def delete_item(catalogue: Writable, key: str) -> Deleted:
    """Erase one item with its reviews."""
    return Deleted(deleted=catalogue.delete_items([key]))


@router.delete("/reviews/{key:path}")
def delete_review(catalogue: Writable, key: str, item: Label = None, source: Label = None) -> Deleted:
    """Erase one review."""
    return Deleted(deleted=catalogue.delete_reviews([key], item=item, source=source))
