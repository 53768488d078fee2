"""Events as one viewer may know them. This is the one place where their secrets are taken out.

Each event is built anew from the fields that may be shown. So a new event is a type error here
until it is decided on, and a new field stays at its default until it is copied.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import assert_never

from msgspec.structs import replace

from bot.engine.model import events as ev
from bot.engine.model.effects import Does
from bot.engine.model.record import Outcome, Record
from bot.engine.model.viewer import PUBLIC, Viewer
from bot.engine.pausing import give_way

UNSEEN = ev.ActorRef(0, "someone unseen", monster=True)
_UNSEEN_GEAR = ("gains", "buys", "sells", "uses up", "shifts")


def visible_events(viewer: Viewer, events: Iterable[ev.Event]) -> list[ev.Event]:
    """The events that a viewer sees, with any part that they may not know taken out."""
    if viewer.referee:
        return list(events)
    player = _Player(viewer)
    return [seen for event in events if (seen := player.event(event))]


def private_outcomes(viewer: Viewer, outcomes: Iterable[Outcome]) -> list[Outcome]:
    """What these outcomes tell this viewer and not the channel, monsters' numbers apart."""
    kept = ((each, [e for e in each.events if _is_private(viewer, e)]) for each in outcomes)
    return [replace(each, events=events, rolls=[], replaced=()) for each, events in kept if events]


def private_part(viewer: Viewer, record: Record) -> list[Outcome]:
    """The private outcomes of a record's post. An undone reroll tells what stands again."""
    outcomes = record.own_outcomes()
    if record.kind not in ("undo", "redo") or not outcomes[-1].replaced:
        return private_outcomes(viewer, outcomes)
    old = outcomes[-1].replaced[-1]
    standing = Outcome([*old.events]) if record.kind == "undo" else outcomes[-1]
    return [
        replace(each, replaced=(replace(old, events=(*each.events,)),))
        for each in private_outcomes(viewer, [standing])
    ]


def _is_private(viewer: Viewer, event: ev.Event) -> bool:
    """Whether this viewer learns something from the event that the channel does not."""
    public = _PUBLIC.event(event)
    if public is None:
        return bool(visible_events(viewer, [event]))
    reasons = getattr(event, "reasons", ())
    if viewer.referee and any(each.does == "remind" and _is_withheld(each) for each in reasons):
        return True
    if isinstance(event, ev.Tested):
        # With no verdict, the referee needs the bonus that was withheld to reach one.
        return viewer.referee and event.passed is None and event != public
    if isinstance(event, ev.Attacked):
        noted = bool(event.note and event.who.monster) or _hides_a_defence(event.harm)
        return (event.who.hidden and viewer.sees(event.who)) or (viewer.referee and noted)
    if isinstance(event, ev.Harmed):
        return viewer.referee and _hides_a_defence(event)
    told_in_part = isinstance(event, ev.Ordered | ev.TurnBegan | ev.Unaffected)
    return viewer.referee and told_in_part and event != public


def _hides_a_defence(harm: ev.Harmed | None) -> bool:
    return harm is not None and harm.who.monster and harm.note != harm.vague_note


def shows_a_defence(event: ev.Event) -> bool:
    """Whether the channel learns from it that something does not work as usual on a monster."""
    match _PUBLIC.event(event):
        case ev.Unaffected(who=who):
            return who.monster
        case ev.Attacked(harm=ev.Harmed() as harm) | (ev.Harmed() as harm):
            return harm.who.monster and bool(harm.note)
    return False


def wounds_in_words(health: ev.Wounds) -> str | None:
    if not isinstance(health, ev.Health):
        return health
    if health.hp == 0:
        return "down"
    if health.hp >= health.max_hp:
        return "unhurt"
    return "hurt" if health.hp * 2 > health.max_hp else "badly hurt"


