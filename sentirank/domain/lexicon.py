"""An attribute's values: their other names, and which cover which."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache

from sentirank.domain.spelling import Phrases, plain


class Lexicon:
    def __init__(
        self, values: Mapping[str, Sequence[str]], children: Mapping[str, Sequence[str]], ignore: Sequence[str] = ()
    ) -> None:
        self._parents: dict[str, set[str]] = defaultdict(set)
        self.names = {plain(other): plain(value) for value in values for other in values[value]}
        for parent, covered in children.items():
            for child in covered:
                self._parents[plain(child)].add(plain(parent))
        self.names |= {value: value for value in map(plain, [*values, *children, *self._parents])}
        self._phrases = Phrases(self.names | dict.fromkeys(ignore, ""))
        self.lineage = lru_cache(maxsize=10_000)(self._lineage)

    def known(self, text: str) -> str | None:
        """The value that `text` names; "" for a phrase to ignore."""
        return self._phrases.get(text)

    def canonical(self, text: str) -> str:
        return self.known(text) or plain(text)

    def within(self, text: str) -> list[str]:
        """The values in a longer phrase, such as "Great for outdoor dining"."""
        return [value for value in self._phrases.within(text) if value]

    def _lineage(self, value: str) -> frozenset[str]:
        """The value and all that cover it. An unlisted "modern thai" is covered by "thai"."""
        found = {value}
        waiting = [value] if value in self.names else self.within(value)
        while waiting:
            found.add(current := waiting.pop())
            waiting += self._parents.get(current, set()) - found
        return frozenset(found)
