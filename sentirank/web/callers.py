"""Who is calling, and what they may read and write."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from ipaddress import IPv4Address, IPv6Address, IPv6Network, ip_address

from starlette.requests import HTTPConnection

from sentirank.web.keys import Grant
from sentirank.web.settings import Settings

_PROXY_HEADERS = ("forwarded", "via", "x-forwarded-for", "x-forwarded-host", "x-forwarded-proto", "x-real-ip")
_PLAIN_PROXY_VERSION = "1.0"  # a bare proxy_pass in nginx adds no header, but speaks this version of HTTP
_SUBSCRIBER_PREFIX = 64  # bits of an IPv6 address; one subscriber has all the rest to choose from


@dataclass(frozen=True)
class Caller:
    grants: Sequence[Grant]
    public: Sequence[str]
    local: bool
    """It is on this machine, and the service is not meant for others."""
    client: str = field(repr=False)
    """What its requests are counted under."""

    @classmethod
    def of(cls, request: HTTPConnection, settings: Settings) -> "Caller":
        grants = settings.keys.grants_for(_key_sent(request))
        local = not settings.exposed and _is_from_here(request)
        return cls(grants, settings.public, local, grants[0].secret if grants else _network_of(request))

    def may_read(self, name: str) -> bool:
        return self.local or name in self.public or any(grant.covers(name) for grant in self.grants)

    def may_write(self, name: str) -> bool:
        return any(grant.writes and grant.covers(name) for grant in self.grants)


def _key_sent(request: HTTPConnection) -> str:
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else request.headers.get("x-api-key", "")


def _is_from_here(request: HTTPConnection) -> bool:
    proxied = request.scope.get("http_version") == _PLAIN_PROXY_VERSION
    if proxied or any(header in request.headers for header in _PROXY_HEADERS):
        return False
    if request.client is None:  # a Unix socket, which is there for a proxy
        return False
    address = _address(request.client.host)
    return address is None or address.is_loopback  # a client in this process has a name and no address


def _network_of(request: HTTPConnection) -> str:
    address = _address(request.client.host) if request.client else None
    if isinstance(address, IPv6Address):
        return str(IPv6Network((int(address), _SUBSCRIBER_PREFIX), strict=False))
    return str(address)


def _address(host: str) -> IPv4Address | IPv6Address | None:
    try:
        address = ip_address(host)
    except ValueError:
        return None
    return (address.ipv4_mapped or address) if isinstance(address, IPv6Address) else address
