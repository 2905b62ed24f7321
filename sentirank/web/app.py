"""The service, put together. As started it is read-only, and closed to other machines and other sites' pages."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from importlib.metadata import version

from fastapi import FastAPI, Response
from fastapi.exceptions import RequestValidationError
from fastapi.middleware.cors import CORSMiddleware
from fastapi.middleware.trustedhost import TrustedHostMiddleware
from fastapi.routing import APIRoute
from fastapi_offline import FastAPIOffline
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from sentirank.electre.outranking import warm_up
from sentirank.keeping.library import Library
from sentirank.support.errors import SentiRankError
from sentirank.web import observing, pages, problems, reads, writes
from sentirank.web.access import OpenCatalogues
from sentirank.web.admission import Admission
from sentirank.web.settings import LOOPBACK_NAMES, Settings
from sentirank.web.sizes import SizeLimit


def create_app(
    *,
    key: str | None = None,
    origins: Sequence[str] | None = None,
    public: Sequence[str] | None = None,
    db: str | None = None,
) -> FastAPI:
    """Settings that are not given come from the environment."""
    settings = Settings.read(key, origins, public, db)
    app = FastAPIOffline(
        title="SentiRank",
        version=version("sentirank"),
        redoc_url=None,
        lifespan=_warmed,
        generate_unique_id_function=_operation_id,
        swagger_ui_parameters={"validatorUrl": None},  # or it sends the schema's address to swagger.io
    )
    app.state.settings, app.state.catalogues = settings, OpenCatalogues(db)
    for router in (reads.router, writes.router, pages.router):
        app.include_router(router)
    app.add_exception_handler(SentiRankError, problems.refused)
    app.add_exception_handler(RequestValidationError, problems.invalid)

    @app.get("/health")
    def health() -> dict[str, str]:
        """Answers 200 when the database does."""
        Library(db).check()
        return {"status": "ok"}

    app.get("/metrics", response_class=Response)(observing.metrics)
    _wrap(app, settings)
    return app


def _wrap(app: FastAPI, settings: Settings) -> None:
    """From the innermost to the outermost."""
    app.add_middleware(SizeLimit)
    app.add_middleware(Admission, settings=settings)
    if settings.origins:
        app.add_middleware(
            CORSMiddleware,
            allow_origins=[origin.rstrip("/") for origin in settings.origins],
            allow_methods=["GET", "POST"],
            expose_headers=["Retry-After", observing.ID_HEADER],
        )
    # Where this machine may read everything, any site could too, by pointing a name of its own at 127.0.0.1.
    if settings.bound_to in LOOPBACK_NAMES and (settings.hosts or not settings.exposed):
        app.add_middleware(TrustedHostMiddleware, allowed_hosts=[*LOOPBACK_NAMES, *settings.hosts])
    if settings.proxies:
        app.add_middleware(ProxyHeadersMiddleware, trusted_hosts=list(settings.proxies))
    app.add_middleware(observing.Observer)


def _operation_id(route: APIRoute) -> str:
    """Generated clients name their functions by it."""
    return route.name


@asynccontextmanager
async def _warmed(_: FastAPI) -> AsyncIterator[None]:
    warm_up()
    yield
