"""A language model's marks on the real sentences that an earlier head found for each of the project's own subjects.

Most do not bear on the subject, so they teach where its edge lies. The sentences are not ours to give out, so each is
known by a checksum.
"""

from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from sentirank.training.recipe.corrections import checksum

_FOLDER = Path(__file__).with_name("judged")

Judgements = dict[tuple[str, str], dict[str, str]]
"""By a block's title and its first question: each sentence's mark."""


def judgements_in(sentences: Iterable[str]) -> Judgements:
    known = {checksum(text): text for text in sentences}
    judgements: Judgements = defaultdict(dict)
    for file in sorted(_FOLDER.glob("*.txt")):
        _heading, *lines = file.read_text(encoding="utf-8").splitlines()
        for title, question, marked in (line.split(" | ") for line in lines):
            judgements[title, question] = {known[each[1:]]: each[0] for each in marked.split() if each[1:] in known}
    return judgements
