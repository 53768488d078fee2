"""Casting the OSE spells, and those that harm or hinder. Each result follows from the book."""

import pytest

from bot.engine.model import events
from bot.engine.model.events import Reminded, TableRolled
from bot.engine.model.viewer import PUBLIC
from bot.engine.parsing.entries import entries_named
from bot.engine.refusal import Question, Refusal
from bot.engine.views.events import visible_events
from tests.engine.abilities.rig import (
    DAY,
    TURN,
    assert_not_cast,
    fight_with,
    rounds_of,
)
from tests.support.fight import Fight, Seeded, ann_against


@pytest.mark.parametrize(
    ("caster", "spell", "target", "dice", "condition", "rounds"),
    [
        ("Cleo", "bless", "Bo", [], "blessed", 6 * TURN),
        ("Cleo", "light", "Bo", [], "magic light", 12 * TURN),
        ("Mab", "light", "Bo", [], "magic light", 17 * TURN),
        ("Cleo", "darkness", "Bo", [], "magic darkness", 12 * TURN),
        ("Mab", "darkness", "Bo", [], "magic darkness", 17 * TURN),
        ("Cleo", "continual light", "Bo", [], "continual light", 0),
        ("Mab", "continual light", "Bo", [], "continual light", 0),
        ("Cleo", "continual darkness", "Bo", [], "continual darkness", 0),
        ("Mab", "continual darkness", "Bo", [], "continual darkness", 0),
        ("Cleo", "protection from evil", "Cleo", [], "protected from evil", 12 * TURN),
        ("Mab", "protection from evil", "Mab", [], "protected from evil", 6 * TURN),
        ("Cleo", "protection from evil 10' radius", "Bo", [], "protected from evil", 12 * TURN),
        ("Mab", "protection from evil 10' radius", "Bo", [], "protected from evil", 12 * TURN),
        ("Cleo", "resist cold", "Bo", [], "resisting cold", 6 * TURN),
        ("Cleo", "resist fire", "Bo", [], "resisting fire", 2 * TURN),
        ("Cleo", "silence", "Bo", [], "silenced", 12 * TURN),
        ("Cleo", "striking", "Bo", [], "striking", TURN),
        ("Mab", "anti-magic shell", "Mab", [], "anti-magic shell", 12 * TURN),
        ("Mab", "haste", "Bo", [], "hasted", 3 * TURN),
        ("Mab", "infravision", "Bo", [], "magic infravision", DAY),
        ("Mab", "invisibility", "Mab", [], "invisible", 0),
        ("Mab", "invisibility 10' radius", "Bo", [], "invisible", 0),
        ("Mab", "mirror image", "Mab", [2], "mirror images", 6 * TURN),
        ("Mab", "polymorph others", "Bo", [], "transformed", 0),
        ("Mab", "polymorph self", "Mab", [], "polymorphed", 17 * TURN),
        ("Mab", "protection from normal missiles", "Bo", [], "protected from missiles", 12 * TURN),
        ("Mab", "shield", "Mab", [], "shielded", 2 * TURN),
        ("Mab", "web", "Orc", [1, 2], "webbed", 3 * TURN),
    ],
)
def test_a_spell_with_no_save_gives_its_condition(caster, spell, target, dice, condition, rounds):
    fight = fight_with("Orc")
    fight.cast(caster, spell, target, dice=dice)
    assert fight.has(target) == [condition]
    # Casting is the caster's turn, so on the caster the count starts next round.
    assert rounds_of(fight, target) == (rounds and rounds + (caster == target))


