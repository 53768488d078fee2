"""An ability: when something happens, to these targets, at this cost, do these steps.

A claw's paralysis, a spell, a breath, a troll's healing and a torch are all abilities. The
*user* is the actor whose ability it is. For an ability of a condition, the target is the bearer
and the user is the condition's source, or the bearer if it has none.
"""

from typing import Annotated, Literal

from msgspec import Meta, field
from msgspec.structs import replace

from bot.engine.model.data import (
    Amount,
    AttackKind,
    Count,
    Data,
    DiceText,
    HitPoints,
    Holds,
    Label,
    Name,
    Names,
    Note,
    Number,
    Positive,
    Reset,
    Sentence,
    SomeNames,
)
from bot.engine.model.effects import Effect

# The same as Steps, for the classes that Step is itself made of.
_Steps = Annotated[tuple["Step", ...], Meta(max_length=20)]
Effects = Annotated[tuple[Effect, ...], Meta(max_length=20)]
UntilWhen = Literal["", "user starts", "user ends", "target starts", "target ends", "round ends"]
Subject = Literal["target", "side", "nobody"]
Catches = Literal["everyone", "enemies", "friends"]


class Filter(Data, frozen=True, kw_only=True):
    """Fits an actor with a trait from `only`, every trait in `all` and none from `never`.

    An actor's traits are those on its sheet, the names and tags of its conditions, "character"
    or "monster", "wounded", "burning" and "concentrating". A target also has "self", "friend" or
    "enemy", and "alone" if it is the only one. A monster's level is its number of hit dice.
    At the least or most level itself, `least_plus` and `most_plus` bound the hit points added to
    those dice, so "up to 4+1" is `most_level = 4, most_plus = 1`.
    """

    only: Names = ()
    all: Names = ()
    never: Names = ()
    least_level: Count | None = None
    most_level: Count | None = None
    most_hp: HitPoints | None = None
    skill: Name = ""  # it must have a number to beat for this skill, and one of `most` or less
    most: Number | None = None
    least_plus: Count = 0
    most_plus: Count | None = None


class Throw(Data, frozen=True):
    """Dice of damage and the faces that they showed, kept for a target who feels each die."""

    dice: str
    faces: tuple[int, ...]
    mode: Literal["normal", "maximum", "doubled"] = "normal"


class BaseStep(Data, frozen=True, kw_only=True, tag_field="do"):
    """One thing that an ability does: to its target, its user, or each of a group in turn.

    "side" and "enemies" are the target's. A group leaves out the dead and those who are away, and
    any but "enemies" leaves out hidden monsters.
    """

    to: Literal["target", "user", "side", "everyone", "enemies"] = "target"


class AttackStep(BaseStep, frozen=True, kw_only=True, tag="attack"):
    """An attack roll by the user.

    With no `kind` it is a blow of the user's usual weapon, and `damage` is added to the weapon's.
    `bonus` adds to the user's attack bonus, and `whole_bonus` takes its place.
    """

    kind: AttackKind | None = None
    damage: Amount = ""
    bonus: Number = 0
    whole_bonus: Amount | None = None
    double: bool = False  # a hit deals twice its damage
    hit: _Steps = ()
    miss: _Steps = ()
    weapon: Name = ""  # one of the user's, in place of its usual one


class BaseTest(BaseStep, frozen=True, kw_only=True):
    """A roll by the target, against `vs` or else its own number.

    Failing it costs `damage`, and with `half` passing costs half of that. `tags` say what it is
    against, such as "poison": whoever is immune to one does not roll, and is unaffected.
    """

    skill: Annotated[Label, Holds.SKILL]
    vs: Amount | None = None
    bonus: Amount = 0
    tags: Names = ()
    damage: Amount = ""
    half: bool = False
    on_fail: _Steps = field(default=(), name="fail")
    on_pass: _Steps = field(default=(), name="pass")
    roller: Literal["target", "user"] = "target"  # whoever rolls, the steps are done to the target
    edge: Literal["advantage", "disadvantage"] | None = None
    about: Literal["target", "side"] = "target"  # whose roll the post says that it is
    throw: Throw | None = None  # behind `damage`, if that was rolled once for many targets


class SaveStep(BaseTest, frozen=True, kw_only=True, tag="save"):
    """A saving throw."""


class CheckStep(BaseTest, frozen=True, kw_only=True, tag="check"):
    """A skill or ability check."""


class Contest(BaseStep, frozen=True, kw_only=True, tag="contest"):
    """The user's check of `skill` against the target's of `against`. The target wins a tie.

    By default `against` is the skill's `opposed_by`, or else the same skill. With `escape`, a
    number to escape a condition that the target gave the user takes the place of the target's roll.
    """

    skill: Annotated[Label, Holds.SKILL]
    against: Annotated[Name, Holds.SKILL] = ""
    sense: Name = ""  # that the user's check needs
    win: _Steps = ()
    lose: _Steps = ()
    escape: bool = False


