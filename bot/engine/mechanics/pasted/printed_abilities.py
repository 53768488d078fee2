"""The steps and abilities that a stat block's saves, riders and traits stand for."""

import re
from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from bot.engine import limits
from bot.engine.mechanics.pasted.printed_reminders import (
    at_its_moment,
    clipped,
    told,
    with_reminder,
)
from bot.engine.mechanics.pasted.printed_riders import RiderReader, Test
from bot.engine.model import abilities as steps
from bot.engine.model.abilities import Ability, Filter, Steps
from bot.engine.model.book import Book
from bot.engine.parsing.riders import read_rider
from bot.engine.parsing.statblock.printed import (
    Extent,
    PrintedAbility,
    PrintedAttack,
    PrintedSave,
    StatBlock,
)
from bot.engine.parsing.typed import tidy
from bot.engine.refusal import listed, quoted
from bot.engine.text import fold

# A book's feature with this before its key is what a block's trait of that name does.
PRINTED = "printed "
_REGENERATES = re.compile(
    r"(?i)regains ([0-9]{1,3}) hit points at the start of (?:its turn|each of its turns)"
    r"(?: if it has at least 1 hit point)?"
)
_SUBJECT = re.compile(r"(?:It|The [\w' -]+) |")
_IS_NO_ACT = re.compile(r"(?:When|If) the [\w -]+ (?:dies|fails a saving throw),")
_HOLDS = re.compile(r"\b(?:is|has the) (\w+)(?: condition)? \(escape DC [0-9]+\)")
_ESCAPE = re.compile(r"\(escape DC ([0-9]{1,2})\)")
_WHILE_HELD = re.compile(r"ends, (?:the \w+|it) (?:is|has the) (\w+)")


