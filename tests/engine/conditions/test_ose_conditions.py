"""Each rule of the Old-School Essentials conditions, beside its nearest non-case."""

import pytest

from bot.engine.model import events as ev
from bot.engine.refusal import Refusal
from tests.support.fight import Fight
from tests.support.refusals import refused


@pytest.mark.parametrize("kind", ["melee", "thrown", "bow", "ranged"])
def test_the_blind_cannot_attack(ose, kind):
    ose.give("Ann", "blind")
    with refused("Ann is Blind"):
        ose.attack("Ann", "Gob", kind=kind)


def test_the_blind_cannot_aim_a_spell_but_can_cast_on_themselves(ose):
    ose.give("Ann", "blind")
    with refused("Ann is Blind"):
        ose.act("Ann", "cast", "Gob")
    assert "Ann casts" in ose.act("Ann", "cast", "Ann")


def test_the_blind_cannot_hand_over_but_can_be_handed_things(ose):
    ose.give("Ann", "blind")
    with refused("Ann is Blind"):
        ose.act("Ann", "hand over", "Gob")
    assert "Gob hands something over to Ann" in ose.act("Gob", "hand over", "Ann")


def test_melee_hits_the_blind_with_no_d20_and_rolled_damage(ose):
    ose.give("Gob", "blind")
    said = ose.attack("Ann", "Gob", dice=[2])
    assert (said.asked, ose["Gob"].hp) == ([6], 18)
    assert "Succeeds with no roll: Gob is Blind" in said


def test_missiles_roll_as_usual_against_the_blind(ose):
    ose.give("Gob", "blind")
    said = ose.attack("Ann", "Gob", kind="bow", dice=[11])
    assert "misses" in said and "Blind" not in said


def test_the_blind_move_5_feet_and_not_overland(ose):
    ose.give("Ann", "blind")
    assert "5 ft in a fight, and no overland, exploration or pursuit" in ose.act(
        "Ann", "move", "Gob"
    )


def test_blindness_spares_saves_and_checks(ose):
    ose.give("Ann", "blind")
    assert (
        ose.save("Ann", "Breath", 10, dice=[10]).text
        == "✅ Ann passes the Breath save\nd20 (10), needing 10"
    )
    assert "passes" in ose.check("Ann", "STR", 10, dice=[10])


def test_the_referee_can_let_a_practised_blind_fighter_attack(ose):
    ose.give("Ann", "blind")
    assert "waived by the referee" in ose.attack("Ann", "Gob", force=True, dice=[12, 3])
    assert ose["Gob"].hp == 17
    with refused("Only the encounter's referee can use force"):
        ose.attack("Ann", "Gob", force=True, by="Ann")


def test_a_grapple_holds_both_and_ending_it_frees_both(ose):
    ose.give("Ann", "grappled", source="Gob")
    assert ose.has("Ann") == ose.has("Gob") == ["grappled"]
    assert "Ann is no longer Grappled" in ose.lift("Gob", "grappled")
    assert ose.has("Ann") == ose.has("Gob") == []


def test_a_grapple_with_no_source_holds_one(ose):
    ose.give("Ann", "grappled")
    assert ose.has("Gob") == []


def test_the_grappled_use_only_small_weapons(ose):
    ose.give("Ann", "grappled")
    with refused("Ann is Grappled"):
        ose.attack("Ann", "Gob", weapon="sword")
    assert ose.attack("Ann", "Gob", weapon="dagger", dice=[12, 4]).asked == [20, 4]


def test_the_grappled_draw_only_small_weapons_by_a_manipulation_action(ose):
    ose.give("Ann", "grappled")
    with refused("Ann is Grappled"):
        ose.act("Ann", "draw", weapon="sword")
    assert "Manipulation action" in ose.act("Ann", "draw", weapon="dagger")


def test_natural_weapons_still_work_in_a_grapple(ose):
    ose.edit("Gob", attacks="spear 1d6, bite 1d4")
    ose.edit("Ann", weapon="sword")
    ose.give("Ann", "grappled", source="Gob")
    assert "bite damage 1d4 (4)" in ose.attack("Gob", "Ann", dice=[12, 4])
    assert "fists damage 1d2 (2)" in ose.attack("Ann", "Gob", dice=[12, 2])


