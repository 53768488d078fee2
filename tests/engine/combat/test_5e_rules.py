"""The fifth edition's numbers, weapons, dying, concentration, rests, cover and actions."""

import pytest

from bot.engine.model import events as ev
from bot.engine.model.viewer import PUBLIC
from bot.engine.refusal import Refusal
from tests.engine.pasted.blocks import BEAST
from tests.support.fight import Fight
from tests.support.readings import bonus, edge
from tests.support.refusals import is_forbidden


def tally(fight):
    counters = fight["Ann"].counters
    return counters.get("death successes", 0), counters.get("death failures", 0)


@pytest.fixture
def dying(fifth):
    fifth.damage("Ann", 20)
    return fifth


@pytest.mark.parametrize("score", range(1, 31))
def test_a_score_gives_half_of_what_it_is_above_ten(fifth, score):
    fifth.edit("Ann", numbers=f"Wisdom {score}")
    assert bonus(fifth.check("Ann", "Wisdom", dice=[9])) == (score - 10) // 2


@pytest.mark.parametrize("save", ["Wisdom save +5", "wis save 5"])
def test_a_save_bonus_is_for_saves_and_a_skill_falls_back_on_its_ability(fifth, save):
    fifth.edit("Ann", numbers=f"Wisdom 16, {save}, Perception +7")
    assert bonus(fifth.save("Ann", "Wisdom", dice=[9])) == 5
    checks = [fifth.check("Ann", name, dice=[9]) for name in ("Wis", "Insight", "Perception")]
    assert list(map(bonus, checks)) == [3, 3, 7]


def test_a_casters_numbers_are_not_rolled_and_a_missing_one_is_asked_for(fifth):
    with pytest.raises(Refusal, match="no check called"):
        fifth.check("Ann", "spell dc")
    with pytest.raises(Refusal, match="Ann has no spell DC"):
        fifth.cast("Ann", "sacred flame", "Gob")


def test_initiative_adds_dexterity_unless_a_number_is_given(fifth):
    fifth.edit("Ann", numbers="Dex 16")
    fifth.edit("Gob", numbers="Dex 16", initiative="+1")
    fifth.initiative(dice=[10, 10])
    assert [slot.roll for slot in fifth.encounter.order] == [13, 11]


@pytest.mark.parametrize(
    ("weapon", "numbers", "die", "dealt"),
    [
        ("longsword", "Str 16, Dex 18", 8, 5),
        ("two-handed longsword", "Str 16, Dex 18", 10, 5),
        ("longsword +1", "Str 16", 8, 6),
        ("rapier", "Str 16, Dex 18", 8, 6),
        ("rapier", "Str 16, Dex 8", 8, 5),
        ("javelin", "Str 16, Dex 18", 6, 5),
        ("longbow", "Str 16, Dex 18", 8, 6),
        ("longsword 1d8+1", "Str 16", 8, 3),
        ("club", "Str 3", 4, 0),
    ],
)
def test_a_listed_weapon_adds_its_ability_to_damage_and_never_to_the_bonus(
    fifth, weapon, numbers, die, dealt
):
    fifth.edit("Ann", numbers=numbers, bonus=5)
    said = fifth.attack("Ann", "Gob", weapon, dice=[10, 2])
    assert (said.asked, 20 - fifth["Gob"].hp) == ([20, die], dealt)
    assert bonus(said) == 5 + weapon.endswith(" +1")


def test_a_20_always_hits_and_doubles_the_dice_and_a_1_always_misses(fifth):
    fifth.edit("Ann", numbers="Str 16")
    fifth.attack("Ann", "Gob", "mace", bonus=-30, dice=[20, 2, 4])
    fifth.attack("Ann", "Gob", "mace", bonus=30, dice=[1])
    assert fifth["Gob"].hp == 20 - 9


def test_a_20_and_a_1_are_nothing_special_on_a_save(fifth):
    assert not fifth.save("Ann", "Con", 21, dice=[20]).events(ev.Tested)[0].passed
    assert fifth.save("Ann", "Con", 1, dice=[1]).events(ev.Tested)[0].passed


