"""A condition or spell on one who has it already, and the ways out of one."""

import pytest

from bot.engine.actions.characters.party import ShowParty
from bot.engine.model import events
from bot.engine.model.viewer import PUBLIC
from bot.engine.refusal import Refusal
from bot.engine.views.encounter import actor_views
from bot.render.actors.roster import state
from tests.engine.abilities.rig import fight_with, hits
from tests.support.fight import Fight
from tests.support.readings import bonus
from tests.support.refusals import refused

CIRCLE = "protection from evil 10' radius"


def on_the_card(fight, name):
    return state(*actor_views(PUBLIC, fight.encounter, {fight[name].id}))


def announced(said):
    return [each.condition.rounds_left for each in said.events(events.Gained)]


def test_a_shorter_paralysis_tells_the_time_that_is_left_and_is_on_the_card_once(ose):
    for source, rounds, told in (("ghoul", 4, 4), ("crawler", 2, 4), ("cube", 5, 5)):
        assert announced(ose.give("Ann", "paralysed", duration=str(rounds), source=source)) == [
            told
        ]
    assert on_the_card(ose, "Ann") == "20/20 HP · Paralysed (5 rounds)"
    ose.lift("Ann", "paralysed", source="cube")
    assert on_the_card(ose, "Ann") == "20/20 HP · Paralysed (4 rounds)"


def test_a_fear_of_another_foe_keeps_its_own_time(ose):
    ose.give("Ann", "frightened", duration="5", source="the dark")
    assert announced(ose.give("Ann", "frightened", duration="2", source="Gob")) == [2]


@pytest.mark.parametrize("second", ["spider", "snake"])
def test_a_second_dose_does_not_put_off_death(ose, second):
    ose.give("Ann", "envenomed", duration="2", source="spider")
    assert announced(ose.give("Ann", "envenomed", duration="5", source=second)) == [2]
    assert on_the_card(ose, "Ann").endswith("Envenomed (fatal in 2 rounds)")
    ose.tick()
    ose.tick()
    assert "dead" in ose.has("Ann")


@pytest.mark.parametrize("caster", ["Cleo", "Mab"])
@pytest.mark.parametrize("kind", ["", "continual "])
@pytest.mark.parametrize(("blinding", "opposite"), [("light", "darkness"), ("darkness", "light")])
def test_only_the_opposite_spell_offers_to_cancel_a_blinding(caster, kind, blinding, opposite):
    fight = fight_with("Ogre")

    def cast(spell):
        fight.counter(caster, f"level {3 - (caster == 'Mab') if kind else 1} spells", set="1")
        return fight.cast(caster, kind + spell, "Ogre", dice=Ones())

    fight.give("Ogre", "blind", source="sand")
    assert not cast(blinding).events(events.Offered)
    assert not cast(blinding).events(events.Offered)
    fight.take_offer(cast(opposite))
    details = [active.detail.lower() for active in fight["Ogre"].conditions]
    assert details == ["", f"by {kind}{opposite}"]


class Ones:
    def roll(self, sides):
        return 1


def test_a_casters_own_ward_outlasts_a_break_in_its_circle():
    fight = fight_with("Gargoyle")
    fight.cast("Cleo", "protection from evil")
    fight.cast("Cleo", CIRCLE, "Bo")
    said = fight.save("Cleo", "Death", dice=[10])
    assert said.events(events.Tested)[0].roll.bonus == 1
    fight.attack("Bo", "Gargoyle", "sword", dice=[2])
    with refused("Cleo is Protected from Evil"):
        fight.attack("Gargoyle", "Cleo", "sword")
    fight.attack("Cleo", "Gargoyle", "sword", dice=[2])
    assert hits(fight, "Gargoyle", "Cleo", 19)
    fight.tick()
    fight.cast("Cleo", "protection from evil")
    assert hits(fight, "Gargoyle", "Bo", 19)
    with refused("Cleo is Protected from Evil"):
        fight.attack("Gargoyle", "Cleo", "sword")


@pytest.fixture
def casters():
    fight = Fight("5e")
    for name in ("Ann", "Bo"):
        fight.join(name, hp=20, ac=10, weapon="longsword", numbers="spell dc 13")
    fight.add("Orc", hp=20, ac=10, numbers="STR 16")
    return fight


@pytest.mark.parametrize(
    ("catch", "dc"),
    [
        (lambda fight: fight.cast("Ann", "web", "Orc", dice=[1]), 13),
        (lambda fight: fight.cast("Ann", "entangle", "Orc", dice=[1]), 13),
        (lambda fight: fight.attack("Ann", "Orc", "net", dice=[15]), 10),
    ],
)
def test_a_strength_check_frees_one_from_a_web_plants_or_a_net(casters, catch, dc):
    catch(casters)
    casters.use("Orc", "escape", dice=[dc - 4])
    assert casters.has("Orc") == ["restrained"]
    casters.use("Orc", "break free", dice=[dc - 3])
    assert casters.has("Orc") == []


def test_a_restraint_with_no_number_is_left_to_the_referee(casters):
    casters.give("Orc", "restrained")
    assert "referee" in casters.use("Orc", "escape") and casters.has("Orc") == ["restrained"]


@pytest.mark.parametrize(("slots", "most"), [((4, 2), 35), ((2, 4), 35), ((2, 2), 25)])
def test_the_stronger_aid_stands(casters, slots, most):
    for caster, slot in zip(("Ann", "Bo"), slots, strict=True):
        casters.cast(caster, "aid", "Ann", slot)
    assert (casters["Ann"].hp, casters["Ann"].max_hp) == (most, most)
    casters.lift("Ann", "aided")
    assert casters["Ann"].max_hp == 20


