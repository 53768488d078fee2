"""Undo, redo and rerolls."""

import pytest

from bot.engine.refusal import Question
from tests.support.fight import STRANGER, Fight
from tests.support.refusals import refused


def test_redo_brings_back_the_same_dice_and_a_new_action_ends_it(ose):
    ose.attack("Ann", "Gob", dice=[15, 4])
    assert "Taken back\nAnn hits Gob for 4" in ose.undo()
    assert ose["Gob"].hp == 20
    ose.redo()
    assert ose["Gob"].hp == 16
    ose.undo()
    ose.damage("Ann", 1)
    with refused("nothing to redo"):
        ose.redo()


def test_a_roll_that_changes_nothing_stays_off_the_cursor(ose):
    ose.damage("Ann", 3)
    ose.roll("1d6", dice=[2])
    ose.undo()
    ose.save("Ann", "Death", dice=[2])
    ose.redo()
    assert ose["Ann"].hp == 17


def test_undo_after_a_miss_takes_back_the_miss(ose):
    ose.attack("Ann", "Gob", dice=[15, 4])
    ose.attack("Ann", "Gob", dice=[2])
    ose.undo()
    assert ose["Gob"].hp == 16


@pytest.mark.parametrize(
    "slip", [lambda f: f.ignite("Ann", "d6"), lambda f: f.give("Ann", "prone")]
)
def test_undo_after_a_repeat_takes_back_only_the_repeat(ose, slip):
    slip(ose)
    was = ose["Ann"]
    slip(ose)
    ose.undo()
    assert ose["Ann"] == was


def test_a_player_undoes_only_their_own_latest_slip_without_dice(ose):
    ose.damage("Gob", 1)
    ose.damage("Gob", 3, by="Ann")
    ose.undo(by="Ann")
    for deed in (ose.undo, ose.redo):
        with refused("Only the referee"):
            deed(by="Ann")
    ose.attack("Ann", "Gob", by="Ann", dice=[2])
    with refused("It rolled dice"):
        ose.undo(by="Ann")


def test_only_its_own_referee_reopens_an_encounter_or_redoes_the_next(ose):
    ose.end()
    ose.add("Lurker", hidden=True, by=STRANGER)
    ose.undo(by=STRANGER)
    with refused("Only the referee"):
        ose.undo(by=STRANGER)
    with refused("Only the referee"):
        ose.redo()
    ose.undo()
    assert ose.encounter.open and ose["Gob"].hp == 20


def test_a_referee_can_undo_past_their_own_taking_of_the_seat():
    fight = Fight(start=False)
    fight.join("Ann")
    fight.add("Gob")
    fight.undo()
    fight.undo()
    assert not fight.encounter.open
    fight.redo()
    fight.redo()
    assert len(fight.encounter.actors) == 2


def test_a_reroll_replaces_a_kill_and_undoing_it_brings_the_kill_back(ose):
    ose.edit("Gob", hp=3)
    ose.give("Ann", "dazed", sustained_by="Gob")
    said = ose.attack("Ann", "Gob", by="Ann", dice=[15, 16, 6])
    again = ose.reroll(said, by="Ann", dice=[15, 2])
    assert (ose["Gob"].hp, ose.has("Gob"), ose.has("Ann")) == (3, [], ["dazed"])
    assert again.text.startswith("Ann misses Gob") and "Was: Ann hits Gob for 6" in again
    ose.undo()
    assert (ose.has("Gob"), ose.has("Ann")) == (["dead"], [])


def test_a_player_rerolls_once_until_the_round_ends_and_a_referee_freely(ose):
    said = ose.save("Ann", "Death", 10, by="Ann", dice=[1])
    ose.reroll(said, by="Ann", dice=[2])
    with refused("can reroll that once"):
        ose.reroll(said, by="Ann")
    later = ose.save("Ann", "Death", 10, by="Ann", dice=[1])
    ose.tick()
    with refused("round has ended"):
        ose.reroll(later, by="Ann")
    assert "passes" in ose.reroll(later, dice=[10])