@pytest.mark.parametrize(
    ("caster", "spell", "saves_on", "dice", "condition", "rounds"),
    [
        ("Cleo", "blight", 16, [], "blighted", 6 * TURN),
        ("Cleo", "cause disease", 16, [1, 2], "withering", 3 * DAY),
        ("Cleo", "cause fear", 16, [], "fleeing", 2 * TURN),
        ("Cleo", "curse", 16, [], "cursed", 0),
        ("Mab", "curse", 16, [], "cursed", 0),
        ("Cleo", "light", 16, [], "blind", 12 * TURN),
        ("Mab", "darkness", 16, [], "blind", 17 * TURN),
        ("Cleo", "continual darkness", 16, [], "blind", 0),
        ("Mab", "continual light", 16, [], "blind", 0),
        ("Cleo", "hold person", 18, [], "paralysed", 9 * TURN),
        ("Mab", "hold person", 18, [], "paralysed", 11 * TURN),
        ("Mab", "hold monster", 18, [], "paralysed", 17 * TURN),
        ("Cleo", "silence", 16, [], "silenced", 12 * TURN),
        ("Cleo", "quest", 16, [], "quest", 0),
        ("Cleo", "finger of death", 12, [], "dead", 0),
        ("Mab", "charm person", 16, [], "charmed", 0),
        ("Mab", "charm monster", 16, [], "charmed", 0),
        ("Mab", "disintegrate", 12, [], "dead", 0),
        ("Mab", "flesh to stone", 14, [], "petrified", 0),
        ("Mab", "geas", 16, [], "geas", 0),
        ("Mab", "polymorph others", 16, [], "transformed", 0),
    ],
)
def test_a_save_avoids_a_spell(caster, spell, saves_on, dice, condition, rounds):
    fight = fight_with("Orc")
    fight.cast(caster, spell, "Orc", dice=[saves_on])
    assert fight.has("Orc") == []
    fight.undo()
    fight.cast(caster, spell, "Orc", dice=[saves_on - 1, *dice])
    assert (fight.has("Orc"), rounds_of(fight, "Orc")) == ([condition], rounds)


@pytest.mark.parametrize(
    ("caster", "spell", "monster"),
    [
        ("Cleo", "cause fear", "Skeleton"),
        ("Cleo", "cure light wounds", "Skeleton"),
        ("Cleo", "dispel evil", "Orc"),
        ("Cleo", "growth of animal", "Orc"),
        ("Cleo", "hold person", "Troll"),
        ("Cleo", "raise dead", "Orc"),
        ("Cleo", "snake charm", "Orc"),
        ("Mab", "charm monster", "Skeleton"),
        ("Mab", "charm person", "Troll"),
        ("Mab", "death spell", "Hill Giant"),
        ("Mab", "death spell", "Djinni"),  # 7+1 hit dice
        ("Mab", "death spell", "Skeleton"),
        ("Mab", "disintegrate", "Gargoyle"),
        ("Mab", "hold monster", "Skeleton"),
        ("Mab", "sleep", "Skeleton"),
        ("Mab", "sleep", "Rhagodessa"),  # 4+2 hit dice
        ("Mab", "sleep", "Troll"),
    ],
)
def test_a_spell_is_not_spent_on_what_it_cannot_affect(caster, spell, monster):
    fight = fight_with()
    fight.add(monster, hp=50)
    assert_not_cast(fight, caster, spell, list(fight.encounter.actors.values())[-1].name)


def test_each_list_spends_the_slot_of_its_own_version():
    fight = fight_with()
    fight.cast("Cleo", "continual light")
    fight.cast("Mab", "continual light")
    slots = [[fight[who].counters[f"level {n} spells"] for n in (2, 3)] for who in ("Cleo", "Mab")]
    assert slots == [[4, 3], [2, 3]]


@pytest.mark.parametrize(
    ("spell", "rounds", "dice"), [("fly", 14 * TURN, [3]), ("water breathing", DAY, [])]
)
def test_a_spell_that_only_reminds_keeps_its_time_and_can_be_dispelled(spell, rounds, dice):
    fight = fight_with()
    fight.cast("Mab", spell, "Bo", dice=dice)
    assert rounds_of(fight, "Bo") == rounds
    fight.cast("Mab", "dispel magic", "Bo")
    assert fight.has("Bo") == []


@pytest.mark.parametrize("spell", ["fireball", "lightning bolt"])
def test_a_blast_rolls_a_die_a_level_once_and_a_save_halves_it(spell):
    fight = fight_with("Orc", "Ogre")
    fight.cast("Mab", spell, "Orc, Ogre", level=5, dice=[1, 2, 3, 4, 5, 15, 14])
    assert (fight["Orc"].hp, fight["Ogre"].hp) == (35, 43)


