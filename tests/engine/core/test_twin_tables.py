"""Two tables that differ only in a secret, played alike at random, look the same to a player."""

import re
from copy import copy
from random import Random
from types import SimpleNamespace

import pytest

from bot.engine.actions.actors.show import ListConditions, ShowActors
from bot.engine.actions.characters.party import ShowParty
from bot.engine.actions.characters.sheet import SheetPage, ShowSheet
from bot.engine.actions.controls.open_panel import OpenPanel, OpenTargets
from bot.engine.actions.controls.panel_taps import TapDeed, TapFoe
from bot.engine.actions.rooms.save import SaveRoom
from bot.engine.model.events import Used
from bot.engine.model.viewer import PUBLIC, Viewer
from bot.engine.refusal import Question, Refusal
from bot.engine.views.encounter import encounter_view
from bot.engine.views.panels import PanelId
from bot.render.encounters.listings import status
from bot.render.encounters.tracker import tracker
from bot.render.posts.answers import answer_post
from bot.render.posts.records import RecordRenderer
from cogs.core import gear_suggestions, suggestions
from tests.support.campaign import Campaign
from tests.support.fight import REF, Seeded

HEROES = ("Ann", "Bo", "Cy")
SUGGESTERS = {
    f"{module.__name__}.{name}": each
    for module in (suggestions, gear_suggestions)
    for name, each in vars(module).items()
    if getattr(each, "__qualname__", "").startswith("suggesting.")
}
# These bring secrets of their own, or reach the hidden on the referee's word.
NOT_ALIKE = {"slay", "loot", "begin anew", "remove", "roll"}


def lurker(table, twin):
    kind = table.random.choice(["Medusa", "Spectre", "Ogre", "Flame Salamander", "Troglodyte"])
    distance = table.random.choice([None, 5, 10, -20, 90])
    table.add(kind, 1, distance if twin else None, hp=9, hidden=True)
    table.edit(kind, hp=8) if twin else table.remove(kind)


def numbers(table, twin):
    saves = "D{0} W{0} P{0} B{0} S{0}, morale 12".format(10 + twin)
    table.add("Brute", hp=9000 + twin, ac=12 + twin, attacks="claw 1d4", numbers=saves)
    table.counter("Brute", "rage", set=str(1 + twin))


def infection(table, twin):
    table.give("Ann", "lycanthropy" if twin else "dosed this week", dice=Seeded(1))


def room(table, twin):
    notes = "Treasure: 900 gp\nTrap: 2d6\nThe key is false." if twin else "The key is true."
    table.do(SaveRoom("Den", f"> A cold den.\nMonsters: 2 Orcs (hp 3); at 30 ft\n{notes}"))


def unknown(*things):
    def hide(table, twin):
        table.loot(things[twin])
        table.take(table.random.choice(HEROES), "all")

    hide.__name__ = things[0]
    return hide


SECRETS = [
    *(lurker, numbers, infection, room),
    unknown("sword +1", "sword -1"),
    unknown("shield +1", "shield -2"),
    unknown("plate mail +1", "plate mail -1"),
    unknown("10 arrows +1", "10 arrows +2"),
    unknown("potion of healing", "potion of poison"),
    unknown("ring of protection", "ring of weakness"),
    unknown("wand of cold", "wand of fear"),
    unknown("scroll of protection from undead", "cursed scroll"),
]


class Alike:
    """One face for each size of die, so a hidden roll shifts no other. A d20 is never close."""

    def __init__(self, share):
        self.share = share

    def roll(self, sides):
        return (1, 20)[self.share > 0.5] if sides == 20 else 1 + int(self.share * sides)


