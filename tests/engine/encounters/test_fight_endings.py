"""How fights end: bodies that rise, foes left behind, morale, and the verdict."""

import pytest

from bot.engine.actions.core.candidates import candidates
from bot.engine.actions.core.targets import attack_aim
from bot.engine.actions.treasure.loot import AddLoot
from bot.engine.model import events as ev
from bot.engine.model.viewer import PUBLIC
from bot.engine.refusal import Refusal
from bot.engine.views.encounter import encounter_view
from bot.engine.views.turn import turn_card
from bot.render.actors.roster import roster
from bot.render.encounters.tracker import tracker
from bot.render.posts.records import RecordRenderer
from tests.support.fight import Fight
from tests.support.readings import captions


@pytest.fixture
def fight():
    fight = Fight()
    fight.join("Ann", hp=10, ac=12)
    fight.join("Bo", hp=8, ac=12)
    fight.explore(chance="off")
    return fight


@pytest.mark.parametrize(
    ("choice", "fate"), [("Flee", "fled"), ("Surrender", "surrendered"), ("Run", "routed")]
)
def test_morale_12_fights_on_when_the_rest_of_its_side_breaks(fight, choice, fate):
    for name in ("Orc", "Skeleton", "Blob"):
        fight.add(name, hp=4)
    fight.take_offer(fight.check("Orc", "morale", dice=[6, 6]), choice)
    assert [fight.has(name) for name in ("Orc", "Skeleton", "Blob")] == [[fate], [], [fate]]


def test_the_routed_can_be_chased_and_the_rest_get_away_defeated(fight):
    fight.add("Goblin", 2, hp=4, distance=5)
    fight.take_offer(fight.check(None, "side morale", dice=[6, 6]), "Run")
    was = fight["Goblin 1"].place
    fight.all_attack("Goblin 1")
    assert fight["Goblin 1"].place == was + 20
    # Its armour class is 13.
    fight.attack("Ann", "Goblin 1", damage="4", dice=[11])
    assert fight["Goblin 1"].hp == 0
    assert "Goblin 2 gets away" in fight.explore()
    fight.end()
    assert (fight["Ann"].xp, fight["Bo"].xp) == (5, 5)


def test_a_routed_stirge_lets_go(fight):
    fight.add("Stirge", hp=4)
    fight.attack("Stirge", "Ann", dice=[19, 1])
    fight.give("Stirge", "routed")
    assert fight.has("Ann") == []


def test_a_routed_troll_that_is_felled_gets_up_to_fight(fight):
    fight.add("Troll", hp=30)
    fight.give("Troll", "routed")
    fight.damage("Troll", 30, dice=[1, 1])
    fight.explore()
    assert fight.has("Troll") == ["regenerating"]


@pytest.mark.parametrize("running", ["routed", "fleeing"])
@pytest.mark.parametrize("stopped", ["sleeping", "surrendered"])
def test_a_runner_who_is_stopped_can_be_searched(fight, running, stopped):
    fight.add("Goblin", hp=4)
    fight.give("Goblin", running)
    fight.give("Goblin", stopped)
    fight.do(AddLoot("foes"), dice=[3, 4])
    assert fight.encounter.party.treasure.coins == {"ep": 7}


@pytest.mark.parametrize("follower", ["Orc", "Mule"])
def test_a_captive_or_a_mule_checks_no_morale_for_the_party(fight, follower):
    fight.add(follower, hp=4)
    if follower == "Orc":
        fight.give("Orc", "surrendered")
    fight.edit(follower, side="party")
    fight.explore()
    fight.add("Goblin", hp=4)
    assert not captions(fight.give("Bo", "dead"))
    (tested,) = fight.check(None, "side morale", dice=[1, 1]).events(ev.Tested)
    assert tested.who.name == "Goblin"


@pytest.mark.parametrize("hidden", [False, True])
def test_foes_who_come_after_a_win_count_their_own_losses(fight, hidden):
    fight.add("Goblin", 4, hp=4)
    assert "No foe is left" in fight.damage("goblins", 9)
    fight.add("Orc", 6, hp=4, hidden=hidden)
    if hidden:
        fight.edit("orcs", hidden=False)
    offers = [bool(captions(fight.damage(f"Orc {n}", 9))) for n in range(1, 5)]
    assert offers == [True, False, True, False]


def test_foes_who_come_in_mid_fight_share_the_losses_so_far(fight):
    fight.add("Goblin", 2, hp=4)
    fight.damage("Goblin 1", 9)
    fight.add("Orc", 6, hp=4)
    assert not captions(fight.damage("Orc 1", 9))


def test_one_of_an_earlier_wave_who_wakes_counts_with_the_next(fight):
    fight.add("Goblin", hp=4)
    fight.give("Goblin", "sleeping")
    fight.add("Orc", 6, hp=4)
    fight.lift("Goblin", "sleeping")
    assert captions(fight.damage("Goblin", 9)) == ["Check morale: foes"]
    assert not captions(fight.damage("Orc 1", 9))