def test_resistance_to_mundane_weapons_counts_the_modifier_and_yields_to_magic(fifth):
    fifth.edit("Ann", numbers="Str 16")
    fifth.edit("Gob", resist="nonmagical slashing")
    fifth.attack("Ann", "Gob", "longsword", dice=[15, 5])
    fifth.attack("Ann", "Gob", "longsword +1", dice=[15, 5])
    assert fifth["Gob"].hp == 20 - 4 - 9


def test_a_weapon_with_typed_dice_keeps_its_type_of_damage(fifth):
    fifth.edit("Gob", weak="bludgeoning")
    fifth.attack("Ann", "Gob", "mace 1d6+3", dice=[15, 2])
    assert fifth["Gob"].hp == 10


def test_the_referee_can_have_a_monster_knocked_out_instead(fifth):
    fifth.damage("Gob", 20)
    fifth.lift("Gob", "dead")
    fifth.give("Gob", "stable", dice=[1])
    fifth.tick("61 minutes")
    assert (fifth["Gob"].hp, fifth.has("Gob")) == (1, ["prone"])


def test_a_net_restrains_and_deals_nothing(fifth):
    fifth.attack("Ann", "Gob", "net", dice=[15])
    assert (fifth["Gob"].hp, fifth.has("Gob")) == (20, ["restrained"])


@pytest.mark.parametrize(("damage", "state"), [(39, "dying"), (40, "dead")])
def test_damage_left_over_that_reaches_the_maximum_kills(fifth, damage, state):
    fifth.damage("Ann", damage)
    assert (fifth.has("Ann"), tally(fifth)) == ([state, "prone"], (0, 0))


def test_a_monster_dies_at_zero(fifth):
    fifth.damage("Gob", 20)
    assert fifth.has("Gob") == ["dead"]


@pytest.mark.parametrize(
    ("faces", "counted", "state"),
    [
        ([10], (1, 0), "dying"),
        ([9], (0, 1), "dying"),
        ([1], (0, 2), "dying"),
        ([10, 9, 19, 2], (2, 2), "dying"),
        ([9, 10, 1], (0, 0), "dead"),
        ([9, 9, 9], (0, 0), "dead"),
    ],
)
def test_death_saves_are_counted(dying, faces, counted, state):
    for face in faces:
        dying.check("Ann", "death save", dice=[face])
    assert (tally(dying), dying.has("Ann")) == (counted, [state, "prone"])


def test_a_death_save_is_rolled_as_the_turn_starts(fifth):
    fifth.initiative(dice=[5, 15])
    fifth.damage("Ann", 20)
    fifth.next(dice=[9])
    assert tally(fifth) == (0, 1)


def test_a_death_save_can_be_rerolled_and_is_found_under_save_too(dying):
    said = dying.save("Ann", "death", dice=[1])
    dying.reroll(said, dice=[12])
    assert tally(dying) == (1, 0)


def test_a_20_gives_one_hit_point_and_any_healing_clears_the_count(dying):
    dying.check("Ann", "death save", dice=[1])
    dying.check("Ann", "death save", dice=[20])
    assert (dying["Ann"].hp, dying["Ann"].counters, dying.has("Ann")) == (1, {}, ["prone"])


def test_three_successes_make_it_stable_and_it_wakes_in_1d4_hours(dying):
    for dice in ([9], [10], [10], [10, 1]):
        dying.check("Ann", "death save", dice=dice)
    assert (dying.has("Ann"), dying["Ann"].counters) == (["prone", "stable"], {})
    assert is_forbidden(dying.attack, "Ann", "Gob")
    dying.tick("59 minutes")
    assert dying["Ann"].hp == 0
    dying.tick("2 minutes")
    assert (dying["Ann"].hp, dying.has("Ann")) == (1, ["prone"])


def test_damage_at_zero_is_a_failure_a_critical_two_and_the_maximum_death(dying):
    dying.damage("Ann", 19)
    assert tally(dying) == (0, 1)
    dying.undo()
    dying.attack("Gob", "Ann", dice=[15, 3, 1, 1])
    assert tally(dying) == (0, 2)
    dying.undo()
    dying.damage("Ann", 20)
    assert "dead" in dying.has("Ann")


