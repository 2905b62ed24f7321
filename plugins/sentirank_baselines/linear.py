"""Binary-relevance detection and one polarity model for all aspects, saved as arrays and JSON."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import numpy as np

from sentirank import plugin
from sentirank.plugin import POLARITIES, Analyser, Choice, Domain, Labelled, SentiRankError
from sentirank_baselines.features import Features, Resources, negated, normalise

say = plugin.Wording("sentences", __package__)

BUCKETS = 2**18
FOLDS = 5
MOST_UNLABELLED = 150_000  # sentences
DETECTION_C = 0.025  # the SVM's inverse penalty
POLARITY_C = 0.028
LOGISTIC_C_FACTOR = 15  # the logistic loss is flatter than the hinge, so it needs less of a penalty
MENTION_WEIGHT = 2.0  # detection leans a little toward a mention, since F1 does not reward true negatives
SURE_MARGIN = 5  # for a class that all rows have, or none
MARGIN_TO_LOGIT = 3  # a margin of 1 is a sure answer, where a logit of 1 is not
WIDEST_MARGIN = 20  # keeps the exponential finite
NEGATED_SHARE = 0.6  # "not good" is less bad than "good" is good
LIKED_TONE = 0.3  # the mean margin of praise over blame at which an unlabelled review counts as praise
_POSITIVE, _NEGATIVE = POLARITIES.index("positive"), POLARITIES.index("negative")
_INTERCEPT = -1  # the row of weights after the buckets
_WEIGHTS = "linear.npz"
_RESOURCES = "resources.json"


@dataclass
class Classifier:
    aspects: list[str]
    resources: Resources
    detection: Any  # (BUCKETS + 1, aspects); the last row is the intercept
    polarity: Any  # (BUCKETS + 1, polarities)

    def mentions(self, sentences: Sequence[list[str]]) -> Any:
        return _margins([self.resources.detection(words) for words in sentences], self.detection)

    def polarities(self, sentences: Sequence[list[str]], aspect: str) -> Any:
        return _margins([self.resources.polarity(words, aspect) for words in sentences], self.polarity)


def load(domain: Domain, choice: Choice) -> Analyser:
    if choice.model is None:
        raise SentiRankError(say("errors.untrained", name=choice.name, domain=domain.name))
    try:
        about = json.loads(Path(choice.model, _RESOURCES).read_bytes())
        with np.load(Path(choice.model, _WEIGHTS)) as stored:
            classifier = Classifier(
                about["aspects"], Resources(**about["resources"]), stored["detection"], stored["polarity"]
            )
    except Exception as error:
        raise SentiRankError(
            say("errors.damaged", weights=_WEIGHTS, resources=_RESOURCES, folder=choice.model)
        ) from error
    if classifier.aspects != list(domain.aspects):
        raise SentiRankError(say("errors.other_aspects", folder=choice.model, aspects=", ".join(classifier.aspects)))

    def read(sentences: Sequence[str]) -> Any:
        words = [normalise(sentence) for sentence in sentences]
        margins = np.stack([classifier.polarities(words, aspect) for aspect in classifier.aspects], axis=1)
        odds = np.exp(MARGIN_TO_LOGIT * np.clip(margins, -WIDEST_MARGIN, WIDEST_MARGIN))
        mentioned = 0.5 + 0.5 * np.tanh(classifier.mentions(words))
        return np.concatenate([mentioned[..., None], odds / odds.sum(-1, keepdims=True)], -1).astype(np.float32)

    return read


def train(kind: str, domain: Domain, rows: list[Labelled], folder: Path, texts: Sequence[str]) -> None:
    """A first model labels the unlabelled reviews, from which the lexicons are then counted."""
    with plugin.needs_extra("classic"):
        from sentirank_baselines import resources as building
    aspects = list(domain.aspects)
    labelled = [normalise(row.text) for row in rows]
    reviews = [
        [normalise(text[a:b]) for a, b in plugin.split_sentences(text)]
        for text in texts
        if plugin.language_of(text) == "en"
    ]
    reviews = reviews[:: 1 + sum(map(len, reviews)) // MOST_UNLABELLED]
    unlabelled = [words for review in reviews for words in review]
    shared = Resources(dict(plugin.word_classes(labelled + unlabelled)), building.clusters(labelled + unlabelled))

    vectors, listed = plugin.word_vectors(), _with_negations(building.listed())

    def with_lexicons(known: list[int]) -> Resources:
        polar = [
            (negated(labelled[n]), side == "positive")
            for n in known
            for side in ("positive", "negative")
            if set(rows[n].labels.values()) == {side}
        ]
        mentions = {
            a: [(labelled[n], a in rows[n].labels) for n in known if a not in rows[n].unjudged] for a in aspects
        }
        sentiment, about = building.association(polar), {a: building.association(mentions[a]) for a in aspects}
        general = _with_negations(building.widened(sentiment, *vectors))
        about |= {f"{a} widened": building.widened(about[a], *vectors) for a in aspects}
        return Resources(shared.classes, shared.clusters, [sentiment, from_reviews, general], about | guessed, listed)

    def fitted() -> Classifier:
        # A row's lexicon features come from the other rows, or the model would trust them too much.
        folds = [with_lexicons([n for n in range(len(rows)) if n % FOLDS != fold]) for fold in range(FOLDS)]
        x = _matrix([folds[n % FOLDS].detection(words) for n, words in enumerate(labelled)])
        judged = [np.array([aspect not in row.unjudged for row in rows]) for aspect in aspects]
        detection = [
            _fit(kind, x[j], np.array([a in row.labels for row in rows])[j], classes=2, c=DETECTION_C)
            for a, j in zip(aspects, judged, strict=True)
        ]
        pairs = [
            (folds[n % FOLDS].polarity(labelled[n], a), POLARITIES.index(p))
            for n, row in enumerate(rows)
            for a, p in row.labels.items()
        ]
        polarity = _fit(
            kind, _matrix([found for found, _ in pairs]), np.array([y for _, y in pairs]), len(POLARITIES), POLARITY_C
        )
        mentioned = np.stack([weights[:, int(True)] for weights in detection], axis=1)
        return Classifier(aspects, with_lexicons(list(range(len(rows)))), mentioned, polarity)

    from_reviews: dict[str, float] = {}
    guessed: dict[str, dict[str, float]] = {}
    classifier = fitted()
    if unlabelled:
        mentions = classifier.mentions(unlabelled)
        margins = classifier.polarities(unlabelled, aspects[0])
        detected = {a: list(zip(unlabelled, (mentions[:, n] > 0).tolist(), strict=True)) for n, a in enumerate(aspects)}
        tones = np.split(
            margins[:, _POSITIVE] - margins[:, _NEGATIVE], np.cumsum([len(review) for review in reviews])[:-1]
        )
        liked = [
            (negated(words), tone.mean() > LIKED_TONE)
            for review, tone in zip(reviews, tones, strict=True)
            for words in review
        ]
        from_reviews = building.association(liked)
        guessed = {f"{a} guessed": building.association(detected[a]) for a in aspects}
        classifier = fitted()
    np.savez_compressed(folder / _WEIGHTS, detection=classifier.detection, polarity=classifier.polarity)
    plugin.write_file(folder / _RESOURCES, json.dumps({"aspects": aspects, "resources": asdict(classifier.resources)}))


def _with_negations(lexicon: dict[str, float]) -> dict[str, float]:
    return lexicon | {f"not_{word}": -NEGATED_SHARE * score for word, score in lexicon.items()}


def _matrix(features: list[Features]) -> Any:
    with plugin.needs_extra("classic"):
        from sklearn.feature_extraction import FeatureHasher
    return FeatureHasher(BUCKETS).transform(features)


def _margins(features: list[Features], weights: Any) -> Any:
    return _matrix(features) @ weights[:_INTERCEPT] + weights[_INTERCEPT]


def _fit(kind: str, x: Any, y: Any, classes: int, c: float) -> Any:
    """One column of weights for each class against the rest."""
    from sklearn.linear_model import LogisticRegression
    from sklearn.svm import LinearSVC

    weights = np.zeros((BUCKETS + 1, classes), np.float32)
    binary = classes == 2
    options = {"class_weight": {True: MENTION_WEIGHT if binary else 1, False: 1}, "random_state": 0, "max_iter": 5000}
    for label in [1] if binary else range(classes):
        has_label = y == label
        if has_label.all() or not has_label.any():
            weights[_INTERCEPT, label] = SURE_MARGIN if has_label.any() else -SURE_MARGIN
            continue
        if kind == "svm":
            estimator = LinearSVC(C=c, **options)
        else:
            estimator = LogisticRegression(C=LOGISTIC_C_FACTOR * c, solver="liblinear", **options)
        estimator.fit(x, has_label)
        weights[:, label] = np.append(estimator.coef_, estimator.intercept_)
    return weights
