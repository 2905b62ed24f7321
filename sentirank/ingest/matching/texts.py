"""Which columns hold what the guest wrote. An owner's reply is no review, and neither is a description."""

from collections.abc import Mapping
from itertools import islice

from sentirank.domain.spelling import column_words
from sentirank.ingest import columns
from sentirank.ingest.cells import as_text
from sentirank.ingest.contents import Judge, is_link, share, word_count
from sentirank.ingest.datasets import Dataset
from sentirank.ingest.vocabulary import Names, pattern, say, word_lists, word_set
from sentirank.support.errors import SentiRankError

_FEWEST_WORDS = 4  # on average, in a column that only its content shows to be the text
_RIVAL = 0.4  # a second column this long, against the first, could as well be the text
_LONGEST_HEADING = 4  # words
_JUDGED = 300  # cells
_COMPARED = 30  # characters


def match_reviews(dataset: Dataset, fields: Names, chosen: Mapping[str, str | None]) -> dict[str, str]:
    """Field → column, with "text" first. It is absent only where liked and disliked columns stand in for it."""
    others = {field: names for field, names in fields.items() if field != "text"}
    taken = [column] if (column := chosen.get("text")) else []
    matched = columns.match(dataset, others, chosen, taken, word_set("review_padding"), Judge(dataset, {}))
    text = chosen["text"] if "text" in chosen else _text_column(dataset, matched)
    if text and "text" in chosen:  # the whole of it, then, and not besides its parts
        matched = {
            field: column
            for field, column in matched.items()
            if field in chosen or not _is_part(dataset, field, column, text)
        }
    return ({"text": text} if text else {}) | {field: column for field, column in matched.items() if column != text}


def _is_part(dataset: Dataset, field: str, column: str, text: str) -> bool:
    return field == "translation" or (field in ("liked", "disliked") and _repeats(dataset, text, column))


def _text_column(dataset: Dataset, matched: Mapping[str, str]) -> str | None:
    free = [column for column in dataset.columns if column not in matched.values()]
    names, padding = word_lists("review_fields")["text"], word_set("review_padding")
    # "Review Text" is the text with padding, and so is "Guest Review".
    named = list(
        dict.fromkeys([*columns.named(free, names, padding), *columns.named(free, names, padding - set(names))])
    )
    lengths = {column: _mean_words(dataset, column) for column in free}
    halves = [matched[field] for field in ("liked", "disliked") if field in matched]
    worded = [
        column for column in named if lengths[column] and not any(_repeats(dataset, column, half) for half in halves)
    ]
    if halves and not worded:
        return None
    unnamed = [column for column in free if column not in named and _may_be_text(dataset, column, lengths[column])]
    labels_only = all(lengths[column] < 2 and not _is_varied(dataset, column) for column in worded)
    likely = sorted(unnamed if unnamed and labels_only else worded, key=lambda column: -lengths[column])
    if not likely:
        return _last_resort(dataset, named, matched)
    best = likely[0]
    for rival in likely[1:]:
        if lengths[rival] > max(2, _RIVAL * lengths[best]) and not _repeats(dataset, best, rival):
            raise SentiRankError(say("columns.two_texts", path=dataset.name, first=best, second=rival))
    if best not in named and len(best.split()) > _LONGEST_HEADING:
        raise SentiRankError(say("columns.no_header", path=dataset.name, cell=best[:50]))
    return best


def _last_resort(dataset: Dataset, named: list[str], matched: Mapping[str, str]) -> str:
    """A column of the right name with nothing in it, so that its rows are counted as empty; or the translation."""
    empty = [column for column in named if column == "text" or not columns.is_filled(dataset, column)]
    if found := matched.get("translation") or next(iter(empty), None):
        return found
    raise columns.no_column_for(dataset, "text")


def _may_be_text(dataset: Dataset, column: str, length: float) -> bool:
    return (
        length >= _FEWEST_WORDS
        and not pattern("not_a_review").search(column_words(column))
        and _is_varied(dataset, column)
    )


def _mean_words(dataset: Dataset, column: str) -> float:
    """0 for a column of numbers or links."""
    cells = list(islice(dataset.filled(column), _JUDGED))
    worded = share(cells, lambda cell: not is_link(cell) and any(map(str.isalpha, as_text(cell))))
    return sum(map(word_count, cells)) / len(cells) if worded >= 0.5 else 0.0


def _is_varied(dataset: Dataset, column: str) -> bool:
    cells = [as_text(cell) for cell in dataset.filled(column)]
    return 4 * len(set(cells)) > len(cells)


def _repeats(dataset: Dataset, whole: str, part: str) -> bool:
    """Whether one column's texts mostly hold the start of another's."""
    pairs = [(as_text(row.get(whole)).lower(), as_text(row.get(part)).lower()) for row in dataset.sample[:_JUDGED]]
    return share([start[:_COMPARED].rstrip(". …") in text for text, start in pairs if text and start], bool) > 0.5
