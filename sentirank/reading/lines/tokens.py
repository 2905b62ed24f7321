"""Words as the model's tokens."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from sentirank.reading.lines.labels import NO_HINT, PHRASE_HINT
from sentirank.reading.lines.words import split

LONGEST_WORD = 6  # tokens; the rest of a longer one adds nothing
LONGEST_PHRASE = 16  # words
SHORTEST_ROOT = 4  # letters


class Tokens(NamedTuple):
    ids: list[int]
    hints: list[int]
    firsts: list[int]
    """Where each word begins."""


class Speller:
    def __init__(self, tokenizer: Any) -> None:
        self._tokenizer = tokenizer
        self._opening, self._closing, self._unknown = map(tokenizer.token_to_id, ("[CLS]", "[SEP]", "[UNK]"))

    def line(self, words: Sequence[str], hints: Sequence[int]) -> Tokens:
        tokens = Tokens([self._opening], [NO_HINT], [])
        for word, hint in zip(words, hints, strict=True):
            ids = self._tokenizer.encode(word, add_special_tokens=False).ids[:LONGEST_WORD] or [self._unknown]
            tokens.firsts.append(len(tokens.ids))
            tokens.ids.extend(ids)
            tokens.hints.extend([hint] * len(ids))
        return Tokens([*tokens.ids, self._closing], [*tokens.hints, NO_HINT], tokens.firsts)

    def phrase(self, text: str) -> Tokens:
        """A phrase alone, marked so that the model gives its meaning and not its role."""
        words = [word.text for word in split(text)[:LONGEST_PHRASE]]
        tokens = self.line(words, [NO_HINT] * len(words))
        return tokens._replace(hints=[PHRASE_HINT] * len(tokens.ids))

    def is_word(self, word: str) -> bool:
        """Whether it is an everyday English word, or a form of one."""
        forms = [word, word + "s"]
        for ending in ("ed", "ing", "er", "est", "ly", "y"):
            if word.endswith(ending) and len(root := word.removesuffix(ending)) >= SHORTEST_ROOT:
                forms += [root, root + "e"]
        return any(self._tokenizer.token_to_id(form) is not None for form in forms)
