"""A sentence that answers in the question's own words. "The bathroom is tiny but lovely" is tiny, praise or not."""

import re
from collections.abc import Callable

from sentirank.domain.spelling import singular
from sentirank.support.wording import Wording

_patterns = Wording("evidence")


def side_said_outright(question: str) -> Callable[[str], int]:
    """For "is the bathroom tiny?" and the like: 1 for a sentence that says so, -1 for one that says not, or 0."""
    patterns = _patterns["outright"]
    asked = next(filter(None, (re.fullmatch(each, question.strip(), re.I) for each in patterns["questions"])), None)
    if not asked:
        return lambda _: 0
    sides = _sides_of(asked["quality"].lower())
    parts = {"SUBJECT": re.escape(singular(asked["subject"].lower())), "QUALITY": "|".join(map(re.escape, sides))}
    statements = [
        re.compile(re.sub("|".join(parts), lambda part: parts[part[0]], each), re.I) for each in patterns["statements"]
    ]
    hedge, negation = (re.compile(patterns[name], re.I) for name in ("hedge", "negation"))

    def side(sentence: str) -> int:
        said = {
            sides.get(found["quality"].lower(), 0) * (-1 if negation.search(sentence, 0, found.start("quality")) else 1)
            for statement in statements
            for found in statement.finditer(sentence)
            if not hedge.search(sentence, 0, found.end())
        }
        return said.pop() if len(said) == 1 else 0

    return side


def _sides_of(quality: str) -> dict[str, int]:
    """1 for the word and those like it, and -1 for their opposites."""
    for scale in _patterns["outright"]["scales"]:
        ends = [end.split() for end in scale.split("/")]
        if any(quality in end for end in ends):
            return {word: 1 if quality in end else -1 for end in ends for word in end}
    return {quality: 1}
