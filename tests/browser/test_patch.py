"""However a page came to be, after a patch it is what the new HTML alone would make."""

import random

from tests.pages import drawn, find, use, wait
from widgets import HaggleLab, HandLab, PlayTable
from widgets.base import sources

_DIFFERING = """async ([source, pages]) => {
  const script = new Blob([source], { type: "text/javascript" });
  const { patch, touch } = await import(URL.createObjectURL(script));
  const [patched, fresh] = [document.createElement("div"), document.createElement("div")];
  return pages.flatMap((html, number) => {
    const marked = [...patched.querySelectorAll("[data-later]")];
    const waiting = marked.filter((_, n) => (n + number) % 3);
    if (number % 2) touch(waiting[0]);
    patch(patched, html, waiting)();
    fresh.innerHTML = html;
    // These belong to the page, and a patch leaves them.
    for (const root of [patched, fresh]) {
      root.querySelectorAll("details").forEach((node) => node.removeAttribute("open"));
    }
    return patched.isEqualNode(fresh) ? [] : [number];
  });
}"""


def walk(screen, chance, steps=25):
    for _ in range(steps):
        buttons = find(screen, 'button[data-on]:not([disabled], [data-on*="coach"])')
        use(screen, chance.choice(buttons))
        wait(screen)
        yield str(drawn(screen))


def test_patched_pages_match_fresh_ones(visit):
    chance = random.Random(1)
    screens = HandLab(), HaggleLab("4y 3b"), PlayTable(["person", "club"], seed=1)
    pages = [page for screen in screens for page in walk(screen, chance)]
    box, text = f'<div title="{"x" * 200}">', "<span>some words</span>"
    pages += [f"<form>{box}</div></form>{box}{text}</div>", f"<form>{box}{text}</div></form>"]
    pages += chance.sample(pages, 40)
    source = sources.script(sources.ROOT / "base" / "patch.js")
    assert len(set(pages)) > 40
    assert visit("").evaluate(_DIFFERING, [source, pages]) == []
