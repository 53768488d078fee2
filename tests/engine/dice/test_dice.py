import pytest

from bot.engine import limits
from bot.engine.dice import Rolled, parse
from bot.engine.refusal import Refusal
from tests.support.fight import Script


class Cycling:
    def __init__(self):
        self.thrown = 0

    def roll(self, sides):
        self.thrown += 1
        return self.thrown % sides + 1


def roll(text, *faces, mode="normal"):
    dice = Script(faces)
    rolled = parse(text).roll(dice, mode)
    assert not dice.faces
    return rolled


@pytest.mark.parametrize(
    ("typed", "faces", "total", "shown"),
    [
        ("2D6 + 1", [3, 5], 9, "2d6 (3, 5) + 1"),
        ("d20", [17], 17, "1d20 (17)"),
        ("d%", [37], 37, "1d100 (37)"),
        ("1d4 × 10", [3], 30, "1d4 (3) × 10"),
        ("2*d4", [3], 6, "2 × 1d4 (3)"),
        ("1d6–1", [4], 3, "1d6 (4) - 1"),
        ("1d6 − 1", [4], 3, "1d6 (4) - 1"),
        ("-3", [], -3, "-3"),
        ("+3", [], 3, "3"),
        ("1--2", [], 3, "1 - -2"),
        ("2+3*4", [], 14, "2 + 3 × 4"),
        ("10-3-2", [], 5, "10 - 3 - 2"),
        ("(1d6+1)/2", [4], 2, "(1d6 (4) + 1) ÷ 2"),
        ("-7/2", [], -4, "-7 ÷ 2"),
        ("4d6kh3", [2, 6, 3, 5], 14, "4d6kh3 (~~2~~, 6, 3, 5)"),
        ("4 d 6 k h 3", [2, 6, 3, 5], 14, "4d6kh3 (~~2~~, 6, 3, 5)"),
        ("4d6dl", [2, 6, 3, 5], 14, "4d6pl1 (~~2~~, 6, 3, 5)"),
        ("3d6dh2", [2, 6, 3], 2, "3d6ph2 (2, ~~6~~, ~~3~~)"),
        ("3d6k=3", [3, 6, 3], 6, "3d6k=3 (3, ~~6~~, 3)"),
        ("4d6k3", [2, 6, 4, 5], 15, "4d6kh3 (~~2~~, 6, 4, 5)"),
        ("2d20k1+5", [7, 12], 17, "2d20kh1 (~~7~~, 12) + 5"),
        ("d66", [3, 5], 35, "1d66 (35)"),
        ("2d66+1", [3, 5, 6, 1], 97, "2d66 (35, 61) + 1"),
        ("d(66)", [59], 59, "1d(66) (59)"),
        ("3d6k>3", [3, 6, 4], 10, "3d6k>3 (~~3~~, 6, 4)"),
        ("3d6p<3", [3, 2, 4], 7, "3d6p<3 (3, ~~2~~, 4)"),
        ("3d6kh1kl1", [3, 2, 4], 6, "3d6kh1kl1 (~~3~~, 2, 4)"),
        ("2d6rr1", [1, 3, 1, 4], 7, "2d6rr1 (~~1~~, ~~1~~, 4, 3)"),
        ("2d6ro<3", [1, 3, 2], 5, "2d6ro<3 (~~1~~, 2, 3)"),
        ("2d6rol1", [5, 3, 2], 7, "2d6rol1 (5, ~~3~~, 2)"),
        ("2d6!", [6, 3, 6, 1], 16, "2d6e6 (6, 3, 6, 1)"),
        ("1d6!>4+1", [5, 4], 10, "1d6e>4 (5, 4) + 1"),
        ("2d6mi3", [1, 4], 7, "2d6mi3 (~~1~~→3, 4)"),
        ("2d6ma3", [1, 4], 4, "2d6ma3 (1, ~~4~~→3)"),
        ("1d6[Cold  Iron]", [3], 3, "1d6 (3) [cold iron]"),
        ("1d20+5 adv", [6, 15], 20, "2d20kh1 (~~6~~, 15) + 5"),
        ("1d4+d20+5 DIS", [1, 6, 15], 12, "1d4 (1) + 2d20kl1 (6, ~~15~~) + 5"),
        ("d20ro1 advantage", [1, 6, 9], 9, "2d20ro1kh1 (~~1~~, 9, ~~6~~)"),
    ],
)
def test_dice_roll_as_meant(typed, faces, total, shown):
    rolled = roll(typed, *faces)

    assert (rolled.total, "~~".join(rolled.working)) == (total, shown)


