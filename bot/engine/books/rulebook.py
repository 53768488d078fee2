"""What a rulebook is made of. Conditions are data: no Python names one."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated, Literal

from msgspec import Meta, Struct

from bot.engine import limits
from bot.engine.parsing.typed import fold, suggestion
from bot.engine.refusal import Refusal, quoted

Name = Annotated[str, Meta(max_length=limits.NAME)]
Note = Annotated[str, Meta(max_length=limits.NOTE)]
Names = Annotated[tuple[Name, ...], Meta(max_length=limits.SKILLS)]
Notes = Annotated[tuple[Note, ...], Meta(max_length=10)]
DiceText = Annotated[str, Meta(max_length=limits.DICE_TEXT)]
Number = Annotated[int, Meta(ge=-limits.NUMBER, le=limits.NUMBER)]

Kind = Literal["melee", "thrown", "bow", "ranged"]
Critical = Literal["maximum", "doubled", "none"]
Mode = Literal["side", "individual", "off"]
Does = Literal[
    "forbid",
    "gate",
    "fail",
    "hit",
    "advantage",
    "disadvantage",
    "bonus",
    "critical",
    "maximum",
    "remind",
]
OnApply = Literal["drop-held", "end-concentration", "end-links", "put-out"]
Moment = Literal["attacked", "hurt", "healed", "stood", "source-gone"]

# What an effect can be matched against, with the words that a rule card uses for it.
TAGS = {
    "attack": "attacks",
    "check": "checks",
    "save": "saves",
    "morale": "morale rolls",
    "melee": "melee attacks",
    "thrown": "thrown attacks",
    "bow": "bow attacks",
    "ranged": "ranged attacks (guns, crossbows)",
    "main-act": "main-acts (attacks included)",
    "bonus-act": "bonus-acts",
    "re-act": "re-acts",
    "move": "moving",
    "stand": "standing up",
    "speak": "speaking",
    "cast": "casting",
    "concentrate": "concentrating",
    "draw": "drawing a weapon",
    "hand-over": "handing things over",
    "coup-de-grace": "a coup de grace",
    "smother": "smothering",
    "heal": "healing",
    "ignite": "being set alight",
    "weapon": "with a weapon",
    "small": "with a Small weapon",
    "natural": "with a natural weapon",
    "other": "aimed at someone else",
    "related": "directed at its source",
    "sense": "needing a sense",
    "primary-sense": "needing its primary sense",
    "lost-sense": "needing the lost sense",
}
SKILL_TAG = "skill:"


class Data(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    pass


class Effect(Data, frozen=True):
    """Applies to a roll or act with a tag from `when`, one from `only` and none from `unless`."""

    does: Does
    when: Annotated[tuple[Name, ...], Meta(min_length=1, max_length=limits.SKILLS)]
    on: Literal["own", "against"] = "own"
    only: Names = ()
    unless: Names = ()
    amount: Number = 0
    note: Note = ""
    situational: bool = False
    ruling: bool = False


class Condition(Data, frozen=True):
    label: Name = ""
    book: Name = ""
    icon: Annotated[str, Meta(max_length=8)] = ""
    aliases: Names = ()
    implies: Names = ()
    leaves: Names = ()
    replaces: Names = ()
    effects: Annotated[tuple[Effect, ...], Meta(max_length=20)] = ()
    on_apply: Annotated[tuple[OnApply, ...], Meta(max_length=4)] = ()
    ends_when: Annotated[tuple[Moment, ...], Meta(max_length=5)] = ()
    offer_end_when: Annotated[tuple[Moment, ...], Meta(max_length=5)] = ()
    end_button: Name = ""
    linked: bool = False
    out_of_play: bool = False
    referee_only: bool = False
    levelled: bool = False
    level_durations: Names = ()
    mishap: Name = ""
    sense: Name = ""
    details: Names = ()
    damage_each_round: DiceText = ""
    healing_each_round: DiceText = ""
    notes: Notes = ()
    rulings: Notes = ()

    @property
    def lingers(self) -> bool:
        return bool(self.damage_each_round or self.healing_each_round)


class Weapon(Data, frozen=True):
    name: Name = ""
    damage: DiceText = ""
    kind: Kind = "melee"
    bonus: Number = 0
    small: bool = False
    natural: bool = False
    ignites: bool = False
    note: Note = ""


Sides = Annotated[int, Meta(ge=2, le=100)]
LadderSteps = Annotated[int, Meta(ge=-10, le=10)]


class FireRules(Data, frozen=True):
    label: Name
    aliases: Names
    damage_type: Name
    ladder: Annotated[tuple[Sides, ...], Meta(min_length=1, max_length=10)]
    start: Sides
    spread: Annotated[tuple[LadderSteps, ...], Meta(min_length=2, max_length=20)]
    notes: Notes = ()
    rulings: Notes = ()

    def stepped(self, die: int, steps: int) -> int:
        """The die so many steps along the ladder; 0 is out."""
        rung = self.ladder.index(die) + steps
        return self.ladder[min(rung, len(self.ladder) - 1)] if rung >= 0 else 0

    def is_named(self, typed: str) -> bool:
        return fold(typed) in (fold(self.label), *self.aliases)


class Skill(Data, frozen=True):
    label: Name
    aliases: Names = ()
    rolled_as: Literal["save", "check", "both"] = "both"
    needs_primary_sense: bool = False


class System(Data, frozen=True):
    """How a book rolls and keeps time."""

    title: str
    credit: str
    # "scores": an actor's number is the one to beat. "bonuses": it is added to the d20.
    numbers: Literal["scores", "bonuses"]
    open_skills: bool
    armour: str
    descending_armour: bool
    damage: str
    critical: Critical
    initiative: Mode
    initiative_die: int
    initiative_each_round: bool
    seconds: dict[str, int]
    rulings: tuple[str, ...] = ()


class Roles(Data, frozen=True):
    """The conditions and words that the engine needs by their job."""

    character_at_zero: str
    monster_at_zero: str
    killed: str
    unarmed: str
    natural_weapons: tuple[str, ...]
    senses: dict[str, str]
    mishap_die: int


@dataclass(frozen=True, eq=False, slots=True)
class Book:
    """One table's rules: its own conditions, and those that it borrows."""

    name: str
    system: System
    roles: Roles
    fire: FireRules
    conditions: dict[str, Condition]
    spellings: dict[str, str]
    closures: dict[str, tuple[str, ...]]  # a condition, then all that it implies
    weapons: dict[str, Weapon]
    skills: dict[str, Skill]
    credits: dict[str, str]
    borrowed: frozenset[str]
    fire_from: str  # the book that fire is borrowed from, if it is
    out_of_play: frozenset[str]
    lingering: frozenset[str]  # conditions that hurt or heal each round

    def condition_named(self, typed: str, also: Iterable[str] = ()) -> str:
        key = self.spellings.get(fold(typed))
        if key is None:
            labels = [*(rule.label for rule in self.conditions.values()), self.fire.label, *also]
            hint = suggestion(typed, labels, "Pick one from the list, or use /condition custom.")
            raise Refusal(f"There is no condition called {quoted(typed)}. {hint}")
        return key

    def own_first(self) -> list[Condition]:
        """Every condition, in the order in which lists offer them."""
        keys = sorted(self.conditions, key=lambda key: (key in self.borrowed, key))
        return [self.conditions[key] for key in keys]

    def skill_label(self, key: str) -> str:
        return self.skills[key].label if key in self.skills else key.title()

    def sense(self, typed: str) -> str:
        return self.roles.senses.get(fold(typed), fold(typed))
