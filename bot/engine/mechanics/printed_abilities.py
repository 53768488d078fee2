"""The steps and abilities that a stat block's saves, riders and traits stand for."""

import re
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from bot.engine import limits
from bot.engine.model import abilities as steps
from bot.engine.model.abilities import Ability, Filter, Steps
from bot.engine.model.book import Book
from bot.engine.parsing.riders import read_rider
from bot.engine.parsing.skills import find_skill
from bot.engine.parsing.statblock import PrintedAbility, PrintedAttack, PrintedSave
from bot.engine.parsing.typed import tidy
from bot.engine.refusal import quoted
from bot.engine.text import fold

# A book's feature with this before its key is what a block's trait of that name does.
PRINTED = "printed "
_REGENERATES = re.compile(r"regains ([0-9]{1,3}) hit points at the start of its turn(.*)")
_NO_STRINGS = ("", ".", " if it has at least 1 hit point.")
_IS_NO_ACT = re.compile(r"(?:When|If) the [\w -]+ (?:dies|fails a saving throw),")
_HOLDS = re.compile(r"\b(?:is|has the) (\w+)(?: condition)? \(escape DC [0-9]+\)")
_ESCAPE = re.compile(r"\(escape DC ([0-9]{1,2})\)")
_WHILE_HELD = re.compile(r"ends, (?:the \w+|it) (?:is|has the) (\w+)")


class AbilityReader:
    """Reads them in the terms of one book, and adds to `left_out` what that book cannot do."""

    def __init__(self, book: Book, left_out: list[str]) -> None:
        self.book, self.left_out = book, left_out

    def save(self, save: PrintedSave) -> steps.Save | steps.Check | None:
        """In a book with no such save, an ability of that name is checked as the book does it."""
        skill = find_skill(self.book, save.skill, "save")
        checked = find_skill(self.book, save.skill, "check")
        if not (skill or checked):
            self.left_out.append(f"A save of {quoted(save.skill)}, which this book does not have.")
            return None
        given = read_rider(self.book, f"{save.condition} {save.duration}") if save.condition else ()
        if given is None:
            self.left_out.append(f"{quoted(save.condition)}, which is no condition of this book.")
        ending = {"save": skill, "vs": save.vs} if save.repeats and skill else {}
        on_fail = tuple(
            replace(s, **ending) if isinstance(s, steps.Give) else s for s in given or ()
        )
        stakes = {"damage": save.damage, "half": save.half, "on_fail": on_fail}
        test = steps.Save(skill=skill, vs=save.vs) if skill else steps.Check(skill=checked or "")
        return replace(test, **stakes)

    def hold(self, note: str) -> Steps:
        """A hit that seizes its victim. One with an "if" about it is the referee's to confirm."""
        seized = _HOLDS.search(note)
        if not seized:
            return ()
        names = (seized[1], *_WHILE_HELD.findall(note))
        each = tuple(step for name in names for step in read_rider(self.book, name) or ())
        given = self.book.riders.get(" and ".join(names), each)
        return _offered_if_unsure(note, "Seize", _with_escape(given, note))

    def outright(self, attack: PrintedAttack) -> Steps:
        """The condition that a hit gives, where no save has a say in it."""
        given = attack.gives and not attack.save and read_rider(self.book, attack.gives)
        label = f"Give {attack.gives.partition(' ')[0].title()} to"
        return _offered_if_unsure(attack.note, label, given or ())

    def abilities(self, printed: Sequence[PrintedAbility]) -> tuple[Ability, ...]:
        read = [each for one in printed for each in (self._ability(one), *self._riders_in(one))]
        return tuple(_sharing_recharges(read[: limits.WEAPONS]))

    def _riders_in(self, printed: PrintedAbility) -> Iterator[Ability]:
        """`Special: poison, paralysis` does not say which blow brings them, so each is for /use."""
        for word in dict.fromkeys(fold(part).strip(" .") for part in printed.text.split(",")):
            if word in self.book.riders:
                yield Ability(
                    name=word.title(), target="enemy", acts=(), steps=self.book.riders[word]
                )

    def _ability(self, printed: PrintedAbility) -> Ability:
        """One with a save or with limited uses can be used. Any other is a reminder on the card."""
        name = tidy(printed.name[: limits.NAME]) or "Special"
        text = tidy(printed.text[: limits.NOTE])
        if known := self.book.features.get(PRINTED + fold(name)):
            return replace(known, name=name, text=text)
        if regains := _REGENERATES.search(text):
            return _regeneration(name, text, int(regains[1]), regains[2] in _NO_STRINGS)
        save = printed.save and self.save(printed.save)
        if not (save or printed.recharge or printed.uses):
            return Ability(name=name, text=text, when="always")
        if save:
            save = replace(save, on_fail=_with_escape(save.on_fail, printed.text))
        acts = save and (save.damage or save.on_fail)
        reminder = () if acts or not text else (steps.Remind(text=text),)
        ability = Ability(
            name=name,
            text=text,
            target="enemy" if save else "any",
            most_targets=limits.ACTORS,
            uses=min(printed.uses, limits.NUMBER),
            recharge=printed.recharge,
            steps=(*([save] if save else []), *reminder),
        )
        return replace(ability, acts=(), while_dead=True) if _IS_NO_ACT.match(text) else ability


def _with_escape(given: Steps, text: str) -> Steps:
    """The steps, with the text's escape DC on each condition that they give."""
    printed = _ESCAPE.search(text)
    escape = int(printed[1]) if printed else 0
    return tuple(replace(s, escape=escape) if isinstance(s, steps.Give) else s for s in given)


def _offered_if_unsure(note: str, label: str, given: Steps) -> Steps:
    return (steps.Offer(label=label, steps=given),) if given and note.startswith("If ") else given


def _regeneration(name: str, text: str, amount: int, always: bool) -> Ability:
    heal = steps.Heal(amount=amount)
    step = heal if always else steps.Offer(label="Regenerate", steps=(heal,))
    return Ability(name=name, text=text, when="turn", user=Filter(only=("wounded",)), steps=(step,))


def _sharing_recharges(abilities: list[Ability]) -> Iterator[Ability]:
    """`Breath Weapons (Recharge 5-6)` is one use, whichever of the breaths below it is chosen."""
    menu = ""
    for ability in abilities:
        if ability.recharge and "one of the following" in ability.text:
            menu = ability.name
            yield replace(ability, when="always", steps=())
        elif ability.recharge and ability.name.split()[-1] in menu:
            yield replace(ability, recharge=0, counter=fold(menu))
        else:
            yield ability
