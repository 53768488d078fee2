"""What a condition or an ability does for as long as it is there. One class for each kind."""

from typing import ClassVar, Literal

from bot.engine.model.data import (
    Amount,
    Count,
    Data,
    Label,
    Name,
    Names,
    Note,
    Number,
    Sentence,
    SomeNames,
)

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
    "damage",
    "double",
    "halve",
    "armour",
    "minimum",
    "magic",
    "twice",
    "speed",
    "extra speed",
    "double speed",
    "half speed",
    "top speed",
]

SPEED_KINDS: tuple[Does, ...] = ("speed", "extra speed", "double speed", "half speed", "top speed")

# The tags that the engine itself puts on rolls and acts, with the words for a rule card.
# A book adds its own under [tags]: those of its acts, and words such as "poison".
TAGS = {
    "attack": "attacks",
    "check": "checks",
    "save": "saves",
    "initiative": "initiative rolls",
    "melee": "melee attacks",
    "thrown": "thrown attacks",
    "bow": "bow attacks",
    "ranged": "ranged attacks (guns, crossbows)",
    "main-act": "actions (attacks included)",
    "bonus-act": "minor actions",
    "re-act": "reactions",
    "all-attack": "joining in All attack",
    "move": "moving",
    "approach": "coming closer",
    "stand": "standing up",
    "explore": "exploring",
    "travel": "overland travel",
    "run": "running in a pursuit",
    "cast": "casting",
    "magic-item": "using magic items",
    "concentrate": "concentrating",
    "smother": "smothering",
    "heal": "healing",
    "ignite": "being set alight",
    "weapon": "with a weapon",
    "small": "with a Small weapon",
    "natural": "with a natural weapon",
    "listed": "with a weapon as the book lists it",
    "other-weapon": "with another weapon than the one that its detail names",
    "harmful": "hostile spells or abilities",
    "reach": "spells and abilities",
    "touch": "by touch",
    "magic": "of magic",
    "spell": "of a spell",
    "silver": "of silver",
    "other": "aimed at someone else",
    "related": "directed at its source",
    "sense": "needing a sense",
    "primary-sense": "needing its primary sense",
    "lost-sense": "needing the lost sense",
    "close": "attacks from within 5 feet",
    "distant": "attacks from beyond 5 feet",
    "unplaced": "attacks where there are no places",
    # An attack has these only if both parties have a place.
    "flanked": "a friend beside the target",
    "point-blank": "target in reach",
    "short-range": "short range",
    "long-range": "long range",
    "crowded": "an enemy in reach",
}
SKILL_TAG = "skill:"  # skill:breath is on a roll of that skill
WEAPON_TAG = "weapon:"  # weapon:mace is on an attack with a weapon of that name
VERSUS_TAG = "versus:"  # versus:undead is on a roll whose other party has that trait
DETAIL_TAG = "detail:"  # detail:by a potion, as a condition with that detail is gained or lost
BEARER_TAG = "bearer:"  # bearer:blinded is on any roll, for the effects of one with that trait
SCORE_OF = "score:"  # score:strength is the score itself, where strength is its modifier
ESCAPE_FROM = "escape:"  # escape:restrained is the number to break free of that condition
MARKED_TAG = "marked:"  # marked:prone, if the other party is so from this condition's source
# Traits that change from moment to moment, so that an actor's profile cannot rule them out.
PASSING_TRAITS = ("wounded", "under half", "bolstered", "burning", "placed", "concentrating")
# Words before a type of damage that say what it must be, or must not be, dealt with.
QUALIFIERS = {
    "magic": ("magic", True),
    "magical": ("magic", True),
    "nonmagical": ("magic", False),
    "silver": ("silver", True),
    "unsilvered": ("silver", False),
}


def split_qualifiers(words: str) -> tuple[list[tuple[str, bool]], str]:
    """What the qualifying words demand, and the name that is left without them."""
    parts = words.split()
    rest = " ".join(word for word in parts if word not in QUALIFIERS)
    return [QUALIFIERS[word] for word in parts if word in QUALIFIERS], rest


class RollEffect(Data, frozen=True, kw_only=True, tag_field="does"):
    """Applies to a roll or act with a tag from `when`, one from `only` and none from `unless`.

    `on` says whose roll: the bearer's own, or one aimed against the bearer.
    """

    kind: ClassVar[Does]
    when: SomeNames
    on: Literal["own", "against"] = "own"
    only: Names = ()
    unless: Names = ()
    note: Note = ""
    from_level: Count = 0  # it starts at this level of its condition
    situational: bool = False  # /condition toggle suspends it
    ruling: bool = False  # the rule card marks it as the bot's own


class Forbid(RollEffect, frozen=True, kw_only=True, tag="forbid"):
    """The act is refused."""

    kind = "forbid"


class Gate(RollEffect, frozen=True, kw_only=True, tag="gate"):
    """The actor must first roll over the condition's level, once a round."""

    kind = "gate"


class Fail(RollEffect, frozen=True, kw_only=True, tag="fail"):
    """The roll fails with no dice."""

    kind = "fail"


class Hit(RollEffect, frozen=True, kw_only=True, tag="hit"):
    """The attack hits, or the save or check passes, with no dice."""

    kind = "hit"


class Advantage(RollEffect, frozen=True, kw_only=True, tag="advantage"):
    """The dice are rolled twice, and the better result stands."""

    kind = "advantage"


class Disadvantage(RollEffect, frozen=True, kw_only=True, tag="disadvantage"):
    """The dice are rolled twice, and the worse result stands."""

    kind = "disadvantage"


class Bonus(RollEffect, frozen=True, kw_only=True, tag="bonus"):
    """The amount, which may be negative or dice, is added to the roll."""

    kind = "bonus"
    amount: Amount


