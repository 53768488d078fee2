"""Treasure and experience through an export and an import."""

import json

import pytest

from bot.engine.actions.encounters.export_file import export
from bot.engine.actions.gear.add import AddGear
from bot.engine.actions.gear.drop import Drop
from bot.engine.actions.gear.give import GiveGear
from bot.engine.refusal import Question, Refusal
from tests.engine.treasure.rig import Table
from tests.support.files import importing


def exported():
    table = Table("Ann")
    table.slay("Goblin", 2)
    table.join("Bo", hp=9, class_name="fighter", level=2)
    table.loot("600 gp, cursed sword -1")
    return table, json.loads(export(table.encounter, []))


def imported(document, table=None, **options):
    table = table or Table(start=False)
    table.do(importing(json.dumps(document).encode()), **options)
    return table


def test_what_was_given_is_still_told_from_what_was_found():
    table = Table("Ann")
    table.do(AddGear("90 pp", "Ann"))
    table.do(GiveGear("90 pp", "party", "Ann"))
    table.loot("100 gp, gem 500 gp")
    again = imported(json.loads(export(table.encounter, [])))
    again.do(Drop("gem", "Ann"), pick="Drop")
    again.divide()
    assert again["Ann"].xp == 100


def test_all_that_is_found_or_owed_comes_back():
    table, document = exported()
    assert [actor.get("xp") for actor in document["actors"]] == [0, None, None, 2000]
    again = imported(document)
    assert again.chest == table.chest
    again.divide()
    again.xp("foes")
    assert (again["Ann"].xp, again["Bo"].xp) == (310, 2300)


@pytest.mark.parametrize(("pick", "gp"), [("Use", 600), ("Keep this", 5), ("Keep both", 605)])
def test_other_treasure_is_not_lost_unasked(pick, gp):
    table, document = Table("Eve"), exported()[1]
    document["actors"] = []
    table.loot("5 gp")
    table.end()
    with pytest.raises(Question):
        imported(document, table)
    assert imported(document, table, pick=pick).chest.coins == {"gp": gp}


@pytest.mark.parametrize("change", [{key: {"coins": {"gp": -5}}} for key in ("found", "treasure")])
def test_a_damaged_treasure_is_refused(change):
    with pytest.raises(Refusal, match="At treasure"):
        imported(exported()[1] | change)
