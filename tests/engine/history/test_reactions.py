"""A reaction plays the action of its hit again, by button or by command."""

import pytest

from bot.engine.actions.gear.add import AddGear
from bot.engine.actions.gear.ready import Ready
from bot.engine.actions.history.reaction import PressReaction
from bot.engine.model import events as ev
from bot.engine.refusal import Refusal
from bot.engine.views.panels import key_of
from tests.support.fight import Fight, Seeded, ann_against, house_book
from tests.support.random_play import BOOKS, mid_fight, twin_of
from tests.support.refusals import refused

PARRY = """
name = "Duel"
extends = "{book}"

[abilities.parry]
name = "Parry"
acts = ["re-act"]
reaction = "before hit"
uses = 1
steps = [{{ do = "give", condition = "parrying", until = "round ends" }}]

[abilities.riposte]
name = "Riposte"
acts = ["re-act"]
reaction = "after hit"
given = ["melee"]
target = "enemy"
steps = [{{ do = "damage", amount = "2" }}]

[conditions.parrying]
effects = [{{ does = "bonus", on = "against", when = ["attack"], amount = -2 }}]
"""


def press(fight, said, who, name, **options):
    return fight.do(PressReaction(said.record.post, fight[who].id, key_of(name)), **options)


@pytest.fixture
def wizard():
    fight = Fight("5e")
    fight.join("Wiz", hp=6, ac=12, spells="shield, bless, hellish rebuke", numbers="spell DC 13")
    fight.counter("Wiz", "level 1 spells", max=2)
    fight.join("Bo", hp=9, ac=12)
    fight.add("Orc", hp=15, ac=13, attacks="axe 1d12")
    return fight


@pytest.mark.parametrize("typed", [False, True])
def test_shield_turns_the_hit_that_dropped_its_caster_and_keeps_her_spell(wizard, typed):
    wizard.cast("Wiz", "bless", "Bo")
    said = wizard.attack("Orc", "Wiz", dice=[14, 9])
    assert (wizard["Wiz"].hp, wizard.has("Bo")) == (0, [])
    assert "Shield" in said.buttons and "Hellish Rebuke" not in said.buttons
    if typed:
        again = wizard.cast("Wiz", "shield", by="Wiz")
    else:
        again = press(wizard, said, "Wiz", "Shield", by="Wiz")
    assert (wizard["Wiz"].hp, wizard.has("Wiz"), wizard.has("Bo")) == (6, ["shielded"], ["blessed"])
    assert wizard["Wiz"].counters["level 1 spells"] == 0
    assert "Wiz casts Shield" in again and "Orc misses Wiz" in again
    wizard.undo()
    assert (wizard["Wiz"].hp, wizard["Wiz"].counters["level 1 spells"]) == (0, 1)


def test_shield_is_spent_on_a_hit_that_it_does_not_turn_and_is_not_offered_again(wizard):
    again = press(wizard, wizard.attack("Orc", "Wiz", dice=[19, 2]), "Wiz", "Shield")
    assert (wizard["Wiz"].hp, wizard["Wiz"].counters["level 1 spells"]) == (4, 1)
    assert "Shield" not in again.buttons


def test_shield_is_in_time_after_its_casters_turn_has_begun_with_a_death_save(wizard):
    wizard.initiative(dice=[10, 5, 15])
    said = wizard.attack("Orc", "Wiz", dice=[14, 9])
    wizard.next(dice=[5])
    press(wizard, said, "Wiz", "Shield", by="Wiz")
    assert (wizard["Wiz"].hp, wizard.has("Wiz")) == (6, [])


def test_shield_with_no_hit_to_answer_is_simply_cast(wizard):
    wizard.cast("Wiz", "shield")
    assert wizard.has("Wiz") == ["shielded"]


def test_a_higher_slot_is_taken_when_the_lowest_are_gone(wizard):
    wizard.counter("Wiz", "level 1 spells", set="0")
    assert "Shield" not in wizard.attack("Orc", "Wiz", dice=[14, 1]).buttons
    wizard.counter("Wiz", "level 2 spells", max=1)
    press(wizard, wizard.attack("Orc", "Wiz", dice=[14, 1]), "Wiz", "Shield")
    assert (wizard["Wiz"].hp, wizard["Wiz"].counters["level 2 spells"]) == (5, 0)


def test_a_rebuke_comes_after_the_wound_and_falls_on_the_attacker(wizard):
    said = wizard.attack("Orc", "Wiz", dice=[14, 2])
    press(wizard, said, "Wiz", "Hellish Rebuke", dice=[1, 3, 4])
    assert (wizard["Wiz"].hp, wizard["Orc"].hp) == (4, 8)


