import logging
from contextlib import closing

import pytest
import tqdm.auto  # noqa: F401  # picks its text bar now; after ipykernel is imported, a widget
from hypothesis import HealthCheck, settings

from haggis_core import haggle
from haggis_host.games import Games
from haggis_host.live_haggle import LiveHaggle
from haggis_host.storage import Store

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True, scope="session")
def own_data_folder(tmp_path_factory):
    """No test touches the games of whoever runs it."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("HAGGIS_DATA", str(tmp_path_factory.mktemp("data")))
        yield


@pytest.fixture(autouse=True)
def no_hidden_fault(caplog):
    """A screen logs a fault instead of showing it. In a test that is a failure."""
    yield
    faults = [
        r for r in caplog.get_records("call") if r.name == "haggis" and r.levelno >= logging.ERROR
    ]
    assert not faults, "\n".join(logging.Formatter().format(record) for record in faults)


@pytest.fixture
def store(tmp_path):
    with closing(Store(tmp_path)) as store:
        yield store


@pytest.fixture
def games(store):
    return Games(store)


@pytest.fixture
def room(store, games):
    """The lobby of a game of Haggle on phones."""
    return LiveHaggle(store, games.create(haggle.ORIGINAL, 918_273_645_546_372, live=True).id)
