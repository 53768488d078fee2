"""Unrevealed numbers, curses, daily uses and special ammunition."""

import pytest

from bot.engine.actions.characters.sheet import SheetPage, ShowSheet
from bot.engine.actions.combat.armoury import arms_of
from bot.engine.actions.conditions.fire import Forecast
from bot.engine.actions.controls.deeds import options_of
from bot.engine.actions.core.options import RollOptions
from bot.engine.actions.gear.add import AddGear
from bot.engine.actions.gear.ready import Ready
from bot.engine.actions.rolls.check import Check
from bot.engine.actions.rolls.saving_throw import Save
from bot.engine.model import events as ev
from bot.engine.refusal import Question, Refusal
from tests.engine.treasure.rig import GearTable
from tests.support.fight import Seeded, ann_against


@pytest.fixture
def table():
    table = GearTable()
    table.join("Ann", hp=30, class_name="fighter", numbers="dex 13")
    table.join("Bo", hp=30, class_name="cleric", level=9)
    table.gain("Ann", "plate mail, sword")
    table.add("Orc", hp=99, ac=12)
    return table


def blow(said):
    (attack,) = said.events(ev.Attacked)
    return attack


def test_an_unrevealed_girdle_changes_the_roll_and_not_the_sheet(table):
    sources = SheetPage(table["Ann"].id, "sources")
    before = table.look(sources, by="Ann")
    look = table.find("girdle of giant strength", ready=True)
    assert (table["Ann"].sheet.bonus, table.look(sources, by="Ann")) == (0, before)
    said = table.attack("Ann", "Orc", dice=[5, 3])
    assert (blow(said).roll.bonus, blow(said).result, "7" in said) == (7, "hit", False)
    table.reveal(look)
    assert table["Ann"].sheet.bonus == blow(table.attack("Ann", "Orc", dice=[1])).roll.bonus == 7


@pytest.mark.parametrize(
    ("ring", "roll", "skill", "face", "passed", "needed"),
    [
        ("ring of protection +1", Save, "Death", 11, True, False),
        ("ring of protection +1", Save, "Death", 12, True, True),
        ("ring of protection +1", Save, "Death", 10, False, True),
        ("ring of weakness", Check, "Strength", 7, False, False),
        ("ring of weakness", Check, "Strength", 17, False, True),
    ],
)
def test_a_roll_that_an_unrevealed_ring_turns_names_no_number_to_beat(
    table, ring, roll, skill, face, passed, needed
):
    table.edit("Ann", numbers="str 10")
    table.find(ring, ready=True)
    for _ in range(7):
        table.tick()
    said = table.do(roll(skill, "Ann"), dice=[face])
    assert (said.events(ev.Tested)[0].passed, "needing" in said) == (passed, needed)
    assert "needing" in said.referees_text


@pytest.mark.parametrize(("face", "named"), [(11, True), (12, False), (13, True)])
def test_an_attack_that_an_unrevealed_ring_turns_names_no_armour_class(table, face, named):
    table.edit("Ann", ac="12")
    table.find("ring of protection +1", ready=True)
    table.add("Kobold", hp=3)
    said = table.attack("Kobold", "Ann", dice=[face, 1][: 1 + (face > 12)])
    assert ("against AC" in said) == named and "against AC" in said.referees_text


@pytest.mark.parametrize(("count", "attacks"), [(4, "bite 1d4"), (1, "4 × bite 1d4")])
@pytest.mark.parametrize(("face", "named"), [(11, True), (12, False)])
def test_blows_told_together_name_no_armour_class_if_a_ring_turns_one(
    table, count, attacks, face, named
):
    table.edit("Ann", ac="12")
    table.find("ring of protection +1", ready=True)
    table.add("Imp", count, hp=3, ac=12, attacks=attacks)
    said = table.attack("Imp 1-4" if count > 1 else "Imp", "Ann", dice=[2, face, 3, 4])
    assert ("against AC" in said) == named and "against AC" in said.referees_text


@pytest.mark.parametrize(("face", "named"), [(12, True), (11, False)])
def test_saves_told_together_name_no_number_if_a_ring_turns_one(table, face, named):
    table.find("ring of protection +1", ready=True)
    table.add("Imp", hp=3, ac=12, attacks="2 × bite 1d4 + save vs Death or Prone")
    said = table.attack("Imp", "Ann", dice=[20, 1, 19, 20, 1, face])
    assert ("needing" in said) == named and "needing" in said.referees_text


def test_one_whom_a_harpy_has_charmed_uses_no_magic_item(table):
    table.gain("Ann", "potion of healing, torch")
    look = table.find("potion of speed")
    table.add("Harpy", hp=13)
    table.use("Harpy", "song", "Ann", dice=[1])
    with pytest.raises(Refusal, match="Charmed"):
        table.use("Ann", "potion of healing", "Ann")
    assert "Nothing seems to happen" in table.use("Ann", look)
    assert "lights a torch" in table.use("Ann", "torch")


