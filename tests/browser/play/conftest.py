import pytest

from tests.browser.play.player import Player
from tests.play.serving import playing


@pytest.fixture(scope="session")
def address():
    with playing() as (address, _):
        yield address


@pytest.fixture
def player(page, address):
    return Player(page, address)
