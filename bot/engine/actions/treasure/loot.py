"""/loot, and the Loot button."""

from bot.engine.actions.core import lookup, names
from bot.engine.actions.core.base import Action, ActionContext
from bot.engine.actions.core.stale import need_current
from bot.engine.actions.core.weapon_kinds import warn_of_notes
from bot.engine.actions.treasure.reveal import RevealItem
from bot.engine.mechanics.encounters.casualties import is_body, is_far_away
from bot.engine.mechanics.gear.ground import need_open_to_search
from bot.engine.mechanics.treasure import bodies
from bot.engine.mechanics.treasure.looks import noun_of
from bot.engine.mechanics.treasure.loot import add_found, add_loot, rolled
from bot.engine.parsing.treasure.loot import read_loot
from bot.engine.refusal import Refusal, quoted
from bot.engine.text import fold, singular, without_stop

FOES, LAIR, REVEAL = "foes", "lair", "reveal"


class AddLoot(Action, frozen=True, tag="loot"):
    """Adds to the party's treasure: a list, a treasure type, or the foes' purses or hoard."""

    treasure: str

    def run(self, ctx: ActionContext) -> None:
        lookup.need_party_referee(ctx, "hand out treasure")
        lookup.party(ctx)
        word = without_stop(fold(self.treasure))
        ctx.undoable = word != REVEAL  # even if the dice find nothing
        if word in (FOES, singular(FOES)):
            bodies.loot_foes(ctx)
        elif word == LAIR:
            _loot_lair(ctx)
        elif word == REVEAL:
            RevealItem().run(ctx)
        else:
            loot = read_loot(ctx.book, self.treasure)
            for stack in loot.things.gear:
                if fold(stack.name) in (FOES, LAIR, REVEAL):
                    raise Refusal(f"{quoted(stack.name)} takes a /loot of its own. Send two.")
            names_magic = any(noun_of(ctx.book, stack) for stack in loot.things.gear)
            ctx.options_are_secret = names_magic or bool(loot.finds)
            add_loot(ctx, loot)
            warn_of_notes(ctx, (stack.weapon for stack in loot.things.gear if stack.weapon))


def _loot_lair(ctx: ActionContext) -> None:
    lairs = {f"{name}: {printed}": finds for (name, printed), finds in bodies.lairs(ctx).items()}
    if not lairs:
        raise Refusal("No monster of this encounter keeps a hoard. Name a type, such as type C.")
    chosen = ctx.choose("Whose lair is it?", {label: label for label in lairs})
    add_found(ctx, rolled(ctx, lairs[chosen]))


class PressLoot(Action, frozen=True, tag="press loot"):
    """A Loot button: for the beaten foes, or for one of the party who has fallen."""

    encounter: int
    body: int = 0

    def run(self, ctx: ActionContext) -> None:
        # It lasts until the next encounter begins, since a table often ends one before it loots.
        if ctx.encounter.open or self.encounter not in (0, ctx.encounter.number):
            need_current(ctx, self.encounter)
        lookup.need_player(ctx, (self.body,) if self.body else None)
        if not self.body:
            bodies.loot_foes(ctx)
            return
        body = names.one(ctx, (self.body,))
        if is_far_away(ctx.book, body):
            raise Refusal(f"{body.name} got away, and keeps what it carries.")
        need_open_to_search(ctx.book, body)
        if not is_body(ctx.book, body):
            if body.hp != 0:
                raise Refusal(f"{body.name} is up again, and keeps what it carries.")
            ctx.ask(f"{body.name} is not dead yet.", {"take": "Take it all"})
        bodies.loot_body(ctx, body)
