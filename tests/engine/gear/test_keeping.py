"""What begins to be counted, and what outlasts an encounter."""

import json

import pytest

from bot.engine.actions.characters.join import Join
from bot.engine.actions.controls.deeds import options_of
from bot.engine.actions.encounters.export_file import export
from bot.engine.actions.time.travel import Journey
from bot.engine.actions.treasure.loot import AddLoot, PressLoot
from bot.engine.actions.treasure.xp import GiveXp
from bot.engine.mechanics.treasure.worth import kept_finds, worth
from bot.engine.model import events as ev
from bot.engine.refusal import Refusal
from tests.support.fight import Seeded
from tests.support.files import importing
from tests.support.gear import GearFight

HOUSE = 'name = "House"\nextends = "ose"\n'


def panel(fight, name):
    return [option.name for option in options_of(fight.context(), fight[name])]


@pytest.mark.parametrize("first", ["rope", "dagger"])
def test_a_bow_on_the_sheet_has_arrows_until_some_are_counted(camp, first):
    camp.edit("Ann", weapon="long bow")
    camp.add("Orc", hp=9, ac=12)
    camp.gain("Ann", first)
    assert camp.attack("Ann", "Orc", "long bow", dice=[1]).events(ev.Attacked)
    camp.gain("Ann", "1 arrow")
    camp.attack("Ann", "Orc", "long bow", dice=[1])
    with pytest.raises(Refusal, match="out of arrows"):
        camp.attack("Ann", "Orc", "long bow")


def test_a_rope_does_not_use_up_the_torches(camp):
    camp.gain("Ann", "rope")
    camp.use("Ann", "torch")
    assert camp.has("Ann") == ["torch"]


def test_what_was_dropped_can_be_taken_in_a_later_encounter(camp):
    camp.gain("Ann", "rope, 30 gp")
    camp.drop("Ann", "all")
    for _ in range(2):
        camp.end()
        camp.start(party=True)
    assert not [name for name in panel(camp, "Bo") if name.startswith("Pick up")]
    camp.take("Bo", "rope, 30 gp")
    assert (camp.owns("Bo"), camp.ground) == ({"rope": 1, "gp": 30}, {})


def test_what_was_dropped_is_named_once_as_the_party_travels_on_and_no_longer_offered(camp):
    camp.gain("Ann", "rope")
    camp.drop("Ann", "rope")
    assert "Pick up rope" in panel(camp, "Bo")
    days = [camp.do(Journey("road"), dice=Seeded(1)) for _ in range(2)]
    assert ["Left on the ground: a rope" in day for day in days] == [True, False]
    assert "Pick up rope" not in panel(camp, "Bo")
    camp.take("Bo", "rope")
    assert (camp.owns("Bo"), camp.ground) == ({"rope": 1}, {})


def test_an_ended_encounter_is_exported_with_its_monsters(camp):
    camp.add("Goblin", 2, hp=3)
    camp.give("Goblin 2", "frightened", source="Ann")
    camp.damage("Goblin 1", 3)
    camp.end()
    before = json.loads(export(camp.encounter, []))
    camp.do(GiveXp("10"))
    file = export(camp.encounter, [])
    after = json.loads(file)
    goblins = [(a["name"], a["hp"], len(a["conditions"])) for a in before["actors"][2:]]
    assert [(a["name"], a["hp"], len(a["conditions"])) for a in after["actors"]] == goblins
    assert after["casualties"] == before["casualties"] == []
    GearFight(start=False).do(importing(file))


def test_a_light_that_is_let_fall_goes_out():
    camp = GearFight(house=HOUSE + '[conditions.unconscious]\non_apply = ["drop-held"]')
    camp.join("Ann", hp=9)
    camp.use("Ann", "torch")
    camp.give("Ann", "unconscious")
    assert camp.has("Ann") == ["unconscious"]


def test_one_who_joins_in_armour_is_announced_in_it(camp):
    (joined,) = camp.do(Join("Cy", gear="plate mail"), by=9).events(ev.Joined)
    assert joined.armour == "AC 3 [16]"


