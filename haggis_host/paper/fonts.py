"""Finds fonts on this computer for the letters that our own font lacks."""

import os
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path

import uharfbuzz

from haggis_core.errors import Refusal

#: More folders of fonts, separated as in PATH. They replace the system's.
FONTS_VARIABLE = "HAGGIS_FONTS"

_SUFFIXES = (".ttf", ".otf", ".ttc")
_OUTLINES = {"glyf", "CFF ", "CBDT", "sbix"}
_STYLED = ("bold", "italic", "oblique", "light", "thin", "black", "condensed", "mono", "serif")


def font_folders() -> tuple[Path, ...]:
    """Where this system keeps its fonts."""
    if FONTS_VARIABLE in os.environ:
        return tuple(Path(part) for part in os.environ[FONTS_VARIABLE].split(os.pathsep) if part)
    home = Path.home()
    folders = {
        "win32": (
            Path(os.environ.get("WINDIR", "C:/Windows"), "Fonts"),
            home / "AppData/Local/Microsoft/Windows/Fonts",
        ),
        "darwin": (Path("/System/Library/Fonts"), Path("/Library/Fonts"), home / "Library/Fonts"),
    }
    unix = (Path("/usr/share/fonts"), Path("/usr/local/share/fonts"))
    return folders.get(sys.platform, (*unix, home / ".local/share/fonts", home / ".fonts"))


def fonts_for(letters: Iterable[str], given: Sequence[Path] = ()) -> list[Path]:
    """Few fonts that between them have as many of the letters as can be had.

    The ``given`` ones come first, then plain ones. Refuses a given file that cannot be used.
    """
    for path in given:
        _open(path)
    wanted = {ord(letter) for letter in letters}
    if not wanted:
        return []
    offers = {path: has for path in (*given, *_font_files()) if (has := _covers(path, wanted))}
    chosen = []
    while offers:
        best = min(offers, key=lambda p: (p not in given, _is_styled(p), -len(offers[p])))
        chosen.append(best)
        taken = offers[best]
        offers = {path: rest for path, has in offers.items() if (rest := has - taken)}
    return chosen


def _is_styled(path: Path) -> bool:
    return any(word in path.stem.lower() for word in _STYLED)


def _font_files() -> list[Path]:
    # macOS's LastResort font claims every letter, and draws a box for each.
    return sorted(
        path
        for folder in font_folders()
        for path in folder.rglob("*")
        if path.suffix.lower() in _SUFFIXES and "lastresort" not in path.name.lower()
    )


def _open(path: Path) -> uharfbuzz.Font:
    try:
        face = uharfbuzz.Face(uharfbuzz.Blob.from_file_path(str(path)))
    except (OSError, uharfbuzz.HarfBuzzError):
        raise Refusal(f"The font {path} cannot be read.") from None
    if path.suffix.lower() not in _SUFFIXES or _OUTLINES.isdisjoint(face.table_tags):
        raise Refusal(f"{path} is not a font that can be printed. Give a .ttf, .otf or .ttc file.")
    if int.from_bytes(face.reference_table("OS/2").data[8:10]) & 0xF == 2:  # bit 1 of fsType
        raise Refusal(f"The licence of {path} forbids putting it into a PDF. Give another font.")
    return uharfbuzz.Font(face)


def _covers(path: Path, wanted: set[int]) -> set[int]:
    try:
        font = _open(path)
    except Refusal:
        return set()
    return {code for code in wanted if font.get_nominal_glyph(code)}