@pytest.mark.parametrize(("slots", "bonus"), [((4, 2), 2), ((2, 6), 3), ((2, 2), 1)])
def test_two_casters_magic_weapons_do_not_add_up(casters, slots, bonus):
    for caster, slot in zip(("Ann", "Bo"), slots, strict=True):
        casters.cast(caster, "magic weapon", "Ann", slot)
    assert casters.attack("Ann", "Orc", dice=[2]).events(events.Attacked)[0].roll.bonus == bonus


def test_dispelling_an_aura_frees_those_whom_it_reached(veterans):
    veterans.order("Cleo, Bo; Mab")
    veterans.cast("Cleo", "protection from evil 10' radius", pick="Bo")
    assert veterans.has("Bo") == ["protected from evil"]
    veterans.cast("Mab", "dispel magic", "Cleo")
    assert veterans.has("Bo") == []


def test_dispel_magic_leaves_a_potion_to_the_referee(veterans):
    veterans.own("Bo", "potion of growth")
    veterans.use("Bo", "potion of growth", dice=[1])
    said = veterans.cast("Mab", "dispel magic", "Bo")
    assert "grown" in veterans.has("Bo")
    veterans.take_offer(said, "End Grown")
    assert "grown" not in veterans.has("Bo")


@pytest.mark.parametrize(("face", "left"), [(25, ["quest"]), (26, [])])
def test_a_quest_from_five_levels_higher_holds_one_time_in_four(veterans, face, left):
    veterans.cast("Cleo", "quest", "Bo", level=14, dice=[1])
    veterans.cast("Cleo", "remove quest", "Bo", dice=[face])
    assert veterans.has("Bo") == left


@pytest.mark.parametrize(
    ("conditions", "total"),
    [(["blighted", "withering"], -2), (["blighted", "withering", "cursed aim"], -4)],
)
def test_only_the_worst_spell_hinders_an_attack(veterans, conditions, total):
    for condition in conditions:
        veterans.give("Bo", condition)
    assert bonus(veterans.attack("Bo", "Orc", dice=[2])) == total


def test_only_the_best_spell_helps_a_save(veterans):
    veterans.give("Bo", "protected from evil")
    assert bonus(veterans.cast("Mab", "fire ball", "Bo", level=1, dice=[9, 1])) == 1
    veterans.give("Bo", "resisting fire")
    assert bonus(veterans.cast("Mab", "fire ball", "Bo", level=1, dice=[9, 1])) == 2


@pytest.mark.parametrize(("weapon", "dice", "dealt"), [("sword", [4, 3], 7), ("mace", [4], 5)])
def test_striking_takes_the_place_of_bless_on_its_own_weapon(veterans, weapon, dice, dealt):
    veterans.edit("Bo", weapon="sword")
    veterans.cast("Cleo", "bless", "Bo")
    veterans.cast("Cleo", "striking", "Bo")
    veterans.attack("Bo", "Orc", weapon, dice=[20, *dice])
    assert veterans["Orc"].hp == 50 - dealt


def test_one_who_fell_twice_is_said_once_to_be_prone(striker):
    striker.give("Ann", "prone", source="Gob")
    striker.give("Ann", "unconscious")
    assert striker.lift("Ann", "unconscious").text.count("still Prone") == 1
    assert striker.look(ShowParty()).count("Prone") == 1


def test_the_last_turn_that_a_condition_covers_reads_as_that():
    fight = Fight("striker")
    fight.join("Ann", hp=20)
    fight.give("Ann", "dazed", duration="2")
    fight.initiative(dice=[10])
    assert on_the_card(fight, "Ann") == "20/20 HP · Dazed (1 round)"
    fight.next()
    assert on_the_card(fight, "Ann") == "20/20 HP · Dazed (last round)"
    fight.give("Ann", "dazed", duration="1", source="a flash")
    assert on_the_card(fight, "Ann") == "20/20 HP · Dazed (1 round)"


def test_a_made_up_condition_given_again_has_the_numbers_that_were_typed(striker):
    striker.custom("Gob", "Gas", each_round="1", duration="5")
    striker.custom("Gob", "gas", each_round="4", duration="2")
    striker.tick()
    assert (striker["Gob"].hp, len(striker["Gob"].conditions)) == (16, 1)


def test_a_made_up_name_cannot_have_other_numbers_from_a_second_source(striker):
    striker.custom("Gob", "Gas", each_round="1", source="vent")
    striker.custom("Gob", "gas", each_round="1", source="pipe")
    with pytest.raises(Refusal, match="already has Gas with other numbers"):
        striker.custom("Gob", "Gas", each_round="5", source="tank")


def test_a_sustained_condition_ends_with_its_sources_concentration(striker):
    striker.give("Gob", "restrained", sustained_by="Ann")
    said = striker.give("Ann", "grappled")
    assert "Gob is no longer Restrained: Ann's concentration has ended" in said
    assert striker.has("Gob") == []


def test_a_shorter_condition_that_is_given_again_names_the_one_that_lasts():
    fight = fight_with("Ghoul", "Orc")
    fight.give("Bo", "paralysed", duration="6 turns", source="Ghoul")
    for _ in range(2):
        said = fight.give("Bo", "paralysed", duration="2 turns", source="Orc")
        assert "Bo is already Paralysed (from Ghoul) for 6 turns" in said
