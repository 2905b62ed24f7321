"""Acts as JSON, for a question that waits for its answer and for a page's buttons: {"act": "choose", "item": "h1"}."""

from collections.abc import Mapping
from dataclasses import asdict
from functools import cache
from typing import Any, get_args

from pydantic import TypeAdapter, ValidationError

from sentirank.support.errors import SentiRankError, unknown
from sentirank.support.wording import say
from sentirank.understanding.acts import Act, Unsure

_KINDS: dict[str, Any] = {kind.__name__.lower(): kind for kind in get_args(Act)}


def act_to_json(act: Act) -> dict[str, Any]:
    fields = asdict(act)
    if isinstance(act, Unsure):
        fields["options"] = [act_to_json(option) for option in act.options]
    listed = {key: list(value) if isinstance(value, tuple) else value for key, value in fields.items()}
    return {"act": type(act).__name__.lower(), **listed}


def act_from_json(given: Mapping[str, Any]) -> Act:
    fields = dict(given)
    name = str(fields.pop("act", None))[:40]
    if name not in _KINDS:
        raise SentiRankError(str(unknown("act", name, _KINDS)))
    try:
        if _KINDS[name] is Unsure:
            # An option is never itself in doubt, which also bounds the depth.
            options = tuple(act_from_json(option) for option in fields["options"] if option["act"] != name)
            return Unsure(str(fields["text"]), options)
        act: Act = _adapter(name).validate_python(fields)
    except (ValidationError, LookupError, TypeError) as error:
        raise SentiRankError(say("faults.bad_act", name=name)) from error
    return act


@cache
def _adapter(name: str) -> TypeAdapter[Any]:
    return TypeAdapter(_KINDS[name])
