"""What is public keeps working: `public.txt` may gain names and parameters, but never lose one."""

import importlib
import inspect
import re
from pathlib import Path

import click
import pytest

from haggis_app import haggis_cli, haggle_cli

ROOT = Path(__file__).parents[1]
PROMISED = (ROOT / "tests" / "public.txt").read_text(encoding="utf-8").splitlines()
#: Each public package, and the pages that describe it.
PACKAGES = {
    "haggis_core": ["python.md"],
    "haggis_core.haggis": ["api/haggis.md", "playing.md", "league.md"],
    "haggis_core.haggle": ["api/haggle.md"],
    "haggis_core.haggle.market": ["api/market.md"],
    "haggis_core.haggle.sheets": ["hosting.md"],
    "haggis_core.learn": ["api/learn.md", "exercises.md"],
    "haggis_core.learn.ask": ["api/learn.md"],
    "haggis_core.learn.goals": ["api/learn.md"],
    "haggis_host.grades": ["teaching.md"],
    "haggis_host.league": ["league.md"],
    "widgets": ["python.md", "exercises.md", "widgets.md"],
}


def parameters(thing):
    """`(a, b, *, c)` for something that can be called, and otherwise nothing."""
    function = thing.__init__ if inspect.isclass(thing) else inspect.unwrap(thing)
    if not inspect.isfunction(function) and not inspect.ismethod(function):
        return ""
    names = []
    for each in inspect.signature(function).parameters.values():
        if each.kind is each.KEYWORD_ONLY and "*" not in names:
            names.append("*")
        names.append(each.name)
    return f"({', '.join(name for name in names if name != 'self')})"


def members(cls):
    """The attributes that our own classes give to `cls`, fields included."""
    ours = [base for base in cls.__mro__ if base.__module__.startswith(("haggis_", "widgets"))]
    names = {name for base in ours for name in (*vars(base), *inspect.get_annotations(base))}
    return sorted(name for name in names if not name.startswith("_"))


def surface():
    """A line for every name, member, command and option that there is today."""
    for package in PACKAGES:
        module = importlib.import_module(package)
        for name in module.__all__:
            thing = getattr(module, name)
            yield f"{package}.{name}{parameters(thing)}"
            for member in members(thing) if inspect.isclass(thing) else ():
                yield f"{package}.{name}.{member}{parameters(getattr(thing, member, None))}"
    for program, group in (("haggis", haggis_cli.main), ("haggle", haggle_cli.main)):
        for name, command in group.commands.items():
            yield f"{program} {name}"
            options = (each for each in command.params if isinstance(each, click.Option))
            flags = (flag for each in options for flag in each.opts + each.secondary_opts)
            yield from (f"{program} {name} {flag}" for flag in flags)


def parse(lines):
    """By name, the positional parameters in order and the set of all parameters."""
    found = {}
    for line in lines:
        name, _, listed = line.partition("(")
        found[name] = re.findall(r"\w+", listed.partition("*")[0]), set(re.findall(r"\w+", listed))
    return found


def test_nothing_promised_has_gone():
    today, promised = parse(surface()), parse(PROMISED)
    assert promised.keys() - today.keys() == set()
    for name, (positional, named) in promised.items():
        assert today[name][0][: len(positional)] == positional, name
        assert named <= today[name][1], name


def test_every_option_is_promised():
    assert {line for line in surface() if re.match(r"\w+ ", line)} <= set(PROMISED)


@pytest.mark.parametrize(("package", "pages"), PACKAGES.items())
def test_whatever_a_package_exports_is_promised_and_described(package, pages):
    names = set(importlib.import_module(package).__all__)
    assert {f"{package}.{name}" for name in names} - parse(PROMISED).keys() == set()
    text = " ".join((ROOT / "docs" / page).read_text(encoding="utf-8") for page in pages)
    code = " ".join(re.findall(r"`+([^`]+)`+", text))
    assert names - set(re.findall(r"\w+", code)) == set()
