"""The routes. Each parses, calls the Python API and returns its result."""

import secrets
from http import HTTPStatus
from typing import Annotated, Any

from fastapi import APIRouter, Depends, HTTPException, Query, Request, Response
from fastapi.security import APIKeyHeader, HTTPAuthorizationCredentials, HTTPBearer
from pydantic_core import to_json

from sentirank.api import catalogue as api
from sentirank.api import storing
from sentirank.api.catalogue import Catalogue
from sentirank.explaining.explanation import Explanation
from sentirank.explaining.results import ItemScores, Ranking
from sentirank.keeping.result import ImportResult
from sentirank.ranking.criteria import criterion_named
from sentirank.records.criteria import ASPECT_PREFIX
from sentirank.records.quote import Quote
from sentirank.support.wording import Wording
from sentirank.web import schemas

say = Wording("web")

_PROBLEMS: dict[int | str, dict[str, Any]] = {code: {"model": schemas.Problem} for code in (400, 404, 413, 422, 503)}
Label = Annotated[str | None, Query(max_length=200)]


def _catalogue(name: str, request: Request) -> Catalogue:
    opened: dict[str, Catalogue] = request.app.state.catalogues
    if name not in opened:
        opened[name] = api.open(name, db=request.app.state.db)
    return opened[name]


async def _authorised(
    request: Request,
    bearer: Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))],
    header: Annotated[str | None, Depends(APIKeyHeader(name="X-API-Key", auto_error=False))],
) -> None:
    key = request.app.state.key
    sent = bearer.credentials if bearer else header or ""
    if not key or not secrets.compare_digest(sent.encode(), key.encode()):
        refusal = say("refused.send_key" if key else "refused.set_key")
        raise HTTPException(HTTPStatus.UNAUTHORIZED, refusal, {"WWW-Authenticate": "Bearer"})


reads = APIRouter(prefix="/v1/catalogues", responses=_PROBLEMS)
writes = APIRouter(
    prefix="/v1/catalogues/{name}",
    dependencies=[Depends(_authorised)],
    responses=_PROBLEMS | {401: {"model": schemas.Problem}},
)


def _json(data: Any) -> Response:
    return Response(to_json(data), media_type="application/json")


def _ranking(catalogue: Catalogue, body: schemas.RankRequest) -> Ranking:
    top = schemas.MOST_CANDIDATES if body.top is None else body.top
    return catalogue.rank(body.want or (), profile=body.profile, candidates=body.chosen(), top=top, method=body.method)


@reads.get("")
def catalogues(request: Request) -> list[dict[str, Any]]:
    """The stored catalogues."""
    listed = storing.catalogues(db=request.app.state.db)
    return [{key: value for key, value in each.items() if key != "domain"} for each in listed]  # it may be a path


@reads.get("/{name}")
def describe(name: str, request: Request) -> dict[str, Any]:
    """A catalogue's size, aspects and attributes, and the chat's greeting."""
    catalogue = _catalogue(name, request)
    snapshot = catalogue.snapshot()
    domain = catalogue.domain
    return {
        "name": name,
        "domain": domain.name,
        "items": len(snapshot.items),
        "reviews": sum(snapshot.reviews),
        "fictional": snapshot.fictional,
        "aspects": {
            ASPECT_PREFIX + key: criterion_named(domain, ASPECT_PREFIX + key).label
            for key, a in domain.aspects.items()
            if not a.overall
        },
        "attributes": {key: attribute.kind for key, attribute in domain.attributes.items()},
        "greeting": catalogue.chat().greeting(),
    }


@reads.post("/{name}/rank", response_model=schemas.RankResponse)
def rank(name: str, body: schemas.RankRequest, request: Request) -> Response:
    """What `sentirank rank --format json` prints."""
    return _json(_ranking(_catalogue(name, request), body).to_json())


@reads.post("/{name}/explain", response_model=Explanation)
def explain(name: str, body: schemas.ExplainRequest, request: Request) -> Response:
    """Why an item stands where it does, what would change that, and how sure it is."""
    catalogue = _catalogue(name, request)
    item, against = (None if each is None else str(each) for each in (body.item, body.against))
    return _json(catalogue.explain(_ranking(catalogue, body), item, against).to_json())


@reads.post("/{name}/chat", response_model=schemas.ChatResponse)
def chat(name: str, body: schemas.ChatRequest, request: Request) -> Response:
    """One turn. Send back the `state` that it returns; the service keeps none."""
    state = body.state.model_dump(exclude_defaults=True) if body.state else None
    talk = _catalogue(name, request).chat(profile=body.profile, state=state, candidates=body.chosen())
    return _json(talk.say(body.message, body.weights).to_json() | {"state": talk.state})


@reads.get("/{name}/scores", response_model=list[ItemScores])
def scores(name: str, request: Request, item: Annotated[list[str] | None, Query(max_length=1000)] = None) -> Response:
    """What `sentirank scores --format json` prints, for all items or those asked for."""
    return _json(_catalogue(name, request).scores(items=item))


@reads.get("/{name}/quotes")
def quotes(
    name: str,
    request: Request,
    item: Annotated[str, Query(max_length=200)],
    aspect: Annotated[str | None, Query(max_length=200)] = None,
    polarity: schemas.Polarity | None = None,
    most: Annotated[int, Query(ge=1, le=50)] = 3,
) -> list[Quote]:
    """The clearest sentences on an item, for and against."""
    return _catalogue(name, request).quotes(item, aspect, polarity, most)


@writes.put("/items", operation_id="put_items")
@writes.post("/items")
def add_items(
    name: str, body: schemas.Items | schemas.ItemsBody, request: Request, source: Label = None
) -> ImportResult:
    """Add items, or update the given fields of those with a known id."""
    listed = body if isinstance(body, list) else body.items
    rows = [item.attributes | item.model_dump(exclude_unset=True, exclude={"attributes"}) for item in listed]
    return _catalogue(name, request).add_items(rows, source=source)


@writes.put("/reviews", operation_id="put_reviews")
@writes.post("/reviews")
def add_reviews(
    name: str, body: schemas.Reviews | schemas.ReviewsBody, request: Request, source: Label = None
) -> ImportResult:
    """Add reviews. One whose item already has its id replaces the stored one."""
    listed = body if isinstance(body, list) else body.reviews
    return _catalogue(name, request).add_reviews(
        [review.model_dump(exclude_unset=True) for review in listed], source=source
    )


@writes.delete("/items/{key:path}")
def delete_item(name: str, key: str, request: Request) -> dict[str, int]:
    """Erase an item with its reviews."""
    return {"deleted": _catalogue(name, request).delete_items([key])}


@writes.delete("/reviews/{key:path}")
def delete_review(name: str, key: str, request: Request, item: Label = None, source: Label = None) -> dict[str, int]:
    """Erase a review, from the scores and the quotes too. An id that several reviews have needs its item."""
    return {"deleted": _catalogue(name, request).delete_reviews([key], item=item, source=source)}