class Critical(RollEffect, frozen=True, kw_only=True, tag="critical"):
    """Any hit is a critical."""

    kind = "critical"


class Maximum(RollEffect, frozen=True, kw_only=True, tag="maximum"):
    """A hit deals the most that its dice can show. Against `heal`, healing gives its most."""

    kind = "maximum"


class Reminder(RollEffect, frozen=True, kw_only=True, tag="remind"):
    """The note is shown beside the roll or act."""

    kind = "remind"
    note: Sentence


class ExtraDamage(RollEffect, frozen=True, kw_only=True, tag="damage"):
    """The amount, which may be negative or dice, is added to a hit's damage."""

    kind = "damage"
    amount: Amount
    instead_of: Names = ()  # conditions whose own damage it takes the place of


class Double(RollEffect, frozen=True, kw_only=True, tag="double"):
    """A hit deals twice its damage."""

    kind = "double"


class Halve(RollEffect, frozen=True, kw_only=True, tag="halve"):
    """A hit deals half its damage."""

    kind = "halve"


class Armour(RollEffect, frozen=True, kw_only=True, tag="armour"):
    """The bearer's ascending armour class is at least the amount."""

    kind = "armour"
    amount: Amount
    on: Literal["own", "against"] = "against"
    plus_magic: bool = False  # what conditions and magic items add to armour class goes on top


class Minimum(RollEffect, frozen=True, kw_only=True, tag="minimum"):
    """Dice that are taken off a hit's damage do not bring it below the amount."""

    kind = "minimum"
    amount: Count


class Magic(RollEffect, frozen=True, kw_only=True, tag="magic"):
    """A hit's damage counts as magic, and as any `type` of damage too."""

    kind = "magic"
    type: Name = ""


class Twice(RollEffect, frozen=True, kw_only=True, tag="twice"):
    """The attacker's first routine of a round is made twice, if it has a single target."""

    kind = "twice"
    on: Literal["own"] = "own"


class SpeedEffect(RollEffect, frozen=True, kw_only=True):
    """Changes how far its bearer moves in a round."""

    when: SomeNames = ("move",)
    on: Literal["own"] = "own"


class Speed(SpeedEffect, frozen=True, kw_only=True, tag="speed"):
    """The amount is the bearer's speed, in place of its own."""

    kind = "speed"
    amount: Count


class ExtraSpeed(SpeedEffect, frozen=True, kw_only=True, tag="extra speed"):
    """The amount, which may be negative, is added to the bearer's speed."""

    kind = "extra speed"
    amount: Number


class DoubleSpeed(SpeedEffect, frozen=True, kw_only=True, tag="double speed"):
    """The bearer's speed is doubled. Several of these double it only once."""

    kind = "double speed"


class HalfSpeed(SpeedEffect, frozen=True, kw_only=True, tag="half speed"):
    """The bearer's speed is halved."""

    kind = "half speed"


class TopSpeed(SpeedEffect, frozen=True, kw_only=True, tag="top speed"):
    """The bearer's speed is at most the amount, whatever hastens it."""

    kind = "top speed"
    amount: Count


class Defence(Data, frozen=True, kw_only=True, tag_field="does"):
    """Changes the damage of the types in `to`. "all" is every type.

    It does nothing against damage that has a tag from `unless`, such as natural or skill:breath.
    """

    to: SomeNames
    ruling: bool = False
    unless: Names = ()


class Immune(Defence, frozen=True, kw_only=True, tag="immune"):
    """No damage of these types. It also keeps off conditions and abilities of these names."""


class Resist(Defence, frozen=True, kw_only=True, tag="resist"):
    """Half damage, rounded down."""


class Weak(Defence, frozen=True, kw_only=True, tag="weak"):
    """Double damage."""


class EachDie(Defence, frozen=True, kw_only=True, tag="each die"):
    """The amount, which may be negative, is added to each die of damage. No die goes below 1."""

    amount: Number


# The numbers of a sheet that an effect can change, besides the book's skills.
SHEET_NUMBERS = AC, ATTACK, INITIATIVE, LEVEL, MAX_HP = (
    "ac",
    "attack",
    "initiative",
    "level",
    "max hp",
)


class NumberEffect(Data, frozen=True, kw_only=True, tag_field="does"):
    """Changes a number on its bearer's sheet: one of SHEET_NUMBERS, or a skill."""

    number: Label
    amount: Amount
    from_level: Count = 0  # it starts at this level of its condition
    ruling: bool = False


class SetNumber(NumberEffect, frozen=True, kw_only=True, tag="set"):
    """The amount takes the place of the bearer's own number. Of several, the highest does."""

    alone: bool = False  # no gear or ability adds to it


class AddToNumber(NumberEffect, frozen=True, kw_only=True, tag="add"):
    """The amount, which may be negative, is added to the number."""


class DivideNumber(NumberEffect, frozen=True, kw_only=True, tag="divide"):
    """The number, with all else that changes it, is divided by the amount and rounded down."""


AnyRollEffect = (
    Forbid
    | Gate
    | Fail
    | Hit
    | Advantage
    | Disadvantage
    | Bonus
    | Critical
    | Maximum
    | Reminder
    | ExtraDamage
    | Double
    | Halve
    | Armour
    | Minimum
    | Magic
    | Twice
    | Speed
    | ExtraSpeed
    | DoubleSpeed
    | HalfSpeed
    | TopSpeed
)
RangeEffect = Forbid | Advantage | Disadvantage | Bonus
Effect = AnyRollEffect | Immune | Resist | Weak | EachDie | SetNumber | AddToNumber | DivideNumber
