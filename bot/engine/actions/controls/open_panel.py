"""The queries behind the Act button: an actor's panel, and the menu of a deed's targets."""

from collections.abc import Collection, Iterable
from functools import partial

from msgspec.structs import replace

from bot.engine.actions.abilities.areas import area_choices
from bot.engine.actions.combat.armoury import Arms, arms_of, arms_with_key
from bot.engine.actions.combat.dropped_weapons import can_rearm
from bot.engine.actions.controls.deeds import deed_with_key, options_of
from bot.engine.actions.controls.exploring_taps import task_options
from bot.engine.actions.controls.panel_taps import actor_at
from bot.engine.actions.controls.post_buttons import all_attack_targets
from bot.engine.actions.core.base import ActionContext, Query
from bot.engine.actions.core.candidates import allows, likeliest_first, need_candidates, whole_sides
from bot.engine.actions.core.rights import controlled, need_player
from bot.engine.actions.core.stale import need_current
from bot.engine.actions.core.targets import Aim, bans_at, engagement_with, with_leeway
from bot.engine.actions.places.move import can_move, is_on_the_line
from bot.engine.mechanics.combat.blows import attack_reasons
from bot.engine.mechanics.core.effects import because
from bot.engine.mechanics.core.sides import (
    enemies_of,
    is_fighting,
    is_object,
    is_present,
    is_retainer,
    joins_all_attack,
)
from bot.engine.mechanics.core.turn_order import can_act, current_slot, has_acted, holds
from bot.engine.mechanics.gear.arms import is_used_up
from bot.engine.mechanics.places.distance import distance, far, in_reach
from bot.engine.mechanics.places.ranges import is_swung_or_thrown, swung
from bot.engine.model.state import Actor
from bot.engine.refusal import Refusal
from bot.engine.views.encounter import ActorView, actor_card, actor_view
from bot.engine.views.events import visible_reasons
from bot.engine.views.exploring import way_out
from bot.engine.views.panels import (
    FOE_BUTTONS,
    FOES_BESIDE_TASKS,
    MENU,
    Foe,
    Page,
    Panel,
    PanelId,
    PanelOption,
    TargetPanel,
    page_of,
)


class OpenPanel(Query, frozen=True, tag="panel"):
    """What an actor can do now. A panel of an earlier turn is redrawn for the present one."""

    place: PanelId
    is_picked: bool = False  # its actor or weapon was picked just now, so it holds in any turn

    def answer(self, ctx: ActionContext) -> Panel:
        need_current(ctx, self.place.encounter)
        need_player(ctx)
        mine = _actors_to_play(ctx)
        actor, place = self._settled(ctx, mine)
        arms = arms_of(ctx, actor)
        held, view = _in_hand(ctx, arms, place.weapon), partial(_view, ctx)
        foes = _foes(ctx, held, arms.values())
        weapons = [each.option for each in arms.values()]
        deeds = list(options_of(ctx, actor, held.option.key))
        open_deeds, spells = _in_menus([option for option in deeds if not option.obstacle])
        others = [each for each in mine if each.id != actor.id]
        side_can_attack = joins_all_attack(ctx.book, actor) and all_attack_targets(ctx, actor.side)
        way = way_out(ctx.book, ctx.encounter) if ctx.is_referee else ""
        between_fights = way == "explore" or (ctx.is_referee and ctx.encounter.expedition.exploring)
        return Panel(
            replace(place, weapon=held.option.key),
            ctx.encounter.next_passes,
            actor_card(ctx.viewer, ctx.book, ctx.encounter, actor),
            held.option,
            page_of([option for option in weapons if not option.obstacle], place.page),
            [_foe(ctx, held, foe) for foe in foes[:FOE_BUTTONS]],
            _more_foes(ctx, held, foes, place.page),
            page_of(open_deeds, place.page),
            page_of(spells, place.page),
            [option for option in (*weapons, *deeds) if option.obstacle],
            page_of(others, place.page).shown_as(view),
            side_can_attack=ctx.is_referee and bool(side_can_attack),
            can_end_turn=ctx.is_referee or any(_is_up(ctx, each) for each in mine),
            undo=ctx.facts.cursor.undo if ctx.is_referee else 0,
            can_move=can_move(ctx, actor),
            closes_on=foes[0].id if foes and _could_close_instead(ctx, held, foes[0]) else 0,
            tasks=task_options(ctx, actor) if len(foes) <= FOES_BESIDE_TASKS else [],
            way_out=way,
            offers_rooms=between_fights and bool(ctx.services.room_names()),
        )

    def _settled(self, ctx: ActionContext, mine: list[Actor]) -> tuple[Actor, PanelId]:
        """The actor that the panel asks for, or the likeliest if it names none or is stale."""
        place, turn_id = self.place, ctx.encounter.turn_id
        for actor in mine:
            if actor.id == place.actor and (self.is_picked or turn_id == place.turn_id):
                return actor, replace(place, turn_id=turn_id)
        in_turns = _is_fight(ctx)
        ranked = sorted(mine, key=lambda each: _unlikeliness(ctx, each, in_turns))
        actor = next((each for each in ranked if can_act(ctx.book, each)), ranked[0])
        return actor, PanelId(place.encounter, turn_id, actor.id)


