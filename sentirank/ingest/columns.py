"""Which column holds which field: the one chosen, or else the best named whose content fits."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from sentirank.domain.schema import Definition
from sentirank.domain.spelling import column_words, plain, stems
from sentirank.ingest.cells import as_text
from sentirank.ingest.datasets import OWNER_ROW, Dataset
from sentirank.ingest.vocabulary import Names, say, word_list, word_lists
from sentirank.support.errors import SentiRankError, unknown

Fit = Callable[[str, str], float]
"""(field, column) → how well the column's cells suit the field, from 0 to 1."""

TAGS = word_list("tags")
_MOST_LISTED = 40
_SPARSE = 0.6  # still above the fit of price levels, so that amounts beat them
_PLAIN = re.compile("[a-z ]*")
_UNIT = re.compile(r"\s*[(\[].*")


def things(domain: Definition) -> tuple[str, ...]:
    """What a heading may call an item."""
    return _things(domain.name, (*domain.nouns, *domain.belongs))


@lru_cache(maxsize=100)
def _things(domain_name: str, nouns: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(map(plain, [*nouns, *stems(domain_name), domain_name, *word_list("things")])))


@lru_cache(maxsize=500)
def _filled_in(forms: str, nouns: tuple[str, ...]) -> list[str]:
    return [form.format(noun) for form in word_list(forms) for noun in nouns]


@lru_cache(maxsize=100)
def _naming(nouns: tuple[str, ...]) -> tuple[list[str], list[str]]:
    """Column names that can only be an item's id, and its name. A bare "item" may be either."""
    vague = word_list("vague_things")
    ids = [*_filled_in("id_forms", nouns), *word_list("item_ids"), *_filled_in("id_forms", vague)]
    names = [*_filled_in("name_forms", nouns), *_filled_in("name_forms", vague)]
    return ids, [name for name in names if name not in (*vague, "item")]


def item_fields(domain: Definition, in_reviews: bool = False) -> Names:
    """In a file of reviews, a bare "id", "title", "rating" or "url" is the review's own."""
    ids, names = _naming(things(domain))
    bare = word_list("bare_names")
    fields = {
        "id": ids if in_reviews else [*word_list("bare_ids"), *ids],
        "name": [*names, *bare, "item"] if in_reviews else [*bare, *names, "item", *word_list("bare_titles")],
    }
    for name, attribute in domain.attributes.items():
        called = [name, *attribute.column, *word_lists("attribute_fields").get(name, ())]
        fields[name] = [*called, *(f"{each}s" for each in called)]
        if attribute.measured:
            fields[f"{name}_min"] = _filled_in("min_forms", tuple(called))
            fields[f"{name}_max"] = _filled_in("max_forms", tuple(called))
    general = word_lists("item_fields")
    if in_reviews:
        nouns = (*things(domain), *word_list("vague_things"))
        general = general | {field: _filled_in(f"{field}_forms", nouns) for field in ("link", "rating", "rating_count")}
    return fields | {field: names for field, names in general.items() if field not in fields}


def review_fields(domain: Definition) -> Names:
    ids, names = _naming(things(domain))
    return word_lists("review_fields") | {"item": [*ids, "item", *names]}


def familiar_names(*fields: Names) -> set[str]:
    return {" ".join(_words(name)) for each in fields for names in each.values() for name in names}


def match(
    dataset: Dataset,
    fields: Names,
    chosen: Mapping[str, str | None],
    taken: Iterable[str] = (),
    padding: Collection[str] = (),
    fit: Fit = lambda field, column: 1,
) -> dict[str, str]:
    """Field → column. `chosen` goes first, and a column serves one field.

    A heading may hold words of `padding` besides the field's name: "Hotel Address" is the address.
    """
    matched = {field: column for field, column in chosen.items() if column and field in fields}
    busy = {*matched.values(), *taken}
    wanted = {field: names for field, names in fields.items() if field not in chosen}
    candidates = {
        field: named(dataset.columns, names, () if field in word_list("unpadded_fields") else padding)
        for field, names in wanted.items()
    }
    # A column goes to the field that it names exactly, before one that it names with padding.
    for exactly in (True, False):
        for field, columns in candidates.items():
            if field in matched or not columns or (exactly and not named(columns, fields[field])):
                continue
            free = [column for column in columns if column not in busy]
            if best := _best(dataset, {column: suits for column in free if (suits := fit(field, column))}):
                matched[field] = best
                busy.add(best)
    return matched