def test_a_splintered_shield_stops_the_chosen_claw_and_its_paralysis():
    fight = Fight()
    fight.join("Ann", hp=20, ac=12, class_name="fighter")
    fight.add("Ghoul", hp=9)
    said = fight.attack("Ghoul", "Ann", dice=[15, 1, 20, 15, 2, 1, 1, 1])
    assert (fight["Ann"].hp, fight.has("Ann")) == (17, ["paralysed"])
    press(fight, said, "Ann", "Splinter shield", by="Ann", pick="2.", dice=[2])
    assert (fight["Ann"].hp, fight.has("Ann")) == (19, ["splintered shield"])
    assert "Splinter shield" not in fight.attack("Ghoul", "Ann", dice=[15, 1, 20, 2, 2]).buttons


def test_what_a_later_attack_now_takes_up_is_not_told_as_part_of_the_hit():
    fight = Fight()
    fight.join("Ann", hp=20, class_name="fighter")
    fight.do(AddGear("chain mail, 2 shields, sword", "Ann"))
    fight.do(Ready("no sword", "Ann"))
    fight.add("Gob", hp=20, ac=12)
    hit = fight.attack("Gob", "Ann", dice=[19, 4])
    fight.attack("Ann", "Gob", "sword", dice=[1])
    said = press(fight, hit, "Ann", "Splinter shield")
    assert "🎒 Ann takes up shield and sword" in said
    assert (fight["Ann"].hp, fight["Ann"].sheet.ac) == (20, 15)


def test_a_reaction_to_a_hit_that_is_rerolled_to_a_miss_is_not_spent(ose):
    said = ose.attack("Gob", "Ann", dice=[15, 4])
    ose.use("Ann", "splinter shield", by="Ann")
    ose.reroll(said, dice=[2])
    assert (ose["Ann"].hp, ose.has("Ann")) == (20, [])


def test_only_its_player_reacts_and_only_until_the_next_round_ends(ose):
    ose.join("Bo", hp=9)
    said = ose.attack("Gob", "Ann", dice=[15, 4])
    with refused("not your character"):
        press(ose, said, "Ann", "Splinter shield", by="Bo")
    ose.tick()
    ose.tick()
    with refused("too late"):
        press(ose, said, "Ann", "Splinter shield")
    with refused("No attack has hit Ann"):
        ose.use("Ann", "splinter shield")


def test_a_condition_that_forbids_re_acts_forbids_the_button_and_the_command():
    fight = Fight(house=PARRY.format(book="striker"))
    fight.join("Ann", hp=20, ac=12)
    fight.add("Gob", hp=20, ac=12)
    fight.give("Ann", "confused")
    assert "Parry" not in fight.attack("Gob", "Ann", damage="3", dice=[12]).buttons
    with refused("Confused"):
        fight.use("Ann", "parry")


def test_a_monsters_reaction_has_no_button_and_the_referee_types_it():
    fight = Fight(house=PARRY.format(book="ose"))
    fight.join("Ann", hp=20, ac=12)
    fight.add("Gob", hp=20, ac=12)
    assert fight.attack("Ann", "Gob", dice=[12, 4]).buttons == ["Reroll"]
    fight.use("Gob", "parry")
    assert fight["Gob"].hp == 20


def reacts_alike(book, seed):
    """Answers a ghoul's attack by button in one fight, and by command in its twin."""
    fight, random = mid_fight(book, seed, moves=3, house=PARRY.format(book=book))
    name = random.choice(["Parry", "Riposte"])
    try:
        said = fight.attack("Ghoul 1", "Ann", dice=Seeded(seed))
    except Refusal:
        return False
    hits = [e for e in said.events(ev.Attacked) if e.result in ("hit", "critical")]
    if not (hits and name in hits[-1].reactions):
        return False
    twin, last = twin_of(fight), sum(name in hit.reactions for hit in hits)
    press(fight, said, "Ann", name, by="Ann", pick=f"{last}.", dice=Seeded(seed))
    twin.use("Ann", name, by="Ann", dice=Seeded(seed))
    assert fight.encounter == twin.encounter, seed
    return True


@pytest.mark.parametrize("book", BOOKS)
def test_the_button_and_the_command_do_the_same(book):
    assert sum(reacts_alike(book, seed) for seed in range(30)) > 5


