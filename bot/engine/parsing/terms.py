"""The terms on which a condition is given, from the options as typed."""

from msgspec import Struct
from msgspec.structs import replace

from bot.engine import limits
from bot.engine.parsing import names
from bot.engine.parsing.durations import read_duration
from bot.engine.parsing.skills import own_number, read_skill
from bot.engine.parsing.typed import fold, read_name, read_number, tidy
from bot.engine.play import Play
from bot.engine.refusal import Refusal, quoted
from bot.engine.rights import need_referee
from bot.engine.rules.effects import reasons_for, refuse_if_forbidden, rule_of
from bot.engine.rules.turn_order import last_round
from bot.engine.stored.state import Actor, Applied, SaveToEnd, Until


class Terms(Struct, frozen=True):
    duration: str | None = None
    level: int | None = None
    source: str | None = None
    detail: str | None = None
    until: str | None = None
    save: str | None = None
    sustained_by: str | None = None


class Gift(Struct, frozen=True):
    """A condition ready for any number of bearers, whose turns decide when it ends for each."""

    applied: Applied
    rounds: int = 0
    working: str = ""

    def to(self, play: Play, actor: Actor) -> Applied:
        save = self.applied.save
        if save and play.book.system.numbers == "scores" and save.vs is not None:
            play.discreet |= play.is_referee and not actor.character
        if save and save.vs is None and own_number(play.book, actor, save.skill) is None:
            label = play.book.skill_label(save.skill)
            raise Refusal(f"{actor.name}'s save needs a number to beat. Type one, like {label} 14.")
        if not self.rounds:
            return self.applied
        return replace(self.applied, ends=last_round(play.table, actor, self.rounds))


def read_terms(play: Play, applied: Applied, terms: Terms) -> Gift:
    rule = rule_of(play.book, applied)
    if rule.referee_only:
        need_referee(play, f"declare someone {rule.label}")
    if terms.duration and terms.until:
        raise Refusal("Give either a duration or until, not both.")
    source, source_id = read_source(play, terms.source)
    applied = replace(
        applied,
        level=read_level(terms.level) if terms.level is not None else 1,
        source=source,
        source_id=source_id,
        detail=tidy(terms.detail or ""),
        until=_until(play, terms.until) if terms.until else None,
        save=_save(play, terms.save) if terms.save else None,
        sustainer=_sustainer(play, terms.sustained_by) if terms.sustained_by else 0,
        giver=play.caller.seat,
    )
    duration = terms.duration
    open_ended = not (duration or terms.until or terms.save or terms.sustained_by)
    if open_ended and applied.level <= len(rule.level_durations):
        duration = rule.level_durations[applied.level - 1]
    return Gift(applied, *read_rounds(play, duration))


def read_rounds(play: Play, duration: str | None) -> tuple[int, str]:
    if not duration or fold(duration) in ("none", "until removed"):
        return 0, ""
    return read_duration(duration, play.book.system).roll(play)


def read_level(level: int) -> int:
    if not 1 <= level <= limits.NUMBER:
        raise Refusal(f"A level is a number from 1 to {limits.NUMBER}.")
    return level


def read_source(play: Play, typed: str | None) -> tuple[str, int]:
    """An actor if one is meant, and otherwise any words, such as “the dark”."""
    if not typed or not fold(typed):
        return "", 0
    try:
        actor = names.one(play, typed)
    except names.Nobody:
        if any(fold(typed) in fold(actor.name) for actor in play.viewer.actors(play.table)):
            raise
        return read_name(typed), 0
    return actor.name, actor.id


def _until(play: Play, typed: str) -> Until:
    moment, _, name = fold(typed).removeprefix("the ").partition(" of ")
    if moment not in ("start", "end") or not name:
        raise Refusal(f"{quoted(typed)} is not a moment. Type one like start of Ann or end of Ann.")
    if play.table.mode == "off":
        raise Refusal("until needs a turn order. Roll /initiative, or give a duration.")
    name = name.removesuffix(" turn").removesuffix(" next").removesuffix("'s")
    actor = names.one(play, "me" if name == "my" else name)
    return Until("start" if moment == "start" else "end", actor.id)


def _save(play: Play, typed: str) -> SaveToEnd:
    skill, _, last = fold(typed).rpartition(" ")
    if skill and last.isdecimal():
        return SaveToEnd(read_skill(play, skill, "save"), read_number(last, "The number to beat"))
    return SaveToEnd(read_skill(play, typed, "save"))


def _sustainer(play: Play, typed: str) -> int:
    actor = names.one(play, typed)
    reasons = reasons_for(play.book, actor, {"concentrate"})
    refuse_if_forbidden(reasons, f"{actor.name} cannot concentrate")
    return actor.id
