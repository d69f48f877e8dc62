"""What the page benchmarks share: the bare baseline, click timing and percentiles."""

import statistics
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from playwright.async_api import Page as AsyncPage
from playwright.sync_api import Page

from tests.browser.driving import Command, free_port

BARE_BUTTON = "[data-count]"

# Clicks, waits for the change that only Python's answer brings, then for the frame after it.
_TIME_CLICK = """async (selector) => {
  const button = document.querySelector(selector);
  const painted = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  const watched = button.closest(".hg-screen") ?? button;
  const answered = new Promise((done) => {
    const observer = new MutationObserver(() => {
      if (!watched.hasAttribute("data-waiting")) done(observer.disconnect());
    });
    observer.observe(watched, { attributeFilter: ["data-waiting", "data-count"] });
  });
  const start = performance.now();
  button.click();
  await answered.then(painted);
  const first = performance.now() - start;
  // What was marked as busy is patched at the start of a frame, and painted in that frame.
  while (watched.querySelector("[aria-busy]")) await painted();
  return [first, performance.now() - start];
}"""


class Painted(NamedTuple):
    """Milliseconds from a click until its answer is painted, and until what follows it is too."""

    answer: float
    whole: float


@contextmanager
def bare_voila() -> Iterator[tuple[Command, str]]:
    """A one-widget notebook under Voila's defaults, and its address."""
    port = free_port()
    notebook = Path(__file__).with_name("bare.ipynb")
    with Command("voila", notebook, "--no-browser", f"--port={port}", "--Voila.ip=127.0.0.1") as it:
        it.printed("is running at")
        yield it, f"http://127.0.0.1:{port}/"


def time_click(page: Page, selector: str) -> Painted:
    return Painted(*page.evaluate(_TIME_CLICK, selector))


async def time_async_click(page: AsyncPage, selector: str) -> Painted:
    return Painted(*await page.evaluate(_TIME_CLICK, selector))


def percentile(values: Sequence[float], which: int) -> float:
    return statistics.quantiles(values, n=100, method="inclusive")[which - 1]


def spread(values: Sequence[float], unit: str = "ms", digits: int = 0) -> str:
    median, high = statistics.median(values), percentile(values, 95)
    return f"median {median:.{digits}f} {unit}, 95th percentile {high:.{digits}f} {unit}"
