"""A Chromium page of ``haggis teach`` that a script drives as it does a ``ScriptedPage``."""

from typing import Any

from playwright.async_api import Browser, Page

from benchmarks.scripted_page import REFUSAL, Refused
from benchmarks.visitor import PATIENCE

_HELPERS = """
window.innermost = () => [...document.querySelectorAll(".hg-screen")].at(-1);
window.afterPaint = (then) => requestAnimationFrame(() => setTimeout(() => then(Date.now() / 1e3)));
window.onChange = (then) => {
  const observer = new MutationObserver(() => then(observer));
  const everything = { childList: true, subtree: true, attributes: true, characterData: true };
  observer.observe(document, everything);
  then(observer);
};
window.control = (action, args) => [...innermost().querySelectorAll("[data-on]")].find((node) => {
  const [name, given] = JSON.parse(node.dataset.on);
  const same = Object.keys({ ...given, ...args }).every((key) => given[key] === args[key]);
  return name === action && same && !node.disabled;
});
window.turns = {};
onChange(() => {
  const turn = document.querySelector("[data-turn]")?.dataset.turn;
  if (turn && !(turn in turns)) afterPaint((at) => (turns[turn] ??= at));
});
"""
_SHOWS = """([pattern, seconds]) => new Promise((done, fail) => {
  setTimeout(() => fail(new Error(`The page never showed ${pattern}`)), seconds * 1000);
  onChange((observer) => {
    if (document.querySelector(".hg-screen[data-waiting], [data-slot]:empty")) return;
    const html = innermost()?.innerHTML;
    if (html && new RegExp(pattern).test(html)) done(html), observer.disconnect();
  });
})"""
_PRESS = """([action, args]) => {
  const button = control(action, args), sent = Date.now() / 1000;
  button.click();
  return sent;
}"""
_SUBMIT = """([action, fields]) => {
  const form = control(action, {});
  for (const [name, value] of Object.entries(fields)) form.elements[name].value = value ?? "";
  form.requestSubmit();
}"""


class RealPage:
    """Each action is a click on the button, or the submission of the form, that names it."""

    def __init__(self, page: Page) -> None:
        self.page = page

    @classmethod
    async def open(cls, browser: Browser, url: str, device: dict[str, Any]) -> "RealPage":
        page = await browser.new_page(**device)
        page.set_default_timeout(PATIENCE * 1000)
        await page.add_init_script(_HELPERS)
        await page.goto(url)
        return cls(page)

    @property
    def address(self) -> str:
        return "#" + self.page.url.partition("#")[2]

    async def go(self, address: str) -> None:
        await self.page.evaluate("address => { location.hash = address }", address)
        await self.page.evaluate("new Promise(afterPaint)")
        await self.shows("")

    async def shows(self, pattern: str) -> str:
        return str(await self.page.evaluate(_SHOWS, [pattern, PATIENCE]))

    async def press(self, action: str, /, **arguments: object) -> float:
        sent = await self.page.evaluate(_PRESS, [action, arguments])
        await self._answered(action)
        return float(sent)

    async def submit(self, action: str, /, **fields: object) -> None:
        await self.page.evaluate(_SUBMIT, [action, fields])
        await self._answered(action)

    async def turns_shown(self) -> dict[int, float]:
        """When each turn of a Haggis table had been painted, in seconds since 1970."""
        return {int(turn): at for turn, at in (await self.page.evaluate("turns")).items()}

    async def _answered(self, action: str) -> None:
        if refusal := REFUSAL.search(await self.shows("")):
            raise Refused(f"{action}: {refusal[1]}")
