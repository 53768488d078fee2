"""Days in the wilderness: miles, food, rest, getting lost and wandering monsters."""

import pytest
from msgspec.structs import replace

from bot.engine.actions.encounters.export_file import export
from bot.engine.actions.encounters.import_file import read_document, read_export
from bot.engine.actions.time.explore import BringWanderers, Explore
from bot.engine.actions.time.flee import PartyFlees
from bot.engine.actions.time.timer import TimeOut
from bot.engine.actions.time.travel import Journey
from bot.engine.actions.treasure.loot import AddLoot
from bot.engine.books.loader import shipped_book
from bot.engine.mechanics.places.speed import full_move
from bot.engine.model import events as ev
from bot.engine.model.holdings import Holding
from bot.engine.model.record import Clock
from bot.engine.parsing.entries import monsters_named
from bot.engine.refusal import Question, Refusal
from tests.support.fight import Fight, Seeded
from tests.support.readings import seen_by_ann

QUIET = [6, 6, 6]  # foraging, getting lost and wandering monsters
WOLVES = [6, 6, 1, 1, 11, 1, 1, 1]  # in a forest: the d8, the d12, and 3d6 of them
HOUSE = 'name = "ours"\nextends = "ose"\n'
BORROWER = """
name = "far"
borrows = { ose = ["conditions"] }
exploring = { turn = "10 minutes" }
travel = { turn = "1 day" }
terrains = { forest = {} }
"""


def party(**options):
    fight = Fight(**options)
    fight.join("Ann", hp="14")
    fight.join("Bo", hp="9")
    return fight


def travel(fight, terrain="forest", days=None, **options):
    return fight.do(
        Journey(terrain, days), **{"dice": QUIET * (1 if days is None else days)} | options
    )


def card(said):
    (event,) = said.events(ev.Travelled)
    return event


@pytest.mark.parametrize(
    ("terrain", "dice", "miles"),
    [("Plains", QUIET, 24), ("woods", QUIET, 16), ("swamp", QUIET, 12), ("road", [6, 6], 36)],
)
def test_a_day_covers_miles_by_the_terrain(terrain, dice, miles):
    assert card(travel(party(), terrain, dice=dice)).miles == miles


def test_a_dungeon_level_takes_a_travelling_party_inside_and_passes_no_time():
    fight = party()
    travel(fight)
    elapsed = fight.encounter.expedition.elapsed
    fight.do(Explore(chance="off"))
    assert fight.encounter.next_passes == "day"
    said = fight.do(Explore(level=2))
    assert said.events(ev.Explored) and fight.encounter.next_passes == "dungeon"
    assert fight.encounter.expedition.elapsed == elapsed
    assert full_move(fight.book, fight.encounter, fight["Ann"]) == 40


def test_a_dungeon_level_leaves_a_fight_at_the_entrance_running():
    fight = party()
    travel(fight)
    fight.add("Orc", hp=4)
    fight.tick()
    fight.do(Explore(level=2))
    assert not fight.encounter.outdoors and fight.encounter.round == 2


def test_a_dungeon_level_waits_for_the_end_of_a_pursuit_outdoors():
    fight = party()
    travel(fight)
    fight.add("Orc", hp=4)
    fight.do(PartyFlees(), dice=[100])
    with pytest.raises(Refusal, match="pursued outdoors"):
        fight.do(Explore(level=2))


def test_the_slowest_sets_the_pace_and_next_passes_another_day():
    fight = party()
    fight.edit("Bo", speed="20")
    travel(fight)
    assert fight.next(dice=QUIET).text.splitlines() == [
        "🧭 Day 2 · Forest · 8 miles, 16 in all",
        "Bo sets the pace",
    ]
    assert (fight.encounter.round, fight.encounter.expedition.elapsed) == (1, 2 * 8640)


@pytest.mark.parametrize(
    ("duration", "miles"),
    [("2 days", [8, 8, 16]), ("26 hours", [8, 16, 16]), ("6 turns", [16] * 3)],
)
def test_a_condition_slows_each_day_of_which_it_lasts_the_most(duration, miles):
    fight = party()
    fight.give("Bo", "Enfeebled", duration=duration)
    assert [card(travel(fight)).miles for _ in miles] == miles


def test_one_who_cannot_move_is_carried():
    fight = party()
    fight.give("Bo", "Paralysed")
    day = card(travel(fight))
    assert (day.miles, [who.name for who in day.carried]) == (16, ["Bo"])
    fight.give("Ann", "Paralysed")
    with pytest.raises(Refusal, match="Nobody of the party can walk"):
        travel(fight)


def test_the_overloaded_are_not_carried_at_the_pace_of_a_mule():
    fight = party()
    fight.add("Mule", side="party", hp=9)
    fight.do(AddLoot("9000 cp"))
    with pytest.raises(Refusal, match="cannot travel: Ann has a load of 3,000 coins"):
        travel(fight)


