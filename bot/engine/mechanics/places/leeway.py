"""How far an actor may still move in this round, each way along the line, and what stops it."""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from itertools import pairwise, takewhile
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from bot.engine.mechanics.core.effects import bans_for, because, reasons_of, with_effect
from bot.engine.mechanics.core.memo import once_per_actor
from bot.engine.mechanics.core.profiles import profile
from bot.engine.mechanics.core.sides import is_fighting, is_of_party, is_present
from bot.engine.mechanics.places.distance import far
from bot.engine.mechanics.places.speed import dragged_by, full_move, move_reasons
from bot.engine.model.book import Book
from bot.engine.model.events import Reasons
from bot.engine.model.state import OPEN, Actor, Encounter
from bot.engine.refusal import listed

APPROACHING = frozenset({"move", "approach"})
ROUNDING = 1e-6  # shares of a move, such as thirds, do not add up exactly
_ANY_DISTANCE = 10**9
_MOST_NAMED = 2  # of those in the way


class Limit(Struct, frozen=True):
    """The feet that an actor may go one way, and why no further."""

    feet: int
    by: Literal["speed", "melee", "enemies", "danger", "conditions", "nothing"]
    enemies: tuple[Actor, ...] = ()  # who stand in the way
    reasons: Reasons = ()  # the effects that slow it, or hold it back


def way_to(start: int, end: int) -> int:
    """1 if the end is further up the line, -1 if it is further down, and 0 if it is the start."""
    return (end > start) - (end < start)


@once_per_actor
def can_fight(book: Book, actor: Actor) -> bool:
    """Whether it bars an enemy's way. One who has only lost its turn still does."""
    if actor.hp == 0 or not is_fighting(book, actor):
        return False
    if not actor.conditions:
        return True
    bans = (bans_for(book, actor, {tag}) for tag in ("main-act", "re-act"))
    return not all(bans) and profile(book, actor).traits.isdisjoint(book.system.beaten)


def is_running(book: Book, actor: Actor) -> bool:
    """Whether it is in flight, and so leaves a melee at its full speed."""
    return bool(actor.conditions) and not profile(book, actor).traits.isdisjoint(book.system.runs)


