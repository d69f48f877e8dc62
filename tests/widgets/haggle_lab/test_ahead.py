import asyncio
import time

from tests.pages import drawn, press
from widgets import HaggleLab
from widgets.base import idle
from widgets.haggle_lab.scored import scored


def test_the_next_hand_is_drawn_between_clicks_and_looks_as_it_would_have(monkeypatch):
    monkeypatch.setattr(idle, "BUDGET", 60)

    async def play(lab):
        scored.cache_clear()
        press(lab, "Add red")
        shown = drawn(lab)
        while scored.cache_info().currsize < 11:  # this hand, and the ten beside it
            await asyncio.sleep(0.01)
        assert drawn(lab) == shown
        misses = scored.cache_info().misses
        press(lab, "Remove blue")
        assert scored.cache_info().misses == misses

    ahead, plain = (HaggleLab("4y 3b 1o 2w", rivals=["5b"]) for _ in "ab")
    asyncio.run(asyncio.wait_for(play(ahead), 60))
    scored.cache_clear()
    press(plain, "Add red")
    press(plain, "Remove blue")
    assert drawn(ahead) == drawn(plain)


def test_new_work_replaces_the_old_and_ends_when_its_time_is_spent():
    taken = []

    def steps(name):
        while True:
            taken.append(name)
            time.sleep(idle.BUDGET)
            yield name

    async def work():
        worker = idle.Idle()
        worker.start(steps("old"))
        worker.start(steps("new"))
        await asyncio.sleep(0.3)

    asyncio.run(work())
    assert taken == ["new"]
