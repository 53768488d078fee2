"""Parts of invented stat blocks, and what tests read off a pasted one."""

from bot.engine.model import events as ev
from bot.engine.parsing.statblock.reading import read_blocks
from tests.support.fight import Fight

FIFTH = "Armor Class 12\nHit Points 9 (2d8)\nSpeed 30 ft.\nChallenge 1 (200 XP)\n"
OLD = "Newt: AC 7 [12], HD 2, THAC0 18, ML 8, "


def report(text, book="ose"):
    (pasted,) = Fight(book).paste(text).events(ev.Pasted)
    return " ".join(pasted.left_out)


BITE = "Melee Weapon Attack: +3 to hit, reach 5 ft., one target. Hit: 3 (1d6) slashing damage."
LINES = [
    "Newt",
    "Armor Class: 7",
    "Hit Dice: 2 (9hp)",
    "Movement: 120' (40')",
    "Attacks: 2 claws, 1 bite",
    "Damage: 1d4/1d4/1d8",
    "Save As: Fighter 2",
    "Morale: 8",
    "XP: 20",
    "",
    "It is green.",
]


def sheets(text, book="ose"):
    fight = Fight(book)
    fight.paste(text)
    return [actor.sheet for actor in fight.encounter.actors.values()]


def one(text):
    (block,) = read_blocks(text)
    return block


def blows(block):
    return [
        [(each.count, each.name, each.damage) for each in routine] for routine in block.routines
    ]
