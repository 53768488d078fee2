"""Reads the named paragraphs below a block's numbers: traits, actions and bulleted specials."""

import re

from msgspec import Struct
from msgspec.structs import replace

from bot.engine.parsing.statblock.extents import read_extent
from bot.engine.parsing.statblock.formats import LABEL
from bot.engine.parsing.statblock.names import is_title
from bot.engine.parsing.statblock.printed import PrintedAbility
from bot.engine.parsing.statblock.saves import find_save, unread_sentences
from bot.engine.parsing.statblock.sentences import column_of, wraps
from bot.engine.parsing.statblock.tidying import BULLET, HEADING

_SECTION = re.compile(
    rf"{HEADING}? ?(?:(?:bonus |legendary |lair |mythic )?(?:re)?actions|traits"
    r"|(?:special )?abilities|special(?: features| traits)?|combat):?",
    re.IGNORECASE,
)
_LORE = re.compile(r"(?:habitat/society|ecology|(?:physical )?description|general \w+):", re.I)
_OPENING = re.compile(
    rf"(?P<bullet>{BULLET})?(?P<name>[^\W\d_][\w'’/;& -]{{1,50}}?)"
    r"(?: \((?P<limit>[^()]{1,70})\))?(?P<mark>[.:])(?: |$)"
)
# A capital in mid-line shows where a name ends that has no stop after it.
_UNSTOPPED = re.compile(
    r"(?!(?:The|A|An|If|When|While)\b)(?:[A-Z][a-z'’-]+ ){1,4}?(?:\([^()]{1,70}\) )?"
    r"(?=(?:The|This|If|When|Whenever|While|As|Any|Each|It|Once) \w)"
)
_PART_OF_AN_ACTION = re.compile(
    r"Hit|Miss|(?:First |Second )?Failure|Success|Trigger|Response|Cantrips|At [Ww]ill"
    r"|(?:Melee|Ranged) .*Attack|\w+ Saving Throw"
)
_AN_ATTACK = r"(?:Melee|Ranged)[^\n:]{0,30} (?i:attack)"
_TITLE_LINE = re.compile(
    rf"^(?:{HEADING}(?=.*\n+(?:{_AN_ATTACK}|.{{1,60}} makes |.*\bDC [0-9]))|{BULLET})?"
    r"(?P<title>[A-Z][\w'’/ -]{1,50}(?: \([^()\n]{1,70}\))?)\n+(?=[A-Z].* [a-z])",
    re.MULTILINE,
)
# A level in a list of spells, or the end of an amount of damage.
_NEVER_OPENS = re.compile(
    rf"{BULLET}?[1-9](?:[a-z]{{2}} level|/[Dd]ay)|(?:\([^()]+\) )?[A-Z][a-z]+ damage(?:[,.]| if )"
)
_NEARLY = 0.85  # letters differ in width, so a full line may have fewer than another
_MOST_WORDS = 5
_RECHARGE = re.compile(r"recharge ([1-6])(?: ?[-–—] ?6)?\b", re.IGNORECASE)
_USES = re.compile(r"([1-9]) ?(?:/|(?:times? |× ?|x )?(?:per|a) )day\b", re.IGNORECASE)
_MENU = re.compile(r"one of the following")


class Entry(Struct):
    """A named paragraph. `limit` is what its name has in brackets, such as "Recharge 5-6".

    `section` is the heading that it is under, and `joined` has the lines that may not be its own.
    """

    name: str
    text: str
    limit: str = ""
    section: str = ""
    joined: list[str] = []


def find_entries(below: str) -> tuple[list[Entry], str]:
    """The entries, and the other words among them."""
    entries: list[Entry] = []
    prose: list[str] = []
    current, previous, section = None, "", ""
    if re.search(_AN_ATTACK, below):
        below = _TITLE_LINE.sub(_run_in, below)
    lines = below.lstrip(")].,; ").split("\n")
    column = column_of(lines)
    for at, line in enumerate(lines):
        if _SECTION.fullmatch(line):
            current, line, section = None, "", line.strip(f"{HEADING}: ")
        elif line.startswith((HEADING, "Variant:")):
            prose += (each.lstrip(HEADING) for each in lines[at:])
            break
        elif _LORE.match(line):
            current = None
            prose.append(line)
        elif opened := _opened(line, previous):
            entries.append(current := replace(opened, section=section))
            if LABEL.fullmatch(opened.name) and opened.text and _is_a_stray_field(line):
                current = None
        elif current and line and (previous or _carries_on(current, line)):
            if current.text and not _plainly_goes_on(previous, line, column):
                current.joined.append(line.lstrip(BULLET))
            current.text = f"{current.text} {line}".strip()
        elif line:
            current = None
            prose.append(line.lstrip(BULLET))
        previous = line
    return _with_shared_limits(entries), "\n".join(prose)


