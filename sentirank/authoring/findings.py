"""A survey in words. Each finding comes with its cure."""

from collections.abc import Iterator

from sentirank.authoring.survey import Agreement, Mentions, Survey
from sentirank.support.text import printable, shortened
from sentirank.support.wording import Wording

say = Wording("authoring")

_SHOWN_CHARACTERS = 140  # of a sentence
_WEAK_AGREEMENT = 0.3  # one review's stars and words seldom go past 0.7


def mention_lines(survey: Survey) -> Iterator[str]:
    for aspect, mentions in survey.mentions.items():
        heading, *examples = lines_about(mentions)
        yield from ("", f"{aspect}: {heading}", *examples)


def lines_about(mentions: Mentions) -> list[str]:
    if not mentions.total:
        return [say("check.never_mentioned")]
    examples = [f"  {polarity:<8}  {_shortened(sentence)}" for polarity, sentence in mentions.examples]
    return [say("check.mentioned", share=mentions.share), *examples]


def coverage_lines(survey: Survey) -> Iterator[str]:
    yield say("check.uncovered", share=survey.uncovered)
    for name, description, total, example in survey.suggestions():
        owner = survey.aspect_named(name)
        key = "check.widen" if owner else "check.add"
        yield say(key, name=owner or name, description=description, count=total, example=_shortened(example))


def finding_lines(survey: Survey) -> Iterator[str]:
    yield from coverage_lines(survey)
    for overlap in survey.overlaps():
        yield say("check.overlap", **overlap._asdict())
    yield from map(_on_agreement, survey.agreements())


def _on_agreement(found: Agreement) -> str:
    if found.rated and found.aspect is None:
        return say("check.rated_but_missing", rated=found.rated)
    subject = found.aspect or say("check.the_whole")
    if found.pearson is None:
        return say("check.too_few_rated", subject=subject, count=found.reviews)
    line = say("check.agreement", subject=subject, pearson=found.pearson, count=found.reviews)
    return line if found.pearson >= _WEAK_AGREEMENT else f"{line} {say('check.weak_agreement')}"


def _shortened(sentence: str) -> str:
    return printable(shortened(sentence, _SHOWN_CHARACTERS))