class Twin(Campaign):
    def __init__(self, seed, secret, twin):
        super().__init__(seed)
        self.add(
            "Gob", 2, hp=6, ac=12, attacks="spear 1d6", distance=self.random.choice([None, 20])
        )
        secret(self, twin)
        self.first = len(self.records)

    def nameable(self):
        return PUBLIC.actors(self.encounter)

    def moves(self):
        moves = {name: move for name, move in super().moves().items() if name not in NOT_ALIKE}
        if self.cursor.undo <= self.first:
            del moves["undo"]
        return moves

    def step(self, seed):
        """Makes a move, as the referee or as a player, and gives all that a player is told."""
        self.random = Random(seed)
        self.dice, by = Alike(self.random.random()), self.random.choice([REF, REF, *HEROES])
        name, move = self.random.choice([*self.moves().items(), *self.taps(by)])
        asked = []
        try:
            record = self.answering(move, asked, by=by).record
        except Refusal as refusal:
            return name, by, by != REF and (asked, str(refusal))
        viewers = PUBLIC, *(Viewer(seat=self.seats[hero]) for hero in HEROES)
        posts = [RecordRenderer(v, {}, {}, self.encounter).post(record) for v in viewers]
        return name, by, by != REF and (asked, self.private), *map(read, posts)

    def panel(self, by):
        now = self.encounter
        return self.do(OpenPanel(PanelId(now.number, now.turn_id)), by=by)

    def taps(self, by):
        def tap_foe(**how):
            foe = self.random.choice(self.nameable())
            return self.do(TapFoe(self.panel(by).place, foe.id), **how)

        def tap_deed(**how):
            panel, target = self.panel(by), self.random.choice(self.nameable())
            deed = self.random.choice(panel.deeds.items or [SimpleNamespace(key=0)])
            return self.do(TapDeed(panel.place, deed.key, (target.id,)), **how)

        return [] if by == REF else [("tap a foe", tap_foe), ("tap a deed", tap_deed)] * 4

    def asked(self, query, by):
        try:
            return read(answer_post(self.do(query, by=by)))
        except (Refusal, Question) as refusal:
            return str(refusal)

    async def looks(self, by):
        """All that a player can look up, by what they would type."""
        now, hero = self.encounter, self[by]
        place, view = PanelId(now.number, now.turn_id, hero.id), encounter_view(PUBLIC, now)
        queries = [ShowParty(), ShowSheet(), ListConditions(), ShowActors("all"), OpenPanel(place)]
        queries += [SheetPage(hero.id, page) for page in ("sources", "gear")]
        queries += [OpenTargets(place, deed.key) for deed in self.panel(by).deeds.items]
        seen = {repr(query): self.asked(query, by) for query in queries}
        seen |= {"status": read(status(view, 0, 0, [])), "tracker": read(tracker(view, 0, 0, 3900))}

        async def preview(_):
            return self.context(by=by, dice=Seeded(0))

        class Typed:
            def __getattr__(self, option):
                return None

        client = SimpleNamespace(dispatcher=SimpleNamespace(preview=preview))
        typing = SimpleNamespace(client=client, namespace=Typed())
        return seen | {n: [c.name for c in await s(typing, "")] for n, s in SUGGESTERS.items()}

    def has_tried_it(self, since):
        """Whether an unknown thing has been used or put on, which is how players learn of one."""
        gear = [stack for actor in self.encounter.actors.values() for stack in actor.gear]
        looks = {stack.look for actor in since.encounter.actors.values() for stack in actor.gear}
        new = (self.records[seq] for seq in self.records.keys() - since.records.keys())
        used = {e.name.lower() for r in new for e in r.events() if isinstance(e, Used)}
        return any(stack.look and stack.ready for stack in gear) or used & looks

    def copy(self):
        twin = copy(self)
        twin.records, twin.undone = dict(self.records), set(self.undone)
        return twin


def read(post):
    """A post's words and those of its controls."""
    if not post:
        return None
    controls = re.sub(r"\b(id|value)='[^']*'", "", repr(post.controls))
    return [*post.lines, controls]


async def play_twins(secret, seed, moves, every):
    tables = [Twin(seed, secret, twin) for twin in (0, 1)]
    for number in range(moves):
        before = [table.copy() for table in tables]
        told = [table.step(f"{seed} {number}") for table in tables]
        if any(table.has_tried_it(was) for table, was in zip(tables, before, strict=True)):
            tables = before
            continue
        assert told[0] == told[1], f"seed {seed}, move {number}"
        if number % every == 0:
            one, other = [await table.looks(HEROES[number // every % 3]) for table in tables]
            assert one == other, f"seed {seed}, after move {number}"


@pytest.mark.parametrize("secret", SECRETS)
async def test_a_player_cannot_tell_them_apart(secret):
    await play_twins(secret, SECRETS.index(secret), moves=30, every=10)


@pytest.mark.soak
@pytest.mark.parametrize("seed", range(20, 26))
@pytest.mark.parametrize("secret", SECRETS)
async def test_nor_in_longer_play(secret, seed):
    await play_twins(secret, seed, moves=120, every=8)
