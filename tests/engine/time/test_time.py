"""Durations, the tick's order, turns and long spans."""

from unittest.mock import patch

import pytest

from bot.engine.mechanics.core.turn_order import rounds_left, whose_turn
from bot.engine.mechanics.time import tick
from bot.engine.model import events as ev
from bot.engine.model.events import Gained
from bot.engine.parsing.durations import read_period
from tests.support.fight import Fight, Seeded, ann_against
from tests.support.readings import acting
from tests.support.refusals import refused


@pytest.mark.parametrize(
    ("typed", "dice", "ends"),
    [
        ("3", [], 3),
        ("3 Rounds", [], 3),
        ("1d4", [2], 2),
        ("1d4 turns", [2], 120),
        ("1 minute", [], 6),
        ("10min", [], 60),
        ("an hour", [], 360),
        ("15 s", [], 2),
        ("1 scene", [], 60),
    ],
)
def test_durations_as_typed(ose, typed, dice, ends):
    ose.give("Gob", "blind", duration=typed, dice=dice)
    assert [active.ends for active in ose["Gob"].conditions] == [ends]


@pytest.mark.parametrize(
    "typed", ["soon", "0", "-2", "3 fortnights", "2 3", "999 weeks", "1.5 hours", "d"]
)
def test_a_bad_duration_is_refused(ose, typed):
    with refused("duration"):
        ose.give("Gob", "blind", duration=typed)


def test_a_turn_is_ten_minutes_in_ose_and_queried_in_striker(ose, striker):
    assert "Blind for 2 turns" in ose.give("Gob", "blind", duration="2 turns")
    assert "Blind for 2 turns" in ose.show("Gob")
    with refused("Do you mean rounds"):
        striker.give("Gob", "blind", duration="2 turns")


def test_the_count_starts_next_round_for_one_who_has_acted(ose):
    ose.attack("Gob", "Ann", dice=[2])
    ose.give("all", "dazed", duration="1")
    assert "Ann is no longer Dazed" in ose.tick()
    assert "Gob is no longer Dazed" in ose.tick()


def test_the_count_follows_the_bearers_turn(striker):
    striker.initiative(dice=[15, 5])
    striker.give("all", "dazed", duration="2")
    assert [striker[name].conditions[0].ends for name in ("Ann", "Gob")] == [3, 2]


def test_two_sources_keep_both_timers_and_count_once(ose):
    ose.give("Ann", "dazed", source="Gob", duration="1")
    ose.give("Ann", "dazed", source="the bell", duration="2")
    assert ose.save("Ann", "Death", dice=[1, 2]).text.count("Dazed") == 1
    assert "still has it from another source" in ose.tick()
    ose.tick()
    assert ose.has("Ann") == []


def test_from_the_same_source_the_later_end_stands(ose):
    ose.give("Ann", "dazed", duration="5")
    assert "is already Dazed for 5 rounds" in ose.give("Ann", "dazed", duration="2")
    ose.give("Ann", "dazed")
    assert [entry.ends for entry in ose["Ann"].conditions] == [0]


def test_removing_by_name_ends_all_unless_a_source_is_named(ose):
    for source in ("Gob", "the bell", "the drum"):
        ose.give("Ann", "dazed", source=source)
    ose.lift("Ann", "dazed", source="The Bell")
    assert [entry.source for entry in ose["Ann"].conditions] == ["Gob", "the drum"]
    ose.lift("Ann", "dazed")
    assert ose.has("Ann") == []


def test_what_two_conditions_imply_outlasts_one_of_them(striker):
    striker.give("Ann", "stunned")
    striker.give("Ann", "paralysed")
    striker.lift("Ann", "stunned")
    with refused("Incapacitated (Paralysed)"):
        striker.act("Ann", "main-act")


