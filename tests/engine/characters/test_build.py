"""Numbers are derived from what was chosen, and a passing effect never becomes permanent."""

import json
from random import Random

import pytest
from msgspec.structs import replace

from bot.engine.actions.actors.edit import EditActor
from bot.engine.actions.actors.sheet_options import Numbers
from bot.engine.actions.characters.level_up import LevelUp
from bot.engine.actions.encounters.export_file import export
from bot.engine.actions.encounters.import_file import read_export
from bot.engine.mechanics.core import derivation
from bot.engine.mechanics.core.derivation import Derivation, build_of
from bot.engine.model.abilities import Ability, SetHitPoints
from bot.engine.model.data import Scaled
from bot.engine.model.events import Edited
from bot.engine.model.rules import Condition
from bot.engine.model.state import ActiveCondition, Build
from bot.engine.refusal import Refusal
from tests.support.fight import Fight, Seeded
from tests.support.readings import health

HIT = 19
RING = """
name = "rings"
extends = "ose"
[conditions.mighty]
effects = [{ does = "set", number = "strength", amount = 18 }]
[conditions.nimble]
effects = [{ does = "add", number = "dexterity", amount = 4 }]
[conditions.heroic]
effects = [{ does = "add", number = "level", amount = 3 }]
[conditions.hardy]
levelled = true
strongest = true
effects = [
    { does = "add", number = "max hp", amount = { each = "5" } },
    { does = "add", number = "ac", amount = 1 },
]
"""


def fighter(level=1, dice=(6,), house=None, **options):
    fight = Fight(house=house)
    fight.join("Ann", class_name="fighter", level=level, dice=dice, **options)
    return fight


def strength(fight):
    return fight["Ann"].sheet.scores["strength"]


def reset(fight, what, **options):
    return fight.do(EditActor("Ann", reset=what), **options)


def touched(score, times):
    fight = fighter(dice=(), hp=20, numbers=f"STR {score}")
    fight.add("Shadow", hp=9)
    for _ in range(times):
        said = fight.attack("Shadow", "Ann", dice=[HIT, 1])
    return fight, said


def test_a_shadows_touch_lowers_strength_but_not_the_chosen_score():
    fight, said = touched(13, 2)
    assert (strength(fight), fight["Ann"].build.scores) == (11, {"strength": 13})
    assert "now 11" in said


def test_removing_sapped_gives_the_strength_back():
    fight, _ = touched(13, 2)
    assert "regains 2 Strength" in fight.lift("Ann", "sapped")
    assert strength(fight) == 13


def test_sapped_given_or_edited_by_hand_takes_strength_too():
    fight = fighter(numbers="STR 13")
    fight.give("Ann", "sapped", level=4)
    assert strength(fight) == 9
    fight.amend("Ann", "sapped", level=1)
    assert strength(fight) == 12


def test_a_score_typed_while_sapped_is_the_whole_one():
    fight, _ = touched(13, 1)
    fight.edit("Ann", numbers="STR 16")
    assert strength(fight) == 15
    fight.lift("Ann", "sapped")
    assert strength(fight) == 16


def test_one_sapped_of_all_strength_dies():
    assert "dead" not in touched(3, 2)[0].has("Ann")
    assert "dead" in touched(3, 3)[0].has("Ann")


def test_sapped_goes_into_the_next_encounter_and_still_wears_off():
    fight, _ = touched(13, 1)
    fight.end()
    fight.start(party=True)
    assert strength(fight) == 12
    fight.tick("9 turns")
    assert strength(fight) == 13


@pytest.fixture
def aided():
    fight = Fight("5e")
    fight.join("Ann", hp=20)
    fight.join("Bo", hp=20)
    return fight


@pytest.mark.parametrize("second_caster", ["Ann", "Bo"])
def test_a_weaker_aid_neither_replaces_nor_prolongs_a_stronger_and_outlasts_it(
    aided, second_caster
):
    aided.cast("Ann", "aid", "Ann", 4)
    aided.tick("4 hours")
    aided.cast(second_caster, "aid", "Ann", 2)
    assert health(aided) == (35, 35)
    aided.tick("5 hours")
    assert health(aided) == (25, 25)
    aided.tick("4 hours")
    assert health(aided) == (20, 20)


def test_hit_points_typed_under_aid_do_not_keep_it(aided):
    aided.cast("Bo", "aid", "Ann", 2)
    aided.edit("Ann", hp="22/25")
    aided.lift("Ann", "aided")
    assert health(aided) == (20, 20)


