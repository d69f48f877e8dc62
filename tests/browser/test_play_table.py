from playwright.sync_api import expect

from haggis_core import haggis
from tests.browser.driving import PHONE, axe_findings, messages_held, settle

# Anything that waits for the person.
CONTROLS = ", ".join(
    f'.play-actions [data-key^="{key}"]:enabled'
    for key in ("hint", "give", "ready", "next", "again")
)
COUNT_SLIDES = """() => {
  const animate = Element.prototype.animate;
  window.slides = {played: 0, captured: 0};
  Element.prototype.animate = function (...frames) {
    if (this.matches(".felt-top .hg-card")) slides.played++;
    if (this.matches(".hg-ghost")) slides.captured++;
    return animate.apply(this, frames);
  };
}"""


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()
    settle(page)


def stored_game(page):
    return haggis.Record.parse(page.evaluate("localStorage['haggis.game']")).game


def my_turn(page):
    page.locator(CONTROLS).first.wait_for()
    return stored_game(page)


def select(page, cards):
    for card in haggis.Hand(cards):
        page.locator(f'[data-card="{card}"]').click()
    settle(page)


def make(page, view, move):
    if move.give_to is not None:
        page.locator(f'[data-key="give{move.give_to}"]').click()
    elif move.is_pass:
        press(page, "Pass")
    else:
        select(page, move.cards)
        if len(view.check(move.cards).readings) > 1:
            shape = move.combination.code.rpartition(":")[0]
            page.locator(f'[data-reading^="{shape}:"]').click()
        else:
            press(page, "Play")
    settle(page)


def play_to_the_end(page):
    while not (game := my_turn(page)).is_over:
        if game.round.is_over:
            press(page, "Next round")
        elif game.round.to_act != 0:
            press(page, "No bet yet: start")
        else:
            view = game.round.view(0)
            make(page, view, haggis.bot("club").choose(view))
    expect(page.get_by_role("heading", level=1)).to_contain_text("won the game")
    for seat, total in enumerate(game.totals):
        expect(page.locator(f'[data-standing="{seat}"] > b')).to_have_text(str(total))
    return game


def reload(page):
    before = my_turn(page)
    page.reload()
    assert my_turn(page) == before
    expect(page.locator("[data-card]")).to_have_count(before.round.counts[0])


def test_a_whole_game_for_two(app, visit):
    page = visit(f"{app}#play?pace=fast")
    page.get_by_label("Length").select_option(label="Custom")
    page.get_by_label("Target").fill("110")
    page.get_by_label("Deal number").fill("24")
    press(page, "Start this game")
    page.evaluate(COUNT_SLIDES)
    press(page, "Bet 15")
    select(page, "3g 5g 7g 9g")
    expect(page.get_by_role("status")).to_contain_text("suited bomb")
    press(page, "Play")
    expect(page.get_by_role("status")).to_contain_text("the trick (4 points) to Fox bot")
    assert page.evaluate("slides") == {"played": 4, "captured": 4}

    select(page, "4o J Q")
    assert not axe_findings(page)
    page.locator('[data-reading="seq:1x3:6"]').click()
    settle(page)
    reload(page)
    first = play_to_the_end(page).rounds[0]
    mine = [str(event) for event in first.log if event.seat == 0]
    assert mine[:3] == ["bet 15", "3g 5g 7g 9g = bomb:6", "4o J Q = seq:1x3:6"]

    expect(page.locator(".hg-chart .scatterlayer .trace")).to_have_count(2)
    assert not axe_findings(page)
    for scheme, ink in (("dark", "rgb(240, 236, 225)"), ("light", "rgb(37, 34, 28)")):
        page.emulate_media(color_scheme=scheme)
        expect(page.locator(".hg-chart .xtick text").first).to_have_css("fill", ink)
    press(page, "Review")
    page.locator('[data-reviewed="true"] .hg-chart .point').first.wait_for()
    assert not axe_findings(page)
    press(page, "Try again from here")
    assert not my_turn(page).round.is_over


