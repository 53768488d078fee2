"""What befalls an actor, in words: wounds and conditions."""

from msgspec.structs import replace

from bot.engine.model import events as ev
from bot.engine.refusal import counted, listed
from bot.engine.text import fold
from bot.render.core.entries import POSSESSIVE, Cause, Clause, Entry, Finished
from bot.render.core.phrases import (
    dotted,
    ending,
    labelled,
    name,
    particulars,
    run_together,
    side_name,
    trailing,
    wounds,
)
from bot.render.core.text import safe

_REMARKS = {
    "left": ("🚪 ", "leaves", " the encounter"),
    "vanished": ("🌫️ ", "is", " out of sight"),
    "dropped held": ("✋ ", "drops", " whatever is in hand"),
    "done": ("✔️ ", "is", " done"),
    "again": ("❗ ", "has", " acted already in this round"),
    "too many targets": ("❗ ", "attacks", " more targets than one act allows"),
    "above level": ("❗ ", "casts", " at a higher level than their own"),
    "not memorised": ("❗ ", "does", " not have that spell memorised"),
    "out of turn": ("❗ ", "acts", " out of turn"),
    "cannot act": ("⏭️ ", "cannot", " act"),
    "only a bonus-act": ("⏭️ ", "is", " passed over, with at most a bonus-act to take"),
    "left behind": ("💤 ", "is", " left behind, defeated"),
    "stays behind": ("👋 ", "is", " left behind"),
    "still here": ("❗ ", "is", " still here, undefeated"),
    "led": ("🤝 ", "is", " led by the hand"),
    "got away": ("🏃 ", "gets", " away"),
    "stays down": ("💀 ", "stays", " down for good"),
    "waits": ("⏳ ", "waits", " for room to fight"),
    "reloads": ("🔄 ", "reloads", ""),
    "moved and cast": ("❗ ", "moves", " and casts in one round"),
    "passed over": ("⏭️ ", "is", " passed over"),
}
_ARRIVALS = {
    "joins": ("joins", ""),
    "returns": ("returns", ""),
    "appears": ("appears", ""),
    "is away": ("is", " away"),
    "is claimed": ("has", " a player again"),
}
_HAS = {
    "is": ("has", ""),
    "is already": ("already has", ""),
    "is now": ("now has", ""),
    "is still": ("still has", ""),
}
_IS = {
    "is": ("is", ""),
    "is already": ("is", " already"),
    "is now": ("is", " now"),
    "is still": ("is", " still"),
}
_WHYS = {"saved": "the save ends it", "attacked": "the attack breaks it"}


def joined(event: ev.Joined) -> Entry:
    is_news = event.health != "unhurt" or event.how == "stands"
    health = wounds(event.health) if is_news else ""
    fire = event.fire and f"🔥 d{event.fire.die}"
    conditions = ", ".join(dict.fromkeys(map(labelled, event.conditions)))
    facts = trailing(health, event.armour, fire, conditions, event.who.hidden and "hidden")
    if event.how == "stands":
        return Entry("📌 ", event.who, (("", f"· after all that{facts}"),), bold=True)
    verb, rest = _ARRIVALS[event.how]
    lead = "👋 " if event.how == "is away" else "🟢 "
    return Entry(lead, event.who, ((verb, rest + facts),), bold=True)


def pasted(event: ev.Pasted) -> list[str]:
    read = dotted(*map(safe, event.facts)) if event.added else "not added"
    return [f"📋 {safe(event.name)}: {read}", *(f"⚠️ {safe(each)}" for each in event.left_out)]


def edited(event: ev.Edited) -> list[str]:
    changes = dotted(*map(safe, event.plain + event.numbers)) or "as before"
    return [f"✏️ **{name(event.who)}**: {changes}"]


def remark(event: ev.Remark) -> Entry | list[str]:
    if event.what == "last foe":
        return ["🏁 **No foe is left.** `/encounter end` closes with a recap."]
    lead, verb, rest = _REMARKS[event.what]
    awaited = event.awaited and f"waiting for {run_together(who.name for who in event.awaited)}"
    return Entry(lead, event.who, ((verb, rest + trailing(awaited)),))


def _owing_to(ability: str, cause: Cause, note: str = "") -> str:
    parts = [safe(part) for part in (ability != cause.ability and ability, note) if part]
    return f" ({', '.join(parts)})" if parts else ""


def harmed(event: ev.Harmed, cause: Cause) -> Entry:
    amount = f" **{event.amount}** {safe(event.type)}".rstrip()
    rest = amount + _owing_to(event.cause, cause, event.note)
    return Entry("💥 ", event.who, (("takes", rest),), trailing(wounds(event.health)))


def healed(event: ev.Healed, cause: Cause) -> Entry:
    amount = "" if event.amount is None else f" **{event.amount}**"
    verb, rest = (
        ("gains", f"{amount} temporary hit points")
        if event.temp
        else ("is", f" healed{amount and ' for'}{amount}")
    )
    clause = verb, rest + _owing_to(event.cause, cause)
    if event.amount == 0 and not event.temp:
        clause = "regains", " no hit points"
    return Entry("💚 ", event.who, (clause,), trailing(wounds(event.health)))


