"""A course in both games, in which every rule is an exercise, and the parts to write your own.

>>> attempt = level("singles.beat").start()
>>> attempt.act("3r").feedback.clause
'haggis.trick.higher'
>>> attempt.act("9b").stars
3
"""

from haggis_core.learn import ask, goals
from haggis_core.learn.checking.exercise import Exercise
from haggis_core.learn.course import QUICK_PATH, level, stage, stages
from haggis_core.learn.drills import drill
from haggis_core.learn.kinds.build import Build
from haggis_core.learn.kinds.own import MultipleChoice, Numeric
from haggis_core.learn.kinds.plays import FindAll, Play, Split
from haggis_core.learn.kinds.quizzes import Order, PickAll, Predict
from haggis_core.learn.kinds.rounds import Guided, PlayOut
from haggis_core.learn.progress import Progress
from haggis_core.learn.runner import Attempt, Level, LevelError, Stage
from haggis_core.learn.topics import exercise, exercises

__all__ = [
    "QUICK_PATH",
    "Attempt",
    "Build",
    "Exercise",
    "FindAll",
    "Guided",
    "Level",
    "LevelError",
    "MultipleChoice",
    "Numeric",
    "Order",
    "PickAll",
    "Play",
    "PlayOut",
    "Predict",
    "Progress",
    "Split",
    "Stage",
    "ask",
    "drill",
    "exercise",
    "exercises",
    "goals",
    "level",
    "stage",
    "stages",
]
