"""The demo page, and the widget as one script."""

import json
from functools import cache
from hashlib import sha256
from http import HTTPStatus
from pathlib import Path

from fastapi import APIRouter, Request, Response
from fastapi.responses import FileResponse

from sentirank.support.wording import prompts

router = APIRouter(include_in_schema=False)

STATIC = Path(__file__).with_name("static")
# They share one scope, and each may use those before it.
SCRIPTS = "dom service memory turns conversation wishes priorities comparison card results session element".split()
STYLES = ("theme", "conversation", "results")
_ASK_EACH_TIME = {"Cache-Control": "no-cache"}


@router.get("/")
async def demo() -> Response:
    return FileResponse(STATIC / "demo.html", headers=_ASK_EACH_TIME)


@router.get("/widget.js")
async def widget(request: Request) -> Response:
    script = _widget_script()
    tag = f'"{sha256(script).hexdigest()}"'
    headers = _ASK_EACH_TIME | {"ETag": tag}
    if tag in request.headers.get("if-none-match", ""):
        return Response(status_code=HTTPStatus.NOT_MODIFIED, headers=headers)
    return Response(script, media_type="text/javascript", headers=headers)


@cache
def _widget_script() -> bytes:
    """Not modules: those load later than the page's next script, and from another site only with CORS."""

    def source(name: str) -> str:
        return (STATIC / "widget" / name).read_text(encoding="utf-8")

    given = {"WORDS": prompts("widget"), "STYLE": "".join(source(f"{name}.css") for name in STYLES)}
    constants = [f"const {name} = {json.dumps(value)};" for name, value in given.items()]
    parts = [source(f"{name}.js") for name in SCRIPTS]
    return "\n".join(["(() => {", '"use strict";', *constants, *parts, "})();"]).encode()
