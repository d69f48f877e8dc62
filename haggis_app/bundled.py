"""The notebooks and the Voila template that ship with the package."""

import shutil
from pathlib import Path

_PACKAGE = Path(__file__).parent
# A wheel holds the notebooks inside the package; a checkout holds them beside it.
NOTEBOOKS = (_PACKAGE if (_PACKAGE / "notebooks").is_dir() else _PACKAGE.parent) / "notebooks"
APP = NOTEBOOKS / "app.ipynb"
HOST = _PACKAGE / "host.ipynb"
TEACH = _PACKAGE / "teach.ipynb"
TEMPLATE = _PACKAGE / "template"


def lessons() -> list[Path]:
    """The numbered notebooks, in order."""
    return sorted(NOTEBOOKS.resolve().glob("[0-9]*.ipynb"))


def copy_lessons(folder: Path) -> int:
    """Copy the numbered notebooks that ``folder`` lacks, and say how many that was."""
    folder.mkdir(parents=True, exist_ok=True)
    missing = [path for path in lessons() if not (folder / path.name).exists()]
    for path in missing:
        shutil.copyfile(path, folder / path.name)
    return len(missing)