@pytest.mark.parametrize(
    ("before", "passes"),
    [
        (Fight.tick, "round"),
        (Fight.explore, "dungeon"),
        (lambda fight: fight.rest("night"), "dungeon"),
        (travel, "day"),
    ],
)
def test_next_passes_the_same_in_each_later_encounter_of_the_party(before, passes):
    fight = party()
    before(fight)
    assert fight.encounter.next_passes == passes
    for _ in range(2):
        fight.add("Orc", hp="4")
        fight.end()
        fight.start(party=True)
        assert (fight.encounter.next_passes, fight.encounter.outdoors) == (passes, passes == "day")


def test_the_timer_and_a_long_tick_march_nobody(monkeypatch):
    fight = party()
    travel(fight)
    fight.tick("1 day")
    monkeypatch.setattr("tests.support.fight.Clock", lambda: Clock(due=1))
    fight.do(TimeOut(2), by=0)
    so_far = fight.encounter.expedition
    assert (so_far.miles, so_far.elapsed, fight.encounter.next_passes) == (16, 2 * 8640, "day")


def test_food_is_foraged_then_shared_and_then_runs_out():
    fight = party()
    fight.join("Cy", hp="5")
    fight.counter("Ann", "rations", set="4")
    fight.counter("Bo", "rations", set="0")
    meals = [travel(fight, dice=dice).events(ev.Ate)[0] for dice in ([1, 1, 6, 6], QUIET, QUIET)]
    assert [(meal.foraged, meal.left) for meal in meals] == [(1, 3), (0, 1), (0, 0)]
    assert [[who.name for who in meal.hungry] for meal in meals] == [[], [], ["Bo"]]
    assert not fight["Cy"].counters


def test_the_treasures_rations_are_eaten_last():
    fight = party()
    fight.counter("Ann", "rations", set="3")
    fight.counter("Bo", "rations", set="0")
    fight.do(AddLoot("2 iron rations, 5 gp"))
    meals = [travel(fight).events(ev.Ate)[0] for _ in range(3)]
    assert [(meal.left, len(meal.hungry)) for meal in meals] == [(3, 0), (1, 0), (0, 1)]
    assert fight.encounter.party.treasure == Holding(coins={"gp": 5})


def test_what_is_foraged_is_said_not_to_keep():
    assert "Foraging feeds up to 6, today only" in travel(party(), dice=[1, 6, 6, 6])


def test_a_party_that_counts_no_food_is_told_of_none():
    assert not travel(party()).events(ev.Ate)


def test_a_seventh_day_costs_1_to_hit_until_a_day_of_rest():
    fight = party()
    fight.counter("Ann", "rations", set="9")
    assert (card(travel(fight, days=6)).rest, fight.has("Ann")) == ("due", [])
    assert (card(travel(fight)).rest, fight.has("Ann")) == ("overdue", ["footsore"])
    fight.rest("night")
    assert fight.has("Ann") == ["footsore"]
    rested = fight.rest("day", dice=[6])
    assert (card(rested).day, card(rested).miles, card(rested).rest) == (8, 0, "")
    assert (fight.has("Ann"), fight["Ann"].counters) == ([], {"rations": 1})


@pytest.mark.parametrize(
    ("hurt", "dice", "reminders"), [(5, WOLVES[2:], 1), (5, [6], 0), (0, WOLVES[2:], 0)]
)
def test_the_referee_is_reminded_that_an_interrupted_rest_does_not_heal(hurt, dice, reminders):
    fight = party()
    travel(fight)
    fight.edit("Ann", hp=f"{14 - hurt}/14")
    said = fight.rest("day", dice=[*dice, *([2] if hurt else [])])
    assert len(said.events(ev.Warned)) == reminders


def test_each_day_has_its_night():
    fight = party()
    fight.counter("Ann", "luck", set="0", max=1, reset="rest")
    fight.use("Ann", "torch")
    assert not travel(fight).events(ev.Offered)
    assert (fight["Ann"].counters, fight.has("Ann")) == ({"luck": 1}, [])


@pytest.mark.parametrize("dice", [[6, 2, 6], WOLVES])
def test_a_day_of_being_lost_or_met_looks_like_any_other(dice):
    quiet, other = party(), party()
    assert seen_by_ann(quiet, travel(quiet)) == seen_by_ann(other, travel(other, dice=dice))


def test_several_days_stop_when_the_party_is_lost():
    fight = party()
    said = travel(fight, days=5, dice=[*QUIET, 6, 2, 6])
    assert [(e.day, e.lost) for e in said.events(ev.Strayed)] == [(1, False), (2, True)]
    assert (card(said).miles, fight.private) == (32, True)