def test_aid_lifts_one_who_is_dying(aided):
    aided.damage("Ann", 20)
    aided.cast("Bo", "aid", "Ann", 2)
    assert health(aided) == (5, 25) and "dying" not in aided.has("Ann")


def test_a_monster_has_a_build_only_while_something_changes_its_numbers(aided):
    aided.add("Orc", hp=10, ac=12, numbers="Str 16")
    before = aided["Orc"]
    assert before.build is None
    aided.cast("Bo", "aid", "Orc", 2)
    aided.add("Orc")
    assert (health(aided, "Orc"), health(aided, "Orc 2")) == ((15, 15), (10, 10))
    aided.lift("Orc", "aided")
    assert aided["Orc"] == before


def test_a_typed_attack_bonus_stays_at_every_level_until_it_is_reset():
    fight = fighter(3, (), hp=20, bonus=2)
    for level in (4, 7, 3):
        fight.edit("Ann", level=level)
        assert (fight["Ann"].sheet.bonus, fight["Ann"].max_hp) == (2, 20)
    reset(fight, "attack")
    assert fight["Ann"].sheet.bonus == 0
    fight.edit("Ann", level=7)
    assert fight["Ann"].sheet.bonus == 5


def test_a_typed_save_stays_even_if_it_was_the_books():
    fight = fighter(dice=(), hp=8, numbers="D12")
    fight.edit("Ann", level=4)
    assert [fight["Ann"].sheet.scores[save] for save in ("death", "wands")] == [12, 11]
    reset(fight, "Death")
    assert fight["Ann"].sheet.scores["death"] == 10


def test_resetting_all_rolls_the_hit_dice_and_keeps_the_scores_and_wounds():
    fight = fighter(2, (), hp="17/20", ac=17, bonus=3, initiative="9", numbers="DEX 13, D2")
    reset(fight, "all", dice=[4, 5])
    assert fight["Ann"].build == Build("fighter", 2, rolls=(4, 5), scores={"dexterity": 13})
    assert (health(fight), fight["Ann"].sheet.ac) == ((6, 9), 11)
    assert not fight["Ann"].sheet.initiative_fixed


@pytest.mark.parametrize(
    ("numbers", "sides", "most"),
    [
        (Numbers(level=2), [8, 8], 6),
        (Numbers(level=4), [8, 8, 8, 8], 12),
        (Numbers(class_name="thief"), [4, 4, 4], 9),
        (Numbers(numbers="CON 18"), [8, 8, 8], 18),
    ],
)
def test_hit_points_that_are_reset_are_rolled_as_the_same_edit_leaves_it(numbers, sides, most):
    fight = fighter(3, (), hp="17/20")
    said = fight.do(EditActor("Ann", numbers=numbers, reset="hp"), dice=[3] * len(sides))
    assert (said.asked, health(fight)) == (sides, (most - 3, most))
    assert f"Hit points: {most}" in said


def test_resetting_what_was_not_typed_names_what_was():
    with pytest.raises(Refusal, match="Name AC or all"):
        reset(fighter(ac=15), "attack")


def test_hit_points_and_armour_follow_the_scores_and_wounds_stay():
    fight = fighter()
    fight.damage("Ann", 2)
    fight.edit("Ann", numbers="CON 16, DEX 16")
    assert (health(fight), fight["Ann"].sheet.ac) == ((6, 8), 12)
    fight.undo()
    assert (health(fight), fight["Ann"].sheet.ac) == ((4, 6), 10)


def test_a_levels_hit_die_is_rolled_once():
    fight = fighter(numbers="CON 13")
    assert "1d8 (3) + 1 for Constitution" in fight.edit("Ann", level=2, dice=[3])
    assert health(fight) == (11, 11)
    fight.edit("Ann", level=1)
    assert health(fight) == (7, 7)
    fight.edit("Ann", level=2)
    assert health(fight) == (11, 11)


@pytest.mark.parametrize(
    ("options", "after"),
    [
        ({"hp": "11"}, (8, 11)),
        ({"hp": "11/11"}, (11, 11)),
        ({"hp": "8"}, (5, 8)),
        ({"hp": "7"}, (5, 8)),
        ({"hp": "2"}, (2, 8)),
        ({"hp": "0"}, (0, 8)),
        ({"hp": "6", "level": 2}, (3, 6)),
    ],
)
def test_one_number_for_hp_keeps_a_characters_wounds(options, after):
    fight = fighter(dice=[8])
    fight.damage("Ann", 3)
    fight.edit("Ann", **options)
    assert health(fight) == after


