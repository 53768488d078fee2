"""/gear add, and the gear option of /join and /character save"""

from msgspec.structs import replace

from bot.engine.actions.core import names
from bot.engine.actions.core.base import Action, ActionContext
from bot.engine.actions.core.weapon_kinds import warn_of_kinds, warn_of_notes
from bot.engine.actions.gear.owner import need_free_to_part, owner
from bot.engine.actions.gear.report import tell
from bot.engine.mechanics.core.armour import armour_class
from bot.engine.mechanics.core.filters import fits
from bot.engine.mechanics.core.gear_effects import is_cursed
from bot.engine.mechanics.core.sides import is_of_party
from bot.engine.mechanics.gear import hands
from bot.engine.mechanics.gear.arms import is_a_thing
from bot.engine.mechanics.gear.hand_changes import set_hands
from bot.engine.mechanics.gear.holders import carried
from bot.engine.mechanics.gear.transfers import adopt_counters, transfer
from bot.engine.mechanics.treasure.hoards import with_charges
from bot.engine.mechanics.treasure.looks import hidden, true_name
from bot.engine.model.book import Book
from bot.engine.model.events import Appraised, Joined
from bot.engine.model.holdings import Holding, Stack, together
from bot.engine.model.state import Actor
from bot.engine.parsing.gear.entries import Entry, as_one_of
from bot.engine.parsing.gear.item_names import name_key
from bot.engine.parsing.gear.lists import is_nothing, near_misses, read_list
from bot.engine.parsing.gear.wording import holding_texts, label_of
from bot.engine.refusal import Refusal, listed, quoted
from bot.engine.text import words_of

_MOST_HINTS = 5


class AddGear(Action, frozen=True, tag="gear add"):
    """Adds a list of things and coins, for nothing."""

    items: str
    actor: names.Whom | None = None

    def number_options(self, book: Book) -> tuple[object, ...]:
        return (self.items,)

    def run(self, ctx: ActionContext) -> None:
        actor = owner(ctx, self.actor)
        add(ctx, actor, list_for(ctx.book, actor, self.items))


def list_for(book: Book, actor: Actor, typed: str) -> list[Entry]:
    """The entries of a list, in which the name of a weapon on the actor's sheet means that one."""
    return [as_its_own(book, actor, as_suits(book, actor, each)) for each in read_list(book, typed)]


def as_its_own(book: Book, actor: Actor, entry: Entry) -> Entry:
    """A name that the book lacks can also mean more of a weapon that it carries."""
    carries = [s.weapon for s in actor.gear if s.weapon and not (entry.known or s.look or s.plus)]
    return as_one_of(book, entry, [*filter(is_a_thing, actor.sheet.all_weapons()), *carries])


def as_suits(book: Book, actor: Actor, entry: Entry) -> Entry:
    """Of items that share a name, as two lists' scrolls of Light do, one that it can work."""
    stack = next(iter(entry.things.gear), None)
    if not stack or not (item := book.item_of(stack)).look or not item.aliases:
        return entry
    is_spelled_out = words_of(item.name) - words_of(item.aliases[0]) <= words_of(entry.typed)
    alike = (item, *(each for each in book.items.values() if each.aliases == item.aliases))
    suited = next((i for i in alike if any(fits(book, a.user, actor) for a in i.abilities)), item)
    if is_spelled_out or suited is item:
        return entry
    return replace(entry, things=Holding((replace(stack, name=suited.name),)))


