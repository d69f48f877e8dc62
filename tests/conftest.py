import logging

import pytest
from hypothesis import HealthCheck, settings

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
