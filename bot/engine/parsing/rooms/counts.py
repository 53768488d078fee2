"""How many monsters or coins there are, as a key writes it."""

import re

from bot.engine import limits
from bot.engine.dice import parse_damage
from bot.engine.parsing.numerals import NUMBER_WORDS, dice_for_range
from bot.engine.refusal import Refusal
from bot.engine.text import ONE_TO_TWELVE, fold, singular

_NUMBERS = {word: str(n) for word, n in NUMBER_WORDS.items()} | {
    **dict.fromkeys(("a", "an", "the", "a lone", "a single"), "1"),
    **dict.fromkeys(("a pair of", "a couple of"), "2"),
    "a dozen": "12",
}
AMOUNT = r"[0-9]{0,3}d[0-9]{1,3}(?: ?[-+] ?[0-9]{1,3})?|[0-9]{1,3}[-–][0-9]{1,3}|[0-9]{1,6}"
COUNT = rf"{AMOUNT}|{'|'.join(sorted(_NUMBERS, key=len, reverse=True))}"
COUNTED_NAME = re.compile(rf"(?i)\b({COUNT})(?: ?[x×])? (?=([^\W\d][^.,;:()]{{2,40}}))")
_TEENS = "thirteen fourteen fifteen sixteen seventeen eighteen nineteen".split()  # noqa: SIM905
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()  # noqa: SIM905
_ADDED = {word: n for n, word in enumerate(ONE_TO_TWELVE + _TEENS, 1)} | {
    word: 10 * n for n, word in enumerate(_TENS, 2)
}
_TIMES = {"pair": 2, "dozen": 12, "hundred": 100, "thousand": 1000}
_PART = rf"(?:{'|'.join([*_ADDED, *_TIMES])})\b"
SPELLED = re.compile(
    rf"(?i)(?<!half )(?<!half a )(?<!few )(?<!several )(?<![0-9] )\b((?:a )?{_PART}"
    rf"(?:(?:[ -]|(?:(?<=hundred)|(?<=thousand)),? and ){_PART}){{0,8}})(?: of)? (?=(\w+))"
)


def spelled_number(words: str) -> int:
    """The number that `SPELLED` found, such as `two hundred and fifty`."""
    thousands = rest = 0
    for word in re.findall("[a-z]+", fold(words)):
        if word == "thousand":
            thousands, rest = (rest or 1) * _TIMES[word], 0
        else:
            rest = (rest or 1) * _TIMES[word] if word in _TIMES else rest + _ADDED.get(word, 0)
    return thousands + rest


def in_digits(text: str) -> str:
    """The text with its first count in digits, as the paste reader needs it."""
    return COUNTED_NAME.sub(_in_digits, text, count=1)


def _in_digits(found: re.Match[str]) -> str:
    is_numeral = fold(found[1]) in ONE_TO_TWELVE and singular(found[2].strip()) != found[2].strip()
    return f"{_NUMBERS[fold(found[1])]} " if is_numeral else found[0]


def read_count(written: str) -> str:
    """A count as a number or dice: `two`, `1d6` or `2-8`."""
    text = fold(written)
    if span := re.fullmatch(r"([0-9]+)-([0-9]+)", text):
        text = dice_for_range(int(span[1]), int(span[2])) or "0"
    text = _NUMBERS.get(text, text).replace(" ", "")
    if not 0 < parse_damage(text).most <= limits.ACTORS:
        raise Refusal(f"A group has from 1 to {limits.ACTORS} monsters.")
    return text
