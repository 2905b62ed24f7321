"""Keys, and what each allows."""

import secrets
from collections.abc import Iterable
from dataclasses import dataclass, field

from sentirank.support.errors import SentiRankError
from sentirank.support.wording import Wording

say = Wording("web")

_READ, _WRITE = "read", "write"


@dataclass(frozen=True)
class Grant:
    secret: str = field(repr=False)
    writes: bool
    catalogue: str | None
    """None for all of them."""

    def covers(self, name: str) -> bool:
        return self.catalogue in (None, name)


class Keys:
    def __init__(self, master: str | None, entries: Iterable[str]) -> None:
        """`master` may do anything. An entry is `read:KEY` or `write:KEY`, and may end in `:CATALOGUE`."""
        self._grants = [_grant(entry, number) for number, entry in enumerate(entries, 1)]
        if master:
            self._grants.append(Grant(master, writes=True, catalogue=None))

    @property
    def any_writes(self) -> bool:
        return any(grant.writes for grant in self._grants)

    def grants_for(self, sent: str) -> list[Grant]:
        return [grant for grant in self._grants if secrets.compare_digest(grant.secret.encode(), sent.encode())]


def _grant(entry: str, number: int) -> Grant:
    match entry.split(":", 2):
        case [role, secret] if role in (_READ, _WRITE) and secret:
            return Grant(secret, role == _WRITE, None)
        case [role, secret, catalogue] if role in (_READ, _WRITE) and secret and catalogue:
            return Grant(secret, role == _WRITE, catalogue)
    raise SentiRankError(say("settings.bad_key", number=number))  # by its number, since it holds a secret
