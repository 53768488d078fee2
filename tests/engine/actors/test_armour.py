import pytest

from bot.engine.parsing.armour import read_armour_class
from bot.engine.refusal import Refusal


@pytest.mark.parametrize(
    ("typed", "ascending"),
    [
        ("6 [13]", 13),
        (" 6[ 13 ] ", 13),
        ("3 (16)", 16),
        ("[13]", 13),
        ("[8]", 8),
        ("10 [9]", 9),
        ("10", 10),
        ("9", 10),
        ("0", 19),
        ("0 [19]", 19),
        ("-2", 21),
        ("–2 [21]", 21),
        ("− 2", 21),
    ],
)
def test_armour_class_is_read_as_ascending(typed, ascending):
    assert read_armour_class(typed) == ascending


@pytest.mark.parametrize("typed", ["", "plate", "6 or 4", "1 3", "6 [13", "[]", "²", "9" * 5000])
def test_anything_else_is_refused(typed):
    with pytest.raises(Refusal, match="not an armour class"):
        read_armour_class(typed)


def test_halves_that_disagree_are_refused_with_both_corrections():
    with pytest.raises(Refusal, match=r"6 \[13\] or 5 \[14\]"):
        read_armour_class("6 [14]")
