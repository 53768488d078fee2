"""Attacks, saves and checks under each book, apart from conditions."""

import pytest

from bot.engine.model import events as ev
from bot.engine.model.viewer import REFEREE
from bot.engine.refusal import Question, Refusal
from tests.support.fight import STRANGER, Fight
from tests.support.refusals import refused


@pytest.mark.parametrize(
    ("bonus", "dice", "left"), [(2, [10, 4], 16), (2, [9], 20), (-30, [20, 4], 16), (30, [1], 20)]
)
def test_an_ose_attack_meets_ascending_armour_and_naturals_decide(ose, bonus, dice, left):
    assert "critical" not in ose.attack("Ann", "Gob", bonus=bonus, dice=dice)
    assert ose["Gob"].hp == left


def test_a_hit_deals_at_least_one(ose):
    assert "at least 1" in ose.attack("Ann", "Gob", damage="1d4-3", dice=[12, 1])
    assert ose["Gob"].hp == 19


@pytest.mark.parametrize(
    ("critical", "dice", "dealt"),
    [("maximum", [20], 9), ("doubled", [20, 2, 3], 6), ("none", [20, 2], 3)],
)
def test_a_critical_follows_the_books_rule(critical, dice, dealt):
    fight = Fight(house=f'name = "ours"\nextends = "striker"\ncritical = "{critical}"')
    fight.add("Gob", 2, hp=20, ac=30)
    fight.attack("Gob 1", "Gob 2", damage="1d8+1", dice=dice)
    assert fight["Gob 2"].hp == 20 - dealt


def test_a_striker_natural_20_is_a_critical_for_maximum_damage(striker):
    assert "critically hits Gob for 6" in striker.attack("Ann", "Gob", dice=[20])


@pytest.mark.parametrize("typed", ["6 [13]", "[13]", "13", "6"])
def test_armour_class_is_read_either_way_and_echoed_both(typed):
    assert "AC 6 [13]" in Fight().join("Ann", ac=typed)


def test_with_no_number_to_beat_the_referee_applies_the_damage_once(ose):
    ose.edit("Gob", ac="none")
    said = ose.attack("Ann", "Gob", dice=[15, 4])
    assert "Ann attacks Gob" in said and ose["Gob"].hp == 20
    ose.take_offer(said)
    with refused("That has been done"):
        ose.take_offer(said)
    assert ose["Gob"].hp == 16


def test_a_monster_makes_its_first_routine_and_stops_when_its_target_drops(ose):
    ose.edit("Gob", attacks="2 × claw 1d4, bite 1d8 or gore 2d6")
    assert ose.attack("Gob", "Ann", dice=[12, 4, 2, 12, 8]).asked == [20, 4, 20, 20, 8]
    assert ose.attack("Gob", "Ann", weapon="routine 2: gore", dice=[12, 2, 3]).asked == [20, 6, 6]
    assert ose.attack("Gob", "Ann", dice=[12, 4]).asked == [20, 4]
    assert ose.has("Ann") == ["dying"]


def test_weapons_are_found_however_they_are_spelled_and_unknown_ones_are_queried(ose):
    ose.edit("Ann", weapon="sword +1, Frostbrand (2d4[cold]) small, longbow")
    assert "d20 (11) + 1 = 12 · sword +1 damage 1d8 (8) + 1" in ose.attack(
        "Ann", "Gob", dice=[11, 8]
    )
    assert ose.attack("Ann", "Gob", weapon="FROSTBRAND", dice=[12, 1, 1]).asked == [20, 4, 4]
    assert "long bow" in ose.attack("Ann", "Gob", kind="bow", dice=[2])
    with refused("Did you mean sword"):
        ose.attack("Ann", "Gob", weapon="swrod", damage="1d8")


def test_damage_alone_keeps_the_kind_of_the_usual_weapon(ose):
    ose.edit("Ann", weapon="long bow")
    ose.give("Gob", "prone")
    assert "Disadvantage: Gob is Prone" in ose.attack("Ann", "Gob", damage="2d6", dice=[15, 3])


def test_an_ose_save_has_no_naturals(ose):
    assert "fails" in ose.save("Ann", "Death", 21, dice=[20])
    assert "passes" in ose.save("Ann", "poison", 3, bonus=2, dice=[1])


@pytest.mark.parametrize(
    ("score", "bonus", "face", "verdict"),
    [
        (12, 0, 12, "passes"),
        (12, 0, 13, "fails"),
        (12, 1, 13, "passes"),
        (25, 0, 20, "fails"),
        (3, -5, 1, "passes"),
    ],
)
def test_an_ose_check_rolls_under_the_score(ose, score, bonus, face, verdict):
    assert verdict in ose.check("Ann", "dex", score, bonus=bonus, dice=[face])


