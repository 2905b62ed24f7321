"""The rows of SentiRank's own export. Their values were read once already, so they are taken as they stand."""

from typing import Any

from sentirank.domain.domain import Domain
from sentirank.ingest.account import Account
from sentirank.ingest.datasets import Row
from sentirank.ingest.layout import Layout
from sentirank.records.identity import Identity, KnownItem
from sentirank.records.item_update import ItemUpdate
from sentirank.records.review import Review

ITEM_MARK, REVIEW_MARK = "sentirank_item", "sentirank_review"

REVIEW_LAYOUT = Layout(
    signature=(REVIEW_MARK,),
    reviews={"review_id": "source_id", "key": "key", "item": "item", "original": "original", "source": "source"},
    top_stars=5,
)


def item_row(item: KnownItem, currency: str | None) -> Row:
    facts = {"attributes": item.attributes, "details": item.details, "rest": item.rest}
    return {
        ITEM_MARK: 1,
        "id": item.id,
        "name": item.name,
        **facts,
        "currency": currency,
        "identity": item.identity.to_json(),
    }


def review_row(review: Review) -> Row:
    return {REVIEW_MARK: 1, "item": review.item, **review.stored_fields()}


def exported_item(domain: Domain, row: Row, account: Account) -> ItemUpdate:
    """From a row whose nested keys were joined with dots."""

    def part(prefix: str) -> dict[str, Any]:
        return {key.removeprefix(prefix): value for key, value in row.items() if key.startswith(prefix)}

    attributes = {}
    for name in domain.attributes:
        if (value := row.get(f"attributes.{name}", part(f"attributes.{name}.") or None)) is not None:
            attributes[name] = value
    if currency := row.get("currency"):
        account.currency = currency
        account.currencies[currency] += 1
    account.consulted.update(row)
    item_id = str(row["id"])
    identity = Identity.from_json(part("identity."), item_id)
    return ItemUpdate(item_id, str(row["name"]), attributes, part("details."), part("rest."), identity=identity)
