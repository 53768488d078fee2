"""The OSE classes and gear, with scripted dice. Each result is worked out by hand from the book."""

import pytest

from bot.engine.actions.combat.armoury import arms_of
from bot.engine.actions.controls.panel_taps import TapDeed
from bot.engine.model import events
from bot.engine.model.events import Warned
from bot.engine.refusal import Refusal
from bot.engine.views.panels import PanelId, key_of
from tests.support.fight import Fight

SAVES = ("death", "wands", "paralysis", "breath", "spells")


def fight_with(class_name, level, *monsters, **numbers):
    """Ann, of this class, with 20 hit points and AC 12, against these monsters."""
    fight = Fight()
    fight.join("Ann", class_name=class_name, level=level, hp=20, ac=12, **numbers)
    for monster in monsters:
        fight.add(monster, hp=30)
    return fight


@pytest.mark.parametrize(
    ("class_name", "level", "bonus", "saves", "slots"),
    [
        ("cleric", 1, 0, [11, 12, 14, 16, 15], []),
        ("cleric", 6, 2, [9, 10, 12, 14, 12], [2, 2, 1, 1]),
        ("dwarf", 12, 7, [2, 3, 4, 4, 6], []),
        ("elf", 3, 0, [12, 13, 13, 15, 15], [2, 1]),
        ("fighter", 13, 9, [4, 5, 6, 5, 8], []),
        ("halfling", 4, 2, [6, 7, 8, 10, 10], []),
        ("magic-user", 14, 5, [8, 9, 8, 11, 8], [4, 4, 4, 4, 3, 3]),
        ("thief", 5, 2, [12, 13, 11, 14, 13], []),
    ],
)
def test_a_class_and_level_fill_in_the_sheet(class_name, level, bonus, saves, slots):
    ann = fight_with(class_name, level)["Ann"]
    assert (ann.sheet.bonus, [ann.sheet.scores[save] for save in SAVES]) == (bonus, saves)
    assert ann.counters == {f"level {n} spells": count for n, count in enumerate(slots, 1)}


def test_each_class_has_all_its_levels():
    levels = {name: len(kind.levels) for name, kind in Fight().book.classes.items()}
    humans = dict.fromkeys(("cleric", "fighter", "magic-user", "thief"), 14)
    assert levels == humans | {"dwarf": 12, "elf": 10, "halfling": 8}


def test_dexterity_and_constitution_change_the_numbers_that_are_not_typed():
    fight = Fight()
    fight.join("Ann", class_name="halfling", level=2, numbers="dex 16, con 13", dice=[3, 4])
    ann = fight["Ann"]
    assert (ann.hp, ann.sheet.ac, ann.sheet.initiative) == (9, 12, 2)


@pytest.mark.parametrize(
    ("class_name", "level", "skill", "sides", "chance"),
    [
        ("thief", 1, "open locks", 100, 15),
        ("thief", 1, "climb", 100, 87),
        ("thief", 4, "read languages", 100, 80),
        ("thief", 14, "pick pockets", 100, 99),
        ("thief", 3, "hear noise", 6, 3),
        ("dwarf", 1, "room traps", 6, 2),
        ("elf", 1, "secret doors", 6, 2),
        ("halfling", 1, "hide in woods", 100, 90),
        ("fighter", 1, "listen", 6, 1),
        ("fighter", 1, "secret doors", 6, 1),
    ],
)
def test_a_skill_passes_at_or_under_its_chance(class_name, level, skill, sides, chance):
    fight = fight_with(class_name, level)
    for face, passed in ((chance, True), (chance + 1, False)):
        said = fight.check("Ann", skill, dice=[face])
        assert (said.asked, said.events(events.Tested)[0].passed) == ([sides], passed)


def test_a_back_stab_has_four_more_to_hit_and_doubles_the_damage():
    fight = fight_with("thief", 1, "Orc", weapon="dagger")
    fight.use("Ann", "backstab", "Orc", dice=[8])
    fight.use("Ann", "back-stab", "Orc", dice=[9, 3])
    assert fight["Orc"].hp == 24


@pytest.mark.parametrize("at", [None, "20"])
def test_an_archer_back_stabs_with_her_blade(at):
    fight = fight_with("thief", 1, "Orc", weapon="short bow, dagger")
    if at:
        fight.place("Orc", at)
    said = fight.use("Ann", "back-stab", "Orc", dice=[9, 3])
    assert (said.asked, fight["Orc"].hp) == ([20, 4], 24)


