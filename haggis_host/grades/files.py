"""The gradebook as a file."""

import json

from haggis_core.learn.records.marks import REPORTED
from haggis_host.grades.records import Records
from haggis_host.paper import spreadsheets

FORMATS = ("csv", "xlsx", "json")


def written(records: Records, kind: str) -> bytes:
    """One of ``FORMATS``. A platform imports the CSV, or the workbook's first sheet."""
    if kind == "xlsx":
        sheets = [("Grades", records.for_a_platform()), ("Levels", records.levels())]
        return spreadsheets.workbook(sheets)
    return (
        _json(records) if kind == "json" else spreadsheets.csv_text(records.for_a_platform())
    ).encode()


def _json(records: Records) -> str:
    students = []
    for student, marked in records.marked():
        stars = {key: it.stars for key, it in marked.items() if it.stars and it.source != REPORTED}
        students.append(
            {
                "name": student.name,
                "solved": list(stars),
                "stars": stars,
                "reported": {key: it.stars for key, it in marked.items() if it.source == REPORTED},
                "assignments": {it.title: it.grade(marked)._asdict() for it in records.assignments},
                "ids": student.cells,
            }
        )
    title = records.school_class.title if records.school_class else None
    whole = {"format": "haggis-grades", "version": 1, "class": title, "students": students}
    return json.dumps(whole, ensure_ascii=False) + "\n"
