"""What people have made is never lost: parties, saved characters, books and exports."""

import json

import pytest

from bot.engine.actions.actors.sheet_options import Numbers
from bot.engine.actions.characters.save_character import SaveCharacter, saved_entry
from bot.engine.books.house_rules import dropped
from bot.engine.model.events import Closed
from bot.engine.model.state import SavedActor, Sheet
from bot.engine.refusal import Question
from tests.support.fight import Fight
from tests.support.files import exported, importing
from tests.support.refusals import refused

HEAD = 'name = "Ours"\nextends = "ose"\n'


def save(fight, **numbers):
    fight.do(SaveCharacter("Ann", Numbers(**numbers)), by="Ann")
    return fight["Ann"]


def test_the_party_joins_a_fight_whose_monsters_came_first(ose):
    ose.damage("Ann", 6)
    ose.give("Ann", "Blind")
    ose.end()
    ose.add("Ogre", hp=19, ac=14)
    ose.start(party=True)
    assert {actor.name for actor in ose.encounter.actors.values()} == {"Ogre", "Ann"}
    assert (ose["Ann"].hp, ose.has("Ann"), ose["Ann"].seat) == (14, ["blind"], ose.seats["Ann"])


def test_the_party_outlasts_an_encounter_that_it_was_not_in(ose):
    ose.end()
    ose.add("Ogre", hp=19, ac=14)
    ose.end()
    ose.start(party=True)
    assert ose["Ann"].hp == 20


def test_each_save_keeps_the_ones_before_and_what_changed_at_the_table(ose):
    save(ose, hp="12")
    ose.edit("Ann", ac=16)
    saved = save(ose, weapon="sword")
    assert (saved.hp, saved.sheet.ac, saved.sheet.weapons[0].name) == (12, 16, "sword")


def test_joining_wounded_keeps_the_saved_maximum(ose):
    save(ose, hp="14")
    ose.end()
    ose.join("Ann", by="Ann", hp=5)
    assert (ose["Ann"].hp, ose["Ann"].max_hp, save(ose).max_hp) == (5, 14, 14)


@pytest.mark.parametrize("party", [False, True])
def test_saved_and_returning_characters_take_the_books_dice_for_listed_weapons(ose, party):
    ose.edit("Ann", weapon="sword +1, heirloom 1d8")
    save(ose)
    ose.end()
    ose.start(rules=ose.upload(HEAD + '[weapons]\nsword = { damage = "1d12" }'), party=party)
    if not party:
        ose.join("Ann", by="Ann")
    assert [weapon.damage for weapon in ose["Ann"].sheet.weapons] == ["1d12+1", "1d8"]


def test_replacing_a_book_names_what_it_drops():
    old = HEAD + '[conditions.soaked]\n[conditions.cold]\n[weapons]\nwhip = { damage = "1d2" }'
    new = HEAD + "[conditions.Cold]"
    assert dropped(old.encode(), new.encode()) == ["conditions.soaked", "weapons.whip"]


@pytest.mark.parametrize(
    ("text", "key"),
    [
        ('[conditions.x]\neffects = [{ does = "bonus", when = ["save"] }]', "amount"),
        ('[conditions.x]\neffects = [{ does = "remind", when = ["save"] }]', "note"),
        (
            '[conditions.x]\neffects = [{ does = "disadvantage", when = ["save"], amount = 2 }]',
            "amount",
        ),
        ('[conditions.x]\neffects = [{ does = "forbid", when = [] }]', "when"),
        ('[conditions.x]\nlabel = " "', "conditions.x"),
        ('[fire]\nlabel = ""', "fire.label"),
        ("[fire]\nstart = " + "9" * 9000, "number that is too long"),
    ],
)
def test_a_rule_that_could_never_work_is_refused_by_its_key(text, key):
    with refused(key):
        Fight(house=HEAD + text)


@pytest.mark.parametrize("fence", ["```", "```toml"])
def test_a_rules_file_copied_from_a_discord_code_block_is_read(fence):
    assert Fight(house=f"{fence}\n{HEAD}[conditions.soaked]\n```\n").book.conditions["soaked"]


@pytest.mark.parametrize("terms", [{"save": "Breath"}, {"level": 2}, {"source": "Gob"}])
def test_options_that_a_fire_cannot_take_are_refused(ose, terms):
    with refused("takes only a duration"):
        ose.give("Ann", "On Fire", **terms)


def test_a_fires_duration_is_its_fuel_and_can_be_edited(ose):
    ose.give("Ann", "On Fire", duration="2")
    ose.amend("Ann", "On Fire", duration="5")
    assert ose["Ann"].fire.fuel == 5


