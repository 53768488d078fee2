"""Dungeon turns: the clock, light, weariness and wandering monsters."""

import pytest
from msgspec.structs import replace

from bot.engine.actions.controls.post_buttons import PressReveal
from bot.engine.actions.encounters.export_file import export
from bot.engine.actions.encounters.import_file import read_document, read_export
from bot.engine.actions.rooms.trap import RollTrap
from bot.engine.actions.time.explore import BringWanderers
from bot.engine.actions.time.timer import TimeOut
from bot.engine.books.loader import shipped_book
from bot.engine.model import events as ev
from bot.engine.model.record import Clock
from bot.engine.model.viewer import PUBLIC
from bot.engine.parsing.entries import entries_named
from bot.engine.refusal import Refusal
from bot.upgrade.books import packed_book
from tests.support.examples import toml_under
from tests.support.fight import Fight
from tests.support.readings import captions, seen_by_ann

GOBLINS = [1, 6, 1, 1]  # the check, the row of level 1, and 2d4 of them
HOUSE = 'name = "ours"\nextends = "ose"\n'


def delve(chance="off", **options):
    fight = Fight(**options)
    fight.join("Ann", hp="14", ac="15")
    fight.join("Dain", hp="9", class_name="dwarf", level=1)
    fight.explore(chance=chance)
    return fight


def card(said):
    (event,) = said.events(ev.Explored)
    return event


def test_the_card_has_the_turn_the_time_the_light_and_the_rest():
    fight = delve()
    fight.explore()
    fight.use("Ann", "torch")
    assert "Turn 5 · 50 min · Ann's torch: 2 turns left · rest due" in fight.explore(4)


def test_a_fight_counts_from_round_1_and_takes_up_the_rest_of_its_turn():
    fight = delve()
    fight.give("Ann", "Dazed", duration="3 turns")
    fight.explore(2)
    fight.add("Orc", hp="4", ac=13)
    assert (fight.encounter.round, fight.encounter.expedition.exploring) == (1, False)
    fight.next()
    assert (fight.encounter.round, fight.has("Ann")) == (2, ["dazed"])
    assert (card(fight.explore()).turn, fight.has("Ann"), fight.encounter.round) == (3, [], 1)


@pytest.mark.parametrize("passing", [Fight.explore, Fight.rest])
def test_a_foe_that_burns_to_death_meanwhile_stops_the_time_and_is_left_behind(passing):
    fight = delve()
    fight.add("Orc", hp="4", ac=13)
    fight.ignite("Orc")
    said = passing(fight, dice=[5, 3])
    assert (said.events(ev.Endured)[0].damage, card(said).seconds) == (5, 10)
    assert [casualty.name for casualty in fight.encounter.casualties] == ["Orc"]
    assert len(fight.encounter.actors) == 2


def test_next_passes_a_dungeon_turn_for_the_referee_alone():
    fight = delve()
    fight.explore()
    fight.add("Orc", hp="4", ac=13, hidden=True)
    assert card(fight.next()).turn == 2
    assert card(fight.tick("2 turns")).turn == 4
    for attempt in (fight.next, fight.explore, fight.rest):
        with pytest.raises(Refusal, match="Only the referee"):
            attempt(by="Ann")


@pytest.mark.parametrize(("light", "turns"), [("torch", 6), ("lantern", 24)])
def test_a_light_warns_a_turn_ahead_and_a_span_stops_as_it_goes_out(light, turns):
    fight = delve()
    fight.use("Ann", light)
    assert "runs out" not in fight.explore(turns - 2)
    assert "runs out in the next turn" in fight.explore()
    said = fight.explore(3)
    assert (card(said).turn, light in fight.has("Ann")) == (turns, False)
    assert captions(said) == ["Blind those without infravision"]
    assert "blind" not in fight.has("Ann")


def test_darkness_blinds_those_without_infravision_until_there_is_new_light():
    fight = delve()
    fight.join("Cy", hp="5")
    fight.give("Cy", "Blind")
    fight.use("Ann", "torch")
    fight.take_offer(fight.lift("Ann", "torch"))
    assert [fight.has(n) for n in ("Ann", "Dain", "Cy")] == [["blind"], [], ["blind", "blind"]]
    fight.cast("Ann", "light", "Ann", level=1)
    assert [fight.has(n) for n in ("Ann", "Cy")] == [["magic light"], ["blind"]]


