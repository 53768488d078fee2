"""The Reveal button, by which the referee tells the table what a magic item is."""

from msgspec.structs import replace

from bot.engine.actions.core import lookup
from bot.engine.actions.core.base import Action, ActionContext
from bot.engine.mechanics.core.gear_effects import is_cursed
from bot.engine.mechanics.core.supplies import count_enchantment
from bot.engine.mechanics.gear.arms import weapon_of
from bot.engine.mechanics.gear.enchantments import rename_enchanted
from bot.engine.mechanics.gear.holders import Holder, held_by, store
from bot.engine.mechanics.treasure.looks import true_name, unrevealed
from bot.engine.model.events import Revealed
from bot.engine.model.holdings import Holding, Stack
from bot.engine.parsing.gear.wording import stack_text
from bot.engine.refusal import Refusal
from bot.engine.text import fold


class RevealItem(Action, frozen=True, tag="reveal item"):
    """Asks which thing, even if there is only one, so that no curse is told by a slip."""

    def run(self, ctx: ActionContext) -> None:
        lookup.need_party_referee(ctx, "reveal a magic item")
        lookup.party(ctx)
        book, found = ctx.book, list(unrevealed(ctx.encounter))
        labels = [f"{stack.look}: {true_name(book, stack)}" for _, stack in found]
        if not found:
            raise Refusal("The party has nothing that is known only by its look.")
        chosen = ctx.ask("Which is revealed to everyone?", {label: label for label in labels})
        alike = [each for each, label in zip(found, labels, strict=True) if label == chosen]
        for holder, stack in alike:
            _reveal(ctx, holder, stack)
        stack = alike[0][1]
        name = stack_text(book, replace(stack, count=1, look=""), article=True)
        ctx.emit(Revealed(stack.look, name, book.item_of(stack).text, is_cursed(book, stack)))


def _reveal(ctx: ActionContext, holder: Holder, stack: Stack) -> None:
    """Gives a stack its true name. It merges with like stacks, and stays ready and wielded."""
    known = replace(stack, look="")
    things = held_by(ctx.encounter, holder) - Holding((stack,)) + Holding((known,))
    gear = (
        replace(s, ready=True) if stack.ready and s.kind == known.kind else s for s in things.gear
    )
    store(ctx, holder, Holding(tuple(gear), things.coins))
    if weapon := weapon_of(ctx.book, known):
        rename_enchanted(ctx, stack.look, weapon.name)
    if isinstance(holder, int):
        count_enchantment(ctx, holder, known, 1)  # until now it has changed only the rolls
        if weapon and fold(ctx.actors[holder].wielded) == fold(stack.look):
            ctx.update_actor(holder, wielded=weapon.name)
