"""From tagged words to requests: what is mentioned, and what the words around it say of it."""

from dataclasses import dataclass, field
from typing import Any

from sentirank.chat.quantities import read_quantities
from sentirank.chat.vocabulary import Token
from sentirank.domain.domain import Domain
from sentirank.records.criteria import ASPECT_PREFIX

# Words that say something of what follows them, of what precedes them, or of either.
_LEADING = (
    "instead",
    "not",
    "soft",
    "must",
    "any",
    "indifferent",
    "drop",
    "best",
    "good",
    "better",
    "bigger",
    "smaller",
    "big",
    "small",
)
_TRAILING = ("soft_after", "must_after", "indifferent_after", "most", "important", "less", "limit")
_MAY_REACH = {"instead", "indifferent", "most", "important", "less", "soft", "must"}  # past the adjacent word
_JOINTS = ("and", "or", "comma")
_ALONE = ("cheaper", "dearer", "cheapest", "closer", "here", "anywhere", "recent", "fading", "all_time")


@dataclass
class Request:
    kind: str  # value, term, amount, name, cue, words, time, point, recency, booking, or one of _ALONE
    tokens: list[Token]
    what: Any = None
    marks: set[str] = field(default_factory=set)
    alternative: bool = False  # joined to a neighbour by "or"
    after: Token | None = None  # the word before it

    @property
    def text(self) -> str:
        return " ".join(token.text for token in self.tokens)

    @property
    def names(self) -> list[str]:
        """The criteria that it may be about."""
        if self.kind == "name":
            return list(self.what)
        if self.kind == "amount":
            return [self.what.name]
        return [self.what[0]] if self.kind in ("value", "term") else [self.what] if self.kind == "cue" else []


Part = Request | Token


def parse(tokens: list[Token], domain: Domain) -> list[Request]:
    parts = _absorbed(_mentions(read_quantities(tokens, domain)))
    for index, part in enumerate(parts):
        if isinstance(part, Token):
            _attach(parts, index, part)
    return [part for part in parts if isinstance(part, Request)]


def _mentions(tokens: list[Token]) -> list[Part]:
    """Requests and the words that qualify them, without the fillers."""
    parts: list[Part] = []
    for index, token in enumerate(tokens):
        before = tokens[index - 1] if index else None
        nearby = [
            t
            for t in (*tokens[max(index - 4, 0) : index], *tokens[index + 1 : index + 4])
            if "filler" not in t or "name" in t
        ]
        kind = _kind(token, nearby)
        last = parts[-1] if parts else None
        if kind == "words" and isinstance(last, Request) and last.kind == kind and last.tokens[-1].end == token.start:
            last.tokens.append(token)
        elif kind:
            lead = next((t for t in reversed(tokens[:index]) if "filler" not in t), before)
            marks = {mark for mark in ("better", "best") if mark in token}
            parts.append(Request(kind, [token], token.meanings.get(kind), marks, after=lead))
        elif token.is_any(*_LEADING, *_TRAILING, *_JOINTS, "stop", "over", "min", "also"):
            parts.append(token)
    return parts


def _kind(token: Token, nearby: list[Token]) -> str | None:
    for kind in ("amount", "time", "booking", "recency", "point", *_ALONE):
        if kind in token:
            return kind
    judged = any(
        t.is_any("good", "best", "better", "most", "important") for t in nearby if abs(t.start - token.start) <= 2
    )
    if "term" in token:
        # A bare "high" or "low" is a term only beside its attribute's name.
        named = any(token["term"][0] in t.meanings.get("name", ()) for t in nearby)
        if "weak" not in token or named or not nearby:
            return "term"
    if "value" in token and "noun" not in token and not token.is_any("stop", "not", "in", "at", "and", "or"):
        aspect_too = any(name.startswith(ASPECT_PREFIX) for name in token.meanings.get("name", ()))
        return "name" if aspect_too and judged else "value"
    if "cue" in token:
        return "cue"
    if "name" in token and "noun" not in token:
        return "name"
    return "words" if not token.meanings or token.meanings.keys() <= {"weak", "term"} else None


def _absorbed(parts: list[Part]) -> list[Part]:
    """Drop a name that only goes with its neighbour: "Thai food", "price under 40", "friendly staff"."""
    kept: list[Part] = []
    for index, part in enumerate(parts):
        before, after = (parts[n] if 0 <= n < len(parts) else None for n in (index - 1, index + 1))
        if isinstance(part, Request) and part.kind == "name":
            claimed = any(
                isinstance(word, Token) and word.is_any(*kinds)
                for word, kinds in ((after, _TRAILING), (before, ("any", "indifferent", "drop")))
            )
            owner = next(
                (
                    n
                    for n in (before, after)
                    if isinstance(n, Request) and n.kind != "name" and set(n.names) & set(part.names)
                ),
                None,
            )
            if owner and not claimed:
                continue
            # "Friendly" asks for service, but "friendly rooms" or "fast camera" for what it describes.
            if (
                isinstance(before, Request)
                and before.kind == "cue"
                and before.tokens[-1].end == part.tokens[0].start
                and any(n.startswith(ASPECT_PREFIX) for n in part.names)
                and not claimed
            ):
                part.marks.add("good")
        kept.append(part)
    return kept


