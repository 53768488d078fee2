"""The line at the foot of the channel, which is all that most see of a late reroll."""

import pytest

from bot.engine.actions.history.reroll import Reroll
from bot.engine.actions.time.flee import PartyFlees
from bot.engine.model.viewer import PUBLIC
from bot.engine.refusal import Question
from bot.render.controls.buttons import redo_button
from bot.render.history.reroll_notice import reroll_notice
from bot.render.posts.records import RecordRenderer
from tests.support.fight import Fight
from tests.support.refusals import refused


def notice(reroll, first):
    post = reroll_notice(RecordRenderer(PUBLIC, {}), reroll.record, first.record, "link")
    return "\n".join(post.lines).replace("*", "")


@pytest.fixture
def crypt():
    fight = Fight()
    fight.join("Ann", class_name="fighter", level=1, hp=20, ac=12)
    fight.add("Ghoul", hp=9)
    return fight


def test_a_save_against_a_blow_that_now_passes_is_told(crypt):
    bite = crypt.attack("Ghoul", "Ann", weapon="bite", dice=[18, 2, 3, 4, 4])
    again = crypt.reroll(bite, 1, dice=[19])
    assert "Ann passes the Paralysis save" in notice(again, bite)
    crypt.undo()
    assert "Ann passes the Paralysis save" in crypt.redo()


def test_it_is_told_when_an_earlier_save_of_the_post_had_passed_too(crypt):
    claws = crypt.attack("Ghoul", "Ann", dice=[18, 1, 19, 1, 18, 2, 3, 4, 4])
    again = crypt.reroll(claws, 4, dice=[19])
    assert not crypt.has("Ann") and "is the same" not in notice(again, claws)


def test_the_outcome_is_said_to_stand_only_if_it_does(crypt):
    bite = crypt.attack("Ghoul", "Ann", weapon="bite", dice=[18, 2, 19])
    assert "its outcome stands" in notice(crypt.reroll(bite, 1, dice=[17]), bite)


def test_a_passed_save_is_told_with_the_next_bite_that_paralyses_and_undo_gives_the_wounds(crypt):
    claws = crypt.attack("Ghoul", "Ann", dice=[18, 2, 3, 4, 4])
    again = crypt.reroll(claws, 1, dice=[19, 1, 18, 3, 5, 4, 4])
    assert "Ann is Paralysed" in notice(again, claws).splitlines()[-1]
    assert crypt["Ann"].hp == 15 and "18/20 HP" in crypt.undo()


@pytest.mark.parametrize("since", [lambda fight: fight.rest("night"), lambda f: f.do(PartyFlees())])
def test_a_kill_stands_once_experience_or_a_pursuit_rests_on_it(crypt, since):
    crypt.add("Orc", hp=1)
    kill = crypt.attack("Ann", "Orc", dice=[19, 6])
    since(crypt)
    with refused("what has been played since"):
        crypt.reroll(kill, dice=[2])


def test_a_redo_offers_the_next_one(crypt):
    crypt.damage("Ann", 1)
    crypt.damage("Ann", 2)
    first, _ = crypt.undo(), crypt.undo()
    redone = RecordRenderer(PUBLIC, {}).post(crypt.redo().record)
    assert redone.controls == (redo_button(first.record.seq),)
    assert not RecordRenderer(PUBLIC, {}).post(crypt.redo().record).controls


def test_a_save_between_encounters_has_no_reroll(crypt):
    crypt.end()
    assert "Reroll" not in crypt.save("Ann", "Death", dice=[9]).buttons
    assert "Reroll" in crypt.roll("1d6", dice=[2]).buttons


def test_undo_does_not_say_that_it_unseats_the_referee():
    fight = Fight(start=False)
    fight.join("Ann", hp=8)
    assert "is the referee" in fight.add("Orc", hp=4)
    assert "referee" not in fight.undo() and fight.encounter.referees


def test_a_player_is_told_whose_dart_each_roll_is():
    fight = Fight("5e")
    fight.join("Wiz", hp=9)
    fight.add("Orc", count=3, hp=15)
    darts = fight.cast("Wiz", "magic missile", "Orc 1-3", by="Wiz", dice=[2, 2, 2])
    with pytest.raises(Question) as asked:
        fight.do(Reroll(darts.record.post), by="Wiz")
    assert [label[:5] for _, label in asked.value.choices] == ["Orc 1", "Orc 2", "Orc 3"]


@pytest.mark.parametrize(("face", "told"), [(5, "Ghoul takes 6"), (1, "its outcome stands")])
def test_a_spells_new_result_is_told(crypt, face, told):
    crypt.join("Mab", class_name="magic-user", level=1, hp=4)
    dart = crypt.cast("Mab", "magic missile", "Ghoul", dice=[1])
    assert told in notice(crypt.reroll(dart, dice=[face]), dart)
