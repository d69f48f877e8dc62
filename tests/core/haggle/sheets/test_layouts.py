"""The same three hands, saved in many ways."""

import io
import zipfile

import openpyxl
import pytest

from haggis_core import haggle
from haggis_core.haggle.limits import MAX_SCORED
from haggis_core.haggle.sheets import Sheet, SheetError
from haggis_core.haggle.sheets.collector import MAX_BYTES

HANDS = {"Café Sud": "2r 1y 3b", "null": "4y 2o 1w", "010": "1r 5w"}
HEAD = "name,red,yellow,blue,orange,white\n"
BODY = "Café Sud,2,1,3,0,0\nnull,0,4,0,2,1\n010,1,0,0,0,5\n"
CLEAN = HEAD + BODY
ROWS = [[int(c) if len(c) == 1 else c for c in line.split(",")] for line in CLEAN.splitlines()]


def hands(source, *rules, **options):
    return {name: str(hand) for name, hand in Sheet.parse(source, *rules, **options).hands.items()}


def refusal(source, *rules):
    with pytest.raises(SheetError) as caught:
        Sheet.parse(source, *rules)
    return str(caught.value)


def workbook(change=None, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    if change:
        change(book)
    book.save(file := io.BytesIO())
    return file.getvalue()


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        *(CLEAN.replace(",", separator) for separator in (";", "\t", "|", ", ", "   ", "，")),
        CLEAN.replace("\n", "\r"),
        "sep=;\n" + CLEAN.replace(",", ";").replace(";0", ";").replace(";2", ";2,0"),
        f"```csv\n{CLEAN}```",
        "| Team | R | Y | B | O | W |\n|---|--:|--:|--:|--:|--:|\n"
        + "".join(f"| {line.replace(',', ' | ')} |\n" for line in BODY.splitlines()),
        ",Reds,YELLOWS,Blue cards,orange_count,# white\n" + BODY,
        "Who are you?,Q1 red,2. Yellow,Blue (count),How many oranges?,whiteCards\n" + BODY,
        "Name:,Red:,Yellow:,Blue:,Orange:,White:\n"
        '"Café Sud",2,1,3,-,–\nnull,,４,,2e0,1\n010,1,,,,5',
        "w,o,b,y,r,player\n0,0,3,1,2,Café Sud\n1,2,0,4,0,null\n5,0,0,0,1,010",
        "First name,Surname,r,y,b,o,w\nCafé,Sud,2,1,3,0,0\nnull,,0,4,0,2,1\n010,,1,0,0,0,5",
        "Colour,Café Sud,null,010,Total\nreds,2,,1,3\nyellow,1,4,,5\nblue,3,,,3\n"
        "orange,,2,,2\nwhite,,1,5,6\nTotal,6,7,6,19",
        "qty;card;team\n2;r;Café Sud\n1;y;café sud\n3;b;Café Sud\n4;Yellows;null\n2;o;null\n"
        "1;w;null\n1;r;010\n5;w;010\n19;;Total",
        "Café Sud,red,2\nCafé Sud,yellow,1\nCafé Sud,blue,3\nnull,yellow,4\nnull,orange,2\n"
        "null,white,1\n010,red,1\n010,white,5",
        'Player,Hand\nCafé Sud,2r1y3b\nnull,"4 yellow, 2 orange, 1 white"\n010,RWWWWW',
        "Café Sud: 2r1y3b\nnull = YYYYOOW\n\n010 - 1 red, 5 whites.",
        "Haggle: room 12\n# second try\n- Café Sud: red, red, yellow, blue, blue, blue\n"
        "null: yellow: 4, orange: 2, white: 1\n010\t1r\t5w\nTotal: 3r 5y 3b 2o 6w",
        "Café Sud,2r 1y 3b\nnull;4y2o1w\n010,1r,5w",
        CLEAN.replace("é", "e\u0301").replace(" ", "\xa0"),
    ],
)
def test_every_layout_gives_the_same_hands(text):
    assert hands(text) == HANDS


