"""Offers that are alternatives exclude each other."""

import pytest
from msgspec.structs import replace

from bot.engine.model.events import Offered
from bot.engine.refusal import Refusal
from bot.engine.views.controls import alternatives_to, offers_of
from tests.support.controls import entries, post_of, press
from tests.support.fight import Fight


def test_a_save_is_failed_or_passed_for_each_target_until_that_is_undone():
    fight = Fight()
    fight.add("Blob", 2, hp=40, ac=12)
    fight.join("Ann", hp=9, level=2)
    said = fight.cast("Ann", "fire ball", "Blobs", dice=[5, 5, 5, 5])
    fight.take_offer(said, "Failed")
    with pytest.raises(Refusal, match="chosen instead"):
        fight.take_offer(said, "Passed")
    fight.undo()
    fight.take_offer(said, "Passed")
    assert fight["Blob 1"].hp == 35
    for key, offer in offers_of(said.record):
        assert [each.who for each in alternatives_to(said.record, key).values()] == [offer.who]


def test_a_side_flees_or_surrenders():
    fight = Fight()
    fight.add("Orc", 2, hp=4)
    said = fight.take_offer(fight.damage("Orc 1", 4), "Check morale", dice=[6, 6])
    fight.take_offer(said, "Surrender")
    with pytest.raises(Refusal, match="chosen instead"):
        fight.take_offer(said, "Flee")


def test_the_last_of_a_crowd_can_be_given_its_verdict():
    fight = Fight()
    fight.add("Blob", 26, hp=40, ac=12)
    fight.join("Ann", hp=9, level=2)
    said = fight.cast("Ann", "fire ball", "Blobs", dice=[5] * 28)
    offers = entries(post_of(fight, said), "offers")
    press(fight, offers["Failed: Blob 26"])
    assert len(offers) == 52 and fight["Blob 26"].hp == 30


def test_one_morale_check_answers_all_the_posts_before_it():
    fight = Fight()
    fight.add("Orc", 4, hp=4)
    first, half = fight.damage("Orc 1", 4), fight.damage("Orc 2", 4)
    fight.take_offer(half, "Check morale", dice=[6, 6])
    with pytest.raises(Refusal, match="since that post"):
        fight.take_offer(first, "Check morale")
    fight.undo()
    assert fight.take_offer(first, "Check morale", dice=[1, 1]).asked == [6, 6]


def test_a_morale_check_leaves_a_later_call_for_one_standing():
    fight = Fight()
    fight.add("Orc", 4, hp=4)
    fight.take_offer(fight.damage("Orc 1", 4), "Check morale", dice=[1, 1])
    second = fight.take_offer(fight.damage("Orc 2", 4), "Check morale", dice=[1, 1])
    assert "fails" in fight.reroll(second, dice=[6, 6])


def test_a_passed_morale_check_counts_once_each_though_the_leader_has_died():
    fight = Fight()
    fight.add("Orc", 6, hp=4)
    first = fight.damage("Orc 1", 4)
    fight.damage("Orc 2", 4)
    fight.take_offer(first, "Check morale", dice=[1, 1])
    assert [fight[f"Orc {n}"].counters["morale held"] for n in range(3, 7)] == [1] * 4


@pytest.mark.parametrize(("who", "skill"), [("Orc 3", "morale"), (None, "side morale")])
def test_a_typed_morale_check_answers_the_posts_before_it(who, skill):
    fight = Fight()
    fight.add("Orc", 4, hp=4)
    said = fight.damage("Orc 1", 4)
    fight.check(who, skill, dice=[6, 6])
    with pytest.raises(Refusal, match="no longer changes anything"):
        fight.take_offer(said, "Check morale", dice=[1, 1])
    fight.undo()
    fight.add("Wolf", hp=4, side="beasts")
    fight.check("Wolf", "morale", dice=[6, 6])
    assert "passes" in fight.take_offer(said, "Check morale", dice=[1, 1])


def test_a_sides_offer_with_no_scope_outlives_the_one_whom_it_names():
    """Those that 0.2.0 stored have none."""
    fight = Fight()
    fight.add("Orc", 3, hp=4)
    said = fight.damage("Orc 1", 4)
    (offer,) = said.events(Offered)
    for outcome in said.record.outcomes:
        outcome.events[:] = [replace(e, scope=None) if e is offer else e for e in outcome.events]
    fight.damage(offer.who.name, 4)
    assert fight.take_offer(said, "Check morale", dice=[6, 6]).asked == [6, 6]


def test_kill_lapses_once_its_target_can_resist_unless_it_was_forced(ose):
    ose.give("Gob", "helpless")
    said = ose.act("Ann", "coup de grace", "Gob")
    ose.lift("Gob", "helpless")
    with pytest.raises(Refusal, match="Gob can resist again"):
        ose.take_offer(said)
    ose.take_offer(ose.act("Ann", "coup de grace", "Gob", force=True))
    assert "dead" in ose.has("Gob")


@pytest.mark.parametrize("next_fight", [False, True])
def test_an_offer_lasts_until_the_next_fight(ose, next_fight):
    ose.use("Ann", "flee")
    said = ose.tick()
    ose.damage("Gob", 20)
    ose.explore(chance="off")
    ose.explore()
    if next_fight:
        ose.add("Orc", hp=4)
        with pytest.raises(Refusal, match="from before this fight"):
            ose.take_offer(said, "Gets away")
    else:
        ose.take_offer(said, "Gets away")
    assert ("fled" in ose.has("Ann")) != next_fight
