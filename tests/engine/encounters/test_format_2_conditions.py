"""What 0.2.0 gave an actor plays by today's rules. The exports were written by that version."""

from pathlib import Path

import pytest
from msgspec import json

from bot.engine.actions.gear.add import AddGear
from bot.engine.mechanics.characters.levels import xp_of
from bot.engine.mechanics.places.speed import speed_of
from bot.engine.mechanics.treasure.experience import owed_for_foes
from bot.engine.model.events import ActorRef, ConditionView, Gained
from bot.engine.model.record import Cursor
from bot.upgrade.format_2.books import editions_of_game
from bot.upgrade.format_2.records import Outcome, Record, in_todays_format
from bot.upgrade.format_2.state import StateConverter, encounter_in
from tests.support.fight import Fight, Said
from tests.support.files import importing
from tests.support.refusals import refused

FIXTURES = Path(__file__).parents[2] / "wire" / "format_2"


def restored(name):
    fight = Fight(start=False)
    fight.do(importing((FIXTURES / f"{name}.export.json").read_bytes()))
    return fight


def health(actor):
    return actor.hp, actor.max_hp


def test_strength_comes_back_when_sapped_is_removed():
    fight = restored("sapped")
    fight.attack("Shadow", "Ann", dice=[19, 1])
    assert fight["Ann"].sheet.scores["strength"] == 14
    fight.lift("Ann", "sapped")
    assert fight["Ann"].sheet.scores["strength"] == 16


@pytest.mark.parametrize(("name", "feet"), [("Bo", 80), ("Cy", 20)])
def test_hasted_and_enfeebled_change_speed(name, feet):
    fight = restored("sapped")
    assert speed_of(fight.book, fight.encounter, fight[name]) == feet


@pytest.mark.parametrize(
    ("file", "name", "feet"), [("dragon", "Ann", 120), ("spells", "Bo", 60), ("spells", "Cy", 40)]
)
def test_fly_and_longstrider_change_speed(file, name, feet):
    fight = restored(file)
    assert speed_of(fight.book, fight.encounter, fight[name]) == feet


def test_a_spiritual_weapon_strikes_far_from_its_caster():
    fight = restored("spells")
    fight.place("Thug", "70")
    assert "hits" in fight.use("Cy", "spiritual weapon", "Thug", dice=[15, 1])


def test_weapons_and_a_breath_have_their_ranges():
    fight = restored("dragon")
    fight.place("foes", "200")
    with refused("carries 160 ft"):
        fight.attack("Ann", "Manticore", weapon="sling")
    with refused("carries 180 ft"):
        fight.attack("Manticore", "Ann", weapon="tail spike")
    with refused("90 ft"):
        fight.use("Red Dragon", "breath", "Ann")


def test_a_salamanders_heat_strikes_only_once_it_has_a_place_near_enough():
    fight = restored("dragon")
    fight.tick()
    fight.place("foes", "100")
    fight.place("Flame Salamander", "25")
    fight.tick()
    assert fight["Ann"].hp == 16
    fight.place("Flame Salamander", "20")
    fight.tick(dice=[3])
    assert fight["Ann"].hp == 13


def restored_with(*actors):
    export = json.decode((FIXTURES / "sapped.export.json").read_bytes())
    export["actors"] += actors
    fight = Fight(start=False)
    fight.do(importing(json.encode(export)))
    return fight


@pytest.mark.parametrize(
    ("name", "hit_dice", "xp", "left"), [("Wight", "3d8", 50, 3000), ("Wraith", "4d8", 175, 2000)]
)
def test_a_drain_leaves_the_experience_that_its_monster_does(name, hit_dice, xp, left):
    drain = [{"do": "use", "ability": "energy drain"}]
    touch = {"name": "touch", "damage": "0", "natural": True, "on_hit": drain}
    undead = {"hit_dice": hit_dice, "xp": xp, "routines": [[touch]]}
    fighter = {"class": "fighter", "level": 3, "ac": 10}
    fight = restored_with(
        {"id": 5, "name": name, "hp": 9, "max_hp": 9, "sheet": undead},
        {"id": 6, "name": "Di", "hp": 21, "max_hp": 21, "character": True, "sheet": fighter},
    )
    fight.attack(name, "Di", dice=[19])
    assert xp_of(fight.book, fight["Di"]) == left


def test_a_retainer_is_called_one_only_once():
    sheet = {"traits": ["retainer", "retainer"]}
    fight = restored_with({"id": 5, "name": "Hob", "side": "party", "sheet": sheet})
    assert fight["Hob"].sheet.traits == ("retainer",)


def test_a_new_aid_does_not_add_to_an_old_one():
    fight = restored("aided")
    fight.cast("Pim", "aid", "Pim")
    assert health(fight["Pim"]) == (30, 30)
    fight.lift("Pim", "aided")
    assert (health(fight["Pim"]), fight["Pim"].counters) == ((20, 20), {})


def test_exhaustion_halves_the_same_maximum_under_todays_book():
    fight = restored("aided")
    fight.end()
    fight.start(rules="5e", party=True)
    assert health(fight["Vex"]) == (15, 15)
    fight.lift("Vex", "exhaustion")
    assert health(fight["Vex"]) == (15, 30)