@pytest.mark.parametrize("codec", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_unicode_needs_no_note(codec):
    sheet = Sheet.parse(CLEAN.encode(codec))
    assert list(sheet.hands) == list(HANDS)
    assert sheet.notes == ()


@pytest.mark.parametrize(
    ("codec", "label", "names"),
    [
        ("cp1252", "Windows-1252", ["Équipe Müller", "L’été à Åre"]),
        ("cp1250", "Windows-1250", ["Łódź", "Drużyna żółta"]),
        ("mac_roman", "MacRoman", ["Équipe Müller", "Café"]),
        ("cp1251", "Windows-1251", ["Северная команда", "Южная команда"]),
        ("cp932", "CP932", ["きたのチーム", "みなみの班"]),
        ("gb18030", "GB18030", ["第一小组", "我们的队"]),
        ("cp949", "CP949", ["북쪽 모둠", "남쪽 모둠"]),
    ],
)
def test_a_legacy_encoding_is_read_and_named(codec, label, names):
    sheet = Sheet.parse((HEAD + "".join(f"{n},1,2,3,0,0\n" for n in names)).encode(codec))
    assert list(sheet.hands) == names
    assert label in sheet.notes[0]


def test_a_player_overwritten_with_nul_bytes_is_not_lost_in_silence():
    sound = (HEAD + "".join(f"Table {n},1,2,3,0,0\n" for n in range(100))).encode()
    row = b"Table 5,1,2,3,0,0\n"
    with pytest.raises(SheetError, match="NUL bytes"):
        Sheet.parse(sound.replace(row, bytes(len(row))))


def test_the_encoding_can_be_given():
    assert hands("Ё: 1r".encode("koi8-r"), encoding="koi8-r") == {"Ё": "1r"}
    with pytest.raises(SheetError, match="no text encoding"):
        Sheet.parse(b"A: 1r", encoding="martian")


def test_all_that_is_ignored_is_named():
    rows = "".join(f"x,{line},7\n" for line in BODY.splitlines())
    head = f"Time,{HEAD.strip()},Age\n"
    sheet = Sheet.parse(
        f"Room 12\n\n{head}{rows}{head},Absent,,,,,,\n,Total,3,5,3,2,6,\n,Mean,1,1.7"
    )
    assert list(sheet.hands) == list(HANDS)
    assert [note.split(" was ")[0].split(" (")[0] for note in sheet.notes] == [
        *("Row 1", "Columns A", "Row 7", "Row 8", "Row 10", "Row 9")
    ]
    assert sheet.notes[1] == "Columns A (“Time”) and H (“Age”) were ignored."


def test_doubtful_readings_are_pointed_out():
    assert "white: counted as none" in Sheet.parse("name,r,y,b,o\nA,1,1,1,1").notes[0]
    assert "equals the sum" in Sheet.parse(CLEAN + "Everybody,3,5,3,2,6").notes[0]
    merged = Sheet.parse("name,colour,count\nA,red,1\n,blue,2")
    assert str(merged.hands["A"]) == "1r 2b"
    assert "given to the player above" in merged.notes[0]


def test_teams_may_be_named_after_colours():
    text = HEAD + "Red,1,0,0,0,0\nBlue,0,2,0,0,0\nWhite team,0,0,3,0,0"
    assert hands(text) == {"Red": "1r", "Blue": "2y", "White team": "3b"}
    assert hands("Red: 2b\nBlue: 3r\nRoy: 0") == {"Red": "2b", "Blue": "3r", "Roy": ""}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (CLEAN + "NULL ,1,1,1,1,1", "Row 5: “NULL” is listed twice, here and in row 3"),
        (HEAD + "A,1,-2,0,0,0", "Row 2, column C (yellow): “-2” is negative"),
        (HEAD + "A,1,0,0.5,0,0", "Row 2, column D (blue): “0.5” is not a whole"),
        (HEAD + "A,1.000,0,0,0,0", "decimal or thousands"),
        (HEAD + "A,1²,0,0,0,0", "“1²” cannot be a count"),
        (HEAD + "A,n/a,0,0,0,0", "“n/a” is not a number"),
        (HEAD + "A,9e9,0,0,0,0", "Row 2: That is too many cards"),
        (HEAD + "A,1,2,3", "Row 2: It has 4 cells, but there are 6 headings"),
        (HEAD + "Table,2,1,2,3,0,0", "Row 2: It has 7 cells"),
        (CLEAN + ",1,1,1,1,1", "Row 5: The name is missing"),
        (CLEAN + "B;1;2;3;0;0", "Row 5: It is not separated like the other rows"),
        (
            CLEAN + "Total,3,5,3,2,7",
            "Row 5: “Total” gives 7 for white, but the players add up to 6",
        ),
        (
            HEAD + 'A,1,1,1,1,1\n"B,1,1,1,1,1\nC,1,1,1,1,1',
            "Row 3: A quotation mark is never closed",
        ),
        ("A,1,1,1,1,1\n" + CLEAN, "Row 1: It looks like a player, but stands above the headings"),
        (HEAD.replace("blue", "blew") + BODY, "Row 1, column D: “blew” is not one of"),
        (f"{HEAD.strip()},Purple\nA,1,1,1,1,1,2", "column G: “Purple” is not one of"),
        (HEAD.replace("blue", "reds") + BODY, "column D: It counts red, as column B does"),
        ("x,z,r,y,b,o,w\nA,B,1,1,1,1,1", "could hold the names"),
        ("r,y,b,o,w\n1,1,1,1,1", "No column holds the players' names"),
        (BODY, "No headings name this rule set's colours"),
        (",A,B\ngreen,1,1\nred,1,2\nblue,1,x", "Column A, row 2: “green” is not one of"),
        (",A,B\nred,1,2\nblue,1,x", "Column C, row 3 (blue): “x” is not a number"),
        ("name,colour,count\nA,red,1\nA,Reds,2", "Row 3: “A” is listed twice for red"),
        ("name,colour,count\nA,red,1\nA,pink,2", "Row 3: “pink” is not one of"),
        ("A: 4g\nB: 1r", "Row 1: “g” is not a colour"),
        ("A 3r, 2b\nB: 1r", "Row 1: “A 3r, 2b” needs a name, a colon"),
        ("A: 1r\nB:", "Row 2: The cards are missing"),
        ("A: 1r B: 2y", "Row 1: “1r B: 2y” is not one hand"),
        ("x" * 61 + ": 1r", "longer than 60 characters"),
        (HEAD, "lists no players"),
        (" \n", "empty"),
        (b"%PDF-1.4", "This is a PDF"),
        (b"\xd0\xcf\x11\xe0\0", "old or password-protected"),
        (b"PK\x03\x04 cut short", "damaged"),
    ],
)
def test_a_wrong_sheet_is_refused_with_its_place_and_cause(text, expected):
    assert expected in refusal(text)


