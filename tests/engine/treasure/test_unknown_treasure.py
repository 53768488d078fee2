"""/loot foes does not say that a monster has nothing when nobody knows."""

import pytest

from bot.engine.model.events import Appraised, Lootable, Looted
from bot.engine.refusal import Refusal
from tests.engine.treasure.rig import Table
from tests.support.fight import Seeded


def test_it_is_refused_if_no_foes_treasure_is_on_record():
    table = Table("Ann")
    table.slay("Bog Thing")
    with pytest.raises(Refusal, match="No treasure is on record for Bog Thing"):
        table.loot("foes")


def test_the_referee_is_told_whose_was_not_rolled():
    table = Table("Ann")
    for name in ("Bog Thing", "Wolf"):
        table.slay(name)
    said = table.loot("foes")
    assert [each.bodies for each in said.events(Looted)] == [("Bog Thing", "Wolf")]
    assert [note.partition(".")[0] for each in said.events(Appraised) for note in each.notes] == [
        "No treasure is on record for Bog Thing"
    ]


def test_a_pasted_block_can_say_that_there_is_none():
    table = Table("Ann")
    table.paste(
        "Bog Thing: AC 7 [12], HD 1 (4hp), Att 1 × bite (1d6), ML 8, TT None", dice=Seeded(1)
    )
    assert not table.damage("Bog Thing", 99).events(Lootable)
    assert "on record" not in table.loot("foes").referees_text


def test_the_referee_is_told_after_the_bodies_are_cleared_away():
    table = Table("Ann")
    table.slay("Bog Thing")
    table.explore()
    with pytest.raises(Refusal, match="No treasure is on record for Bog Thing"):
        table.loot("foes")
    table.slay("Wolf")
    assert "on record for Bog Thing" in table.loot("foes").referees_text
    with pytest.raises(Refusal, match="No beaten foe is left"):
        table.loot("foes")
