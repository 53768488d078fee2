"""Picks a monster's name out of the text above its numbers."""

import re

from msgspec import Struct

from bot.engine import limits
from bot.engine.parsing.statblock.formats import WORDS, any_of
from bot.engine.parsing.statblock.tidying import BULLET, HEADING
from bot.engine.parsing.statblock.words import stems
from bot.engine.refusal import quoted
from bot.engine.text import ONE_TO_TWELVE, singular

_MOST_WORDS = 7
_MOST_LINES_TO_A_SUBTITLE = 4
_EDGES = f" \t:,;-([{HEADING}{BULLET}"
_FURNITURE = re.compile(
    r"(?:stats?|statistics?|stat block|combat|attribute|field|description|abilities"
    r"|actions|traits)(?: value)?",
    re.IGNORECASE,
)
_CAPTION = re.compile(
    r"(?:\[?[\w ]{1,30}\]? )?(?:name|monster)[:\t] ?|[0-9]{1,2}[.)] ", re.IGNORECASE
)
_AMOUNT = r"[0-9]+(?:d[0-9]+)?"
_NUMBER_MET = re.compile(
    rf"(?i)^({_AMOUNT}(?: ?[×x])?) "
    rf"| ?[(\[]([×x] ?{_AMOUNT}|{_AMOUNT}(?: ?[×x])?)[)\]]$"
    rf"|,? ([×x] ?{_AMOUNT})$"
)
_OPEN_BRACKET = re.compile(r" \([^()]*$")
_FEW_WORDS = re.compile(r"[^\W\d_]+(?:,?[ -][^\W\d_]+){0,2}")
_PLAIN_NAME = re.compile(r"[^\W\d_]+(?:['’]s)?(?:(?:, ?|[ -])[^\W\d_]+){0,3}(?: \([^\W\d_]+\))?")
_IN_NO_NAME = re.compile(
    any_of([*WORDS.in_no_name, *WORDS.book_titles, *ONE_TO_TWELVE])
    + rf"(?!-)|{any_of(WORDS.scenes)}$|^{any_of(WORDS.plain)}(?:,? {any_of(WORDS.plain)})*$",
    re.IGNORECASE,
)
_GROUP_SIZE = re.compile(r"[1-9][0-9]?")
_COUNTED = re.compile(r"[0-9]+(?:d[0-9]+)? (?!(?i:feet|foot|ft|hd|hp)\b)[^\W\d_]")
_MET_IN_A_SENTENCE = re.compile(r"\b[0-9]+ [^\W\d_][\w -]{1,40}(?= \($)")
_END_OF_LEAD = re.compile(r"[:.](?: |$)| - ")
_SMALL_WORDS = {"of", "the", "a", "an", "and", "in", "or", "to", "from", "with", "on"}
_SCENE = re.compile(any_of(WORDS.scenes), re.IGNORECASE)
# `Wisdom 16 Charisma 12` and `SIZE Small` are numbers under labels that are not known here.
_NUMBERS = re.compile(
    r"(?:[^\W\d_]+ [-+]?[0-9]+,? ?){2,}|(?i:level [0-9]+|size (?:tiny|small|medium|large|huge))"
)
_SIZE = "(?:tiny|small|medium|large|huge|gargantuan)"
_KIND = rf"{any_of(WORDS.kinds)}(?: \([^()]*\))?"
# `Medium Humanoid (Elf)` says what it is. `Large Elemental (Air)` may well be its name.
_SIZE_AND_KIND = re.compile(
    rf"(?i)\b{_SIZE},? {_KIND}, (?:typically|unal|any|lawful|neutral|chaotic|true)"
    rf"|^(?:medium|{_SIZE}(?= humanoid)) {_KIND}(?:$|, )"
)
_OPENS_WITH_AN_ASIDE = re.compile(r"[^()]+\) \w")
_SUBTITLE = re.compile(rf"^\(.*\)$|^(?:from|by) |{any_of(WORDS.book_titles)}", re.IGNORECASE)


class Header(Struct, frozen=True):
    """A block's name, with the text `before` it, of the block above, and its own `after` it."""

    name: str
    before: str
    after: str
    counted: bool = False
    number: int = 0  # the whole number beside the name
    is_group: bool = False  # that number is beyond doubt how many there are
    lead: str = ""  # what its line has before the name


def read_header(text: str) -> Header:
    lines = text.lstrip(")].,; ").split("\n")
    found = _on_the_same_line(lines) or _on_a_line_above(lines) or _leading_a_sentence(lines)
    if not found:
        return Header("", text, "")
    row, printed = found
    printed = _OPEN_BRACKET.sub("", printed)
    name = _NUMBER_MET.sub("", printed)
    lead, _, rest = lines[row].partition(printed)
    after = "\n".join([rest, *lines[row + 1 :]])
    number, is_group = _number(printed, name)
    return Header(name, "\n".join(lines[:row]), after, name != printed, number, is_group, lead)


def guess_of_name(header: Header, above: str) -> list[str]:
    """A sentence that says which name was taken, or none if the name is beyond doubt."""
    took = f"Took {quoted(header.name)} for its name"
    if rival := _rival_name(header):
        return [f"{took}, and not {quoted(rival)}."]
    # A name on the line of its numbers may repeat the title or the description above.
    is_repeated = "\n" not in header.after and stems(header.name) <= stems(above)
    passed_over = stems(f"{header.lead} {'' if is_repeated else above}")
    is_alone = _FEW_WORDS.fullmatch(header.name) and not stems(header.before)
    is_plain = _PLAIN_NAME.fullmatch(header.name) and not _IN_NO_NAME.search(header.name)
    is_sure = is_plain and (is_title(header.name) or is_alone)
    return [] if is_sure and not passed_over else [f"{took}."]


