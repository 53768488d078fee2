import pytest

from bot.engine.dice import parse_damage
from bot.engine.model.events import Attacked
from bot.engine.parsing.amounts import read_amount, read_damage_type, read_each_round, typed_as
from bot.engine.refusal import Refusal
from bot.engine.text import fold
from tests.support.fight import Fight, ann_against


class Highest:
    def roll(self, sides):
        return sides


class Twos:
    def roll(self, sides):
        return 2


@pytest.mark.parametrize(
    ("typed", "text", "by_type"),
    [
        ("1d6+3", "1d6+3", {"": 5}),
        ("0", "0", {"": 0}),
        ("1d8 slashing + 2d6 cold", "1d8[slashing]+2d6[cold]", {"slashing": 2, "cold": 4}),
        ("1d8 slashing plus 2d6 cold", "1d8[slashing]+2d6[cold]", {"slashing": 2, "cold": 4}),
        ("3d6 fire + 3", "3d6[fire]+3[fire]", {"fire": 9}),
        ("3d6 fire-1", "3d6[fire]-1[fire]", {"fire": 5}),
        ("1d6+3 [fire]", "1d6[fire]+3[fire]", {"fire": 5}),
        ("3 + 1d6 fire", "3[fire]+1d6[fire]", {"fire": 5}),
        ("8 fire damage", "8[fire]", {"fire": 8}),
        ("8 points of Fire damage", "8[fire]", {"fire": 8}),
        ("8 damage", "8", {"": 8}),
        ("8 hit points", "8", {"": 8}),
        ("1d8 + 1d6 fire", "1d8+1d6[fire]", {"": 2, "fire": 2}),
        ("1d6 fire + 1d8", "1d6[fire]+1d8", {"": 2, "fire": 2}),
        ("1d8 + 2d6 fire + 3", "1d8+2d6[fire]+3[fire]", {"": 2, "fire": 7}),
        ("1d8 + 3 + 2d6 fire", "1d8+3+2d6[fire]", {"": 5, "fire": 4}),
        ("1d8 axe + 1 + 3 fire", "1d8[axe]+1[axe]+3[fire]", {"axe": 3, "fire": 3}),
        ("3 fire + 1d8", "3[fire]+1d8", {"": 2, "fire": 3}),
        ("(1d8 + 1d6) fire", "(1d8+1d6)[fire]", {"fire": 4}),
        ("(1d8 + 1d6 fire) axe", "(1d8+1d6[fire])[axe]", {"axe": 2, "fire": 2}),
        ("(3d6 fire + 2)/2", "(3d6[fire]+2[fire])/2", {"fire": 4}),
        ("1d6 fire x 10 + 1", "1d6[fire]*10+1[fire]", {"fire": 21}),
        ("1d8 magical fire", "1d8[magic fire]", {"magic fire": 2}),
        ("1d8 searing fire", "1d8[fire]", {"fire": 2}),
        ("1d10 Fire Bolt", "1d10[fire]", {"fire": 2}),
        ("1d8 [magic fire]", "1d8[magic fire]", {"magic fire": 2}),
        ("1d8[Fire damage]", "1d8[fire]", {"fire": 2}),
        ("1d8 cold iron", "1d8[cold iron]", {"cold iron": 2}),
        ("1d6 sword", "1d6[sword]", {"sword": 2}),
        ("2d6 (fire)", "2d6[fire]", {"fire": 4}),
        ("2d6 Électricité", "2d6[electricite]", {"electricite": 4}),
    ],
)
def test_a_type_covers_its_own_dice_and_their_modifier(typed, text, by_type):
    formula = parse_damage(typed)

    assert (formula.text, formula.label) == (text, "")
    assert dict(formula.roll(Twos()).by_type) == by_type
    assert parse_damage(text) == formula


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("2d6 fire and cold", r"1d6 fire \+ 1d6 cold"),
        ("2d6 fire/cold", "its own amount"),
        ("2d6[fire] cold", "one type"),
        ("1d6 fire * 2 cold", "one type"),
        ("1d8 slashing, 2d6 cold", "Join dice"),
        ("1d6 fire for 3 rounds", "does not fit"),
        ("1d6 + poison", "does not fit"),
        ("8d6 fire, half", "8d6/2"),
        ("1d6 @everyone", "not a damage type"),
        ("1d6 " + "a" * 61, "60 characters"),
        ("1d4-5", "negative"),
    ],
)
def test_damage_that_is_not_clear_is_refused(typed, cause):
    with pytest.raises(Refusal, match=cause):
        read_amount(typed)


