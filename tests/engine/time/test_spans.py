"""A span is its ticks, told briefly, and stops where the table has something to answer."""

from collections import Counter
from contextlib import suppress
from random import Random
from unittest.mock import patch

import pytest

from bot.engine.actions.time.timer import TimeOut
from bot.engine.mechanics.time import agenda, initiative, tick
from bot.engine.model import events as ev
from bot.engine.model.record import Clock
from bot.engine.model.viewer import PUBLIC
from bot.engine.refusal import Refusal
from bot.engine.views.events import visible_events
from tests.support.fight import Fight, Seeded, ann_against
from tests.support.random_play import BOOKS, mid_fight, twin_of

SAVES = {"ose": "Breath", "striker": "Agility", "5e": "Dexterity"}
AILMENTS = {
    "ose": ["befuddled", "envenomed", "slow venom", "in cloudkill", "dancing", "sleeping"],
    "striker": ["dazed", "stunned", "poisoned", "unconscious"],
    "5e": ["paralyzed", "poisoned", "stunned", "unconscious"],
}
NAMES = ["Ann", "Bo", "Ghoul 1", "Ghoul 2", "Lurker"]


class RoundDice:
    """A fight's dice, which depend on the round and not on how many were thrown before it.

    Initiative has dice of its own, because a span rolls it only where the order can matter.
    """

    def __init__(self, fight, seed):
        self.fight, self.streams, self.ordering = fight, {}, False
        self.seed = seed
        fight.context = self.context

    def context(self, **options):
        self.ctx = Fight.context(self.fight, **options)
        return self.ctx

    def tick(self, span=None):
        def roll_order(tx, real=initiative.roll_order):
            self.ordering = True
            real(tx)
            self.ordering = False

        with patch.object(initiative, "roll_order", roll_order):
            return self.fight.tick(span, dice=self)

    def roll(self, sides):
        key = f"{self.ctx.encounter.round} {self.ordering}"
        if key not in self.streams:
            self.streams[key] = Random(f"{key} {self.seed}")
        return self.streams[key].randint(1, sides)


def ailing_fight(book, seed):
    """A random fight, with more for time to do in it."""
    (fight, random), dice = mid_fight(book, seed, moves=4), Seeded(seed)
    fight.add("Lurker", hp=5, hidden=True, dice=dice)
    if book == "ose":
        fight.add("Troll", hp=20, dice=dice)
        fight.damage("Troll", random.choice([10, 20]), dice=dice)
    for _ in range(7):
        who, other = random.sample(NAMES, 2)
        ending = random.choice(
            [
                {"duration": str(random.randint(1, 20))},
                {"save": f"{SAVES[book]} 16"},
                {"until": f"{random.choice(['start', 'end'])} of {other}"},
            ]
        )
        deed, arguments, options = random.choice(
            [
                (fight.give, (who, random.choice(AILMENTS[book])), ending),
                (fight.custom, (who, "Rot"), {"each_round": "1d2", **ending}),
                (fight.custom, (who, "Mending"), {"each_round": "heal 2", **ending}),
                (fight.edit, (who,), {"hp": "40/40"}),
            ]
        )
        with suppress(Refusal):
            deed(*arguments, dice=dice, **options)
    return fight


def story(posts):
    """The rolls that passed and failed, the conditions that came and went, and the damage.

    A condition that came for one round and ran out is no part of it.
    """
    told, brief = Counter(), set()
    for event in (event for said in posts for event in said.record.events()):
        match event:
            case ev.Tested():
                told[event.who.name, event.skill, event.passed] += getattr(event, "times", 1)
            case ev.Gained():
                told[event.who.name, "gains", event.condition.label] += 1
                if event.how == "is" and event.condition.rounds_left == 1:
                    brief.add((event.who.name, event.condition.label))
            case ev.TableRolled():
                told[event.who, event.text] += event.times
            case ev.Lost():
                if (event.who.name, event.label) in brief and event.why == "time":
                    told[event.who.name, "gains", event.label] -= 1
                else:
                    told[event.who.name, "loses", event.label] += 1
                brief.discard((event.who.name, event.label))
            case ev.Burned(harm=harm) | (ev.Harmed() as harm):
                told[harm.who.name, "takes"] += harm.amount
            case ev.Endured():
                told[event.who.name, "takes"] += event.damage
    return +told


def standing(fight):
    now = fight.encounter
    return now.round, now.order, now.turn, now.actors


@pytest.mark.parametrize("book", BOOKS)
@pytest.mark.parametrize("seed", range(8))
def test_a_span_and_its_single_ticks_end_alike_and_tell_the_same(book, seed):
    fight = ailing_fight(book, seed)
    twin, last = twin_of(fight), fight.encounter.round + 24
    at_once, singly = RoundDice(fight, seed), RoundDice(twin, seed)
    while (left := last - fight.encounter.round) > 0:
        try:
            span = at_once.tick(f"{left} rounds")
        except Refusal:  # someone is dying
            span = at_once.tick()
        ticks = [singly.tick() for _ in range(span.events(ev.RoundEnded)[0].rounds)]
        assert standing(fight) == standing(twin)
        assert story([span]) == story(ticks)


