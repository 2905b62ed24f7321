"""SentiRank's own export. Its values were read once already, so they are taken as they stand."""

from typing import Any

from sentirank.domain.domain import Domain
from sentirank.ingest.datasets import Row
from sentirank.ingest.items import as_stored, attribute_values
from sentirank.ingest.layout import Layout
from sentirank.records.item_update import ItemUpdate

ITEM_MARK, REVIEW_MARK = "sentirank_item", "sentirank_review"

REVIEW_LAYOUT = Layout(
    signature=(REVIEW_MARK,),
    reviews={"review_id": "source_id", "key": "key", "item": "item", "original": "original"},
    top_stars=5,
)


def exported_item(domain: Domain, row: Row) -> ItemUpdate:
    def part(prefix: str) -> dict[str, Any]:
        return {key.removeprefix(prefix): value for key, value in row.items() if key.startswith(prefix)}

    attributes = {}
    for name, attribute in domain.attributes.items():
        cell = row.get(f"attributes.{name}", part(f"attributes.{name}.") or None)
        attributes[name] = as_stored(attribute_values([cell], attribute, levels=False)[0])
    return ItemUpdate(str(row["id"]), str(row["name"]), attributes, part("details."), part("rest."))
