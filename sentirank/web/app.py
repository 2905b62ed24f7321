"""The service, put together. As started it is read-only, and closed to other sites' pages."""

import json
import logging
import os
import re
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from http import HTTPStatus
from importlib.metadata import version
from pathlib import Path
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.middleware.cors import CORSMiddleware
from fastapi.middleware.trustedhost import TrustedHostMiddleware
from fastapi.responses import FileResponse

from sentirank.electre.outranking import warm_up
from sentirank.keeping.library import Library
from sentirank.support.errors import NotFoundError, SentiRankError, StorageError
from sentirank.support.wording import Wording
from sentirank.web import guards, routes

say = Wording("web")

log = logging.getLogger(__name__)

STATIC = Path(__file__).with_name("static")
_MOST_FAULTS = 5  # named in one answer
_LONGEST_LOCATION = 200  # characters; a location may hold a key that the caller sent
_LOOPBACK = ["127.0.0.1", "localhost", "::1", "[::1]"]
_PATH = re.compile(r"(?<![\w:/])(?:[A-Za-z]:\\|/)[\w.-]+[/\\][^\s,;]*")


def create_app(*, key: str | None = None, origins: Sequence[str] | None = None, db: str | None = None) -> FastAPI:
    """Settings that are not given come from SENTIRANK_API_KEY, SENTIRANK_ORIGINS and SENTIRANK_DB."""
    app = FastAPI(title="SentiRank", version=version("sentirank"), redoc_url=None, lifespan=_warmed)
    app.state.key = key or os.environ.get("SENTIRANK_API_KEY")
    app.state.db = db
    app.state.catalogues = {}
    app.include_router(routes.reads)
    app.include_router(routes.writes)
    app.add_exception_handler(SentiRankError, _refused)
    app.add_exception_handler(RequestValidationError, _invalid)

    @app.get("/health")
    def health() -> dict[str, str]:
        """Answers 200 when the database does."""
        Library(db).check()
        return {"status": "ok"}

    app.get("/metrics", response_class=Response)(guards.metrics)
    for path, file in (("/", "demo.html"), ("/widget.js", "widget.js")):
        app.get(path, include_in_schema=False, name=file)(_serving(STATIC / file))
    app.add_middleware(guards.Guard)
    if origins is None:
        origins = _listed("SENTIRANK_ORIGINS")
    if origins:
        app.add_middleware(
            CORSMiddleware, allow_origins=[each.rstrip("/") for each in origins], allow_methods=["GET", "POST"]
        )
    if os.environ.get("SENTIRANK_HOST") in _LOOPBACK:
        # Or any site could read it, by pointing a name of its own at 127.0.0.1.
        app.add_middleware(TrustedHostMiddleware, allowed_hosts=[*_LOOPBACK, *_listed("SENTIRANK_HOSTS")])
    return app


@asynccontextmanager
async def _warmed(_: FastAPI) -> AsyncIterator[None]:
    warm_up()
    yield


def _listed(variable: str) -> list[str]:
    return [each.strip() for each in os.environ.get(variable, "").split(",") if each.strip()]


def _serving(file: Path) -> Any:
    return lambda: FileResponse(file, headers={"Cache-Control": "no-cache"})


def _problem(status: int, detail: str) -> Response:
    return Response(json.dumps({"detail": detail}), status, media_type="application/json")


def _refused(_: Request, error: Exception) -> Response:
    if isinstance(error, StorageError):
        log.error("%s", error)
        return _problem(HTTPStatus.SERVICE_UNAVAILABLE, say("refused.database"))
    status = HTTPStatus.NOT_FOUND if isinstance(error, NotFoundError) else HTTPStatus.UNPROCESSABLE_ENTITY
    return _problem(status, _PATH.sub(say("refused.hidden_path"), str(error)))


def _invalid(_: Request, error: Exception) -> Response:
    """Without the input echoed back, which may be huge or not even valid text."""
    assert isinstance(error, RequestValidationError)
    faults = (
        f"{'.'.join(map(str, fault['loc']))[:_LONGEST_LOCATION]}: {fault['msg']}"
        for fault in error.errors()[:_MOST_FAULTS]
    )
    return _problem(HTTPStatus.UNPROCESSABLE_ENTITY, "; ".join(faults))
