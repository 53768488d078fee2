"""Rolls as lines: the outcome first, and as subtext the dice and each condition that mattered."""

from bot.engine.model import events as ev
from bot.engine.text import capitalised, fold, without_implied
from bot.render.core.entries import Cause, Clause, Entry, Line, SmallPrint
from bot.render.core.phrases import (
    added_up,
    briefly,
    dotted,
    faces,
    name,
    side_name,
    signed,
    working,
)
from bot.render.core.reasons import causes, why
from bot.render.core.text import heading, safe, subtext

_MARKS = {True: "✅ ", False: "❌ ", None: "🎲 "}


def lock(secret: int) -> str:
    return "🔒 " if secret else ""


def diced(event: ev.Diced, roller: str) -> list[str]:
    label = f"{safe(event.label)}: " if event.label else ""
    head = f"{lock(event.secret)}🎲 **{label}{event.total}**"
    return [dotted(head, roller), *subtext(working(event.working))]


def dice_behind(event: ev.Diced) -> str:
    """Dice whose result the lines around them tell, such as a spell's damage."""
    label = f"{safe(event.label)}: " if event.label else ""
    return f"{lock(event.secret)}{label}{_summed(event.working, event.total)}"


def _summed(pieces: ev.Working, total: int) -> str:
    """Such as "2d6 (2, 5) = 7". A single die needs no sum."""
    dice = working(pieces)
    return dice if dice.endswith(f"({total})") and dice.count("(") == 1 else f"{dice} = {total}"


def tested(event: ev.Tested, cause: Cause) -> Entry | list[str]:
    lead = lock(event.secret) + _MARKS[event.passed]
    dice = _against(event, event.roll) if event.roll else ""
    who, side = (None, safe(event.group)) if event.group else (event.who, "")
    if who and event.passed is not None:
        clauses, brief, waived = (_verdict(event),), brief_test(event), why((), event.forced)
        return Entry(lead, who, clauses, "", dice, brief, waived, event.reasons)
    roll = roll_name(event)
    if who and cause.ability and event.kind == "save":
        # A whole crowd may roll with no verdict, so they share a line, with their dice in it.
        clauses, waived = (("rolls", f" the {roll}"),), why((), event.forced)
        return Entry(lead, who, clauses, f" · {dice}", notes=waived, reasons=event.reasons)
    notes = why(event.reasons, event.forced)
    if event.passed is None:
        # With no verdict, the dice are the outcome.
        whose = f"{name(who)}'s {roll}" if who else capitalised(roll)
        return [dotted(f"{lead}**{whose}**", side, dice), *subtext(*notes)]
    verb, rest = _verdict(event)
    head = f"The roll {verb}{rest}" if event.kind == "mishap" else f"The {roll} {verb}"
    return [dotted(lead + head, side), *subtext(dice, *notes)]


def roll_name(event: ev.Tested) -> str:
    cause = f" ({safe(event.cause)})" if fold(event.cause) not in ("", fold(event.skill)) else ""
    return f"{safe(event.skill)} {'save' if event.kind == 'save' else 'check'}{cause}"


def _verdict(event: ev.Tested) -> Clause:
    if event.kind == "gate":
        return "**can**" if event.passed else "**cannot**", " act this round"
    if event.kind == "mishap":
        mishap = safe(f"{event.skill} {event.mishap_name}".strip())
        return "**avoids**" if event.passed else "**suffers**", f" the {mishap}"
    times = f" {event.times:,} times" if event.times > 1 else ""
    return "**passes**" if event.passed else "**fails**", f" the {roll_name(event)}{times}"


def brief_test(event: ev.Tested) -> tuple[str, str]:
    """A roll among several, and what it needed."""
    if event.roll is None:
        return "", ""
    return briefly(event.roll), _needed(event, event.roll)


def _against(event: ev.Tested, roll: ev.DieRoll) -> str:
    dice = faces(roll) if roll.under or roll.decided_by == "score" else added_up(roll)
    natural = f"a natural {roll.kept}" if roll.decided_by == "face" else ""
    return ", ".join(filter(None, (dice, _needed(event, roll), natural)))


def _needed(event: ev.Tested, roll: ev.DieRoll) -> str:
    if event.kind in ("gate", "mishap"):
        return f"needing over {roll.vs}"
    if roll.decided_by == "score":
        return f"but {safe(event.skill)} {roll.vs} {'never' if event.passed else 'always'} fails"
    if not roll.under:
        return "" if roll.vs is None else f"needing {roll.vs}"
    bonus = f" {signed(roll.bonus)}" if roll.bonus else ""
    if roll.vs is None:
        return bonus and f"with the score{bonus}"
    if (most := roll.vs + (roll.bonus or 0)) < 1:
        return "with no chance by its score"
    return f"needing {roll.vs}{bonus} or less" if roll.vs > 0 else f"needing {most} or less"


def table_rolled(event: ev.TableRolled, cause: Cause) -> list[str]:
    table = f"{safe(event.name)}: " if event.name not in ("", cause.ability) else ""
    if event.group is not None:
        whose = side_name(event.group)
    else:
        whose = name(event.who) if event.who and event.who.id != cause.by else ""
    head = dotted(whose, f"**{table}{safe(event.text) or event.total}**")
    dice = f"{event.times:,} times" if event.times > 1 else _summed(event.working, event.total)
    return [f"{lock(event.secret)}🎲 {head}", *subtext(dice)]


def acted(event: ev.Acted) -> list[str]:
    aim = f" {safe(event.towards)} {name(event.target)}" if event.target else ""
    head = f"{lock(event.secret)}**{name(event.who)} {safe(event.says)}{aim}**"
    return [head, *subtext(*why(event.reasons, event.forced))]


def used(event: ev.Used) -> list[Line]:
    verb = "casts" if event.spell else "uses"
    return [
        heading(f"✨ {name(event.who)} {verb} {safe(event.name)}"),
        SmallPrint("", why(event.reasons)),
    ]


def prevented(event: ev.Prevented) -> Entry:
    own = without_implied([each.label for each in event.reasons if each.who == event.who])
    others = causes(reason for reason in event.reasons if reason.who != event.who)
    owing_to = ", ".join(filter(None, (*map(safe, own), others)))
    rest = f" {safe(event.what)}" + (owing_to and f": {owing_to}")
    return Entry("🚫 ", event.who, (("cannot", rest),))
