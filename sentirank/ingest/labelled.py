"""Labelled text, from SemEval XML or any dataset."""

import json
import re
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path
from typing import Any

from sentirank.domain.spelling import column_words, plain
from sentirank.ingest.vocabulary import say, word_lists
from sentirank.records.labelled import Labelled
from sentirank.records.polarity import POLARITIES, combined
from sentirank.support.errors import SentiRankError


def read_labelled(path: Path, aspects: Collection[str] = ()) -> list[Labelled]:
    """Labels for anything but `aspects` are left out; a file with only such labels is an error."""
    names = {plain(aspect): aspect for aspect in aspects}
    rows, strangers = [], set()
    reader = _xml_rows(path) if path.suffix.lower() == ".xml" else _dataset_rows(path, names)
    for line, text, pairs, rest in reader:
        found: dict[str, list[str]] = {}
        for label, polarity in pairs:
            # "FOOD#PRICES" is about price, and "anecdotes/miscellaneous" about anecdotes.
            parts = [label, *re.split("[#/]", label)[::-1]]
            parts = [plain(part) for part in parts if plain(part) != "general" or len(parts) == 2]
            known = [names[key] for part in parts for key in (part, part.removesuffix("s")) if key in names]
            if known:
                found.setdefault(known[0], []).append(_polarity(polarity, path, line))
            else:
                strangers.add(label)
        rows.append(Labelled(text, {name: combined(each) for name, each in found.items()}, **rest))
    if aspects and strangers and not any(row.labels for row in rows):
        raise SentiRankError(
            say("labelled.other_domain", path=path, labels=", ".join(sorted(strangers)[:6]), aspects=", ".join(aspects))
        )
    return rows


Raw = Iterator[tuple[int, str, list[tuple[str, Any]], dict[str, Any]]]


def xml_sentences(path: Path) -> Iterator[Any]:
    from xml.etree import ElementTree

    from sentirank.support.documents import read_text

    try:
        root = ElementTree.fromstring(read_text(path).lstrip())
    except ElementTree.ParseError as error:
        raise SentiRankError(say("file.not_xml", path=path, cause=error)) from error
    return root.iter("sentence")


def _xml_rows(path: Path) -> Raw:
    for number, sentence in enumerate(xml_sentences(path), 1):
        marks = [mark.attrib for mark in sentence.iter()]
        pairs = [(mark["category"], mark.get("polarity")) for mark in marks if "category" in mark]
        terms = tuple(mark["term"] for mark in marks if "term" in mark)
        yield number, sentence.findtext("text", ""), pairs, {"terms": terms}


def _dataset_rows(path: Path, aspects: Collection[str]) -> Raw:
    """Labels stand in `labels`, in a column per aspect, or in `aspect` and `polarity` columns."""
    from sentirank.ingest import columns
    from sentirank.ingest.cells import as_list, as_text, missing, repaired
    from sentirank.ingest.datasets import MALFORMED
    from sentirank.ingest.formats import open_dataset
    from sentirank.ingest.nesting import just_reviews

    fields = {"text": word_lists("review_fields")["text"]} | word_lists("labelled_fields")
    dataset = just_reviews(open_dataset(path, {*columns.familiar_names(fields), *aspects}))
    named = columns.match(dataset, fields, {})
    if dataset.columns and "text" not in named:
        raise SentiRankError(say("labelled.no_text", path=path))
    long_form: dict[str, tuple[int, list[tuple[str, Any]]]] = {}
    for line, row in dataset.rows():
        if MALFORMED in row:
            raise SentiRankError(say("file.bad_row", path=path, line=line))
        cells = {name: row.get(column) for name, column in named.items()}
        if not (text := repaired(as_text(cells["text"]))):
            continue
        if "aspect" in named and "polarity" in named:
            pairs = long_form.setdefault(text, (line, []))[1]
            if not missing(cells["aspect"]):
                pairs.append((as_text(cells["aspect"]), cells["polarity"]))
            continue
        nested: dict[str, dict[str, Any]] = {"labels": {}, "categories": {}}
        for column, cell in row.items():
            group, dot, name = column.partition(".")
            if not missing(cell) and (group.lower() in nested if dot else column_words(column) in aspects):
                nested[group.lower() if dot else "labels"][name or column] = cell
        yield (
            line,
            text,
            [*nested["labels"].items(), *_written_pairs(cells.get("labels"))],
            {
                "unjudged": _unjudged(cells, aspects),
                "categories": nested["categories"],
                "terms": tuple(as_list(cells.get("terms"))),
            },
        )
    for text, (line, pairs) in long_form.items():
        yield line, text, pairs, {}


def _unjudged(cells: Mapping[str, Any], aspects: Collection[str]) -> frozenset[str]:
    """A row that lists what was `judged` says nothing of an aspect that is added later."""
    from sentirank.ingest.cells import as_list

    judged = as_list(cells.get("judged"))
    return frozenset(as_list(cells.get("unjudged"))) | (set(aspects) - set(judged) if judged else set())


def _written_pairs(cell: Any) -> list[tuple[str, Any]]:
    """From {"food": "positive"} or food=positive; service=negative, written in one cell."""
    text = cell if isinstance(cell, str) else json.dumps(cell)
    return re.findall(r"""(\w[\w #/]*?)["']?\s*[:=]\s*["']?([\w+-]+)""", text)


def _polarity(cell: Any, path: Path, line: int) -> str:
    name = str(cell).strip().lower().removesuffix(".0")
    in_full = (polarity for polarity, short in word_lists("polarities").items() if name in short)
    if (name := next(in_full, plain(name))) not in POLARITIES:
        raise SentiRankError(
            say("labelled.no_polarity", path=path, line=line, cell=cell, polarities=", ".join(POLARITIES))
        )
    return name
