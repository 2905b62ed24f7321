"""A sentence as the models take it: emoji that give a verdict become words, and shouting becomes lower case."""

import re

from sentirank.support.wording import Wording

_WORDS = {emoji: word for word, listed in Wording("reading")["emoji"].items() for emoji in listed.split()}
_STYLES = "\ufe0f\U0001f3fb-\U0001f3ff"  # colour, and skin tones
_RUN = re.compile(rf"([{''.join(_WORDS)}])(?:[{_STYLES}]|\s?\1)*")


def respelled(sentence: str) -> str:
    if sentence.isupper():
        sentence = sentence.lower()
    return sentence if sentence.isascii() else _RUN.sub(lambda run: f" {_WORDS[run[1]]}, ", sentence)
