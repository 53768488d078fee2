"""Party flees: evasion, pursuit, and what is dropped on the way."""

import pytest

from bot.engine.actions.abilities.use import Use
from bot.engine.actions.actors.add import AddActors
from bot.engine.actions.encounters.export_file import export
from bot.engine.actions.encounters.import_file import read_document, read_export
from bot.engine.actions.gear.add import AddGear
from bot.engine.actions.gear.give import GiveGear
from bot.engine.actions.gear.take import Take
from bot.engine.actions.time.explore import Explore, GoOn
from bot.engine.actions.time.flee import PartyFlees, PressPursuit
from bot.engine.actions.time.travel import Journey
from bot.engine.actions.treasure.divide import Divide
from bot.engine.actions.treasure.loot import AddLoot
from bot.engine.model import events as ev
from bot.engine.model.holdings import Holding
from bot.engine.refusal import Question, Refusal
from bot.engine.views.panels import key_of
from tests.support.fight import Fight, Seeded

# Goblins move 20 ft a round, orcs 40 as the party does, and wolves 60.
GOBLIN, ORC, WOLF = "Goblin", "Orc", "Normal Wolf"


def facing(*monsters, terrain=None, count=1, distance=None, **options):
    fight = Fight(**options)
    fight.join("Ann", hp="14")
    fight.join("Bo", hp="9")
    if terrain:
        fight.do(Journey(terrain, 0))
    for name in monsters:
        fight.do(AddActors(name, count, distance=distance), dice=Seeded(1))
    return fight


def flee(fight, **options):
    return fight.do(PartyFlees(), **options)


def press(fight, what, lure="", **options):
    now = fight.encounter
    return fight.do(PressPursuit(now.number, now.turn_id, key_of(lure), what), **options)


def news(said):
    events = (each for each in said.events(ev.Chased) if each.what not in ("rolled", "pace"))
    return [(e.what, *(who.name for who in e.who), *filter(None, [e.text])) for e in events]


def names(fight):
    return [actor.name for actor in fight.encounter.actors.values()]


def test_a_load_that_slows_the_party_is_told_when_it_is_found_and_when_the_party_runs():
    fight = facing(WOLF)
    fight.do(AddGear("plate mail", "Ann"))
    (found,) = fight.do(AddLoot("1700 gp")).events(ev.Looted)
    assert [(who.name, speed) for who, speed in found.slowed] == [("Ann", 10), ("Bo", 30)]
    assert not fight.do(AddLoot("1 gp")).events(ev.Looted)[0].slowed
    assert "Ann sets the pace: 30 ft a round (heavy armour, treasure)" in flee(fight).text


def test_a_load_is_told_by_the_speed_that_its_bearer_is_left_with():
    fight = facing(WOLF)
    fight.do(AddGear("plate mail", "Ann"))
    fight.give("Ann", "hasted")
    fight.do(AddGear("boots of speed (worn)", "Bo"))
    (found,) = fight.do(AddLoot("1700 gp")).events(ev.Looted)
    assert [(who.name, speed) for who, speed in found.slowed] == [("Ann", 20)]


def test_a_part_turn_of_a_torch_counts_as_a_turn():
    fight = facing(GOBLIN)
    fight.do(Use("torch"), by="Ann")
    assert flee(fight).events(ev.Explored)[0].countdowns[0].turns == 6
    assert fight.do(GoOn(), dice=Seeded(1)).events(ev.Explored)[0].countdowns[0].turns == 5


@pytest.mark.parametrize("monster", ["Stirge", "Giant Leech"])
@pytest.mark.parametrize("distance", [None, "5"])
def test_a_monster_that_hangs_on_is_not_left_behind(monster, distance):
    fight = facing(monster, distance=distance)
    fight.edit("Ann", ac=10)
    fight.attack(monster, "Ann", dice=[19, 1])
    assert ("behind", monster, "5 ft") in news(flee(fight, dice=[1]))
    assert ("caught", monster) in news(flee(fight))
    assert fight.has("Ann") == ["attached", "blood drain"]


def test_one_who_could_be_led_can_be_left_instead():
    fight = facing(ORC)
    fight.give("Bo", "blind")
    flee(fight, pick=["Carry or leave", "Leave"])
    assert fight.encounter.expedition.pursuit.left == (fight["Bo"].id,)
    assert ("runs on",) in news(flee(fight))