def _best(dataset: Dataset, fits: Mapping[str, float]) -> str | None:
    """The first of those that fit best. One that is mostly empty yields to one that is not."""
    if len(fits) < 2:
        return next(iter(fits), None)
    filled = {column: sum(1 for _ in dataset.filled(column)) for column in fits}

    def worth(column: str) -> float:
        if not filled[column]:
            return 0
        return _SPARSE if 3 * filled[column] < max(filled.values()) else 1

    return max(fits, key=lambda column: fits[column] * worth(column))


def named(columns: Iterable[str], names: Sequence[str], padding: Collection[str] = ()) -> list[str]:
    """The columns that have one of `names`: exact ones first, then in the order of the names."""
    return list(_named(tuple(columns), tuple(names), frozenset(padding)))


@lru_cache(maxsize=1000)  # a program writes rows of one shape again and again
def _named(columns: tuple[str, ...], names: tuple[str, ...], padding: frozenset[str]) -> list[str]:
    exact, padded = _index(names, frozenset()), _index(names, padding)
    ranked = {}
    for column in columns:
        if found := exact.get(_core(column)):
            ranked[column] = (False, found[0].rank, 0)
            continue
        bare = _UNIT.sub("", column)
        for name in padded.get(_core(bare, padding), ()):
            if name.is_in(column_words(bare).split(), padding):
                ranked[column] = (True, name.rank, len(column))
                break
    return sorted(ranked, key=ranked.__getitem__)


class _Name(NamedTuple):
    rank: int
    words: list[str]

    def is_in(self, heading: list[str], padding: frozenset[str]) -> bool:
        """The padding that is part of a name, as in "hotel id", must be there. A name of nothing else comes last."""
        if padding.issuperset(self.words):
            return bool(self.words) and heading[-len(self.words) :] == self.words
        return padding.intersection(self.words) <= set(heading)


@lru_cache(maxsize=1000)
def _index(names: tuple[str, ...], padding: frozenset[str]) -> dict[str, list[_Name]]:
    index = defaultdict(list)
    for rank, name in enumerate(names):
        index[_core(name, padding)].append(_Name(rank, _words(name)))
    return dict(index)


@lru_cache(maxsize=20_000)
def _words(name: str) -> list[str]:
    """Nearly all of the thousands of known names are plain already."""
    return (name if _PLAIN.fullmatch(name) else column_words(name)).split()


def _core(name: str, padding: frozenset[str] = frozenset()) -> str:
    """Its words but for the padding, each once, run together."""
    words = _words(name)
    return "".join(dict.fromkeys([word for word in words if word not in padding])) if words else name.strip()


def is_filled(dataset: Dataset, column: str) -> bool:
    return next(dataset.filled(column), None) is not None


def find_column(dataset: Dataset, name: str) -> str | None:
    """By any spelling of its name. "categories/0" finds the list that it was a part of."""
    if name in dataset.columns:
        return name
    found = (
        column
        for spelling in (name, re.sub(r"/\d+$", "", name))
        for column in dataset.columns
        if _core(column) == _core(spelling)
    )
    return next(found, None)


def require_column(datasets: Sequence[Dataset], name: str) -> None:
    if not any(find_column(dataset, name) for dataset in datasets):
        raise unknown("column", name, {column for dataset in datasets for column in dataset.columns})


def cells(dataset: Dataset, column: str) -> list[str]:
    return [as_text(row.get(column)) for row in dataset.sample]


def no_column_for(dataset: Dataset, field: str) -> SentiRankError:
    listed = ", ".join(column[:_MOST_LISTED] for column in dataset.columns[:_MOST_LISTED] if column != OWNER_ROW)
    return SentiRankError(say(f"columns.no_{field}", path=dataset.name, columns=listed))
