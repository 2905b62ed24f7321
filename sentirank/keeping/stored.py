"""Where a snapshot's catalogue is stored. Nothing outside keeping/ sees this."""

from collections.abc import Mapping
from dataclasses import dataclass

from sentirank.store.database import Database


@dataclass(frozen=True)
class Stored:
    database: Database
    name: str
    catalogue_id: int
    item_rows: Mapping[str, int]
    """Each item's row in the database, by its id, in the snapshot's order."""

    @property
    def positions(self) -> dict[int, int]:
        """Each item's place in the snapshot, by its row."""
        return {row: position for position, row in enumerate(self.item_rows.values())}
