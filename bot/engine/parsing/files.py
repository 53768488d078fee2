"""Files that users bring: bytes to checked data, with errors that name the key."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any, TypeVar

import msgspec
from msgspec import inspect

from bot.engine import limits
from bot.engine.refusal import Refusal, listed

T = TypeVar("T")
LARGEST = 10**15


def check_size(size: int) -> None:
    if size > limits.FILE_BYTES:
        raise Refusal(f"That file has {size:,} bytes, and the most is {limits.FILE_BYTES:,}.")


def read_text(content: bytes) -> str:
    check_size(len(content))
    try:
        text = content.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise Refusal("That file is not UTF-8 text. Save it as UTF-8 and try again.") from None
    # A file that went through a Discord message comes back inside a code fence.
    fenced = re.fullmatch(r"(?s)```\w*\r?\n(.*)```", text.strip())
    return "\n" + fenced[1] if fenced else text


def check_shape(raw: object, where: str = "", depth: int = 0) -> None:
    """Refuses the nesting and the numbers that no stored value could hold, wherever they are."""
    if depth > limits.FILE_DEPTH:
        raise Refusal(f"At {where[:100]}: a file nests {limits.FILE_DEPTH} deep at most.")
    if isinstance(raw, dict):
        for key, value in raw.items():
            check_shape(value, f"{where}.{key}".lstrip("."), depth + 1)
    elif isinstance(raw, list):
        for value in raw:
            check_shape(value, where, depth + 1)
    elif isinstance(raw, int) and abs(raw) > LARGEST:
        raise Refusal(f"At {where[:100]}: that number is too large.")


def checked(raw: object, shape: type[T], where: str) -> T:
    try:
        return msgspec.convert(raw, shape)
    except msgspec.ValidationError as error:
        problem, _, path = str(error).replace("`", "").partition(" - at $")
        allowed = _allowed(shape, path, problem)
        hint = f" Allowed there: {listed(allowed, 'or')}." if allowed else ""
        key = (where + path[:200]).strip(".") or "the top of the file"
        raise Refusal(f"At {key}: {problem[:200]}.{hint}") from None


@contextmanager
def at(where: str) -> Iterator[None]:
    """Says where in a file a refusal arose."""
    try:
        yield
    except Refusal as refusal:
        raise Refusal(f"At {where}: {refusal}") from None


def _allowed(shape: type, path: str, problem: str) -> list[str]:
    """The keys or values that fit at one of msgspec's error paths."""
    nodes = _members(_type_info(shape))
    for field in re.findall(r"\.(\w+)|\[[^]]*\]", path):
        tags = [node.tag for node in nodes if getattr(node, "tag_field", None) == field]
        if tags:
            return tags
        nodes = [member for node in nodes for member in _inside(node, field)]
    structs = [node for node in nodes if isinstance(node, inspect.StructType)]
    if structs and "missing" not in problem:
        keys = [[part.encode_name for part in node.fields] for node in structs]
        return keys[0] if len(keys) == 1 else []
    return [str(value) for node in nodes for value in getattr(node, "values", ())]


_type_info = cache(inspect.type_info)


def _inside(node: Any, field: str) -> list[Any]:
    """The types of one field of a struct, or with no field those of a list's or table's items."""
    if field:
        found = [part.type for part in getattr(node, "fields", ()) if part.encode_name == field]
    else:
        found = [getattr(node, "item_type", None) or getattr(node, "value_type", None)]
    return [member for each in found for member in _members(each)]


def _members(node: Any) -> list[Any]:
    return list(node.types) if isinstance(node, inspect.UnionType) else [node]
