"""The kinds of criterion, a module each. A class that states its `PLACE` is found here by itself."""

from functools import cache
from importlib import import_module
from pkgutil import iter_modules

from sentirank.domain.domain import Domain
from sentirank.ranking.criteria.base import Criterion
from sentirank.support.errors import SentiRankError, unknown


@cache
def kinds() -> list[type[Criterion]]:
    """In the order of the table's columns, which is also the order in which they claim a name."""
    modules = [import_module(f"{__name__}.{module.name}") for module in iter_modules(__path__)]
    classes = {each for module in modules for each in vars(module).values() if isinstance(each, type)}
    found = [each for each in classes if issubclass(each, Criterion) and "PLACE" in vars(each)]
    return sorted(found, key=lambda kind: kind.PLACE)


def find_criterion(domain: Domain, name: str) -> Criterion | None:
    return next(filter(None, (kind.named(domain, name) for kind in kinds())), None)


def criterion_named(domain: Domain, name: str) -> Criterion:
    if criterion := find_criterion(domain, name):
        return criterion
    names = {each for kind in kinds() for each in kind.names(domain)}
    raise SentiRankError(str(unknown("criterion", name, names)))
