"""Lists of things and coins, as people write them."""

from contextlib import suppress
from random import Random

import pytest

from bot.engine import limits
from bot.engine.books.loader import shipped_book, shipped_books
from bot.engine.model.holdings import Holding, Stack, together
from bot.engine.parsing.gear.lists import near_misses, read_list
from bot.engine.parsing.gear.wording import holding_texts
from bot.engine.refusal import Refusal
from tests.support.gear import counts

OSE = shipped_book("ose")
KIT = {"sword": 1, "shield": 1, "torch": 6, "gp": 1200}


def read_holding(book, typed):
    return together(entry.things for entry in read_list(book, typed))


def read(text):
    return counts(read_holding(OSE, text))


@pytest.mark.parametrize(
    ("text", "name", "count"),
    [
        ("4 Flasks oil", "oil flask", 4),
        ("Oil flask x4 (in pack)", "oil flask", 4),
        ("oil ×3", "oil flask", 3),
        ("Oil, 2 flasks", "oil flask", 2),
        ("Case of 30 Quarrels", "crossbow bolt", 30),
        ("case with 12 bolts", "crossbow bolt", 12),
        ("2 quivers of arrows", "arrow", 40),
        ("arrows", "arrow", 20),
        ("arrow", "arrow", 1),
        ("1 Week Iron Rations", "iron ration", 7),
        ("Rations (iron, 3 days)", "iron ration", 3),
        ("rations, 2 weeks", "standard ration", 14),
        ("Leather Armor", "leather armour", 1),
        ("CHAIN MAIL", "chainmail", 1),
        ("Plate mail (AC 3 [16])", "plate mail", 1),
        ("10' Pole", "pole", 1),
        ("100’ of rope", "rope", 2),
        ("torches (6) x2", "torch", 12),
        ("torches: 5", "torch", 5),
        ("a dozen spikes", "iron spike", 12),
        ("two daggers", "dagger", 2),
        ("Dagger (1d4) x2", "dagger", 2),
        ("dagger (silver)", "silver dagger", 1),
        ("2-handed sword", "two-handed sword", 1),
        ("Longsword", "sword", 1),
        ("+1 sword", "sword +1", 1),
        ("10 arrows +1", "arrow +1", 10),
        ("Stakes (3) and mallet", "stakes and mallet", 1),
        ("flint and steel", "tinder box", 1),
        ("Thieves’ Tools", "thieves' tools", 1),
        ("oil lantern", "lantern", 1),
        ("lantern oil", "oil flask", 1),
        ("1,200 gp", "gp", 1200),
        ("30GP", "gp", 30),
        ("gold: 30", "gp", 30),
        ("20 silver pieces", "sp", 20),
    ],
)
def test_an_entry_is_the_books_item(text, name, count):
    assert read(text) == {name: count}


@pytest.mark.parametrize(
    "text",
    [
        "sword, shield, 6 torches, 1,200 gp",
        "sword,shield,torches (6),1200gp,",
        "Sword\r\nShield\r\n\r\nTorch x6\r\n1,200 GP\r\n",
        "- sword\n- shield\n- 6 torches\n- 1,200 gp",
        "- sword - shield - 6 torches - 1,200 gp",
        "1. sword 2. shield 3. 6 torches 4. 1,200 gp",
        "• sword • shield • 6 torches • 1,200 gp",
        "sword and shield; 6 torches / 1,200 gp",
        "a sword, a shield, six torches and 1,200 gold.",
        "**Weapons:** sword, shield. Gear: 6 torches. Money: 1,200 gp",
        "Sword Shield 6 Torches 1,200 gp",
        "sword 10 gp, shield (10gp), 6 torches 1 gp, 1,200 gp",
        "\ufeffsword,\u00a0shield, 6\u00a0torches, 1,200\u00a0gp, 0 sp",
    ],
)
def test_every_layout_reads_alike(text):
    assert read_holding(OSE, text) == read_holding(OSE, "sword, shield, torch x6, 1200 gp")
    assert read(text) == KIT


