"""The mechanism behind every monster and spell, on a small book of house rules."""

import re
from pathlib import Path

import pytest

from bot.engine.actions.characters.save_ability import SaveAbility
from bot.engine.actions.combat.damage_and_heal import Damage
from bot.engine.actions.rolls.saving_throw import Save
from bot.engine.actions.rolls.stakes import Stakes
from bot.engine.books.loader import shipped_book, shipped_books
from bot.engine.model.events import Gained, Halted, Harmed, Warned
from bot.engine.refusal import Question
from tests.support.fight import Fight
from tests.support.refusals import refused

BOOK = """
name = "Marsh"
extends = "ose"

[conditions.barbed]
abilities = [{ when = "hurt", target = "other", steps = [{ do = "damage", amount = 1 }] }]

[conditions.echoing]
abilities = [{ when = "hurt", steps = [{ do = "damage", amount = 1 }] }]

[spells."bog lull"]
level = 1
lists = ["fen"]
target = "enemy"
tags = ["sleep"]
steps = [
    { do = "save", skill = "spells", vs = 15, fail = [{ do = "give", condition = "sleeping" }] },
]

[classes.fenwalker]
spell_list = "fen"
levels = [{ hit_dice = "1d4", slots = [1] }]
"""


@pytest.fixture
def marsh():
    fight = Fight(house=BOOK)
    fight.join("Ann", hp=999, ac=12, numbers="D12 W13 P14 B15 S16", class_name="fenwalker")
    fight.add("Gob", hp=999, ac=12, attacks="claw 1d3 + save vs Paralysis or Paralysed 2d4 turns")
    return fight


def test_a_hit_and_its_rider_are_one_action_and_one_undo(marsh):
    before = marsh.snapshot()
    marsh.attack("Gob", "Ann", dice=[15, 2, 13, 1, 2])
    assert (marsh["Ann"].hp, marsh["Ann"].conditions[0].ends) == (997, 3 * 60)
    marsh.undo()
    assert marsh.snapshot() == before


def test_a_passed_save_or_a_miss_brings_no_rider(marsh):
    marsh.attack("Gob", "Ann", dice=[15, 2, 14])
    marsh.attack("Gob", "Ann", dice=[11])
    assert (marsh["Ann"].hp, marsh.has("Ann")) == (997, [])


def test_a_rerolled_miss_gains_its_save_and_a_rerolled_hit_loses_it(marsh):
    said = marsh.attack("Gob", "Ann", dice=[2])
    marsh.reroll(said, dice=[15, 2, 3, 1, 1])
    assert (marsh["Ann"].hp, marsh.has("Ann")) == (997, ["paralysed"])
    marsh.reroll(said, which=0, dice=[2])
    assert (marsh["Ann"].hp, marsh.has("Ann")) == (999, [])


def test_the_victim_rerolls_her_save_and_the_blow_stands(marsh):
    said = marsh.attack("Gob", "Ann", dice=[15, 2, 3, 1, 1])
    marsh.reroll(said, by="Ann", dice=[18])
    assert (marsh["Ann"].hp, marsh.has("Ann")) == (997, [])


def test_a_rider_that_cannot_be_read_stays_a_note_and_the_referee_is_told(marsh):
    said = marsh.edit("Gob", attacks="bite 1d6 + dreadful longing")
    assert "dreadful longing" in said.events(Warned)[0].text and "longing" not in said
    assert "dreadful longing" in marsh.attack("Gob", "Ann", dice=[15, 2]).referees_text


def test_immune_takes_conditions_and_queries_a_word_that_matches_nothing(marsh):
    marsh.edit("Gob", immune="fire, paralysed")
    with refused("immune"):
        marsh.give("Gob", "Paralysed")
    with pytest.raises(Question, match="fier"):
        marsh.edit("Gob", immune="fier")


def test_an_ability_sets_off_another(marsh):
    marsh.give("Gob", "barbed")
    marsh.attack("Ann", "Gob", dice=[15, 4])
    assert (marsh["Ann"].hp, marsh["Gob"].hp) == (998, 995)


@pytest.mark.parametrize("condition", ["barbed", "echoing"])
def test_abilities_that_set_each_other_off_for_ever_are_cut_with_a_message(marsh, condition):
    marsh.give("all", condition)
    said = marsh.attack("Ann", "Gob", dice=[15, 4])
    assert len(said.events(Halted)) == 1 and "cut here" in said.referees_text
    assert 980 < marsh["Gob"].hp < 995


def test_a_spell_spends_its_slot(marsh):
    marsh.cast(None, "boglull", by="Ann", pick="Gob", dice=[3])
    assert (marsh.has("Gob"), marsh["Ann"].counters) == (["sleeping"], {"level 1 spells": 0})
    with refused("no slot left"):
        marsh.cast("Ann", "bog lull", "Gob")


@pytest.mark.parametrize(
    ("setting_up", "spell", "cause"),
    [
        (lambda fight: None, "bog lul", "Did you mean Bog Lull"),
        (lambda fight: fight.damage("Gob", 1000), "bog lull", "Gob is Dead"),
        (lambda fight: fight.give("Ann", "Grappled"), "bog lull", "Ann is Grappled"),
    ],
)
def test_a_spell_that_cannot_be_cast_says_why_and_spends_nothing(marsh, setting_up, spell, cause):
    setting_up(marsh)
    with refused(cause):
        marsh.cast("Ann", spell, "Gob", by="Ann")
    assert marsh["Ann"].counters == {"level 1 spells": 1}


