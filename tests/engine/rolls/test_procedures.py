"""Surprise, reaction, morale, loyalty, declared spells, experience and a table's own tables."""

import pytest

from bot.engine import limits
from bot.engine.actions.controls.post_buttons import PressAllAttack
from bot.engine.model import events as ev
from bot.engine.model.state import Casualty
from bot.engine.refusal import Refusal
from tests.support.fight import Fight, house_book
from tests.support.readings import captions

MORALE = ["Check morale: foes"]


def skirmish(count=6, morale=7, **options):
    fight = Fight(**options)
    fight.join("Ann", hp="14", ac="15", numbers="charisma 18")
    fight.add("Orc", count, hp="4", ac=13, numbers=morale and f"morale {morale}")
    return fight


def test_surprise_is_rolled_for_each_side_and_costs_the_round():
    fight = skirmish(2)
    said = fight.check(None, "surprise", dice=[3, 2])
    assert (captions(said), fight.has("Orc 1")) == (["Surprised: foes"], [])
    assert not captions(fight.take_offer(said))
    assert [fight.has(name) for name in ("Ann", "Orc 1", "Orc 2")] == [[], *[["surprised"]] * 2]
    with pytest.raises(Refusal, match="Surprised"):
        fight.attack("Orc 1", "Ann")
    fight.tick()
    assert fight.has("Orc 1") == []


@pytest.mark.parametrize(
    ("monster", "face", "caught"),
    [("Bugbear", 3, True), ("Bugbear", 4, False), ("Shadow", 5, True), ("Goblin", 3, False)],
)
def test_a_stealthy_ambusher_surprises_on_more_and_is_not_given_away(monster, face, caught):
    fight = Fight()
    fight.join("Ann", hp="14", ac="15")
    fight.add(monster, hp="9", hidden=True)
    said = fight.check(None, "surprise", dice=[face, 3])
    assert captions(said) == ["Surprised after all, by stealth: party"] * caught
    assert all(offer.secret for offer in said.events(ev.Offered))
    if caught:
        fight.take_offer(said)
        assert (fight.has("Ann"), fight.has(monster)) == (["surprised"], [])


def test_a_player_rolls_surprise_only_for_their_own_side():
    fight = skirmish()
    assert captions(fight.check(None, "surprise", by="Ann", dice=[1])) == ["Surprised: party"]
    with pytest.raises(Refusal, match="not your character"):
        fight.check("Orc 1", "surprise", by="Ann")


@pytest.mark.parametrize(
    ("dice", "meaning"),
    [([1, 1], "they attack"), ([2, 3], "hostile"), ([3, 3], "uncertain"), ([6, 6], "friendly")],
)
def test_a_reaction_needs_no_encounter_and_gives_its_meaning(dice, meaning):
    assert meaning in Fight(start=False).check(None, "reaction", dice=dice)


@pytest.mark.parametrize(("score", "total"), [(3, 6), (4, 7), (12, 8), (17, 9), (18, 10)])
def test_a_reaction_adds_the_speakers_charisma_and_the_bonus(score, total):
    fight = skirmish()
    fight.edit("Ann", numbers=f"charisma {score}")
    (rolled,) = fight.check("Ann", "reaction", bonus=1, dice=[3, 4]).events(ev.TableRolled)
    assert rolled.total == total


@pytest.mark.parametrize(("dice", "passed"), [([4, 4], True), ([4, 5], False)])
def test_loyalty_is_2d6_under_the_score(dice, passed):
    fight = skirmish()
    fight.add("Hob", hp="3", side="party", numbers="loyalty 8")
    assert fight.check("Hob", "loyalty", dice=dice).events(ev.Tested)[0].passed is passed


@pytest.mark.parametrize(("ally", "offered"), [("Mule", []), ("Trader", ["Check morale: party"])])
def test_a_characters_death_tests_the_morale_of_soldiers_and_not_of_a_mule(ally, offered):
    fight = skirmish()
    fight.join("Bo", hp="5")
    fight.add("Mule", hp="9", side="party")
    fight.add(ally, hp="4", side="party")
    assert captions(fight.give("Bo", "dead")) == offered


