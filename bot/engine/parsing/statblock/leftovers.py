"""Checks what a block prints against what was read from it, word by word.

A reader is not trusted to say what it dropped. Whatever cannot be found in its result is left over.
"""

import re

from bot.engine.parsing.numerals import dice_for_range
from bot.engine.parsing.statblock.formats import WORDS
from bot.engine.parsing.statblock.printed import PrintedAttack, Routine
from bot.engine.parsing.statblock.quantities import COUNTS
from bot.engine.parsing.statblock.splitting import split
from bot.engine.parsing.statblock.words import stems

_NEXT_CLAUSE = re.compile(r"[,;] |(?<!\bft)\. |(?<![0-9]) ?/ ?|(?<=_) ?/ ?| (?=or )| (?=Hit:)")
_FIGURE = re.compile(r"(?<![a-wyz])([0-9]*d[0-9]+)|[0-9]+")
_RANGE = re.compile(r"(?<![0-9d])([0-9]{1,3}) ?- ?([0-9]{1,3})(?![0-9d])")
_AVERAGE = re.compile(r"(?<![0-9d])[0-9]+ ?(?=\([0-9]*d[0-9])")
_IN_WORDS = re.compile(rf"\b(?:{'|'.join(COUNTS)})\b")
_GRAMMAR = stems(" ".join(WORDS.grammar)) | {"1"}
_PLAIN = _GRAMMAR | stems(" ".join([*WORDS.plain, *WORDS.kinds, "alignment"]))


def unused(printed: str, read: str) -> list[str]:
    """The clauses of `printed` that have a word, a number or dice that `read` lacks."""
    known = terms(read) | _GRAMMAR
    return [each for each in split(printed, _NEXT_CLAUSE) if not terms(each) <= known]


def is_routine(printed: str) -> bool:
    """Whether an unplayed field has only everyday words, so the report need not quote it."""
    words = re.findall(r"[^\W\d_]{3,}", printed)
    return len(printed.split()) == 1 or stems(" ".join(words)) <= _PLAIN


def terms(text: str) -> set[str]:
    """Its words and figures, in a form that is the same for `two` and `2`, or `1-6` and `d6`."""
    return {*figures(text), *stems(_FIGURE.sub(" ", _in_figures(text)))}


def figures(text: str) -> list[str]:
    return [re.sub("^d", "1d", each[0]) for each in _FIGURE.finditer(_in_figures(text))]


def _in_figures(text: str) -> str:
    text = _RANGE.sub(lambda ends: dice_for_range(int(ends[1]), int(ends[2])) or ends[0], text)
    return _IN_WORDS.sub(lambda word: str(COUNTS[word[0]]), _AVERAGE.sub("", text.lower()))


def held_by(routine: Routine) -> str:
    """All that the routine will play or tell, as words."""
    return " , ".join([str(sum(each.count for each in routine)), *map(_held_by, routine)])


def _held_by(attack: PrintedAttack) -> str:
    is_told = attack.says_more or attack.save
    beside = [attack.note] if is_told else [rider.words for rider in attack.riders]
    numbers = [attack.count, attack.bonus, attack.reach, *attack.range]
    if attack.kind:
        beside += ["melee ranged missile fire range reach", *WORDS.distances]
    return " , ".join([attack.name, attack.damage or "", *beside, *map(str, numbers)])