class AbilityReader:
    """Reads them in the terms of one book, and adds to `left_out` what that book cannot do."""

    def __init__(self, book: Book, left_out: list[str]) -> None:
        self.book, self.left_out = book, left_out
        self.riders = RiderReader(book, left_out)

    def on_hit(self, attack: PrintedAttack) -> tuple[Steps, str]:
        """What a hit of the attack does, and the note that goes with it."""
        if attack.riders:
            read = [(each, self.riders.read(each)) for each in attack.riders]
            played = tuple(step for _, each in read for step in each or ())
            note = " + ".join(rider.words for rider, each in read if each is None)
        elif given := self._hold(attack.note) or self._outright(attack):
            played, note = given, attack.note
        elif save := attack.save and self._save(attack.save, attack.note):
            if attack.says_more:
                self.left_out.append(
                    f"{attack.name} does more than is played, and a hit says what."
                )
            return with_reminder(save, attack.note) if attack.says_more else (save,), ""
        else:
            played, note = (), attack.note if attack.says_more else ""
        if note:
            self.left_out.append(f"{quoted(note)} stays a note on each hit.")
        return (played, clipped(note)) if len(note) <= limits.NOTE else ((*told(note), *played), "")

    def _save(self, save: PrintedSave, text: str) -> Test | None:
        test = self.riders.test(save.skill, save.vs, save.bonus)
        if not test:
            return None
        ending: dict[str, Any] = {}
        if worse := self._given(save.worsens_to):
            ending = {
                "until": "target ends",
                "duration": "",
                "after": (replace(test, on_fail=worse),),
            }
        elif save.repeats and isinstance(test, steps.SaveStep):
            ending = {"save": test.skill, "vs": save.vs}
        given = _with_escape(self._given(f"{save.condition} {save.duration}"), text)
        on_fail = tuple(replace(s, **ending) if isinstance(s, steps.Give) else s for s in given)
        return replace(test, damage=save.damage, half=save.half, on_fail=on_fail)

    def _given(self, condition: str) -> Steps:
        """If the book has no such condition or length of time, a reminder stands in for it."""
        if not (condition := condition.strip()):
            return ()
        if given := read_rider(self.book, condition):
            return given
        self.left_out.append(f"{quoted(condition)}, which is no condition of this book.")
        return told(condition.capitalize())

    def _hold(self, note: str) -> Steps:
        """A hit that seizes its victim. One with an "if" about it is the referee's to confirm."""
        seized = _HOLDS.search(note)
        if not seized:
            return ()
        names = (seized[1], *_WHILE_HELD.findall(note))
        each = tuple(step for name in names for step in read_rider(self.book, name) or ())
        given = self.book.riders.get(" and ".join(names), each)
        return _offered_if_unsure(note, "Seize", _with_escape(given, note))

    def _outright(self, attack: PrintedAttack) -> Steps:
        """The condition that a hit gives, where no save has a say in it."""
        given = attack.gives and not attack.save and read_rider(self.book, attack.gives)
        label = f"Give {attack.gives.partition(' ')[0].title()} to"
        return _offered_if_unsure(attack.note, label, given or ())

    def abilities(self, block: StatBlock) -> tuple[Ability, ...]:
        """Those that it prints, with reminders of what they do that is not played."""
        own = [(printed, self._ability(printed)) for printed in block.abilities]
        if idle := [each.name for printed, each in own if self._is_idle(printed, each)]:
            self.left_out.append(f"Yours to apply, and on its card: {listed(idle)}.")
        if by_hand := [e.name for p, e in own if e.steps and e.when == "used" and not p.is_played]:
            self.left_out.append(f"Only when you /use it: {listed(by_hand)}.")
        if usual := [e.name for _, e in own if PRINTED + fold(e.name) in self.book.features]:
            self.left_out.append(f"Played by the book's rule of that name: {listed(usual)}.")
        named = {*idle, *by_hand, *usual, "Multiattack", *(e.name for p, e in own if p.is_attack)}
        if taken := [each.name for _, each in own if each.name not in named]:
            self.left_out.append(f"Took rules to play from its {listed(taken)}.")
        read = [
            *_sharing_recharges([each for pair in own for each in _with_reminders(*pair)]),
            *(each for printed in block.abilities for each in self._riders_in(printed)),
            *(each for printed, ability in own for each in self._rising(printed, ability.name)),
            *(at_its_moment("Note", reminder) for reminder in block.reminders),
        ]
        if len(read) > limits.WEAPONS:
            self.left_out.append(f"Abilities beyond the limit of {limits.WEAPONS}.")
        return tuple(read[: limits.WEAPONS])

    def _rising(self, printed: PrintedAbility, name: str) -> Iterator[Ability]:
        """An ability that offers Regenerate to the referee when a regenerating monster drops."""
        regains = _REGENERATES.search(printed.text)
        if regains and "dies only if" in printed.text and self.book.killed:
            back = (steps.End(conditions=(self.book.killed,)), steps.HealStep(amount=regains[1]))
            offer = steps.Offer(label="Regenerate", steps=back)
            to_do = (*told(printed.text, secret=True), offer)
            yield Ability(name=name, when="zero", while_dead=True, steps=to_do)

    def _is_idle(self, printed: PrintedAbility, ability: Ability) -> bool:
        """Whether the bot does nothing with it but show it."""
        is_a_trait = fold(printed.name) in self.book.monster_traits - {"special"}
        does_something = printed.is_attack or ability.steps or ability.effects
        return not (printed.is_played or is_a_trait or does_something)

    def _riders_in(self, printed: PrintedAbility) -> Iterator[Ability]:
        """`Special: poison, paralysis` does not say which blow brings them, so each is for /use."""
        reader = RiderReader(self.book, self.left_out, "using it")
        for rider in printed.riders:
            is_known = fold(rider.words) in self.book.riders
            if is_known and (played := reader.read(rider)):
                self.left_out.append(f"No attack names {quoted(rider.words)}, so it is for /use.")
                yield Ability(name=rider.words.title(), target="enemy", acts=(), steps=played)

    def _limit_of_attack(self, printed: PrintedAbility, name: str, text: str) -> Ability:
        """It keeps the count that the attack spends, under the book's name for such a count."""
        counter, uses = self.book.counter(name), min(printed.uses, limits.NUMBER)
        name = name if counter == fold(name) else counter.capitalize()
        return Ability(name=name, text=text, when="always", uses=uses, recharge=printed.recharge)

    def _ability(self, printed: PrintedAbility) -> Ability:
        """One with a save or with limited uses can be used. Any other is a reminder on the card."""
        name, text = tidy(printed.name[: limits.NAME]) or "Special", clipped(printed.text)
        if known := self.book.features.get(PRINTED + fold(name)):
            return replace(known, name=name, text=text)
        if regains := _REGENERATES.search(printed.text):
            return _regeneration(name, printed.text, regains)
        if printed.is_attack:
            return self._limit_of_attack(printed, name, text)
        save = printed.save and self._save(printed.save, printed.text)
        extent = printed.extent
        if not (save or printed.recharge or printed.uses):
            return _burning_aura(name, text, extent) or Ability(name=name, text=text, when="always")
        if save and printed.unread and not printed.is_played:
            self.left_out.append(f"{name} does more than is played, and using it says what.")
        ability = Ability(
            name=name,
            text=text,
            target="enemy" if save else "any",
            most_targets=limits.ACTORS,
            uses=min(printed.uses, limits.NUMBER),
            recharge=printed.recharge,
            steps=with_reminder(save, printed.unread) if save else told(printed.text),
            range=extent.range if save else 0,
            area=extent.area if save else None,
        )
        return _with_timing(ability, printed, has_save=bool(save))


