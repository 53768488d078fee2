"""The upgrade gives today's rules to all that 0.2.0 shipped, and keeps what a table wrote."""

import pytest
from msgspec.structs import replace

from bot.engine.books.loader import pack, shipped_book
from bot.engine.mechanics.actors.bestiary import monster_sheet
from bot.engine.model.events import ActorRef, Offered, Overrides, Scope
from bot.engine.model.plans import AbilityUse
from bot.engine.model.rules import Condition
from bot.engine.model.state import ActiveCondition, Sheet
from bot.upgrade.format_2.books import GAMES, editions_of, editions_of_game
from bot.upgrade.format_2.conditions import renewed_condition
from bot.upgrade.format_2.records import Outcome
from bot.upgrade.format_2.renewal import renewed_outcome
from bot.upgrade.format_2.sheets import renewed_sheet

OSE = editions_of_game("ose")


def test_every_monster_becomes_todays():
    for key, entry in OSE.was.monsters.items():
        renewed = renewed_sheet(OSE, entry.name, monster_sheet(OSE.was, entry))
        assert renewed == monster_sheet(OSE.now, OSE.now.monsters[key]), key


def test_what_was_typed_over_a_monster_stays():
    wight = monster_sheet(OSE.was, OSE.was.monsters["wight"])
    renewed = renewed_sheet(OSE, "Wight 2", replace(wight, ac=19, traits=("king",)))
    assert (renewed.ac, renewed.traits, renewed.treasure) == (19, ("king",), "B")


@pytest.mark.parametrize("game", GAMES)
def test_every_condition_of_the_catalogue_becomes_todays(game):
    books = editions_of_game(game)
    for key in books.was.catalogue.conditions:
        renewed = renewed_condition(books, books.was.find_condition(key))
        assert books.now.rule_of(renewed) == books.now.rule_of(books.now.find_condition(key))


def test_a_posted_flee_or_surrender_does_what_todays_does():
    was, now = (book.features["broken morale"].steps for book in (OSE.was, OSE.now))
    posted = [Offered(ActorRef(1, "Orc"), offer.label, offer.steps) for offer in was]
    own = replace(posted[0], steps=posted[1].steps)
    renewed = renewed_outcome(OSE, Outcome([*posted, own]), {}).events
    assert [event.steps for event in renewed] == [now[0].steps, now[1].steps, own.steps]
    assert now[0].steps != was[0].steps


def test_a_button_that_a_spell_posted_goes_on_with_its_name_level_and_concentration():
    scope = Scope("Telekinesis", 1, 2, level=9, sustained=True, overrides=Overrides(real_dice=3))
    failed = Offered(ActorRef(2, "Orc"), "Failed:", (), by=ActorRef(1, "Mo"))
    others = [replace(failed, by=ActorRef(2, "Orc")), replace(failed, group="foes")]
    renewed = renewed_outcome(OSE, Outcome([failed, *others], AbilityUse(scope, ())), {}).events
    assert renewed == [replace(failed, scope=replace(scope, overrides=Overrides())), *others]


def test_a_monster_that_took_only_the_traits_of_its_namesake_gets_todays():
    own = Sheet(ac=11, traits=("infravision", "person"))
    assert renewed_sheet(OSE, "Big Orc 2", own) == replace(own, traits=("goblinoid", *own.traits))
    assert renewed_sheet(OSE, "Big Orc 2", Sheet(traits=("person",))).traits == ("person",)


def test_a_made_up_condition_with_a_shipped_name_stays():
    own = ActiveCondition("hasted", custom=Condition(label="Hasted"))
    assert renewed_condition(OSE, own) == own


def test_house_rules_keep_their_keys_and_get_todays_others():
    old, today = OSE.was.rules, shipped_book("ose")
    house = replace(
        old,
        name="Ours",
        system=replace(old.system, initiative_die=8),
        weapons=old.weapons | {"sling": replace(old.weapons["sling"], damage="1d6")},
        conditions=old.conditions | {"blind": replace(old.conditions["blind"], icon="X")},
        monsters={"wight": replace(OSE.was.monsters["wight"], xp=77)},
    )
    now = editions_of(pack(house)).now
    assert (now.name, now.rules.travel) == ("Ours", today.rules.travel)
    assert now.system == replace(today.system, initiative_die=8)
    assert now.weapons["sling"] == replace(today.weapons["sling"], damage="1d6")
    assert now.conditions["blind"] == replace(today.conditions["blind"], icon="X")
    assert now.monsters["wight"] == replace(today.monsters["wight"], xp=77)


def test_a_borrowed_condition_becomes_todays():
    old = OSE.was.rules
    house = replace(old, name="Ours", catalogue="", borrowed=(old.system.title,))
    assert editions_of(pack(house)).now.conditions == shipped_book("ose").conditions