def drained(event: ev.Drained) -> Entry:
    amount = abs(event.amount)
    what = f"{amount} {safe(event.score)}" if event.score else counted(amount, "level")
    clause = ("regains", f" **{what}**") if event.amount < 0 else ("is", f" drained of **{what}**")
    now = f"now {event.left}" if event.score else f"now level {event.left}"
    tail = trailing(event.left is not None and now, wounds(event.health))
    return Entry("🦇 ", event.who, (clause,), trailing("none left") if event.left == 0 else tail)


def count_left(event: ev.Counted) -> str:
    most = "" if event.most is None else f"/{event.most}"
    change = f" ({event.change:+})" if event.change not in (0, event.value) else ""
    return f"{name(event.who)}'s {safe(event.name)}: **{event.value}**{most}{change}"


def counter_changed(event: ev.Counted) -> Finished:
    return Finished([f"🔢 {count_left(event)}"], (event.who.id,))


def unaffected(event: ev.Unaffected, cause: Cause) -> Entry | Finished:
    why = f": {safe(event.why)}" if event.why else ""
    if not why and Cause(event.who.id, event.name) == cause:
        return Finished(["Nothing comes of it"], (event.who.id,))
    if event.is_state:
        return Entry("🛡️ ", event.who, (("is", f" not {safe(event.name)}{why}"),))
    by = f" by {safe(event.name)}" if event.name not in ("", cause.ability) else ""
    return Entry("🛡️ ", event.who, (("is", f" unaffected{by}{why}"),))


def reminded(event: ev.Reminded, cause: Cause) -> Entry | Finished:
    evident = event.name == cause.ability or fold(event.name) in fold(event.text)
    text = safe(event.text) if evident else f"{safe(event.name)}: {safe(event.text)}"
    own = event.by and event.by.id == event.who.id == cause.by
    if own or event.group is not None:
        side = event.group and f"**{side_name(event.group)}**"
        return Finished([f"📜 {dotted(side, text)}"], (event.who.id,))
    return Entry("📜 ", event.who, (("", f"· {text}"),), bold=True)


def _in_its_own_words(says: str, rest: str) -> Clause:
    """A book's sentence, such as "lights a torch" or "'s torch goes out", and what follows it."""
    if says.startswith(POSSESSIVE):
        return POSSESSIVE, safe(says).removeprefix(POSSESSIVE) + rest
    verb, space, more = safe(says).partition(" ")
    return verb, space + more + rest


def gained(event: ev.Gained, cause: Cause) -> Entry:
    condition = event.condition
    if isinstance(condition.source, ev.ActorRef) and condition.source.id == cause.by:
        condition = replace(condition, source="")
    tail = ending(condition, event.working)
    if condition.says and event.how == "is":
        level = f" · **{labelled(condition)}**" if condition.level else ""
        clause = _in_its_own_words(condition.says, level + particulars(condition))
        tail = f" ·{tail.removeprefix(' for')}" if tail.startswith(" for") else tail
    elif tail and _only_keeps_time(event, cause):
        clause = POSSESSIVE, f" **{labelled(condition)}** lasts"
    else:
        verb, adverb = (_HAS if condition.noun else _IS)[event.how]
        clause = verb, f"{adverb} **{labelled(condition)}**{particulars(condition)}"
    reminders = [
        f"so also {listed(map(safe, condition.implies))}" if condition.implies else "",
        condition.borrowed_from and f"borrowed from {safe(condition.borrowed_from)}",
    ]
    return Entry(
        f"{safe(condition.icon) or '🔸'} ", event.who, (clause,), tail, reminders=reminders
    )


def _only_keeps_time(event: ev.Gained, cause: Cause) -> bool:
    """Whether it is the very spell that its bearer has just cast, such as a wall or a light."""
    condition = event.condition
    is_new = event.how == "is" and not condition.detail
    return is_new and condition.noun and Cause(event.who.id, condition.label) == cause


def lost(event: ev.Lost) -> Entry:
    lead, label = "⏳ " if event.why == "time" else "🔹 ", safe(event.label)
    if event.still:
        still = ("still has", f" it from {safe(event.still)}")
        return Entry(lead, event.who, (("loses", f" one {label}"), still))
    reason = _WHYS.get(event.why)
    if event.other and event.why == "concentration":
        reason = f"{name(event.other)}'s concentration has ended"
    elif event.other:
        reason = f"parted from {name(event.other)}"
    because = f": {reason}" if reason else ""
    if event.says:
        return Entry(lead, event.who, (_in_its_own_words(event.says, because),))
    verb, rest = ("no longer has", "") if event.noun else ("is", " no longer")
    return Entry(lead, event.who, ((verb, f"{rest} {label}{because}"),))


def endured(event: ev.Endured) -> list[str]:
    burns = f"burns for {counted(event.burns, 'round')} and " if event.burns else ""
    fire = (
        f"still burning, **d{event.die}**" if event.die else event.burns and "the fire is **out**"
    )
    healing = "healed" if event.healing is None else event.healing and f"healed for {event.healing}"
    if healing and not (event.burns or event.damage):
        return [dotted(f"💚 {name(event.who)} is {healing}", fire, wounds(event.health))]
    lead, damage = "🔥" if event.burns else "💥", event.damage - event.besides
    besides = f", and **{event.besides}** from other causes" if event.besides else ""
    head = f"{lead} {name(event.who)} {burns}takes **{damage}**{besides}"
    return [dotted(head, healing, fire, wounds(event.health))]
