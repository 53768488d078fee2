"""What a stat block prints, as plain values. Names and notes are pasted text: escape to show."""

from msgspec import Struct

from bot.engine.model.abilities import Area, Trigger

EITHER = "either"  # the kind of an attack that is melee or ranged, until it is made into two


class PrintedSave(Struct, frozen=True):
    """A saving throw that a monster forces, and what comes of failing it.

    `skill` and `condition` are in lower case. `half` means that a success takes half of `damage`,
    and `repeats` that the victim saves again each round to end the condition. With `worsens_to`,
    it saves once more after its next turn, and a second failure brings that condition instead.
    """

    skill: str
    vs: int | None = None
    damage: str = ""
    half: bool = False
    condition: str = ""
    duration: str = ""
    repeats: bool = False
    bonus: int = 0
    worsens_to: str = ""


class Outcome(Struct, frozen=True):
    """What a rider does to its victim. A death with a `duration` comes when that has passed."""

    kills: bool = False
    condition: str = ""
    damage: str = ""
    half: bool = False
    each_round: bool = False
    on_success: str = ""  # the damage that one who saves takes
    drains: str = ""  # so many levels, or points of `score`
    score: str = ""
    duration: str = ""


class PrintedRider(Struct, frozen=True):
    """The `words` beside an attack's dice, and the terms of the rule that the block gives them.

    `text` is that rule, and is empty if the block says nothing more. `kind` is the usual name of a
    rider that has several, such as "poison" for venom. `has_save` is None where the rule is silent.
    A rule `is_whole` if every word was read, and `is_sure` if none of the others could change it.
    """

    words: str
    kind: str = ""
    text: str = ""
    has_save: bool | None = None
    skill: str = ""
    vs: int | None = None
    bonus: int = 0
    spared: tuple[str, ...] = ()
    outcome: Outcome = Outcome()
    slow_death: str = ""  # the condition that kills when its time runs out, if one fits
    is_whole: bool = False
    is_sure: bool = False


class Reminder(Struct, frozen=True):
    """A rule that is the referee's to apply, and the moment at which it matters."""

    when: Trigger
    text: str


class Leftover(Struct, frozen=True):
    """Something printed that nothing plays. The card keeps its `text`.

    The report quotes its `words`, which are in the field or the attack called `place`. With no
    words it names the place, and with neither it has quoted all of it already.
    The greater its `weight`, the likelier it is to be a rule.
    """

    text: str
    words: str = ""
    place: str = ""
    weight: int = 0


A_RULE = 2  # the weight of a sentence that has dice, a save or the like
AMONG_NUMBERS = 3  # the weight of what is left of a field or an attack, above any sentence's


class PrintedAttack(Struct, frozen=True):
    """One kind of blow, struck `count` times.

    `damage` is dice, with types as tags (`1d8+3[slashing]`), or None where none is printed.
    `note` holds the words beside it, such as "poison". `bonus` is the whole bonus to hit, where
    the attack prints its own. `kind` is "melee", "ranged", "thrown" or empty. One with `needs_hits`
    follows only when so many of the routine's first kind of blow have hit, as a hug follows paws.
    It then hits with no roll, unless it `still_rolls`.
    `gives` is a condition that a hit brings with no save, and its duration if it has one.
    Where the note is a sentence, `says_more` means that `save` and `gives` are not all of it.
    Where it is a few words, `riders` has each with its rule.
    """

    name: str
    count: int
    damage: str | None
    note: str
    bonus: int | None = None
    kind: str = ""
    save: PrintedSave | None = None
    needs_hits: int = 0
    gives: str = ""
    still_rolls: bool = False
    says_more: bool = False
    riders: tuple[PrintedRider, ...] = ()
    range: tuple[int, ...] = ()  # the feet at which each band ends
    reach: int = 0


Routine = tuple[PrintedAttack, ...]


class Extent(Struct, frozen=True):
    """An ability's range in feet, and its area. An aura may go off at a `moment`, for `damage`."""

    range: int = 0
    area: Area | None = None
    moment: Trigger | None = None
    damage: str = ""


class PrintedAbility(Struct, frozen=True):
    """A trait or a special action, with its pasted words as a reminder for the referee.

    `recharge` is the least d6 that recharges it and `uses` how often it works in a day; each is 0
    where there is no such limit. `unread` holds the sentences that say more than `save` does.
    One that `is_played` has gone into an attack's rider, or into the monster's defences.
    `riders` are those that a list of specials names, with no attack to bring them.
    """

    name: str
    text: str
    save: PrintedSave | None = None
    recharge: int = 0
    uses: int = 0
    unread: str = ""
    is_played: bool = False
    riders: tuple[PrintedRider, ...] = ()
    reminders: tuple[Reminder, ...] = ()
    extent: Extent = Extent()
    is_attack: bool = False  # it stands only for the limit of the attack of its name


class StatBlock(Struct, frozen=True):
    """One monster. `ac` ascends, and `left_out` has a sentence for each guess and each doubt.

    `routines` are alternatives; a multiattack comes first, and each single attack after it.
    `hit_dice` is dice, or a plain number where only hit points are printed. `level` is the number
    of hit dice (0 for less than one), or the printed level.

    For `HD 3 to 5`, `variants` holds a whole block for each choice, and the rest is the first's.

    `saves` holds the five old-school targets, `save_as` a class and level to look them up by, and
    `save_number` a single target for every save. The keys of `scores`, `modifiers`, `save_bonuses`
    and `skill_bonuses` are full names in lower case. `resist`, `immune` and `weak` hold damage
    types, such as "fire" or "nonmagical slashing". `kind` is a creature type, such as "undead".
    """

    name: str
    hit_dice: str
    hp: int
    ac: int | None
    bonus: int | None
    saves: dict[str, int]
    morale: int | None
    routines: tuple[Routine, ...]
    left_out: tuple[str, ...]
    abilities: tuple[PrintedAbility, ...] = ()
    level: int | None = None
    variants: tuple["StatBlock", ...] = ()
    save_as: tuple[str, int] | None = None
    save_number: int | None = None
    scores: dict[str, int] = {}
    modifiers: dict[str, int] = {}
    save_bonuses: dict[str, int] = {}
    skill_bonuses: dict[str, int] = {}
    resist: tuple[str, ...] = ()
    immune: tuple[str, ...] = ()
    weak: tuple[str, ...] = ()
    immune_conditions: tuple[str, ...] = ()
    xp: int | None = None
    kind: str = ""
    initiative: int = 0
    number: int = 1  # as in `3 Mire Hounds`
    each_hp: tuple[int, ...] = ()  # as in `hp 9, 8, 5`
    hp_is_average: bool = False  # it prints only dice
    stars: int = 0  # as in `HD 3**`
    harmed_only_by: tuple[str, ...] = ()
    reminders: tuple[Reminder, ...] = ()  # from sentences that are under no name
    speed: int | None = None  # feet in a round
    treasure: str = ""  # as printed, such as "R (C)"
    natures: dict[str, bool] = {}  # the traits that its sentences give it or deny it
    hints: dict[str, str] = {}  # a word of its text for each trait that it might have
    leftovers: tuple[Leftover, ...] = ()


class Unreadable(Struct, frozen=True):
    """A block that adds nobody. `name` is empty if it had none. `pieces` are all of its text."""

    name: str
    why: str
    pieces: tuple[str, ...] = ()