def _in_menus(deeds: list[PanelOption]) -> tuple[list[PanelOption], list[PanelOption]]:
    """If one menu cannot hold them all, the spells get a second."""
    if len(deeds) <= MENU:
        return deeds, []
    return [each for each in deeds if not each.is_spell], [each for each in deeds if each.is_spell]


def _actors_to_play(ctx: ActionContext) -> list[Actor]:
    """The actors that the caller can act for, with those whose turn it is first.

    One with no numbers may be a real foe, so it is among them on its turn.
    """
    own = controlled(ctx)
    if not own:
        raise Refusal("There is nobody to act. /join or /actor add puts someone in.")
    present = (actor for actor in own if is_present(ctx.book, actor))
    fighting = [actor for actor in present if not is_object(actor) or _is_up(ctx, actor)]
    return sorted(fighting or own, key=lambda actor: not _is_up(ctx, actor))


def _is_up(ctx: ActionContext, actor: Actor) -> bool:
    slot = current_slot(ctx.encounter)
    return slot is not None and holds(slot, actor) and actor.id not in ctx.encounter.done


def _is_fight(ctx: ActionContext) -> bool:
    """Whether there is a turn order, or the caller sees more than one side fighting."""
    sides = {actor.side for actor in ctx.actors_in_sight() if is_fighting(ctx.book, actor)}
    return ctx.encounter.mode != "off" or len(sides) > 1


def _unlikeliness(ctx: ActionContext, actor: Actor, in_turns: bool) -> tuple[bool, ...]:
    """Lowest for the one whose panel should open. `in_turns`, Act goes through them one by one."""
    return (
        not _is_up(ctx, actor),
        ctx.is_referee and actor.seat not in (0, ctx.caller.seat),
        ctx.is_referee and actor.hidden,
        is_object(actor),
        in_turns and has_acted(ctx.encounter, actor),
        is_retainer(ctx.book, actor),
    )


def _in_hand(ctx: ActionContext, arms: dict[int, Arms], key: int) -> Arms:
    """The weapon that the panel held, unless that is gone or can no longer be used.

    A new panel passes over a usual weapon that carries to no foe, if another does, unless
    the actor could pick up a weapon that it let fall. It never turns to a flask, a grenade or a
    special missile.
    """
    held = arms_with_key(arms, key)
    held = held if held and not held.option.obstacle else next(iter(arms.values()))
    if not key and is_on_the_line(ctx, held.aim.user) and not can_rearm(ctx, held.aim.user):
        lasting = (e for e in arms.values() if e is held or not _is_spent_by_use(ctx, e))
        usable = (each for each in lasting if each.is_usable)
        enemies = enemies_of(ctx.book, held.aim.user, ctx.viewer.actors(ctx.encounter))
        standing = [foe for foe in enemies if foe.hp != 0]
        held = next((each for each in usable if _carries_to_a_foe(ctx, each, standing)), held)
    return replace(held, aim=with_leeway(ctx, held.aim))


def _is_spent_by_use(ctx: ActionContext, arms: Arms) -> bool:
    return bool(arms.missile) or is_used_up(ctx.book, arms.aim.user, arms.routine[0])


def _carries_to_a_foe(ctx: ActionContext, arms: Arms, foes: list[Actor]) -> bool:
    beyond = _places_beyond(ctx, with_leeway(ctx, arms.aim), foes)
    return not beyond or not all(beyond.values())


