import pytest

from bot.upgrade.dice import respelled


@pytest.mark.parametrize(
    ("stored", "damage", "today"),
    [
        ("1d8+1", True, "1d8+1"),
        ("4d6k3", False, "4d6k=3"),
        ("4d6kh3", False, "4d6kh3"),
        ("1d66+1d660", False, "1d(66)+1d660"),
        ("2 x 1d6[Hex d66]", True, "2*1d6[hex d66]"),
        ("4d6 ! sword", True, "4d6! sword"),
        ("1d8 slashing + 2d6 cold", True, "1d8 slashing + 2d6 cold"),
        ("1d6+1 fire for 3 rounds", True, "(1d6+1)[fire for 3 rounds]"),
        ("1d8+1d6[fire] slashing", True, "(1d8+1d6[fire])[slashing]"),
        ("5d10 >= 8", True, "5d10"),
        ("5d10 >= 8", False, '5d10 ">= 8"'),
        ("1d20 try 2 adv", False, '1d20 adv "try 2"'),
        ("2d6 hit adv", False, '2d6 "hit adv"'),
        ("1000d6rr<6+1", False, "1000d6+1"),
        ("", True, ""),
    ],
)
def test_dice_that_the_first_release_stored_are_respelled(stored, damage, today):
    assert respelled(stored, damage) == today
