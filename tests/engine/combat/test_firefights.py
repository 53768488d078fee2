"""Striker's guns, cover and counters, and opposed checks in each book."""

import pytest

from bot.engine.actions.characters.save_ability import SaveAbility
from bot.engine.actions.controls.open_panel import OpenPanel
from bot.engine.actions.gear.add import AddGear
from bot.engine.actions.rolls.check import Check
from bot.engine.actions.rolls.rollers import Circumstances
from bot.engine.actions.rolls.stakes import Stakes
from bot.engine.model import events as ev
from bot.engine.model.events import Warned
from bot.engine.refusal import Question, Refusal
from bot.engine.views.panels import PanelId
from tests.support.fight import Fight
from tests.support.readings import bonus, edge
from tests.support.refusals import is_forbidden


def winner(said):
    return said.events(ev.Acted)[0].who.name


def test_a_gun_spends_ammo_until_it_is_reloaded(striker):
    striker.counter("Ann", "ammo", max=1)
    assert striker.attack("Ann", "Gob", "rifle", dice=[12, 9]).asked == [20, 12]
    with pytest.raises(Refusal, match="ammo"):
        striker.attack("Ann", "Gob", "rifle")
    striker.use("Ann", "reload")
    assert (striker["Ann"].counters, striker["Gob"].hp) == ({"ammo": 1}, 11)


@pytest.mark.parametrize("distance", [None, "5", "30"])
def test_gunmen_with_no_ammo_are_said_to_be_out_of_it_at_any_distance(distance):
    fight = Fight("striker")
    fight.join("Ann", hp=20, ac=12)
    fight.add("Guard", count=2, hp=9, ac=12, attacks="carbine", distance=distance)
    fight.counter("guards", "ammo", set="0")
    assert "out of ammo" in fight.attack("guards", "party")


@pytest.mark.parametrize("carried", [False, True])
@pytest.mark.parametrize("bomb", ["grenade", "frag grenade 3d6", "molotov 2d4"])
def test_gunmen_with_no_ammo_draw_a_dagger_and_keep_their_grenades(bomb, carried):
    fight = Fight("striker")
    fight.join("Ann", hp=20, ac=12)
    fight.add("Guard", count=2, hp=9, ac=12, weapon=f"rifle, {bomb}, dagger")
    for name in ("Guard 1", "Guard 2") * carried:
        fight.do(AddGear(bomb, name))
    fight.counter("guards", "ammo", set="0")
    assert fight.attack("guards", "party", dice=[19, 1, 19, 1]).text.count("dagger damage") == 2


def test_a_cure_is_not_spent_on_a_group_of_whom_none_can_be_healed():
    fight = Fight("striker")
    for name in ("Ann", "Bo"):
        fight.join(name, hp=20, ac=12)
    fight.damage("party", 5)
    fight.give("party", "poisoned")
    fight.do(SaveAbility("Stim", heal="2", uses=3), by="Ann")
    with pytest.raises(Refusal, match=r"None of them can be healed: .*Poisoned"):
        fight.use("Ann", "stim", "Ann, Bo", by="Ann")
    fight.join("Cy", hp=20, ac=12)
    fight.use("Ann", "stim", "party", by="Ann")
    assert fight["Ann"].counters == {"stim": 2}


def test_a_cure_with_a_note_asks_before_it_is_spent_on_one_who_cannot_be_healed(striker):
    striker.damage("Ann", 5)
    striker.give("Ann", "poisoned")
    striker.do(SaveAbility("Stim", heal="2", note="Ends poison", uses=3), by="Ann")
    hurt = striker["Ann"].hp
    with pytest.raises(Question, match="Ann cannot be healed: Ann is Poisoned"):
        striker.use("Ann", "stim", "Ann", by="Ann")
    assert "Ends poison" in striker.use("Ann", "stim", "Ann", by="Ann", pick="Use it")
    assert (striker["Ann"].hp, striker["Ann"].counters) == (hurt, {"stim": 2})


def test_guns_are_not_lent_to_the_dungeon(ose):
    assert "rifle" not in ose.book.weapons


@pytest.mark.parametrize("has_places", [False, True])
@pytest.mark.parametrize("rules", ["striker", "5e"])
def test_a_move_ends_cover(rules, has_places):
    fight = Fight(rules)
    fight.join("Ann", hp=20, ac=12)
    fight.add("Gob", hp=20, ac=12, distance="60" if has_places else None)
    fight.give("Ann", "cover")
    fight.give("Ann", "total cover")
    assert len(fight["Ann"].conditions) == 1
    fight.act("Ann", "move", "Gob")
    assert not fight["Ann"].conditions


