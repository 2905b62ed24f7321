"""Making the evidence head from the public data and the project's own pairs."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from tokenizers import Tokenizer

from sentirank.reading.folders import MULTILINGUAL, SHIPPED
from sentirank.reading.model import Model
from sentirank.reading.runtime import TOKENIZER
from sentirank.training.evidence.corpus import Corpus, principal_axes
from sentirank.training.evidence.examples import FOR_CHOOSING, Block
from sentirank.training.evidence.export import Heads, export
from sentirank.training.evidence.features import token_states
from sentirank.training.evidence.fit import fit, fit_reranker, judge
from sentirank.training.evidence.head import Head
from sentirank.training.evidence.lessons import Lessons, Opinion
from sentirank.training.evidence.names import fit_namer, named_sentences
from sentirank.training.evidence.pairs import Pairs
from sentirank.training.evidence.sentiment import add_sentiment
from sentirank.training.evidence.settings import SETTINGS
from sentirank.training.evidence.translated import fit_translated
from sentirank.training.recipe.foreign import Foreign
from sentirank.training.recipe.material import Material

_THRESHOLDS = np.arange(-3, 3.1, 0.25)


def train(data: Path, out: Path, work: Path) -> None:
    torch.manual_seed(0)
    material, english, multilingual = Material(data, work), Model(SHIPPED), Model(SHIPPED / MULTILINGUAL)
    pairs, originals = Pairs(material), Foreign(material).originals
    named = named_sentences(data, SETTINGS["general_food_words"].split())
    sided = [(term, each) for each in named if each.side for term in each.names]
    others = [*(each.sentence for each in named), *(term for term, _ in sided), *originals.values()]
    texts = list(dict.fromkeys([*pairs.texts, *others]))
    states = token_states(english, texts, work)
    head = Head(*principal_axes(states, SETTINGS["projected"]), SETTINGS["width"])
    tokens = [head.projected(each.float()) for each in states]
    corpus = Corpus(texts, tokens, pairs.teacher, Tokenizer.from_file(str(SHIPPED / TOKENIZER)))
    opinions = [Opinion(corpus.number[term], corpus.number[each.sentence], each.side) for term, each in sided]
    lessons = Lessons(corpus, pairs, SETTINGS["leave_out_subjects"])
    fit(head, corpus, lessons, opinions)
    add_sentiment(head, corpus, opinions, lessons.blocks, SETTINGS["sentiment_weight"])
    threshold = _best_threshold(head, corpus, [block for block in pairs.real if block.fold == FOR_CHOOSING])
    reranker = fit_reranker(head.projection.shape[1], tokens.__getitem__, lessons)
    translated = fit_translated(head, corpus, lessons, originals, multilingual, work)
    export(Heads(head, reranker), Heads(*translated), fit_namer(corpus, named), threshold, out)


@torch.no_grad()
def _best_threshold(head: Head, corpus: Corpus, blocks: Sequence[Block]) -> float:
    judged = [judge(head, corpus, corpus.numbers(each.questions), corpus.numbers(each.sentences)) for each in blocks]
    logits = np.concatenate([each.bearing.ravel() for each in judged])
    gold = np.concatenate([block.bears.ravel() for block in blocks])
    counted = logits > _THRESHOLDS[:, None]
    return float(_THRESHOLDS[np.argmax((counted & gold).sum(1) / (counted.sum(1) + gold.sum()))])
