"""What a table does while no encounter is running."""

import pytest

from bot.engine.actions.actors.show import ListConditions
from bot.engine.actions.characters.dead import PressDead
from bot.engine.actions.characters.join import Join
from bot.engine.actions.characters.party import ShowParty
from bot.engine.actions.characters.roll import Hire
from bot.engine.actions.characters.save_character import own_entries
from bot.engine.actions.treasure.loot import AddLoot
from bot.engine.mechanics.time.expedition import rounds_passed
from bot.engine.model.viewer import Viewer
from bot.engine.refusal import Refusal
from tests.support.fight import REF, STRANGER, Fight, Seeded, ann_against
from tests.support.gear import GearFight


@pytest.fixture
def town():
    """Ann has 3 of 20 hit points, after a fight of three rounds."""
    table = GearFight()
    table.join("Ann", class_name="fighter", hp=20)
    table.join("Cy", class_name="cleric", level=2, hp=9)
    table.gain("Ann", "potion of healing, 2 rations, 6 torches, 20 arrows")
    table.add("Orc", hp=4)
    table.damage("Ann", 17)
    table.tick("2")
    table.end()
    return table


def test_she_drinks_eats_and_counts_and_the_next_encounter_finds_her_so(town):
    town.use(None, "potion of healing", by="Ann", dice=[4])
    town.use(None, "rations", by="Ann")
    town.counter(None, "arrows", "-5", by="Ann")
    town.heal("Ann", 2)
    town.damage("me", 1, by="Ann")
    assert not town.encounter.open
    town.start(party=True)
    assert town["Ann"].hp == 9 and town["Ann"].spent is None
    assert sorted(town.owns("Ann").values()) == [1, 6, 15]


def test_a_cure_takes_its_slot_and_is_undone_whole(town):
    town.cast(None, "cure light wounds", "Ann", by="Cy", dice=[5])
    assert (town["Ann"].hp, set(town["Cy"].counters.values())) == (9, {0})
    town.undo()
    assert (town["Ann"].hp, set(town["Cy"].counters.values())) == (3, {1})


def test_a_rest_heals_refills_and_runs_the_partys_clock(town):
    town.cast("Cy", "cure light wounds", "Ann", dice=[1])
    town.give("Ann", "blinded", duration="1 hour")
    town.give("Cy", "blinded", duration="3 days")
    town.rest("2 days", dice=[3, 3])
    assert not town.encounter.open
    town.start(party=True)
    assert (town["Ann"].hp, town.has("Ann"), set(town["Cy"].counters.values())) == (11, [], {1})
    assert rounds_passed(town.encounter) == 2 + 2 * 8640
    assert town["Cy"].conditions[0].ends == 8640


def test_conditions_come_and_go_and_still_forbid(town):
    town.give("party", "paralysed", duration="5")
    with pytest.raises(Refusal, match="Paralysed"):
        town.use(None, "potion of healing", by="Ann")
    town.lift("Ann", "paralysed")
    town.amend("Cy", "paralysed", duration="2")
    town.start(party=True)
    assert (town.has("Ann"), [each.ends for each in town["Cy"].conditions]) == ([], [2])


def test_a_rest_that_a_disease_stops_names_ways_on_that_work(town):
    town.give("Cy", "mortally ill", duration="2 days")
    assert "in an encounter /tick" in town.rest("7 days", dice=Seeded(1))
    with pytest.raises(Refusal, match=r"give Dead .* /encounter start party:True and then /tick"):
        town.rest("5 days")
    with pytest.raises(Refusal, match="Only the referee"):
        town.give("Cy", "dead", by="Ann")
    town.give("Cy", "dead")
    assert "Full rest" in town.rest("5 days", dice=Seeded(1))
    assert "dead" in town.has("Cy") and not town.encounter.open


def test_the_referee_gives_a_secret_condition_in_secret(town):
    said = town.give("Ann", "lycanthropy", duration="9 days")
    assert town.has("Ann") == ["lycanthropy"] and "Lycanthropy" not in said.text