@lru_cache(maxsize=128)
def visible_condition(
    viewer: Viewer, view: ev.ConditionView, on_monster: bool
) -> ev.ConditionView | None:
    if viewer.referee:
        return view
    if view.secret:
        return None
    source, until, save = view.source, view.until, view.save
    source_seen = viewer.sees(source) if isinstance(source, ev.ActorRef) else True
    return ev.ConditionView(
        label=view.label,
        level=view.level,
        ends=view.ends,
        source=source if source_seen and not view.mentions_hidden else "",
        detail="" if view.mentions_hidden else view.detail,
        until=until if until and viewer.sees(until[1]) else None,
        save=(save[0], None) if save and on_monster else save,
        sustainer=view.sustainer if view.sustainer and viewer.sees(view.sustainer) else None,
        suspended=view.suspended,
        borrowed_from=view.borrowed_from,
        implies=view.implies,
        icon=view.icon,
        rounds_left=view.rounds_left,
        round_seconds=view.round_seconds,
        noun=view.noun,
        fatal=view.fatal,
        says=view.says,
        turn_seconds=view.turn_seconds,
        total_level=view.total_level,
        last_round=view.last_round,
    )


def visible_reasons(viewer: Viewer, reasons: ev.Reasons) -> ev.Reasons:
    if viewer.referee:
        return reasons
    seen = (r for r in reasons if not _is_withheld(r) and (r.who is None or viewer.sees(r.who)))
    # Beside a sum that is withheld, its other parts would read as the whole.
    withheld = {r.does for r in reasons if r.secret and r.does in ("bonus", "damage")}
    return tuple(filter(None, (_reason(r) for r in seen if r.does not in withheld)))


def _is_withheld(reason: ev.Reason) -> bool:
    """Whether it comes of a secret condition, or of a monster's ability."""
    return reason.secret or bool(reason.innate and reason.who and reason.who.monster)


def _has_secret(reasons: ev.Reasons, *kinds: Does) -> bool:
    """Whether an effect of one of these kinds could be worked out from the sum that it is in."""
    return any(reason.secret and reason.does in kinds for reason in reasons)


def _reason(reason: ev.Reason) -> ev.Reason | None:
    match reason.does:
        case "armour":
            # Its amount is an armour class.
            return None if reason.who and reason.who.monster else reason
        case "forbid" | "gate" | "fail" | "hit" | "advantage" | "disadvantage" | "bonus":
            return reason
        case "critical" | "maximum" | "remind" | "damage" | "double" | "halve":
            return reason
        case "minimum" | "magic" | "twice":
            return reason
        case "speed" | "extra speed" | "double speed" | "half speed" | "top speed":
            return reason
    assert_never(reason.does)