@pytest.mark.parametrize(
    ("text", "things"),
    [
        ("crossbow and bolts", {"crossbow": 1, "crossbow bolt": 30}),
        ("Sling (12 stones)", {"sling": 1, "sling stone": 12}),
        ("long bow w/ 9 arrows", {"long bow": 1, "arrow": 9}),
        ("lantern (oil)", {"lantern": 1, "oil flask": 1}),
        ("backpack (rope, chalk, 2 torches)", {"backpack": 1, "rope": 1, "chalk": 1, "torch": 2}),
        ("backpack (leather)", {"backpack": 1}),
        ("sword & helmet", {"sword": 1, "helmet": 1}),
        ("pouch of 30 gp", {"pouch": 1, "gp": 30}),
        ("3 gold 5 silver", {"gp": 3, "sp": 5}),
    ],
)
def test_one_entry_may_hold_several_things(text, things):
    assert read(text) == things


@pytest.mark.parametrize(
    "text",
    [
        "tourch",
        "chainmale",
        "silver mirror",
        "silk rope",
        "30' rope",
        "light crossbow",
        "leather boots",
        "studded leather",
        "chain (10')",
        "black and silver dagger",
        "sword of Kas",
        "wine glass",
        "mortar and pestle",
        "@everyone",
    ],
)
def test_a_near_miss_is_kept_by_its_name(text):
    (entry,) = read_list(OSE, text)
    assert (entry.known, entry.things.gear) == (False, (Stack(text, 1),))


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("tourch", ["torch"]),
        ("arows", ["arrow"]),
        ("light crossbow", ["crossbow"]),
        ("bedroll", []),
        ("torch", []),
    ],
)
def test_what_a_near_miss_may_be_is_named(text, meant):
    assert near_misses(OSE, read_list(OSE, text)[0]) == meant


@pytest.mark.parametrize(
    "text", ["3 pearls (50 gp each)", "3 50gp pearls", "3 pearls @ 50 gp", "3 pearls for 150 gp"]
)
def test_a_price_is_what_each_is_worth(text):
    assert read_holding(OSE, text).gear == (Stack("pearl", 3, value=5000),)


@pytest.mark.parametrize(
    ("text", "why"),
    [
        (" , ,", "empty"),
        ("-3 torches", "whole number"),
        ("1.5 gp", "whole number"),
        ("3d6 gp", "Roll the dice"),
        ("2k gp", "not a sum"),
        ("12", "only a number"),
        ("(in pack)", "blank"),
        ("Sword Shield Bedroll 6 torches Rope", "commas"),
        (f"{limits.STACK + 1} torches", "too many"),
        (f"{limits.COINS + 1} gp", "too many"),
        ("9" * 140 + " gp", "too many"),
        ("x" * (limits.NAME + 1), "at most"),
        ("rope," * (limits.STACKS + 1), "at most"),
        ("x" * (limits.LIST_TEXT + 1), "at most"),
    ],
    ids=lambda value: value[:20],
)
def test_what_cannot_be_read_is_refused_with_the_cause(text, why):
    with pytest.raises(Refusal, match=why):
        read_list(OSE, text)


@pytest.mark.parametrize("name", shipped_books())
def test_every_item_reads_back_as_the_bot_words_it(name):
    book = shipped_book(name)
    for item in book.items.values():
        for things in (Holding((Stack(item.name, count, plus=item.plus),)) for count in (1, 3)):
            (text,) = holding_texts(book, things, article=True)
            assert counts(read_holding(book, text)) == counts(things), text


def test_any_jumble_is_read_or_refused():
    parts = "sword|arrows|oil|gp|3|0|x2|+1|1d6|50'|(|)|[|]|,|-|and|with|of|all|each|for|:|\n|\u200b"
    random, read_whole = Random(1), 0
    for _ in range(600):
        words = random.choices(parts.split("|"), k=random.randint(1, 6))
        with suppress(Refusal):
            things = read_holding(OSE, random.choice(["", " "]).join(words))
            assert all(holding_texts(OSE, things, article=True))
            read_whole += 1
    assert read_whole > 200