@pytest.mark.parametrize("name", ["Dragon’s Breath", "Straße", "огонь", "आगी", "ＡＣＩＤ", "🔥"])
def test_a_type_is_folded_as_the_names_of_resistances_are(name):
    assert parse_damage(f"3 {name}").roll(Twos()).by_type == ((fold(name), 3),)


@pytest.mark.parametrize(
    ("typed", "name"), [("Fire damage", "fire"), ("[Holy]", "holy"), ("damage", ""), ("", "")]
)
def test_a_type_typed_alone_is_read_as_it_is_after_dice(typed, name):
    assert read_damage_type(typed) == name


def test_a_type_given_apart_goes_to_the_untyped_part():
    rolled = read_amount("1d8 + 1d6 cold + 1d4 fire").roll(Twos())

    assert typed_as(rolled, "Fire") == (("cold", 2), ("fire", 4))


def test_a_type_for_the_whole_amount_covers_a_part_marked_untyped():
    assert typed_as(read_amount("10 untyped + 4 fire").roll(Twos()), "cold") == (
        ("fire", 4),
        ("cold", 10),
    )
    assert read_amount("(10 untyped + 4) cold").roll(Twos()).by_type == (("cold", 14),)


def test_an_effect_rolls_few_dice_each_round():
    assert read_each_round("20d6! fire").dice_count == 20
    for typed in ("21d6", "20d6 fire + 1d6", "1d1000e>1"):
        with pytest.raises(Refusal, match="20 dice a round"):
            read_each_round(typed)


def test_untyped_dice_do_not_share_the_type_of_their_modifier():
    assert parse_damage("1d8 untyped + 3 fire").roll(Twos()).by_type == (("fire", 3), ("", 2))


def test_typed_damage_has_the_usual_weapons_type():
    fight = ann_against("Wolfman", rules="5e", hp=30, ac=5, immune="nonmagical piercing")
    fight.edit("Ann", weapon="rapier")
    fight.attack("Ann", "Wolfman", damage="1d8+4+2d6", dice=[15, 4, 3, 3])
    assert fight["Wolfman"].hp == 30


def test_a_part_with_no_type_is_shown_without_a_label():
    rolled = parse_damage("1d6[magic]-1[untyped]").roll(Twos())
    assert "".join(rolled.working) == "1d6 (2) [magic] - 1"


@pytest.mark.parametrize(
    ("monster", "weapon", "hurt"),
    [("Orc", "pole arm", 10), ("Lizard Man", "battle axe", 9), ("Bandit", "sword, sling", 8)],
)
def test_a_typed_weapon_comes_before_a_stat_blocks_nameless_one(monster, weapon, hurt):
    fight = Fight()
    fight.join("Ann", hp=30, ac=10)
    fight.add(monster, hp=5)
    fight.edit(monster, weapon=weapon)
    (blow,) = fight.attack(monster, "Ann", dice=Highest()).events(Attacked)
    assert (blow.weapon, blow.harm.amount) == (weapon.split(",")[0], hurt)
    fight.edit(monster, weapon="none")
    (blow,) = fight.attack(monster, "Ann", dice=Highest()).events(Attacked)
    assert blow.weapon == "weapon"
