"""Somebody who presses whatever a screen offers, in no sensible order."""

import json

from tests.pages import words

#: Shows as an element, and no longer as text, if a page fails to escape it.
TRAP = "<tt>"
ANYWHERE = ["", " ", "0", "1", "3", "12", "-4", "1.5", "9" * 40, "x" * 300, "é²", TRAP]
CARDS = ["7r 8r J", "2b 2g 3r 3b", "3r 5o 7g 9b", "J K", "5g", "7r 7r", "4y3b1o2w", "7y", "5b 3r"]
NAMES = ["North", "South", "north", "Équipe 2", "=1+1", f"{TRAP}West"]
SHEET = "name,red,yellow,blue,orange,white\nNorth,1,2,3,0,1\nSouth,0,0,5,0,0"
#: What people mostly type, by a word in the field's name.
LIKELY = {
    "name": NAMES,
    "names": ["\n".join(NAMES[:2]), "\n".join(NAMES)],
    "title": NAMES,
    "line": ["1: 4y 3b", "2: 5b", "North: 7y", "South 3r", "9: 4g"],
    "text": [SHEET, "1: 3r 1y\n2: 2w", *CARDS],
    "players": ["2", "4"],
    "move": ["0", "2", "5", "10", "12"],
    "value": ["bomb", "wild card", "?", *CARDS],
}
FILES = [("a.csv", SHEET.encode()), ("empty.txt", b""), (f"{TRAP}.bin", bytes(range(256)))]
CONTROLS = "[data-on]:not([disabled]), a[data-clause], a[href^='#']:not([target])"


class User:
    """Each ``step`` is one thing done in the tab. ``trail`` tells them all, for a failure."""

    def __init__(self, tab, chance, links):
        self.tab, self._chance, self._links = tab, chance, links
        self._sent = []
        self.trail = []

    def step(self):
        moves = {
            self._use_a_control: 70,
            self.tab.run_timers: 14,
            self._repeat: 5,
            self._be_stale: 4,
            self.tab.reload: 2,
            self.tab.back: 2,
            self._follow_a_link: 2,
        }
        (move,) = self._chance.choices(list(moves), moves.values())
        self.trail.append(move.__name__.strip("_"))
        move()

    def _use_a_control(self):
        page = self.tab.page
        dialogs = page.select("dialog")
        scope = dialogs[-1] if dialogs else page
        controls = [c for c in scope.select(CONTROLS) if not c.find_parent(hidden=True)]
        controls += [dialog for dialog in dialogs[-1:] if dialog.has_attr("data-on")]
        if not controls:
            return
        # A kind of control first, or thirty cards would crowd out the one button.
        kinds = {}
        for control in controls:
            kind = control.get("data-on", "link").partition(",")[0]
            kinds.setdefault(kind, []).append(control)
        weights = [1 + 3 * any(map(_is_primary, kind)) for kind in kinds.values()]
        control = self._chance.choice(self._chance.choices(list(kinds.values()), weights)[0])
        if control.has_attr("data-clause"):
            self._send("_show_clause", {"clause_id": control["data-clause"]})
        elif control.has_attr("data-on"):
            action, arguments = json.loads(control["data-on"])
            self._send(action, arguments | self._entered(control))
        else:
            self.trail[-1] = f"link {control['href']} ({words(control)})"
            self.tab.go(control["href"])

    def _entered(self, control):
        if control.get("type") == "file":
            name, data = self._chance.choice(FILES + self.tab.downloads[-4:] * 2)
            return {"name": name, "data": data[: int(control.get("data-limit", 10**6)) + 1]}
        if control.name in ("input", "select", "textarea"):
            return {"value": self._value(control, keep=0)}
        if control.name != "form":
            return {}
        fields = control.select(":is(input, select, textarea)[name]:not([disabled])")
        self._chance.shuffle(fields)  # so that any one of a group of radio buttons may count
        values = {field["name"]: self._value(field, keep=0.8) for field in fields}
        buttons = control.select("button:not([type='button'], [disabled])")
        pressed = self._chance.choice(buttons) if buttons else {}
        return values | ({pressed["name"]: pressed["value"]} if pressed.get("name") else {})

    def _value(self, field, keep):
        choose, kept = self._chance.choice, self._chance.random() < keep
        if field.name == "select":
            options = (kept and field.select("option[selected]")) or field.select("option")
            option = choose(options)
            return option.get("value", option.text)
        if field.get("type") == "checkbox":
            return field.has_attr("checked") == kept
        present = field.text if field.name == "textarea" else field.get("value", "")
        alone = len(field.find_parent("form").select("[name]")) < 3 if keep else True
        if field.get("type") in ("radio", "hidden") or (kept and (present or not alone)):
            return present
        likely = LIKELY.get(field.get("name", "value").rstrip("012"), CARDS)
        return choose(likely if self._chance.random() < 0.75 else ANYWHERE)

    def _send(self, action, arguments):
        self.trail[-1] += f" {action} {arguments!r:.200}"
        self._sent.append((self.tab.screen, action, arguments))
        self.tab.send(self.tab.screen, action, arguments)

    def _repeat(self):
        self._resend(self._sent[-1:])

    def _be_stale(self):
        self._resend(self._sent[-8:])

    def _resend(self, messages):
        own = [message[1:] for message in messages if message[0] is self.tab.screen]
        if own:
            self._send(*self._chance.choice(own))

    def _follow_a_link(self):
        link = self._chance.choice(self._links)
        self.trail[-1] += f" {link}"
        self.tab.go(link)


def _is_primary(control):
    return "hg-primary" in control.get("class", ()) or bool(control.select(".hg-primary"))
