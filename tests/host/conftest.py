import pytest

from haggis_core import haggle
from haggis_host.games import Games
from haggis_host.live_haggle import Room
from haggis_host.storage import Store

SEED = 918_273_645_546_372


@pytest.fixture
def store(tmp_path):
    store = Store(tmp_path)
    yield store
    store.close()


@pytest.fixture
def games(store):
    return Games(store)


@pytest.fixture
def room(store, games):
    return Room(store, games.create(haggle.ORIGINAL, SEED, live=True).id)
