import random
import secrets

import pytest

from haggis_host.classes.opening import open_class
from tests.widgets.classroom.people import Phone, Teacher


@pytest.fixture
def teacher(store, tmp_path, monkeypatch):
    monkeypatch.setenv("HAGGIS_PLAYERS_URL", "http://classroom.invalid/")
    monkeypatch.setattr(secrets, "randbits", random.Random(1).getrandbits)
    monkeypatch.setattr(random, "sample", random.Random(1).sample)
    open_class(store)
    teacher = Teacher(tmp_path)
    yield teacher
    teacher.page.close()


@pytest.fixture
def phone(teacher, tmp_path):
    made = []

    def make(*arguments, **keywords):
        made.append(Phone(tmp_path, *arguments, **keywords))
        return made[-1]

    yield make
    for each in made:
        each.page.close()
