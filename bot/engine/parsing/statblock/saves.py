"""Finds the saving throw that an attack or an ability forces, and what failing it does."""

import re

from bot.engine.parsing.statblock.damage import find_typed_damage, without_typed_damage
from bot.engine.parsing.statblock.formats import WORDS, any_of
from bot.engine.parsing.statblock.numbers import ability_named
from bot.engine.parsing.statblock.printed import PrintedSave
from bot.engine.parsing.statblock.quantities import LEVEL, SPAN, duration
from bot.engine.parsing.statblock.sentences import sentences
from bot.engine.parsing.statblock.words import says_more

A_SAVE = r"\bsav(?:e|es|ing throws?)\b"
ABILITY = any_of([*WORDS.abilities, *(name[:3] for name in WORDS.abilities)])
_SKILL = rf"{ABILITY}|{any_of(WORDS.saves)}"
_OLD_SCHOOL = r"death(?: ray)?|poison|wands?|paraly\w+|petrif\w+|(?:dragon )?breath|spells?|magic"
NAMED_SAVES = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"\bDC ?(?P<vs>[0-9]{{1,2}}) (?P<skill>{_SKILL})(?! \(|(?: or \w+)? check)",
        rf"(?P<skill>{_SKILL})(?: sav(?:e|ing throw):?| (?=DC)) ?\(?DC ?(?P<vs>[0-9]{{1,2}})\b",
        rf"\b(?P<vs>)sav(?:es?|ing throw) (?:vs\.?|versus|against) (?P<skill>{_OLD_SCHOOL})\b",
    )
]
SAVE_BONUS = (
    r"[ ,(]{0,3}(?:is )?(?:made )?(?:at |with )?(?:an? )?(?:(?:bonus|penalty) of )?([-+][0-9])\b"
    r"(?: bonus| penalty)?+(?! (?:to|on) (?:hit|attack))"
)
_FAILURE_FOLLOWS = re.compile(
    r"(?: or \w+ saving throw| saving throw| save)?[^.]{0,60}?(?:\bor|taking) "
)
_FAILURE = re.compile(
    r"(?:\bFailure:|\b[Oo]n a fail(?:ed save|ure)|\bthat fails\b|\bIf .{1,25} fails,)"
)
# `+2 on saves vs. spells` is a save that the monster makes.
_ITS_OWN = re.compile(r"\+[0-9](?: bonus)?(?: on| to)?(?: all)? $")
_BADLY = re.compile(r"\bby [0-9]+ or more|\bSecond Failure")
_NAMED = rf"(?:{any_of(WORDS.conditions)}){LEVEL}"
_CONDITION = re.compile(
    rf"(?:^|\b(?:be|becomes?|is|knocked|falls?|and|has the) (?:\w+ly )?)"
    rf"({_NAMED})",
    re.IGNORECASE,
)
_DURATION = re.compile(
    r"(?: condition)?(?: (?:and \w+|by (?:the |this )?[\w-]+|in this way))?(?: for)? "
    rf"(?P<span>{SPAN})"
    r"|[^.]{0,40}? until the (?:start|end) of (?:[^.]{1,30}? next|its) turn"
)
_OUTRIGHT = re.compile(
    rf"(?:If [^.]{{1,120}}?, )?(?:the target|it) (?:is|has the) (?:knocked )?"
    rf"({_NAMED})",
    re.IGNORECASE,
)
_HALF = re.compile(r"half (?:as much|the|that|damage)|for half|halves", re.IGNORECASE)
_REPEATS = re.compile(r"repeats? the sav[^.]{1,40}? each (?:of (?:its|their) turns|turn|round)")
_WORSENS = re.compile(
    r"repeats? the sav[^.]{1,40}? its next turn.{0,160}?"
    rf"(?:Second Failure:|On a failure,|[,;] becoming)[^.]{{0,30}}? ({_NAMED})",
    re.IGNORECASE,
)
_ON_A_SUCCESS = re.compile(
    r"(?:Success: )?(?:(?:or |and )?(?:takes? )?half (?:as much|the|that)|(?:for )?half)"
    r"(?: damage)?(?: only| on a success(?:ful one|ful save)?)?"
    r"|ending the effect on itself on a success",
    re.IGNORECASE,
)


