"""What every attack, save, check and act goes through: bans, the roll to act, and the die."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from bot.engine.play import Play
from bot.engine.refusal import Refusal
from bot.engine.rights import need_seated_referee
from bot.engine.rules.effects import refuse_if_forbidden, that
from bot.engine.stored.events import Prevented, Reason, Tested, Throw, who
from bot.engine.stored.plans import Gate
from bot.engine.stored.state import Actor

Reasons = tuple[Reason, ...]
Edge = Literal["advantage", "disadvantage"]


class Manner(Struct, frozen=True):
    """The options that attacks, saves and checks share."""

    bonus: int | None = None
    edge: Edge | None = None
    secret: bool = False
    force: bool = False
    rolled: int | None = None

    def check(self, play: Play) -> None:
        if self.force:
            need_seated_referee(play, "force")
        if self.rolled is not None:
            need_seated_referee(play, "rolled")

    def entered(self, sides: int, least: int = 1) -> int:
        if self.rolled is not None and not least <= self.rolled <= sides:
            raise Refusal(f"rolled is what the dice showed, here {least} to {sides}.")
        return self.rolled or 0

    def reasons(self, from_conditions: Reasons) -> Reasons:
        reasons = () if self.force else from_conditions
        return (*reasons, Reason(self.edge)) if self.edge else reasons

    def seat_of_secret(self, play: Play) -> int:
        play.discreet |= self.secret
        return play.caller.seat if self.secret else 0


def aim(actor: Actor, target: Actor | None) -> set[str]:
    return {"other"} if target and target.id != actor.id else set()


def allowed(
    play: Play, tries: Sequence[tuple[Actor, Reasons]], what: str, secret: int = 0
) -> list[tuple[Actor, Reasons]]:
    """Those who may go ahead. The rest of a group get a line; if nobody may, it is refused."""
    free = [(actor, reasons) for actor, reasons in tries if not that(reasons, "forbid")]
    for actor, reasons in tries:
        if not free:
            refuse_if_forbidden(reasons, f"{actor.name} cannot {what}")
        if forbidding := that(reasons, "forbid"):
            play.tell(Prevented(who(actor), what, forbidding, secret))
    return free


def gets_to_act(play: Play, actor: Actor, reasons: Reasons, secret: int = 0) -> bool:
    """Rolls to act where a condition calls for it, once a round. Failing is play, not a refusal."""
    gates, round = that(reasons, "gate"), play.table.round
    if not gates:
        return True
    if actor.gate == (round, False):
        raise Refusal(f"{actor.name} is {gates[0].label}, and has failed this round's roll to act.")
    if actor.gate != (round, True):
        level = max(gate.amount for gate in gates)
        play.step(roll_gate, Gate(actor.id, round, level, gates, secret), actor.seat)
    return play.actors[actor.id].gate == (round, True)


def roll_gate(play: Play, plan: Gate) -> None:
    sides = play.book.roles.mishap_die
    face = play.roll(sides)
    actor = play.change(plan.actor, gate=(plan.round, face > plan.level))
    throw = Throw(f"d{sides}", (face,), face, vs=plan.level)
    play.tell(
        Tested(who(actor), "gate", "", face > plan.level, throw, plan.reasons, secret=plan.secret)
    )


def note_acted(play: Play, id: int) -> None:
    if play.actors[id].acted != play.table.round:
        play.change(id, acted=play.table.round)


def throw(
    play: Play,
    reasons: Reasons,
    bonus: int,
    vs: int | None,
    entered: int = 0,
    sides: int = 20,
    count: int = 1,
    low_wins: bool = False,
) -> Throw:
    """Advantage and disadvantage never stack, and any of one cancels all of the other."""
    die = f"d{sides}" if count == 1 else f"{count}d{sides}"
    edges = {reason.does for reason in reasons} & {"advantage", "disadvantage"}
    bonus += sum(reason.amount for reason in that(reasons, "bonus"))
    if entered:
        return Throw(die, (entered,), entered, bonus, vs, entered=True)
    times = 2 if len(edges) == 1 else 1
    faces = tuple([sum([play.roll(sides) for _ in range(count)]) for _ in range(times)])
    best = min if low_wins == ("advantage" in edges) else max
    return Throw(die, faces, best(faces), bonus, vs)
