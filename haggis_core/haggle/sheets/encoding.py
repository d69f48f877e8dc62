"""Bytes to text. A legacy encoding can only be guessed, so the guess is always reported."""

import codecs
import re
from itertools import pairwise

from haggis_core.errors import NotationError
from haggis_core.haggle.names import quoted
from haggis_core.haggle.sheets.findings import SheetError
from haggis_core.text import decode

# Detectors need more text than a few names. Latin encodings are told apart by their letters.
_WESTERN = "àáâãäåæçèéêëìíîïñòóôõöøùúûüÿœßšžðþý"
_LATIN = {
    "cp1252": ("Windows-1252 (Western European)", _WESTERN),
    "cp1250": ("Windows-1250 (Central European)", "áâăäąćçčďđéęěëíîĺľłńňóôőöŕřśşšţťúůűüýźżžß"),
    "mac_roman": ("Mac Roman", _WESTERN),
    "cp850": ("DOS Western European", _WESTERN),
}
_OTHER = {
    "cp1251": "Windows-1251 (Cyrillic)",
    "cp932": "Shift JIS (Japanese)",
    "gb18030": "GB 18030 (Chinese)",
    "cp949": "Windows-949 (Korean)",
    "cp950": "Big5 (Chinese)",
    "cp1253": "Windows-1253 (Greek)",
    "cp1255": "Windows-1255 (Hebrew)",
    "cp1256": "Windows-1256 (Arabic)",
    "cp874": "Windows-874 (Thai)",
}
_PUNCTUATION = "‘’“”„–—…«»·•°\xa0"
_WORD_BYTES = re.compile(rb"[A-Za-z\x80-\xff][A-Za-z\x40\x5b-\x60\x7b-\xff]*")
_FOREIGN_WORD = re.compile(r"[A-Za-z]*[^\x00-\x7f][^\x00-\x40]*")
_SAMPLE = 100_000


def read_text(data: bytes, encoding: str | None = None) -> tuple[str, list[str]]:
    """The text, and a note if its encoding had to be assumed."""
    if encoding:
        return _as_told(data, encoding), []
    if _is_unicode(data):
        try:
            return decode(data), []
        except NotationError:
            raise SheetError(
                "This is not a sheet of text: it is damaged, or holds NUL bytes. "
                "Save it as xlsx or as CSV UTF-8."
            ) from None
    codec, label = _guess(data)
    text = _as_told(data, codec)
    start = next(i for i, letter in enumerate(text) if not letter.isascii())
    example = _FOREIGN_WORD.search(text, max(0, start - 20), start + 40)
    return text, [
        f"The file is not UTF-8, so the encoding {label} was assumed. "
        f"If {quoted(example[0] if example else '')} looks wrong, save the file as CSV UTF-8."
    ]


def _is_unicode(data: bytes) -> bool:
    if b"\0" in data or data.startswith((codecs.BOM_UTF8, b"\xff\xfe", b"\xfe\xff")):
        return True
    return _attempt(data, "utf-8") is not None


def _attempt(data: bytes, codec: str) -> str | None:
    try:
        return data.decode(codec)
    except UnicodeError:
        return None


def _as_told(data: bytes, codec: str) -> str:
    try:
        text = _attempt(data, codec)
    except LookupError:
        raise SheetError(f"There is no text encoding called {quoted(codec)}.") from None
    if text is None:
        raise SheetError(f"The file is not in the encoding {quoted(codec)}.")
    return text.lstrip("\ufeff")


def _guess(data: bytes) -> tuple[str, str]:
    start = max(0, len(data) - len(data.lstrip(bytes(range(128)))) - 100)
    words = [w for w in _WORD_BYTES.findall(data[start : start + _SAMPLE]) if not w.isascii()]
    sample = b" ".join(words)
    for codec, (label, letters) in _LATIN.items():
        if _attempt(data, codec) is not None and _reads_as_latin(sample.decode(codec), letters):
            return codec, label

    from charset_normalizer import from_bytes

    for match in from_bytes(sample, cp_isolation=list(_OTHER), preemptive_behaviour=False):
        if match.encoding in _OTHER and _attempt(data, match.encoding) is not None:
            return match.encoding, _OTHER[match.encoding]
    if _attempt(data, "cp1252") is not None:
        return "cp1252", _LATIN["cp1252"][0]
    raise SheetError("The file's text encoding is not clear. Save it as xlsx or as CSV UTF-8.")


def _reads_as_latin(text: str, letters: str) -> bool:
    """Accented letters stand among plain ones, and capitals stand where capitals do."""
    if re.search(r"[A-Za-z][‘“”„…«»·•°][A-Za-z]", text):
        return False
    for word in re.split(f"[\x00-\x40\x5b-\x60{_PUNCTUATION}]", text):
        accented = [letter for letter in word if not letter.isascii()]
        if any(letter.lower() not in letters for letter in accented):
            return False
        if len(accented) == len(word) > 1 or re.search(r"[^\x00-\x7f]{4}", word):
            return False
        if any(a.islower() and b.isupper() and b in accented for a, b in pairwise(word)):
            return False
    return True
