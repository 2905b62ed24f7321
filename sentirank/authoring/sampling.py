"""Some of a file's English reviews, cut into sentences, with the stars that their writers gave."""

import random
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import islice, repeat
from pathlib import Path

from sentirank.domain.domain import Domain
from sentirank.ingest.texts import read_stars, read_texts
from sentirank.reading.language import language_of
from sentirank.reading.sentences import split_sentences
from sentirank.records.opinion import ENGLISH

MOST_SENTENCES = 1500
MOST_WITH_STARS = 3000  # a correlation needs a few hundred reviews
_MOST_REVIEWS = 20_000  # read from the file, to sample from


@dataclass
class Sample:
    sentences: list[str] = field(default_factory=list)
    """Each stands once."""
    reviews: list[list[int]] = field(default_factory=list)
    """Each one's places in `sentences`."""
    stars: list[dict[str, float]] = field(default_factory=list)
    """For each review, by what was rated. "" is the whole."""


def sample_for(domain: Domain, reviews: Path | None) -> Sample:
    """With no file, of the domain's own sample or its examples."""
    if reviews is None and domain.sample:
        reviews = next(domain.sample.glob("reviews.*"), None)
    return sample_file(reviews) if reviews else sample_texts(example.text for example in domain.examples)


def sample_file(reviews: Path) -> Sample:
    stars = list(islice(read_stars(reviews), _MOST_REVIEWS))
    texts = (text for _, text in islice(read_texts(reviews), _MOST_REVIEWS))
    return sample_texts(texts, stars) if any(stars) else sample_texts(texts)


def sample_texts(texts: Iterable[str], stars: list[dict[str, float]] | None = None) -> Sample:
    rated = list(zip(texts, stars or repeat({}), strict=False))
    random.Random(0).shuffle(rated)
    sample, places = Sample(), dict[str, int]()
    for text, own_stars in rated:
        room = (MOST_WITH_STARS if stars else MOST_SENTENCES) - len(places)
        if room <= 0:
            break
        if language_of(text) == ENGLISH:
            spans = split_sentences(text)[:room]
            sample.reviews.append([places.setdefault(text[start:end], len(places)) for start, end in spans])
            sample.stars.append(own_stars)
    sample.sentences = list(places)
    return sample
