"""/attack: checks who may attack whom with what, and has each attack rolled."""

from msgspec.structs import replace

from bot.engine import limits
from bot.engine.actions.combat.ammunition import (
    lack_of_ammunition,
    need_ammunition,
    reload,
    with_a_loaded_weapon,
)
from bot.engine.actions.combat.armoury import arms_of
from bot.engine.actions.combat.charge import charge_for, make_charge
from bot.engine.actions.combat.tactics import choose_attack, front_first, stays_in_cover, willing
from bot.engine.actions.combat.target_shares import TargetShares
from bot.engine.actions.combat.weapon_choice import WeaponChoice, rearm
from bot.engine.actions.core import names
from bot.engine.actions.core.attempts import (
    MAIN_ACT,
    attempt,
    bans,
    own_reasons,
    without_banned,
)
from bot.engine.actions.core.base import Action, ActionContext
from bot.engine.actions.core.closing import close_to_strike
from bot.engine.actions.core.options import RollOptions, narrate
from bot.engine.actions.core.rights import need_control, need_player
from bot.engine.actions.core.targets import (
    Aim,
    allows,
    attack_aim,
    engagement_with,
    target_bans,
    user_obstacle,
    user_reasons,
    with_leeway,
)
from bot.engine.actions.core.traits import ask_for_missing_traits
from bot.engine.mechanics.combat.weapons import acts_of, bans_on_routine
from bot.engine.mechanics.core.effects import because, capped, with_effect
from bot.engine.mechanics.core.profiles import profile
from bot.engine.mechanics.core.sides import in_play, is_object
from bot.engine.mechanics.core.spent import spend
from bot.engine.mechanics.core.turn_order import current_slot
from bot.engine.mechanics.gear.hands import hand_changes, reminders, wield
from bot.engine.mechanics.plans.resolution import resolve
from bot.engine.mechanics.plans.routines import deal_blows
from bot.engine.model.book import Book
from bot.engine.model.data import AttackKind
from bot.engine.model.events import GearChanged, Prevented, Reasons, Remark, ref
from bot.engine.model.plans import AttackRoutine
from bot.engine.model.state import Actor
from bot.engine.parsing.actor_numbers import read_armour
from bot.engine.refusal import Refusal, listed


class Attack(Action, frozen=True, tag="attack"):
    """One attacker's blows dealt among the targets, or several attackers' at one target each."""

    target: names.Whom
    actor: names.Whom | None = None
    weapon: str | None = None
    kind: AttackKind | None = None
    damage: str | None = None
    vs: str | None = None
    options: RollOptions = RollOptions()
    say: str | None = None

    def is_secret(self) -> bool:
        return self.options.secret

    def number_options(self, book: Book) -> tuple[object, ...]:
        return (self.vs,)

    def run(self, ctx: ActionContext) -> None:
        need_player(ctx)
        whom = names.select_victims(ctx, self.target, self.actor)
        targets = whom.actors
        who = names.select(ctx, self.actor or (names.acting(ctx, None, targets).id,))
        for attacker in who.actors:
            need_control(ctx, attacker, "attack with it")
        narrate(ctx, self.say)
        if who.is_one:
            self._attack_each(ctx, who.actors[0], targets)
        else:
            sent = _without_objects(who)
            if not self.options.force:
                sent = willing(ctx, sent, who.ways)
            self.attack_together(ctx, sent, targets, evenly=not whom.has_group)

    @property
    def _is_any_weapon(self) -> bool:
        return not (self.weapon or self.kind or self.damage)

    def _attack_each(self, ctx: ActionContext, attacker: Actor, targets: list[Actor]) -> None:
        """One attacker deals its blows out among the targets."""
        if self._is_any_weapon:
            rearm(ctx, attacker, targets)
            attacker = ctx.actors[attacker.id]
        (plan,) = self._plans(ctx, [attacker])
        _need_few_enough(len(targets) * len(plan.weapons))
        aim, secret = with_leeway(ctx, _aim(ctx, plan)), plan.overrides.secret
        own = user_reasons(ctx, aim, targets)
        tries = [(each, target_bans(ctx, aim, each)) for each in targets]
        need_ammunition(ctx.book, attacker, plan.weapons)
        _need_usable_weapon(ctx, plan, own)
        if not bans(ctx, attacker, own) and all(why for _, why in tries):
            _need_weapon_that_carries(ctx, plan, *tries[0])
        twice = with_effect(own, "twice") if len(targets) == 1 else ()
        spends = _spends(ctx, attacker, own)
        is_marked = bool(spends and attacker.spent_in(ctx.encounter.round).times("main-act"))
        if attempt(ctx, attacker, spends, own, aim.what, secret):
            open_to_it = without_banned(ctx, tries, "be attacked", _unseen(ctx, plan))
            for share, goes_on in deal_blows(ctx, plan, open_to_it):
                is_marked = is_marked or (not goes_on and _mark_if_one_too_many(ctx, plan, own))
                _make_attack(ctx, share, twice, goes_on)

    def attack_together(
        self, ctx: ActionContext, attackers: list[Actor], targets: list[Actor], evenly: bool = False
    ) -> None:
        """Several attackers make one routine each, and share the targets out among them."""
        living = [actor for actor in attackers if in_play(ctx.book, actor)]
        for actor in living if self._is_any_weapon else ():
            rearm(ctx, actor)
        plans = self._plans(ctx, [ctx.actors[actor.id] for actor in living])
        for plan in plans:
            reload(ctx, plan)
        plans = [with_a_loaded_weapon(ctx, p) for p in plans] if self._is_any_weapon else plans
        _need_few_enough(sum(len(plan.weapons) for plan in plans))
        if not any(_has_a_target(ctx, plan, targets) for plan in plans):
            aims = (replace(_aim(ctx, plan), routine=()) for plan in plans[:1])
            why = because(tuple(b for a in aims for t in targets for b in target_bans(ctx, a, t)))
            raise Refusal(f"None of those targets can be attacked{why and ': '}{why}.")
        able = {p.actor for p in plans if not user_obstacle(ctx, _aim(ctx, p))}
        sharing = [actor for actor in attackers if actor.id in able]
        shares = TargetShares(ctx.book, sharing, targets, evenly)
        ctx.undoable = True
        for plan in front_first(ctx, plans, targets):
            if in_play(ctx.book, ctx.actors[plan.actor]):
                _join_attack(ctx, plan, shares, self._is_any_weapon)
        for id, lack in shares.left_alone().items() if evenly else ():
            ctx.warn(f"Nobody attacked {ctx.actors[id].name}: {because(lack)}.")

    def _plans(self, ctx: ActionContext, attackers: list[Actor]) -> list[AttackRoutine]:
        """Each attacker's routine, with no target yet."""
        overrides = self.options.overrides(ctx, ctx.book.roll_rule("attack"))
        choice = WeaponChoice(self.weapon, self.kind, self.damage, self.options.force)
        vs = read_armour(ctx.book, self.vs) if self.vs else None
        choice.note_any_lacking(ctx, attackers)
        routines = {actor.id: choice.routine_of(ctx, actor) for actor in attackers}
        for actor in attackers[:1]:
            choice.note_any_guess(ctx, actor, routines[actor.id][0])
        return [
            AttackRoutine(id, 0, weapons, vs, overrides, instead)
            for id, (weapons, instead) in routines.items()
        ]


