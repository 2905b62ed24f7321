"""A conformance suite for plugins. Inherit a class in your tests, and pytest does the rest.

class TestCampsites(DomainConformance):
    domain = "./campsites"
"""

from pathlib import Path
from typing import Any

import numpy as np
import pytest

import sentirank
from sentirank.domain.domain import Domain
from sentirank.ingest.domains import find_domain
from sentirank.ranking.criteria import criterion_named
from sentirank.reading.analyser import Analyser, Choice, load_analyser
from sentirank.reading.model import OUTPUTS, POLARITY
from sentirank.support import registry


class DomainConformance:
    domain: str | Path
    """An installed domain's name, or a folder."""

    @pytest.fixture
    def loaded(self) -> Domain:
        return find_domain(self.domain)

    @pytest.fixture
    def catalogue(self, loaded: Domain, tmp_path: Path) -> sentirank.Catalogue:
        """Three items: one praised on every aspect, one blamed, and one of which nothing is known."""
        db = f"sqlite:///{tmp_path / 'conformance.db'}"
        reviews = [
            {
                "review_id": f"{item} {aspect} {n}",
                "item": item,
                "stars": stars,
                "text": f"The {aspect.replace('_', ' ')} was {word}.",
            }
            for item, word, stars in (("praised", "excellent", 5), ("blamed", "terrible", 1))
            for aspect in loaded.aspects
            for n in range(6)
        ]
        items = [{"id": key, "name": key} for key in ("blamed", "praised", "blank")]
        sentirank.import_files("conformance", self.domain, items=items, reviews=reviews, db=db)
        return sentirank.open("conformance", db=db)

    def test_the_praised_item_leads_and_the_blank_one_is_unknown(self, catalogue: sentirank.Catalogue) -> None:
        ranking = catalogue.rank()
        assert [item.id for item in ranking] == ["praised", "blank", "blamed"]
        assert set(ranking[1].criteria.values()) == {None}

    def test_the_chat_knows_every_aspect(self, catalogue: sentirank.Catalogue) -> None:
        for name in (f"reviews.{aspect}" for aspect in catalogue.domain.aspects):
            ranking = catalogue.rank(f"I don't care about {criterion_named(catalogue.domain, name).label}")
            assert ranking.profile.weights.get(name) == 0, name

    def test_every_listed_value_can_be_asked_for(self, catalogue: sentirank.Catalogue) -> None:
        for name, attribute in catalogue.domain.attributes.items():
            if attribute.kind != "categorical":
                continue
            for value in set(attribute.lexicon.names.values()):
                wish = catalogue.rank(profile={"wishes": {name: {"any": [value]}}}, top=0).profile.wishes[name]
                assert wish.any == [value]

    def test_parsers_survive_odd_cells(self, loaded: Domain) -> None:
        for attribute in loaded.attributes.values():
            if not attribute.parser:
                continue
            parse = loaded.functions[attribute.parser]
            for cell in (None, "?", "12", 12.5, "one two"):
                assert parse(cell, {"name": "Thing"}) == parse(cell, {"name": "Thing"})

    def test_its_sample_imports_whole(self, loaded: Domain, tmp_path: Path) -> None:
        if loaded.sample is None:
            pytest.skip("the domain has no sample")
        files: dict[str, Any] = {kind: next(loaded.sample.glob(f"{kind}.*"), None) for kind in ("items", "reviews")}
        result = sentirank.import_files("sample", self.domain, db=f"sqlite:///{tmp_path / 'sample.db'}", **files)
        assert result.items and not any(result.skipped.values()) and not result.skipped_items


class AnalyserConformance:
    name: str
    domain: str | Path = "restaurants"

    @pytest.fixture
    def model(self) -> Path | None:
        """Override it to give a trained analyser's folder."""
        return None

    @pytest.fixture
    def analyser(self, model: Path | None) -> Analyser:
        return load_analyser(find_domain(self.domain), Choice(self.name, str(model) if model else None))

    def test_it_gives_chances_for_every_sentence_and_aspect(self, analyser: Analyser) -> None:
        chances = analyser(["The food was good.", "?", "é 🔥 " * 60])
        assert chances.shape == (3, len(find_domain(self.domain).aspects), OUTPUTS)
        assert ((chances >= 0) & (chances <= 1)).all()
        assert np.allclose(chances[..., POLARITY].sum(axis=-1), 1, atol=1e-4)

    def test_a_sentence_reads_the_same_in_any_company(self, analyser: Analyser) -> None:
        sentences = ["The staff were rude.", "The soup was great.", "It was far too loud to talk in there."]
        assert np.allclose(analyser(sentences), np.concatenate([analyser([each]) for each in sentences]), atol=1e-4)


class RankerConformance:
    name: str

    def test_a_dominant_item_leads_whatever_the_row_order(self) -> None:
        ranker = registry.choose("ranker", self.name, {})
        table = np.array([[1.0, 5.0, 2.0], [4.0, 6.0, 2.0], [3.0, 1.0, 2.0]])
        settings = (np.full(3, 1 / 3), np.zeros(3), np.ones(3))
        merits = np.asarray(ranker(table, *settings))
        assert merits.argmax() == 1
        assert np.allclose(merits[::-1], ranker(table[::-1], *settings))
