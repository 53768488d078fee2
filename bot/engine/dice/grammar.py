"""The grammar of dice, and where they end and a label begins."""

import re
from functools import cache
from typing import TYPE_CHECKING

from bot.engine.refusal import Refusal, quoted

if TYPE_CHECKING:
    from lark import Lark, ParseTree

GRAMMAR = r"""
start: sum EDGE?
?sum: product (SIGN product)*
?product: signed (TIMES signed)*
?signed: SIGN* tagged
?tagged: atom TAG?
?atom: number | pool | bracket
number: NUMBER
bracket: "(" sum ")"
pool: [NUMBER] "d" (NUMBER | PERCENT) modifier*
modifier: (KEEP | DROP) RANK [NUMBER]
        | (KEEP | AGAIN | BANG) [COMPARE] NUMBER
        | AGAIN RANK NUMBER
        | CLAMP NUMBER
        | BANG

EDGE.2: /(dis)?advantage|adv|dis/
SIGN: /[-+]/
TIMES: /[*x\/]/
TAG: /\[[^\[\]]*\]/
NUMBER: /[0-9]+/
PERCENT: "%"
KEEP: /[kp]/
DROP.2: /d(?= *[hl])/
AGAIN: /rr|ro|e/
BANG: "!"
CLAMP: /mi|ma/
RANK: /[hl]/
COMPARE: /[<>]/
%ignore " "
"""

# Taking one of these words for a label would quietly roll less than was meant.
_STRAY_DICE = re.compile(
    r"""
      [-+\[)]
    | [*/]+(\ |$)
    | (adv|dis)[-+]
    | ([*x/!]|[kpd][hl]?|rr|ro|e|mi|ma)[<>(]?[0-9]
    | \(*[0-9]*d[0-9%]
    | [0-9]+d(\ |$)
    | [(.]*[0-9][-+*x/().0-9]*(\ |$)
    """,
    re.VERBOSE,
)
_ASIDE = re.compile(r"\([0-9]+ [a-z]{2}")


def read_dice(text: str, typed: str) -> "tuple[ParseTree, int]":
    """The tree of the dice that `text` opens with, and where they end."""
    tree = _tree_or_fault(text)
    if not isinstance(tree, int):
        return tree, len(text)
    if tree == len(text):
        raise _unfinished(typed)
    end = text.rfind(" ", 0, tree) + 1
    if end == 0:
        raise Refusal(
            f"{quoted(typed)} cannot be read as dice. Type dice such as 2d6+1 or 4d6kh3, "
            "and leave a space before any label."
        )
    tree = _tree_or_fault(text[:end])
    if isinstance(tree, int):
        raise _unfinished(typed[:end])
    if _STRAY_DICE.match(text, end) and not _ASIDE.match(text, end):
        raise Refusal(
            f"{quoted(typed[end:])} does not fit after {quoted(typed[:end])}. "
            "Join dice and numbers with + - * or /, and start a label with a word."
        )
    return tree, end


def _unfinished(typed: str) -> Refusal:
    return Refusal(
        f"{quoted(typed)} is unfinished. Add the missing number or bracket, as in 2d6+1."
    )


def _tree_or_fault(text: str) -> "ParseTree | int":
    from lark import UnexpectedCharacters, UnexpectedToken

    try:
        return _parser().parse(text)
    except UnexpectedToken as fault:
        return len(text) if fault.token.type == "$END" else int(fault.token.start_pos)
    except UnexpectedCharacters as fault:
        return fault.pos_in_stream or 0


@cache
def _parser() -> "Lark":
    # Loaded at first need: it costs start-up time and memory, and plain dice do without it.
    from lark import Lark

    return Lark(GRAMMAR, parser="lalr")
