"""On Fire: igniting, burning, smothering and dousing."""

from msgspec.structs import replace

from bot.engine.parsing import names
from bot.engine.parsing.durations import read_duration
from bot.engine.parsing.typed import fold, read_chance, tidy
from bot.engine.play import Play
from bot.engine.refusal import Refusal, listed, quoted
from bot.engine.rights import need_control, need_player, need_referee
from bot.engine.rules.attempts import aim, allowed, gets_to_act, note_acted
from bot.engine.rules.effects import reasons_for, refuse_if_forbidden
from bot.engine.rules.wounds import aftermath, wound
from bot.engine.stored.events import Burned, Doused, Ignited, Smothered, who
from bot.engine.stored.plans import Burn
from bot.engine.stored.state import Actor, Fire
from bot.engine.table.roster import targets_or_newcomer


def ignite(play: Play, target: str, die: str | None = None, fuel: str | None = None) -> None:
    if play.table.open:
        need_referee(play, "set something on fire")
    set_alight(play, targets_or_newcomer(play, target), die, fuel)


def set_alight(
    play: Play, targets: list[Actor], die: str | None = None, fuel: str | None = None
) -> None:
    given = _read_fuel(play, fuel) if fuel else {}
    if die:
        given["die"] = _read_die(play, die)
    tries = [(actor, reasons_for(play.book, None, {"ignite"}, actor)) for actor in targets]
    for actor, _ in allowed(play, tries, "burn"):
        fire = replace(actor.fire or Fire(play.book.fire.start), **given)
        play.change(actor.id, fire=fire)
        play.tell(Ignited(who(actor), fire, actor.fire is None, play.book.fire_from))


def _read_die(play: Play, typed: str) -> int:
    ladder = play.book.fire.ladder
    for die in ladder:
        if fold(typed) in (f"{die}", f"d{die}", f"1d{die}"):
            return die
    dice = listed((f"d{die}" for die in ladder), "or")
    raise Refusal(f"{quoted(typed)} is not on the fire's ladder. Type {dice}.")


def _read_fuel(play: Play, typed: str) -> dict[str, object]:
    if fold(typed) in ("none", "spent"):
        raise Refusal("With no fuel it goes out: use /fire douse. For no limit, type endless.")
    if fold(typed) == "endless":
        return {"fuel": 0, "chance": None}
    if chance := read_chance(typed):
        return {"fuel": 0, "chance": chance}
    try:
        rounds, _ = read_duration(typed, play.book.system).roll(play)
    except Refusal as refusal:
        raise Refusal(f"Fuel is a duration, or a chance like 2-in-6 or 25%. {refusal}") from None
    return {"fuel": rounds, "chance": None}


def burn(play: Play, plan: Burn) -> None:
    rules, fire = play.book.fire, play.actors[plan.actor].fire
    if fire is None:
        return
    face = plan.damage or play.roll(fire.die)
    spread = plan.spread or play.roll(len(rules.spread))
    die = rules.stepped(fire.die, rules.spread[spread - 1])
    fuel_roll = play.roll(fire.chance[1]) if fire.chance and die else 0
    spent = fire.fuel == 1 or bool(fire.chance and 0 < fuel_roll <= fire.chance[0])
    harm = wound(play, plan.actor, ((rules.damage_type, face),))
    after = Fire(die, max(0, fire.fuel - 1), fire.chance, plan.early_in)
    play.change(plan.actor, fire=after if die and not spent else None)
    entered = bool(plan.damage or plan.spread)
    play.tell(Burned(harm, fire.die, face, spread, die, spent, fuel_roll, entered))
    aftermath(play, harm)


def burning(play: Play, target: str) -> list[tuple[Actor, Fire]]:
    targets = names.several(play, target)
    alight = [(actor, actor.fire) for actor in targets if actor.fire]
    if not alight:
        subject = f"{targets[0].name} is not" if len(targets) == 1 else "None of them is"
        raise Refusal(f"{subject} on fire. The referee sets things alight with /fire ignite.")
    return alight


def burn_now(play: Play, target: str, damage: int | None = None, spread: int | None = None) -> None:
    need_referee(play, "roll a burn")
    round, faces = play.table.round, len(play.book.fire.spread)
    due = [(actor, fire) for actor, fire in burning(play, target) if fire.burned != round]
    if not due:
        raise Refusal("That fire has burned this round. Reroll its post, or /tick.")
    if spread is not None and not 1 <= spread <= faces:
        raise Refusal(f"The Spread Die is a d{faces}, so spread is 1 to {faces}.")
    for actor, fire in due:
        if damage is not None and not 1 <= damage <= fire.die:
            raise Refusal(f"{actor.name} burns with a d{fire.die}, so damage is 1 to {fire.die}.")
        play.step(burn, Burn(actor.id, round, damage or 0, spread or 0))


def douse(play: Play, target: str, reason: str | None = None) -> None:
    need_player(play)
    for actor, _ in burning(play, target):
        need_control(play, actor, "douse it. Anyone can help with /fire smother")
        play.change(actor.id, fire=None)
        play.tell(Doused(who(actor), tidy(reason or "", "A reason")))


def smother(play: Play, target: str | None = None, actor: str | None = None) -> None:
    need_player(play)
    helpers = names.several(play, actor) if actor else []
    victim = names.one(play, target) if target else _likely_victim(play, helpers)
    if victim.fire is None:
        raise Refusal(f"{victim.name} is not on fire.")
    for helper in helpers or [_likely_helper(play, victim)]:
        _smother(play, helper, victim.id)


def _likely_victim(play: Play, helpers: list[Actor]) -> Actor:
    alight = [actor for actor in play.viewer.actors(play.table) if actor.fire]
    if not alight:
        raise Refusal("Nobody is on fire.")
    own = [actor for actor in helpers or names.likely_actors(play) if actor.fire]
    return names.choose(play, own or alight, "Whose fire?")


def _likely_helper(play: Play, victim: Actor) -> Actor:
    is_object = victim.hp is None and not victim.character
    if victim in names.likely_actors(play) and not is_object:
        return victim
    return names.acting(play, None, besides=[victim])


def _smother(play: Play, helper: Actor, victim_id: int) -> None:
    need_control(play, helper, "act for it")
    victim, round = play.actors[victim_id], play.table.round
    reasons = reasons_for(play.book, helper, {"smother", "main-act", *aim(helper, victim)}, victim)
    refuse_if_forbidden(reasons, f"{helper.name} cannot smother the fire")
    if helper.smothered == round:
        raise Refusal(f"{helper.name} has smothered this round. Someone else can still help.")
    if victim.fire and gets_to_act(play, helper, reasons):
        die = play.book.fire.stepped(victim.fire.die, -1)
        play.change(victim.id, fire=replace(victim.fire, die=die) if die else None)
        play.change(helper.id, smothered=round)
        note_acted(play, helper.id)
        play.tell(Smothered(who(victim), die, who(helper)))