def _burning_aura(name: str, text: str, extent: Extent) -> Ability | None:
    """One that hurts all who are near in every round, with no save."""
    if not (extent.moment and extent.damage):
        return None
    return Ability(
        name=name,
        text=text,
        when=extent.moment,
        acts=(),
        target="enemy",
        most_targets=limits.ACTORS,
        area=extent.area,
        steps=(steps.DamageStep(amount=extent.damage),),
    )


def _with_reminders(printed: PrintedAbility, ability: Ability) -> list[Ability]:
    reminders = [at_its_moment(ability.name, each) for each in printed.reminders]
    if ability.area and ability.when != "used":
        # Where there are places, the aura goes off and needs no reminder.
        unplaced = Filter(never=("placed",))
        reminders = [replace(r, user=unplaced) if r.when == ability.when else r for r in reminders]
    if not ability.steps and not ability.effects and reminders:
        return [replace(reminders[0], text=ability.text), *reminders[1:]]
    # One that is no act, such as a burst at death, is for /use at the moment of its reminder.
    return [ability, *reminders] if not ability.acts else [ability]


def _with_escape(given: Steps, text: str) -> Steps:
    """The steps, with the text's escape DC on each condition that they give."""
    printed = _ESCAPE.search(text)
    escape = int(printed[1]) if printed else 0
    return tuple(replace(s, escape=escape) if isinstance(s, steps.Give) else s for s in given)


def _offered_if_unsure(note: str, label: str, given: Steps) -> Steps:
    return (steps.Offer(label=label, steps=given),) if given and note.startswith("If ") else given


def _regeneration(name: str, text: str, regains: re.Match[str]) -> Ability:
    """With any strings attached, the referee is told them and given a button."""
    heal: Steps = (steps.HealStep(amount=int(regains[1])),)
    if text[regains.end() :] not in ("", ".") or not _SUBJECT.fullmatch(text[: regains.start()]):
        heal = (*told(text, secret=True), steps.Offer(label="Regenerate", steps=heal))
    wounded = Filter(only=("wounded",))
    return Ability(name=name, text=clipped(text), when="turn", user=wounded, steps=heal)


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


def _with_timing(ability: Ability, printed: PrintedAbility, has_save: bool) -> Ability:
    """The ability as one that goes off by itself, or that takes no act, if its text says so."""
    extent, is_limited = printed.extent, printed.recharge or printed.uses
    if has_save and extent.moment and not (printed.unread or is_limited):
        return replace(ability, when=extent.moment)
    if printed.is_played and not (is_limited or extent.area):
        # It comes with a blow, and so is no attack of its own.
        return replace(ability, acts=())
    return replace(ability, acts=(), while_dead=True) if _IS_NO_ACT.match(ability.text) else ability