class _Player:
    """Takes the secrets out of events, for one viewer who is not a referee."""

    def __init__(self, viewer: Viewer) -> None:
        self.viewer, self.sees = viewer, viewer.sees

    def event(self, e: ev.Event) -> ev.Event | None:
        give_way()
        match e:
            case ev.Burned():
                harm = self._harm(e.harm)
                dice = e.die, e.face, e.spread, e.next_die, e.fuel_spent, e.fuel_roll, e.entered
                return harm and ev.Burned(harm, *dice)
            case ev.Attacked():
                return self._attack(e)
            case ev.Harmed():
                return self._harm(e)
            case ev.Tested():
                return self._test(e) if self._sees_roll(e.secret, e.who) else None
            case ev.Diced():
                dice_ = ev.Diced(e.total, e.working, e.label, e.secret, e.aside, e.about)
                return dice_ if self._sees_roll(e.secret, e.about) else None
            case ev.TableRolled():
                row = ev.TableRolled(
                    e.who, e.name, e.total, e.working, e.text, e.secret, e.group, e.times
                )
                return row if self._sees_roll(e.secret, e.who) else None
            case ev.Warned():
                return ev.Warned(e.text, e.seat) if 0 < e.seat == self.viewer.seat else None
            case ev.Remembered():
                return ev.Remembered(tuple(_public_entries(e.entries)))
            case ev.WanderingSet() | ev.Wandered() | ev.Lurking() | ev.Pasted() | ev.Halted():
                return None
            case ev.Explored():
                seen = tuple(each for each in e.countdowns if self.sees(each.who))
                return ev.Explored(e.turn, e.seconds, e.watched, seen, e.rest, e.passed, e.stopped)
            case ev.RoomOpened():
                return None
            case ev.ReadAloud():
                return ev.ReadAloud(e.paragraphs)
            case ev.TrapRolled():
                trap = ev.TrapRolled(tuple(filter(self.sees, e.passed)), self._seen(e.victim))
                return trap if trap.passed or trap.victim else None
            case ev.Strayed():
                return None
            case ev.Travelled():
                who = self._seen(e.slowest), tuple(filter(self.sees, e.carried))
                so_far = e.day, e.terrain, e.miles, e.total, e.rest
                return ev.Travelled(*so_far, *who, e.passed, e.stopped)
            case ev.Ate():
                return ev.Ate(e.counter, e.foraged, e.left, tuple(filter(self.sees, e.hungry)))
            case ev.Chased():
                named = tuple(filter(self.sees, e.who))
                return ev.Chased(e.what, named, e.text) if named or not e.who else None
            case ev.Rested():
                return ev.Rested(e.name, e.seconds, e.stopped, e.memorise)
            case ev.Interrupted():
                return ev.Interrupted(e.who, e.why, e.condition) if self.sees(e.who) else None
            case ev.Decided():
                return ev.Decided(e.verdict, e.can_explore, e.uncounted)
            case ev.RoundEnded():
                lengths = e.round_seconds, e.turn_seconds
                return ev.RoundEnded(e.round, e.rounds, e.working, e.stopped, *lengths)
            case ev.RoundBegan():
                return ev.RoundBegan(e.round)
            case ev.TurnBegan():
                turns = tuple(ev.Turn(t.who, t.seat, t.limits) for t in e.turns if self.sees(t.who))
                return ev.TurnBegan(e.side, turns, e.in_passing) if turns else None
            case ev.Ordered():
                places = tuple(place for place in e.places if all(map(self.sees, place.members)))
                order = ev.Ordered(e.mode, places, e.latecomers)
                return order if places or not e.latecomers else None
            case ev.Opened():
                return ev.Opened(e.name, e.book, e.imported)
            case ev.Closed():
                tallies = (_tally(tally) for tally in e.tallies if self.sees(tally.who))
                shares = self._shares(e.spoils.shares)
                spoils = ev.Spoils(
                    e.spoils.casualties, shares, e.spoils.earlier, e.spoils.undivided
                )
                return ev.Closed(e.name, e.rounds, tuple(tallies), spoils, e.seconds)
            case ev.Earned():
                return ev.Earned(e.xp, self._shares(e.shares), e.cause)
            case ev.Lootable():
                return ev.Lootable(e.who) if self._sees_roll(0, e.who) else None
            case ev.Looted():
                slowed = tuple(each for each in e.slowed if self.sees(each[0]))
                return ev.Looted(e.things, e.bodies, e.total, e.has_looks, slowed)
            case ev.Appraised():
                return None
            case ev.Revealed():
                return ev.Revealed(e.look, e.name, e.text, e.cursed)
            case ev.Divided():
                portions = tuple(portion for portion in e.portions if self.sees(portion[0]))
                return ev.Divided(e.total, portions, e.sold, e.left)
            case ev.Seated():
                return ev.Seated(e.seat, e.how)
            case ev.Timed():
                return ev.Timed(e.what, e.seconds)
            case ev.WidthSet():
                return ev.WidthSet(e.width)
            case ev.Ranked():
                ranks = (tuple(filter(self.sees, rank)) for rank in e.ranks)
                return ev.Ranked(tuple(filter(None, ranks)), e.at_once)
            case ev.Narrated():
                return ev.Narrated(e.text)
            case ev.GearChanged():
                return self._gear(e)
        return self._about_an_actor(e) if self.sees(e.who) else None

    def _sees_roll(self, secret: int, who: ev.ActorRef | None) -> bool:
        """`secret` is the seat that rolled in secret, or 0, and `who` is whom the roll is about."""
        return secret in (0, self.viewer.seat) and (who is None or self.sees(who))

    def _shares(self, shares: tuple[ev.Share, ...]) -> tuple[ev.Share, ...]:
        return tuple(share for share in shares if self.sees(share.who))

    def _seen(self, who: ev.ActorRef | None) -> ev.ActorRef | None:
        return who if who and self.sees(who) else None

    def _reasons(self, reasons: ev.Reasons) -> ev.Reasons:
        return reasons and visible_reasons(self.viewer, reasons)

    def _gear(self, e: ev.GearChanged) -> ev.GearChanged | None:
        """What a monster has is a secret, until it is seen to change hands."""
        is_monster = bool(e.who and e.who.monster)
        if (e.who and not self.sees(e.who)) or (is_monster and e.deed in _UNSEEN_GEAR):
            return None
        other = e.other if isinstance(e.other, str) or self.sees(e.other) else UNSEEN
        notes = () if is_monster else e.notes
        return ev.GearChanged(e.who, e.deed, e.things, other, notes, e.aside)

    def _harm(self, harm: ev.Harmed | None) -> ev.Harmed | None:
        if harm is None or not self.sees(harm.who):
            return None
        by = self._seen(harm.by)
        health = wounds_in_words(harm.health) if harm.who.monster else harm.health
        cause = harm.cause if by == harm.by else ""
        note = harm.vague_note if harm.who.monster else harm.note
        return ev.Harmed(harm.who, harm.amount, health, harm.type, note, by, cause)

    def _attack(self, e: ev.Attacked) -> ev.Attacked | ev.Harmed | None:
        harm = self._harm(e.harm)
        if not self._sees_roll(e.secret, e.target):
            return harm  # the dice are secret, but a wound is there for all to see
        if not self.sees(e.who):
            return ev.Attacked(UNSEEN, e.target, e.result, None, harm=harm, reactions=e.reactions)
        bonus, vs = _shown_of_roll(e.roll, e.reasons, e.result != "miss")
        armour = vs and not e.target.monster
        return ev.Attacked(
            e.who,
            e.target,
            e.result,
            e.roll and _die_roll(e.roll, armour, bonus),
            e.weapon,
            () if _has_secret(e.reasons, "damage", "double", "halve") else e.damage,
            harm,
            e.armour if armour else "",
            self._reasons(e.reasons),
            "" if e.who.monster else e.note,
            e.forced,
            e.secret,
            e.reactions,
            e.thrown,
        )

    def _test(self, e: ev.Tested) -> ev.Tested:
        roll = e.roll
        if roll and e.who and e.who.monster and e.kind in ("save", "check"):
            # Beside a verdict and a number that the players know, the die gives its bonus away.
            telling = e.passed is not None and not e.own_number
            bonus = e.own_number and not any(map(_is_withheld, e.reasons))
            roll = None if telling else _die_roll(roll, vs=False, bonus=bonus)
        elif roll:
            bonus, vs = _shown_of_roll(roll, e.reasons, e.passed)
            roll = _die_roll(roll, vs, bonus)
        return ev.Tested(
            who=e.who,
            kind=e.kind,
            skill=e.skill,
            passed=e.passed,
            roll=roll,
            reasons=self._reasons(e.reasons),
            own_number=e.own_number,
            forced=e.forced,
            secret=e.secret,
            cause=e.cause,
            group=e.group,
            mishap_name=e.mishap_name,
            times=e.times,
        )

    def _about_an_actor(
        self,
        e: ev.Joined
        | ev.Edited
        | ev.Remark
        | ev.Healed
        | ev.Drained
        | ev.Levelled
        | ev.Generated
        | ev.ClassesOffered
        | ev.KitOffered
        | ev.Fell
        | ev.Memorised
        | ev.Counted
        | ev.Gained
        | ev.Lost
        | ev.Ignited
        | ev.Smothered
        | ev.Doused
        | ev.Endured
        | ev.Acted
        | ev.Moved
        | ev.Stationed
        | ev.Used
        | ev.Reminded
        | ev.Unaffected
        | ev.Prevented
        | ev.Offered,
    ) -> ev.Event | None:
        """For an event whose actor the viewer sees."""
        who, known = e.who, not e.who.monster
        health = getattr(e, "health", None)
        health = health if known else wounds_in_words(health)
        match e:
            case ev.Lost():
                other = self._seen(e.other)
                why = e.why if other == e.other else ""
                lost = ev.Lost(who, e.label, why, e.still, other, e.noun, says=e.says)
                return None if e.secret else lost
            case ev.Gained():
                condition = visible_condition(self.viewer, e.condition, who.monster)
                return ev.Gained(who, condition, e.working, e.how) if condition else None
            case ev.Joined():
                views = (visible_condition(self.viewer, each, who.monster) for each in e.conditions)
                borne = tuple(filter(None, views))
                return ev.Joined(who, health, e.armour if known else "", e.how, borne, e.fire)
            case ev.Edited():
                edit = ev.Edited(who, e.plain, e.numbers if known else ())
                return edit if known or e.plain else None
            case ev.Remark():
                return ev.Remark(who, e.what, tuple(filter(self.sees, e.awaited)))
            case ev.Healed():
                amount = e.amount if known or not (e.temp or e.revealing) else None
                return ev.Healed(who, amount, health, e.temp, e.cause)
            case ev.Levelled():
                changes, memorise = e.changes if known else (), known and e.memorise
                return ev.Levelled(who, e.level, e.class_name, changes, memorise)
            case ev.Generated():
                return ev.Generated(who, e.scores, e.extras) if known else None
            case ev.ClassesOffered():
                return ev.ClassesOffered(who, e.classes, e.refused) if known else None
            case ev.KitOffered():
                return ev.KitOffered(who, e.kit, e.price) if known else None
            case ev.Fell():
                return ev.Fell(who, e.fate, e.killed)
            case ev.Memorised():
                return ev.Memorised(who, e.spells) if known else None
            case ev.Drained():
                return ev.Drained(who, e.amount, e.score, e.left if known else None, health)
            case ev.Counted():
                return ev.Counted(who, e.name, e.value, e.most, e.change) if known else None
            case ev.Ignited():
                return ev.Ignited(who, e.fire, e.anew, e.borrowed_from)
            case ev.Smothered():
                return ev.Smothered(who, e.die, self._seen(e.by))
            case ev.Doused():
                return ev.Doused(who, e.reason)
            case ev.Endured():
                # Healing over a long span runs up to a limit, which its sum would give away.
                healing = e.healing if known or not e.healing else None
                return ev.Endured(who, health, e.burns, e.damage, healing, e.die, 0, e.besides)
            case ev.Acted():
                act = ev.Acted(
                    who, e.says, e.target, self._reasons(e.reasons), e.forced, e.towards, e.secret
                )
                return act if self._sees_roll(e.secret, e.target) else None
            case ev.Moved():
                other, reasons = self._seen(e.other), self._reasons(e.reasons)
                left = e.left if other else 0
                return ev.Moved(who, e.feet, e.gait, other, left, e.yards, reasons, e.forced)
            case ev.Stationed():
                stationed = ev.Stationed(who, e.feet, e.next_to, e.yards)
                return stationed if self._sees_roll(0, e.next_to) else None
            case ev.Used():
                return ev.Used(who, e.name, e.spell, self._reasons(e.reasons))
            case ev.Reminded():
                reminder = ev.Reminded(who, e.name, e.text, e.by, e.group, e.secret)
                return reminder if self._sees_roll(e.secret, e.by) else None
            case ev.Unaffected():
                unaffected = ev.Unaffected(who, e.name, e.why if known else "", e.by, e.is_state)
                return unaffected if self._sees_roll(0, e.by) else None
            case ev.Prevented():
                prevented = ev.Prevented(who, e.what, self._reasons(e.reasons), e.secret)
                return prevented if self._sees_roll(e.secret, None) else None
            case ev.Offered():
                offer = ev.Offered(who, e.label, (), self._seen(e.by), (), e.secret, e.group)
                return offer if self._sees_roll(e.secret, e.by) else None
        assert_never(e)