@pytest.mark.parametrize(("level", "darts"), [(1, 1), (5, 1), (6, 3), (10, 3), (11, 5)])
def test_one_target_takes_every_magic_missile(level, darts):
    fight = fight_with("Orc")
    fight.cast("Mab", "magic missile", "Orc", level=level, dice=[3] * darts)
    assert fight["Orc"].hp == 50 - 4 * darts


def test_magic_missiles_can_be_shared_out():
    fight = fight_with("Orc", "Ogre")
    said = fight.cast("Mab", "magic missile", "Orc, Ogre", level=6, dice=[1, 2, 6])
    assert (fight["Orc"].hp, fight["Ogre"].hp) == (45, 43)
    assert not said.events(events.Offered)


def test_sleep_takes_the_weakest_first_until_its_hit_dice_run_out():
    fight = fight_with("Bugbear", "Gnoll", "Orc")
    fight.cast("Mab", "sleep", "Bugbear, Gnoll, Orc", dice=[2, 3, *[1] * 4])
    assert [fight.has(name) for name in ("Orc", "Gnoll", "Bugbear")] == [["sleeping"]] * 2 + [[]]
    assert rounds_of(fight, "Orc") == 4 * TURN


def test_a_lone_ogre_sleeps_with_no_roll_for_hit_dice():
    fight = fight_with("Ogre")
    fight.cast("Mab", "sleep", "Ogre", dice=[1, 2, 3, 4])
    assert (fight.has("Ogre"), rounds_of(fight, "Ogre")) == (["sleeping"], 10 * TURN)


def test_an_ogre_stays_awake_in_a_group_and_takes_none_of_the_hit_dice():
    fight = fight_with("Ogre", "Orc")
    fight.cast("Mab", "sleep", "Ogre, Orc", dice=[8, 8, 1, 1, 1, 1])
    assert (fight.has("Ogre"), fight.has("Orc")) == ([], ["sleeping"])


@pytest.mark.parametrize(("dice", "has"), [([1, 2], []), ([2, 2, 1, 1, 1, 1], ["sleeping"])])
def test_a_lone_creature_of_just_four_hit_dice_needs_the_roll(dice, has):
    fight = fight_with("Centaur")
    fight.cast("Mab", "sleep", "Centaur", dice=dice)
    assert fight.has("Centaur") == has


def test_a_second_sleep_spends_no_hit_dice_on_sleepers():
    fight = fight_with("Orc", "Gnoll")
    fight.give("Orc", "sleeping")
    fight.cast("Mab", "sleep", "foes", dice=[1] * 6)
    assert fight.has("Gnoll") == ["sleeping"]


def test_a_bonus_to_its_hit_dice_puts_a_creature_over_a_spell_s_limit():
    fight = fight_with("Gnoll", "Lizard Man", "Bugbear")  # 2, 2+1 and 3+1
    fight.cast("Cleo", "insect plague", "Gnoll, Lizard Man")
    assert (fight.has("Gnoll"), fight.has("Lizard Man")) == (["fleeing"], [])
    fight.cast("Mab", "charm monster", "Lizard Man, Bugbear", dice=[2])
    assert (fight.has("Lizard Man"), fight.has("Bugbear")) == (["charmed"], [])


def test_two_hit_dice_and_a_bonus_earn_a_save_against_confusion():
    fight = fight_with("Gnoll", "Lizard Man")
    fight.cast("Mab", "confusion", "Gnoll, Lizard Man", dice=[1, 1, 1])
    assert [e.total for e in fight.tick(dice=[2, 3, 16]).events(TableRolled)] == [5]


@pytest.mark.parametrize(
    ("caster", "spell", "target"),
    [("Mab", "fire ball", "Orc"), ("Cleo", "hold person", "Orc"), ("Cleo", "clw", "Bo")],
)
def test_no_slot_is_spent_on_the_dead(caster, spell, target):
    fight = fight_with("Orc")
    fight.give(target, "dead")
    assert_not_cast(fight, caster, spell, target)


