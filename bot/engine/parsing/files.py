"""Files that users bring: bytes to checked data, with errors that name the key."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

import msgspec
from msgspec import inspect

from bot.engine import limits
from bot.engine.refusal import Refusal, listed

T = TypeVar("T")


def check_size(size: int) -> None:
    if size > limits.FILE_BYTES:
        raise Refusal(f"That file has {size:,} bytes, and the most is {limits.FILE_BYTES:,}.")


def read_text(content: bytes) -> str:
    check_size(len(content))
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise Refusal("That file is not UTF-8 text. Save it as UTF-8 and try again.") from None


def checked(raw: object, shape: type[T], where: str) -> T:
    try:
        return msgspec.convert(raw, shape)
    except msgspec.ValidationError as error:
        problem, _, path = str(error).replace("`", "").partition(" - at $")
        allowed = _allowed(shape, path)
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


def _allowed(shape: type, path: str) -> list[str]:
    """The keys or values that fit at one of msgspec's error paths."""
    node: Any = inspect.type_info(shape)
    for field in re.findall(r"\.(\w+)|\[[^]]*\]", path):
        if field:
            types = {part.encode_name: part.type for part in getattr(node, "fields", ())}
            node = types.get(field)
        else:
            node = getattr(node, "item_type", None) or getattr(node, "value_type", None)
        if isinstance(node, inspect.UnionType):
            node = node.types[0]
    if isinstance(node, inspect.StructType):
        return [part.encode_name for part in node.fields]
    return [str(value) for value in getattr(node, "values", ())]
