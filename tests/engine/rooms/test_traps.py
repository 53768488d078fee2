"""/trap"""

import pytest

from bot.engine.actions.places.order import SetOrder
from bot.engine.actions.rooms.trap import RollTrap
from bot.engine.model.viewer import PUBLIC
from bot.engine.refusal import Refusal
from bot.render.posts.records import RecordRenderer
from tests.support.fight import Fight


@pytest.fixture
def party():
    party = Fight()
    for name in ("Ann", "Bo", "Cy"):
        party.join(name, hp=10, ac=12, numbers="D12 W13 P14 B15 S16")
    party.add("Goblin", hp=4)
    return party


def test_it_goes_down_the_marching_order_until_someone_springs_it(party):
    party.do(SetOrder("Cy / Ann / Bo"))
    said = party.do(RollTrap("1d6"), dice=[3, 2, 4])
    assert [party[name].hp for name in ("Ann", "Bo", "Cy")] == [6, 10, 10]
    assert said.text.startswith("👣 Cy passes safely\n🪤 Ann springs a trap")
    assert "2-in-6" not in said and "rolled 3 and 2" in said.referees_text and party.private
    party.undo()
    assert party["Ann"].hp == 10


def test_the_channel_is_told_of_no_check_when_all_pass(party):
    said = party.do(RollTrap("1d6", "25%"), dice=[26, 99, 50])
    assert said.text == "👣 Ann, Bo and Cy pass safely" and not said.buttons


@pytest.mark.parametrize(
    ("trap", "dice", "hp", "conditions"),
    [
        (RollTrap("1d6", "always", "Breath", half=True), [15, 6], 7, []),
        (RollTrap("1d6", "always", "Breath"), [15], 10, []),
        (RollTrap("1d6", "always", "Breath 18"), [15, 6], 4, []),
        (
            RollTrap("none", "always", "paralysis", on_fail="Paralysed 2 turns"),
            [1],
            10,
            ["paralysed"],
        ),
        (RollTrap("2", "always", on_fail="Prone"), [], 8, ["prone"]),
        (RollTrap("1d6", "always", "poison", on_fail="death"), [3, 19], 7, []),
        (RollTrap("1d6", "always", "paralysis", on_fail="Prone"), [3, 1], 7, ["prone"]),
        (RollTrap("1d6", "always", "Breath", half=True, on_fail="Prone"), [19, 6], 7, []),
    ],
)
def test_its_stakes(party, trap, dice, hp, conditions):
    party.do(trap, dice=dice)
    assert (party["Ann"].hp, party.has("Ann")) == (hp, conditions)


def test_a_rerolled_save_keeps_who_sprang_it(party):
    said = party.do(RollTrap("0", save="poison", on_fail="death"), dice=[5, 1, 2])
    assert party.has("Bo") == ["dead"]
    party.reroll(said, dice=[20], by="Bo")
    assert (party["Bo"].hp, party.has("Bo")) == (10, [])


@pytest.mark.parametrize(
    ("trap", "why"),
    [
        (RollTrap("none"), "needs damage"),
        (RollTrap("1d6", half=True), "half needs"),
        (RollTrap("1d6", "often"), "not a chance"),
        (RollTrap("1d6", on_fail="Sad"), "no condition"),
    ],
)
def test_a_slip_is_refused_before_any_die_is_rolled(party, trap, why):
    with pytest.raises(Refusal, match=why):
        party.do(trap)


def test_an_undo_names_the_round_only_if_it_changes(party):
    def undo_post():
        record = party.undo().record
        return str(RecordRenderer(PUBLIC, {}, {}, party.encounter).post(record).lines)

    party.do(RollTrap("2", "always"))
    assert "round" not in undo_post()
    party.tick()
    assert "It is now round 1" in undo_post()


def test_one_in_the_last_round_of_a_paralysis_is_still_carried(party):
    party.give("Ann", "paralysed", duration="1")
    party.do(RollTrap("2", "always"))
    assert (party["Ann"].hp, party["Bo"].hp) == (10, party["Bo"].max_hp - 2)