def test_a_charmed_player_cannot_type_damage_for_the_charmer(table):
    table.add("Harpy", hp=13)
    table.use("Harpy", "song", "Ann", dice=[1])
    with pytest.raises(Refusal, match="Charmed"):
        table.damage("Harpy", "1", by="Ann")
    table.damage("Orc", "1", by="Ann")
    assert table["Orc"].hp == 98


def test_striking_goes_with_its_weapon(table):
    table.cast("Bo", "striking", "Ann")
    table.gain("Bo", "mace")
    assert (table.has("Ann"), table.has("Bo")) == (["striking"], [])
    table.hand("Ann", "sword", "Bo")
    assert (table.has("Ann"), table.has("Bo")) == ([], ["striking"])
    table.attack("Bo", "Orc", "sword", dice=[19, 4, 3])
    table.attack("Bo", "Orc", "mace", dice=[19, 2])
    assert table["Orc"].hp == 90
    table.drop("Bo", "sword")
    table.take("Ann", "sword")
    assert (table.has("Ann"), table.has("Bo")) == (["striking"], [])


@pytest.mark.parametrize("owner", ["carries it", "dropped it", "has it on her sheet"])
@pytest.mark.parametrize("from_a_friend", [False, True])
def test_striking_does_not_pass_to_another_weapon_of_its_name(table, owner, from_a_friend):
    table.join("Cy", hp=9, weapon="mace")
    table.gain("Cy", "rope" if owner == "has it on her sheet" else "mace")
    table.gain("Ann", "mace")
    table.cast("Bo", "striking", "Cy")
    if owner == "dropped it":
        table.drop("Cy", "mace")
    if from_a_friend:
        table.hand("Ann", "mace", "Bo")
    else:
        table.gain("Bo", "mace")
    assert (table.has("Cy"), table.has("Bo")) == (["striking"], [])


def test_an_enchanted_weapon_is_not_said_to_burn_as_it_is_handed_over(table):
    table.cast("Bo", "striking", "Ann")
    assert "burns on" not in table.hand("Ann", "sword", "Bo")


@pytest.mark.parametrize("parting", ["sell", "drop"])
def test_a_new_weapon_lacks_the_spell_of_the_one_that_it_replaces(table, parting):
    table.cast("Bo", "striking", "Ann")
    getattr(table, parting)("Ann", "sword")
    table.gain("Ann", "sword")
    table.attack("Ann", "Orc", "sword", dice=[19, 4])
    assert table["Orc"].hp == 95


def test_striking_flies_with_the_first_of_two_spears_and_is_picked_up_with_it(table):
    table.gain("Ann", "3 spears")
    table.ready("Ann", "spear")
    table.cast("Bo", "striking", "Ann")
    table.attack("Ann", "Orc", "spear", kind="thrown", dice=[19, 4, 3])
    assert table["Orc"].hp == 92
    table.attack("Ann", "Orc", "spear", dice=[19, 4])
    assert table["Orc"].hp == 88
    table.hand("Ann", "2 spears", "Bo")
    assert table.has("Bo") == []
    table.take("Ann", "spear")
    table.attack("Ann", "Orc", "spear", dice=[19, 4, 3])
    assert table["Orc"].hp == 81


def test_striking_stays_on_a_weapon_that_is_revealed(table):
    look = table.find("spear +1", ready=True)
    table.cast("Bo", "striking", "Ann")
    table.reveal(look)
    table.attack("Ann", "Orc", "spear +1", dice=[19, 4, 3])
    assert table["Orc"].hp == 91


def test_force_waives_conditions_and_leaves_scores_and_magic_items(table):
    table.edit("Ann", numbers="str 16", ac="12")
    table.find("ring of protection +1", ready=True)
    table.add("Kobold", hp=30)
    assert blow(table.attack("Kobold", "Ann", force=True, dice=[12])).result == "miss"
    assert (
        table.do(Save("Death", "Ann", options=RollOptions(force=True)), dice=[11])
        .events(ev.Tested)[0]
        .passed
    )
    table.give("Ann", "blind")
    table.attack("Ann", "Kobold", force=True, dice=[10, 3])
    assert table["Kobold"].hp == 25


def test_burns_are_counted_unseen(table):
    table.find("ring of regeneration", ready=True)
    table.add("Troll", hp=40)
    said = table.damage("Ann, Troll", 4, "fire")
    assert table["Ann"].counters == table["Troll"].counters == {"burns": 4}
    assert not said.events(ev.Counted)
    assert "burns" not in table.look(ShowSheet(), by="Ann")
    with pytest.raises(Refusal, match="Only the referee"):
        table.counter("Ann", "burns", change="0", by="Ann")


