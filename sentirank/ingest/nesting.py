"""What a flat file hides: lists and objects in a cell or spread over columns, and reviews inside their items."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from typing import Any

from sentirank.domain.spelling import column_words
from sentirank.ingest.cells import as_text, decoded, missing
from sentirank.ingest.columns import named
from sentirank.ingest.contents import is_link, share, word_count
from sentirank.ingest.datasets import DEEPEST_NESTING, OWNER_ROW, Dataset, Row, Rows, flat
from sentirank.ingest.vocabulary import pattern, say, word_lists, word_set
from sentirank.ingest.weekdays import is_weekday

Path = tuple[str | int, ...]

OWNER = say("columns.owner")  # the column that ties a nested review to the row that held it
_JUDGED = 20  # cells
_FEWEST_WORDS = 3  # of a text that is a review, and not a tag
_INDEXED = re.compile(r"/\d+(?:/|$)|\[\d+\]|\.\d+\.\D")
_WRITTEN_OUT = re.compile(r"""\[\s*[{(\[]|\{\s*u?["']""")


def unflattened(dataset: Dataset) -> Dataset:
    """A CSV export gets the columns that the same export has in JSON."""
    if written_out := [column for column in dataset.columns if _is_written_out(dataset, column)]:
        name = dataset.name
        dataset = dataset.changed(lambda row: flat(row | {c: decoded(row[c]) for c in written_out if c in row}, name))
    if wrapped := [column for column in dataset.columns if _holds_single_values(dataset, column)]:
        dataset = dataset.changed(
            lambda row: row | {column: _unwrapped(row[column]) for column in wrapped if column in row}
        )
    if paths := _paths(dataset.columns):
        dataset = dataset.changed(lambda row: _rebuilt(row, paths))
    return dataset


def with_days_joined(dataset: Dataset) -> Dataset:
    """A column for each day of the week becomes one column of hours."""
    groups: dict[str, dict[str, str]] = defaultdict(dict)
    for column in dataset.columns:
        if split := _day_in(column):
            heading, day = split
            groups[heading or "hours"][column] = day
    if not (groups := {heading: days for heading, days in groups.items() if not _is_taken(dataset, heading, days)}):
        return dataset
    parts = {column for days in groups.values() for column in days}

    def joined(row: Row) -> Row:
        weeks = {
            heading: {day: row[c] for c, day in days.items() if not missing(row.get(c))}
            for heading, days in groups.items()
        }
        return {c: cell for c, cell in row.items() if c not in parts} | {
            h: week or row.get(h, "") for h, week in weeks.items()
        }

    return dataset.changed(joined)


def nested_reviews(dataset: Dataset) -> list[str]:
    """The columns that hold lists of reviews, the fullest first."""
    sizes = Counter[str]()
    for column in dataset.columns:
        if pattern("list_of_reviews").search(column_words(column)):
            reviews = [
                review
                for cell in islice(dataset.filled(column), 10 * _JUDGED)
                for review in _reviews_in(cell, dataset.name)
            ]
            if any(map(_has_prose, reviews)) or (reviews and column == "reviews"):
                sizes[column] = len(reviews)
    lists = [column for column, _ in sizes.most_common()]
    texts = [column for column in lists if _lists_texts(dataset, column)]
    # Lists of texts beside the row's own writer are the paragraphs of one review.
    writers = named(dataset.columns, word_lists("review_fields")["author"], word_set("review_padding"))
    if any(not _lists_texts(dataset, column) for column in writers):
        return [column for column in lists if column not in texts]
    return [column for column in lists if column not in texts or column == _longest(dataset, texts)]


def reviews_under(dataset: Dataset, lists: list[str], owner: str | None = None) -> Dataset:
    """The reviews in those columns. With `owner`, each also has that cell of its row, and the row's place."""
    alone = len(dataset.sample) == 1
    beside = {column: parallel_lists(dataset, column) for column in lists}

    def rows() -> Rows:
        for place, (line, row) in enumerate(dataset.rows()):
            ties = {OWNER: row.get(owner), OWNER_ROW: place} if owner else {}
            reviews = (review for column in lists for review in _zipped(row, column, beside[column], dataset.name))
            for number, review in enumerate(reviews, 1):
                yield number if alone else line, review | ties

    return Dataset(dataset.name, rows, () if owner else dataset.notes)


def parallel_lists(dataset: Dataset, texts: str) -> list[str]:
    """Columns that list each text's stars or date, in the same order."""
    if not _lists_texts(dataset, texts):
        return []
    rows = [row for row in dataset.sample[: 5 * _JUDGED] if _length(row.get(texts)) > 1]

    def keeps_step(column: str) -> bool:
        return share(rows, lambda row: _length(row.get(column)) == _length(row[texts])) > 0.8

    return [column for column in dataset.columns if column != texts and keeps_step(column)]


def _length(cell: Any) -> int:
    return len(listed) if isinstance(listed := decoded(cell), list) else 0


def _zipped(row: Row, column: str, beside: list[str], source: str) -> Iterator[Row]:
    reviews = list(_reviews_in(row.get(column), source))
    lists = {other: decoded(row[other]) for other in beside if reviews and _length(row.get(other)) == len(reviews)}
    for place, review in enumerate(reviews):
        yield review | {other: cells[place] for other, cells in lists.items()}


def just_reviews(dataset: Dataset) -> Dataset:
    lists = nested_reviews(dataset)
    return reviews_under(dataset, lists) if lists else dataset


def _reviews_in(cell: Any, source: str) -> Iterator[Row]:
    listed = decoded(cell)
    for entry in listed if isinstance(listed, list) else ():
        if isinstance(entry, list | tuple):
            yield {say("file.unnamed_column", number=number): part for number, part in enumerate(entry, 1)}
        else:
            yield {"text": entry} if isinstance(entry, str) else flat(entry, source)


def _lists_texts(dataset: Dataset, column: str) -> bool:
    cells = map(decoded, islice(dataset.filled(column), _JUDGED))
    return any(isinstance(cell, list) and cell and all(isinstance(entry, str) for entry in cell) for cell in cells)


def _longest(dataset: Dataset, columns: list[str]) -> str:
    return max(columns, key=lambda column: sum(len(str(cell)) for cell in dataset.filled(column)))


def _has_prose(review: Row) -> bool:
    return any(map(_is_prose, review.values()))


def _holds_single_values(dataset: Dataset, column: str) -> bool:
    """Scrapy puts every value in a list: ["4.5"]. Names and tags may stay there, but a number or a date may not."""
    cells = [decoded(cell) for cell in islice(dataset.filled(column), 5 * _JUDGED)]
    if not cells or not all(isinstance(cell, list) and len(cell) <= 1 for cell in cells):
        return False
    values = [value for cell in cells for value in cell]
    is_reviews = pattern("list_of_reviews").search(column_words(column)) and share(values, _is_prose) > 0.5
    return not is_reviews and not any(isinstance(value, list | dict | tuple) for value in values)


def _unwrapped(cell: Any) -> Any:
    values = decoded(cell)
    return next(iter(values), "") if isinstance(values, list) and len(values) <= 1 else cell


def _is_prose(cell: Any) -> bool:
    return isinstance(cell, str) and word_count(cell) >= _FEWEST_WORDS and not is_link(cell)


def _is_written_out(dataset: Dataset, column: str) -> bool:
    cells = list(islice(dataset.filled(column), _JUDGED))
    if "." in column and any(str(cell).startswith("{") for cell in cells):
        return False  # the source itself keeps it as text, as Yelp does its attributes
    return (
        share(cells, lambda cell: isinstance(cell, str) and _WRITTEN_OUT.match(cell) and decoded(cell) is not cell)
        > 0.5
    )


def _paths(columns: list[str]) -> dict[str, tuple[str, Path]]:
    """For "reviews/0/text" and "place/name": the column that it becomes, and the way into that column's list."""
    groups = Counter(column.partition("/")[0] for column in columns if re.fullmatch(r"\w+(?:/\w+)+", column))
    numbered = [found for column in columns if (found := pattern("numbered_review").fullmatch(column))]
    paths: dict[str, tuple[str, Path]] = {}
    if len({found["number"] for found in numbered}) > 1:
        paths = {found.string: ("reviews", (int(found["number"]), found["key"] or "text")) for found in numbered}
    for column in columns:
        if column not in paths and (_INDEXED.search(column) or groups[column.partition("/")[0]] > 1):
            first, *others = re.split(r"/|\[(?=\d+\])|(?<=\d)\]\.?|\.(?=\d+\.)|(?<=\d)\.", column.removesuffix("]"))
            steps = [first, *(int(step) if step.isdecimal() else step for step in others[:DEEPEST_NESTING] if step)]
            keys = next((place for place, step in enumerate(steps) if isinstance(step, int)), len(steps))
            paths[column] = (".".join(map(str, steps[:keys])), tuple(steps[keys:]))
    return paths


def _rebuilt(row: Row, paths: dict[str, tuple[str, Path]]) -> Row:
    rebuilt: Row = {}
    trees: Row = {}
    for column, cell in row.items():
        name, path = paths.get(column) or (column, ())
        if not path:
            rebuilt[name] = cell
        elif cell != "" and cell is not None:
            *way, last = path
            branch = trees.setdefault(name, {})
            for step in way:
                if not isinstance(branch.get(step), dict):
                    branch[step] = {}
                branch = branch[step]
            branch.setdefault(last, cell)
    for name, tree in trees.items():
        # "reviews" may be a count, beside the reviews themselves.
        rebuilt[name if missing(rebuilt.get(name)) else say("columns.listed", column=name)] = _listed(tree)
    return rebuilt


def _listed(tree: Any) -> Any:
    if not isinstance(tree, dict):
        return tree
    if all(isinstance(key, int) for key in tree):
        return [_listed(tree[key]) for key in sorted(tree)]
    return {key: _listed(branch) for key, branch in tree.items()}


@lru_cache(maxsize=10_000)
def _day_in(column: str) -> tuple[str, str] | None:
    """What else the heading says, and the day: ("hours", "Monday") for "hours.Monday"."""
    heading, _, day = column.rpartition(".")
    if heading and pattern("hours_heading").search(heading) and (pattern("sitting").fullmatch(day) or is_weekday(day)):
        return heading, day
    found = pattern("day_column").fullmatch(column)
    return ("", found["day"]) if found else None


def _is_taken(dataset: Dataset, heading: str, days: dict[str, str]) -> bool:
    """A heading that has text of its own keeps it, and days that hold no times are something else."""
    timed = (
        re.search(r"\d\D+\d|24", as_text(cell)) for column in days for cell in islice(dataset.filled(column), _JUDGED)
    )
    return not any(timed) or any(isinstance(cell, str) for cell in dataset.filled(heading))