def test_healing_by_hp_leaves_rolled_hit_points_derived():
    fight = fighter(dice=[8])
    fight.damage("Ann", 3)
    fight.edit("Ann", hp="8/8")
    fight.edit("Ann", numbers="CON 18")
    assert health(fight) == (11, 11)


def test_one_number_for_hp_sets_a_monsters():
    fight = Fight()
    fight.add("Orc", hp=8)
    fight.damage("Orc", 6)
    fight.edit("Orc", hp=7)
    assert health(fight, "Orc") == (7, 8)


@pytest.mark.parametrize(("options", "left"), [({"dice": [8, 7, 1]}, 15), ({"hp": 16}, 10)])
def test_drained_levels_come_back_with_the_same_hit_points(options, left):
    fight = fighter(3, **{"dice": ()} | options)
    fight.add("Wraith", hp=9)
    fight.attack("Wraith", "Ann", dice=[HIT, 1])
    assert (fight["Ann"].sheet.level, health(fight)) == (2, (left - 1, left))
    reset(fight, "drained levels")
    assert (fight["Ann"].sheet.level, health(fight)) == (3, (15, 16))


@pytest.mark.parametrize("way", ["reset", "level", "level up"])
def test_one_drained_to_1_hit_point_regains_only_the_maximum(way):
    fight = fighter(3, dice=[5, 5, 5])
    fight.add("Wraith", hp=9)
    fight.damage("Ann", 6)
    for _ in range(2):
        fight.attack("Wraith", "Ann", dice=[HIT, 1])
    assert health(fight) == (1, 5)
    if way == "reset":
        reset(fight, "drained levels")
    elif way == "level":
        fight.edit("Ann", level=3)
    else:
        for level in (2, 3):
            fight.do(LevelUp(fight["Ann"].id, level), pick="Level up")
    assert health(fight) == (1, 15)


def test_what_follows_from_a_changed_number_changes_with_it():
    fight = fighter(house=RING, numbers="STR 9, DEX 12")
    before = fight["Ann"]
    for condition in ("mighty", "nimble", "heroic"):
        fight.give("Ann", condition)
    sheet = fight["Ann"].sheet
    assert (sheet.scores["strength"], sheet.ac, sheet.level, sheet.bonus) == (18, 12, 4, 2)
    for condition in ("mighty", "nimble", "heroic"):
        fight.lift("Ann", condition)
    assert fight["Ann"] == before


@pytest.mark.parametrize("keys", ['number = "luck", amount = 1', 'number = "ac", amount = "1d4"'])
def test_a_rules_file_must_name_a_number_and_give_no_dice(keys):
    with pytest.raises(Refusal, match=r"conditions\.odd\.effects\[0\]"):
        Fight(house=f'{RING}[conditions.odd]\neffects = [{{ does = "add", {keys} }}]')


def test_a_slot_limit_that_was_typed_or_removed_outlasts_a_level():
    fight = Fight()
    fight.join("Ann", class_name="elf", level=3, hp=9)
    fight.counter("Ann", "level 1 spells", max=5)
    fight.counter("Ann", "level 2 spells", set="none")
    fight.edit("Ann", level=4)
    assert fight["Ann"].sheet.full_counters() == {"level 1 spells": 5}


def test_an_action_that_changes_nothing_they_come_from_derives_nothing(monkeypatch):
    fight = fighter()
    fight.add("Orc", hp=9)
    monkeypatch.setattr(derivation, "Derivation", None)
    fight.give("Ann", "prone")
    fight.attack("Ann", "Orc", "sword", dice=[HIT, HIT, 2])
    fight.tick()
    assert fight["Orc"].hp == 7


