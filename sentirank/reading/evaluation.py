"""How well an analyser reads labelled text: detection F1, and polarity accuracy on the gold aspects."""

import time
from collections.abc import Sequence
from typing import NamedTuple, TypedDict

from sentirank.domain.domain import Domain
from sentirank.reading.analyser import Analyser
from sentirank.reading.opinions import analyse, in_batches
from sentirank.records.labelled import Labelled
from sentirank.records.opinion import Analysis
from sentirank.records.polarity import POLARITIES


class Measures(TypedDict):
    """Percentages; None where there is nothing to count."""

    detection_f1: float | None
    precision: float | None
    recall: float | None
    polarity_accuracy: float | None


class CountedMeasures(Measures):
    rows: int


class Evaluation(CountedMeasures):
    """As `sentirank evaluate --format json` prints it."""

    aspects: dict[str, Measures]
    polarities: dict[str, float | None]  # the F1 of each
    confusion: dict[str, dict[str, int]]  # gold polarity → predicted polarity → count
    mixed: CountedMeasures  # on the rows whose aspects differ in polarity
    sentences_per_second: int


class _Judged(NamedTuple):
    gold: Labelled
    predicted: Analysis


def evaluate(analyser: Analyser, domain: Domain, rows: Sequence[Labelled]) -> Evaluation:
    start = time.perf_counter()
    batches = in_batches((row.text for row in rows), str)
    analyses = [analysis for texts in batches for analysis in analyse(analyser, domain, texts)]
    seconds = time.perf_counter() - start
    aspects = list(domain.aspects)
    judged = list(map(_Judged, rows, analyses))
    mixed = [each for each in judged if len(set(each.gold.labels.values())) > 1]
    confusion = _confusion(judged)
    return {
        "rows": len(rows),
        **_measures(judged, aspects),
        "aspects": {aspect: _measures(judged, [aspect]) for aspect in aspects},
        "polarities": {polarity: _polarity_f1(confusion, polarity) for polarity in POLARITIES},
        "confusion": confusion,
        "mixed": {"rows": len(mixed), **_measures(mixed, aspects)},
        "sentences_per_second": round(sum(len(each.sentences) for each in analyses) / seconds),
    }


def _confusion(judged: list[_Judged]) -> dict[str, dict[str, int]]:
    confusion = {gold: dict.fromkeys(POLARITIES, 0) for gold in POLARITIES}
    for gold, predicted in judged:
        for aspect, polarity in gold.labels.items():
            confusion[polarity][predicted.if_mentioned[aspect]] += 1
    return confusion


def _polarity_f1(confusion: dict[str, dict[str, int]], polarity: str) -> float | None:
    in_gold = sum(confusion[polarity].values())
    predicted = sum(row[polarity] for row in confusion.values())
    return _percent(2 * confusion[polarity][polarity], in_gold + predicted)


def _measures(judged: list[_Judged], aspects: list[str]) -> Measures:
    in_gold = detected = both = right = 0
    for gold, predicted in judged:
        labels = predicted.labels
        guesses = predicted.if_mentioned
        for aspect in (each for each in aspects if each not in gold.unjudged):
            in_gold += aspect in gold.labels
            detected += aspect in labels
            both += aspect in gold.labels and aspect in labels
            right += gold.labels.get(aspect) == guesses[aspect]
    return {
        "detection_f1": _percent(2 * both, in_gold + detected),
        "precision": _percent(both, detected),
        "recall": _percent(both, in_gold),
        "polarity_accuracy": _percent(right, in_gold),
    }


def _percent(part: int, whole: int) -> float | None:
    return round(100 * part / whole, 2) if whole else None
