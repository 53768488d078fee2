"""/move, and attacks that close first."""

import pytest

from bot.engine.actions.controls.open_panel import OpenPanel, OpenTargets
from bot.engine.model.events import Remark
from bot.engine.views.panels import PanelId
from tests.support.corridor import Low, add_foes, blows, corridor, places
from tests.support.refusals import refused


@pytest.fixture
def hall():
    """The party at 0, -5 and -10, and Gob at 30."""
    fight = corridor()
    add_foes(fight, distance=30)
    return fight


def test_a_move_is_spent_in_parts_and_comes_back_with_the_round(hall):
    hall.place("Gob", 100)
    hall.move("Ann", feet=15, by="Ann")
    with refused("can move 25 ft more in this round. feet:25 would work"):
        hall.move("Ann", feet=30)
    assert "moves 25 ft towards Gob · 60 ft to go" in hall.move("Ann", "Gob")
    with refused("no move left"):
        hall.move("Ann", feet=-1)
    hall.tick()
    hall.move("Ann", feet=-40)
    assert hall["Ann"].place == 0


def test_forwards_is_towards_the_nearest_enemy(hall):
    add_foes(hall, "Rat", distance=-25)
    hall.move("Cy", feet=5)
    hall.move("Gob", feet=5)
    assert places(hall, "Cy", "Gob") == [-15, 25]


def test_it_stops_in_reach_of_an_enemy_and_beside_a_friend(hall):
    hall.move("Ann", "Gob")
    hall.move("Cy", "Ann")
    assert places(hall, "Ann", "Cy") == [25, 25]
    with refused("next to Gob already"):
        hall.move("Ann")


def test_nobody_passes_an_enemy_but_in_the_open_or_by_force(hall):
    with refused("Gob is in the way. feet:25 would work"):
        hall.move("Ann", feet=40)
    with refused("Only the encounter's referee can use force"):
        hall.move("Ann", feet=40, force=True, by="Ann")
    hall.move("Hob", feet=90, force=True)
    hall.place(width="open")
    hall.move("Ann", feet=40)
    assert places(hall, "Ann", "Hob") == [40, 90]


@pytest.mark.parametrize(
    ("condition", "blocks"),
    [("sleeping", False), ("dead", False), ("turned", False), ("blind", True), ("surprised", True)],
)
def test_only_an_enemy_that_can_fight_blocks(hall, condition, blocks):
    add_foes(hall, "Far", distance=200)
    hall.give("Gob", condition)
    hall.move("Ann", "Far")
    assert hall["Ann"].place == (25 if blocks else 40)


def test_a_side_moves_as_one_and_those_who_cannot_are_named(hall):
    hall.give("Bo", "paralysed")
    said = hall.move("party", feet=-10)
    assert places(hall, "Ann", "Hob", "Bo", "Cy") == [-10, -10, -5, -20]
    assert "Ann, Cy, Hob fall back 10 ft" in said and "Bo cannot" in said


def test_with_no_places_there_is_nowhere_to_move(ose):
    with refused("Ann has no place"):
        ose.move("Ann", feet=5)


def test_a_melee_attack_closes_first_and_is_one_action(hall):
    said = hall.attack("Ann", "Gob", "sword", dice=[19, 3])
    assert (hall["Ann"].place, hall["Gob"].hp) == (25, 6)
    assert "Ann closes 25 ft" in said
    hall.reroll(said, dice=[2])
    assert (hall["Ann"].place, hall["Gob"].hp) == (25, 9)
    hall.undo()
    hall.undo()
    assert hall["Ann"].place == 0


def test_further_off_it_is_refused_with_the_distance_and_what_would_work(hall):
    hall.edit("Ann", weapon="sword, short bow")
    hall.place("Gob", 50)
    with refused("Gob is 50 ft away. Ann can move 40 ft a round. Close in") as refusal:
        hall.attack("Ann", "Gob")
    assert "The short bow would work" in str(refusal.value)
    hall.attack("Ann", "Gob", force=True, dice=Low())
    assert hall["Ann"].place == 45


def test_close_in_is_not_advised_for_a_friend_who_is_the_other_way(hall):
    hall.place("Cy", -90)
    hall.ignite("Cy")
    with refused("Ann can move 40 ft a round. /move to:Cy goes that far."):
        hall.smother("Ann", "Cy")


