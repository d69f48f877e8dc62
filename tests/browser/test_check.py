import nbformat
from playwright.sync_api import expect

from haggis_core import learn
from tests.browser.driving import PHONE, axe_findings, serve, settle, wait_until
from widgets.course.saved import KEY

CELLS = (
    "from haggis_core import learn\nfrom widgets import Check, Course",
    'Check("shapes.wild", answer=...)',
    'Check("counting.runs", answer=28)',
    'Check("counting.points", answer=lambda cards: len(cards))',
    'Check("odds.card")',
    'Course(learn.MultipleChoice("Which scores?", id="q", choices=["4", "5"], answer="5"))',
)


def test_a_published_lesson_takes_typed_answers_and_keeps_every_result(visit, tmp_path):
    lesson = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, CELLS)))
    nbformat.write(lesson, tmp_path / "lesson.ipynb")
    with serve(tmp_path / "lesson.ipynb") as server:
        page = visit(server.url(), **PHONE)
        wild = page.locator('[data-exercise="shapes.wild"]')
        for answer, verdict in (("6r 8r K", "spends the K"), ("6r 8r J", "Correct")):
            wild.get_by_label("Your answer").fill(answer)
            wild.get_by_label("Your answer").press("Enter")
            expect(wild.get_by_role("status")).to_contain_text(verdict)
        page.locator('[data-option="5"]').click()
        settle(page)

        def stars():
            progress = learn.Progress.parse(page.evaluate(f"localStorage['{KEY}']"))
            return {key: record.stars for key, record in progress.levels.items()}

        expected = {"shapes.wild": 2, "counting.runs": 3, "counting.points": 0, "q": 3}
        wait_until(lambda: stars() == expected, "every result to be stored")
        assert not axe_findings(page)
        page.reload()
        expect(wild.get_by_role("img", name="2 of 3 stars")).to_be_visible()
