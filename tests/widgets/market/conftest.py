import pytest

from haggis_core import haggle
from widgets.app.games import Games
from widgets.app.storage import Store
from widgets.live.room import Room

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