@pytest.mark.parametrize(("pick", "left"), [("Leave", []), ("They come", [ORC])])
def test_a_days_march_takes_no_foe_along_unasked(pick, left):
    fight = facing(ORC)
    with pytest.raises(Question, match="Party flees"):
        fight.do(Journey("road"))
    fight.do(Journey("road"), pick=pick, dice=Seeded(1))
    assert (names(fight), fight.encounter.casualties) == (["Ann", "Bo", *left], ())


def test_a_dungeons_clock_starts_at_its_door():
    fight = facing()
    fight.do(Journey("road"), dice=Seeded(1))
    assert fight.do(Explore(), dice=Seeded(1)).events(ev.Explored)[0].seconds == 600


def test_a_faster_party_gets_away_at_once_and_defeats_nobody():
    fight = facing(GOBLIN, count=2)
    fight.initiative(dice=[1, 6])
    before = fight.snapshot()
    said = flee(fight)
    assert news(said) == [("flees",), ("shaken off", "Goblin 1", "Goblin 2"), ("gets away",)]
    assert (names(fight), fight.encounter.casualties) == (["Ann", "Bo"], ())
    assert (fight.encounter.next_passes, said.events(ev.Decided)) == ("dungeon", [])
    fight.undo()
    assert fight.snapshot() == before


@pytest.mark.parametrize(("distance", "places"), [(None, [None] * 3), ("30", [-240, -240, -90])])
def test_those_as_fast_keep_their_distance_with_or_without_places(distance, places):
    fight = facing(GOBLIN, ORC, distance=distance)
    gap = "150 ft" if distance else "125 ft"
    assert news(flee(fight)) == [("flees",), ("shaken off", GOBLIN), ("behind", ORC, gap)]
    assert news(fight.next()) == [("runs on",), ("behind", ORC, gap)]
    assert [actor.place for actor in fight.encounter.actors.values()] == places
    assert fight.encounter.round == 3
    assert news(press(fight, "shake")) == [("shaken off", ORC), ("gets away",)]


def test_faster_pursuers_close_in_and_the_fight_goes_on_in_its_turn_order():
    fight = facing(WOLF, distance="100")
    fight.initiative(dice=[6, 1])
    assert news(flee(fight))[-1] == ("behind", WOLF, "220 ft")
    assert news(fight.next())[-1] == ("behind", WOLF, "160 ft")
    assert news(fight.next(dice=[1, 6]))[-1] == ("caught", WOLF)
    assert fight[WOLF].place - fight["Ann"].place == 5
    assert (fight.encounter.next_passes, fight.encounter.order[0].side) == ("turn", "foes")


def test_the_party_runs_away_from_those_behind_it_and_not_through_a_ring():
    fight = facing(ORC, distance="-30")
    flee(fight)
    assert fight["Ann"].place == 120
    fight.do(AddActors(WOLF, distance="50"), dice=Seeded(1))
    with pytest.raises(Refusal, match="both sides"):
        flee(fight)


def test_food_stops_animals_and_treasure_stops_people():
    fight = facing(ORC, WOLF)
    flee(fight)
    assert news(press(fight, "drop", "food", dice=[4]))[1:] == [("not lured", ORC, WOLF)]
    assert news(press(fight, "drop", "food", dice=[3]))[1:] == [("not lured", ORC), ("lured", WOLF)]
    assert not press(fight, "drop", "food").asked
    assert news(press(fight, "drop", "treasure", dice=[1]))[-2:] == [("lured", ORC), ("gets away",)]
    assert fight.encounter.casualties == ()


@pytest.mark.parametrize(
    ("dropped", "then", "xp"),
    [
        ("1,000 gp", "stay", 10),
        ("1,000 gp", "shake", 10),
        ("1,000 gp", "take it back", 1010),
        ("Ann's 30 gp", "stay", 1010),
        ("Ann's 30 gp", "shake", 1010),
    ],
)
def test_treasure_that_is_dropped_gives_no_experience(dropped, then, xp):
    fight = facing(ORC)
    fight.do(AddGear("30 gp", "Ann"))
    fight.do(AddLoot("1000 gp"))
    flee(fight)
    press(fight, "drop", "treasure", dice=[6], pick=dropped)
    if then == "shake":
        press(fight, "shake")
    if then == "take it back":
        fight.do(Take("1000 gp", "Bo"))
    fight.do(AddLoot("10 gp"))
    fight.do(Divide())
    assert fight["Ann"].xp == xp // 2