def test_editing_sets_the_duration_for_both_wrestlers_and_the_whole_level(ose):
    ose.give("Ann", "grappled", source="Gob")
    ose.amend("Ann", "grappled", duration="2")
    assert [ose[name].conditions[0].ends for name in ("Ann", "Gob")] == [2, 2]
    ose.give("Ann", "poisoned", source="Gob")
    ose.give("Ann", "poisoned", source="the well")
    ose.amend("Ann", "poisoned", level=5)
    assert "needing over 5" in ose.check("Ann", "mishap poison", dice=[1])


def poisons(fight):
    return {(each.source, each.level, each.ends) for each in fight["Ann"].conditions}


@pytest.mark.parametrize(
    ("terms", "after"),
    [
        ({"source": "the well", "level": 2}, {("Gob", 1, 2), ("the well", 2, 8)}),
        ({"source": "Gob", "duration": "5"}, {("Gob", 1, 5), ("the well", 3, 8)}),
        ({"source": "Gob"}, {("Gob", 1, 2), ("the well", 3, 8)}),
        ({"source": "gas"}, {("gas", 1, 2), ("gas", 3, 8)}),
        ({"level": 2}, {("the well", 2, 8)}),
    ],
)
def test_editing_a_condition_from_two_sources_changes_only_what_was_typed(striker, terms, after):
    striker.give("Ann", "poisoned", source="Gob", level=1, duration="2")
    striker.give("Ann", "poisoned", source="the well", level=3, duration="8")
    striker.amend("Ann", "poisoned", **terms)
    assert poisons(striker) == after


def test_the_tick_goes_fire_damage_saves_expiry_initiative(ose):
    ose.initiative(dice=[6, 1])
    ose.give("Gob", "blind", duration="1")
    ose.give("Ann", "dazed", save="Spells 12")
    ose.custom("Gob", "Bleeding", each_round="1d4")
    ose.ignite("Ann")
    said = ose.tick(dice=[2, 3, 4, 12, 13, 1, 6])
    assert said.asked == [6, 6, 4, 20, 20, 6, 6]
    marks = ["Ann burns", "Gob takes 4", "the save ends it", "no longer Blind", "Initiative"]
    assert sorted(marks, key=said.text.index) == marks


def test_a_failed_save_keeps_the_condition(striker):
    striker.give("Ann", "prone", save="Resolve 14")
    striker.tick(dice=[13])
    assert striker.has("Ann") == ["prone"]


def test_until_needs_a_turn_order_and_outlives_its_actor_by_no_more_than_the_round(striker):
    with refused("needs a turn order"):
        striker.give("Ann", "dazed", until="start of Gob")
    striker.initiative(dice=[15, 5])
    striker.give("Ann", "dazed", until="end of Gob's next turn")
    striker.remove("Gob")
    assert "no longer Dazed" in striker.next()


def test_a_tick_in_mid_round_counts_the_turns_that_it_skips(striker):
    striker.initiative(dice=[15, 5])
    striker.give("Ann", "dazed", until="end of Gob")
    striker.tick()
    assert (striker.has("Ann"), acting(striker)) == ([], ["Ann"])


def test_tied_sides_reroll(ose):
    assert "foes 3 (tied, then 5) · party 3 (tied, then 2)" in ose.initiative(dice=[3, 3, 2, 5])


def test_a_players_dead_character_is_not_said_to_be_done(ose):
    ose.join("Bo")
    ose.join("Cy", by="Ann")
    ose.give("Ann", "dead")
    ose.initiative(dice=[6, 1])
    assert ose.next(by="Ann").text == "✔️ Cy is done · waiting for Bo"


def test_a_side_is_done_when_all_its_players_are(ose):
    ose.join("Bo")
    ose.initiative(dice=[6, 1])
    assert ose.next(by="Ann").text == "✔️ Ann is done · waiting for Bo"
    with refused("You are done"):
        ose.next(by="Ann")
    ose.next(by="Bo")
    assert acting(ose) == ["Gob"]
    with refused("Only the referee"):
        ose.next(by="Bo")


