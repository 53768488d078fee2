"""/gear take"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from msgspec import Struct

from bot.engine.actions.core import lookup, names
from bot.engine.actions.core.base import Action, ActionContext
from bot.engine.actions.gear.give import HANDING_OVER, TO_TREASURE, parted_with
from bot.engine.actions.gear.owner import attempt_handling, need_free_to_part, owner
from bot.engine.actions.gear.report import changes_to
from bot.engine.actions.gear.selection import Lacking, belongings, is_everything, light_in, select
from bot.engine.mechanics.core.effects import bans_for
from bot.engine.mechanics.core.sides import enemies_of, is_object, is_of_party
from bot.engine.mechanics.encounters.casualties import can_be_searched, is_body, is_far_away
from bot.engine.mechanics.gear.ground import PICKING_UP, feet_to, need_open_to_search
from bot.engine.mechanics.gear.hands import lights
from bot.engine.mechanics.gear.holders import TREASURE, Holder, carried
from bot.engine.mechanics.gear.lights import pass_lights
from bot.engine.mechanics.places.distance import far
from bot.engine.mechanics.treasure.ceded import hand_on
from bot.engine.mechanics.treasure.loot import count_as_found
from bot.engine.model.events import GearChanged, ref
from bot.engine.model.holdings import Holding, Spot, together
from bot.engine.model.rules import UNNAMED_WEAPON
from bot.engine.model.state import Actor
from bot.engine.parsing.gear.wording import holding_text, label_of
from bot.engine.refusal import Refusal
from bot.engine.text import capitalised

_GROUND = "the ground"


class Source(Struct, frozen=True):
    """Somewhere that things can be taken from."""

    holder: Holder
    name: str
    things: Holding
    feet: int = 0  # from whoever would take them
    living: Actor | None = None  # who has them, and cannot hand them over


class Take(Action, frozen=True, tag="gear take"):
    """Takes things from the ground, a body, the party's treasure or one who cannot give them."""

    items: str
    actor: names.Whom | None = None

    def run(self, ctx: ActionContext) -> None:
        actor = owner(ctx, self.actor)
        if not enemies_of(ctx.book, actor, ctx.viewer.actors(ctx.encounter)):
            lookup.lend_bodies(ctx)
        with _among_the_beaten(ctx):
            self._take(ctx, actor)

    def _take(self, ctx: ActionContext, actor: Actor) -> None:
        for source in sorted(sources_for(ctx, actor), key=lambda each: each.feet):
            if source.living and light_in(ctx.book, source.living, self.items, bare=False):
                _need_reach(ctx, actor, source)
                _take_light(ctx, actor, source.living, self.items)
                return
        sources, things = self._found(ctx, actor)
        take(ctx, actor, sources, things)

    def _found(self, ctx: ActionContext, actor: Actor) -> tuple[list[Source], Holding]:
        is_all = is_everything(self.items)
        # A body's weapons count in "all" only if nothing else is in reach, or it would always ask.
        likeliest = sources_for(ctx, actor, with_sheets=not is_all)
        near = [each for each in likeliest if each.feet <= ctx.book.system.reach]
        unowned = [each for each in near if not each.living]
        if is_all and unowned:
            name = ctx.choose("Take all from where?", {s.name: _upper(s.name) for s in unowned})
            unowned = [each for each in unowned if each.name == name]
        try:
            return unowned, self._among(ctx, unowned)
        except Lacking:
            every = sources_for(ctx, actor, with_sheets=True, nameless=not is_all)
            others = [s for s in every if s not in unowned and not (is_all and s.living)]
            for source in sorted(others, key=lambda each: each.feet):
                with suppress(Lacking):
                    things = self._among(ctx, [source])
                    _need_reach(ctx, actor, source)
                    return [source], things
            raise

    def _among(self, ctx: ActionContext, sources: list[Source]) -> Holding:
        there = together(source.things for source in sources)
        return select(
            ctx, self.items, there, "The ground, the fallen and the party's treasure have"
        )


@contextmanager
def _among_the_beaten(ctx: ActionContext) -> Iterator[None]:
    """Between encounters, puts the last one's beaten foes in `ctx.actors`, for their weapons."""
    foes = () if ctx.encounter.open else ctx.encounter.former_foes
    beaten = {foe.id: foe for foe in foes if can_be_searched(ctx.book, foe)}
    ctx.actors.update(beaten)
    yield
    if beaten:
        after = (ctx.actors.pop(foe.id) if foe.id in beaten else foe for foe in foes)
        ctx.update_encounter(former_foes=tuple(after))


