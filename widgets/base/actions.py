"""Marks the methods that a page may call, and checks what the page sends to them."""

import inspect
from collections.abc import Callable, Mapping
from types import UnionType
from typing import Any, TypeVar, get_args, get_origin

from haggis_core.errors import Refusal
from haggis_core.text import whole_number

Method = TypeVar("Method", bound=Callable[..., None])

_UNKNOWN = "The page sent something that this screen does not understand. Reload it."


def action(method: Method) -> Method:
    """Let the page call this method. Its annotations say what the page may send."""
    method.__dict__["page_signature"] = inspect.signature(method, eval_str=True)
    return method


def bind(owners: Mapping[str, object], name: object, arguments: object) -> Callable[[], None]:
    """The call that a message asks for. A visitor can send anything, so all of it is checked."""
    part, _, verb = str(name).rpartition(".")
    owner = owners.get(part)
    method = getattr(type(owner), verb, None)
    signature: inspect.Signature | None = getattr(method, "page_signature", None)
    if method is None or signature is None or not isinstance(arguments, Mapping):
        raise Refusal(_UNKNOWN)
    try:
        signature.bind(owner, **arguments)
    except TypeError:
        raise Refusal(_UNKNOWN) from None
    rest = [p for p in signature.parameters.values() if p.kind is p.VAR_KEYWORD]
    checked = {
        key: _convert(key, value, (signature.parameters.get(key) or rest[0]).annotation)
        for key, value in arguments.items()
    }
    return lambda: method(owner, **checked)


def _convert(name: str, value: Any, kind: Any) -> Any:
    """Give ``value`` the annotated type. Forms send numbers as text, and blank for ``None``."""
    if type(value).__name__ == "JsNull":  # how Pyodide passes JavaScript's null
        value = None
    if isinstance(kind, UnionType):
        blank = value is None or (value == "" and str not in get_args(kind))
        if blank and type(None) in get_args(kind):
            return None
        kind = next((each for each in get_args(kind) if type(value) is each), get_args(kind)[0])
    if kind is int and isinstance(value, str):
        return whole_number(value, name.replace("_", " "))
    if kind is float and type(value) is int:
        return float(value)
    if type(value) is not (get_origin(kind) or kind):
        raise Refusal(_UNKNOWN)
    if get_origin(kind) is list:
        return [_convert(name, item, get_args(kind)[0]) for item in value]
    if get_origin(kind) is dict:
        return {key: _convert(key, item, get_args(kind)[1]) for key, item in value.items()}
    return value
