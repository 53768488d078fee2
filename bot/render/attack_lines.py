"""One attacker's blows at one target, told together: the outcome, then the dice as subtext."""

from itertools import groupby

from bot.engine.model import events as ev
from bot.render.entries import Entry, Finished
from bot.render.phrases import added_up, briefly, dotted, name, subject, working, wounds
from bot.render.reasons import why
from bot.render.roll_lines import brief_test, lock, roll_name
from bot.render.text import safe, subtext

# From the best result to the worst. A routine is told by its best.
_VERBS = {"critical": "critically hits", "hit": "hits", "open": "attacks", "miss": "misses"}


class AttackReport:
    """Gathers the blows of a routine, and the saves that they call for."""

    def __init__(self, blow: ev.Attacked) -> None:
        self.blows = [blow]
        self._saves: list[ev.Tested] = []
        self.notes: list[str] = []

    def takes(self, event: ev.Event) -> bool:
        """Adds the event if it is part of this routine."""
        first = self.blows[0]
        if isinstance(event, ev.Attacked) and _parties(event) == _parties(first):
            self.blows.append(event)
            return True
        if isinstance(event, ev.Tested) and _is_settled_save(event, first):
            self._saves.append(event)
            return True
        return False

    def item(self) -> Entry | Finished:
        """The routine in words: an Entry, which other misses can join, or Finished lines."""
        first, results = self.blows[0], {blow.result for blow in self.blows}
        verb = next(verb for result, verb in _VERBS.items() if result in results)
        lead, target = lock(first.secret), f" **{name(first.target)}**"
        reasons = tuple([reason for blow in self.blows for reason in blow.reasons])
        notes = [*why((), first.forced), *self.notes]
        if results == {"miss"} and first.who.id and not self._saves:
            rolls = ", ".join(briefly(blow.roll) for blow in self.blows if blow.roll)
            return Entry(
                lead,
                first.who,
                ((verb, target),),
                dice=self._dice(name_misses=False),
                brief=(rolls, self._armour()),
                notes=notes,
                reasons=reasons,
                bold=True,
                other=first.target.id,
            )
        head = f"{lead}**{subject(first.who)}** {verb}{target}{self._harm()}"
        lines = [
            dotted(head, "open" in results and "no armour class to beat"),
            *subtext(self._dice(name_misses=True), *why(reasons), *notes),
            *self._saves_made(),
        ]
        return Finished(lines, (first.who.id, first.target.id))

    def _harm(self) -> str:
        harms = [blow.harm for blow in self.blows if blow.harm]
        notes = dict.fromkeys([harm.note for harm in harms] + [blow.note for blow in self.blows])
        amount = f" for **{sum([harm.amount for harm in harms])}**" if harms else ""
        rest = dotted(*map(safe, notes), harms and wounds(harms[-1].health))
        return f"{amount} · {rest}" if rest else amount

    def _armour(self) -> str:
        armours = dict.fromkeys(blow.armour for blow in self.blows if blow.armour)
        return f"against {', then '.join(armours)}" if armours else ""

    def _dice(self, name_misses: bool) -> str:
        if len(self.blows) == 1:
            return _in_full(self.blows[0])
        return dotted(*(_in_brief(blow, name_misses) for blow in self.blows), self._armour())

    def _saves_made(self) -> list[str]:
        if not self._saves:
            return []
        runs = groupby(self._saves, lambda save: (save.skill, save.cause))
        reasons = [reason for save in self._saves for reason in save.reasons]
        target = self.blows[0].target
        return subtext(*(_saves_in_brief(target, list(run)) for _, run in runs), *why(reasons))


def _saves_in_brief(who: ev.ActorRef, saves: list[ev.Tested]) -> str:
    """Such as "Ann's Paralysis save: 14 passes, 5 fails, needing 13"."""
    # The reasons that follow tell of those that took no roll.
    shown = [save for save in saves if save.roll] or saves[:1]
    briefs = [brief_test(save) for save in shown]
    verdicts = [
        f"{roll} {'passes' if save.passed else 'fails'}".lstrip()
        for save, (roll, _) in zip(shown, briefs, strict=True)
    ]
    needs = dict.fromkeys(against for _, against in briefs if against)
    return f"{name(who)}'s {roll_name(saves[0])}: {', '.join([*verdicts, *needs])}"


def _parties(blow: ev.Attacked) -> tuple[int, int, int]:
    return blow.who.id, blow.target.id, blow.secret


def _is_settled_save(test: ev.Tested, blow: ev.Attacked) -> bool:
    saver = test.who.id if test.who and test.kind == "save" and test.passed is not None else 0
    return saver == blow.target.id and test.secret == blow.secret


def _in_full(blow: ev.Attacked) -> str:
    weapon, roll = safe(blow.weapon), blow.roll
    against = f" against {blow.armour}" if blow.armour else ""
    natural = f", a natural {roll.kept}" if roll and roll.decided_by == "face" else ""
    return dotted(
        roll and added_up(roll) + against + natural,
        f"{weapon} damage {working(blow.damage)}".lstrip() if blow.damage else weapon,
    )


def _in_brief(blow: ev.Attacked, name_misses: bool) -> str:
    """Such as "claw 16+1 → 1d3 (2)", or "bite 3+1 misses"."""
    result = f"→ {working(blow.damage)}" if blow.damage else _VERBS[blow.result]
    if blow.result == "miss" and not name_misses:
        result = ""
    roll = briefly(blow.roll) if blow.roll else ""
    critical = "critical" if blow.result == "critical" else ""
    return " ".join(filter(None, (safe(blow.weapon), roll, critical, result)))