def test_striker_has_coins():
    fight = GearFight("striker")
    fight.join("Ann", hp=9)
    fight.gain("Ann", "30 gp")
    assert (fight["Ann"].gear, fight["Ann"].coins) == ((), {"gp": 30})


@pytest.mark.parametrize(("metal", "coin"), [("gold", "gp"), ("silver", "sp"), ("copper", "cp")])
def test_a_counter_named_for_a_metal_is_the_purse_in_striker(metal, coin):
    fight = GearFight("striker")
    fight.join("Ann", hp=9)
    fight.gain("Ann", f"30 {metal}")
    fight.counter("Ann", metal, change="-12")
    assert fight["Ann"].coins == {coin: 18}


def test_a_panel_offers_no_lantern_or_smothering_that_is_beside_the_point(fray):
    fray.place("Orc", "35")
    fray.ignite("Orc")
    assert not [name for name in panel(fray, "Ann") if name.startswith(("Lantern", "Smother"))]
    fray.gain("Ann", "lantern")
    assert "Lantern" in panel(fray, "Ann")


def test_a_panel_names_a_lack_of_torches_only_to_one_who_has_had_some(camp):
    camp.gain("Ann", "sword")
    assert "Torch" not in panel(camp, "Ann")
    camp.gain("Ann", "1 torch")
    camp.drop("Ann", "torch")
    assert "Torch" in panel(camp, "Ann")


def test_house_rules_change_only_the_keys_of_creation_that_they_give():
    ose = GearFight().book.rules.creation
    house = GearFight(house=HOUSE + '[creation]\ncoins = "100"').book.rules.creation
    assert (house.coins, house.names, house.loyalty) == ("100", ose.names, ose.loyalty)


@pytest.mark.parametrize(
    ("choice", "why"),
    [("swrod", "no price"), ("30 gp", "is coins"), ("2 mules 30 gp", "each or total")],
)
def test_a_kit_that_cannot_be_bought_is_refused_at_upload(choice, why):
    with pytest.raises(Refusal, match=rf"classes\.fighter\.kit.*{why}"):
        GearFight(house=HOUSE + f'[classes.fighter]\nkit = [["{choice}"]]')


@pytest.fixture
def miles_on():
    """The party has travelled a day from two goblins, whom nobody searched."""
    fight = GearFight(house=HOUSE + '[conditions.unconscious]\non_apply = ["drop-held"]')
    fight.join("Ann", hp=9)
    fight.add("Goblin", 2, hp=3, attacks="spear")
    fight.gain("Goblin 1", "40 gp")
    fight.give("Goblin 2", "unconscious")
    fight.damage("Goblin 1, Goblin 2", 9)
    fight.day = fight.do(Journey("road"), dice=Seeded(1))
    return fight


def test_what_foes_carried_is_named_as_the_party_travels_on_and_no_longer_offered(miles_on):
    assert "whatever Goblin carried" in miles_on.day and "40 gp" in miles_on.day
    assert not [name for name in panel(miles_on, "Ann") if name.startswith("Pick up")]
    with pytest.raises(Refusal, match="No beaten foe"):
        miles_on.do(PressLoot(miles_on.encounter.number))
    miles_on.take("Ann", "spear, 40 gp")
    assert miles_on.owns("Ann") == {"spear": 1, "gp": 40}


def test_what_was_left_on_foes_costs_no_experience_for_other_finds(miles_on):
    miles_on.do(AddLoot("1000 sp"))
    miles_on.take("Ann", "1000 sp")
    assert worth(miles_on.book, kept_finds(miles_on.book, miles_on.encounter)) == 100 * 100


def test_coins_left_on_foes_earn_nothing_though_the_treasure_holds_coins_like_them(miles_on):
    miles_on.gain("Ann", "40 gp")
    miles_on.hand("Ann", "40 gp", "party")
    assert miles_on.encounter.party.treasure.coins == {"gp": 40}
    assert worth(miles_on.book, kept_finds(miles_on.book, miles_on.encounter)) == 0
    miles_on.take("Ann", "all", pick="The ground")
    assert worth(miles_on.book, kept_finds(miles_on.book, miles_on.encounter)) == 40 * 100
