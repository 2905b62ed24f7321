"""Draft a domain's aspects: the top attribute words, joined where the model takes them alike."""

from collections import Counter, defaultdict
from typing import NamedTuple

from sentirank import plugin
from sentirank.plugin import Choice, Domain, SentiRankError
from sentirank_lexicon.corpus import Corpus, distinct

say = plugin.Wording("sentences", __package__)

MOST_REVIEWS = 10_000
SENTENCES_PER_WORD = 25
CANDIDATES = 40
MOST_ASPECTS = 8
MOST_SYNONYMS = 5
DESCRIBING_SYNONYMS = 3
SAME_ASPECT = 0.5  # a word joins an aspect that is found in this share of its sentences
ITEM_ITSELF = 0.3  # likewise for the verdict on the whole, which marks another name for the item


class _Occurrence(NamedTuple):
    """A sentence that holds a word. Best are those that name no other candidate, and judge this one."""

    candidates: int
    unjudged: bool
    sentence: str


def draft_aspects(texts: list[str], name: str) -> dict[str, tuple[str, list[str]]]:
    texts = [text for text in texts[:: 1 + len(texts) // MOST_REVIEWS] if plugin.language_of(text) == "en"]
    reviews = [[texts[n][a:b] for a, b in plugin.split_sentences(texts[n])] for n in distinct(texts)]
    corpus = Corpus(reviews)
    noun = plugin.singular(plugin.plain(name))
    the_item = (noun, *say["words"]["any_item"])
    words = [word for word in corpus.attribute_words() if plugin.singular(word) not in the_item and "'" not in word]
    words = words[:CANDIDATES]
    if not words:
        raise SentiRankError(say("errors.cannot_draft"))
    rates = _mention_rates(noun, words, corpus, [sentence for review in reviews for sentence in review])
    groups: dict[str, list[str]] = {}
    for word in sorted(words, key=lambda word: -corpus.nouns[word]):
        closest = max(groups, key=rates[word].__getitem__, default=None)
        if closest and rates[word][closest] >= SAME_ASPECT:
            groups[closest].append(word)
        elif rates[word]["general"] < ITEM_ITSELF and rates[word][word] >= SAME_ASPECT:
            groups[word] = [word]
    # Opinions count, not mentions: "class" may be named often and seldom judged.
    judged = Counter(word for pairs in corpus.pairs for word, _ in pairs)
    largest = sorted(groups.values(), key=lambda group: -sum(judged[word] for word in group))
    return {first: (_description(first, others), others[:MOST_SYNONYMS]) for first, *others in largest[:MOST_ASPECTS]}


def _description(word: str, synonyms: list[str]) -> str:
    if synonyms:
        return say("draft.with_others", word=word, others=", ".join(synonyms[:DESCRIBING_SYNONYMS]))
    return say("draft.alone", word=word)


def _mention_rates(noun: str, words: list[str], corpus: Corpus, sentences: list[str]) -> dict[str, dict[str, float]]:
    """For each word: how often its sentences are read as being about each of the words."""
    described = {"general": say("draft.general", noun=noun)} | {word: word for word in words}
    aspects = {name: {"description": text} for name, text in described.items()}
    trial = Domain.from_json({"definition": {"name": "draft", "aspects": aspects}, "examples": []})
    analyser = plugin.load_analyser(trial, Choice())
    occurrences = defaultdict(list)
    for sentence, tokens, pairs in zip(sentences, corpus.sentences, corpus.pairs, strict=True):
        nouns = set(corpus.nouns_in(tokens))
        for word in nouns:
            occurrences[word].append(_Occurrence(len(nouns.intersection(words)), word not in dict(pairs), sentence))

    def rates_of(word: str) -> dict[str, float]:
        best_first = sorted(occurrences[word], key=lambda each: (each.candidates, each.unjudged))
        chances = analyser([each.sentence for each in best_first[:SENTENCES_PER_WORD]])
        mentions, *_polarities = chances.mean(axis=0).T.tolist()
        return dict(zip(described, mentions, strict=True))

    return {word: rates_of(word) for word in words}
