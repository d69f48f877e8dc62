"""Of a notebook, only the statements that some names need.

A statement is needed if it gives a needed name its value, or changes that value in place. So the
tournaments, charts and widgets around a bot never run.
"""

import __future__

import ast
import dis
import inspect
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from types import CodeType

_MAGIC = re.compile(r"^([ \t]*)(?:(?:[\w, ]+=\s*)?[%!][A-Za-z%].*|[!?].*|[\w.]+\?\??\s*)$")
_PYTHON_CELL_MAGICS = ("%%time", "%%capture", "%%prun", "%%writefile", "%%file")
_CHANGING_METHODS = {
    *("add", "append", "appendleft", "clear", "discard", "extend", "fill", "fit", "insert"),
    *("pop", "remove", "reverse", "seed", "setdefault", "sort", "subtract", "update"),
}
_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
_DEFINITIONS = (ast.FunctionDef, ast.ClassDef)
_BINDINGS = (*_DEFINITIONS, ast.Assign, ast.AnnAssign, ast.ImportFrom)
_COMPREHENSIONS = ("<listcomp>", "<setcomp>", "<dictcomp>", "<genexpr>")


@dataclass
class _Statement:
    """A statement at the top of a cell, or a whole cell that is not Python."""

    code: CodeType | SyntaxError
    node: ast.stmt | None = None
    sets: set[str] = field(default_factory=set)  # for certain
    changes: set[str] = field(default_factory=set)  # perhaps, or in place
    reads: set[str] = field(default_factory=set)  # as it runs
    reads_later: set[str] = field(default_factory=set)  # when its functions are called


def needed(cells: Mapping[str, str], names: Iterable[str]) -> list[CodeType]:
    """The code to run, in order. Raises the `SyntaxError` of a cell that seems to be needed."""
    statements = [each for label, source in cells.items() for each in _statements(label, source)]
    _find_changes(statements, set(names))
    end = len(statements)
    # A statement, and the moment at which its functions look their names up.
    roots = (index for name in names for index in _sources(statements, name, end))
    # “for bet in (15, 30)” defines no bet.
    waiting = [(index, end) for index in roots if not isinstance(statements[index].node, ast.For)]
    seen = set()
    while waiting:
        index, called = visit = waiting.pop()
        if visit in seen:
            continue
        seen.add(visit)
        for name in statements[index].reads:
            sources = _sources(statements, name, index)
            waiting += [(source, moment) for source in sources for moment in (index, called)]
        for name in statements[index].reads_later:
            waiting += [(source, called) for source in _sources(statements, name, called)]
    codes = []
    for index in sorted({index for index, _ in seen}):
        code = statements[index].code
        if isinstance(code, SyntaxError):
            raise code
        codes.append(code)
    return codes


def _sources(statements: list[_Statement], name: str, before: int) -> Iterator[int]:
    """The statements that make a name what it is at some moment, latest first."""
    for index in reversed(range(before)):
        each = statements[index]
        if name in each.sets or name in each.changes or "*" in each.changes:
            yield index
        if name in each.sets:
            return


def _statements(label: str, source: str) -> list[_Statement]:
    if source.lstrip().startswith("%%") and not source.lstrip().startswith(_PYTHON_CELL_MAGICS):
        return []
    try:
        return [_statement(label, node) for node in _one_by_one(_parse(label, source))]
    except SyntaxError as error:
        defined = re.findall(r"^(?:(?:def|class) +(\w+)|(\w+) *=)", source, re.MULTILINE)
        return [_Statement(error, sets={"".join(match) for match in defined})]


def _one_by_one(cell: ast.Module) -> Iterator[ast.stmt]:
    """Its statements, with ``import a, b`` as two."""
    for node in cell.body:
        if isinstance(node, ast.Import):
            yield from (ast.copy_location(ast.Import([name]), node) for name in node.names)
        else:
            yield node


def _parse(label: str, source: str) -> ast.Module:
    """Each line that Python refuses and that looks like a magic becomes ``pass``."""
    lines = source.split("\n")
    while True:
        try:
            return ast.parse("\n".join(lines), label)
        except SyntaxError as error:
            index = min(error.lineno or 1, len(lines)) - 1
            if not (magic := _MAGIC.match(lines[index])):
                raise
            timed = re.match(r"\s*%time +(.*)", lines[index])
            lines[index] = magic[1] + (timed[1] if timed else "pass")


def _statement(label: str, node: ast.stmt) -> _Statement:
    flags = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT | __future__.annotations.compiler_flag
    code = compile(ast.Module([node], []), label, "exec", flags)
    statement = _Statement(code, node)
    _find_reads(code, statement, later=False)
    stored = {each.argval for each in dis.get_instructions(code) if each.opname == "STORE_NAME"}
    (statement.sets if isinstance(node, _BINDINGS) else statement.changes).update(stored)
    if isinstance(node, ast.ImportFrom) and node.names[0].name == "*":
        statement.changes.add("*")
    return statement


def _find_reads(code: CodeType, statement: _Statement, later: bool) -> None:
    loads = (each for each in dis.get_instructions(code) if "LOAD" in each.opname)
    names = {each.argval for each in loads if "NAME" in each.opname or "GLOBAL" in each.opname}
    (statement.reads_later if later else statement.reads).update(names)
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            called = inner.co_flags & inspect.CO_OPTIMIZED and inner.co_name not in _COMPREHENSIONS
            _find_reads(inner, statement, later or bool(called))


def _find_changes(statements: list[_Statement], wanted: set[str]) -> None:
    """Note what each statement changes in place, itself or by the notebook's own functions."""
    nodes = [each.node for each in statements if each.node]
    every = (inner for node in nodes for inner in ast.walk(node))
    # Trying a bot out is no part of making it.
    functions = {
        f.name: f for f in every if isinstance(f, ast.FunctionDef) and f.name not in wanted
    }
    for each in statements:
        if each.node and not isinstance(each.node, _DEFINITIONS):
            each.changes |= _changed(each.node, functions)


def _changed(node: ast.AST, functions: Mapping[str, ast.FunctionDef]) -> set[str]:
    names = set()
    if isinstance(node, ast.Attribute | ast.Subscript) and not isinstance(node.ctx, ast.Load):
        names.add(_root(node))
    elif isinstance(node, ast.Global):
        names.update(node.names)
    elif isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
        names |= _changed_by_call(node.value, functions)
    for child in ast.iter_child_nodes(node):
        if not isinstance(child, _FUNCTIONS):
            names |= _changed(child, functions)
    return names


def _changed_by_call(call: ast.Call, functions: Mapping[str, ast.FunctionDef]) -> set[str]:
    """For a call whose result is thrown away."""
    is_method = isinstance(call.func, ast.Attribute)
    name = getattr(call.func, "attr" if is_method else "id", "")
    given = [_root(each) for each in ([call.func] if is_method else []) + call.args]
    if function := functions.get(name):
        inside = _changed(function, {key: f for key, f in functions.items() if key != name})
        parameters = [each.arg for each in function.args.args]
        passed = {arg for key, arg in zip(parameters, given, strict=False) if key in inside}
        return passed | inside - set(parameters)
    if name == "shuffle":
        return set(given[-1:])
    return set(given[:1]) if is_method and name in _CHANGING_METHODS else set()


def _root(node: ast.expr) -> str:
    """``table`` for ``table[3].rows``."""
    while isinstance(node, ast.Attribute | ast.Subscript | ast.Call):
        node = node.func if isinstance(node, ast.Call) else node.value
    return getattr(node, "id", "")
