"""An import's plan: what it would do to the items and the reviews, as the catalogue now stands."""

from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from sentirank.ingest.sheets import ImportOptions
from sentirank.ingest.source import open_source
from sentirank.keeping.identity.register import Register
from sentirank.keeping.jobs import Job
from sentirank.keeping.planning.contents import Contents, contents_of
from sentirank.keeping.planning.currencies import check_currency, expected_currency
from sentirank.keeping.planning.incoming import Incoming
from sentirank.keeping.planning.items import ItemPlan
from sentirank.keeping.planning.reviews import AMBIGUOUS, DUPLICATE, ReviewPlan
from sentirank.keeping.result import MOST_LISTED, ImportResult, Problem
from sentirank.keeping.rules import Rules
from sentirank.records.identity import UNNAMED
from sentirank.store.database import Database
from sentirank.support.errors import SentiRankError
from sentirank.support.wording import Wording

say = Wording("keeping")

_ASKED_FOR = (DUPLICATE, "filtered", "outside domain")  # reasons to skip a row that are no fault of it


@dataclass(frozen=True)
class Files:
    """Each is a path, a URL, records, a data frame or None."""

    items: Any
    reviews: Any
    options: ImportOptions


class Plan:
    def __init__(self, contents: Contents, incoming: Incoming, job: Job, rules: Rules, problems: list[Problem]) -> None:
        self.incoming, self.job, self.rules, self._problems = incoming, job, rules, problems
        self._currency_before = contents.catalogue.currency if contents.catalogue else None
        self._compare(contents)

    @property
    def currency(self) -> str | None:
        return self.incoming.options.currency or self.incoming.files.currency

    def renew(self, contents: Contents) -> bool:
        """Compare again if the catalogue was written to meanwhile, and say whether it was."""
        if contents.stamp == self._stamp:
            return False
        self.close()
        self._compare(contents)
        return True

    def report_skips(self) -> None:
        """Once, when the plan is final."""
        for reason, lines in self.reviews.skipped.items():
            for line in sorted(lines):
                self.incoming.files.skip_review(line, reason)

    def result(self) -> ImportResult:
        files, items = self.incoming.files, self.items
        accounts = {kind: account.to_json() for kind, account in files.accounts.items()}
        cells = [Problem(account["file"], **each) for account in accounts.values() for each in account["problems"]]
        ambiguous = sum(each.id in items.ambiguous and not each.implied for each in self.incoming.items)
        return ImportResult(
            items=len(self.incoming.items) - len(items.ambiguous),
            reviews=self.reviews.changes.written,
            skipped={DUPLICATE: 0, "empty": 0, **files.skipped},
            columns=files.review_columns,
            item_columns=files.item_columns,
            skipped_items=dict(files.skipped_items + Counter({AMBIGUOUS: ambiguous})),
            item_changes=items.changes,
            review_changes=self.reviews.changes,
            ids={label: item_id for label, item_id in items.ids.items() if label != item_id},
            kept=dict(sorted((items.kept + self.reviews.kept).items())),
            renamed=items.renames[:MOST_LISTED],
            removed_items=[item.name for item in items.removed[:MOST_LISTED]],
            removed_reviews=self.reviews.removed_examples,
            kept_apart=items.kept_apart[:MOST_LISTED],
            problems=self._problems + cells,
            accounts=accounts,
            source=self.rules.source or None,
            currency=self.currency,
            currency_before=self._currency_before,
            dry_run=self.rules.dry_run,
        )

    def close(self) -> None:
        self.reviews.close()

    def _compare(self, contents: Contents) -> None:
        self._stamp = contents.stamp
        self.items = ItemPlan(contents, self.incoming, self.job.domain, self.rules)
        plan_reviews = partial(ReviewPlan, contents, self.incoming, self.items, self.rules, self.job.fingerprint)
        self.reviews = plan_reviews(ids_changed=False)
        if self.reviews.renumbering.is_likely and not self.rules.by_program:
            self.reviews.close()
            self.reviews = plan_reviews(ids_changed=True)


@contextmanager
def planned(database: Database, name: str, files: Files, job: Job, rules: Rules) -> Iterator[Plan]:
    # The files are read between two transactions, since one that lasts holds up the emptying of SQLite's log.
    with contents_of(database, name) as before:
        register = Register(before.items, rules)
    _check_source(register, rules)
    problems: list[Problem] = []

    def on_skip(file: str, line: int, reason: str) -> None:
        if reason not in _ASKED_FOR and len(problems) < MOST_LISTED:
            problems.append(Problem(file, line, reason))
        if files.options.on_skip:
            files.options.on_skip(file, line, reason)

    currency = expected_currency(before.catalogue.currency if before.catalogue else None, rules)
    options = replace(files.options, currency=currency, on_skip=on_skip)
    with ExitStack() as stack:
        opened = stack.enter_context(open_source(job.domain, files.items, files.reviews, options, register))
        check_currency(currency, sum((each.currencies for each in opened.accounts.values()), Counter()), rules)
        has_reviews = files.reviews is not None or bool(opened.review_columns)
        has_items = files.items is not None or "items" in opened.accounts
        incoming = stack.enter_context(closing(Incoming(opened, options, rules.source, has_items, has_reviews)))
        with contents_of(database, name) as contents:
            plan = Plan(contents, incoming, job, rules, problems)
        yield stack.enter_context(closing(plan))


def _check_source(register: Register, rules: Rules) -> None:
    """`--replace` without `--source` would quietly remove nothing from a catalogue whose sources all have names."""
    if rules.replace and rules.source == UNNAMED and register.items and not register.by_label:
        sources = sorted({source for item in register.items for source in item.identity.labels})
        raise SentiRankError(say("replace.needs_source", sources=", ".join(sources)))
