"""The screens, each one line in a notebook: ``HandLab("7r 8r J")``."""

from importlib import import_module

#: Each name is imported on first use, so that a page loads only the screens it shows.
_HOMES = {
    "App": "widgets.app.shell",
    "AskCoach": "widgets.ask_coach.screen",
    "CardRow": "widgets.pieces.card_row",
    "Chart": "widgets.base.chart",
    "Check": "widgets.check.screen",
    "Course": "widgets.course.screen",
    "HaggleLab": "widgets.haggle_lab.screen",
    "HandIn": "widgets.course.hand_in",
    "HandLab": "widgets.hand_lab.screen",
    "HostDesk": "widgets.desk.desk",
    "Ledger": "widgets.pieces.haggle_pieces",
    "PlayTable": "widgets.play.screen",
    "RuleCard": "widgets.pieces.haggle_pieces",
    "Rules": "widgets.rules.screen",
    "TradeGame": "widgets.trade.game",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> type:
    if name not in _HOMES:
        raise AttributeError(f"widgets has no {name!r}. It has: {', '.join(_HOMES)}.")
    screen: type = getattr(import_module(_HOMES[name]), name)
    return screen


def __dir__() -> list[str]:
    return __all__