_PUBLIC = _Player(PUBLIC)


def _shown_of_roll(
    roll: ev.DieRoll | None, reasons: ev.Reasons, passed: bool | None
) -> tuple[bool, bool]:
    """Whether a roll's bonus may be shown, and whether its number to beat may.

    A secret bonus hides that number too, if the bare die beside it would contradict the verdict.
    """
    if not _has_secret(reasons, "bonus"):
        return True, True
    if roll is None or roll.vs is None or passed is None or roll.decided_by:
        return False, True
    return False, passed == (roll.kept <= roll.vs if roll.under else roll.kept >= roll.vs)


def _die_roll(roll: ev.DieRoll, vs: bool = True, bonus: bool = True) -> ev.DieRoll:
    """The roll with or without its number to beat, and its bonus."""
    return ev.DieRoll(
        roll.die,
        roll.faces,
        roll.kept,
        roll.bonus if bonus else None,
        roll.vs if vs else None,
        roll.entered,
        roll.under,
        roll.decided_by if vs or roll.decided_by == "face" else "",
        roll.typed_bonus if bonus else 0,
    )


def _tally(tally: ev.Tally) -> ev.Tally:
    taken = None if tally.who.monster else tally.taken
    return ev.Tally(tally.who, tally.dealt, taken, tally.burned, tally.drained)


def _public_entries(entries: Iterable[ev.LogEntry]) -> Iterable[ev.LogEntry]:
    for entry in entries:
        if entry.public:
            text = entry.text if entry.public is True else entry.public
            yield ev.LogEntry(entry.round, text, entry.undone, True)
