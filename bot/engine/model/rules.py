"""What a rulebook is made of. All of it is data: no Python names a condition, monster or spell."""

from typing import Annotated, Literal

from msgspec import Meta, field

from bot.engine import limits
from bot.engine.model.abilities import Abilities, Ability, Effects, Moment, Steps
from bot.engine.model.classes import CharacterClass, Creation
from bot.engine.model.data import (
    Amount,
    AttackKind,
    Count,
    Data,
    DiceText,
    HitPoints,
    Label,
    Modifiers,
    Name,
    Names,
    Note,
    Notes,
    Number,
    Numbers,
    RangeBands,
)
from bot.engine.model.effects import RangeEffect
from bot.engine.model.exploring import Exploring, Rest, Terrain, Travel, WanderingTable
from bot.engine.model.items import Coin, Hands, Item, LoadRules
from bot.engine.model.pursuit import PursuitRules
from bot.engine.model.treasure import Treasure
from bot.engine.text import fold

CriticalRule = Literal["maximum", "doubled", "none"]
TurnMode = Literal["side", "individual", "off"]
UNNAMED_WEAPON = "weapon"  # the name of one that was given only as dice

OnApply = Literal["drop-held", "end-concentration", "end-links", "put-out", "pull-in"]
Moments = Annotated[tuple[Moment, ...], Meta(max_length=30)]
Sides = Annotated[int, Meta(ge=2, le=100)]
Faces = Annotated[tuple[Count, ...], Meta(max_length=20)]


class Condition(Data, frozen=True):
    """A state that an actor can be in, and all that it does."""

    label: Name = ""
    book: Name = ""  # the title of the book that it is from
    icon: Annotated[str, Meta(max_length=8)] = ""
    aliases: Names = ()
    tags: Names = ()  # such as poison: traits of its bearer, by which it is cured or kept off
    noun: bool = False  # it reads "Ann has Torch", not "Ann is Torch"
    implies: Names = ()
    leaves: Names = ()
    replaces: Names = ()
    effects: Effects = ()
    abilities: Abilities = ()
    on_apply: Annotated[tuple[OnApply, ...], Meta(max_length=5)] = ()
    ends_when: Moments = ()
    offer_end_when: Moments = ()
    end_button: Name = ""
    linked: bool = False
    stacks: bool = False  # its abilities happen once for each source, and its levels always add
    out_of_play: bool = False
    referee_only: bool = False
    secret: bool = False  # only the referee sees it
    levelled: bool = False
    level_durations: Names = ()
    mishap: Name = ""
    sense: Name = ""
    details: Names = ()
    damage_each_round: DiceText = ""
    healing_each_round: DiceText = ""
    notes: Notes = ()
    rulings: Notes = ()
    # What a post says after its bearer's name, such as "lights a torch" and "'s torch goes out".
    start_says: Name = ""
    end_says: Name = ""
    suspended_says: Name = ""  # in place of "suspended", such as "led"
    strongest: bool = False  # of several, each keeps its own end, and only the highest level counts
    hands: Hands = 0  # that it takes, as a lit torch does
    from_band: bool = False  # all who share its source's name, but for a number, count as that
    dragged: Literal["", "at full speed", "at half speed"] = ""  # along, as its source moves

    def steps_on_expiry(self) -> Steps:
        return tuple(s for each in self.abilities if each.when == "expired" for s in each.steps)


BREAKS = "breaks"  # the tag of a weapon that one throw uses up
TWO_HANDED = "two-handed"  # the tag of one that takes both hands


class Weapon(Data, frozen=True):
    """Anything that makes one attack roll: a sword, a claw, a flask of oil."""

    name: Name = ""
    damage: DiceText = ""
    kind: AttackKind = "melee"
    bonus: Number = 0
    small: bool = False
    natural: bool = False
    ignites: bool = False  # a hit offers the referee an Ignite button
    note: Note = ""
    tags: Names = ()  # such as magic or silver
    ammunition: Name = ""  # each attack spends one of this counter, if the attacker has it
    needs_hits: Count = 0  # it hits with no roll after so many hits in its routine, or is skipped
    on_hit: Steps = ()
    listed_as: Name = ""  # the book's weapon that it is, so that it follows changes to the book
    spares: Names = ()  # its routine breaks off at a target with one of these traits
    fewer_by: Name = ""  # a counter, or a condition that it gives: each point costs one blow
    harms: Names = ()  # its damage is only for a target with one of these traits
    still_rolls: bool = False  # after its `needs_hits`, it must roll to hit like any other
    whole_bonus: Number | None = None  # to hit, in place of its wielder's attack bonus
    # The feet at which each band of its range ends. A melee weapon that has some can be thrown.
    range: RangeBands = ()
    reach: Count = 0  # in feet, if not the usual. A missile that has one can also be swung
    vs: Number | None = None  # the ascending armour class that it is always rolled against

    @property
    def hands(self) -> int:
        """How many it takes, if the book has no item that says."""
        return 2 if self.kind == "bow" or TWO_HANDED in self.tags else 1


