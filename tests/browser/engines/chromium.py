"""Chromium, through Playwright."""

from tests.browser.engines.support import removal_script


class Chromium:
    """``like``, such as ``("safari_ios", "16")``, takes away what that browser lacks."""

    def __init__(self, browser, like=None):
        self.browser, self.like = browser, like

    def new_tab(self, width, height):
        context = self.browser.new_context(viewport={"width": width, "height": height})
        if self.like:
            context.add_init_script(removal_script(*self.like))
        return ChromiumTab(context.new_page())


class ChromiumTab:
    def __init__(self, page):
        self.page = page
        self.errors = []
        page.on("pageerror", lambda error: self.errors.append(error.stack or error.message))

    def goto(self, url):
        self.page.goto(url, timeout=120_000)

    def evaluate(self, expression):
        return self.page.evaluate(expression)

    def click(self, x, y):
        self.page.mouse.click(x, y)

    def type(self, text):
        self.page.keyboard.type(text)

    def screenshot(self):
        return self.page.screenshot()

    def close(self):
        self.page.context.close()