def test_a_spell_for_many_friends_asks_whom_when_none_is_named():
    fight = fight_with("Orc")
    fight.cast("Cleo", "bless", pick="All")
    assert [fight.has(name) for name in ("Cleo", "Mab", "Bo", "Orc")] == [["blessed"]] * 3 + [[]]


def test_a_caster_too_low_for_a_spell_is_not_told_to_rest():
    fight = Fight()
    fight.join("Cleo", class_name="cleric", level=1, hp=5)
    with pytest.raises(Refusal, match="no slots for level 1 spells yet"):
        fight.cast("Cleo", "clw")


def test_strength_helps_a_wounding_touch_to_hit_but_not_to_wound():
    fight = fight_with("Orc")
    fight.edit("Cleo", numbers="str 18")
    fight.cast("Cleo", "cause light wounds", "Orc", dice=[5, 4])  # 5 + 5 + 3 hits AC 13
    assert fight["Orc"].hp == 45


def test_darkness_can_cancel_the_light_that_blinds():
    fight = fight_with()
    fight.give("Bo", "blind", detail="by Light")
    fight.take_offer(fight.cast("Cleo", "darkness", "Bo"))
    assert "blind" not in fight.has("Bo")


def test_feeblemind_works_on_arcane_casters_and_asks_about_the_rest():
    fight = fight_with("Orc")
    fight.add("Hex", class_name="magic-user", level=1, hp=4)  # saves against Spells on 15
    fight.cast("Mab", "feeblemind", "Hex", dice=[19])
    assert fight.has("Hex") == []
    fight.undo()
    fight.cast("Mab", "feeblemind", "Hex", dice=[18])
    said = fight.cast("Mab", "feeblemind", "Orc")
    assert (fight.has("Hex"), fight.has("Orc")) == (["feebleminded"], [])
    fight.take_offer(said, dice=[19])
    assert fight.has("Orc") == ["feebleminded"]


@pytest.mark.parametrize(
    "spell",
    ["phantasmal force", "wall of fire", "conjure elemental", "telekinesis", "control weather"],
)
@pytest.mark.parametrize(
    "distraction",
    [
        lambda fight: fight.attack("Orc", "Mab", "sword", dice=[2]),
        lambda fight: fight.attack("Mab", "Orc", "dagger", dice=[2]),
        lambda fight: fight.damage("Mab", 1),
        lambda fight: fight.cast("Mab", "knock"),
    ],
)
def test_a_distraction_ends_a_spell_that_needs_concentration(spell, distraction):
    fight = fight_with("Orc")
    fight.cast("Mab", spell)
    fight.attack("Orc", "Bo", "sword", dice=[2])
    assert len(fight.has("Mab")) == 2
    distraction(fight)
    assert fight.has("Mab") == []


def test_a_held_spell_that_runs_out_is_held_no_longer():
    fight = fight_with()
    fight.cast("Cleo", "insect plague")
    assert "holding a spell" in fight.has("Cleo")
    fight.tick("25 hours")
    assert fight.has("Cleo") == []


def test_one_held_spell_gives_way_to_the_next():
    fight = fight_with()
    fight.cast("Mab", "phantasmal force")
    fight.cast("Mab", "wall of fire")
    assert fight.has("Mab") == ["holding a spell", "wall of fire "]


def test_hold_person_on_a_group_takes_1d4_who_save_with_no_penalty():
    fight = fight_with("Orc", "Goblin", "Kobold")
    fight.cast("Cleo", "hold person", "Orc, Goblin, Kobold", dice=[2, 16, 2])
    assert [fight.has(name) for name in ("Orc", "Goblin", "Kobold")] == [[], ["paralysed"], []]


def test_charm_monster_takes_a_big_creature_only_alone():
    fight = fight_with("Orc", "Ogre")
    fight.cast("Mab", "charm monster", "Orc, Ogre", dice=[2])
    assert (fight.has("Orc"), fight.has("Ogre")) == (["charmed"], [])
    fight.cast("Mab", "charm monster", "Ogre", dice=[13])
    assert fight.has("Ogre") == ["charmed"]


def test_the_death_spell_covers_4d8_hit_dice():
    fight = fight_with("Orc", "Gnoll", "Ogre")
    fight.cast("Mab", "death spell", "Orc, Gnoll, Ogre", dice=[1, 1, 2, 2, 11, 12])
    assert [fight.has(name) for name in ("Orc", "Gnoll", "Ogre")] == [["dead"], [], []]


