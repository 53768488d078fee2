"""/counter"""

from msgspec.structs import replace

from bot.engine import limits
from bot.engine.actions.core import lookup, names
from bot.engine.actions.core.attempts import without_banned
from bot.engine.actions.core.base import Action, ActionContext
from bot.engine.actions.core.rights import need_control
from bot.engine.dice import parse
from bot.engine.mechanics.characters.levels import next_level_xp
from bot.engine.mechanics.core import counters
from bot.engine.mechanics.core.counter_limits import SLOT_LEVELS, slot_counter
from bot.engine.mechanics.core.effects import refuse_if_forbidden
from bot.engine.mechanics.core.supplies import supply_called
from bot.engine.model.book import Book
from bot.engine.model.data import Reset
from bot.engine.model.events import Diced, Edited, ref
from bot.engine.model.state import Actor, CounterLimit
from bot.engine.parsing.amounts import read_now_and_most
from bot.engine.parsing.typed import clears, read_name, suggestion
from bot.engine.refusal import Refusal, quoted
from bot.engine.text import fold, singular, squeezed


class Count(Action, frozen=True, tag="counter"):
    """Makes, changes or removes a counter."""

    name: str
    target: str | None = None
    change: str | None = None
    set: str | None = None
    max: int | None = None
    reset: Reset | None = None

    def number_options(self, book: Book) -> tuple[object, ...]:
        return (self.name,)

    def run(self, ctx: ActionContext) -> None:
        lookup.need_player(ctx, self.target)
        if self.change and self.set:
            raise Refusal("Give either change or set, not both.")
        if self.set and fold(self.set).startswith(("+", "-")) and not clears(self.set):
            raise Refusal("set is the new total. To add or take some, use change.")
        if pair := read_now_and_most(self.set or ""):
            raise Refusal(f"set takes one number. Type set:{pair[0]} max:{pair[1]}")
        if any(_is_spelled(each, ctx.book.counter(self.name)) for each in ctx.book.system.tallies):
            lookup.need_party_referee(ctx, "change that count")
        for actor in self._able_to_gain(ctx, self._owners(ctx)):
            name = self._counter_of(ctx.book, actor)
            if self.set and clears(self.set):
                _remove(ctx, actor, name)
            else:
                name = _respelled(ctx, actor, name)
                self._count(ctx, ctx.actors[actor.id], name)
        if self.reset in ("rest", "short rest") and not ctx.book.rules.rests:
            ctx.warn(
                f"{ctx.book.system.title} has no rests, so a character's is refilled only by "
                "/counter. reset:encounter refills it for each encounter."
            )

    def _owners(self, ctx: ActionContext) -> list[Actor]:
        """The targets. A group passes over those who lack the counter, unless all of them do."""
        chosen = names.select(ctx, self.target or (names.acting(ctx, None).id,))
        for actor in chosen.actors:
            need_control(ctx, actor, "change its counters")
        if self._makes_one:
            return chosen.actors
        owners = [
            a for a in chosen.actors if chosen.ways[a.id] != "group" or self._has(ctx.book, a)
        ]
        return owners or chosen.actors

    def _able_to_gain(self, ctx: ActionContext, owners: list[Actor]) -> list[Actor]:
        """The owners less any whom a condition forbids this gain. The post names those."""
        if not self.change or self.change.lstrip().startswith("-"):
            return owners
        book = ctx.book
        tries = [(a, counters.bans_on_raising(book, a, self._own(book, a))) for a in owners]
        return without_banned(ctx, tries, f"regain {book.counter(self.name)}")

    def _has(self, book: Book, actor: Actor) -> bool:
        """One whose gear holds none of the thing has none to spend."""
        name, spends = self._own(book, actor), (self.change or "").lstrip().startswith("-")
        is_bare = counters.is_supply(book, actor, name) and not counters.count_of(book, actor, name)
        return bool(name) and not (spends and is_bare)

    @property
    def _makes_one(self) -> bool:
        return self.max is not None or bool(self.set and not clears(self.set))

    def _own(self, book: Book, actor: Actor) -> str:
        """The actor's own spelling of the counter, or "" if it has none."""
        wanted = book.counter(read_name(self.name))
        known = (*actor.counters, *book.counted_items, *book.counted_coins)
        fitting = (wanted, *(own for own in known if _is_spelled(own, wanted)))
        return next((own for own in fitting if counters.count_of(book, actor, own) is not None), "")

    def _counter_of(self, book: Book, actor: Actor) -> str:
        if own := self._own(book, actor):
            return own
        name = book.counter(read_name(self.name))
        supply = "" if self.reset else supply_called(book, name)
        count = counters.count_of(book, actor, supply) if supply else None
        if supply in book.counted_items and (self._makes_one or count is not None):
            return supply  # since the rules spend magazines, and would never spend clips
        # A second count of what it carries would be added to the first when its gear next changed.
        if count and self.max is None:
            raise Refusal(f"That is among {actor.name}'s gear. Use /gear add or /gear drop.")
        if not self._makes_one:
            hint = suggestion(name, counters.counter_names(book, actor), "")
            raise Refusal(
                f"{actor.name} has no counter called {quoted(self.name)}. {hint} "
                "To make one, give set or max."
            )
        return name

    def _count(self, ctx: ActionContext, actor: Actor, name: str) -> None:
        old = actor.sheet.counters.get(name, CounterLimit())
        limit = old if self.max is None else CounterLimit(self.max)
        limit = replace(limit, reset=self.reset or old.reset)
        count = counters.count_of(ctx.book, actor, name)
        now = (limit.most or 0) if count is None else count
        value = now + _amount(ctx, actor, self.change) if self.change else now
        value = _amount(ctx, actor, self.set) if self.set else value
        if value < 0:
            raise Refusal(f"{actor.name} has only {now} of {name}.")
        if self.set and limit.most is not None and value > limit.most:
            raise Refusal(f"{actor.name}'s {name} holds {limit.most} at most. Give a new max too.")
        # As with hit points, the referee can still put a number right.
        if value > now and count is not None and not (ctx.is_referee and self.set):
            bans = counters.bans_on_raising(ctx.book, actor, name)
            refuse_if_forbidden(bans, f"{actor.name} cannot regain {name}")
        if limit.reset != "never" and limit.most is None:
            limit = replace(limit, most=value)
        if limit != old:
            counters.set_limit(ctx, actor.id, name, limit)
        counters.set_counter(ctx, actor.id, name, value)
        if name in ("xp", "experience") and actor.character and next_level_xp(ctx.book, actor):
            ctx.warn(
                f"Levels do not go by this counter. /xp amount:={value:,} target:{actor.name} "
                "brings it over, and /counter with set:none removes it."
            )