@pytest.mark.parametrize("seed", range(12))
def test_any_edits_and_conditions_leave_numbers_that_the_build_explains(seed):
    """So does a build inferred from them, as for an actor that format 2 stored."""
    random, dice, fight = Random(seed), Seeded(seed), fighter(house=RING, numbers="DEX 9")
    edits = [
        lambda: {"level": random.randint(1, 8)},
        lambda: {"class_name": random.choice(list(fight.book.classes))},
        lambda: {"numbers": f"{random.choice(['CON', 'DEX', 'D'])} {random.randint(3, 18)}"},
        lambda: {random.choice(["hp", "ac", "bonus"]): random.randint(10, 18)},
    ]
    for _ in range(15):
        fight.edit("Ann", dice=dice, **random.choice(edits)())
        own = fight["Ann"]
        borne = random.sample(["hardy", "nimble", "heroic"], random.randint(0, 2))
        for condition in borne:
            fight.give("Ann", condition)
        ann = fight["Ann"]
        stored = ann if "heroic" in borne else replace(ann, build=None)
        for build in (ann.build, build_of(fight.book, stored)):
            derived = Derivation(fight.book, ann, build)
            assert (derived.sheet, derived.max_hp) == (ann.sheet, ann.max_hp)
        for condition in borne:
            fight.lift("Ann", condition)
        ann = fight["Ann"]
        assert (ann.build, ann.sheet, ann.max_hp) == (own.build, own.sheet, own.max_hp)


def exported(fight):
    return json.loads(export(fight.encounter, []))


def imported(document):
    return next(iter(read_export(document).encounter.actors.values()))


def test_an_export_holds_the_numbers_in_force_and_an_import_keeps_them_derived():
    fight = fighter(house=RING, numbers="STR 9")
    fight.give("Ann", "mighty")
    fight.give("Ann", "hardy")
    (ann,) = exported(fight)["actors"]
    assert (ann["max_hp"], ann["sheet"]["ac"], ann["sheet"]["scores"]["strength"]) == (11, 11, 18)
    assert imported(exported(fight)).build == fight["Ann"].build


def test_a_number_that_another_tool_changed_in_an_export_wins_over_the_build():
    fight = fighter()
    document = exported(fight)
    document["actors"][0]["sheet"]["ac"] = 17
    ann = imported(document)
    assert (ann.sheet.ac, build_of(fight.book, ann).ac) == (17, 17)


def test_an_edit_tells_only_the_numbers_that_changed():
    (edited,) = fighter(numbers="STR 9").edit("Ann", numbers="CON 16, STR 9").events(Edited)
    assert edited.numbers == ("8/8 HP", "Constitution 16")


def test_a_changed_number_does_not_store_the_whole_sheet():
    fight = Fight()
    fight.join("Ann", class_name="cleric", level=4, hp=20, weapon="mace, sling")
    patch = fight.edit("Ann", ac=15).record.redo_patch
    assert set(patch.actors[fight["Ann"].id]) == {"sheet.ac", "build.ac"}


def test_an_aid_that_was_running_under_format_2_ends_cleanly_beside_a_new_one(aided):
    """That one raised the maximum itself, and lowers it again as it ends."""
    falls_back = Ability(when="ended", steps=(SetHitPoints(change_max=Scaled(each="-5")),))
    old = ActiveCondition("aided", 2, ends=9, custom=Condition("Aided", abilities=(falls_back,)))
    ann = replace(aided["Ann"], hp=30, max_hp=30, conditions=(old,), build=None)
    aided.encounter = replace(aided.encounter, actors=aided.encounter.actors | {ann.id: ann})
    aided.cast("Bo", "aid", "Ann", 2)
    aided.tick("1 hour")
    assert health(aided) == (25, 25)
    aided.lift("Ann", "aided")
    assert health(aided) == (20, 20)


def test_a_weapon_that_is_read_anew_is_told_though_its_words_are_the_same():
    fight = Fight()
    fight.join("Kit", weapon="AK-47 2d6 ranged")
    kit = fight["Kit"]
    misread = replace(kit.sheet, weapons=(replace(kit.sheet.weapons[0], bonus=-47),))
    stored = replace(kit, sheet=misread, build=None)
    fight.encounter = replace(fight.encounter, actors={kit.id: stored})
    assert "Kit: AK-47 (2d6, ranged)" in fight.edit("Kit", weapon="AK-47 2d6 ranged")
    assert "Kit: as before" in fight.edit("Kit", weapon="AK-47 2d6 ranged")


def test_a_routine_that_is_read_anew_is_told_too():
    fight = Fight()
    fight.add("Guard", hp=9, ac=11, attacks="AK-47 2d6 ranged")
    guard = fight["Guard"]
    misread = replace(guard.sheet, routines=((replace(guard.sheet.routines[0][0], bonus=-47),),))
    fight.encounter = replace(fight.encounter, actors={guard.id: replace(guard, sheet=misread)})
    for told in ("Guard: AK-47 (2d6, ranged)", "Guard: as before"):
        assert told in fight.edit("Guard", attacks="AK-47 2d6 ranged").referees_text
