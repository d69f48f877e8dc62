from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.driving import DESKTOP, launch, serve, settle

expect.set_options(timeout=45_000)


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture(scope="session")
def app():
    """The address of ``haggis serve``, shared by all tests."""
    with serve() as server:
        yield server.url()
        assert "Traceback" not in server.output, server.output


@pytest.fixture
def visit(browser):
    """Opens an address as a new visitor. A script error or a foreign request fails the test.

    ``context=page.context`` opens a second tab; other options are Playwright's.
    """
    contexts, faults = [], []

    def note_request(request):
        parts = urlsplit(request.url)
        if parts.scheme in ("http", "https") and parts.hostname != "127.0.0.1":
            faults.append(f"request to {request.url}")

    def open_page(url, context=None, wait=True, **options):
        if context is None:
            context = browser.new_context(**(DESKTOP | options))
            context.set_default_timeout(90_000)
            context.on("request", note_request)
            context.on("weberror", lambda event: faults.append(event.error.stack or event.error))
            contexts.append(context)
        page = context.new_page()
        if url:
            page.goto(url)
        if url and wait:
            settle(page)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not faults
