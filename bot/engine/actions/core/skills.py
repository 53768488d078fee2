"""Which skill or save a caller means."""

from collections.abc import Callable
from difflib import get_close_matches

from bot.engine.actions.core.base import ActionContext
from bot.engine.mechanics.core.scaling import number_to_beat
from bot.engine.model.book import Book
from bot.engine.model.state import Actor
from bot.engine.parsing.skills import (
    RolledAs,
    bare_skill,
    find_skill,
    option_within,
    printed_as,
    skills_for,
)
from bot.engine.parsing.typed import read_name, suggestion
from bot.engine.refusal import Refusal, listed, quoted
from bot.engine.text import fold, without_stop, words_of

_OPTIONS = {
    "ac": "ac",
    "attack": "bonus",
    "hp": "hp",
    "init": "initiative",
    "initiative": "initiative",
    "speed": "speed",
}
_ROLLED_BY = {"ac": "/attack", "bonus": "/attack", "initiative": "/initiative"}


def skill_named(
    ctx: ActionContext, typed: str, rolled_as: RolledAs, rollers: Callable[[], list[Actor]] = list
) -> str:
    """The key of one of the book's skills, or of a new one where the book allows any.

    Part of a name is enough for a skill that the rollers have.
    """
    book, printed = ctx.book, printed_as(typed)
    if {printed, rolled_as} == {"save", "check"}:
        raise Refusal(f"{quoted(typed)} is a {printed}, not a {rolled_as}. /{printed} rolls it.")
    if key := find_skill(book, read_name(typed), rolled_as):
        return key
    known = skills_for(book, rolled_as)
    if book.system.open_skills:
        return _open_skill(ctx, typed, known, rolled_as)
    fitting = [key for key in known if words_of(bare_skill(typed)) <= words_of(key)]
    if own := [key for key in fitting if _all_have(ctx, rollers(), key)]:
        return ctx.choose("Which skill?", {key: book.skill(key).label for key in own})
    labels = [book.skill(key).label for key in known]
    what = "save or ability" if rolled_as == "any" else rolled_as
    hint = suggestion(typed, labels, f"Type {listed(labels, 'or')}.")
    raise Refusal(f"{book.system.title} has no {what} called {quoted(typed)}. {hint}")


def skill_tried_by(ctx: ActionContext, actor: Actor | None, skill: str, typed: str) -> str:
    """The skill, or if it comes with another class, one of anyone's that the words also fit.

    So a thief's `find traps` is for treasure traps, and a fighter's for room traps.
    """
    book = ctx.book
    if not (actor and actor.sheet.class_name and ctx.viewer.knows(actor)):
        return skill
    if book.roll_rule(book.roll_name(skill, "check")).numbers != "targets":
        return skill
    if book.skill(skill).ability_score or number_to_beat(book, actor.sheet, skill) is not None:
        return skill
    wanted = words_of(bare_skill(typed))
    for key in skills_for(book, "check"):
        rule = book.skill(key)
        if rule.default and any(wanted <= words_of(name) for name in (key, *rule.aliases)):
            return key
    ctx.warn(f"{actor.name} has no {book.skill(skill).label} skill, so the referee judges this.")
    return skill


def _all_have(ctx: ActionContext, actors: list[Actor], skill: str) -> bool:
    """Whether every actor has the skill, on a sheet that the caller may see."""
    return bool(actors) and all(
        ctx.viewer.knows(a) and (skill in a.sheet.scores or skill in a.sheet.bonuses)
        for a in actors
    )


def _open_skill(ctx: ActionContext, typed: str, known: list[str], rolled_as: RolledAs) -> str:
    """Any skill may be rolled, but a slip of a known one would lose its conditions or bonus."""
    wanted = without_stop(bare_skill(typed))
    actors = ctx.viewer.actors(ctx.encounter)
    own = [key for actor in actors if ctx.viewer.knows(actor) for key in actor.sheet.bonuses]
    if rolled_as == "any" or wanted not in own:
        _need_no_other_number(ctx.book, typed, rolled_as)
    # Knowledge (art) is no slip of Knowledge (law).
    known = list(dict.fromkeys([*known, *(key for key in own if "(" not in key)]))
    near = [key for key in known if key.startswith(wanted)]
    near += dict.fromkeys(key for key in own if key.endswith(f"({wanted})"))
    near = near or get_close_matches(wanted, known, cutoff=0.8)
    if wanted in own or wanted in known:
        return wanted
    if meant := option_within(wanted):
        raise Refusal(f"{quoted(typed)} is no skill's name. Use the {meant} option for that.")
    if not near:
        return wanted
    labels = {key: ctx.book.skill(key).label for key in near}
    question = (
        f"{quoted(typed)} is not a known skill. Did you mean {listed(labels.values(), 'or')}?"
    )
    return ctx.ask(question, labels | {wanted: f"No, a new skill: {typed.strip()}"})


def _need_no_other_number(book: Book, typed: str, rolled_as: RolledAs) -> None:
    """Refuses a name such as `ac` or `speed`, which as a skill would have no effect."""
    wanted = bare_skill(typed)
    option = "ac" if wanted == fold(book.system.armour) else _OPTIONS.get(wanted)
    if option and rolled_as == "any":
        raise Refusal(f"{quoted(typed)} is not a skill. Its option in /actor edit is {option}.")
    if option in _ROLLED_BY:
        raise Refusal(f"{quoted(typed)} is not a skill. {_ROLLED_BY[option]} rolls it.")