class DamageStep(BaseStep, frozen=True, kw_only=True, tag="damage"):
    """Takes hit points."""

    amount: Amount
    half: bool = False
    throw: Throw | None = None  # behind `amount`, if that was rolled once for many targets
    ticks: Count = 0  # if set, it is dealt as each of so many rounds ends, and not now


class SetHitPoints(BaseStep, frozen=True, kw_only=True, tag="hit points"):
    """Changes hit points with no wound and no cure. Its amounts scale with the target's numbers.

    `change_max` moves the maximum, and `at_most` takes away any hit points above it. `at_least`
    brings them up to so many, even for one who cannot be healed.
    """

    change_max: Amount = 0
    at_most: Amount | None = None
    clear_temp: bool = False
    at_least: Amount = 0


class HealStep(BaseStep, frozen=True, kw_only=True, tag="heal"):
    """Gives hit points back, up to the maximum less the counter `short_of`."""

    amount: Amount
    temp: bool = False
    short_of: Name = ""


class Aura(Data, frozen=True, kw_only=True):
    """Those within so many feet of a condition's bearer have it too, or else have `condition`."""

    feet: Positive
    catches: Catches = "everyone"
    condition: Name = ""


class Give(BaseStep, frozen=True, kw_only=True, tag="give"):
    """Gives a condition, whose source is the user. With no end given, it lasts until removed.

    `save` is a save each round that ends it, against `vs` or the bearer's own number. `until`
    is a moment of the next turn, or one round where there is no turn order. `each_round` is
    damage at each tick. `escape` is the number that a check must reach to break free. With
    `on_weapon`, its detail is the name of the target's first weapon that is not natural. The
    steps in `after` are done when its time runs out.
    """

    condition: Annotated[Label, Holds.CONDITION]
    duration: Annotated[Amount, Holds.DURATION] = ""
    level: Amount = 1
    detail: Note = ""
    each_round: Annotated[DiceText, Holds.EACH_ROUND] = ""
    save: Annotated[Name, Holds.SKILL] = ""
    vs: Amount | None = None
    until: UntilWhen = ""
    escape: Amount = 0
    on_weapon: bool = False
    after: _Steps = ()
    same_detail: bool = False  # that of the condition whose ability this is
    aura: Aura | None = None


class End(BaseStep, frozen=True, kw_only=True, tag="end"):
    """Ends the conditions with these names or tags. "concentration" ends all that it sustains.

    With `levels`, it takes that many levels off instead. With `source`, only those from the
    actor of that name end, and with `detail` only those that were given with that detail.
    With `from_target`, it ends the user's instead, except those that came from a third actor.

    `which` narrows them to the user's "own", or to the one with "exactly" that source and detail.
    With "one" of several, the referee is offered each. With "spells", it is offered each that
    may not be magic, and with "offered" each one. `holds` is the percent chance, for each level of
    difference, that a spell cast at a higher level is not ended.
    """

    conditions: SomeNames
    levels: Count = 0
    source: Name = ""
    detail: Note = ""
    from_target: bool = False
    which: Literal["all", "own", "exactly", "one", "spells", "offered"] = "all"
    holds: Count = 0
    frees: bool = False  # with none of those to end, the target can let go of a cursed thing
    same_detail: bool = False  # that of the condition whose ability this is


class ChangeCounter(BaseStep, frozen=True, kw_only=True, tag="counter"):
    """Adds `change` to a counter, or sets it. One that is not there starts at 0."""

    name: Label
    change: Amount = 0
    set: Amount | None = None
    remove: bool = False
    refill: bool = False  # sets it to its maximum, if it has one


class Row(Data, frozen=True, kw_only=True):
    """The result for totals above the row before, up to `upto`. The last row takes the rest."""

    upto: Number
    text: Note = ""
    steps: _Steps = ()


Rows = Annotated[tuple[Row, ...], Meta(min_length=1, max_length=100)]


class RollTable(BaseStep, frozen=True, kw_only=True, tag="table"):
    """Rolls dice, tells the row's text and does its steps."""

    dice: Amount
    rows: Rows
    name: Name = ""  # by default, the ability's
    about: Subject = "target"


class ChartResult(Data, frozen=True, kw_only=True):
    """What a word in a chart's cell stands for."""

    name: Label
    steps: _Steps


ChartRow = Annotated[tuple[Number | Name, ...], Meta(max_length=20)]


