"""The catalogues as read-only MCP tools. No tool can name a file, a model or a domain."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from importlib.metadata import version
from typing import Annotated, Any, TypeVar

from mcp.server import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations
from pydantic import Field
from pydantic_core import to_jsonable_python

from sentirank.api import catalogue as api
from sentirank.api import storing
from sentirank.api.catalogue import Catalogue
from sentirank.support import registry
from sentirank.support.errors import SentiRankError
from sentirank.support.wording import Wording, joined
from sentirank.understanding.line import LONGEST_LINE

say = Wording("web")

MOST_LISTED = 50  # items, or sentences of evidence: an assistant has little room
_READ_ONLY = ToolAnnotations(read_only_hint=True, idempotent_hint=True, open_world_hint=False)

Name = Annotated[str, Field(description=say("argument.catalogue"))]
Want = Annotated[str, Field(max_length=LONGEST_LINE, description=say("argument.want"))]
Question = Annotated[str, Field(max_length=LONGEST_LINE, description=say("argument.question"))]
Item = Annotated[str, Field(description=say("argument.item"))]
Top = Annotated[int, Field(ge=1, le=MOST_LISTED, description=say("argument.top"))]
Tool = TypeVar("Tool", bound=Callable[..., Any])


def create_server(*, db: str | None = None) -> MCPServer:
    names = dict.fromkeys([*(each["name"] for each in storing.catalogues(db=db)), *registry.offered("domains")])
    instructions = say("assistant.instructions", names=joined(names))
    server = MCPServer("SentiRank", version=version("sentirank"), instructions=instructions, log_level="WARNING")

    @cache
    def kept_open(name: str) -> Catalogue:
        return api.open(name, db=db)

    @contextmanager
    def opened(name: str) -> Iterator[Catalogue]:
        """An error that the assistant can cure reaches it as words."""
        try:
            yield kept_open(name)
        except SentiRankError as error:
            raise ToolError(str(error)) from error

    def tool(function: Tool) -> Tool:
        return server.tool(description=say(f"tool.{function.__name__}"), annotations=_READ_ONLY)(function)

    @tool
    def rank(catalogue: Name, want: Want = "", top: Top = 5) -> dict[str, Any]:
        with opened(catalogue) as found:
            return _data(found.rank(want or (), top=top))

    @tool
    def explain(
        catalogue: Name, want: Want = "", item: Item | None = None, against: Item | None = None
    ) -> dict[str, Any]:
        with opened(catalogue) as found:
            return _data(found.explain(found.rank(want or (), top=0), item, against)) | _marked(found)

    @tool
    def ask(catalogue: Name, item: Item, question: Question) -> dict[str, Any]:
        with opened(catalogue) as found:
            answer = found.ask(question, item=item)
            return _data(replace(answer, evidence=answer.evidence[:MOST_LISTED])) | _marked(found)

    @tool
    def summary(catalogue: Name, item: Item) -> dict[str, Any]:
        with opened(catalogue) as found:
            return _data(found.summary(item)) | _marked(found)

    return server


def _marked(catalogue: Catalogue) -> dict[str, bool]:
    """So that an assistant never passes a sample's inventions on as fact."""
    return {"fictional": catalogue.about().fictional}


def _data(result: Any) -> dict[str, Any]:
    return dict(to_jsonable_python(result.to_json()))
