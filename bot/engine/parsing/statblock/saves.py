"""Finds the saving throw that an attack or an ability forces, and what failing it does."""

import re

from bot.engine.parsing.statblock.damage import find_typed_damage
from bot.engine.parsing.statblock.formats import WORDS, any_of
from bot.engine.parsing.statblock.numbers import ability_named
from bot.engine.parsing.statblock.printed import PrintedSave

_ABILITY = any_of([*WORDS.abilities, *(name[:3] for name in WORDS.abilities)])
_OLD_SCHOOL = r"death(?: ray)?|poison|wands?|paralysis|petrif\w+|(?:dragon )?breath|spells?"
_SAVES = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"\bDC ?(?P<vs>[0-9]{{1,2}}) (?P<skill>{_ABILITY})(?! \(|(?: or \w+)? check)",
        rf"(?P<skill>{_ABILITY}) sav(?:e|ing throw):? \(?DC ?(?P<vs>[0-9]{{1,2}})\b",
        rf"\b(?P<vs>)sav(?:e|ing throw) (?:vs\.?|versus|against) (?P<skill>{_OLD_SCHOOL})\b",
    )
]
_SENTENCE_END = re.compile(r"(?<!\bft)(?<!\bvs)\.(?: |$)")
_FAILURE_FOLLOWS = re.compile(
    r"(?: or \w+ saving throw| saving throw| save)?[^.]{0,60}?(?:\bor|taking) "
)
_FAILURE = re.compile(
    r"(?:\bFailure:|\b[Oo]n a fail(?:ed save|ure)|\bthat fails\b|\bIf .{1,25} fails,)"
)
_BADLY = re.compile(r"\bby [0-9]+ or more|\bSecond Failure")
_CONDITION = re.compile(
    rf"(?:^|\b(?:be|becomes?|is|knocked|falls?|and|has the) (?:\w+ly )?)"
    rf"({any_of(WORDS.conditions)})",
    re.IGNORECASE,
)
_DURATION = re.compile(
    r"(?: condition)?(?: (?:and \w+|by (?:the |this )?[\w-]+|in this way))?(?: for)? "
    r"(?P<span>[0-9]+(?:d[0-9]+)? (?:round|turn|minute|hour|day)s?)\b"
    r"|[^.]{0,40}? until the (?:start|end) of [^.]{1,30}? next turn"
)
_OUTRIGHT = re.compile(
    rf"(?:If [^.]{{1,120}}?, )?(?:the target|it) (?:is|has the) (?:knocked )?"
    rf"({any_of(WORDS.conditions)})",
    re.IGNORECASE,
)
_HALF = re.compile(r"half (?:as much|the|that|damage)|for half|halves", re.IGNORECASE)
_REPEATS = re.compile(r"repeats? the sav[^.]{1,40}? each (?:of (?:its|their) turns|turn|round)")


def find_save(text: str) -> PrintedSave | None:
    """The first save in the text. One with no number is old-school, and rolled on the victim's."""
    saves = filter(None, (pattern.search(text) for pattern in _SAVES))
    found = min(saves, key=re.Match.start, default=None)
    if not found:
        return None
    after = text[found.end() :]
    failure, half = _failure(after), bool(_HALF.search(after))
    damage = find_typed_damage(failure)
    if not damage and half and not failure:
        # `3d6 damage (save versus breath for half)`
        damage = find_typed_damage(text)
    condition = _CONDITION.search(failure)
    return PrintedSave(
        skill=ability_named(found["skill"]) or found["skill"].lower(),
        vs=int(found["vs"]) if found["vs"] else None,
        damage=damage,
        half=half and bool(damage),
        condition=condition[1].lower() if condition else "",
        duration=_duration(failure[condition.end() :]) if condition else "",
        repeats=bool(condition and _REPEATS.search(after)),
    )


def find_outright_condition(rider: str) -> str:
    """The condition that a hit gives with no save, and its duration, as in "poisoned 1 round"."""
    found = _OUTRIGHT.match(rider)
    return f"{found[1].lower()} {_duration(rider[found.end() :])}".strip() if found else ""


def _failure(after: str) -> str:
    """The one sentence that says what a plain failure does."""
    first, *later = _SENTENCE_END.split(after, maxsplit=4)[:4]
    for sentence in later:
        if sentence.startswith(("Failure:", "First Failure:")):
            return sentence
    if follows := _FAILURE_FOLLOWS.match(first):
        return first[follows.end() :]
    stated = (each for each in [first, *later] if _FAILURE.search(each) and not _BADLY.search(each))
    return re.split(r"[Oo]n a success", next(stated, ""))[0]


def _duration(after_the_condition: str) -> str:
    """Until someone's next turn counts as one round."""
    found = _DURATION.match(after_the_condition)
    return (found["span"] or "1 round") if found else ""
