from playwright.sync_api import expect

from tests.browser.driving import PHONE, settle

POSITION = "#coach?hand=3r+3g+4b+5b+6g+6b+7o+8o+9r+9g+10r+10b+J+Q+K&plays=2r+2o;8r+8g"


def test_the_hand_stays_under_the_finger_and_its_field_shows_it_whole(app, visit):
    page = visit(app + POSITION, **PHONE)
    felt = page.get_by_role("region", name="The position")
    resting = felt.locator('[data-card="3r"]')
    expect(resting).to_be_enabled()
    page.get_by_role("button", name="Review move 1").click()
    settle(page)
    place = "card => card.closest('.felt-hand').offsetTop"
    before = resting.evaluate(place)
    for card in ("7o", "J", "Q"):
        felt.locator(f'[data-card="{card}"]').click()
        settle(page)
        assert resting.evaluate(place) == before
    expect(felt.get_by_role("group", name="Play these cards as")).to_be_visible()
    field = page.get_by_label("Your hand now")
    assert field.evaluate(
        "it => it.scrollWidth <= it.clientWidth && it.scrollHeight <= it.clientHeight"
    )
