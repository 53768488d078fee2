"""/loot, Loot and Divide."""

from random import Random

import pytest
from msgspec.structs import replace

from bot.engine.actions.characters.party import ShowParty
from bot.engine.actions.gear.add import AddGear
from bot.engine.actions.gear.give import GiveGear
from bot.engine.actions.gear.take import Take
from bot.engine.mechanics.treasure.division import dealt
from bot.engine.parsing.gear.money import worth_of
from bot.engine.refusal import Question, Refusal
from tests.engine.treasure.rig import Table
from tests.support.fight import Seeded


def things(holding):
    return sorted((stack.name, stack.count, stack.value // 100) for stack in holding.gear)


def test_a_list_is_added_as_it_is():
    table = Table("Ann")
    said = table.loot("1,200 gp, gem 100 gp, 6 torches", dice=[])
    assert table.chest.coins == {"gp": 1200}
    assert things(table.chest) == [("gem", 1, 100), ("torch", 6, 0)]
    assert said.buttons == ["Divide"] and not table.private


@pytest.mark.parametrize(
    "typed", ["type S", "S", "tt s", "Treasure Type: S", "2d4 gp", "2d4gp.", "- type S"]
)
def test_a_type_or_dice_are_rolled(typed):
    table = Table("Ann")
    table.loot(typed, dice=[3, 4])
    assert table.chest.coins == {"gp": 7}


def test_undoing_a_roll_that_found_nothing_leaves_the_find_before_it():
    table = Table("Ann")
    table.loot("10 gp")
    assert "No treasure is found" in table.loot("50%: 9 cp", dice=[51])
    table.undo()
    assert table.chest.coins == {"gp": 10}


def test_a_list_can_mix_things_types_and_dice():
    table = Table("Ann")
    table.loot("rope and 1d6 × 1,000 sp; type T x2, 2 gems, 50%: 9 cp", dice=[2, 1, 4, 1, 20, 51])
    assert table.chest.coins == {"sp": 2000, "pp": 5}
    assert things(table.chest) == [("gem", 1, 10), ("gem", 1, 1000), ("rope", 1, 0)]


@pytest.mark.parametrize(
    ("typed", "why"),
    [("type Z", "no treasure"), (" ", "empty"), ("99999 magic items", "Roll less"),
     ("foes", "No beaten")],
)  # fmt: skip
def test_what_cannot_be_looted_is_refused(typed, why):
    with pytest.raises(Refusal, match=why):
        Table("Ann").loot(typed)


def test_only_the_referee_hands_out_and_divides():
    table = Table("Ann")
    table.loot("5 gp")
    for deed in (lambda: table.loot("5 gp", by="Ann"), lambda: table.divide(by="Ann")):
        with pytest.raises(Refusal, match="Only the referee"):
            deed()


def test_each_goblin_has_a_purse_and_the_hoard_stays_in_the_lair():
    table = Table("Ann")
    table.slay("Goblin", 2)
    said = table.loot("foes", dice=[1, 2, 3, 4])
    assert table.chest.coins == {"ep": 10}
    assert "/loot lair" in said.referees_text and "lair" not in said
    with pytest.raises(Refusal, match="No beaten foe"):
        table.press_loot(by="Ann")
    table.loot("lair", dice=[20, 3, 99, 99, 99, 99, 99])
    assert table.chest.coins == {"ep": 10, "cp": 3000}


def test_a_captive_has_a_lair_only_in_the_encounter_that_beat_it():
    table = Table("Ann")
    table.add("Goblin", hp=4)
    table.give("Goblin", "surrendered")
    table.edit("Goblin", side="party")
    table.loot("lair", dice=[20, 3, 99, 99, 99, 99, 99])
    table.end()
    table.start(party=True)
    with pytest.raises(Refusal, match="No monster of this encounter keeps a hoard"):
        table.loot("lair")


def test_the_beaten_can_be_searched_after_the_end():
    table = Table("Ann")
    table.slay("Goblin")
    table.end()
    table.xp(5)
    table.loot("foes", dice=[1, 2])
    assert table.chest.coins == {"ep": 3}
    with pytest.raises(Refusal, match="No experience is owed"):
        table.xp("foes")


def test_a_group_has_one_purse_however_it_is_searched():
    table = Table("Ann")
    table.add("Acolyte", 3, hp=1)
    table.damage("Acolyte 1-2", 5)
    table.loot("foes", dice=[10, 50, 99, 99, 99, 99, 99])
    table.damage("Acolyte 3", 5)
    table.loot("foes", dice=[])
    assert table.chest.coins == {"cp": 50}


def test_one_who_ran_is_not_searched_but_one_who_was_cleared_away_is():
    table = Table("Ann")
    table.add("Goblin", 2, hp=1)
    table.damage("Goblin 1", 5)
    table.give("Goblin 2", "fleeing")
    table.remove("Goblins")
    table.loot("foes", dice=[6, 6])
    assert table.chest.coins == {"ep": 12}
    with pytest.raises(Refusal, match="No beaten foe"):
        table.loot("foes")


@pytest.mark.parametrize("label", ["TT", "Treasure Type:"])
def test_a_pasted_monster_knows_its_treasure(label):
    table = Table("Ann")
    table.paste(f"Mire Imp: AC 7 [12], HD 1 (4hp), Att 1 × bite (1d6), ML 8, {label} S (B)")
    table.damage("Mire Imp", 9)
    table.loot("foes", dice=[2, 2])
    assert table.chest.coins == {"gp": 4}


def test_loot_is_offered_only_at_a_table_that_keeps_things():
    table = Table("Ann")
    assert "Loot" not in table.slay("Goblin").buttons
    table.loot("5 gp")
    table.divide()
    assert "Loot" in table.slay("Kobold").buttons


def test_a_fallen_character_is_looted_and_earns_nothing_twice():
    table = Table("Ann", "Bo")
    table.loot("100 gp")
    table.divide()
    assert "Loot" in table.damage("Ann", 20).buttons
    with pytest.raises(Question, match="not dead"):
        table.press_loot("Ann", by="Bo")
    table.give("Ann", "dead")
    table.press_loot("Ann", by="Bo")
    table.divide()
    assert (table["Ann"].coins, table["Bo"].coins, table["Bo"].xp) == ({}, {"gp": 100}, 50)


def test_one_who_is_up_again_is_not_looted():
    table = Table("Ann", "Bo")
    table.loot("100 gp")
    table.divide()
    table.damage("Ann", 20)
    table.heal("Ann", 2)
    with pytest.raises(Refusal, match="up again"):
        table.press_loot("Ann", by="Bo")


def test_a_horse_that_a_player_runs_has_no_share_of_coins_or_experience():
    table = Table("Ann", "Bo")
    table.add("War Horse", seat=table["Ann"].seat, hp=9)
    table.add("Neanderthal", seat=table["Bo"].seat, hp=9)
    table.loot("300 gp")
    table.divide()
    names = "Ann", "Bo", "Neanderthal", "War Horse"
    assert table["War Horse"].seat == table["Ann"].seat
    assert [table[name].coins.get("gp") for name in names] == [120, 120, 60, None]
    assert [table[name].xp for name in names] == [100, 100, 50, 0]


def test_a_monster_that_is_given_to_a_player_has_a_retainers_share():
    table = Table("Ann")
    table.add("Bandit", hp=3)
    was = table["Bandit"].sheet
    table.edit("Bandit", side="party", seat=table["Ann"].seat)
    table.loot("300 gp")
    table.divide()
    assert [table[name].coins["gp"] for name in ("Ann", "Bandit")] == [200, 100]
    assert table["Bandit"].sheet == replace(was, traits=(*was.traits, "retainer"))
    assert table["Bandit"].hp == 3


def test_a_character_who_changes_players_keeps_a_full_share():
    table = Table("Ann", "Bo")
    table.edit("Bo", seat=table["Ann"].seat)
    table.loot("300 gp")
    table.divide()
    assert [table[name].coins["gp"] for name in ("Ann", "Bo")] == [150, 150]


def test_one_who_is_given_to_the_player_of_a_dead_character_has_a_full_share():
    table = Table("Ann", "Bo")
    table.give("Bo", "dead")
    table.add("Cy", hp=4, seat=table["Bo"].seat)
    table.loot("300 gp")
    table.divide()
    assert [table[name].coins["gp"] for name in ("Ann", "Cy")] == [150, 150]


def test_divide_gives_a_retainer_half_and_leaves_the_things():
    table = Table("Ann", "Bo")
    table.join("Hob", by="Ann", hp=4, numbers="loyalty 7")
    table.add("Mule", side="party", hp=9)
    table.loot("900 gp, gem 100 gp, rope")
    table.divide()
    names = "Ann", "Bo", "Hob", "Mule"
    assert [table[name].coins.get("gp") for name in names] == [400, 400, 200, None]
    assert [table[name].xp for name in names] == [333, 333, 166, 0]
    assert (things(table.chest), table.chest.coins) == ([("rope", 1, 0)], {})
    with pytest.raises(Refusal, match="no coins"):
        table.divide()
    table.undo()
    assert (table["Ann"].coins, table["Ann"].xp, table.chest.coins) == ({}, 0, {"gp": 900})


def test_dealing_keeps_every_coin_and_is_fair_to_within_one():
    random, book = Random(1), Table().book
    for _ in range(200):
        coins = {key: random.choice((0, 1, 7, random.randrange(9999))) for key in book.coins}
        weights = {id: random.choice((50, 100)) for id in range(random.randint(1, 9))}
        purses = dealt(book, coins, weights)
        assert {key: sum(p.get(key, 0) for p in purses.values()) for key in coins} == coins
        largest = max((book.coins[key].worth for key in coins if coins[key]), default=1)
        for id, weight in weights.items():
            fair = worth_of(book, coins) * weight / sum(weights.values())
            assert abs(worth_of(book, purses.get(id, {})) - fair) < largest


def test_the_recap_and_the_party_offer_divide_and_it_works_after_the_end():
    table = Table("Ann", "Bo")
    table.loot("601 gp")
    assert "601 gp" in table.look(ShowParty(), by="Ann")
    assert "Divide" in table.end().buttons
    said = table.divide()
    assert "Ann: 301 gp" in said and "Bo: 300 gp" in said
    assert not table.chest


def test_in_a_book_whose_treasure_earns_nothing_it_is_only_divided():
    table = Table("Ann", "Bo", rules="5e")
    table.loot("600 gp, gem 100 gp")
    table.divide()
    assert (table["Ann"].coins, table["Ann"].xp) == ({"gp": 350}, 0)


def test_each_ogre_carries_a_sack():
    table = Table("Ann")
    table.slay("Ogre", 2)
    table.loot("foes", dice=[2, 5])
    assert table.chest.coins == {"gp": 700}


def test_a_character_who_has_fled_still_has_a_share():
    table = Table("Ann", "Bo")
    table.give("Bo", "fled")
    table.loot("100 gp")
    table.divide()
    assert (table["Ann"].xp, table["Bo"].xp) == (50, 50)


def with_a_rich_body():
    table = Table("Ann")
    table.add("Brigand King", hp=1)
    table.do(AddGear("50 gp, gem 100 gp, sword +1", "Brigand King"), dice=Seeded(1))
    table.damage("Brigand King", 9)
    return table


@pytest.mark.parametrize(
    "clear",
    [
        lambda table: table.remove("Brigand King"),
        lambda table: table.explore(dice=Seeded(1)),
        lambda table: table.end(),
    ],
)
def test_what_a_foe_carried_outlasts_its_body(clear):
    table = with_a_rich_body()
    clear(table)
    table.press_loot()
    assert (table.chest.coins, things(table.chest)) == (
        {"gp": 50},
        [("gem", 1, 100), ("sword", 1, 0)],
    )
    with pytest.raises(Refusal, match="No beaten foe"):
        table.press_loot()
    assert "150 XP" in table.divide()


def test_looting_a_dying_friend_lifts_no_curse():
    table = Table("Ann", "Bo")
    table.do(AddGear("sword -1 (worn), rope"), by="Ann")
    table.damage("Ann", 8)
    table.press_loot("Ann", pick="Take", by="Bo")
    assert things(table.chest) == [("rope", 1, 0)]
    table.give("Ann", "dead")
    table.press_loot("Ann", by="Bo")
    assert not table["Ann"].gear


@pytest.mark.parametrize("cleared", [False, True])
def test_what_is_taken_straight_from_a_foe_gives_its_experience(cleared):
    table = with_a_rich_body()
    if cleared:
        table.remove("Brigand King")
    table.do(Take("gem"), by="Ann")
    table.press_loot()
    assert "150 XP" in table.divide()


@pytest.mark.parametrize("cleared", [False, True])
@pytest.mark.parametrize("taken", [0, 20, 60])
def test_coins_that_are_won_back_from_a_foe_give_no_experience(cleared, taken):
    table = Table("Ann")
    table.add("Brigand King", hp=1)
    table.do(AddGear("50 gp", "Brigand King"))
    table.do(AddGear("30 gp", "Ann"))
    table.do(GiveGear("30 gp", "Brigand King", "Ann"))
    table.damage("Brigand King", 9)
    if cleared:
        table.remove("Brigand King")
    if taken:
        table.do(Take(f"{taken} gp"), by="Ann")
    table.press_loot()
    assert "50 XP" in table.divide()
    assert (table["Ann"].xp, table["Ann"].coins) == (50, {"gp": 80})


def test_a_bribe_that_is_kept_takes_nothing_from_another_foes_coins():
    table = with_a_rich_body()
    table.add("Doorman", hp=5)
    table.do(AddGear("30 gp", "Ann"))
    table.do(GiveGear("30 gp", "Doorman", "Ann"))
    table.press_loot()
    assert "150 XP" in table.divide()


def test_foes_in_a_list_is_not_kept_as_a_thing():
    with pytest.raises(Refusal, match="a /loot of its own"):
        Table("Ann").loot("foes, 100 gp")