def test_the_critical_that_fells_it_is_no_failure(fifth):
    fifth.attack("Gob", "Ann", damage="2d6", dice=[20, 6, 6, 6, 6])
    assert (tally(fifth), fifth.has("Ann")) == ((0, 0), ["dying", "prone"])


def test_medicine_stabilises_and_damage_starts_the_dying_again(dying):
    dying.join("Bo", hp=9, numbers="Wis 14")
    dying.use("Bo", "stabilise", "Ann", dice=[7])
    assert "dying" in dying.has("Ann")
    dying.use("Bo", "stabilise", "Ann", dice=[8, 2])
    assert dying.has("Ann") == ["prone", "stable"]
    dying.damage("Ann", 1)
    assert (dying.has("Ann"), tally(dying)) == (["dying", "prone"], (0, 1))


def test_temporary_hit_points_wake_nobody(dying):
    dying.heal("Ann", 5, temp=True)
    assert "dying" in dying.has("Ann")


@pytest.mark.parametrize(("damage", "dc"), [(1, 10), (21, 10), (22, 11), (31, 15)])
def test_damage_calls_for_a_save_to_keep_concentration(fifth, damage, dc):
    fifth.edit("Ann", hp="99/99")
    fifth.damage("Ann", 1)
    fifth.cast("Ann", "bless", "Gob")
    fifth.damage("Ann", damage, dice=[dc])
    assert fifth.has("Gob") == ["blessed"]
    fifth.damage("Ann", damage, dice=[dc - 1])
    assert fifth.has("Gob") == []


def test_concentration_ends_with_a_second_such_spell_or_with_incapacity(fifth):
    fifth.cast("Ann", "bless", "Gob")
    fifth.cast("Ann", "shield of faith", "Gob")
    assert fifth.has("Gob") == ["shield of faith"]
    fifth.damage("Ann", 20)
    assert fifth.has("Gob") == []


def test_the_same_spell_from_two_casters_counts_once(fifth):
    fifth.cast("Ann", "bless", "Ann")
    fifth.cast("Gob", "bless", "Ann")
    assert bonus(fifth.save("Ann", "Con", dice=[9, 3])) == 3


def test_hit_dice_heal_after_a_short_rest_and_a_long_one_gives_half_of_them_back(fifth):
    fifth.edit("Ann", hp="2/40", level=4, numbers="Con 14")
    fifth.counter("Ann", "ki", set="0", max=2, reset="short rest")
    fifth.counter("Ann", "level 1 spells", set="0", max=3, reset="rest")
    with pytest.raises(Refusal, match="in a fight"):
        fifth.use("Ann", "hit die d8")
    fifth.rest("short")
    assert (fifth["Ann"].hp, fifth["Ann"].counters) == (2, {"ki": 2, "level 1 spells": 0})
    for dice in ([3], [3], [3], [3], []):
        fifth.use("Ann", "hit die", pick="Hit Die D8", dice=dice)
    assert fifth["Ann"].hp == 22
    fifth.heal("Ann", 5, temp=True)
    fifth.rest("long")
    ann = fifth["Ann"]
    assert (ann.hp, ann.temp) == (40, 0)
    assert ann.counters == {"ki": 2, "level 1 spells": 3, "hit dice spent": 2}
    with pytest.raises(Refusal, match="cannot use Hit Die D8 now"):
        fifth.use("Ann", "hit die d8")


@pytest.mark.parametrize(("cover", "worth"), [("half cover", 2), ("three-quarters cover", 5)])
def test_cover_counts_against_attacks_and_for_dexterity_saves_and_does_not_add_up(
    fifth, cover, worth
):
    fifth.give("Ann", "half cover")
    fifth.give("Ann", cover)
    assert fifth.attack("Gob", "Ann", dice=[11 + worth]).events(ev.Attacked)[0].result == "miss"
    assert fifth.attack("Gob", "Ann", dice=[12 + worth, 1]).events(ev.Attacked)[0].result == "hit"
    assert [bonus(fifth.save("Ann", skill, dice=[9])) for skill in ("Dex", "Con")] == [worth, 0]


def test_total_cover_cannot_be_attacked(fifth):
    fifth.give("Ann", "total cover")
    assert is_forbidden(fifth.attack, "Gob", "Ann")


