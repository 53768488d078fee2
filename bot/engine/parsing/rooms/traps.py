"""Reads a trap, such as `2-in-6, 1d6, save vs Breath for half`."""

import re

from msgspec.structs import replace

from bot.engine.model.book import Book
from bot.engine.model.rooms import Trap
from bot.engine.parsing.amounts import read_amount
from bot.engine.parsing.brackets import split
from bot.engine.parsing.durations import read_duration
from bot.engine.parsing.lengths import FEET
from bot.engine.parsing.numerals import dice_for_range
from bot.engine.parsing.rooms.words import read_without, unaccounted, words_of
from bot.engine.parsing.skills import find_skill, skills_for
from bot.engine.parsing.trap_terms import ALWAYS, DEATH, read_trap_chance
from bot.engine.parsing.typed import tidy
from bot.engine.refusal import Refusal, listed, quoted
from bot.engine.text import fold

_CLAUSE = re.compile(r"(?<=[,;])|(?<=(?<!\bvs)\. )")
_RANGE = re.compile(r"\b([0-9]{1,2})-([0-9]{1,3})(?= (?:hp|points?|dmg|damage|rounds?|turns?)\b)")
_FINDING = re.compile(
    r"\b(?:spot|notic|find|found|detect|disarm|disabl|search"
    r"|percep|investig|climb)\w*"
)
_CHANCE = re.compile(
    r"\b(?:(?:1-)?[0-9]{1,3}[ -]*in[ -]*[0-9]{1,3}\b|[0-9]{1,3} ?%"
    r"|(?P<faces>[1-9])[:/](?P<sides>[0-9]+)\b"
    r"|(?:1-|1 or (?=2))?(?P<upto>[1-9]) on (?:a )?1?d(?P<die>[0-9]{1,3})\b"
    r"|(?P<even>half (?:of )?the time)"
    r"|(?P<sure>always|automatic(?:ally)?)\b)"
)
# 1/2 is a share of the damage, and no chance, beside a word for damage or after a save.
_ONE_HALF = re.compile(
    r"(\b(?:for|takes?) |\b(?:saves?|saving throw|sv|vs)\b(?:(?!chance).){0,40}?"
    r"|(?=1[/⁄]2 (?:damage|dmg)))\b1[/⁄]2\b(?! chance)"
)
_DURATION = re.compile(r"(?:[0-9]*d[0-9]+(?:\+[0-9]+)?|[0-9]+) (?:round|turn|minute|hour|day)s?\b")
_LENGTH = re.compile(rf"[0-9]+(?:'? ?[x×] ?[0-9]+)?[ -]?(?:{FEET}|(?:lbs?|pounds)\b)")
_DICE = r"[0-9]{0,3}d[0-9]{1,3}(?: ?[-+] ?[0-9]{1,3}(?!d))?"
_DAMAGE = re.compile(
    rf"(?:\b[0-9]+ \((?P<average>{_DICE})\)|\b(?P<dice>{_DICE})\b"
    r"|\b(?P<flat>[0-9]{1,4})(?= (?:hp|points?|dmg|(?:\w+ )?damage)\b|$|[,;]))"
    r"(?: (?P<type>[a-z]+))?"
)
_SAVE = re.compile(r"\b(?:saves?|saving throw|sv)\b")
# What stands beside a save's name where the word itself is left out, as in `Petrify negates`.
_IMPLIED_SAVE = re.compile(
    r"\b(?:negates?|avoids|halves|for half|to (?:avoid|dodge)|vs|versus)\b"
    r"|(?<=\w)(?= or (?:die|death|be|become|take|suffer)\b)"
)
_NO_SAVE = re.compile(r"\b(?:no|without(?: an?y?)?) (?:save|saving throw|sv)\b")
_VS = re.compile(r"\b(?:dc|tn|tc) ?([0-9]{1,2})\b")
_BONUS = re.compile(r"(?<![0-9\w])([-+][0-9]{1,2})\b")
# The referee presses its button when it is due. A delay after the save is part of its outcome.
_DELAY = re.compile(rf"^((?:(?!\bsav|\bor\b)[^0-9])*)\bafter {_DURATION.pattern}")
_VICTIM = re.compile(r"\b(?:a|the) (?:character|victim|pc) (?=takes|must|falls|suffers)")
_UNLESS = re.compile(
    r"(?:(?<=[0-9])|(?<=damage)),? unless (?:they|he|she)(?: makes? a)? (?=sav)(?!.*\bor\b)"
)
_EVERYONE = re.compile(r"\b(?:all|every\w*|party|characters)\b")
_AND = re.compile(r"\band (?:(?:is|are|be|falls?|knocked) )*([a-z]+)")
_OR = re.compile(r"\b(?:or|else)(?: (?:be|become|fall|go|get|are|is|knocked))* ")
# It may follow the chance, which has been taken out by then, and stand straight before the dice.
_NAME = re.compile(
    r"[ ,;:]*[^\W\d]+(?:[ '-][^\W\d]+){0,3}(?= ?[,;:(.–—]| - )"
    rf"|[ ,;:]*(?!.*\b(?:takes?|suffers?|only|if)\b)[^\W\d]+(?:[ '-][^\W\d]+){{0,2}}(?= {_DICE})"
)
# What traps are made of, and the verbs that join their numbers. None changes how one is rolled.
MECHANISMS = frozenset(
    words_of(
        "trap pit needle dart darts arrow arrows spear spears spike spikes blade blades scythe gas "
        "tripwire rockfall deadfall boulder pendulum"
    )
)
_PLAIN = MECHANISMS | frozenset(
    words_of(
        "covered concealed hidden spiked poison poisoned scything swinging falling rolling flame "
        "flames jet log block rock rocks stone stones roof ceiling floor lid lock door chest "
        "pressure plate deep square wide in on at to for by that chance roll trigger triggers "
        "triggered trapped releases springs fall collapses stair stairs suffers "
        "falls take takes taking deal deals does be damage dmg hp point points"
    )
)
_OF_A_SAVE = frozenset(
    words_of(
        "vs v versus against or else must but become suffer successful "
        "negates negate neg avoid avoids dodge"
    )
)
_OF_HALF = frozenset(words_of("half halves halved success"))
_EXAMPLE = "Write one like: pit, 2-in-6, 1d6, save vs Breath for half."
_LONGEST = 1_000
_MOST_WORDS = 3  # in the name of a save or a condition