def test_a_monsters_unnamed_attack_in_a_grapple_is_natural_unless_it_is_a_missile(ose):
    ose.give("Ann", "grappled", source="Gob")
    assert "for 8" in ose.attack("Gob", "Ann", damage="1d8", dice=[12, 8])
    with refused("Gob is Grappled"):
        ose.attack("Gob", "Ann", kind="bow")


def test_the_grappled_cannot_cast_but_can_speak(ose):
    ose.give("Ann", "grappled")
    with refused("Ann is Grappled"):
        ose.act("Ann", "cast")
    assert ose.act("Ann", "speak").text == "Ann speaks"


@pytest.mark.parametrize("condition", ["grappled", "helpless", "sleeping"])
def test_concentration_ends_with_all_that_it_sustained(ose, condition):
    ose.give("Gob", "restrained", sustained_by="Ann")
    ose.give("Gob", "dazed")
    assert "Gob is no longer Restrained: Ann's concentration has ended" in ose.give(
        "Ann", condition
    )
    assert ose.has("Gob") == ["dazed"]
    with refused("Ann cannot concentrate"):
        ose.give("Gob", "restrained", sustained_by="Ann")


def test_blindness_spares_concentration(ose):
    ose.give("Gob", "restrained", sustained_by="Ann")
    ose.give("Ann", "blind")
    assert ose.has("Gob") == ["restrained"]


def test_moving_in_a_grapple_is_the_referees_call(ose):
    ose.give("Ann", "grappled")
    assert "the referee decides" in ose.act("Ann", "move")


@pytest.mark.parametrize("action", ["main-act", "bonus-act", "re-act", "move", "cast", "draw"])
def test_the_helpless_take_no_actions_and_cannot_move(ose, action):
    ose.give("Ann", "helpless")
    with refused("Ann is Helpless"):
        ose.act("Ann", action)


def test_the_helpless_make_no_attacks_checks_or_smothers(ose):
    ose.ignite("Ann")
    ose.give("Ann", "helpless")
    for deed in (
        lambda: ose.attack("Ann", "Gob"),
        lambda: ose.check("Ann", "Strength", 10),
        lambda: ose.check("Ann", "2-in-6"),
        lambda: ose.smother("Ann"),
    ):
        with refused("Ann is Helpless"):
            deed()
    assert "smothers Ann" in ose.smother("Gob", "Ann")


@pytest.mark.parametrize("cause", ["Sleeping", "Paralysed", "Pinned", "Unconscious"])
def test_each_cause_makes_helpless_until_it_ends(ose, cause):
    ose.give("Gob", cause)
    assert f"Gob is Helpless ({cause})" in ose.save("Gob", "Death", 2)
    with refused(f"Gob is Helpless because of {cause}"):
        ose.lift("Gob", "helpless")
    ose.lift("Gob", cause)
    assert "passes" in ose.save("Gob", "Death", 2, dice=[2])


def test_a_pin_gives_a_grapple_that_outlasts_it(ose):
    ose.give("Gob", "pinned", source="Ann", duration="1")
    assert ose.has("Ann") == ["grappled"]
    with refused("because of Pinned"):
        ose.lift("Gob", "grappled")
    ose.tick()
    assert ose.has("Gob") == ose.has("Ann") == ["grappled"]


def test_a_pin_ends_when_the_one_who_holds_it_lets_go_or_dies(ose):
    ose.give("Ann", "pinned", source="Gob")
    ose.damage("Gob", 20)
    assert (ose.has("Ann"), ose.has("Gob")) == ([], ["dead"])


def test_melee_hits_the_helpless_for_maximum_damage(ose):
    ose.give("Gob", "helpless")
    assert "maximum damage: Gob is Helpless" in ose.attack("Ann", "Gob", damage="2d6+1")
    assert ose["Gob"].hp == 7


def test_missiles_roll_as_usual_against_the_helpless(ose):
    ose.give("Gob", "helpless")
    assert "Helpless" not in ose.attack("Ann", "Gob", weapon="sling", dice=[12, 1])
    assert ose["Gob"].hp == 19