def test_a_weapon_that_is_taken_for_melee_is_named_by_every_route(striker):
    assert striker.do(AddGear("zapper 2d6", "Ann")).events(Warned)
    assert not striker.attack("Ann", "Gob", "zapper", dice=[2]).events(Warned)
    assert striker.attack("Ann", "Gob", "fizzer 1d6", dice=[2]).events(Warned)
    assert not striker.attack("Ann", "Gob", "fizzer 1d6 melee", dice=[2]).events(Warned)
    assert "for a melee" in striker.paste("Drone\nAC 12, HP 9, Att 1 × buzzer (1d6)").referees_text


def test_cover_hinders_missiles_and_only_the_last_counts(striker):
    striker.use("Gob", "take cover")
    assert bonus(striker.attack("Ann", "Gob", "pistol", dice=[2])) == -2
    striker.give("Gob", "heavy cover")
    assert bonus(striker.attack("Ann", "Gob", "pistol", dice=[2])) == -5
    assert bonus(striker.attack("Ann", "Gob", dice=[2])) == 0
    assert bonus(striker.save("Gob", "Agility", dice=[2])) == 5
    striker.give("Gob", "full cover")
    assert is_forbidden(striker.attack, "Ann", "Gob", "pistol")
    assert is_forbidden(striker.attack, "Gob", "Ann", "pistol")


def test_aiming_is_good_for_one_shot(striker):
    striker.use("Ann", "aim")
    striker.attack("Ann", "Gob", "pistol", dice=[2, 3])
    assert edge(striker.attack, "Ann", "Gob", "pistol") == "plain"


@pytest.mark.parametrize(("long", "short"), [("Energy Points", "ep"), ("focus points", "fp")])
def test_a_counter_is_the_same_under_its_long_name(striker, long, short):
    striker.counter("Ann", long, set="3", max=5)
    striker.counter("Ann", short, change="-1")
    assert striker["Ann"].counters == {short: 2}
    striker.give("Ann", "poisoned")
    assert is_forbidden(striker.counter, "Ann", long, change="+1")


@pytest.mark.parametrize(
    ("actor", "other", "dice", "won"),
    [
        ("Ann", "Gob", [11, 12], "Ann"),
        ("Ann", "Gob", [10, 12], "Gob"),
        ("Gob", "Ann", [10, 12], "Ann"),
        ("Gob", "Ann", [10, 13], "Gob"),
    ],
)
def test_the_higher_total_wins_and_the_challenger_loses_a_tie(striker, actor, other, dice, won):
    striker.edit("Ann", numbers="Strength +2")
    assert winner(striker.check(actor, "Strength", against=other, dice=dice)) == won


def test_each_side_rolls_its_own_skill_with_its_own_conditions_and_may_be_rerolled(striker):
    striker.give("Gob", "dazed")
    said = striker.check("Ann", "Agility", against="Gob", their_skill="Perception", dice=[9, 18, 8])
    assert [test.skill for test in said.events(ev.Tested)] == ["Agility", "Perception"]
    assert winner(said) == "Ann"
    assert winner(striker.reroll(said, 0, dice=[2])) == "Gob"


def test_one_who_cannot_roll_loses(ose):
    ose.edit("Ann, Gob", numbers="STR 10")
    ose.give("Gob", "helpless")
    assert winner(ose.check("Ann", "STR", against="Gob")) == "Ann"


@pytest.mark.parametrize(("theirs", "won"), [(5, "Gob"), (6, "Ann")])
def test_rolling_under_the_greater_margin_wins(ose, theirs, won):
    ose.edit("Ann", numbers="STR 15")
    with pytest.raises(Refusal, match="Gob has no Strength"):
        ose.check("Ann", "STR", against="Gob")
    ose.edit("Gob", numbers="STR 10")
    assert winner(ose.check("Ann", "STR", against="Gob", dice=[10, theirs])) == won


def test_the_book_says_what_opposes_a_skill(fifth):
    said = fifth.check("Ann", "Stealth", against="Gob", dice=[9, 9])
    assert [test.skill for test in said.events(ev.Tested)] == ["Stealth", "Perception"]
    with pytest.raises(Refusal, match="itself"):
        fifth.check("Ann", "Stealth", against="Ann")
    with pytest.raises(Refusal, match="against"):
        fifth.check("Ann", "Stealth", their_skill="Insight")


