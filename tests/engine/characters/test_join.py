"""Whom /join brings, and what its numbers change."""

import pytest

from bot.engine.actions.actors.sheet_options import Numbers
from bot.engine.actions.characters.save_ability import SaveAbility
from bot.engine.actions.characters.save_character import SaveCharacter
from bot.engine.actions.characters.sheet import ShowSheet
from bot.engine.actions.controls.open_panel import OpenPanel
from bot.engine.actions.time.rounds import Tick
from bot.engine.model import events as ev
from bot.engine.model.viewer import Viewer
from bot.engine.refusal import Question
from bot.engine.views.panels import PanelId
from tests.support.fight import Fight, Seeded
from tests.support.files import exported, importing
from tests.support.refusals import refused

CLERIC = {"class_name": "cleric", "level": 3, "hp": 14, "ac": 3, "weapon": "mace, sling"}


def cleric(wounds=0):
    fight = Fight()
    fight.join("Ann", **CLERIC)
    if wounds:
        fight.damage("Ann", wounds)
    return fight


def ann(fight):
    actor = fight["Ann"]
    return actor.hp, actor.max_hp, actor.sheet.class_name, actor.sheet.level, actor.sheet.ac


@pytest.mark.parametrize("name", ["Ann", None])
@pytest.mark.parametrize(
    ("typed", "expected"),
    [({"hp": 18}, (18, 18, "cleric", 3, 16)), ({"level": 4}, (14, 14, "cleric", 4, 16))],
)
def test_a_number_typed_between_fights_changes_only_itself(name, typed, expected):
    fight = cleric()
    fight.end()
    fight.join(name, by="Ann", **typed)
    assert ann(fight) == expected
    assert [weapon.name for weapon in fight["Ann"].sheet.weapons] == ["mace", "sling"]


def test_a_new_level_keeps_the_wounds_and_the_spent_slots():
    fight = cleric(wounds=5)
    fight.cast("Ann", "detect magic")
    fight.end()
    fight.join(None, by="Ann", level=4, hp=18)
    assert ann(fight) == (13, 18, "cleric", 4, 16)
    assert fight["Ann"].counters == {"level 1 spells": 1, "level 2 spells": 1}


def test_one_who_left_before_the_end_is_remembered():
    fight = cleric(wounds=5)
    fight.remove("me", by="Ann")
    fight.end()
    fight.join(None, by="Ann")
    assert ann(fight) == (9, 14, "cleric", 3, 16)


@pytest.mark.parametrize("leaves", [False, True])
@pytest.mark.parametrize(("hp", "expected"), [(14, (6, 14)), (10, (6, 14)), (18, (10, 18))])
def test_sending_join_again_heals_nothing(leaves, hp, expected):
    fight = cleric(wounds=8)
    if leaves:
        fight.remove("me", by="Ann")
    fight.join("Ann", by="Ann", **CLERIC | {"hp": hp})
    assert ann(fight)[:2] == expected


@pytest.mark.parametrize(("new", "spells"), [("thief", ()), ("elf", ("Fire Ball",))])
def test_spells_go_with_a_class_that_cannot_cast_them(new, spells):
    fight = Fight()
    fight.join("Mo", class_name="magic-user", level=5, hp=12, spells="fire ball")
    fight.edit("Mo", class_name=new)
    assert fight["Mo"].sheet.spells == spells


@pytest.mark.parametrize("typed", [{}, {"class_name": "thief", "level": 1, "hp": 4}])
def test_the_player_of_a_dead_character_is_told_how_to_bring_another(typed):
    fight = Fight()
    fight.join("Newcomer", hp=5)
    fight.give("Newcomer", "dead")
    with refused("Newcomer is Dead. For another character, send /join with name:"):
        fight.join(None, by="Newcomer", **typed)


def test_house_rules_are_the_game_that_they_extend():
    fight = cleric()
    fight.end()
    fight.start(rules=fight.upload('name = "Ours"\nextends = "ose"'))
    fight.join("Ann", by="Ann")
    assert fight["Ann"].sheet.scores["death"] == 11


def test_a_party_or_a_saved_monster_of_another_game_is_asked_about():
    fight = cleric()
    fight.do(SaveCharacter("Imp", Numbers(hp="5", numbers="D12"), monster=True))
    fight.end()
    with pytest.raises(Question, match="another game"):
        fight.start(rules="5e", party=True)
    fight.start(rules="5e", party=True, pick="Go on")
    with pytest.raises(Question, match="another game"):
        fight.add("Imp")
    fight.add("Imp", pick="Go on")
    assert [(a.hp, a.sheet.scores) for a in fight.encounter.actors.values()] == [(14, {}), (5, {})]