def test_snake_charm_covers_a_hit_die_a_level():
    fight = fight_with()
    fight.add("Pit Viper", 2, hp=9)
    first, second = (actor.name for actor in list(fight.encounter.actors.values())[-2:])
    said = fight.cast("Cleo", "snake charm", f"{first}, {second}", level=3, dice=[2])
    assert (rounds_of(fight, first), fight.has(second)) == (3, [])
    with pytest.raises(Refusal):
        fight.attack(first, "Bo")
    fight.take_offer(said, dice=[2])
    assert rounds_of(fight, first) == 3 * TURN


@pytest.mark.parametrize(
    "condition", ["silenced", "feebleminded", "polymorphed", "anti-magic shell", "newly raised"]
)
def test_conditions_that_stop_casting(condition):
    fight = fight_with()
    fight.give("Mab", condition)
    assert_not_cast(fight, "Mab", "knock")


def test_dispel_magic_asks_before_ending_what_may_not_be_a_spell():
    fight = fight_with()
    fight.give("Bo", "sleeping")
    said = fight.cast("Mab", "dispel magic", "Bo")
    assert fight.has("Bo") == ["sleeping"]
    fight.take_offer(said)
    assert fight.has("Bo") == []


def test_cloudkill_hurts_all_and_kills_only_those_under_five_hit_dice():
    fight = fight_with("Orc", "Minotaur", "Skeleton")
    fight.cast("Mab", "cloudkill", "Orc, Minotaur, Skeleton")
    fight.tick(dice=[12])
    assert [fight[name].hp for name in ("Orc", "Minotaur", "Skeleton")] == [49, 49, 50]
    fight.tick(dice=[11])
    assert ("dead" in fight.has("Orc"), fight["Minotaur"].hp) == (True, 48)


def test_confusion_is_rolled_each_round_and_only_the_strong_may_save():
    fight = fight_with("Orc", "Ogre")
    fight.cast("Mab", "confusion", "Orc, Ogre", dice=[1, 1, 1])
    assert rounds_of(fight, "Orc") == 12
    assert [e.total for e in fight.tick(dice=[2, 3, 14]).events(TableRolled)] == [5]
    assert [e.total for e in fight.tick(dice=[2, 3, 13, 6, 6]).events(TableRolled)] == [5, 12]


def test_dispel_evil_destroys_or_drives_off_and_one_alone_saves_at_a_penalty():
    fight = fight_with("Skeleton", "Zombie")
    fight.cast("Cleo", "dispel evil", "Skeleton, Zombie", dice=[15, 16])
    assert (fight.has("Skeleton"), fight.has("Zombie")) == (["dead"], ["turned"])
    fight.cast("Cleo", "dispel evil", "Zombie", dice=[17])
    assert "dead" in fight.has("Zombie")


def test_an_insect_plague_drives_off_the_weak_while_the_caster_concentrates():
    fight = fight_with("Gnoll", "Bugbear")
    fight.cast("Cleo", "insect plague", "Gnoll, Bugbear")
    assert (fight.has("Gnoll"), fight.has("Bugbear")) == (["fleeing"], [])
    fight.give("Cleo", "sleeping")
    assert fight.has("Gnoll") == []


@pytest.mark.parametrize(
    ("spell", "monster", "damage"),
    [
        ("wall of fire", "Ogre", 4),
        ("wall of fire", "Spectre", 8),
        ("wall of ice", "Ogre", 4),
        ("wall of ice", "Flame Salamander", 8),
    ],
)
def test_only_the_strong_can_go_through_a_wall_and_it_hurts(spell, monster, damage):
    fight = fight_with("Orc", monster)
    said = fight.cast("Mab", spell, f"Orc, {monster}")
    assert len(said.events(Reminded)) == 1
    fight.take_offer(said, dice=[4])
    assert (fight["Orc"].hp, fight[monster].hp) == (50, 50 - damage)


