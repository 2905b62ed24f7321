"""Fewer tokens: in a multilingual vocabulary, and in each sentence."""

import json
import math
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from heapq import nlargest
from operator import itemgetter

from tokenizers import Regex, Tokenizer, normalizers, processors

_WORDS_PER_LANGUAGE = 30_000
_CAPITALISED_SHARE = 0.3  # of a word's uses; the lists are in lower case
_TEXTS_WEIGHT = 20  # the training text counts as so many languages
_PRIOR_WEIGHT = 5  # of a token's chance in all the backbone's languages, beside its share of one of ours


def without_closing_tokens(tokenizer: Tokenizer) -> None:
    """A sentence's full stop and closing mark say nothing, and are a tenth of its tokens."""
    opening = tokenizer.encode("")
    tokenizer.post_processor = processors.TemplateProcessing(
        single=f"{opening.tokens[0]} $A", special_tokens=[(opening.tokens[0], opening.ids[0])]
    )
    full_stop = normalizers.Replace(Regex(r"(?<!\.)[.。।]\z"), "")
    tokenizer.normalizer = normalizers.Sequence([full_stop, tokenizer.normalizer])


def trimmed(
    tokenizer: Tokenizer, size: int, texts: Sequence[str], languages: Iterable[str], scripts: Collection[str]
) -> tuple[Tokenizer, list[int]]:
    """A Unigram tokenizer with the tokens most used in `languages` and in `texts`, and their former ids."""
    described = json.loads(tokenizer.to_str())
    pieces = described["model"]["vocab"]
    uses = _uses(tokenizer, languages)
    in_texts = Counter(token for encoding in tokenizer.encode_batch_fast(list(texts)) for token in encoding.ids)
    weight = _TEXTS_WEIGHT / in_texts.total()
    uses.update({token: count * weight for token, count in in_texts.items()})
    needed = set(range(described["model"]["unk_id"] + 1))  # the special tokens, which so keep their ids
    written = [number for number, (piece, _) in enumerate(pieces) if _is_written_in(scripts, piece)]
    needed |= {number for number in written if len(pieces[number][0]) == 1}
    others = sorted(set(written) - needed, key=lambda n: -uses[n] - _PRIOR_WEIGHT * math.exp(pieces[n][1]))
    kept = sorted([*needed, *others[: max(0, size - len(needed))]])
    described["model"]["vocab"] = [[pieces[number][0], round(pieces[number][1], 3)] for number in kept]
    described["added_tokens"] = [
        each for each in described["added_tokens"] if each["id"] <= described["model"]["unk_id"]
    ]
    return Tokenizer.from_str(json.dumps(described)), kept


def _uses(tokenizer: Tokenizer, languages: Iterable[str]) -> Counter[int]:
    """Each token's frequency, summed over the languages."""
    import wordfreq

    uses: Counter[int] = Counter()
    for language in languages:
        commonest = nlargest(_WORDS_PER_LANGUAGE, wordfreq.get_frequency_dict(language).items(), itemgetter(1))
        commonest += [(word.capitalize(), _CAPITALISED_SHARE * frequency) for word, frequency in commonest]
        encodings = tokenizer.encode_batch_fast([word for word, _ in commonest], add_special_tokens=False)
        for encoding, (_, frequency) in zip(encodings, commonest, strict=True):
            uses.update(dict.fromkeys(encoding.ids, frequency))
    return uses


def _is_written_in(scripts: Collection[str], piece: str) -> bool:
    return all(unicodedata.name(letter, "").startswith(tuple(scripts)) for letter in piece if letter.isalpha())