def test_dodging_lasts_until_its_next_turn(fifth):
    fifth.initiative(dice=[15, 5])
    fifth.act("Ann", "dodge")
    fifth.next()
    assert edge(fifth.attack, "Gob", "Ann") == "disadvantage"
    assert edge(fifth.save, "Ann", "Dex") == "advantage"
    fifth.next()
    assert fifth.has("Ann") == []


@pytest.mark.parametrize("name", ["stunned", "grappled", "restrained"])
def test_dodging_ends_with_incapacity_or_a_speed_of_zero(fifth, name):
    fifth.use("Ann", "dodge")
    fifth.give("Ann", name)
    assert fifth.has("Ann") == [name]


@pytest.mark.parametrize("gift", [("Ann", "blinded"), ("Gob", "invisible")])
def test_dodging_is_no_help_against_what_it_cannot_see(fifth, gift):
    fifth.use("Ann", "dodge")
    fifth.give(*gift)
    assert edge(fifth.attack, "Gob", "Ann") == "advantage"


@pytest.mark.parametrize(("ability", "state"), [("grapple", "grappled"), ("shove", "prone")])
def test_athletics_must_beat_the_better_of_athletics_and_acrobatics(fifth, ability, state):
    fifth.edit("Gob", numbers="Str 8, Dex 14")
    fifth.use("Ann", ability, "Gob", dice=[12, 10])
    assert fifth.has("Gob") == []
    fifth.use("Ann", ability, "Gob", dice=[13, 10])
    assert fifth.has("Gob") == [state]


def test_a_grapple_takes_the_incapacitated_with_no_roll_and_can_be_escaped(fifth):
    fifth.give("Ann", "incapacitated")
    fifth.use("Gob", "grapple", "Ann")
    fifth.lift("Ann", "incapacitated")
    assert fifth.has("Ann") == ["grappled"]
    fifth.use("Ann", "escape", "Gob", dice=[11, 10])
    assert fifth.has("Ann") == []


def test_help_gives_advantage_on_one_roll(fifth):
    fifth.use("Gob", "help", "Ann")
    fifth.check("Ann", "Arcana", dice=[3, 15])
    assert edge(fifth.check, "Ann", "Arcana") == "plain"


@pytest.mark.parametrize(("span", "hours"), [("short rest", 1), ("Long Rest", 8)])
def test_a_rest_is_known_by_its_full_name(fifth, span, hours):
    assert fifth.rest(span).events(ev.Rested)[0].seconds == hours * 3600


@pytest.mark.parametrize("hold", ["grappled", "held fast"])
def test_an_escape_is_from_the_only_grappler_unasked(fifth, hold):
    fifth.add("Ogre", hp=30, numbers="Athletics +6")
    fifth.give("Ann", hold, source="Ogre")
    said = fifth.use("Ann", "escape", dice=[20, 1])
    assert [roll.who.name for roll in said.events(ev.Tested)] == ["Ann", "Ogre"]
    assert fifth.has("Ann") == []


def test_a_character_is_healed_for_what_it_regains_and_a_monster_for_what_was_given(fifth):
    fifth.damage("Ann, Gob", 2)
    said = fifth.heal("Ann, Gob", 38)
    assert {e.who.name: e.amount for e in said.events(ev.Healed)} == {"Ann": 2, "Gob": 38}


def test_a_hidden_healers_spell_is_not_named(fifth):
    fifth.add("Lurker", hp=30, hidden=True)
    told = fifth.cast("Lurker", "cure wounds", "Gob", dice=[3]).told(PUBLIC)
    assert "healed" in told and "Cure" not in told


def test_an_escape_from_one_grappler_leaves_the_others_hold(fifth):
    fifth.add("Ogre", hp=30)
    fifth.give("Ann", "grappled", source="Ogre")
    fifth.give("Ann", "grappled", source="Gob")
    fifth.use("Ann", "escape", "Gob", dice=[20, 1])
    assert [active.source for active in fifth["Ann"].conditions] == ["Ogre"]


