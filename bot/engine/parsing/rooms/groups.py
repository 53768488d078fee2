"""A group of monsters in a room, whose count and printed hit points must agree."""

import re

from msgspec import Struct
from msgspec.structs import replace

from bot.engine.parsing.brackets import masked
from bot.engine.parsing.rooms.counts import (
    read_count,
)
from bot.engine.parsing.statblock.health import read_health
from bot.engine.parsing.statblock.printed import StatBlock
from bot.engine.refusal import Refusal, counted
from bot.engine.text import fold

_POINTS = r"[0-9]{1,5}(?: ?[x×] ?[0-9]{1,3})?"
_LISTED = (
    rf"{_POINTS}(?:(?:,? and |, ?| ?/ ?){_POINTS}(?![0-9]| ?(?!each|hps?\b|hit )[^\W\d])){{0,250}}"
)
HIT_POINTS = re.compile(
    rf"(?i)[,:]? ?\b(?:with )?(?:(?:hps?|hit points)[ :=]*({_LISTED})"
    rf"|({_LISTED}) ?(?:hps?|hit points)\b)"
    r"(?![0-9d])(?: each| ea\.?)?"
)
_EACH_LABELLED = re.compile(
    "(?i)"
    + "|".join(
        rf"\b{one}(?:(?:,? and |, ?| ?/ ?| ){one}){{1,250}}\b"
        for one in ("[0-9]{1,5} ?hp", "hp ?[0-9]{1,5}")
    )
)


class Group(Struct, frozen=True):
    """So many monsters of one kind. Without a `block` they are a saved monster, or the book's."""

    name: str
    count: str = "1"  # or dice
    hp: tuple[int, ...] = ()  # as printed: one for each, or one for all
    block: StatBlock | None = None
    hit_dice: int = 0  # for a monster that comes in several sizes
    is_borrowed: bool = False  # its block is from elsewhere in the key
    remark: str = ""  # the words beside it that nothing was made of


def _fixed(count: str) -> int | None:
    return int(count) if count.isdecimal() else None


def with_points_of(block: StatBlock, group: Group) -> Group:
    if len(block.each_hp) != _fixed(group.count):
        raise Refusal(
            f"Its stat block has hit points for {len(block.each_hp)}, which come instead."
        )
    return replace(group, hp=block.each_hp)


def _as_one_list(found: re.Match[str]) -> str:
    """Rewrites `8hp, 10hp` as `hp 8, 10`."""
    return f"hp {', '.join(re.findall('[0-9]+', found[0]))}"


def with_points_bracketed(text: str) -> str:
    """Puts each list of hit points in round brackets, so that its commas split nothing."""
    text = re.sub(r"\[([^\[\]]*(?i:hp)[^\[\]]*)\]", r"(\1)", text)
    text = _EACH_LABELLED.sub(_as_one_list, text)
    mask = masked(text)

    def bracketed(found: re.Match[str]) -> str:
        return found[0] if mask[found.end() - 1] == "\0" else f" (hp {found[1] or found[2]})"

    return HIT_POINTS.sub(bracketed, text)


def with_count_and_points(
    group: Group, written: str, is_plural: bool, points: re.Match[str] | None
) -> Group:
    """The group with its count and its hit points, which must agree."""
    count = "" if not written or (fold(written) == "the" and is_plural) else read_count(written)
    hp: tuple[int, ...] = ()
    if points:
        listed = re.sub(r" ?/ ?", ", ", points[1] or points[2])
        health = read_health("", listed, _fixed(count) or 0)
        if not health or health.is_average:
            many = counted(_fixed(count) or 1, "monster")
            raise Refusal(f"Those hit points do not fit {many}. Give one for each, or one for all.")
        hp = health.each or (health.hp,)
    if len(hp) > 1 and count and not count.isdecimal():
        raise Refusal("With dice for how many, give one number of hit points for all.")
    if not count and is_plural != (len(hp) > 1):
        raise Refusal("Say how many there are, as a number or dice.")
    return replace(group, count=count or str(len(hp) or 1), hp=hp)
