"""A teacher and students without browsers. Each page follows links as a browser would."""

from haggis_core import haggis
from haggis_host.storage import Store
from tests.pages import act, drawn, find, inner, outbox, press, use, visit, words
from widgets.classroom.page import TOKEN_KEY, StudentPage
from widgets.teacher.page import TeacherPage


def submit(screen, action, **typed):
    """Send the form that calls an action, as it is drawn but for what is typed."""
    (form,) = find(screen, f"form[data-on*='\"{action}\"']")
    values = {}
    for field in form.select("input[name], select[name], textarea[name]"):
        if field.name == "select":
            option = field.select_one("[selected]") or field.select_one("option")
            values[field["name"]] = option.get("value", option.text)
        elif field.get("type") == "checkbox":
            values[field["name"]] = field.has_attr("checked")
        else:
            values[field["name"]] = field.get("value", field.text)
    return use(screen, form, **(values | typed))


class Teacher:
    def __init__(self, folder, address="#teach"):
        self.page = TeacherPage(Store(folder), poll=False)
        self.sent = outbox(self.page)
        visit(self.page, address)

    def tab(self, name):
        visit(self.page, f"#teach?tab={name}")
        return self.page

    def look(self):
        self.page.refresh()
        return self.page

    def assign(self, title="Week 1", **picked):
        page = self.tab("assignments")
        act(page, "assigning.write", writing=True)
        submit(page, "assigning.create", title=title, **picked)
        return next((it["data-assignment"] for it in find(page, "[data-assignment]")), None)

    def ask(self, level):
        act(self.tab("ask"), "asking.choose_level", value=level)
        press(self.page, "Ask this level")


class Phone:
    """``token`` is what its browser has stored. ``seen`` is all that it was ever shown."""

    def __init__(self, folder, name="", token=None, address="#"):
        self.folder, self.page = folder, StudentPage(Store(folder), poll=False)
        self._sent, self.seen, self._shown = outbox(self.page), "", None
        self.address = address
        visit(self.page, address, {TOKEN_KEY: token})
        self.token = token or self._sent[0][0]["value"]
        if name:
            submit(self.page, "door.join", name=name)
        self.look()

    def go(self, address):
        self.address, self._shown = address, None
        act(self.page, "_opened", stored={}, blocked=False, address=address)
        return self.look()

    def look(self):
        """Catch up, and return the innermost screen."""
        self.page.catch_up()
        orders = [it["address"] for it, _ in self._sent if it["do"] == "navigate"]
        self._sent.clear()
        if orders:
            return self.go(orders[-1])
        screen = inner(self.page) if find(self.page, "[data-slot]") else self.page
        if screen is not self._shown and screen is not self.page:
            screen.send = self.page.send
            visit(screen, self.address)
            self.page.catch_up()
        self._shown = screen
        self.seen += drawn(self.page) + drawn(screen)
        return screen

    def reloaded(self):
        screen = self.look()
        address = screen.get_state("_address")["_address"] or self.address
        self.page.close()
        return Phone(self.folder, token=self.token, address=address)

    @property
    def name(self):
        self.look()
        return next((words(it) for it in find(self.page, "[data-student]")), None)

    def hand(self):
        return haggis.Hand([it["data-card"] for it in find(self.look(), "button[data-card]")])

    def play(self, move):
        screen, (cards, _, reading) = self.look(), str(move).partition(" = ")
        if cards == "pass":
            return press(screen, "Pass")
        if cards.startswith("give"):
            return use(screen, find(screen, f"[data-key='give{cards[-1]}']")[0])
        for card in cards.split():
            use(screen, find(screen, f"button[data-card='{card}']")[0])
        choices = find(screen, f"[data-reading='{reading}']") or find(screen, "[data-reading]")
        return use(screen, choices[0]) if choices else press(screen, "Play")