def add(ctx: ActionContext, actor: Actor, entries: list[Entry]) -> None:
    things = with_charges(ctx.book, ctx, things_in(actor, entries))
    if ctx.is_referee and actor.character and any(is_cursed(ctx.book, s) for s in things.gear):
        question = "Everyone would read that it is cursed. /loot keeps that a secret."
        ctx.ask(question, {"post": "Post it anyway"})
    if not is_of_party(actor):
        things = hidden(ctx, things)  # so that it is known only by its look when it is looted
    transfer(ctx, things, None, actor.id)
    marked = [s for entry in entries for s in entry.things.gear if s.ready and s.count]
    looks = {replace(stack.kind, look=""): stack for stack in things.gear if stack.look}
    for stack in (looks.get(each.kind, each) for each in marked):
        if ctx.book.item_of(stack).is_readied:
            set_hands(ctx, hands.with_ready(ctx.book, ctx.actors[actor.id], [stack]))
    tell(ctx, actor, "gains", things, notes=notes_on_unknown(ctx.book, entries))
    if truths := tuple((stack.look, true_name(ctx.book, stack)) for stack in looks.values()):
        ctx.emit(Appraised(truths, ()))
    own = actor.sheet.all_weapons()
    new = [stack.weapon for stack in things.gear if stack.weapon and stack.weapon not in own]
    warn_of_notes(ctx, new)
    warn_of_kinds(ctx, new, ",".join(entry.typed for entry in entries))


def outfit(ctx: ActionContext, id: int, typed: str) -> None:
    """Gives a character the gear that came with its other numbers. It asks before doubling any."""
    if is_nothing(typed):
        if carried(ctx.actors[id]):
            ctx.warn(f"{ctx.actors[id].name}'s gear is as it was. /gear drop leaves it behind.")
        return
    actor = adopt_counters(ctx, id)
    entries = list_for(ctx.book, actor, typed)
    had = together([carried(actor)])
    if had == things_in(actor, entries):
        ctx.warn(f"{actor.name} carries just that already. /gear add gives more.")
        return
    if had.gear:
        has = listed(holding_texts(ctx.book, had), most=4)
        choices = {"add": "Add the list", "replace": "Replace it all", "keep": "Keep it as it is"}
        choice = ctx.ask(f"{actor.name} already carries {has}. What of the new list?", choices)
        if choice == "keep":
            ctx.warn(f"{actor.name}'s gear is as it was.")
            return
        if choice == "replace":
            need_free_to_part(ctx, actor, had)
            transfer(ctx, had, id, None)
            ctx.update_actor(id, lacks=(), equipped=False, run_out=(), out_of_weapons=False)
    add(ctx, actor, entries)
    _announce_in_armour(ctx, ctx.actors[id])


def _announce_in_armour(ctx: ActionContext, actor: Actor) -> None:
    """One who has joined in this action is announced with the armour class that it came with."""
    armour = ctx.book.armour_text(armour_class(ctx.book, actor))
    for outcome in ctx.outcomes:
        for place, event in enumerate(outcome.events):
            if isinstance(event, Joined) and event.who.id == actor.id:
                outcome.events[place] = replace(event, armour=armour)


def things_in(actor: Actor, entries: list[Entry]) -> Holding:
    """All that the entries hold. What the book lacks is spelled as the actor has it already."""
    spellings = {name_key(stack.name): stack.name for stack in actor.gear if not stack.look}

    def respelled(stack: Stack) -> Stack:
        return replace(stack, name=spellings.setdefault(name_key(stack.name), stack.name))

    things = together(
        entry.things if entry.known else Holding(tuple(map(respelled, entry.things.gear)))
        for entry in entries
    )
    if not things:
        raise Refusal("That list comes to nothing. Type one like sword, 6 torches, 30 gp.")
    return things


def notes_on_unknown(book: Book, entries: list[Entry]) -> list[str]:
    """Says what was kept by its name alone, and which of that may be a slip."""
    unknown = [entry for entry in entries if not entry.known]
    labels = dict.fromkeys(label_of(entry.things.gear[0]) for entry in unknown)
    notes = [f"not in the book, so kept by name: {listed(labels, most=12)}"] if unknown else []
    slips = ((entry, near_misses(book, entry)) for entry in unknown[: _MOST_HINTS * 4])
    hints = [
        f"did you mean {listed(meant, 'or')} for {quoted(e.typed)}?" for e, meant in slips if meant
    ]
    return notes + hints[:_MOST_HINTS]
