"""What happens to the encounter as a whole, as lines: rounds, turns, opening and closing."""

from collections.abc import Iterator

from bot.engine.model import events as ev
from bot.engine.model.record import IDLE_PERIODS
from bot.engine.model.state import Casualty
from bot.engine.parsing.durations import spoken
from bot.engine.refusal import counted, listed
from bot.render.core.phrases import dotted, name, run_together, signed, span
from bot.render.core.reasons import why
from bot.render.core.text import heading, safe, subtext
from bot.render.time.dungeon_lines import elapsed
from bot.render.treasure.xp_lines import xp_lines

_LONGEST_NAMES = 120
_MOST_NAMED = 25
_SEATED = {
    "took": "👑 {} is the referee",
    "took over": "👑 {} takes over as referee, by Manage Server",
    "added": "👑 {} is now a referee",
    "dropped": "👑 {} is no longer a referee",
    "barred": "🚫 {} is barred from this encounter",
}
_STOPPED = {
    "dropped": "Time stops here, because someone has dropped.",
    "decision": "Time stops here, for a decision.",
    "limit": "Time stops here, at the most rolls that one tick makes. Tick again for the rest.",
}


def opened(event: ev.Opened) -> list[str]:
    what = "is restored" if event.imported else "begins"
    head = dotted(f"⚔️ **{safe(event.name) or 'An encounter'} {what}**", safe(event.book))
    return [head, "`/join` claims a character that has no player."] if event.imported else [head]


def closed(event: ev.Closed) -> list[str]:
    title = safe(event.name) or "The encounter"
    length = elapsed(event.seconds) if event.seconds else counted(event.rounds, "round")
    lines = [f"🏁 **{title} is over** after {length}"]
    for tally in event.tallies:
        deeds = dotted(
            tally.dealt and f"dealt {tally.dealt}",
            tally.taken and f"took {tally.taken}",
            tally.drained > 0 and f"lost {counted(tally.drained, 'level')}",
        )
        if deeds:
            lines.append(f"⚔️ {name(tally.who)} {deeds}")
    if longest := max((tally.burned for tally in event.tallies), default=0):
        names = listed((name(t.who) for t in event.tallies if t.burned == longest), most=8)
        lines.append(f"🔥 {names} burned longest: {counted(longest, 'round')}")
    return [*lines, *_spoils(event.spoils)]


def _spoils(spoils: ev.Spoils) -> Iterator[str]:
    if fallen := [safe(each.name) for each in spoils.casualties if each.of_party]:
        yield f"🪦 Fallen: {listed(fallen, most=_MOST_NAMED)}"
    if defeated := [_defeated(each) for each in spoils.casualties if not each.of_party]:
        yield f"💀 Defeated: {listed(defeated, most=_MOST_NAMED)}"
    due = sum(each.count * each.xp for each in spoils.casualties) - spoils.earlier
    if due and (spoils.shares or not fallen):
        yield from xp_lines(due, spoils.shares)
    if spoils.earlier:
        yield f"⭐ {spoils.earlier:,} XP was given earlier"
    if spoils.undivided:
        yield f"💰 The party has {safe(spoils.undivided)} to divide"


def _defeated(kind: Casualty) -> str:
    who = f"{kind.count} × {safe(kind.name)}" if kind.count > 1 else safe(kind.name)
    return f"{who} ({kind.count * kind.xp:,} XP)" if kind.xp else who


def seated(event: ev.Seated, mention: str) -> str:
    return _SEATED[event.how].format(mention)


def timed(event: ev.Timed) -> list[str]:
    if event.what == "paused":
        return [f"⏸️ The timer is paused after {IDLE_PERIODS} idle periods. Any action restarts it."]
    if event.what == "warning":
        return [f"⏳ Play moves on by itself in {spoken(event.seconds)}"]
    if event.what == "ran out":
        return [f"⏰ Time is up, after {spoken(event.seconds)}"]
    return [
        f"⏰ Play moves on by itself after {spoken(event.seconds)}"
        if event.seconds
        else "⏰ The timer is off"
    ]


def round_ended(event: ev.RoundEnded) -> list[str]:
    time = span(event.rounds, event.round_seconds, event.turn_seconds) if event.rounds > 1 else ""
    head = dotted(f"**End of round {event.round}**", time and f"time passes: {time}")
    head = head if event.round else f"⏳ **Time passes: {time}**"
    if event.stopped:
        return [head, _STOPPED[event.stopped]]
    return [head, *subtext(safe(event.working) if event.working != time else "")]


def decided(event: ev.Decided) -> str:
    onward = "`/explore` goes on, and " if event.can_explore else ""
    close = f"{onward}`/encounter end` closes with a recap."
    if event.verdict == "won" and event.uncounted:
        doubts = listed(map(safe, event.uncounted), most=4)
        return f"🏁 **Still standing, with no numbers: {doubts}.** If the fight is over, {close}"
    if event.verdict == "won":
        return f"🏁 **No foe is left.** {close}"
    return (
        "🏳️ **The fight is lost.** The referee says what becomes of the party, "
        f"and `/heal` brings someone round. {close}"
    )


def round_began(event: ev.RoundBegan) -> list[str]:
    return [heading(f"Round {event.round} begins")]


def ordered(event: ev.Ordered) -> list[str]:
    if event.mode == "off":
        return ["🎲 There is no turn order now"]
    reasons = why([reason for place in event.places for reason in place.reasons])
    places = dotted(*map(_placed, event.places)) or "nobody yet"
    return [f"🎲 Initiative: {places}", *subtext(*reasons)]


def _placed(place: ev.Initiative) -> str:
    first, *ties = place.rolls
    kept = f"{first} from {listed(map(str, place.faces))}" if place.faces else str(first)
    working = f"{kept} {signed(place.bonus)}" if place.bonus else kept if place.faces else ""
    working = "fixed" if place.fixed else working
    working = f"tied, then {', '.join(map(str, ties))}" if ties else working
    who = safe(place.side) or name(place.members[0])
    return f"{who} **{place.settled or first + place.bonus}**" + (
        f" ({working})" if working else ""
    )


def _few(names: list[str]) -> str:
    """Such as "Goblin 1–40, Orc", or the first of many that do not run together."""
    together = run_together(names)
    return together if len(together) <= _LONGEST_NAMES else listed(map(safe, names), most=8)


def turn_began(event: ev.TurnBegan) -> list[str]:
    names = _few([turn.who.name for turn in event.turns])
    if event.in_passing:
        return [f"🌫️ Hidden, and due to act around this turn: {names}"]
    head = f"▶️ **Turn: {safe(event.side)}** · {names}" if event.side else f"▶️ **{names}'s turn**"
    hindered: dict[tuple[str, ...], list[str]] = {}
    for turn in event.turns:
        if turn.limits:
            hindered.setdefault(turn.limits, []).append(turn.who.name)
    return [
        head,
        *(f"🚫 {_few(who)} · {safe('; '.join(limits))}" for limits, who in hindered.items()),
    ]