class Leeway:
    """One actor's room to move and to strike. Hidden actors have no part in it.

    It is worked out when it is first asked for, and holds until someone moves or falls. Nobody
    blocks the way of one who `tramples`.
    """

    def __init__(
        self,
        book: Book,
        encounter: Encounter,
        actor: Actor,
        forced: bool = False,
        tramples: bool = False,
    ) -> None:
        self.book, self.encounter, self.actor, self.forced = book, encounter, actor, forced
        self._width = OPEN if tramples else encounter.width
        self.place = actor.place or 0
        self._spent = actor.spent_in(encounter.round)
        self._limits: dict[int, Limit] = {}

    def limit(self, way: int) -> Limit:
        """How far it may go up the line (1) or down it (-1)."""
        if self.forced:
            return Limit(_ANY_DISTANCE, "nothing")
        if way not in self._limits:
            limits = self._held(way), self._blocked(way), self._speed()
            self._limits[way] = min(filter(None, limits), key=lambda each: each.feet)
        return self._limits[way]

    def towards(self, place: int, gap: int = 0) -> int:
        """The nearest that it can get to this place, stopping `gap` feet short of it."""
        way = way_to(self.place, place)
        wanted = max(0, abs(place - self.place) - gap)
        return self.place + way * (wanted and min(wanted, self.limit(way).feet))

    def has_room(self, place: int) -> bool:
        """Whether the width lets it strike in melee from this place.

        Those who stand there already come before one who would step in, whoever acts first.
        """
        width = self._width
        if self.forced or width <= 0 or self._spent.struck_from == place:
            return True
        return self._strikers[place] + (place != self.place and self._waiting_at(place)) < width

    def up_to(self, enemy: Actor, reach: int) -> tuple[int, bool]:
        """The nearest that it gets to striking, and whether that is a rank behind a full front."""
        front = self.towards(enemy.place or 0, reach)
        is_full = abs((enemy.place or 0) - front) <= reach and not self.has_room(front)
        return self.towards(front, self.book.system.rank_gap) if is_full else front, is_full

    @property
    def is_beset(self) -> bool:
        """Whether its nearest enemy is in reach of it."""
        enemy = self.nearest_enemy
        return enemy is not None and self.feet_to(enemy) <= self.book.system.reach

    @property
    def would_leave_melee(self) -> bool:
        """Whether an enemy that can fight is in reach, and would not be dragged along."""
        reach = self.book.system.reach
        return any(
            each.place == self.place or not self._drags(each)
            for each in takewhile(lambda each: self.feet_to(each) <= reach, self._enemies)
            if can_fight(self.book, each)
        )

    def feet_to(self, other: Actor) -> int:
        return abs((other.place or 0) - self.place)

    @cached_property
    def nearest_enemy(self) -> Actor | None:
        """The nearest that can fight, or failing that the nearest that is still in the fight."""
        able = (each for each in self._enemies if can_fight(self.book, each))
        others = (each for each in self._enemies if is_fighting(self.book, each))
        return next(able, None) or next(others, None)

    @property
    def forwards(self) -> int:
        """The way to the nearest enemy, or with none the way that its side faces."""
        enemy = self.nearest_enemy
        return (way_to(self.place, enemy.place or 0) if enemy else 0) or facing(self.actor)

    @property
    def way_out(self) -> int:
        """The way that it runs: from what it may not approach, or else from the nearest enemy."""
        back = -self.forwards
        return -back if self._held(back) and not self._held(-back) else back

    @cached_property
    def retreat(self) -> Limit:
        """How far it goes on its way out: to where it is clearest of all its enemies.

        Between two lots of them that is midway, but from what it fears it goes as far as it can.
        It is never into a new melee.
        """
        way, reach = self.way_out, self.book.system.reach
        limit, behind = self.limit(way), self.first_to_fight(way)
        if not (behind and limit.feet):
            return limit
        able = (each for each in self._enemies if can_fight(self.book, each))
        offsets = sorted({((each.place or 0) - self.place) * way for each in able})
        step = reach or 1
        midways = ((near + further) // 2 // step * step for near, further in pairwise(offsets))
        is_driven = self._held(-way) is not None
        just_short = (at - reach - step for at in offsets)
        stops = [
            feet
            for feet in (*(just_short if is_driven else midways), limit.feet)
            if 0 < feet <= limit.feet and all(abs(at - feet) > reach for at in offsets if at > 0)
        ]
        best = max(
            [0, *stops], key=lambda to: to if is_driven else min(abs(a - to) for a in offsets)
        )
        return limit if best == limit.feet else Limit(best, "danger", behind)

    def enemy_beyond(self, place: int) -> Actor | None:
        """The first enemy that it would meet if it went to this place, and on."""
        way = way_to(self.place, place)
        further = (each for each in self._enemies if way_to(place, each.place or 0) != -way)
        return next((each for each in further if can_fight(self.book, each)), None)

    def explain(self, limit: Limit) -> str:
        """A limit as a clause, such as "Ann can move 40 ft a round"."""
        name, feet = self.actor.name, far(self.book, self.encounter, limit.feet)
        if limit.by == "conditions":
            return because(limit.reasons) or f"{name} has a speed of 0"
        if limit.by == "enemies":
            verb = "is" if len(limit.enemies) == 1 else "are"
            return f"{names_of(limit.enemies)} {verb} in the way"
        if limit.by == "danger":
            away = far(self.book, self.encounter, self.feet_to(limit.enemies[0]))
            return f"that would only be nearer to {names_of(limit.enemies)}, {away} away"
        owing_to = f" ({because(limit.reasons)})" if limit.reasons else ""
        if not limit.feet:
            return f"{name} has no move left in this round{owing_to}"
        if self._spent.moved:
            return f"{name} can move {feet} more in this round{owing_to}"
        if limit.by == "melee":
            return f"{name} can go only {feet} from a melee, without fleeing{owing_to}"
        return f"{name} can move {feet} a round{owing_to}"

    @cached_property
    def _enemies(self) -> list[Actor]:
        """Those in sight who have a place, the nearest first. Of two as near, the one it faces."""
        side, ahead, here = self.actor.side, facing(self.actor), self.place
        placed = [
            (abs(other.place - here), (here - other.place) * ahead, id)
            for id, other in self.encounter.actors.items()
            if other.side != side and other.place is not None and not other.hidden
        ]
        return [self.encounter.actors[id] for *_, id in sorted(placed)]

    def _way_to(self, other: Actor) -> int:
        return way_to(self.place, other.place or 0)

    def _drags(self, other: Actor) -> bool:
        """Whether it takes the other along, who is therefore never in its way."""
        return any(dragged_by(self.book, (other,), self.actor))

    @cached_property
    def _strikers(self) -> Counter[int | None]:
        """How many of its side have struck from each place in this round."""
        round, side = self.encounter.round, self.actor.side
        return Counter(
            other.spent.struck_from
            for other in self.encounter.actors.values()
            if other.spent and other.spent.round == round
            if other.side == side and not other.hidden
        )

    def _waiting_at(self, place: int) -> int:
        """How many of its side stand there, and could strike but have not."""
        round, side = self.encounter.round, self.actor.side
        return sum(
            other.spent_in(round).struck_from != place and can_fight(self.book, other)
            for other in self.encounter.actors.values()
            if other.place == place and other.side == side and not other.hidden
        )

    def first_to_fight(self, way: int) -> tuple[Actor, ...]:
        """A few of the enemies who can fight at the nearest place that way which has any."""
        found: list[Actor] = []
        for enemy in (each for each in self._enemies if self._way_to(each) == way):
            if found and (len(found) > _MOST_NAMED or self.feet_to(enemy) > self.feet_to(found[0])):
                break
            if can_fight(self.book, enemy) and not self._drags(enemy):
                found.append(enemy)
        return tuple(found)

    def _blocked(self, way: int) -> Limit | None:
        enemies = () if self._width == OPEN else self.first_to_fight(way)
        if not enemies:
            return None
        return Limit(max(0, self.feet_to(enemies[0]) - self.book.system.reach), "enemies", enemies)

    def _held(self, way: int) -> Limit | None:
        """A limit of 0, if the source of a condition lies that way and may not be approached."""
        for id in sorted({active.source_id for active in self.actor.conditions}):
            source = self.encounter.actors.get(id)
            if not source or source.hidden or source.place is None:
                continue
            lies_that_way = way_to(self.place, source.place) == way
            if (lies_that_way and is_present(self.book, source)) and (
                bans := reasons_of(
                    self.book, self.actor, "own", APPROACHING, source, "", ("forbid",)
                )
            ):
                return Limit(0, "conditions", reasons=bans)
        return None

    def _speed(self) -> Limit:
        book, actor = self.book, self.actor
        full = full_move(book, self.encounter, actor)
        reasons = move_reasons(book, self.encounter, actor)
        if not full:
            bans = with_effect(reasons, "forbid") or with_effect(reasons, "top speed") or reasons
            return Limit(0, "conditions", reasons=tuple(replace(r, does="forbid") for r in bans))
        slowed = book.system.fall_back < 100 and not is_running(book, actor)
        slowed = slowed and (self._spent.fell_back or self.would_leave_melee)
        share = book.system.fall_back / 100 if slowed else 1
        left = max(0, int(full * (share - self._spent.moved) + ROUNDING))
        return Limit(left, "melee" if slowed else "speed", reasons=reasons)


def names_of(enemies: Iterable[Actor]) -> str:
    """Such as "Ann and Bo", or "Orc 1, Orc 2 and others"."""
    names = [each.name for each in enemies]
    return listed(names if len(names) <= _MOST_NAMED else [*names[:_MOST_NAMED], "others"])


def facing(actor: Actor) -> int:
    """The party faces up the line, and all others down it."""
    return 1 if is_of_party(actor) else -1
