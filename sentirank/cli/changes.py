"""Saying what an import changed, and asking before anything is lost."""

import shlex
import sys
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict
from typing import TYPE_CHECKING, Literal

from sentirank.support.errors import SentiRankError
from sentirank.support.text import printable
from sentirank.support.wording import Wording

if TYPE_CHECKING:
    from sentirank.keeping.result import Changes, ImportResult

say = Wording("keeping")

_KINDS: tuple[Literal["items", "reviews"], ...] = ("items", "reviews")
_MOST_NAMED = 5


def confirm(question: str, refusal: str) -> None:
    print(printable(question), end=" ", file=sys.stderr, flush=True)
    if sys.stdin.readline().strip().lower() not in say["words"]["yes"]:
        raise SentiRankError(refusal)


def import_lines(name: str, result: "ImportResult", lists_skipped: bool) -> Iterator[str]:
    from sentirank.ingest.account import account_lines

    for kind in _KINDS:
        if kind in result.accounts:
            yield from account_lines(result.accounts[kind], kind)
    yield from _skip_lines(result, lists_skipped)
    yield from _notes(result)
    if result.dry_run:
        yield say("account.dry_run")
    yield say("account.items", changes=changes_text(result.item_changes))
    if result.columns or result.review_changes.removed:
        yield say("account.reviews", changes=changes_text(result.review_changes))
    if result.dry_run:
        return
    relabelled = result.currency_before not in (None, result.currency)
    if relabelled or any(each.changed or each.removed for each in (result.item_changes, result.review_changes)):
        yield say("account.way_back", name=shlex.quote(name))
    yield say("account.next", name=shlex.quote(name))


def removal_lines(result: "ImportResult") -> Iterator[str]:
    yield say("replace.would_remove", items=result.item_changes.removed, reviews=result.review_changes.removed)
    if result.removed_items:
        yield say("replace.items", names=_some(result.removed_items, result.item_changes.removed))
    for each in result.removed_reviews[:_MOST_NAMED]:
        yield say("replace.review", item=each.item, text=each.text)
    if unread := sum(problem.field is None and problem.reason != "empty" for problem in result.problems):
        yield say("replace.unread", count=unread)


def changes_text(changes: "Changes") -> str:
    """What was added, changed and left, and what was removed if anything was."""
    counts = asdict(changes)
    return ", ".join(
        say(f"changes.{kind}", count=count) for kind, count in counts.items() if count or kind != "removed"
    )


def _skip_lines(result: "ImportResult", lists_skipped: bool) -> Iterator[str]:
    hint = "" if lists_skipped else say("account.skipped_hint")
    for kind, skipped in (("skipped_items", result.skipped_items), ("skipped_reviews", result.skipped)):
        if reasons := _counted(skipped):
            yield say(f"account.{kind}", reasons=reasons) + hint


def _notes(result: "ImportResult") -> Iterator[str]:
    if result.not_english:
        yield say("account.not_english", count=result.not_english)
    if result.unread:
        yield say("account.unread", count=result.unread)
    if result.undated and "date" in result.columns:
        yield say("account.undated", count=result.undated)
    if result.kept:
        yield say("account.kept", count=sum(result.kept.values()), fields=_counted(result.kept))
    if result.renamed:
        renames = [say("account.rename", old=each.old, new=each.new) for each in result.renamed]
        yield say("account.renamed", renames=_some(renames, len(renames)))
    if result.kept_apart:
        yield say("account.kept_apart", names=_some(result.kept_apart, len(result.kept_apart)))
    if result.removed_items:
        yield say("account.removed", names=_some(result.removed_items, result.item_changes.removed))
    if result.currency != result.currency_before:
        yield say("account.currency", currency=result.currency)


def _counted(counts: Mapping[str, int]) -> str:
    return ", ".join(f"{count:,} {name}" for name, count in counts.items() if count)


def _some(names: Sequence[str], total: int) -> str:
    shown = ", ".join(names[:_MOST_NAMED])
    return say("account.and_more", names=shown, count=total - _MOST_NAMED) if total > _MOST_NAMED else shown