def test_a_whole_game_for_three_on_a_phone(app, visit):
    link = "#play?seed=57&seats=person,beginner,club&target=40&pace=fast"
    page = visit(app + link, color_scheme="dark", **PHONE)
    press(page, "Bet 30")
    select(page, "3r 5r 7r 9r")
    press(page, "Play")
    press(page, "Give to Fox bot")
    select(page, "4r J Q")
    page.locator('[data-reading="set:3:4"]').tap()
    settle(page)
    reload(page)
    for part in (".felt-seats", ".play-middle", ".felt-hand", ".play-actions"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    assert page.evaluate("[scrollY, document.documentElement.scrollWidth]") == [0, 390]
    assert not axe_findings(page)
    first = play_to_the_end(page).rounds[0]
    mine = [str(event) for event in first.log if event.seat == 0]
    assert mine[:4] == ["bet 30", "3r 5r 7r 9r = bomb:6", "give 2", "4r J Q = set:3:4"]


def test_one_tap_the_keyboard_a_link_and_files(app, visit, tmp_path):
    page = visit(f"{app}#play?pace=fast")
    press(page, "Play now")
    for key in ("ArrowRight", "Space"):
        page.keyboard.press(key)
    expect(page.get_by_role("status")).to_contain_text("This is a single")
    page.keyboard.press("p")
    settle(page)
    mine = my_turn(page)
    assert len(mine.round.played(0)) == 1

    page.goto(f"{app}#play?seed=5&seats=person,person")
    press(page, "Keep my game")
    press(page, "Menu")
    with page.expect_download() as download:
        press(page, "Save this game")
    saved = download.value.path().read_text(encoding="utf-8")
    assert haggis.Record.parse(saved).game == mine
    damaged = tmp_path / "damaged.txt"
    damaged.write_text(saved.replace("hand 1:", "hand 1: 11x"), encoding="utf-8")
    page.get_by_label("Load a game").set_input_files(damaged)
    expect(page.get_by_role("alert")).to_contain_text("Line 12")
    assert stored_game(page) == mine

    page.goto(f"{app}#play?seed=5&seats=person,person")
    press(page, "Start the new one")
    expect(page.get_by_role("heading", name="Pass the device to Player 1")).to_be_visible()
    expect(page.locator("[data-card]")).to_have_count(0)
    press(page, "Show my hand")
    expect(page.locator("[data-card]")).to_have_count(17)


def test_a_slow_coach_says_that_it_is_thinking_until_it_answers(app, visit):
    page = visit(f"{app}#play?seed=1")
    hint = page.get_by_role("button", name="Hint", exact=True)
    expect(hint).to_be_enabled()
    cover = "getComputedStyle(document.querySelector('.felt-verdict'), '::after').content"
    with messages_held(page):
        hint.click()
        assert "thinking" in page.evaluate(cover)
    settle(page)
    assert page.evaluate(cover) == "none"


def test_a_reload_stays_in_the_review_or_the_puzzles_and_back_leaves_them(app, visit):
    lost = haggis.Round.from_hands(["2r 10r 10g 10b 10o", "9b"]).play("2r").play("9b")
    seats = [("You", "person"), ("Fox bot", "club")]
    record = haggis.Record(haggis.Game(2, 20, dealer=1).with_round(lost), seats)
    page = visit(f"{app}#play", **PHONE)
    page.locator('[type="file"]').set_input_files(
        {"name": "game.txt", "mimeType": "text/plain", "buffer": str(record).encode()}
    )
    won = "Fox bot won the game"
    for button, address, shown in (
        ("See turning point 1", "review=1-0-1", "Blunder. Fox bot"),
        ("Practise my mistakes", "practise=", "Puzzle 1 of 1"),
    ):
        page.get_by_role("button", name=button).click()
        page.wait_for_url(f"**/*{address}*")
        page.reload()
        expect(page.get_by_text(shown)).to_be_visible(timeout=90_000)
        settle(page)
        for go, words in ((page.go_back, won), (page.go_forward, shown), (page.go_back, won)):
            go()
            expect(page.get_by_text(words)).to_be_visible(timeout=90_000)
            settle(page)
    for button, words in (("See turning point 1", "Blunder."), ("Play it out", "Suppose you")):
        page.get_by_role("button", name=button).click()
        expect(page.get_by_text(words)).to_be_visible()
    for words in ("Blunder.", won):
        settle(page)
        page.go_back()
        expect(page.get_by_text(words)).to_be_visible()
    page.get_by_role("button", name="New game").click()
    expect(page.get_by_role("button", name="Back to my game")).to_be_visible()
    settle(page)
    page.go_back()
    expect(page.get_by_text(won)).to_be_visible()