def test_advantage_keeps_the_lower_die_on_a_roll_under(ose):
    assert "passes" in ose.check("Ann", "Strength", 10, edge="advantage", dice=[15, 3])
    assert "fails" in ose.check("Ann", "2-in-6", edge="disadvantage", dice=[1, 3])


def test_advantage_never_stacks_and_one_disadvantage_cancels_it_all(striker):
    striker.give("Gob", "prone")
    striker.give("Gob", "stunned")
    assert striker.attack("Ann", "Gob", edge="advantage", dice=[2, 3]).asked == [20, 20]
    assert striker.attack("Ann", "Gob", edge="disadvantage", dice=[2]).asked == [20]


@pytest.mark.parametrize(
    ("score", "dice", "verdict"),
    [(7, [3, 4], "passes"), (7, [4, 4], "fails"), (2, [1, 1], "fails"), (12, [6, 6], "passes")],
)
def test_morale(ose, score, dice, verdict):
    ose.edit("Gob", numbers=f"morale {score}")
    assert verdict in ose.check("Gob", "morale", bonus=-1 if score == 12 else None, dice=dice)


def test_x_in_6(ose):
    assert ose.check(None, "2-in-6", dice=[2]).text.startswith("✅ The 2-in-6 check passes")
    assert "Ann fails" in ose.check(None, "2 in 6", by="Ann", dice=[3])


def test_saved_numbers_fill_in_vs_and_the_bonus(ose, striker):
    ose.edit("Ann", numbers="SV D12 W13 P14 B15 S16, STR: 9")
    striker.edit("Ann", numbers="Agility +3, Stealth -1")
    assert "needing 15" in ose.save(None, "breath", by="Ann", dice=[15])
    assert "needing 9 or less" in ose.check("Ann", "Strength", dice=[9])
    assert "d20 (7) + 3 = 10" in striker.save("Ann", "Agility", 10, dice=[7])
    assert "d20 (7) − 1 = 6" in striker.check("Ann", "stealth", 10, dice=[7])


def test_with_no_number_there_is_no_verdict(ose):
    assert ose.save("Ann", "Wands", dice=[7]).text == "🎲 Ann's Wands save · d20 (7)"


def test_a_roll_needs_no_encounter():
    fight = Fight(start=False)
    assert "The Death save passes" in fight.save(None, "Death", 10, by=STRANGER, dice=[10])
    assert not fight.encounter.open


def test_a_near_miss_of_a_known_skill_is_queried_and_any_other_skill_is_rolled(striker, ose):
    with pytest.raises(Question, match="Did you mean Agility"):
        striker.check("Ann", "agilty", 10)
    assert "Agility" in striker.check("Ann", "agilty", pick="Agility", dice=[5])
    assert "Stealth check" in striker.check("Ann", "stealth", dice=[5])
    with refused("Did you mean Breath?"):
        ose.save("Ann", "breth")


def test_a_near_miss_of_a_skill_on_a_sheet_is_queried(striker):
    striker.edit("Ann", numbers="Persuasion +3, Knowledge (law) +2")
    with pytest.raises(Question, match="Did you mean Persuasion"):
        striker.check("Ann", "persuasoin", 10)
    assert "(5) + 3 = 8" in striker.check("Ann", "persuasoin", pick="Persuasion", dice=[5])
    assert "Knowledge (War) check" in striker.check("Ann", "Knowledge (war)", dice=[5])


def test_a_near_miss_gives_away_no_skill_of_a_monster(striker):
    striker.add("Spy", hp=5, numbers="Persuasion +3")
    assert "Persuasoin check" in striker.check("Ann", "persuasoin", by="Ann", dice=[5])


def test_real_dice_count_and_are_shown_and_are_the_referees_alone(ose):
    ose.give("Gob", "prone")
    assert "d20 (12), real dice" in ose.attack("Ann", "Gob", rolled=12, dice=[3])
    with refused("Only the encounter's referee can use rolled"):
        ose.save("Ann", "Death", rolled=20, by="Ann")
    with refused("1 to 20"):
        ose.save("Ann", "Death", rolled=21)


