"""An aspect is mentioned where its noun stands; logistic regression reads its cluster's polarity."""

import json
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from sentirank import plugin
from sentirank.plugin import POLARITIES, Analyser, Choice, Domain, Labelled, SentiRankError
from sentirank_clusters.syntax import GENERAL, get_cluster, is_stop, parser, preprocess

say = plugin.Wording("sentences", __package__)

_FILE = "clusters.json"
_INTERCEPT = ""  # its name among the features
# The intercepts of a polarity that all examples have, and of one that none has.
_ALWAYS, _NEVER = 5, -20
_WIDEST_LOGIT = 30  # keeps the exponential finite


class Cluster(NamedTuple):
    """What one text has on one aspect."""

    mentioned: bool
    features: list[str]  # the aspect's opinion words, or else all the words, and their pairs


def train(domain: Domain, rows: list[Labelled], folder: Path, texts: Sequence[str]) -> None:
    with plugin.needs_extra("syntax"):
        from sklearn.feature_extraction.text import CountVectorizer
        from sklearn.linear_model import LogisticRegression
    examples = [
        (found[aspect].features, polarity)
        for row, found in zip(rows, _clusters(domain, [row.text for row in rows]), strict=True)
        for aspect, polarity in row.labels.items()
    ]
    vectoriser = CountVectorizer(analyzer=list, binary=True)
    x = vectoriser.fit_transform([features for features, _ in examples])
    y = np.array([polarity for _, polarity in examples])
    weights = np.zeros((x.shape[1] + 1, len(POLARITIES)))
    for column, polarity in enumerate(POLARITIES):
        if 0 < (y == polarity).sum() < len(y):
            fitted = LogisticRegression(solver="liblinear", random_state=0).fit(x, y == polarity)
            weights[:, column] = np.append(fitted.coef_, fitted.intercept_)
        else:
            weights[-1, column] = _ALWAYS if (y == polarity).any() else _NEVER
    names = [*vectoriser.get_feature_names_out(), _INTERCEPT]
    plugin.write_file(folder / _FILE, json.dumps(dict(zip(names, weights.round(4).tolist(), strict=True))))


def load(domain: Domain, choice: Choice) -> Analyser:
    try:
        weights = json.loads(Path(choice.model or "", _FILE).read_bytes())
    except (OSError, ValueError) as error:
        raise SentiRankError(say("errors.untrained", file=_FILE, domain=domain.name)) from error
    parser()

    def read(sentences: Sequence[str]) -> Any:
        chances = np.zeros((len(sentences), len(domain.aspects), 1 + len(POLARITIES)), np.float32)
        for row, found in enumerate(_clusters(domain, sentences)):
            for column, cluster in enumerate(found.values()):
                logits = np.sum([weights[each] for each in {_INTERCEPT, *cluster.features} if each in weights], axis=0)
                odds = np.exp(np.clip(logits, -_WIDEST_LOGIT, _WIDEST_LOGIT))
                chances[row, column] = [cluster.mentioned, *odds / odds.sum()]
        return chances

    return read


def _clusters(domain: Domain, texts: Sequence[str]) -> Iterator[dict[str, Cluster]]:
    """For each text, its cluster by aspect."""
    heads = {
        name: GENERAL if aspect.overall else "".join(plugin.words_of(name)) or name
        for name, aspect in domain.aspects.items()
    }
    families = {heads[name]: [name, *aspect.synonyms] for name, aspect in domain.aspects.items()}
    families[GENERAL] = [*families.get(GENERAL, ()), *domain.definition.nouns, *say["words"]["any_item"]]
    for doc in parser().pipe(preprocess(text, families) for text in texts):
        present = {token.text for token in doc}
        everything = [token.lower_ for token in doc if not token.is_punct and not is_stop(token)]
        found = {}
        for name, head in heads.items():
            opinion_words = get_cluster(doc, head, list(families)) if head in present else []
            words = opinion_words or everything
            found[name] = Cluster(head in present, [*words, *map(" ".join, pairwise(words))])
        yield found
