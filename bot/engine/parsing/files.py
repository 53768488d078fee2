"""Files that users bring: bytes to checked data, with errors that name the key."""

import re
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import TypeVar

import msgspec

from bot.engine import limits
from bot.engine.parsing.complaints import no_such, plainly
from bot.engine.refusal import Refusal

T = TypeVar("T")
LARGEST = 10**15
_MOST_MISTAKES = 5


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
        return msgspec.convert(raw, shape, str_keys=True)
    except msgspec.ValidationError as error:
        problem, _, place = str(error).partition(" - at `")
        path = place.partition("$")[2].rstrip("`")
        key = (where + path[:200]).replace("[...]", "").strip(".") or "the top of the file"
        name = "a name in it is wrong: " if place.startswith("key") else ""
        raise Refusal(f"At {key}: {name}{plainly(problem, shape, path)}") from None


def need_among(name: str, known: Collection[str], what: str) -> None:
    if name not in known:
        raise Refusal(no_such(what, name, known))


@contextmanager
def at(where: str) -> Iterator[None]:
    """Says where in a file a refusal arose."""
    try:
        yield
    except Refusal as refusal:
        raise Refusal(f"At {where}: {refusal}") from None


class Mistakes:
    """Gathers the refusals of a file's separate entries, so that one upload shows several."""

    def __init__(self) -> None:
        self.found: list[str] = []

    @contextmanager
    def noted(self) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            self.found.append(str(refusal))
            if len(self.found) == _MOST_MISTAKES:
                self.refuse_if_any()

    def refuse_if_any(self) -> None:
        if self.found:
            raise Refusal("\n".join(self.found)) from None
