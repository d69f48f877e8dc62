"""The commands ``haggis teach`` and ``haggis grades``."""

import io
import os
import sys
from pathlib import Path

import click

from haggis_app import bundled
from haggis_app.commands import ADDRESS, NO_BROWSER, PORT
from haggis_app.importing import accept, reading_options
from haggis_core.haggle.limits import MAX_PLAYERS
from haggis_core.haggle.sheets.collector import MAX_BYTES
from haggis_core.haggle.sheets.reading import Choices

#: However few are expected, so many students find a place.
ROOM_FOR = 100
_DATA = click.option(
    "--data",
    type=click.Path(file_okay=False, path_type=Path),
    help="The folder that keeps the classes. Default: your user data folder.",
)


@click.command()
@PORT
@NO_BROWSER
@click.option("--lan", is_flag=True, help="Let the students' devices in.")
@ADDRESS
@_DATA
@click.option("--names", type=click.File("rb"), help="A class list, for students to pick from.")
@click.option(
    "--students",
    type=click.IntRange(1, MAX_PLAYERS),
    help="Warm up a place for this many. Default with --lan: the class's size, or 30.",
)
@reading_options
def teach(
    port: int | None,
    no_browser: bool,
    lan: bool,
    address: str | None,
    data: Path | None,
    names: io.BufferedReader | None,
    students: int | None,
    preview: bool,
    choices: Choices,
) -> None:
    """Run a class from one address: a live board, polls, homework, grades and both games."""
    from haggis_app.server import Server
    from haggis_host import hosting
    from haggis_host.class_list import read_class_list
    from haggis_host.classes.id_columns import ClassList
    from haggis_host.classes.opening import open_class
    from haggis_host.classes.students import Students
    from haggis_host.storage import Store

    listed = None
    if names:
        accept(found := read_class_list(names.read(MAX_BYTES + 1), choices), preview)
        listed = ClassList.of(found)
    elif preview or choices != Choices():
        raise click.UsageError("The options for reading a class list need --names FILE.")
    store = Store(data)
    server = Server(port, lan, address=address)
    taught = open_class(store, listed, Path(names.name).stem if names else "")
    size = len(Students(store, taught.id).all())
    store.close()
    first, *others = server.shared_urls
    os.environ.update(hosting.environment(store, first, None, others))
    teacher = f"{server.local_url}#teach?key={store.secret}"

    def announce() -> None:
        server.print_addresses("Students")
        click.echo(f"Teacher: {teacher}")
        click.echo(f"Keep the teacher's address to yourself. Classes are saved in {store.path}")

    expected = students or ((size or hosting.USUAL_CLASS) if server.lan else 1)
    server.run(
        bundled.TEACH,
        announce=announce,
        visitors=1 + expected,
        room_for=max(ROOM_FOR, size),
        open_url=None if no_browser else teacher,
    )


@click.command()
@click.argument(
    "files", metavar="[FILE]...", nargs=-1, type=click.Path(dir_okay=False, path_type=Path)
)
@_DATA
@click.option("--format", "kind", type=click.Choice(["csv", "xlsx", "json"]), default="csv")
@click.option("--class", "title", default="", help="Its name. Default: the class last taught.")
@click.option(
    "--output",
    "-o",
    type=click.Path(dir_okay=False, path_type=Path),
    help="The file to write. Default: the standard output.",
)
def grades(
    files: tuple[Path, ...], data: Path | None, kind: str, title: str, output: Path | None
) -> None:
    """Write the gradebook, with the work in any FILEs that were handed in. Nothing is changed."""
    from haggis_host.grades import Gradebook

    if kind == "xlsx" and not output and sys.stdout.isatty():
        raise click.UsageError("A workbook needs a file. Add: --output grades.xlsx")
    book = Gradebook(data, files, title)
    for note in book.notes:
        click.echo(f"Note: {note}", err=True)
    try:
        with click.open_file(str(output or "-"), "wb") as file:
            file.write(book.to_bytes(kind))
    except OSError as error:
        raise click.FileError(str(output or "the output"), error.strerror) from error
