"""What an encounter leaves behind: bodies, fires, and its recap."""

import pytest

from bot.engine.actions.characters.dead import PressDead
from bot.engine.actions.characters.party import ShowParty
from bot.engine.actions.characters.roll import Hire
from bot.engine.actions.conditions.fire import PressFire
from bot.engine.actions.encounters.export_file import export
from bot.engine.actions.encounters.import_file import read_document, read_export
from bot.engine.actions.treasure.loot import PressLoot
from bot.engine.model import events as ev
from bot.engine.refusal import Question
from tests.support.fight import Seeded
from tests.support.gear import GearFight
from tests.support.refusals import refused


@pytest.fixture
def table():
    table = GearFight()
    table.join("Ann", class_name="fighter", level=3, hp=20)
    table.join("Dag", class_name="thief", hp=4)
    table.gain("Dag", "sword, 600 gp")
    return table


def kill(table, name="Dag"):
    table.damage(name, 20)
    return table.do(PressDead(0, table[name].id))


@pytest.mark.parametrize("dies_in_town", [True, False])
def test_loot_is_offered_and_works_between_encounters(table, dies_in_town):
    if dies_in_town:
        table.end()
        said = kill(table)
    else:
        kill(table)
        said = table.end()
    (offer,) = said.events(ev.Lootable)
    table.do(PressLoot(said.record.encounter, offer.who.id), by="Ann")
    assert (table.encounter.party.treasure.coins, table["Dag"].coins) == ({"gp": 600}, {})


@pytest.mark.parametrize("later", range(3))
def test_a_body_can_be_taken_from_however_much_later(table, later):
    kill(table)
    table.end()
    for step in [lambda: table.start(party=True), table.end][:later]:
        step()
    table.take(None, "600 gp", by="Ann")
    assert (table["Ann"].coins, table["Dag"].coins) == ({"gp": 600}, {})
    table.undo()
    assert (table["Ann"].coins, table["Dag"].coins) == ({}, {"gp": 600})


def test_a_dead_retainers_things_outlast_the_encounter(table):
    table.add("Mule", hp=4, side="party")
    table.gain("Mule", "50 sp")
    table.give("Mule", "dead")
    table.end()
    table.take(None, "50 sp", by="Ann")
    assert table["Ann"].coins == {"sp": 50}


def test_a_gift_to_the_dead_is_asked_about(table):
    table.gain("Ann", "10 gp")
    table.end()
    kill(table)
    with pytest.raises(Question, match="Dag is Dead"):
        table.hand(None, "10 gp", "Dag", by="Ann")


def test_a_fire_that_is_lit_between_encounters_can_be_smothered(table):
    table.end()
    lit = table.ignite("Ann", die="d8")
    table.do(PressFire(lit.record.encounter, "smother", table["Ann"].id), by="Ann")
    assert table["Ann"].fire.die == 6
    table.smother(None, "Ann", by="Dag")
    assert table["Ann"].fire.die == 4


def test_a_recap_counts_only_its_own_encounters_time(table):
    table.explore(chance="off")
    table.end()
    table.rest("7 days", dice=Seeded(1))
    table.start(party=True)
    table.rest("2 days", dice=Seeded(1))
    assert table.end().events(ev.Closed)[0].seconds == 2 * 86_400


def test_a_recap_tells_of_a_lost_level(table):
    table.add("Wight", hp=9)
    assert "now level 2" in table.attack("Wight", "Ann", dice=[19])
    assert "lost 1 level" in table.end()


def test_claiming_an_imported_character_names_the_retainers_who_wait(table):
    table.do(Hire("fighter", "Hob"), dice=Seeded(1), pick="Dag")
    restored = GearFight(start=False)
    restored.do(read_export(read_document(export(table.encounter, []))))
    assert "no player yet: Hob" in restored.join("Dag").events(ev.Warned)[0].text
    assert not restored.join("Hob", by="Dag").events(ev.Warned)


def test_nobody_is_asked_to_claim_a_dead_retainer(table):
    table.do(Hire("fighter", "Hob"), dice=Seeded(1), pick="Dag")
    table.give("Hob", "Dead")
    restored = GearFight(start=False)
    restored.do(read_export(read_document(export(table.encounter, []))))
    assert not restored.join("Dag").events(ev.Warned)


def test_an_imported_recap_keeps_the_time_that_had_passed(table):
    table.rest("2 days", dice=Seeded(1))
    restored = GearFight(start=False)
    restored.do(read_export(read_document(export(table.encounter, []))))
    assert restored.end().events(ev.Closed)[0].seconds == 2 * 86_400


@pytest.mark.parametrize(("wound", "left"), [(20, []), (1, ["frightened"])])
def test_fear_of_the_dead_ends_with_the_encounter(striker, wound, left):
    striker.give("Ann", "frightened", source="Gob")
    striker.damage("Gob", wound)
    assert ("no longer Frightened" in striker.end()) == (not left)
    striker.start(party=True)
    assert striker.has("Ann") == left


def test_fear_of_the_dead_ends_as_the_party_goes_on(table):
    table.add("Orc", hp=4)
    table.give("Ann", "frightened", source="Orc")
    table.damage("Orc", 4)
    table.explore(dice=Seeded(1))
    assert table.has("Ann") == []


def test_fear_of_a_dead_foe_with_no_numbers_ends_with_the_encounter(striker):
    striker.add("Beast")
    striker.give("Ann", "frightened", source="Beast")
    striker.give("Beast", "dead")
    striker.end()
    striker.start(party=True)
    assert striker.has("Ann") == []


@pytest.mark.parametrize("fate", ["fled", "surrendered"])
def test_one_who_left_the_fight_alive_is_no_body(table, fate):
    assert not table.give("Dag", fate).events(ev.Lootable)
    with refused("keeps what it carries"):
        table.do(PressLoot(table.encounter.number, table["Dag"].id), by="Ann")
    with refused("have no"):
        table.take("Ann", "600 gp")
    assert [each.actor.name for each in table.do(ShowParty()).members] == ["Ann", "Dag"]
    assert not table.end().events(ev.Lootable)


def test_a_foe_that_fled_took_its_things_along(table):
    table.add("Orc", hp=5)
    table.gain("Orc", "lantern")
    table.give("Orc", "fled")
    with refused("have no"):
        table.take("Ann", "lantern")


def test_no_touch_reaches_one_who_has_fled(table):
    table.join("Mira", class_name="cleric", level=2, hp=9)
    table.give("Dag", "fled")
    with refused("Dag"):
        table.cast("Mira", "cure light wounds", "Dag")