def test_a_giant_tears_out_of_a_web_in_two_rounds():
    fight = fight_with("Hill Giant")
    fight.cast("Mab", "web", "Hill Giant")
    assert rounds_of(fight, "Hill Giant") == 2


def test_a_foe_can_save_against_being_teleported_and_a_friend_does_not():
    fight = fight_with("Orc")
    assert not fight.cast("Mab", "teleport", "Orc", dice=[16]).events(TableRolled)
    assert [
        e.total for e in fight.cast("Mab", "teleport", "Bo", dice=[77]).events(TableRolled)
    ] == [77]


@pytest.mark.parametrize(
    ("spell", "dice", "told"),
    [("dimension door", [], 0), ("telekinesis", [], 0), ("phantasmal force", [2], 1)],
)
def test_a_foe_that_saves_leaves_the_referee_nothing_more_to_judge(spell, dice, told):
    fight = fight_with("Orc")
    assert len(fight.cast("Mab", spell, "Orc", dice=[16]).events(Reminded)) == told
    assert len(fight.cast("Mab", spell, "Orc", dice=[15, *dice]).events(Reminded)) == told + 1


def test_one_who_saves_against_a_magic_jar_is_safe_for_a_turn():
    fight = fight_with("Orc")
    fight.cast("Mab", "magic jar", "Orc", dice=[15])
    assert fight.has("Orc") == []
    fight.cast("Mab", "magic jar", "Orc", dice=[16])
    assert rounds_of(fight, "Orc") == TURN


def test_every_spell_can_be_cast_and_undone():
    fight = fight_with("Orc", "Ghoul", "Pit Viper")
    for condition in ("quest", "geas"):
        fight.give("Bo", condition)
    viper = list(fight.encounter.actors.values())[-1].name
    spells = fight.book.spells
    assert len(spells) == 121
    for seed, (key, spell) in enumerate(spells.items()):
        caster = "Cleo" if "cleric" in spell.lists else "Mab"
        slot = f"level {spell.level} spells"
        before, slots, cast = fight.snapshot(), fight[caster].counters[slot], 0
        for target in (None,) if spell.target == "self" else ("Bo", "Orc", "Ghoul", viper):
            try:
                fight.cast(caster, spell.name, target, dice=Seeded(seed))
            except Refusal as refusal:
                assert "cannot affect" in str(refusal), key
                continue
            cast += 1
            assert fight[caster].counters[slot] == slots - 1, key
            fight.tick(dice=Seeded(seed))
            fight.undo()
            fight.undo()
            assert fight.snapshot() == before, key
        assert cast, key


def test_each_spell_s_name_finds_that_spell_alone():
    spells = Fight().book.spells
    for spell in spells.values():
        assert {s.name for s in entries_named(spells.items(), spell.name).values()} == {spell.name}


def test_a_players_spell_is_spent_on_immune_monsters_and_only_the_referee_learns_why():
    fight = fight_with("Skeleton")
    before, slots = fight.snapshot(), fight["Mab"].counters["level 1 spells"]
    said = fight.cast("Mab", "sleep", "Skeleton", by="Mab")
    assert said.text.endswith("Skeleton is unaffected")
    assert "unaffected: immune to" in said.referees_text
    assert fight["Mab"].counters["level 1 spells"] == slots - 1
    fight.undo()
    assert fight.snapshot() == before
    assert_not_cast(fight, "Mab", "sleep", "Skeleton")


def test_giving_a_condition_tells_a_player_of_no_immunity_either():
    fight = fight_with("Skeleton")
    said = fight.give("Skeleton", "sleeping", by="Mab")
    assert said.text.endswith("Skeleton is not Sleeping")


@pytest.mark.parametrize(("spell", "saves"), [("haste", []), ("hold person", [2])])
@pytest.mark.parametrize(("level", "dice", "left"), [(11, [], 0), (8, [15], 1), (8, [16], 0)])
def test_a_spell_holds_against_dispel_magic_5_in_100_for_each_level(
    spell, saves, level, dice, left
):
    fight = fight_with()
    fight.cast("Mab", spell, "Bo", dice=saves)
    fight.cast("Mab", "dispel magic", "Bo", level=level, dice=dice)
    assert len(fight.has("Bo")) == left


