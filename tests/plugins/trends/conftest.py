import pytest

from helpers import make, votes


@pytest.fixture
def fading():
    fell = [*votes("was", "food", 70, 0, date="2023-03-10"), *votes("was", "food", 2, 14, date="2024-09-10")]
    return make(
        None,
        [*fell, *votes("steady", "food", 13, 7, date="2023-03-10"), *votes("steady", "food", 13, 7, date="2024-09-10")],
    )
