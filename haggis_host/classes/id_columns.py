"""What is kept of a class list: the names, and the columns by which a platform knows a student."""

import hashlib
import re
from collections.abc import Mapping
from typing import NamedTuple

from haggis_core.haggle.sheets.formulas import restore
from haggis_core.haggle.sheets.reading import Reading
from haggis_core.names import name_key
from haggis_core.text import shortened

#: Brightspace wants this column last.
END_OF_LINE = "End-of-Line Indicator"
_LONGEST_CELL = 200
_ID_HEADING = re.compile(
    r"(?<![^\W_])(id|ids|uid|nr|no|sis|upn|nia|dni|ine|mail)(?![^\W_])|e-?mail|user ?name|login"
    r"|(student|user|org ?defined|account)_?id|number|section|^group|^class$|^form$|end-of-line"
    r"|nummer|matri[ckq]|benutzer|anmelde|kennung|^gruppe|^klasse|identif|courriel|num[eé]ro"
    r"|utilisateur|correo|número|usu[aá]rio|gebruikers|numer "
    r"|学号|學號|学籍|番号|メール|邮箱|邮件|用户名"
)
#: A platform's column of marks, or a way to reach a family, whatever else its title says.
_NO_ID = re.compile(
    r"\(\d+\)$|\(real\)|total pts|points grade|^(quiz|assignment|test)\b"
    r"|phone|tel[eé]f|mobil|handy|parent|guardian|eltern|電話|电话"
)


class ClassList(NamedTuple):
    """``rows`` has each name's cells under the headings in ``columns``."""

    rows: Mapping[str, Mapping[str, str]]
    columns: tuple[str, ...] = ()
    name_column: str = ""

    @classmethod
    def of(cls, found: Reading) -> "ClassList":
        """Marks, dates and whatever else the file holds are left behind."""
        header = next((it for it in found.rows.values() if "headings" in it.left_out), None)
        if header is None:
            return cls({name: {} for name in found.names})
        names = [column.position for column in found.name_columns] or [0]
        kept = {
            shortened(heading, _LONGEST_CELL): position
            for position, heading in enumerate(header.cells)
            if heading and (position in names or _is_id(heading))
        }

        def cells(place: str) -> dict[str, str]:
            row = [*found.rows[place].cells, *[""] * len(header.cells)]
            return {heading: restore(row[at][:_LONGEST_CELL]) for heading, at in kept.items()}

        rows = {name: cells(place) for name, place in found.names.items()}
        return cls(rows, tuple(kept), next((h for h, at in kept.items() if at in names), ""))

    @property
    def digest(self) -> str:
        """The same whenever the same list is loaded."""
        return hashlib.sha256(repr(self).encode()).hexdigest()


def _is_id(heading: str) -> bool:
    key = name_key(heading[:_LONGEST_CELL])
    return bool(_ID_HEADING.search(key)) and not _NO_ID.search(key)