@pytest.mark.parametrize(
    ("text", "things"),
    [
        ("Large sack (200 sp)", {"large sack": 1, "sp": 200}),
        ("Small sack (20 gp, 5 sp)", {"small sack": 1, "gp": 20, "sp": 5}),
        ("Pouch (35 gp)", {"Pouch": 1, "gp": 35}),
        ("Pouch: 35 gp", {"Pouch": 1, "gp": 35}),
        ("sword, Purse: 12 gp, 3 sp", {"sword": 1, "gp": 12, "sp": 3}),
        ("Backpack: 6 torches, rope", {"backpack": 1, "torch": 6, "rope": 1}),
        ("Backpack containing: 6 torches", {"backpack": 1, "torch": 6}),
        ("Backpack (rope)", {"backpack": 1, "rope": 1}),
        ("Backpack (rope, bedroll, 9 gp)", {"backpack": 1, "rope": 1, "bedroll": 1, "gp": 9}),
        ("Pack: rope 50'", {"Pack": 1, "rope": 1}),
        ("Lantern w/ 3 flasks of oil", {"lantern": 1, "oil flask": 3}),
        ("Backpack (5 gp)", {"backpack": 1}),
        ("Backpack (patched)", {"backpack": 1}),
        ("silk purse (worth 30 gp)", {"silk purse": 1}),
        ("ruby: 50 gp", {"ruby": 1}),
    ],
)
def test_what_is_in_a_container_is_counted(text, things):
    entries = read_list(shipped_book("ose"), text)
    assert counts(together(entry.things for entry in entries)) == things


def test_in_a_purchase_a_containers_sum_is_its_price():
    (entry,) = read_list(shipped_book("ose"), "pouch (2 gp)", priced=True)
    assert entry.price == 200


@pytest.mark.parametrize(("typed", "meant"), [("swrod", "sword"), ("mcae", "mace")])
def test_two_swapped_letters_are_a_near_miss(typed, meant):
    book = shipped_book("ose")
    assert near_misses(book, read_list(book, typed)[0]) == [meant]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("sword + 1", {"sword +1": 1}),
        ("sword plus 1, rope", {"sword +1": 1, "rope": 1}),
        ("long bow + 20 arrows", {"long bow": 1, "arrow": 20}),
        ("+5 gp", {"gp": 5}),
        ("five gold", {"gp": 5}),
        ("5 more arrows, another torch", {"arrow": 5, "torch": 1}),
        ("Armour: none, rope", {"rope": 1}),
    ],
)
def test_a_list_as_a_phone_spaces_and_words_it(typed, meant):
    assert read(typed) == meant


@pytest.mark.parametrize("typed", ["600 gp each", "minus 5 gp", "torches +2", "none"])
def test_words_about_an_amount_make_no_thing(typed):
    with pytest.raises(Refusal):
        read(typed)


@pytest.mark.parametrize(
    ("text", "stacks"),
    [
        ("canteen, .38 revolver 1d10", [("canteen", 1), (".38 revolver", 1)]),
        ("2 flares, 5.56 rifle 1d12", [("flares", 2), ("5.56 rifle", 1)]),
        (".38 revolver", [(".38 revolver", 1)]),
        ("2 .38 revolvers", [(".38 revolvers", 2)]),
        ("7.62 rounds (30)", [("7.62 rounds", 30)]),
        ("9 mm pistol", [("9 mm pistol", 1)]),
        ("20 9 mm rounds", [("9 mm rounds", 20)]),
        ("12 gauge shotgun 2d6", [("12 gauge shotgun", 1)]),
        ("50 cal rifle 2d8", [("50 cal rifle", 1)]),
        ("2 gauges", [("gauges", 2)]),
    ],
)
def test_a_calibre_is_part_of_a_name(text, stacks):
    gear = read_holding(shipped_book("striker"), text).gear
    assert [(stack.name, stack.count) for stack in gear] == stacks


@pytest.mark.parametrize("text", [".50 gp", "5.50 gold", "rope, 1.5 rifle 1d8"])
def test_a_fraction_that_is_no_calibre_is_refused(text):
    with pytest.raises(Refusal, match="cannot be counted"):
        read_list(shipped_book("striker"), text)