class Blows(Weapon, frozen=True):
    """So many attacks with one weapon, in a monster's routine."""

    count: Annotated[int, Meta(ge=1, le=limits.WEAPONS)] = 1


Routine = tuple[Weapon, ...]
LadderSteps = Annotated[int, Meta(ge=-10, le=10)]


class FireRules(Data, frozen=True):
    """How a fire hurts, grows and goes out."""

    label: Label
    aliases: Names
    damage_type: Label
    ladder: Annotated[tuple[Sides, ...], Meta(min_length=1, max_length=10)]
    start: Sides
    spread: Annotated[tuple[LadderSteps, ...], Meta(min_length=2, max_length=20)]
    book: Name = ""
    notes: Notes = ()
    rulings: Notes = ()

    def stepped(self, die: int, steps: int) -> int:
        """The die so many steps along the ladder; 0 is out."""
        rung = self.ladder.index(die) + steps
        return self.ladder[min(rung, len(self.ladder) - 1)] if rung >= 0 else 0

    def is_named(self, typed: str) -> bool:
        return fold(typed) in map(fold, (self.label, *self.aliases))


class RollRule(Data, frozen=True):
    """One way of rolling, such as a book's saves. Every book has `attack`, `save` and `check`."""

    count: Annotated[int, Meta(ge=1, le=10)] = 1
    sides: Sides = 20
    direction: Literal["over", "under"] = "over"  # equalling the number passes either way
    # Whether the number on the actor's sheet is the one to beat, or is added to the dice.
    numbers: Literal["targets", "bonuses"] = "bonuses"
    passes_on: Faces = ()
    fails_on: Faces = ()
    critical_on: Faces = ()
    sure_from: Number | None = None  # a number to beat of this or more always passes
    hopeless_to: Number | None = None  # and one of this or less always fails
    tags: Names | None = None  # by default "save", "check", or "attack" and "main-act"


class Skill(Data, frozen=True):
    """A save, ability score or skill, or just a number that a sheet can hold."""

    label: Name = ""
    aliases: Names = ()
    rolled_as: Literal["save", "check", "both", "never"] = "both"
    roll: Name = ""  # one of the book's rolls, in place of `save` or `check`
    default: Number | None = None  # the number of an actor that has none
    ability_score: bool = False  # the book's `modifiers` turn it into a bonus
    based_on: Name = ""  # the skill whose bonus it takes when the actor has none of its own
    trait: Name = ""  # an actor that is given this number has the trait
    category: bool = False  # the category option can put it on any other skill
    needs_primary_sense: bool = False
    # Of an ability score, in place of the book's. With `based_on`, the number to beat by score.
    modifiers: Modifiers = ()
    best_of: Names = ()  # the same as `based_on`, with the highest bonus among these
    opposed_by: Name = ""  # what the other party rolls in a contest
    secret: bool = False  # the referee rolls an actor's unopposed checks, and alone sees them
    against_magic: bool = False  # the damage that it is rolled against counts as magic


class Act(Data, frozen=True):
    """Something that /act can try."""

    tags: Names
    says: Label  # "moves", after the actor's name
    towards: Name = "on"  # the word before its target
    needs_defenceless: bool = False  # its target must be one that it would hit with no roll
    steps: Steps = ()
    suggested: bool = True  # false: it can be typed, but /act does not offer it
    # These three count only for an actor that has a place.
    needs_reach: bool = False
    moves: bool = False  # it goes towards its target
    extra_move: bool = False  # it gives one more whole move in this round


