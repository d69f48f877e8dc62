import pytest

from haggis_core import Refusal, learn
from tests.pages import act, drawn, find, outbox, press, text, use, visit, words
from widgets import Check, Course
from widgets.course.saved import KEY


class Page:
    """Screens that share a browser's storage, and hear nothing of each other's writes."""

    def __init__(self, stored=None):
        self.stored, self._sent = stored, {}

    def show(self, screen):
        self._sent[screen] = outbox(screen)
        visit(screen, stored={KEY: self.stored})
        return screen

    @property
    def progress(self):
        """What is stored once every write has been made or refused."""
        while any(self._sent.values()):
            screen, sent = next(item for item in self._sent.items() if item[1])
            message, _ = sent.pop(0)
            if message["key"] == KEY and self.stored in (message["expected"], message["value"]):
                self.stored = message["value"]
            elif message["key"] == KEY:
                act(screen, "_opened", stored={KEY: self.stored}, blocked=False, address=None)
        return learn.Progress.parse(self.stored) if self.stored else None

    def run(self, *arguments):
        """Run a cell, and return the progress."""
        self.progress  # noqa: B018
        self.show(Check(*arguments))
        return self.progress


def type_in(screen, answer):
    use(screen, find(screen, "form")[0], text=answer)
    return words(find(screen, "[role=status]")[0])


def test_an_untouched_exercise_records_nothing_and_holds_no_answer():
    page = Page()
    for exercise in learn.exercises():
        screen = page.show(Check(exercise))
        assert "not attempted" in text(screen)
        assert bool(find(screen, "input")) != callable(exercise.answer)
        assert exercise.hint() not in text(screen) and "answer is" not in drawn(screen)
    assert page.progress is None


def test_a_typed_answer_is_judged_observed_and_recorded():
    page, heard = Page(), []
    screen = page.show(Check("odds.card", layout={"width": "20em"}))
    screen.observe(lambda change: heard.append(change["new"].ok), "value")
    assert "one number" in type_in(screen, "<b>soon</b>")
    assert page.progress is None and not find(screen, "b")
    assert "Haggis" in type_in(screen, "50%")
    assert type_in(screen, "39%") == "✓ Correct."
    assert heard == [False, False, True] and screen.feedback.ok
    assert page.progress == screen.progress
    assert (screen.progress.stars("odds.card"), screen.progress.mistakes) == (2, ())


def test_an_answer_in_code_counts_even_without_a_browser():
    assert Check("odds.card", answer=14 / 36).progress.stars("odds.card") == 3


@pytest.mark.parametrize(
    ("id", "wrong"), [("odds.card", lambda: 0.5), ("counting.points", lambda: lambda cards: 0)]
)
def test_running_a_cell_again_counts_its_mistake_once(id, wrong):
    page = Page()
    first = page.run(id, wrong())
    assert first.mistakes == (id,)
    assert [page.run(id, wrong()) for _ in range(3)] == [first] * 3
    assert page.run(id, learn.exercise(id).answer).stars(id) == 2


def test_three_different_mistakes_leave_one_star():
    page = Page()
    for answer in (1, 2, 3, 9):
        page.run("counting.pairs", answer)
    assert page.progress.stars("counting.pairs") == 1


@pytest.mark.parametrize(("button", "shown", "stars"), [("Hint", 0, 2), ("Show solution", 1, 1)])
def test_help_costs_stars_even_after_the_cell_is_run_again(button, shown, stars):
    page = Page()
    screen = page.show(Check("counting.pairs"))
    press(screen, button)
    assert text(screen).count("The answer is 9") == len(page.progress.mistakes) == shown
    assert [page.run("counting.pairs", 9).stars("counting.pairs") for _ in "12"] == [stars] * 2


def test_nothing_counts_against_a_solved_exercise():
    page = Page()
    screen = page.show(Check("counting.pairs", 9))
    solved = page.progress
    press(screen, "Show solution")
    assert page.run("counting.pairs", 1) == solved
    assert "solved this before" in text(page.show(Check("counting.pairs")))


def test_several_screens_and_a_course_lose_nothing_of_each_other():
    page = Page(learn.Progress().solving("sets.pair", 2).to_json())
    course = page.show(Course(learn.MultipleChoice("?", id="q", choices=["a", "b"], answer="a")))
    page.show(Check("counting.runs", 28))
    typed = page.show(Check("counting.pairs"))
    page.show(Check("counting.rainbows", 120))
    type_in(typed, "18")
    press(course, "a")
    type_in(typed, "9")
    stars = {key: record.stars for key, record in page.progress.levels.items()}
    flawless = dict.fromkeys(("q", "counting.runs", "counting.rainbows"), 3)
    assert stars == {"sets.pair": 2, "counting.pairs": 2, **flawless}


def test_starting_afresh_in_another_tab_is_not_undone():
    page = Page()
    screen = page.show(Check("counting.pairs", 9))
    assert page.progress.levels
    page.stored = None
    visit(screen)
    assert page.progress is None and not screen.progress.levels


@pytest.mark.parametrize(
    ("stored", "blocked", "told"), [("{", False, "cannot be read"), (None, True, "not saving")]
)
def test_storage_that_cannot_be_used_is_left_alone(stored, blocked, told):
    screen = Check("counting.pairs", 9)
    sent = outbox(screen)
    visit(screen, stored={KEY: stored}, blocked=blocked)
    assert told in text(screen) and not sent
    assert screen.progress.stars("counting.pairs") == 3


def test_an_unknown_id_is_refused():
    with pytest.raises(Refusal, match="no exercise"):
        Check("odds.nothing")
