"""Long jobs report here. Nothing is shown unless an interface is listening."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import ContextVar

Advance = Callable[[int], None]
Display = Callable[[str, int | None], AbstractContextManager[Advance]]

display: ContextVar[Display | None] = ContextVar("display", default=None)


@contextmanager
def progress(title: str, total: int | None) -> Iterator[Advance]:
    show = display.get()
    with show(title, total) if show else nullcontext(lambda _: None) as advance:
        yield advance