def _is_spelled(name: str, typed: str) -> bool:
    """Whether they differ only in spacing, or in being plural."""
    one, other = squeezed(name), squeezed(typed)
    return one.removesuffix("s") == other.removesuffix("s") or singular(one) == other


def _respelled(ctx: ActionContext, actor: Actor, name: str) -> str:
    """The spelling by which the rules spend a counter. One that is spelt otherwise is renamed."""
    book, sheet = ctx.book, actor.sheet
    spent = [
        *(weapon.ammunition for weapon in (*sheet.all_weapons(), *book.weapons.values())),
        *(book.counter(each.counter) for each in (*sheet.abilities, *book.abilities.values())),
        *book.counted_items,
        *book.counted_coins,
        *map(slot_counter, SLOT_LEVELS),
    ]
    proper = next((each for each in (*spent, name) if each and _is_spelled(each, name)), name)
    if name in spent or counters.count_of(book, actor, proper) is not None:
        return name
    if name in actor.counters:
        counters.remove(ctx, actor.id, name)
        if limit := sheet.counters.get(name):
            counters.set_limit(ctx, actor.id, proper, limit)
        counters.set_counter(ctx, actor.id, proper, actor.counters[name], tell=False)
    return proper


def _amount(ctx: ActionContext, actor: Actor, typed: str) -> int:
    formula = parse(typed)
    rolled = formula.roll(ctx)
    if formula.label or abs(rolled.total) > limits.HIT_POINTS:
        raise Refusal(f"{quoted(typed)} is not an amount. Type one like 20, -1 or +1d4.")
    if formula.random and actor.character:
        ctx.emit(Diced(rolled.total, rolled.working, about=ref(actor)))
    return rolled.total


def _remove(ctx: ActionContext, actor: Actor, name: str) -> None:
    if counters.is_supply(ctx.book, actor, name):
        raise Refusal(f"That counts what {actor.name} carries. Set it to 0, or use /gear drop.")
    counters.remove(ctx, actor.id, name)
    ctx.emit(Edited(ref(actor), numbers=(f"no longer counts {name}",)))