@pytest.mark.parametrize(("pick", "ac"), [("Add the bestiary's", 13), ("Add mine", 17)])
def test_a_saved_monster_of_another_game_does_not_hide_the_bestiarys(pick, ac):
    fight = Fight("5e")
    fight.do(SaveCharacter("Goblin", Numbers(hp="50", ac="17", numbers="Wis +3"), monster=True))
    fight.end()
    fight.start(rules="ose")
    fight.add("Goblin", pick=pick, dice=Seeded(0))
    assert (fight["Goblin"].sheet.ac, fight["Goblin"].sheet.bonuses) == (ac, {})


def test_an_ability_is_replaced_only_after_a_question(ose):
    ose.do(SaveAbility("Glare", note="It glares"))
    with pytest.raises(Question, match="Glare: It glares"):
        ose.do(SaveAbility("Glare", note="It blinks"))


def test_someone_with_manage_server_is_told_how_to_take_the_seat(ose):
    with refused("name yourself in /encounter referee"):
        ose.do(Tick(None), by=50, manager=True)


def test_leaving_and_joining_again_keeps_the_place_in_the_order(fifth):
    fifth.initiative(dice=[3, 15])
    order = fifth.encounter.order
    fifth.remove("me", by="Ann")
    assert fifth.join("Ann", by="Ann").asked == []
    assert fifth.encounter.order == order
    fifth.remove("me", by="Ann")
    fifth.initiative(dice=[15])
    assert fifth.join("Ann", by="Ann", dice=[9]).asked == [20]


def test_a_save_between_fights_gives_the_party_her_new_level_and_keeps_her_wounds():
    fight = cleric(wounds=5)
    fight.end()
    fight.do(SaveCharacter(None, Numbers(level=4, hp="24")), by="Ann")
    fight.start(party=True)
    assert ann(fight) == (19, 24, "cleric", 4, 16)
    fight.undo()
    fight.undo(by="Ann")
    assert ann(fight) == (9, 14, "cleric", 3, 16)


def test_her_gold_comes_with_her_and_nothing_is_asked():
    fight = cleric(wounds=5)
    fight.counter("Ann", "gold", set="250")
    fight.end()
    fight.join(None, by="Ann")
    assert (fight["Ann"].counters["gold"], fight["Ann"].hp) == (250, 9)


def test_a_passing_gain_is_not_made_lasting_by_a_new_encounter():
    fight = Fight("5e")
    fight.join("Ann", hp=20)
    fight.cast("Ann", "aid", "Ann")
    fight.end()
    fight.join(None, by="Ann")
    assert fight["Ann"].max_hp == 25
    fight.tick("9 hours")
    assert (fight["Ann"].hp, fight["Ann"].max_hp) == (20, 20)


@pytest.mark.parametrize("sits_out", [False, True])
def test_a_referees_retainer_comes_with_the_party(sits_out):
    fight = cleric()
    fight.add("Hob", hp=5, ac=11, side="party")
    fight.damage("Hob", 1)
    fight.end()
    if sits_out:
        fight.join(None, by="Ann")
        fight.end()
    fight.start(party=True)
    assert {a.name: a.hp for a in fight.encounter.actors.values()} == {"Ann": 14, "Hob": 4}


def test_a_retainer_who_is_removed_or_dead_stays_behind():
    fight = cleric()
    fight.add("Hob", 2, hp=5, ac=11, side="party")
    fight.remove("Hob 1")
    fight.give("Hob 2", "dead")
    fight.end()
    fight.start(party=True)
    assert [actor.name for actor in fight.encounter.actors.values()] == ["Ann"]


def test_a_bare_join_makes_no_second_character():
    with refused("Ann is already in"):
        cleric().join(None, by="Ann")


def test_she_is_seen_and_changed_between_encounters_and_while_she_sits_out():
    fight = cleric(wounds=5)
    fight.end()
    assert "9/14" in fight.look(ShowSheet(), by="Ann")
    fight.edit("me", ac=17, by="Ann")
    fight.add("Door")
    fight.edit("Ann", hp=16, by="Ann")
    assert ann(fight) == (11, 16, "cleric", 3, 17)
    assert [actor.name for actor in fight.encounter.actors.values()] == ["Door"]
    with refused("not your character"):
        fight.edit("Ann", hp=1, by=9)


@pytest.mark.parametrize("ended", [False, True])
def test_another_class_never_overwrites_a_character(ended):
    fight = cleric()
    if ended:
        fight.end()
    with refused("Ann is a level 3 cleric. For another character, send /join with name:"):
        fight.join("Ann", by="Ann", class_name="thief", hp=4)
    fight.join(None, by="Ann", class_name="thief", hp=4)
    assert (fight["Newcomer"].sheet.level, ann(fight)) == (1, (14, 14, "cleric", 3, 16))


