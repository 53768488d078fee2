"""What an actor attacks with, from the options of /attack."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from bot.engine.actions.combat.attack_kinds import (
    as_kind,
    improvised,
    is_of_kind,
    own_weapons,
    weapons_for,
)
from bot.engine.actions.core.attempts import attempt, bans, own_reasons
from bot.engine.actions.core.base import ActionContext
from bot.engine.actions.core.targets import attack_aim, engagement_with
from bot.engine.actions.core.weapon_kinds import warn_of_kinds
from bot.engine.mechanics.combat.weapons import (
    bans_on_routine,
    fallback_routine,
    is_banned_at_anyone,
    sequels,
    usual_routine,
)
from bot.engine.mechanics.core.effects import capped
from bot.engine.mechanics.gear.arms import (
    armed_sheet,
    as_gripped,
    is_a_light,
    is_a_thing,
    is_at_hand,
    namesakes,
    typed_names,
    weapon_of,
    weapons_in_hand,
)
from bot.engine.mechanics.gear.ground import PICKING_UP, own_piles_in_reach
from bot.engine.mechanics.gear.hand_changes import hand_changes
from bot.engine.mechanics.gear.missiles import weapon_for_missile
from bot.engine.mechanics.gear.transfers import transfer
from bot.engine.model.book import Book
from bot.engine.model.data import AttackKind
from bot.engine.model.events import GearChanged, Reason, Reasons, ref
from bot.engine.model.holdings import together
from bot.engine.model.rules import Routine, Weapon
from bot.engine.model.state import Actor
from bot.engine.parsing.gear.wording import holding_text
from bot.engine.parsing.typed import clears
from bot.engine.parsing.typed_weapons import routine_named
from bot.engine.parsing.weapons import adds_to_weapon, with_typed_damage
from bot.engine.refusal import Refusal, listed
from bot.engine.text import fold


class WeaponChoice(Struct, frozen=True):
    """The options that bear on the weapon. With none, an actor uses its usual routine."""

    weapon: str | None = None
    kind: AttackKind | None = None
    damage: str | None = None
    force: bool = False

    def routine_of(self, ctx: ActionContext, attacker: Actor) -> tuple[Routine, Reasons]:
        """What it attacks with, and the conditions that keep it from its usual weapons."""
        book = ctx.book
        why: Reasons = ()
        if self.weapon and (loaded := weapon_for_missile(book, attacker, self.weapon)):
            routine: Routine = (loaded,)
        elif self.weapon:
            routine = _named(book, attacker, self.weapon)
            routine = tuple(as_gripped(book, attacker, each) for each in routine)
            # One who may not attack is told that, and not sent to pick the weapon up.
            if not (self.force or is_banned_at_anyone(book, attacker, routine)):
                need_at_hand(ctx, attacker, routine)
        else:
            routine, why = self._allowed_routine(ctx, attacker)
            why = why or _let_fall(ctx, attacker)
        # Typed dice with no weapon are a plain blow, which nothing follows.
        is_plain = self.damage and not self.weapon and not adds_to_weapon(self.damage)
        following = () if is_plain else sequels(book, attacker, routine)
        if self.damage:
            weapons = (_plain(book, routine[0]),) if is_plain else routine
            damage = "0" if clears(self.damage) else self.damage
            routine = tuple(with_typed_damage(each, damage) for each in weapons)
        if self.kind:
            routine = tuple(as_kind(book, attacker, each, self.kind) for each in routine)
        return routine + following, why

    def note_any_guess(self, ctx: ActionContext, attacker: Actor, routine: Routine) -> None:
        """Tells the caller if a weapon that is typed for this attack was taken for melee."""
        if self.weapon and not self.kind:
            own = {weapon.name for weapon in own_weapons(ctx, attacker)}
            warn_of_kinds(ctx, (each for each in routine if each.name not in own), self.weapon)

    def note_any_lacking(self, ctx: ActionContext, attackers: list[Actor]) -> None:
        """Tells the caller who has weapons, but none for this kind of attack."""
        if self.weapon or self.damage or not self.kind:
            return
        armed = (a for a in attackers if usual_routine(ctx.book, a)[0].name)
        if lacking := [a.name for a in armed if not weapons_for(ctx, a, self.kind)]:
            ctx.warn(
                f"No {self.kind} weapon is listed for {listed(lacking, most=4)}, so a hit does "
                f"{ctx.book.system.damage}. To use another, name it in weapon."
            )

    def _allowed_routine(self, ctx: ActionContext, attacker: Actor) -> tuple[Routine, Reasons]:
        """Its usual routine, or if conditions ban that, one that they allow and the bans."""
        book, usual = ctx.book, self._routine_of_kind(ctx, attacker)
        banned = () if self.force else bans_on_routine(book, attacker, usual)
        fallback = banned and self.kind in (None, "melee") and fallback_routine(book, attacker)
        if not fallback:
            return usual, ()
        if not fallback[0].name:
            return fallback, ()
        # Typed dice stand for the usual weapon, and must not be lent to a dagger or a fist.
        return (usual, ()) if self.damage else (fallback, capped(banned))

    def _routine_of_kind(self, ctx: ActionContext, attacker: Actor) -> Routine:
        """Its usual routine if that is of the kind, or else a weapon that can be used so."""
        routine, kind = usual_routine(ctx.book, attacker), self.kind
        if kind is None or is_of_kind(routine[0], kind):
            return routine
        weapons = weapons_for(ctx, attacker, kind)
        if weapons and is_of_kind(weapons[0], kind):
            return (weapons[0],)
        if not weapons or self.damage:
            return improvised(ctx.book, routine, kind)
        labels = typed_names(ctx.book, attacker)
        by_name = {labels.get(weapon, weapon.name): weapon for weapon in weapons}
        name = ctx.choose(f"Which weapon makes the {kind} attack?", {n: n for n in by_name})
        return (as_kind(ctx.book, attacker, by_name[name], kind),)


def _named(book: Book, actor: Actor, typed: str) -> Routine:
    """The weapons that are named. `sword 2d6` picks that one of its own two swords."""
    own = ((w,) for label, w in namesakes(book, actor).items() if fold(label) == fold(typed))
    return next(own, None) or routine_named(book, armed_sheet(book, actor), typed)


def need_at_hand(ctx: ActionContext, actor: Actor, routine: Routine) -> None:
    for weapon in routine:
        if not is_at_hand(ctx.book, actor, weapon):
            if fold(weapon.name) in map(fold, _on_the_ground(ctx, actor)):
                raise Refusal(
                    f"{actor.name}'s {weapon.name} is on the ground. Press Act to pick it up."
                )
            if is_a_light(ctx.book, weapon):
                raise Refusal(
                    f"{actor.name} has no lit {weapon.name}. /use ability:{weapon.name} lights one."
                )
            raise Refusal(f"{actor.name} has no {weapon.name}. /gear changes what it carries.")


def _on_the_ground(ctx: ActionContext, actor: Actor) -> list[str]:
    """The names of the weapons that it threw or let fall."""
    piles = (pile for pile in ctx.encounter.ground if pile.spot.owner == actor.id)
    weapons = (weapon_of(ctx.book, stack) for pile in piles for stack in pile.things.gear)
    return [weapon.name for weapon in weapons if weapon]


def _let_fall(ctx: ActionContext, actor: Actor) -> Reasons:
    """A reason if the weapon that it was using lies on the ground, and no other is in hand."""
    if not actor.lacks or weapons_in_hand(ctx.book, actor):
        return ()
    first = next((weapon.name for weapon in actor.sheet.all_weapons()), "")
    used = (actor.equipped and actor.wielded) or first
    lost = [n for n in _on_the_ground(ctx, actor) if used in ("", n) and fold(n) in actor.lacks]
    return tuple(Reason("forbid", ref(actor), f"no {name} in hand", noun=True) for name in lost[:1])


def _stand_in(book: Book, actor: Actor) -> Routine:
    """What it falls back on if conditions ban its usual weapons, or else nothing."""
    is_banned = bans_on_routine(book, actor, usual_routine(book, actor))
    return (is_banned and fallback_routine(book, actor)) or ()


def _is_disarmed(ctx: ActionContext, actor: Actor) -> bool:
    """Whether the ground has the weapon that it was using, or one when it may only punch."""
    stand_in = _stand_in(ctx.book, actor) if _on_the_ground(ctx, actor) else ()
    return bool(_let_fall(ctx, actor) or (stand_in and not is_a_thing(stand_in[0])))


def can_rearm(ctx: ActionContext, actor: Actor) -> bool:
    """Whether it has let its weapon fall, and could pick something of its own up."""
    if not (_is_disarmed(ctx, actor) and own_piles_in_reach(ctx, actor)):
        return False
    return not bans(ctx, actor, own_reasons(ctx, actor, PICKING_UP))


def rearm(ctx: ActionContext, actor: Actor, targets: Sequence[Actor] = ()) -> None:
    """One whose weapon lies in reach picks it up.

    With `targets` it asks first, and only if it is unarmed or can get at none of them.
    """
    if not can_rearm(ctx, actor):
        return
    book, piles = ctx.book, own_piles_in_reach(ctx, actor)
    things = holding_text(book, together(pile.things for pile in piles))
    if targets:
        aim = attack_aim(book, actor, _stand_in(book, actor) or usual_routine(book, actor))
        carries = not all(engagement_with(ctx, aim, each).bans for each in targets)
        choices = {"up": "Pick up and attack"} | ({"": "Attack unarmed"} if carries else {})
        if carries and is_a_thing(aim.routine[0]):
            return
        if not ctx.ask(f"On the ground by {actor.name}: {things}.", choices):
            return
    if attempt(ctx, actor, PICKING_UP, own_reasons(ctx, actor, PICKING_UP), "pick that up"):
        for pile in piles:
            transfer(ctx, pile.things, pile.spot, actor.id)
        notes = hand_changes(book, actor, ctx.actors[actor.id])
        ctx.emit(GearChanged(ref(actor), "picks up", things, notes=notes))


def _plain(book: Book, weapon: Weapon) -> Weapon:
    """Typed damage is one plain blow, of the usual weapon's type but without its name or riders."""
    damage = "" if weapon.ignites or weapon.harms else weapon.damage  # a flask's type is its own
    spends = weapon.ammunition if weapon.ammunition == book.system.ammunition else ""
    return replace(
        weapon,
        name="",
        damage=damage,
        note="",
        ignites=False,
        on_hit=(),
        ammunition=spends,
        harms=(),
    )
