"""Seeded random fights: whatever is played, history, storage, export and secrecy hold."""

import asyncio
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from bot.engine.actions.encounters.export_file import export
from bot.engine.actions.gear.add import AddGear
from bot.engine.books.loader import shipped_book
from bot.engine.model.patch import patched
from bot.engine.model.record import undo_or_redo_patch
from bot.engine.model.state import Encounter
from bot.engine.model.viewer import PUBLIC, REFEREE
from bot.engine.refusal import Question, Refusal
from bot.engine.views.encounter import encounter_view
from bot.render.encounters.listings import status
from bot.render.encounters.tracker import tracker
from bot.store import channels, sizes
from bot.store.database import Database
from tests.support.fight import REF, Fight, Said, Seeded
from tests.support.files import importing

SAVES = {"ose": "Breath", "striker": "Agility", "5e": "Dexterity"}
BOOKS = list(SAVES)
NAMES = st.sampled_from(["Ann", "Bo", "Gob 1", "Gob 2", "Lurker"])
TARGETS = NAMES | st.sampled_from(["all", "foes", "Ann, Gob 1"])
CALLERS = st.sampled_from([REF, REF, REF, "Ann", "Bo"])
CONDITIONS = st.sampled_from(sorted(shipped_book("striker").conditions))
TERMS = st.fixed_dictionaries(
    {},
    optional={"source": NAMES, "sustained_by": NAMES, "save": st.just("Strength 12")},
).flatmap(
    lambda terms: st.sampled_from(
        [
            {},
            {"duration": "1"},
            {"duration": "1d4"},
            {"until": "end of Gob 1"},
            {"until": "start of Bo"},
        ]
    ).map(terms.__or__)
)


