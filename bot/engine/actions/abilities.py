"""/cast and /use"""

from collections.abc import Iterable, Iterator

from msgspec import Struct
from msgspec.structs import astuple, replace

from bot.engine.actions import names
from bot.engine.actions.attempts import RollOptions, narrate
from bot.engine.actions.base import Action, ActionContext
from bot.engine.actions.rights import characters, need_control, need_player
from bot.engine.actions.using import use
from bot.engine.mechanics import counters
from bot.engine.mechanics.profiles import fits, in_play, level_of, profile
from bot.engine.model.abilities import Ability
from bot.engine.model.book import Book
from bot.engine.model.data import Scaled
from bot.engine.model.state import Actor
from bot.engine.parsing.entries import entries_like, entries_named
from bot.engine.parsing.typed import suggestion
from bot.engine.refusal import Refusal, quoted
from bot.engine.text import fold, words_of


class Cast(Action, frozen=True, tag="cast"):
    """Casts one of the book's spells."""

    spell: str
    actor: names.Whom | None = None
    target: names.Whom | None = None
    level: int | None = None
    say: str | None = None

    def posted_options(self) -> tuple[str | None, ...]:
        return (self.say,)

    def number_options(self, book: Book) -> tuple[object, ...]:
        return (self.level,)

    async def run(self, ctx: ActionContext) -> None:
        need_player(ctx)
        versions = await self._versions(ctx)
        targets = names.several(ctx, self.target) if self.target else []
        hostile = targets if versions[0].target == "enemy" else []
        caster = names.acting(ctx, self.actor, hostile)
        need_control(ctx, caster, "cast for it")
        spell = _version_for(ctx.book, caster, versions)
        level, slot = self._levels(ctx.book, caster, spell)
        spell = prepared(ctx.book, caster, spell, slot)
        narrate(ctx, self.say)
        await use(ctx, caster, spell, targets, level, is_spell=True)

    async def _versions(self, ctx: ActionContext) -> list[Ability]:
        """The spell of that name on each list that has one, or the caller's own of that name."""
        found = list(entries_like(ctx.book.spells.items(), self.spell).values())
        found = await _own_named(ctx, self.spell) or found
        if not found:
            known = dict.fromkeys(spell.name for spell in ctx.book.spells.values())
            hint = suggestion(self.spell, known, "Pick one from the list, or use /ability save.")
            raise Refusal(f"{ctx.book.name} has no spell called {quoted(self.spell)}. {hint}")
        by_name = {spell.name: spell.name for spell in found}
        name = ctx.ask("Which one?", by_name) if len(by_name) > 1 else found[0].name
        return [spell for spell in found if spell.name == name]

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


def spell_list(book: Book, caster: Actor) -> str | None:
    """The list of its class, which is "" for a class with no spells. None if it has no class."""
    kind = book.classes.get(caster.sheet.class_name)
    return kind.spell_list if kind else None


def prepared(book: Book, caster: Actor, spell: Ability, slot: int) -> Ability:
    """The spell as the ability that casting it uses. Refuses if no slot of that level is left."""
    return replace(
        spell,
        tags=tuple(dict.fromkeys((*spell.tags, "magic", "spell"))),
        acts=(*spell.acts, "cast"),
        counter=spell.counter or _slot(book, caster, slot),
    )


def castable_spells(book: Book, caster: Actor) -> list[Ability]:
    """Those that it knows, or if none are named, those that its class allows."""
    if not caster.sheet.spells:
        return class_spells(book, caster)
    versions: dict[str, list[Ability]] = {name: [] for name in caster.sheet.spells}
    for spell in book.spells.values():
        versions.get(spell.name, []).append(spell)
    return [_version_for(book, caster, each) for each in versions.values() if each]


def class_spells(book: Book, caster: Actor) -> list[Ability]:
    """Those of its class's list, at the levels that it has slots of, from the lowest up."""
    own = spell_list(book, caster)
    levels = {0, *(n for n in range(1, 10) if counters.slot_counter(n) in caster.counters)}
    on_list = (s for s in book.spells.values() if own in s.lists or not s.lists) if own else ()
    return sorted((s for s in on_list if s.level in levels), key=lambda spell: spell.level)


def _version_for(book: Book, caster: Actor, versions: list[Ability]) -> Ability:
    own = spell_list(book, caster)
    fitting = [spell for spell in versions if own is None or own in spell.lists or not spell.lists]
    if fitting or versions[0].name in caster.sheet.spells:
        return (fitting or versions)[0]
    raise Refusal(
        f"{caster.name} is a {caster.sheet.class_name}, and cannot cast {versions[0].name}. "
        "For a scroll or a gift, name it in spells with /actor edit."
    )