def test_morale_is_offered_at_the_first_death_and_at_half():
    fight = skirmish()
    assert not captions(fight.damage("Orc 1", 3))
    offered = []
    for n in range(1, 7):
        offered.append(captions(fight.damage(f"Orc {n}", 4)))
        fight.tick()
    assert offered == [MORALE, [], MORALE, [], [], []]


def test_one_blast_brings_one_check_and_none_if_nobody_is_left():
    assert captions(skirmish().damage("Orc 1-4", 9)) == MORALE
    assert not captions(skirmish().damage("foes", 9))


def test_the_helpless_count_towards_half_and_the_hidden_do_not():
    fight = skirmish(4)
    fight.add("Ogre", 4, hp="9", ac=14, hidden=True)
    assert not captions(fight.damage("Ogre 1", 9))
    assert not captions(fight.give("Orc 1", "Sleeping"))
    assert captions(fight.give("Orc 2", "Sleeping")) == MORALE


@pytest.mark.parametrize("morale", [12, None])
def test_the_fearless_and_those_with_no_score_never_check(morale):
    assert not captions(skirmish(morale=morale).damage("Orc 1", 4))


@pytest.mark.parametrize(("label", "condition"), [("Flee", "fled"), ("Surrender", "surrendered")])
def test_a_failed_check_offers_to_rout_the_side(label, condition):
    fight = skirmish(5)
    fight.give("Orc 5", "Sleeping")
    due = fight.damage("Orc 1", 4)
    fight.damage("Orc 2", 4)
    failed = fight.take_offer(due, dice=[4, 4])
    assert (captions(failed), fight.has("Orc 3")) == (
        ["Flee: foes", "Surrender: foes", "Run, and be chased: foes"],
        [],
    )
    fight.take_offer(failed, label)
    had = [fight.has(f"Orc {n}") for n in range(2, 6)]
    assert had == [["dead"], [condition], [condition], ["sleeping"]]


@pytest.mark.parametrize("hold", ["Webbed", "Grappled", "Restrained"])
def test_one_that_is_held_fast_does_not_flee_with_its_side(hold):
    fight = skirmish()
    fight.give("Orc 1", hold)
    fight.take_offer(fight.check(None, "side morale", dice=[6, 6]), "Flee")
    assert (fight.has("Orc 1"), fight.has("Orc 2")) == ([hold.lower()], ["fled"])


def test_a_house_hold_keeps_one_from_fleeing_and_surprise_does_not():
    rooted = '[conditions.rooted]\neffects = [{ does = "forbid", when = ["move"] }]'
    fight = skirmish(**house_book(rooted))
    fight.give("Orc 1", "Rooted")
    fight.give("Orc 2", "Surprised")
    fight.take_offer(fight.check(None, "side morale", dice=[6, 6]), "Flee")
    assert fight.has("Orc 1") == ["rooted"]
    assert "fled" in fight.has("Orc 2")


def test_the_referee_can_call_for_a_sides_check_with_a_modifier():
    said = skirmish().check(None, "side morale", bonus=-1, dice=[3, 4])
    assert captions(said) == ["Flee: foes", "Surrender: foes", "Run, and be chased: foes"]


def test_several_who_fail_together_bring_one_pair_of_buttons():
    said = skirmish().check("Orc 1-3", "morale", dice=[6] * 6)
    assert said.buttons == ["Reroll", "Flee: foes", "Surrender: foes", "Run, and be chased: foes"]


def test_a_passed_check_offers_nothing():
    fight = skirmish()
    assert not captions(fight.take_offer(fight.damage("Orc 1", 4), dice=[3, 4]))


def test_the_largest_side_can_flee():
    fight = skirmish(limits.ACTORS - 1)
    fight.take_offer(fight.take_offer(fight.damage("Orc 1", 4), dice=[6, 6]))
    assert fight.has(f"Orc {limits.ACTORS - 1}") == ["fled"]


def test_a_reroll_brings_the_check_and_takes_it_away():
    fight = skirmish()
    said = fight.attack("Ann", "Orc 1", dice=[2])
    assert captions(fight.reroll(said, dice=[18, 6])) == MORALE
    assert captions(fight.reroll(said, dice=[18, 5])) == MORALE
    assert not captions(fight.reroll(said, dice=[3]))