class RandomFight(RuleBasedStateMachine):
    @initialize(book=st.sampled_from(BOOKS), seed=st.integers(0, 999))
    def sit_down(self, book, seed):
        self.fight, self.dice, self.tables = Fight(book), Seeded(seed), {}
        self.fight.join("Ann", hp=12, ac=12, weapon="mace" if book == "5e" else "burning oil")
        self.fight.join("Bo", hp=8)
        numbers = "strength 8" if book == "5e" else "morale 6"
        self.fight.add("Gob", 2, hp=7, ac=11, attacks="2 × claw 1d4", numbers=numbers)
        self.fight.add("Lurker", hp=7777, ac=13, hidden=True)
        self.save = SAVES[book]

    def attempt(self, deed, *arguments, **options):
        before = self.fight.snapshot()
        lurks = any(actor.hidden for actor in self.fight.encounter.actors.values())
        if options.get("source") == "Lurker" and not (lurks and options.get("by", REF) == REF):
            return  # it would be mere words, which anyone may type
        try:
            getattr(self.fight, deed)(*arguments, dice=self.dice, **options)
        except Refusal as refusal:
            assert self.fight.snapshot() == before
            if options.get("by", REF) != REF and "Lurker" not in repr((arguments, options)):
                assert "Lurker" not in str(refusal)

    @rule(target_=TARGETS, condition=CONDITIONS, terms=TERMS, by=CALLERS)
    def give(self, target_, condition, terms, by):
        if "save" in terms:
            terms = terms | {"save": f"{self.save} 12"}
        self.attempt("give", target_, condition, by=by, **terms)

    @rule(name=NAMES, deed=st.sampled_from(["lift", "toggle"]), by=CALLERS, data=st.data())
    def lift(self, name, deed, by, data):
        borne = [e.name for a in self.fight.encounter.actors.values() for e in a.conditions]
        self.attempt(deed, name, data.draw(st.sampled_from([*borne, "prone"])), by=by)

    @rule(target_=TARGETS, each_round=st.sampled_from(["1d4", "heal 2"]))
    def custom(self, target_, each_round):
        self.attempt("custom", target_, f"Effect {each_round}", each_round=each_round, duration="3")

    @rule(actor=NAMES, target_=TARGETS, secret=st.booleans())
    def attack(self, actor, target_, secret):
        self.attempt("attack", actor, target_, secret=secret)

    @rule(target_=TARGETS, condition=CONDITIONS, source=NAMES)
    def spell(self, target_, condition, source):
        self.attempt(
            "save",
            target_,
            self.save,
            11,
            damage="1d6",
            half=True,
            on_fail=condition,
            source=source,
        )

    @rule(target_=TARGETS, deed=st.sampled_from(["damage", "heal"]), by=CALLERS)
    def wound(self, target_, deed, by):
        self.attempt(deed, target_, "1d8", by=by)

    @rule(
        target_=TARGETS, deed=st.sampled_from(["ignite", "ignite", "douse", "burn_now", "smother"])
    )
    def fire(self, target_, deed):
        self.attempt(deed, target_)

    @rule(actor=NAMES, action=st.sampled_from(["stand", "cast", "coup de grace"]), other=NAMES)
    def act(self, actor, action, other):
        self.attempt("act", actor, action, other)

    @rule(span=st.sampled_from([None, None, "1 minute"]))
    def tick(self, span):
        self.attempt("tick", span)

    @rule(turns=st.sampled_from([None, 0, 7]), span=st.sampled_from(["", "", "turn", "2 days"]))
    def pass_time(self, turns, span):
        self.attempt("rest", span) if span else self.attempt("explore", turns)

    @rule(actor=NAMES, deed=st.sampled_from(["torch", "flee", "declare", "surprise"]))
    def procedure(self, actor, deed):
        self.attempt("check", actor, deed) if deed == "surprise" else self.attempt(
            "use", actor, deed
        )

    @rule(mode=st.sampled_from(["side", "individual", "off"]))
    def initiative(self, mode):
        self.attempt("initiative", mode)

    @rule(by=CALLERS)
    def next(self, by):
        self.attempt("next", by=by)

    @rule(
        name=NAMES,
        change=st.sampled_from(
            [
                {"away": True},
                {"away": False},
                {"side": "others"},
                {"hp": 0},
                {"hp": 5},
                {"initiative": "9"},
            ]
        ),
    )
    def edit(self, name, change):
        self.attempt("edit", name, **change)

    @rule(target_=TARGETS, coming=st.booleans())
    def come_and_go(self, target_, coming):
        self.attempt("add", "Gob", hp="1d8") if coming else self.attempt("remove", target_)

    @rule()
    def leave_with_an_aura(self):
        """No export comes back if a condition points at one who is on the bench."""
        self.attempt("join", "Cy", by=9)
        self.attempt("order", "Ann, Cy")
        self.attempt("cast", "Cy", "protection from evil 10' radius", "Ann, Cy")
        self.attempt("remove", "Cy")
        self.attempt("do", AddGear("rope", "Cy"))

    @rule(deed=st.sampled_from(["undo", "undo", "redo"]))
    def rewind(self, deed):
        if self.fight.cursor.undo > 5 or deed == "redo":
            self.attempt(deed)

    @rule(back=st.integers(0, 2), step=st.integers(0, 3))
    def reroll(self, back, step):
        records = [r for r in self.fight.records.values() if r.kind in ("action", "reroll")]
        said = Said(records[-1 - back], None)
        self.attempt("reroll", said, which=step)
        with suppress(StopIteration):
            self.attempt("take_offer", said)

    @rule(book=st.sampled_from(BOOKS), really=st.integers(0, 3))
    def next_encounter(self, book, really):
        if not really:
            self.attempt("end")
            with suppress(Refusal, Question):
                self.fight.start(rules=book, party=True)

    @invariant()
    def nothing_hidden_is_public(self):
        table = self.fight.encounter
        status(encounter_view(REFEREE, table), 0, 0, [])
        shown = repr(tracker(encounter_view(PUBLIC, table), 0, 0, 3900))
        shown += "".join(
            Said(record, None).text for record in list(self.fight.records.values())[-2:]
        )
        assert "Lurker" not in shown and "7777" not in shown

    @invariant()
    def an_export_comes_back_the_same(self):
        exported = export(self.fight.encounter, [])
        assert export(importing(exported).encounter, []) == exported

    def teardown(self):
        fight = getattr(self, "fight", None)
        if fight:
            asyncio.run(self.store_and_load(fight))
            self.rewind_everything(fight)

    async def store_and_load(self, fight):
        with TemporaryDirectory() as folder, patch.object(sizes, "_BYTES_BETWEEN_STATES", 4000):
            database = Database(Path(folder, "fight.db"))
            await database.open()
            try:
                writer = channels.Channels(database)
                channel = await writer.read(1, 1)
                for record in fight.records.values():
                    target = fight.records.get(record.target)
                    moved = [undo_or_redo_patch(record.kind, target)] if target else []
                    after = patched(channel.encounter, [*moved, record.redo_patch])
                    await writer.commit(channels.Commit(channel, after, record))
                loaded = await channels.Channels(database).read(1, 1)
            finally:
                await database.close()
        assert (loaded.encounter, loaded.cursor) == (fight.encounter, fight.cursor)

    def rewind_everything(self, fight):
        end, depth = fight.encounter, 0
        while fight.cursor.undo:
            fight.undo()
            depth += 1
        assert fight.encounter == Encounter(last_id=end.last_id)
        for _ in range(depth):
            fight.redo()
        assert fight.encounter == end
        assert list(fight.encounter.actors) == list(end.actors)


TestRandomFight = RandomFight.TestCase
TestRandomFight.settings = settings(
    max_examples=40,
    stateful_step_count=50,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
