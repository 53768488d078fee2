"""What a hit does, where a stat block prints a few words beside its dice.

The block's own rule wins. The book's rider of that name supplies only what the rule is silent on,
and nothing at all where the rule could not be understood.
"""

from msgspec.structs import replace

from bot.engine.mechanics.pasted.printed_reminders import told
from bot.engine.model import abilities as steps
from bot.engine.model.abilities import Filter, Steps
from bot.engine.model.book import Book
from bot.engine.parsing.riders import is_duration, read_rider
from bot.engine.parsing.skills import find_skill
from bot.engine.parsing.statblock.printed import Outcome, PrintedRider
from bot.engine.refusal import quoted
from bot.engine.text import fold

Test = steps.SaveStep | steps.CheckStep


class RiderReader:
    """Reads riders in the terms of one book, and adds to `left_out` all that is not as printed."""

    def __init__(self, book: Book, left_out: list[str], occasion: str = "each hit") -> None:
        self.book, self.left_out = book, left_out
        self.occasion = occasion  # what brings the rider on, as the report words it

    def test(self, skill: str, vs: int | None, bonus: int) -> Test | None:
        """In a book with no such save, an ability of that name is checked as the book does it."""
        tags = (skill,) if skill in self.book.system.damage_types else ()
        if save := find_skill(self.book, skill, "save"):
            return steps.SaveStep(skill=save, vs=vs, bonus=bonus, tags=tags)
        if check := find_skill(self.book, skill, "check"):
            label = self.book.skill(check).label
            self.left_out.append(f"This book has no {label} save, so that is a check, with no DC.")
            return steps.CheckStep(skill=check, bonus=bonus)
        self.left_out.append(f"A save of {quoted(skill)}, which this book does not have.")
        return None

    def read(self, rider: PrintedRider) -> Steps | None:
        """None if there are only the words, and the book does not know them."""
        if not rider.text:
            return self._as_the_book_has_it(rider)
        if rider.text.rstrip(".") == rider.words and (typed := read_rider(self.book, rider.words)):
            return typed
        usual_save, usual_outcome = self._usual(rider)
        outcome = self._outcome(rider, usual_outcome)
        test = self._save(rider, usual_save)
        if not (outcome and self._can_be_played(rider, test)):
            return self._as_typed(rider) or self._left_to_the_referee(rider, test, outcome)
        played = (_with_stakes(test, rider.outcome, outcome),) if test else outcome
        if rider.spared:
            played = (steps.If(who=Filter(never=rider.spared), then=played),)
        if test and rider.has_save is None:
            self.left_out.append(f"{_name(rider)} names no save, so it has the book's.")
        if rider.is_whole:
            return played
        self.left_out.append(
            f"{_name(rider)} is played in part, and {self.occasion} tells the rest."
        )
        return (*_rule_told(rider), *played)

    def _can_be_played(self, rider: PrintedRider, test: Test | None) -> bool:
        if not rider.is_sure or not all(map(self._is_a_trait, rider.spared)):
            return False
        # With no save in sight, prose may only be describing the blow. Drains seldom allow one.
        needs_no_save = rider.is_whole or bool(rider.outcome.drains or rider.outcome.each_round)
        return bool(test) if rider.has_save else needs_no_save

    def _as_typed(self, rider: PrintedRider) -> Steps:
        """A rule that is all one save in the words that can be typed, as Striker's skills need."""
        typed = read_rider(self.book, rider.text) or ()
        return typed if typed and isinstance(typed[0], steps.SaveStep) else ()

    def _as_the_book_has_it(self, rider: PrintedRider) -> Steps | None:
        read = read_rider(self.book, rider.words)
        if fold(rider.words) in self.book.riders:
            self.left_out.append(f"{_name(rider)} has no rule in the block, so it has the book's.")
        elif read and isinstance(read[0], steps.Give):
            self.left_out.append(f"{_name(rider)} has no rule in the block, so it allows no save.")
        return read

    def _left_to_the_referee(self, rider: PrintedRider, test: Test | None, outcome: Steps) -> Steps:
        self.left_out.append(
            f"{_name(rider)} is yours to apply, and {self.occasion} tells its rule."
        )
        offer = (steps.Offer(label=self._label(outcome[0]), steps=outcome),) if outcome else ()
        if not (offer or rider.has_save) and (usual := self.book.riders.get(fold(rider.words))):
            offer = (steps.Offer(label=f"Use the book's {fold(rider.words)} on", steps=usual),)
        if not (test and rider.has_save):
            return (*_rule_told(rider), *offer)
        lesser = _lesser_harm(rider.outcome)
        if_saved = (steps.Offer(label=self._label(lesser[0]), steps=lesser),) if lesser else ()
        return (*_rule_told(rider), replace(test, on_fail=offer, on_pass=if_saved))

    def _label(self, outcome: steps.Step) -> str:
        """What the button that brings this about says, before its victim's name."""
        match outcome:
            case steps.Kill():
                return "Kill"
            case steps.Give():
                given = self.book.find_condition(outcome.condition)
                return f"Give {self.book.rule_of(given).label if given else 'it'} to"
            case steps.DamageStep():
                return f"Deal {outcome.amount} to"
            case steps.Drain():
                return "Drain"
        return "Keep the time for"

    def _usual(self, rider: PrintedRider) -> tuple[steps.SaveStep | None, steps.Step | None]:
        """The save and the outcome of the book's rider of that name, if it is as plain as that."""
        usual = self.book.riders.get(fold(rider.words)) or self.book.riders.get(rider.kind, ())
        while len(usual) == 1 and isinstance(usual[0], steps.UseAbility):
            usual = self.book.features[fold(usual[0].ability)].steps
        save = usual[0] if usual and isinstance(usual[0], steps.SaveStep) else None
        outcome = save.on_fail if save else usual
        is_plain = len(outcome) == 1 and isinstance(outcome[0], steps.Give | steps.Kill)
        return save, outcome[0] if is_plain else None

    def _save(self, rider: PrintedRider, usual: steps.SaveStep | None) -> Test | None:
        if rider.has_save is False:
            return None
        if not rider.skill:
            return usual and replace(usual, bonus=rider.bonus, on_fail=())
        test = self.test(rider.skill, rider.vs, rider.bonus)
        tags = usual.tags if usual else (rider.kind,) * (rider.kind in self.book.rules.tags)
        return replace(test, tags=tags) if test and tags else test

    def _outcome(self, rider: PrintedRider, usual: steps.Step | None) -> Steps:
        printed = rider.outcome
        if printed.kills and printed.duration:
            return self._lasting(rider.slow_death, printed.duration, "Dies when the time runs out.")
        if printed.kills:
            return (steps.Kill(),)
        if printed.drains:
            score = printed.score and find_skill(self.book, printed.score, "any")
            drain = steps.Drain(amount=printed.drains, score=score or "")
            return () if score is None else (drain,)
        if printed.each_round:
            holds = isinstance(usual, steps.Give) and usual.each_round
            changed = {"each_round": printed.damage, "duration": printed.duration}
            return (replace(usual, **changed),) if usual and holds else ()
        if printed.damage:
            return (steps.DamageStep(amount=printed.damage),)
        if printed.condition:
            lasts = printed.duration or self._usual_duration(rider, usual)
            reminder = f"{printed.condition.capitalize()} for {lasts}."
            return self._lasting(printed.condition, lasts, reminder)
        return _usual_outcome(rider, usual)

    def _usual_duration(self, rider: PrintedRider, usual: steps.Step | None) -> str:
        given = self.book.find_condition(rider.outcome.condition)
        if not (isinstance(usual, steps.Give) and given and given.name == usual.condition):
            return ""
        if usual.duration:
            self.left_out.append(f"{_name(rider)} gives no time, so it lasts {usual.duration}.")
        return str(usual.duration)

    def _lasting(self, condition: str, duration: str, reminder: str) -> Steps:
        """The condition. If the book has none such, a reminder keeps the time."""
        if condition and (given := read_rider(self.book, f"{condition} {duration}")):
            # A condition's name may be a rider too, which would bring its own save.
            return given if isinstance(given[0], steps.Give) else ()
        if not (duration and is_duration(self.book, duration)):
            return ()
        self.left_out.append(f"{quoted(reminder)} is yours to apply, and the bot keeps the time.")
        return (steps.Remind(text=reminder, duration=duration),)

    def _is_a_trait(self, trait: str) -> bool:
        of_classes = (trait in each.traits for each in self.book.classes.values())
        return (
            trait in self.book.monster_traits or trait in self.book.system.traits or any(of_classes)
        )