def _run_in(line: re.Match[str]) -> str:
    """Joins a title that is on a line of its own to the paragraph below it."""
    title, following = line["title"], line.string[line.end() :].partition("\n")[0]
    is_a_name = is_title(title.partition(" (")[0]) and not _SECTION.fullmatch(title)
    return f"\n{title}. " if is_a_name and not _opened(following, "") else line[0]


def _is_a_stray_field(line: str) -> bool:
    """Whether the line is a whole field, cut off from its block, which no later line continues."""
    return not line.startswith(BULLET) and not wraps(line, "a")


def _plainly_goes_on(previous: str, line: str, column: int) -> bool:
    had_no_room = 0 < column * _NEARLY <= len(f"{previous} {line.partition(' ')[0]}")
    is_a_part = _PART_OF_AN_ACTION.match(line) or _NEVER_OPENS.match(line)
    return bool(is_a_part) or had_no_room or wraps(previous, line)


def _carries_on(entry: Entry, line: str) -> bool:
    """Whether the line belongs to the entry, though a blank line has come between."""
    return not entry.text.endswith(".") or bool(_PART_OF_AN_ACTION.match(line))


def _opened(line: str, previous: str) -> Entry | None:
    if unstopped := _UNSTOPPED.match(line):
        line = f"{unstopped[0].rstrip()}. {line[unstopped.end() :]}"
    opening = _OPENING.match(line)
    if not opening:
        return None
    name, text = opening["name"], line[opening.end() :]
    if _PART_OF_AN_ACTION.fullmatch(name) or name.count(" ") >= _MOST_WORDS:
        return None
    is_mid_sentence = previous[-1:].isalpha() or previous.endswith(",")
    # Whatever its capitals, what stands before an attack is its name.
    if re.match(_AN_ATTACK, text) and not is_mid_sentence:
        return Entry(name, text, opening["limit"] or "")
    if name[0].islower():
        return None
    if opening["mark"] == ":":
        opens = not is_mid_sentence
    else:
        # A list of spells ends with no full stop, so a trait may seem to be mid-sentence.
        least_words = 4 if is_mid_sentence else 1 if previous else 0
        opens = is_title(name) and len(text.split()) >= least_words
    if opens or opening["bullet"]:
        return Entry(name, text, opening["limit"] or "")
    return None


def _with_shared_limits(entries: list[Entry]) -> list[Entry]:
    """Gives the limit of a menu, such as `Breath Weapons (Recharge 5-6)`, to the entries on it."""
    menu = None
    for entry in entries:
        if menu and not entry.limit and entry.name.split()[-1] in menu.name:
            entry.limit = menu.limit
        else:
            menu = entry if _MENU.search(entry.text) else None
    return entries


def unplayed_limit(entry: Entry) -> str:
    """What its name has in brackets, less a recharge or so many uses a day."""
    uses = _USES.match(entry.limit)
    return _RECHARGE.sub("", entry.limit[uses.end() :] if uses else entry.limit)


def read_ability(entry: Entry) -> PrintedAbility:
    recharge = _RECHARGE.search(entry.limit)
    uses = _USES.match(entry.limit) or _USES.match(entry.text)
    text = f"({entry.limit}) {entry.text}" if entry.limit and not (recharge or uses) else entry.text
    save = find_save(entry.text)
    return PrintedAbility(
        name=entry.name,
        text=" ".join(text.split()),
        save=save,
        unread=" ".join(unread_sentences(entry.text, save, after_the_save=True)) if save else "",
        recharge=int(recharge[1]) if recharge else 0,
        uses=int(uses[1]) if uses else 0,
        extent=read_extent(entry.text),
    )
