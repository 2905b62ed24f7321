"""The way from a request to its catalogue. A private catalogue and a missing one look alike to a stranger."""

from http import HTTPStatus
from typing import Annotated

from fastapi import Depends, HTTPException, Request
from fastapi.concurrency import run_in_threadpool
from fastapi.security import APIKeyHeader, HTTPBearer

from sentirank.api import catalogue as api
from sentirank.api.catalogue import Catalogue
from sentirank.support.errors import NotFoundError
from sentirank.support.wording import Wording
from sentirank.web.callers import Caller

say = Wording("web")

# These two put the keys in the schema. `Caller` has read the key before any route is reached.
_BEARER, _HEADER = HTTPBearer(auto_error=False), APIKeyHeader(name="X-API-Key", auto_error=False)
KEY_SCHEMES = [Depends(_BEARER), Depends(_HEADER)]


class OpenCatalogues:
    def __init__(self, db: str | None) -> None:
        self._db = db
        self._opened: dict[str, Catalogue] = {}

    async def get(self, name: str) -> Catalogue:
        if name not in self._opened:
            self._opened[name] = await run_in_threadpool(api.open, name, db=self._db)
        return self._opened[name]

    def exists(self, name: str) -> bool:
        try:
            self._opened[name].snapshot()
        except (KeyError, NotFoundError):
            return False
        return True


def caller_of(request: Request) -> Caller:
    caller: Caller = request.state.caller
    return caller


async def _readable(name: str, request: Request) -> Catalogue:
    caller = caller_of(request)
    if not caller.may_read(name):
        raise _refusal(caller, "refused.not_public")
    return await _opened(name, request)


async def _writable(name: str, request: Request) -> Catalogue:
    caller = caller_of(request)
    if not caller.may_write(name):
        raise _refusal(caller, "refused.send_key" if request.app.state.settings.keys.any_writes else "refused.set_key")
    return await _opened(name, request)


async def _opened(name: str, request: Request) -> Catalogue:
    catalogues: OpenCatalogues = request.app.state.catalogues
    catalogue = await catalogues.get(name)
    request.state.catalogue = name  # for the log, now that it is known not to be a visitor's words
    return catalogue


def _refusal(caller: Caller, without_a_key: str) -> HTTPException:
    if caller.grants:
        return HTTPException(HTTPStatus.FORBIDDEN, say("refused.wrong_key"))
    return HTTPException(HTTPStatus.UNAUTHORIZED, say(without_a_key), {"WWW-Authenticate": "Bearer"})


Readable = Annotated[Catalogue, Depends(_readable)]
Writable = Annotated[Catalogue, Depends(_writable)]
