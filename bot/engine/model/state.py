"""A channel's encounter as it stands. Every value is frozen, and an action makes new ones."""

from typing import Literal

from msgspec import Struct, field

from bot.engine.model.abilities import Ability, Aura
from bot.engine.model.data import Reset
from bot.engine.model.holdings import Holding, Pile, Stack
from bot.engine.model.party import Party
from bot.engine.model.pursuit import Pursuit
from bot.engine.model.rules import Condition, Routine, TurnMode, Weapon

PARTY = "party"
FOES = "foes"
OPEN = -1  # as a width: there is room to go round an enemy


class State(Struct, frozen=True, omit_defaults=True, gc=False):
    """The base of all stored state. Zero or empty means "none": ids, seats and rounds start at 1.

    A *seat* is a person's number in a channel. It stands in for their Discord id.
    """


class Until(State, frozen=True):
    """The start or end of an actor's next turn."""

    moment: Literal["start", "end"]
    actor: int
    begun: bool = False  # "End of its next turn" skips a turn that is under way.


class SaveToEnd(State, frozen=True):
    """A save that is rolled at each tick, and ends a condition when it passes."""

    skill: str
    vs: int | None = None


class ActiveCondition(State, frozen=True):
    """A condition on an actor, from one source. What it implies is worked out, never stored."""

    name: str
    level: int = 1
    source: str = ""
    source_id: int = 0
    detail: str = ""
    ends: int = 0  # at the tick that closes this round
    until: Until | None = None
    save: SaveToEnd | None = None
    sustainer: int = 0  # the actor whose concentration it needs
    suspended: bool = False
    giver: int = 0  # the seat that gave it
    custom: Condition | None = None  # its rules, if they are not among the encounter's own
    last_tick: int | None = None  # the last round in which it hurts or heals
    given_by: int = 0  # in an import, the character whose player gave it
    mentions: int = 0  # an actor that was hidden when the source or detail named it
    cast_at: int = 0  # the level at which the spell that gave it was cast
    escape: int = 0  # the number that a check must reach to break free of it
    aura: Aura | None = None  # it spreads to those near its bearer
    namesake: int = 0  # tells apart sources that have left, and now go by one name or by none

    def linked_actors(self) -> set[int]:
        """The actors who must be in the encounter for as long as it stands."""
        waited_for = {self.until.actor} if self.until else set()
        return ({self.source_id, self.sustainer} - {0}) | waited_for


class Fire(State, frozen=True):
    """A fire on an actor."""

    die: int
    fuel: int = 0  # burns left
    chance: tuple[int, int] | None = None  # that the fuel runs out: so many faces of such a die
    burned: int = 0  # the round in which it was rolled ahead of the tick


class CounterLimit(State, frozen=True):
    """The most that a counter holds, and when it goes back to that."""

    most: int | None = None
    reset: Reset = "never"
    follows_uses: bool = False  # it was not typed, but taken from an ability that may change


class Debt(State, frozen=True):
    """What was spent of a counter beyond all that it now holds, and when that is forgiven."""

    amount: int
    reset: Reset = "never"