def test_a_captive_stays_a_prisoner_until_the_referee_frees_it(fight):
    fight.add("Orc", hp=4)
    fight.give("Orc", "surrendered")
    fight.edit("Orc", side="party")
    fight.give("Bo", "surrendered")
    fight.explore()
    assert "free to fight" not in fight.rest("night")
    assert (fight.has("Orc"), fight.has("Bo")) == (["surrendered"], [])
    fight.end()
    fight.rest("night")
    fight.start(party=True)
    assert fight.has("Orc") == ["surrendered"]
    fight.lift("Orc", "surrendered")
    fight.tick()
    fight.give("Orc", "fled")
    fight.explore()
    assert fight.has("Orc") == []


def test_a_spell_works_on_one_who_has_surrendered_and_is_shown(fight):
    fight.add("Orc", 2, hp=4)
    fight.give("Orc 1", "surrendered")
    fight.edit("Bo", class_name="magic-user", level=1)
    fight.cast("Bo", "charm person", "Orc 1", dice=[1])
    (orc,) = (a for a in encounter_view(PUBLIC, fight.encounter).actors if a.name == "Orc 1")
    assert [each.label for each in orc.conditions] == ["Surrendered", "Charmed"]


def test_a_venom_kills_one_who_has_surrendered(fight):
    fight.add("Orc", hp=30)
    fight.add("Giant Scorpion", hp=18)
    fight.give("Orc", "surrendered")
    fight.edit("Orc", side="party")
    fight.attack("Giant Scorpion", "Orc", dice=[1, 1, 19, 1, 2])
    assert "dead" in fight.has("Orc")


def test_a_prisoner_walks_at_the_back(fight):
    fight.order("Ann / Bo")
    fight.add("Orc", hp=4)
    fight.give("Orc", "surrendered")
    fight.edit("Orc", side="party")
    fight.explore()
    assert (fight["Ann"].place, fight["Bo"].place, fight["Orc"].place) == (0, -5, -5)
    fight.end()
    fight.start(party=True)
    assert fight["Orc"].place == -5


def test_a_side_checks_the_morale_of_those_who_can_break(fight):
    fight.add("Skeleton", hp=4)
    assert fight.check(None, "side morale", dice=[6, 6]).events(ev.Tested)[0].passed
    fight.add("Orc", hp=4)
    assert not fight.check(None, "side morale", dice=[6, 6]).events(ev.Tested)[0].passed


def test_a_mixed_side_has_its_leaders_morale_by_the_button_and_the_command(fight):
    fight.add("Goblin", 3, hp=4)
    fight.add("Bugbear", hp=14)
    typed = fight.check(None, "side morale", dice=[4, 4])
    pressed = fight.take_offer(fight.damage("Goblin 1", 9), dice=[4, 4])
    assert [said.events(ev.Tested)[0].roll.vs for said in (typed, pressed)] == [9, 9]


def test_the_paralysed_cannot_reload_in_striker():
    fight = Fight("striker")
    fight.join("Ann", hp=10)
    fight.counter("Ann", "ammo", max=6, set="0")
    fight.give("Ann", "Paralysed")
    with pytest.raises(Refusal, match="Paralysed"):
        fight.use("Ann", "reload")


def verdicts(said):
    return [event.verdict for event in said.events(ev.Decided)]


def remarks(said):
    return [(event.who.name, event.what) for event in said.events(ev.Remark)]


def card_post(fight, said):
    return RecordRenderer(PUBLIC, {}, encounter=fight.encounter).post(said.record)


@pytest.fixture
def felled(fight):
    fight.add("Troll", hp=20)
    assert not verdicts(fight.damage("Troll", 20, dice=[3, 3]))
    return fight


BURNINGS = {
    "torch": lambda fight: fight.attack("Ann", "Troll", "torch", dice=[2]),
    "oil": lambda fight: fight.attack("Ann", "Troll", "burning oil", dice=[2]),
    "spell": lambda fight: fight.cast("Ann", "fire ball", "Troll", level=5, dice=[1] * 5),
    "ignite": lambda fight: (fight.ignite("Troll"), fight.tick(dice=[2, 3]))[1],
    "acid": lambda fight: fight.damage("Troll", 1, "acid"),
}


@pytest.mark.parametrize("burning", BURNINGS)
def test_a_felled_troll_can_be_burnt_and_then_stays_down(felled, burning):
    said = BURNINGS[burning](felled)
    assert "Troll stays down for good" in said and verdicts(said) == ["won"]
    felled.tick("20 rounds")
    assert (felled.has("Troll"), felled["Troll"].hp) == (["dead"], 0)
    with pytest.raises(Refusal, match="Dead"):
        felled.attack("Ann", "Troll", "torch")


