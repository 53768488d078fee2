from itertools import product
from statistics import mean, median

import pytest

from bot.engine.mechanics.fire.burns import burn
from bot.engine.model.plans import Burn
from tests.support.fight import Seeded
from tests.support.refusals import refused

NEXT_DIE = {
    4: (0, 4, 6),
    6: (4, 6, 8),
    8: (6, 8, 10),
    10: (8, 10, 12),
    12: (10, 12, 20),
    20: (12, 20, 20),
}


def die_of(actor):
    return actor.fire.die if actor.fire else 0


@pytest.mark.parametrize(("die", "spread"), list(product(NEXT_DIE, range(1, 7))))
def test_each_damage_die_with_each_spread(ose, die, spread):
    ose.edit("Ann", hp=30)
    ose.ignite("Ann", die=f"d{die}")

    said = ose.tick(dice=[die, spread])

    assert said.asked == [die, 6]
    assert (ose["Ann"].hp, die_of(ose["Ann"])) == (30 - die, NEXT_DIE[die][(spread - 1) // 2])


def test_a_fire_starts_on_a_d6_and_its_post_keeps_the_two_dice_apart(ose):
    ose.ignite("Ann")
    assert ose.tick(dice=[4, 5]).text == (
        "End of round 1\n"
        "🔥 Ann burns for 4 · 16/20 HP · the fire grows to d8\n"
        "d6 (4), spread 5\n"
        "Round 2 begins"
    )


def test_seeded_fires_agree_with_the_check_values(ose):
    ose.add("Cart")
    ose.ignite("Cart")
    dice, cart, lengths, totals = Seeded(1), ose["Cart"].id, [], []
    for _ in range(6000):
        ctx = ose.context(dice=dice)
        while ctx.actors[cart].fire:
            burn(ctx, Burn(cart))
        burns = ctx.outcomes[0].events
        lengths.append(len(burns))
        totals.append(sum(event.harm.amount for event in burns))
    # Each margin is about three standard errors.
    assert min(lengths) == 2
    assert lengths.count(2) / 6000 == pytest.approx(1 / 9, abs=0.012)
    assert mean(lengths) == pytest.approx(33, abs=1.8)
    assert median(lengths) == pytest.approx(13, abs=1)
    assert mean(totals) == pytest.approx(190.5, abs=12)


def test_a_burn_rolled_early_is_skipped_by_that_tick_only(ose):
    ose.ignite("Ann")
    assert "real dice" in ose.burn_now("Ann", damage=5, spread=3)
    with refused("has burned this round"):
        ose.burn_now("Ann")
    ose.tick()
    ose.tick(dice=[1, 3])
    assert ose["Ann"].hp == 14


def test_real_dice_must_fit_the_die(ose):
    ose.ignite("Ann")
    with refused("damage is 1 to 6"):
        ose.burn_now("Ann", damage=7)
    with refused("spread is 1 to 6"):
        ose.burn_now("Ann", spread=0)


def test_smothering_is_a_step_with_no_roll_and_each_helper_adds_one(ose):
    ose.ignite("Ann", die="d8")
    assert ose.smother(None, by="Ann").text == "🧯 Ann stops and rolls · the fire sinks to d6"
    with refused("has smothered this round"):
        ose.smother("Ann")
    ose.smother("Gob", "Ann")
    assert die_of(ose["Ann"]) == 4
    ose.tick(dice=[1, 3])
    assert "goes out" in ose.smother("Ann")


def test_the_blind_smother_only_themselves(ose):
    ose.ignite("all")
    ose.give("Ann", "blind")
    with refused("Ann is Blind"):
        ose.smother("Ann", "Gob")
    ose.smother("Ann", "Ann")
    assert die_of(ose["Ann"]) == 4


def test_water_puts_it_out_at_once_and_players_douse_only_their_own(ose):
    ose.ignite("all", die="d20")
    with refused("not your character"):
        ose.douse("Gob", by="Ann")
    assert "water" in ose.douse("me", "water", by="Ann")
    assert (die_of(ose["Ann"]), die_of(ose["Gob"])) == (0, 20)


def test_fuel_for_two_rounds_burns_twice(ose):
    ose.ignite("Ann", fuel="2 rounds")
    ose.tick(dice=[1, 6])
    assert "the fuel is spent" in ose.tick(dice=[2, 6])
    assert (ose["Ann"].hp, ose["Ann"].fire) == (17, None)


@pytest.mark.parametrize(("fuel", "sides", "last"), [("2-in-6", 6, 2), ("25%", 100, 25)])
def test_a_chance_of_running_out_is_rolled_after_the_damage(ose, fuel, sides, last):
    ose.ignite("Ann", fuel=fuel)
    assert ose.tick(dice=[1, 3, last + 1]).asked == [6, 6, sides]
    ose.tick(dice=[1, 3, last])
    assert (ose["Ann"].hp, ose["Ann"].fire) == (18, None)


def test_only_the_referee_ignites_by_either_command(ose):
    with refused("Only the referee"):
        ose.ignite("Gob", by="Ann")
    with refused("Only the referee"):
        ose.give("Gob", "on fire", by="Ann")
    ose.give("Gob", "On Fire")
    assert (die_of(ose["Gob"]), ose.has("Gob")) == (6, [])


def test_igniting_what_burns_changes_only_what_is_given(ose):
    ose.ignite("Ann", die="d10", fuel="3")
    ose.ignite("Ann")
    ose.ignite("Ann", fuel="5")
    assert (ose["Ann"].fire.die, ose["Ann"].fire.fuel) == (10, 5)


def test_a_hit_with_burning_oil_offers_to_ignite_and_a_miss_does_not(ose):
    assert ose.attack("Ann", "Gob", weapon="burning oil", dice=[2]).buttons == ["Reroll"]
    said = ose.attack("Ann", "Gob", weapon="burning oil", dice=[12, 3])
    assert (said.buttons, ose["Gob"].fire) == (["Reroll", "Ignite Gob"], None)
    ose.take_offer(said)
    assert die_of(ose["Gob"]) == 6


def test_objects_burn_with_no_hit_points(ose):
    ose.add("Cart")
    ose.ignite("Cart")
    assert "Cart burns for 6" in ose.tick(dice=[6, 3])
    assert (ose["Cart"].hp, ose.has("Cart")) == (None, [])


def test_the_dying_go_on_burning_and_the_dead_do_not(ose):
    ose.ignite("all")
    ose.damage("all", 20)
    assert (die_of(ose["Ann"]), die_of(ose["Gob"])) == (6, 0)
    assert (ose.has("Ann"), ose.has("Gob")) == (["dying"], ["dead"])


def test_burning_is_fire_damage_and_conditions_leave_its_dice_alone(ose):
    ose.edit("Ann", resist="fire")
    ose.give("Ann", "dazed")
    ose.ignite("Ann")
    assert "burns for 2 · 18/20 HP · the fire stays at d6\nd6 (5), spread 3 · resists fire" in (
        ose.tick(dice=[5, 3])
    )


def test_ignite_is_offered_only_where_the_table_knows_no_reason_against_it(ose):
    def mentions_ignite(attacker, target):
        said = ose.attack(attacker, target, "burning oil", dice=[20, 8])
        return "alight" in said, f"Ignite {target}" in said.buttons

    ose.add("Rat", hp=1, ac=10)
    ose.edit("Gob", resist="fire")
    assert mentions_ignite("Ann", "Rat") == (False, False)
    assert mentions_ignite("Ann", "Gob") == (True, True)
    for unharmed in ("Red Dragon", "Gargoyle"):
        ose.add(unharmed, hp=40)
        assert mentions_ignite("Ann", unharmed) == (False, False)
    ose.join("Bo", hp=20, ac=10)
    ose.give("Bo", "resisting fire")
    ose.edit("Ann", immune="fire")
    assert mentions_ignite("Ann", "Bo") == mentions_ignite("Bo", "Ann") == (False, False)


def test_burning_oil_says_that_it_burns_once(delvers):
    delvers.add("Ogre", hp=20)
    assert "burns once" in delvers.attack("Ann", "Ogre", "burning oil", dice=[19, 3])