def test_a_spell_rolls_its_damage_once_and_each_save(ose):
    ose.add("Imp", 3, hp=10, numbers="B15")
    ose.edit("Imp 3", weak="fire")
    ose.save(
        "Imp 1-3",
        "Breath",
        damage="2d6 fire",
        half=True,
        on_fail="prone",
        by="Ann",
        dice=[3, 4, 14, 15, 20],
    )
    assert [(ose[f"Imp {n}"].hp, ose.has(f"Imp {n}")) for n in (1, 2, 3)] == [
        (3, ["prone"]),
        (7, []),
        (3, []),
    ]


def test_a_spell_needs_a_number_for_everyone(ose):
    with refused("Gob's Breath save has no number to beat"):
        ose.save("Gob", "Breath", damage="3")


def test_the_dead_in_a_range_are_passed_over(ose):
    ose.add("Imp", 2, hp=1)
    ose.damage("Imp 1", 1)
    assert "Imp 1 cannot roll that: Dead" in ose.save("Imp 1-2", "Death", 10, dice=[10])
    with refused("Imp 1 is Dead"):
        ose.attack("Ann", "Imp 1")


@pytest.mark.parametrize(
    ("sheet", "left"),
    [
        ({"resist": "fire"}, 16),
        ({"immune": "Fire"}, 18),
        ({"weak": "cold, fire"}, 8),
        ({"resist": "fire", "weak": "fire"}, 13),
    ],
)
def test_damage_types_touch_only_their_own_part(ose, sheet, left):
    ose.edit("Gob", **sheet)
    ose.damage("Gob", "1d6 fire + 2 acid", dice=[5])
    assert ose["Gob"].hp == left


def test_a_negative_amount_names_the_other_command(ose):
    with refused("use /heal"):
        ose.damage("Gob", -3)
    with refused("use /damage"):
        ose.heal("Gob", "–1d4")


@pytest.mark.parametrize("rules", ["striker", "ose", "5e"])
@pytest.mark.parametrize("damage", [1, 8])
def test_a_character_at_zero_who_is_no_longer_dead_is_dying(rules, damage):
    fight = Fight(rules)
    fight.join("Ann", hp=8)
    fight.damage("Ann", damage)
    fight.give("Ann", "dead")
    fight.lift("Ann", "dead")
    assert ("dying" in fight.has("Ann")) == (damage == 8)


def test_healing_stops_at_the_maximum_and_ends_dying_but_not_death(striker):
    striker.damage("all", 99)
    assert striker.has("Ann") == ["dying", "prone"]
    with refused("Ann is Incapacitated"):
        striker.heal("Ann", 1, by="Ann")
    striker.heal("Ann", 99)
    assert (striker["Ann"].hp, striker.has("Ann")) == (20, ["prone"])
    with refused("Gob is Dead"):
        striker.heal("Gob", 1)
    striker.edit("Gob", hp=3)
    assert striker.has("Gob") == []


@pytest.mark.parametrize("targets", ["Tramp", "Tramp, Ann"])
def test_one_with_no_hit_points_is_healed_alone_as_in_company(striker, targets):
    striker.add("Tramp")
    striker.give("Tramp", "dying")
    assert "healed for 2" in striker.heal(targets, 2)
    assert (striker["Tramp"].hp, striker.has("Tramp")) == (None, ["prone"])
    with refused("Tramp has no hit points"):
        striker.heal("Tramp", 2, temp=True)


def test_the_larger_grant_of_temporary_hit_points_stands(ose):
    ose.heal("Ann", 6, temp=True)
    ose.heal("Ann", 2, temp=True)
    ose.damage("Ann", 8)
    assert (ose["Ann"].hp, ose["Ann"].temp) == (18, 0)


def test_a_made_up_condition_changes_rolls(ose):
    ose.custom("Ann", "Blessed", attack=1, advantage="saves", ac=2)
    assert "+1: Ann is Blessed" in ose.attack("Ann", "Gob", dice=[11, 1])
    assert "misses" in ose.attack("Gob", "Ann", dice=[13])
    assert "passes" in ose.save("Ann", "Death", 10, dice=[3, 15])
    assert "Blessed" not in ose.check("Ann", "Strength", 10, dice=[3])


def test_a_weapon_with_its_own_dice_needs_no_introduction(ose):
    assert "chair damage 1d4 (3)" in ose.attack("Ann", "Gob", weapon="chair 1d4", dice=[12, 3])


def test_a_signed_amount_each_round_is_queried_and_a_plain_one_is_echoed(ose):
    with refused("heal 2 for healing"):
        ose.custom("Ann", "Regrowth", each_round="+2")
    assert "heals 2 each round" in ose.custom("Ann", "Regrowth", each_round="heal 2")


