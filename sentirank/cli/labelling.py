"""The labelling loop: a sentence, one aspect, one key."""

import re
import shutil
import sys
import textwrap
from contextlib import suppress
from typing import TYPE_CHECKING

import typer

from sentirank.cli.output import print_lines
from sentirank.support.errors import SentiRankError, unknown
from sentirank.support.wording import Wording

if TYPE_CHECKING:
    from sentirank.authoring.teaching import Labelling, Question
    from sentirank.reading.examples import Gain

say = Wording("cli")

_SIGNS = {"+": "positive", "-": "negative", "=": "neutral", "?": "conflict"}
_SIGN_OF = {polarity: sign for sign, polarity in _SIGNS.items()}
_ANSWERS_BETWEEN_GAINS = 10

Answer = tuple[dict[str, str], list[str]]
"""Labels, and the aspects that were judged."""


def ask_questions(lesson: "Labelling", aspects: list[str], most: int) -> int:
    """Returns how many were answered."""
    numbered = ", ".join(f"{number} {name}" for number, name in enumerate(aspects, 1))
    _show([say("label.instructions", aspects=numbered, first=aspects[0])])
    done = 0
    with suppress(EOFError, KeyboardInterrupt):
        while done < most and (question := lesson.next()):
            _show(["", question.sentence])
            if answer := _answer(question, aspects):
                lesson.record(question.sentence, *answer)
                done += 1
                if done % _ANSWERS_BETWEEN_GAINS == 0 and done < most:
                    _show(["", gain_line(lesson.gain)])
    return done


def gain_line(gain: "Gain | None") -> str:
    if gain is None:
        return say("label.too_few")
    return say("label.gain" if gain.pays else "label.no_gain", margin=gain.margin, **gain._asdict())


def _answer(question: "Question", aspects: list[str]) -> Answer | None:
    """None to skip. To stop is the end of the input."""
    keys = say["label_keys"]
    guess = " ".join(aspect + _SIGN_OF[polarity] for aspect, polarity in question.guess.items()) or say("domain.none")
    while True:
        typed = _key(say("label.question", guess=guess, aspect=question.aspect))
        if typed.lower() in keys["edit"]:
            typed = input(say("label.all_labels")).strip() or keys["none"][0]
        if not typed:
            return question.guess, aspects
        if typed in _SIGNS:
            return {question.aspect: _SIGNS[typed]}, [question.aspect]
        if typed.lower() in keys["not_this"]:
            return {}, [question.aspect]
        if typed.lower() in keys["none"]:
            return {}, aspects
        if typed.lower() in keys["skip"]:
            return None
        if typed.lower() in keys["stop"]:
            raise EOFError
        try:
            return _typed_labels(typed, aspects), aspects
        except SentiRankError as error:
            _show([str(error)])


def _show(paragraphs: list[str]) -> None:
    width = shutil.get_terminal_size().columns if sys.stdout.isatty() else sys.maxsize
    print_lines(textwrap.fill(line, width) for each in paragraphs for line in each.split("\n"))


def _key(prompt: str) -> str:
    """From a terminal one key, and from a pipe one line."""
    if not sys.stdin.isatty():
        return input(prompt).strip()
    print(prompt, end="", flush=True)
    key = typer.getchar().strip()
    print_lines([key])
    return key


def _typed_labels(line: str, names: list[str]) -> dict[str, str]:
    if not re.fullmatch(r"(?:\w[\w ]*[-+=?][\s,]*)+", line):
        raise SentiRankError(say("label.needs_sign", first=names[0]))
    return {_aspect(word.strip(), names): _SIGNS[sign] for word, sign in re.findall(r"(\w[\w ]*)([-+=?])", line)}


def _aspect(word: str, names: list[str]) -> str:
    found = [name for number, name in enumerate(names, 1) if word in (str(number), name)]
    found = found or [name for name in names if name.lower().startswith(word.lower())]
    if len(found) != 1:
        raise unknown("aspect", word, names)
    return found[0]
