"""Finds or installs what the browser tests need: ``python -m tests.browser.install``."""

import os
import shutil
import subprocess
import sys

from tests.browser.driving import AXE, ROOT, installed_chromium


def from_debian(package):
    """Install a system package, if this is a Debian-like machine that we may change."""
    if not shutil.which("apt-get") or os.geteuid() != 0:
        return False
    subprocess.run(["apt-get", "update", "-qq"], check=False)
    return subprocess.run(["apt-get", "install", "-y", "-qq", package], check=False).returncode == 0


def main():
    if not installed_chromium() and not (from_debian("chromium") and installed_chromium()):
        subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=True)
    if not AXE.exists():
        if not shutil.which("npm") and not from_debian("npm"):
            sys.exit("The accessibility tests need axe-core from npm. Install Node.js first.")
        install = ["install", "--no-package-lock", "--no-audit", "--no-fund"]
        subprocess.run([shutil.which("npm"), *install], cwd=ROOT, check=True)


if __name__ == "__main__":
    main()
