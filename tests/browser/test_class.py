"""A whole lesson under ``haggis teach``, with a teacher's page and three phones."""

import csv
import json
import re
from contextlib import closing

from click.testing import CliRunner
from playwright.sync_api import expect

from haggis_app.haggis_cli import main
from haggis_core import haggis, learn
from haggis_host.classes.classes import Classes
from haggis_host.classes.live_table import LiveTable
from haggis_host.classes.tables import Tables
from haggis_host.storage import Store
from tests.browser.driving import PHONE, Command, axe_findings, free_port, settle

LIST = 'Student,ID,SIS Login ID,Quiz 1 (101)\n"North, Ann",007,anorth,9\n"South, Bo",2,bsouth,7\n'
NAMES = ["North, Ann", "South, Bo", "<b>Cy</b>"]


def press(page, name):
    exact = isinstance(name, str)
    page.get_by_role("button", name=name, exact=exact).or_(
        page.get_by_role("link", name=name, exact=exact)
    ).first.click()
    settle(page)


def look(page, what):
    """The page fits its screen, and is accessible."""
    settle(page)
    page.wait_for_function("!document.getAnimations().some((it) => it instanceof CSSTransition)")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), what
    assert not axe_findings(page), what


def play(page, move):
    cards, _, reading = str(move).partition(" = ")
    if cards == "pass":
        return press(page, "Pass")
    for card in cards.split():
        page.locator(f"button[data-card='{card}']").click()
    settle(page)
    if page.locator("[data-reading]").count():
        page.locator(f"[data-reading='{reading}']").click()
        return settle(page)
    return press(page, "Play")


def join(teacher, phones):
    ann, bo, cy = phones
    look(ann, "door")
    press(ann, "North, Ann")
    for phone, name in ((bo, "bo south"), (cy, NAMES[2])):
        phone.get_by_label("Name").fill(name)
        press(phone, "Join")
    for phone, name in zip(phones, NAMES, strict=True):
        expect(phone.get_by_role("heading", name=f"You're in, {name}")).to_be_visible()
    expect(teacher.locator("[data-here='3']")).to_be_visible()
    look(teacher, "class")


def poll(teacher, wall, phones):
    press(teacher, "Ask")
    teacher.get_by_label("Level", exact=True).select_option("sets.pair")
    look(teacher, "ask")
    press(teacher, "Ask this level")
    level = learn.level("sets.pair")
    right, wrong = level.start().hint().action, next(iter(haggis.Hand(level.hand)))
    for phone, move in zip(phones, (right, wrong, wrong), strict=True):
        play(phone, move)
        expect(phone.locator("[data-voted]")).to_be_visible()
        assert level.lesson not in phone.content()
    look(phones[1], "voted")
    expect(wall.locator("[data-voted='3']")).to_be_visible()
    press(teacher, "Show the votes")
    expect(wall.locator("[data-group]")).to_have_count(2)
    assert level.lesson not in wall.content()
    press(teacher, "Ask again")
    for phone, move in zip(phones, (right, right, wrong), strict=True):
        expect(phone.get_by_text("Your teacher asks again")).to_be_visible()
        play(phone, move)
    press(teacher, "Reveal the answer")
    expect(wall.locator("[data-group] [data-count]")).to_have_text(["1", "2", "2", "1"])
    expect(phones[1].get_by_text(level.lesson)).to_be_visible()
    for page, what in ((phones[1], "revealed"), (wall, "wall-poll"), (teacher, "results")):
        look(page, what)
    press(teacher, "End the question")


def assign(teacher, wall, phones):
    ann, bo, cy = phones
    press(teacher, "Assignments")
    teacher.get_by_label("Title").fill("Week 1")
    teacher.get_by_label("Due on").fill("2099-01-08")
    teacher.get_by_label("Ranks and singles", exact=True).check()
    look(teacher, "new-assignment")
    press(teacher, "Set the assignment")
    expect(ann.locator("[data-assignment]")).to_contain_text("Due Thu 8 Jan 2099, 23:59")
    look(ann, "home")
    press(teacher, "Send everyone to it")
    look(teacher, "assignments")
    press(teacher, "Board")
    play(ann, "9b")
    for phone in (bo, cy, cy):
        play(phone, "3r")
    look(cy, "level")
    expect(teacher.locator("[data-stuck]")).to_have_attribute("data-stuck", NAMES[2])
    expect(teacher.locator("[data-mistake]")).to_contain_text("Single 3 2 students")
    look(teacher, "board")
    press(teacher, "Project: Single 3")
    expect(wall.get_by_text("2 of you answered")).to_be_visible()
    assert not any(name in wall.inner_text("body") for name in NAMES)
    look(wall, "wall-answer")
    bo.reload()
    play(bo, "9b")
    expect(bo.get_by_role("img", name="2 of 3 stars").first).to_be_visible()