@pytest.mark.parametrize(("dice", "feet"), [([3, 3, 1, 2, 3, 4], 300), ([3, 2, 4], 120)])
def test_wanderers_are_met_in_yards_and_nearer_if_a_side_is_surprised(dice, feet):
    fight = party()
    said = travel(fight, dice=WOLVES)
    assert [(e.count, e.monster) for e in said.events(ev.Wandered)] == [(3, "Normal Wolf")]
    fight.do(BringWanderers(said.record.post), dice=[4] * 6 + dice + [3, 4])
    assert fight["Normal Wolf 1"].place == feet


def test_exploring_goes_back_to_turns_and_feet_and_the_days_without_rest_are_kept():
    fight = party()
    travel(fight, days=2)
    assert fight.encounter.outdoors
    assert fight.explore().events(ev.Explored)[0].turn == 1
    assert not fight.encounter.outdoors
    assert (card(travel(fight)).day, fight.encounter.expedition.marched) == (1, 3)


def test_one_who_missed_the_march_is_not_footsore_with_the_rest():
    fight = party()
    fight.edit("Bo", away=True)
    travel(fight, days=6)
    fight.edit("Bo", away=False)
    assert card(travel(fight)).rest == "overdue"
    assert [len(fight[name].conditions) for name in ("Ann", "Bo")] == [1, 0]


def test_a_rest_falls_due_at_a_table_that_keeps_no_party():
    fight = Fight()
    assert [fight.explore(dice=[6] * (n % 2)).events(ev.Explored)[0].rest for n in range(5)] == [
        *[""] * 4,
        "due",
    ]


def test_an_imported_journey_still_moves_in_yards():
    fight = party()
    travel(fight)
    restored = read_export(read_document(export(fight.encounter, []))).encounter
    assert full_move(fight.book, restored, restored.actors[fight["Ann"].id]) == 120


def test_a_journey_is_undone_and_exported():
    fight = party()
    before = fight.snapshot()
    travel(fight)
    restored = read_export(read_document(export(fight.encounter, []))).encounter
    assert restored.expedition == replace(fight.encounter.expedition, counted_from=1)
    fight.undo()
    assert fight.snapshot() == before


@pytest.mark.parametrize("house", [HOUSE, BORROWER])
@pytest.mark.parametrize("go", [Fight.explore, travel])
def test_the_party_stops_for_the_blind_until_someone_leads_them(house, go):
    fight = party(house=house)
    fight.give("Ann", "Blind")
    with pytest.raises(Question, match="Ann is Blind") as stop:
        go(fight, dice=Seeded(1))
    assert [label for _, label in stop.value.choices] == ["Lead Ann"]
    led = go(fight, dice=Seeded(1), pick="Lead")
    assert all(day.slowest is None for day in led.events(ev.Travelled))
    go(fight, dice=Seeded(1))
    assert "Blind (led)" in fight.show("Ann")
    fight.give("Bo", "Blind")
    fight.toggle("Ann", "Blind")
    with pytest.raises(Refusal, match="Nobody can lead"):
        go(fight, dice=Seeded(1))


def test_daylight_ends_the_blindness_of_the_dark():
    fight = party()
    fight.use("Ann", "torch")
    fight.take_offer(fight.lift("Ann", "torch"))
    travel(fight)
    assert fight.has("Ann") == []


@pytest.mark.parametrize(
    ("action", "words"),
    [(Journey("forrest"), "Did you mean forest"), (Journey("forest", 999), "days is from")],
)
def test_a_slip_is_named(action, words):
    with pytest.raises(Refusal, match=words):
        party().do(action)


def test_a_book_without_travel_says_so():
    with pytest.raises(Refusal, match="has no travel"):
        travel(Fight("striker"))


def test_a_rules_file_adds_a_terrain():
    fight = party(
        house=HOUSE
        + """
        terrains.tundra = { pace = 25, chance = "5-in-6", tables = ["tundra"] }
        wandering.tundra = { rows = [{ monster = "Polar Bear", number = "2" }] }
        """
    )
    said = travel(fight, "tundra", dice=[6, 5])
    assert (card(said).miles, said.events(ev.Wandered)[0].monster) == (6, "Polar Bear")


@pytest.mark.parametrize(
    ("text", "where"),
    [
        ('terrains.moor = { tables = ["moor"] }', "terrains.moor.tables"),
        ('terrains.moor = { lost = "often" }', "terrains.moor.lost"),
        ('wandering.moor = { rows = [{ monster = "Orc" }] }', "give it a level"),
        ('travel = { camp = "nap" }', "travel.camp"),
        ('exploring = { tasks = [{ label = "Sniff" }] }', "a check or a use"),
    ],
)
def test_a_slip_in_a_rules_file_is_named(text, where):
    with pytest.raises(Refusal, match=where):
        Fight(house=HOUSE + text)