def test_a_missile_strikes_a_body_that_will_rise():
    fight = fight_with("Troll")
    fight.damage("Troll", 50, dice=[1, 1])
    said = fight.cast("Mab", "magic missile", "Troll", level=5, dice=[3])
    assert [harm.amount for harm in said.events(events.Harmed)] == [4]
    assert "wasted" not in said


def test_missiles_stop_at_a_corpse_and_go_on_if_a_reroll_leaves_it_alive():
    fight = fight_with()
    fight.add("Orc", hp=7)
    said = fight.cast("Mab", "magic missile", "Orc", level=6, dice=[6])
    assert len(said.events(events.Harmed)) == 1
    assert len(said.events(Reminded)) == 1 and "wasted" in said
    assert not fight.reroll(said, dice=[1, 1, 1]).events(Reminded)
    assert fight["Orc"].hp == 1


def test_more_targets_than_missiles_are_refused_and_not_offered():
    fight = fight_with("Orc", "Ogre")
    with pytest.raises(Refusal, match="takes 1 target at most"):
        fight.cast("Mab", "magic missile", "foes", level=1)
    with pytest.raises(Question) as asked:
        fight.cast("Mab", "magic missile", level=1)
    assert [label for _, label in asked.value.choices] == ["Orc", "Ogre"]


def test_casting_an_ability_points_to_use():
    with pytest.raises(Refusal, match=r"(?i)/use ability:Turn undead"):
        fight_with("Ghoul").cast(None, "turn undead", by="Cleo")


def test_sleepers_share_one_duration():
    fight = ann_against("Orc", 3)
    fight.cast("Ann", "sleep", "foes", dice=[8, 8, 1, 2, 3, 4])
    assert {fight[f"Orc {n}"].conditions[0].ends for n in (1, 2, 3)} == {600}


@pytest.mark.parametrize("spell", ["sleep", "charm monster"])
def test_players_are_not_told_that_a_monster_has_too_many_hit_dice_for_a_group(spell):
    fight = fight_with("Ogre", "Zombie", "Orc")
    said = fight.cast("Mab", spell, "Ogre, Zombie, Orc", dice=Seeded(1))
    seen = list(visible_events(PUBLIC, said.record.events()))
    spared = {(e.who.name, e.why) for e in seen if isinstance(e, events.Unaffected)}
    assert spared == {("Ogre", ""), ("Zombie", "")}
    assert not [e for e in seen if isinstance(e, Reminded) and e.who.name == "Ogre"]


@pytest.mark.parametrize("is_felled", [True, False])
def test_a_disintegrated_troll_does_not_rise(is_felled):
    fight = fight_with("Troll")
    if is_felled:
        fight.damage("Troll", 50, dice=[1, 1])
    fight.cast("Mab", "disintegrate", "Troll", dice=[] if is_felled else [1, 1, 1])
    assert fight.has("Troll") == ["dead"]


@pytest.mark.parametrize(
    ("spell", "dice", "given"), [("charm monster", [2], "charmed"), ("sleep", [1] * 4, "sleeping")]
)
def test_a_spell_at_only_big_creatures_takes_the_first_of_them(spell, dice, given):
    fight = fight_with()
    fight.add("Ogre", 2, hp=20)
    fight.cast("Mab", spell, "Ogre 2, Ogre 1", dice=dice)
    assert (fight.has("Ogre 1"), fight.has("Ogre 2")) == ([], [given])


@pytest.mark.parametrize(("monster", "why"), [("Troll", "too strong"), ("Zombie", "immune")])
def test_sleep_says_why_it_fails(delvers, monster, why):
    delvers.add(monster, hp=20)
    delvers.join("Cy", hp=4, class_name="magic-user", level=1)
    with pytest.raises(Refusal, match=why):
        delvers.cast("Cy", "sleep", monster)


def test_a_slip_in_a_long_name_offers_that_spell_before_one_named_within_it():
    with pytest.raises(Question) as asked:
        fight_with().cast("Cleo", "cure light wound", "Bo")
    offered = [label for _, label in asked.value.choices]
    assert (offered[0], offered[-1]) == ("Cure Light Wounds", "Light")
