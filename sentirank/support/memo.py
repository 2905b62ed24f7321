"""Values that are computed once, and kept while there is room."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

T = TypeVar("T")

_MOST_KEPT = 256


class Memo:
    """Safe across threads, though two of them may compute the same value."""

    def __init__(self) -> None:
        self._kept: dict[Hashable, Any] = {}

    def __call__(self, key: Hashable, compute: Callable[[], T]) -> T:
        try:
            value: T = self._kept[key]
        except KeyError:
            if len(self._kept) >= _MOST_KEPT:
                self._kept = {}
            value = self._kept[key] = compute()
        return value
