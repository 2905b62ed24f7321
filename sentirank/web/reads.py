"""The routes that read. Each parses, calls the Python API and returns its result."""

from dataclasses import fields
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response
from fastapi.routing import APIRoute
from pydantic_core import to_json

from sentirank.api import storing
from sentirank.api.catalogue import Catalogue
from sentirank.explaining.descriptions import About
from sentirank.explaining.explanation import Explanation
from sentirank.explaining.results import ItemScores, Ranking
from sentirank.records.quote import Quote
from sentirank.web import responses, schemas
from sentirank.web.access import KEY_SCHEMES, Readable, caller_of
from sentirank.web.admission import PREFIX

router = APIRouter(prefix=PREFIX, responses=responses.PROBLEMS, tags=["reading"], dependencies=KEY_SCHEMES)


@router.get("")
def catalogues(request: Request) -> list[responses.Listed]:
    """The stored catalogues that the caller may read."""
    caller, shown = caller_of(request), [field.name for field in fields(responses.Listed)]
    return [
        responses.Listed(**{name: each[name] for name in shown})
        for each in storing.catalogues(db=request.app.state.settings.db)
        if caller.may_read(each["name"])
    ]


@router.get("/{name}")
def describe(catalogue: Readable) -> About:
    """A catalogue's size, aspects and attributes, and the chat's greeting."""
    return catalogue.about()


@router.post("/{name}/rank", response_model=responses.RankResponse)
def rank(catalogue: Readable, body: schemas.RankRequest) -> Response:
    """What `sentirank rank --format json` prints."""
    return _json(_ranking(catalogue, body).to_json())


@router.post("/{name}/explain", response_model=Explanation)
def explain(catalogue: Readable, body: schemas.ExplainRequest) -> Response:
    """Why an item stands where it does, what would change that, and how sure it is."""
    item, against = (None if each is None else str(each) for each in (body.item, body.against))
    return _json(catalogue.explain(_ranking(catalogue, body), item, against).to_json())


@router.post("/{name}/chat", response_model=responses.ChatResponse)
def chat(catalogue: Readable, body: schemas.ChatRequest) -> Response:
    """One turn. Send back the `state` that it returns; the service keeps none."""
    state = body.state.model_dump(exclude_defaults=True) if body.state else None
    talk = catalogue.chat(profile=body.profile, state=state, candidates=body.chosen())
    if body.acts:
        reply = talk.do(*body.acts)
    elif body.drop:
        reply = talk.drop(body.drop)
    else:
        reply = talk.say(body.message, body.weights)
    return _json(reply.to_json() | {"state": talk.state})


@router.get("/{name}/items/{key:path}", response_model=responses.ItemResponse)
def item(catalogue: Readable, key: str) -> Response:
    """An item's stored facts, its scores, and the summary of its reviews."""
    return _json(catalogue.details(key).to_json() | {"summary": catalogue.summary(key).to_json()})


@router.post("/{name}/ask", response_model=responses.AskResponse)
def ask(catalogue: Readable, body: schemas.AskRequest) -> Response:
    """Answer a question about one item, from its stored facts and its reviews."""
    return _json(catalogue.ask(body.question, item=str(body.item)).to_json())


@router.get("/{name}/scores", response_model=list[ItemScores])
def scores(catalogue: Readable, item: Annotated[list[str] | None, Query(max_length=1000)] = None) -> Response:
    """What `sentirank scores --format json` prints, for all items or those asked for."""
    return _json(catalogue.scores(items=item))


@router.get("/{name}/quotes")
def quotes(
    catalogue: Readable,
    item: Annotated[str, Query(max_length=200)],
    aspect: Annotated[str | None, Query(max_length=200)] = None,
    polarity: schemas.Polarity | None = None,
    most: Annotated[int, Query(ge=1, le=50)] = 3,
) -> list[Quote]:
    """The clearest sentences on an item, for and against."""
    return catalogue.quotes(item, aspect, polarity, most)


for route in router.routes:
    if isinstance(route, APIRoute):
        route.openapi_extra = {"security": [{}]}  # so the schema says that a key is optional


def _json(data: Any) -> Response:
    return Response(to_json(data), media_type="application/json")


def _ranking(catalogue: Catalogue, body: schemas.RankRequest) -> Ranking:
    return catalogue.rank(
        body.want or (),
        profile=body.profile,
        candidates=body.chosen(),
        top=schemas.MOST_CANDIDATES if body.top is None else body.top,
        offset=body.offset,
        facets=body.facets,
        method=body.method,
    )
