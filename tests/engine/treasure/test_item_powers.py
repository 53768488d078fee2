"""Magic items whose data leans on several mechanisms at once."""

import pytest

from bot.engine.actions.gear.add import AddGear
from bot.engine.actions.gear.ready import Ready
from bot.engine.actions.gear.take import Take
from bot.engine.model import events as ev
from bot.engine.refusal import Refusal
from tests.engine.treasure.rig import Table, finding
from tests.support.fight import Seeded, ann_against


@pytest.mark.parametrize(
    ("name", "target", "uses", "wait"),
    [("horn of blasting", "Orc", 1, "2 turns"), ("sword of charming", "Orc", 3, "8 days")],
)
def test_a_power_comes_back_with_time(name, target, uses, wait):
    table, look, _ = finding(name)
    for _ in range(2):
        for _ in range(uses):
            assert "Nothing seems" not in table.use("Ann", look, target, dice=Seeded(1))
        assert "Nothing seems to happen" in table.use("Ann", look, target)
        table.tick(wait)


def test_a_ring_regenerates_all_but_burns():
    table, _, _ = finding("ring of regeneration")
    table.damage("Ann", 2)
    table.damage("Ann", "3 fire")
    table.tick("5 rounds")
    assert table["Ann"].hp == 27
    table.heal("Ann", 3)
    table.damage("Ann", 2)
    table.tick("5 rounds")
    assert table["Ann"].hp == 30


def test_a_ring_does_not_regenerate_one_whom_magic_cannot_heal():
    table, _, _ = finding("ring of regeneration")
    table.damage("Ann", 5)
    table.give("Ann", "rotting")
    table.tick("5 rounds")
    assert table["Ann"].hp == 25


def test_a_ring_that_cannot_heal_lets_time_pass_and_heals_once_it_can():
    table, _, _ = finding("ring of regeneration")
    table.damage("Ann", 5)
    table.give("Ann", "newly raised", duration="14 days")
    assert "Time stops" not in table.tick("13 days")
    assert table["Ann"].hp == 25
    table.tick("2 days")
    assert table["Ann"].hp == 30


def test_burns_that_healed_while_the_ring_was_off_are_forgotten():
    table, look, _ = finding("ring of regeneration")
    table.damage("Ann", "5 fire")
    table.do(Ready(f"no {look}"), by="Ann")
    table.heal("Ann", 5)
    table.do(Ready(look), by="Ann")
    table.tick()
    table.damage("Ann", 3)
    table.tick("3 rounds")
    assert table["Ann"].hp == 30


def test_heroism_lends_levels_and_their_hit_points():
    table, look, _ = finding("potion of heroism")
    table.use("Ann", look, dice=[4, 4, 4, 1])
    table.damage("Ann", 13)
    assert (table["Ann"].sheet.level, table["Ann"].hp) == (4, 29)
    table.tick("8 turns")
    assert (table["Ann"].sheet.level, table["Ann"].hp) == (1, 29)


def test_heroism_adds_one_pool_to_rolled_hit_points():
    table = Table()
    table.join("Ann", class_name="fighter", dice=[7])
    table.do(AddGear("potion of heroism"), by="Ann")
    table.use("Ann", "potion of heroism", dice=[4, 4, 4, 1])
    table.damage("Ann", 13)
    assert (table["Ann"].sheet.level, table["Ann"].hp, table["Ann"].max_hp) == (4, 6, 7)


def test_a_shared_ring_guards_its_wearer_once_and_a_friend_beside_her():
    table, look, _ = finding("ring of shared protection")
    table.join("Bo", hp=9, class_name="fighter")
    table.place("Ann, Bo", at=0)
    table.place("Orc", at=5)
    table.use("Ann", look, "Ann")
    blows = [table.attack("Orc", name, dice=[1]).events(ev.Attacked) for name in ("Ann", "Bo")]
    assert [blow.roll.bonus for (blow,) in blows] == [-1, -1]


@pytest.mark.parametrize("revealed", [False, True])
@pytest.mark.parametrize("sword", ["sword against undead", "flaming sword"])
def test_a_swords_bonus_is_not_lent_to_the_other_hand(sword, revealed):
    table, look, _ = finding(sword)
    table.add("Zombie", hp=9)
    table.do(AddGear("mace"), by="Ann")
    if sword == "flaming sword":
        table.use("Ann", look, "Ann")
    if revealed:
        table.reveal(look)
    weapons = (sword if revealed else look, "mace")
    blows = [table.attack("Ann", "Zombie", each, dice=[1]).events(ev.Attacked) for each in weapons]
    assert [blow.roll.bonus for (blow,) in blows] == [3, 0]
    assert all(stack.ready for stack in table["Ann"].gear)


def test_a_sword_stays_in_use_when_it_is_revealed():
    table = Table("Ann")
    table.add("Orc", hp=9)
    table.do(AddGear("sword"), by="Ann")
    table.loot("sword +1")
    look = table.chest.gear[0].look
    table.do(Take(look), by="Ann")
    table.do(Ready(look), by="Ann")
    table.reveal(look)
    (blow,) = table.attack("Ann", "Orc", dice=[1]).events(ev.Attacked)
    assert (blow.weapon, blow.roll.bonus) == ("sword +1", 1)