def test_a_latecomer_acts_this_round_only_if_its_place_is_still_to_come(striker):
    striker.initiative(dice=[15, 5])
    striker.add("Fast", dice=[20])
    striker.add("Slow", dice=[10])
    seen = [acting(striker)[0]]
    for _ in range(3):
        striker.next()
        seen += acting(striker)
    assert seen == ["Ann", "Slow", "Gob", "Fast"]


def test_the_dead_and_the_away_are_skipped_and_going_away_passes_the_turn(striker):
    striker.join("Bo")
    striker.initiative(dice=[15, 10, 5])
    striker.damage("Gob", 20)
    striker.edit("Ann", away=True, by="Ann")
    assert acting(striker) == ["Bo"]
    striker.next()
    assert (acting(striker), striker.encounter.round) == (["Bo"], 2)


def test_a_turn_opens_with_what_its_conditions_forbid(striker):
    striker.give("Gob", "incapacitated")
    striker.give("Gob", "restrained")
    striker.initiative(dice=[15, 5])
    assert "Incapacitated: cannot take a main-act or react; Restrained: cannot move" in (
        striker.next()
    )


def test_a_span_rolls_every_round_of_a_fire_and_gives_one_line(ose):
    ose.ignite("Ann")
    ose.give("Gob", "blind", duration="1 turn")
    ose.give("Gob", "dazed", duration="61")
    said = ose.tick("10 minutes", dice=[3, 1, 2, 1])
    assert "Ann burns for 2 rounds and takes 5 · the fire is out" in said
    assert (ose.encounter.round, ose.has("Gob")) == (61, ["dazed"])


def test_a_span_stops_in_the_round_when_anyone_drops(ose):
    ose.ignite("Ann", die="d20")
    assert "Time stops here: Ann is Dying" in ose.tick("1 hour", dice=[10, 3, 10, 3])
    assert (ose.encounter.round, ose.has("Ann")) == (3, ["dying"])


def test_a_span_ends_as_the_same_number_of_ticks_would():
    ends = []
    for spans in (["30"], [None] * 30):
        fight, dice = Fight("striker"), Seeded(3)
        fight.add("Troll", 3, hp=900)
        fight.ignite("Troll 1-2")
        fight.custom("all", "Regrowth", each_round="heal 1d4", duration="20")
        fight.custom("Troll 3", "Acid", each_round="5", duration="7")
        fight.give("all", "prone", save="Agility 20")
        for span in spans:
            fight.tick(span, dice=dice)
        ends.append((fight.encounter.actors, fight.encounter.round))
    assert ends[0] == ends[1]


def test_a_year_of_nothing_is_a_few_steps_and_endless_damage_stops_at_the_limit(ose):
    ose.custom("Ann", "Regrowth", each_round="heal 1d4")
    with patch.object(tick, "upkeep", wraps=tick.upkeep) as upkeep:
        ose.tick("365 days")
    assert 0 < upkeep.call_count < 20
    ose.add("Wall")
    ose.custom("Wall", "Rot", each_round="1")
    assert "Tick again for the rest" in ose.tick("365 days")


@pytest.mark.parametrize(
    ("typed", "seconds"),
    [("24h", 86_400), ("90 min", 5400), ("1h 30m", 5400), ("1.5 days", 129_600), ("OFF", 0)],
)
def test_timer_periods_as_typed(typed, seconds):
    assert read_period(typed) == seconds


@pytest.mark.parametrize("typed", ["24", "5s", "3 rounds", "400 days", ""])
def test_a_bad_timer_period_is_refused(typed):
    with refused():
        read_period(typed)


@pytest.mark.parametrize("turns_passed", [0, 1])
def test_an_effect_of_three_rounds_works_three_times_whenever_it_is_given(striker, turns_passed):
    striker.initiative(dice=[15, 5])
    for _ in range(turns_passed):
        striker.next()
    said = striker.custom("Ann", "Bleeding", each_round="2", duration="3")
    assert said.events(Gained)[0].condition.rounds_left == 3
    for _ in range(5):
        striker.tick()
    assert (striker["Ann"].hp, striker.has("Ann")) == (14, [])


