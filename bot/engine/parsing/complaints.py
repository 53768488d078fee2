"""Words what is wrong with a file's key or value, for someone who does not program."""

import re
from collections.abc import Collection
from difflib import get_close_matches
from functools import cache
from typing import Any

from msgspec import inspect

from bot.engine import limits
from bot.engine.refusal import listed, quoted
from bot.engine.text import fold

_FEW_WORDS = 8  # a refusal lists so many allowed words in full
# msgspec's names for the kinds of value, in plain words.
_KINDS = {
    "str": "text in quotes",
    "int": "a whole number",
    "float": "a number with a point",
    "bool": "true or false",
    "array": "a list in square brackets",
    "object": "a table of keys",
    "null": "empty",
    "bytes": "packed text",
}
# msgspec's other complaints. The first pattern that fits gives the plain words.
_COMPLAINTS = {
    r"Object missing required field `(.*)`": r"the key \1 is missing",
    r"Expected `\w+` of length >= 1": "this cannot be empty",
    r"Expected `str` of length <= (\d+)": r"this can be \1 characters at most",
    r"Expected `\w+` of length >= (\d+)": r"this needs at least \1 entries",
    r"Expected `\w+` of length <= (\d+)": r"this can have \1 entries at most",
    r"Expected `array` of length (\d+).*": r"this needs exactly \1 entries",
    r"Expected `int` >= (.*)": r"this must be \1 or more",
    r"Expected `int` <= (.*)": r"this can be \1 at most",
}
_type_info = cache(inspect.type_info)


def plainly(problem: str, shape: type, path: str) -> str:
    """One of msgspec's errors as a sentence for someone who does not program."""
    if unknown := re.fullmatch(r"(?s)Object contains unknown field `(.*)`", problem):
        # The error does not say which kind of step or effect it was, so another kind may have it.
        keys = _keys(shape, path)
        if unknown[1] in keys:
            return f"the key {unknown[1]} does not go with this kind of step or effect."
        return no_such("key", unknown[1], keys)
    if invalid := re.fullmatch(r"""(?s)Invalid (?:enum )?value ['"]?(.*?)['"]?""", problem):
        return no_such("choice", invalid[1], _values(shape, path))
    if kinds := re.fullmatch(r"Expected `(.*)`, got `(.*)`", problem):
        allowed = kinds[1].removesuffix(" | null").split(" | ")
        wanted = listed((_KINDS.get(kind, kind) for kind in allowed), "or")
        return f"this must be {wanted}, but it is {_KINDS.get(kinds[2], f'a {kinds[2]}')}."
    for pattern, words in _COMPLAINTS.items():
        if found := re.fullmatch(pattern, problem):
            return f"{found.expand(words)}."
    return f"this cannot be read ({problem[:200]})."


def no_such(what: str, name: str, known: Collection[str]) -> str:
    """Says that a word is unknown, with the three nearest to it, or all if they are few."""
    words, typed = list(dict.fromkeys(known)), fold(name[: limits.NAME])
    if near := get_close_matches(typed, words, 3, 0.7):
        advice = f" Did you mean {listed(near, 'or')}?"
    elif len(words) > _FEW_WORDS:
        advice = f" The nearest are {listed(get_close_matches(typed, words, 3, 0))}."
    else:
        advice = f" Allowed there: {listed(words, 'or')}." if words else ""
    return f"there is no {what} {quoted(name)}.{advice}"


def _types_at(shape: type, path: str) -> list[Any]:
    """The types that fit at one of msgspec's error paths."""
    nodes = _members(_type_info(shape))
    for field in re.findall(r"\.(\w+)|\[[^]]*\]", path):
        if tags := [node.tag for node in nodes if getattr(node, "tag_field", None) == field]:
            return [inspect.LiteralType(tuple(tags))]
        nodes = [member for node in nodes for member in _inside(node, field)]
    return nodes


def _keys(shape: type, path: str) -> list[str]:
    nodes = _types_at(shape, path)
    return [part.encode_name for node in nodes for part in getattr(node, "fields", ())]


def _values(shape: type, path: str) -> list[str]:
    nodes = _types_at(shape, path)
    nodes += [member for node in nodes for member in _members(getattr(node, "key_type", None))]
    return [str(value) for node in nodes for value in getattr(node, "values", ()) if value]


def _inside(node: Any, field: str) -> list[Any]:
    """The types of one field of a struct, or with no field those of a list's or table's items."""
    if field:
        found = [part.type for part in getattr(node, "fields", ()) if part.encode_name == field]
    else:
        found = [getattr(node, "item_type", None) or getattr(node, "value_type", None)]
    return [member for each in found for member in _members(each)]


def _members(node: Any) -> list[Any]:
    return list(node.types) if isinstance(node, inspect.UnionType) else [node]
