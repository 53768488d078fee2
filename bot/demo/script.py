"""A short fight through the real commands, printed."""

from random import Random
from textwrap import indent

import discord

from bot.demo.table import OPENING, Line, sample_table
from bot.render.text import unmarked

FIGHT: list[Line] = [
    ("Ann", "attack", {"target": "Goblin 2"}),
    ("Referee", "attack", {"actor": "Goblin 1", "target": "Ann"}),
    ("Referee", "attack", {"actor": "Goblin 3", "target": "Ann"}),
    ("Referee", "tick", {}),
    ("Bo", "fire smother", {}),
    ("Referee", "damage", {"target": "Ann", "amount": "40"}),
    ("Referee", "undo", {}),
    ("Ann", "save", {"skill": "Breath", "actor": "foes", "damage": "2d6 fire", "half": True}),
    ("Referee", "tick", {}),
    ("Referee", "encounter end", {}),
]


class SeededDice:
    def __init__(self, seed: int) -> None:
        self._random = Random(seed)

    def roll(self, sides: int) -> int:
        return self._random.randint(1, sides)


async def play() -> None:
    async with sample_table(SeededDice(5)) as table:
        for who, command, options in (*OPENING, *FIGHT):
            print(f"{who}: /{command}", *(f"{name}:{value}" for name, value in options.items()))
            answer = (await table.type(who, command, **options)).response
            assert answer
            _print(answer.message, f"(only {who} sees) " if answer.ephemeral else "")


def _print(message: discord.Message, note: str) -> None:
    items = discord.ui.LayoutView.from_message(message).walk_children()
    text = "\n".join(item.content for item in items if isinstance(item, discord.ui.TextDisplay))
    print(indent(unmarked(note + text), "    "), end="\n\n")
