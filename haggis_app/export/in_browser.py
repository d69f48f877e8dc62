"""What an exported notebook calls in the visitor's browser. It travels in the site's bundle."""

import base64
import html
import io
import os
import pickle
import sys
import tempfile
import traceback
import zipfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from haggis_app.publishing import failures, figures
from haggis_core.errors import Refusal


def begin(shell: Any, files: str, place: str) -> None:
    """Unpack the files that the notebook reads, and move to its own folder among them."""
    root = Path(tempfile.mkdtemp())
    zipfile.ZipFile(io.BytesIO(base64.b64decode(files))).extractall(root)
    (root / place).mkdir(parents=True, exist_ok=True)
    os.chdir(root / place)
    sys.path.append(str(root / place))
    sys.stderr = sys.__stderr__  # the browser's console
    figures.install()

    def report(error: BaseException) -> None:
        traceback.print_exception(error)
        sentence = str(error) if isinstance(error, Refusal) else failures.FOR_VISITORS
        shell.display_pub.publish({"text/html": failure(sentence)}, {})

    failures.catch_errors(shell, report)


def stand_in(shell: Any, values: Mapping[str, bytes | None], shown: str = "") -> None:
    """Do what a statement did at export: set its names, or unset them, and show its output."""
    for name, value in values.items():
        shell.user_ns.pop(name, None)
        if value is not None:
            shell.user_ns[name] = pickle.loads(value)
    if shown:
        shell.display_pub.publish({"text/html": shown}, {})


def failure(sentence: str) -> str:
    return f'<p class="hg-failure" role="alert">{html.escape(sentence)}</p>'