def test_the_body_is_a_target_until_it_is_burnt(felled):
    def offered():
        aim = attack_aim(felled.book, felled["Ann"], (felled.book.weapons["torch"],))
        return [actor.name for actor in candidates(felled.context(by="Ann"), aim)]

    assert "Troll" in offered()
    felled.damage("Troll", 1, "fire")
    assert "Troll" not in offered()


def test_a_sword_does_not_keep_a_troll_down_and_time_stops_as_it_rises(felled):
    assert not remarks(felled.attack("Ann", "Troll", "sword", dice=[8]))
    assert not turn_card(felled.encounter).verdict
    said = felled.explore(3)
    assert [event.why for event in said.events(ev.Interrupted)] == ["risen"]
    assert (said.events(ev.Explored)[0].seconds, felled["Troll"].hp) == (60, 3)
    assert not felled.encounter.expedition.exploring


def test_a_body_that_will_rise_is_not_left_behind_when_time_stops_before_that(felled):
    felled.custom("Bo", "Rot", each_round="8")
    felled.explore()
    assert "rising" in felled.has("Troll")


@pytest.mark.parametrize("going_on", [Fight.explore, Fight.rest])
@pytest.mark.parametrize(
    ("monster", "condition", "terms", "fate", "xp"),
    [
        ("Wight", "turned", {}, "got away", 50),
        ("Goblin", "fleeing", {"duration": "2"}, "got away", 5),
        ("Goblin", "sleeping", {"duration": "5"}, "left behind", 5),
    ],
)
def test_beaten_foes_do_not_come_along_and_their_experience_counts(
    fight, going_on, monster, condition, terms, fate, xp
):
    fight.add(monster, 3, hp=4)
    fight.give("foes", condition, **terms)
    said = going_on(fight)
    assert remarks(said) == [(f"{monster} {n}", fate) for n in (1, 2, 3)]
    assert (len(fight.encounter.actors), verdicts(said)) == (2, [])
    (defeated,) = fight.end().events(ev.Closed)[0].spoils.casualties
    assert (defeated.count, defeated.xp) == (3, xp)


def test_the_blow_that_drops_the_last_of_the_party_loses_the_fight(fight):
    fight.add("Orc", 2, hp=4)
    assert not verdicts(fight.damage("Ann", 10))
    said = fight.damage("Bo", 8)
    assert verdicts(said) == ["lost"] and "The fight is lost" in said and "/encounter end" in said
    post = card_post(fight, fight.tick())
    assert "All attack" not in [control.label for control in post.controls]
    assert "\n".join(post.lines).count("The fight is lost") == 1
    fight.heal("Bo", 1)
    assert not turn_card(fight.encounter).verdict


@pytest.mark.parametrize("placing", [{}, {"hidden": True}])
def test_a_fight_is_not_lost_while_a_retainer_stands(fight, placing):
    fight.add("Orc", hp=4)
    fight.add("Hob", hp=4, side="party", **placing)
    assert not verdicts(fight.damage("Ann, Bo", 10))


def test_a_win_is_declared_by_its_last_blow_whatever_lurks(fight):
    fight.add("Orc", 2, hp=4, ac=13)
    fight.add("Ogre", hp=20, hidden=True)
    assert not verdicts(fight.damage("Orc 1", 4))
    assert verdicts(fight.attack("Ann", "Orc 2", dice=[19, 6])) == ["won"]
    assert not verdicts(fight.give("Ann", "Blind"))


def test_a_tick_that_wins_says_so_once(fight):
    fight.add("Orc", hp=1)
    fight.ignite("Orc")
    post = card_post(fight, fight.tick(dice=[3, 3]))
    assert "\n".join(post.lines).count("No foe is left") == 1


def test_the_check_at_half_comes_in_the_round_of_the_first_death_too(fight):
    fight.add("Orc", 4, hp=4)
    checks = [len(captions(fight.damage(f"Orc {n}", 4))) for n in (1, 2, 3)]
    assert checks == [1, 1, 0]


@pytest.mark.parametrize(
    ("command", "span", "breaths"),
    [("rest", "2 days", 3), ("rest", "night", 3), ("tick", "2 days", 3), ("rest", "turn", 0)],
)
def test_a_monsters_daily_uses_come_back(fight, command, span, breaths):
    fight.add("Red Dragon", hp=45)
    fight.counter("Red Dragon", "breath", set="0")
    getattr(fight, command)(span)
    assert fight["Red Dragon"].counters["breath"] == breaths


@pytest.mark.parametrize("set_first", [True, False])
def test_the_dungeons_level_and_chance_stay_for_the_next_encounter(fight, set_first):
    if not set_first:
        fight.end()
    fight.explore(level=3, chance="2-in-6")
    if set_first:
        fight.end()
    fight.start(party=True)
    assert (fight.encounter.expedition.level, fight.encounter.expedition.chance) == (3, "2-in-6")


