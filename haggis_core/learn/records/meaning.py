"""What an answer means, so that two ways of giving the same one are counted together."""

from haggis_core import haggis
from haggis_core.errors import Refusal
from haggis_core.learn.checking import amounts
from haggis_core.learn.kinds.build import Build
from haggis_core.learn.kinds.own import Numeric
from haggis_core.learn.kinds.plays import FindAll, Play
from haggis_core.learn.kinds.quizzes import Order, PickAll, Predict
from haggis_core.learn.runner import BACK, Attempt
from haggis_core.learn.scene import NAMES, capital
from haggis_core.text import counted, numeral


def meaning(before: Attempt, after: Attempt) -> str:
    """The answer that leads from one to the other, in words that leave out suits and spelling.

    >>> from haggis_core import learn
    >>> start = learn.Play("Beat the pair.", hand="4r 4g 9r 9b J", on="6o 6b").start()
    >>> meaning(start, start.act("4g 4r")), meaning(start, start.act("9b J"))
    ('Pair of 4s', 'Pair of 9s, with 1 wild')
    """
    level, action = after.level, after.moves[-1].strip()
    if isinstance(level, Numeric):
        return f"{float(amounts.read(action).value):g}"
    if isinstance(level, Predict | PickAll | Order):
        names = {option.key: option.name.strip("“”") for option in level.options}
        if not names:
            return numeral(int(after.state[-1]))
        keys = after.state if isinstance(level, Order) else after.state[-1:]
        return capital("; then ".join(names[key] for key in keys))
    if isinstance(level, Build):
        return capital(after.state.words)
    return _haggis_move(action, _to_beat(before))


def _to_beat(attempt: Attempt) -> haggis.Combination | None:
    if isinstance(attempt.level, Play | FindAll):
        return attempt.level.position.table
    return attempt.state.table if isinstance(attempt.state, haggis.Round) else None


def _haggis_move(action: str, table: haggis.Combination | None) -> str:
    word, _, rest = action.lower().partition(" ")
    if word == "give" and rest in ("0", "1", "2"):
        return f"Give the trick to {NAMES[int(rest)]}"
    try:
        plays = haggis.offered(action, table) or haggis.offered(action)
    except Refusal:  # a pass or a bet
        return "Go back" if word == BACK else capital(action.lower())
    if not plays:
        return "Cards that make no play"
    wilds = 0 if plays[0].is_bomb or len(plays[0].cards) == 1 else len(plays[0].cards.wilds)
    return capital(plays[0].name) + (f", with {counted(wilds, 'wild')}" if wilds else "")
