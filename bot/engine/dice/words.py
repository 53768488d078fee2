"""Checks the words among dice, so that no number, operator or rule passes for a mere word."""

import re
import unicodedata

from bot.engine.refusal import Refusal, quoted

REPEAT_HINT = "To roll several times over, use /roll's times option. To multiply, use *: 3d6*6."

# What a word may not look like, and the spelling that does what was probably meant.
_MODIFIER_HINTS = {
    r"\b((dis)?(adv|ad?v[ae]?n?t[aie]?ge?)|dis)\b": (
        "Put it after a d20, as in 1d20+5 adv, or leave it out."
    ),
    r"\b(highest|lowest|[kd][hl]|[kp][hl]?[0-9]+)\b|^d[1-3]\b"
    r"|\b(keep|drop|take|discard)\w* (the )?(high|low|best|better|wors|top|bottom)"
    r"|\b(keep|drop|discard|best|worst) (of )?(one|two|three|four|[0-9]+)\b": (
        "To keep or drop, put it straight after the dice: 4d6kh3+1, or 4d6 drop lowest."
    ),
    r"\bre-?roll|\br[ro]?[<>=]*[0-9]": "To reroll 1s, type 4d6rr1, or 4d6ro1 to do it only once.",
    r"\bexplod(e|es|ing)\b|(^| )!|\b(e|ie)[0-9]": "To explode, type 4d6! or 4d6e6, with no space.",
}
_HINTS = _MODIFIER_HINTS | {
    r"^(in )?secret(ly)?(:.*)?$": "To hide a roll, set the secret option.",
    r"\b(min|max)(imum|imi[sz]ed?)?\b|\bm[ia][0-9]|\bat (least|most)\b": (
        "For the least or most that each die counts, type 2d6mi2 or 2d6ma5."
    ),
    r"\b(half|halved?|doubled?|tripled?|crit|critical|divided)\b"
    r"|\bper (level|caster|hd|hit dic?e)\b|\bround(ed|ing)? up\b": (
        "Write out the arithmetic, as in 4d6+3, (2d6+3)*2 or 8d6/2."
    ),
    r"\b(twice|thrice|times|repeat)\b|\bx[0-9]|[0-9]x\b|;|^#[0-9]*d[0-9]": REPEAT_HINT,
    r"[<>=≤≥≠]|\bsuccesses\b|\b[tf][0-9]|\bc[sf][0-9]": (
        "Rolls are added up, not compared or counted. To see the dice of 8 or more, type 5d10k>7."
    ),
    r"[0-9+%^±]|(^| )[-*/&|\\]|[-*/]( |$)|(^| )(x|plus|minus)( |$)": (
        "Join dice and numbers with + - * or /, as in 1d8 + 2d6 + 3."
    ),
}

# Symbols and numbers that plainly belong to a label.
_PART_OF_A_LABEL = re.compile(
    r"""
      "[^"]*"
    | <(@[!&]?|\#|a?:\w+:)[0-9]+>                       # a mention or a custom emoji
    | (?<!\S)\*+(?=[^\W0-9][^*]*\*) | (?<=[^\W0-9])\*+(?!\S)  # Markdown's emphasis
    | \b[0-9]+(st|nd|rd|th)\b | \b[12]h\b               # 2nd attack, 2h sword
    | \b\w+-in-[0-9]+\b                                 # 2-in-6
    | \b(dc|ac|vs\.?|against|level|room|round|turn|day)\ ?[0-9]+\b
    | \b(at|on|vs\.?|against)\ (?!least|most)([^\W0-9]{3,}\ ){1,3}[0-9]+\b  # at Goblin 2
    """,
    re.VERBOSE,
)


def hint_for(words: str, hints: dict[str, str] = _HINTS) -> str | None:
    """How to spell the dice, operator or rule that the words look like, if they look like any."""
    plain = unicodedata.normalize("NFKC", words).lower()
    plain = re.sub(r"\d", lambda digit: str(int(digit[0])), plain)
    return next((hint for pattern, hint in hints.items() if re.search(pattern, plain)), None)


def check_label(normalized: str, typed: str) -> None:
    """Refuses words that would change the roll if they were understood."""
    if hint := hint_for(_PART_OF_A_LABEL.sub("…", normalized)):
        raise Refusal(f"{_does_not_fit(typed)} {hint} If it is only a label, put it in quotes.")


def check_type(normalized: str, typed: str) -> None:
    """Refuses words in damage that look like dice, an operator or a rule, and not like a type."""
    if hint := hint_for(normalized):
        raise Refusal(f"{_does_not_fit(typed)} {hint}")


def check_tag(name: str, typed: str) -> None:
    """Refuses a modifier in square brackets, since 1d20[adv] would roll only one die."""
    if hint := hint_for(name, _MODIFIER_HINTS):
        raise Refusal(f"{quoted(typed)} is not a damage type. {hint}")


def _does_not_fit(typed: str) -> str:
    return f"{quoted(typed)} does not fit after the dice."