def _usual_outcome(rider: PrintedRider, usual: steps.Step | None) -> Steps:
    """For a rule that gives only a bonus, a time or an exception, and has been read in full."""
    lasts = rider.outcome.duration
    if isinstance(usual, steps.Give) and (rider.is_whole or lasts):
        return (replace(usual, duration=lasts or usual.duration),)
    return (usual,) if usual and rider.is_whole and not lasts else ()


def _with_stakes(test: Test, printed: Outcome, outcome: Steps) -> Test:
    if printed.on_success:
        test = replace(test, on_pass=_lesser_harm(printed))
    if isinstance(outcome[0], steps.DamageStep):
        return replace(test, damage=printed.damage, half=printed.half)
    return replace(test, on_fail=outcome)


def _lesser_harm(printed: Outcome) -> Steps:
    """What one who makes the save suffers all the same."""
    amount = printed.on_success or (printed.half and f"({printed.damage})/2")
    return (steps.DamageStep(amount=amount),) if amount else ()


def _rule_told(rider: PrintedRider) -> Steps:
    """The rule, under its rider's name if it does not say what it is about."""
    is_named = fold(rider.words) in fold(rider.text)
    return told(rider.text if is_named else f"{rider.words.capitalize()}: {rider.text}")


def _name(rider: PrintedRider) -> str:
    return quoted(rider.words or rider.text)
