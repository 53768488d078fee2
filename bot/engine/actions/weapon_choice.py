"""What an actor attacks with, from the options of /attack."""

from msgspec import Struct
from msgspec.structs import replace

from bot.engine.mechanics.effects import capped
from bot.engine.mechanics.weapons import bans_on_routine, fallback_routine, sequels, usual_routine
from bot.engine.model.book import Book
from bot.engine.model.data import AttackKind
from bot.engine.model.events import Reasons
from bot.engine.model.rules import Routine, Weapon
from bot.engine.model.state import Actor
from bot.engine.parsing.amounts import read_amount
from bot.engine.parsing.typed import clears
from bot.engine.parsing.weapons import LISTED, routine_named


class WeaponChoice(Struct, frozen=True):
    """The options that bear on the weapon. With none, an actor uses its usual routine."""

    weapon: str | None = None
    kind: AttackKind | None = None
    damage: str | None = None
    force: bool = False

    def routine_of(self, book: Book, attacker: Actor) -> tuple[Routine, Reasons]:
        """What it attacks with, and the conditions that keep it from its usual weapons."""
        why: Reasons = ()
        if self.weapon:
            routine = routine_named(book, attacker.sheet, self.weapon)
        else:
            routine, why = self._allowed_routine(book, attacker)
        # Typed dice with no weapon are a plain blow, which nothing follows.
        following = sequels(book, attacker, routine) if self.weapon or not self.damage else ()
        if self.damage:
            damage = "0" if clears(self.damage) else read_amount(self.damage).text
            weapons = routine if self.weapon else (_plain(routine[0]),)
            routine = tuple(replace(each, damage=damage) for each in weapons)
        if self.kind:
            routine = tuple(_as_kind(each, self.kind) for each in routine)
        return routine + following, why

    def _allowed_routine(self, book: Book, attacker: Actor) -> tuple[Routine, Reasons]:
        """Its usual routine, or if conditions ban that, one that they allow and the bans."""
        usual = _routine_of_kind(book, attacker, self.kind)
        banned = () if self.force else bans_on_routine(book, attacker, usual)
        fallback = banned and self.kind in (None, "melee") and fallback_routine(book, attacker)
        if not fallback:
            return usual, ()
        if not fallback[0].name:
            return fallback, ()
        # Typed dice stand for the usual weapon, and must not be lent to a dagger or a fist.
        return (usual, ()) if self.damage else (fallback, capped(banned))


def _routine_of_kind(book: Book, attacker: Actor, kind: AttackKind | None) -> Routine:
    """Its usual routine if that is of the kind, or else a weapon that is."""
    routine = usual_routine(book, attacker.sheet)
    if kind is None or _is_of_kind(routine[0], kind):
        return routine
    own = sorted(attacker.sheet.all_weapons(), key=lambda each: each.kind != kind)
    fitting = (each for each in own if _is_of_kind(each, kind))
    return (next(fitting, Weapon("", book.system.damage, kind)),)


def _plain(weapon: Weapon) -> Weapon:
    """Typed damage is one plain blow, without the usual weapon's name or riders."""
    tags = tuple(tag for tag in weapon.tags if tag != LISTED)
    return replace(
        weapon,
        name="",
        note="",
        ignites=False,
        on_hit=(),
        ammunition="",
        listed_as="",
        harms=(),
        tags=tags,
    )


def _is_of_kind(weapon: Weapon, kind: AttackKind) -> bool:
    """People say "ranged" of a bow too."""
    return weapon.kind == kind or (kind == "ranged" and weapon.kind != "melee")


def _as_kind(weapon: Weapon, kind: AttackKind) -> Weapon:
    return weapon if _is_of_kind(weapon, kind) else replace(weapon, kind=kind)