def test_close_in_is_not_advised_for_a_shot_away_from_the_nearest_enemy(hall):
    hall.edit("Ann", weapon="sling")
    add_foes(hall, "Rat", distance=-200)
    with refused("The sling carries 160 ft. /move to:Rat goes nearer."):
        hall.attack("Ann", "Rat")


def test_the_front_rank_shields_those_behind_until_it_falls(hall):
    with refused("Bo is 35 ft away, behind Ann and Hob"):
        hall.attack("Gob", "Bo")
    hall.damage("Ann, Hob", 20)
    hall.attack("Gob", "Bo", dice=Low())
    assert hall["Gob"].place == 0


def test_one_with_no_place_is_in_reach_of_everyone(hall):
    hall.place("Gob", "none")
    assert blows(hall.attack("Gob", "Cy", dice=Low())) == [("Gob", "Cy", "claw")]
    assert hall.attack("Cy", "Gob", "sword", dice=Low()) and hall["Cy"].place == -10


def test_width_counts_those_who_strike_from_each_place_in_a_round(hall):
    hall.place("Gob", 5, width=2)
    add_foes(hall, "Rat", distance="Cy")
    for name in ("Ann", "Hob", "Ann"):
        hall.attack(name, "Gob", "sword", dice=Low())
    with refused("Bo is crowded out. There is room for 2"):
        hall.attack("Bo", "Gob", "sword")
    hall.attack("Cy", "Rat", "sword", dice=Low())
    hall.tick()
    hall.move("Hob", feet=-5)
    assert blows(hall.attack("Bo", "Gob", "sword", dice=Low()))


def test_a_spear_is_thrown_beyond_reach_unless_it_is_asked_to_close(hall):
    hall.attack("Ann", "Gob", "spear", dice=Low())
    hall.attack("Hob", "Gob", "spear", kind="melee", dice=Low())
    assert places(hall, "Ann", "Hob") == [0, 25]


def test_a_missile_has_its_limits(hall):
    hall.place("Gob", 151)
    with refused("Gob is 151 ft away. The short bow carries 150 ft"):
        hall.attack("Ann", "Gob", "short bow")
    hall.place("Gob", 5)
    with refused("too close for a missile"):
        hall.attack("Ann", "Gob", "short bow")
    assert blows(hall.attack("Bo", "Gob", "short bow", dice=Low()))


def test_one_move_does_not_serve_two_targets_at_opposite_ends(hall):
    add_foes(hall, "Rat", distance=-20)
    said = hall.attack("Ann", "Gob, Rat", "sword", dice=Low())
    assert blows(said) == [("Ann", "Gob", "sword")] and "Rat cannot be attacked" in said


def test_one_falls_back_from_a_melee_at_half_speed_or_flees_at_full(hall):
    hall.place("Gob", 5)
    with refused("can go only 20 ft from a melee"):
        hall.move("Ann", feet=-25)
    hall.move("Ann", feet=-10)
    hall.move("Ann", back=True)
    hall.use("Hob", "flee")
    hall.move("Bo", back=True)
    assert places(hall, "Ann", "Hob", "Bo") == [-20, -40, -45]


def test_one_goes_past_an_enemy_in_reach_at_half_speed(hall):
    add_foes(hall, "Rat", distance=5)
    hall.place(width="open")
    with refused("can go only 20 ft from a melee"):
        hall.move("Ann", feet=25)
    hall.move("Ann", feet=15)
    hall.move("Ann", "Gob")
    hall.move("Bo", "Gob")
    assert places(hall, "Ann", "Bo") == [20, 25]


def test_one_who_is_hemmed_in_cannot_flee(hall):
    add_foes(hall, "Rat", distance="Cy")
    hall.place("Gob", "Bo")
    with refused("Cy cannot run: Rat is in the way"):
        hall.use("Cy", "flee")


