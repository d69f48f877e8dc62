"""From a platform's export, through a class, to a file that the platform can take back."""

import csv
import io

import openpyxl
import pytest

from haggis_core import Refusal
from haggis_core.haggle.sheets.reading import Choices
from haggis_host.class_list import read_class_list
from haggis_host.classes.assignments import Assignments
from haggis_host.classes.classes import Classes
from haggis_host.classes.id_columns import ClassList
from haggis_host.classes.opening import open_class
from haggis_host.classes.students import Students
from haggis_host.grades import Gradebook

EXPORTS = {
    "Canvas": (
        "Student,ID,SIS User ID,SIS Login ID,Section,Group work (101),Current Score\n"
        '    Points Possible,,,,,10,(read only)\n"North, Ann",1,007,anorth,Games,9,90\n'
        '"South, Bo",2,008,bsouth,Games,7,70\n',
        ["Student,ID,SIS User ID,SIS Login ID,Section,Week 1", "North, Ann,1,007,anorth,Games,0"],
    ),
    "Moodle": (
        "First name,Last name,ID number,Institution,Email address,Quiz: Number sense (Real)\n"
        "Ann,North,007,U,ann@example.org,9\nBo,South,008,U,bo@example.org,7\n",
        ["First name,Last name,ID number,Email address,Week 1", "Ann,North,007,ann@example.org,0"],
    ),
    "Blackboard": (
        "Last Name\tFirst Name\tUsername\tStudent ID\tLast Access\tAvailability\n"
        "North\tAnn\tanorth\t007\t2026-01-01\tYes\nSouth\tBo\tbsouth\t008\t2026-01-01\tYes\n",
        ["Last Name,First Name,Username,Student ID,Week 1", "North,Ann,anorth,007,0"],
    ),
    "German": (
        "Vorname;Nachname;Geburtsdatum;Matrikelnummer;E-Mail-Adresse\n"
        "Ann;North;1.1.2010;007;ann@example.org\nBo;South;2.2.2010;008;bo@example.org\n",
        [
            "Vorname,Nachname,Matrikelnummer,E-Mail-Adresse,Week 1",
            "Ann,North,007,ann@example.org,0",
        ],
    ),
    "office": (
        "Name,Student number,Phone number,Parent email\n"
        "Ann North,007,555,a@example.org\nBo South,8,,\n",
        ["Name,Student number,Week 1", "Ann North,007,0"],
    ),
    "plain": ("Ann North\nBo South\n", ["Name,Week 1", "Ann North,0"]),
}


def listed(text):
    return ClassList.of(read_class_list(text.encode(), Choices()))


def grades(store, text, kind="csv"):
    taught = open_class(store, listed(text), "9b")
    Assignments(store, taught.id).create("Week 1", ["singles.beat"])
    data = Gradebook(store.path.parent).to_bytes(kind)
    if kind == "xlsx":
        return list(openpyxl.load_workbook(io.BytesIO(data))["Grades"].rows)
    return list(csv.reader(io.StringIO(data.decode())))


@pytest.mark.parametrize("platform", EXPORTS)
def test_the_id_columns_come_back_and_nothing_else_is_kept(store, platform):
    text, wanted = EXPORTS[platform]
    assert [",".join(row[:-4]) for row in grades(store, text)[:2]] == wanted


def test_brightspace_gets_its_headings_and_its_last_column(store):
    text = (
        "OrgDefinedId,Last Name,First Name,End-of-Line Indicator\n#7,North,Ann,#\n#8,South,Bo,#\n"
    )
    headings, ann, _ = grades(store, text)
    assert headings[:4] == ["OrgDefinedId", "Last Name", "First Name", "Week 1 Points Grade"]
    assert (headings[-1], ann[0], ann[-1]) == ("End-of-Line Indicator", "#7", "#")


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_names_and_ids_stay_text(store, kind):
    _, row, _ = grades(store, "Name,ID\n=1+1,007\nBo South,8\n", kind)
    if kind == "csv":
        assert row[:2] == ["'=1+1", "007"]
    else:
        assert [(it.value, it.data_type) for it in row[:3]] == [
            ("=1+1", "s"),
            ("007", "s"),
            (0, "n"),
        ]


def test_a_list_finds_its_class_again_and_brings_back_nobody_who_was_removed(store):
    nine_b = open_class(store, listed("Ann\nBo\nCy\nDi\n"), "list")
    students = Students(store, nine_b.id)
    students.remove(students.all()[0].id)
    students.rename(students.all()[0].id, "Bob")
    open_class(store, listed("Eve\nFay\n"), "list")
    assert open_class(store, listed("Ann\nBo\nCy\nDi\n"), "list").id == nine_b.id
    assert [it.name for it in students.all()] == ["Bob", "Cy", "Di"]
    assert open_class(store, listed("Bo\nCy\nDi\nEd\n"), "newer").id == nine_b.id
    assert [it.name for it in students.all()] == ["Bob", "Cy", "Di", "Ed"]
    assert [it.title for it in Classes(store).all()] == ["list", "list 2"]


def test_two_students_whose_names_share_their_words_stay_two(store):
    students = Students(store, open_class(store).id)
    students.add("Wei Li")
    students.load(listed("Name,ID\nLi Wei,1\nWei Li,2\n"))
    assert [(it.name, it.cells["ID"]) for it in students.all()] == [
        ("Li Wei", "1"),
        ("Wei Li", "2"),
    ]


def test_a_list_that_would_overfill_the_class_adds_nobody(store):
    students = Students(store, open_class(store).id)
    students.add("Early")
    with pytest.raises(Refusal, match="at most 200"):
        students.load(listed("".join(f"Pupil {number}\n" for number in range(200))))
    assert len(students.all()) == 1
