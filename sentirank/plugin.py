"""What a plugin may import. Each name loads when first used, so a plugin costs nothing at start-up."""

from collections.abc import Callable
from importlib import import_module
from typing import TYPE_CHECKING, Any

from sentirank.support.errors import MissingExtraError, SentiRankError, needs_extra
from sentirank.support.hookspecs import hookimpl
from sentirank.support.progress import progress
from sentirank.support.wording import Wording

if TYPE_CHECKING:
    from sentirank.api.analysers import load_analyser
    from sentirank.cli.output import print_csv, print_json, print_lines, print_table, write_file
    from sentirank.domain.domain import Domain
    from sentirank.domain.spelling import plain, singular
    from sentirank.ingest.layout import Layout
    from sentirank.ingest.texts import read_texts
    from sentirank.keeping.browsing import StoredSentence, cached, dated_quotes, review_texts, sentences
    from sentirank.keeping.snapshot import Snapshot
    from sentirank.keeping.vote_sums import vote_sums
    from sentirank.ranking.criteria.plugged import CriterionKind
    from sentirank.reading.analyser import Analyser, AnalyserKind, Choice
    from sentirank.reading.language import is_english_word, language_of, word_vectors
    from sentirank.reading.sentences import split_sentences
    from sentirank.reading.wordclasses import ADJECTIVE, NOUN, word_classes, words_of
    from sentirank.records.labelled import Labelled
    from sentirank.records.polarity import POLARITIES
    from sentirank.support.charts import COLOURS, chart_svg
    from sentirank.support.registry import offered
    from sentirank.understanding import acts
    from sentirank.understanding.line import understand
    from sentirank.understanding.situation import Situation

Ranker = Callable[[Any, Any, Any, Any], Any]
"""(items × criteria with higher better, weights, q, p) → a merit per item, higher being better."""
Drafter = Callable[[list[str], str], dict[str, tuple[str, list[str]]]]
"""(review texts, the domain's name) → each aspect's description and synonyms."""
Section = Callable[[Any, Any], str]
"""(Catalogue, Ranking) → HTML. The section escapes its own text."""

_HOMES = {
    "api.analysers": "load_analyser",
    "cli.output": "print_csv print_json print_lines print_table write_file",
    "domain.domain": "Domain",
    "domain.spelling": "plain singular",
    "ingest.layout": "Layout",
    "ingest.texts": "read_texts",
    "keeping.browsing": "StoredSentence cached dated_quotes review_texts sentences",
    "keeping.vote_sums": "vote_sums",
    "keeping.snapshot": "Snapshot",
    "ranking.criteria.plugged": "CriterionKind",
    "reading.analyser": "Analyser AnalyserKind Choice",
    "reading.language": "is_english_word language_of word_vectors",
    "reading.sentences": "split_sentences",
    "reading.wordclasses": "ADJECTIVE NOUN word_classes words_of",
    "records.labelled": "Labelled",
    "records.polarity": "POLARITIES",
    "support.charts": "COLOURS chart_svg",
    "support.registry": "offered",
    "understanding.line": "understand",
    "understanding.situation": "Situation",
}

__all__ = [
    "ADJECTIVE",
    "COLOURS",
    "NOUN",
    "POLARITIES",
    "Analyser",
    "AnalyserKind",
    "Choice",
    "CriterionKind",
    "Domain",
    "Drafter",
    "Labelled",
    "Layout",
    "MissingExtraError",
    "Ranker",
    "Section",
    "SentiRankError",
    "Situation",
    "Snapshot",
    "StoredSentence",
    "Wording",
    "acts",
    "cached",
    "chart_svg",
    "dated_quotes",
    "hookimpl",
    "is_english_word",
    "language_of",
    "load_analyser",
    "needs_extra",
    "offered",
    "plain",
    "print_csv",
    "print_json",
    "print_lines",
    "print_table",
    "progress",
    "read_texts",
    "review_texts",
    "sentences",
    "singular",
    "split_sentences",
    "understand",
    "vote_sums",
    "word_classes",
    "word_vectors",
    "words_of",
    "write_file",
]  # fmt: skip

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name == "acts":
            return import_module("sentirank.understanding.acts")
        for module, names in _HOMES.items():
            if name in names.split():
                return getattr(import_module(f"sentirank.{module}"), name)
        raise AttributeError(f"module 'sentirank.plugin' has no attribute {name!r}")
