"""The project's own fictional, model-labelled review sentences. Their format is in the README beside them."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from fnmatch import fnmatch
from importlib.resources import files
from typing import NamedTuple

from sentirank.domain.domain import Domain
from sentirank.reading.descriptions import Described
from sentirank.records.labelled import Labelled
from sentirank.records.opinion import ENGLISH
from sentirank.support.wording import LANGUAGE, PROMPTS
from sentirank.training.corpus import Category, Source

DRILLS = "reviews/drills"
_POLARITIES = {"+": "positive", "-": "negative", "=": "neutral", "~": "conflict"}


class Block(NamedTuple):
    domain: str
    language: str
    aspects: dict[str, Described]  # none for a built-in domain
    rows: list[Labelled]


def blocks_in(folder: str, name: str = "") -> list[Block]:
    """Of the files whose names begin with `name`."""
    inside = sorted((files(PROMPTS) / LANGUAGE / folder).iterdir(), key=str)
    texts = [file.read_text(encoding="utf-8") for file in inside if fnmatch(file.name, f"{name}*.txt")]
    return [_block(part.splitlines()) for text in texts for part in re.split(r"^= ", text, flags=re.M)[1:]]


def _block(lines: list[str]) -> Block:
    domain, _, language = lines[0].strip().partition(" ")
    block = Block(domain, language or ENGLISH, {}, [])
    for line in lines[1:]:
        if line.startswith(": "):
            name, description, *synonyms = (cell.strip() for cell in line.removeprefix(": ").split("|"))
            block.aspects[name] = Category(
                description, [word for cell in synonyms for word in cell.split(", ") if word]
            )
        elif line.strip() and not line.startswith("# "):
            text, marked = line.split("|")
            block.rows.append(Labelled(text.strip(), labels_in(marked)))
    return block


def labels_in(marked: str) -> dict[str, str]:
    """From "food+ service-"."""
    return {mark[:-1]: _POLARITIES[mark[-1]] for mark in marked.split()}


def written_sources(
    domains: Mapping[str, Domain], english: bool, passes: float = 1.0, folder: str = "reviews"
) -> Iterator[Source]:
    """A source for each domain, with its sentences in English or with those in all other languages.

    In a built-in domain the public sets define the labels, so these are no reference: the English model gives them an
    offset for their own habits.
    """
    by_domain = defaultdict(list)
    for block in blocks_in(folder):
        if (block.language == ENGLISH) == english:
            by_domain[block.domain].append(block)
    for name, blocks in by_domain.items():
        aspects = domains[name].aspects if name in domains else blocks[0].aspects
        rows = [row for block in blocks for row in block.rows]
        yield Source(f"written/{name}", aspects, rows, name not in domains, share=passes, spliced=False)
