import pytest

from haggis_core.haggle.sheets import SheetError
from haggis_host.class_list import read_names
from tests.core.haggle.sheets.test_layouts import workbook


@pytest.mark.parametrize(
    "source",
    [
        "North Star\r\n\r\nSouth Sea\r\n",
        "North Star, South Sea",
        "Name\nNorth Star\nSouth Sea".encode("utf-16"),
        "Class 7\nEmail;Last name;First name\nx;Star;North\ny;Sea;South",
        workbook(List=[["No.", "Student"], [1, "North Star"], [2, "South Sea"]]),
    ],
)
def test_class_lists(source):
    assert read_names(source)[0] == ["North Star", "South Sea"]


def test_a_class_list_with_a_name_twice():
    with pytest.raises(SheetError, match="Row 3: “north” is listed twice"):
        read_names("North\nSouth\nnorth")
