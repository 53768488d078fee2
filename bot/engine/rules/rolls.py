"""Rolling a save, check or plain dice whose inputs are settled, and what then follows."""

from bot.engine.dice import parse
from bot.engine.parsing.typed import tidy
from bot.engine.play import Play
from bot.engine.rules import conditions
from bot.engine.rules.attempts import throw
from bot.engine.rules.effects import on_the_throw, that
from bot.engine.rules.wounds import hurt
from bot.engine.stored.events import Diced, Tested, Throw, who
from bot.engine.stored.plans import Plain, Stakes, Test


def roll(play: Play, dice: str, secret: bool = False) -> None:
    formula, seat = parse(dice), play.caller.seat
    play.discreet = secret
    plan = Plain(formula.text, tidy(formula.label, "A label"), seat if secret else 0)
    play.step(roll_plain, plan, seat)


def roll_plain(play: Play, plan: Plain) -> None:
    rolled = parse(plan.dice).roll(play)
    play.tell(Diced(rolled.total, "~~".join(rolled.working), plan.label, plan.secret))


def roll_test(play: Play, plan: Test) -> None:
    passed = tested(play, plan)
    if plan.stakes and passed is not None:
        _settle(play, plan.actor, plan.stakes, passed)


def tested(play: Play, plan: Test) -> bool | None:
    """Rolls and tells of it. None is no verdict, for want of a number to beat."""
    thrown, reasons = None, that(plan.reasons, "fail")
    verdict: bool | None = False
    if not reasons:
        reasons = on_the_throw(plan.reasons)
        count = 2 if plan.kind == "morale" else 1
        low_wins = plan.kind in ("under", "chance", "morale")
        thrown = throw(
            play, reasons, plan.bonus, plan.vs, plan.entered, plan.sides, count, low_wins
        )
        verdict = None if plan.vs is None else _passes(plan, thrown, plan.vs)
    subject = who(play.actors[plan.actor]) if plan.actor else None
    play.tell(
        Tested(
            subject,
            plan.kind,
            plan.skill,
            verdict,
            thrown,
            reasons,
            plan.own_number,
            plan.forced,
            plan.secret,
        )
    )
    return verdict


def _passes(plan: Test, thrown: Throw, vs: int) -> bool:
    face, bonus = thrown.kept, thrown.bonus or 0
    match plan.kind:
        case "under":
            return face == 1 or (face != 20 and face <= vs + bonus)
        case "morale":
            return vs >= 12 or (vs > 2 and face <= vs + bonus)
        case "chance":
            return face <= vs + bonus
        case "mishap":
            return face > vs
    return face + bonus >= vs


def _settle(play: Play, id: int, stakes: Stakes, passed: bool) -> None:
    if stakes.damage and (stakes.half or not passed):
        by = who(play.actors[stakes.by]) if stakes.by in play.actors else None
        hurt(play, id, stakes.damage, by, half=passed)
    if stakes.condition and not passed:
        conditions.give(play, id, stakes.condition, stakes.working)
