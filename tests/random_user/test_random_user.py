"""Seeded wanderings through every screen. ``make wander`` takes many more, and longer ones."""

import logging
import os
import random
import secrets
from contextlib import ExitStack, closing

import pytest

from haggis_core import learn
from haggis_host import hosting
from haggis_host.classes.classes import Classes
from haggis_host.classes.opening import open_class
from haggis_host.classes.students import Students
from haggis_host.live_haggle import LiveHaggle
from haggis_host.rooms.watcher import Watcher
from tests.pages import drawn
from tests.random_user import checks
from tests.random_user.browser import Tab
from tests.random_user.user import User
from widgets import App
from widgets.desk.gate import Gate
from widgets.live import throttle
from widgets.live.player import TOKEN_KEY
from widgets.teacher.gate import ClassGate

SEEDS = range(int(os.environ.get("WANDER_FROM", 0)), int(os.environ.get("WANDER_TO", 2)))
STEPS = int(os.environ.get("WANDER_STEPS", 120))
LEVELS = [level.id for stage in learn.stages() for level in stage.levels]
LINKS = {
    "course": ["#learn", "#learn?level=nowhere", *(f"#learn?level={each}" for each in LEVELS)],
    "table": ["#play", "#play?seed=6", "#play?seed=1&players=3", "#play?seats=person,person"],
    "hand lab": ["#hands", "#hands?cards=7r+8r+J", "#hands?cards=x"],
    "coach": ["#coach", "#coach?hand=7r+8r+9r+2g+J+Q+K&plays=3b;5g&cards=8", "#coach?seat=x"],
    "haggle lab": ["#haggle", "#haggle?hand=6y&rivals=6y", "#haggle?rules=easy", "#haggle?seed=x"],
    "trading": ["#trade", "#trade?bots=4&minutes=1&rules=easy&seed=3", "#trade?bots=x"],
    "rules": ["#rules", "#rules?game=haggle", "#rules?aid=1", "#rules?clause=x", "#", "#nowhere"],
}


@pytest.fixture(params=SEEDS)
def chance(request, monkeypatch):
    """The seed also decides the deals that a screen would draw from the system."""
    system = random.Random(request.param)
    monkeypatch.setattr(random, "SystemRandom", lambda: system)
    monkeypatch.setattr(secrets, "randbits", system.getrandbits)
    monkeypatch.setattr(secrets, "randbelow", system.randrange)
    return random.Random(request.param)


def step(user, caplog, *checks_to_make):
    try:
        user.step()
        assert not [record for record in caplog.records if record.levelno >= logging.ERROR]
        for check in checks_to_make:
            check(user.tab)
    except Exception as failure:
        failure.add_note("\n".join([f"At {user.tab.history[-1]}, after:", *user.trail[-12:]]))
        raise


@pytest.mark.parametrize("place", LINKS)
def test_a_learner(place, chance, caplog):
    with closing(Tab(App, chance.choice(LINKS[place]))) as tab:
        user = User(tab, chance, LINKS[place])
        for _ in range(STEPS):
            step(
                user,
                caplog,
                checks.shows_no_code,
                checks.keeps_cards_and_secrets,
                checks.survives_a_reload,
            )


def test_a_host_and_three_phones(chance, caplog, store, games, monkeypatch):
    monkeypatch.setattr(Watcher, "start", lambda self: None)  # the test wakes the pages itself
    monkeypatch.setattr(throttle, "BURST", 10**6)
    for name, value in hosting.environment(store, "http://classroom.invalid/", 3).items():
        monkeypatch.setenv(name, value)
    hosting.open_lobby(store, lan=True)

    def phone_knows_no_more_than_its_seat(tab):
        assert store.secret not in "".join(map(drawn, tab.screens))
        if (newest := games.newest_live()) is not None:
            live = LiveHaggle(store, newest)
            market, view = live.market(), live.view(tab.storage[TOKEN_KEY])
            checks.market_keeps_its_cards(market)
            checks.shows_only_rules_seen(tab.screen, market, view.notepad.seen if view else ())

    with ExitStack() as stack:
        links = [f"#host?key={store.secret}", "", "", ""]
        tabs = [stack.enter_context(closing(Tab(lambda: Gate(store), link))) for link in links]
        host, *phones = (User(tab, chance, [link]) for tab, link in zip(tabs, links, strict=True))
        for _ in range(3 * STEPS):
            user = chance.choice([host, *phones])
            user.tab.screen.catch_up()
            if user is host:
                step(user, caplog, checks.shows_no_code)
            else:
                extra = phone_knows_no_more_than_its_seat, checks.survives_a_reload
                step(user, caplog, checks.shows_no_code, *extra)


def test_a_teacher_and_three_students(chance, caplog, store, monkeypatch):
    monkeypatch.setattr(Watcher, "start", lambda self: None)
    monkeypatch.setattr(throttle, "BURST", 10**6)
    monkeypatch.setenv("HAGGIS_PLAYERS_URL", "http://classroom.invalid/")
    open_class(store)

    def student_knows_no_secret(tab):
        sent = "".join(map(drawn, tab.screens))
        students = [s for it in Classes(store).all() for s in Students(store, it.id).all()]
        assert not any(secret in sent for secret in (store.secret, *(s.token for s in students)))
        assert sum(it.code in sent for it in students) <= 1

    own = ["#", "#table", "#table?code=x", "#table?seating=1", "#market", "#teach", "#home?class=x"]
    own += ["#learn?path=assignment-1", "#learn?path=assignment-x", *LINKS["course"][:4]]
    tabs = [f"#teach?key={store.secret}&tab={it}" for it in ("ask", "tables", "board", "grades")]
    with ExitStack() as stack:

        def user(links):
            tab = stack.enter_context(closing(Tab(lambda: ClassGate(store), links[0])))
            return User(tab, chance, links)

        teacher, students = user(tabs), [user(own) for _ in range(3)]
        for _ in range(4 * STEPS):
            somebody = chance.choice([teacher, teacher, *students])
            somebody.tab.wake()
            extra = () if somebody is teacher else (student_knows_no_secret,)
            step(somebody, caplog, checks.shows_no_code, *extra)
