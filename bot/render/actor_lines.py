"""What befalls an actor, as lines: wounds, conditions and fire."""

from collections.abc import Iterable

from bot.engine.model import events as ev
from bot.engine.refusal import counted, listed
from bot.render.phrases import (
    dotted,
    ending,
    fuel,
    labelled,
    name,
    particulars,
    run_together,
    wounds,
)
from bot.render.text import safe

_REMARKS = {
    "left": "🚪 {} leaves the encounter",
    "vanished": "🌫️ {} is out of sight",
    "dropped held": "✋ {} drops whatever it holds",
    "done": "✔️ {} is done",
    "again": "❗ {} has attacked already in this turn",
    "out of turn": "❗ {} attacks out of turn",
    "cannot act": "⏭️ {} cannot act",
    "passed over": "⏭️ {} is passed over",
}
_ARRIVALS = {
    "joins": ("joins", "join"),
    "appears": ("appears", "appear"),
    "is claimed": ("has a player again", "have a player again"),
}
_HAS = {"is": "has", "is already": "already has", "is now": "now has"}
_WHYS = {"saved": "the save ends it", "attacked": "the attack breaks it"}


def joined(arrivals: Iterable[ev.Joined]) -> list[str]:
    """Those who arrive alike share a line."""
    alike: dict[tuple[str, str], list[str]] = {}
    for event in arrivals:
        health = wounds(event.health) if event.health != "unhurt" else ""
        facts = dotted(health, event.armour, event.who.hidden and "hidden")
        alike.setdefault((event.how, facts), []).append(event.who.name)
    return [
        dotted(f"🟢 **{run_together(names)}** {_ARRIVALS[how][len(names) > 1]}", facts)
        for (how, facts), names in alike.items()
    ]


def pasted(event: ev.Pasted) -> list[str]:
    read = dotted(*map(safe, event.facts)) if event.added else "not added"
    return [f"📋 {safe(event.name)}: {read}", *(f"⚠️ {safe(each)}" for each in event.left_out)]


def edited(event: ev.Edited) -> list[str]:
    changes = dotted(*map(safe, event.plain + event.numbers)) or "as before"
    return [f"✏️ **{name(event.who)}**: {changes}"]


def remark(event: ev.Remark) -> list[str]:
    return [_REMARKS[event.what].format(name(event.who))]


def harmed(event: ev.Harmed) -> list[str]:
    head = f"💥 {name(event.who)} takes **{event.amount}** {safe(event.type)}".rstrip()
    cause = f" ({safe(event.cause)})" if event.cause else ""
    return [dotted(head + cause, safe(event.note), wounds(event.health))]


def healed(event: ev.Healed) -> list[str]:
    amount = "" if event.amount is None else f" **{event.amount}**"
    what = f"gains{amount} temporary hit points" if event.temp else f"is healed for{amount}"
    cause = f" ({safe(event.cause)})" if event.cause else ""
    return [dotted(f"💚 {name(event.who)} {what}{cause}", wounds(event.health))]


def drained(event: ev.Drained) -> list[str]:
    amount, verb = abs(event.amount), "regains" if event.amount < 0 else "is drained of"
    what = f"{amount} {safe(event.score)}" if event.score else counted(amount, "level")
    left = event.left is not None and f"{event.left} left"
    return [dotted(f"🦇 {name(event.who)} {verb} **{what}**", left, wounds(event.health))]


def counter_changed(event: ev.Counted) -> list[str]:
    most = "" if event.most is None else f"/{event.most}"
    change = f" ({event.change:+})" if event.change else ""
    return [f"🔢 {name(event.who)}'s {safe(event.name)}: **{event.value}**{most}{change}"]


def unaffected(event: ev.Unaffected) -> list[str]:
    head = f"🛡️ {name(event.who)} is unaffected" + f" by {safe(event.name)}" * bool(event.name)
    return [f"{head}: {safe(event.why)}" if event.why else head]


def reminded(event: ev.Reminded) -> list[str]:
    on = f" on {name(event.who)}" if event.by and event.by.id != event.who.id else ""
    return [f"📜 {safe(event.name)}{on}: {safe(event.text)} *(for the referee to judge)*"]


def gained(event: ev.Gained) -> list[str]:
    condition = event.condition
    icon = safe(condition.icon) or "🔸"
    verb = _HAS[event.how] if condition.noun else event.how
    head = f"{icon} {name(event.who)} {verb} **{labelled(condition)}**{particulars(condition)}"
    return [
        dotted(
            head + ending(condition),
            safe(event.working),
            condition.implies and f"so also {listed(map(safe, condition.implies))}",
            condition.borrowed_from and f"borrowed from {condition.borrowed_from}",
        )
    ]


def lost(event: ev.Lost) -> list[str]:
    mark, who, label = "⏳" if event.why == "time" else "🔹", name(event.who), safe(event.label)
    if event.still:
        return [f"{mark} One {label} ends for {who}, who still has it from {safe(event.still)}"]
    reason = _WHYS.get(event.why)
    if event.other and event.why == "concentration":
        reason = f"{name(event.other)}'s concentration has ended"
    elif event.other:
        reason = f"its link with {name(event.other)} is broken"
    verb = "no longer has" if event.noun else "is no longer"
    return [f"{mark} {who} {verb} {label}" + (f": {reason}" if reason else "")]


def ignited(event: ev.Ignited) -> list[str]:
    head = f"🔥 **{name(event.who)} {'catches fire' if event.anew else 'burns on'}**"
    borrowed = event.borrowed_from and f"borrowed from {event.borrowed_from}"
    return [dotted(head, f"**d{event.fire.die}** a round", fuel(event.fire), borrowed)]


def burned(event: ev.Burned) -> list[str]:
    harm, die = event.harm, event.die
    face = f"d{die} rolled {event.face}, {safe(harm.note)}" if harm.note else f"d{die}"
    return [
        dotted(
            f"🔥 {name(harm.who)} burns for **{harm.amount}** ({face})",
            f"spread {event.spread}, {_course(event)}",
            event.fuel_roll and f"fuel roll {event.fuel_roll}",
            wounds(harm.health),
            event.entered and "real dice",
        )
    ]


def _course(event: ev.Burned) -> str:
    die, after = event.die, event.next_die
    if not after:
        return "the fire goes **out**"
    if event.fuel_spent:
        return "the fuel is spent and the fire goes **out**"
    verb = "grows to" if after > die else "sinks to" if after < die else "stays at"
    return f"the fire {verb} **d{after}**"


def smothered(event: ev.Smothered) -> list[str]:
    who = name(event.who)
    if event.by and event.by.id == event.who.id:
        head = f"{who} stops and rolls"
    else:
        head = f"{name(event.by)} smothers {who}" if event.by else f"{who} is smothered"
    return [
        f"🧯 **{head}** · the fire {f'sinks to **d{event.die}**' if event.die else 'goes **out**'}"
    ]


def doused(event: ev.Doused) -> list[str]:
    return [dotted(f"💧 {name(event.who)} is no longer on fire", safe(event.reason))]


def endured(event: ev.Endured) -> list[str]:
    burns = f"burns for {counted(event.burns, 'round')} and " if event.burns else ""
    fire = (
        f"still burning, **d{event.die}**" if event.die else event.burns and "the fire is **out**"
    )
    head = f"{'🔥' if event.burns else '💥'} {name(event.who)} {burns}takes **{event.damage}**"
    return [
        dotted(head, event.healing and f"healed for {event.healing}", fire, wounds(event.health))
    ]
