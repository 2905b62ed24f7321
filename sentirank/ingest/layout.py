"""A known export's shape, so that it imports with no `--map`."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from sentirank.ingest.datasets import MALFORMED, Dataset, Row

_WATCHED_ROWS = 50


@dataclass(frozen=True)
class Layout:
    """Nested keys are named with dots. Fields that it does not name are matched as usual."""

    signature: Collection[str]
    """Columns that, all together, identify the export."""
    items: Mapping[str, str | None] = field(default_factory=dict)
    """Item field → column, or None to stop a misleading column from being matched."""
    reviews: Mapping[str, str | None] = field(default_factory=dict)
    """Review field → column; for reviews nested in items, a column of the nested review."""
    derive: Callable[[Mapping[str, Any]], Mapping[str, Any]] | None = None
    """Returns columns to add to a row, or to replace in it."""
    dates: Literal["day-first", "month-first"] | None = None
    top_stars: float | None = None

    def applied(self, dataset: Dataset) -> Dataset:
        if self.derive is None:
            return dataset
        watched = [_Watched(row) for row in dataset.sample[:_WATCHED_ROWS]]
        made = {column for row in watched for column in self._derived(row)} - set(dataset.columns)
        consulted = {column for row in watched for column in row.asked_for}
        return replace(dataset.changed(self._derived), made=frozenset(made), consulted=frozenset(consulted))

    def _derived(self, row: Row) -> Row:
        """A row that lacks what `derive` counts on is skipped as malformed."""
        try:
            return {**row, **self.derive(row)} if self.derive else row
        except (LookupError, TypeError, ValueError, AttributeError):
            return {MALFORMED: True}


class _Watched(Row):
    """A row that notes which of its cells are asked for, so that the import can say which columns were read."""

    def __init__(self, row: Row) -> None:
        super().__init__(row)
        self.asked_for: set[str] = set()

    def __getitem__(self, column: str) -> Any:
        self.asked_for.add(column)
        return super().__getitem__(column)

    def get(self, column: str, default: Any = None) -> Any:
        self.asked_for.add(column)
        return super().get(column, default)
