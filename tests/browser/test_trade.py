from playwright.sync_api import expect

from tests.browser.driving import PHONE, axe_findings
from tests.browser.test_live import offer, tap


def test_the_next_step_is_in_sight_on_a_small_phone(app, visit):
    page = visit(f"{app}#trade?seed=18", viewport={"width": 360, "height": 640}, has_touch=True)
    for name in ("Open my envelope", "Accept", "Hand in…", "Hand in and score", "Play again"):
        expect(page.get_by_role("button", name=name).first).to_be_in_viewport(ratio=1)
        tap(page, name)


def test_every_choice_is_uncovered_on_a_small_phone(app, visit):
    page = visit(f"{app}#trade?seed=18", viewport={"width": 360, "height": 640}, has_touch=True)
    covered = """panel => [...panel.querySelectorAll("button, summary")].filter((control) => {
        const box = control.getBoundingClientRect();
        const found = document.elementFromPoint(box.x + box.width / 2, box.bottom - 2);
        return !control.matches("details button") && !control.contains(found);
    }).map((control) => control.textContent)"""
    for name in ("Open my envelope", "Make an offer", "Fox bot"):
        tap(page, name, exact=False)
    assert page.locator("dialog").evaluate(covered) == []
    tap(page, "Close")
    tap(page, "Hand in…")
    assert page.get_by_label("What to hand in").evaluate(covered) == []


def test_a_solo_game_on_a_phone(app, visit):
    page = visit(f"{app}#trade?seed=3", **PHONE)
    tap(page, "Open my envelope")
    notepad = page.get_by_label("Notepad")
    expect(notepad.locator("[data-rule]")).to_have_count(2)
    offer(page, "Fox bot", "Peek at a rule new to them", "Peek at a new rule")
    expect(notepad.locator("[data-rule]")).to_have_count(3)
    expect(page.locator("[data-offer]").first).to_be_visible()
    tap(page, "Make an offer")
    tap(page, "Owl bot", exact=False)
    tap(page, "Ask for blue")
    assert not axe_findings(page)
    page.keyboard.press("Escape")
    expect(page.locator("dialog")).to_have_count(0)
    assert page.evaluate("document.documentElement.scrollWidth") <= 390

    notes = notepad.inner_text()
    page.reload()
    expect(notepad).to_have_text(notes, use_inner_text=True)
    tap(page, "Hand in…")
    tap(page, "Hand in and score")
    total = page.locator("[data-total]").get_attribute("data-total")
    expect(page.locator("[data-ledger] tr").last).to_contain_text(total.replace("-", "−"))
    expect(page.get_by_role("heading", name="What you didn't know")).to_be_visible()
    assert not axe_findings(page)