def test_nothing_is_offered_while_another_light_burns_or_everyone_has_infravision():
    fight = delve()
    fight.use("Ann", "torch")
    fight.use("Dain", "lantern")
    assert not captions(fight.explore(6))
    fight.remove("Ann")
    assert not captions(fight.lift("Dain", "lantern"))


def test_the_offer_of_darkness_lapses_with_new_light():
    fight = delve()
    fight.use("Ann", "torch")
    dark = fight.explore(6)
    fight.use("Dain", "torch")
    with pytest.raises(Refusal, match="no longer changes"):
        fight.take_offer(dark)


def test_a_long_tick_stops_where_the_torch_goes_out():
    fight = delve()
    fight.give("Ann", "torch")
    (ended,) = fight.tick("2 hours").events(ev.RoundEnded)
    assert (ended.round, ended.stopped) == (360, "decision")


def test_an_hour_without_rest_costs_1_to_hit_and_damage_until_a_turn_of_it():
    fight = delve()
    assert (card(fight.explore(5)).rest, fight.has("Ann")) == ("due", [])
    assert (card(fight.explore()).rest, fight.has("Ann")) == ("overdue", ["weary"])
    fight.add("Orc", hp="9", ac=13)
    fight.attack("Ann", "Orc", dice=[13])
    fight.attack("Ann", "Orc", dice=[14, 4])
    assert fight["Orc"].hp == 6
    assert (card(fight.rest()).rest, fight.has("Ann")) == ("", [])


def test_resting_in_the_sixth_turn_keeps_the_penalty_off():
    fight = delve()
    fight.explore(5)
    assert not fight.rest().events(ev.Gained)
    assert (card(fight.explore(5)).turn, fight.has("Ann")) == (11, [])


def test_wandering_monsters_are_checked_every_second_turn_and_stop_a_span():
    fight = delve("on")
    assert not fight.explore().events(ev.Wandered)
    said = fight.explore(9, dice=[2, *GOBLINS])
    assert [(e.count, e.monster) for e in said.events(ev.Wandered)] == [(0, ""), (2, "Goblin")]
    assert (card(said).turn, said.asked, len(fight.encounter.actors)) == (4, [6, 6, 20, 4, 4], 2)


def test_the_level_and_the_chance_can_be_set():
    fight = delve()
    assert not fight.explore(level=5, chance="3-in-6").text and fight.private
    (met,) = fight.explore(2, dice=[3, 18, 2]).events(ev.Wandered)
    assert (met.count, met.monster) == (2, "Troll")
    with pytest.raises(Refusal, match="not a chance"):
        fight.explore(chance="often")


@pytest.mark.parametrize("passing", [Fight.explore, Fight.next, Fight.rest])
def test_a_turn_with_wandering_monsters_looks_like_any_other(passing):
    seen = []
    for dice in ([4], GOBLINS):
        fight = delve("on")
        fight.explore()
        said = passing(fight, dice=dice)
        seen.append(seen_by_ann(fight, said))
        with pytest.raises(Refusal):
            fight.reroll(said, by="Ann")
    assert seen[0] == seen[1]


def test_a_span_that_monsters_cut_short_looks_like_a_shorter_one():
    short, cut = delve("on"), delve("on")
    quiet = seen_by_ann(short, short.explore(2, dice=[4]))
    assert quiet == seen_by_ann(cut, cut.explore(6, dice=GOBLINS))
    assert cut.private


@pytest.mark.parametrize(
    ("span", "dice", "private"), [("4 turns", GOBLINS, True), ("2 days", [], False)]
)
def test_only_a_rest_that_monsters_could_cut_short_hides_what_was_typed(span, dice, private):
    fight = delve("on")
    fight.rest(span, dice=dice)
    assert fight.private is private