@pytest.mark.parametrize(
    ("name", "plus"),
    [("AK-47", 0), ("rpg-7", 0), ("RPG-2", 0), ("AK-47 +1", 1), ("sword-1", -1), ("sword -1", -1)],
)
@pytest.mark.parametrize("option", ["weapon", "attacks"])
def test_a_model_number_is_no_penalty(striker, option, name, plus):
    striker.join("Cy", hp="9", bonus=2, **{option: f"{name} 2d6 ranged"})
    assert bonus(striker.attack("Cy", "Gob", dice=[2])) == 2 + plus
    assert bonus(striker.attack("Cy", "Gob", name.lower(), dice=[2])) == 2 + plus


@pytest.mark.parametrize(
    ("typed", "kind", "warns"),
    [
        ("minigun 3d6", "ranged", False),
        ("laser sword 1d8", "melee", False),
        ("pistol whip 1d4", "melee", False),
        ("knife", "melee", False),
        ("Uzi 2d4", "melee", True),
        ("Uzi 2d4 ranged", "ranged", False),
        ("Old Faithful 2d4 melee", "melee", False),
    ],
)
def test_a_weapons_kind_is_never_guessed_in_silence(striker, typed, kind, warns):
    said = striker.join("Cy", hp="9", weapon=typed)
    assert (striker["Cy"].sheet.weapons[0].kind, bool(said.events(ev.Warned))) == (kind, warns)


@pytest.mark.parametrize(
    ("rules", "condition"),
    [("striker", "heavy cover"), ("striker", "aiming"), ("5e", "half cover")],
)
def test_cover_and_aim_do_not_outlast_their_fight(rules, condition):
    fight = Fight(rules)
    fight.join("Ann", hp=20, ac=12)
    fight.give("Ann", condition)
    fight.end()
    fight.start(party=True)
    assert not fight["Ann"].conditions


@pytest.mark.parametrize("covered", ["Ann", "Gob"])
def test_full_cover_refuses_a_saved_shot(striker, covered):
    striker.do(SaveAbility("Burst", kind="ranged", stakes=Stakes(damage="3d4"), note="Loud"))
    striker.give(covered, "full cover")
    with pytest.raises(Refusal, match=f"Ann cannot use Burst: {covered} has Full Cover"):
        striker.use("Ann", "Burst", "Gob")
    striker.act(covered, "move")
    assert striker.use("Ann", "Burst", "Gob", dice=[2]).asked == [20]


@pytest.mark.parametrize(("sense", "rolls"), [("hearing", [20, 20]), (None, [])])
def test_stealth_is_opposed_by_the_sense_of_whoever_perceives(striker, sense, rolls):
    striker.give("Ann", "blinded")
    check = Check("Stealth", "Gob", circumstances=Circumstances(sense=sense), against="Ann")
    said = striker.do(check, dice=[15, 3][: len(rolls)])
    assert (said.asked, winner(said)) == (rolls, "Ann" if sense else "Gob")


def test_a_grenade_is_not_used_up_for_nothing(striker):
    striker.do(AddGear("2 grenades", "Ann"))
    with pytest.raises(Refusal, match="/attack weapon:grenade"):
        striker.use("Ann", "grenade")


def test_a_target_for_whom_no_grenade_is_left_is_named(striker):
    striker.add("Cop", hp=20, ac=12)
    striker.do(AddGear("1 grenade", "Ann"))
    said = striker.attack("Ann", "Gob, Cop", "grenade", dice=[2])
    (left_out,) = said.events(ev.Prevented)
    assert (left_out.who.name, left_out.reasons[0].label) == ("Cop", "out of grenades")
    assert len(said.events(ev.Attacked)) == 1


def test_a_saved_attack_is_summed_up_with_what_follows_a_hit(striker):
    stakes = Stakes(on_fail="Prone", damage="1d4")
    saved = striker.do(SaveAbility("Bolas", "Agility", 12, stakes, kind="thrown"))
    assert "1d4 damage, and on a hit save vs Agility 12 or Prone" in saved.text


