"""Finds all that a block says of the words beside an attack's dice, such as `+ poison`."""

import re

from msgspec.structs import replace

from bot.engine.parsing.riders import NEXT_RIDER
from bot.engine.parsing.statblock.formats import WORDS
from bot.engine.parsing.statblock.paragraphs import Entry
from bot.engine.parsing.statblock.printed import PrintedAttack, PrintedRider
from bot.engine.parsing.statblock.quantities import SPAN
from bot.engine.parsing.statblock.saves import A_SAVE
from bot.engine.parsing.statblock.splitting import split
from bot.engine.parsing.statblock.terms import SPARES, read_terms
from bot.engine.parsing.statblock.words import says_more, stems

# Words beside an attack that say nothing which a hit could do.
_FILLER = re.compile(r"(?i)(?:^|, ?)(?:special|see below|none|or (?:by )?weapon(?: or)?)(?=,|$)")
_SAVE = re.compile(rf"{A_SAVE}|\bDC ?[0-9]", re.IGNORECASE)
_STATES_A_RULE = re.compile(
    rf"{_SAVE.pattern}|[0-9]d[0-9]|[-+][0-9]|{SPAN}|\b(?:die|dies|death|mild\w*|weak\w*|not)\b",
    re.IGNORECASE,
)
# `A venomous pest` or `disease-ridden` only describes it.
_COLOUR = re.compile(r"\b\w+(?:ous|-ridden)\b")
_GOES_ON = re.compile(
    rf"{_SAVE.pattern}|{SPAN}|^[-+][0-9](?: bonus| penalty|\W*$)"
    r"|\b(?:unaffected|fail\w+|victims?|this effect)\b",
    re.IGNORECASE,
)
_SPARES = re.compile(SPARES, re.IGNORECASE)
_OWN_DEFENCE = re.compile(
    r"\b(?:immun\w+|unharmed|resist\w+|not affected by|unaffected by)\b", re.I
)
_MOST_WORDS_IN_A_NAME = 3


class Riders:
    """A block's named entries and loose sentences, searched for the rule of each rider."""

    def __init__(self, entries: list[Entry], loose: list[str]) -> None:
        self.entries, self.loose = entries, loose
        self.used: set[str] = set()  # the texts that some rider has taken for its rule

    def of(self, attack: PrintedAttack) -> tuple[PrintedRider, ...]:
        note = _FILLER.sub("", attack.note).lstrip(", ")
        own = [each.text for each in self.entries if stems(each.name) == stems(attack.name)]
        if parts := list(filter(None, split(note, NEXT_RIDER))):
            of_the_attack = own if len(parts) == 1 else []
            return tuple(self._rider(words, of_the_attack, self.used) for words in parts)
        name = stems(attack.name) - {"attack", "weapon"}
        rule = [each for each in own if _SAVE.search(each)]
        if attack.damage and not rule:
            rule = [each for each in self.loose if name & stems(each) and _SAVE.search(each)]
        if not rule:
            return ()
        self.used.update(rule)
        rider = read_terms("", kind_of(" ".join(rule)), _joined(rule))
        # A sentence that only mentions the attack may be about something else.
        return (rider if own else PrintedRider("", text=rider.text),)

    def named(self, words: str) -> PrintedRider:
        """A rider that is listed with no attack. No hit plays its rule, so that stays unused."""
        return self._rider(words, [], set())

    def _rider(self, words: str, of_the_attack: list[str], used: set[str]) -> PrintedRider:
        """The rider with its rule, which is empty if the block only names it."""
        kind = kind_of(words)
        is_a_name = len(words.split()) <= _MOST_WORDS_IN_A_NAME and not re.search(
            rf"[0-9,(]|{_SAVE.pattern}", words, re.IGNORECASE
        )
        about = re.compile(WORDS.riders.get(kind) or _root(words), re.IGNORECASE)
        rule = self._rule(words, about, of_the_attack) if is_a_name or kind else []
        used.update(rule)
        rule = [each for each in rule if says_more(_without(words, about, each))]
        if not is_a_name and (kind or _SAVE.search(words)):
            rule = [words, *rule]
        if not rule:
            return PrintedRider(words, kind)
        rider = read_terms(words, kind, _joined(rule))
        # A loose sentence that does not name it may be about something else.
        strays = (each for each in rule if each in self.loose and not about.search(each))
        is_stray = not kind and any(map(_SAVE.search, strays))
        return replace(rider, is_sure=False) if is_stray else rider

    def _rule(self, words: str, about: re.Pattern[str], of_the_attack: list[str]) -> list[str]:
        """The texts of a rider's rule: the entry of its name, or else whatever speaks of it."""
        named = [
            e for e in self.entries if about.search(e.name) and not _OWN_DEFENCE.search(e.name)
        ]
        exact = [each for each in named if stems(each.name) == stems(words)]
        rule = [each.text for each in exact or named] or of_the_attack
        rule = rule or [each.text for each in self.entries if _speaks_of(about, each.text)]
        rule = rule + self._loose_rule(about, has_entry=bool(rule))
        spares = [
            each for each in (*self.loose, *(e.text for e in self.entries)) if _SPARES.match(each)
        ]
        return list(dict.fromkeys(rule + spares))

    def _loose_rule(self, about: re.Pattern[str], has_entry: bool) -> list[str]:
        rule, follows = [], False
        for each in self.loose:
            follows = _speaks_of(about, each) or (follows and bool(_GOES_ON.search(each)))
            if follows:
                rule.append(each)
        if has_entry:
            return [each for each in rule if _SAVE.search(each)]
        if not any(map(_SAVE.search, rule)):
            # `save or sick for ten days` need not say of what.
            rule += [e for e in self.loose if _SAVE.search(e) and not kind_of(e) and e not in rule]
        return rule


def kind_of(words: str) -> str:
    """The usual name of the first rider that the words mention, such as poison for venom."""
    found = ((re.search(each, words, re.IGNORECASE), kind) for kind, each in WORDS.riders.items())
    return min(((at.start(), kind) for at, kind in found if at), default=(0, ""))[1]


def _root(words: str) -> str:
    """A pattern for the first word in any form, so that `swallow` finds `swallowed`."""
    first = re.search(r"[^\W\d_]{3,}", words)
    return rf"\b{min(stems(first[0]))}" if first else "(?!)"


def _speaks_of(about: re.Pattern[str], text: str) -> bool:
    """Whether the text gives a rule for the rider, and is not description or an immunity."""
    is_defence = _OWN_DEFENCE.search(text) and not (_SAVE.search(text) or _SPARES.search(text))
    is_colour = not (about.search(_COLOUR.sub("", text)) or _STATES_A_RULE.search(text))
    return bool(about.search(text)) and not is_defence and not is_colour


def _without(words: str, about: re.Pattern[str], text: str) -> str:
    return re.sub(rf"(?i){re.escape(words)}|(?:{about.pattern})\w*", " ", text)


def _joined(texts: list[str]) -> str:
    return " ".join(each if each.rstrip(")").endswith(".") else f"{each}." for each in texts)
