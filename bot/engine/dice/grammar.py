"""The grammar of dice, and of the words that may stand among them."""

import re

from lark import Lark, ParseTree, UnexpectedCharacters, UnexpectedToken

from bot.engine.dice.words import hint_for
from bot.engine.refusal import Refusal, quoted

# One modifier, in words (drop the lowest 2) or in letters (pl2).
MODIFIER = re.compile(
    r"(?:keep|drop)(?: +the)?(?: +[0-9]++ +(?:highest|lowest|best|worst)"
    r"| +(?:highest|lowest|best|worst|high|low)(?: +[0-9]++)?| +[0-9]++)(?: +(?:die|dice))?"
    r"|[kpd] *[hl](?: *[0-9]++)?"
    r"|(?:[kp]|(?:rr|ro|e)(?: *[hl])?|mi|ma) *[0-9]++"
    r"|(?:[kp]|rr|ro|e) *[<>=] *[0-9]++"
    # Some bots start a comment with a lone "!", so that one is not an explosion.
    r"|(?!(?<= )! )!(?:[<>=]?[0-9]++)?"
)

# An operator counts as one only before a number or dice. Any other is part of a word.
_OPERAND = r"[-+ (]*+(?:[0-9]|d *[0-9%(])"
_ADVANTAGE = r"(?:with +|at +)?(?:(?:dis)?adv(?:antage)?|dis)"
_WORD_END = rf"(?:(?![^ ()\[+*\/-])(?!-[a-z]{{2}})|(?=x{_OPERAND}|{_ADVANTAGE}))"

_GRAMMAR = rf"""
?sum: product (SIGN product)*
?product: signed (TIMES signed)*
?signed: SIGN* described
?described: atom (TAG | ADVANTAGE | WORD)*
?atom: number | pool | bracket
number: NUMBER
bracket: "(" sum ")"
pool: [NUMBER] _D SIDES [MODIFIERS]

NUMBER: /[0-9]+/
_D.2: /d(?= *[0-9%(])/
SIDES: /[0-9]+|%|\([0-9]+\)/
MODIFIERS.2: /(?:{MODIFIER.pattern})(?: *(?:{MODIFIER.pattern}))*{_WORD_END}/
SIGN.2: /(?:[-+]|plus|minus)(?={_OPERAND})/
TIMES.2: /[*x\/](?={_OPERAND})/
TAG: /\[[^\[\]]*\]/
ADVANTAGE.2: /(?<!no )(?<!without )(?:{_ADVANTAGE},?{_WORD_END}|\({_ADVANTAGE}\))/
WORD: /(?<= )(?:"[^"]*"|\w+-in-[0-9]+|\([^()]*\)|(?:(?![-+*\/]{_OPERAND})[^ ()\[\]])+)/
%ignore " "
"""

_PARSER = Lark(_GRAMMAR, parser="lalr", start="sum")
_CUT_SHORT = re.compile(r"[-+*/xd( ]*")


def parse_tree(normalized: str, typed: str) -> ParseTree:
    """The tree of the normalized text. A refusal quotes `typed`, which lines up with it."""
    try:
        return _PARSER.parse(normalized)
    except UnexpectedToken as fault:
        position = len(typed) if fault.token.type == "$END" else fault.token.start_pos
    except UnexpectedCharacters as fault:
        position = fault.pos_in_stream
    unread = normalized[position:]
    if _CUT_SHORT.fullmatch(unread):
        raise Refusal(
            f"{quoted(typed)} is unfinished. Add the missing number or bracket, as in 2d6+1."
        )
    hint = hint_for(unread) if position else None
    raise Refusal(
        f"{quoted(typed)} cannot be read as dice. "
        + (hint or "Type dice such as 2d6+1 or 4d6kh3, and leave a space before any word.")
    )