def test_a_saved_ability_is_its_owners_and_counts_its_uses(marsh):
    stakes = Stakes(damage="2d6", half=True, on_fail="Blind", duration="2")
    marsh.do(SaveAbility("Marsh Gas", "Breath", 14, stakes, uses=1), by="Ann")
    with refused("no ability called"):
        marsh.use("Gob", "marsh gas", "Ann")
    marsh.use(None, "marsh gas", "Gob", by="Ann", dice=[3, 4, 5])
    assert (marsh["Gob"].hp, marsh.has("Gob")) == (990, ["blind"])
    with refused("out of marsh gas"):
        marsh.use(None, "marsh gas", "Gob", by="Ann")


@pytest.mark.parametrize(("uses", "typed", "left"), [(5, None, 2), (4, None, 1), (5, 2, 0)])
def test_an_ability_saved_again_has_its_new_uses_unless_a_maximum_was_typed(
    marsh, uses, typed, left
):
    marsh.do(SaveAbility("Stim", heal="1", uses=2), by="Ann")
    for _ in range(2):
        marsh.use(None, "stim", "Ann", by="Ann")
    if typed:
        marsh.counter("Ann", "stim", max=typed, set="1", by="Ann")
    marsh.do(SaveAbility("Stim", heal="1", uses=uses), by="Ann", pick="Replace")
    marsh.use(None, "stim", "Ann", by="Ann")
    assert marsh["Ann"].counters["stim"] == left
    assert marsh["Ann"].sheet.counters["stim"].most == (typed or uses)


def test_arrows_are_spent_only_by_those_who_count_them(marsh):
    marsh.attack("Ann", "Gob", weapon="long bow", dice=[2])
    marsh.counter("Ann", "Arrows", set="1", by="Ann")
    marsh.attack("Ann", "Gob", weapon="long bow", dice=[2])
    assert marsh["Ann"].counters["arrows"] == 0 and "arrows" in marsh.show("Ann").lower()
    with refused("out of arrows"):
        marsh.attack("Ann", "Gob", weapon="long bow")


def test_a_counter_comes_back_with_its_reset(marsh):
    marsh.counter("Ann", "luck", max=3, reset="encounter")
    marsh.counter("Ann", "grit", max=3)
    for name in ("luck", "grit"):
        marsh.counter("Ann", name, change="-2")
    marsh.end()
    marsh.start(party=True)
    assert (marsh["Ann"].counters["luck"], marsh["Ann"].counters["grit"]) == (3, 1)


@pytest.mark.parametrize("name", ["ep", "fp"])
def test_the_poisoned_spend_energy_and_focus_and_regain_none(striker, name):
    striker.counter("Ann", name, max=5)
    striker.give("Ann", "Poisoned")
    striker.counter("Ann", name, change="-2", by="Ann")
    with refused("Ann is Poisoned"):
        striker.counter("Ann", name, change="+1", by="Ann")
    assert striker["Ann"].counters[name] == 3


def test_no_code_branches_on_a_monster_a_spell_or_a_class():
    books = [shipped_book(name) for name in shipped_books()]
    names = {name for book in books for name in (*book.monsters, *book.spells, *book.classes)}
    files = [*Path("bot/engine").rglob("*.py"), *Path("bot/render").rglob("*.py")]
    code = "".join(
        file.read_text(encoding="utf-8") for file in files if "statblock" not in file.parts
    )
    code = re.sub(r'(?s)""".*?"""', "", code).lower()
    assert names and not names & set(re.findall(r'"([a-z ,-]+)"', code))


def test_the_same_ability_in_a_crowd_is_no_runaway_chain():
    ability = '{ when = "hurt", steps = [{ do = "heal", amount = 1 }] }'
    fight = Fight(
        house=f'name = "Moss"\nextends = "ose"\n[conditions.mossy]\nabilities = [{ability}]'
    )
    fight.add("Rat", 240, hp=9, ac=12)
    fight.give("all", "mossy")
    assert not fight.do(Damage("all", "3")).events(Halted)
    assert {rat.hp for rat in fight.encounter.actors.values()} == {7}


def test_a_book_may_name_the_condition_of_the_dead_by_an_alias():
    fight = Fight(
        house="""
        name = "Grim"
        extends = "ose"
        system = { killed = "slain", monster_at_zero = "slain" }
        conditions.dead = { aliases = ["slain"] }
        abilities.darts = { target = "enemy", shots = 2, steps = [{ do = "damage", amount = 5 }] }
        abilities.doom = { target = "enemy", steps = [{ do = "kill" }, { do = "kill" }] }
        """
    )
    fight.join("Ann", hp=9)
    fight.add("Blob", 2, hp=5)
    assert len(fight.use("Ann", "darts", "Blob 1").events(Harmed)) == 1
    assert len(fight.use("Ann", "doom", "Blob 2").events(Gained)) == 1


@pytest.mark.parametrize(("skill", "left"), [("Wands", 15), ("Spells", 15), ("Breath", 20)])
def test_damage_with_a_save_against_magic_harms_what_only_magic_harms(ose, skill, left):
    ose.add("Wight", hp=20)
    ose.do(SaveAbility("Frost", skill, stakes=Stakes(damage="5 cold")), by="Ann")
    ose.use("Ann", "Frost", "Wight", by="Ann", dice=[1])
    assert ose["Wight"].hp == left
    ose.heal("Wight", "20")
    ose.do(Save(skill, "Wight", stakes=Stakes(damage="5 fire")), dice=[1])
    assert ose["Wight"].hp == left


def test_a_saved_ability_refuses_a_duration_with_no_condition_to_last():
    with refused("describe the on_fail condition"):
        Fight().do(SaveAbility("Acid", stakes=Stakes(damage="1d6", duration="3")))
