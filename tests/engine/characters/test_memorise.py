"""A caster who has chosen spells has those. One who has not casts freely."""

import pytest

from bot.engine.actions.characters.memorise import Memorise, OpenSpells
from bot.engine.mechanics.actors.known_spells import castable_spells
from bot.engine.model import events
from bot.engine.refusal import Refusal
from tests.support.fight import Fight, Seeded


@pytest.fixture
def fight():
    fight = Fight()
    spells = "shield, read magic, detect magic, levitate"
    fight.join("Mira", class_name="magic-user", level=7, hp=20, spells=spells)
    return fight


def memorise(fight, *spells, level=1, by="Mira", **options):
    return fight.do(Memorise(fight["Mira"].id, level, spells), by=by, **options)


def offered(fight):
    return [spell.name for spell in castable_spells(fight.book, fight["Mira"])]


def is_marked(fight, spell):
    remarks = fight.cast("Mira", spell, dice=Seeded(1)).events(events.Remark)
    return "not memorised" in [remark.what for remark in remarks]


def test_one_who_never_chooses_casts_freely(fight):
    assert [is_marked(fight, "shield") for _ in range(3)] == [False] * 3


def test_each_copy_is_cast_once_and_any_other_spell_is_marked(fight):
    assert "Shield ×2 and Read Magic" in memorise(fight, "Shield", "Read Magic", pick="Shield")
    assert offered(fight) == ["Shield", "Read Magic", "Levitate"]
    assert not is_marked(fight, "read magic")
    assert offered(fight) == ["Shield", "Levitate"]
    assert is_marked(fight, "read magic")
    assert fight["Mira"].counters["level 1 spells"] == 1


def test_a_level_that_has_not_been_chosen_is_cast_freely(fight):
    memorise(fight, "Shield")
    assert not is_marked(fight, "levitate") and is_marked(fight, "detect magic")


def test_one_spell_fills_every_slot_with_no_question(fight):
    memorise(fight, "Shield")
    assert [is_marked(fight, "shield") for _ in range(3)] == [False] * 3


def test_a_night_brings_the_last_choice_back_and_offers_another(fight):
    memorise(fight, "Shield", "Read Magic", "Detect Magic")
    is_marked(fight, "read magic")
    assert "Memorise" not in fight.rest("turn", dice=Seeded(1)).buttons
    assert "Read Magic" not in offered(fight)
    assert "Memorise" in fight.rest("night").buttons
    assert not is_marked(fight, "shield")
    assert offered(fight) == ["Read Magic", "Detect Magic", "Levitate"]


def test_a_party_with_no_caster_is_offered_nothing():
    fight = Fight()
    fight.join("Ann", class_name="fighter", hp=8)
    assert "Memorise" not in fight.rest("night").buttons
    with pytest.raises(Refusal, match="no character here with spells"):
        fight.do(OpenSpells(), by="Ann")


def test_choosing_nothing_or_undoing_lets_it_cast_freely_again(fight):
    memorise(fight, "Shield")
    memorise(fight, level=0)
    assert len(offered(fight)) == 4
    fight.undo()
    assert offered(fight) == ["Shield", "Levitate"]


@pytest.mark.parametrize(
    ("spells", "level"),
    [(("Sleep",), 1), (("Levitate",), 1), (("Shield",) * 4, 1), (("Shield",), 6)],
)
def test_only_known_spells_fit_and_only_into_slots_of_their_level(fight, spells, level):
    with pytest.raises(Refusal):
        memorise(fight, *spells, level=level)


def test_a_player_chooses_only_for_their_own(fight):
    fight.join("Bo", hp=5)
    with pytest.raises(Refusal, match="not your character"):
        memorise(fight, "Shield", by="Bo")


def test_a_slot_that_comes_with_a_level_takes_a_copy(fight):
    fight.edit("Mira", level=3)
    memorise(fight, "Levitate", level=2)
    fight.edit("Mira", level=4)
    fight.rest("night")
    assert not is_marked(fight, "levitate") and "Levitate" in offered(fight)
    assert not is_marked(fight, "levitate") and "Levitate" not in offered(fight)


def test_no_spell_is_in_mind_once_the_slots_are_spent(fight):
    memorise(fight, "Shield")
    fight.cast("Mira", "shield", dice=Seeded(1))
    memorise(fight, "Read Magic")
    assert [is_marked(fight, "read magic") for _ in range(2)] == [False, False]
    assert offered(fight) == ["Levitate"]