def test_the_shield_of_exposure_leaves_only_dexterity(table):
    look = table.find("shield of exposure", ready=True)
    assert table["Ann"].sheet.ac == 18
    assert blow(table.attack("Orc", "Ann", damage="1", dice=[10])).result == "miss"
    assert blow(table.attack("Orc", "Ann", damage="1", dice=[11])).result == "hit"
    table.reveal(look)
    assert table["Ann"].sheet.ac == 11


@pytest.mark.parametrize(
    "attempt",
    [
        lambda table, look: table.drop("Ann", look, by="Ann"),
        lambda table, look: table.hand("Ann", "all", "Bo", by="Ann"),
        lambda table, look: table.sell("Ann", look, "5 gp", by="Ann"),
        lambda table, look: table.ready("Ann", "none", by="Ann"),
        lambda table, look: table.ready("Ann", "long bow", by="Ann"),
        lambda table, look: table.attack("Ann", "Orc", "long bow", by="Ann"),
    ],
)
def test_a_cursed_thing_that_is_taken_up_stays(table, attempt):
    table.gain("Ann", "long bow, arrows")
    look = table.find("sword -1", ready=True)
    with pytest.raises(Refusal, match=f"cannot be rid of the {look}"):
        attempt(table, look)


def test_an_unrevealed_sword_does_not_keep_a_new_shield_packed():
    table = GearTable()
    table.join("Ann", class_name="fighter", hp=8)
    table.gain("Ann", "sword")
    look = table.find("sword +1", ready=True)
    table.gain("Ann", "shield")
    assert table.holds("Ann") == {look, "shield"}


def test_a_curse_binds_only_once_taken_up_and_magic_or_the_referee_ends_that(table):
    look = table.find("sword -1")
    table.drop("Ann", look, by="Ann")
    table.undo()
    table.ready("Ann", look, by="Ann")
    table.drop("Ann", look)
    table.undo()
    assert f"is free of the {look}" in table.cast("Bo", "remove curse", "Ann")
    table.drop("Ann", look, by="Ann")
    assert table.ground == {look: 1}


def test_daily_uses_go_with_the_item(table):
    look = table.find("efreeti bottle")
    table.use("Ann", look, "Ann")
    table.reveal(look)
    table.hand("Ann", "efreeti bottle", "Bo")
    with pytest.raises(Refusal, match="used up"):
        table.use("Bo", "efreeti bottle")
    table.remove("Orc")
    table.rest("night", dice=Seeded(1))
    assert table.use("Bo", "efreeti bottle").events(ev.Used)


def test_an_unrevealed_staff_has_all_its_powers(table):
    table.edit("Ann", class_name="magic-user", pick="")
    look, kinds = table.find("staff of power"), set()
    table.add("Ogre", hp=500)
    for seed in range(20):
        said = table.use("Ann", look, "Ogre", dice=Seeded(seed))
        kinds |= {harm.type for harm in said.events(ev.Harmed)}
        table.undo()
    assert kinds >= {"cold", "fire", "lightning"}


@pytest.mark.parametrize(
    "typed",
    ["cursed scroll", "scroll of sleep", "scroll of cure light wounds", "ring of protection"],
)
def test_unknown_things_are_offered_and_aimed_alike(table, typed):
    look = table.find(typed, ready=typed.startswith("ring"))
    (option,) = (
        o for o in options_of(table.context("Ann"), table["Ann"]) if o.name.lower() == look
    )
    assert (option.aimed, option.obstacle) == (True, "")
    with pytest.raises(Question) as asked:
        table.use("Ann", look, by="Ann")
    assert [label for _, label in asked.value.choices] == ["All friends", "Ann", "Bo", "Orc"]
    said = table.use("Ann", look, "Orc", by="Ann")
    assert ("Nothing seems to happen" in said) == (typed != "cursed scroll")
    assert "The referee's Status" in said
    assert (typed in said.referees_text.lower(), typed in said.text.lower()) == (True, False)
    with pytest.raises(Refusal, match="Only the referee can undo"):
        table.undo(by="Ann")


@pytest.mark.parametrize("typed", ["sword -1", "sword +1"])
def test_a_player_cannot_undo_taking_up_an_unknown_thing(table, typed):
    table.find(typed, ready=True)
    with pytest.raises(Refusal, match="Only the referee can undo"):
        table.undo(by="Ann")


def test_a_known_thing_that_cannot_be_used_says_why(table):
    table.gain("Ann", "scroll of sleep, ring of protection")
    with pytest.raises(Refusal, match="cannot make the scroll of sleep work"):
        table.use("Ann", "scroll of sleep")
    with pytest.raises(Refusal, match="works by itself"):
        table.use("Ann", "ring of protection")