def _without_objects(who: names.Selection) -> list[Actor]:
    """A word for a whole side sends no door into the fight, though a name can."""
    sent = [actor for actor in who.actors if who.ways[actor.id] != "group" or not is_object(actor)]
    if not sent:
        raise Refusal("Only objects are left of those. Name one to have it attack.")
    return replace(who, actors=sent).out_of_hiding


def _aim(ctx: ActionContext, plan: AttackRoutine) -> Aim:
    return attack_aim(ctx.book, ctx.actors[plan.actor], plan.weapons, plan.overrides.forced)


def _has_a_target(ctx: ActionContext, plan: AttackRoutine, targets: list[Actor]) -> bool:
    """Whether it may attack any of them, leaving distance aside, since it can go nearer."""
    aim = replace(_aim(ctx, plan), routine=())
    return any(each.id != plan.actor and not target_bans(ctx, aim, each) for each in targets)


def _unseen(ctx: ActionContext, plan: AttackRoutine) -> int:
    """The seat that alone learns why a target was left out, since a distance shows a hideout."""
    return plan.overrides.secret or (ctx.caller.seat if ctx.actors[plan.actor].hidden else 0)


def _join_attack(
    ctx: ActionContext, plan: AttackRoutine, shares: TargetShares, any_weapon: bool
) -> None:
    """One of several attackers makes its routine, or the post says why it does not."""
    plan, target, why = choose_attack(ctx, plan, shares, any_weapon)
    aim, secret = _aim(ctx, plan), plan.overrides.secret
    attacker = aim.user
    if target:
        own = user_reasons(ctx, aim, [target])
        why = bans(ctx, attacker, own) or lack_of_ammunition(ctx.book, attacker, plan.weapons)
    if why:
        ctx.emit(Prevented(ref(attacker), "attack", capped(why), secret))
    elif target and attempt(ctx, attacker, _spends(ctx, attacker, own), own, "attack", secret):
        aimed = replace(plan, target=target.id, spares_downed=bool(target.hp))
        _make_attack(ctx, aimed, with_effect(own, "twice"))


def _need_few_enough(attacks: int) -> None:
    if attacks > limits.ACTION_ATTACKS:
        raise Refusal(f"One action makes {limits.ACTION_ATTACKS} attacks at most. Split it up.")


def _need_usable_weapon(ctx: ActionContext, plan: AttackRoutine, own: Reasons) -> None:
    """Where it is the sort of weapon that is forbidden, the refusal says which sorts are not."""
    attacker, first = ctx.actors[plan.actor], plan.weapons[0]
    if not with_effect(own, "forbid"):
        return
    banned = bans_on_routine(ctx.book, attacker, (first,))
    sorts = {"Small": replace(first, small=True), "natural": replace(first, natural=True)}
    free = [
        sort for sort, each in sorts.items() if not bans_on_routine(ctx.book, attacker, (each,))
    ]
    if banned and free:
        raise Refusal(
            f"{attacker.name} cannot make that attack: {because(banned)}. "
            f"A {listed(free, 'or')} weapon would work."
        )