def test_a_grappled_thief_back_stabs_with_a_small_weapon_of_her_own():
    fight = fight_with("thief", 1, "Orc", weapon="sword, dagger")
    fight.give("Ann", "grappled")
    said = fight.use("Ann", "back-stab", "Orc", dice=[9, 3])
    assert (said.asked, fight["Orc"].hp) == ([20, 4], 24)


def test_a_grappled_thief_with_no_small_weapon_cannot_back_stab():
    fight = fight_with("thief", 1, "Orc", weapon="sword")
    fight.give("Ann", "grappled")
    with pytest.raises(Refusal, match="Grappled"):
        fight.use("Ann", "back-stab", "Orc")


@pytest.mark.parametrize("ability", ["back-stab", "turn undead"])
def test_a_fighter_has_no_other_class_s_ability(ability):
    with pytest.raises(Refusal):
        fight_with("fighter", 1, "Skeleton").use("Ann", ability, "Skeleton")


@pytest.mark.parametrize(
    ("class_name", "dice", "has"), [("elf", [], []), ("fighter", [2, 1, 1], ["paralysed"])]
)
def test_a_ghoul_cannot_paralyse_an_elf(class_name, dice, has):
    fight = fight_with(class_name, 1, "Ghoul")
    fight.attack("Ghoul", "Ann", "bite", dice=[19, 1, *dice])
    assert fight.has("Ann") == has


def test_a_halfling_has_one_more_to_hit_with_missiles_alone():
    fight = fight_with("halfling", 1, "Orc")
    fight.attack("Ann", "Orc", "short sword", dice=[12])
    fight.attack("Ann", "Orc", "sling", dice=[12, 4])
    assert fight["Orc"].hp == 26


def test_a_halfling_is_harder_for_big_foes_to_hit():
    fight = fight_with("halfling", 1, "Orc", "Ogre")
    fight.attack("Ogre", "Ann", "club", damage="1", dice=[9])  # 9 + 4 - 2 misses AC 12
    fight.attack("Ogre", "Ann", "club", damage="1", dice=[10])
    fight.attack("Orc", "Ann", "club", damage="5", dice=[12])
    assert fight["Ann"].hp == 14


@pytest.mark.parametrize(
    ("level", "monster", "roll", "has"),
    [
        (1, "Skeleton", [3, 4], ["turned"]),
        (1, "Skeleton", [3, 3], []),
        (1, "Zombie", [4, 5], ["turned"]),
        (1, "Ghoul", [5, 5], []),
        (1, "Ghoul", [5, 6], ["turned"]),
        (1, "Wight", [], []),
        (2, "Skeleton", [], ["turned"]),
        (4, "Skeleton", [], ["dead"]),
        (8, "Spectre", [], ["turned"]),
        (14, "Spectre", [], ["dead"]),
    ],
)
def test_turning_follows_the_table_and_always_reaches_one(level, monster, roll, has):
    fight = fight_with("cleric", level, monster)
    fight.use("Ann", "turn undead", monster, dice=[1, 1, *roll])
    assert fight.has(monster) == has


def test_turning_takes_the_weakest_undead_first_with_one_roll_for_all():
    names = ("Wight", "Zombie", "Skeleton", "Orc")
    fight = fight_with("cleric", 2, *names)
    fight.use("Ann", "turn undead", pick="All", dice=[2, 3, 6, 6])
    assert [fight.has(name) for name in names] == [[], ["turned"], ["turned"], []]


def test_a_zombie_is_turned_before_a_ghoul_of_as_many_hit_dice():
    fight = fight_with("cleric", 1, "Ghoul", "Zombie")
    fight.use("Ann", "turn undead", pick="All", dice=[1, 2, 4, 5])
    assert (fight.has("Ghoul"), fight.has("Zombie")) == ([], ["turned"])


def test_a_second_turning_passes_over_those_already_turned():
    fight = fight_with("cleric", 3, "Skeleton", "Zombie")
    fight.use("Ann", "turn undead", pick="All", dice=[1, 1, 1, 1])
    assert (fight.has("Skeleton"), fight.has("Zombie")) == (["turned"], [])
    fight.use("Ann", "turn undead", "foes", dice=[1, 1])
    assert fight.has("Zombie") == ["turned"]


@pytest.mark.parametrize(
    ("score", "bonus"), [(3, -2), (4, -1), (8, -1), (9, 0), (12, 0), (13, 1), (17, 1), (18, 2)]
)
def test_dexterity_has_its_own_column_for_initiative(score, bonus):
    assert fight_with("fighter", 1, numbers=f"dex {score}")["Ann"].sheet.initiative == bonus