def test_a_ring_of_protection_is_in_the_armour_class_once_it_is_known(table):
    look = table.find("ring of protection", ready=True)
    assert table["Ann"].sheet.ac == 17
    assert blow(table.attack("Orc", "Ann", damage="1", dice=[17])).result == "miss"
    table.reveal(look)
    assert table["Ann"].sheet.ac == 18
    assert blow(table.attack("Orc", "Ann", damage="1", dice=[18])).result == "hit"


def test_no_part_of_a_withheld_bonus_is_shown(table):
    table.edit("Ann", numbers="str 16")
    table.find("ring of weakness", ready=True)
    assert "Strength" not in table.attack("Ann", "Orc", dice=[20, 5])


def test_magic_that_the_book_lacks_is_named_to_the_referee(table):
    said = table.loot("armour -1")
    assert said.events(ev.Appraised)[0].truths[0][1] == "armour -1 (cursed)"
    assert ("not in the book" in said.referees_text.lower(), "book" in said) == (True, False)


@pytest.mark.parametrize("revealed", [False, True])
def test_an_enchanted_arrow_adds_to_the_bows_plus(table, revealed):
    """Dexterity adds 1 more to hit."""
    name = table.find("3 arrows +2")
    if revealed:
        table.reveal(name)
        name = "arrow +2"
    with pytest.raises(Refusal, match="nothing with which to shoot"):
        table.attack("Ann", "Orc", name)
    table.gain("Ann", "long bow +1")
    offered = [arms.typed for arms in arms_of(table.context(), table["Ann"]).values()]
    said = table.attack("Ann", "Orc", name, dice=[11, 3])
    assert (blow(said).roll.bonus, table["Orc"].hp, table.owns("Ann")[name]) == (4, 93, 2)
    assert name in offered
    assert ("+2" in said) == revealed


def test_a_silver_arrow_harms_what_only_silver_does(table):
    table.gain("Ann", "long bow, 2 silver arrows")
    table.add("Werewolf", hp=20)
    with pytest.raises(Refusal, match="weapon:silver arrow shoots that"):
        table.attack("Ann", "Werewolf", "long bow")
    table.attack("Ann", "Werewolf", "silver arrows", dice=[19, 4])
    assert (table["Werewolf"].hp, table.owns("Ann")["silver arrow"]) == (16, 1)
    table.gain("Ann", "short bow")
    said = table.attack("Ann", "Werewolf", "short bow with silver arrow", dice=[19, 4])
    assert (blow(said).weapon, table["Werewolf"].hp) == ("short bow", 12)


def test_a_correction_that_cannot_go_so_low_says_why(table):
    assert "the least for level 9" in table.xp("=2,100", "Bo")
    assert "no lower than 0" in table.xp("-100", "Ann")
    assert "least" not in table.xp("=500", "Ann")


@pytest.mark.parametrize("chosen", ["End Cursed", "End the curse (sword", "End the curse (shield"])
def test_the_referee_chooses_among_a_curse_and_cursed_things(chosen):
    fight = ann_against("Orc")
    for thing in ("sword -1", "shield -2"):
        fight.do(AddGear(thing, "Ann"), pick="Post it")
        fight.do(Ready(thing, "Ann"))
    fight.give("Ann", "cursed")
    fight.take_offer(fight.cast("Ann", "remove curse", "Ann"), chosen)
    left = {*fight.has("Ann"), *(stack.name for stack in fight["Ann"].gear if stack.ready)}
    assert left == {name for name in ("cursed", "sword", "shield") if name not in chosen.lower()}


def test_a_wound_does_not_tell_what_an_unrevealed_ring_guards_against(table):
    look = table.find("ring of fire resistance", ready=True)
    scalded = table.damage("Ann", "2d6", "fire", dice=[5, 4])
    assert "takes 0 fire (no harm)" in scalded
    blasted = table.damage("Ann", "2d6", "magic fire", dice=[5, 4])
    assert "(less harm than usual)" in blasted
    assert table["Ann"].hp == 23
    table.reveal(look)
    assert "immune to nonmagical fire" in table.damage("Ann", "2d6", "fire", dice=[5, 4])


def test_a_players_forecast_leaves_out_an_unrevealed_ring(table):
    table.ignite("Ann")
    without = table.do(Forecast("Ann"), by="Ann").untended
    look = table.find("ring of fire resistance", ready=True)
    assert without.dropped[-1] > 0
    assert table.do(Forecast("Ann"), by="Ann").untended == without
    assert table.do(Forecast("Ann")).untended.dropped[-1] == 0
    table.reveal(look)
    assert table.do(Forecast("Ann"), by="Ann").untended.dropped[-1] == 0
