import pytest

from haggis_core import NotationError
from haggis_core.names import clean_name, stored_name
from haggis_core.stored import JsonFormat, NewerFormat
from haggis_core.text import decode, listing, quoted, whole_number

NOTE = JsonFormat("note", "our-note", version=2, max_bytes=100)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32"])
def test_unicode_is_read_however_it_was_saved(encoding):
    assert decode("Name\r\nÉquipe Nord\rZoë\n".encode(encoding)).text == "Name\nÉquipe Nord\nZoë\n"


def test_an_accent_far_into_a_file_still_counts():
    assert decode(("North,1\n" * 40_000 + "Zoë").encode()).text.endswith("Zoë")


@pytest.mark.parametrize(
    ("encoding", "cause"), [(None, "not a text file"), ("ascii", "not in"), ("runes", "no text")]
)
def test_what_is_not_text_is_refused(encoding, cause):
    with pytest.raises(NotationError, match=cause):
        decode(bytes(range(256)), encoding)


def test_input_is_shortened_for_messages():
    assert quoted("a\u202e\n b" + "c" * 99, 6) == "“a bcc…”"
    assert listing("abcdef", most=3) == "a, b and 4 more"
    assert listing("abc", most=3) == "a, b and c"


@pytest.mark.parametrize("typed", ["", "1.5", "²", "1e3", "9" * 31])
def test_only_whole_numbers_are_numbers(typed):
    with pytest.raises(NotationError, match=r"not a whole number \(seed\)"):
        whole_number(typed, "seed")


@pytest.mark.parametrize(
    "blank", ["\u061c", "\u3164", "\u2800", "\uffa0", "\u115f\u1160", "\ufe0f"]
)
def test_a_blank_name_is_refused_but_a_stored_one_opens(blank):
    with pytest.raises(NotationError, match="missing"):
        clean_name(blank)
    assert stored_name(blank) == blank
    assert clean_name("\u2800Zoë\u3164\u061c") == "Zoë"


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("{\n[", "damaged at line 2"),
        ("[]", "not a note"),
        ('{"format": "other", "version": 1}', "not a note"),
        ('{"format": "our-note"}', "version is missing"),
        (" " * 101, "at most 100 bytes"),
    ],
)
def test_stored_json_names_what_is_wrong(source, cause):
    with pytest.raises(NotationError, match=cause):
        NOTE.read(source)


def test_stored_json_opens_in_every_version_but_a_later_one():
    assert NOTE.read(b'{"format": "our-note", "version": 1}')["version"] == 1
    with pytest.raises(NewerFormat, match="newer release"):
        NOTE.read('{"format": "our-note", "version": 3}')