@pytest.mark.parametrize(("dropped", "xp"), [("200 ep", 600), ("a gem", 200), ("90 pp", 700)])
def test_coins_that_were_given_do_not_stand_in_for_a_find_that_is_dropped(dropped, xp):
    fight = facing(ORC)
    fight.do(AddGear("90 pp", "Ann"))
    fight.do(GiveGear("90 pp", "party", "Ann"))
    fight.do(AddLoot("200 ep, 100 gp, gem 500 gp"))
    flee(fight)
    press(fight, "drop", "treasure", dice=[6], pick=dropped)
    press(fight, "shake")
    fight.do(Divide())
    assert fight["Ann"].xp == xp // 2


def test_food_is_dropped_from_the_treasure_when_nobody_carries_any():
    fight = facing(ORC)
    fight.counter("Ann, Bo", "rations", set="0")
    fight.do(AddLoot("1 ration"))
    flee(fight)
    press(fight, "drop", "food")
    assert not fight.encounter.party.treasure
    with pytest.raises(Refusal, match="out of rations"):
        press(fight, "drop", "food")


def test_what_is_counted_is_lost_when_it_is_dropped():
    fight = facing(ORC)
    fight.counter("Ann, Bo", "rations", set="0")
    fight.counter("Bo", "rations", set="1")
    fight.do(AddGear("30 gp", "Ann"))
    flee(fight)
    press(fight, "drop", "food")
    with pytest.raises(Refusal, match="out of rations"):
        press(fight, "drop", "food")
    press(fight, "drop", "treasure", dice=[6], pick="Ann's 30 gp")
    assert [pile.things for pile in fight.encounter.ground] == [Holding(coins={"gp": 30})]
    press(fight, "shake")
    assert (fight["Ann"].coins, fight.encounter.ground) == ({}, ())


def test_one_who_cannot_run_is_named_first_and_slows_the_party_if_carried():
    fight = facing(GOBLIN)
    fight.give("Bo", "Paralysed")
    with pytest.raises(Question, match=r"Bo cannot run\. Bo is Helpless"):
        flee(fight)
    told = news(flee(fight, pick="Carry"))
    assert told == [("carried", "Bo"), ("flees",), ("behind", GOBLIN, "65 ft")]
    assert news(fight.next())[0] == ("runs on",)


@pytest.mark.parametrize("hold", ["Swallowed", "In Tentacles", "Squeezed", "Grabbed"])
def test_one_whom_a_pursuer_holds_cannot_be_carried_off(hold):
    fight = facing(WOLF)
    fight.give("Bo", hold, source=WOLF)
    with pytest.raises(Question) as asked:
        flee(fight)
    assert [label for _, label in asked.value.choices] == ["Leave Bo behind"]
    assert news(flee(fight, pick="Leave", dice=Seeded(1)))[0] == ("left", "Bo")


def test_a_pursuer_takes_along_whoever_it_has_swallowed():
    fight = facing(WOLF, distance="5")
    fight.give("Bo", "Swallowed", source=WOLF)
    flee(fight, pick="Leave")
    fight.next()
    assert fight["Bo"].place == fight[WOLF].place - 5 < -100


def test_one_who_is_left_behind_is_away_once_the_party_is():
    fight = facing(ORC)
    fight.give("Bo", "Paralysed")
    flee(fight, pick="Leave")
    assert not fight["Bo"].away
    press(fight, "shake")
    assert fight["Bo"].away


def test_nobody_flees_who_cannot_or_from_nothing_in_sight():
    fight = facing()
    fight.add(ORC, hidden=True, dice=[1])
    with pytest.raises(Refusal, match="no foe in sight"):
        flee(fight)
    fight.add(GOBLIN, dice=[1])
    with pytest.raises(Refusal, match="Only the referee"):
        flee(fight, by="Ann")
    fight.give("Ann, Bo", "Surprised")
    with pytest.raises(Refusal, match="Nobody of the party can run"):
        flee(fight)


BORROWER = 'name = "x"\nborrows = ["ose"]\npursuit = { run = 2 }'


