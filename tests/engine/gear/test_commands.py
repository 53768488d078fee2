"""/gear add, buy, sell, give, drop and take."""

import pytest

from bot.engine import limits
from bot.engine.actions.characters.join import Join
from bot.engine.actions.places.place import PlaceActors
from bot.engine.actions.treasure.loot import AddLoot
from bot.engine.refusal import Question, Refusal
from tests.support.gear import GearFight, counts
from tests.support.refusals import refused


def test_the_reply_shows_what_was_understood_and_what_was_kept_by_name(camp):
    said = camp.gain("Ann", "Torches (6), tourch, **Old Map**, 30 GP", by="Ann")
    assert "Ann gains 6 torches, tourch, Old Map and 30 gp" in said
    assert "kept by name: tourch and Old Map" in said
    assert "Did you mean torch for “tourch”?" in said
    assert not camp.private


def test_a_thing_kept_by_name_is_one_stack_however_it_is_spelled(camp):
    camp.gain("Ann", "6 Candles")
    camp.gain("Ann", "candle")
    camp.hand("Ann", "2 candles", "Bo")
    assert (camp.owns("Ann"), camp.owns("Bo")) == ({"Candles": 5}, {"Candles": 2})


@pytest.mark.parametrize(
    ("purse", "items", "left"),
    [
        ("30 gp", "sword, 6 torches", {"gp": 19}),
        ("1 gp", "torch", {"sp": 8, "cp": 3}),
        ("1 pp, 3 gp", "dagger", {"pp": 1}),
        ("1 pp", "dagger", {"gp": 2}),
        ("25 sp, 1 ep", "dagger", {}),
        ("40 gp", "mule 30 gp", {"gp": 10}),
        ("40 gp", "2 mules for 30 gp", {"gp": 10}),
        ("10 gp", "sword 8 gp", {"gp": 2}),
    ],
)
def test_a_purchase_is_paid_with_change(camp, purse, items, left):
    camp.gain("Ann", purse)
    camp.buy("Ann", items, by="Ann")
    assert camp["Ann"].coins == left
    assert camp["Ann"].gear


def test_a_purchase_that_cannot_be_made_is_refused_whole(camp):
    camp.gain("Ann", "12 gp")
    with refused("costs 13 gp, and Ann has 12 gp"):
        camp.buy("Ann", "sword, dagger")
    with refused("Did you mean torch"):
        camp.buy("Ann", "dagger, tourch")
    with refused("no price"):
        camp.buy("Ann", "sword +1")
    with pytest.raises(Question, match="for each, or for all"):
        camp.buy("Ann", "3 candles 2 gp")
    assert camp.owns("Ann") == {"gp": 12}


def test_a_sale_fetches_the_things_worth_or_the_price_that_was_typed(camp):
    camp.gain("Ann", "sword, dagger, torch, pearl 50 gp, old boot")
    camp.sell("Ann", "sword, pearl, torch")
    assert camp["Ann"].coins == {"gp": 60, "sp": 1, "cp": 6}
    with refused("no price for old boot"):
        camp.sell("Ann", "boot")
    camp.sell("Ann", "all", price="4")
    assert camp.owns("Ann") == {"gp": 64, "sp": 1, "cp": 6}


def test_giving_makes_change(camp):
    camp.gain("Ann", "2 gp, 3 sp")
    camp.hand("Ann", "5 sp, 1 gp", "Bo", by="Ann")
    assert (camp.owns("Ann"), camp.owns("Bo")) == ({"sp": 8}, {"gp": 1, "sp": 5})
    with refused("Ann has only 8 sp"):
        camp.hand("Ann", "1 gp", "Bo")


@pytest.mark.parametrize(
    ("items", "given"),
    [
        ("torch", {"torch": 1}),
        ("torches", {"torch": 9}),
        ("all my oil", {"oil flask": 3}),
        ("2 rations", {"iron ration": 2}),
        ("gold", {"gp": 7}),
        ("sword +1", {"sword +1": 1}),
        ("map", {"map of the caves": 1}),
    ],
)
def test_things_are_named_as_people_name_them(camp, items, given):
    camp.gain("Ann", "9 torches, 3 oil, iron rations, 7 gp, sword, sword +1, map of the caves")
    camp.hand("Ann", items, "party")
    assert counts(camp.encounter.party.treasure) == given


def test_another_item_is_never_parted_with_unasked(camp):
    camp.gain("Ann", "short sword, 2 torches")
    with pytest.raises(Question):
        camp.sell("Ann", "sword")
    with refused("Did you mean torch"):
        camp.drop("Ann", "tourch")
    with refused("Ann has only 2 torches"):
        camp.drop("Ann", "3 torches")


