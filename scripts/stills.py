"""Which outputs of a lesson are saved as pictures, and how.

GitHub strips scripts, styles and inline SVG from a notebook, so screens and drawn cards are saved
as PNG, each with a text alternative. Tables and text survive, and are saved as they are.
"""

import base64
import io
import re
from collections.abc import Mapping

import nbformat
from bs4 import BeautifulSoup
from PIL import Image, ImageChops

WIDGET = "application/vnd.jupyter.widget-view+json"
#: On a cell with a picture, which nbval cannot compare with the live output.
NOT_COMPARED = "nbval-ignore-output"

_REPEATED = re.compile(r"(\[[^]]+\])(?: \1)+")
_COLOURS = 128
_NOISE = 40  # of 255: how far a pixel may stray between two pictures of the same thing


def needs_picture(data: Mapping[str, object]) -> bool:
    """Whether an output is a widget, or HTML with a drawing in it."""
    return WIDGET in data or "<svg" in str(data.get("text/html", ""))


def words(html: str) -> str:
    """What some HTML says, with each drawing replaced by its label."""
    page = BeautifulSoup(html, "html.parser")
    for drawing in page.select("svg"):
        label = drawing.get("aria-label")
        drawing.replace_with(f"[{label}]" if label else "")
    for row in page.select("tr"):
        row.insert_after("|")
    said = " ".join(page.get_text(" ").split()).removesuffix(" |")
    return _REPEATED.sub(lambda cards: f"{cards[0].count('[')} × {cards[1]}", said)


def still(screenshot: bytes, alt: str, earlier: str = "") -> nbformat.NotebookNode:
    """The output to save. ``earlier`` is the last picture, which is kept if it looks the same."""
    picture = _trimmed(Image.open(io.BytesIO(screenshot)).convert("RGB"))
    small = picture.quantize(_COLOURS, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE)
    file = io.BytesIO()
    small.save(file, "PNG", optimize=True)
    is_same = earlier and _look_alike(small, Image.open(io.BytesIO(base64.b64decode(earlier))))
    png = earlier if is_same else base64.b64encode(file.getvalue()).decode()
    return nbformat.v4.new_output(
        "display_data", {"image/png": png, "text/plain": alt}, metadata={"image/png": {"alt": alt}}
    )


def _trimmed(picture: Image.Image) -> Image.Image:
    blank = Image.new("RGB", picture.size, "white")
    return picture.crop(ImageChops.difference(picture, blank).getbbox())


def _look_alike(one: Image.Image, other: Image.Image) -> bool:
    if one.size != other.size:
        return False
    difference = ImageChops.difference(one.convert("RGB"), other.convert("RGB"))
    return all(most <= _NOISE for _, most in difference.getextrema())
