"""Reads attacks that are written as sentences, as 5e's are, and the multiattack that joins them."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from bot.engine.parsing.statblock.damage import read_typed_damage
from bot.engine.parsing.statblock.extents import read_bands, read_reach
from bot.engine.parsing.statblock.leftovers import held_by, unused
from bot.engine.parsing.statblock.paragraphs import Entry, unplayed_limit
from bot.engine.parsing.statblock.printed import (
    AMONG_NUMBERS,
    EITHER,
    Leftover,
    PrintedAttack,
    Routine,
)
from bot.engine.parsing.statblock.quantities import COUNTS
from bot.engine.parsing.statblock.saves import find_outright_condition, find_save, unread_sentences
from bot.engine.parsing.statblock.words import stems
from bot.engine.refusal import listed, quoted

_TO_HIT = re.compile(
    r"(?P<kind>melee|ranged)(?P<either> or ranged)?(?: ?weapon| ?spell)? attack(?: roll)?[:.,]? ?"
    r"(?P<bonus>[-+](?: (?=[0-9]+(?: to hit|,)))?[0-9]{1,2})\b"
    r"(?:.{0,200}?\bHit[:.] ?|.{0,60}? ft\.,? | to hit, (?=[0-9]))",
    re.IGNORECASE,
)
_COUNT = re.compile(rf"\b({'|'.join(COUNTS)}|[1-9])\b(?! (?:of|use|more)\b)")
_NEXT_ROUTINE = re.compile(rf",? or (?:it )?(?=makes|uses|casts|(?:{'|'.join(COUNTS)}) )")
_PROVISO = re.compile(r"\b(?:if|replace|instead)\b|, only|, \w+ of which (?:can|may) be replaced")
_AFTER_A_HIT = re.compile(r"\bif [^.,]{1,60} hits?\b(?! points?)[^.]{1,300}", re.IGNORECASE)
_FURTHER_ATTACK = re.compile(
    r"if (?:(?P<both>both )|(?:that|this|the|its) )(?:\w+ ){1,2}hits?(?: the same \w+)?, "
    r"(?:it|the [\w-]+(?: [\w-]+)??) (?:can |may )?"
    r"(?P<attack>makes? \w+ (?:[\w-]+ ){0,2}attacks?(?: with its \w+)?)"
    r"(?: too| against (?:it|(?:that|the same) (?:target|creature)))?"
)
_SUBJECT = re.compile(r"^[\w'’ -]{1,60}? (?=(?:can )?(?:make|use|cast)s?\b|attacks\b)")
_USED_FIRST = re.compile(
    r"^[^.]{1,60}? uses (?:its )?([\w'’ -]{1,40}?),? (?:and|then) (?:then )?makes"
)
_GENERIC = stems("attack melee ranged weapon")


def read_action(entry: Entry) -> PrintedAttack | None:
    """The attack, if the entry is one."""
    opening = _TO_HIT.match(entry.text)
    if not opening:
        return None
    damage, rider = read_typed_damage(entry.text[opening.end() :])
    rider = rider.removeprefix("and ")
    save = find_save(rider)
    return PrintedAttack(
        name=entry.name,
        count=1,
        damage=damage,
        note=rider,
        bonus=int(opening["bonus"].replace(" ", "")),
        kind=EITHER if opening["either"] else opening["kind"].lower(),
        save=save,
        says_more=bool(unread_sentences(rider, save) if save else rider),
        gives=find_outright_condition(rider),
        range=read_bands(opening[0]),
        reach=read_reach(opening[0]),
    )


def routines_of(entries: list[Entry]) -> tuple[tuple[Routine, ...], list[str]]:
    """The multiattack and then each attack alone, and a sentence for each thing left out."""
    attacks = list(filter(None, map(read_action, entries)))
    routines: list[Routine] = [(attack,) for attack in attacks]
    left_out = [
        f"Found no damage for {quoted(attack.name)}, so it deals none."
        for attack in attacks
        if not attack.damage and re.match(r"[0-9]", attack.note)
    ]
    left_out += (
        f"Could not read an attack in the text of {quoted(each.name)}."
        for each in entries
        if any(found.start() for found in _TO_HIT.finditer(each.text))
    )
    multiattack = next((each for each in entries if each.name.lower() == "multiattack"), None)
    if multiattack and (routine := _multiattack(multiattack.text.lower(), attacks)):
        others = (each for each in routines if each != routine)
        routines = [_with_sequel(routine, multiattack.text, attacks), *others]
        said = stems(multiattack.text)
        is_chosen = len(attacks) > 1 and any(said.isdisjoint(stems(e.name)) for e in routine)
        if is_chosen or unused(_SUBJECT.sub("", multiattack.text), _names_and_counts(routine)):
            blows = listed(f"{each.count} × {each.name}" for each in routine)
            left_out.append(f"Took its multiattack to be {blows}. Its card has the whole rule.")
    elif multiattack:
        left_out.append(f"Could not read the multiattack {quoted(multiattack.text)}.")
    return tuple(routines), left_out


def _names_and_counts(routine: Routine) -> str:
    return held_by(tuple(PrintedAttack(each.name, each.count, None, "") for each in routine))


def leftovers_of(entries: list[Entry]) -> Iterator[Leftover]:
    """What each attack prints besides what it plays or tells, such as `up to three targets`."""
    for entry in entries:
        if attack := read_action(entry):
            heading = "" if entry.section.lower() == "actions" else entry.section
            limit = unplayed_limit(entry)
            printed = ", ".join(filter(None, (heading, limit, entry.text)))
            if rest := ", ".join(unused(printed, f"weapon spell {held_by((attack,))}")):
                yield Leftover(f"{entry.name}: {rest}", rest, entry.name, AMONG_NUMBERS)


def _with_sequel(routine: Routine, text: str, attacks: list[PrintedAttack]) -> Routine:
    """Adds the attack that may follow a hit. Any other sequel becomes a note on the last blow."""
    sequel = _AFTER_A_HIT.search(text)
    if not sequel:
        return routine
    *earlier, last = routine
    if not earlier and (further := _further_attacks(sequel[0].lower(), last.count, attacks)):
        return (last, *(replace(each, needs_hits=last.count, still_rolls=True) for each in further))
    note = f"{last.note} If{sequel[0][2:]}.".lstrip()
    return (*earlier, replace(last, note=note, says_more=True))


def _further_attacks(sequel: str, blows: int, attacks: list[PrintedAttack]) -> Routine:
    """The attacks that follow when all of so many blows hit, if the sentence asks nothing else."""
    further = _FURTHER_ATTACK.fullmatch(sequel)
    if not further or blows != (2 if further["both"] else 1):
        return ()
    return _multiattack(further["attack"], attacks)


def _multiattack(text: str, attacks: list[PrintedAttack]) -> Routine:
    """The first way to attack that the text offers, if all of it can be read."""
    sentence = re.search(r"\b(?:makes?|attacks(?= once| twice)) ([^.]{1,300})", text)
    if not sentence or re.search(r"as many|d[0-9]|number of", sentence[1]):
        return ()
    whole, *parts = re.split(
        r": |(?<=attacks) ?- ?|(?<=attacks), (?=(?:one|two) with)", sentence[1], maxsplit=1
    )
    if limited := re.search(r", only one .*", whole):
        # `two attacks, only one of which can be a bite` may be two of any other.
        attacks = [each for each in attacks if not stems(each.name) <= stems(limited[0])]
    first_way = _NEXT_ROUTINE.split(parts[0] if parts else whole)[0]
    _, *pieces = _COUNT.split(_PROVISO.split(first_way)[0])
    blows = [
        _blow(_number(count), words, attacks, alone=len(pieces) == 2)
        for count, words in zip(pieces[::2], pieces[1::2], strict=True)
    ]
    routine = tuple(filter(None, blows))
    total = _COUNT.search(whole) if parts else None
    adds_up = not total or _number(total[1]) == sum(attack.count for attack in routine)
    return (*_used_first(text, attacks), *routine) if routine and all(blows) and adds_up else ()


def _used_first(text: str, attacks: list[PrintedAttack]) -> Routine:
    """The attack made before the others, such as Spit in `uses Spit and makes two attacks`."""
    used = _USED_FIRST.match(text)
    return tuple(each for each in attacks if used and stems(each.name) == stems(used[1]))


def _number(word: str) -> int:
    return COUNTS.get(word) or int(word)


def _blow(
    count: int, words: str, attacks: list[PrintedAttack], alone: bool
) -> PrintedAttack | None:
    """The attack that the words name first; for `two melee attacks`, the first of that kind."""
    words = re.split(r"\b(?:uses?|casts?)\b", words)[0]
    for option in words.split(" or "):
        said = stems(option)
        named = [attack for attack in attacks if stems(attack.name) <= said]
        named = named or [attack for attack in attacks if stems(attack.name) & said - _GENERIC]
        if named:
            return replace(max(named, key=lambda attack: len(stems(attack.name))), count=count)
    if (
        not alone
        or "with" in words
        or not stems(words.split(",")[0]) <= _GENERIC | {"and", "or", "it", "can"}
    ):
        return None
    kind = "ranged" if "ranged" in words.split(" or ")[0] else "melee" if "melee" in words else ""
    fitting = (each for each in attacks if not kind or each.kind in (kind, EITHER))
    return next((replace(each, count=count) for each in fitting), None)
