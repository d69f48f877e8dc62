import html
import re
from contextlib import suppress

from playwright.sync_api import Error, expect

from haggis_core import haggle
from haggis_host.games import Games
from haggis_host.live_haggle import LiveHaggle
from haggis_host.storage import Store
from tests.browser.driving import PHONE, Command, axe_findings, double_tap, free_port, settle
from widgets.live.player import TOKEN_KEY

NAMES = ("North", "East", "<b>South</b>")
SEED = 271_828_182_845_904


def host(folder, port):
    """``haggle host`` on a lobby with a fixed deal, or on the game that the folder holds."""
    games = Games(Store(folder))
    if games.current() is None:
        games.create(haggle.ORIGINAL, SEED, live=True)
    games.store.close()
    options = ("--no-browser", "--port", port, "--players", 3, "--data", folder)
    return Command("haggle", "host", *options)


def tap(page, name, exact=True):
    dialog = page.locator("dialog[open]")
    within = dialog if dialog.count() else page
    button, link = (within.get_by_role(role, name=name, exact=exact) for role in ("button", "link"))
    button.or_(link).click()
    settle(page)


def offer(page, to, *picks):
    tap(page, "Make an offer")
    for name in (to, *picks, "Send offer"):
        tap(page, name, exact=name != to)


def expect_cards(page, cards):
    for colour, count in cards.items():
        expect(page.locator(f'[data-color="{colour}"]')).to_have_attribute("data-count", str(count))


class Recorder:
    """Everything that reaches a page: each HTTP body and each websocket frame."""

    def __init__(self, page):
        self.received = []
        page.on("requestfinished", self._body)
        page.on("websocket", lambda socket: socket.on("framereceived", self._keep))

    def _body(self, request):
        self._keep(request.url)
        with suppress(Error):  # a reply without a body, or one that a reload cut short
            self._keep(request.response().body())

    def _keep(self, data):
        text = data.decode(errors="replace") if isinstance(data, bytes) else data
        self.received.append(html.unescape(text.replace('\\"', '"')))

    def secrets(self, room, seat, others):
        """What the page was sent that the player in ``seat`` should not know."""
        market, everything = room.market(), "\n".join(self.received)
        past = [market.after(count).players for count in range(1, len(market.log) + 1)]
        hands = [(p.seat, cards) for now in past for p in now for cards in (p.cards, p.handing_in)]
        mine = {cards for owner, cards in hands if owner == seat}
        theirs = {cards for _, cards in hands} - mine
        words = {market.rules.rule(n).text: "rule" for n in market.view(seat).notepad.unseen}
        words |= {form(cards): "hand" for cards in theirs for form in (str, lambda c: c.words)}
        words |= {str(market.seed): "seed", "Traceback": "traceback"} | others
        found = {kind for secret, kind in words.items() if secret in everything}
        base = {}  # the piles on the last whole screen; an edit has only those that differ
        for message in self.received:
            shown = dict(re.findall(r'data-color="(\w+)" data-count="(\d+)"', message))
            base = shown if '"_base"' in message and shown else base
            if shown and market.rules.hand(base | shown) not in mine:
                found.add("hand")
        return found


def test_a_whole_game_on_three_phones(visit, tmp_path):
    port = free_port()
    with host(tmp_path, port) as server:
        desk = visit(server.url("Host"))
        desk.get_by_label("Title").fill("Half typed")
        north, east, south = phones = [visit("", **PHONE) for _ in NAMES]
        recorded = Recorder(north)
        for phone, name in zip(phones, NAMES, strict=True):
            phone.goto(server.url("Players"))
            if phone is east:
                phone.get_by_label("Name").fill("north")
                tap(phone, "Join")
                expect(phone.get_by_role("alert")).to_contain_text("already called North")
            phone.get_by_label("Name").fill(name)
            tap(phone, "Join")
        expect(desk.get_by_label("Title")).to_have_value("Half typed")
        tap(desk, "Room")
        expect(desk.locator("[data-player]")).to_have_text(list(NAMES))
        expect(desk.get_by_role("img", name="QR code")).to_be_visible()
        assert not axe_findings(desk)
        double_tap(desk.get_by_role("button", name="Deal", exact=True), 150)
        expect(desk.get_by_role("heading", name="The market is open")).to_be_visible()
        expect(desk.locator("dialog, .hg-notice")).to_have_count(0)

        store = Store(tmp_path)
        room = LiveHaggle(store, Games(store).newest_live())
        first, second, _ = room.market().players
        give = max(first.cards, key=first.cards.get)
        get = max(sorted(set(second.cards) - {give}), key=second.cards.get)
        offer(north, "East", f"Give {give}", f"Ask for {get}")
        expect(east.locator("[data-offer]")).to_contain_text(f"1 {give}")
        assert not axe_findings(east)
        tap(east, "Accept")
        traded = first.cards.add(give, -1).add(get)
        expect_cards(north, traded)
        expect_cards(east, second.cards.add(get, -1).add(give))

        north.reload()
        expect_cards(north, traded)
        offer(east, "South", "Peek at a rule new to them", "Peek at a new rule")
        tap(south, "Accept")
        offer(south, "North", "Peek at a rule new to them", f"Ask for {get}")
        expect(north.locator("[data-offer]")).to_contain_text("<b>South</b> offers")

        server.kill()
        expect(north.locator("#hg-offline")).to_be_visible()

    with host(tmp_path, port) as server:
        server.url("Host")
        for page in (desk, *phones):
            expect(page.locator("#hg-offline")).to_be_hidden()
            settle(page)
        tap(north, "Accept")
        (peeked,) = room.market().trades[-1].give.peeks
        expect(north.get_by_label("Notepad")).to_contain_text(room.game().rules.rule(peeked).text)

        tap(desk, "End now")
        tap(north, f"Hold back one {give}")
        tap(desk, "Collect the envelopes")
        tap(desk, "Skip to the end")
        result = room.game().score()
        assert result["North"].hand == traded.add(get, -1).add(give, -1)
        for phone, name in zip(phones, NAMES, strict=True):
            total = "" if result[name].eliminated else str(result[name].total)
            expect(phone.locator("[data-total]")).to_have_attribute("data-total", total)
            expect(phone.locator("[data-ledger]")).to_contain_text(result[name].ledger[0].text)
        tap(desk, "Debrief")
        expect(desk.get_by_text("3 trades, 2 of them with a rule card or a peek")).to_be_visible()
        expect(desk.get_by_role("heading", name="Did knowing more rules pay?")).to_be_visible()
        assert "Traceback" not in server.output, server.output
        # Read before the server stops, which makes the pages reload.
        tokens = [phone.evaluate("key => localStorage.getItem(key)", TOKEN_KEY) for phone in phones]

    keys = {store.secret: "host key", tokens[1]: "token", tokens[2]: "token"}
    assert recorded.secrets(room, 0, keys) == set()
    # The search works: had these messages gone to East, they would have given North away.
    assert recorded.secrets(room, 1, {tokens[0]: "token"}) == {"rule", "hand", "token"}
    store.close()
