import asyncio
import time
from concurrent.futures import ThreadPoolExecutor

from tests.pages import drawn, press
from widgets import HaggleLab
from widgets.base import idle
from widgets.haggle_lab.scored import scored


def run(work):
    """In a thread of its own, since Playwright keeps a loop running in the main one."""
    with ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, work).result()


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
    run(asyncio.wait_for(play(ahead), 60))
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

    run(work())
    assert taken == ["new"]