def test_an_unknown_plus_adds_to_a_bane_of_the_same_size():
    table, _, _ = finding("sword against spell users")
    table.add("Medium", hp=30)
    said = table.attack("Ann", "Medium", dice=[15, 4])
    (blow,) = said.events(ev.Attacked)
    assert (blow.roll.bonus, blow.harm.amount) == (2, 6)
    assert "plus" not in said


def reminders(said):
    reasons = (r for e in said.record.events() for r in getattr(e, "reasons", ()))
    return [reason.label for reason in reasons if reason.does == "remind"]


def test_a_ring_that_is_taken_off_is_shared_no_longer(veterans):
    veterans.order("Cleo, Bo; Mab")
    veterans.own("Bo", "ring of shared protection", ready=True)
    veterans.use("Bo", "ring of shared protection")
    veterans.tick()
    assert veterans.has("Cleo") == ["guarded by a ring"]
    veterans.drop("Bo", "ring")
    veterans.tick()
    assert veterans.has("Cleo") == veterans.has("Bo") == []


def test_a_spent_potion_of_invisibility_does_not_mix_with_the_next(veterans):
    veterans.own("Bo", "potion of invisibility")
    veterans.use("Bo", "potion of invisibility", dice=[1])
    veterans.attack("Bo", "Orc", dice=[1])
    assert veterans.has("Bo") == []


@pytest.mark.parametrize(("removed", "mixes"), [("hasted", False), ("blessed", True)])
def test_a_potion_whose_effect_was_removed_does_not_mix(veterans, removed, mixes):
    veterans.own("Bo", "potion of speed")
    veterans.own("Bo", "potion of growth")
    veterans.give("Bo", "blessed")
    veterans.use("Bo", "potion of speed", dice=[1])
    veterans.lift("Bo", removed)
    veterans.use("Bo", "potion of growth", dice=Seeded(1))
    assert ("helpless" in veterans.has("Bo"), "grown" in veterans.has("Bo")) == (mixes, not mixes)


def test_who_can_read_a_scroll(veterans):
    veterans.join("Tam", hp=9, class_name="thief", level=9)
    for name in ("Tam", "Bo", "Cleo"):
        veterans.own(name, "scroll of detect magic")
    veterans.give("Cleo", "blind")
    for name in ("Tam", "Bo", "Cleo"):
        with pytest.raises(Refusal, match="cannot"):
            veterans.use(name, "scroll of detect magic")
    veterans.lift("Cleo", "blind")
    veterans.use("Cleo", "scroll of detect magic")
    veterans.edit("Tam", level=10)
    assert "goes wrong" in veterans.use("Tam", "scroll of detect magic", dice=[91])
    assert veterans.owns("Tam") == veterans.owns("Cleo") == {}


def test_an_attack_breaks_the_command_of_animals_and_the_ring_stays_spent(veterans):
    veterans.add("Wolf", 3, hp=9)
    veterans.own("Bo", "ring of animal control", ready=True)
    veterans.use("Bo", "ring of animal control", "Wolf 1, Wolf 2, Wolf 3", dice=[2])
    assert [veterans.has(f"Wolf {n}") for n in (2, 3)] == [["controlled"], []]
    veterans.attack("Bo", "Orc", dice=[1])
    assert (veterans.has("Wolf 2"), veterans.has("Bo")) == ([], ["animal command spent"])


@pytest.mark.parametrize(
    ("item", "ready", "spell"),
    [("scarab of protection", False, "curse"), ("ring of spell turning", True, "hold person")],
)
def test_the_referee_alone_is_reminded_of_an_unrevealed_guard(veterans, item, ready, spell):
    veterans.own("Bo", item, ready, revealed=False)
    said = veterans.cast("Orc", spell, "Bo", dice=[20])
    assert ("for a charge" in said.referees_text, "for a charge" in said) == (True, False)


def test_an_item_with_no_charge_left_guards_no_longer(veterans):
    veterans.own("Bo", "scarab of protection")
    for _ in range(veterans["Bo"].gear[0].charges):
        veterans.use("Bo", "scarab of protection")
    assert reminders(veterans.cast("Orc", "curse", "Bo", dice=[20])) == []


def test_a_giants_strength_tears_a_web_in_two_rounds(veterans):
    veterans.own("Bo", "girdle of giant strength", ready=True)
    veterans.cast("Mab", "web", "Bo, Mab", dice=Seeded(1))
    veterans.tick("3 rounds")  # its turn in this one has begun
    assert ("webbed" in veterans.has("Bo"), "webbed" in veterans.has("Mab")) == (False, True)


@pytest.mark.parametrize("revealed", [False, True])
def test_a_ring_goes_on_top_of_the_shield_spell_and_armour_does_not(veterans, revealed):
    veterans.gain("Mab", "leather armour")
    veterans.ready("Mab", "leather armour")
    veterans.own("Mab", "ring of protection", ready=True, revealed=revealed)
    veterans.cast("Mab", "shield")
    (blow,) = veterans.attack("Orc", "Mab", "sword", dice=[2]).events(ev.Attacked)
    assert blow.roll.vs - blow.roll.bonus == 16