def tables(teacher, phones, folder):
    press(teacher, "Tables")
    teacher.get_by_label("Deals").select_option("1")
    press(teacher, "Seat 3 students")
    for phone in phones:
        expect(phone.get_by_role("heading", name="Deal 1 of 1")).to_be_visible()
    look(phones[0], "table")
    press(teacher, re.compile("Table 1"))
    look(teacher, "watch")
    press(teacher, "‹ All tables")
    with closing(Store(folder)) as store:
        for table in Tables(store, Classes(store).current().id).in_seating(1):
            live = LiveTable(store, table)
            while not (match := live.match()).is_over:
                seat = match.game.round.to_act
                if match.bot_is_due:
                    live.step(match.turn)
                    continue
                phone = phones[NAMES.index(live.sitters()[seat].name)]
                expect(phone.locator(f"[data-turn='{match.turn}']")).to_be_visible()
                shown = phone.locator("button[data-card]").evaluate_all(
                    "all => all.map(it => it.dataset.card)"
                )
                assert haggis.Hand(shown) == match.game.round.hands[seat]
                play(phone, haggis.bot("greedy").choose(match.game.round.view(seat)))
    expect(phones[0].get_by_text("That was the last deal")).to_be_visible()
    look(phones[0], "score")
    expect(teacher.locator("[data-standing]")).to_have_count(3)
    look(teacher, "tables")
    press(teacher, "Replay")
    for _ in range(3):
        press(teacher, "Next →")
    expect(teacher.locator("[data-step='3']")).to_be_visible()
    look(teacher, "replay")


def haggle(teacher, phones):
    press(teacher, "Haggle")
    look(teacher, "new-haggle")
    press(teacher, "Play on phones")
    expect(teacher.get_by_role("heading", name="3 players")).to_be_visible()
    look(teacher, "haggle-room")
    press(teacher, "Deal")
    for phone in phones:
        expect(phone.locator("[data-color][data-count]").first).to_be_visible()
    look(phones[0], "haggle")


def test_a_lesson_from_joining_to_the_gradebook(visit, tmp_path):
    folder, names = tmp_path / "data", tmp_path / "9b.csv"
    names.write_text(LIST)
    command = "haggis", "teach", "--no-browser", "--port", free_port(), "--data", folder
    with Command(*command, "--names", names) as server:
        address = server.url("Teacher")
        teacher = visit(address)
        expect(teacher).to_have_url(re.compile("#teach\\?tab=class$"))
        wall = visit(address.split("?")[0] + "?view=projector", context=teacher.context)
        phones = [visit(server.url("Students"), **PHONE) for _ in NAMES]
        join(teacher, phones)
        look(wall, "wall-join")
        poll(teacher, wall, phones)
        assign(teacher, wall, phones)
        tables(teacher, phones, folder)
        haggle(teacher, phones)
        hand = (
            phones[0]
            .locator("[data-color][data-count]")
            .evaluate_all("all => all.map(it => it.dataset.count)")
        )
        assert "Traceback" not in server.output
        server.kill()
        expect(phones[0].locator("#hg-offline")).to_be_visible()

    with Command(*command, "--names", names) as server:
        assert server.url("Teacher") == address
        for page in (teacher, *phones):
            expect(page.locator("#hg-offline")).to_be_hidden(timeout=120_000)
            settle(page)
        counts = phones[0].locator("[data-color][data-count]")
        expect(counts).to_have_count(len(hand))
        assert counts.evaluate_all("all => all.map(it => it.dataset.count)") == hand

        laptop = visit(server.url("Students"), **PHONE)
        press(laptop, "South, Bo")
        press(laptop, "Ask my teacher to let me in")
        look(laptop, "waiting")
        press(teacher, "Let South, Bo in")
        expect(laptop.locator("[data-student]")).to_have_text("South, Bo")

        press(teacher, "Grades")
        look(teacher, "grades")
        with teacher.expect_download() as offer:
            press(teacher, "Download CSV")
        rows = list(csv.reader(offer.value.path().read_text(encoding="utf-8").splitlines()))
        assert [row[:4] for row in rows] == [
            ["Student", "ID", "SIS Login ID", "Week 1"],
            ["<b>Cy</b>", "", "", "0"],
            ["North, Ann", "007", "anorth", "3"],
            ["South, Bo", "2", "bsouth", "2"],
        ]
        printed = CliRunner().invoke(main, ["grades", "--data", str(folder), "--format", "json"])
        solved = {it["name"]: it["solved"] for it in json.loads(printed.stdout)["students"]}
        assert solved == dict(zip(NAMES, (["singles.beat"], ["singles.beat"], []), strict=True))
        assert "Traceback" not in server.output
        for page in (teacher, wall, laptop, *phones):
            page.close()