def test_plain_dice_reroll_without_limit_even_where_players_get_none(ose):
    ose.rerolls = 0
    said = ose.roll("1d6", by="Ann", dice=[1])
    for face in (2, 3, 4):
        assert f"🎲 {face}" in ose.reroll(said, by="Ann", dice=[face])
    with refused("only the referee rerolls"):
        ose.reroll(ose.save("Ann", "Death", by="Ann", dice=[1]), by="Ann")


def test_only_its_owner_rerolls_a_save_that_another_called_for(ose):
    ose.join("Bo", hp=10)
    said = ose.save("Bo, Gob", "Breath", 10, damage="4", by="Ann", dice=[1, 1])
    with refused("Only the roller or the referee"):
        ose.reroll(said, by="Ann")
    ose.damage("Gob", 1)
    ose.reroll(said, by="Bo", dice=[10])
    assert (ose["Bo"].hp, ose["Gob"].hp) == (10, 15)


def test_a_reroll_is_refused_if_a_later_cure_would_differ_or_it_was_undone(ose):
    said = ose.attack("Gob", "Ann", dice=[15, 4])
    ose.heal("Ann", 1)
    with refused("played since"):
        ose.reroll(said, dice=[2])
    ose.undo()
    ose.undo()
    with refused("was undone"):
        ose.reroll(said)


def test_a_reroll_never_reaches_into_the_next_encounter(ose):
    own = ose.attack("Ann", "Gob", by="Ann", dice=[2])
    monsters = ose.attack("Gob", "Ann", dice=[2])
    ose.end()
    with refused("encounter that has ended"):
        ose.reroll(own)
    ose.start(party=True)
    with refused("encounter that has ended"):
        ose.reroll(monsters)
    with refused("encounter that has ended"):
        ose.reroll(own, by="Ann")


def test_only_the_referee_rerolls_a_burn_and_chooses_whose(ose):
    ose.ignite("all")
    said = ose.tick(dice=[6, 6, 5, 5])
    with refused("Only the referee can reroll a burn"):
        ose.reroll(said, by="Ann")
    with pytest.raises(Question) as asked:
        ose.reroll(said)
    assert [label for _, label in asked.value.choices] == ["Ann's burn (6)", "Gob's burn (5)"]
    ose.reroll(said, pick="Gob", dice=[1, 1])
    assert [(a.hp, a.fire.die) for a in ose.encounter.actors.values()] == [(14, 8), (19, 4)]
    assert ose.encounter.round == 2


def test_a_rerolled_burn_replays_the_rest_of_that_actors_tick(ose):
    ose.edit("Gob", hp=5)
    ose.custom("Gob", "Bleeding", each_round="2")
    ose.give("Gob", "blind", duration="1")
    ose.ignite("Gob")
    said = ose.tick(dice=[6, 3])
    assert "dead" in ose.has("Gob")
    ose.reroll(said, dice=[1, 3])
    assert (ose["Gob"].hp, ose.has("Gob"), ose["Gob"].fire.die) == (2, ["bleeding"], 6)


def test_rerolling_one_claw_keeps_the_dice_of_the_bite(ose):
    ose.edit("Gob", attacks="claw 1d4, bite 1d8")
    said = ose.attack("Gob", "Ann", dice=[15, 4, 15, 7])
    ose.reroll(said, which=0, dice=[2])
    assert ose["Ann"].hp == 13


def test_an_offer_dies_with_the_roll_behind_it(ose):
    said = ose.attack("Ann", "Gob", weapon="burning oil", dice=[15, 4])
    ose.reroll(said, dice=[2])
    with refused("was rerolled"):
        ose.take_offer(said)


def test_a_save_that_follows_an_untold_chance_is_offered_for_a_reroll_once():
    fight = Fight()
    fight.join("Jo", class_name="fighter", hp=30)
    fight.add("Giant Rat", hp=2)
    said = fight.attack("Giant Rat", "Jo", dice=[19, 2, 1, 3, 1, 4])
    with pytest.raises(Question) as asked:
        fight.reroll(said)
    assert [label for _, label in asked.value.choices][1:] == ["Jo: Death (3)"]
