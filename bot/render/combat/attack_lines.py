"""Blows at one target, told together: the outcome, then the dice as small print."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from bot.engine.model import events as ev
from bot.engine.model.rules import UNNAMED_WEAPON
from bot.render.core.entries import Cause, Entry, Finished, SmallPrint, plural
from bot.render.core.phrases import (
    added_up,
    briefly,
    dotted,
    name,
    run_together,
    subject,
    working,
    wounds,
)
from bot.render.core.reasons import why, why_each
from bot.render.core.text import safe
from bot.render.rolls.roll_lines import brief_test, lock, roll_name

# From the best result to the worst. A routine is told by its best.
_VERBS = {
    "critical": "critically hits",
    "hit": "hits",
    "open": "attacks",
    "blocked": "harmlessly hits",
    "miss": "misses",
}
_MOST_NAMED_EACH = 5  # of more blows than this, a run with one weapon names it once

Blows = Sequence[ev.Attacked]


class AttackReport:
    """Gathers the blows of a routine, and the saves that they call for."""

    def __init__(self, blow: ev.Attacked, cause: Cause) -> None:
        self.blows = [blow]
        self.saves: list[ev.Tested] = []
        self.notes: list[str] = []
        self.counts: dict[str, ev.Counted] = {}  # those that are among the notes, by name
        self._unsaid = (UNNAMED_WEAPON, cause.ability)  # the names of weapons that add nothing

    def takes(self, event: ev.Event) -> bool:
        """Adds the event if it is part of this routine."""
        first = self.blows[0]
        if isinstance(event, ev.Attacked) and _parties(event) == _parties(first):
            self.blows.append(event)
            return True
        if isinstance(event, ev.Tested) and _is_settled_save(event, first):
            self.saves.append(event)
            return True
        return False

    def item(self) -> Entry | Finished:
        """The routine in words: an Entry, which other misses can join, or Finished lines."""
        first, verb = self.blows[0], _verb(self.blows)
        if verb == _VERBS["miss"] and first.who.id and not self.saves:
            rolls = ", ".join(briefly(blow.roll) for blow in self.blows if blow.roll)
            return Entry(
                lock(first.secret),
                first.who,
                ((verb, f" **{name(first.target)}**"),),
                dice=self._dice(name_misses=False),
                brief=(rolls, _armour(self.blows)),
                notes=self.notes,
                reasons=tuple([reason for blow in self.blows for reason in blow.reasons]),
                bold=True,
                other=first.target.id,
                reminders=why((), first.forced),
            )
        saves = self.saves and f"{name(first.target)}'s {_saves_in_brief(self.saves)}"
        lines = (
            _headline(subject(first.who), verb, self.blows),
            SmallPrint(self._dice(name_misses=True), _why(self.blows), self.notes),
            SmallPrint(saves or "", _why_saves(self.saves, self.blows)),
        )
        return Finished(lines, (first.who.id, first.target.id))

    def _dice(self, name_misses: bool) -> str:
        if not self.blows[0].who.id:  # a list of blows would count those who are unseen
            return ""
        if len(self.blows) == 1:
            return _in_full(self.blows[0], self._weapon(self.blows[0]))
        if len(self.blows) > _MOST_NAMED_EACH:
            runs = groupby(self.blows, self._weapon)
            parts = [f"{weapon} {_rolls(list(run))}".lstrip() for weapon, run in runs]
        else:
            parts = [_in_brief(blow, self._weapon(blow), name_misses) for blow in self.blows]
        return dotted(*parts, _armour(self.blows))

    def _weapon(self, blow: ev.Attacked) -> str:
        weapon = "" if blow.weapon in self._unsaid else safe(blow.weapon)
        return f"thrown {weapon}" if weapon and blow.thrown else weapon


def ganged_up(routines: Sequence[AttackReport]) -> Finished:
    """All the routines at one target as one sentence, with one run of small print.

    It names those who hit, if any did. The dice of the rest are in the small print.
    """
    blows = [blow for routine in routines for blow in routine.blows]
    saves = [save for routine in routines for save in routine.saves]
    landed = [blow for blow in blows if blow.result not in ev.FRUITLESS]
    told = landed or [blow for blow in blows if blow.result == "blocked"] or blows
    names, verb = dict.fromkeys(blow.who.name for blow in told), _verb(blows)
    if len(names) > 1:
        verb = plural(verb.removeprefix("critically "))
    rolls = [
        (f"{name(routine.blows[0].who)}: " if len(routines) > 1 else "") + _rolls(routine.blows)
        for routine in routines
    ]
    lines = (
        _headline(run_together(names), verb, blows),
        SmallPrint(
            dotted(*rolls, _armour(blows), saves and _saves_in_brief(saves)),
            _why(blows) + _why_saves(saves, blows),
            [note for routine in routines for note in routine.notes],
        ),
    )
    return Finished(lines, (blows[0].target.id, *(blow.who.id for blow in blows)))


def _verb(blows: Blows) -> str:
    results = {blow.result for blow in blows}
    return next(verb for result, verb in _VERBS.items() if result in results)


def _headline(attackers: str, verb: str, blows: Blows) -> str:
    first, harms = blows[0], [blow.harm for blow in blows if blow.harm]
    amount = f" for **{sum([harm.amount for harm in harms])}**" if harms else ""
    return dotted(
        f"{lock(first.secret)}**{attackers}** {verb} **{name(first.target)}**{amount}",
        *map(safe, _defences(harms)),
        harms and wounds(harms[-1].health),
        any(blow.result == "open" for blow in blows) and "no number to beat",
    )


def _defences(harms: Sequence[ev.Harmed]) -> Iterable[str]:
    """What changed the wounds. Beside a total, a bare "no harm" would deny it."""
    some = "some hits: " if any(harm.amount for harm in harms) else ""
    return dict.fromkeys(h.note if h.amount else some + h.note for h in harms if h.note)


def _armour(blows: Blows) -> str:
    """The number stands for all the dice, so it is left out if it is withheld from any."""
    if any(blow.roll and not blow.armour for blow in blows):
        return ""
    armours = dict.fromkeys(blow.armour for blow in blows if blow.armour)
    return f"against {', then '.join(armours)}" if armours else ""


def _why(blows: Blows) -> list[str]:
    """The conditions that mattered, and the notes of the weapons that hit."""
    reasons = why_each([blow.reasons for blow in blows])
    return reasons + why((), blows[0].forced) + [safe(blow.note) for blow in blows]


def _why_saves(saves: Iterable[ev.Tested], blows: Blows) -> list[str]:
    """What swayed the saves, but for a helplessness that the blows have already named."""
    named = {(reason.who, reason.label) for blow in blows for reason in blow.reasons}
    return why_each(
        [
            [r for r in save.reasons if r.does != "fail" or (r.who, r.label) not in named]
            for save in saves
        ]
    )


def _saves_in_brief(saves: list[ev.Tested]) -> str:
    runs = groupby(saves, lambda save: (save.skill, save.cause))
    return dotted(*(_run_of_saves(list(run)) for _, run in runs))


def _run_of_saves(saves: list[ev.Tested]) -> str:
    """Such as "Paralysis save: 14 passes, 5 fails, needing 13"."""
    # The reasons that follow tell of those that took no roll.
    shown = [save for save in saves if save.roll] or saves[:1]
    briefs = [brief_test(save) for save in shown]
    verdicts = [
        f"{roll} {'passes' if save.passed else 'fails'}".lstrip()
        for save, (roll, _) in zip(shown, briefs, strict=True)
    ]
    needs = dict.fromkeys(against for _, against in briefs)
    if "" in needs:  # a number that is withheld from one die would contradict it
        needs = {}
    return f"{roll_name(saves[0])}: {', '.join([*verdicts, *needs])}"


def _parties(blow: ev.Attacked) -> tuple[int, int, int]:
    return blow.who.id, blow.target.id, blow.secret


def _is_settled_save(test: ev.Tested, blow: ev.Attacked) -> bool:
    saver = test.who.id if test.who and test.kind == "save" and test.passed is not None else 0
    return saver == blow.target.id and test.secret == blow.secret


def _in_full(blow: ev.Attacked, weapon: str) -> str:
    roll = blow.roll
    against = f" against {blow.armour}" if blow.armour else ""
    natural = f", a natural {roll.kept}" if roll and roll.decided_by == "face" else ""
    return dotted(
        roll and added_up(roll) + against + natural,
        f"{weapon} damage {working(blow.damage)}".lstrip() if blow.damage else weapon,
    )


def _rolls(blows: Blows) -> str:
    """Such as "3+1, 16+1 → 1d3 (2)"."""
    briefs = (_in_brief(blow, "", name_misses=blow.roll is None) for blow in blows)
    return ", ".join(brief.removeprefix("→ ") for brief in briefs)


def _in_brief(blow: ev.Attacked, weapon: str, name_misses: bool) -> str:
    """Such as "claw 16+1 → 1d3 (2)", or "bite 3+1 misses"."""
    result = f"→ {working(blow.damage)}" if blow.damage else _VERBS[blow.result]
    if blow.result == "blocked":
        result = "blocked"
    if blow.result == "miss" and not name_misses:
        result = ""
    roll = briefly(blow.roll) if blow.roll else ""
    critical = "critical" if blow.result == "critical" else ""
    return " ".join(filter(None, (weapon, roll, critical, result)))
