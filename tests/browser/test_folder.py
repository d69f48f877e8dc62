"""A teacher's folder and the bundled lessons, as visitors meet them."""

from playwright.sync_api import expect

from haggis_app import bundled
from haggis_app.publishing.failures import FOR_VISITORS
from tests.app import course
from tests.browser.driving import PHONE, axe_findings, serve, settle


def chart(page, title):
    return page.get_by_role("figure", name=title).locator(".trace").first


def read_the_first_notebook(page):
    """From the index, served or exported."""
    expect(page.get_by_role("heading", name="Game theory")).to_be_visible()
    assert axe_findings(page) == []
    page.get_by_role("link", name="Café odds Who scores best?").click()
    settle(page)
    for title in ("Last line", "Shown", "Top 2"):
        expect(chart(page, title)).to_be_attached()
    expect(page.get_by_text("Twice the best is 14")).to_be_visible()
    expect(page.locator("mjx-container")).to_be_visible()
    assert page.get_by_alt_text("A bar").evaluate("image => image.naturalWidth") == 120
    expect(page.locator(".hg-code")).to_have_count(1)
    assert "stale output" not in page.content()
    page.locator('button[data-card="7r"]').click()
    expect(page.get_by_role("status").filter(has_text="ingle")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]


def use_the_ordinary_widgets(page):
    page.get_by_role("link", name="Go on").click()
    expect(page.get_by_role("heading", name="Sliders and tabs")).to_be_visible()
    settle(page)
    expect(chart(page, "2 bars")).to_be_attached()
    sliders = page.get_by_role("slider")
    sliders.first.press("ArrowRight")
    expect(page.get_by_text("3 cards chosen")).to_be_visible()
    expect(page.get_by_text("3 cards chosen")).to_have_css("white-space", "normal")
    sliders.last.press("ArrowRight")
    expect(chart(page, "3 bars")).to_be_attached()
    sliders.last.press("ArrowRight")
    expect(page.get_by_text(FOR_VISITORS)).to_be_visible()
    page.get_by_role("tab", name="Haggle").click()
    expect(page.get_by_role("button", name="Add blue", exact=True)).to_be_visible()
    page.get_by_role("link", name="Game theory").click()
    expect(page.get_by_text("Choose where to begin")).to_be_visible()


def test_a_folder_is_read_on_a_phone(tmp_path, visit):
    with serve(course.make(tmp_path / "game_theory")) as server:
        page = visit(server.url(), wait=False, color_scheme="dark", **PHONE)
        read_the_first_notebook(page)
        use_the_ordinary_widgets(page)
        assert "widgets.ipynb, cell 3, line 3: AssertionError: private reason" in server.output
        assert "No such comm" not in server.output and "DuplicateCellId" not in server.output


def test_the_home_page_opens_a_lesson_with_its_code_and_live_screens(app, visit):
    page, fetched = visit(""), []
    page.on("request", lambda request: fetched.append(request.url))
    page.goto(app)
    lessons = page.locator(".app-lessons a")
    expect(lessons).to_have_count(len(bundled.lessons()))
    assert not page.evaluate("!!customElements.get('hg-figure')")
    lessons.filter(has_text="Haggis combinations").click()
    expect(page.locator(".hg-code").first).to_contain_text("import haggis")
    settle(page)
    expect(page.locator(".jp-RenderedImage")).to_have_count(0)
    page.get_by_role("link", name="Lessons").click()
    page.get_by_role("link", name="Haggis & Haggle").click()
    expect(page.get_by_role("link", name="Start learning")).to_be_visible()
    assert not [url for url in fetched if "plotly" in url]