def test_5e_allows_one_reaction_until_its_users_turn_starts(wizard):
    wizard.edit("Wiz", hp=40)
    wizard.initiative("side", dice=[1, 20])
    press(wizard, wizard.attack("Orc", "Wiz", dice=[14, 1]), "Wiz", "Shield", by="Wiz")
    assert "Hellish Rebuke" not in wizard.attack("Orc", "Wiz", dice=[19, 1]).buttons
    with refused("no reaction left"):
        wizard.cast("Wiz", "hellish rebuke", by="Wiz")
    wizard.next()
    assert wizard.encounter.round == 1
    assert "Hellish Rebuke" in wizard.attack("Orc", "Wiz", dice=[19, 1]).buttons


def test_undoing_a_reaction_brings_back_the_hit_and_not_what_a_reroll_replaced():
    fight = Fight()
    fight.join("Ann", class_name="fighter", level=3, hp=30, ac=14, weapon="sword")
    fight.add("Cockatrice", hp=9)
    said = fight.attack("Cockatrice", "Ann", dice=[19, 3, 1])
    said = fight.reroll(said, by="Ann", dice=[20])
    press(fight, said, "Ann", "Splinter shield", by="Ann")
    undone = fight.undo()
    assert "Splinter shield is taken back" in undone and "27/30" in undone
    assert "Petrified" not in undone and (fight["Ann"].hp, fight.has("Ann")) == (27, [])
    assert "Splinter shield is brought back" in fight.redo()


def test_answering_an_earlier_hit_tells_the_hit_points_that_are_left_after_the_later(wizard):
    first = wizard.attack("Orc", "Wiz", dice=[14, 4])
    wizard.damage("Wiz", 1)
    again = press(wizard, first, "Wiz", "Shield", by="Wiz")
    assert [e.health.hp for e in again.events(ev.Joined)] == [5] and "5/6" in again
    assert "1/6" in wizard.undo()


def test_a_house_caster_is_offered_no_reaction_that_it_did_not_choose():
    keys = """[classes.rogue]
    spell_list = "tricks"
    levels = [{ xp = 0, hit_dice = "1d8", bonus = 2, slots = [2] }]"""
    fight = ann_against("Ogre", hp=30, **house_book(keys, "5e"))
    fight.join("Bo", class_name="rogue", hp=24, ac=10)
    assert "Shield" not in str(fight.attack("Ogre", "Bo", dice=[12, 1]).buttons)


@pytest.mark.parametrize(
    ("weapon", "offered"), [("sword +1", True), ("two-handed sword +1", False)]
)
def test_a_magic_weapon_in_both_hands_leaves_no_shield_to_splinter(weapon, offered):
    fight = ann_against("Orc")
    fight.edit("Ann", weapon="sword")
    fight.do(AddGear(weapon, "Ann"))
    fight.do(Ready(weapon, "Ann"))
    assert ("Splinter shield" in fight.attack("Orc", "Ann", dice=[19, 1]).buttons) == offered


@pytest.mark.parametrize(("turns", "announced"), [(1, True), (2, False)])
def test_a_late_reaction_announces_only_a_turn_that_still_runs(turns, announced):
    fight = Fight()
    fight.join("Ann", hp=5, ac=12, class_name="fighter")
    fight.join("Bo", hp=5, ac=12)
    fight.add("Orc", hp=9)
    fight.initiative(dice=[1, 6])
    said = fight.attack("Orc", "Ann", dice=[19, 6])
    for dice in ([], [1, 6])[:turns]:
        fight.next(dice=dice)
    again = press(fight, said, "Ann", "Splinter shield", by="Ann")
    assert any(isinstance(event, ev.TurnBegan) for event in again.record.events()) == announced


def test_a_late_reaction_announces_the_turn_without_one_who_has_died_in_it():
    fight = Fight()
    fight.join("Ann", hp=5, ac=12, class_name="fighter")
    fight.join("Bo", hp=5, ac=12)
    fight.join("Cy", hp=5, ac=12)
    fight.add("Orc", hp=9)
    fight.initiative(dice=[1, 6])
    fight.damage("Cy", "5")
    said = fight.attack("Orc", "Ann", dice=[19, 6])
    fight.next()
    fight.give("Cy", "dead")
    again = press(fight, said, "Ann", "Splinter shield", by="Ann")
    (began,) = (event for event in again.record.events() if isinstance(event, ev.TurnBegan))
    assert [turn.who.name for turn in began.turns] == ["Ann", "Bo"]


def test_undoing_a_reaction_to_one_hit_of_several_shows_the_hit_points_after_all():
    fight = Fight()
    fight.join("Ann", hp=24, ac=12, class_name="fighter")
    fight.add("Owl Bear", hp=20)
    said = fight.attack("Owl Bear", "Ann", dice=[18, 1, 18, 1, 1, 1, 18, 1])
    press(fight, said, "Ann", "Splinter shield", pick=["1. Owl"])
    assert "19/24" in fight.undo()