class Sheet(State, frozen=True):
    """An actor's numbers and abilities as they are in force. Change those of a `Build` there."""

    hit_dice: str = ""
    ac: int | None = None  # ascending
    bonus: int = 0
    scores: dict[str, int] = field(default_factory=dict)  # numbers to beat, and ability scores
    bonuses: dict[str, int] = field(default_factory=dict)  # numbers that are added to the dice
    morale: int | None = None  # the number of the book's `morale_skill`
    initiative: int = 0
    initiative_fixed: bool = False
    weapons: tuple[Weapon, ...] = ()
    routines: tuple[Routine, ...] = ()
    resist: tuple[str, ...] = ()
    immune: tuple[str, ...] = ()
    weak: tuple[str, ...] = ()
    harmed_only_by: tuple[str, ...] = ()
    class_name: str = field(default="", name="class")
    level: int = 0
    traits: tuple[str, ...] = ()
    abilities: tuple[Ability, ...] = ()
    spells: tuple[str, ...] = ()
    counters: dict[str, CounterLimit] = field(default_factory=dict)
    xp: int = 0
    fixed_hp: bool = False  # a monster's hit points were given, so its hit dice are not rolled
    speed: int | None = None  # feet in a round. With none, it is the book's usual speed
    treasure: str = ""  # a monster's, as its stat block prints it
    notes: tuple[str, ...] = ()  # whatever else that prints and nothing plays, cut into lines

    @property
    def level_and_class(self) -> str:
        """Such as "level 2 fighter", or with no class "level 2"."""
        return f"level {self.level} {self.class_name}".strip()

    @property
    def initiative_text(self) -> str:
        """A fixed initiative as "12", and a bonus as "+1"."""
        return str(self.initiative) if self.initiative_fixed else f"{self.initiative:+}"

    def all_weapons(self) -> list[Weapon]:
        return [*self.weapons, *(weapon for routine in self.routines for weapon in routine)]

    def usual_weapons(self) -> Routine:
        """Its first routine, or else its first weapon. It is empty if the sheet lists neither."""
        return self.routines[0] if self.routines else self.weapons[:1]

    def full_counters(self) -> dict[str, int]:
        return {name: limit.most or 0 for name, limit in self.counters.items()}


class Build(State, frozen=True):
    """What was chosen, rolled or typed for an actor, from which its sheet is derived.

    A number that is set here is an override. None leaves it to the class, the scores and the gear.
    """

    class_name: str = field(default="", name="class")
    level: int = 0
    drained: int = 0  # levels that it has lost, until it regains them
    rolls: tuple[int, ...] = ()  # the face of each hit die, or 0 for one that was never rolled
    hp: int | None = None
    ac: int | None = None
    bonus: int | None = None
    initiative: int | None = None
    morale: int | None = None
    scores: dict[str, int] = field(default_factory=dict)
    bonuses: dict[str, int] = field(default_factory=dict)
    counters: dict[str, CounterLimit | None] = field(default_factory=dict)  # None: it was removed
    # Those that it has besides its class's.
    traits: tuple[str, ...] = ()
    immune: tuple[str, ...] = ()
    abilities: tuple[Ability, ...] = ()

    @property
    def level_left(self) -> int:
        return self.level - self.drained


class Memory(State, frozen=True):
    """The spells in a caster's slots of one level."""

    chosen: tuple[str, ...] = ()  # one for each slot
    cast: tuple[str, ...] = ()  # those that took the slots that are spent, the latest last


# What is counted in a round. "any act" is every act that is tried, whatever its tags.
Spend = Literal[
    "any act", "main-act", "bonus-act", "re-act", "attack", "smother", "once a round", "cast"
]


class Spent(State, frozen=True):
    """What an actor has done and used up in one round."""

    round: int = 0
    counts: dict[Spend, int] = field(default_factory=dict)
    gate: bool | None = None  # whether its roll to act passed, once it has made one
    turn_began: bool = False  # its start-of-turn abilities have gone off
    moved: float = 0.0  # the share of its move, so that it holds when its speed changes
    struck_from: int | None = None  # the place from which it struck in melee
    fell_back: bool = False  # it has left a melee, which slows the rest of its move
    undergone: tuple[tuple[str, int], ...] = ()  # the `once_each` of abilities, and their users

    def times(self, what: Spend) -> int:
        return self.counts.get(what, 0)


class Benched(State, frozen=True):
    """What an actor needs to be read apart from any encounter.

    While it has this, its conditions carry their own rules, and count from round 1.
    """

    game: str  # that its numbers are for
    rules: str  # the name of the book that it last played by
    round_seconds: int  # the length of the rounds that its conditions count
    encounter: int = 0  # the last one of this channel that it was in
    rooms: tuple[int, ...] = ()  # the ids of those that were opened where it has come from


