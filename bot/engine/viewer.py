"""The one place where secrets are filtered. Whatever is shown to anyone comes through a Viewer."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from bot.engine.stored import events as ev
from bot.engine.stored.record import Step
from bot.engine.stored.state import Actor, Table

UNSEEN = ev.Who(0, "someone unseen", monster=True)


class Viewer(Struct, frozen=True):
    referee: bool = False
    seat: int = 0

    def sees(self, actor: Actor | ev.Who) -> bool:
        return self.referee or not actor.hidden

    def knows(self, actor: Actor) -> bool:
        """Whether this viewer may have the actor's numbers."""
        return self.referee or actor.character

    def actors(self, table: Table) -> list[Actor]:
        return [actor for actor in table.actors.values() if self.sees(actor)]

    def wounds(self, actor: Actor) -> ev.Wounds:
        return ev.health(actor) if self.knows(actor) else _word(ev.health(actor))

    def bearing(self, bearing: ev.Bearing, bearer: ev.Who) -> ev.Bearing:
        return bearing if self.referee else _bearing(bearing, bearer)

    def witness(self, events: Iterable[ev.Event]) -> list[ev.Event]:
        """The events as this viewer may know them: some left out, some with parts withheld."""
        if self.referee:
            return list(events)
        return [seen for event in events if (seen := self._witnessed(event))]

    def confided(self, steps: Iterable[Step]) -> list[Step]:
        """What these steps tell this viewer and not the table, monsters' numbers apart."""
        kept = ((step, list(filter(self._confides, step.events))) for step in steps)
        return [replace(step, events=events, earlier=()) for step, events in kept if events]

    def _confides(self, event: ev.Event) -> bool:
        if isinstance(event, ev.Burned):
            return self.referee and event.harm.who.hidden
        mine, public = self.witness([event]), PUBLIC.witness([event])
        if not mine or mine == public:
            return False
        if isinstance(event, ev.Tested) and event.passed is None:
            return True
        return not public or isinstance(event, ev.Ordered | ev.TurnBegan)

    def _witnessed(self, event: ev.Event) -> ev.Event | None:
        if isinstance(event, ev.Burned):
            harm = _harm(event.harm)
            return harm and replace(event, harm=harm)
        if getattr(event, "secret", 0) not in (0, self.seat):
            # The dice are secret, but a wound is there for all to see.
            return _harm(event.harm) if isinstance(event, ev.Attacked) else None
        if isinstance(event, ev.Attacked):
            return _attack(event)
        subject: ev.Who | None = getattr(event, "who", None)
        if subject is None:
            return _about_the_table(event)
        return None if subject.hidden else _about_an_actor(event, subject.monster)


PUBLIC = Viewer()
REFEREE = Viewer(referee=True)


def _word(health: ev.Wounds) -> str | None:
    if not isinstance(health, ev.Health):
        return health
    if health.hp == 0:
        return "down"
    if health.hp >= health.max_hp:
        return "unhurt"
    return "hurt" if health.hp * 2 > health.max_hp else "badly hurt"


def _seen(who: ev.Who | None) -> ev.Who | None:
    return None if who is None or who.hidden else who


def _reasons(reasons: tuple[ev.Reason, ...]) -> tuple[ev.Reason, ...]:
    return tuple(reason for reason in reasons if not (reason.who and reason.who.hidden))


def _harm(harm: ev.Harmed | None) -> ev.Harmed | None:
    if harm is None or harm.who.hidden:
        return None
    health = _word(harm.health) if harm.who.monster else harm.health
    return replace(harm, health=health, by=_seen(harm.by))


def _bearing(bearing: ev.Bearing, bearer: ev.Who) -> ev.Bearing:
    source, until, save = bearing.source, bearing.until, bearing.save
    return replace(
        bearing,
        source="" if isinstance(source, ev.Who) and source.hidden else source,
        until=until if until and not until[1].hidden else None,
        save=(save[0], None) if save and bearer.monster else save,
        sustainer=_seen(bearing.sustainer),
    )


def _attack(event: ev.Attacked) -> ev.Attacked | None:
    if event.target.hidden:
        return None
    event = replace(event, harm=_harm(event.harm), reasons=_reasons(event.reasons))
    if event.target.monster:
        event = replace(event, armour="", throw=event.throw and replace(event.throw, vs=None))
    return replace(event, who=UNSEEN, weapon="", note="") if event.who.hidden else event


def _monster_test(event: ev.Tested) -> ev.Tested:
    if event.throw is None or event.kind in ("chance", "mishap", "gate"):
        return event
    withheld = {"vs": None} if event.own_number else {"bonus": None}
    return replace(event, throw=replace(event.throw, **withheld))


def _about_an_actor(event: ev.Event, monster: bool) -> ev.Event | None:
    match event:
        case ev.Harmed():
            return _harm(event)
        case ev.Tested() if monster:
            return _monster_test(event)
        case ev.Gained():
            return replace(event, bearing=_bearing(event.bearing, event.who))
        case ev.Lost():
            return replace(event, other=_seen(event.other), why=event.why if _open(event) else "")
        case ev.Healed() if monster:
            return replace(
                event, health=_word(event.health), amount=None if event.temp else event.amount
            )
        case ev.Joined() if monster:
            return replace(event, health=_word(event.health), armour="")
        case ev.Endured() if monster:
            return replace(event, health=_word(event.health))
        case ev.Edited() if monster:
            return replace(event, numbers=()) if event.plain else None
        case ev.Smothered() | ev.Offered():
            return replace(event, by=_seen(event.by))
        case ev.Acted(target=ev.Who(hidden=True)):
            return None
    return event


def _open(event: ev.Lost) -> bool:
    return not (event.other and event.other.hidden)


def _about_the_table(event: ev.Event) -> ev.Event | None:
    match event:
        case ev.Remembered() | ev.Pasted():
            return None
        case ev.TurnBegan():
            turns = tuple(turn for turn in event.turns if not turn.who.hidden)
            return replace(event, turns=turns) if turns else None
        case ev.Ordered():
            places = tuple(
                replace(place, members=members)
                for place in event.places
                if (members := tuple(filter(_seen, place.members)))
            )
            return replace(event, places=places) if places or not event.latecomers else None
        case ev.Closed():
            tallies = (tally for tally in event.tallies if not tally.who.hidden)
            return replace(
                event,
                tallies=tuple(replace(t, taken=None) if t.who.monster else t for t in tallies),
            )
    return event