def test_a_fight_from_the_first_release_can_be_explored():
    fight = Fight(start=False)
    fight.books["old"] = packed_book("ose", "")
    fight.start(rules="old")
    fight.join("Ann", hp="9")
    fight.add("Orc", 3, hp="4")
    fight.use("Ann", "torch")
    failed = fight.take_offer(fight.give("Orc 1, Orc 2", "Sleeping"), dice=[6, 6])
    fight.take_offer(failed, "Flee")
    fight.take_offer(fight.explore(6, chance="off"))
    assert fight.has("Ann") == ["blind", "weary"]
    assert fight.end().events(ev.Closed)[0].spoils.casualties[0].count == 3


def test_the_timer_leaves_the_check_for_the_referees_next_turn(monkeypatch):
    fight = delve("on")
    fight.explore()
    with monkeypatch.context() as patch:
        patch.setattr("tests.support.fight.Clock", lambda: Clock(due=1))
        said = fight.do(TimeOut(2), by=0)
    assert (card(said).turn, said.asked) == (2, [])
    assert fight.next(dice=GOBLINS).events(ev.Wandered)[0].count == 2


def test_a_reroll_that_changes_who_rolls_for_the_party_keeps_its_surprise():
    fight = delve("on")
    bring = BringWanderers(fight.explore(2, dice=GOBLINS).record.post)
    felled = fight.save("Ann", "Death", vs=12, damage="14", dice=[2])
    fight.do(bring, dice=[5, 5, 3, 4, 5, 3, 1, 1])
    assert fight["Ann"].hp == 0
    again = fight.reroll(felled, dice=[20], by="Ann")
    assert (fight["Ann"].hp, again.events(ev.TableRolled)) == (14, [])


def test_wanderers_come_in_hidden_with_distance_surprise_and_reaction():
    fight = delve("on")
    bring = BringWanderers(fight.explore(2, dice=GOBLINS).record.post)
    with pytest.raises(Refusal, match="Only the referee"):
        fight.do(bring, by="Ann")
    met = fight.do(bring, dice=[5, 5, 3, 4, 2, 3, 1, 1])
    assert [e.total for e in met.events(ev.TableRolled)] == [70, 2, 3, 2]
    assert [actor.place for actor in fight.encounter.actors.values()] == [None] * 4  # no ranks
    assert (met.text, fight.private, captions(met)) == ("", True, ["Surprised: party"])
    assert len(PUBLIC.actors(fight.encounter)) == 2 and fight.encounter.expedition.exploring
    with pytest.raises(Refusal, match="has been done"):
        fight.do(bring)
    fight.take_offer(met)
    fight.do(PressReveal(met.record.post, fight=True), dice=[6, 1])
    assert fight.encounter.order[fight.encounter.turn].side == "foes"
    assert len(PUBLIC.actors(fight.encounter)) == 4 and not fight.encounter.expedition.exploring


def test_every_wandering_monster_but_adventurers_is_in_the_bestiary():
    book = shipped_book("ose")
    tables = [table for table in book.wandering.values() if table.level]
    assert [len(table.rows) for table in tables] == [20] * 6
    named = {row.monster for table in tables for row in table.rows}
    missing = {name for name in named if not entries_named(book.monsters.items(), name)}
    assert missing == {"Basic Adventurer", "Expert Adventurer"}


def test_time_and_light_run_on_under_party_and_through_an_export():
    fight = delve()
    fight.use("Ann", "torch")
    fight.explore(2)
    restored = read_export(read_document(export(fight.encounter, []))).encounter
    assert restored.expedition == replace(fight.encounter.expedition, counted_from=1)
    fight.end()
    fight.start(party=True)
    assert "Turn 3 · 30 min · Ann's torch: 3 turns left" in fight.explore()


def test_a_player_cannot_reroll_a_check_of_an_earlier_turn():
    fight = delve()
    said = fight.check("Ann", "2-in-6", by="Ann", dice=[4])
    fight.explore()
    with pytest.raises(Refusal, match="has ended"):
        fight.reroll(said, by="Ann")


def test_a_book_without_dungeon_turns_has_none():
    with pytest.raises(Refusal, match="no dungeon turns"):
        Fight("striker").explore()


