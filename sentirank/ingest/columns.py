"""Which column holds which field: by `--map`, then by layout, then by name and content."""

from collections.abc import Iterable, Mapping, Sequence

from sentirank.domain.schema import Definition
from sentirank.domain.spelling import column_words, plain, stems
from sentirank.ingest.cells import as_text
from sentirank.ingest.datasets import Dataset
from sentirank.ingest.vocabulary import Names, say, word_list, word_lists
from sentirank.support.errors import SentiRankError, unknown

TAGS = word_list("tags")


def _naming(domain: Definition) -> tuple[list[str], list[str]]:
    """Column names for an item's id, and for its name."""
    things = [*map(plain, domain.nouns), *stems(domain.name), *word_list("things")]
    ids = [f"{thing} {kind}" for kind in ("id", "code") for thing in things] + ["asin", "sku"]
    return ids, [form.format(thing) for form in ("{} name", "{}", "{} title") for thing in things]


def item_fields(domain: Definition, in_reviews: bool = False) -> Names:
    """In a file of reviews, a bare "id", "title", "rating" or "url" is the review's own."""
    ids, names = _naming(domain)
    fields = {
        "id": ids if in_reviews else ["id", *ids],
        "name": [*names, "name"] if in_reviews else ["name", *names, "title"],
    }
    for name, attribute in domain.attributes.items():
        called = [column_words(each) for each in (name, *attribute.column)]
        fields[name] = [*called, *(f"{each}s" for each in called)]
        if attribute.measured:
            fields[f"{name}_min"] = [f.format(each) for each in called for f in ("min {}", "{} min")]
            fields[f"{name}_max"] = [f.format(each) for each in called for f in ("max {}", "{} max")]
    general = {field: names for field, names in word_lists("item_fields").items() if field not in fields}
    if in_reviews:
        general |= {"link": [], "rating": ["average rating", "avg rating"], "rating_count": []}
    return fields | general


def review_fields(domain: Definition) -> Names:
    ids, names = _naming(domain)
    return word_lists("review_fields") | {"item": [*ids, *names, "name"]}


def familiar_names(*fields: Names) -> set[str]:
    return {name for each in fields for names in each.values() for name in names}


def match(
    dataset: Dataset, fields: Names, chosen: Mapping[str, str | None], taken: Iterable[str] = ()
) -> dict[str, str]:
    """Field → column. `chosen` goes first, and a column serves one field."""
    matched = {field: column for field, column in chosen.items() if column and field in fields}
    free = [column for column in dataset.columns if column not in {*matched.values(), *taken}]
    for fits in (_is_named, _starts_or_ends_with):
        for field, names in fields.items():
            if field not in matched and field not in chosen:
                found = [column for name in names for column in free if fits(column, name)]
                if found:
                    matched[field] = next((c for c in found if any(cells(dataset, c))), found[0])
                    free.remove(matched[field])
    return matched


def _is_named(column: str, name: str) -> bool:
    return column_words(column).replace(" ", "") == name.replace(" ", "")


def _starts_or_ends_with(column: str, name: str) -> bool:
    """ "Price (USD)" is the price and "Hotel Address" the address; "original price" is neither."""
    first, _, rest = column_words(column).partition(" ")
    owner = first in (*word_list("things"), "hotel", "restaurant", "phone", "attributes") and rest == name
    before_unit = column.partition("(")[0].partition("[")[0]
    with_currency = first == name and rest.removeprefix("in ") in ("usd", "eur", "gbp", "inr")
    return (owner and name not in ("id", "title", "rating", "score")) or with_currency or _is_named(before_unit, name)


def find_column(dataset: Dataset, name: str) -> str | None:
    if name in dataset.columns:
        return name
    return next((column for column in dataset.columns if _is_named(column, column_words(name))), None)


def require_column(datasets: Sequence[Dataset], name: str) -> None:
    if not any(find_column(dataset, name) for dataset in datasets):
        raise unknown("column", name, {column for dataset in datasets for column in dataset.columns})


def cells(dataset: Dataset, column: str) -> list[str]:
    return [as_text(row.get(column)) for row in dataset.sample]


def text_column(dataset: Dataset, matched: Mapping[str, str], chosen: bool) -> str | None:
    """The review text's column, or None where liked and disliked columns stand in for it."""
    words = {column: _mean_words(dataset, column) for column in dataset.columns}
    named = [c for c in dataset.columns if any(_is_named(c, name) for name in word_lists("review_fields")["text"])]
    if chosen or (not named and {"liked", "disliked"} & matched.keys()):
        return matched.get("text")
    others = [c for c in dataset.columns if c not in matched.values() and words[c] >= 4]
    likely = sorted(named or others, key=lambda column: -words[column])
    if not likely:
        raise SentiRankError(say("columns.no_text", path=dataset.name, columns=_listed(dataset)))
    if len(likely) > 1 and words[likely[1]] > max(2, 0.4 * words[likely[0]]):
        raise SentiRankError(say("columns.two_texts", path=dataset.name, first=likely[0], second=likely[1]))
    if not named and len(likely[0].split()) > 4:
        raise SentiRankError(say("columns.no_header", path=dataset.name, cell=likely[0][:50]))
    return likely[0]


def no_column_for(dataset: Dataset, field: str) -> SentiRankError:
    return SentiRankError(say(f"columns.no_{field}", path=dataset.name, columns=_listed(dataset)))


def _listed(dataset: Dataset) -> str:
    return ", ".join(column[:40] for column in dataset.columns[:40])


def _mean_words(dataset: Dataset, column: str) -> float:
    filled = [cell for cell in cells(dataset, column) if cell]
    varied = 4 * len(set(filled)) > len(filled) or any(
        _is_named(column, n) for n in word_lists("review_fields")["text"]
    )
    return sum(cell.count(" ") + 1 for cell in filled) / len(filled) if filled and varied else 0.0
