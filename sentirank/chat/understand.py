"""Apply a line's requests to what a person wants."""

from collections.abc import Sequence

from sentirank.chat import unlisted, weighing, wishing
from sentirank.chat.editor import MORE, SOFT, Editor, Heard
from sentirank.chat.grammar import Request, parse
from sentirank.chat.places import in_addresses, place_at
from sentirank.chat.state import Wants
from sentirank.chat.vocabulary import Token, Vocabulary
from sentirank.domain.spelling import plain
from sentirank.ranking.checking import checked
from sentirank.ranking.pool import Pool
from sentirank.ranking.table import ranked_by
from sentirank.records.criteria import ADDRESS, DISTANCE
from sentirank.records.profile import Profile, Wish
from sentirank.support.errors import SentiRankError
from sentirank.support.wording import say

LONGEST_LINE = 2000

_HANDLERS = {
    "value": wishing.on_value,
    "term": wishing.on_term,
    "amount": wishing.on_amount,
    "here": wishing.on_here,
    "point": wishing.on_point,
    "anywhere": wishing.on_anywhere,
    "time": wishing.on_time,
    "booking": wishing.on_booking,
    "recency": wishing.on_recency,
    "recent": wishing.on_recent,
    "fading": wishing.on_fading,
    "all_time": wishing.on_all_time,
    "name": weighing.on_name,
    "cue": weighing.on_cue,
    "cheaper": weighing.on_cheaper,
    "dearer": weighing.on_dearer,
    "cheapest": weighing.on_cheapest,
    "closer": weighing.on_closer,
    "words": unlisted.on_words,
}


def wishes_from(pool: Pool, profile: Profile, lines: Sequence[str]) -> tuple[Profile, list[str], list[str]]:
    """A profile with some lines applied, what was not understood, and notes."""
    wants = Wants(profile=checked(pool.domain, profile))
    heard = [hear(Editor(pool, wants, line)) for line in lines]
    settle_weights(pool, wants)
    return (
        wants.profile,
        [text for each in heard for text in each.not_understood],
        [n for each in heard for n in each.notes],
    )


def settle_weights(pool: Pool, wants: Wants) -> None:
    """Give each criterion that matters most the weight of all the others together."""
    weights = wants.profile.weights
    weights.update(dict.fromkeys(wants.most, MORE))
    others = [c.name for c in ranked_by(pool, wants.profile) if c.name not in wants.most] if wants.most else []
    weights.update(
        dict.fromkeys(wants.most, min(max(round(sum(weights.get(name, 1) for name in others), 6), SOFT), 1e15))
    )


def hear(editor: Editor) -> Heard:
    if len(editor.line) > LONGEST_LINE:
        raise SentiRankError(say("chat.too_long", limit=LONGEST_LINE))
    tokens = _without_places(editor, Vocabulary.of(editor.snapshot).tokens(editor.line))
    requests = unlisted.with_phrases_joined(editor, parse(tokens, editor.domain))
    for request in requests:
        if request.kind == "name" and not request.marks and _stands_alone(request, tokens):
            request.marks.add("important")  # "Thai, service"
        _HANDLERS[request.kind](editor, request)
    if editor.new_most:
        editor.make_most(keep_others=any("also" in request.marks for request in requests))
    editor.profile.wishes = {n: w for n, w in editor.profile.wishes.items() if w.model_dump(exclude_defaults=True)}
    editor.heard.needs_origin &= editor.profile.origin is None
    return editor.heard


def locate(editor: Editor) -> Heard | None:
    """Take a line as the answer to "where are you?"."""
    tokens = Vocabulary.of(editor.snapshot).tokens(editor.line)
    for start in range(min(len(tokens), 5)):
        if (found := place_at(editor.snapshot, tokens[start:], regions=True)) and found[0].point:
            editor.set_origin(found[0])
            return editor.heard
    words = " ".join(token.text for token in tokens if not token.is_any("filler", "near", "in", "at", "stop"))
    if not in_addresses(editor.snapshot, words):
        return None
    editor.unweigh(DISTANCE)  # with no coordinates, the address is all there is to go by
    editor.profile.wishes.pop(DISTANCE, None)
    editor.touch(ADDRESS)
    editor.profile.wishes[ADDRESS] = Wish(any=[plain(words)], must=True)
    return editor.heard


def _without_places(editor: Editor, tokens: list[Token]) -> list[Token]:
    """Take out "near <place>" and "within 2 km of <place>", since a name may hold any word."""
    for index, token in enumerate(tokens):
        measured = "of" in token and index > 0 and DISTANCE in tokens[index - 1].meanings.get("unit", ())
        if "near" in token or measured:
            rest = tokens[index + 1 :]
            if found := place_at(editor.snapshot, rest, regions=measured):
                editor.set_origin(found[0])
                return tokens[:index] + _without_places(editor, rest[found[1] :])
    return tokens


def _stands_alone(request: Request, tokens: list[Token]) -> bool:
    """Whether it begins a clause in which at most one other word follows."""
    first, last = request.tokens[0], request.tokens[-1]
    edges = [token for token in tokens if token.text in ",.;!?"]
    begins = first is tokens[0] or any(edge.end == first.start for edge in edges)
    ends = min((edge.start for edge in edges if edge.start >= last.end), default=tokens[-1].end)
    following = [token for token in tokens if last.end <= token.start < ends]
    return begins and len(following) <= 1 and all("filler" in token for token in following)
