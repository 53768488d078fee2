"""Putting actors into the encounter, each under a name of its own."""

from collections.abc import Container, Iterable, Sequence

from msgspec.structs import replace

from bot.engine import limits
from bot.engine.actions.core import homes, loans, names
from bot.engine.actions.core.base import ActionContext, Member, Options
from bot.engine.actions.core.brought_treasure import put_down_treasure
from bot.engine.actions.core.handover import tell_of_packed
from bot.engine.mechanics.actors.wounds import is_dead
from bot.engine.mechanics.conditions.condition_views import condition_views
from bot.engine.mechanics.conditions.lifecycle import trigger
from bot.engine.mechanics.core import counters
from bot.engine.mechanics.core.armour import armour_class
from bot.engine.mechanics.core.derivation import build_of, rebuilt, with_trait
from bot.engine.mechanics.core.profiles import profile
from bot.engine.mechanics.core.transaction import PendingTrigger
from bot.engine.mechanics.gear.ground import with_left_behind
from bot.engine.mechanics.homes import bench
from bot.engine.mechanics.homes.bench import terms
from bot.engine.mechanics.homes.conditions import among, attached, without
from bot.engine.mechanics.homes.secrets import keepers_of, unseal
from bot.engine.mechanics.places.formation import come_into_sight, place_newcomers
from bot.engine.mechanics.time.expedition import same_dungeon
from bot.engine.mechanics.time.initiative import place_latecomers
from bot.engine.model.abilities import Moment
from bot.engine.model.events import Arrival, Edited, Joined, Opened, health, ref
from bot.engine.model.rooms import ELSEWHERE
from bot.engine.model.state import FOES, PARTY, ActiveCondition, Actor, Encounter, Expedition
from bot.engine.parsing.typed import read_name, slips_of
from bot.engine.parsing.weapons import with_listed_weapons
from bot.engine.refusal import Refusal, quoted
from bot.engine.text import fold, singular, stem, without_stop


class Placement(Options, frozen=True):
    """An actor's place in the encounter, as opposed to its numbers."""

    side: str | None = None
    hidden: bool | None = None
    away: bool | None = None
    player: Member | None = None


def ensure_open(ctx: ActionContext) -> None:
    """Opens an encounter if none is running. It has no referee until someone needs to be."""
    if not ctx.encounter.open:
        open_encounter(ctx, Encounter(book=ctx.next_book, book_chosen=ctx.encounter.book_chosen))


def open_encounter(ctx: ActionContext, encounter: Encounter, imported: bool = False) -> None:
    """Makes this the running encounter. One that has a number already keeps it."""
    if not ctx.encounter.open:
        loans.put_back(ctx)
        encounter = _following(bench.cleared(ctx.encounter, ctx.facts.erased_seats), encounter)
    if not (imported or ctx.encounter.open):
        so_far = same_dungeon(Expedition(), ctx.encounter)
        encounter = replace(encounter, expedition=so_far, width=so_far.width)
    ctx.switch_to(replace(encounter, number=encounter.number or ctx.seq, open=True))
    ctx.update_encounter(rules=ctx.book.name)
    ctx.emit(Opened(encounter.name, ctx.book.title, imported))


def _following(last: Encounter, new: Encounter) -> Encounter:
    """A new encounter, with what belongs to the channel. The bench makes way for imported ids."""
    top = max(last.last_id, new.last_id)
    taken = [id for id in last.bench if new.actors and id <= new.last_id]
    ids = {id: id for id in last.bench} | {id: top + n for n, id in enumerate(taken, 1)}
    return replace(
        new,
        bench=bench.under_ids(last.bench.values(), ids),
        last_id=top + len(taken),
        party=last.party,
        ground=with_left_behind(new.ground, last.ground),
        opened_rooms=last.opened_rooms,
        outing=last.outing,
        former_referees=keepers_of(last),
        sealed=last.sealed,
    )


def read_new_name(typed: str) -> str:
    """A new name for an actor. It cannot be Party or Foes, which name whole sides as targets."""
    return read_actor_name(typed, besides=(PARTY, FOES))


def read_actor_name(typed: str, besides: tuple[str, ...] = ()) -> str:
    """The name of a side or an imported actor. It refuses reserved words, and those `besides`."""
    name = read_name(typed)
    if fold(name) in (*names.RESERVED, *besides):
        raise Refusal(f"{quoted(name)} has a meaning as a target. Choose another name.")
    return name