def test_an_import_keeps_who_gave_a_condition_the_log_and_the_recap(ose):
    ose.attack("Ann", "Gob", dice=[15, 4])
    ose.give("Gob", "Prone", by="Ann")
    file, there = exported(ose), Fight(start=False)
    there.do(importing(file))
    log = json.loads(file)["log"]
    assert json.loads(exported(there))["log"][: len(log)] == log
    there.join("Bo")
    with refused("You did not give"):
        there.lift("Gob", "Prone", by="Bo")
    there.join("Ann")
    there.lift("Gob", "Prone", by="Ann")
    assert there.end().events(Closed)[0].tallies == ose.end().events(Closed)[0].tallies


@pytest.mark.parametrize("name", ["ﷺ" * 17, "ß" * 60, "㍿" * 60])
def test_a_name_that_grows_when_it_is_folded_is_refused_or_imports(ose, name):
    with refused("Spelled out"):
        ose.custom("Ann", name)
    name = name[:3]
    ose.custom("Ann", name)
    assert importing(exported(ose)).encounter.actors[1].conditions[0].custom.label == name


def test_a_spell_gives_nothing_to_those_it_has_just_killed(ose):
    ose.save("Gob", "Spells", 15, damage="30", on_fail="Blind", dice=[2])
    assert ose.has("Gob") == ["dead"]


def test_the_recap_counts_no_overkill_of_a_character(ose):
    ose.attack("Gob", "Ann", damage="50", dice=[15])
    tallies = ose.end().events(Closed)[0].tallies
    assert [(t.who.name, t.dealt, t.taken) for t in tallies] == [("Gob", 20, 0), ("Ann", 0, 20)]


def test_the_recap_calls_everyone_by_their_latest_name(ose):
    ose.attack("Gob", "Ann", damage="3", dice=[15])
    ose.edit("Ann", name="Anna")
    ose.edit("Gob", name="Snik")
    assert [tally.who.name for tally in ose.end().events(Closed)[0].tallies] == ["Snik", "Anna"]


@pytest.mark.parametrize(("returns", "taken"), [(False, 3), (True, 5)])
def test_the_recap_has_the_new_name_of_one_who_left(ose, returns, taken):
    ose.damage("Ann", 3)
    ose.edit("Ann", name="Anna")
    ose.remove("Anna")
    if returns:
        ose.join("Anna", by="Ann")
        ose.damage("Anna", 2)
    assert [(t.who.name, t.taken) for t in ose.end().events(Closed)[0].tallies] == [("Anna", taken)]


def test_the_recap_does_not_take_a_renamed_character_for_one_with_its_old_name(ose):
    ose.damage("Ann", 3)
    ose.edit("Ann", name="Anna")
    ose.join("Ann", by="Ann", hp=8)
    ose.damage("Ann", 2)
    tallies = ose.end().events(Closed)[0].tallies
    assert [(t.who.name, t.taken) for t in tallies] == [("Anna", 3), ("Ann", 2)]


def test_a_referees_reroll_leaves_the_player_theirs(ose):
    said = ose.attack("Ann", "Gob", by="Ann", dice=[2])
    ose.reroll(said, dice=[3])
    ose.reroll(said, by="Ann", dice=[4])
    with refused():
        ose.reroll(said, by="Ann")


def test_identical_rolls_are_told_apart_when_one_is_to_be_chosen(ose):
    ose.edit("Gob", attacks="2 × claw 1d4")
    said = ose.attack("Gob", "Ann", dice=[2, 2])
    with pytest.raises(Question) as question:
        ose.reroll(said)
    assert len({label for _, label in question.value.choices}) == 2


def test_an_attack_can_deal_no_damage(ose):
    assert ose.attack("Ann", "Gob", damage="none", dice=[15]).asked == [20]
    assert ose["Gob"].hp == 20


def test_none_clears_an_actors_damage(ose):
    ose.edit("Gob", damage="1d12")
    ose.edit("Gob", damage="none")
    assert ose.attack("Gob", "Ann", dice=[15, 1]).asked == [20, 6]


@pytest.mark.parametrize("acted", [False, True])
def test_a_duration_comes_to_the_next_encounter_as_long_as_it_was(ose, acted):
    if acted:
        ose.act("Ann", "move")
    ose.give("Ann", "Blind", duration="3")
    ose.end()
    ose.start(party=True)
    assert ose["Ann"].conditions[0].ends == 3


def test_armour_is_not_read_by_another_game_when_its_book_is_gone(ose):
    saved = SavedActor("Sid", 8, Sheet(ac=30, bonus=2), True, "gaslight")
    assert saved_entry(ose.context(), saved).facts == ["attack +2", "for gaslight"]
