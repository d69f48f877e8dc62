import random

from tests.pages import drawn, press
from widgets import HaggleLab
from widgets.base.edits import Base, applied


def test_an_edit_gives_back_the_screen_whatever_has_moved():
    rng = random.Random(1)
    lines = ["", "</div>", "\r", *(f"<p>🂡 a line of some length, {n}</p>" for n in range(30))]
    edited = 0
    for _ in range(500):
        old, new = ("\n".join(rng.choices(lines, k=rng.randrange(60))) for _ in "ab")
        if (edit := Base(old).edit(new)) is not None:
            edited += 1
            assert applied(old, edit) == new
    assert 50 < edited < 450


def test_a_click_sends_a_part_of_the_screen_and_a_late_page_gets_all_of_it():
    lab = HaggleLab("4y 3b 1o 1w")
    before = lab.get_state()
    for label in ("Add red", "Remove blue"):
        press(lab, label)
        now = lab.get_state()
        assert now["_base"] == before["_base"] and len(now["_edit"]) < len(drawn(lab)) / 3
        assert applied(now["_base"], now["_edit"]) == drawn(lab)


def test_typed_text_that_looks_like_a_run_stays_text():
    lab = HaggleLab("4y 3b 1o 1w")
    lab.notify("\n<=0:3>\n")
    lab.refresh()
    now = lab.get_state()
    assert "&lt;=0:3&gt;" in now["_edit"] and applied(now["_base"], now["_edit"]) == drawn(lab)
