"""Runs the app under uvicorn."""

import logging
from typing import Any

import uvicorn
from uvicorn.config import LOGGING_CONFIG

from sentirank.api import catalogue as api
from sentirank.support.wording import Wording
from sentirank.web import app, observing
from sentirank.web.settings import Settings

say = Wording("web")

log = logging.getLogger(__name__)


def run(host: str, port: int, workers: int) -> None:
    """A wrong setting or name is an error here, once, and not a traceback in each worker."""
    settings = Settings.read()
    for name in settings.public:
        api.open(name)
    if settings.exposed and not settings.public:
        log.warning(say("settings.nothing_public"))
    uvicorn.run(
        f"{app.__name__}:{app.create_app.__name__}",
        factory=True,
        host=host,
        port=port,
        workers=workers,
        root_path=settings.root_path,
        proxy_headers=False,  # uvicorn would believe any proxy on this machine; the app believes those it is told of
        access_log=False,
        log_config=_logging(),
    )


def _logging() -> dict[str, Any]:
    """Uvicorn's own, and the lines on requests as they are, on standard error."""
    requests = {"handlers": ["bare"], "level": "INFO", "propagate": False}
    return LOGGING_CONFIG | {
        "handlers": LOGGING_CONFIG["handlers"] | {"bare": {"class": "logging.StreamHandler"}},
        "loggers": LOGGING_CONFIG["loggers"] | {observing.log.name: requests},
    }