@pytest.mark.parametrize("rules", ["5e", "striker"])
@pytest.mark.parametrize("way", ["join", "party", "change of rules"])
def test_under_another_game_a_copy_plays_and_the_character_stays_as_it_is(rules, way):
    fight = cleric(wounds=5)
    fight.end()
    if way == "change of rules":
        fight.join(None, by="Ann")
    fight.start(rules=rules, party=way == "party", pick="Go on")
    if way == "join":
        fight.join(None, by="Ann", pick="Bring a copy")
    fight.damage("Ann", 1)
    assert ann(fight) == (8, 14, "", 3, 16)
    assert (fight["Ann"].sheet.scores, fight["Ann"].counters) == ({}, {})
    for again, expected in (("ose", (9, 14, "cleric", 3, 16)), (rules, (8, 14, "", 3, 16))):
        fight.end()
        fight.start(rules=again, party=way == "party")
        if way != "party":
            fight.join(None, by="Ann")
        assert ann(fight) == expected


def test_a_new_character_is_offered_in_place_of_another_games():
    fight = cleric()
    fight.end()
    fight.start(rules="5e")
    fight.join(None, by="Ann", hp=30, pick="A new character")
    assert (fight["Newcomer"].hp, fight["Newcomer"].sheet.ac, fight["Ann"].hp) == (30, None, 14)


def test_a_saved_monster_with_hit_dice_is_not_said_to_have_had_hit_points(ose):
    ose.do(SaveCharacter("Imp", Numbers(hp="3d6", ac="12"), monster=True), dice=Seeded(1))
    said = ose.look(SaveCharacter("Imp", Numbers(ac="13")))
    assert "This replaces: AC 7 [12]; hit dice 3d6" in said.replace("\\", "")


def test_a_saved_monster_says_what_it_replaces_and_asks_if_that_is_another_games(ose):
    ose.do(SaveCharacter("Imp", Numbers(hp="5", ac="12"), monster=True))
    assert "This replaces: 5 HP" in ose.look(SaveCharacter("Imp", Numbers(hp="6")))
    ose.end()
    ose.start(rules="5e")
    with pytest.raises(Question, match="another game: 6 HP"):
        ose.do(SaveCharacter("Imp", Numbers(hp="9")))


def test_an_import_leaves_the_bench_whole(ose):
    file = exported(ose)
    ose.damage("Ann", 3)
    ose.end()
    ose.do(importing(file), pick="Make copies")
    (kept,) = ose.encounter.bench.values()
    assert (kept.hp, ose["Ann"].hp) == (17, 20) and kept.key != ose["Ann"].key
    ose.undo()
    assert (ose["Ann"].hp, ose["Ann"].key, ose.encounter.bench) == (17, kept.key, {})


def test_an_imported_character_is_claimed_after_its_encounter_has_ended():
    fight = Fight(start=False)
    fight.do(importing(exported(cleric(wounds=3))))
    fight.end()
    fight.join("Ann")
    assert (fight["Ann"].hp, fight["Ann"].seat) == (11, fight.seats["Ann"])
    assert not fight.encounter.bench


@pytest.mark.parametrize(("saved", "plural"), [("Ganger", "Gangers"), ("Spy", "Spies")])
def test_the_plural_of_a_saved_monster_is_asked_about(saved, plural):
    fight = Fight("striker")
    fight.do(SaveCharacter(saved, Numbers(hp="5"), monster=True))
    fight.add(plural, 2, pick=[saved])
    assert [fight[f"{saved} {number}"].hp for number in (1, 2)] == [5, 5]


def test_a_second_character_does_not_displace_the_first(delvers):
    delvers.join("Hob", by="Ann", hp=6)
    delvers.explore()
    delvers.use(None, "torch", by="Ann")
    assert (delvers.has("Ann"), delvers.has("Hob")) == (["torch"], [])
    delvers.add("Orc", hp=4)
    assert delvers.do(OpenPanel(PanelId(delvers.encounter.number)), by="Ann").place.actor == 1


def test_a_second_character_is_told_the_command_that_halves_its_share(delvers):
    said = delvers.join("Hob", by="Ann", hp=6)
    assert "numbers:loyalty 7" in said.told(Viewer(seat=delvers.seats["Ann"]))
    assert not delvers.join("Pip", by="Bo", hp=4, numbers="loyalty 7").events(ev.Warned)
    delvers.edit("Hob", numbers="loyalty 7", by="Ann")
    delvers.add("Orc", 4, hp=4)
    delvers.damage("foes", 9)
    (closed,) = delvers.end().events(ev.Closed)
    assert [share.xp for share in closed.spoils.shares] == [10, 10, 5, 5]


@pytest.mark.parametrize(
    ("rules", "hp", "is_told"),
    [("ose", "3d8", True), ("ose", "9", False), ("striker", "3d8", False)],
)
def test_a_saved_monster_with_hit_dice_is_said_to_give_no_experience(rules, hp, is_told):
    said = Fight(rules).look(SaveCharacter("Hound", Numbers(hp=hp), monster=True), dice=Seeded(1))
    assert ("It gives no XP" in said) == is_told