class System(Data, frozen=True):
    """How a book fights and keeps time."""

    title: Name = ""
    credit: Note = ""
    open_skills: bool = False  # any skill can be rolled, and not only the book's
    armour: Label = "AC"
    descending_armour: bool = False
    damage: DiceText = "1d6"  # of an attack with no weapon named
    least_damage: Count = 1
    critical: CriticalRule = "none"
    modifiers: Modifiers = ()
    initiative: TurnMode = "individual"
    initiative_die: Sides = 20
    initiative_each_round: bool = False
    seconds: dict[Label, Annotated[int, Meta(ge=1, le=86_400)]] = field(
        default_factory=lambda: {"round": 6}
    )
    character_at_zero: Name = ""  # the condition of a player's character at 0 hit points
    monster_at_zero: Name = ""
    killed: Name = ""
    unarmed: Name = ""  # the weapon of one who can use no other
    mishap_die: Sides = 12
    spell_level: Literal["caster", "slot"] = "caster"  # what a spell's "level" is
    damage_types: Names = ()
    senses: Annotated[dict[Name, Name], Meta(max_length=30)] = field(default_factory=dict)
    # Words in the name of an unlisted weapon that give away its kind or quality.
    weapon_words: dict[
        Literal[
            "melee",
            "thrown",
            "bow",
            "ranged",
            "small",
            "natural",
            "ignites",
            "breaks",
            "two-handed",
        ],
        Names,
    ] = field(default_factory=dict)
    rulings: Notes = ()
    initiative_skill: Name = ""  # its bonus is added for one who has no initiative number
    traits: Names = ()  # those that a pasted monster may have, such as its type
    # Other names of counters, each with the counter that it means.
    counters: Annotated[dict[Name, Name], Meta(max_length=20)] = field(default_factory=dict)
    beaten: Names = ()  # traits that count as out of the fight, for a side's losses and for XP
    half_xp: Names = ()  # the traits of those who get half of their share
    # Other names of weapons, each with the listed weapon that it means.
    weapon_aliases: Annotated[dict[Name, Name], Meta(max_length=40)] = field(default_factory=dict)
    armour_words: Names = ()  # what people list among their weapons that is none
    # When a save that ends a condition is rolled. With no turn order it is always at the tick.
    saves_to_end: Literal["tick", "turn"] = "tick"
    hit_die: Count = 0  # the die of a monster whose hit dice are written like 3+1
    # With so many taken, no hit can be answered until the next turn or round. 0 is no limit.
    reactions_a_round: Count = 0
    # What the book calls the things that the engine acts on.
    morale_skill: Label = "morale"  # the skill that takes a stat block's morale
    retainer_trait: Label = "retainer"  # of a character that follows another
    extra_attack_trait: Label = "extra attack"  # of one who may attack twice in a turn
    stand_tag: Label = "stand"  # of the acts by which an actor gets up
    mishap_name: Label = "mishap"  # of the roll that a condition's `mishap` calls for
    # What distance does to an attack. Each waits for a tag such as long-range.
    range_effects: Annotated[tuple[RangeEffect, ...], Meta(max_length=10)] = ()
    no_threat: Names = ()  # the traits of an enemy who is in reach, yet does not crowd a shooter
    # Lengths are in feet.
    speed: Count = 30  # a round's move, for an actor that has no speed of its own
    reach: Annotated[int, Meta(ge=1, le=100)] = 5
    rank_gap: Count = 5  # between the ranks of a marching order
    yards_outdoors: bool = False  # speeds and ranges count in yards there
    # Percentages of an actor's speed.
    fall_back: Annotated[int, Meta(ge=0, le=100)] = 100  # left to one who backs out of a melee
    standing_up: Annotated[int, Meta(ge=0, le=100)] = 50  # that it takes
    casters_stand_still: bool = False  # one who moves and casts in a round is marked
    runs: Names = ()  # the traits of those in flight, who leave a melee at their full speed
    unarmoured: Amount = 10  # the armour class to which gear adds, for one with no class
    retainer_share: Annotated[int, Meta(ge=0, le=100)] = 50  # percent of a share of treasure
    xp_for_a_coin: Count = 0  # given for each of the usual coin that treasure is worth
    prime_bonus: Modifiers = ()  # the percent that a class's first prime requisite adds to XP
    one_level_at_a_time: bool = False  # XP stops one short of the level after the next
    escaped: Names = ()  # the traits of a beaten foe that has got away with its things
    tallies: Names = ()  # counters that steps keep for themselves, and that no post or sheet shows
    no_share: Names = ()  # the traits of those with no class who get no treasure or experience
    ammunition: Name = ""  # spent by a typed ranged weapon whose name holds no listed one
    waves: bool = False  # losses are counted anew for foes who join a side that is all beaten


