"""What a mention of a value, a term, a criterion or a topic refers to."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sentirank.domain.spelling import plain
from sentirank.reading.lines.labels import OTHER, PRICE_LEVELS
from sentirank.reading.lines.tagging import Mention
from sentirank.reading.lines.vocabulary import Sense
from sentirank.reading.lines.wordlists import any_listed, listed, table, without_leading
from sentirank.records.criteria import ADDRESS, ASPECT_PREFIX, DISTANCE, OPEN, TOPIC_PREFIX
from sentirank.understanding.context import Context

# Cosines between a mention and a listed phrase.
SAME = 0.86
ALIKE = 0.72
ROUNDABOUT = 0.66
RELATED = 0.55
CLEAR_LEAD = 0.04  # over the next sense
SHORTEST_ROUNDABOUT = 3  # words
PERHAPS_LEFTOVER = 0.2  # the chance of being no wish, past which an unlisted value is not tried as a topic

_CRITERION_KINDS = ("name", "cue")
_VALUE_KINDS = ("value", "term")


class Referent(NamedTuple):
    senses: Sequence[Sense] = ()
    """Of one family: values and terms, names and cues, or one topic."""
    doubtful: bool = False
    """The person should be asked before anything changes."""
    by_likeness: bool = False


def referent(mention: Mention, context: Context) -> Referent:
    """The first of these ways that finds anything: the vocabulary, a common meaning, likeness, the reviews."""
    if senses := listed_senses(mention, context) or _common_senses(mention, context):
        return Referent(senses)
    if mention.kind == "topic":
        return _topic_referent(mention, context)
    if senses := _inner_senses(mention):
        return Referent(senses)
    kinds = _CRITERION_KINDS if mention.kind in _CRITERION_KINDS else _VALUE_KINDS
    cosine, likest = _likest(mention, context, _CRITERION_KINDS if kinds == _CRITERION_KINDS else [mention.kind])
    if cosine >= SAME:
        return likest
    if unlisted := _unlisted_value(mention, context):
        return _reviewed_topic(mention, context) or Referent([unlisted])
    # A word or two may be a value that the domain lacks. A longer mention only says a listed one in other words.
    roundabout = mention.kind == "value" and len(mention.words) >= SHORTEST_ROUNDABOUT
    if cosine >= (ROUNDABOUT if roundabout else ALIKE):
        return likest
    other_cosine, other = _likest(mention, context, _VALUE_KINDS if kinds == _CRITERION_KINDS else _CRITERION_KINDS)
    if other_cosine >= ALIKE:
        return other
    if mention.roles.get("none", 0) < PERHAPS_LEFTOVER and (topic := _reviewed_topic(mention, context)):
        return topic
    return likest._replace(doubtful=True) if cosine >= RELATED else Referent()


def listed_senses(mention: Mention, context: Context) -> Sequence[Sense]:
    """The vocabulary's senses for the whole mention, of the family that the model took it for if there are any."""
    # What the model knows the meaning of is neither a typo nor a form of another word: "swish" is not Swiss.
    known = mention.meaning != OTHER and mention.kind in ("name", "term")
    for spelling in [mention.text] if known else spellings(mention):
        if senses := context.glossary.vocabulary.senses(spelling, mending=not known):
            return _of_one_family([_in_domain(sense, context) for sense in senses], mention)
    return ()


def topic_of(mention: Mention) -> str:
    words = without_leading("empty", without_leading("before_topic", mention.words)[::-1])[::-1]
    return plain(" ".join(words).replace(" '", "'"))


def common_criteria(meaning: str, context: Context) -> list[str]:
    """The domain's criteria for a meaning that all domains share."""
    if meaning in ("price", "area"):
        named = [sense.criterion for sense in context.glossary.vocabulary.senses(meaning) if sense.kind == "name"]
        own = [name for name in named if name in context.domain.attributes or name.startswith(ASPECT_PREFIX)]
        return own or ([ADDRESS] if meaning == "area" else [])
    return [{"hours": OPEN, DISTANCE: context.distance}.get(meaning, meaning)]


def spellings(mention: Mention) -> Iterator[str]:
    yield mention.text
    yield (bare := topic_of(mention))
    for ending, replacements in table("comparatives").items():
        if bare.endswith(ending):
            yield from (bare.removesuffix(ending) + replacement for replacement in replacements)


def _in_domain(sense: Sense, context: Context) -> Sense:
    """A common name stands for the domain's own criterion."""
    if sense.kind == "name" and sense.criterion in ("hours", "price", DISTANCE):
        return sense._replace(criterion=next(iter(common_criteria(sense.criterion, context)), ""))
    return sense


def _of_one_family(senses: Sequence[Sense], mention: Mention) -> list[Sense]:
    criteria = [sense for sense in dict.fromkeys(senses) if sense.kind in _CRITERION_KINDS and sense.criterion]
    values = [sense for sense in senses if sense.kind in _VALUE_KINDS]
    praised = any_listed("quality", mention.before[-1:])  # "a good breakfast"
    return (criteria or values) if mention.kind in _CRITERION_KINDS or praised else (values or criteria)


