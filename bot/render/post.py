"""A message before it meets Discord. Buttons are custom ids and nothing more.

Old messages keep their ids for ever, so a verb's arguments can be added to but never changed.
"""

from enum import IntEnum
from typing import Literal

from msgspec import Struct

from bot.render.text import safe

PREFIX = "ew"
DIE = "🎲"


class Colour(IntEnum):
    PLAY = 0x5865F2
    FIRE = 0xE8590C
    QUIET = 0x80848E
    REFUSED = 0xDA373C


class Button(Struct, frozen=True):
    label: str
    id: str
    emoji: str | None = None
    style: Literal["primary", "secondary", "danger"] = "secondary"


class Menu(Struct, frozen=True):
    placeholder: str
    id: str
    choices: tuple[tuple[str, str], ...]  # (value, label)


class Post(Struct, frozen=True):
    lines: list[str]
    controls: tuple[Button | Menu, ...] = ()
    colour: Colour = Colour.QUIET
    pings: tuple[int, ...] = ()
    file: tuple[str, bytes] | None = None

    @property
    def has_reroll(self) -> bool:
        return any(isinstance(each, Button) and each.emoji == DIE for each in self.controls)


def custom_id(verb: str, *arguments: object) -> str:
    return ":".join(map(str, (PREFIX, verb, *arguments)))


def note(text: str) -> Post:
    """Plain words, which may hold a user's."""
    return Post([safe(text)])


def refused(text: str, controls: tuple[Button | Menu, ...] = ()) -> Post:
    return Post([safe(text)], controls, Colour.REFUSED)
