import os
import socket

import pytest

from tests.browser.engines.chromium import Chromium
from tests.browser.engines.firefox import installed_firefox, running_firefox
from tests.browser.engines.person import Person
from tests.browser.engines.webkit import installed_webkit, running_webkit

PHONE, DESKTOP = (360, 640), (1440, 900)
SETUPS = {
    f"{engine}-{name}": (engine, size)
    for engine in ("chromium", "firefox", "webkit")
    for name, size in {"desktop": DESKTOP, "phone": PHONE}.items()
} | {"safari16-phone": ("safari16", PHONE)}


def require(found, what):
    if not found:
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up(f"{what} is not installed. On Debian, as root: python -m tests.browser.install")


@pytest.fixture(scope="module")
def dead_port():
    """A port that we hold and never answer on."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held.getsockname()[1]


@pytest.fixture(scope="module")
def chromium(browser):
    return Chromium(browser)


@pytest.fixture(scope="module")
def safari16(browser):
    """Chromium without the scripting features that Safari 16.0 lacks."""
    return Chromium(browser, like=("safari_ios", "16"))


@pytest.fixture(scope="module")
def firefox(tmp_path_factory, dead_port):
    require(installed_firefox(), "Firefox")
    with running_firefox(tmp_path_factory.mktemp("firefox"), dead_port) as engine:
        yield engine


@pytest.fixture(scope="module")
def webkit(dead_port):
    require(installed_webkit(), "WebKitGTK's driver, or Xvfb,")
    with running_webkit(dead_port) as engine:
        yield engine


@pytest.fixture(params=SETUPS)
def arrive(request, tmp_path):
    """Opens an address as a new person.

    With ``PICTURES=1`` each tab's last picture is left in ``tmp_path``. It is not the default,
    since WebKit's driver now and then never returns one.
    """
    name, usual_size = SETUPS[request.param]
    engine, tabs = request.getfixturevalue(name), []

    def open_tab(url, size=usual_size):
        tabs.append(engine.new_tab(*size))
        person = Person(tabs[-1], url)
        assert tuple(person.tab.evaluate("[innerWidth, innerHeight]")) == size
        return person

    yield open_tab
    errors = []
    for number, tab in enumerate(tabs):
        errors += tab.errors
        if os.environ.get("PICTURES"):
            (tmp_path / f"{number}.png").write_bytes(tab.screenshot())
        tab.close()
    assert not errors