@pytest.mark.parametrize("moves_first", [True, False])
def test_a_caster_who_moves_is_marked(hall, moves_first):
    deeds = [lambda: hall.move("Bo", feet=5), lambda: hall.cast("Bo", "shield", level=1)]
    first, second = (deed() for deed in (deeds if moves_first else reversed(deeds)))
    marks = [
        [e for e in said.events(Remark) if e.what == "moved and cast"] for said in (first, second)
    ]
    assert list(map(len, marks)) == [0, 1]


def test_a_dash_gives_a_second_move():
    fight = corridor("5e")
    add_foes(fight, distance=100)
    fight.act("Ann", "move", "Gob")
    fight.act("Ann", "dash", "Gob")
    fight.act("Hob", "dash")
    fight.move("Hob", feet=60)
    assert places(fight, "Ann", "Hob") == [60, 60]


def test_a_charge_needs_its_run_and_closes():
    fight = corridor()
    fight.add("Gorgon", distance=10, dice=Low())
    with refused("needs a run of 20 ft"):
        fight.use("Gorgon", "charge", "Ann")
    fight.place("Gorgon", 40)
    assert blows(fight.use("Gorgon", "charge", "Ann", dice=Low()))
    assert fight["Gorgon"].place == 5


TOUCHES = {
    "smother": lambda fight, **more: fight.smother("Cy", "Gob", **more),
    "cure": lambda fight, **more: fight.cast("Cy", "cure light wounds", "Gob", 1, **more),
    "coup de grace": lambda fight, **more: fight.act("Cy", "coup de grace", "Gob", **more),
    "hand over": lambda fight, **more: fight.act("Cy", "hand over", "Gob", **more),
}


@pytest.mark.parametrize("touch", TOUCHES.values(), ids=TOUCHES)
def test_a_touch_needs_reach_and_offers_the_move_that_gives_it(hall, touch):
    hall.give("Gob", "paralysed")
    hall.ignite("Gob")
    with refused("Gob is 40 ft away, and Cy must be in reach"):
        touch(hall)
    touch(hall, pick="Move there", dice=Low())
    assert hall["Cy"].place == 25
    hall.place("Gob", 80)
    with refused("Gob is 80 ft away. Cy can move 5 ft more"):
        touch(hall, pick="Move there")


def test_the_second_rank_does_not_take_the_room_of_a_front_that_has_yet_to_act(hall):
    hall.place("Gob", 5, width=2)
    with refused("Bo is crowded out"):
        hall.attack("Bo", "Gob", "sword")
    with refused("the front rank is full"):
        hall.move("Bo")
    hall.move("Cy")
    hall.give("Hob", "paralysed")
    assert blows(hall.attack("Bo", "Gob", "sword", dice=Low()))
    assert blows(hall.attack("Ann", "Gob", "sword", dice=Low()))
    assert places(hall, "Ann", "Bo", "Cy") == [0, 0, -5]


def test_the_panel_offers_only_a_move_that_can_go_somewhere(hall):
    def panel():
        place = PanelId(hall.encounter.number, hall.encounter.turn_id, hall["Ann"].id)
        return hall.do(OpenPanel(place))

    hall.place("Gob", 5)
    (towards,) = (each for each in panel().deeds.items if each.name == "Move towards…")
    goals = hall.do(OpenTargets(panel().place, towards.key)).targets.items
    assert sorted(goal.name for goal in goals) == ["Bo", "Cy"]
    hall.place("Gob", 60)
    hall.move("Ann", feet=40)
    why = {each.name: each.obstacle for each in panel().ruled_out}
    assert why["Move towards…"] == "Ann has no move left in this round"


def test_a_caster_who_moves_between_fights_is_not_marked(hall):
    hall.damage("Gob", 999)
    hall.move("Bo", feet=5)
    assert not hall.cast("Bo", "shield", level=1).events(Remark)


def test_a_friend_is_healed_at_any_distance_until_there_is_a_fight():
    fight = corridor()
    fight.edit("Cy", class_name="cleric", level=5, spells="cure light wounds")
    fight.damage("Ann", 10)
    fight.cast("Cy", "cure light wounds", "Ann", dice=[2])
    assert (fight["Ann"].hp, fight["Cy"].place) == (13, -10)
    fight.undo()
    add_foes(fight, distance=60)
    with refused("Cy must be in reach"):
        fight.cast("Cy", "cure light wounds", "Ann")
