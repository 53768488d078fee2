"""Reminders of what a stat block says and the bot does not play, each at its moment."""

import re
from textwrap import wrap

from msgspec.structs import replace

from bot.engine import limits
from bot.engine.model import abilities as steps
from bot.engine.model.abilities import Ability, Filter, Steps
from bot.engine.parsing.statblock.printed import Reminder
from bot.engine.parsing.statblock.sentences import sentences
from bot.engine.parsing.typed import tidy

_MOST_LINES = 5
_NOT_ONLY_FAILURE = re.compile(r"^If |\b(?i:succe(?:ss|eds)|otherwise|either way|bonus|penalty)")


def clipped(text: str) -> str:
    return tidy(text if len(text) <= limits.NOTE else f"{text[: limits.NOTE - 1]}…")


def told(text: str, secret: bool = False) -> Steps:
    """Steps that tell the text, in whole sentences where one reminder cannot hold it."""
    lines: list[str] = []
    for piece in (part for each in sentences(text) for part in wrap(each, limits.NOTE)):
        if lines and len(lines[-1]) + len(piece) < limits.NOTE:
            lines[-1] += f" {piece}"
        else:
            lines.append(piece)
    if len(lines) > _MOST_LINES:
        lines = wrap(text, limits.NOTE, max_lines=_MOST_LINES, placeholder="…")
    return tuple(steps.Remind(text=tidy(line), secret=secret) for line in lines if tidy(line))


def with_reminder(test: steps.SaveStep | steps.CheckStep, text: str) -> Steps:
    """The save, with the text told when it fails, or before it if a success may need it too."""
    if _NOT_ONLY_FAILURE.search(text):
        return (*told(text), test)
    return (replace(test, on_fail=(*test.on_fail, *told(text))),)


def at_its_moment(name: str, reminder: Reminder) -> Ability:
    """Only the referee is told, since a monster's traits are not the players' to know."""
    heals = reminder.when == "turn" and re.search(r"(?i)regen|regain|heal", name + reminder.text)
    return Ability(
        name=name,
        when=reminder.when,
        user=Filter(only=("wounded",)) if heals else Filter(),
        while_dead=reminder.when == "zero",
        steps=told(reminder.text, secret=True),
    )