class Chart(BaseStep, frozen=True, kw_only=True, tag="chart"):
    """Looks up a cell: the row is the user's level, and the column the first that fits the target.

    A number is what `dice` must reach for the `pass` steps, and a word names one of `results`.
    With no cell, the target is unaffected. Levels past the last row use the last.
    """

    dice: Annotated[DiceText, Holds.AMOUNT]
    columns: Annotated[tuple[Filter, ...], Meta(min_length=1, max_length=20)]
    rows: Annotated[tuple[ChartRow, ...], Meta(min_length=1, max_length=40)]
    on_pass: _Steps = field(default=(), name="pass")
    results: Annotated[tuple[ChartResult, ...], Meta(max_length=10)] = ()


class If(BaseStep, frozen=True, kw_only=True, tag="if"):
    """Does `then` if all that is given holds, and `otherwise` if not.

    `who` must fit the target; its `counter`, or an `amount` that scales with its numbers, must be
    `at_least` so much; the attack, save or check that this follows must show `natural` or more, and
    beat its number `by` so much; and a `chance` such as "1-in-20" or "25%" must come up. With
    `among`, `who` need only fit one of that group. The target's "enemies" include the hidden.
    """

    who: Filter = Filter()
    among: Literal["target", "side", "everyone", "enemies"] = "target"
    counter: Name = ""
    at_least: Amount = 1
    natural: Count = 0
    by: Count = 0
    chance: Annotated[Name, Holds.CHANCE] = ""
    then: _Steps = ()
    otherwise: _Steps = ()
    amount: Amount | None = None


class Offer(BaseStep, frozen=True, kw_only=True, tag="offer"):
    """Shows the referee a button that does the steps. It reads: label, then what it is `about`."""

    label: Sentence
    steps: _Steps
    secret: bool = False  # only the referee sees the button
    about: Subject = "target"
    choice: Name = ""  # of offers in a row that share this, only one can be taken


class Remind(BaseStep, frozen=True, kw_only=True, tag="remind"):
    """Tells what is the referee's to judge. With a duration, a tag on the target keeps the time."""

    text: Sentence
    duration: Annotated[Amount, Holds.DURATION] = ""
    about: Subject = "target"
    secret: bool = False  # only the referee is told


class IgniteStep(BaseStep, frozen=True, kw_only=True, tag="ignite"):
    """Sets the target on fire."""


class RunAway(BaseStep, frozen=True, kw_only=True, tag="run"):
    """The target, if it has a place, goes as far from its enemies as its move takes it."""


class Kill(BaseStep, frozen=True, kw_only=True, tag="kill"):
    """The target dies, whatever its hit points."""

    cause: Note = ""  # what the post says that it died of


class Drain(BaseStep, frozen=True, kw_only=True, tag="drain"):
    """Takes levels, with their hit points and experience. Losing the last one kills.

    With `score`, it takes that many points of the score for good instead, and 0 kills. An amount
    below 0 gives them back.
    """

    amount: Amount = 1
    score: Annotated[Name, Holds.SKILL] = ""
    # The percent of the way from the new level to the next at which its experience is left.
    keeps: Annotated[int, Meta(ge=0, le=99)] = 0


class CancelHit(BaseStep, frozen=True, kw_only=True, tag="cancel"):
    """Stops the hit that a reaction answers, or gives back what the one that set it off took.

    Among an ability's `first` steps, it stops that ability instead.
    """


class UseAbility(BaseStep, frozen=True, kw_only=True, tag="use"):
    """Does the steps of another of the book's abilities or features, at no cost."""

    ability: Annotated[Label, Holds.FEATURE]


Step = (
    AttackStep
    | SaveStep
    | CheckStep
    | Contest
    | DamageStep
    | SetHitPoints
    | HealStep
    | Give
    | End
    | ChangeCounter
    | RollTable
    | Chart
    | If
    | Offer
    | Remind
    | IgniteStep
    | RunAway
    | Kill
    | Drain
    | CancelHit
    | UseAbility
)

Steps = Annotated[tuple[Step, ...], Meta(max_length=20)]

