"""A sentence that answers in the question's own words. "The bathroom is tiny but lovely" is tiny, praise or not."""

import re
from collections.abc import Callable, Iterable

from sentirank.domain.spelling import singular
from sentirank.support.wording import Wording

_patterns = Wording("evidence")


def side_said_outright(question: str) -> Callable[[str], int] | None:
    """For "is the bathroom tiny?" and the like: 1 for a sentence that says so, -1 for one that says not, or 0."""
    patterns = _patterns["outright"]
    asked = next(filter(None, (re.fullmatch(each, question.strip(), re.I) for each in patterns["questions"])), None)
    if not asked:
        return None
    sides = _sides_of(asked["quality"].lower())
    statements = _statements(asked.groupdict().get("subject"), sides)
    hedge, negation = (re.compile(patterns[name], re.I) for name in ("hedge", "negation"))
    any_quality = re.compile(_any_of(sides), re.I)

    def side_of(found: re.Match[str]) -> int:
        stated = sides.get(found["quality"].lower(), 0)
        if not (negated := negation.search(found.string, 0, found.start("quality"))):
            return stated
        return -stated if negated.end(1) > found.start() else 0  # "we couldn't talk it was so loud"

    def side(sentence: str) -> int:
        if not any_quality.search(sentence):  # most hold none of the words, and this is quicker
            return 0
        said = {
            side_of(found)
            for statement in statements
            for found in statement.finditer(sentence)
            if not hedge.search(sentence, 0, found.end())
        }
        return said.pop() if len(said) == 1 else 0

    return side


def _statements(subject: str | None, qualities: Iterable[str]) -> list[re.Pattern[str]]:
    """A question with no subject is about the place itself."""
    patterns = _patterns["outright"]
    subjects = [singular(subject.lower())] if subject else patterns["the_place"].split()
    parts = {"SUBJECT": _any_of(subjects), "QUALITY": _any_of(qualities)}
    shapes = patterns["statements"] if subject else [*patterns["statements"], patterns["of_the_place"]]
    return [re.compile(re.sub("|".join(parts), lambda part: parts[part[0]], shape), re.I) for shape in shapes]


def _any_of(words: Iterable[str]) -> str:
    return f"(?:{'|'.join(map(re.escape, words))})"


def _sides_of(quality: str) -> dict[str, int]:
    """1 for the word and those like it, and -1 for their opposites."""
    for scale in _patterns["outright"]["scales"]:
        ends = [end.split() for end in scale.split("/")]
        if any(quality in end for end in ends):
            return {word: 1 if quality in end else -1 for end in ends for word in end}
    return {quality: 1}