@pytest.mark.parametrize(("condition", "awaited"), [("Paralysed", False), ("Incapacitated", True)])
def test_nobody_is_awaited_under_a_line_that_says_that_they_cannot_act(condition, awaited):
    fight = Fight("striker")
    fight.join("Ann", hp=10)
    fight.join("Bo", hp=10)
    fight.give("Ann", condition)
    said = fight.initiative(dice=[15, 5])
    assert (said.events(ev.TurnBegan)[0].turns[0].who.name == "Ann") is awaited
    assert ("cannot act" in said) is not awaited


@pytest.mark.parametrize(("actor", "skill"), [(None, "side morale"), ("Orc 2", "morale")])
@pytest.mark.parametrize("passes", [1, 2])
def test_two_passed_morale_checks_leave_no_way_to_break(fight, actor, skill, passes):
    fight.add("Orc", 2, hp=4)
    for _ in range(passes):
        fight.check(actor, skill, dice=[1, 1])
    for failing in ("Orc 2", actor or "Orc 1"):
        said = fight.check(failing, "morale", dice=[6, 6])
        assert bool(said.events(ev.Offered)) == (passes == 1)
        assert ("fights on" in said.referees_text) == (passes == 2)


def test_a_morale_check_with_no_score_to_beat_is_not_counted_as_passed(fight):
    fight.add("Gronk", hp=4)
    assert fight.check("Gronk", "morale", dice=[1, 1]).events(ev.Tested)[0].passed is None
    assert "morale held" not in fight["Gronk"].counters


def test_one_who_is_away_is_not_said_to_join_the_next_encounter(fight):
    fight.edit("Bo", away=True)
    fight.end()
    said = fight.start(party=True)
    assert "Ann joins" in said and "Bo is away" in said and fight["Bo"].away


@pytest.mark.parametrize("last_act", ["damage", "remove"])
@pytest.mark.parametrize("has_attacked", [True, False])
def test_a_foe_with_no_numbers_counts_once_it_attacks_or_is_named(fight, last_act, has_attacked):
    fight.add("Orc", hp=4)
    fight.add("Gloomwing")
    fight.add("Door", side="scenery")
    if has_attacked:
        fight.attack("Gloomwing", "Ann", dice=[1])
    said = fight.damage("Orc", 4) if last_act == "damage" else fight.remove("Orc")
    if has_attacked:
        assert not (said.events(ev.Decided) or turn_card(fight.encounter).verdict)
    else:
        assert "Still standing, with no numbers: Gloomwing." in said
        assert "No foe is left" not in said and not turn_card(fight.encounter).verdict


def test_the_fight_is_won_when_the_foe_with_no_numbers_falls_too(fight):
    fight.add("Orc", hp=4)
    fight.add("Gloomwing")
    fight.damage("Orc", 4)
    assert not fight.give("Gloomwing", "prone").events(ev.Decided)
    assert "No foe is left" in fight.give("Gloomwing", "dead")
    assert turn_card(fight.encounter).verdict == "won"


def test_a_won_fight_says_so_tells_the_fled_from_the_dead_and_pings_nobody(delvers):
    def post(said):
        users = {seat: 100 + seat for seat in range(5)}
        return RecordRenderer(PUBLIC, users, encounter=delvers.encounter).post(said.record)

    delvers.add("Orc", 2, hp=4)
    delvers.damage("Orc 1", 4)
    assert post(delvers.initiative(dice=[6, 1])).pings
    delvers.give("Orc 2", "fled")
    won = post(delvers.tick(dice=[6, 1]))
    assert won.lines[-3:-1] == ["💀 Orc 1", "🏃 Orc 2"]
    assert "/explore" in won.lines[-1] and not won.pings
    assert "🏃 Orc 2 · Fled" in roster(encounter_view(PUBLIC, delvers.encounter))


def test_the_closed_tracker_counts_no_rounds(delvers):
    delvers.end()
    assert "round" not in tracker(encounter_view(PUBLIC, delvers.encounter), 0, 0, 2000).lines[0]


@pytest.mark.parametrize(
    ("side", "told"),
    [("scenery", "No foe is left"), ("foes", "Still standing, with no numbers: Door")],
)
def test_removing_the_last_foe_says_that_the_fight_is_over(delvers, side, told):
    delvers.add("Orc", 2, hp=5)
    delvers.add("Door", side=side)
    delvers.add("Ghoul", hp=5, hidden=True)
    assert "🏁" not in delvers.remove("Orc 1")
    assert f"Orc 2 leaves the encounter\n🏁 {told}." in delvers.remove("Orc 2")
    assert "🏁" not in delvers.remove("Door, Ghoul").referees_text
