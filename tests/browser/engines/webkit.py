"""WebKit, Safari's engine, as WebKitGTK: through Selenium, on a virtual screen."""

import os
import shutil
from contextlib import contextmanager
from urllib.parse import urljoin

from selenium.webdriver import ActionChains, Keys, WebKitGTK, WebKitGTKOptions, WebKitGTKService

from tests.browser.driving import Command

# The window cannot be as narrow as a phone, so the page gets a frame of the size wanted.
OPEN_FRAME = """
const [src, width, height, done] = arguments;
const frame = Object.assign(document.createElement("iframe"), { src, width, height });
frame.onload = () => done();
frame.style.cssText = "position: fixed; left: 0; top: 0; border: 0";
document.body.replaceChildren(frame);
"""
# Classic WebDriver reports no errors, so the page keeps its own from when it has loaded.
KEEP_ERRORS = """
window.scriptErrors = [];
addEventListener("error", (event) => scriptErrors.push(event.message));
addEventListener("unhandledrejection", (event) => scriptErrors.push(String(event.reason)));
"""


def installed_webkit():
    return shutil.which("Xvfb") and shutil.which("WebKitWebDriver")


@contextmanager
def running_webkit(dead_port):
    """All but loopback goes to a proxy at ``dead_port``."""
    with Command("Xvfb", "-displayfd", 1, "-screen", 0, "1920x1200x24", "-nolisten", "tcp") as xvfb:
        yield WebKit(xvfb.printed(r"(?m)^(\d+)\n"), f"http://127.0.0.1:{dead_port}")


class WebKit:
    def __init__(self, display, proxy):
        self.env = os.environ | {"DISPLAY": f":{display}", "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
        self.arguments = ["--automation", f"--proxy={proxy}", "--ignore-host=127.0.0.1"]

    def new_tab(self, width, height):
        """Each is a browser of its own, since a session has one storage."""
        options = WebKitGTKOptions()
        for argument in self.arguments:
            options.add_argument(argument)
        service = WebKitGTKService(installed_webkit(), env=self.env)
        return WebKitTab(WebKitGTK(options, service), width, height)


class WebKitTab:
    def __init__(self, driver, width, height):
        self.driver, self.size = driver, (width, height)
        driver.command_executor.client_config.timeout = 180  # the default is to wait for ever
        driver.set_window_size(width + 100, height + 100)
        driver.set_script_timeout(120)

    @property
    def errors(self):
        return self.evaluate("window.scriptErrors ?? []")

    def goto(self, url):
        self.driver.get(urljoin(url, "frame"))  # only a page of the same server may frame ours
        self.driver.execute_async_script(OPEN_FRAME, url, *self.size)
        self.driver.switch_to.frame(0)
        self.driver.execute_script(KEEP_ERRORS)

    def evaluate(self, expression):
        return self.driver.execute_script(f"return {expression}")

    def click(self, x, y):
        actions = ActionChains(self.driver, duration=0)
        actions.w3c_actions.pointer_action.move_to_location(x, y).click()
        actions.perform()

    def type(self, text):
        ActionChains(self.driver).send_keys(text.replace("\n", Keys.ENTER)).perform()

    def screenshot(self):
        return self.driver.get_screenshot_as_png()

    def close(self):
        self.driver.quit()
