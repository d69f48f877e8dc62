"""Whatever is read ends in the right hands or in a clear error."""

import csv
import io

from hypothesis import given, settings
from hypothesis import strategies as st

from haggis_core.haggle import ORIGINAL
from haggis_core.haggle.sheets import Sheet, SheetError
from haggis_core.haggle.sheets.formulas import defuse, restore
from haggis_core.haggle.sheets.lines import begin_line, split_line
from haggis_core.names import name_key
from haggis_core.text import tidy
from tests.core.haggle.sheets.test_layouts import CLEAN, ROWS, workbook

COLOURS = ORIGINAL.colours.names
AWKWARD = [
    "NA",
    "007",
    "=1+1",
    "<b>",
    'The "A" team',
    "Sea, South",
    "a;b",
    "12",
    "Red",
    "Blue team",
]
AWKWARD += ["Table 2", "Roy", "3b", "Count", "Name", "#1", "x: y", "Ünal", "北", "Hand", "Colour"]
NAMES = st.sampled_from(AWKWARD) | st.text("abcxyzé 12.,-", min_size=1, max_size=8).map(
    lambda text: tidy(f"P{text}")
)
TABLES = st.lists(
    st.tuples(NAMES, st.tuples(*[st.integers(0, 9)] * 5).filter(any)),
    min_size=1,
    max_size=7,
    unique_by=lambda player: name_key(player[0]),
)


@st.composite
def saved(draw):
    """A table, and the bytes of one way to save it."""
    table = draw(TABLES)
    order = draw(st.permutations(range(5)))
    spell = draw(st.sampled_from([str, str.upper, str.title, "{}s".format, " {} ".format]))
    zero = draw(st.sampled_from(["0", "", "0.0"]))
    heads = [spell(COLOURS[i]) for i in order]
    body = [[name, *(counts[i] or zero for i in order)] for name, counts in table]
    layout = draw(st.sampled_from(["wide", "turned", "long", "hand", "typed"]))
    rows = [["Player", *heads], *body]
    if layout == "wide" and draw(st.booleans()):
        rows.append(["Total", *(sum(counts[i] for _, counts in table) for i in order)])
    elif layout == "turned":
        rows = [list(row) for row in zip(["", *heads], *body, strict=True)]
    elif layout == "long":
        cells = [[row[0], head, n] for row in body for head, n in zip(heads, row[1:], strict=True)]
        rows = [["Player", "Colour", "Count"], *cells]
    elif layout == "hand":
        rows = [["Player", "Hand"], *([name, hand(counts).words] for name, counts in table)]
    text = io.StringIO()
    if draw(st.booleans()):
        text.write("Haggle results\n\n")
    if layout == "typed":
        text.writelines(f"{begin_line(name, ORIGINAL)}{hand(counts)}\n" for name, counts in table)
    else:
        separator = draw(st.sampled_from(",;\t|"))
        quoting = draw(st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]))
        csv.writer(text, delimiter=separator, quoting=quoting, lineterminator="\n").writerows(rows)
    end = draw(st.sampled_from(["\n", "\r\n", "\r"]))
    codec = draw(st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]))
    return table, text.getvalue().replace("\n", end).encode(codec)


def hand(counts):
    return ORIGINAL.hand(dict(zip(COLOURS, counts, strict=True)))


def read(source):
    """The sheet, or None after a refusal in a sentence. Any other error fails the test."""
    try:
        return Sheet.parse(source)
    except SheetError as error:
        assert error.problems
        assert all(p[0].isupper() and p.endswith(".") and len(p) < 600 for p in error.problems)
        return None


@settings(max_examples=150)
@given(saved())
def test_a_sound_sheet_is_read_exactly(case):
    table, data = case
    assert [(name, hand.counts) for name, hand in Sheet.parse(data).hands.items()] == table


@settings(max_examples=150)
@given(st.integers(0, len(CLEAN) - 1), st.sampled_from(["", *',;\t\n"x-. \0']), st.booleans())
def test_a_slip_changes_at_most_its_own_row_or_is_reported(place, letter, insert):
    sheet = read(CLEAN[:place] + letter + CLEAN[place + (not insert) :])
    if sheet is not None and not sheet.notes:
        clean = Sheet.parse(CLEAN).hands
        changed = [name for name in clean if sheet.hands.get(name) != clean[name]]
        assert len(sheet.hands) == len(clean)
        assert changed in ([], list(clean)[CLEAN[:place].count("\n") - 1 :][:1])


PIECES = [*COLOURS, "name", "colour", "count", "hand", "total", "scored with", "haggle v1", "A"]
PIECES += ["3", "0", "-1", "4y", "r", *',;\t|:="\n\n\n #', "\0", "é", "\ud800"]


@settings(max_examples=200)
@given(st.binary(max_size=60) | st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_anything_gives_scores_or_a_sentence(source):
    if sheet := read(source):
        assert len(sheet.score()) == len(sheet.hands) > 0


BOOK = workbook(Scores=ROWS)


@settings(max_examples=40)
@given(st.integers(4, len(BOOK) - 1), st.integers(1, 255))
def test_a_damaged_workbook_is_right_or_refused(place, mask):
    sheet = read(BOOK[:place] + bytes([BOOK[place] ^ mask]) + BOOK[place + 1 :])
    assert sheet is None or sheet.hands == Sheet.parse(CLEAN).hands


@given(st.text("'=+-@a1 :\"#,", min_size=1).map(tidy).filter(bool))
def test_any_name_survives_a_spreadsheet_and_a_typed_line(name):
    assert defuse(name)[0] not in "=+-@"
    assert restore(defuse(name)) == name
    assert split_line(begin_line(name, ORIGINAL) + "1r", ORIGINAL)[0] == name
