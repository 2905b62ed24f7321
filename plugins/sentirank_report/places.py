"""Where items stand, told so that a tie never reads as a win."""

from typing import Any


class Places:
    def __init__(self, standings: Any) -> None:
        self._standings = standings

    def leaders(self) -> list[str]:
        """The names of all that share the first level."""
        standings = self._standings
        return [standings.item(row).name for row in standings.order(int((standings.levels == 1).sum()))]

    def span(self, item_id: str) -> tuple[int, int]:
        """The first and the last of the places that an item shares with those on its level."""
        levels = self._standings.levels
        own = levels[self._standings.row_of(item_id)]
        return int((levels < own).sum()) + 1, int((levels <= own).sum())