def read_side(ctx: ActionContext, typed: str) -> str:
    sides = {fold(side): side for side in (PARTY, FOES, *(a.side for a in ctx.actors.values()))}
    if side := sides.get(fold(typed)):
        return side
    name = read_actor_name(without_stop(typed))
    # A new side is at war with all the others, so a slip must not make one.
    alike = (side for side in sides.values() if singular(fold(side)) == singular(fold(name)))
    if side := next(alike, None):
        return side
    if near := slips_of(name, (PARTY, FOES)):
        choices = {near[0]: near[0], name: f"A new side called {name}"}
        return ctx.ask(f"No side is called {quoted(name)}.", choices)
    return name


def is_monster_called(actor: Actor, name: str) -> bool:
    """Whether it is a monster of this name, its number apart: Goblin 2 is called Goblin."""
    return not actor.character and fold(stem(actor.name)) == fold(name)


def numbered(ctx: ActionContext, name: str, count: int, hidden: bool) -> list[str]:
    """Goblin 1 to 4, going on from those here. Visible ones leave no gap for hidden ones."""
    taken = [fold(actor.name) for actor in ctx.actors.values() if hidden or not actor.hidden]
    if count == 1 and not any(fold(name) in (each, stem(each)) for each in taken):
        return [name]
    return _next_names(stem(name), count, taken)


def _next_names(name: str, count: int, taken: Iterable[str]) -> list[str]:
    name = name[: limits.NAME - 7].rstrip()
    kin = [each for each in taken if fold(name) in (each, stem(each))]
    last = max((int(each.removeprefix(fold(name)) or 1) for each in kin), default=0)
    return [f"{name} {last + n}" for n in range(1, count + 1)]


def make_way(ctx: ActionContext, wanted: Iterable[str], besides: int = 0) -> None:
    """Renames any hidden actor that has a wanted name, since refusing it would reveal them."""
    folded = set(map(fold, wanted))
    taken = folded | {fold(actor.name) for actor in ctx.actors.values()}
    for actor in list(ctx.actors.values()):
        if actor.hidden and actor.id != besides and fold(actor.name) in folded:
            (name,) = _next_names(stem(actor.name), 1, taken)
            taken.add(fold(name))
            ctx.update_actor(actor.id, name=name)
            ctx.emit(Edited(ref(actor), (f"now called {name}",)))


def need_room(ctx: ActionContext, count: int) -> None:
    if len(ctx.actors) + count > limits.ACTORS:
        raise Refusal(
            f"An encounter holds {limits.ACTORS} actors at most. /actor remove makes room."
        )


def keeping_ids(before: Encounter, after: Encounter) -> Encounter:
    """`after`, which will give out no id that `before` has given. Old controls still hold those."""
    return replace(after, last_id=max(before.last_id, after.last_id))


def next_ids(ctx: ActionContext, count: int) -> range:
    """The ids that so many new actors will get."""
    return range(ctx.encounter.last_id + 1, ctx.encounter.last_id + 1 + count)


def bring_in(ctx: ActionContext, actors: Sequence[Actor]) -> None:
    """Gives new actors their ids, announces them, and places them in the turn order."""
    ids = next_ids(ctx, len(actors))
    ctx.update_encounter(last_id=ids[-1])
    put_in(ctx, [replace(actor, id=id) for id, actor in zip(ids, actors, strict=True)])


def bring_back(ctx: ActionContext, benched: Sequence[Actor], **changes: bool) -> None:
    """Brings actors in from the bench. A fight that is new to one refills its uses for a fight."""
    ids = {actor.id for actor in benched}
    returning = {actor.id for actor in benched if terms(actor).encounter == ctx.encounter.number}
    actors = [replace(_off_the_bench(ctx, actor, ids - returning), **changes) for actor in benched]
    ctx.update_encounter(bench={id: a for id, a in ctx.encounter.bench.items() if id not in ids})
    put_in(ctx, actors, "returns" if returning == ids else "joins")
    for id in sorted(ids - returning):
        counters.reset(ctx, id, "encounter")
    for id in sorted(ids):
        _unpack(ctx, ctx.actors[id])
    if rooms := {room: ELSEWHERE for actor in benched for room in terms(actor).rooms}:
        ctx.update_encounter(opened_rooms=rooms | ctx.encounter.opened_rooms)


def _unpack(ctx: ActionContext, actor: Actor) -> None:
    """Puts down any treasure that it brings, and tells the caller of what stays packed."""
    if actor.brings:
        put_down_treasure(ctx, actor, actor.brings)
    tell_of_packed(ctx, actor.name, actor.sealed, actor.seat)