def _need_weapon_that_carries(
    ctx: ActionContext, plan: AttackRoutine, target: Actor, why: Reasons
) -> None:
    """Where it is the distance that forbids the attack, the refusal names weapons that would do.

    It begins with whatever keeps the attacker from its usual weapons, which might have carried.
    """
    attacker = ctx.actors[plan.actor]
    advice = next((reason.advice for reason in why if reason.advice), "")
    if plan.instead and stays_in_cover(ctx, attacker):
        raise Refusal(
            f"{attacker.name} cannot make that attack: {because(plan.instead)}. "
            "To shoot, it must first move, or suspend that with /condition toggle."
        )
    if advice or all(reason.who and reason.who.id == attacker.id for reason in why):
        usable = (arms for arms in arms_of(ctx, attacker).values() if arms.is_usable)
        others = [arms.option.name for arms in usable if allows(ctx, arms.aim, target)]
        instead = f" The {listed(others, 'or', most=3)} would work." if others else ""
        told = f"{because(plan.instead + why)}. {advice}".rstrip()
        raise Refusal(f"{attacker.name} cannot make that attack: {told}{instead}")


def _spends(ctx: ActionContext, attacker: Actor, own: Reasons) -> frozenset[str]:
    """The main act, unless this is the second of two attacks that one main act allows."""
    if attacker.spent_in(ctx.encounter.round).times("attack") != 1:
        return MAIN_ACT
    extra = ctx.book.system.extra_attack_trait
    has_two = with_effect(own, "twice") or extra in profile(ctx.book, attacker).traits
    return frozenset() if has_two else MAIN_ACT


def _mark_if_one_too_many(ctx: ActionContext, plan: AttackRoutine, own: Reasons) -> bool:
    """A further target that a main act does not cover is marked, as a second /attack would be."""
    attacker = ctx.actors[plan.actor]
    if attacker.hidden or plan.overrides.secret or not current_slot(ctx.encounter):
        return False
    if not (attacker.spent_in(ctx.encounter.round).times("attack") and _spends(ctx, attacker, own)):
        return False
    ctx.emit(Remark(ref(attacker), "too many targets"))
    return True


def _make_attack(
    ctx: ActionContext, plan: AttackRoutine, twice: Reasons, goes_on: bool = False
) -> None:
    """Makes the routine. `twice` holds any effects that repeat an actor's first of the round.

    One that `goes_on` is a further part of the same attack.
    """
    engagement = engagement_with(ctx, _aim(ctx, plan), ctx.actors[plan.target])
    # For an earlier target it may have moved, or spent its last missile.
    lack = lack_of_ammunition(ctx.book, ctx.actors[plan.actor], plan.weapons)
    if why := capped(engagement.bans or lack):
        ctx.emit(Prevented(ref(ctx.actors[plan.target]), "be attacked", why, _unseen(ctx, plan)))
        return
    charge = charge_for(ctx, plan, engagement)
    close_to_strike(ctx, plan.actor, engagement, plan.overrides.forced)
    plan = replace(plan, weapons=engagement.weapons)
    for weapon in plan.weapons:
        if weapon.harms:
            ask_for_missing_traits(ctx, weapon.name, weapon.harms, [ctx.actors[plan.target]])
    is_first = not ctx.actors[plan.actor].spent_in(ctx.encounter.round).times("attack")
    ctx.update_actor(plan.actor, last_target=plan.target)
    if not goes_on:
        spend(ctx, plan.actor, "attack")
    drawn = _draw(ctx, plan)
    if charge:
        make_charge(ctx, plan, charge)
    else:
        resolve(ctx, plan)
    if drawn:
        ctx.emit(GearChanged(ref(ctx.actors[plan.actor]), "shifts", notes=drawn, aside=True))
    if twice and is_first:
        overrides, why = replace(plan.overrides, real_dice=0), capped(tuple(dict.fromkeys(twice)))
        spend(ctx, plan.actor, "attack")
        resolve(ctx, replace(plan, overrides=overrides, instead=why, spares_downed=True))


def _draw(ctx: ActionContext, plan: AttackRoutine) -> tuple[str, ...]:
    """Takes the weapons in hand, which is a bonus-act, and gives what that changed."""
    book, was = ctx.book, ctx.actors[plan.actor]
    wield(ctx, was.id, plan.weapons)
    if not was.gear:
        return ()
    draws = [tags for tags in acts_of(book, was, plan.weapons) if "draw" in tags]
    if draws:
        spend(ctx, was.id, "bonus-act")
    reasons = (reason for tags in draws for reason in own_reasons(ctx, was, tags))
    return (*hand_changes(book, was, ctx.actors[was.id]), *reminders(reasons))