def test_a_coup_de_grace_waits_for_the_referee(ose):
    ose.give("Gob", "sleeping")
    said = ose.act("Ann", "coup de grace", "Gob", by="Ann")
    assert (ose["Gob"].hp, said.buttons) == (20, ["Kill Gob"])
    with refused("Only the referee"):
        ose.take_offer(said, by="Ann")
    ose.take_offer(said)
    assert ose["Gob"].hp == 0 and "dead" in ose.has("Gob")


def test_the_merely_blind_are_not_open_to_a_coup_de_grace(ose):
    ose.give("Gob", "blind")
    with refused("A blow at Gob can still miss"):
        ose.act("Ann", "coup de grace", "Gob")


def test_the_helpless_fail_saves_with_no_roll_and_no_number(ose):
    ose.give("Gob", "helpless")
    assert "Fails with no roll" in ose.save("Gob", "Breath", damage="6", half=True)
    assert ose["Gob"].hp == 14


def test_hurting_a_sleeper_offers_to_wake_it(ose):
    ose.give("Gob", "sleeping")
    assert ose.damage("Gob", 0).buttons == []
    said = ose.damage("Gob", 1)
    assert (said.buttons, ose.has("Gob")) == (["Wake Gob"], ["sleeping"])
    ose.take_offer(said)
    assert ose.has("Gob") == []


def test_the_tables_own_condition_wins_under_either_spelling(ose, striker):
    for spelling in ("blinded", "paralyzed"):
        ose.give("Gob", spelling)
    striker.give("Gob", "blind")
    assert (ose.has("Gob"), striker.has("Gob")) == (["blind", "paralysed"], ["blinded"])


def test_a_condition_that_the_book_lacks_is_borrowed_and_says_so(ose, striker):
    assert "borrowed from Striker" in ose.give("Gob", "prone")
    assert "borrowed from Old-School Essentials" in striker.give("Gob", "sleeping")
    assert "borrowed from Old-School Essentials" in striker.ignite("Gob")
    assert "borrowed" not in striker.give("Gob", "prone")
    assert "borrowed" not in ose.ignite("Gob")


def passed(said):
    return said.events(ev.Tested)[0].passed


@pytest.mark.parametrize("route", ["check", "use"])
def test_conditions_apply_to_forcing_a_door(ose, route):
    force = getattr(ose, route)
    assert [passed(force("Ann", "open doors", dice=[face])) for face in (2, 3)] == [True, False]
    ose.give("Ann", "dazed")
    assert not passed(force("Ann", "open doors", dice=[1, 6]))
    ose.give("Ann", "helpless")
    with pytest.raises(Refusal, match="Helpless"):
        force("Ann", "open doors")


def test_a_real_die_for_a_door_is_a_d6(ose):
    assert passed(ose.check("Ann", "open doors", rolled=2))
    with pytest.raises(Refusal, match="6"):
        ose.check("Ann", "open doors", rolled=7)


def test_a_cure_is_not_spent_on_one_who_cannot_be_healed(ose):
    ose.join("Bo", class_name="cleric", level=5, hp="20")
    ose.damage("Ann", 9)
    ose.give("Ann", "poisoned")
    before = ose["Bo"].counters
    with pytest.raises(Refusal, match="Ann cannot be healed: Ann is Poisoned"):
        ose.cast("Bo", "cure light wounds", "Ann")
    assert ose["Bo"].counters == before


def test_a_cure_still_frees_one_who_cannot_be_healed(ose):
    ose.join("Bo", class_name="cleric", level=5, hp="20")
    ose.give("Ann", "poisoned")
    ose.give("Ann", "paralysed")
    ose.cast("Bo", "cure light wounds", "Ann")
    assert [each.name for each in ose["Ann"].conditions] == ["poisoned"]


def test_a_condition_that_healing_ends_does_no_harm_later_in_that_tick():
    house = """name = "Fen"
extends = "ose"
[conditions.mending]
healing_each_round = "1"
[conditions.gashed]
damage_each_round = "3"
ends_when = ["healed"]
"""
    fight = Fight(house=house)
    fight.join("Ann", hp="5/9")
    fight.give("Ann", "mending")
    fight.give("Ann", "gashed")
    fight.tick()
    assert (fight.has("Ann"), fight["Ann"].hp) == (["mending"], 6)
