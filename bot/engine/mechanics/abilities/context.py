"""What a step is given to work with."""

from collections.abc import Set

from msgspec.structs import replace

from bot.engine.dice import Rolled
from bot.engine.mechanics.conditions.ties import is_concentrating
from bot.engine.mechanics.core.filters import fits
from bot.engine.mechanics.core.scaling import Scale
from bot.engine.mechanics.core.sides import enemies_of, is_present
from bot.engine.mechanics.core.transaction import Transaction
from bot.engine.mechanics.places.distance import distance
from bot.engine.model.abilities import Ability, Filter, Subject
from bot.engine.model.data import Amount
from bot.engine.model.events import ActorRef, Diced, Scope, Unaffected, ref
from bot.engine.model.state import Actor

NEARBY = "within 10 ft"  # a trait of a target, where both it and the user have places
ANYONE = Filter()


class Cancelled(Exception):
    """One of an ability's `first` steps has stopped it."""


class StepContext:
    """A transaction and an ability's scope, with the look-ups that steps share."""

    def __init__(self, tx: Transaction, scope: Scope, is_first: bool = False) -> None:
        self.tx, self.scope, self.book = tx, scope, tx.book
        self.is_first = is_first
        self.lengths: dict[object, tuple[int, str]] = {}  # that its list of steps has rolled

    def changed(self, **fields: object) -> "StepContext":
        other = StepContext(self.tx, replace(self.scope, **fields), self.is_first)
        other.lengths = self.lengths
        return other

    @property
    def user(self) -> Actor | None:
        return self.tx.actors.get(self.scope.user)

    @property
    def user_ref(self) -> ActorRef | None:
        return ref(self.user) if self.user else None

    @property
    def target(self) -> Actor:
        return self.tx.actors[self.scope.target]

    @property
    def dice_subject(self) -> Actor | None:
        """The actor that one must see to see the dice: a hidden user, or else the target."""
        user = self.user
        return user if user and user.hidden else self.tx.actors.get(self.scope.target)

    def tell_dice(self, rolled: Rolled, label: str = "", aside: bool = False) -> None:
        """Adds dice to the post. As an `aside` they stand beneath the line before."""
        about, secret = ref(self.dice_subject or self.target), self.scope.overrides.secret
        self.tx.emit(Diced(rolled.total, rolled.working, label, secret, aside, about))

    @property
    def scale(self) -> Scale:
        actor = self.user or self.tx.actors.get(self.scope.target)
        return Scale(self.book, actor, self.scope.level, self.scope.damage)

    def group(self, name: str) -> list["StepContext"]:
        """A context for each actor of "side", "everyone" or "enemies". For one actor, just this."""
        if name in ("target", "user"):
            return [self]
        target, actors = self.target, self.tx.actors.values()
        if name == "enemies":
            met = self.scope.met
            here = (a for a in actors if not (met and a.hidden) or a.id in met)
            return [self.changed(target=each.id) for each in enemies_of(self.book, target, here)]
        last_id = self.scope.last_id or self.tx.encounter.last_id
        members = [
            actor
            for actor in actors
            if (name == "everyone" or (actor.side == target.side and actor.id <= last_id))
            and (actor.character or target.hidden or not actor.hidden)
            and is_present(self.book, actor)
        ]
        return [self.changed(target=actor.id, source=("", 0)) for actor in members]

    def subject(self, about: Subject) -> str | None:
        """What an event names in place of the target, if anything: its side, or "" for nobody."""
        if about == "side" and self.scope.target:
            return self.target.side
        return None if about == "target" else ""

    def number(self, amount: Amount) -> int:
        return self.scale.number(amount, self.tx)

    def targets_number(self, amount: Amount) -> int:
        """An amount that scales with the target's numbers, and not the user's."""
        scale = Scale(self.book, self.target, self.scope.level, self.scope.damage)
        return scale.number(amount, self.tx)

    def target_fits(self, who: Filter) -> bool:
        return who == ANYONE or fits(self.book, who, self.target, self._situational_traits(who))

    def _situational_traits(self, who: Filter) -> Set[str]:
        """Traits that are not on the target's sheet, such as being the user's friend or enemy."""
        user, target = self.user or self.target, self.target
        traits = {
            "self": user.id == target.id,
            "friend": user.side == target.side,
            "enemy": user.side != target.side,
            "alone": self.scope.alone,
            NEARBY: (feet := distance(user, target)) is not None and feet <= 10,
            "concentrating": "concentrating" in (*who.only, *who.all, *who.never)
            and is_concentrating(self.tx, target.id),
        }
        return {trait for trait, has in traits.items() if has}

    def has_undergone(self, ability: Ability) -> bool:
        """Whether the ability reaches a target once a round, and has reached this one."""
        spent = self.target.spent_in(self.tx.encounter.round)
        return (ability.once_each, self.scope.user) in spent.undergone

    def note_undergone(self, ability: Ability) -> None:
        if ability.once_each and self.scope.target:
            spent = self.target.spent_in(self.tx.encounter.round)
            undergone = (*spent.undergone, (ability.once_each, self.scope.user))
            self.tx.update_actor(self.target.id, spent=replace(spent, undergone=undergone))

    def unaffected(self, why: str = "", name: str = "", is_state: bool = False) -> None:
        name = name or self.scope.name
        self.tx.emit(Unaffected(ref(self.target), name, why, self.user_ref, is_state))
