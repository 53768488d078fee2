"""Who may do what. Every action starts with one of these."""

from bot.engine.actions.core.base import ActionContext
from bot.engine.actions.core.handover import hand_over
from bot.engine.mechanics.homes.secrets import unseal
from bot.engine.model.events import Seated
from bot.engine.model.record import Record
from bot.engine.model.state import Actor
from bot.engine.model.viewer import PUBLIC
from bot.engine.refusal import Refusal
from bot.engine.views.events import visible_events


def need_encounter(ctx: ActionContext) -> None:
    if not ctx.encounter.open:
        way = "/join, /actor add or /encounter start opens one."
        if ctx.encounter.party.members:
            way = "/encounter start party:True opens one, with the party in it."
        raise Refusal(f"No encounter is running here. {way}")


def seat_is_empty(ctx: ActionContext) -> bool:
    """Whether the encounter has no referee, or only ones who have erased their data."""
    return ctx.facts.erased_seats.issuperset(ctx.encounter.referees)


def may_take_seat(ctx: ActionContext) -> bool:
    barred = ctx.encounter.open and ctx.caller.seat in ctx.encounter.barred
    return ctx.caller.may_referee and not barred and (seat_is_empty(ctx) or not ctx.encounter.open)


def need_referee_role(ctx: ActionContext) -> None:
    if not ctx.caller.may_referee:
        raise Refusal("On this server only holders of the referee role can referee. See /settings.")


def need_referee(ctx: ActionContext, deed: str) -> None:
    """Lets the referee through, and gives an empty seat to the first who needs it."""
    need_encounter(ctx)
    if ctx.is_referee:
        return
    if not seat_is_empty(ctx):
        remedy = "Ask them, or to add you with /encounter referee."
        if ctx.caller.manages_server:
            remedy = "With Manage Server you can be one: name yourself in /encounter referee."
        raise Refusal(f"Only the referee can {deed}. {remedy}")
    need_referee_role(ctx)
    need_not_barred(ctx)
    take_seat(ctx)


def take_seat(ctx: ActionContext) -> None:
    ctx.took_seat = not ctx.is_referee
    prepare_seat(ctx)
    ctx.update_encounter(referees=(ctx.caller.seat,))
    unseal(ctx)  # at once, so that the rest of this action has the true numbers
    ctx.emit(Seated(ctx.caller.seat, "took"))


def confirm_seat(ctx: ActionContext) -> None:
    """Asks before a button makes a player the referee, since undo cannot give the seat back."""
    if ctx.took_seat and characters(ctx):
        question = "That button is the referee's, and this encounter has no referee yet."
        ctx.ask(question, {"seat": "Become the referee"})


def prepare_seat(ctx: ActionContext) -> None:
    """Keeps the last referee's secrets from a player who is about to take the seat.

    If play with no referee has touched on them, the encounter goes on under a new number. That
    puts the earlier records beyond the new referee's log, rerolls and undo.
    """
    was, actors = ctx.encounter, dict(ctx.actors)
    if hand_over(ctx) and was.open and was.number != ctx.seq and not was.referees:
        now = ctx.encounter
        has_sealed = (actors, was.bench, was.sealed) != (ctx.actors, now.bench, now.sealed)
        history = ctx.services.history(was.number)
        if has_sealed or any(_holds_secrets(stored.record) for stored in history):
            ctx.update_encounter(number=ctx.seq)


def need_seat_without_secrets(ctx: ActionContext) -> None:
    """A seat that has held another referee's secrets goes only to someone with Manage Server."""
    if ctx.caller.manages_server or ctx.start.number != ctx.encounter.number:
        return
    for stored in ctx.services.history(ctx.encounter.number):
        record = stored.record
        if record.referee and record.seat != ctx.caller.seat and _holds_secrets(record):
            raise Refusal(
                "This encounter holds the secrets of a referee who has left it. Someone with "
                "Manage Server can take it over, by naming themselves in /encounter referee."
            )


def _holds_secrets(record: Record) -> bool:
    events = list(record.events())
    return visible_events(PUBLIC, events) != events


def need_seated_referee(ctx: ActionContext, option: str) -> None:
    """An option alone never takes the seat: a player who tries `force` is still a player."""
    if not (ctx.is_referee and ctx.is_live):
        raise Refusal(f"Only the encounter's referee can use {option}. Leave it out.")


def need_not_barred(ctx: ActionContext) -> None:
    if ctx.caller.seat in ctx.encounter.barred:
        raise Refusal("The referee has barred you from this encounter.")


def characters(ctx: ActionContext) -> list[Actor]:
    """The caller's own characters."""
    return [actor for actor in ctx.actors.values() if 0 < actor.seat == ctx.caller.seat]


def controlled(ctx: ActionContext) -> list[Actor]:
    """The actors that the caller may act for: their own characters, or for a referee everyone."""
    return list(ctx.actors.values()) if ctx.is_referee else characters(ctx)


def need_player(ctx: ActionContext) -> None:
    """The caller must be the referee, or have a character in the encounter or among the lent."""
    takes_part = ctx.is_referee or characters(ctx)
    if not (ctx.lent and takes_part):
        need_encounter(ctx)
    if not takes_part:
        seat = " To be its referee, use /encounter start." if may_take_seat(ctx) else ""
        raise Refusal(f"You are not in this encounter. /join puts your character in.{seat}")


def need_control(ctx: ActionContext, actor: Actor, deed: str) -> None:
    if not ctx.is_referee and actor.seat != ctx.caller.seat:
        raise Refusal(
            f"{actor.name} is not your character. Only its player or the referee can {deed}."
        )
