"""What we import is required, and what is required is pinned."""

import ast
import json
import re
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[2]
SETTINGS = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
EXTRAS = SETTINGS["project"]["optional-dependencies"]
OURS = SETTINGS["tool"]["importlinter"]["root_packages"]


def lines(name):
    text = (ROOT / name).read_text(encoding="utf-8")
    return [line for line in text.splitlines() if line and not line.startswith("#")]


def name_of(line):
    return canonicalize_name(Requirement(line).name)


def imported_by(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield node.module.partition(".")[0]


def test_every_requirement_is_pinned_within_its_range():
    wanted = [*lines("requirements.txt"), *(line for extra in EXTRAS.values() for line in extra)]
    pins = [(name_of(line), *Requirement(line).specifier) for line in lines("constraints.txt")]
    for line in wanted:
        versions = [pin.version for name, pin in pins if name == name_of(line)]
        assert versions, f"{line} is not pinned. Run: make constraints"
        assert all(version in Requirement(line).specifier for version in versions), line


def test_a_pin_is_one_version_and_names_no_index_or_path():
    for line in lines("constraints.txt"):
        assert re.fullmatch(r"[\w-]+==[\w.]+( ; [^/\\]+)?", line)
    tools = json.loads((ROOT / "package.json").read_text(encoding="utf-8"))["devDependencies"]
    assert all(re.fullmatch(r"\d+\.\d+\.\d+", version) for version in tools.values())


@pytest.mark.parametrize(("folders", "extra"), [(OURS, []), (["tests"], EXTRAS["dev"])])
def test_whatever_is_imported_directly_is_required(folders, extra):
    required = set(map(name_of, [*lines("requirements.txt"), *extra]))
    files = [path for folder in folders for path in (ROOT / folder).rglob("*.py")]
    modules = {module for path in files for module in imported_by(path)}
    foreign = modules - sys.stdlib_module_names - {*OURS, "tests", "benchmarks", "scripts"}
    providers = packages_distributions()
    assert not {m for m in foreign if required.isdisjoint(map(name_of, providers[m]))}