def held_between_two_others():
    """The order is Ann, Gob, Bo. It is Ann's turn, and she has cast Hold Person on Gob."""
    fight = Fight("5e")
    fight.join("Ann", hp=20, numbers="spell dc 13")
    fight.add("Gob", hp=20, traits="humanoid")
    fight.join("Bo", hp=20)
    fight.initiative(dice=[20, 10, 1])
    fight.cast("Ann", "hold person", "Gob", dice=[2])
    return fight


def test_a_save_to_end_is_rolled_as_its_bearers_turn_ends_and_not_again_at_the_tick():
    fight = held_between_two_others()
    fight.next(dice=[12])
    fight.next()
    assert (fight.encounter.round, fight.has("Gob")) == (2, ["paralyzed"])
    fight.next(dice=[13])
    assert (fight.encounter.round, fight.has("Gob")) == (2, [])


def test_a_save_to_end_is_rolled_once_a_round_however_the_time_passes():
    fight = held_between_two_others()
    fight.tick(dice=[2])
    fight.tick("3 rounds", dice=[2, 2, 2])
    fight.initiative("off")
    fight.tick(dice=[13])
    assert fight.has("Gob") == []


def held_by_ann(fight):
    fight.give("Gob", "paralyzed", save="Wisdom 8", sustained_by="Ann", source="Ann", duration="10")


def test_a_reroll_does_not_bring_back_a_spell_whose_caster_has_since_dropped(fifth):
    held_by_ann(fifth)
    fifth.initiative(dice=[15, 5])
    freed = fifth.next(dice=[20])
    fifth.damage("Ann", 20)
    fifth.reroll(freed, dice=[1])
    assert fifth.has("Gob") == []
    fifth.undo()
    fifth.undo()
    fifth.reroll(freed, dice=[1])
    assert fifth.has("Gob") == ["paralyzed"]


@pytest.mark.parametrize("ended_by", ["the first save", "a later save", "damage"])
def test_a_reroll_does_not_give_a_caster_two_spells_to_concentrate_on(fifth, ended_by):
    fifth.join("Bo", hp=9)
    fifth.edit("Gob", traits="humanoid")
    fifth.edit("Ann", numbers="spell DC 13")
    post = fifth.cast("Ann", "hold person", "Gob", dice=[20 if ended_by == "the first save" else 1])
    face = 1
    if ended_by == "a later save":
        post = fifth.tick(dice=[20])
    elif ended_by == "damage":
        post, face = fifth.damage("Ann", 1, dice=[1]), 20
    assert fifth.has("Gob") == []
    fifth.cast("Ann", "bless", "Bo")
    fifth.damage("Bo", 1)
    assert "Gob is no longer Paralyzed" in fifth.reroll(post, dice=[face])
    assert (fifth.has("Gob"), fifth.has("Bo")) == ([], ["blessed"])
    for _ in range(3):
        fifth.undo()
    fifth.cast("Bo", "bless", "Bo")
    fifth.reroll(post, dice=[face])
    assert fifth.has("Gob") == ["paralyzed"]


def test_a_spell_that_a_reroll_brings_back_ends_if_its_caster_dropped_in_the_same_post(fifth):
    held_by_ann(fifth)
    fifth.edit("Ann", hp="1/20")
    fifth.ignite("Ann")
    fifth.initiative(dice=[15, 5])
    freed = fifth.next(dice=[20, 3, 3, 10])
    fifth.reroll(freed, which=0, dice=[1])
    assert (fifth["Ann"].hp, fifth.has("Gob")) == (0, [])


@pytest.mark.parametrize(("mode", "order"), [(None, [15, 5]), ("off", [])])
def test_new_initiative_in_a_used_turn_rolls_the_save_to_end_just_once(fifth, mode, order):
    fifth.give("Ann", "blinded", save="Constitution 12")
    fifth.initiative(dice=[15, 5])
    fifth.attack("Ann", "Gob", dice=[2, 2])
    assert "Ann fails the Constitution save" in fifth.initiative(mode, dice=[3, *order])
    assert "save" not in fifth.tick()


