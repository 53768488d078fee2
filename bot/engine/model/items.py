"""What a book says of items, coins and loads."""

from typing import Annotated, Literal

from msgspec import Meta, field

from bot.engine.model.abilities import Abilities, Effects
from bot.engine.model.data import (
    Count,
    Data,
    DiceText,
    HitPoints,
    Label,
    Name,
    Names,
    Note,
    Number,
    Positive,
)

Hands = Annotated[int, Meta(ge=0, le=2)]
Weight = Annotated[float, Meta(ge=0, le=99_999)]


class Item(Data, frozen=True, kw_only=True):
    """A kind of thing that can be carried.

    Its tags, effects and abilities are its bearer's while it is held or worn. One that needs no
    hand and is not worn gives them while it is carried.
    """

    name: Name = ""  # of one, as it stands inside a sentence
    plural: Name = ""  # by default, the name with an s
    bare: bool = False  # a sentence puts no "a" before one
    aliases: Names = ()
    text: Note = ""
    price: Name = ""  # of a bundle, such as "5 gp"
    bundle: Positive = 1  # how many are sold together, and are meant by a plural with no number
    # Words by which lists count it, each with how many it holds, such as week = 7.
    units: Annotated[dict[Label, Positive], Meta(max_length=20)] = field(default_factory=dict)
    feet: Count = 0  # the length of one
    weight: Weight = 0  # of one, in the unit of the book's [load]
    magic_weight: Weight | None = None  # of one with a plus, if that differs
    treasure: bool = False  # it weighs as treasure does, and does not begin the keeping of gear
    hands: Hands = 0
    worn: Name = ""  # where
    armour: Number = 0  # what it adds to ascending armour class
    unguarded: Names = ()  # its bearer's traits, such as fleeing, with which that does not count
    not_for: Names = ()  # the traits and classes of those who do not put it on unasked
    weapon: Name = ""  # the book's weapon that it is
    grips: Names = ()  # other weapons of the book that it can be used as, such as in two hands
    counter: Name = ""  # that shows how many are carried, and spends them
    consumed: bool = False  # throwing it, or using one of its abilities, uses one up
    tags: Names = ()  # traits of its bearer, such as heavy armour
    effects: Effects = ()
    abilities: Abilities = ()
    look: Name = ""  # makes it magic: what it plainly is until it is revealed, such as "potion"
    cursed: bool = False
    plus: Number = 0  # the enchantment that one always has
    charges: DiceText = ""  # rolled when one is found
    worn_at_once: Positive = 1  # how many things its place takes, such as two rings
    shot_as: Name = ""  # the ammunition in whose place it can be shot, such as arrows
    qualities: Names = ()  # the tags that it gives such a shot, such as silver
    sustains: bool = False  # what its steps give its bearer ends as it is parted with or taken off
    returns_to: Names = ()  # the traits of those to whom it flies back when they throw it
    waits: Names = ()  # the conditions that time its next use, and pass to whoever has it next

    @property
    def is_readied(self) -> bool:
        """Whether it must be in hand, or be worn, to do anything."""
        return bool(self.hands or self.worn)


class Coin(Data, frozen=True):
    """A kind of coin. Its key is how it is written after a number."""

    worth: Annotated[int, Meta(ge=1, le=100_000)]  # in the least of the book's coins
    aliases: Names = ()
    change: bool = True  # false: it is taken, but never given as change or as a price
    counters: Names = ()  # names by which /counter shows and sets it
    weight: Weight = 1


class ArmourSpeed(Data, frozen=True):
    """The speed of one whose gear gives it this trait. With no trait, it fits anyone."""

    speed: Count
    with_treasure: Count
    trait: Name = ""


class WeightSpeed(Data, frozen=True):
    """The speed with a load above the row before, up to `upto`."""

    upto: HitPoints
    speed: Count


class LoadRules(Data, frozen=True):
    """How what is carried slows its bearer. The first row that fits gives the speed."""

    encumbrance: Literal["basic", "detailed", "off"] = "off"
    unit: Label = "coins"
    most: HitPoints = 0  # with more than this, nobody can move. 0 is no limit
    treasure: HitPoints = 0  # in basic encumbrance, the weight that counts as carrying treasure
    sundries: HitPoints = 0  # in detailed encumbrance, what all weightless gear weighs together
    basic: Annotated[tuple[ArmourSpeed, ...], Meta(max_length=10)] = ()
    detailed: Annotated[tuple[WeightSpeed, ...], Meta(max_length=10)] = ()
