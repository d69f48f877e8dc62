"""Selecting a card: from the click until Python's verdict is painted, beside a bare widget.

    python -m benchmarks.card_click [MILLISECONDS BETWEEN CLICKS]

The Haggle lab gets + and − on random colours, so that few hands come twice. The others get the same
clicks on a full hand, building up and clearing selections of one to five cards.
"""

import random
import sys
from collections.abc import Iterable, Iterator
from itertools import islice, repeat

from playwright.sync_api import Page, sync_playwright

from benchmarks.pages import BARE_BUTTON, Painted, bare_voila, percentile, spread, time_click
from haggis_core import haggle
from tests.browser.driving import DESKTOP, launch, serve

CLICKS, WARM_UP, BURST = 180, 20, 20
PAUSE = 60  # milliseconds between clicks
HAND = "4y3b1o2w"
SCREENS = {
    "hand lab": "#hands",
    "table for two": "#play?seed=1",
    "table for three": "#play?seed=1&players=3",
    "Haggle lab": f"#haggle?hand={HAND}",
}
BARE = "bare widget"


def card_clicks(page: Page) -> list[str]:
    cards = page.eval_on_selector_all("[data-card]", "all => all.map((it) => it.dataset.card)")
    chance, clicks = random.Random(1), []
    while len(clicks) < WARM_UP + CLICKS:
        clicks += chance.sample(cards, chance.randint(1, 5)) * 2
    return [f'[data-card="{card}"]' for card in clicks[: WARM_UP + CLICKS]]


def pile_clicks() -> Iterator[str]:
    """A walk among hands of at most 13 cards, none of them eliminated."""
    chance, hand = random.Random(1), haggle.Hand(HAND)
    while True:
        colour, step = chance.choice(hand.colours.names), chance.choice((-1, 1))
        if 0 <= hand[colour] + step <= 6 and hand.size + step <= 13:
            hand = hand.add(colour, step)
            yield f'[aria-label="{"Add" if step > 0 else "Remove"} {colour}"]'


def main(pause: int = PAUSE) -> None:
    """The pages take turns, so that each meets the same machine."""
    with sync_playwright() as playwright, bare_voila() as (_, bare), serve() as app:
        browser, turns = launch(playwright), {}
        for name, address in {BARE: bare, **{n: app.url() + a for n, a in SCREENS.items()}}.items():
            page = browser.new_page(**DESKTOP)
            page.goto(address)
            page.wait_for_selector(f"{BARE_BUTTON}, [data-card]", timeout=120_000)
            turns[name] = page, iter(clicks_for(name, page))
        page.wait_for_timeout(8000)  # the server is warming spare kernels
        times: dict[str, list[Painted]] = {name: [] for name in turns}
        for _ in range((WARM_UP + CLICKS) // BURST):
            for name, (page, clicks) in turns.items():
                for selector in islice(clicks, BURST):
                    times[name].append(time_click(page, selector))
                    page.wait_for_timeout(pause)
    print(f"Click to paint, {CLICKS} clicks a page, {pause} ms apart")
    report({name: each[WARM_UP:] for name, each in times.items()})


def report(times: dict[str, list[Painted]]) -> None:
    rows = {name: [it.answer for it in each] for name, each in times.items()}
    rows["and out of sight"] = [it.whole for it in times["Haggle lab"]]
    for name, each in rows.items():
        ratio = percentile(each, 95) / percentile(rows[BARE], 95)
        print(f"{name:16} {spread(each)}: {ratio:.2f} times the bare page's")


def clicks_for(name: str, page: Page) -> Iterable[str]:
    return {BARE: repeat(BARE_BUTTON), "Haggle lab": pile_clicks()}.get(name) or card_clicks(page)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
