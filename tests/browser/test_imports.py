"""A class list and a score sheet, checked and corrected on a small phone."""

from playwright.sync_api import expect

from tests.browser.driving import Command, axe_findings, free_port, settle

SMALL = {"viewport": {"width": 360, "height": 640}}
CLASS = "Name;Vorname\n" + "".join(f"Lake;{letter}o\n" for letter in "BCDFGHJKLMNP")


def test_a_preview_keeps_its_next_step_in_sight(visit, tmp_path):
    with Command(
        "haggle", "host", "--no-browser", "--port", free_port(), "--data", tmp_path
    ) as host:
        page = visit(host.url("Host"), **SMALL)

        def press(name):
            button = page.get_by_role("button", name=name, exact=True)
            if page.locator("dialog").count():
                expect(button).to_be_in_viewport(ratio=1)
            button.focus()
            page.keyboard.press("Enter")
            settle(page)

        page.get_by_label("Title of the game").fill("Period 3")
        file = {"name": "class.csv", "mimeType": "text/csv", "buffer": CLASS.encode()}
        page.get_by_label("Load a class list").set_input_files(file)
        page.get_by_label("Use row 13").click()
        expect(page.get_by_text("11 names.")).to_be_visible()
        press("Use these names")
        press("Play on paper")
        expect(page.get_by_role("heading", name="Period 3")).to_be_visible()

        expect(page.get_by_role("navigation")).to_be_in_viewport(ratio=1)
        expect(page.get_by_role("button", name="Download the kit")).to_be_in_viewport(ratio=1)

        page.get_by_role("link", name="Envelopes").click()
        page.get_by_label("Or paste").fill("Envelope,Red,Blue\n1,3,1\nCoco,2,2")
        press("Check these")
        expect(page.get_by_text("1 name is not in this game")).to_be_in_viewport(ratio=1)
        assert not axe_findings(page)
        page.get_by_label("Whose envelope is Coco?").select_option(label="is Co Lake")
        press("Save these")
        expect(page.locator("[data-entry]")).to_contain_text(["Co Lake", "Bo Lake"])
        expect(page.get_by_text("Saved 2 envelopes")).to_be_in_viewport(ratio=1)

        page.get_by_role("link", name="Next: show the result").click()
        expect(page.get_by_text("Now for the 15 rules")).to_be_visible()
        page.go_back()
        expect(page.locator("[data-entry]")).to_have_count(2)
