"""/attack: finds the attackers and their targets, and plans each one's routine."""

from msgspec.structs import replace

from bot.engine.actions.combat.ammunition import reload
from bot.engine.actions.combat.dropped_weapons import rearm
from bot.engine.actions.combat.group_attack import attack_as_group
from bot.engine.actions.combat.single_attack import attack_alone
from bot.engine.actions.combat.tactics import willing
from bot.engine.actions.combat.weapon_choice import WeaponChoice
from bot.engine.actions.core import names
from bot.engine.actions.core.base import Action, ActionContext
from bot.engine.actions.core.options import RollOptions, narrate
from bot.engine.actions.core.rights import need_control, need_player
from bot.engine.mechanics.core.sides import in_play, is_object
from bot.engine.model.book import Book
from bot.engine.model.data import AttackKind
from bot.engine.model.plans import AttackRoutine
from bot.engine.model.state import Actor
from bot.engine.parsing.actor_numbers import read_armour
from bot.engine.refusal import Refusal


class Attack(Action, frozen=True, tag="attack"):
    """One attacker's blows dealt among the targets, or several attackers' at one target each."""

    target: names.Whom
    actor: names.Whom | None = None
    weapon: str | None = None
    kind: AttackKind | None = None
    damage: str | None = None
    vs: str | None = None
    options: RollOptions = RollOptions()
    say: str | None = None

    def is_secret(self) -> bool:
        return self.options.secret

    def number_options(self, book: Book) -> tuple[object, ...]:
        return (self.vs,)

    def run(self, ctx: ActionContext) -> None:
        need_player(ctx)
        whom = names.select_victims(ctx, self.target, self.actor)
        targets = whom.actors
        who = names.select(ctx, self.actor or (names.acting(ctx, None, targets).id,))
        for attacker in who.actors:
            need_control(ctx, attacker, "attack with it")
        narrate(ctx, self.say)
        if who.is_one:
            self._attack_each(ctx, who.actors[0], targets)
        else:
            sent = _without_objects(who)
            if not self.options.force:
                sent = willing(ctx, sent, who.ways)
            self.attack_together(ctx, sent, targets, evenly=not whom.has_group)

    @property
    def _is_any_weapon(self) -> bool:
        return not (self.weapon or self.kind or self.damage)

    def _attack_each(self, ctx: ActionContext, attacker: Actor, targets: list[Actor]) -> None:
        if self._is_any_weapon:
            rearm(ctx, attacker, targets)
        (plan,) = self._plans(ctx, [ctx.actors[attacker.id]])
        reload(ctx, plan)
        attack_alone(ctx, plan, targets)

    def attack_together(
        self, ctx: ActionContext, attackers: list[Actor], targets: list[Actor], evenly: bool = False
    ) -> None:
        """Several attackers make one routine each, and share the targets out among them."""
        living = [actor for actor in attackers if in_play(ctx.book, actor)]
        for actor in living if self._is_any_weapon else ():
            rearm(ctx, actor)
        plans = self._plans(ctx, [ctx.actors[actor.id] for actor in living])
        attack_as_group(ctx, plans, targets, self._is_any_weapon, evenly)

    def _plans(self, ctx: ActionContext, attackers: list[Actor]) -> list[AttackRoutine]:
        """Each attacker's routine, with no target yet."""
        overrides = self.options.overrides(ctx, ctx.book.roll_rule("attack"))
        choice = WeaponChoice(self.weapon, self.kind, self.damage, self.options.force)
        vs = read_armour(ctx.book, self.vs) if self.vs else None
        choice.note_any_lacking(ctx, attackers)
        routines = {actor.id: choice.routine_of(ctx, actor) for actor in attackers}
        for actor in attackers[:1]:
            choice.note_any_guess(ctx, actor, routines[actor.id][0])
        return [
            AttackRoutine(id, 0, weapons, vs, overrides, instead)
            for id, (weapons, instead) in routines.items()
        ]


def _without_objects(who: names.Selection) -> list[Actor]:
    """A word for a whole side sends no door into the fight, though a name can."""
    sent = [actor for actor in who.actors if who.ways[actor.id] != "group" or not is_object(actor)]
    if not sent:
        raise Refusal("Only objects are left of those. Name one to have it attack.")
    return replace(who, actors=sent).out_of_hiding
