"""Rewrites the many ways to print attacks and damage in the one form that is then read."""

import re

_EITHER_COUNT = re.compile(
    r"^([0-9]+) or ([0-9]+)((?: ×)? [a-z]+(?: \((?![^()]* or [0-9])[^()]*\))?)$"
)
_BONUS_LEADS = re.compile(
    r"(?:^|(?<=, )|(?<= or )|(?<= and ))"
    r"([-+][0-9]{1,2}) ([a-z][a-z -]{0,40}?(?: ?[×x] ?[0-9])?)(?= \(| melee|,|$)",
    re.I,
)
_BONUS_APART = re.compile(r"^([-+][0-9]{1,2}), ([a-z][a-z -]{0,40})(?= \([^()]*\)$)", re.I)
_SPACED_BONUS = re.compile(r"(?<=[a-z] [-+]) (?=[0-9]{1,2} (?:melee|ranged|missile|to hit))")
_KIND_BEFORE_BONUS = re.compile(
    r"(?<=[a-z] )(?<!\bor )(?<!\band )(melee|ranged|missile fire) ([-+][0-9]{1,2})\b"
)
_EITHER_WAY = re.compile(r"melee or (?:ranged|missile(?: fire)?)")
_ON_EVERY_BLOW = re.compile(r"^([-+0-9d/]+),? (?:all|each) (?:plus|with|\+) ([a-z ]+)$")
# A module's line ends in remarks with no label, which are about the monster and not its last blow.
_A_REMARK = re.compile(
    r"; (?![^;]*\b(?:save|hit|victim|poison|venom|paraly|drain|diseas))(?:[a-z]+,? ){4}[^;0-9()]*$"
)
_ONLY_DICE = re.compile(
    r"[0-9]*d[0-9]+(?:[-+][0-9]+)?(?:/[0-9]*d[0-9]+(?:[-+][0-9]+)?)*(?= ?\+|$)", re.I
)
_DICE_IN_SQUARES = re.compile(r"(?<=[a-z] )\[([0-9]*d[0-9][^\[\]()]*)\]", re.IGNORECASE)
_PADDING = re.compile(
    r",? (?:\(see [a-z]+\)|see (?:below|above|text))|(?:by )?weapon, usually "
    r"|^- | -$| on (?:a )?(?:natural )?[0-9]+(?:(?: or |[-/])[0-9]+)?| for(?= [0-9])|[\"“”]",
    re.IGNORECASE,
)


def unpadded(attacks: str) -> str:
    """Drops remarks such as `see below`, and writes `1 or 2 claws` as `1 claws or 2 claws`."""
    return _EITHER_COUNT.sub(r"\1\3 or \2\3", _PADDING.sub("", attacks))


def respelled(attacks: str, damage: str) -> tuple[str, str]:
    """The two fields with each bonus after its attack's name, and dice in their usual place."""
    attacks = _BONUS_APART.sub(r"\2 \1 to hit", attacks)
    attacks = _KIND_BEFORE_BONUS.sub(r"\2 \1", _SPACED_BONUS.sub("", attacks))
    attacks = _EITHER_WAY.sub("melee-or-ranged", _BONUS_LEADS.sub(r"\2 \1", attacks))
    damage = _ON_EVERY_BLOW.sub(_on_every_blow, _A_REMARK.sub("", damage))
    if not damage and (dice := _ONLY_DICE.match(attacks)):
        attacks, damage = str(dice[0].count("/") + 1), attacks
    return _DICE_IN_SQUARES.sub(r"(\1)", attacks), damage


def _on_every_blow(damage: re.Match[str]) -> str:
    """Repeats the rider of `1d4/1d6, all plus poison` after each amount."""
    return "/".join(f"{dice} + {damage[2]}" for dice in damage[1].split("/"))