@pytest.mark.parametrize("has_acted", [True, False])
def test_changing_side_in_its_turn_leaves_an_actor_one_save_to_end(fifth, has_acted):
    fifth.join("Bo", hp=9)
    fifth.give("Ann, Bo", "blinded", save="Constitution 12")
    fifth.initiative("side", dice=[15, 5])
    if has_acted:
        fifth.attack("Ann", "Gob", dice=[2, 2])
    posts = [
        fifth.edit("Ann", side="foes", dice=[3] * has_acted),
        fifth.next(dice=[3]),
        fifth.next(dice=[3] * (not has_acted)),
    ]
    savers = [[save.who.name for save in post.events(ev.Tested)] for post in posts]
    assert savers == ([["Ann"], ["Bo"], []] if has_acted else [[], ["Bo"], ["Ann"]])
    assert fifth.encounter.round == 2


def test_a_player_gets_one_death_save_a_round_whether_early_or_as_the_turn_starts(fifth):
    fifth.initiative(dice=[5, 15])
    fifth.damage("Ann", 20)
    fifth.save("Ann", "death", by="Ann", dice=[9])
    with pytest.raises(Refusal, match="once a round"):
        fifth.save("Ann", "death", by="Ann")
    fifth.next()
    assert tally(fifth) == (0, 1)
    fifth.next(dice=[10])
    assert tally(fifth) == (1, 1)


def test_a_player_cannot_add_to_the_death_save_that_began_the_turn(fifth):
    fifth.initiative(dice=[15, 5])
    fifth.damage("Ann", 20)
    fifth.next(dice=[9])
    with pytest.raises(Refusal, match="once a round"):
        fifth.save("Ann", "death", by="Ann")


def test_fists_are_an_unarmed_strike(fifth):
    fifth.attack("Ann", "Gob", "fists", dice=[15])
    assert fifth["Gob"].hp == 19


def test_a_secret_contest_tells_only_its_roller_who_won(fifth):
    said = fifth.check("Ann", "athletics", against="Gob", secret=True, dice=[15, 5])
    assert "Ann wins the contest against Gob" in said.referees_text
    assert said.text == ""


@pytest.mark.parametrize(
    ("weapon", "dealt"),
    [
        ("longsword", 0),
        ("silvered longsword", 7),
        ("silvered longsword +1", 8),
        ("silvered longsword 1d8+1", 5),
        ("Silvered Moonblade 1d8+1 slashing", 5),
        ("magical longsword 1d8+1", 5),
    ],
)
def test_a_silvered_weapon_is_silver(fifth, weapon, dealt):
    fifth.paste(BEAST)
    fifth.edit("Ann", weapon=weapon, numbers="Str 16")
    fifth.attack("Ann", "Moor Beast", dice=[15, 4])
    assert fifth["Moor Beast"].hp == 60 - dealt


@pytest.mark.parametrize(
    ("weapon", "damage", "dice", "dealt"),
    [
        ("rapier", "1d8+4+2d6", [5, 1, 2], 12),
        ("rapier", "+2d6", [5, 1, 2], 12),
        (None, "+2d6", [5, 1, 2], 12),
        ("rapier", "+2", [5], 11),
        ("rapier", "(1d8+1d6)*2", [5, 1], 12),
    ],
)
def test_typed_damage_counts_the_modifier_once_and_keeps_the_type(
    fifth, weapon, damage, dice, dealt
):
    fifth.paste(BEAST)
    fifth.edit("Ann", weapon="rapier", numbers="Dex 18")
    for target in ("Gob", "Moor Beast"):
        fifth.attack("Ann", target, weapon, damage=damage, dice=[15, *dice])
    assert (fifth["Gob"].hp, fifth["Moor Beast"].hp) == (20 - dealt, 60)


@pytest.mark.parametrize(
    ("dice", "faces", "dealt"),
    [("1d8+3 slashing", [1, 6, 6], 0), ("1d8 slashing + 1d6 cold", [1, 2, 6, 6], 2)],
)
def test_added_dice_take_the_type_of_a_weapons_first(fifth, dice, faces, dealt):
    fifth.edit("Ann", weapon=f"brand {dice}")
    fifth.edit("Gob", immune="slashing")
    fifth.attack("Ann", "Gob", damage="+2d6", dice=[15, *faces])
    assert 20 - fifth["Gob"].hp == dealt
