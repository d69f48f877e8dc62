"""Finds or installs what the browser tests need: ``python -m tests.browser.install``."""

import os
import shutil
import subprocess
import sys

from tests.browser.driving import AXE, PROXY, ROOT, installed_chromium
from tests.browser.engines.firefox import installed_firefox
from tests.browser.engines.support import COMPATIBILITY
from tests.browser.engines.webkit import installed_webkit

FONTS = "fonts-liberation"


def from_debian(*packages):
    """Install system packages, if this is a Debian-like machine that we may change."""
    if not shutil.which("apt-get") or os.geteuid() != 0:
        return False
    subprocess.run(["apt-get", "update", "-qq"], check=False)
    install = ["apt-get", "install", "-y", "-qq", "--no-install-recommends", *packages]
    quiet = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
    return subprocess.run(install, env=quiet, check=False).returncode == 0


def main():
    if not installed_chromium() and not (from_debian("chromium", FONTS) and installed_chromium()):
        subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=True)
    if not installed_firefox() and not from_debian("firefox-esr"):
        print("Firefox is not installed, so its journeys cannot run.")
    if not installed_webkit() and not from_debian("webkit2gtk-driver", "xvfb"):
        print("webkit2gtk-driver or Xvfb is not installed, so WebKit's journeys cannot run.")
    if not (AXE.exists() and COMPATIBILITY.exists() and PROXY.exists() and shutil.which("node")):
        if not shutil.which("npm") and not from_debian("npm"):
            sys.exit("The browser tests need packages from npm. Install Node.js first.")
        install = ["install", "--no-package-lock", "--no-audit", "--no-fund"]
        subprocess.run([shutil.which("npm"), *install], cwd=ROOT, check=True)


if __name__ == "__main__":
    main()
