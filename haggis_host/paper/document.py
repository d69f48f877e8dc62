"""A PDF in which anybody's text can be set: any script, wrapped or shrunk to fit, never markup."""

import logging
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import pymupdf_fonts
from fpdf import FPDF

from haggis_core.errors import Refusal
from haggis_core.haggle import Colour
from haggis_core.haggle.art import SYMBOLS
from haggis_core.text import listing, quoted, tidy
from haggis_host.paper.fonts import fonts_for

PAPERS = ("a4", "letter")
MARGIN = 12.0
GREY = 90
#: Millimetres from line to line, for each point of type.
LEADING = 0.46

_SMALLEST_FOR_A_WORD = 0.55  # how far type shrinks to keep a word on one line
_SIMPLE = re.compile("[ -\u02ff\u0370-\u0482\u1e00-\u1eff\u2010-\u2027\u2212]*")
_JOINERS = re.compile("[\u200c\u200d\ufe00-\ufe0f]")

logging.getLogger("fontTools").setLevel(logging.ERROR)  # it reports each table that it drops


class Printed(NamedTuple):
    """A finished PDF, and the texts in it that no font on this computer can set in full."""

    data: bytes
    pages: int
    unprintable: tuple[str, ...]

    @property
    def warning(self) -> str:
        """A sentence for the host if something cannot print, or else nothing."""
        if not self.unprintable:
            return ""
        return (
            f"No font on this computer can print all of {listing(map(quoted, self.unprintable))}. "
            "The missing letters show as “?”: write them in by hand, or install a Noto font for "
            "their script."
        )


class Box(NamedTuple):
    """A rectangle on the page, in millimetres."""

    x: float
    y: float
    w: float
    h: float

    def inset(self, by: float) -> "Box":
        """The box, smaller on every side."""
        return Box(self.x + by, self.y + by, self.w - 2 * by, self.h - 2 * by)


@contextmanager
def document(
    title: str, paper: str, texts: Iterable[str], fonts: Sequence[Path] = ()
) -> Iterator["Document"]:
    """A document with fonts for ``texts``, which must hold everything that users wrote."""
    if paper not in PAPERS:
        raise Refusal(f"The paper must be {listing(PAPERS, 'or')}, not {quoted(paper)}.")
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:  # fpdf2 reads fonts from files
        yield Document(title, paper, [title, *texts], Path(folder), fonts)