def test_a_player_who_flees_is_open_to_attack_and_is_back_afterwards():
    fight = skirmish(1)
    fight.use("Ann", "flee", by="Ann")
    fight.attack("Orc", "Ann", dice=[13, 1])
    fight.take_offer(fight.tick(), "Gets away")
    assert (fight["Ann"].hp, fight.has("Ann")) == (13, ["fled"])
    fight.explore()
    assert fight.has("Ann") == []
    fight.undo()
    assert not fight.end().events(ev.Closed)[0].spoils.casualties
    fight.start(party=True)
    assert fight.has("Ann") == []


def declaring():
    fight = skirmish(1)
    fight.join("Mab", hp="9", ac="10", class_name="magic-user", level=1)
    fight.use("Mab", "declare", by="Mab")
    return fight


@pytest.mark.parametrize(
    "blow",
    [lambda f: f.attack("Orc", "Mab", dice=[15, 1]), lambda f: f.save("Mab", "Wands", dice=[2])],
)
def test_a_declared_spell_is_lost_to_a_hit_or_a_failed_save(blow):
    fight = declaring()
    said = blow(fight)
    with pytest.raises(Refusal, match="Disrupted"):
        fight.cast("Mab", "shield")
    fight.take_offer(said, "Lose a level 1")
    fight.tick()
    assert (fight["Mab"].counters, fight.has("Mab")) == ({"level 1 spells": 0}, [])


def test_a_miss_a_passed_save_or_a_hit_after_casting_loses_nothing():
    fight = declaring()
    fight.attack("Orc", "Mab", dice=[2])
    fight.save("Mab", "Wands", dice=[20])
    fight.cast("Mab", "shield")
    fight.damage("Mab", 1)
    assert not {"casting", "disrupted"} & set(fight.has("Mab"))


def test_the_recap_shares_the_experience_with_retainers_at_half():
    fight = Fight()
    for name in ("Ann", "Bo", "Cy"):
        fight.join(name, hp="5")
    fight.add("Hob", hp="3", side="party", numbers="loyalty 8")
    fight.add("Mule", hp="9", side="party")
    fight.add("Orc", 7, hp="4")
    fight.add("Ogre", hp="4", hidden=True)
    fight.damage("Orc 1-4, Ogre", 4)
    fight.remove("Orc 1")
    fight.give("Cy", "Dead")
    fight.give("Orc 5", "Fled")
    fight.explore()
    fight.give("Orc 6", "Surrendered")
    spoils = fight.end().events(ev.Closed)[0].spoils
    assert spoils.casualties == (Casualty("Orc", 6, 10), Casualty("Cy", of_party=True))
    assert [(s.who.name, s.xp) for s in spoils.shares] == [("Ann", 20), ("Bo", 20), ("Hob", 10)]
    fight.start(party=True)
    came = [actor.name for actor in fight.encounter.actors.values()]
    assert came == ["Ann", "Bo", "Hob", "Mule"]


TABLES = """
name = "grim"
extends = "ose"

[abilities."critical hit"]
when = "critical"
target = "other"
steps = [{ do = "table", dice = "1d6", rows = [
    { upto = 4, text = "a glancing blow" },
    { upto = 6, text = "knocked down", steps = [{ do = "give", condition = "prone" }] },
] }]

[abilities.dismemberment]
when = "zero"
user = { only = ["character"] }
steps = [{ do = "table", dice = "1d6", rows = [
    { upto = 3, text = "a scar" },
    { upto = 6, text = "a mortal wound", steps = [
        { do = "offer", label = "Kill", steps = [{ do = "kill" }] },
    ] },
] }]

[abilities.weather]
steps = [{ do = "table", dice = "1d4", rows = [
    { upto = 3, text = "rain" }, { upto = 4, text = "sun" },
] }]
"""


def test_a_tables_own_tables():
    fight = skirmish(1, house=TABLES)
    assert not fight.attack("Ann", "Orc", dice=[19, 1]).events(ev.TableRolled)
    fight.attack("Ann", "Orc", dice=[20, 1, 5])
    assert fight.has("Orc") == ["prone"]
    assert captions(fight.damage("Ann", 14, dice=[6])) == ["Kill Ann"]
    assert "sun" in fight.check(None, "weather", dice=[4])


