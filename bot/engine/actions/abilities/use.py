"""/use"""

import re
from collections.abc import Iterable, Iterator

from bot.engine.actions.abilities.activation_checks import use
from bot.engine.actions.abilities.unknown_items import try_unknown
from bot.engine.actions.core import lookup, names
from bot.engine.actions.core.base import Action, ActionContext
from bot.engine.actions.core.options import RollOptions, narrate
from bot.engine.actions.core.rights import controlled, need_control
from bot.engine.actions.gear.use_item import (
    is_a_known_item,
    item_abilities,
    take_up_for,
    thing_among,
    thing_named,
)
from bot.engine.mechanics.abilities.steps.attack import with_weapon
from bot.engine.mechanics.actors.known_abilities import usable_abilities
from bot.engine.mechanics.core import counters
from bot.engine.mechanics.core.levels import level_of
from bot.engine.mechanics.core.sides import in_play, is_of_party
from bot.engine.mechanics.core.supplies import supply_called
from bot.engine.model.abilities import Ability
from bot.engine.model.book import Book
from bot.engine.model.state import Actor
from bot.engine.parsing.entries import entries_named
from bot.engine.parsing.gear.wording import label_of
from bot.engine.parsing.typed import suggestion
from bot.engine.refusal import Refusal, listed, quoted
from bot.engine.text import fold, words_of

_SEVERAL = re.compile(r"(?:[2-9]|[1-9][0-9]|two|three) ?x? (?!f(?:t|oot|eet)\b)")


class Use(Action, frozen=True, tag="use"):
    """Uses an ability: the actor's own, one that the book gives to anyone, or the caller's own."""

    ability: str
    actor: names.Whom | None = None
    target: names.Whom | None = None
    say: str | None = None
    options: RollOptions = RollOptions()
    area: int = 0  # the key of a panel's choice of where it falls
    weapon: str = ""  # the one that a panel showed

    def is_secret(self) -> bool:
        return self.options.secret

    def run(self, ctx: ActionContext) -> None:
        lookup.need_player(ctx, self.actor, self.target)
        targets = names.victims(ctx, self.target, self.actor) if self.target else []
        users = names.several(ctx, self.actor) if self.actor else [self._likely_user(ctx, targets)]
        narrate(ctx, self.say)
        for user in self._those_who_can(ctx, users) if len(users) > 1 else users:
            self._use(ctx, ctx.actors[user.id], [ctx.actors[each.id] for each in targets])

    def _those_who_can(self, ctx: ActionContext, users: list[Actor]) -> list[Actor]:
        """Leaves out and names those of a group who cannot pay for it, or have nothing to refill.

        If that is all of them, the first one's refusal says why.
        """
        lacks = {}
        for user in users:
            need_control(ctx, user, "use its abilities")
            found = own_abilities_named(ctx, self.ability) or self._named(ctx, user)
            if len(found) == 1 and (lack := _why_idle(ctx.book, user, found[0])):
                lacks[user.id] = f"{user.name} ({lack})"
        able = [user for user in users if user.id not in lacks]
        if able and lacks:
            ctx.warn(f"Left out: {listed(lacks.values(), most=8)}.")
        return able or users

    def _use(self, ctx: ActionContext, user: Actor, targets: list[Actor]) -> None:
        need_control(ctx, user, "use its abilities")
        found = own_abilities_named(ctx, self.ability) or self._named(ctx, user)
        if not found:
            raise Refusal(_why_not_found(ctx, user, self.ability))
        choices = {ability.name: ability for ability in reversed(found)}
        name = ctx.choose("Which one?", {name: name for name in choices})
        ability = with_weapon(choices[name], self.weapon)
        user = user if self.options.force else take_up_for(ctx, user, ability)
        if unknown := next((s for s in user.gear if s.look and fold(s.look) == fold(name)), None):
            try_unknown(ctx, user, unknown, targets, self.options)
            return
        use(ctx, user, ability, targets, level_of(user), options=self.options, area=self.area)
        if _SEVERAL.match(fold(self.ability)) and not _SEVERAL.match(fold(name)):
            ctx.warn(f"That used one {name}. For another, send /use again.")
        if not (ability.steps or ability.counter) and (thing := thing_named(ctx, user, name)):
            ctx.warn(
                f"The book has no rule for using {label_of(thing)}, so the referee says what it "
                f"does. {user.name} still has it, until /gear drop."
            )

    def _likely_user(self, ctx: ActionContext, targets: list[Actor]) -> Actor:
        """Whoever is likely to be acting and has such an ability, or else anyone who has."""
        for actors in (names.likely_actors(ctx), controlled(ctx)):
            able = [a for a in actors if in_play(ctx.book, a) and a not in targets] or actors
            if having := [a for a in able if self._named(ctx, a)]:
                return names.choose_actor(ctx, having)
        return names.acting(ctx, None, targets)

    def _named(self, ctx: ActionContext, actor: Actor) -> list[Ability]:
        return _abilities_named(ctx, actor, self.ability, bool(self.target))


