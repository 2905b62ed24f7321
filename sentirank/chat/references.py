"""Which item a person means: "the second one", "3", "it", or a name, typos and all."""

import re
from collections.abc import Sequence

from rapidfuzz import fuzz, process

from sentirank.domain.spelling import plain
from sentirank.keeping.snapshot import Snapshot
from sentirank.support.wording import prompts


def by_position(text: str, shown: Sequence[str], offset: int, focus: str | None) -> str | None:
    patterns = prompts("phrases")["references"]
    if not (found := re.fullmatch(patterns["place"], text)) or not shown:
        return None
    word = found[1]
    if re.fullmatch(patterns["it"], word):
        return focus or shown[0]
    if re.fullmatch(patterns["last"], word):
        return shown[-1]
    count = int(word) if word.isdecimal() and len(word) < 7 else prompts("phrases")["numbers"].get(word)
    places = [n for n, ordinal in enumerate(patterns["ordinals"]) if re.fullmatch(ordinal, word)]
    place = count - 1 - offset if count else next(iter(places), -1)
    return shown[place] if 0 <= place < len(shown) else None


def by_name(snapshot: Snapshot, text: str, shown: Sequence[str] = (), loosely: bool = True) -> str | None:
    """An exact name; else, if `loosely`, a clear part of one or a near spelling, the shown first."""
    names = snapshot.remember("names", lambda: {item.id: _bare(item.name) for item in snapshot.items})
    if not (wanted := _bare(text)):
        return None
    nearby = {key: names[key] for key in shown if key in names}
    for among in (nearby, names):
        if exact := [key for key, name in among.items() if name == wanted]:
            return exact[0]
    if not loosely:
        return None
    if text in names:
        return text
    for among in (nearby, names) if len(wanted) > 2 else ():
        holding = [key for key, name in among.items() if f" {wanted} " in f" {name} "]
        if len(holding) == 1 or (holding and among is nearby):
            return holding[0]
    close = process.extractOne(wanted, names, scorer=fuzz.ratio, score_cutoff=82)
    # Names that differ in a number ("iPhone 12", "iPhone 13") are not typos of each other.
    return close[2] if close and re.findall(r"\d+", close[0]) == re.findall(r"\d+", wanted) else None


def _bare(name: str) -> str:
    return plain(name).removeprefix("the ")
