"""What an actor has spent in a round, and what it can no longer do."""

import sqlite3
from contextlib import closing
from itertools import product

import pytest
from msgspec import json, msgpack

from bot.engine.actions.controls.post_buttons import PressAllAttack
from bot.engine.actions.encounters.export_file import export
from bot.engine.books.loader import packed_shipped_book
from bot.engine.mechanics.core.turn_order import whose_turn
from bot.engine.model.abilities import Ability
from bot.engine.model.events import Attacked, Remark, TurnBegan
from bot.engine.model.patch import patched
from bot.engine.model.record import Record
from bot.engine.model.state import Spent
from bot.engine.refusal import Refusal
from bot.upgrade.format_2.channels import OldChannel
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


def upgraded(marks, *changes):
    """Ann's fight with these marks, and the records that set each pair's second from its first."""
    ann = {"name": "Ann", "id": 1} | marks
    state = {"open": True, "book": packed_shipped_book("ose"), "actors": {"1": ann}}
    head = {"encounter": 1, "round": 2, "passes": 0, "seat": 1, "steps": [], "cursor": []}
    with closing(sqlite3.connect(":memory:")) as db:
        db.execute("CREATE TABLE records (id, channel, seq, undone, body)")
        db.execute("CREATE TABLE states (channel PRIMARY KEY, state_seq, state)")
        db.execute("INSERT INTO states VALUES (1, ?, ?)", [len(changes), json.encode(state)])
        for seq, (back, on) in enumerate(changes, 1):
            body = head | {"seq": seq, "back": [{1: back}, {}], "on": [{1: on}, {}]}
            db.execute(
                "INSERT INTO records VALUES (?, 1, ?, 0, ?)", [seq, seq, msgpack.encode(body)]
            )
        now = OldChannel(db, 1).rewrite()
        bodies = db.execute("SELECT body FROM records ORDER BY seq")
        return now, [msgpack.decode(body, type=Record) for (body,) in bodies]


def test_a_stored_state_with_the_old_marks_loads():
    ann = upgraded(OLD_MARKS)[0].actors[1]
    assert (ann.spent, ann.last_target) == (AS_SPENT, 7)


def test_a_turn_that_had_begun_before_its_first_act_does_not_begin_again():
    ann = upgraded({"acted": 1, "last_attack": [1, 7], "turn_began": 2})[0].actors[1]
    assert ann.spent == Spent(2, turn_began=True)


def test_each_upgraded_record_undoes_and_redoes_just_its_own_marks():
    """A lesser act, and then two attacks. Only the first patch has `acted`."""
    now, records = upgraded(
        {"acted": 2, "last_attack": [2, 7], "attacked_twice": 2},
        ({"acted": 0}, {"acted": 2}),
        ({"last_attack": None}, {"last_attack": [2, 7]}),
        ({"attacked_twice": 0}, {"attacked_twice": 2}),
    )
    states = [now]
    for record in reversed(records):
        states.append(patched(states[-1], [record.undo_patch]))
        assert patched(states[-1], [record.redo_patch]) == states[-2]
    spent = [state.actors[1].spent_in(2) for state in states]
    assert [each.times("attack") for each in spent] == [2, 1, 0, 0]
    assert [each.times("any act") for each in spent] == [1, 1, 1, 0]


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
