"""The oldest browsers that we support, and those that are older still."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from haggis_app import bundled
from haggis_app.serving.site import Site
from tests.browser.driving import ROOT
from tests.browser.engines.support import features, lacks, removal_script

OLDEST = {"safari_ios": "16", "safari": "16", "chrome": "108", "firefox": "121"}
#: A browser that skips these loses only polish.
OPTIONAL_STYLES = {"fullscreen", "text-wrap"}
#: What came after Safari 16.0 and cannot be taken out of Chromium: lookbehind and static blocks.
NEWER_SYNTAX = re.compile(rb"\(\?<[=!]|\bstatic ?\{")


def test_the_simulation_removes_what_safari_16_lacks_and_no_more(visit):
    page = visit("")
    page.evaluate(removal_script("safari_ios", "16"))
    gone = "AbortSignal.any, Promise.withResolvers, document.body.togglePopover, [].values().map"
    assert page.evaluate(f"[{gone}].filter(Boolean).length") == 0
    assert page.evaluate("[AbortSignal.timeout, [].toSorted, structuredClone].every(Boolean)")


def test_no_script_that_we_serve_has_newer_syntax(tmp_path):
    served = Site(bundled.APP, tmp_path, "/", remote=False).assets.files.values()
    scripts = [path for path in (*served, *own_files("*.js")) if path.suffix == ".js"]
    scripts = [path for path in scripts if path.name != "reveal.js"]  # Voila's slide shows
    assert len(scripts) > 100
    assert {path.name for path in scripts if NEWER_SYNTAX.search(path.read_bytes())} == set()


@pytest.mark.parametrize("name", OLDEST)
def test_our_styles_use_nothing_newer(name):
    css = features()["css"]
    patterns = {
        "properties": r"[{;]\s*([a-z-]+):",
        "selectors": r"(?<=\S):([a-z][a-z-]+)",
        "at-rules": r"@([a-z-]+)",
        "types": r"([a-z-]+)\(",
    }
    css["types"] |= css["types"]["color"]
    newer = set()
    for path in own_files("*.css"):
        style = path.read_text(encoding="utf-8")
        assert "&" not in re.sub(r"(?s)/\*.*?\*/", "", style), f"{path} nests rules"
        for kind, pattern in patterns.items():
            used = {word for word in re.findall(pattern, style) if f"-webkit-{word}" not in style}
            newer |= {word for word in used if lacks(css[kind].get(word, {}), name, OLDEST[name])}
    assert newer - OPTIONAL_STYLES == set()


def own_files(pattern) -> list[Path]:
    return [path for folder in ("widgets", "haggis_app") for path in (ROOT / folder).rglob(pattern)]


def test_an_older_browser_is_told_so(app, visit):
    page = visit("")
    page.add_init_script("CSS.supports = (styles) => !styles.includes('container-type')")
    page.goto(app)
    expect(page.get_by_role("alert")).to_contain_text("This browser is too old")
    for name in ("Safari", "Chrome", "Firefox"):
        expect(page.get_by_role("alert")).to_contain_text(f"{name} {OLDEST[name.lower()]}")
    expect(page.locator(".hg")).to_be_attached()
    assert page.inner_text("body") == page.get_by_role("alert").inner_text()
