"""Restarts, reloads and breaks: no move is lost, and no mistake is forgotten too soon."""

import json
import time
from functools import partial

import pytest

from haggis_core import learn
from tests.pages import address, find, notice, outbox, press, text, visit, words
from tests.random_user.browser import Tab
from tests.widgets.course.test_course import answer
from widgets import Course
from widgets.course.attempts import BREAK_MINUTES, KEY

PAIR = "#learn?level=sets.pair"


@pytest.fixture
def take_a_break(monkeypatch):
    later = time.time() + 60 * BREAK_MINUTES + 60
    return lambda: monkeypatch.setattr(time, "time", lambda: later)


def opened(link, storage=None):
    return Tab(partial(Course, routed=True), link, storage)


def be_told(tab):
    press(tab.screen, "Hint")
    while not tab.screen.attempt.told:
        press(tab.screen, "More help")


def solve(tab):
    while not tab.screen.attempt.solved:
        answer(tab.screen, tab.screen.attempt.hint().action)
    return tab.screen.attempt.stars


def restart(tab):
    tab.send(tab.screen, "_visit", {"level": "sets.pair"})


def leave_and_return(tab):
    tab.go("#learn?level=runs.three")
    answer(tab.screen, "7r 8r")
    tab.go(PAIR)


def solve_and_try_again(tab):
    solve(tab)
    press(tab.screen, "Try again")


def practise(tab):
    tab.go("#learn?path=mistakes")


def restart_and_reload(tab):
    restart(tab)
    tab.reload()


@pytest.mark.parametrize(
    "way",
    [restart, Tab.reload, restart_and_reload, leave_and_return, solve_and_try_again, practise],
)
def test_an_answer_that_was_just_shown_earns_one_star_and_mends_nothing(way):
    tab = opened(PAIR)
    be_told(tab)
    way(tab)
    assert solve(tab) == tab.screen.progress.stars("sets.pair") == 1
    assert "sets.pair" in tab.screen.progress.mistakes


def test_a_restart_says_what_still_counts_and_its_advice_works():
    tab = opened(PAIR)
    answer(tab.screen, "8g")
    restart(tab)
    assert "still count. For three stars, solve another level first" in text(tab.screen)
    tab.go("#learn?level=singles.beat")
    solve(tab)
    practise(tab)
    assert "still count" not in text(tab.screen)
    assert (solve(tab), tab.screen.progress.mistakes) == (3, ())


@pytest.mark.parametrize("way", [restart, leave_and_return, practise])
def test_after_a_break_a_mistake_can_be_mended(way, take_a_break):
    tab = opened(PAIR)
    be_told(tab)
    take_a_break()
    way(tab)
    tab.reload()
    assert solve(tab) == 3
    assert "sets.pair" not in tab.screen.progress.mistakes


def test_a_reload_gives_the_same_screen_even_after_a_break(take_a_break):
    tab = opened("#learn?level=attacks.strike")
    press(tab.screen, "Add blue")
    press(tab.screen, "Hand in")
    press(tab.screen, "Hint")
    take_a_break()
    assert text(tab.copy().screen) == text(tab.screen)
    tab.go("#learn?level=runs.three")
    answer(tab.screen, "7r 8r")
    assert "You tried" in text(tab.screen)
    assert text(tab.copy().screen) == text(tab.screen)
    solve(tab)
    assert text(tab.copy().screen) == text(tab.screen)


@pytest.mark.parametrize("level_id", ["sets.pair", "singles.race", "bombs.ladder"])
def test_a_reload_keeps_what_is_picked_but_not_yet_played(level_id):
    tab = opened(f"#learn?level={level_id}")
    for control in find(tab.screen, "[data-toggle]")[1::-1]:
        tab.send(tab.screen, *json.loads(control["data-on"]))
    before = find(tab.screen, '[data-toggle][aria-pressed="true"]')
    tab.reload()
    after = find(tab.screen, '[data-toggle][aria-pressed="true"]')
    assert len(after) == 2
    assert list(map(words, after)) == list(map(words, before))


def test_a_link_picks_only_cards_that_are_held():
    tab = opened(f"{PAIR}&picked=8g,8g,9b,,nonsense")
    assert (address(tab.screen), notice(tab.screen)) == (f"{PAIR}&picked=8g", "")


def test_a_mistake_that_was_just_mended_is_still_on_show_after_a_reload(take_a_break):
    tab = opened(PAIR)
    be_told(tab)
    take_a_break()
    practise(tab)
    solve(tab)
    tab.reload()
    assert tab.screen.attempt.solved
    assert address(tab.screen) == "#learn?path=mistakes&level=sets.pair"


def test_a_dealt_round_outlasts_a_break_and_other_levels(take_a_break):
    tab = opened("#learn?level=first-round.short")
    answer(tab.screen, tab.screen.attempt.hint().action)
    left = tab.screen.attempt
    tab.go(PAIR)
    solve(tab)
    take_a_break()
    tab.go("#learn?level=first-round.short")
    assert tab.screen.attempt == left != left.level.start()


def test_running_a_notebooks_cell_again_keeps_the_tally():
    tab = Tab(partial(Course, "sets.pair"))
    be_told(tab)
    tab.reload()
    assert solve(tab) == 1


def test_a_write_that_another_tab_got_in_before_is_made_again():
    first, second = opened("#learn?level=runs.three"), opened(PAIR)
    answer(first.screen, "7r 8r")
    time.sleep(0.002)
    answer(second.screen, "8g")
    second.storage[KEY] = first.storage[KEY]
    visit(second.screen, None, second.storage)
    assert all(key in second.storage[KEY] for key in ("runs.three", "sets.pair"))
    sent = outbox(first.screen)
    visit(first.screen, None, first.storage | {KEY: second.storage[KEY]})
    assert sent == []


def test_starting_afresh_forgets_attempts_too():
    tab = opened(PAIR)
    be_told(tab)
    tab.go("#learn?view=map")
    press(tab.screen, "Start afresh")
    press(tab.screen, "Erase")
    assert set(tab.storage.values()) == {None}
    tab.go(PAIR)
    assert solve(tab) == 3


@pytest.mark.parametrize(
    ("stored", "cause", "kept"),
    [("{oops", "damaged", False), ('{"format": "haggis-attempts", "version": 9}', "newer", True)],
)
def test_unreadable_attempts_are_explained_and_cost_no_stars(stored, cause, kept):
    tab = opened(PAIR, {KEY: stored})
    assert cause in notice(tab.screen)
    solve(tab)
    assert (tab.storage[KEY] == stored) == kept
    assert learn.Progress.parse(tab.storage["haggis.progress"]).stars("sets.pair") == 3


def test_an_open_mistake_has_no_tick():
    tab = opened("#learn?level=endings.1")
    be_told(tab)
    assert words(find(tab.screen, ".course-steps [aria-current]")[0]) == "1"
    assert "↻" not in text(tab.screen)
    solve(tab)
    assert "↻ marks one that is solved, but worth practising" in text(tab.screen)
    (step,) = find(tab.screen, ".course-steps [aria-current]")
    assert (words(step), step["aria-label"]) == ("↻", "Level 1, 1 star, a mistake to practise")
    tab.go("#learn?view=practice")
    assert words(find(tab.screen, ".course-numbers a")[0]) == "1 ↻"
