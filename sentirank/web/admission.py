"""Each request to the API is given its caller, and is counted against that caller's rate limit."""

import time
from http import HTTPStatus
from math import ceil

from limits.storage import MemoryStorage
from limits.strategies import MovingWindowRateLimiter
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Receive, Scope, Send

from sentirank.support.wording import Wording
from sentirank.web.callers import Caller
from sentirank.web.problems import problem
from sentirank.web.settings import Settings

say = Wording("web")

PREFIX = "/v1/catalogues"


class Admission:
    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        self._app, self._settings = app, settings
        self._limiter = MovingWindowRateLimiter(MemoryStorage())

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or PREFIX not in scope["path"]:
            return await self._app(scope, receive, send)
        request = HTTPConnection(scope)
        caller = request.state.caller = Caller.of(request, self._settings)
        if seconds := self._must_wait(caller):
            refusal = problem(HTTPStatus.TOO_MANY_REQUESTS, say("refused.too_many", count=seconds))
            refusal.headers["Retry-After"] = str(seconds)
            return await refusal(scope, receive, send)
        return await self._app(scope, receive, send)

    def _must_wait(self, caller: Caller) -> int:
        rate = self._settings.key_rate if caller.grants else self._settings.rate
        if rate is None or self._limiter.hit(rate, caller.client):
            return 0
        return max(ceil(self._limiter.get_window_stats(rate, caller.client).reset_time - time.time()), 1)
