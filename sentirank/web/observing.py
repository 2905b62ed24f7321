"""One log line and one measurement for each request. Neither holds an address, a path, a query or a body."""

import json
import logging
import os
import time
import traceback
from datetime import UTC, datetime
from http import HTTPMethod, HTTPStatus
from typing import Any
from uuid import uuid4

from fastapi import Response
from prometheus_client import CONTENT_TYPE_LATEST, CollectorRegistry, Histogram, generate_latest, multiprocess
from starlette.datastructures import MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from sentirank.support.wording import Wording
from sentirank.web.problems import problem

say = Wording("web")

log = logging.getLogger("sentirank.requests")

ID_HEADER = "X-Request-Id"
_REGISTRY = CollectorRegistry()
_SECONDS = Histogram("sentirank_request_seconds", "Time to answer.", ["route", "status"], registry=_REGISTRY)
_MOST_FRAMES = 8


class Observer:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        start, request_id = time.perf_counter(), uuid4().hex
        noted = scope.setdefault("state", {})
        status = None

        async def marked(message: Message) -> None:
            nonlocal status
            if message["type"] == "http.response.start":
                status = int(message["status"])
                MutableHeaders(scope=message).update({ID_HEADER: request_id, "X-Content-Type-Options": "nosniff"})
                _SECONDS.labels(_route(scope), status).observe(time.perf_counter() - start)
            await send(message)

        try:
            await self._app(scope, receive, marked)
        except Exception as error:  # left to the server, its message would be logged, and may quote the visitor
            noted["error"] = _whereabouts(error)
            if status is None:
                answer = problem(HTTPStatus.INTERNAL_SERVER_ERROR, say("refused.fault", id=request_id))
                await answer(scope, receive, marked)
        finally:
            _log(scope, request_id, status, time.perf_counter() - start)
        return None


def metrics() -> Response:
    """Prometheus metrics, summed over all workers."""
    registry = _REGISTRY
    if "PROMETHEUS_MULTIPROC_DIR" in os.environ:
        registry = CollectorRegistry()
        multiprocess.MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    return Response(generate_latest(registry), media_type=CONTENT_TYPE_LATEST)


def _route(scope: Scope) -> str:
    return getattr(scope.get("route"), "name", None) or "other"


def _log(scope: Scope, request_id: str, status: int | None, seconds: float) -> None:
    noted = scope["state"]
    line: dict[str, Any] = {
        "time": datetime.now(UTC).isoformat(timespec="milliseconds"),
        "id": request_id,
        "method": scope["method"] if scope["method"] in HTTPMethod.__members__ else None,
        "route": _route(scope),
        "catalogue": noted.get("catalogue"),
        "status": status,
        "ms": round(seconds * 1000, 1),
    }
    if "error" in noted:
        log.error(json.dumps(line | {"error": noted["error"]}))
    else:
        log.info(json.dumps(line))


def _whereabouts(error: Exception) -> str:
    frames = reversed(traceback.extract_tb(error.__traceback__)[-_MOST_FRAMES:])
    return " < ".join([type(error).__name__, *(f"{frame.filename}:{frame.lineno}" for frame in frames)])