class Monster(Data, frozen=True):
    """An entry of a bestiary. Entries that share a `name` are its sizes, and the bot asks which."""

    name: Name = ""
    aliases: Names = ()
    level: Count = 1  # its number of hit dice
    hit_dice: DiceText = "1d8"  # rolled for its hit points
    ac: Number | None = None  # ascending
    bonus: Number = 0
    numbers: Numbers = field(default_factory=dict)  # saves, morale and scores, by skill
    routines: Annotated[
        tuple[Annotated[tuple[Blows, ...], Meta(min_length=1, max_length=limits.WEAPONS)], ...],
        Meta(max_length=limits.WEAPONS),
    ] = ()
    traits: Names = ()
    resist: Names = ()
    immune: Names = ()
    weak: Names = ()
    harmed_only_by: Names = ()
    # Each is written out, or is the name of one of the book's abilities.
    abilities: Annotated[tuple[Ability | Name, ...], Meta(max_length=20)] = ()
    xp: HitPoints = 0
    speed: Count | None = None  # feet in a round
    treasure: Note = ""  # as a stat block prints it, such as "R (C)"


class HitDiceRow(Data, frozen=True):
    """The numbers of a pasted monster that prints none, from these hit dice to the next row."""

    level: Count
    plus: bool = False  # only with hit points added to the dice, as in 2+1
    bonus: Number = 0
    numbers: Numbers = field(default_factory=dict)  # saves
    xp: HitPoints = 0
    xp_each_star: HitPoints = 0  # for each asterisk after its hit dice
    xp_each_die: HitPoints = 0  # added to both of those, for each hit die above `level`


class Catalogue(Data, frozen=True, kw_only=True):
    """The entries that are looked up by name, and copied to an actor when they are used."""

    conditions: dict[str, Condition] = field(default_factory=dict)
    abilities: dict[str, Ability] = field(default_factory=dict)  # anyone may /use these
    features: dict[str, Ability] = field(default_factory=dict)  # monsters and classes list these
    spells: dict[str, Ability] = field(default_factory=dict)
    monsters: dict[str, Monster] = field(default_factory=dict)
    classes: dict[str, CharacterClass] = field(default_factory=dict)
    riders: dict[str, Steps] = field(default_factory=dict)  # words such as "poison" after a "+"
    wandering: dict[str, WanderingTable] = field(default_factory=dict)
    terrains: dict[str, Terrain] = field(default_factory=dict)
    hit_dice: dict[str, HitDiceRow] = field(default_factory=dict)
    items: dict[str, Item] = field(default_factory=dict)
    coins: dict[str, Coin] = field(default_factory=dict)
    treasure: dict[str, Treasure] = field(default_factory=dict)
    looks: dict[str, Names] = field(default_factory=dict)  # words for each noun, such as potion
    scrolls: dict[str, Item] = field(default_factory=dict)  # the pattern for each spell list


class Rules(Catalogue, frozen=True, kw_only=True):
    """A whole book, with what it extends and borrows written out. An encounter keeps a copy.

    The copy leaves out only the large catalogue of the shipped book that is named in `catalogue`.
    """

    name: Name
    catalogue: Name = ""
    system: System = System()
    rolls: dict[str, RollRule] = field(default_factory=dict)
    tags: dict[str, Note] = field(default_factory=dict)  # each with the words for a rule card
    acts: dict[str, Act] = field(default_factory=dict)
    skills: dict[str, Skill] = field(default_factory=dict)
    weapons: dict[str, Weapon] = field(default_factory=dict)
    fire: FireRules | None = None
    credits: dict[str, str] = field(default_factory=dict)  # by the title of each book it draws on
    borrowed: tuple[str, ...] = ()  # the titles of the books that it borrows from
    rests: dict[str, Rest] = field(default_factory=dict)  # the first is the usual one
    exploring: Exploring | None = None
    travel: Travel | None = None
    pursuit: PursuitRules | None = None
    load: LoadRules = LoadRules()
    creation: Creation | None = None