def _rival_name(header: Header) -> str:
    """A title shortly above the name that was taken, which may be the true name."""
    if "\n" not in header.after:
        return ""  # it is on the line of its numbers
    near = [line for line in header.before.split("\n") if line][-_MOST_LINES_TO_A_SUBTITLE:]
    names = (_bare(line) for line in reversed(near) if not _SUBTITLE.search(line))
    titles = (each for each in names if _is_name(each) and is_title(each))
    # `Hounds` above `Mire Hound` is its family.
    family = stems(header.name) if is_title(header.name) else set()
    return next((each for each in titles if not stems(each) & family), "")


def _number(printed: str, name: str) -> tuple[int, bool]:
    """The number beside a name, and whether it is plainly how many there are.

    It takes a times sign or a plural, since `12 Ogre` may be a room, and `Hydra (5)` its heads.
    """
    for found in reversed(list(_NUMBER_MET.finditer(printed))):
        marked = next(filter(None, found.groups()))
        if _GROUP_SIZE.fullmatch(digits := marked.strip(" ×xX")):
            return int(digits), digits != marked or singular(name) != name
    return 0, False


def _on_the_same_line(lines: list[str]) -> tuple[int, str] | None:
    line = lines[-1]
    lead = _lead(line)
    last = _END_OF_LEAD.split(_bare(line).rstrip("."))[-1]
    # `Dusk ambush: 3 Mire Hounds.` names the scene first.
    if _is_name(last) and _outranks(last, lead):
        return len(lines) - 1, last
    is_sentence = f"{lead}." in line
    if _is_name(lead) and (not is_sentence or is_title(lead)):
        return len(lines) - 1, lead
    met = _MET_IN_A_SENTENCE.search(line[-limits.NAME :])
    return (len(lines) - 1, met[0]) if met else None


def _outranks(last: str, lead: str) -> bool:
    if _COUNTED.match(last):
        are_named = last.split()[1][0].isupper() and singular(last) != last
        return are_named or is_title(last) or not is_title(lead) or bool(_SCENE.search(lead))
    return " " in last and is_title(last) and not is_title(lead)


def _on_a_line_above(lines: list[str]) -> tuple[int, str] | None:
    """The row and text of the nearest title, or else of a name that opens a paragraph."""
    best = subtitle = None
    for row in reversed(range(len(lines) - 1)):
        line, name = lines[row], _bare(lines[row])
        if subtitle and row < subtitle[0] - _MOST_LINES_TO_A_SUBTITLE:
            break
        if best and not line and not lines[row - 1].startswith(HEADING):
            break
        if line.startswith(BULLET) or not _is_name(name):
            continue
        if _SUBTITLE.search(line):
            subtitle = row, name.removesuffix(")") if line.startswith("(") else name
            continue
        if line.startswith(HEADING) or is_title(name):
            return row, name
        wraps = lines[row + 1][:1].islower() and len(name.split()) > 3
        if not wraps and (row == 0 or not lines[row - 1] or name[0].isupper()):
            best = row, name
    return best or subtitle


def _leading_a_sentence(lines: list[str]) -> tuple[int, str] | None:
    """The row and text of a name that opens the last paragraph: `Mire Hound: a lean dog.`"""
    row = len(lines) - 1
    if row > 1 and not any(lines[-2:]) and _is_title_and_gloss(lines[-3]):
        row -= 2
    while row > 0 and lines[row - 1]:
        row -= 1
    lead = _lead(lines[row])
    follows_a_block = row == 1
    is_sentence = f"{lead}." in lines[row] and len(lead.split()) > 2
    if follows_a_block or is_sentence or lines[row].startswith(BULLET) or not _is_name(lead):
        return None
    return row, lead


def _is_title_and_gloss(line: str) -> bool:
    """Whether the line is a title, a dash and a description: `Mire Hound - a lean, wet dog`."""
    return is_title(lead := _lead(line)) and line.startswith(f"{lead} - ")


def _bare(line: str) -> str:
    bare = line.strip(_EDGES)
    if f"({bare}" in line and _OPENS_WITH_AN_ASIDE.match(bare):
        bare = f"({bare}"
    caption = _CAPTION.match(bare)
    return " ".join(bare[caption.end() if caption else 0 :].split())


def _lead(line: str) -> str:
    return _END_OF_LEAD.split(_bare(line), maxsplit=1)[0]


def _is_name(text: str) -> bool:
    return (
        len(text) <= limits.NAME
        and len(text.split()) <= _MOST_WORDS
        and any(letter.isalpha() for letter in _NUMBER_MET.sub("", text))
        and ":" not in text
        and text.rstrip(")")[-1:] not in ".!?"
        and not _FURNITURE.fullmatch(text)
        and not _NUMBERS.fullmatch(text)
        and not _SIZE_AND_KIND.search(text)
    )


def is_title(name: str) -> bool:
    words = name.split()
    return (
        bool(words)
        and not name[0].islower()
        and all(not word[0].islower() or word in _SMALL_WORDS for word in words)
    )
