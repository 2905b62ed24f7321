"""What every request passes through: the limit on its size, and the count of it."""

import os
import time
from http import HTTPStatus

from fastapi import HTTPException, Response
from prometheus_client import CONTENT_TYPE_LATEST, CollectorRegistry, Histogram, generate_latest, multiprocess
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from sentirank.support.wording import Wording
from sentirank.web.schemas import LARGEST_BODY

say = Wording("web")

_REGISTRY = CollectorRegistry()
_SECONDS = Histogram("sentirank_request_seconds", "Time to answer.", ["route", "status"], registry=_REGISTRY)
_HEADERS = [(b"x-content-type-options", b"nosniff")]


class Guard:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        start = time.perf_counter()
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

        async def counted(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message.get("headers", ()), *_HEADERS]
                route = getattr(scope.get("route"), "name", None) or "other"
                _SECONDS.labels(route, message["status"]).observe(time.perf_counter() - start)
            await send(message)

        return await self._app(scope, limited, counted)


def _too_large() -> HTTPException:
    return HTTPException(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, say("refused.too_large", megabytes=LARGEST_BODY // 2**20))


def metrics() -> Response:
    """Prometheus metrics, summed over all workers."""
    registry = _REGISTRY
    if "PROMETHEUS_MULTIPROC_DIR" in os.environ:
        registry = CollectorRegistry()
        multiprocess.MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    return Response(generate_latest(registry), media_type=CONTENT_TYPE_LATEST)
