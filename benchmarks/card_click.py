"""Selecting a card: from the click until Python's verdict is painted, beside a bare widget.

Each page gets the same clicks on a full hand, building up and clearing selections of one to five
cards. The card itself lifts sooner, since the page does that without waiting.
"""

import random
from collections.abc import Sequence

from playwright.sync_api import Page, sync_playwright

from benchmarks.pages import BARE_BUTTON, bare_voila, spread, time_click
from tests.browser.driving import DESKTOP, launch, serve, settle

CLICKS = 150
WARM_UP = 10
PAUSE = 60  # milliseconds between clicks
SCREENS = {
    "hand lab": "#hands",
    "table for two": "#play?seed=1",
    "table for three": "#play?seed=1&players=3",
}


def card_clicks(page: Page) -> list[str]:
    cards = page.eval_on_selector_all("[data-card]", "all => all.map((it) => it.dataset.card)")
    chance, clicks = random.Random(1), []
    while len(clicks) < WARM_UP + CLICKS:
        clicks += chance.sample(cards, chance.randint(1, 5)) * 2
    return [f'[data-card="{card}"]' for card in clicks[: WARM_UP + CLICKS]]


def timed(page: Page, selectors: Sequence[str]) -> list[float]:
    times = []
    for selector in selectors:
        times += time_click(page, selector)
        page.wait_for_timeout(PAUSE)
    return times[WARM_UP:]


def main() -> None:
    print(f"Click to paint, {CLICKS} clicks a page")
    with sync_playwright() as playwright:
        browser = launch(playwright)
        with bare_voila() as (_, address), browser.new_page(**DESKTOP) as page:
            page.goto(address)
            page.wait_for_selector(BARE_BUTTON, timeout=120_000)
            print(f"{'bare widget':16}", spread(timed(page, [BARE_BUTTON] * (WARM_UP + CLICKS))))
        with serve() as app:
            for name, address in SCREENS.items():
                with browser.new_page(**DESKTOP) as page:
                    page.set_default_timeout(120_000)
                    page.goto(app.url() + address)
                    settle(page)
                    print(f"{name:16}", spread(timed(page, card_clicks(page))))


if __name__ == "__main__":
    main()