def test_each_terrain_has_8_tables_of_12_rows_and_only_adventurers_are_not_in_the_bestiary():
    book = shipped_book("ose")
    tables = [book.wandering[name] for each in book.terrains.values() for name in each.tables]
    assert [len(table.rows) for table in tables] == [12] * 8 * len(book.terrains)
    named = {row.monster for table in tables for row in table.rows}
    missing = {name for name in named if not monsters_named(book, name)}
    assert len(missing) == 5 and all("Adventurer" in n or "High-Level" in n for n in missing)


def test_days_on_the_march_are_no_part_of_a_bed_rest():
    fight = party()
    fight.give("Bo", "newly raised", duration="2 days")
    travel(fight, days=3)
    fight.rest("1 day", dice=Seeded(1))
    assert fight.has("Bo") == ["newly raised"]
    fight.rest("1 day", dice=Seeded(1))
    assert fight.has("Bo") == []


def test_a_march_that_stops_short_leaves_a_bed_rest_as_long_as_it_was():
    fight = party()
    fight.give("Bo", "newly raised", duration="2 days")
    fight.give("Ann", "envenomed", duration="3 turns")
    before = fight["Bo"].conditions[0].ends
    travel(fight, dice=[])
    assert fight["Bo"].conditions[0].ends == before


@pytest.mark.parametrize("ticks", [1, 3])
def test_a_death_in_the_last_round_of_a_day_loses_neither_its_miles_nor_its_meal(ticks):
    fight = party()
    fight.counter("Ann", "rations", set="3")
    fight.give("Bo", "mortally ill", duration="1 day")
    assert travel(fight, dice=[]).events(ev.Interrupted)
    for _ in range(ticks):
        fight.tick()
    assert "dead" in fight.has("Bo")
    day = card(travel(fight))
    assert (day.day, fight.encounter.expedition.miles) == (1, 16)
    assert fight["Ann"].counters["rations"] == 2


def test_a_fight_at_the_entrance_is_part_of_the_first_dungeon_turn():
    fight = party()
    travel(fight)
    fight.use("Ann", "lantern")
    fight.tick()
    fight.tick()
    assert "Turn 1 · 10 min · Ann's lantern: 23 turns left" in fight.do(Explore())


def test_one_who_has_turned_to_stone_eats_nothing():
    fight = party()
    fight.counter("Ann", "rations", set="3")
    fight.counter("Bo", "rations", set="3")
    fight.give("Bo", "Petrified")
    travel(fight)
    assert [fight[name].counters["rations"] for name in ("Ann", "Bo")] == [2, 3]


def test_the_death_of_a_bearer_warns_once_of_a_load_that_stops_the_rest():
    fight = party()
    fight.join("Cy", hp="9")
    fight.do(AddLoot("4000 cp"))
    (warned,) = fight.give("Cy", "dead").events(ev.Warned)
    assert "Ann has a load of 2,000 coins" in warned.text
    assert "/gear drop actor:Ann sheds" in warned.text
    assert not fight.give("Bo", "dead").events(ev.Warned)


@pytest.mark.parametrize(
    ("chance", "answer"),
    [
        ("on", "Wilderness · wandering monsters: 2-in-6 every day"),
        ("off", "Wilderness · wandering monsters: off"),
        ("3-in-6", "Dungeon level 1 · wandering monsters: 3-in-6 every 2 turns"),
    ],
)
def test_a_chance_set_on_a_journey_is_answered_for_where_it_counts(chance, answer):
    fight = party()
    travel(fight)
    assert answer in fight.explore(chance=chance).referees_text


def test_turns_spent_helpless_bring_a_rest_no_nearer():
    fight = party()
    fight.explore(chance="off")
    fight.give("Ann", "paralysed", duration="6 turns")
    fight.explore(6)
    assert [*map(fight.has, ("Ann", "Bo"))] == [[], ["weary"]]
    fight.explore(5)
    assert fight.has("Ann") == ["weary"]


def test_days_spent_carried_bring_a_rest_no_nearer():
    fight = party()
    fight.explore(chance="off")
    fight.give("Ann", "paralysed", duration="6 days")
    travel(fight, "road", 7, dice=Seeded(1))
    assert [*map(fight.has, ("Ann", "Bo"))] == [[], ["footsore"]]


def test_a_statue_and_a_skeleton_do_not_tire():
    fight = party()
    fight.add("Skeleton", hp=4, side="party")
    fight.explore(chance="off")
    fight.give("Ann", "petrified")
    fight.explore(6)
    assert [*map(fight.has, ("Ann", "Bo", "Skeleton"))] == [["petrified"], ["weary"], []]
    travel(fight, "road", 7, dice=Seeded(1))
    assert [*map(fight.has, ("Ann", "Bo", "Skeleton"))] == [["petrified"], ["footsore"], []]
