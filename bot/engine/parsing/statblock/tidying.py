"""Undoes what Markdown, web pages and PDFs do to a stat block. Table cells end in tabs."""

import re

from bot.engine.parsing.statblock.formats import FORMATS

BULLET = "•"
HEADING = "§"
SAME_TEXT = "⁋"  # ends a monster of a table, whose description is below the last of them
STAR = "∗"  # an asterisk that counts a special ability, and is no emphasis

_CHARACTERS = str.maketrans(
    dict.fromkeys("‐‑‒–—―−⏤", "-")
    | dict.fromkeys("✕✖⨯╳", "×")
    | dict.fromkeys("▶►▸‣◆●▪■", BULLET)
    | dict.fromkeys("\u00ad\u200b\u200e\ufeff\ufe0f\\`☐❏□⁋", "")
    | {"⁄": "/", "|": "\t", "ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"}
)
_ADDRESS = r"(?:https?:|[/#]|[\w./%-]{1,80}\.(?:md|html?)\b)(?:[^()\n]|\([^()\n]{0,40}\)){0,200}"
_PLAIN_TEXT = [
    (re.compile(pattern, re.MULTILINE), plain)
    for pattern, plain in (
        (r"<!--[^<>]{0,500}-->|</?(?:b|i|em|strong)>|\[ ?edit(?: source)? ?\]", ""),
        (r"[^\S\t\n]+", " "),
        (r"^(?:> ?)+", ""),
        # Older editions of Basic Fantasy mark an armour class with daggers.
        (r"(\b(?:AC|Armor Class)[*:\t ]{1,30}[12][0-9]) ?†", r"\1 (s)"),
        (r"(\b(?:AC|Armor Class)[*:\t ]{1,30}[12][0-9]) ?‡", r"\1 (m)"),
        (r"[†‡]", ""),
        (
            r"\bsv\(([A-Za-z]{3,20})\)(?= ?(?:DC )?[0-9]| or )",
            r"save vs \1",
        ),  # as Striker prints one
        (r"^(?=.*\t)(?=.*-)[-:\t ]+\n", ""),
        # A rule, a fence, and Homebrewery's frames and spacers.
        (r"^ ?(?:[-=_*~]{3,}|\{\{[\w,]{0,40}|\}\}|:+) ?$", ""),
        (r"^#{2,6} (?=[^\n:]{1,25}: )", ""),
        (r"^ ?#{1,6} (?!(?i:att?|attacks|appearing|of)\b)", HEADING),
        (r"^ ?[-*] (?![0-9]+\b ?[(\[])", BULLET),
        (rf"\[([^\[\]\n]{{1,80}})\]\({_ADDRESS}\)", r"\1"),
        # Square brackets hold a link, unless they end a name that its numbers follow.
        (r"(?<=[a-z] )\[([A-Za-z][A-Za-z ]{3,40})\](?=[.:] [A-Z]{2} )", r"(\1)"),
        (r"(?<=[A-Za-z])\[([A-Za-z][A-Za-z ]{3,40})\]", r" (\1)"),
        (r"\[([A-Za-z][A-Za-z ]{3,40})\]", r"\1"),
        (r"(?<=[a-z])\* \*(?=[A-Za-z])", " "),
        # A short line in italics is a subtitle, unless it gives a size and an alignment.
        (r"^[*_]([^*_\n:,]{1,60})[*_] ?$", r"(\1)"),
        # Any other asterisk is emphasis, or marks a special ability.
        (r"(?<=[0-9])(?:\*| \* )(?=[0-9])", "×"),
        (r"[*_ ]+", " "),
        (r"\n(?=: )", ""),
        (r" (?=[:,;.)])|(?<=\() ", ""),
        (r"(?<=[.:])::", ""),  # Homebrewery's mark between a term and its text
        (r" ?\t ?", "\t"),
        (rf"^ | $|(?<={BULLET}) ", ""),
        (r"(?<=[a-z])-\n(?=[a-z])", ""),
        (r"\n(?:\t*\n){2,}", "\n\n"),
    )
]
_STARRED = re.compile(
    r"(\b(?:HD|Hit\sDice)[*_:\s]{0,8}[0-9½][-+/0-9]{0,6}|[0-9½](?=\*+\s?\([0-9]+\s?hp))"
    r"(\*{1,5})(?![*0-9])"
)
_EMPHASIS = re.compile(r"(?<!^)\*+|^\*+(?! )")


def tidy(pasted: str) -> str:
    text = _STARRED.sub(_with_stars, "\n".join(pasted.translate(_CHARACTERS).splitlines()))
    for pattern, plain in _PLAIN_TEXT:
        text = pattern.sub(plain, text)
    for each in FORMATS:
        if not each.rewrites_need_sign or re.search(each.sign, text, re.IGNORECASE):
            for unlabelled, labelled in each.rewrites:
                text = re.sub(unlabelled, labelled, text)
    return text


def _with_stars(hit_dice: re.Match[str]) -> str:
    """Keeps the stars of `HD 3**`, but not the asterisks that close the bold of `**HD 3**`."""
    before = hit_dice.string[max(hit_dice.start() - 200, 0) : hit_dice.end(1)]
    marks = _EMPHASIS.findall(before.rpartition("\n")[2])
    closing = len(marks[-1]) if len(marks) % 2 else 0
    return hit_dice[1] + STAR * (len(hit_dice[2]) - closing)