def test_dice_are_drawn_from_left_to_right():
    dice = Script([4, 1, 1, 1, 1])

    parse("1d4! + 1d6 * (1d8 - d%)").roll(dice)

    assert dice.asked == [4, 4, 6, 8, 100]


@pytest.mark.parametrize(
    "label",
    [
        *("mace", "2nd attack", "dex", "extra", "poison", "kill", "advance", "x-ray", "disarm"),
        *("DC 15", "Help!", "2h sword", "(off hand)", "**Épée** @everyone", "🔥"),
        *("vs AC 15", "arrow at Goblin 2", "for <@123>", "keep watch", "khan", "plate", "D&D"),
    ],
)
def test_a_label_starts_at_the_first_word_that_is_not_dice(label):
    for dice in ("1d6", "1d20+5", "4d6kh3", "(1d6)", "1d6[fire]", "1d6e6", "1d66"):
        formula = parse(f" {dice}  {label} ")

        assert (formula.text, formula.label) == (dice, label)


@pytest.mark.parametrize(
    ("typed", "text", "label"),
    [
        ("1d20 adv Stealth", "2d20kh1", "Stealth"),
        ("1d20+2 Stealth dis", "2d20kl1+2", "Stealth"),
        ("1d20+5 with advantage", "2d20kh1+5", ""),
        ("1d20+5 Stealth at disadvantage", "2d20kl1+5", "Stealth"),
        ("1d20+5 (adv) to hit", "2d20kh1+5", "to hit"),
        ("1d20 adv+5", "2d20kh1+5", ""),
        ("1d20adv", "2d20kh1", ""),
        ("1d20 stealth +5", "1d20+5", "stealth"),
        ("1d20 stealth-1", "1d20-1", "stealth"),
        ("1d20 plus 5 minus d4", "1d20+5-1d4", ""),
        ("3d6 fire + 3", "3d6+3", "fire"),
        ("3d6 gold x10", "3d6*10", "gold"),
        ("1d8 slashing + 2d6 cold", "1d8+2d6", "slashing, cold"),
        ("(1d8 axe + 2)/2", "(1d8+2)/2", "axe"),
        ("4d6 drop lowest", "4d6pl1", ""),
        ("4d6 Drop the lowest die Strength", "4d6pl1", "Strength"),
        ("5d6 drop 2 highest + 1", "5d6ph2+1", ""),
        ("4d6 keep best 3", "4d6kh3", ""),
        ("4d6 keep 3", "4d6kh3", ""),
        ("4d6 drop 1", "4d6pl1", ""),
        ("2d20 keep worst", "2d20kl1", ""),
        ("4d6! sword", "4d6e6", "sword"),
        ("4d6! 2nd try", "4d6e6", "2nd try"),
        ("4d6kh3x10", "4d6kh3*10", ""),
        ('1d6 "sword +1, with advantage"', "1d6", "sword +1, with advantage"),
        ("1d6 “2 attacks”", "1d6", "2 attacks"),
    ],
)
def test_numbers_and_rules_count_wherever_they_stand_among_words(typed, text, label):
    assert (parse(typed).text, parse(typed).label) == (text, label)


def test_a_formula_knows_whether_it_has_dice():
    assert parse("2*(3-1d4[fire])").random
    assert not parse("2*(3-4[fire]) d-day").random