@pytest.mark.parametrize(("weapon", "missile"), [("long bow", "arrow"), ("crossbow", "bolt")])
def test_a_bow_spends_what_it_shoots(striker, weapon, missile):
    striker.do(AddGear(f"{weapon}, 1 {missile}", "Ann"))
    striker.attack("Ann", "Gob", weapon, dice=[2])
    with pytest.raises(Refusal, match=f"out of {missile}s"):
        striker.attack("Ann", "Gob", weapon)


@pytest.mark.parametrize(("weapons", "feet"), [("rifle", "60"), ("rifle, dagger", "20")])
def test_a_shooter_in_full_cover_is_told_that_its_cover_is_why(weapons, feet):
    fight = Fight("striker")
    fight.join("Ann", hp=20, ac=12, weapon=weapons)
    fight.add("Gob", hp=20, ac=12, distance=feet)
    fight.give("Ann", "full cover")
    with pytest.raises(Refusal, match=r"^Ann cannot make that attack: Ann has Full Cover\. To"):
        fight.attack("Ann", "Gob")


def test_a_printed_save_is_not_rolled_as_a_check(striker):
    with pytest.raises(Refusal, match="/save rolls it"):
        striker.check("Ann", "sv(Agility)")
    with pytest.raises(Refusal, match="/check rolls it"):
        striker.save("Ann", "chk(Agility)")
    assert striker.check("Ann", "chk(Agility)", dice=[9]).asked == [20]


@pytest.mark.parametrize("distance", [None, "20", "90"])
def test_all_attack_leaves_a_gunner_in_its_full_cover(distance):
    fight = Fight("striker")
    fight.join("Ann", hp=20, ac=12)
    fight.add("Gunner", hp=20, ac=12, attacks="rifle 1d12", distance=distance)
    fight.give("Gunner", "full cover")
    assert "Gunner cannot attack" in fight.all_attack("Gunner")
    assert fight.has("Gunner") == ["full cover"]


def test_a_gunner_in_full_cover_strikes_an_enemy_who_is_upon_it():
    fight = Fight("striker")
    fight.join("Ann", hp=20, ac=12)
    fight.add("Gunner", hp=20, ac=12, attacks="rifle 1d12", distance="5")
    fight.give("Gunner", "full cover")
    assert "Gunner hits Ann for 2" in fight.all_attack("Gunner", dice=[15, 2])


def test_a_group_reloads_without_those_who_are_full_or_have_no_magazine():
    fight = Fight("striker")
    fight.add("Marine", 3, hp=9, ac=12, attacks="carbine")
    fight.counter("marines", "ammo", max=6)
    fight.counter("Marine 1, 3", "ammo", set="0")
    fight.counter("Marine 1", "magazines", set="0", max=2)
    (warned,) = fight.use("marines", "reload").events(Warned)
    assert warned.text == "Left out: Marine 1 (out of magazines) and Marine 2 (full ammo)."
    assert [fight[f"Marine {n}"].counters["ammo"] for n in (1, 2, 3)] == [0, 6, 6]
    with pytest.raises(Refusal, match="magazines"):
        fight.use("marines", "reload")


@pytest.mark.parametrize(("gun", "named"), [("smg", "an smg"), ("rifle", "a rifle")])
def test_a_gun_has_the_article_that_is_spoken(gun, named):
    fight = Fight("striker")
    fight.join("Ann", hp=20, ac=12)
    assert named in fight.do(AddGear(gun), by="Ann")


def test_a_natural_1_misses_with_no_number_to_beat(striker):
    striker.add("Blur", hp=20)
    said = striker.attack("Ann", "Blur", dice=[1])
    assert [each.result for each in said.events(ev.Attacked)] == ["miss"]
    assert not said.events(ev.Offered)


def test_blows_that_a_condition_bars_in_mid_routine_are_explained_once(striker):
    striker.add("Xeno", hp=30, ac=12, attacks="tendril 1d4 + Grappled, 2 × greatsword 1d10")
    said = striker.attack("Xeno", "Gob", dice=[19, 1])
    assert said.asked == [20, 4] and len(said.events(ev.Prevented)) == 1
    assert "Xeno cannot make every attack: Grappled" in said


def test_a_creature_that_grabs_goes_on_fighting_with_its_body(striker):
    attacks = "tendril 1d4 + Grappled, mandibles 1d6, stinger 1d4"
    striker.add("Xeno", hp=30, ac=12, attacks=attacks)
    for _ in range(2):
        said = striker.attack("Xeno", "Gob", dice=[19, 1] * 3)
        assert said.asked == [20, 4, 20, 6, 20, 4]