def _foes(ctx: ActionContext, held: Arms, arms: Collection[Arms]) -> list[Actor]:
    """Those of other sides who are present, and any others that one of its weapons can attack."""
    actor, book = held.aim.user, ctx.book
    arms = [replace(each, aim=replace(each.aim, leeway=held.aim.leeway)) for each in arms]
    others = (each for each in ctx.viewer.actors(ctx.encounter) if each.side != actor.side)
    foes = [
        foe
        for foe in likeliest_first(book, held.aim, others)
        if is_present(book, foe) or any(_can_attack(ctx, each, foe) for each in arms)
    ]
    if actor.place is None:
        return foes
    beyond = _places_beyond(ctx, held.aim, foes)
    return sorted(foes, key=lambda foe: (foe.hp == 0, beyond[foe.place]))


def _places_beyond(ctx: ActionContext, aim: Aim, foes: Iterable[Actor]) -> dict[int | None, bool]:
    """For each place where one of these stands, whether the attack falls short of it."""
    one_at = {foe.place: foe for foe in foes}
    return {place: bool(engagement_with(ctx, aim, foe).bans) for place, foe in one_at.items()}


def _more_foes(ctx: ActionContext, held: Arms, foes: list[Actor], number: int) -> Page[ActorView]:
    """A page of the foes that have no button, less those that the weapon cannot attack."""
    page = page_of([] if held.option.obstacle else foes[FOE_BUTTONS:], number)
    views = [_view(ctx, foe) for foe in page.items if _can_attack(ctx, held, foe)]
    return Page(views, page.start, page.stop, page.total)


def _can_attack(ctx: ActionContext, held: Arms, foe: Actor) -> bool:
    return not held.option.obstacle and allows(ctx, held.aim, foe)


def _could_close_instead(ctx: ActionContext, held: Arms, foe: Actor) -> bool:
    """Whether the foe's button would throw a weapon that could as well be carried to it."""
    is_apart = not in_reach(ctx.book, held.aim.user, foe)
    if held.option.obstacle or not (is_apart and is_swung_or_thrown(held.routine[0])):
        return False
    in_hand = replace(held.aim, routine=tuple(map(swung, held.routine)))
    return not engagement_with(ctx, held.aim, foe).is_melee and allows(ctx, in_hand, foe)


def _foe(ctx: ActionContext, held: Arms, foe: Actor) -> Foe:
    book, encounter, actor, view = ctx.book, ctx.encounter, held.aim.user, _view(ctx, foe)
    away = "" if in_reach(book, actor, foe) else far(book, encounter, distance(actor, foe) or 0)
    if held.option.obstacle:
        return Foe(view, (), True, "", away)
    engagement = engagement_with(ctx, held.aim, foe)
    weapon, there = engagement.weapons[0], actor
    is_thrown = weapon.kind == "thrown" and any(map(is_swung_or_thrown, held.routine[:1]))
    how = weapon.name if weapon.name != held.routine[0].name else "thrown" if is_thrown else ""
    if engagement.place not in (None, actor.place):
        there = replace(actor, place=engagement.place)
        how = f"closes {far(book, encounter, distance(actor, there) or 0)}"
    reasons = visible_reasons(ctx.viewer, attack_reasons(book, encounter, there, foe, weapon))
    obstacle = because(bans_at(ctx, held.aim, foe))
    return Foe(view, reasons, bool(obstacle), obstacle, "" if away in obstacle else away, how)


def _view(ctx: ActionContext, actor: Actor) -> ActorView:
    return actor_view(ctx.viewer, ctx.book, ctx.encounter, actor)


class OpenTargets(Query, frozen=True, tag="targets"):
    """Those at whom one of a panel's deeds can be aimed."""

    place: PanelId
    deed: int

    def answer(self, ctx: ActionContext) -> TargetPanel:
        actor = actor_at(ctx, self.place)
        deed = deed_with_key(ctx, actor, self.deed, self.place.weapon)
        targets = need_candidates(ctx, deed.aim, deed.option.name)
        groups = whole_sides(ctx.book, deed.aim, targets, deed.most)
        page = page_of(targets, self.place.page, MENU - len(groups))
        shown = page.shown_as(partial(_view, ctx))
        areas = [choice for choice, _ in area_choices(ctx, deed.aim)]
        return TargetPanel(self.place, deed.option, groups, shown, deed.most, areas)