def read_trap(book: Book, written: str) -> tuple[Trap, str]:
    """The trap, and a doubt if its name has words that may mean more.

    It refuses any other word or number that it cannot place, so that none is rolled wrongly.
    """
    chance, text = _take(_CHANCE, _plain_text(book, written))
    duration, text = _take(_DURATION, text)
    vs, text = _take(_VS, text)
    trap = Trap(
        _chance(chance), vs=int(vs[1]) if vs else None, half=bool(re.search("hal[fv]", text))
    )
    save = _SAVE.search(text) or _IMPLIED_SAVE.search(text)
    trap = _with_save(book, trap, text, save)
    trap = _with_damage(book, trap, list(_DAMAGE.finditer(text)), save.start() if save else 0)
    also = (book.find_condition(word) for word in _AND.findall(text))
    if not trap.on_fail and (active := next(filter(None, also), None)):
        trap = replace(trap, on_fail=active.name)
    if left := re.search(r"\S*[0-9]\S*", _BONUS.sub("", _DAMAGE.sub("", text), count=bool(save))):
        raise Refusal(f"I cannot tell what {quoted(left[0].strip(',;'))} is. {_EXAMPLE}")
    lasts = duration[0] if duration else ""
    _need_stakes(book, trap, lasts)
    rest = _unplaced_in_name(book, trap, text)
    return replace(trap, duration=lasts), rest and read_without(rest)


def _plain_text(book: Book, written: str) -> str:
    """The trap in the spellings that are read here, without the phrases that change no roll."""
    text = _without_finding(book, fold(tidy(written, "A trap", _LONGEST)))
    text = _UNLESS.sub(", ", _VICTIM.sub("", text))
    text = _RANGE.sub(lambda span: dice_for_range(int(span[1]), int(span[2])) or span[0], text)
    text = _DELAY.sub(r"\1", _LENGTH.sub("", _NO_SAVE.sub("", text)))
    return _ONE_HALF.sub(r"\1half", text)


def _with_save(book: Book, trap: Trap, text: str, save: re.Match[str] | None) -> Trap:
    if not save:
        if trap.vs is not None or trap.half or _names_a_save(book, text):
            raise Refusal("Name its save, as in: save vs Breath for half.")
        return trap
    bonus = _BONUS.search(_DAMAGE.sub("", text))
    trap = replace(trap, save=_save_near(book, text, save), bonus=int(bonus[1]) if bonus else 0)
    return _with_outcome(book, trap, text[save.end() :])


def _need_stakes(book: Book, trap: Trap, duration: str) -> None:
    """Refuses a trap that does nothing, and a duration that is of nothing or cannot be read."""
    if duration and not trap.on_fail:
        raise Refusal(f"I cannot tell what lasts {quoted(duration)}.")
    if not (trap.damage or trap.sure_damage or trap.on_fail or trap.kills):
        raise Refusal("It needs damage, or a condition such as: save vs Poison or Paralysed.")
    if duration:
        read_duration(duration, book.system)


def _unplaced_in_name(book: Book, trap: Trap, text: str) -> str:
    """The words of its name that may mean more. It refuses any such words after the name."""
    name = found[0] if (found := _NAME.match(text)) and not _SAVE.search(found[0]) else ""
    name = "" if _EVERYONE.search(name) else name
    if rest := _left_over(book, trap, text[len(name) :]):
        if _EVERYONE.search(rest):
            raise Refusal("A trap catches one character. For several, use /save with damage.")
        raise Refusal(f"I cannot place {quoted(rest)}. {_EXAMPLE}")
    return _left_over(book, trap, name)


