"""What a browser lacks, by MDN's compatibility data."""

import json
import re
from functools import cache
from pathlib import Path

from tests.browser.driving import ROOT

COMPATIBILITY = ROOT / "node_modules/@mdn/browser-compat-data/data.json"
REMOVE = Path(__file__).with_name("remove.js").read_text(encoding="utf-8")


@cache
def features():
    return json.loads(COMPATIBILITY.read_bytes())


def lacks(feature, browser, version):
    """Whether that version has no support at all under the standard name, without a flag."""
    found = feature.get("__compat", {}).get("support", {}).get(browser)
    if found is None:
        return False
    return not any(
        _reached(entry["version_added"], version)
        and not _reached(entry.get("version_removed"), version)
        and not entry.keys() & {"flags", "prefix", "alternative_name"}
        for entry in (found if isinstance(found, list) else [found])
    )


def _reached(release, version):
    numbers = [[int(n) for n in re.findall(r"\d+", str(each))] for each in (release, version)]
    return bool(numbers[0]) and numbers[0] <= numbers[1]


@cache
def removal_script(browser, version):
    """A script that deletes each global, method and property that the browser lacks."""
    owners = features()["api"] | features()["javascript"]["builtins"]
    missing = [[name] for name, owner in owners.items() if lacks(owner, browser, version)]
    missing += [
        [name, member]
        for name, owner in owners.items()
        for member, feature in owner.items()
        if member not in ("__compat", name) and lacks(feature, browser, version)
    ]
    return f"({REMOVE})({json.dumps(missing)});"