def _why_idle(book: Book, user: Actor, ability: Ability) -> str:
    """Such as "out of magazines" or "full ammo", or "" if its counters let it use the ability."""
    most = user.sheet.full_counters()
    filled = (name for name in counters.refilled_by(book, ability) if name in most)
    full = (f"full {name}" for name in filled if user.counters.get(name) == most[name])
    return next(full, "") or counters.shortage_for(book, user, ability)


def _why_not_found(ctx: ActionContext, user: Actor, typed: str) -> str:
    """What to say when the words name nothing that the actor can use now."""
    if thing := thing_named(ctx, user, typed):
        return f"{user.name} cannot make the {label_of(thing)} work."
    if (act := fold(typed)) in ctx.book.rules.acts:
        return f"That is an act, which anyone can try: /act action:{act}"
    for weapon in user.sheet.all_weapons():
        if fold(weapon.name) == fold(typed):
            return f"That is an attack: /attack weapon:{weapon.name}"
    entries = (*ctx.book.abilities.items(), *_by_name(user.sheet.abilities))
    for ability in entries_named(entries, typed).values():
        if ability.when == "used" and not ability.procedure:
            return f"{user.name} cannot use {ability.name} now. {ability.text}"
    shared = ctx.encounter.party.treasure.gear if is_of_party(user) else ()
    if shared and (thing := thing_among(ctx, shared, typed)):
        return f"That is in the party's treasure. First use /gear take items:{label_of(thing)}"
    if supply := supply_called(ctx.book, fold(typed)):
        for name, count in user.counters.items():
            if count and supply_called(ctx.book, name) == supply:
                return (
                    f"{user.name} has that as a counter, and not among gear. "
                    f"To spend one, use /counter name:{name} change:-1"
                )
    if is_a_known_item(ctx.book, typed):
        return f"{user.name} carries nothing called {quoted(typed)}. /gear add changes that."
    known = [ability.name for ability in usable_abilities(ctx.book, user)]
    hint = suggestion(typed, known, "Pick one from the list. For a spell, use /cast.")
    return f"{user.name} has no ability called {quoted(typed)}. {hint}"


def _abilities_named(ctx: ActionContext, actor: Actor, typed: str, is_aimed: bool) -> list[Ability]:
    """Those of that name, or with those words in it, as `breath` is, or else a carried thing's."""
    usable = list(usable_abilities(ctx.book, actor))
    exact = entries_named(_by_name(reversed(usable)), typed)
    found = list(exact.values()) or [a for a in usable if words_of(typed) <= words_of(a.name)]
    things = (
        item_abilities(ctx, actor, typed, is_aimed, is_meant=not found)
        if actor.gear and not exact
        else None
    )
    if things is None:
        return found
    # A shield that is carried must not hide Splinter shield.
    return things and ([each for each in things if each.steps] or found or things)


def own_abilities_named(ctx: ActionContext, typed: str) -> list[Ability]:
    return list(entries_named(_by_name(ctx.services.own_abilities()), typed).values())


def _by_name(abilities: Iterable[Ability]) -> Iterator[tuple[str, Ability]]:
    return ((fold(ability.name), ability) for ability in abilities)


def is_procedure(ctx: ActionContext, typed: str) -> bool:
    """Whether /check means one of the book's tables, or an ability that a condition gives."""
    of_conditions = (a for rule in ctx.book.conditions.values() for a in rule.abilities)
    usable = [a for a in (*ctx.book.abilities.values(), *of_conditions) if a.when == "used"]
    return bool(entries_named(_by_name(usable), typed))
