"""Errors as answers: a status and one sentence, which names no path and no other catalogue."""

import json
import re
from http import HTTPStatus

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError

from sentirank.support.errors import NotFoundError, StorageError
from sentirank.support.wording import Wording

say = Wording("web")

_MOST_FAULTS = 5  # named in one answer
_LONGEST_LOCATION = 200  # characters; a location may hold a key that the caller sent
_PATH = re.compile(r"(?<![\w:/])(?:[A-Za-z]:\\|/)[\w.-]+[/\\][^\s,;]*")


def problem(status: int, detail: str) -> Response:
    return Response(json.dumps({"detail": detail}), status, media_type="application/json")


def refused(request: Request, error: Exception) -> Response:
    if isinstance(error, StorageError):
        request.state.error = str(error)
        return problem(HTTPStatus.SERVICE_UNAVAILABLE, say("refused.database"))
    detail = _PATH.sub(say("refused.hidden_path"), str(error))
    if not isinstance(error, NotFoundError):
        return problem(HTTPStatus.UNPROCESSABLE_ENTITY, detail)
    name = request.path_params.get("name")
    if name and not request.app.state.catalogues.exists(name):
        detail = say("refused.no_catalogue")  # the error's own words suggest the names of others
    return problem(HTTPStatus.NOT_FOUND, detail)


def invalid(_: Request, error: Exception) -> Response:
    """Without the input echoed back, which may be huge or not even valid text."""
    assert isinstance(error, RequestValidationError)
    faults = (
        f"{'.'.join(map(str, fault['loc']))[:_LONGEST_LOCATION]}: {fault['msg']}"
        for fault in error.errors()[:_MOST_FAULTS]
    )
    return problem(HTTPStatus.UNPROCESSABLE_ENTITY, "; ".join(faults))
