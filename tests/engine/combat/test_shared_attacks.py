"""Whom each of several attackers goes for, and which weapon a kind of attack uses."""

from collections import Counter

import pytest

from bot.engine.model import events as ev
from bot.engine.model.events import Attacked, Prevented, Warned
from bot.engine.refusal import Question
from tests.support.fight import Fight, ann_against
from tests.support.refusals import refused

MISSES = [1] * 4


@pytest.fixture
def fight():
    """Four goblins, who all fought Al in the last round."""
    fight = Fight()
    fight.join("Al", hp=3, ac=10)
    fight.join("Bea", hp=9, ac=10)
    fight.add("Goblin", 4, hp=4)
    fight.attack("goblins", "Al", dice=MISSES)
    fight.tick()
    return fight


def targets_in(said):
    return [blow.target.name for blow in said.events(Attacked)]


def test_named_targets_share_the_attacks_and_keep_their_attackers_from_then_on(fight):
    for _ in range(2):
        said = fight.attack("goblins", "Bea, Al", dice=MISSES)
        assert targets_in(said) == ["Al", "Al", "Bea", "Bea"]


def test_every_named_target_is_attacked_before_any_is_attacked_twice(fight):
    fight.join("Cy", hp=9, ac=10)
    said = fight.attack("goblins", "Al, Bea, Cy", dice=MISSES)
    assert sorted(Counter(targets_in(said)).values()) == [1, 1, 2]


@pytest.mark.parametrize("group", ["goblins", "foes"])
def test_the_last_of_a_group_still_makes_one_attack(fight, group):
    fight.damage("Goblin 1-3", "9")
    assert targets_in(fight.attack(group, "party", dice=[1])) == ["Al"]


def test_an_object_attacks_only_if_it_is_named(fight):
    fight.add("Door")
    assert len(targets_in(fight.attack("foes", "party", dice=MISSES))) == 4
    assert len(targets_in(fight.attack("foes, Door", "party", dice=[*MISSES, 1]))) == 5
    fight.damage("Goblin 1-3", "9")
    (blow,) = fight.attack(None, "Al", dice=[1]).events(Attacked)
    assert blow.who.name == "Goblin 4"
    fight.damage("Goblin 4", "9")
    with refused("Only objects are left"):
        fight.attack("foes", "party")


def test_against_a_whole_side_each_stays_with_its_target(fight):
    assert targets_in(fight.attack("goblins", "party", dice=MISSES)) == ["Al"] * 4


def test_those_who_cannot_attack_take_no_share(fight):
    fight.give("Goblin 3-4", "paralysed")
    assert targets_in(fight.attack("goblins", "Al, Bea", dice=[1, 1])) == ["Al", "Bea"]


def test_the_post_says_who_did_not_attack_because_their_target_fell(fight):
    said = fight.attack("goblins", "Al", dice=[1, 20, 6])
    assert "Goblin 3–4 cannot attack: Al is down" in said


def test_the_attackers_of_one_who_falls_go_on_to_another_named_target(fight):
    said = fight.attack("goblins", "Al, Bea", dice=[20, 6, 1, 1, 1])
    assert targets_in(said) == ["Al", "Bea", "Bea", "Bea"]


def test_one_whose_conditions_spare_its_last_target_picks_another(fight):
    fight.give("Goblin 1", "swallowed", source="Bea")
    assert targets_in(fight.all_attack("Goblin 1", dice=MISSES)) == ["Bea", "Al", "Al", "Al"]


def test_the_post_says_who_had_nothing_to_shoot(fight):
    fight.counter("Goblin 2", "javelins", set="0")
    said = fight.attack("goblins", "Bea", weapon="javelin", dice=[1] * 3)
    (left_out,) = said.events(Prevented)
    assert (left_out.who.name, left_out.reasons[0].label) == ("Goblin 2", "out of javelins")


def test_all_attack_does_not_go_on_hitting_those_who_are_down(fight):
    fight.damage("party", 9)
    with refused("nobody left to attack"):
        fight.all_attack("Goblin 1")


def armed(weapons, rules="ose"):
    fight = Fight(rules)
    fight.join("Ann", hp=9, weapon=weapons)
    fight.add("Blob", hp=30, ac=10)
    return fight


@pytest.mark.parametrize(
    ("rules", "weapons", "kind", "used", "die"),
    [
        ("ose", "dagger", "thrown", "dagger", 4),
        ("5e", "dagger", "thrown", "dagger", 4),
        ("ose", "sword, dagger", "thrown", "dagger", 4),
        ("ose", "dagger, javelin", "thrown", "javelin", 4),
        ("ose", "short bow, javelin", "melee", "javelin", 4),
    ],
)
def test_a_kind_of_attack_takes_the_weapon_that_can_make_it(rules, weapons, kind, used, die):
    said = armed(weapons, rules).attack("Ann", "Blob", kind=kind, dice=[15, 2])
    assert (said.events(Attacked)[0].weapon, said.asked) == (used, [20, die])


def test_a_thrown_dagger_counts_as_thrown():
    fight = armed("dagger", "5e")
    fight.give("Blob", "prone")
    assert fight.attack("Ann", "Blob", kind="thrown", dice=[15, 2]).asked == [20, 20]


def test_of_several_weapons_that_could_be_thrown_the_bot_asks_which():
    with pytest.raises(Question) as asked:
        armed("longsword, dagger", "5e").attack("Ann", "Blob", kind="thrown")
    assert [label for _, label in asked.value.choices] == ["longsword", "dagger"]