def test_a_rules_file_can_set_its_own_turns_and_monsters():
    fight = delve(
        "on",
        house=HOUSE
        + """
        [exploring]
        turn = "1 hour"
        check_every = 1
        [wandering.crypt]
        level = 1
        rows = [{ monster = "Zombie", number = "3" }]
        """,
    )
    said = fight.explore(dice=[1])
    assert (card(said).seconds, said.events(ev.Wandered)[0].monster) == (3600, "Zombie")


@pytest.mark.parametrize(
    ("text", "where"),
    [
        ('[exploring]\nchance = "often"', "exploring.chance"),
        ('[exploring]\nmeeting = ["torch"]', "exploring.meeting"),
        ('[wandering.x]\nlevel = 1\nrows = [{ monster = "Gobbo" }]', "monster"),
    ],
)
def test_a_slip_in_a_rules_file_is_named(text, where):
    with pytest.raises(Refusal, match=where):
        Fight(house=HOUSE + text)


def test_the_manuals_house_rules_play():
    fight = delve("on", house=toml_under("campaign-keys.md", "Exploring"))
    assert fight.explore(3, dice=[1, 2]).events(ev.Wandered)[0].monster == "Wight"
    assert captions(fight.damage("Ann", 14, dice=[6])) == ["Kill Ann"]


@pytest.mark.parametrize(("condition", "hps"), [("paralysed", [20, 16]), ("surprised", [16, 20])])
def test_a_trap_passes_over_one_who_is_carried(explorers, condition, hps):
    explorers.give("Ann", condition)
    explorers.do(RollTrap("1d6", "always"), dice=[4])
    assert [explorers[name].hp for name in ("Ann", "Bo")] == hps


def test_the_last_light_matters_to_a_retainer_among_dwarves():
    fight = Fight()
    fight.join("Ann", class_name="dwarf", hp=8)
    fight.add("Hob", hp=4, side="party", numbers="loyalty 7")
    fight.use("Ann", "torch")
    fight.take_offer(fight.lift("Ann", "torch"), "Blind")
    assert (fight.has("Ann"), fight.has("Hob")) == ([], ["blind"])


BLIND = ["Blind those without infravision"]


def test_a_torch_that_burns_out_in_the_night_blinds_nobody(delvers):
    delvers.use("Ann", "torch")
    assert (captions(delvers.rest("night")), delvers.has("Ann")) == ([], [])


@pytest.mark.parametrize("light", ["torch", "lantern"])
def test_a_flame_goes_out_with_its_bearer_and_is_not_raised_with_it(delvers, light):
    delvers.use("Ann", light)
    said = delvers.give("Ann", "dead")
    assert f"{light} goes out" in said and captions(said) == BLIND
    delvers.lift("Ann", "dead")
    assert light not in delvers.has("Ann")


@pytest.mark.parametrize("fate", ["dead", "fled"])
def test_a_light_that_went_with_its_bearer_is_not_lost_again_as_it_ends(delvers, fate):
    delvers.give("Ann", "magic light")
    assert captions(delvers.give("Ann", fate)) == BLIND
    assert not captions(delvers.lift("Ann", "magic light"))


@pytest.mark.parametrize("fate", ["dead", "fled"])
def test_a_light_that_comes_back_with_its_bearer_ends_the_darkness(delvers, fate):
    delvers.give("Ann", "magic light")
    delvers.take_offer(delvers.give("Ann", fate))
    assert delvers.has("Bo") == ["blind"]
    delvers.lift("Ann", fate)
    assert delvers.has("Bo") == []


@pytest.mark.parametrize("fate", ["dead", "fled", "removed"])
def test_the_last_light_is_lost_with_its_bearer(delvers, fate):
    delvers.join("Cy", hp=4)
    for name in ("Ann", "Cy"):
        delvers.use(name, "torch")
    first, last = (
        delvers.remove(name) if fate == "removed" else delvers.give(name, fate)
        for name in ("Cy", "Ann")
    )
    assert (captions(first), captions(last)) == ([], BLIND)
    delvers.take_offer(last)
    assert delvers.has("Bo") == ["blind"]