def _slot(book: Book, caster: Actor, level: int) -> str:
    """The counter that a spell of this level spends, or "" for a caster who counts no slots."""
    has_slots = any(counters.slot_counter(n) in caster.counters for n in range(1, 10))
    if not level or not (has_slots or spell_list(book, caster)):
        return ""
    if counters.slot_counter(level) not in caster.counters:
        raise Refusal(
            f"{caster.name} has no slots for level {level} spells yet. "
            "For a scroll, add one with /counter."
        )
    if not caster.counters[counters.slot_counter(level)]:
        raise Refusal(
            f"{caster.name} has no slot left for a level {level} spell. A rest brings slots back, "
            "and /counter changes them."
        )
    return counters.slot_counter(level)


def _scales(value: object) -> bool:
    """Whether anything in an ability grows with the level that it is used at."""
    if isinstance(value, Scaled):
        return value.of == "level" or _scales(value.plus)
    parts = astuple(value) if isinstance(value, Struct) else value
    return isinstance(parts, tuple) and any(map(_scales, parts))


class Use(Action, frozen=True, tag="use"):
    """Uses an ability: the actor's own, one that the book gives to anyone, or the caller's own."""

    ability: str
    actor: names.Whom | None = None
    target: names.Whom | None = None
    say: str | None = None
    options: RollOptions = RollOptions()

    def is_secret(self) -> bool:
        return self.options.secret

    def posted_options(self) -> tuple[str | None, ...]:
        return (self.say,)

    async def run(self, ctx: ActionContext) -> None:
        need_player(ctx)
        targets = names.several(ctx, self.target) if self.target else []
        own = await _own_named(ctx, self.ability)
        user = names.one(ctx, self.actor) if self.actor else self._likely_user(ctx, targets)
        need_control(ctx, user, "use its abilities")
        found = own or _abilities_named(ctx.book, user, self.ability)
        if not found:
            known = [ability.name for ability in usable_abilities(ctx.book, user)]
            hint = suggestion(
                self.ability, known, "Pick one from the list. For a spell, use /cast."
            )
            raise Refusal(f"{user.name} has no ability called {quoted(self.ability)}. {hint}")
        choices = {ability.name: ability for ability in reversed(found)}
        name = ctx.ask("Which one?", {n: n for n in choices}) if len(choices) > 1 else found[0].name
        narrate(ctx, self.say)
        await use(ctx, user, choices[name], targets, level_of(user), options=self.options)

    def _likely_user(self, ctx: ActionContext, targets: list[Actor]) -> Actor:
        """Whoever is likely to be acting and has such an ability, or else anyone who has."""
        others = list(ctx.actors.values()) if ctx.is_referee else characters(ctx)
        for actors in (names.likely_actors(ctx), others):
            able = [a for a in actors if in_play(ctx.book, a) and a not in targets] or actors
            if having := [a for a in able if _abilities_named(ctx.book, a, self.ability)]:
                return names.choose_actor(ctx, having)
        return names.acting(ctx, None, targets)


def usable_abilities(book: Book, actor: Actor) -> Iterator[Ability]:
    """What /use offers the actor: its own abilities, its conditions', and the book's for anyone."""
    of_conditions = (a for rule in profile(book, actor).conditions.values() for a in rule.abilities)
    for ability in (*actor.sheet.abilities, *of_conditions, *book.abilities.values()):
        if (
            ability.when == "used"
            and ability.name
            and not ability.procedure
            and fits(book, ability.user, actor)
        ):
            yield ability


def _abilities_named(book: Book, actor: Actor, typed: str) -> list[Ability]:
    """Those of that name, or else those with those words in their name, as `breath` is."""
    usable = list(usable_abilities(book, actor))
    exact = entries_named(_by_name(reversed(usable)), typed)
    return list(exact.values()) or [a for a in usable if words_of(typed) <= words_of(a.name)]


async def _own_named(ctx: ActionContext, typed: str) -> list[Ability]:
    return list(entries_named(_by_name(await ctx.services.own_abilities()), typed).values())


def _by_name(abilities: Iterable[Ability]) -> Iterator[tuple[str, Ability]]:
    return ((fold(ability.name), ability) for ability in abilities)


def is_procedure(ctx: ActionContext, typed: str) -> bool:
    """Whether /check means one of the book's tables, or an ability that a condition gives."""
    of_conditions = (a for rule in ctx.book.conditions.values() for a in rule.abilities)
    usable = [a for a in (*ctx.book.abilities.values(), *of_conditions) if a.when == "used"]
    return bool(entries_named(_by_name(usable), typed))