def test_the_channel_keeps_an_imported_book():
    encounter = restored("aided").encounter
    assert (encounter.rules, encounter.book_chosen) == ("5e", True)


def test_a_stored_character_gets_the_ranges_of_its_listed_weapons():
    export = json.decode((FIXTURES / "dragon.export.json").read_bytes())
    ann = next(actor for actor in export["actors"] if actor["name"] == "Ann")
    old = encounter_in(json.encode({"book": export["book"], "open": True, "actors": {"1": ann}}))
    weapons = StateConverter(1, 1, old).convert(old).actors[1].sheet.weapons
    assert [weapon.range for weapon in weapons] == [(10, 20, 30), (40, 80, 160)]


def test_one_who_joins_an_import_has_no_share_of_earlier_foes():
    """Three orcs have left the tracker, and two goblins lie dead on it."""
    fight = restored("beaten")
    party = {fight[name].id for name in ("Ann", "Bo", "Cy", "Di", "Hob")}
    fight.join("Newt", hp=4)
    owed = owed_for_foes(fight.book, fight.encounter)
    assert sum(xp for xp, _ in owed) == 3 * 10 + 2 * 5
    assert all(ids == party for _, ids in owed)


def test_a_typed_grenade_spends_the_counter_that_became_things():
    fight = restored("grenades")
    fight.do(AddGear(items="pistol", actor="Eve"))
    for _ in range(2):
        fight.attack("Eve", "Thug 1", weapon="grenade", dice=[2])
    assert [stack.name for stack in fight["Eve"].gear] == ["pistol"]
    with refused("grenade"):
        fight.attack("Eve", "Thug 1", weapon="grenade", dice=[2])


def armed_with(name):
    """The fight in which Eve counts two grenades, with her thrown weapon under this name."""
    export = json.decode((FIXTURES / "grenades.export.json").read_bytes())
    export["actors"][-1]["sheet"]["weapons"][1]["name"] = name
    fight = Fight(start=False)
    fight.do(importing(json.encode(export)))
    fight.do(AddGear(items="pistol", actor="Eve"))
    return fight


@pytest.mark.parametrize(
    ("name", "lands", "grenades"),
    [("frag grenade", False, 1), ("flashbang", False, 2), ("molotov", False, 2), ("rock", True, 2)],
)
def test_what_goes_off_when_thrown_cannot_be_picked_up(name, lands, grenades):
    fight = armed_with(name)
    fight.attack("Eve", "Thug 1", weapon=name, dice=[2])
    assert bool(fight.encounter.ground) == lands
    assert [stack.count for stack in fight["Eve"].gear if stack.name == "grenade"] == [grenades]


def test_an_export_keeps_the_turns_since_a_rest():
    fight = restored("beaten")
    unrested = {actor.name: actor.unrested for actor in fight.encounter.actors.values()}
    assert (unrested["Ann"], unrested["Hob"], unrested["Ogre"]) == (3, 3, 0)


@pytest.mark.parametrize("is_open", [True, False])
def test_a_stored_party_keeps_the_turns_since_a_rest(is_open):
    export = json.decode((FIXTURES / "beaten.export.json").read_bytes())
    stored = {"book": export["book"], "open": is_open, "expedition": export["expedition"]}
    old = encounter_in(json.encode(stored | {"actors": {"1": export["actors"][0] | {"id": 1}}}))
    now = StateConverter(1, 1, old).convert(old)
    assert [actor.unrested for actor in (now.actors | now.bench).values()] == [3]


def test_a_typed_grenade_has_its_range_and_spends_a_counter():
    fight = restored("grenades")
    fight.place("foes", "100")
    with refused("carries 90 ft"):
        fight.attack("Eve", "Thug 1", weapon="grenade")
    fight.place("foes", "90")
    fight.attack("Eve", "Thug 1", weapon="grenade", dice=[2])
    assert fight["Eve"].counters["grenades"] == 1


@pytest.mark.parametrize(
    ("had", "has"),
    [
        (["partial cover", "heavy cover"], "heavy cover"),
        (["heavy cover", "partial cover"], "heavy cover"),
        (["partial cover"], "partial cover"),
    ],
)
def test_only_the_better_of_two_kinds_of_cover_is_kept(had, has):
    export = json.decode((FIXTURES / "grenades.export.json").read_bytes())
    export["actors"][-1]["conditions"] = [*map(editions_of_game("striker").was.find_condition, had)]
    fight = Fight(start=False)
    fight.do(importing(json.encode(export)))
    assert [active.name for active in fight["Eve"].conditions] == [has]


@pytest.mark.parametrize(
    ("working", "length"),
    [("1d4 each round", "6 rounds"), ("1d4 each round, 1 minute", "1 minute")],
)
def test_an_old_post_of_a_made_up_condition_keeps_its_damage_apart_from_its_length(working, length):
    given = Gained(ActorRef(1, "Bo"), ConditionView("Hexed", ends=6, rounds_left=6), working)
    post = in_todays_format(Record(1, 1, 1, 0, 1, [Outcome([given])], Cursor()))
    assert f"Bo is Hexed (1d4 each round) for {length}" in Said(post)