@pytest.mark.parametrize("label", ["x-in-6", "2-in-6", "surprise 2-in-6"])
def test_a_chance_in_a_label_is_no_subtraction(ose, label):
    (rolled,) = ose.roll(f"1d6 {label}", dice=[4]).record.events()
    assert (rolled.total, rolled.label) == (4, label)


@pytest.mark.parametrize(
    ("defence", "typed", "taken"),
    [
        ({"resist": "magic fire"}, "8 magic fire", 4),
        ({"resist": "magic fire"}, "8 fire", 8),
        ({"immune": "fire"}, "8 magic fire", 0),
        ({"immune": "nonmagical fire"}, "8 magical fire", 8),
    ],
)
def test_magic_among_a_types_words_counts(ose, defence, typed, taken):
    ose.edit("Gob", **defence)
    ose.damage("Gob", typed)
    assert ose["Gob"].hp == 20 - taken


@pytest.mark.parametrize(
    ("skill", "number"), [("Perception (hearing)", 3), ("Stealth: urban", 5), ("Piloting (sea)", 0)]
)
def test_a_narrowed_skill_keeps_its_bonus(striker, skill, number):
    striker.edit("Ann", numbers="Perception +3, Stealth +5")
    for roll in (striker.check, striker.save):
        assert roll("Ann", skill, 10, dice=[8]).events(ev.Tested)[0].roll.bonus == number


@pytest.mark.parametrize(
    ("typed", "level"), [("poison mishap", 2), ("mishap(poison-3)", 3), ("mishap(injury-11)", 11)]
)
def test_a_mishap_is_a_d12_however_it_is_written(striker, typed, level):
    striker.give("Ann", "poisoned 2")
    said = striker.check("Ann", typed, dice=[5])
    assert (said.asked, said.events(ev.Tested)[0].roll.vs) == ([12], level)
    with pytest.raises(Refusal, match="no save"):
        striker.save("Ann", typed)


def test_a_mishap_does_not_drop_a_bonus_in_silence(striker):
    with refused("takes no bonus"):
        striker.check("Ann", "mishap(poison-3)", bonus=2)


@pytest.mark.parametrize("typed", ["mishap(poison-3)", "2-in-6"])
def test_a_mishap_or_a_chance_does_not_become_an_opposed_skill(striker, typed):
    with refused("Leave against out"):
        striker.check("Ann", typed, against="Gob")


def test_one_who_risks_two_mishaps_is_asked_which(striker):
    striker.give("Ann", "poisoned 2")
    striker.give("Ann", "confused 4")
    said = striker.check("Ann", "mishap", dice=[5], pick="insanity")
    assert said.events(ev.Tested)[0].roll.vs == 4


def test_part_of_a_name_means_the_rollers_own_skill():
    fight = Fight()
    for name, kind in (("Tia", "thief"), ("Pip", "halfling"), ("Ann", "fighter")):
        fight.join(name, class_name=kind, hp=8)
    assert "Hide in Shadows" in fight.check("Tia", "hide", dice=[5]).told(REFEREE)
    assert "Hide in Shadows" in fight.check(None, "hide", by="Tia")
    with pytest.raises(Question) as asked:
        fight.check("Pip", "hide")
    assert {label for _, label in asked.value.choices} == {"Hide in Dungeons", "Hide in Woods"}
    with refused("no check called"):
        fight.check("Ann", "hide")


@pytest.mark.parametrize(
    ("typed", "skill"),
    [
        ("Search for traps", "Room Traps"),
        ("Search for doors", "Secret Doors"),
        ("Find or remove a trap", "Treasure Traps"),
        ("Force a door", "Open Doors"),
        ("open door", "Open Doors"),
        ("Open a lock", "Open Locks"),
        ("open lock", "Open Locks"),
        ("pick pocket", "Pick Pockets"),
    ],
)
def test_a_skill_is_found_by_its_button_or_in_the_singular(typed, skill):
    fight = Fight()
    fight.join("Tia", class_name="thief", hp=8)
    assert skill in fight.check("Tia", typed, dice=[1]).told(REFEREE)


def test_a_contest_that_is_out_of_reach_shows_no_number_below_one(ose):
    ose.join("Hulda", hp=8, numbers="strength 18")
    ose.join("Wim", hp=8, numbers="strength 8")
    said = ose.check("Wim", "strength", against="Hulda", dice=[4, 5])
    assert "with no chance by its score" in said and "needing -" not in said


def test_temporary_hit_points_go_first(striker):
    striker.damage("Ann", 5)
    striker.heal("Ann", 6, temp=True)
    assert "15/20 HP + 4 temporary" in striker.damage("Ann", 2)
