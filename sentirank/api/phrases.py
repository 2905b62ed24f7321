"""Whether the chat understands the phrases that a domain's author lists."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from sentirank.api import storing
from sentirank.api.catalogue import Catalogue
from sentirank.domain.domain import Domain
from sentirank.ranking.criteria import criterion_named
from sentirank.records.criteria import aspect_criterion
from sentirank.support.wording import Wording, joined

say = Wording("authoring")


def phrase_lines(domain: Domain, items: Path | None) -> Iterator[str]:
    """They are said to a catalogue of `items`, or of the sample's, which lasts only so long."""
    phrases = domain.definition.phrases
    if not phrases:
        yield say("check.no_phrases")
        return
    assert domain.folder
    items = items or (domain.sample and next(domain.sample.glob("items.*"), None))
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        url = f"sqlite:///{Path(folder, 'trial.db')}"
        storing.import_files("trial", domain.folder, items=items or [{"name": domain.noun}], db=url)
        catalogue = Catalogue("trial", url)
        faults = [fault for phrase, meant in phrases.items() if (fault := _fault(catalogue, phrase, meant))]
    yield say("check.phrases", right=len(phrases) - len(faults), count=len(phrases))
    yield from faults


def _fault(catalogue: Catalogue, phrase: str, meant: str) -> str | None:
    domain, profile = catalogue.domain, catalogue.rank(phrase, top=0).profile
    criterion = criterion_named(domain, meant)
    heard = {*profile.wishes, *(name for name, weight in profile.weights.items() if weight)}
    if heard & {criterion.name, aspect_criterion(meant)}:  # "price" may be an attribute and an aspect
        return None
    if criterion.from_reviews:
        cure = say("check.add_cue", name=criterion.name.partition(".")[2])
    else:
        cure = say("check.add_synonym", name=criterion.name)
    labels = [criterion_named(domain, name).label for name in sorted(heard)] or profile.topics
    taken_as = say("check.taken_as", labels=joined(labels)) if labels else say("check.not_understood")
    return say("check.phrase_fault", phrase=phrase, taken_as=taken_as, cure=cure)