class Document:
    """Pages that are filled from the top. ``y`` is how far down the current one we are."""

    def __init__(
        self, title: str, paper: str, texts: Sequence[str], folder: Path, fonts: Sequence[Path]
    ) -> None:
        self.pdf = pdf = FPDF(format=paper)
        pdf.set_title(title)
        pdf.set_creation_date(datetime(2000, 1, 1, tzinfo=UTC))  # the same seed, the same file
        pdf.set_auto_page_break(False)
        pdf.alias_nb_pages("")  # or a player called {nb} would become a page count
        pdf.c_margin = 0
        self.title, self.section = title, ""
        self.width, self.bottom, self.y = pdf.w - 2 * MARGIN, pdf.h - MARGIN - 4, MARGIN
        self._widths: dict[tuple[str, bool], float] = {}
        self._lacking = self._load_fonts(texts, folder, fonts)
        lacks = (text for text in texts if not self._lacking.isdisjoint(_JOINERS.sub("", text)))
        self._unprintable = tuple(dict.fromkeys(lacks))

    def _load_fonts(self, texts: Sequence[str], folder: Path, given: Sequence[Path]) -> set[str]:
        for style, name in (("", "figo"), ("B", "figbo")):
            (folder / f"{name}.ttf").write_bytes(pymupdf_fonts.myfont(name))
            self.pdf.add_font("base", style, folder / f"{name}.ttf")
        lacking = self._without_font(set(tidy(" ".join(texts))))
        fallbacks = []
        for number, path in enumerate(fonts_for(_JOINERS.sub("", "".join(lacking)), given)):
            try:
                self.pdf.add_font(f"extra{number}", "", path)
            except Exception:  # a font that fpdf2 cannot use is as good as none
                continue
            fallbacks.append(f"extra{number}")
        self.pdf.set_fallback_fonts(fallbacks, exact_match=False)
        return self._without_font(lacking)

    def _without_font(self, letters: set[str]) -> set[str]:
        maps = [getattr(font, "cmap", {}) for font in self.pdf.fonts.values()]
        return {letter for letter in letters if not any(ord(letter) in cmap for cmap in maps)}

    def finish(self) -> Printed:
        """The file."""
        return Printed(bytes(self.pdf.output()), self.pdf.pages_count, self._unprintable)

    def start(self, section: str) -> None:
        """Begin a part on a new page. Its name goes into the outline and the footers."""
        self.section = section
        self.new_page()
        self.pdf.start_section(section)

    def new_page(self) -> None:
        """Turn the page."""
        self.pdf.add_page()
        self.y = MARGIN
        footer = f"{self.section} · page {self.pdf.page}"
        self.line(footer, Box(MARGIN, self.bottom + 1.5, self.width, 4), 7, align="R", grey=GREY)

    def take(self, height: float) -> Box:
        """The next strip of this height, on a new page if need be."""
        if self.y + height > self.bottom + 0.01 and self.y > MARGIN:
            self.new_page()
        self.y += height
        return Box(MARGIN, self.y - height, self.width, height)

    def heading(self, text: str, size: float = 13) -> None:
        """A heading that is not left alone at the foot of a page."""
        self.y += 3 if self.y > MARGIN else 0
        self.take(size * LEADING + 16)
        self.y -= size * LEADING + 16
        self.line(text, self.take(size * LEADING + 1.5), size, bold=True)

    def paragraph(self, text: str, size: float = 10, label: str = "", grey: int = 0) -> None:
        """Running text, hanging from a number or bullet if there is a ``label``."""
        indent = size * 0.75 if label else 0
        for line in self.wrap(text, self.width - indent, size):
            box = self.take(size * LEADING)
            self.line(label, box, size, bold=True)
            self.line(line, box._replace(x=box.x + indent), size, grey=grey)
            label = ""
        self.y += size * 0.12

    def block(self, text: str, box: Box, size: float, bold: bool = False) -> None:
        """Wrapped text in the middle of a box, as large as fits, up to ``size``."""
        widest = max((self._width(word, bold) for word in self._settable(text).split()), default=0)
        if box.w < widest * size <= box.w / _SMALLEST_FOR_A_WORD:
            size = 0.99 * box.w / widest
        lines = self.wrap(text, box.w, size, bold)
        while len(lines) * size * LEADING > box.h:
            size *= 0.93
            lines = self.wrap(text, box.w, size, bold)
        step = size * LEADING
        align = "R" if len(lines) > 1 and _reads_leftwards(text) else "L"
        top = box.y + (box.h - len(lines) * step) / 2
        for index, line in enumerate(lines):
            self.line(line, Box(box.x, top + index * step, box.w, step), size, bold, align)

    def line(
        self, text: str, box: Box, size: float, bold: bool = False, align: str = "L", grey: int = 0
    ) -> None:
        """One line, shrunk if it is too wide for its box."""
        text = self._settable(text)
        if not text:
            return
        width = self._width(text, bold)
        size = min(size, box.w / max(width, 1e-6))
        x = box.x + (box.w - width * size) * {"L": 0, "C": 0.5, "R": 1}[align]
        self.pdf.set_text_color(grey)
        if self._choose_font(text, size, bold):
            self.pdf.set_xy(x, box.y)
            self.pdf.cell(None, box.h, text)
        else:
            self.pdf.text(x, box.y + box.h / 2 + 0.3 * self.pdf.font_size, text)

    def wrap(self, text: str, width: float, size: float, bold: bool = False) -> list[str]:
        """The lines that the text needs."""
        lines, used, room = [""], 0.0, width / size
        for word in self._settable(text).split():
            whole = self._width(word, bold) <= room
            for index, piece in enumerate([word] if whole else _clusters(word)):
                gap = " " if lines[-1] and not index else ""
                needed = self._width(piece, bold) + self._width(gap, bold)
                if lines[-1] and used + needed > room:
                    lines.append(piece)
                    used = self._width(piece, bold)
                else:
                    lines[-1] += gap + piece
                    used += needed
        return lines

    def _settable(self, text: str) -> str:
        text = tidy(text)
        if self._lacking.isdisjoint(text):
            return text
        return "".join(
            c if c not in self._lacking else "" if _JOINERS.match(c) else "?" for c in text
        )

    def _choose_font(self, text: str, size: float, bold: bool) -> bool:
        """Set the font, and say whether the text needs shaping, which is many times slower."""
        self.pdf.set_font("base", "B" if bold else "", size)
        known = getattr(self.pdf.current_font, "cmap", {})
        shaped = not _SIMPLE.fullmatch(text) or any(ord(letter) not in known for letter in text)
        self.pdf.set_text_shaping(shaped)
        return shaped

    def _width(self, text: str, bold: bool) -> float:
        """In millimetres, at one point."""
        if (text, bold) not in self._widths:
            self._choose_font(text, 10, bold)
            self._widths[text, bold] = self.pdf.get_string_width(text) / 10
        return self._widths[text, bold]

    def cut_line(self, box: Box) -> None:
        """The outline along which to cut."""
        self.pdf.set_draw_color(140)
        self.pdf.set_line_width(0.15)
        self.pdf.rect(*box)

    def rule(self, x: float, y: float, width: float, grey: int = 190) -> None:
        """A thin line across."""
        self.pdf.set_draw_color(grey)
        self.pdf.set_line_width(0.2)
        self.pdf.line(x, y, x + width, y)

    def symbol(self, colour: Colour, x: float, y: float, size: float) -> None:
        """A colour's symbol, outlined in black so that it survives any printer."""
        self.pdf.set_fill_color(colour.hex)
        self.pdf.set_draw_color(0)
        self.pdf.set_line_width(max(0.2, size / 36))
        points = [(x + a * size / 100, y + b * size / 100) for a, b in SYMBOLS[colour.symbol]]
        self.pdf.polygon(points, style="DF")


def _reads_leftwards(text: str) -> bool:
    directions = (d for d in map(unicodedata.bidirectional, text) if d in ("L", "R", "AL"))
    return next(directions, "L") != "L"


def _clusters(word: str) -> list[str]:
    """The letters of a word, each with its marks."""
    clusters: list[str] = []
    for letter in word:
        if clusters and unicodedata.category(letter)[0] in "MC":
            clusters[-1] += letter
        else:
            clusters.append(letter)
    return clusters