def _off_the_bench(ctx: ActionContext, actor: Actor, companions: set[int]) -> Actor:
    """The actor in this book and round. `companions` come in together, and keep their ties."""
    book = ctx.book
    running = {(c.name, c.sustainer) for each in ctx.actors.values() for c in each.conditions}

    def has_ended(active: ActiveCondition) -> bool:
        """Leaving broke any hold on it. A spell that has ended for the others has for it too."""
        is_held = active.source_id and book.rule_of(active).linked
        if is_held and active.source_id not in companions:
            return True
        is_sustained = active.sustainer and active.sustainer not in companions
        return bool(is_sustained) and (active.name, active.sustainer) not in running

    now = attached(book, actor, terms(actor).round_seconds, ctx.encounter.round)
    now = without(book, now, list(filter(has_ended, now.conditions)))
    now = among(book, now, {actor.id, *companions, *ctx.actors})
    now = replace(now, sheet=with_listed_weapons(book, now.sheet), benched=None)
    # House rules may give its class other numbers.
    return rebuilt(book, now, now.build) if now.build and now.build is build_of(book, now) else now


def put_in(ctx: ActionContext, actors: Sequence[Actor], how: Arrival = "joins") -> None:
    """Announces actors that already have ids, and places them in the turn order."""
    need_room(ctx, len(actors))
    actors = [homes.keyed(ctx, actor) for actor in actors]
    make_way(ctx, (actor.name for actor in actors))
    in_order = sorted((ctx.actors | {actor.id: actor for actor in actors}).items())
    ctx.actors.clear()
    ctx.actors.update(in_order)
    ctx.ties = None
    ctx.named += actors
    unseal(ctx)
    for actor in actors:
        introduce(ctx, ctx.actors[actor.id], how)
    place_newcomers(ctx, [actor.id for actor in actors])
    place_latecomers(ctx, [actor.id for actor in actors])


def appear(ctx: ActionContext, ids: Sequence[int], unmet: Container[int]) -> None:
    """Shows hidden actors. The `unmet` are numbered anew, if a gap would tell of others."""
    kinds: dict[str, list[int]] = {}
    for id in filter(unmet.__contains__, ids):
        kinds.setdefault(stem(ctx.actors[id].name), []).append(id)
    renamed: dict[int, str] = {}
    for kind, group in kinds.items():
        if any(
            a.hidden and a.id not in group and stem(a.name) == kind for a in ctx.actors.values()
        ):
            renamed |= zip(group, numbered(ctx, kind, len(group), hidden=False), strict=True)
    for id in ids:
        ctx.update_actor(id, hidden=False, name=renamed.get(id, ctx.actors[id].name))
    make_way(ctx, renamed.values())
    for id in ids:
        introduce(ctx, ctx.actors[id], "appears")


def introduce(ctx: ActionContext, actor: Actor, how: Arrival = "joins") -> None:
    if how == "appears":
        come_into_sight(ctx, actor.id)
    armour = ctx.book.armour_text(armour_class(ctx.book, actor))
    borne = condition_views(ctx.book, ctx.encounter, actor)
    told: Arrival = "is away" if actor.away and how in ("joins", "returns") else how
    ctx.emit(Joined(ref(actor), health(actor), armour, told, borne, actor.fire))
    if how == "joins":
        _announce(ctx, actor, "met")
    if how in ("joins", "appears") and not actor.hidden:
        _announce(ctx, actor, "seen")


def _announce(ctx: ActionContext, actor: Actor, moment: Moment) -> None:
    """Raises the moment for the first of each kind among those who come together."""
    if moment not in profile(ctx.book, actor).triggers:
        return
    others = (ctx.actors[each.actor] for each in ctx.pending_triggers if each.when == moment)
    if not any(other.sheet.abilities == actor.sheet.abilities for other in others):
        tags = frozenset({"outdoors"} if ctx.encounter.outdoors else ())
        trigger(ctx, PendingTrigger(moment, actor.id, tags=tags))


def given_to(ctx: ActionContext, actor: Actor, seat: int) -> Actor:
    """The actor as that player's. One who is new to play follows any that they already have."""
    has_one = any(a.seat == seat and not is_dead(ctx.book, a) for a in ctx.actors.values())
    given = replace(actor, seat=seat, character=True)
    if has_one and not (actor.character and actor.id in ctx.actors):
        return with_trait(ctx.book, given, ctx.book.system.retainer_trait)
    return given