def sources_for(
    ctx: ActionContext, actor: Actor, with_sheets: bool = False, nameless: bool = True
) -> Iterator[Source]:
    """All that has something to take, near or far, in the order in which things are taken.

    `nameless` counts what a sheet calls only "weapon" among its weapons.
    """
    book, encounter = ctx.book, ctx.encounter
    for pile in sorted(encounter.ground, key=lambda each: each.spot.owner != actor.id):
        dropper = ctx.actors.get(pile.spot.owner)
        if dropper is None or ctx.viewer.sees(dropper):
            yield Source(pile.spot, _GROUND, pile.things, feet_to(actor, pile.spot.place))
    lookup.party(ctx)
    seen = ctx.viewer.actors(ctx.encounter)
    there = (each for each in seen if not (each.away or is_far_away(book, each)))
    for other in (each for each in there if each.id != actor.id):
        things = belongings(book, other) if with_sheets else carried(other)
        if not nameless:
            kept = (s for s in things.gear if s in other.gear or s.name != UNNAMED_WEAPON)
            things = Holding(tuple(kept), things.coins)
        is_lifeless = is_body(book, other) or is_object(other)
        has_any = things or (not is_lifeless and lights(book, other))
        if has_any and (is_lifeless or bans_for(book, other, {*HANDING_OVER, "other"})):
            feet = feet_to(actor, other.place)
            yield Source(other.id, other.name, things, feet, None if is_lifeless else other)
    if encounter.party.treasure:
        yield Source(TREASURE, TO_TREASURE, encounter.party.treasure)


def take(ctx: ActionContext, actor: Actor, sources: list[Source], wanted: Holding) -> None:
    """Takes from each source in turn as much of what is wanted as it has."""
    if not _attempt(ctx, actor, [source.living for source in sources if source.living], wanted):
        return
    taken: dict[str, tuple[Source, Holding]] = {}
    for source in sources:
        if part := wanted & source.things:
            if isinstance(source.holder, int):
                need_open_to_search(ctx.book, ctx.actors[source.holder])
            found = hand_on(ctx, part, source.holder, actor.id)
            if is_of_party(actor):
                count_as_found(ctx, found)
            wanted -= part
            taken[source.name] = source, taken.get(source.name, (source, Holding()))[1] + part
    for left, (source, things) in enumerate(taken.values(), 1 - len(taken)):
        holder, text = source.holder, holding_text(ctx.book, things)
        whose = ref(ctx.actors[holder]) if isinstance(holder, int) else source.name
        notes = () if left else changes_to(ctx, actor)
        if isinstance(holder, Spot):
            ctx.emit(GearChanged(ref(actor), "picks up", text, notes=notes))
        else:
            ctx.emit(GearChanged(ref(actor), "takes", text, whose, notes))


def _take_light(ctx: ActionContext, actor: Actor, bearer: Actor, typed: str) -> None:
    """Takes a light, and whatever else the list names, from one who cannot hand it over."""
    parting = parted_with(ctx, bearer, typed)
    if _attempt(ctx, actor, [bearer], parting.things):
        hand_on(ctx, parting.things, bearer.id, actor.id)
        pass_lights(ctx, parting.lit, bearer.id, actor.id)
        text, notes = holding_text(ctx.book, parting.shown), changes_to(ctx, actor)
        ctx.emit(GearChanged(ref(actor), "takes", text, ref(bearer), ("it burns on", *notes)))


def _attempt(ctx: ActionContext, actor: Actor, living: list[Actor], wanted: Holding) -> bool:
    """Refuses what the actor may not take, and says whether the attempt goes ahead."""
    if actor.id in ctx.lent and actor.key not in ctx.encounter.party.members and not ctx.is_referee:
        raise Refusal(f"{actor.name} is not with this party. Use /join first.")
    for bearer in living:
        need_free_to_part(ctx, bearer, wanted)
        _need_right_to_strip(ctx, bearer, wanted)
    return attempt_handling(ctx, actor, PICKING_UP, "take that", living)[0]


def _need_right_to_strip(ctx: ActionContext, bearer: Actor, wanted: Holding) -> None:
    """Armour does not come off someone else in one act, unless the referee says so."""
    if ctx.is_referee or bearer.seat == ctx.caller.seat:
        return
    left = carried(bearer) - (wanted & carried(bearer))
    kept = {stack.kind for stack in left.gear}
    for stack in bearer.gear:
        item = ctx.book.item_of(stack)
        if stack.ready and item.worn and item.armour and stack.kind not in kept:
            raise Refusal(
                f"{bearer.name} is wearing the {label_of(stack)}, so only the referee can have it "
                "taken."
            )


class PickUp(Action, frozen=True, tag="gear pick up"):
    """Takes all that lies at one spot, as the panel offers."""

    spot: Spot
    actor: names.Whom | None = None

    def run(self, ctx: ActionContext) -> None:
        actor = owner(ctx, self.actor)
        for source in sources_for(ctx, actor):
            if source.holder == self.spot:
                _need_reach(ctx, actor, source)
                return take(ctx, actor, [source], source.things)
        raise Refusal("That no longer lies there.")


def _need_reach(ctx: ActionContext, actor: Actor, source: Source) -> None:
    if source.feet > ctx.book.system.reach:
        away = far(ctx.book, ctx.encounter, source.feet)
        raise Refusal(f"That is {away} from {actor.name}, and out of reach. /move goes nearer.")


def _upper(name: str) -> str:
    return capitalised(name) if name in (_GROUND, TO_TREASURE) else name
