"""What /check and /save do: settle who rolls what against which number."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from bot.engine import limits
from bot.engine.books.rulebook import SKILL_TAG, Book
from bot.engine.parsing import names
from bot.engine.parsing.amounts import read_amount, typed_as
from bot.engine.parsing.skills import own_bonus, own_number, read_skill
from bot.engine.parsing.terms import Terms, read_terms
from bot.engine.parsing.typed import fold, read_chance, tidy
from bot.engine.play import Play
from bot.engine.refusal import Question, Refusal, listed, quoted
from bot.engine.rights import need_control, need_player
from bot.engine.rules.attempts import Manner, allowed
from bot.engine.rules.conditions import need_room
from bot.engine.rules.effects import borne, level_of, need_bearable_tick, reasons_for, that
from bot.engine.rules.rolls import roll_test
from bot.engine.rules.wounds import credited
from bot.engine.stored.events import Diced, TestKind
from bot.engine.stored.plans import Stakes, Test
from bot.engine.stored.state import Actor, Applied


class Context(Struct, frozen=True):
    """What a check is about, which some conditions care for."""

    sense: str | None = None
    related: bool = False
    category: str | None = None


class Threat(Struct, frozen=True):
    on_fail: str | None = None
    duration: str | None = None
    source: str | None = None
    level: int | None = None
    damage: str | None = None
    half: bool = False


def check(
    play: Play, skill: str, actor: str | None, vs: int | None, context: Context, manner: Manner
) -> None:
    manner.check(play)
    chance, word = read_chance(skill), fold(skill)
    # A referee's X-in-6 is about the world, unless an actor is named.
    rollers = [] if chance and play.is_referee and not actor else _rollers(play, actor)
    for roller in rollers:
        need_control(play, roller, "roll its checks")
    each: Sequence[Actor | None] = rollers or [None]
    if chance:
        plans = [_chance(play, roller, chance, context, manner) for roller in each]
    elif word in ("morale", "ml"):
        plans = [_morale(play, roller, vs, manner) for roller in each]
    elif word.startswith("mishap"):
        plans = [_mishap(play, roller, word, vs, manner) for roller in each]
    else:
        key = read_skill(play, skill, "check")
        plans = [skill_test(play, roller, key, "check", vs, context, manner) for roller in each]
    _roll_all(play, plans, vs, manner)


def save(
    play: Play,
    skill: str,
    actor: str | None,
    vs: int | None,
    threat: Threat,
    context: Context,
    manner: Manner,
) -> None:
    manner.check(play)
    key, rollers = read_skill(play, skill, "save"), _rollers(play, actor)
    if manner.secret:
        for roller in rollers:
            need_control(play, roller, "roll its save in secret")
    each: Sequence[Actor | None] = rollers or [None]
    plans = [skill_test(play, roller, key, "save", vs, context, manner) for roller in each]
    if threat != Threat():
        plans = _with_stakes(play, plans, threat, manner)
    _roll_all(play, plans, vs, manner)
    if threat.on_fail:
        need_bearable_tick(play.book, play.actors.values())


def _rollers(play: Play, typed: str | None) -> list[Actor]:
    """Nobody, for a caller with no actor: a roll needs no encounter."""
    if typed:
        need_player(play)
        return names.several(play, typed)
    likely = names.likely_actors(play)
    if not likely or "nobody" in play.caller.answers:
        return []
    try:
        return [names.choose(play, likely, "Who is rolling?")]
    except Question as question:
        choices = [("nobody", "Nobody: just roll the dice"), *question.choices]
        raise Question(str(question), choices) from None


def _planned(play: Play, plan: Test, manner: Manner) -> Test:
    least = 2 if plan.kind == "morale" else 1
    return replace(
        plan,
        bonus=plan.bonus if manner.bonus is None else manner.bonus,
        reasons=manner.reasons(plan.reasons),
        entered=manner.entered(plan.sides * least, least),
        forced=manner.force,
        secret=manner.seat_of_secret(play),
    )


def _about(book: Book, context: Context, skill: str = "") -> tuple[set[str], str]:
    sense = book.sense(tidy(context.sense or "", "A sense", limits.NAME))
    primary = not sense and skill in book.skills and book.skills[skill].needs_primary_sense
    tags = {
        "sense": bool(sense) or primary,
        "primary-sense": primary,
        "related": context.related,
        SKILL_TAG + skill: True,
        SKILL_TAG + (context.category or ""): True,
    }
    return {tag for tag, has in tags.items() if has}, sense


def skill_test(
    play: Play,
    actor: Actor | None,
    skill: str,
    rolled_as: TestKind,
    vs: int | None,
    context: Context,
    manner: Manner,
) -> Test:
    book, scores = play.book, play.book.system.numbers == "scores"
    tags, sense = _about(book, context, skill)
    plan = Test(
        actor.id if actor else 0,
        "under" if scores and rolled_as == "check" else rolled_as,
        book.skill_label(skill),
        own_bonus(book, actor, skill),
        own_number(book, actor, skill) if vs is None else vs,
        reasons=reasons_for(book, actor, {rolled_as, *tags}, sense=sense),
        own_number=scores,
    )
    return _planned(play, plan, manner)


def _chance(
    play: Play, actor: Actor | None, chance: tuple[int, int], context: Context, manner: Manner
) -> Test:
    faces, sides = chance
    tags, sense = _about(play.book, context)
    reasons = reasons_for(play.book, actor, {"check", *tags}, sense=sense)
    plan = Test(actor.id if actor else 0, "chance", f"{faces}-in-{sides}", 0, faces, sides, reasons)
    return _planned(play, plan, manner)


def _morale(play: Play, actor: Actor | None, vs: int | None, manner: Manner) -> Test:
    score = actor.sheet.morale if actor and vs is None else vs
    reasons = reasons_for(play.book, actor, {"morale"})
    plan = Test(actor.id if actor else 0, "morale", "morale", 0, score, 6, reasons, own_number=True)
    return _planned(play, plan, manner)


def mishaps(book: Book, actor: Actor) -> dict[str, int]:
    levels: dict[str, int] = {}
    for key, rule in borne(book, actor).items():
        if rule.mishap:
            levels[fold(rule.mishap)] = levels.get(fold(rule.mishap), 0) + level_of(
                book, actor, key
            )
    return levels


def _mishap(play: Play, actor: Actor | None, typed: str, vs: int | None, manner: Manner) -> Test:
    levels = mishaps(play.book, actor) if actor else {}
    name = tidy(typed.removeprefix("mishap").strip(" ():"), "A mishap's name", limits.NAME)
    name = name or (next(iter(levels)) if len(levels) == 1 else "")
    level = levels.get(name) if vs is None else vs
    if level is None:
        has = f"{actor.name} has {listed(levels) or 'none'}. " if actor else ""
        raise Refusal(f"There is no level for {quoted(typed)}. {has}Give the level as vs.")
    sides = play.book.roles.mishap_die
    plan = Test(actor.id if actor else 0, "mishap", name, 0, level, sides)
    return _planned(play, plan, replace(manner, edge=None, bonus=None))


def _with_stakes(play: Play, plans: list[Test], threat: Threat, manner: Manner) -> list[Test]:
    _need_verdicts(play, plans, threat)
    play.undoable = True
    stakes = Stakes(half=threat.half, by=credited(play))
    if threat.damage:
        formula = read_amount(threat.damage)
        rolled = formula.roll(play)
        stakes = replace(stakes, damage=typed_as(rolled, formula.label))
        unseen = manner.secret or all(play.actors[plan.actor].hidden for plan in plans)
        play.tell(
            Diced(
                rolled.total, "~~".join(rolled.working), "Damage", play.caller.seat if unseen else 0
            )
        )
    if not threat.on_fail:
        return [replace(plan, stakes=stakes) for plan in plans]
    if play.book.fire.is_named(threat.on_fail):
        raise Refusal("Who catches fire is the referee's call: follow the save with /fire ignite.")
    terms = Terms(threat.duration, threat.level, threat.source)
    gift = read_terms(play, Applied(play.book.condition_named(threat.on_fail)), terms)
    staked = []
    for plan in plans:
        need_room(play.actors[plan.actor])
        condition = gift.to(play, play.actors[plan.actor])
        staked.append(
            replace(plan, stakes=replace(stakes, condition=condition, working=gift.working))
        )
    return staked


def _need_verdicts(play: Play, plans: list[Test], threat: Threat) -> None:
    if threat.half and not threat.damage:
        raise Refusal("half needs damage to halve.")
    if not threat.on_fail and (threat.duration or threat.source or threat.level is not None):
        raise Refusal("duration, level and source describe the on_fail condition. Name one.")
    for plan in plans:
        if not plan.actor:
            raise Refusal("on_fail and damage need an actor in an encounter. /join puts one in.")
        if plan.vs is None and not that(plan.reasons, "fail", "forbid"):
            name = play.actors[plan.actor].name
            raise Refusal(f"{name}'s {plan.skill} save has no number to beat. Give it as vs.")


def _roll_all(play: Play, plans: list[Test], vs: int | None, manner: Manner) -> None:
    if not plans[0].actor:
        play.step(roll_test, plans[0], play.caller.seat)
        return
    tries = [(play.actors[plan.actor], plan.reasons) for plan in plans]
    typed_its_number = (vs if plans[0].own_number else manner.bonus) is not None
    if typed_its_number and play.is_referee and not all(actor.character for actor, _ in tries):
        play.discreet = True
    free = {a.id: a for a, _ in allowed(play, tries, "roll that", manner.seat_of_secret(play))}
    for plan in plans:
        if plan.actor in free:
            play.step(roll_test, plan, free[plan.actor].seat)
