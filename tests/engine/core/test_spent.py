"""What an actor has spent in a round, and what it can no longer do."""

import sqlite3
from contextlib import closing
from itertools import product

import pytest
from msgspec import json, msgpack

from bot.engine.actions.controls.post_buttons import PressAllAttack
from bot.engine.actions.encounters.export_file import export
from bot.engine.mechanics.core.turn_order import whose_turn
from bot.engine.model.abilities import Ability
from bot.engine.model.events import Attacked, Remark, TurnBegan
from bot.engine.model.patch import patched
from bot.engine.model.record import Record
from bot.engine.model.state import Spent
from bot.engine.refusal import Refusal
from bot.upgrade.format_2.channels import OldChannel
from bot.upgrade.format_2.records import read
from bot.upgrade.format_2.state import encounter_in
from tests.support.fight import REF, Fight, Seeded
from tests.support.files import importing
from tests.support.random_play import BOOKS, mid_fight, twin_of


def marks(said):
    return {each.what for each in said.events(Remark)} & {"again", "out of turn", "above level"}


def main_acts(book):
    """Each as a command's name and its options after the actor."""
    acts = [("attack", "Dummy"), ("smother", "Dummy"), ("use", "knack"), ("cast", "knack")]
    if book == "5e":
        return [*acts, ("act", "dodge")]
    return [*acts, ("act", "main-act"), ("act", "coup de grace", "Dummy")]


def do(fight, actor, act):
    return getattr(fight, act[0])(actor, *act[1:], dice=Seeded(0))


@pytest.mark.parametrize(("book", "seed"), list(product(BOOKS, range(2))))
def test_every_main_act_spends_the_same_thing(book, seed):
    start, random = mid_fight(book, seed, moves=3)
    dice = Seeded(seed)
    start.saved_abilities[REF] = {"knack": Ability(name="Knack")}
    start.add("Orc", 2, hp=50, ac=12, attacks="club 1d4", dice=dice)
    start.add("Dummy", hp=500, ac=12, side="party", dice=dice)
    start.give("Dummy", "unconscious" if book == "5e" else "helpless")
    start.ignite("Dummy", die="d12")
    start.initiative("side", dice=dice)
    while start["Orc 1"] not in whose_turn(start.book, start.encounter):
        start.next(dice=dice)
    for first in main_acts(book):
        fight = twin_of(start)
        assert marks(do(fight, "Orc 1", first)) == set()
        second = random.choice([each for each in main_acts(book) if each != first])
        assert marks(do(twin_of(fight), "Orc 1", second)) == {"again"}, (first, second)
        press = PressAllAttack(fight.encounter.number, fight.encounter.turn_id, fight["Orc 2"].id)
        attackers = {each.who.name for each in fight.do(press, dice).events(Attacked)}
        assert attackers & {"Orc 1", "Orc 2"} == {"Orc 2"}, first


@pytest.mark.parametrize("first", [("smother", "Ann"), ("cast", "shield")])
def test_a_player_who_smothers_or_casts_and_then_attacks_is_marked(ose, first):
    ose.ignite("Ann")
    ose.initiative("side", dice=[6, 1])
    getattr(ose, first[0])("Ann", first[1], by="Ann")
    assert marks(ose.attack("Ann", "Gob", by="Ann", dice=[2])) == {"again"}


def test_lesser_acts_leave_the_main_act_and_a_new_round_brings_it_back(ose):
    ose.initiative("side", dice=[6, 1])
    ose.act("Ann", "move")
    ose.act("Ann", "draw")
    assert marks(ose.attack("Ann", "Gob", dice=[2])) == set()
    ose.tick(dice=[6, 1])
    assert marks(ose.attack("Ann", "Gob", dice=[2])) == set()


def test_one_who_may_not_attack_may_not_make_a_coup_de_grace(ose):
    ose.give("Gob", "Helpless")
    ose.use("Ann", "flee")
    with pytest.raises(Refusal, match="Retreating"):
        ose.act("Ann", "coup de grace", "Gob")


def test_the_paralysed_cannot_reload_and_are_not_called_to_act(striker):
    striker.counter("Ann", "ammo", set="0", max=6)
    striker.give("Ann", "Paralysed")
    with pytest.raises(Refusal, match="Paralysed"):
        striker.use("Ann", "reload")
    said = striker.initiative("individual", dice=[6, 1])
    assert [turn.who.name for began in said.events(TurnBegan) for turn in began.turns] == ["Gob"]