def test_every_problem_is_reported_at_once():
    assert (
        len(refusal(HEAD + "A,x,0,0,0,0\nB,0,0,0,0,y\nB,1,1,1,1,1\nb,0,0,0,0,0").split("\n")) == 3
    )


def test_themed_goods():
    rules = haggle.rule_set("harbour")
    first, second = rules.colours[:2]
    sheet = Sheet.parse(f"Ship,{second.plural.upper()},{first.name}\nA,2,1", rules)
    assert sheet.hands["A"] == {first.name: 1, second.name: 2}
    assert "colours" in refusal(CLEAN, rules)


def test_goods_that_differ_only_in_their_vowel_marks():
    goods = "".join(
        f'[[colours]]\nname = "{name}"\nletter = "{letter}"\nvalue = 1\n'
        for name, letter in (("मोती", "a"), ("मीत", "b"))
    )
    clues = '[[rules]]\nkind = "value"\nclues = ["मोती = 1", "मीत = 1"]'
    rules = haggle.RuleSet.parse(f'version = 1\nname = "Pearls"\n{goods}{clues}')
    assert hands("name,good,count\nX,मोती,2\nY,मीत,3", rules) == {"X": "2a", "Y": "3b"}


def test_workbooks():
    assert hands(workbook(Scores=ROWS)) == HANDS
    assert hands(workbook(Scores=[[], *([None, *row] for row in ROWS)])) == HANDS
    assert hands(workbook(Pasted=[[line] for line in CLEAN.splitlines()])) == HANDS
    assert hands(workbook(Typed=list(HANDS.items()))) == HANDS
    sheet = Sheet.parse(workbook(Notes=[["Bring pens"]], Scores=ROWS))
    assert sheet.notes == ("The worksheet “Notes” was ignored.",)


def test_a_number_shown_with_leading_zeros_keeps_them():
    def as_number(book):
        book["Scores"]["A4"].value, book["Scores"]["A4"].number_format = 10, "000"

    assert hands(workbook(as_number, Scores=ROWS)) == HANDS


def test_two_worksheets_of_hands_need_a_choice():
    both = workbook(Monday=ROWS[:2], Tuesday=ROWS)
    assert "“Monday” and “Tuesday” each hold hands" in refusal(both)
    assert hands(both, worksheet="Tuesday") == HANDS


def test_a_formula_without_a_result_is_never_zero():
    message = refusal(workbook(Scores=[ROWS[0], ["A", "=1+1", 0, 0, 0, 0]]))
    assert "Row 2, column B (red): “=1+1” is a formula with no saved result" in message
    assert hands(workbook(Scores=[*ROWS, ["Total", "=SUM(B2:B4)"]])) == HANDS


def test_a_formula_with_a_result_gives_it():
    source = zipfile.ZipFile(io.BytesIO(workbook(Scores=[ROWS[0], ["A", "=1+1", 0, 0, 0, 0]])))
    with zipfile.ZipFile(file := io.BytesIO(), "w") as saved:
        for name in source.namelist():
            text = source.read(name).decode()
            saved.writestr(name, text.replace("<v></v>", "<v>2</v>").replace("<v />", "<v>2</v>"))
    assert hands(file.getvalue()) == {"A": "2r"}


def test_limits():
    assert "limit of 10 MB" in refusal(b"a" * (MAX_BYTES + 1))
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as bomb:
        bomb.writestr("xl/workbook.xml", b" " * (MAX_BYTES + 1))
    assert "unpacked workbook is larger than the limit of 10 MB" in refusal(file.getvalue())
    rows = HEAD + "".join(f"P{n},1,0,0,0,0\n" for n in range(MAX_SCORED))
    assert len(Sheet.parse(rows).hands) == MAX_SCORED
    assert "limit of 20,000 players" in refusal(rows + "One more,1,0,0,0,0")


def test_a_missing_file(tmp_path):
    with pytest.raises(SheetError, match="cannot be opened"):
        Sheet.load(tmp_path / "none.csv")