@pytest.mark.parametrize("weapon", ["sword", "knife 1d4+1", "machete 1d8"])
def test_a_thrown_melee_weapon_carries_as_far_as_a_dagger(weapon):
    fight = Fight("striker")
    fight.join("Ann", hp=20, ac=12, weapon=weapon)
    fight.add("Merc", hp=9, ac=12, distance="200")
    with pytest.raises(Refusal, match="carries 30 ft"):
        fight.attack("Ann", "Merc", kind="thrown")


def empty_guards(**options):
    fight = Fight("striker")
    fight.join("Ann", hp=20, ac=12)
    fight.add("Guard", 2, hp=9, ac=12, attacks="carbine or baton 1d4", **options)
    fight.counter("guards", "ammo", max=6, set="0")
    return fight


@pytest.mark.parametrize("distance", [None, "60"])
def test_all_attack_reloads_an_empty_gun_and_can_be_rerolled_and_undone(distance):
    fight = empty_guards(distance=distance)
    fight.counter("Guard 1", "magazines", set="1")
    before = fight["Guard 1"]
    said = fight.all_attack("Guard 1", dice=[2, 2])
    assert "Guard 1–2 reload\n" in said and "ammo" not in said
    fight.reroll(said, 0, dice=[3])
    assert fight["Guard 1"].counters == {"ammo": 5, "magazines": 0}
    assert fight["Guard 2"].counters == {"ammo": 5}
    fight.undo()
    fight.undo()
    assert fight["Guard 1"] == before


def test_one_with_no_magazine_left_turns_to_another_weapon():
    fight = empty_guards()
    fight.counter("Guard 1", "magazines", set="0")
    said = fight.all_attack("Guard 1", dice=[2, 2])
    assert [each.weapon for each in said.events(ev.Attacked)] == ["baton", "carbine"]


@pytest.mark.parametrize(("condition", "dice"), [("incapacitated", [2]), ("confused", [1, 2])])
def test_one_who_cannot_go_on_to_shoot_does_not_reload(condition, dice):
    fight = empty_guards()
    fight.give("Guard 1", condition)
    assert "Guard 2 reloads" in fight.all_attack("Guard 1", dice=dice)
    assert fight["Guard 1"].counters == {"ammo": 0}


def test_a_groups_attack_spends_no_characters_magazine():
    fight = empty_guards()
    fight.join("Bo", hp=20, ac=12, weapon="pistol")
    fight.counter("Bo", "ammo", max=6, set="0")
    assert "Bo cannot attack: out of ammo" in fight.attack("party", "guards", dice=[2])


def test_a_burst_that_empties_the_gun_says_so(striker):
    striker.add("Merc", hp=20, ac=12, attacks="3 × smg")
    striker.counter("Merc", "ammo", set="2")
    said = striker.attack("Merc", "Ann", dice=[2, 2])
    assert "Merc cannot make every attack: out of ammo" in said


@pytest.mark.parametrize(
    ("numbers", "options", "left"),
    [
        ({"attacks": "rifle"}, {"damage": "2d6"}, 1),
        ({"damage": "1d8"}, {"kind": "ranged"}, 1),
        ({"damage": "1d8"}, {"kind": "thrown"}, 2),
        ({"attacks": "rifle"}, {"damage": "2d6", "kind": "melee"}, 2),
        ({"attacks": "crossbow"}, {"damage": "2d6"}, 2),
    ],
)
def test_a_shot_with_no_named_gun_spends_ammo(striker, numbers, options, left):
    striker.add("Merc", hp=20, ac=12, **numbers)
    striker.counter("Merc", "ammo", set="2")
    striker.attack("Merc", "Ann", dice=[2], **options)
    assert striker["Merc"].counters == {"ammo": left}


def test_dice_that_were_given_with_no_weapon_count_for_any_kind_of_attack(striker):
    striker.add("Punk", hp=20, ac=12, damage="1d10")
    assert striker.attack("Punk", "Ann", kind="ranged", dice=[19, 9]).asked == [20, 10]


