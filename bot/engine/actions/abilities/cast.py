"""/cast"""

from msgspec import Struct
from msgspec.structs import astuple, replace

from bot.engine.actions.abilities.activation_checks import use
from bot.engine.actions.abilities.use import own_abilities_named
from bot.engine.actions.core import lookup, names
from bot.engine.actions.core.base import Action, ActionContext
from bot.engine.actions.core.options import RollOptions, narrate
from bot.engine.actions.core.rights import controlled, need_control
from bot.engine.mechanics.actors.known_abilities import usable_abilities
from bot.engine.mechanics.actors.known_spells import prepared, version_for
from bot.engine.mechanics.actors.memorised import is_unmemorised, note_cast
from bot.engine.mechanics.core.levels import level_of
from bot.engine.model.abilities import Ability
from bot.engine.model.book import Book
from bot.engine.model.data import Scaled
from bot.engine.model.events import Remark, ref
from bot.engine.model.state import Actor
from bot.engine.parsing.entries import entries_like, entries_named, entries_within
from bot.engine.parsing.typed import slips_of, suggestion
from bot.engine.refusal import Refusal, quoted


class Cast(Action, frozen=True, tag="cast"):
    """Casts one of the book's spells."""

    spell: str
    actor: names.Whom | None = None
    target: names.Whom | None = None
    level: int | None = None
    say: str | None = None
    force: bool = False
    area: int = 0  # the key of a panel's choice of where it falls

    def number_options(self, book: Book) -> tuple[object, ...]:
        return (self.level,)

    def run(self, ctx: ActionContext) -> None:
        lookup.need_player(ctx, self.actor, self.target)
        versions = self._versions(ctx)
        targets = names.victims(ctx, self.target, self.actor) if self.target else []
        hostile = targets if versions[0].target == "enemy" else []
        caster = names.acting(ctx, self.actor, hostile)
        need_control(ctx, caster, "cast for it")
        spell = version_for(ctx.book, caster, versions)
        level, slot = self._levels(ctx.book, caster, spell)
        spell = prepared(ctx.book, caster, spell, slot)
        narrate(ctx, self.say)
        if caster.character and 0 < caster.sheet.level < (self.level or 0):
            ctx.emit(Remark(ref(caster), "above level"))  # a scroll may allow it
        if caster.character and is_unmemorised(caster, spell):
            ctx.emit(Remark(ref(caster), "not memorised"))
        options = RollOptions(force=self.force)
        use(ctx, caster, spell, targets, level, is_spell=True, options=options, area=self.area)
        note_cast(ctx, caster, spell)

    def _versions(self, ctx: ActionContext) -> list[Ability]:
        """The spell of that name on each list that has one, or the caller's own of that name."""
        found = list(entries_like(ctx.book.spells.items(), self.spell).values())
        found = self._saved(ctx) or found
        if not found and (ability := _ability_named(ctx, self.spell)):
            raise Refusal(f"{ability.name} is not a spell. Type /use ability:{ability.name}.")
        # Further words may make it another spell, so the caller must confirm such a match.
        is_sure = bool(found)
        found = found or self._near_misses(ctx.book)
        if not found:
            known = dict.fromkeys(spell.name for spell in ctx.book.spells.values())
            hint = suggestion(self.spell, known, "Pick one from the list, or use /ability save.")
            raise Refusal(f"{ctx.book.title} has no spell called {quoted(self.spell)}. {hint}")
        by_name = {spell.name: spell.name for spell in found}
        question = "Which one?" if is_sure else "No spell has just that name. Is it this one?"
        name = found[0].name if is_sure and len(by_name) == 1 else ctx.ask(question, by_name)
        return [spell for spell in found if spell.name == name]

    def _near_misses(self, book: Book) -> list[Ability]:
        """Spells named among the typed words, after any that all the words may be a slip for."""
        within = list(entries_within(book.spells.items(), self.spell).values())
        slips = slips_of(self.spell, (each.name for each in book.spells.values())) if within else []
        return [
            each for name in slips for each in book.spells.values() if each.name == name
        ] + within

    def _saved(self, ctx: ActionContext) -> list[Ability]:
        """The caller's own of that name. One with no level takes that of the typed slot."""
        slot = self.level if ctx.book.system.spell_level == "slot" else 0
        saved = own_abilities_named(ctx, self.spell)
        return [replace(each, level=each.level or slot or 0) for each in saved]

    def _levels(self, book: Book, caster: Actor, spell: Ability) -> tuple[int, int]:
        """The level that its amounts scale with, and the level of the slot that it takes."""
        if book.system.spell_level == "slot":
            slot = (self.level or spell.level) if spell.level else 0
            if slot < spell.level:
                raise Refusal(f"{spell.name} takes a slot of level {spell.level} or higher.")
            return slot, slot
        if not (self.level or caster.sheet.level) and caster.character and _scales(spell):
            raise Refusal(
                f"{spell.name} depends on the caster's level, and {caster.name} has none. "
                "Give level here, or once with /actor edit."
            )
        return self.level or level_of(caster), spell.level


def _ability_named(ctx: ActionContext, typed: str) -> Ability | None:
    """One that /use offers to any of the caller's actors."""
    usable = (each for actor in controlled(ctx) for each in usable_abilities(ctx.book, actor))
    return next(iter(entries_named(((each.name, each) for each in usable), typed).values()), None)


def _scales(value: object) -> bool:
    """Whether anything in an ability grows with the level that it is used at."""
    if isinstance(value, Scaled):
        return value.of == "level" or _scales(value.plus)
    parts = astuple(value) if isinstance(value, Struct) else value
    return isinstance(parts, tuple) and any(map(_scales, parts))