@pytest.mark.parametrize("strength", [3, 10, 16])
@pytest.mark.parametrize(
    ("item", "chance"), [("gauntlets of ogre power", 5), ("ring of weakness", 1)]
)
def test_an_item_that_sets_strength_sets_the_chance_to_force_a_door(
    veterans, item, chance, strength
):
    veterans.edit("Bo", numbers=f"str {strength}")
    veterans.own("Bo", item, ready=True)
    assert "passes" in veterans.use("Bo", "open doors", dice=[chance])
    assert "fails" in veterans.use("Bo", "open doors", dice=[chance + 1])


@pytest.mark.parametrize(("face", "has"), [(90, ["invisible"]), (91, [])])
def test_a_misread_scroll_is_spent_and_casts_nothing(face, has):
    fight = ann_against("Orc")
    fight.join("Tam", class_name="thief", level=10, hp=20)
    fight.do(AddGear("scroll of invisibility", "Tam"))
    fight.use("Tam", "scroll of invisibility", "Tam", dice=[face])
    assert (fight.has("Tam"), fight["Tam"].gear) == (has, ())


def test_two_blows_offer_to_break_a_circle_once(veterans):
    veterans.add("Zombie", hp=50)
    veterans.give("Bo", "circle against undead")
    veterans.give("Bo", "hasted")
    said = veterans.attack("Bo", "Zombie", dice=[2, 3])
    assert len(said.events(ev.Attacked)) == 2
    assert [offer.label for offer in said.events(ev.Offered)] == ["Break the circle, if it barred"]


def test_a_potion_is_not_said_to_wear_off_as_its_drinker_leaves(veterans):
    veterans.own("Bo", "potion of speed")
    veterans.use("Bo", "potion of speed", dice=[1])
    said = veterans.remove("Bo")
    assert "worn off" not in said and "no longer" not in said


@pytest.mark.parametrize(
    ("potion", "ends"),
    [
        ("speed", "is no longer Hasted"),
        ("levitation", "is no longer Levitating"),
        ("treasure finding", "no longer has Treasure Finding"),
        ("delusion", "no longer has Treasure Finding"),
    ],
)
def test_the_end_of_a_potion_names_what_it_did(veterans, potion, ends):
    veterans.own("Bo", f"potion of {potion}")
    veterans.use("Bo", f"potion of {potion}", dice=[1])
    said = veterans.tick("8 turns")
    assert "The potion has worn off" in said and ends in said
    assert "Potion at Work" not in said.referees_text


def test_the_dead_share_no_ring(veterans):
    veterans.order("Cleo, Bo; Mab")
    veterans.own("Bo", "ring of shared protection", ready=True)
    veterans.use("Bo", "ring of shared protection")
    assert veterans.has("Cleo") == ["guarded by a ring"]
    veterans.give("Bo", "dead")
    assert veterans.has("Cleo") == []
    veterans.place("Mab", veterans["Bo"].place)
    assert veterans.has("Mab") == []
    veterans.lift("Bo", "dead")
    assert veterans.has("Cleo") == ["guarded by a ring"]


def test_a_thief_can_reroll_a_scroll_that_went_wrong():
    fight = ann_against("Orc")
    fight.join("Tam", class_name="thief", level=10, hp=20)
    fight.do(AddGear("scroll of invisibility", "Tam"))
    said = fight.use("Tam", "scroll of invisibility", "Tam", by="Tam", dice=[95])
    assert "Rerolled" in fight.reroll(said, by="Tam", dice=[5])
    assert fight.has("Tam") == ["invisible"]


def test_an_unknown_potion_of_heroism_tells_an_elf_nothing():
    table, look, _ = finding("potion of heroism", class_name="elf")
    said = table.use("Ann", look, dice=Seeded(1))
    assert "Nothing seems to happen" in said and "fighter" not in said


def test_one_who_turns_to_gas_slips_from_a_stirge():
    table, look, _ = finding("potion of gaseous form")
    table.add("Stirge", hp=4)
    table.attack("Stirge", "Ann", dice=[19, 1])
    assert "attached" in table.has("Stirge")
    table.use("Ann", look, dice=Seeded(1))
    table.tick("1 round")
    assert table["Ann"].hp == 29
    assert "attached" not in table.has("Stirge")


@pytest.mark.parametrize(("in_sight", "shown"), [(0, False), (1, False), (2, True)])
def test_a_staffs_count_of_targets_is_shown_only_if_those_in_sight_call_for_it(in_sight, shown):
    table, look, _ = finding("staff of commanding", "cleric")
    table.reveal(look)
    table.add("Boar", 2, hp=5, hidden=True)
    for _ in range(in_sight):
        table.add("Wolf", hp=5)
    said = table.use("Ann", "Command animals", "foes", dice=[1])
    assert ("Targets" in said) == shown and "Targets" in said.referees_text
    assert ("is Controlled" in said) == bool(in_sight)