@pytest.mark.parametrize(
    ("typed", "faces", "by_type"),
    [
        ("1d6+2", [3], [("", 5)]),
        ("1d6[FIRE]+2", [3], [("fire", 3), ("", 2)]),
        ("(1d6+2)[fire]", [3], [("fire", 5)]),
        ("(1d6[cold]+2)[fire]", [3], [("cold", 3), ("fire", 2)]),
        ("1d6[fire]+1d4[cold]-1[fire]", [3, 4], [("fire", 2), ("cold", 4)]),
        ("2*1d6[fire]+1", [3], [("fire", 6), ("", 1)]),
        ("1d6/2[fire]", [5], [("fire", 2)]),
        ("(1d6[fire]+1)*2", [3], [("fire", 6), ("", 2)]),
        ("(3[fire]+3[cold])/2", [], [("fire", 1), ("cold", 2)]),
        ("-2[fire]", [], [("fire", -2)]),
    ],
)
def test_a_total_splits_over_damage_types(typed, faces, by_type):
    assert list(roll(typed, *faces).by_type) == by_type


def test_maximum_damage_draws_nothing_and_never_explodes():
    assert roll("2d6!+1d4ro4+1", mode="maximum") == Rolled(
        17, ("2d6e6 (6, 6) + 1d4ro4 (4) + 1",), (("", 17),)
    )


def test_a_critical_doubles_the_dice_and_not_the_bonus():
    assert roll("1d8+1", 3, 5, mode="doubled") == Rolled(9, ("2d8 (3, 5) + 1",), (("", 9),))


def test_a_critical_keeps_twice_as_many():
    assert roll("2d6kh1", 1, 5, 2, 4, mode="doubled").total == 9


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("  ", "nothing to roll"),
        ("fireball", "cannot be read"),
        ("1d6mace", "cannot be read"),
        ("1.5", "cannot be read"),
        ("2d", "unfinished"),
        ("1d6+", "unfinished"),
        ("1d6 x", "does not fit"),
        ("1d20 + dex", "does not fit"),
        ("(1d6", "unfinished"),
        ("1 2", "does not fit"),
        ("1d2 0", "does not fit"),
        ("1d6 1d8", "does not fit"),
        ("1d6 2d", "does not fit"),
        ("1d20 +5stealth", "cannot be read"),
        ("1d20+5 kh1", "does not fit"),
        ("5d10 >= 8", "5d10k>7"),
        ("5d10>=8", "5d10k>7"),
        ("6d10 t7", "not compared or counted"),
        ("6d10 hits on 7", "does not fit"),
        ("4d6 r2", "4d6rr1"),
        ("4d6r2", "4d6rr1"),
        ("4d6 reroll ones", "4d6rr1"),
        ("4d6d1", "4d6 drop lowest"),
        ("4d6+1 drop lowest", "straight after the dice"),
        ("4d6 stats, keep the best three", "straight after the dice"),
        ("1d100 % 10", "Join dice"),
        ("1d20 ; 1d8", "times option"),
        ("1d20 and 1d8", "Join dice"),
        ("1d20 stealth 5", "in quotes"),
        ("1d20 stealth ５", "does not fit"),
        ("1d20 plus five", "Join dice"),
        ("1d20 at Goblin 1-4", "could belong"),
        ("1d20 vs AC 15 + 2", "could belong"),
        ("4d6 ! sword", "To explode"),
        ("3d6 exploding", "To explode"),
        ("8d6 halved", "8d6/2"),
        ("2d6+3 crit", "arithmetic"),
        ("1d6-1 minimum 1", "2d6mi2"),
        ("1d20+5 [adv]", "1d20.5 adv"),
        ("1d20 no dis", "leave it out"),
        ("2d20 take the better", "straight after the dice"),
        ("1d6 per level", "arithmetic"),
        ("3d6/2 rounded up", "arithmetic"),
        ("1d20 twice", "times option"),
        ("6x 3d6", r"times option.*\*"),
        ("6x3d6", "times option"),
        ("6#3d6", "times option"),
        ("6 4d6k3", "times option"),
        ("1d20 adv dis", "one adv or dis"),
        ("1d20 without advantage", "leave it out"),
        ("2d6 hit with adv", "single d20"),
        ("2d66kh1", r"d\(66\)"),
        ("501d66", "at most 1,000 dice"),
        ("1d6 [fire", "cannot be read"),
        ("2d6 adv", "single d20"),
        ("1d6[@everyone]", "not a damage type"),
        ("1d6[a_b]", "not a damage type"),
        ("1d6[]", "not a damage type"),
        ("0d6", "no dice"),
        ("1d0", "sides"),
        (f"1d{limits.DIE_SIDES + 1}", "sides"),
        ("9999999d6", "at most 1,000 dice"),
        (f"{limits.DICE}d6+1d4", "at most 1,000 dice"),
        ("1d1!", "for ever"),
        ("1d1e1", "for ever"),
        ("1d6e>0", "for ever"),
        ("1d6rr<7", "for ever"),
        ("1d6rr<3rr3rr>3", "for ever"),
        ("2d6rrl1", "for ever"),
        ("1d6" + "ro1" * 11, "modifiers"),
        ("(" * 300 + "1" + ")" * 300, "characters"),
        ("d6+" * 99 + "d6", "characters"),
        ("(" * (limits.DICE_DEPTH + 1) + "1" + ")" * (limits.DICE_DEPTH + 1), "deep"),
        ("1d6/0", "zero"),
        ("9" * 16, "beyond"),
        ("*".join(["1d10000"] * 4), "beyond"),
    ],
)
def test_what_cannot_be_rolled_is_refused_before_any_die_is_thrown(typed, cause):
    with pytest.raises(Refusal, match=cause):
        parse(typed)