def test_a_procedure_that_has_nothing_to_roll_says_so(ose):
    with pytest.raises(
        Refusal, match=r"nothing to roll for Ann\. One morale check for a side of monsters"
    ):
        ose.check(None, "side morale", by="Ann")


def test_all_attack_says_that_it_left_out_one_who_struck_from_hiding(ose):
    ose.add("Lurker", hp=9, hidden=True)
    ose.attack("Lurker", "Ann", dice=[2])
    ose.edit("Lurker", hidden=False)
    ose.initiative(dice=[1, 6])
    now = ose.encounter
    said = ose.do(PressAllAttack(now.number, now.turn_id, ose["Gob"].id), dice=[2])
    assert "Left out, having acted in this round: Lurker" in said.referees_text


def test_a_save_with_stakes_says_that_one_who_has_fled_is_out_of_it(ose):
    ose.give("Gob", "fled")
    said = ose.save("Gob", "death", 10, on_fail="prone")
    assert said.referees_text == "🛡️ Gob is unaffected: out of the fight"


@pytest.mark.parametrize("skill", ["open doors", "reaction", "2-in-6"])
def test_a_check_that_has_its_own_numbers_refuses_vs(skill):
    fight = Fight()
    fight.join("Ann", hp=9)
    with pytest.raises(Refusal, match="but not vs"):
        fight.check("Ann", skill, vs=3)


@pytest.mark.parametrize(
    ("threat", "holds"), [("cold", True), ("fire", False), ("acid", False), ("alight", False)]
)
def test_a_trolls_morale_is_8_against_fire_and_acid(delvers, threat, holds):
    delvers.add("Troll", hp=28)
    delvers.ignite("Troll") if threat == "alight" else delvers.damage("Troll", 2, threat)
    assert delvers.check("Troll", "morale", dice=[4, 5]).events(ev.Tested)[0].passed is holds
    assert delvers.check("Troll", "morale", dice=[4, 4]).events(ev.Tested)[0].passed


@pytest.mark.parametrize(("lit", "dice", "told"), [(1, [5, 1], 1), (0, [5, 1], 0), (1, [1, 5], 0)])
def test_surprising_monsters_by_torchlight_brings_a_reminder(delvers, lit, dice, told):
    if lit:
        delvers.use("Ann", "torch")
    delvers.add("Orc", hp=4)
    said = delvers.check(None, "surprise", dice=dice)
    assert len(said.events(ev.Reminded)) == told
    assert "Party ·" in said and "Foes ·" in said and "Ann" not in said
    assert not delvers.check(None, "surprise", secret=True, dice=dice).text


def test_a_monsters_plain_morale_check_offers_a_rout(delvers):
    delvers.add("Orc", hp=4)
    assert captions(delvers.check("Orc", "morale", dice=[6, 6])) == [
        "Flee: foes",
        "Surrender: foes",
        "Run, and be chased: foes",
    ]


def test_a_sides_morale_check_is_told_as_the_sides(delvers):
    delvers.add("Goblin", 4, hp=3)
    said = delvers.take_offer(delvers.damage("Goblin 1", 9), dice=[6, 6])
    assert said.text == "❌ The morale check fails · foes\n2d6 (12)"
    assert "Goblin 2 passes" in delvers.check("Goblin 2", "morale", dice=[1, 1])


@pytest.mark.parametrize("condition", ["Paralysed", "Dying", "Dead"])
def test_a_late_press_lets_nobody_get_away_who_has_since_been_stopped(condition):
    fight = skirmish(1)
    fight.use("Ann", "flee", by="Ann")
    offered = fight.tick()
    fight.give("Ann", condition)
    with pytest.raises(Refusal, match="no longer changes anything for Ann"):
        fight.take_offer(offered, "Gets away")


def test_one_who_was_fleeing_as_the_fight_ended_is_not_offered_a_way_out():
    fight = skirmish(1)
    fight.use("Ann", "flee", by="Ann")
    fight.remove("Orc")
    assert not captions(fight.explore())
    assert fight.has("Ann") == []
