"""An option means the same in every command, so it is described and completed in one place."""

import inspect
from collections.abc import Callable, Coroutine
from typing import Any, TypeVar

from discord import app_commands

from bot.engine import limits
from cogs.core import suggestions as suggest
from cogs.core.autocomplete import Suggest

Number = app_commands.Range[int, -limits.NUMBER, limits.NUMBER]
Level = app_commands.Range[int, 1, limits.NUMBER]
Option = str | tuple[str, Suggest]
Callback = TypeVar("Callback", bound=Callable[..., Coroutine[Any, Any, None]])

CLASS_LEVEL = "Its level in its class, or its hit dice"
_TARGET = "A name, or several: Goblin 1-4, Ann · me · a side · all except Ann"
ENEMIES_FIRST = (_TARGET, suggest.enemies)
FRIENDS_FIRST = (_TARGET, suggest.friends)
WHERE = ("60 is so far ahead of the party, and -30 behind it. Or a name, or none", suggest.places)
EXTRA_BONUS = "Added to this roll, on top of the saved bonus"
OPEN_TO_ATTACK = (_TARGET, suggest.attack_targets)
AS_THE_ABILITY_AIMS = (_TARGET, suggest.ability_targets)

_OPTIONS: dict[str, Option] = {
    "target": (_TARGET, suggest.targets),
    "actor": (
        "Who does it. By default your character, or for a referee whose turn it is",
        suggest.controlled,
    ),
    "condition": ("Which condition", suggest.conditions),
    "duration": ("3, 1d4 rounds, 2 turns, 1 minute. By default, until removed", suggest.durations),
    "level": "The condition's level, as for Poisoned or Confused",
    "source": ("Who or what it comes from", suggest.actors),
    "detail": ("The sense that is lost, or a note", suggest.details),
    "until": (
        "start of Ann, or end of Ann: as that actor's next turn starts or ends",
        suggest.moments,
    ),
    "save": ("A save each round that ends it: Paralysis, or Resolve 14", suggest.saves),
    "sustained_by": ("Ends when this actor's concentration does", suggest.actors),
    "hp": "Hit points: 14, 7/14 or dice",
    "ac": "Armour class: 6 [13], 13 or 6. In Striker, the TC",
    "bonus": "Attack bonus",
    "damage": "Damage dice of its usual attack, like 1d6+1",
    "weapon": ("Weapons, the usual one first: sword, sling, Frostbrand 1d8+1", suggest.weapons),
    "attacks": "Routines: 2 × claw 1d4, bite 1d6 + poison or breath 2d6",
    "numbers": "Saves, scores, skills: D12 W13 P14 B15 S16, STR 13, Agility +3, morale 7",
    "initiative": "+2 adds to each initiative roll; a bare 20 takes its place",
    "resist": ("Damage types that it takes half of", suggest.damage_types),
    "immune": ("Damage types that it takes none of, and conditions", suggest.damage_types),
    "weak": ("Damage types that it takes double of", suggest.damage_types),
    "traits": "What kind of creature it is, for spells: person, undead, animal",
    "side": ("party, foes, or any other", suggest.sides),
    "distance": WHERE,
    "speed": "Feet that it moves in a round",
    "hidden": "Only referees see it",
    "player": "The player who runs it",
    "amount": "A number or dice",
    "edge": "Advantage or disadvantage from the situation. Conditions apply by themselves",
    "secret": "Only you and the referee see the dice",
    "force": "Referee: ignore conditions this once",
    "rolled": "Referee: what the real dice showed",
    "category": ("The skill's category, such as knowledge in Striker", suggest.categories),
    "class_name": ("A class, which fills in the attack bonus, saves and slots", suggest.classes),
    "spells": ("The spells that it knows: sleep, magic missile", suggest.spell_lists),
    "reset": ("Typed numbers to go by the book again, such as ac, or all", suggest.overrides),
    "say": "A line of narration",
}


def options(**own: Option) -> Callable[[Callback], Callback]:
    """Describes and completes each of a command's options, by its name unless given here."""

    def decorate(callback: Callback) -> Callback:
        described, completed = {}, {}
        for name in list(inspect.signature(callback).parameters)[2:]:
            option = own.get(name) or _OPTIONS[name]
            described[name] = option if isinstance(option, str) else option[0]
            if not isinstance(option, str):
                completed[name] = option[1]
        if "class_name" in described:
            app_commands.rename(class_name="class")(callback)
        app_commands.describe(**described)(callback)
        app_commands.autocomplete(**completed)(callback)
        return callback

    return decorate