# What can happen to an actor, and so set off an ability or end a condition.
Moment = Literal[
    "tick",  # at the end of each round
    "turn",  # as its owner's turn starts, or as the round does where there is no turn order
    "attacking",  # its owner has attacked, hit or miss
    "casting",  # its owner has cast a spell
    "hit",  # its owner has hit; the other party is the victim
    "critical",  # its owner has made a critical hit
    "fumble",  # its owner's attack showed a face that always misses
    "attacked",  # its owner was attacked, hit or miss; the other party is the attacker
    "hurt",  # its owner took damage
    "unharmed",  # damage reached its owner, whose defences stopped all of it
    "slain",  # its owner was killed outright, and not by a wound
    "healed",
    "checking",  # its owner has made a check, pass or fail
    "saving",
    "failed save",
    "failed check",  # with the tag of its skill, such as skill:morale
    "passed check",
    "zero",  # its owner dropped to 0 hit points
    "stood",
    "readied",  # its owner has taken a thing of its gear in hand, or put one on
    "moved",  # its owner has moved or been dragged, and was not just placed
    "gained",  # its owner got a condition, whose tags are what `given` can ask for
    "lost",  # the same, for one that ended
    "losses",  # on one of a side that has had its "first death", or has "half" of it beaten
    "regrouping",  # its owner, of the party, is back with the others after a fight
    "met",  # its owner has joined, seen or not, as the first of its kind; it may be "outdoors"
    "seen",  # the same, as it comes into sight
    "given",  # the condition that has this ability was given
    "expired",  # that condition ran out by time
    "ended",  # that condition ended, by time or otherwise
    "source-gone",  # that condition's source died or left
    "source-attacking",  # that condition's source has attacked anyone
    "source-hidden",  # that condition's source has gone out of sight
    "source-parted",  # a move has taken its owner and that condition's source out of reach
]
# "used" is by /use or /cast. With "always" it has only effects, or is only a reminder on the card.
Trigger = Literal["used", "always", Moment]


ReactionTiming = Literal["", "before hit", "after hit"]


class Area(Data, frozen=True, kw_only=True):
    """The stretch of the line that an ability covers.

    A "burst" is so many feet across, anywhere in range. A "line", which is also a cone or a cloud,
    runs so many feet away from the user, and may start anywhere in range. An "aura" covers so many
    feet on each side of the user, and is the only shape that can go off by itself.
    """

    shape: Literal["burst", "line", "aura"]
    feet: Positive
    catches: Catches = "everyone"


class Ability(Data, frozen=True, kw_only=True):
    """Something that an actor can do, or that happens by itself. A spell is one too."""

    name: Name = ""
    aliases: Names = ()
    text: Note = ""  # what it is, for cards and menus
    tags: Names = ()  # such as magic, fire or sleep: on its rolls and damage, and for immunity

    when: Trigger = "used"
    given: Names = ()  # a trigger needs one of these: an attack's tags, or a type of damage
    user: Filter = Filter()  # who can use it, or whom it happens to
    while_dead: bool = False
    acts: Names = ("main-act",)  # the tags of using it, which the user's conditions may forbid

    # One "friend" is the user unless another is named. "other" is the other party of a trigger.
    target: Literal["self", "friend", "enemy", "any", "other"] = "self"
    most_targets: Amount = 1
    affects: Filter = Filter()
    # The targets' levels or hit points that it covers in all, weakest first.
    budget: Amount = ""
    budget_of: Literal["level", "hp"] = "level"
    at_least_one: bool = False
    outside_budget: Filter | None = None

    counter: Name = ""  # using it spends `cost` of this, if the user has such a counter
    cost: Count = 1
    needs: Name = ""  # a counter that must not be at 0, and is not spent, such as lanterns
    uses: Count = 0  # it has a counter of its own, with this many
    reset: Reset = "rest"
    recharge: Annotated[int, Meta(ge=0, le=6)] = 0  # one use, which this or more on a d6 restores
    concentration: bool = False  # the conditions that it gives end with the user's concentration

    level: Count = 0  # of a spell
    lists: Names = ()  # the spell lists that it is on

    effects: Effects = ()
    steps: Steps = ()
    # /check rolls it and /use does not: once, with or without an actor, or once for each side.
    procedure: Literal["", "once", "each side"] = ""
    first: Steps = ()  # done once, to the user, before the steps for the targets
    source_of: Name = ""  # its likely targets are those who gave the user this condition
    shots: Amount = 0  # the steps are done so many times, going round the targets
    facing: Filter | None = None  # the panel offers it only while an enemy in sight fits this
    # Using it and having it go off as the turn starts are one roll, which only a referee repeats.
    once_a_round: bool = False
    # It answers a hit on its user, which must have one of the tags in `given`, if there are any.
    reaction: ReactionTiming = ""
    range: Count | Literal["touch"] = 0  # in feet. With 0 and no area, it has no limit
    area: Area | None = None
    run_up: Count = 0  # the feet that its user must close over, as for a charge
    secret: bool = False  # only the referee is shown its effects, or the rolls that they change
    # Of a user's abilities that share this word, only one reaches each target in a round.
    once_each: Name = ""
    reverses: Name = ""  # the spell whose reverse it is: whoever knows that one knows this too
    between_fights: bool = False  # it cannot be used in a fight
    only_alone: Filter | None = None  # those whom it takes singly, and never as one of a group

    def as_cast(self) -> "Ability":
        """A spell with the tags and the act that casting gives it, from memory or a scroll."""
        tags = tuple(dict.fromkeys((*self.tags, "magic", "spell")))
        return replace(self, tags=tags, acts=(*self.acts, "cast"))


Abilities = Annotated[tuple[Ability, ...], Meta(max_length=20)]
