"""What course platforms and forms export, and the host's corrections to a reading."""

import pytest

from haggis_core.haggle.sheets import Sheet, SheetError
from tests.core.haggle.sheets.test_layouts import BODY, CLEAN, HANDS, HEAD, hands, refusal, workbook

COLOURS = ("Red", "Yellow", "Blue", "Orange", "White")
FIRST, SECOND = "1,2,0,3,4", "0,0,5,1,0"


def each(pattern):
    return ",".join(pattern.format(colour) for colour in COLOURS)


def marked(counts, marks):
    return ",".join(f"{count},{marks}" for count in counts.split(","))


EXPORTS = {
    "Canvas": f"LastName,FirstName,ID,Section,{each('{} (31)')},Current Score\n"
    f",,,,{each('Manual Posting')},\n    Points Possible,,,,{each('9.00')},(read only)\n"
    f"Lake,Io,7,A,{FIRST},80.5\nHill,Jo,8,A,{SECOND},61\nStudent,Test,9,A,{FIRST},",
    "Moodle": f"Prénom,Nom de famille,Courriel,{each('Assignment: {} (Real)')},"
    f"{each('Assignment: {} (Feedback)')},Course total (Real)\n"
    f"Io,Lake,i@x.org,{FIRST},,,,,,10\nJo,Hill,j@x.org,{SECOND},,,,,,6",
    "Blackboard": f"Last Name,First Name,Username,{each('{} [Total Pts: 9 Score] |4411')}\n"
    f"Lake,Io,il,{FIRST}\nHill,Jo,jh,{SECOND}\nPark_PreviewUser,Al,ap,{FIRST}",
    "Brightspace": f"OrgDefinedId,Last Name,First Name,"
    f"{each('{} Points Grade <Numeric MaxPoints:9 Weight:20>')},End-of-Line Indicator\n"
    f"#71,Lake,Io,{FIRST},#\n#72,Hill,Jo,{SECOND},#",
    "Classroom": f"Last Name,First Name,Email Address,{each('{}')}\n,,Date,{each('3 Mar 2026')}\n"
    f",,Points,{each('100')}\nClass average,,,{each('1.5')}\n"
    f"Lake,Io,i@x.org,{FIRST}\nHill,Jo,j@x.org,{SECOND}",
    "Google quiz": f"Timestamp,Name,Name [Punktzahl],{each('{0}?,{0}? [Punktzahl]')}\n"
    f"2026/03/03 9:00,Io Lake,-- / 0,{marked(FIRST, '1.00 / 1')}\n"
    f"2026/03/03 9:01,Jo Hill,-- / 0,{marked(SECOND, '0.00 / 1')}",
    "Microsoft quiz": "ID,Email,Name,Total points,Your name,Points - Your name,"
    f"{each('{0}?,Points - {0}?,Commentaires - {0}?')}\n"
    f"1,anonymous,anonymous,0,Io Lake,0,{marked(FIRST, '0,')}\n"
    f"2,anonymous,anonymous,0,Jo Hill,0,{marked(SECOND, '0,')}",
}


@pytest.mark.parametrize("platform", EXPORTS)
def test_an_export_gives_its_two_students(platform):
    assert hands(EXPORTS[platform]) == {"Io Lake": "1r 2y 3o 4w", "Jo Hill": "5b 1o"}


def test_what_was_understood_is_told():
    sheet = Sheet.parse(EXPORTS["Canvas"])
    assert sheet.name_columns == ("B", "A")
    assert sheet.count_columns == {
        "red": "E",
        "yellow": "F",
        "blue": "G",
        "orange": "H",
        "white": "I",
    }
    assert [note.split("ignored: ")[1] for note in sheet.notes if note.startswith("Row")] == [
        "it has no name and no counts.",
        "it describes the columns, not a player.",
        "it is a course platform's test student.",
    ]


def test_a_row_of_maximum_points_under_an_unknown_label_is_pointed_out():
    assert "maximum points" in Sheet.parse(HEAD + "Enintään,9,9,9,9,9\n" + BODY).notes[0]


def test_rows_can_be_kept_and_dropped():
    text = CLEAN + "Mean,1,0,0,0,0\nAway,,,,,\nnull,x,0,0,0,0\nTotal,0,2,0,0,0"
    assert hands(text, keep_rows=[5, 6, 8], drop_rows=[7]) == {
        **HANDS,
        "Mean": "1r",
        "Away": "",
        "Total": "2y",
    }
    assert hands("#1 fans: 2r\nB: ?\nC: 1y", keep_rows=[1], drop_rows=[2]) == {
        "#1 fans": "2r",
        "C": "1y",
    }
    assert hands(",A,B\nred,1,2\nblue,1,x", drop_rows=["C"]) == {"A": "1r 1b"}


def test_dropping_a_row_gives_the_rows_below_it_to_nobody_else():
    text = "name,colour,count\nA,red,1\nB,red,2\n,blue,3"
    assert hands(text, drop_rows=[3]) == {"A": "1r", "B": "3b"}


def test_columns_can_be_chosen():
    assert hands("x,z,r,y\nA,B,1,2", name_columns=["z", "A"]) == {"B A": "1r 2y"}
    letters = dict(zip("rybow", "BCDEF", strict=True))
    assert hands(BODY, count_columns=letters) == HANDS
    assert hands("Wer,Rot,Gelb,Blau,Orange,Weiß\n" + BODY, count_columns=letters) == HANDS
    assert hands(f"{HEAD.strip()},Purple\nA,1,0,0,0,0,2", count_columns=letters) == {"A": "1r"}


@pytest.mark.parametrize(
    ("choices", "cause"),
    [
        ({"name_columns": ["Nom"]}, "There is no column “Nom”"),
        ({"count_columns": {"pink": "B"}}, "“pink” is not one of"),
        ({"count_columns": {"red": "B", "blue": "B"}}, "chosen for both red and blue"),
        ({"count_columns": {"red": "C"}}, "Nothing is headed yellow"),
        ({"drop_rows": [9]}, "There is no row “9”"),
        ({"drop_rows": [2], "keep_rows": [2]}, "both kept and left out"),
    ],
)
def test_a_wrong_correction_is_refused(choices, cause):
    with pytest.raises(SheetError, match=cause):
        Sheet.parse(CLEAN, **choices)


@pytest.mark.parametrize("title", ["Some notes", "note,1", "1,2,3"])
def test_headings_too_far_down_are_refused_with_the_limit(title):
    text = f"{title}\n" * 100 + CLEAN
    book = workbook(Scores=[line.split(",") for line in text.splitlines()])
    assert all("limit of the first 100 rows" in refusal(source) for source in (text, book))


def test_a_row_is_measured_before_it_is_split():
    assert "limit of 20,100 columns" in refusal(CLEAN + "," * 30_000)