def table(book="ose"):
    fight = Fight(book)
    fight.join("Ann", hp=10, ac=12)
    fight.join("Bo", hp=8, ac=12)
    if book == "ose":
        fight.explore(chance="off")
    return fight


def stops(said):
    return [(event.who.name, event.why) for event in said.events(ev.Interrupted)]


@pytest.mark.parametrize(
    ("book", "command", "span"),
    [
        ("5e", "rest", "short"),
        ("5e", "tick", "2 rounds"),
        ("striker", "tick", "1 scene"),
        ("ose", "rest", "day"),
        ("ose", "explore", None),
    ],
)
def test_no_span_starts_while_someone_is_dying(book, command, span):
    fight = table(book)
    fight.damage("Ann", 10)
    with pytest.raises(Refusal, match=r"Ann is Dying.*Heal Ann.*/condition remove.*/tick"):
        getattr(fight, command)(span)


@pytest.mark.parametrize(
    ("deed", "what"), [("heal", 1), ("lift", "Dying"), ("give", "Dead"), ("remove", False)]
)
def test_each_way_out_lets_time_pass_again(deed, what):
    fight = table()
    fight.damage("Ann", 10)
    getattr(fight, deed)("Ann", what)
    assert fight.explore().events(ev.Explored)[0].turn == 1


def test_a_rest_stops_as_a_lodged_sting_drops_its_victim():
    fight = table()
    fight.custom("Ann", "Sting", each_round="1")
    said = fight.rest("day")
    assert (said.events(ev.Rested)[0].seconds, stops(said)) == (100, [("Ann", "at zero")])
    assert (said.events(ev.Endured)[0].damage, fight["Ann"].hp) == (10, 0)
    assert "Time stops here: Ann is Dying" in said


def test_a_span_that_stops_early_tells_only_the_time_that_passed():
    fight = table()
    fight.custom("Ann", "Sting", each_round="5")
    said = fight.tick("1 hour")
    assert "time passes: 2 rounds" in said and "1 hour" not in said


def test_a_drop_in_the_last_round_of_a_dungeon_turn_stops_the_next():
    fight = table()
    fight.edit("Ann", hp="60/60")
    fight.custom("Ann", "Sting", each_round="1")
    said = fight.explore(3)
    assert (said.events(ev.Explored)[0].turn, stops(said)) == (1, [("Ann", "at zero")])


def test_venom_stops_time_when_it_is_felt_and_again_before_it_kills():
    fight = table()
    fight.edit("Ann", numbers="death 12")
    fight.give("Ann", "slow venom", duration="3 turns")
    felt = fight.explore(8, dice=[2])
    assert (felt.events(ev.Explored)[0].turn, stops(felt)) == (3, [("Ann", "doomed")])
    assert [test.passed for test in felt.events(ev.Tested)] == [False]
    assert stops(fight.explore(8)) == [("Ann", "doomed")]
    with pytest.raises(Refusal, match=r"Ann dies as this round ends.*/tick"):
        fight.explore()
    assert fight.has("Ann") == ["envenomed"]
    fight.tick()
    assert fight.has("Ann") == ["dead"]


def test_a_death_that_is_days_away_does_not_hinder_a_night_s_rest():
    fight = table()
    fight.give("Ann", "mortally ill", duration="3 days")
    assert not stops(fight.rest("night"))
    assert stops(fight.rest("7 days")) == [("Ann", "doomed")]
    assert fight.has("Ann") == ["mortally ill"]


def test_the_timer_waits_for_the_dying(monkeypatch):
    fight = table()
    fight.explore()
    fight.damage("Ann", 10)
    before = fight.encounter
    monkeypatch.setattr("tests.support.fight.Clock", lambda: Clock(due=1))
    assert stops(fight.do(TimeOut(2), by=0)) == [("Ann", "at zero")]
    assert fight.encounter.expedition == before.expedition
    assert fight.encounter.turn_id != before.turn_id


def test_failed_saves_are_told_once_with_their_number():
    fight = table("striker")
    fight.give("Ann", "Dazed", save="Health 15")
    said = fight.tick("1 minute", dice=[2, 9, 3, 9, 4, 9, 19, 19])
    assert [(test.passed, test.times) for test in said.events(ev.Tested)] == [(False, 3), (True, 1)]
    assert "Ann fails the Health save 3 times" in said


@pytest.mark.parametrize(("command", "span"), [("explore", 2), ("rest", "night"), ("tick", "1 h")])
@pytest.mark.parametrize("fate", ["drops", "is poisoned", "rises"])
def test_what_befalls_the_hidden_neither_stops_time_nor_shows(command, span, fate):
    seen = []
    for befalls in (False, True):
        fight = table()
        fight.add("Troll", hp=3, hidden=True)
        rising = [2, 2] if befalls and fate == "is poisoned" else []
        if befalls and fate == "drops":
            fight.custom("Troll", "Rot", each_round="2[acid]")
        elif befalls and fate == "rises":
            fight.damage("Troll", 3, dice=[2, 2])
        elif befalls:
            fight.give("Troll", "envenomed", duration="1")
        said = getattr(fight, command)(span, dice=rising)
        seen.append(visible_events(PUBLIC, said.record.events()))
    assert seen[0] == seen[1]