def _common_senses(mention: Mention, context: Context) -> list[Sense]:
    if mention.meaning == OTHER or mention.kind not in ("name", "term"):
        return []
    if mention.meaning not in PRICE_LEVELS:
        return [Sense("name", name) for name in common_criteria(mention.meaning, context)]
    if not context.price:
        return []
    terms = context.domain.attributes[context.price].terms
    share = PRICE_LEVELS.index(mention.meaning) / (len(PRICE_LEVELS) - 1)
    return [Sense("term", context.price, terms[round(share * (len(terms) - 1))])]


def _inner_senses(mention: Mention) -> Sequence[Sense]:
    """Those of a listed phrase within it: "thai" in "proper thai". Not so in "can't eat fish"."""
    kinds = _CRITERION_KINDS if mention.kind in _CRITERION_KINDS else _VALUE_KINDS
    inner = [[sense for sense in match.senses if sense.kind in kinds] for match in mention.matches]
    inner = [senses for senses in inner if senses]
    negated = kinds == _VALUE_KINDS and any_listed("negations", mention.words)
    return inner[-1] if inner and not negated else ()


def _likest(mention: Mention, context: Context, kinds: Sequence[str]) -> tuple[float, Referent]:
    ranked = [
        (cosine, sense) for cosine, sense in context.glossary.nearest(mention.text, kinds) if _is_own(sense, context)
    ]
    if mention.role in ("more", "less", "big", "small") and mention.meaning == OTHER:
        ranked = [(cosine, sense) for cosine, sense in ranked if sense.criterion not in (context.price, DISTANCE)]
    if not ranked:
        return 0.0, Referent()
    cosine, best = ranked[0]
    # Senses that share the likest phrase tie: "battery" is an aspect and an attribute.
    tied = [_in_domain(sense, context) for likeness, sense in ranked if likeness == cosine]
    rivals = [likeness for likeness, sense in ranked if likeness < cosine and sense[1:] != best[1:]]
    close = cosine < SAME and bool(rivals) and cosine - rivals[0] < CLEAR_LEAD
    return cosine, Referent(_of_one_family(tied, mention), doubtful=close, by_likeness=True)


def _is_own(sense: Sense, context: Context) -> bool:
    """Only the domain's criteria are found by likeness. The model itself tells the common ones."""
    return sense.criterion in context.domain.attributes or sense.criterion.startswith(ASPECT_PREFIX)


def _unlisted_value(mention: Mention, context: Context) -> Sense | None:
    """ "Eritrean" in "Eritrean food": a value of the open-ended attribute that the next word names."""
    following = context.line.words[mention.end : mention.end + 1]
    for sense in context.glossary.vocabulary.senses(" ".join(following)):
        attribute = context.domain.attributes.get(sense.criterion)
        if mention.kind == "value" and sense.kind == "name" and attribute and attribute.children:
            return Sense("value", sense.criterion, plain(mention.text))
    return None


def _topic_referent(mention: Mention, context: Context) -> Referent:
    """A topic stays one if reviewers speak of it, so that "fast wifi" is not the amenity."""
    if topic := _reviewed_topic(mention, context):
        return topic
    cosine, likest = _likest(mention, context, ("value", "cue"))
    if cosine >= SAME and not mention.matches:
        return likest
    if unlisted := _unlisted_value(mention, context):
        return Referent([unlisted])
    if mention.role == "refuse":  # refusing something wider or only alike would refuse too much
        return Referent()
    found = _wider_referent(mention, context) or (likest._replace(doubtful=True) if cosine >= ALIKE else Referent())
    # A guess is not worth holding up the line's other wishes for.
    return Referent() if found.doubtful and len(context.line.mentions) > 1 else found


def _wider_referent(mention: Mention, context: Context) -> Referent | None:
    """For a topic that no review mentions, the listed phrase that it ends in: "fast wifi" is an opinion on wifi."""
    last = next((match for match in mention.matches if match.end == mention.end), None)
    if not last or last.senses[0].kind == "item" or any_listed("negations", mention.words):
        return None
    phrase = plain(" ".join(context.line.words[last.start : last.end]))
    if aspects := [sense for sense in last.senses if sense.criterion.startswith(ASPECT_PREFIX)]:
        return Referent(aspects)
    if last.senses[0].kind != "value":
        return None
    if context.reviewed(phrase):
        return Referent([Sense("topic", TOPIC_PREFIX + phrase)])
    return Referent(last.senses[:1], doubtful=True)


def _reviewed_topic(mention: Mention, context: Context) -> Referent | None:
    if any_listed("empty", mention.words[-1:]):  # "come to" is a scrap of a clause
        return None
    topic = topic_of(mention)
    telling = " ".join(word for word in topic.split() if word not in listed("inside_topic"))
    for phrase in dict.fromkeys([topic, telling]):
        if phrase in context.situation.profile.topics or context.reviewed(phrase):
            return Referent([Sense("topic", TOPIC_PREFIX + phrase)])
    return None