def _left_over(book: Book, trap: Trap, text: str) -> str:
    """The words that are no part of the trap as it was read."""
    words = words_of(re.sub(r"\S*[0-9]\S*", " ", _SAVE.sub(" ", text)))
    understood = {*_PLAIN, *book.system.damage_types}
    understood.update(_OF_A_SAVE if trap.save else (), _OF_HALF if trap.half else ())
    understood.update(("knocked",) if trap.on_fail else ())
    for size in range(1, _MOST_WORDS + 1):
        for at in range(len(words) - size + 1):
            if _is_part_of(book, trap, " ".join(words[at : at + size])):
                understood.update(words[at : at + size])
    return unaccounted(" ".join(words), understood)


def _is_part_of(book: Book, trap: Trap, name: str) -> bool:
    if trap.on_fail and (active := book.find_condition(name)) and active.name == trap.on_fail:
        return True
    is_its_save = bool(trap.save) and find_skill(book, name, "save") == trap.save
    return is_its_save or (trap.kills and bool(DEATH.fullmatch(name)))


def _without_finding(book: Book, text: str) -> str:
    """Leaves out the numbers for spotting or disarming it, which are no part of its springing."""

    def reduced(clause: str) -> str:
        bare = _CHANCE.sub("", clause)
        is_of_finding = _FINDING.search(bare) and re.search("[0-9]", clause)
        if not is_of_finding or _SAVE.search(bare) or re.search(_DICE, bare):
            return clause
        words = words_of(re.sub(r"\S*[0-9]\S*|\bcheck\b", "", _FINDING.sub("", _VS.sub("", bare))))
        return " ".join(word for word in words if not find_skill(book, word, "check")) + ","

    text = " ".join(map(reduced, split(text, _CLAUSE)))
    return "".join(map(reduced, re.split(r"(?<=[,;()])", text)))


def _take(pattern: re.Pattern[str], text: str) -> tuple[re.Match[str] | None, str]:
    return pattern.search(text), pattern.sub("", text, count=1)


def _chance(found: re.Match[str] | None) -> str:
    if not found:
        return ""
    if found["even"]:
        return "3-in-6"
    faces = found["faces"] or found["upto"]
    text = f"{faces}-in-{found['sides'] or found['die']}" if faces else found[0]
    text = re.sub(r"^1-(?=[0-9])", "", text)
    return read_trap_chance(ALWAYS if found["sure"] else text)


def _names_a_save(book: Book, text: str) -> bool:
    """Whether a clause is a save's name alone, which does not say what the save is against."""
    clauses = (each.strip(" .") for each in re.split("[,;()]", text))
    names = (each for each in clauses if each and each not in book.system.damage_types)
    return any(find_skill(book, name, "save") for name in names)


def _save_near(book: Book, text: str, save: re.Match[str]) -> str:
    """The save of `save vs Breath`, or of `Dexterity saving throw`."""
    after = re.findall(r"[a-z]+", re.split("[,;]", text[save.end() :])[0])
    after = [word for word in after if word not in ("vs", "v", "versus", "against", "at")]
    before = re.findall(r"[a-z]+", re.split("[,;:]", text[: save.start()])[-1])
    sizes = range(_MOST_WORDS, 0, -1)
    following, leading = [after[:n] for n in sizes], [before[-n:] for n in sizes]
    for words in (*following, *leading, after[1:2]):
        if words and (skill := find_skill(book, " ".join(words), "save")):
            return skill
    saves = listed((book.skill(key).label for key in skills_for(book, "save")), "or", most=8)
    raise Refusal(f"Name one of this book's saves: {saves}.")


def _with_outcome(book: Book, trap: Trap, text: str) -> Trap:
    """Adds what follows the `or` of `save or die`."""
    joint = _OR.search(text)
    if not joint:
        return trap
    outcome = text[joint.end() :]
    words = re.findall(r"[a-z]+", outcome)
    for at in range(len(words)):
        if DEATH.fullmatch(words[at]):
            return replace(trap, kills=True)
        for size in range(_MOST_WORDS, 0, -1):
            name = " ".join(words[at : at + size])
            is_type = name in book.system.damage_types
            if not is_type and (active := book.find_condition(name)):
                return replace(trap, on_fail=active.name)
    if not _DAMAGE.search(outcome):
        raise Refusal(f"There is no condition in {quoted(outcome)}.")
    return trap


def _with_damage(book: Book, trap: Trap, amounts: list[re.Match[str]], save_at: int) -> Trap:
    """Damage before a save that has stakes of its own comes whatever the save shows."""
    before = [_damage(book, each) for each in amounts if each.start() < save_at]
    after = [_damage(book, each) for each in amounts if each.start() >= save_at]
    if len(before) > 1 or len(after) > 1:
        raise Refusal("It has several amounts of damage. Give one, such as 1d6+1d4.")
    is_sure = bool(after) or (bool(trap.on_fail or trap.kills) and not trap.half)
    if is_sure:
        return replace(trap, sure_damage="".join(before), damage="".join(after))
    return replace(trap, damage="".join(before))


def _damage(book: Book, found: re.Match[str]) -> str:
    dice = found["average"] or found["dice"] or found["flat"]
    is_typed = found["type"] in book.system.damage_types
    return read_amount(f"{dice}[{found['type']}]" if is_typed else dice).text
