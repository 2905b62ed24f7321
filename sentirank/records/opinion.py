"""What a review was read to say."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from sentirank.records.meaning import Meanings
from sentirank.records.polarity import combined

ENGLISH = "en"


class Span(NamedTuple):
    """A sentence, as offsets into its review's text."""

    start: int
    stop: int


class Opinion(NamedTuple):
    sentence: int
    aspect: str
    polarity: str
    confidence: float


@dataclass
class Analysis:
    """What one review says. One in a language that the analyser cannot read has no sentences."""

    language: str
    sentences: list[Span] = field(default_factory=list)
    opinions: list[Opinion] = field(default_factory=list)
    guesses: dict[str, str] = field(default_factory=dict)
    meanings: Meanings | None = None

    def by_aspect(self) -> dict[str, list[Opinion]]:
        grouped: dict[str, list[Opinion]] = {}
        for opinion in self.opinions:
            grouped.setdefault(opinion.aspect, []).append(opinion)
        return grouped

    @property
    def labels(self) -> dict[str, str]:
        return {
            aspect: combined(opinion.polarity for opinion in opinions) for aspect, opinions in self.by_aspect().items()
        }

    @property
    def if_mentioned(self) -> dict[str, str]:
        return self.guesses | self.labels

    def to_json(self, text: str) -> dict[str, Any]:
        opinions = [
            {
                "aspect": aspect,
                "polarity": polarity,
                "confidence": sure,
                "start": start,
                "end": end,
                "quote": text[start:end],
            }
            for sentence, aspect, polarity, sure in self.opinions
            for start, end in [self.sentences[sentence]]
        ]
        return {
            "labels": self.labels,
            "if_mentioned": self.if_mentioned,
            "language": self.language,
            "opinions": opinions,
        }
