import tracemalloc

import pytest

from haggis_core.haggle.sheets import SheetError
from haggis_host.class_list import read_names
from tests.core.haggle.sheets.test_layouts import workbook

NAMES = ["Io Lake", "Jo Hill", "Al Lake"]
PARTS = "Io,Lake,4c\nJo,Hill,4c\nAl,Lake,4c"
WHOLE = "Io Lake,4c\nJo Hill,4c\nAl Lake,4c"


@pytest.mark.parametrize(
    "source",
    [
        "North Star\r\n\r\nSouth Sea\r\n",
        "North Star, South Sea",
        "Name\nNorth Star\nSouth Sea".encode("utf-16"),
        "Class 7\nEmail;Last name;First name\nx;Star;North\ny;Sea;South",
        "Class 7\nNorth Star\nSouth Sea",
        workbook(List=[["No.", "Student"], [1, "North Star"], [2, "South Sea"]]),
        workbook(Notes=[["Bring pens"]], List=[["Name"], ["North Star"], ["South Sea"]]),
    ],
)
def test_class_lists(source):
    assert read_names(source)[0] == ["North Star", "South Sea"]


@pytest.mark.parametrize(
    "headings",
    [
        *("Vorname,Name", "Prénom,NOM", "Nombre,Apellido(s)", "Nome,Cognome", "Nome,Sobrenome"),
        *("Voornaam,Achternaam", "Imię,Nazwisko", "Förnamn,Efternamn", "Имя,Фамилия"),
        *("Student's first name,Student's last name", "first_name,last_name", "Eesnimi,Perenimi"),
    ],
)
def test_two_columns_make_a_name_so_siblings_differ(headings):
    assert read_names(f"{headings},Xyz\n{PARTS}")[0] == NAMES


@pytest.mark.parametrize("headings", ["名,姓", "名字,姓氏", "名前,名字"])
def test_in_chinese_and_japanese_the_family_name_is_first(headings):
    assert read_names(f"{headings}\n明,李\n花,李")[0] == ["李 明", "李 花"]


@pytest.mark.parametrize(
    "text",
    [
        *(f"{h},Xyz\n{WHOLE}" for h in ("Pupil", "Nom de l'élève", "学生姓名", "氏名", "Õpilane")),
        WHOLE,
        "1. Io Lake\n2. Jo Hill\n3. Al Lake",
        "Name   Class\n" + WHOLE.replace(",", "  "),
        "Title\n" * 120 + f"Name,Class\n{WHOLE}",
        "1\tIo Lake\ti@x.org\n2\tJo Hill\tj@x.org\n3\tAl Lake\ta@x.org",
        "Timestamp,What is your name?\n" + "".join(f"2026/03/03 9:00,{n}\n" for n in NAMES),
        "Name,First name\nIo Lake,Io\nJo Hill,Jo\nAl Lake,Al",
        "Student ID,User name,Student\n1,il,Io Lake\n2,jh,Jo Hill\n3,al,Al Lake",
        'Student,ID\n Points Possible,\nIo Lake,1\nJo Hill,2\nAl Lake,3\n"Student, Test",4',
    ],
)
def test_only_the_names_are_taken_from_a_table(text):
    assert read_names(text)[0] == NAMES


@pytest.mark.parametrize(
    "names",
    [
        ["Lake, Io", "Hill, Jo"],
        ["Team Rocket", "Team 2"],
        ["Max", "007"],
        ['Al "Ace"', "B"],
        ["Team I", "Team II"],
        ["Klas Berg", "Nimi", "Student", "Grade"],
        ["Io", "1. FC Nord", "B"],
    ],
)
def test_a_plain_list_is_taken_as_it_is(names):
    assert read_names("\n".join(names)) == (names, [])


def test_a_guess_is_told_and_can_be_corrected():
    text = f"Õpilane,Xyz\n{WHOLE}"
    assert "column A (“Õpilane”) was assumed" in read_names(text)[1][0]
    corrected = read_names(text, name_columns=["A", "Xyz"], keep_rows=[1], drop_rows=[3, 4])
    assert corrected[0] == ["Õpilane Xyz", "Io Lake 4c"]


def test_headings_alone_are_no_names():
    with pytest.raises(SheetError, match="has no names"):
        read_names("Student,ID,Section")


def test_a_class_list_with_a_name_twice():
    with pytest.raises(SheetError, match="Row 3: “north” is listed twice"):
        read_names("North\nSouth\nnorth")


@pytest.mark.parametrize("count", [201, 300_000])
def test_a_long_list_is_refused_with_its_own_limit(count):
    with pytest.raises(SheetError, match="limit of 200 names"):
        read_names("Name,Class\n" + "".join(f"P{n},4c\n" for n in range(count)))


def test_a_row_of_many_quoted_lines_is_as_limited():
    with pytest.raises(SheetError, match="limit of 1,000 columns"):
        read_names("Name" + (",a" * 500 + ',"\n"') * 1000)


def test_very_wide_rows_are_cheap_to_refuse():
    text = "Name" + ",ab" * 300_000 + "\nIo" + ",cd" * 300_000
    tracemalloc.start()
    try:
        with pytest.raises(SheetError, match="limit of 1,000 columns"):
            read_names(text)
        assert tracemalloc.get_traced_memory()[1] < 10 * len(text)
    finally:
        tracemalloc.stop()
