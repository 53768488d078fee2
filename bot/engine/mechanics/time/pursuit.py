"""A party that runs from its foes: how fast each side goes, how far apart they are, and evasion."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from bot.engine.mechanics.core.sides import is_fighting, is_of_party, party_present
from bot.engine.mechanics.core.transaction import Transaction
from bot.engine.mechanics.encounters.casualties import is_beaten
from bot.engine.mechanics.gear.load import load_of
from bot.engine.mechanics.places.distance import distance, far, scale
from bot.engine.mechanics.places.speed import dragged_by, goes_by_load, next_round, speed_for
from bot.engine.mechanics.plans.resolution import do_to_each
from bot.engine.mechanics.time import expedition
from bot.engine.model.book import Book
from bot.engine.model.events import Chased, ChaseNews, ref
from bot.engine.model.pursuit import Pursuit, PursuitRules
from bot.engine.model.state import OPEN, Actor, Encounter
from bot.engine.model.viewer import PUBLIC
from bot.engine.parsing.typed import read_chance
from bot.engine.refusal import Refusal

RUN = "run"  # the tag of running in a pursuit


def pursuers(book: Book, encounter: Encounter) -> list[Actor]:
    """The foes in sight that still fight."""
    others = (actor for actor in PUBLIC.actors(encounter) if not is_of_party(actor))
    return [actor for actor in others if is_fighting(book, actor) and not is_beaten(book, actor)]


class Chase:
    """The two sides of a pursuit, as they stand in a transaction."""

    def __init__(self, tx: Transaction) -> None:
        if tx.book.rules.pursuit is None:
            advice = "A rules file adds [pursuit]."
            raise Refusal(f"{tx.book.name} has no rules for flight. {advice}")
        self.tx = tx
        self.rules: PursuitRules = tx.book.rules.pursuit
        self._behind = dict(self.state.behind)

    @property
    def state(self) -> Pursuit:
        return self.tx.encounter.expedition.pursuit or Pursuit()

    def note(self, **fields: Any) -> None:
        expedition.note(self.tx, pursuit=replace(self.state, **fields))
        self._behind = dict(self.state.behind)

    def tell(self, what: ChaseNews, who: Iterable[Actor] = (), text: str = "") -> None:
        self.tx.emit(Chased(what, tuple(map(ref, who)), text))

    @property
    def pursuers(self) -> list[Actor]:
        return pursuers(self.tx.book, self.tx.encounter)

    @property
    def fleeing(self) -> list[Actor]:
        """Those who run, and those who are carried."""
        party = party_present(self.tx.book, self.tx.encounter)
        return [actor for actor in party if actor.id not in self.state.left]

    def run_of(self, actor: Actor) -> int:
        """The feet that it runs in a round."""
        book, encounter = self.tx.book, self.tx.encounter
        return speed_for(book, encounter, actor, RUN) * scale(book, encounter) * self.rules.run

    def party_run(self) -> int:
        """The feet that the party runs in a round, keeping together."""
        runs = [self.run_of(actor) for actor in self.fleeing]
        slowest = min(filter(None, runs), default=0)
        return slowest if all(runs) else slowest * self.rules.carrying // 100

    def tell_pace(self) -> None:
        """Tells the party's run, and if one alone holds it back, who and under what load."""
        book, encounter = self.tx.book, self.tx.encounter
        runs = [(run, actor) for actor in self.fleeing if (run := self.run_of(actor))]
        least = min(run for run, _ in runs)
        slowest = [actor for run, actor in runs if run == least]
        loads = (load_of(book, encounter, a) for a in slowest if goes_by_load(book, a))
        whys = {load.why if load else "" for load in loads}
        why = whys.pop() if len(whys) == 1 else ""
        text = f"{far(book, encounter, self.party_run())} a round" + f" ({why})" * bool(why)
        self.tell("pace", slowest, text)

    def outrun(self) -> list[Actor]:
        """The pursuers that cannot keep up. Day by day, those are only the ones that cannot run."""
        loose = [actor for actor in self.pursuers if not self._hangs_on(actor)]
        if self.state.by_days:
            return [actor for actor in loose if not self.run_of(actor)]
        least, encounter = self.party_run(), self.tx.encounter
        return [a for a in loose if self.run_of(next_round(encounter, a)) < least]

    def party_runs(self) -> None:
        """Moves the party a round's run away from its pursuers, and tells how far ahead it is.

        If none of them can run in this round, as when they are surprised, it gains a second.
        """
        tx, fleeing, chasing = self.tx, self.fleeing, self.pursuers
        run = self.party_run() * (1 if any(map(self.run_of, chasing)) else 2)
        borne = [actor for actor in chasing if self._hangs_on(actor)]
        unplaced = (a for a in chasing if a not in borne and not _nearest(a, fleeing))
        behind = {a.id: self._gap(a, fleeing) + run for a in unplaced}
        way = self._way_out(fleeing, chasing)
        for actor in fleeing + borne if way else ():
            if actor.place is not None:
                tx.update_actor(actor.id, place=actor.place + way * run)
        self.note(behind=tuple(behind.items()), rounds=self.state.rounds + 1)
        fleeing, by_gap = self.fleeing, dict[int, list[Actor]]()
        for actor in self.pursuers:
            by_gap.setdefault(self._gap(actor, fleeing), []).append(actor)
        for gap, group in sorted(by_gap.items()):
            self.tell("behind", group, far(tx.book, tx.encounter, gap))
        if self.state.rounds == self.rules.tires_after:
            do_to_each(tx, self.rules.tired, [a for a in fleeing if self.run_of(a)])

    def pursuers_run(self) -> list[Actor]:
        """Moves each pursuer a round's run after the party, and gives those that catch it.

        One that is only as fast can be at the party's heels, but has no time to strike.
        """
        party_run = self.party_run()
        fleeing, reach, caught, behind = self.fleeing, self.tx.book.system.reach, [], {}
        for actor in self.pursuers:
            gap, run = self._gap(actor, fleeing), self.run_of(actor)
            if self._hangs_on(actor) or (run > party_run and run >= gap - reach):
                caught.append(actor)
            run = min(run, max(0, gap - reach))
            quarry = _nearest(actor, fleeing)
            if quarry and quarry.place is not None and actor.place is not None:
                step = run if quarry.place > actor.place else -run
                borne = dragged_by(self.tx.book, self.tx.actors.values(), actor)
                for each in (actor, *(held for held, _ in borne)):
                    self.tx.update_actor(each.id, place=(each.place or 0) + step)
            else:
                behind[actor.id] = gap - run
        self.note(behind=tuple(behind.items()))
        return caught

    def _hangs_on(self, pursuer: Actor) -> bool:
        """Whether it is borne along by one who flees, as a stirge is by its victim."""
        held = {a.source_id for a in pursuer.conditions if self.tx.book.rule_of(a).linked}
        return bool(held) and any(actor.id in held for actor in self.fleeing)

    def _gap(self, pursuer: Actor, fleeing: list[Actor]) -> int:
        """The feet to the nearest who flees. One with no place sets out from within reach."""
        quarry = _nearest(pursuer, fleeing)
        feet = distance(pursuer, quarry) if quarry else None
        return self._behind.get(pursuer.id, self.tx.book.system.reach) if feet is None else feet

    def _way_out(self, fleeing: list[Actor], chasing: list[Actor]) -> int:
        """1 or -1 along the line, towards the fewer pursuers. 0 if the two sides have no places."""
        ours = [actor.place for actor in fleeing if actor.place is not None]
        theirs = [actor.place for actor in chasing if actor.place is not None]
        if not (ours and theirs):
            return 0
        ahead = sum(place > max(ours) for place in theirs)
        astern = sum(place < min(ours) for place in theirs)
        if ahead and astern and self.tx.encounter.width != OPEN:
            raise Refusal(
                "The party has foes on both sides, and no way out. If there is room to go round "
                "them, say so with /place width:open."
            )
        return 1 if astern > ahead else -1

    def evasion(self) -> int:
        """The percent chance to slip away in the wilderness."""
        rules, ours, theirs = self.rules, len(self.fleeing), len(self.pursuers)
        rows = (r for r in rules.evasion if (r.party or ours) >= ours)
        percent = next((r.percent for r in rows if (r.pursuers or theirs) >= theirs), 0)
        run, fastest = self.party_run(), self.fastest_pursuer()
        percent += rules.twice_as_fast * ((run >= 2 * fastest) - (fastest >= 2 * run))
        terrain = expedition.terrain_of(self.tx.book, self.tx.encounter)
        return min(100, max(rules.least_evasion, percent + (terrain.evasion if terrain else 0)))

    def fastest_pursuer(self) -> int:
        return max(map(self.run_of, self.pursuers))

    def rolls(self, name: str, chance: str) -> bool:
        """Rolls a chance in the open, and says whether it came up."""
        faces, sides = read_chance(chance) or (0, 1)
        face = self.tx.roll(sides)
        self.tell("rolled", text=f"{name}: rolled {face} for {chance}")
        return face <= faces


def _nearest(pursuer: Actor, fleeing: list[Actor]) -> Actor | None:
    """The nearest who flees, or None if no distance can be told."""
    placed = (actor for actor in fleeing if distance(pursuer, actor) is not None)
    return min(placed, key=lambda actor: distance(pursuer, actor) or 0, default=None)
