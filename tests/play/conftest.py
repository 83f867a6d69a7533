import pytest

from tests.play.serving import playing


@pytest.fixture(scope="session")
def address():
    with playing() as (address, _):
        yield address
