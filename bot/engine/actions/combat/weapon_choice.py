"""What an actor attacks with, from the options of /attack."""

from msgspec import Struct
from msgspec.structs import replace

from bot.engine.actions.combat.attack_kinds import (
    as_kind,
    improvised,
    is_of_kind,
    own_weapons,
    weapons_for,
)
from bot.engine.actions.combat.dropped_weapons import let_fall, need_at_hand, need_not_dropped
from bot.engine.actions.core.base import ActionContext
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
    namesakes,
    typed_names,
)
from bot.engine.mechanics.gear.missiles import weapon_for_missile
from bot.engine.model.book import Book
from bot.engine.model.data import AttackKind
from bot.engine.model.events import Reasons
from bot.engine.model.rules import Routine, Weapon
from bot.engine.model.state import Actor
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
            routine = _named(ctx, attacker, self.weapon)
            routine = tuple(as_gripped(book, attacker, each) for each in routine)
            # One who may not attack is told that, and not sent to pick the weapon up.
            if not (self.force or is_banned_at_anyone(book, attacker, routine)):
                need_at_hand(ctx, attacker, routine)
        else:
            routine, why = self._allowed_routine(ctx, attacker)
            why = why or let_fall(ctx, attacker)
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


def _named(ctx: ActionContext, actor: Actor, typed: str) -> Routine:
    """The weapons that are named. `sword 2d6` picks that one of its own two swords."""
    book = ctx.book
    own = ((w,) for label, w in namesakes(book, actor).items() if fold(label) == fold(typed))
    try:
        return next(own, None) or routine_named(book, armed_sheet(book, actor), typed)
    except Refusal:
        need_not_dropped(ctx, actor, typed)  # one that the book does not list is known only there
        raise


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
