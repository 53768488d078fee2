"""The form that a bare /join opens for someone with no character to bring."""

import re

import discord

from bot.client import Interaction, reply_to
from bot.engine import limits
from bot.engine.actions import rights, roster
from bot.engine.actions.base import ActionContext
from bot.engine.actions.joining import Join, has_nobody_to_join_as
from bot.engine.actions.numbers import Numbers
from bot.engine.model.book import Book
from bot.engine.parsing.typed import read_number
from bot.engine.refusal import Refusal
from bot.engine.text import fold
from bot.render.post import Colour, Post, custom_id
from bot.render.text import clipped, safe
from bot.timeslice import in_slices
from cogs.base import filled_in, open_form, send_private

_LEVEL_WORD = r"(?:level|lvl|lev|lv|l)"
_LEVEL = re.compile(
    rf"(?i)(?:\b{_LEVEL_WORD}[\s.:]*)?(?<![0-9])([1-9][0-9]{{0,2}})(?:st|nd|rd|th)?\b"
    rf"(?:[\s-]*{_LEVEL_WORD}\b\.?)?"
)


async def offer_join_form(interaction: Interaction) -> bool:
    """Opens the form, unless the caller has a character to bring or claim."""
    ctx = await interaction.client.dispatcher.preview(interaction)
    wanted = await in_slices(has_nobody_to_join_as, ctx)
    if wanted:
        here = ctx.viewer.actors(ctx.encounter) if ctx.encounter.open else []
        taken = any(fold(actor.name) == fold(ctx.caller.name) for actor in here)
        await open_form(interaction, _form(ctx.book, "" if taken else ctx.caller.name), _may_join)
    return wanted


def _may_join(trial: ActionContext) -> None:
    roster.ensure_open(trial)
    rights.need_not_barred(trial)
    roster.need_room(trial, 1)


def _form(book: Book, name: str) -> discord.ui.Modal:
    """The join form. Five boxes fit, so it asks for a class or an attack bonus, but not both."""
    form = discord.ui.Modal(title="Your character", custom_id=custom_id("join"))
    form.add_item(_box("name", "Name", default=name, longest=limits.NAME))
    if classes := [kind.name.lower() for kind in book.classes.values()]:
        form.add_item(_box("class", "Class and level", f"{classes[0]} 1", ", ".join(classes)))
    else:
        form.add_item(_box("bonus", "Attack bonus", "+1"))
    form.add_item(_box("hp", "Hit points", "14"))
    armour = book.system.armour
    form.add_item(_box("ac", clipped(armour, 45), book.armour_text(13).removeprefix(f"{armour} ")))
    form.add_item(_box("weapon", "Weapons", "sword, sling", "The usual one first"))
    form.stop()  # so that discord.py never stores it: its submission is found by id
    return form


def _box(
    id: str, label: str, example: str = "", hint: str = "", default: str = "", longest: int = 200
) -> discord.ui.Label[discord.ui.Modal]:
    box: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(
        custom_id=id,
        placeholder=clipped(example, 100) or None,
        default=default or None,
        required=False,
        max_length=longest,
    )
    return discord.ui.Label(text=label, description=clipped(hint, 100) or None, component=box)


async def join_by_form(interaction: Interaction) -> None:
    """Joins with what was filled in. A refusal gives that back as a command to copy and mend."""
    typed = _options(filled_in(interaction))

    async def refuse(reason: str) -> None:
        command = " ".join(["/join", *(f"{option}:{value}" for option, value in typed.items())])
        lines = [safe(reason), "-# Copy this, mend it and send it:", safe(command)]
        await send_private(interaction, Post(lines, colour=Colour.REFUSED))

    try:
        join = Join(typed.get("name"), _numbers(typed))
    except Refusal as refusal:
        await refuse(str(refusal))
    else:
        await interaction.client.dispatcher.dispatch(reply_to(interaction), join, refuse=refuse)


def _options(boxes: dict[str, str]) -> dict[str, str]:
    """The options of /join. "fighter 3" and "3rd level fighter" are a class and a level."""
    if level := _LEVEL.search(both := boxes.get("class", "")):
        boxes = boxes | {"class": both.replace(level[0], "", 1).strip(" ,()"), "level": level[1]}
    return {option: value.strip() for option, value in boxes.items() if value.strip()}


def _numbers(typed: dict[str, str]) -> Numbers:
    bonus, level = typed.get("bonus"), typed.get("level")
    return Numbers(
        hp=typed.get("hp"),
        ac=typed.get("ac"),
        bonus=read_number(bonus, "An attack bonus") if bonus else None,
        weapon=typed.get("weapon"),
        class_name=typed.get("class"),
        level=int(level) if level else None,
    )
