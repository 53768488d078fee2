"""Hit points going down and up, and what happens at 0."""

from bot.engine import limits
from bot.engine.dice import parse_damage
from bot.engine.parsing import names
from bot.engine.parsing.amounts import read_amount, typed_as
from bot.engine.parsing.typed import tidy
from bot.engine.play import Play
from bot.engine.refusal import Refusal
from bot.engine.rights import characters, need_player
from bot.engine.rules import conditions
from bot.engine.rules.attempts import aim, allowed
from bot.engine.rules.effects import in_play, reasons_for, refuse_if_forbidden, that
from bot.engine.stored.events import ByType, Diced, Harmed, Healed, Who, health, who
from bot.engine.stored.plans import Amount
from bot.engine.stored.state import Actor, Applied, Sheet

HEALING = frozenset({"heal", "main-act"})


def felt(sheet: Sheet, type: str, amount: int) -> tuple[int, str]:
    """Damage of one type after immunity, resistance and weakness, and which of them it met."""
    if type in sheet.immune:
        return 0, f"immune to {type}"
    if type in sheet.resist and type not in sheet.weak:
        return amount // 2, f"resists {type}"
    if type in sheet.weak and type not in sheet.resist:
        return amount * 2, f"weak to {type}"
    return amount, ""


def wound(
    play: Play, id: int, damage: ByType, by: Who | None = None, cause: str = "", half: bool = False
) -> Harmed:
    """Takes the hit points. The caller tells of it, and then calls `aftermath`."""
    actor, amount, notes = play.actors[id], 0, []
    for type, part in damage:
        part, note = felt(actor.sheet, type, part)
        amount += part
        if note:
            notes.append(note)
    amount = max(0, amount // 2 if half else amount)
    if actor.hp is not None:
        absorbed = min(actor.temp, amount)
        hp = max(0, actor.hp - amount + absorbed)
        actor = play.change(id, hp=hp, temp=actor.temp - absorbed)
    type = damage[0][0] if len(damage) == 1 else ""
    note = ", ".join(["half", *notes] if half else notes)
    return Harmed(who(actor), amount, health(actor), type, note, by, cause)


def aftermath(play: Play, harm: Harmed) -> None:
    if harm.amount:
        drop_at_zero(play, harm.who.id)
        conditions.mark(play, harm.who.id, "hurt")


def hurt(
    play: Play, id: int, damage: ByType, by: Who | None = None, cause: str = "", half: bool = False
) -> None:
    harm = wound(play, id, damage, by, cause, half)
    play.tell(harm)
    aftermath(play, harm)


def drop_at_zero(play: Play, id: int) -> None:
    actor, roles = play.actors[id], play.book.roles
    if actor.hp == 0 and in_play(play.book, actor):
        name = roles.character_at_zero if actor.character else roles.monster_at_zero
        if all(entry.name != name for entry in actor.conditions):
            conditions.give(play, id, Applied(name))


def can_be_healed(play: Play, actor: Actor) -> bool:
    return not that(reasons_for(play.book, None, HEALING, actor), "forbid")


def restore(play: Play, id: int, amount: int, temp: bool = False, cause: str = "") -> None:
    actor = play.actors[id]
    if temp:
        # Temporary hit points do not pile up: the larger grant stands.
        actor = play.change(id, temp=min(max(actor.temp, amount), limits.HIT_POINTS))
    elif actor.hp is not None:
        actor = play.change(id, hp=min(actor.hp + amount, actor.max_hp or actor.hp))
    play.tell(Healed(who(actor), amount, health(actor), temp, cause))
    if amount and not temp:
        conditions.mark(play, id, "healed")


def roll_amount(play: Play, plan: Amount) -> None:
    formula = parse_damage(plan.dice)
    rolled = formula.roll(play)
    by = who(play.actors[plan.by]) if plan.by in play.actors else None
    for id in plan.targets:
        if plan.heals:
            restore(play, id, max(0, rolled.total), plan.temp)
        else:
            hurt(play, id, typed_as(rolled, plan.type), by)
    if formula.random:
        public = (id for id in plan.targets if _shows_amount(play.actors[id], plan.temp))
        secret = 0 if any(public) else play.caller.seat
        play.tell(Diced(rolled.total, "~~".join(rolled.working), secret=secret, aside=True))


def _shows_amount(actor: Actor, temp: bool) -> bool:
    return not actor.hidden and (actor.character or not temp)


def credited(play: Play) -> int:
    """The character that the recap credits with a player's damage, where that is plain."""
    mine = [] if play.is_referee else characters(play)
    return mine[0].id if len(mine) == 1 else 0


def damage(play: Play, target: str, amount: str, type: str | None = None) -> None:
    need_player(play)
    formula = read_amount(amount, "To give hit points back, use /heal.")
    targets = tuple(actor.id for actor in names.several(play, target))
    type = tidy(type or formula.label, "A damage type", limits.NAME)
    play.undoable = True
    plan = Amount(targets, formula.text, type=type, by=credited(play))
    play.step(roll_amount, plan, play.caller.seat)


def heal(play: Play, target: str, amount: str, temp: bool = False) -> None:
    need_player(play)
    formula = read_amount(amount, "To take hit points away, use /damage.")
    targets = names.several(play, target)
    if all(actor.hp is None for actor in targets):
        raise Refusal(f"{targets[0].name} has no hit points. /actor edit gives it some.")
    for actor in targets:
        need_healer(play, actor)
    tries = [(actor, reasons_for(play.book, None, HEALING, actor)) for actor in targets]
    healed = [actor for actor, _ in allowed(play, tries, "be healed")]
    play.discreet |= temp and play.is_referee and not all(actor.character for actor in healed)
    play.undoable = True
    plan = Amount(tuple(actor.id for actor in healed), formula.text, heals=True, temp=temp)
    play.step(roll_amount, plan, play.caller.seat)


def need_healer(play: Play, patient: Actor) -> None:
    """A player heals through a character that can act."""
    if play.is_referee:
        return
    hindrances = [
        that(reasons_for(play.book, mine, HEALING | aim(mine, patient)), "forbid")
        for mine in characters(play)
    ]
    if hindrances and all(hindrances):
        refuse_if_forbidden(hindrances[0], f"You cannot heal {patient.name}")