def test_the_limits_themselves_are_allowed():
    assert roll("(" * limits.DICE_DEPTH + "1" + ")" * limits.DICE_DEPTH).total == 1
    assert roll("-" * (limits.DICE_TEXT - 1) + "1").total == -1


def test_a_divisor_that_comes_up_zero_is_refused():
    with pytest.raises(Refusal, match="zero"):
        roll("6/(1d2-1)", 1)


@pytest.mark.parametrize("typed", ["1000d6rr<6", "1d10000e>1", "1000d6e6ro1e6"])
def test_nearly_endless_dice_are_refused(typed):
    with pytest.raises(Refusal, match="extra dice"):
        parse(typed)


def test_dice_that_never_stop_exploding_are_stopped():
    with pytest.raises(Refusal, match="still going"):
        roll("1d6!", *[6] * (limits.ACTION_DICE + 1))


def test_the_working_alternates_between_standing_and_discarded():
    assert roll("4d6kh3", 5, 1, 4, 3).working == ("4d6kh3 (5, ", "1", ", 4, 3)")


@pytest.mark.parametrize(
    ("typed", "dice_count", "most"),
    [("7", 0, 7), ("4d6kh3+1d4!", 5, 22), ("d20-1 adv", 2, 19), ("d66", 2, 66)],
)
def test_a_formula_knows_its_dice_and_its_most(typed, dice_count, most):
    assert (parse(typed).dice_count, parse(typed).most) == (dice_count, most)


@pytest.mark.parametrize("mode", ["normal", "maximum", "doubled"])
@pytest.mark.parametrize("pool", ["1000d10000", "1000d6e6", "1000d2!", "1000d6rr<4", "1000d6kh1"])
def test_the_largest_rolls_cut_their_faces_and_keep_their_bonus(pool, mode):
    shown = "~~".join(parse(f"{pool}+7").roll(Cycling(), mode).working)

    assert len(shown) <= 600
    assert shown.endswith(", …) + 7")
    assert shown.count("~~") % 2 == 0


def test_a_working_of_many_terms_is_cut():
    rolled = parse("+".join(["1d1"] * 75)).roll(Cycling())

    assert rolled.total == 75
    assert len("~~".join(rolled.working)) <= 600
    assert "~~".join(rolled.working).endswith("…")
