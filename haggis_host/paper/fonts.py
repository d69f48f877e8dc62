"""Finds fonts on this computer for the letters that our own font lacks."""

import os
import sys
from collections.abc import Iterable
from functools import cache
from pathlib import Path

import uharfbuzz

#: More folders of fonts, separated as in PATH. They replace the system's.
FONTS_VARIABLE = "HAGGIS_FONTS"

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


def fonts_for(letters: Iterable[str]) -> list[Path]:
    """Few fonts that between them have as many of the letters as can be had, plain ones first."""
    wanted = {ord(letter) for letter in letters}
    if not wanted:
        return []
    offers = {path: has for path in _font_files(font_folders()) if (has := _covers(path, wanted))}
    chosen = []
    while offers:
        best = min(offers, key=lambda path: (_is_styled(path), -len(offers[path])))
        chosen.append(best)
        taken = offers[best]
        offers = {path: rest for path, has in offers.items() if (rest := has - taken)}
    return chosen


def _is_styled(path: Path) -> bool:
    return any(word in path.stem.lower() for word in _STYLED)


@cache
def _font_files(folders: tuple[Path, ...]) -> list[Path]:
    # macOS's LastResort font claims every letter, and draws a box for each.
    return sorted(
        path
        for folder in folders
        for path in folder.rglob("*")
        if path.suffix.lower() in (".ttf", ".otf", ".ttc") and "lastresort" not in path.name.lower()
    )


def _covers(path: Path, wanted: set[int]) -> set[int]:
    try:
        face = uharfbuzz.Face(uharfbuzz.Blob.from_file_path(str(path)))
    except (OSError, uharfbuzz.HarfBuzzError):
        return set()
    # Bit 1 of OS/2's fsType means that the font's licence forbids embedding it.
    forbidden = int.from_bytes(face.reference_table("OS/2").data[8:10]) & 0xF == 2
    if forbidden or _OUTLINES.isdisjoint(face.table_tags):
        return set()
    font = uharfbuzz.Font(face)
    return {code for code in wanted if font.get_nominal_glyph(code)}
