"""The whole recipe. Each stage keeps its state in the work folder, so a rerun takes up where the last one stopped."""

from collections.abc import Collection, Sequence
from pathlib import Path

from sentirank.reading.descriptions import full_descriptions
from sentirank.reading.folders import MULTILINGUAL
from sentirank.support.errors import SentiRankError
from sentirank.support.wording import Wording
from sentirank.training.fit import Learner
from sentirank.training.recipe.cards import write_english_card, write_multilingual_card
from sentirank.training.recipe.english import train_english
from sentirank.training.recipe.foreign import Foreign
from sentirank.training.recipe.languages import list_languages
from sentirank.training.recipe.material import UNSTATED, Material
from sentirank.training.recipe.multilingual import train_multilingual
from sentirank.training.recipe.settings import SETTINGS
from sentirank.training.recipe.teachers import Teachers

say = Wording("training")

_SAMPLE_SENTENCES = 400  # per domain, and per set in other languages, on which an export is calibrated


def run(data: Path, out: Path, work: Path, left_out: Collection[str] = ()) -> None:
    """`left_out` are the terms whose sets it must not use."""
    known = {UNSTATED, *(about["terms"] for about in SETTINGS["sets"].values())}
    if strangers := set(left_out) - known:
        raise SentiRankError(say("recipe.no_such_terms", terms=min(strangers), known=", ".join(sorted(known))))
    if left_out:  # no checkpoint of a run that used them may be resumed
        work /= "-".join(["without", *sorted(set(left_out))])
    material = Material(data, work, left_out)
    if not any(data.glob("labelled/*/*.train.jsonl")):
        raise SentiRankError(say("recipe.no_data", folder=data))
    teachers = Teachers(material)
    _export(train_english(material, teachers), material, out)
    write_english_card(material, teachers, out)
    foreign = Foreign(material)
    if foreign.files("dev"):
        spread = [source.rows[:: 1 + len(source.rows) // _SAMPLE_SENTENCES] for source in foreign.sources]
        learner = train_multilingual(material, foreign, teachers)
        _export(learner, material, out / MULTILINGUAL, [row.text for rows in spread for row in rows])
        write_multilingual_card(material, foreign, list_languages(material, foreign, out), out / MULTILINGUAL)


def _export(learner: Learner, material: Material, folder: Path, others: Sequence[str] = ()) -> None:
    sample = [text for pool in material.pools.values() for text in pool[:_SAMPLE_SENTENCES]]
    sample += [text for domain in material.domains.values() for text in full_descriptions(domain)]
    learner.export(folder, [*sample, *others], material.domains)