@pytest.mark.parametrize(("level", "expected"), [(20, {"above level"}), (5, set()), (None, set())])
def test_a_spell_above_the_casters_level_is_marked(ose, level, expected):
    ose.edit("Ann", level=5)
    assert marks(ose.cast("Ann", "fire ball", "Gob", level, by="Ann", dice=Seeded(1))) == expected


OLD_MARKS = {"acted": 2, "last_attack": [2, 7], "gate": [2, True], "smothered": 1, "turn_began": 2}
AS_SPENT = Spent(2, {"any act": 1, "main-act": 1, "attack": 1}, gate=True, turn_began=True)


def test_a_stored_state_with_the_old_marks_loads():
    table = {"actors": {"1": {"name": "Ann", "id": 1} | OLD_MARKS}}
    encounter = encounter_in(json.encode(table | {"last_party": table}))
    assert (encounter.actors[1].spent, encounter.actors[1].last_target) == (AS_SPENT, 7)
    assert encounter.last_party.actors == encounter.actors


def test_a_record_with_the_old_marks_loads_and_is_undone():
    state = json.encode({"actors": {"1": {"name": "Ann", "id": 1}}})
    back = {"acted": 0, "last_attack": None, "gate": None, "turn_began": 0, "used_ability": 0}
    head = {"seq": 1, "encounter": 1, "round": 2, "passes": 0, "seat": 1, "steps": [], "cursor": []}
    body = msgpack.encode(head | {"back": [{1: back}, {}], "on": [{1: OLD_MARKS}, {}]})
    record = read(body)
    encounter = patched(encounter_in(state), [record.redo_patch])
    assert encounter.actors[1].spent == AS_SPENT
    assert patched(encounter, [record.undo_patch]) == encounter_in(state)


def test_an_export_with_the_old_marks_is_imported(ose):
    document = json.decode(export(ose.encounter, [])) | {"format": 2}
    document["actors"][0] |= OLD_MARKS
    assert importing(json.encode(document)).encounter.actors[ose["Ann"].id].spent == AS_SPENT


@pytest.mark.parametrize(
    ("hasted", "targets", "marked"),
    [
        (False, "Orc 1", 0),
        (False, "Orc 1-2", 1),
        (False, "orcs", 1),
        (True, "Orc 1-2", 0),
        (True, "Orc 1-3", 1),
    ],
)
def test_more_targets_than_one_act_allows_are_marked_once(hasted, targets, marked):
    fight = Fight()
    fight.join("Ann", hp=9, weapon="sword")
    fight.add("Orc", 4, hp=50, ac=12)
    if hasted:
        fight.give("Ann", "hasted")
    fight.initiative("side", dice=Seeded(0))
    while fight["Ann"] not in whose_turn(fight.book, fight.encounter):
        fight.next(dice=Seeded(1))
    said = fight.attack("Ann", targets, dice=Seeded(0))
    assert [each.what for each in said.events(Remark)] == ["too many targets"] * marked
    assert said.text.count("Ann attacks more targets than one act allows") == marked
    again = fight.attack("Ann", "orcs", dice=Seeded(0))
    assert [each.what for each in again.events(Remark)] == ["again"]


def test_upgraded_records_are_redone_to_the_state_that_they_were_undone_from():
    """The patch of a second attack has no `acted`, so only the stored state knows of it."""
    first = {"acted": 2, "last_attack": [2, 7]}
    ann = {"name": "Ann", "id": 1, "attacked_twice": 2} | first
    head = {"seq": 1, "encounter": 1, "round": 2, "passes": 0, "seat": 1, "steps": [], "cursor": []}
    patches = {"back": [{1: {"acted": 0, "last_attack": None}}, {}], "on": [{1: first}, {}]}
    with closing(sqlite3.connect(":memory:")) as db:
        db.execute("CREATE TABLE records (id, channel, seq, undone, body)")
        db.execute("CREATE TABLE states (channel PRIMARY KEY, state_seq, state)")
        db.execute("INSERT INTO records VALUES (1, 1, 1, 0, ?)", [msgpack.encode(head | patches)])
        db.execute("INSERT INTO states VALUES (1, 1, ?)", [json.encode({"actors": {"1": ann}})])
        now = OldChannel(db, 1).rewrite()
        record = msgpack.decode(db.execute("SELECT body FROM records").fetchone()[0], type=Record)
    assert now.actors[1].spent.times("attack") == 2
    assert patched(now, [record.undo_patch]).actors[1].spent is None
    assert patched(now, [record.undo_patch, record.redo_patch]) == now
