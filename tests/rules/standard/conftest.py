import pytest

from tests.rules.standard.games import played


@pytest.fixture(scope="session")
def games(depth):
    return played(depth(240, 1200))


@pytest.fixture(scope="session")
def steps(games):
    """Every step of every first half."""
    return [step for game in games for step in game.steps]
