"""The limit on a request's body, which holds whether or not it declares its length."""

from http import HTTPStatus

from fastapi import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from sentirank.support.wording import Wording

say = Wording("web")

_MEGABYTE = 2**20
LARGEST_BODY = 4 * _MEGABYTE


class SizeLimit:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        received = 0
        declared = dict(scope["headers"]).get(b"content-length", b"")

        async def limited() -> Message:
            nonlocal received
            if declared.isdigit() and int(declared) > LARGEST_BODY:
                raise _too_large()
            message = await receive()
            received += len(message.get("body", b""))
            if received > LARGEST_BODY:
                raise _too_large()
            return message

        return await self._app(scope, limited, send)


def _too_large() -> HTTPException:
    refusal = say("refused.too_large", megabytes=LARGEST_BODY // _MEGABYTE)
    return HTTPException(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, refusal)