def test_a_stranger_to_the_party_is_still_added_on_request(town):
    town.give("Door", "prone", pick="Add")
    assert [actor.name for actor in town.encounter.actors.values()] == ["Door"]
    assert town["Ann"].hp == 3


def test_the_referees_buttons_work_until_the_next_encounter(town):
    said = town.save("Ann", "Death", on_fail="paralysed", dice=[1])
    assert town.has("Ann") == ["paralysed"]
    with pytest.raises(Refusal, match="party:True"):
        town.reroll(said, dice=Seeded(1))
    assert "Dead" in town.damage("Ann", 9).buttons
    assert "Roll a replacement" in town.do(PressDead(0, town["Ann"].id)).buttons
    assert "dead" in town.has("Ann")
    town.edit("Cy", level=9, dice=Seeded(1))
    raised = town.cast("Cy", "neutralize poison", "Ann")
    town.take_offer(raised, "Revive")
    assert town["Ann"].hp == 1 and "dead" not in town.has("Ann")
    town.undo()
    town.start(party=True)
    with pytest.raises(Refusal, match="ended"):
        town.take_offer(raised, "Revive")


@pytest.mark.parametrize(("actor", "by"), [(None, "Ann"), ("Ann", REF), (None, REF)])
def test_one_who_was_left_prone_can_stand_up(actor, by):
    fight = Fight("striker")
    fight.join("Ann", hp=8)
    fight.give("Ann", "prone")
    fight.end()
    with pytest.raises(Refusal, match="/encounter start"):
        fight.act(actor, "move", by=by)
    assert "Ann stands up" in fight.act(actor, "stand", by=by)
    assert not fight.encounter.open
    fight.start(party=True)
    assert fight.has("Ann") == []


def test_rights_hold(town):
    with pytest.raises(Refusal, match="Only the referee can call a rest"):
        town.rest("1 day", by="Ann")
    with pytest.raises(Refusal, match="Ann is not your character"):
        town.use("Ann", "rations", by="Cy")
    with pytest.raises(Refusal, match="No encounter is running"):
        town.damage("Ann", 1, by=STRANGER)
    with pytest.raises(Refusal, match="No encounter is running"):
        town.give("Ann", "prone", by=STRANGER)


def test_what_needs_an_encounter_names_the_way_to_one(town):
    for refused in (town.tick, town.initiative, lambda: town.attack("Ann", "Cy")):
        with pytest.raises(Refusal, match="/encounter start party:True"):
            refused()


def test_me_is_the_living_character():
    table = GearFight()
    table.join("Aldric", hp=5)
    table.give("Aldric", "dead")
    table.join("Wat", by="Aldric", hp=5)
    table.gain(None, "rope", by="Wat")
    assert (table.owns("Aldric"), table.owns("Wat")) == ({}, {"rope": 1})


def test_ones_own_character_need_not_have_played_here(town):
    town.join("Di", hp=6)
    town.damage("Di", 4, by="Di")
    town.start()
    town.remove("Di")
    town.end()
    town.heal("me", 3, by="Di")
    assert town["Di"].hp == 5


def test_a_roll_offers_no_reroll_and_a_rest_begins_no_exploring(town):
    assert "Reroll" not in town.heal("Ann", "1d6", dice=[2]).buttons
    town.rest("1 day", dice=[1])
    town.start(party=True)
    assert town.encounter.next_passes == "round"


def test_a_speed_that_has_not_changed_is_not_told(town):
    town.do(AddLoot("1,000 sp"))
    assert "peed" not in town.gain("Ann", "rope")


def test_a_retainer_who_is_taken_out_has_left_the_party(town):
    town.do(Hire("fighter", "Hob"), dice=Seeded(1), pick="Ann")
    town.start(party=True)
    assert "Hob has left the party" in town.remove("Hob").told(Viewer(True, REF))
    assert [each.actor.name for each in town.do(ShowParty()).members] == ["Ann", "Cy"]