class Sealed(State, frozen=True):
    """Secrets of a character or a party, while one who must not know them could be its referee."""

    gear: tuple[Stack, ...]
    conditions: tuple[ActiveCondition, ...]  # as they are on a bench
    terms: Benched
    keepers: tuple[int, ...] = ()  # the seats that know them, in the channel that holds them
    lay_in: Literal["", "treasure", "ground"] = ""  # where they lay, if they are the party's


class Actor(State, frozen=True):
    """Anyone or anything in an encounter: a character, a monster, or an object that can burn."""

    name: str
    id: int = 0
    hp: int | None = None
    max_hp: int | None = None
    temp: int = 0
    conditions: tuple[ActiveCondition, ...] = ()
    fire: Fire | None = None
    sheet: Sheet = Sheet()
    side: str = FOES
    character: bool = False  # a player's, even while no player has claimed it
    seat: int = 0
    hidden: bool = False
    away: bool = False
    counters: dict[str, int] = field(default_factory=dict)
    joined: int = 0  # the record in which it became one of a party, if that is this channel's
    debts: dict[str, Debt] = field(default_factory=dict)  # on counters whose limits have fallen
    spent: Spent | None = None  # in the last round in which it spent anything; see `spent_in`
    last_target: int = 0  # the actor that it last attacked
    place: int | None = None  # feet along the line, rising towards the party's front
    rank: int = 0  # in its party's marching order, from 1 at the front
    key: str = ""  # one of the party has this id on the whole server, wherever it plays
    gear: tuple[Stack, ...] = ()
    coins: dict[str, int] = field(default_factory=dict)
    lacks: tuple[str, ...] = ()  # weapons of its sheet or the book that it has parted with
    equipped: bool = False  # it has had gear, so it has no arrows or torches but those it carries
    wielded: str = ""  # the weapon that it last took up
    build: Build | None = None  # None if its sheet says all that there is, as a monster's does
    xp: int = 0  # a character's experience
    memory: dict[int, Memory] = field(default_factory=dict)  # by the level of the spells
    benched: Benched | None = None  # only while it is on a bench, or has no home
    # Of a beaten foe: the ids of those who were there, until they are given its experience.
    owed: tuple[int, ...] | None = None
    searched: bool = False  # the treasure that it carried has been rolled
    sealed: tuple[Sealed, ...] = ()
    brings: Party | None = None  # its party's treasure, on the way from one channel to another
    run_out: tuple[str, ...] = ()  # the counters of supplies that it has had, and has used up
    # Each of a party has its own two counts, since it may rest or march in any channel.
    unrested: int = 0  # dungeon turns since its last rest
    marched: int = 0  # days of travel since its last day of rest
    out_of_weapons: bool = False  # weapons have been among its gear, and none is left there
    earlier_wave: bool = False  # a foe whose whole side was beaten before more joined it

    def spent_in(self, round: int) -> Spent:
        """What it has spent in this round. What it spent in an earlier one does not count."""
        return self.spent if self.spent and self.spent.round == round else Spent(round)


class Slot(State, frozen=True):
    """An entry of the turn order: one actor's, or a whole side's."""

    roll: int
    actor: int = 0
    side: str = ""


class Expedition(State, frozen=True):
    """What runs on from one fight to the next: the time, and how the exploring stands."""

    elapsed: int = 0  # the rounds that passed before round 1 of the present count
    counted_from: int = 0  # the record that began that count
    exploring: bool = False  # play goes by dungeon turns or days of travel, and not by rounds
    entered: int = 0  # the rounds that had passed when the party last went in
    unrested: int = 0  # dungeon turns since the last rest, used if no party is present
    unchecked: int = 0  # dungeon turns since the last check for wandering monsters
    level: int = 1  # of the dungeon
    chance: str = ""  # of wandering monsters, in place of the book's; or "off"
    terrain: str = ""  # the key of the one that the party travels through, or "" in a dungeon
    miles: int = 0  # since it set out
    marched: int = 0  # days of travel since the last day of rest
    pursuit: Pursuit | None = None
    began: int = 0  # the rounds that had passed before this encounter
    initiative: TurnMode = "off"  # the kind that the referee last chose, in place of the book's
    width: int = 0  # the encounter's indoors, as the referee last set it


