"""Emoji that give a verdict, as words. The model's vocabulary has none of them, and reads "Food 🤮" as "Food"."""

import re

from sentirank.support.wording import Wording

_WORDS = {emoji: word for word, listed in Wording("reading")["emoji"].items() for emoji in listed.split()}
_STYLES = "\ufe0f\U0001f3fb-\U0001f3ff"  # colour, and skin tones
_RUN = re.compile(rf"([{''.join(_WORDS)}])(?:[{_STYLES}]|\s?\1)*")


def with_emoji_in_words(sentence: str) -> str:
    return sentence if sentence.isascii() else _RUN.sub(lambda run: f" {_WORDS[run[1]]}, ", sentence)
