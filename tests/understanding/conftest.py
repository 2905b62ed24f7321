import pytest

from sentirank.understanding.line import understand
from sentirank.understanding.situation import Situation


@pytest.fixture
def acts(sample):
    """Understands a line on a fictional sample, with its first five items shown."""

    def understood(domain, line, **situation):
        snapshot = sample(domain).snapshot()
        shown = [item.id for item in snapshot.items[:5]]
        return understand(line, Situation(snapshot, **{"shown": shown, **situation}))

    return understood