@pytest.mark.parametrize(("score", "in_six"), [(3, 1), (8, 1), (9, 2), (13, 3), (16, 4), (18, 5)])
def test_strength_gives_the_chance_to_force_a_door(score, in_six):
    fight = fight_with("fighter", 1, numbers=f"str {score}")
    tries = [fight.use("Ann", "open doors", dice=[face]) for face in range(1, 7)]
    passes = [said.events(events.Tested)[0].passed for said in tries]
    assert passes == [face <= in_six for face in range(1, 7)]


def test_each_hit_die_gives_at_least_one_hit_point():
    fight = Fight()
    fight.join("Ann", class_name="fighter", level=2, numbers="con 3", dice=[1, 8])
    assert fight["Ann"].hp == 1 + 5


def test_a_master_pickpocket_s_chance_over_100_absorbs_a_penalty():
    fight = fight_with("thief", 14)
    said = fight.check("Ann", "pick pockets", bonus=-25, dice=[99])
    assert said.events(events.Tested)[0].passed


@pytest.mark.parametrize("class_name", ["thief", "magic-user"])
def test_a_class_that_bears_no_shield_cannot_splinter_one(class_name):
    fight = fight_with(class_name, 1, "Orc")
    fight.attack("Orc", "Ann", "sword", damage="5", dice=[12])
    with pytest.raises(Refusal):
        fight.use("Ann", "splinter shield")


def test_turned_undead_cannot_attack_the_cleric():
    fight = fight_with("cleric", 2, "Skeleton")
    fight.use("Ann", "turn undead", "Skeleton", dice=[1, 1])
    with pytest.raises(Refusal):
        fight.attack("Skeleton", "Ann")


@pytest.mark.parametrize("damage", ["5", "25"])
def test_a_splintered_shield_cancels_one_hit_even_one_that_felled_its_bearer(damage):
    fight = fight_with("fighter", 1, "Orc")
    fight.attack("Orc", "Ann", "sword", damage=damage, dice=[12])
    fight.use("Ann", "splinter shield")
    assert (fight["Ann"].hp, fight.has("Ann")) == (20, ["splintered shield"])


def test_without_its_shield_the_bearer_is_easier_to_hit_and_cannot_splinter():
    fight = fight_with("fighter", 1, "Orc")
    fight.give("Ann", "splintered shield")
    fight.attack("Orc", "Ann", "sword", damage="5", dice=[11])
    with pytest.raises(Refusal, match="Splintered Shield"):
        fight.use("Ann", "splinter shield")
    assert fight["Ann"].hp == 15
    fight.lift("Ann", "splintered shield")
    fight.attack("Orc", "Ann", "sword", damage="5", dice=[12])
    fight.use("Ann", "splinter shield")
    assert fight["Ann"].hp == 15


def test_a_shield_is_no_help_against_damage_that_was_not_a_hit():
    fight = fight_with("fighter", 1)
    fight.damage("Ann", 5)
    with pytest.raises(Refusal):
        fight.use("Ann", "splinter shield")


@pytest.mark.parametrize(("picked", "die"), [("dagger", 4), ("sword", 8), ("short bow", 8)])
def test_a_back_stab_from_a_panel_uses_the_blade_that_was_picked(picked, die):
    fight = fight_with("thief", 1, "Orc", weapon="sword, dagger, short bow")
    now, ann = fight.encounter, fight["Ann"]
    keys = {arms.option.name: key for key, arms in arms_of(fight.context(), ann).items()}
    place = PanelId(now.number, now.turn_id, ann.id, keys[picked])
    tap = TapDeed(place, key_of("use Back-stab"), (fight["Orc"].id,))
    assert fight.do(tap, dice=[9, 3]).asked == [20, die]


def test_find_traps_is_a_search_for_one_who_is_no_thief():
    fight = Fight()
    fight.join("Ann", class_name="fighter", hp=8)
    fight.join("Bo", class_name="thief", hp=4)
    said = fight.check("Ann, Bo", "find traps", dice=[1, 11])
    assert said.asked == [6, 100]
    assert "Room Traps" in said.referees_text
    assert "Room Traps" not in fight.check("Ann", "find traps", vs=30, dice=[11]).referees_text


def test_a_check_says_that_its_skill_is_of_another_class():
    fight = Fight()
    fight.join("Ann", class_name="fighter", hp=8)
    (warned,) = fight.check("Ann", "open locks", dice=[11]).events(Warned)
    assert "Ann has no Open Locks skill" in warned.text
