"""Finds plugins and calls their hooks, so that no plugin's fault stops anything else."""

from __future__ import annotations

import logging
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from importlib.metadata import entry_points
from typing import Any, TypeVar

import pluggy

from sentirank.support import hookspecs
from sentirank.support.errors import SentiRankError, unknown
from sentirank.support.wording import Wording

say = Wording("support")

Answer = TypeVar("Answer")

log = logging.getLogger(__name__)
failures: dict[str, str] = {}


@cache
def manager() -> pluggy.PluginManager:
    plugins = pluggy.PluginManager("sentirank")
    plugins.add_hookspecs(hookspecs)
    for entry in sorted(entry_points(group="sentirank"), key=lambda entry: entry.name):
        # Pluggy keeps a plugin half registered if one of its hooks is wrong, so name it first.
        name = entry.value if plugins.has_plugin(entry.name) else entry.name
        try:
            plugins.register(entry.load(), name)
        except (Exception, SystemExit) as error:
            _leave_out(plugins, name, error)
    return plugins


def answers(hook: str, checked: Callable[[Any], Answer], **arguments: Any) -> Iterator[Answer]:
    """Each working plugin's answer to a hook. One that `checked` cannot take is that plugin's fault."""
    for implementation in getattr(manager().hook, f"sentirank_{hook}").get_hookimpls():
        try:
            answer = implementation.function(*(arguments[n] for n in implementation.argnames))
            if answer is not None:
                yield checked(answer)
        except SentiRankError as error:
            log.warning("%s: %s", implementation.plugin_name, error)
        except Exception as error:
            _leave_out(manager(), implementation.plugin_name, error)


def offered(hook: str) -> dict[str, Any]:
    """All that plugins offer through a hook that returns things by name."""
    return {name: thing for answer in answers(hook, dict) for name, thing in answer.items()}


def choose(kind: str, name: str, built_in: Mapping[str, Any]) -> Any:
    """The analyser, ranker or the like with this name."""
    if name in built_in:
        return built_in[name]
    found = offered(f"{kind}s")
    if name not in found:
        raise unknown(kind, name, [*built_in, *found])
    return found[name]


def _leave_out(plugins: pluggy.PluginManager, name: str, error: BaseException) -> None:
    first_line, _, _ = str(error).partition("\n")
    failures[name] = f"{type(error).__name__}: {first_line}"
    log.warning(say("plugin.left_out", name=name, cause=failures[name]))
    if plugins.has_plugin(name):
        plugins.unregister(name=name)