@pytest.mark.parametrize("house", [None, BORROWER])
def test_the_blind_run_only_if_led_and_pursue_nobody(house):
    fight = facing(house=house)
    fight.do(AddActors("Thug"), pick="An object")
    fight.edit("Thug", hp="5", speed="90")
    fight.give("Ann, Thug", "Blind")
    with pytest.raises(Question, match="can run: Ann is Blind"):
        flee(fight)
    assert news(flee(fight, pick="Lead Ann")) == [
        ("flees",),
        ("shaken off", "Thug"),
        ("gets away",),
    ]


def test_a_blow_a_tick_or_turning_to_fight_ends_the_pursuit():
    for stop in (
        lambda fight: fight.attack("Ann", ORC, dice=[2]),
        Fight.tick,
        lambda fight: press(fight, "stand"),
    ):
        fight = facing(ORC)
        flee(fight)
        stop(fight)
        assert (fight.encounter.next_passes, names(fight)) == ("round", ["Ann", "Bo", ORC])


def test_30_rounds_of_running_take_three_turns_of_rest():
    fight = facing(ORC)
    fight.explore(chance="off")
    for _ in range(30):
        assert fight.has("Ann") == []
        flee(fight)
    press(fight, "shake")
    fight.rest("2 turns")
    assert fight.has("Ann") == ["winded"]
    fight.rest()
    assert fight.has("Ann") == []


@pytest.mark.parametrize(
    ("terrain", "monster", "count", "percent"),
    [
        ("clear", ORC, 1, 50),
        ("clear", ORC, 3, 70),
        ("clear", ORC, 4, 90),
        ("forest", ORC, 1, 75),
        ("clear", GOBLIN, 1, 75),
        ("clear", "Pegasus", 1, 25),
    ],
)
def test_evasion_in_the_wilderness_goes_by_numbers_speed_and_cover(
    terrain, monster, count, percent
):
    fight = facing(monster, terrain=terrain, count=count)
    assert news(flee(fight, dice=[percent + 1]))[-1][0] == "trailing"
    fight.undo()
    assert news(flee(fight, dice=[percent]))[-1] == ("gets away",)
    assert fight.encounter.next_passes == "day"


def test_a_pursuit_in_the_wilderness_goes_day_by_day():
    fight = facing(WOLF, terrain="clear")
    flee(fight, dice=[99])
    # Foraging, catching up, and evasion.
    said = fight.next(dice=[6, 51, 99])
    assert (said.events(ev.Travelled)[0].day, news(said)[-1]) == (1, ("trailing", WOLF))
    assert news(fight.next(dice=[6, 50]))[-1] == ("caught", WOLF)
    assert fight.encounter.next_passes == "round"


def test_once_a_blow_is_struck_in_the_wilderness_the_chase_is_by_rounds_in_yards():
    fight = facing(ORC, terrain="clear", distance="30")
    fight.attack("Ann", ORC, dice=[2])
    assert news(flee(fight))[-1] == ("behind", ORC, "122 yd")


def test_a_pursuit_goes_on_after_an_export():
    fight = facing(ORC)
    flee(fight)
    restored = read_export(read_document(export(fight.encounter, []))).encounter
    assert restored.expedition.pursuit == fight.encounter.expedition.pursuit


def test_a_party_that_is_too_laden_to_run_is_told_so(explorers):
    explorers.do(AddLoot("8000 cp"))
    explorers.add("Goblin", dice=Seeded(1))
    with pytest.raises(Refusal, match=r"Ann has a load of 4,000 .*/gear drop"):
        explorers.do(PartyFlees())


@pytest.mark.parametrize(("monster", "gap"), [("Normal Wolf", 270), ("Goblin", None)])
def test_surprise_gives_a_start_on_those_who_are_fast_enough_to_follow(explorers, monster, gap):
    explorers.add(monster, distance="30", dice=Seeded(1))
    explorers.give(monster, "surprised")
    explorers.do(PartyFlees())
    foes = [actor for actor in explorers.encounter.actors.values() if not actor.character]
    assert [foe.place - explorers["Ann"].place for foe in foes] == [gap] * bool(gap)


def test_a_flier_does_not_owe_its_pace_to_its_load():
    fight = facing(WOLF)
    fight.remove("Bo")
    fight.do(AddGear("plate mail", "Ann"))
    fight.give("Ann", "magic flight")
    assert "Ann sets the pace: 360 ft a round" in flee(fight).text.splitlines()
