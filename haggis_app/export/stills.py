"""Outputs from the run at export, as HTML that needs no Python."""

import base64
import html
import re
from collections.abc import Iterable

from haggis_app.export.in_browser import failure
from haggis_app.export.recording import ERROR, LIVE, PRINTED, Output
from haggis_app.publishing import prose

_NOTE = '<p class="hg-aside">This part is interactive only when a teacher runs the notebook.</p>'
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]*[A-Za-z]")


def has_controls(outputs: Iterable[Output]) -> bool:
    return any(output.get(LIVE) == "control" for output in outputs)


def to_html(outputs: list[Output]) -> str:
    # Voici typesets the LaTeX in whatever has the last of these classes.
    classes = "jp-RenderedHTMLCommon jp-RenderedHTML jp-MarkdownOutput"
    pieces = [f'<div class="{classes}">{it}</div>' for it in map(_one, outputs) if it]
    return "".join(pieces) + (_NOTE if has_controls(outputs) else "")


def _one(output: Output) -> str:
    if ERROR in output:
        return failure(output[ERROR])
    if "text/html" in output:
        return str(output["text/html"])
    if "text/markdown" in output:
        return prose.to_html(output["text/markdown"], {})
    if "text/latex" in output:
        return html.escape(output["text/latex"])
    for kind in ("image/svg+xml", "image/png", "image/jpeg", "image/gif"):
        if data := output.get(kind):
            data = data.encode() if "svg" in kind else data
            text = base64.b64encode(data).decode() if isinstance(data, bytes) else data
            return f'<img alt="The output of this cell" src="data:{kind};base64,{text}">'
    text = output.get(PRINTED) or output.get("text/plain")
    return f"<pre>{html.escape(_COLOUR_CODE.sub('', text))}</pre>" if text else ""
