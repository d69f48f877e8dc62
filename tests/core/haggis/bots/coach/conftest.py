import pytest

from haggis_core.haggis.bots.coach import comparing
from haggis_core.haggis.bots.master import search


@pytest.fixture(autouse=True)
def brief_thought(monkeypatch):
    monkeypatch.setattr(search, "DEALS", 12)
    monkeypatch.setattr(comparing, "DEALS", 32)
