from playwright.sync_api import expect

from tests.browser.driving import PHONE, axe_findings, messages_held, settle


def card(page, name):
    return page.locator(f'[data-card="{name}"]')


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def test_select_beat_the_table_undo_and_reload(app, visit):
    page = visit(f"{app}#hands?cards=7r+8r+J+3b+Q")
    status = page.get_by_role("status")
    expect(page.locator('[data-card][aria-pressed="false"]')).to_have_count(5)
    card(page, "7r").click()
    card(page, "8r").click()
    expect(status).to_contain_text("needs at least three")
    card(page, "J").click()
    expect(status).to_contain_text("J as the red 9")
    assert not axe_findings(page)

    page.get_by_label("On the table", exact=True).fill("4b 5b 6b")
    page.keyboard.press("Enter")
    expect(status).to_contain_text("It beats")
    button(page, "Play").click()
    expect(page.locator("[data-card]")).to_have_count(2)
    button(page, "Undo").click()
    button(page, "Grid").click()
    settle(page)

    page.reload()
    expect(status).to_contain_text("It beats")
    expect(page.locator('.felt-grid [aria-pressed="true"]')).to_have_count(3)
    card(page, "7r").focus()
    page.keyboard.press("Space")
    expect(card(page, "7r")).to_have_attribute("aria-pressed", "false")


def test_a_phone_finds_the_rainbow_bomb_and_picks_from_the_deck(app, visit):
    page = visit(f"{app}#hands", color_scheme="dark", **PHONE)
    expect(page.locator("[data-card]")).to_have_count(17)
    button(page, "Held: select the rainbow bomb").tap()
    expect(page.get_by_role("status")).to_contain_text("rainbow bomb")
    expect(page.get_by_role("status")).to_be_in_viewport()

    button(page, "Pick the hand from the deck").tap()
    button(page, "Empty the hand").tap()
    for name in ("7r", "J", "Q"):
        card(page, name).tap()
    assert not axe_findings(page)
    button(page, "Done").tap()
    expect(page.locator("[data-card]")).to_have_count(3)
    for name in ("7r", "J", "Q"):
        card(page, name).tap()
    page.locator('[data-reading="set:3:7"]').tap()
    expect(page.locator(".lab-table")).to_contain_text("To beat: set of three 7s")
    assert page.evaluate("document.documentElement.scrollWidth") <= 390


def test_cards_lift_while_an_answer_is_late_after_quick_ones(app, visit):
    page = visit(app + "#hands")
    cards, lifted = page.locator("[data-card]"), page.locator('[data-card][aria-pressed="true"]')
    for _ in range(4):
        cards.first.click()
        settle(page)
    with messages_held(page):
        cards.evaluate_all("(all) => [1, 2, 3, 2].forEach((place) => all[place].click())")
        names = [cards.nth(place).get_attribute("data-card") for place in (1, 3)]
        expect(lifted).to_have_count(2)
        assert lifted.evaluate_all("(all) => all.map((it) => it.dataset.card)") == names
    settle(page)
    assert lifted.evaluate_all("(all) => all.map((it) => it.dataset.card)") == names