def test_those_who_wait_for_nothing_cost_a_span_nothing():
    fight = table()
    fight.add("Orc", 40, hp=4)
    fight.edit("Ann", hp="500/500")
    fight.custom("Ann", "Sting", each_round="1", duration="300")
    fight.initiative("individual", dice=Seeded(1))
    with (
        patch.object(agenda, "profile", wraps=agenda.profile) as looked_at,
        patch.object(tick, "upkeep", wraps=tick.upkeep) as ticks,
    ):
        said = fight.tick("7 days", dice=Seeded(1))
    assert (fight["Ann"].hp, said.events(ev.RoundEnded)[0].rounds) == (200, 60_480)
    assert ticks.call_count < 310 and looked_at.call_count < 400


def test_a_span_that_would_roll_without_end_stops_at_its_limit(monkeypatch):
    monkeypatch.setattr("bot.engine.limits.SPAN_ROUNDS", 20)
    fight = table()
    fight.add("Wall")
    fight.custom("Wall", "Rot", each_round="1")
    (ended,) = fight.tick("1 day").events(ev.RoundEnded)
    assert (ended.rounds, ended.stopped) == (21, "limit")


def test_a_roll_to_recharge_that_is_not_needed_does_not_keep_a_span_from_skipping():
    house = 'name = "ours"\nextends = "ose"\n[monsters.imp]\n[[monsters.imp.abilities]]\n'
    fight = Fight(house=house + 'name = "Spit"\nrecharge = 5\nsteps = [{ do = "ignite" }]')
    fight.add("Imp", hp=3)
    assert fight.tick("30 days").events(ev.RoundEnded)[0].rounds == 259_200


def test_after_more_than_an_hour_the_rounds_count_from_1_and_durations_run_on():
    fight = Fight()
    fight.join("Ann", hp="9")
    fight.give("Ann", "Dazed", duration="25 hours")
    assert fight.tick("1 day").text.splitlines() == ["⏳ Time passes: 1 day", "Round 1 begins"]
    assert fight["Ann"].conditions[0].ends == 360
    fight.tick("40")
    assert fight.encounter.round == 41


def test_a_span_tells_once_that_a_fire_is_out():
    fight = Fight()
    fight.add("Orc", hp="4")
    fight.ignite("Orc")
    said = fight.tick("1 turn", dice=[5, 3])
    assert (said.events(ev.Endured)[0].die, said.events(ev.Doused)) == (0, [])


def test_a_very_long_span_stores_no_dice_even_if_a_roll_follows_it():
    fight = Fight(
        house="""
        name = "ours"
        extends = "ose"
        [conditions.itching]
        abilities = [{ when = "tick", steps = [{ do = "if", chance = "1%" }] }]
        """
    )
    fight.join("Ann", hp="9")
    fight.damage("Ann", 5)
    fight.give("Ann", "Itching", duration="3 hours")
    record = fight.rest("day", dice=Seeded(1)).record
    assert fight["Ann"].hp > 4 and not (record.course.dice or record.has_rolls)


def test_the_timer_does_not_say_that_one_who_attacked_is_passed_over(monkeypatch):
    fight = Fight("striker")
    fight.join("Ann", hp=9)
    fight.add("Raider", hp=9, ac=15)
    fight.initiative(dice=[20, 1])
    fight.attack("Ann", "Raider", dice=[2])
    monkeypatch.setattr("tests.support.fight.Clock", lambda: Clock(due=1))
    assert "passed over" not in fight.do(TimeOut(2), by=0)
    assert fight.encounter.turn == 1


def test_a_span_tells_the_fires_damage_apart(striker):
    striker.custom("Ann", "Bleeding", each_round="2")
    striker.ignite("Ann", die="4", fuel="1")
    said = striker.tick("5 rounds", dice=[3, 3])
    assert "burns for 1 round and takes 3, and 10 from other causes" in said


@pytest.mark.parametrize("hidden", [False, True])
def test_a_reminder_at_each_tick_cuts_no_rest_short(hidden):
    fight = ann_against("Flame Salamander", hidden=hidden)
    assert fight.tick("1 day").events(ev.RoundEnded)[0].rounds == 8640


def test_confusion_is_told_once_for_each_row_that_came_up():
    fight = Fight()
    fight.join("Ann", hp=8)
    fight.add("Orc", hp=4)
    fight.give("Orc", "befuddled", duration="6 rounds")
    said = fight.tick("7 rounds", dice=[3, 4, 6, 6, 4, 4, 3, 3, 5, 5])
    assert [row.times for row in said.events(ev.TableRolled)] == [3, 2]
    assert "It does nothing this round.\n3 times" in said
    assert "Stupefied" not in said and "no longer Befuddled" in said