@pytest.mark.parametrize("typed", ["arrows +1", "+1 arrows", "arrows+1"])
@pytest.mark.parametrize("count", [9, 25])
def test_a_plural_with_a_plus_is_all_of_them(camp, typed, count):
    camp.gain("Ann", f"arrows, {count} arrows +1")
    camp.hand("Ann", typed, "party")
    (given,) = camp.encounter.party.treasure.gear
    assert (given.count, given.plus) == (count, 1)


@pytest.mark.parametrize("typed", ["arrows +1", "2 arrows +1", "bolts +1", "bolt +1"])
def test_a_missile_with_a_plus_is_no_other_missile(camp, typed):
    camp.gain("Ann", "arrows, 30 bolts, 3 bolts +2")
    with refused("Ann has no"):
        camp.sell("Ann", typed, price="50")


def test_a_player_changes_only_their_own_gear(camp):
    camp.gain("Bo", "sword, 9 gp")
    for deed in (camp.gain, camp.buy, camp.sell, camp.drop, camp.take, camp.ready):
        with refused("not your character"):
            deed("Bo", "sword", by="Ann")
    with refused("not your character"):
        camp.hand("Bo", "sword", "Ann", by="Ann")
    with refused("no “sword”"):
        camp.take("Ann", "sword", by="Ann")


def test_what_a_monster_carries_is_secret_until_it_falls(fray):
    assert fray.gain("Orc", "brass key, 9 gp").text == ""
    assert fray.private
    with refused("no “brass key”"):
        fray.take("Bo", "brass key", by="Bo")
    assert "brass key" not in fray.show("Orc", by="Bo")
    fray.damage("Orc", 90)
    assert "Bo takes brass key and 9 gp from Orc" in fray.take("Bo", "all", by="Bo")
    assert (fray.owns("Orc"), fray.owns("Bo")) == ({}, {"brass key": 1, "gp": 9})


def test_taking_all_asks_from_where(fray):
    fray.drop("Ann", "torches")
    fray.hand("Ann", "10 gp", "party")
    fray.take("Bo", "all", pick="The party")
    assert (fray.owns("Bo"), fray.ground) == ({"gp": 10}, {"torch": 6})


def test_handing_over_and_picking_up_need_reach(fray):
    fray.do(PlaceActors("Ann", "0"))
    fray.do(PlaceActors("Bo", "-90"))
    fray.drop("Ann", "torch")
    with refused("out of reach"):
        fray.take("Bo", "torch")
    with refused("cannot hand that over"):
        fray.hand("Ann", "dagger", "Bo")


def test_gear_changes_between_encounters_and_lasts(fray):
    fray.end()
    fray.buy("Ann", "rope", by="Ann")
    fray.hand("Ann", "rope, 4 gp", "Bo", by="Ann")
    fray.start(party=True)
    assert (fray.owns("Bo"), fray["Ann"].coins) == ({"rope": 1, "gp": 4}, {"gp": 25})


def test_the_limits_refuse_and_change_nothing(camp):
    camp.gain("Ann", f"{limits.STACK} torches, {limits.COINS} gp")
    camp.gain("Bo", ", ".join(f"bead no{n}" for n in range(limits.STACKS)))
    for name, items in (("Ann", "torch"), ("Ann", "1 gp"), ("Bo", "rope")):
        with refused("the most"):
            camp.gain(name, items)


def test_a_house_rules_file_adds_items_and_changes_prices():
    fight = GearFight(
        house="""name = "ours"\nextends = "ose"
        weapons.flail = { damage = "1d8" }
        items.sword = { price = "25 gp" }
        items.helmet = { price = "10 gp", worn = "head", armour = 1 }
        items.salve = { price = "1 gp", consumed = true, abilities = [
            { steps = [{ do = "heal", amount = 3 }] } ] }""".replace("[\n", "[")
    )
    fight.join("Ann", class_name="fighter", level=1, hp="10/20")
    fight.gain("Ann", "40 gp, flail")
    fight.buy("Ann", "sword, helmet, 2 salves")
    fight.use("Ann", "salve")
    assert fight.owns("Ann") == {"gp": 3, "flail": 1, "sword": 1, "helmet": 1, "salve": 1}
    assert (fight["Ann"].sheet.ac, fight["Ann"].hp) == (11, 13)


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ('items.lute = { price = "cheap" }', "items.lute.price"),
        ('items.lute = { weapon = "loot" }', "items.lute.weapon"),
        ("items.lute = { hands = 3 }", "items.lute.hands"),
        ("items.lute = { wieght = 3 }", "items.lute"),
        ('items.lute = { name = "harp" }', "items.lute"),
        ('items.lute = { aliases = ["sword"] }', "already means sword"),
        ('items.lute = { unguarded = ["feeling"] }', "items.lute.unguarded"),
        ('items.lute = { effects = [{ does = "advantage", when = ["atack"] }] }', "items.lute"),
        ("coins.cp = { change = false }", "coins"),
        ('load = { encumbrance = "detailed", detailed = [] }', "load"),
    ],
)
def test_a_faulty_item_is_refused_with_its_place(line, why):
    with refused(why):
        GearFight(house=f'name = "ours"\nextends = "ose"\n{line}')


