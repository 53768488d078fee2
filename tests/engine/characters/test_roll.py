"""/character roll and hire, the kit, Dead and Roll a replacement."""

import pytest

from bot.engine.actions.characters.dead import PressDead
from bot.engine.actions.characters.kit import TakeKit
from bot.engine.actions.characters.roll import ChooseClass, Hire, RollCharacter, RollReplacement
from bot.engine.model import events as ev
from bot.engine.parsing.gear.money import worth_of
from bot.engine.refusal import Question, Refusal
from bot.engine.views.panels import key_of
from tests.support.gear import GearFight

PLAYER = 7


def dice_for(*, con=9, cha=9, gold=12):
    """3d6 for each score in the book's order, and then for the gold."""
    totals = (15, 9, 9, 12, con, cha, gold)
    return [(total + die) // 3 for total in totals for die in range(3)]


def rolled(class_name=None, hit_die=(), fight=None, **totals):
    fight = fight or GearFight()
    dice = [*dice_for(**totals), *hit_die]
    return fight, fight.do(RollCharacter(class_name, "Ann"), dice=dice, by=PLAYER)


def take_kit(fight, said, by=PLAYER, **options):
    (offer,) = said.events(ev.KitOffered)
    return fight.do(TakeKit(offer.who.id, key_of(offer.kit)), by=by, **options)


def test_a_command_and_two_taps_make_and_equip_a_character():
    fight, said = rolled(con=16)
    assert "STR 15 (+1)" in said and "120 gp" in said
    take_kit(fight, fight.do(ChooseClass(fight["Ann"].id, "fighter"), dice=[5], by=PLAYER))
    ann = fight["Ann"]
    assert (ann.sheet.class_name, ann.hp, ann.max_hp, ann.sheet.ac) == ("fighter", 7, 7, 17)
    assert fight.holds("Ann") == {"sword", "plate mail", "shield"}


def test_the_menu_has_only_the_classes_that_the_scores_allow():
    _, said = rolled(con=8)
    (offer,) = said.events(ev.ClassesOffered)
    assert [key for key, *_ in offer.classes] == ["cleric", "elf", "fighter", "magic-user", "thief"]


def test_the_dice_stand_when_they_do_not_allow_the_class_that_was_typed():
    fight, said = rolled("dwarf", con=8)
    assert "dwarf needs CON 9" in said and said.events(ev.ClassesOffered)
    assert (fight["Ann"].sheet.class_name, fight["Ann"].sheet.scores["constitution"]) == ("", 8)


def test_a_class_is_chosen_once_and_only_by_its_player():
    fight, _ = rolled()
    choice = ChooseClass(fight["Ann"].id, "thief")
    with pytest.raises(Refusal):
        fight.do(choice, by=PLAYER + 1)
    fight.do(choice, dice=[1], by=PLAYER)
    with pytest.raises(Refusal, match="is a thief already"):
        fight.do(choice, by=PLAYER)


@pytest.mark.parametrize("gold", [3, 4, 7, 11, 18])
@pytest.mark.parametrize("class_name", GearFight().book.classes)
def test_every_purse_buys_a_kit_with_a_weapon(class_name, gold):
    fight, said = rolled(class_name, [3], gold=gold)
    assert not take_kit(fight, said).events(ev.Warned)
    assert any(fight.book.item_of(stack).weapon for stack in fight["Ann"].gear if stack.ready)
    assert 0 <= worth_of(fight.book, fight["Ann"].coins) < gold * 1000


@pytest.mark.parametrize(("gold", "armour"), [(6, "leather"), (8, "chainmail"), (10, "plate")])
def test_a_cleric_buys_a_holy_symbol_before_better_armour(gold, armour):
    (offer,) = rolled("cleric", [3], gold=gold)[1].events(ev.KitOffered)
    assert "holy symbol" in offer.kit and armour in offer.kit


def test_a_kit_is_taken_once_however_much_gold_is_left():
    fight, said = rolled("magic-user", [3], gold=18)
    take_kit(fight, said)
    with pytest.raises(Refusal, match="/gear buy"):
        take_kit(fight, said)


def test_a_purse_that_has_grown_is_shown_its_better_kit_before_it_buys():
    fight, said = rolled("fighter", [3], gold=6)
    fight.gain("Ann", "90 gp")
    with pytest.raises(Question, match="128 gp buys: sword, plate mail"):
        take_kit(fight, said)
    take_kit(fight, said, pick="Take this kit")
    assert (fight.owns("Ann")["gp"], fight.owns("Ann")["plate mail"]) == (22, 1)


def test_a_retainer_follows_its_employer_with_her_loyalty_and_a_kit():
    fight, _ = rolled("fighter", [4], cha=16)
    fight.do(Hire("fighter", "Hob"), dice=[*dice_for(), 6])
    hob = fight["Hob"]
    assert (hob.seat, hob.max_hp, hob.sheet.scores["loyalty"]) == (PLAYER, 6, 9)
    assert "retainer" in hob.sheet.traits and "sword" in fight.holds("Hob")


def test_one_retainer_too_many_is_marked():
    fight, _ = rolled("fighter", [4], cha=3)
    first, second = (fight.do(Hire("thief", n), dice=[*dice_for(), 2]) for n in ("Hob", "Wat"))
    assert not first.events(ev.Warned) and "keep 1 retainer" in second.referees_text


def test_a_retainer_who_is_hired_between_encounters_comes_with_the_party():
    fight, _ = rolled("fighter", [4])
    fight.end()
    fight.do(Hire("fighter", "Hob"), dice=[*dice_for(), 6])
    assert not fight.encounter.open
    fight.start(party=True)
    assert [actor.name for actor in fight.encounter.actors.values()] == ["Ann", "Hob"]
    assert fight["Hob"].max_hp == 6 and "sword" in fight.holds("Hob")


def test_only_the_referee_hires():
    fight, _ = rolled("fighter", [4])
    with pytest.raises(Refusal, match="referee"):
        fight.do(Hire(), by=PLAYER)


def test_dead_is_the_referees_and_then_the_player_rolls_one_replacement():
    fight, _ = rolled("fighter", [4])
    id, number = fight["Ann"].id, fight.encounter.number
    assert "Dead" in fight.damage("Ann", "4").buttons
    with pytest.raises(Refusal, match="referee"):
        fight.do(PressDead(number, id), by=PLAYER)
    fight.join("Her other one", by=PLAYER, hp=3)
    death = fight.do(PressDead(number, id))
    assert "Roll a replacement" in death.buttons
    fight.do(RollReplacement(id, death.record.post), dice=[2, *dice_for()], by=PLAYER)
    assert fight["Bram"].seat == PLAYER
    with pytest.raises(Refusal, match="Bram has taken Ann's place"):
        fight.do(RollReplacement(id, death.record.post), by=PLAYER)


def test_dead_does_nothing_to_one_who_was_healed_since():
    fight, _ = rolled("fighter", [4])
    fight.damage("Ann", "4")
    fight.heal("Ann", "1")
    with pytest.raises(Refusal, match="up again"):
        fight.do(PressDead(fight.encounter.number, fight["Ann"].id))


def test_a_book_with_no_classes_points_to_join():
    with pytest.raises(Refusal, match="/join"):
        GearFight("striker").do(RollCharacter(), by=PLAYER)
