"""/actor paste: actors from stat blocks, and a report of how each was read."""

from collections.abc import Sequence
from itertools import chain, repeat

from msgspec.structs import replace

from bot.engine.actions.actors import roster
from bot.engine.actions.core import rights
from bot.engine.actions.core.base import Action, ActionContext
from bot.engine.actions.places.place import put_at
from bot.engine.mechanics.pasted.printed_notes import left_with
from bot.engine.mechanics.pasted.printed_sheets import printed_sheet
from bot.engine.model.events import Pasted
from bot.engine.model.state import Actor
from bot.engine.parsing.statblock.printed import StatBlock, Unreadable
from bot.engine.refusal import Refusal
from bot.engine.text import singular
from bot.engine.views.sheet_facts import ability_text, sheet_facts


class Paste(Action, frozen=True, tag="paste"):
    """Adds `count` of each monster in the text, or with 0 as many as its block says."""

    blocks: str
    hidden: bool = False
    count: int = 0
    distance: str | None = None

    def is_secret(self) -> bool:
        return True

    def run(self, ctx: ActionContext) -> None:
        roster.ensure_open(ctx)
        rights.need_referee(ctx, "add actors")
        blocks = ctx.services.in_thread(lambda: _read(self.blocks))
        if not any(isinstance(block, StatBlock) for block in blocks):
            whys = (
                f"{b.name or 'A block'}: {b.why}" for b in blocks[:5] if isinstance(b, Unreadable)
            )
            raise Refusal(f"Nobody was added. {' '.join(whys)}")
        last_id = ctx.encounter.last_id
        for block in blocks:
            if isinstance(block, Unreadable):
                said = (block.why, *left_with(block.pieces))
                ctx.emit(Pasted(block.name or "A block", False, (), said))
            else:
                sized = chosen_size(ctx, block)
                add_printed(ctx, sized, self.count or sized.number, self.hidden)
        if self.distance:
            put_at(ctx, [id for id in ctx.actors if id > last_id], self.distance)


def add_printed(ctx: ActionContext, block: StatBlock, count: int, hidden: bool) -> None:
    """Adds so many of a block's monster, and tells the referee how it was read."""
    if count > 1:
        block = replace(block, name=singular(block.name))
    sheet, left_out = printed_sheet(ctx.book, block)
    roster.need_room(ctx, count)
    names = roster.numbered(ctx, roster.read_new_name(block.name), count, hidden)
    model = Actor("", sheet=sheet, hidden=hidden, counters=sheet.full_counters())
    each = zip(names, chain(block.each_hp, repeat(block.hp)), strict=False)
    roster.bring_in(ctx, [replace(model, name=name, hp=hp, max_hp=hp) for name, hp in each])
    facts = tuple(sheet_facts(ctx.book, sheet))
    told = " ".join(facts)  # an attack's brackets may hold its rider's whole rule
    untold = (
        each for each in sheet.abilities if each.steps or not each.text or each.text not in told
    )
    facts += tuple(ability_text(ctx.book, ability) for ability in untold)
    ctx.emit(Pasted(names[0], True, facts, (*block.left_out, *left_out)))


def _read(text: str) -> Sequence[StatBlock | Unreadable]:
    # Many tables never paste, and the reader's patterns take most of a megabyte.
    from bot.engine.parsing.statblock.reading import read_blocks

    return read_blocks(text)


def chosen_size(ctx: ActionContext, block: StatBlock) -> StatBlock:
    if len(block.variants) < 2:
        return block
    sizes = {str(n): f"{each.hit_dice} hit dice" for n, each in enumerate(block.variants)}
    return block.variants[int(ctx.ask(f"How large is the {block.name}?", sizes))]