def _attach(parts: list[Part], index: int, word: Token) -> None:
    behind, ahead = _chain(parts, index, -1), _chain(parts, index, 1)
    if "or" in word:
        for request in behind[:1] + ahead[:1]:
            request.alternative = True
        for request in ahead[:1] if not behind else ():
            request.marks.add("also")
    elif "also" in word:
        for request in ahead or behind:
            request.marks.add("also")
    elif word.is_any("over", "min") or (word.text == "rather than" and behind and behind[0].kind == "name"):
        if behind and ahead and all(r.kind in ("name", "cue") for r in (behind[0], ahead[0])):
            for chain, mark in ((behind, "above"), (ahead, "below")):
                for request in chain:
                    request.marks.add(mark)
    elif kind := next((k for k in (*_TRAILING, *_LEADING) if k in word), None):
        mark = kind.removesuffix("_after")
        chosen = _chosen(kind, behind, ahead)
        if kind == "indifferent_after" and ahead and "filler" in ahead[0].tokens[0]:
            chosen = ahead  # "it doesn't matter where"
        if mark in ("bigger", "smaller", "big", "small") and chosen:
            chosen = chosen if chosen[0].tokens[0].start == word.end else []
        if not chosen and mark in _MAY_REACH:
            chosen = _farther(parts, index, named_only=mark not in ("soft", "must", "instead"))
        if mark in ("soft", "must") and chosen is ahead:
            chosen = [*chosen, *_rest_of_clause(parts, index)]
        if mark == "not":  # "no sushi and cheap" refuses only the sushi
            chosen = [r for r in chosen if (r.names, r.kind) == (chosen[0].names, chosen[0].kind)]
        for request in chosen:
            request.marks.add(mark)


def _chosen(kind: str, behind: list[Request], ahead: list[Request]) -> list[Request]:
    if kind == "any":
        return ahead if ahead and ahead[0].kind == "name" else []
    if kind in _LEADING:
        return ahead or (behind if kind in _MAY_REACH - {"instead"} else [])
    # In "Thai, most important is service" and "Thai it doesn't matter where", the name is meant.
    named_ahead = ahead and ahead[0].kind == "name" and behind and behind[0].kind != "name"
    return ahead if not behind or (named_ahead and kind not in ("soft_after", "must_after")) else behind


def _chain(parts: list[Part], index: int, step: int) -> list[Request]:
    """The request next to a word, with those of its sort that "and", "or" or a list's commas add."""
    chain: list[Request] = []
    pending: list[Request] = []  # reached over a comma, and so not yet known to be of the list
    joint: Token | None = None
    listed = False
    for part in parts[index + 1 :] if step > 0 else parts[:index][::-1]:
        if isinstance(part, Token):
            if not chain and step > 0 and part.is_any(*_LEADING) and not part.is_any(*_JOINTS):
                continue
            if not chain or not part.is_any(*_JOINTS):
                claims = part.is_any(*(_TRAILING if step > 0 else _LEADING)) and not joint and not pending
                # "Great food and service matters most": each word keeps the request next to it.
                return chain[:-1] if claims and len(chain) > 1 else chain
            joint = part
        elif not chain:
            chain.append(part)
        elif joint is None or not _same_sort(chain[0], part):
            break
        else:
            pending.append(part)
            listed = listed or "comma" not in joint
            if "comma" not in joint or (step < 0 and listed):
                chain, pending = chain + pending, []
            joint = None
    return chain


def _same_sort(first: Request, second: Request) -> bool:
    criteria = ("name", "cue")
    if first.kind in criteria or second.kind in criteria:
        return first.kind in criteria and second.kind in criteria
    return (first.kind, first.names) == (second.kind, second.names)


def _rest_of_clause(parts: list[Part], index: int) -> list[Request]:
    found = []
    for part in parts[index + 1 :]:
        if isinstance(part, Request):
            found.append(part)
        elif part.is_any("stop", "soft", "must", "not", "good", *_TRAILING) or (
            part.text == "," or (found and "comma" in part)
        ):
            break
    return found


def _farther(parts: list[Part], index: int, named_only: bool) -> list[Request]:
    """Over a comma: "ideally, Thai" and "as for price, I don't care"."""
    for step in (1, -1):
        beyond = index + step
        neighbour = parts[beyond] if 0 <= beyond < len(parts) else None
        if isinstance(neighbour, Token) and "comma" in neighbour:
            chain = _chain(parts, beyond, step)
            if chain and (chain[0].kind == "name" or not named_only or neighbour.text != ","):
                return chain
    return []