@pytest.mark.parametrize(
    ("pick", "things", "ac"),
    [
        ("Add", {"chainmail": 1, "gp": 9, "mace": 1}, 14),
        ("Replace", {"mace": 1}, 10),
        ("Keep", {"chainmail": 1, "gp": 9}, 14),
    ],
)
def test_gear_that_is_typed_again_in_join_is_never_doubled_or_lost_unasked(camp, pick, things, ac):
    for _ in range(2):
        camp.do(Join("Ann", gear="chain mail, 9 gp"), by="Ann")
    with pytest.raises(Question):
        camp.do(Join("Ann", gear="mace"), by="Ann")
    camp.do(Join("Ann", gear="mace"), by="Ann", pick=pick)
    assert (camp.owns("Ann"), camp["Ann"].sheet.ac) == (things, ac)


@pytest.mark.parametrize("typed", ["sword 0gp", "sword for 0 gp", "0 gp sword"])
def test_a_price_of_nothing_is_not_the_books_price(camp, typed):
    camp.gain("Ann", "10 gp")
    camp.buy("Ann", typed)
    assert camp.owns("Ann") == {"gp": 10, "sword": 1}


def test_coins_that_are_dropped_are_never_changed_from_others(explorers):
    explorers.gain("Ann", "100 gp")
    with pytest.raises(Refusal, match="Ann has only 100 gp"):
        explorers.drop("Ann", "8000 cp")
    explorers.do(AddLoot("8000 cp, 5 gp"))
    with pytest.raises(Question, match="Ann has only 100 gp"):
        explorers.drop("Ann", "8000 cp")
    explorers.drop("Ann", "8000 cp", pick="Drop it")
    assert (explorers["Ann"].coins, explorers.encounter.party.treasure.coins) == (
        {"gp": 100},
        {"gp": 5},
    )
    assert [pile.things.coins for pile in explorers.encounter.ground] == [{"cp": 8000}]


def test_a_thing_whose_name_is_a_plural_is_one_of_them(camp):
    camp.gain("Ann", "2 sets of thieves' tools")
    camp.hand("Ann", "thieves' tools", "Bo")
    assert camp.owns("Ann") == camp.owns("Bo") == {"thieves' tools": 1}


def test_using_several_says_that_one_was_used(camp):
    camp.gain("Ann", "7 rations")
    assert "That used one Standard ration" in camp.use("Ann", "2 rations").referees_text


@pytest.mark.parametrize(
    ("items", "given"),
    [("bow and shield", {"long bow": 1, "shield": 1}), ("my armor", {"chainmail": 1})],
)
def test_things_are_named_as_people_speak_of_them(camp, items, given):
    camp.gain("Ann", "long bow, shield, chainmail")
    camp.hand("Ann", items, "Bo")
    assert camp.owns("Bo") == given


def test_none_for_gear_is_no_thing():
    fight = GearFight()
    fight.do(Join("Ann", gear="None."), by=2)
    assert fight.owns("Ann") == {}


def test_a_referee_who_names_nobody_drops_from_the_treasure(explorers):
    explorers.gain("Ann", "7000 cp")
    explorers.do(AddLoot("8000 cp"))
    assert "party's treasure" in explorers.drop(None, "7000 cp")
    assert explorers.encounter.party.treasure.coins == {"cp": 1000}
    assert explorers["Ann"].coins == explorers.ground == {"cp": 7000}


def test_a_referee_who_names_nobody_can_drop_all_of_the_treasure(explorers):
    explorers.gain("Ann", "5 gp")
    explorers.do(AddLoot("8000 cp"))
    with pytest.raises(Refusal, match="The party's treasure has only 8,000 cp"):
        explorers.drop(None, "9000 cp")
    explorers.drop(None, "all")
    assert (explorers["Ann"].coins, explorers.ground) == ({"gp": 5}, {"cp": 8000})
