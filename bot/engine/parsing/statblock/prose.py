"""Gathers what a block says in words, in its special fields and around its numbers."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from bot.engine.parsing.statblock.actions import leftovers_of, read_action, routines_of
from bot.engine.parsing.statblock.defences import stated_defences
from bot.engine.parsing.statblock.extents import read_bands
from bot.engine.parsing.statblock.finding import Printed
from bot.engine.parsing.statblock.formats import WORDS
from bot.engine.parsing.statblock.natures import hinted_natures, stated_natures
from bot.engine.parsing.statblock.paragraphs import Entry, find_entries, read_ability
from bot.engine.parsing.statblock.printed import (
    A_RULE,
    Leftover,
    PrintedAbility,
    PrintedAttack,
    Reminder,
)
from bot.engine.parsing.statblock.quotes import BRIEFLY, in_lines, opening, pieces
from bot.engine.parsing.statblock.riders import Riders
from bot.engine.parsing.statblock.runs import SPECIALS
from bot.engine.parsing.statblock.saves import A_SAVE
from bot.engine.parsing.statblock.sentences import sentences, unwrapped
from bot.engine.parsing.statblock.splitting import split
from bot.engine.parsing.statblock.words import stems
from bot.engine.refusal import quoted

NOTHING = re.compile(r"none|nil|standard|normal|0%?|-+|n/a|", re.IGNORECASE)
_NEXT_SPECIAL = re.compile("[;,] ?")
_HARM = rf"(?:{'|'.join([*WORDS.damage_types, *WORDS.harms.values()])})\b"
_HARMS = rf"\b(?:to|by|from) {_HARM}(?:, {_HARM}){{0,12}}"
# A comma does not part the items of `immune to fire, cold and acid`.
_CLOSED_LIST = re.compile(rf"{_HARMS},? (?:and|or) {_HARM}", re.IGNORECASE)
# The poison of `immune to fire, poison` may be its own, except among its defences.
_ANY_LIST = re.compile(rf"{_CLOSED_LIST.pattern}|{_HARMS}(?=[,;]|$)", re.IGNORECASE)
# A paragraph that gives hit dice is about a chief or a variant.
_ANOTHER_SORT = re.compile(r"\b(?:with|has|have) [0-9][-+0-9]* (?:HD|hit dice)\b", re.IGNORECASE)

_INTRODUCTION = 3  # sentences
_DEFENCES = "Special defences"
_PROTECTIONS = (_DEFENCES, "Magic resistance")
_IS_A_RULE = re.compile(
    rf"{A_SAVE}|[0-9]d[0-9]|[-+][0-9]\b(?<![0-9]-[0-9])|\b(?:damage|immun\w+"
    r"|unharmed|unaffected|regenerat\w+|hit points?|hp"
    r"|only (?:be )?(?:harmed|hit)|(?:harmed|hit) only)\b",
    re.IGNORECASE,
)
_NATURES = "|".join(WORDS.natures.values())
_MAY_BE_A_RULE = re.compile(
    r"[0-9]|\b(?:must|cannot|can['’]t|only|attack\w*|hits?|rounds?|spells?|magic\w*|victims?"
    rf"|surprise\w*|morale|invisib\w+)\b|{'|'.join(WORDS.riders.values())}|{_NATURES}",
    re.IGNORECASE,
)


class Prose:
    """What a block says in sentences: its abilities, and any attacks that are written out."""

    def __init__(self, block: Printed) -> None:
        self._name, self._table = stems(block.header.name), list(map(stems, block.table))
        entries = self._sort_text(block)
        self._specials = [
            Entry(field.capitalize(), block.fields[field])
            for field in SPECIALS
            if not NOTHING.fullmatch(block.fields.get(field, ""))
        ]
        self.routines, self._doubts = routines_of(entries)
        self._of_attacks = list(leftovers_of(entries))
        self._abilities = list(_abilities_among(self._specials + entries))
        # A save among its defences is its own, and never one that its attacks force.
        harms = self._parts(*(each for each in self._specials if each.name not in _PROTECTIONS))
        self.riders = Riders([e for e in entries if not read_action(e)], harms + self._loose)
        own = (each for each, _ in self._abilities if not _ANOTHER_SORT.search(each.text))
        said = self._parts(*own) + self._loose
        self.defences, self._stated = stated_defences(said)
        self._defending = [each for each in said if any(stated_defences([each])[0].values())]
        self.natures = stated_natures(self._loose + self._parts(*self._specials), block.header.name)
        self.hints = self._hints(block, entries)

    def _sort_text(self, block: Printed) -> list[Entry]:
        """Gives the monster's named entries, and sorts the sentences that are under no name.

        Those above its name, or about others in its table, are set aside. The rest are loose.
        """
        entries, below = find_entries(block.below)
        entries = [each for each in entries if each.text or not NOTHING.fullmatch(each.name)]
        around = sentences(unwrapped(f"{block.header.after}\n{below}"))
        self._joined = [each for each in entries if each.joined]
        self._aside = [
            *sentences(unwrapped(f"{block.above}\n{block.header.lead}")),
            *(f"{e.name}: {e.text}" for e in entries if self._is_about_others(e.name)),
            *filter(self._is_about_others, around),
        ]
        # A rule is read across the ends of lines, and quoted line by line.
        self._lines = {each.replace("\n", " "): each for each in around}
        self._loose = [e.replace("\n", " ") for e in around if not self._is_about_others(e)]
        return [each for each in entries if not self._is_about_others(each.name)]

    def _hints(self, block: Printed, entries: list[Entry]) -> dict[str, str]:
        # Further on, a description speaks mostly of others.
        first = [*self._aside[:_INTRODUCTION], *self._loose[:_INTRODUCTION]]
        labelled = [*block.fields.values(), *block.passed_over, *(each.name for each in entries)]
        return hinted_natures(" ".join([block.header.name, *labelled, *first]))

    def guesses(self) -> list[str]:
        """Sentences that say what was taken from the prose. Call it after the attacks are read."""
        said = list(self._doubts)
        for entry in self._joined:
            lines = (opening(each, BRIEFLY) for each in entry.joined)
            said += in_lines("Took", lines, f" to be part of {entry.name}.")
        of_hits = [each for each in self._loose if each in self.riders.used]
        for what, taken in (("a defence", self._defending), ("the terms of a hit", of_hits)):
            quotes = (quoted(part) for e in taken for part in pieces(self._lines.get(e, e)))
            said += in_lines(f"Took {what} from", quotes)
        return said

    def _is_about_others(self, text: str) -> bool:
        """Whether it names another monster of the same table, and not this one."""
        said = stems(text) - set.intersection(*self._table)
        return said.isdisjoint(self._name) and any(said & each for each in self._table)

    def _parts(self, *entries: Entry) -> list[str]:
        """The entries' sentences, or for a list of specials its items.

        A short bullet such as `Immune to fire.` is all name, and that is its sentence.
        """
        parts: list[str] = []
        for entry in entries:
            whole = _ANY_LIST if entry.name == _DEFENCES else _CLOSED_LIST
            is_a_list = entry in self._specials
            text = entry.text or entry.name
            parts += split(text, _NEXT_SPECIAL, whole) if is_a_list else sentences(text)
        return parts

    def _unplayed(self, parts: list[str]) -> list[str]:
        return [e for e in parts if e not in self._stated and e not in self.riders.used]

    def abilities(self) -> tuple[PrintedAbility, ...]:
        """The monster's abilities. Call it after the attacks have taken their riders' rules."""
        return tuple(self._ability(*each) for each in self._abilities)

    def _ability(self, entry: Entry, ability: PrintedAbility) -> PrintedAbility:
        parts = self._unplayed(self._parts(entry))
        if entry.text in self.riders.used or not parts or entry.name.lower() == "multiattack":
            return replace(ability, is_played=True)
        if entry in self._specials:
            names = (each for each in parts if re.fullmatch(r"[a-zA-Z -]{3,30}", each))
            riders = () if entry.name == _DEFENCES else tuple(map(self.riders.named, names))
            return replace(ability, riders=riders, reminders=_reminders(parts))
        return replace(ability, reminders=_reminders([" ".join(parts)], entry.name))

    def range_of(self, attack: PrintedAttack) -> tuple[int, ...]:
        """The attack's own range, or that of a rule of its name, as in `Spikes: 180' range`."""
        named = (each for each, _ in self._abilities if stems(each.name) & stems(attack.name))
        return attack.range or next(filter(None, (read_bands(each.text) for each in named)), ())

    def leftovers(self) -> list[Leftover]:
        """Every sentence under no name that nothing plays, and the rest of each attack."""
        unplayed = (self._lines[each] for each in self._unplayed(self._loose))
        left = (piece for each in (*self._aside, *unplayed) for piece in pieces(each))
        return self._of_attacks + [Leftover(each, each, weight=_weight(each)) for each in left]

    def loose_reminders(self) -> tuple[Reminder, ...]:
        return _reminders([each for each in self._unplayed(self._loose) if _IS_A_RULE.search(each)])


def _abilities_among(entries: list[Entry]) -> Iterator[tuple[Entry, PrintedAbility]]:
    """Each entry with its ability. An attack is one only if it has a recharge or limited uses."""
    for entry in entries:
        ability, is_attack = read_ability(entry), bool(read_action(entry))
        if ability.recharge or ability.uses or not is_attack:
            yield entry, replace(ability, is_attack=is_attack)


def _weight(sentence: str) -> int:
    return A_RULE if _IS_A_RULE.search(sentence) else int(bool(_MAY_BE_A_RULE.search(sentence)))


def _reminders(texts: list[str], name: str = "") -> tuple[Reminder, ...]:
    """A reminder for each moment of a fight that any of the texts speaks of."""
    by_moment: dict[str, list[str]] = {}
    for text in texts:
        fitting = (
            moment
            for moment, words in WORDS.moments.items()
            if re.search(words, f"{text} {name}", re.IGNORECASE)
        )
        by_moment.setdefault(next(fitting, ""), []).append(text)
    moments = (moment for moment in WORDS.moments if moment in by_moment)
    return tuple(Reminder(moment, " ".join(by_moment[moment])) for moment in moments)
