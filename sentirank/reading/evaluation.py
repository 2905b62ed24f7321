"""How well an analyser reads labelled text: detection F1, and polarity accuracy on the gold aspects."""

import time
from collections.abc import Sequence
from typing import Any

from sentirank.domain.domain import Domain
from sentirank.reading.analyser import Analyser
from sentirank.reading.opinions import analyse, in_batches
from sentirank.records.labelled import Labelled
from sentirank.records.opinion import Analysis
from sentirank.records.polarity import POLARITIES

Judged = list[tuple[Labelled, Analysis]]


def evaluate(analyser: Analyser, domain: Domain, rows: Sequence[Labelled]) -> dict[str, Any]:
    start = time.perf_counter()
    analyses = [a for texts in in_batches((row.text for row in rows), str) for a in analyse(analyser, domain, texts)]
    seconds = time.perf_counter() - start
    judged, aspects = list(zip(rows, analyses, strict=True)), list(domain.aspects)
    pairs = [(gold, said.if_mentioned[aspect]) for row, said in judged for aspect, gold in row.labels.items()]
    confusion = {gold: {said: pairs.count((gold, said)) for said in POLARITIES} for gold in POLARITIES}
    mixed = [(row, said) for row, said in judged if len(set(row.labels.values())) > 1]
    return {
        "rows": len(rows),
        **_scores(judged, aspects),
        "aspects": {aspect: _scores(judged, [aspect]) for aspect in aspects},
        "polarities": {
            polarity: _percent(
                2 * said[polarity], sum(said.values()) + sum(row[polarity] for row in confusion.values())
            )
            for polarity, said in confusion.items()
        },
        "confusion": confusion,
        "mixed": {"rows": len(mixed), **_scores(mixed, aspects)},
        "sentences_per_second": round(sum(len(each.sentences) for each in analyses) / seconds),
    }


def figures(result: dict[str, Any]) -> dict[str, float | None]:
    """One result as a column of a table."""
    return {
        "detection F1": result["detection_f1"],
        "  precision": result["precision"],
        "  recall": result["recall"],
        "polarity accuracy": result["polarity_accuracy"],
        "mixed rows: detection F1": result["mixed"]["detection_f1"],
        "mixed rows: polarity accuracy": result["mixed"]["polarity_accuracy"],
        **{f"{name}: detection F1": each["detection_f1"] for name, each in result["aspects"].items()},
        **{f"{name}: polarity accuracy": each["polarity_accuracy"] for name, each in result["aspects"].items()},
        **{f"{name}: F1": each for name, each in result["polarities"].items()},
        "sentences a second": result["sentences_per_second"],
    }


def _scores(judged: Judged, aspects: list[str]) -> dict[str, float | None]:
    gold = said = both = right = 0
    for row, analysis in judged:
        labels, guesses = analysis.labels, analysis.if_mentioned
        for aspect in (each for each in aspects if each not in row.unjudged):
            gold, said = gold + (aspect in row.labels), said + (aspect in labels)
            both += aspect in row.labels and aspect in labels
            right += row.labels.get(aspect) == guesses[aspect]
    return {
        "detection_f1": _percent(2 * both, gold + said),
        "precision": _percent(both, said),
        "recall": _percent(both, gold),
        "polarity_accuracy": _percent(right, gold),
    }


def _percent(part: int, whole: int) -> float | None:
    return round(100 * part / whole, 2) if whole else None