def test_a_javelin_that_stays_in_the_hand_is_not_used_up():
    fight = armed("javelin")
    fight.counter("Ann", "javelins", set="2")
    fight.attack("Ann", "Blob", kind="melee", dice=[1])
    assert fight["Ann"].counters["javelins"] == 2


def test_one_with_no_weapon_of_the_kind_is_told_that_the_books_die_was_used():
    said = armed("sword").attack("Ann", "Blob", kind="bow", dice=[15, 2])
    assert said.asked == [20, 6] and "No bow weapon" in said.events(Warned)[0].text


@pytest.mark.parametrize(
    ("who", "force", "blows"),
    [("foes", False, 1), ("foes", True, 3), ("Orc, Normal Bat 1", False, 2)],
)
def test_a_word_for_a_side_leaves_out_those_whom_all_attack_does(who, force, blows):
    fight = ann_against("Normal Bat", 2)
    fight.add("Orc", hp=4)
    said = fight.attack(who, "Ann", force=force, dice=[1] * blows)
    assert ("Left out: Normal Bat" in said.referees_text) == (blows == 1)


@pytest.mark.parametrize(
    ("who", "blows"), [("kobolds", 2), ("Kobold 1-3", 3), ("kobolds, Kobold 1", 3), ("bats", 2)]
)
def test_a_plural_leaves_out_the_charmed_but_not_a_whole_kind(who, blows):
    fight = ann_against("Kobold", 3)
    fight.add("Normal Bat", 2)
    fight.give("Kobold 1", "charmed", source="Ann")
    said = fight.attack(who, "Ann", dice=[1] * blows)
    assert len(said.events(Attacked)) == blows
    assert ("Left out: Kobold 1" in said.referees_text) == (who == "kobolds")


def two_ranks():
    """Odo before Pip, and two werewolves who come up to them."""
    fight = Fight()
    fight.join("Odo", hp=30, ac=10)
    fight.join("Pip", hp=30, ac=10)
    fight.order("Odo / Pip")
    fight.add("Werewolf", 2, hp=20, distance=20)
    return fight


def test_a_named_target_whom_nobody_can_get_at_is_named():
    said = two_ranks().attack("werewolves", "Pip, Odo", dice=[1, 1])
    assert targets_in(said) == ["Odo", "Odo"]
    assert [each.text[:20] for each in said.events(Warned)] == ["Nobody attacked Pip:"]


def test_named_targets_are_shared_though_one_is_nearer():
    fight = two_ranks()
    fight.add("Archer", 2, hp=4, attacks="short bow 1d6", distance=40)
    said = fight.attack("archers", "Pip, Odo", dice=[1, 1])
    assert sorted(targets_in(said)) == ["Odo", "Pip"] and not said.events(Warned)


@pytest.mark.parametrize("distance", [None, 20])
def test_an_archer_with_no_arrows_joins_in_with_a_sword(distance):
    fight = Fight()
    fight.join("Al", hp=9, ac=10)
    fight.add("Archer", 2, hp=4, attacks="short bow or sword", distance=distance)
    fight.counter("Archer 2", "arrows", set="0")
    said = fight.attack("archers", "Al", dice=[1, 1])
    assert [blow.weapon for blow in said.events(Attacked)] == ["short bow", "sword"]
    assert "out of arrows" in said


@pytest.mark.parametrize("rules", ["ose", "5e"])
def test_a_grappled_monster_turns_on_its_wrestler(rules):
    fight = Fight(rules)
    for name in ("Al", "Bea"):
        fight.join(name, hp=30, ac=10)
    fight.add("Brute", 2, hp=9, attacks="bite 1d4")
    fight.attack("brutes", "Al", dice=[1, 1])
    fight.tick()
    fight.give("Brute 2", "grappled", source="Bea")
    assert targets_in(fight.attack("brutes", "party", dice=[1, 1])) == ["Al", "Bea"]


@pytest.mark.parametrize(("typed", "blows"), [("direrat 2", 1), ("direrats", 2)])
def test_attackers_are_found_by_a_name_that_is_run_together(fight, typed, blows):
    fight.add("Dire Rat", 2, hp=9, attacks="bite 1d4")
    assert targets_in(fight.attack(typed, "Bea", dice=[1] * blows)) == ["Bea"] * blows


def test_the_turned_attack_nobody_unless_forced(delvers):
    delvers.add("Zombie", 2, hp=9)
    delvers.use("Ann", "turn undead", "foes", dice=[6, 6, 1, 1])
    said = delvers.all_attack("Zombie 1")
    assert (len(said.events(ev.Prevented)), said.events(ev.Attacked)) == (2, [])
    assert delvers.attack("Zombie 1", "Bo", force=True, dice=[2]).events(ev.Attacked)


def test_all_attack_names_the_hidden_to_the_referee_alone(delvers):
    delvers.add("Orc", hp=4)
    delvers.add("Crab Spider", hp=9, hidden=True)
    said = delvers.all_attack("Orc", dice=[2])
    assert "Crab Spider" in said.referees_text and "Spider" not in said


def test_all_attack_names_an_unused_power_once():
    fight = ann_against("Nixie", 3)
    assert fight.all_attack("Nixie 1", dice=[1] * 3).referees_text.count("Charm") == 1
    fight.tick()
    assert "Charm" not in fight.all_attack("Nixie 1", dice=[1] * 3).referees_text
