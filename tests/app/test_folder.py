"""What a folder publishes, without a server."""

import unicodedata

import pytest
from click.testing import CliRunner

from haggis_app import bundled
from haggis_app.haggis_cli import main
from haggis_app.publishing import prose
from haggis_app.publishing.folder import Folder
from haggis_app.publishing.lesson import read
from haggis_app.publishing.pages import Link, Pages
from haggis_app.serving.catalogue import Catalogue
from tests.app import course
from tests.app.course import code, write


@pytest.fixture
def root(tmp_path):
    return course.make(tmp_path / "game_theory")


def test_notebooks_come_in_reading_order_without_drafts_copies_or_environments(root):
    for mark in ("env/pyvenv.cfg", "site/.haggis-site"):
        write((root / mark).with_name("other.ipynb"), "# Other")
        (root / mark).touch()
    assert list(Folder(root).lessons()) == [
        "1 Café.ipynb",
        "2_plain.ipynb",
        "10_fails.ipynb",
        "damaged.ipynb",
        "week 2.5/widgets.ipynb",
    ]


def test_a_notebook_is_read_again_only_when_it_changes(root):
    folder = Folder(root)
    before = folder.lessons()
    write(root / "2_plain.ipynb", "# Edited")
    (root / "10_fails.ipynb").rename(root / "3.ipynb")
    after = folder.lessons()
    assert after["1 Café.ipynb"] is before["1 Café.ipynb"]
    assert after["2_plain.ipynb"].title == "Edited"
    assert ("3.ipynb" in after, "10_fails.ipynb" in after) == (True, False)


@pytest.mark.parametrize(
    ("markdown", "sentence"),
    [
        ("# T\n\n**Who *wins*?** Read on.", "Who wins?"),
        ("Use a `Hand`, e.g. 3.5 of [them](a.ipynb). Then stop.", "Use a Hand, e.g. 3.5 of them."),
        ("By Dr. S. Ross, in\ntwo lines. More.", "By Dr. S. Ross, in two lines."),
        ("You hold a Q and a K. Then what?", "You hold a Q and a K."),
        ("Welcome to week 3. Today we deal.", "Welcome to week 3."),
        ("![logo](a.png)\n\n| a |\n| - |\n\nÉcoutez. Égalité.", "Écoutez."),
        ("Take $n$ of $\\binom{n}{k}$ for $5 or $6.", "Take n of … for $5 or $6."),
        ("# A title alone", ""),
        ("word " * 90, "word " * 39 + "word…"),
    ],
)
def test_the_first_sentence_is_plain_text(markdown, sentence):
    assert prose.first_sentence([markdown]) == sentence


def test_a_title_comes_from_the_metadata_a_heading_or_the_name(tmp_path):
    def title(*cells, **metadata):
        return read(write(tmp_path / "a.ipynb", *cells, **metadata), "b/my_name.ipynb").title

    assert title("# Heading", title="Given") == "Given"
    assert title("```\n# comment\n```", "## The *real* one") == "The real one"
    assert title(code("1")) == "my name"


def test_the_index_escapes_a_teachers_words(tmp_path):
    write(tmp_path / "a#?.ipynb", "# 1 < 2 & `<b>`\n\nIs `<i>` a tag?")
    page = Catalogue(tmp_path, "/at/").find("").contents()
    assert "1 &lt; 2 &amp; &lt;b&gt;" in page
    assert "Is &lt;i&gt; a tag?" in page
    assert 'href="/at/a%23%3F.ipynb"' in page


@pytest.mark.parametrize(
    ("flag", "metadata", "shown"),
    [
        (False, {}, ["asked"]),
        (True, {}, ["plain", "asked"]),
        (False, {"haggis": {"show_code": True}}, ["plain", "asked"]),
        (True, {"haggis": {"show_code": False}}, ["asked"]),
    ],
)
def test_a_cell_then_its_notebook_then_the_command_decide_on_code(tmp_path, flag, metadata, shown):
    folded = code("folded")
    folded.metadata.jupyter = {"source_hidden": True}
    cells = code("plain"), code("asked", "show-code"), code("secret", "hide-code"), folded
    lesson = read(write(tmp_path / "a.ipynb", *cells, **metadata), "a.ipynb", flag)
    assert [cell.source for cell in lesson.cells if lesson.shows_code_of(cell)] == shown


def test_only_files_that_markdown_shows_are_given_out(root):
    (root.parent / "outside.txt").touch()
    (root / ".env").touch()
    (root / "way-out.txt").symlink_to(root.parent / "outside.txt")
    (root / unicodedata.normalize("NFD", "été.png")).touch()
    links = "[a](../outside.txt) [b](.env) [c](way-out.txt) <!-- <a href='marks.csv'> -->"
    write(root / "links.ipynb", links, "<img src=été.png> `<img src='scores.csv'>` [d](img)")
    assert set(Folder(root).files()) == {"img/my bar.svg", "handout.txt", "été.png"}


def test_links_are_rewritten_and_those_that_lead_nowhere_are_named(root):
    links = "[a](../2_plain.ipynb#Top) [b](gone.ipynb) [c](#Here) [d](https://example.org/x.ipynb)"
    write(root / "week 2.5" / "links.ipynb", "![lost](attachment:lost.png)", links)
    folder = Folder(root)
    lesson = folder.lessons()["week 2.5/links.ipynb"]
    page = Pages(folder, "/to/{}".format, Link("Index", "/")).notebook(lesson)
    found = prose.addresses(page.cells[1].metadata.haggis.html)
    assert found == ["/to/2_plain.ipynb#Top", "#Here", "https://example.org/x.ipynb"]
    (remark,) = folder.remarks(lesson)
    assert remark.startswith("week 2.5/links.ipynb, cell 2: week 2.5/gone.ipynb is missing")


def test_one_notebook_shows_its_own_files_and_no_other_notebook(root):
    catalogue = Catalogue(root / "1 Café.ipynb", "/")
    assert catalogue.find("")[0].title == "Café odds"
    assert catalogue.find("handout.txt") == root / "handout.txt"
    assert catalogue.find("2_plain.ipynb") is catalogue.find("scores.csv") is None


def test_the_app_offers_its_lessons_with_their_code_and_links_intact():
    catalogue = Catalogue(bundled.APP, "/")
    assert catalogue.find("")[0].is_screens_alone
    assert catalogue.find("lessons/app.ipynb") is None
    for path in bundled.lessons():
        lesson, pages = catalogue.find(f"lessons/{path.name}")
        assert lesson.show_code and lesson.summary
        assert not [it for it in pages.folder.remarks(lesson) if ".ipynb is missing" in it]


def test_a_folder_with_nothing_to_publish_is_refused(tmp_path):
    def errors():
        commands = ["serve"], ["export", str(tmp_path / "out"), "--notebooks"]
        results = [CliRunner().invoke(main, [*words, str(tmp_path)]) for words in commands]
        assert [result.exit_code for result in results] == [1, 1]
        assert results[0].stderr == results[1].stderr
        return results[0].stderr

    assert "holds no notebooks" in errors()
    write(tmp_path / "r.ipynb", kernelspec={"name": "ir", "display_name": "R", "language": "R"})
    assert "r.ipynb is written in R" in errors()
