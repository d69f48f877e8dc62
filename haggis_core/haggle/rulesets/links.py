"""A whole rule set in a link: its file, compressed, in the parameter ``set``."""

import base64
import re
import zlib
from functools import lru_cache

from haggis_core.haggle.rulesets.fields import RuleSetError
from haggis_core.haggle.rulesets.library import built_in_name, rule_set, unswitched
from haggis_core.haggle.rulesets.rules import MAX_FILE, RuleSet

_DAMAGED = "The rule set in it is cut short or damaged. Ask for the link again, or for the file."


@lru_cache(maxsize=4)
def packed(rules: RuleSet) -> str:
    """The set as letters, digits, ``-`` and ``_``. The file inside carries the version."""
    data = zlib.compress(rules.to_toml().encode(), 9)
    return base64.urlsafe_b64encode(data).decode().rstrip("=")


def unpacked(text: str) -> RuleSet:
    """Raises `RuleSetError` for anything that ``packed`` did not make."""
    unpacker = zlib.decompressobj()
    try:
        data = unpacker.decompress(
            base64.urlsafe_b64decode(text[: 2 * MAX_FILE] + "=="), MAX_FILE + 1
        )
    except (ValueError, zlib.error):
        raise RuleSetError(_DAMAGED) from None
    if not unpacker.eof and len(data) <= MAX_FILE:
        raise RuleSetError(_DAMAGED)
    return RuleSet.parse(data.decode(errors="replace"))


def short_name(rules: RuleSet) -> str:
    """The name that stands for this set in a link, if it is built in and has nothing switched."""
    return built_in_name(rules) if rules == unswitched(rules) else ""


def is_link(text: str) -> bool:
    return "#haggle" in text


def from_link(link: str) -> RuleSet:
    """The set that a link to the Haggle lab shows, with its switches. Raises `RuleSetError`."""
    whole = "".join(link[: 3 * MAX_FILE].split())  # mail may have broken it over lines
    params = dict(re.findall(r"[?&;](\w+)=([\w-]*)", whole.partition("#haggle")[2]))
    if not is_link(whole) or (params.get("rules") == "own" and "set" not in params):
        raise RuleSetError("That holds no rule set. In the Haggle lab, press “Copy link”.")
    try:
        rules = (
            unpacked(params["set"])
            if "set" in params
            else rule_set(params.get("rules") or "original")
        )
    except RuleSetError as error:
        raise RuleSetError(f"This link cannot be opened. {error}") from None
    off = map(int, re.findall(r"\d{1,3}", params.get("off", "")))
    on = filter(None, params.get("on", "").split("-"))
    return rules.without(*off).with_rulings(**dict.fromkeys(on, True))