def turns_to_the_rounds_end(fight):
    names = []
    while fight.encounter.round == 1:
        names += [actor.name for actor in whose_turn(fight.book, fight.encounter)]
        fight.next(dice=Seeded(0))
    return names


@pytest.mark.parametrize(
    "reorder",
    [
        lambda fight: fight.initiative(dice=[1, 20, 10]),
        lambda fight: fight.initiative("side", dice=[20, 1]),
        lambda fight: fight.edit("Ann", initiative="1"),
        lambda fight: fight.edit("Ann", side="foes"),
    ],
)
def test_nobody_acts_twice_or_misses_a_turn_when_the_order_changes(striker, reorder):
    striker.join("Bo", hp=9)
    striker.initiative(dice=[15, 10, 5])
    striker.next()
    reorder(striker)
    assert sorted(turns_to_the_rounds_end(striker)) == ["Bo", "Gob"]


def test_nor_when_someone_who_has_acted_changes_sides(ose):
    ose.join("Bo", hp=9)
    ose.add("Rat", hp=1, side="vermin")
    ose.initiative("side", dice=[6, 3, 1])
    ose.next()
    ose.edit("Ann", side="vermin")
    assert turns_to_the_rounds_end(ose) == ["Gob", "Rat"]


def test_a_turn_does_not_read_as_eleven_minutes_once_initiative_is_rolled(ose):
    ose.attack("Ann", "Gob", dice=[2])
    ose.give("Ann", "envenomed", duration="1 turn")
    ose.initiative(dice=[1, 6])
    assert "1 turn" in ose.show("Ann")


def test_turning_the_order_off_and_on_again_shortens_nothing(ose):
    ose.attack("Ann", "Gob", dice=[2])
    ose.give("Ann", "dazed", duration="3")
    for _ in range(2):
        ose.initiative("side", dice=[1, 6])
        assert ose["Ann"].conditions[0].ends == 3
        ose.initiative("off")
        assert ose["Ann"].conditions[0].ends == 4


@pytest.mark.parametrize(("mode", "dead"), [("individual", "Gob"), ("side", "foes")])
def test_the_dead_are_not_listed_in_an_initiative_roll(ose, mode, dead):
    ose.damage("Gob", 20)
    assert dead not in ose.initiative(mode, dice=[6, 1])
    assert len(ose.encounter.order) == 2


@pytest.mark.parametrize("rules", ["ose", "fifth"])
def test_one_hasted_after_attacking_has_one_more_attack_unremarked(request, rules):
    fight = request.getfixturevalue(rules)
    fight.initiative(dice=[6, 1])
    fight.attack("Ann", "Gob", dice=[2])
    fight.give("Ann", "hasted")
    assert "acted already" not in fight.attack("Ann", "Gob", dice=[2])
    assert "acted already" in fight.attack("Ann", "Gob", dice=[2])


@pytest.mark.parametrize("passing", ["tick", "explore"])
def test_time_stops_as_a_shriekers_monster_arrives(passing):
    fight = ann_against("Shrieker")
    fight.use("Shrieker", "shriek", dice=[1, 2, 2])
    fight.damage("Shrieker", "99")
    said = fight.tick("20") if passing == "tick" else fight.explore(3, dice=Seeded(1))
    assert [event.why for event in said.events(ev.Interrupted)] == ["due"]
    assert "has arrived" in said.referees_text and "arrived" not in said


def test_an_effect_that_hurts_and_sways_rolls_counts_the_turns_that_it_covers(striker):
    striker.attack("Ann", "Gob", dice=[1])
    striker.custom("Ann", "Gas", each_round="1", attack=-2, duration="3")
    shown = []
    for _ in range(3):
        striker.tick()
        (gas,) = striker["Ann"].conditions
        shown.append(rounds_left(striker.encounter, striker["Ann"], gas))
    striker.tick()
    assert (shown, striker["Ann"].hp, striker.has("Ann")) == ([3, 2, 1], 17, [])
