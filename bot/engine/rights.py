"""Who may do what. Every action starts with one of these."""

from bot.engine.play import Play
from bot.engine.refusal import Refusal
from bot.engine.stored.events import Seated
from bot.engine.stored.state import Actor


def need_encounter(play: Play) -> None:
    if not play.table.open:
        raise Refusal(
            "No encounter is running here. /join, /actor add or /encounter start opens one."
        )


def need_current(play: Play, encounter: int) -> None:
    if not play.table.open or play.table.number != encounter:
        raise Refusal("That post belongs to an encounter that has ended.")


def seat_is_empty(play: Play) -> bool:
    return play.house.erased_seats.issuperset(play.table.referees)


def may_take_seat(play: Play) -> bool:
    barred = play.table.open and play.caller.seat in play.table.barred
    return play.caller.may_referee and not barred


def need_referee_role(play: Play) -> None:
    if not play.caller.may_referee:
        raise Refusal("On this server only holders of the referee role can referee. See /settings.")


def need_referee(play: Play, deed: str) -> None:
    """Lets the referee through, and gives an empty seat to the first who needs it."""
    need_encounter(play)
    if play.is_referee:
        return
    if not seat_is_empty(play):
        raise Refusal(
            f"Only the referee can {deed}. Ask them, or to add you with /encounter referee."
        )
    need_referee_role(play)
    need_welcome(play)
    play.set(referees=(play.caller.seat,))
    play.tell(Seated(play.caller.seat, "took"))


def need_seated_referee(play: Play, option: str) -> None:
    """An option alone never takes the seat: a player who tries `force` is still a player."""
    if not (play.is_referee and play.table.open):
        raise Refusal(f"Only the encounter's referee can use {option}. Leave it out.")


def need_welcome(play: Play) -> None:
    if play.caller.seat in play.table.barred:
        raise Refusal("The referee has barred you from this encounter.")


def characters(play: Play) -> list[Actor]:
    seat = play.caller.seat
    return [actor for actor in play.actors.values() if actor.seat == seat and not actor.hidden]


def has_joined(play: Play) -> bool:
    seat = play.caller.seat
    return play.is_referee or any(actor.seat == seat for actor in play.actors.values())


def need_player(play: Play) -> None:
    need_encounter(play)
    if not has_joined(play):
        raise Refusal("You are not in this encounter. /join puts your character in.")


def need_control(play: Play, actor: Actor, deed: str) -> None:
    if not play.is_referee and actor.seat != play.caller.seat:
        raise Refusal(
            f"{actor.name} is not your character. Only its player or the referee can {deed}."
        )