def test_a_hired_retainer_who_sits_out_is_still_of_the_party(town):
    town.do(Hire("fighter", "Hob"), dice=Seeded(1), pick="Ann")
    town.join(None, by="Ann")
    town.start()
    town.end()
    town.start(party=True)
    assert [actor.name for actor in town.encounter.actors.values()] == ["Ann", "Hob"]


def test_the_party_shows_who_is_a_retainer(town):
    town.do(Hire("fighter", "Hob"), dice=Seeded(1), pick="Ann")
    callings = {each.actor.name: each.calling for each in town.do(ShowParty()).members}
    assert (callings["Hob"], callings["Cy"]) == ("level 1 fighter, retainer", "level 2 cleric")


def test_the_list_of_characters_is_brief(town):
    (entry,) = own_entries(town.context(by="Cy"))
    assert entry.facts == ["level 2 cleric", "AC 9 [10]", "1,500 XP"]
    assert own_entries(town.context(by="Ann"))[0].facts[0] == "3/20 HP"


@pytest.mark.parametrize("target", [None, "Ann"])
def test_the_partys_conditions_are_listed_between_encounters(target):
    fight = ann_against("Orc")
    fight.give("Ann", "blind")
    fight.give("Orc", "prone")
    fight.end()
    text = fight.look(ListConditions(target), by="Ann")
    assert "Blind" in text and "Orc" not in text


def test_a_rest_names_the_members_whom_a_newcomers_encounter_leaves_out(town):
    town.join("Di", hp=4)
    assert "not rested: Ann and Cy" in town.rest("day").referees_text
    assert town["Ann"].hp == 3
    town.start(party=True)
    assert "not rested" not in town.rest("day", dice=[2]).referees_text


def test_one_who_sat_out_is_given_a_condition_and_no_object_takes_its_name(town):
    town.start(party=True)
    town.remove("Ann")
    town.end()
    town.give("Ann", "poisoned")
    assert town.has("Ann") == ["poisoned"] and town["Ann"].hp == 3 and not town.encounter.open


def test_two_of_the_party_roll_an_opposed_check():
    table = Fight("striker")
    table.join("Ann", hp=9, numbers="Stealth +5")
    table.join("Cy", hp=9, numbers="Perception +1")
    table.end()
    table.heal("Ann", 1)
    said = table.check("me", "Stealth", against="Cy", by="Ann", dice=[8, 11])
    assert "Ann wins the contest against Cy" in said
    assert not table.encounter.open


@pytest.mark.parametrize("comes_with_it", [False, True])
def test_a_new_shield_makes_up_for_a_splintered_one(comes_with_it):
    table = GearFight()
    table.join("Ann", class_name="fighter", hp=20, ac=16)
    table.add("Orc", hp=4)
    table.attack("Orc", "Ann", dice=[19, 3])
    table.use("Ann", "splinter shield")
    table.end()
    table.damage("Ann", 1)
    assert table.has("Ann") == ["splintered shield"]
    if comes_with_it:
        table.start()
        table.do(Join(gear="shield"), by="Ann")
    else:
        table.gain("Ann", "shield")
    assert table.has("Ann") == []


def test_what_a_ring_gave_ends_as_the_ring_is_handed_over(town):
    town.gain("Ann", "ring of invisibility (worn)")
    town.use("Ann", "ring of invisibility")
    assert "invisible" in town.has("Ann")
    town.hand("Ann", "ring of invisibility", "Cy")
    assert town.has("Ann") == []


def test_a_long_rest_that_is_begun_at_0_hit_points_gives_nothing():
    table = Fight("5e")
    table.join("Ann", hp=20)
    table.join("Bo", hp=20)
    table.damage("Ann", 20)
    table.lift("Ann", "dying")
    table.end()
    table.damage("Bo", 5)
    assert "needs 1 hit point" in table.rest("long")
    assert table["Bo"].hp == 20 and table["Ann"].hp < 20
