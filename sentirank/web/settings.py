"""How the service was started. Its workers are separate processes, so all of this travels in the environment."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from ipaddress import ip_network

import limits

from sentirank.support.errors import SentiRankError
from sentirank.support.wording import Wording
from sentirank.web.keys import Keys

say = Wording("web")

LOOPBACK_NAMES = ("127.0.0.1", "localhost", "::1", "[::1]")
RATE, KEY_RATE = "300/minute", "6000/minute"
_OFF = "off"


@dataclass(frozen=True)
class Settings:
    db: str | None
    keys: Keys
    public: Sequence[str]
    origins: Sequence[str]
    hosts: Sequence[str]
    proxies: Sequence[str]
    """Addresses and networks whose X-Forwarded headers are believed."""
    rate: limits.RateLimitItem | None
    key_rate: limits.RateLimitItem | None
    bound_to: str | None
    """None if another program serves the app."""
    root_path: str

    @classmethod
    def read(
        cls,
        key: str | None = None,
        origins: Sequence[str] | None = None,
        public: Sequence[str] | None = None,
        db: str | None = None,
    ) -> "Settings":
        """What is not given comes from the environment."""
        return cls(
            db=db,
            keys=Keys(key or os.environ.get("SENTIRANK_API_KEY"), _listed("SENTIRANK_KEYS")),
            public=_listed("SENTIRANK_PUBLIC") if public is None else list(public),
            origins=_listed("SENTIRANK_ORIGINS") if origins is None else list(origins),
            hosts=_listed("SENTIRANK_HOSTS"),
            proxies=[_proxy(text) for text in _listed("SENTIRANK_TRUST_PROXY")],
            rate=_rate(os.environ.get("SENTIRANK_RATE_LIMIT") or RATE),
            key_rate=_rate(os.environ.get("SENTIRANK_KEY_RATE_LIMIT") or KEY_RATE),
            bound_to=os.environ.get("SENTIRANK_HOST"),
            root_path=_prefix(os.environ.get("SENTIRANK_ROOT_PATH", "")),
        )

    @property
    def exposed(self) -> bool:
        """Whether anything in the settings says that strangers can reach it."""
        beyond_loopback = self.bound_to is not None and self.bound_to not in LOOPBACK_NAMES
        return beyond_loopback or bool(self.public or self.hosts or self.proxies or self.root_path)


def _listed(variable: str) -> list[str]:
    return [each.strip() for each in os.environ.get(variable, "").split(",") if each.strip()]


def _prefix(path: str) -> str:
    return "".join(f"/{part}" for part in path.split("/") if part)


def _proxy(text: str) -> str:
    try:
        ip_network(text)
    except ValueError as error:
        raise SentiRankError(say("settings.bad_proxy", text=text)) from error
    return text


def _rate(text: str) -> limits.RateLimitItem | None:
    if text == _OFF:
        return None
    try:
        (rate,) = limits.parse_many(text)
    except ValueError as error:
        raise SentiRankError(say("settings.bad_rate", text=text)) from error
    if rate.amount < 1:
        raise SentiRankError(say("settings.bad_rate", text=text))
    return rate