def test_a_failed_save_can_bring_several_conditions(striker):
    striker.save(
        "Ann", "Health", 12, on_fail="Blinded, Dulled and Poisoned 2", duration="2", dice=[3]
    )
    given = [(each.name, each.level, each.ends) for each in striker["Ann"].conditions]
    assert given == [("blinded", 1, 2), ("dulled", 1, 2), ("poisoned", 2, 2)]
    with pytest.raises(Refusal, match="after its name"):
        striker.save("Ann", "Health", 12, on_fail="Confused, Poisoned", level=2)


def test_the_conditions_of_a_failed_save_share_one_roll_for_each_target(striker):
    striker.save(
        "Ann, Gob", "Health", 12, on_fail="Blinded, Dulled", duration="1d6", dice=[3, 4, 3, 2]
    )
    assert [each.ends for each in striker["Ann"].conditions] == [4, 4]
    assert [each.ends for each in striker["Gob"].conditions] == [2, 2]


def test_a_saved_attack_does_not_drop_half_in_silence(striker):
    with pytest.raises(Refusal, match="no save halves it"):
        striker.do(SaveAbility("Frag", "Agility", 12, Stakes(damage="2d6", half=True), "thrown"))


def test_a_counter_that_waits_for_a_rest_is_told_that_the_book_has_none(striker, ose):
    assert striker.counter("Ann", "luck", max=3, reset="rest").events(Warned)
    assert not ose.counter("Ann", "luck", max=3, reset="rest").events(Warned)


def test_a_player_who_takes_better_cover_moves_and_keeps_her_main_act(striker):
    striker.give("Ann", "incapacitated")
    striker.give("Ann", "heavy cover", by="Ann")
    assert not striker["Ann"].spent_in(1).times("main-act")
    striker.give("Ann", "restrained")
    with pytest.raises(Refusal, match="Restrained"):
        striker.give("Ann", "full cover", by="Ann")


def test_a_group_regains_points_without_the_poisoned(striker):
    striker.counter("all", "ep", set="1")
    striker.give("Ann", "poisoned")
    assert "Ann cannot regain ep: Poisoned" in striker.counter("all", "ep", change="1")
    assert (striker["Ann"].counters, striker["Gob"].counters) == ({"ep": 1}, {"ep": 2})


@pytest.mark.parametrize(
    ("typed", "option"), [("TC 14", "ac"), ("Init +2", "initiative"), ("speed 40", "speed")]
)
def test_a_number_with_an_option_of_its_own_is_not_kept_as_a_skill(striker, typed, option):
    with pytest.raises(Refusal, match=f"is {option}"):
        striker.edit("Ann", numbers=f"Agility +1, {typed}")


def test_the_printed_name_of_an_attack_is_not_rolled_as_a_skill(striker):
    with pytest.raises(Refusal, match="/attack rolls it"):
        striker.check("Ann", "chk(TC)")


def test_a_speciality_alone_is_offered_as_the_skill_on_the_sheet(striker):
    striker.edit("Ann", numbers="Engineering (electronics) +4")
    assert bonus(striker.check("Ann", "electronics", pick="Engineering", dice=[9])) == 4


def test_a_lone_monster_reloads_as_one_of_a_group_does():
    fight = Fight("striker")
    fight.join("Ann", hp=20, ac=12)
    fight.add("Chief", hp=9, ac=12, attacks="carbine")
    fight.counter("Chief", "ammo", set="0", max=6)
    assert "Chief reloads" in fight.attack("Chief", "party", dice=[2])
    assert fight["Chief"].counters["ammo"] == 5


def test_the_panel_turns_to_no_grenade_for_an_empty_gun():
    fight = Fight("striker")
    fight.join("Ann", hp=20, ac=12, weapon="pistol")
    fight.do(AddGear("2 grenades", "Ann"))
    fight.add("Guard", hp=9, ac=12, distance=30)
    fight.counter("Ann", "ammo", set="0", max=6)
    place = PanelId(fight.encounter.number, fight.encounter.turn_id, fight["Ann"].id)
    held = fight.do(OpenPanel(place), by="Ann").weapon
    assert held.name == "pistol"


def test_a_player_replaces_only_the_cover_of_a_foe_that_she_could_remove(striker):
    striker.give("Gob, Ann", "heavy cover")
    with pytest.raises(Refusal, match="You did not give Gob Heavy Cover"):
        striker.give("Gob", "partial cover", by="Ann")
    striker.give("Ann", "partial cover", by="Ann")
    striker.give("Gob", "full cover")
    assert (striker.has("Ann"), striker.has("Gob")) == (["partial cover"], ["full cover"])
