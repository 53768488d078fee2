"""Checks that the referee rolls for a player, who is not told the result."""

import pytest

from bot.engine.model import events as ev
from bot.engine.model.viewer import Viewer
from bot.engine.refusal import Refusal
from tests.support.fight import Fight, Seeded
from tests.support.readings import captions


@pytest.mark.parametrize(
    ("skill", "face"), [("hide in shadows", 20), ("move silently", 30), ("hear noise", 3)]
)
def test_the_referee_rolls_a_thiefs_stealth_in_secret(delvers, skill, face):
    asked = delvers.check(None, skill, bonus=-1, by="Bo")
    assert (captions(asked), asked.events(ev.Tested)) == (["Roll in secret for Bo"], [])
    assert "Bo" in asked
    rolled, typed = delvers.take_offer(asked, dice=[face]), delvers.check("Bo", skill, dice=[face])
    assert [said.events(ev.Tested)[0].passed for said in (rolled, typed)] == [False, True]
    assert not any(said.told(Viewer(seat=delvers.seats["Bo"])) for said in (rolled, typed))


def test_a_roll_in_secret_keeps_all_that_the_player_typed():
    fight = Fight(house='name = "ours"\nextends = "striker"\n[skills.sniff]\nsecret = true')
    fight.join("Bo", hp=9)
    fight.give("Bo", "deafened")
    asked = fight.check(None, "sniff", vs=9, sense="audiosense", bonus=1, by="Bo")
    (pressed,) = fight.take_offer(asked, dice=Seeded(1)).events(ev.Tested)
    (typed,) = fight.check("Bo", "sniff", vs=9, sense="audiosense", bonus=1, dice=Seeded(1)).events(
        ev.Tested
    )
    assert pressed == typed and [reason.who.name for reason in pressed.reasons] == ["Bo"]
    with pytest.raises(Refusal, match="has been done"):
        fight.take_offer(asked)


@pytest.mark.parametrize(
    ("options", "dice"),
    [
        ({"skill": "move silently", "their_skill": "listen"}, [10, 6]),
        ({"skill": "climb", "their_skill": "listen"}, [1, 6]),
        ({"skill": "move silently", "vs": 50}, [10]),
    ],
)
def test_a_secret_skill_stays_secret_when_it_is_opposed(delvers, options, dice):
    delvers.add("Orc", hp=5)
    asked = delvers.check(None, against="Orc", by="Bo", **options)
    assert (captions(asked), asked.events(ev.Tested)) == (["Roll in secret for Bo"], [])
    typed = delvers.check("Bo", against="Orc", dice=dice, **options)
    for said in (typed, delvers.take_offer(asked, dice=dice)):
        assert len(said.events(ev.Tested)) == len(dice)
        assert said.told(Viewer(seat=delvers.seats["Bo"])) == ""
