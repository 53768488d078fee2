"""/join"""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.engine.actions import names, rights, roster
from bot.engine.actions.base import Action, ActionContext
from bot.engine.actions.carrying import sheet_under
from bot.engine.actions.edits import EditActor
from bot.engine.actions.hit_points import with_hit_points
from bot.engine.actions.numbers import Numbers, amended
from bot.engine.actions.returning import Absentee, absentees
from bot.engine.mechanics.profiles import in_play
from bot.engine.model.events import Warned
from bot.engine.model.state import PARTY, Actor, SavedActor
from bot.engine.refusal import Refusal
from bot.engine.text import fold


class Join(Action, frozen=True, tag="join"):
    """Brings in the caller's character: new, saved, as it last was here, or one with no player."""

    name: str | None = None
    numbers: Numbers = Numbers()

    def run(self, ctx: ActionContext) -> None:
        roster.ensure_open(ctx)
        rights.need_not_barred(ctx)
        saved = [each for each in ctx.services.saved(self.name) if not each.monster]
        absent = absentees(ctx)
        name = roster.read_actor_name(self.name or self._usual_name(ctx, saved, absent))
        known = (a for a in ctx.actors.values() if not a.hidden or a.seat == ctx.caller.seat)
        if here := next((actor for actor in known if fold(actor.name) == fold(name)), None):
            self._claim(ctx, here)
            return
        model = next((each for each in saved if fold(each.name) == fold(name)), SavedActor(name))
        if (absentee := absent.get(fold(name))) and self._comes_as_it_was(ctx, absentee, model):
            absentee.bring_back(ctx)
            if self.numbers != Numbers():
                text = f"{absentee.actor.name} is back as it left. /actor edit changes its numbers."
                ctx.emit(Warned(text, ctx.caller.seat))
            return
        actor = Actor(model.name, side=PARTY, character=True, seat=ctx.caller.seat, joined=ctx.seq)
        sheet = amended(ctx, sheet_under(ctx.book, model.sheet), self.numbers)
        roster.bring_in(
            ctx, [with_hit_points(ctx, replace(actor, sheet=sheet), model.hp, self.numbers)]
        )
        _explain_second_character(ctx)

    def _comes_as_it_was(self, ctx: ActionContext, absentee: Absentee, saved: SavedActor) -> bool:
        """Whether a returning character keeps its wounds.

        Leaving a fight cures nothing. Between fights the player is asked.
        """
        name, typed = absentee.actor.name, self.numbers != Numbers()
        if typed and not absentee.is_worn:
            return False
        if absentee.left_midway:
            return absentee.is_worn or saved == SavedActor(saved.name)
        if not absentee.differs_from(saved):
            return False
        fresh = "Fresh, with these numbers" if typed else "Fresh"
        choices = {"was": "As it was, wounds and all", "fresh": fresh}
        return ctx.ask(f"{name} was in the last fight here. As it was, or fresh?", choices) == "was"

    def _usual_name(
        self, ctx: ActionContext, saved: Sequence[SavedActor], absent: dict[str, Absentee]
    ) -> str:
        """The caller's own character, unless one that has no player could be theirs."""
        mine = {fold(actor.name) for actor in rights.characters(ctx)}
        known = {fold(each.name): each.name for each in saved if fold(each.name) not in mine}
        typed = self.numbers != Numbers()
        known |= {name: a.actor.name for name, a in absent.items() if a.is_worn or not typed}
        blank = [a for a in rights.characters(ctx) if a.hp is None and a.sheet.ac is None]
        if typed and blank:
            return blank[0].name
        own = list(known.values()) or [ctx.caller.name]
        waiting = [a.name for a in ctx.viewer.actors(ctx.encounter) if _has_no_player(ctx, a)]
        claimed = [name for name in waiting if fold(name) in map(fold, own)]
        choices = {name: name for name in claimed or own}
        if not (claimed or typed):
            choices |= {name: f"{name}, who is here with no player" for name in waiting}
        return ctx.ask("Which character?", choices) if len(choices) > 1 else next(iter(choices))

    def _claim(self, ctx: ActionContext, actor: Actor) -> None:
        if actor.seat == ctx.caller.seat and self.numbers != Numbers():
            EditActor(actor.name, numbers=self.numbers).run(ctx)
            return
        if actor.seat == ctx.caller.seat:
            raise Refusal(f"{actor.name} is already in. /actor edit changes its numbers.")
        if not _has_no_player(ctx, actor):
            raise Refusal(f"The name {actor.name} is taken here. Choose another name.")
        if self.numbers != Numbers():
            raise Refusal(
                f"{actor.name} is here with its numbers. /join by name alone, then /actor edit."
            )
        roster.introduce(ctx, ctx.update_actor(actor.id, seat=ctx.caller.seat), "is claimed")


def _explain_second_character(ctx: ActionContext) -> None:
    """Tells a player whose newest character is not their only one how to make it a retainer."""
    *earlier, new = (a for a in rights.characters(ctx) if in_play(ctx.book, a))
    marks = [key for key, skill in ctx.book.skills.items() if skill.trait == names.RETAINER]
    if earlier and marks and names.RETAINER not in new.sheet.traits:
        number = f"{marks[0]} {ctx.book.skill(marks[0]).default or 1}"
        text = (
            f"{new.name} is a character, with a full share of experience. For a retainer, with "
            f"half: /actor edit target:{new.name} numbers:{number}"
        )
        ctx.emit(Warned(text, ctx.caller.seat))


def has_nobody_to_join_as(ctx: ActionContext) -> bool:
    """Whether a bare /join could only make a new character, with no numbers."""
    here = ctx.viewer.actors(ctx.encounter) if ctx.encounter.open else []
    is_in = any(a.seat == ctx.caller.seat and fold(a.name) == fold(ctx.caller.name) for a in here)
    if is_in or any(_has_no_player(ctx, actor) for actor in here):
        return False
    has_saved = not all(saved.monster for saved in ctx.services.saved(None))
    return not (has_saved or absentees(ctx))


def _has_no_player(ctx: ActionContext, actor: Actor) -> bool:
    return actor.character and (not actor.seat or actor.seat in ctx.facts.erased_seats)
