"""/place"""

from collections.abc import Sequence

from bot.engine import limits
from bot.engine.actions.core import names, rights
from bot.engine.actions.core.base import Action, ActionContext
from bot.engine.actions.core.name_finder import Nobody
from bot.engine.mechanics.places import formation
from bot.engine.mechanics.places.distance import scale
from bot.engine.mechanics.time import expedition
from bot.engine.model.events import WidthSet
from bot.engine.model.state import OPEN
from bot.engine.parsing.lengths import read_length
from bot.engine.parsing.typed import clears
from bot.engine.refusal import Refusal, quoted
from bot.engine.text import fold

_HOW = "Type how far ahead of the party, like 60, or -30 for behind it, a name, or none."


class PlaceActors(Action, frozen=True, tag="place"):
    """Puts actors somewhere on the line, or says how many can fight side by side."""

    target: str | None = None
    at: str | None = None
    width: str | None = None

    def run(self, ctx: ActionContext) -> None:
        rights.need_referee(ctx, "place actors")
        if not (self.target or self.at or self.width):
            raise Refusal("Give target and at, to put someone somewhere, or a width.")
        if self.target and not self.at:
            raise Refusal(f"Where? Give at too. {_HOW}")
        ctx.undoable = True
        if self.at:
            put_at(ctx, self._ids(ctx, self.at), self.at)
        if self.width:
            width = _read_width(self.width)
            ctx.update_encounter(width=width)
            # Opening the field again after a bridge says nothing of the dungeon's corridors.
            if not (ctx.encounter.outdoors and width == OPEN):
                expedition.note(ctx, width=width)
            ctx.emit(WidthSet(width))

    def _ids(self, ctx: ActionContext, at: str) -> list[int]:
        if not self.target:
            raise Refusal("Whom? Give target too, such as foes or Goblin 1-4.")
        whom = names.select(ctx, self.target, with_dead=clears(at))
        return [actor.id for actor in (whom.actors if clears(at) else whom.out_of_hiding)]


def put_at(ctx: ActionContext, ids: Sequence[int], at: str) -> None:
    """Puts actors where the option `at`, or `distance`, says."""
    if clears(at):
        formation.unplace(ctx, ids)
    elif (feet := read_length(at, "A distance", scale(ctx.book, ctx.encounter))) is not None:
        formation.place_at_distance(ctx, ids, feet)
    else:
        other = _named(ctx, at)
        if list(ids) == [other]:
            raise Refusal(f"{ctx.actors[other].name} cannot stand next to itself. {_HOW}")
        formation.place_next_to(ctx, [id for id in ids if id != other], other)


def _named(ctx: ActionContext, typed: str) -> int:
    try:
        return names.one(ctx, typed).id
    except Nobody as nobody:
        raise Refusal(f"{nobody.finding} {_HOW}") from None


def _read_width(typed: str) -> int:
    text = fold(typed)
    if text == "open" or clears(text):
        return OPEN if text == "open" else 0
    if not (text.isdecimal() and len(text) < 9 and 1 <= int(text) <= limits.ACTORS):
        raise Refusal(
            f"width is how many can fight side by side, from 1 to {limits.ACTORS}, or open, or "
            f"none. {quoted(typed)} is not that."
        )
    return int(text)