def find_save(text: str) -> PrintedSave | None:
    """The first save in the text. With no DC, it is rolled against the victim's own number."""
    saves = filter(None, (pattern.search(text) for pattern in NAMED_SAVES))
    found = min(saves, key=re.Match.start, default=None)
    if not found:
        return None
    after = text[found.end() :]
    failure, half = _failure(after), bool(_HALF.search(after))
    if not failure and _ITS_OWN.search(text, 0, found.start()):
        return None
    damage = find_typed_damage(failure)
    if not damage and half and not failure:
        # `3d6 damage (save versus breath for half)`
        damage = find_typed_damage(text)
    condition = _CONDITION.search(failure)
    bonus, worse = re.match(SAVE_BONUS, after), condition and _WORSENS.search(after)
    return PrintedSave(
        skill=ability_named(found["skill"]) or found["skill"].lower(),
        vs=int(found["vs"]) if found["vs"] else None,
        damage=damage,
        half=half and bool(damage),
        condition=condition[1].lower() if condition else "",
        duration=_duration(failure[condition.end() :]) if condition else "",
        repeats=bool(condition and _REPEATS.search(after)),
        bonus=int(bonus[1]) if bonus else 0,
        worsens_to=f"{worse[1].lower()} {_duration(after[worse.end() :])}".strip() if worse else "",
    )


def unread_sentences(text: str, save: PrintedSave, after_the_save: bool = False) -> list[str]:
    """The sentences that say more than `save` does.

    With `after_the_save`, words before the save that only say whom it reaches do not count.
    """
    unread, has_saved = [], False
    for sentence in sentences(text):
        left = sentence.removeprefix("If the target is a creature, ")
        if not has_saved:
            found = next(filter(None, (each.search(left) for each in NAMED_SAVES)), None)
            has_saved = bool(found)
            lead, rest = (left[: found.start()], left[found.end() :]) if found else (left, "")
            rest = re.sub(f"^{SAVE_BONUS}", "", rest)
            # The lead of an ability says whom it reaches, and the referee picks the targets.
            reaches = after_the_save and not re.search(r"\b[Ii]f\b|damage", lead)
            left = rest if reaches else f"{lead} {rest}"
            left = re.sub(r"^, (?:each|one) .*", "", left) if after_the_save else left
        if says_more(_without_what_is_played(left, save)):
            unread.append(sentence)
    return unread


def _without_what_is_played(left: str, save: PrintedSave) -> str:
    if save.damage:
        left = without_typed_damage(left, save.damage).replace(" plus ", " ")
    if save.condition and (given := re.search(save.condition, left, re.IGNORECASE)):
        lasts = _DURATION.match(left, given.end())
        left = left[: given.start()] + left[(lasts or given).end() :]
    if save.repeats:
        left = _REPEATS.sub("", left.replace(" can repeat", " repeat"))
    return _ON_A_SUCCESS.sub("", left) if save.half or save.repeats else left


def find_outright_condition(rider: str) -> str:
    """The condition that a hit gives with no save, and its duration, as in "poisoned 1 round"."""
    found = _OUTRIGHT.match(rider)
    return f"{found[1].lower()} {_duration(rider[found.end() :])}".strip() if found else ""


def _failure(after: str) -> str:
    """The one sentence that says what a plain failure does."""
    first, *later = [each.removesuffix(".") for each in sentences(f"_{after}")[:4]]
    first = first[1:]
    for sentence in later:
        if sentence.startswith(("Failure:", "First Failure:")):
            return sentence
    if follows := _FAILURE_FOLLOWS.match(first):
        return first[follows.end() :]
    stated = (each for each in [first, *later] if _FAILURE.search(each) and not _BADLY.search(each))
    return re.split(r"[Oo]n a success", next(stated, ""))[0]


def _duration(after_the_condition: str) -> str:
    """How long the condition lasts. Until someone's next turn counts as one round."""
    found = _DURATION.match(after_the_condition)
    return (duration(found["span"]) if found["span"] else "1 round") if found else ""