class Casualty(State, frozen=True):
    """A character who died, or so many monsters of one kind that were defeated."""

    name: str
    count: int = 1
    xp: int = 0  # for each
    of_party: bool = False
    owed: tuple[int, ...] | None = None  # as an actor's. None is whoever is there when it is given
    treasure: str = ""
    searched: bool = False


class Outing(State, frozen=True):
    """The clock of a party's last ended encounter, from which its next one starts."""

    number: int
    expedition: Expedition  # with all its rounds counted in `elapsed`
    round_seconds: int


# What Next passes: a round, a turn of the order or a dungeon, a day of travel, or a pursuit's run.
Passage = Literal["round", "turn", "dungeon", "day", "run"]


class Encounter(State, frozen=True):
    """A channel's fight: who is in it, whose turn it is, and the rules that it plays by."""

    number: int = 0  # of the record that opened it, so it is never used twice in a channel
    open: bool = False
    name: str = ""
    rules: str = ""  # its book's name
    book: bytes = b""  # a packed copy of the book, as it was when the encounter opened
    book_chosen: bool = False  # named for this channel, and not just the server's default
    round: int = 1
    actors: dict[int, Actor] = field(default_factory=dict)
    last_id: int = 0
    referees: tuple[int, ...] = ()
    barred: tuple[int, ...] = ()
    mode: TurnMode = "off"
    order: tuple[Slot, ...] = ()
    turn: int = 0  # an index into the order
    done: tuple[int, ...] = ()  # on the side whose turn it is, those who have pressed Next
    had_turn: tuple[int, ...] = ()  # those whose turn this round came before the order changed
    # Changes whenever the turn passes, by which a Next button knows that it is stale.
    turn_id: int = field(default=0, name="passes")
    timer: int = 0  # seconds
    expedition: Expedition = Expedition()
    casualties: tuple[Casualty, ...] = ()  # that are no longer among the actors
    vacated: tuple[Slot, ...] = ()  # the places in this order of characters who have left it
    width: int = 0  # how many can fight side by side: OPEN, or 0 if nobody has said
    party: Party = Party()
    # Those who live in this channel and are not in the encounter. It is replaced, never changed.
    bench: dict[int, Actor] = field(default_factory=dict)
    outing: Outing | None = None
    ground: tuple[Pile, ...] = ()
    opened_rooms: dict[int, int] = field(default_factory=dict)  # in this channel: id to record
    former_foes: tuple[Actor, ...] = ()  # of one that has ended, to export and take weapons from
    former_referees: tuple[int, ...] = ()  # the channel's last, whose secrets its party carries
    sealed: tuple[Sealed, ...] = ()  # of the party's treasure and the ground
    trusted: int = 0  # the seat of a referee who may know any secret
    # By a foe's id, or that of ON_BODIES: the coins and valuables that it has from the party.
    ceded: dict[int, Holding] = field(default_factory=dict)

    @property
    def size(self) -> int:
        """How many actors and conditions it holds."""
        return sum(1 + len(actor.conditions) for actor in self.actors.values())

    @property
    def outdoors(self) -> bool:
        return bool(self.expedition.terrain)

    @property
    def next_passes(self) -> Passage:
        if self.expedition.pursuit:
            return "run"
        if self.expedition.exploring:
            return "day" if self.expedition.terrain else "dungeon"
        return "round" if self.mode == "off" else "turn"


class SavedActor(State, frozen=True):
    """A monster that a person keeps on a server, or a character that they have deleted."""

    name: str
    hp: int | None = None
    sheet: Sheet = Sheet()
    monster: bool = False
    game: str = ""  # that its numbers are for
    character: Actor | None = None  # the deleted one, whole

    def as_actor(self) -> Actor:
        """An actor with these numbers, unhurt and rested."""
        counters = self.sheet.full_counters()
        return Actor(self.name, hp=self.hp, max_hp=self.hp, sheet=self.sheet, counters=counters)
