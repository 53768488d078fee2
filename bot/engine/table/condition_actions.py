"""What /condition does: add, remove, edit, toggle and make up conditions."""

from collections.abc import Callable

from msgspec import Struct
from msgspec.structs import replace

from bot.engine.books.rulebook import Condition, Does, Effect
from bot.engine.parsing import names
from bot.engine.parsing.amounts import read_each_round
from bot.engine.parsing.terms import Gift, Terms, read_level, read_rounds, read_source, read_terms
from bot.engine.parsing.typed import fold, read_name
from bot.engine.play import Play
from bot.engine.refusal import Refusal, listed, quoted
from bot.engine.rights import need_player, need_referee
from bot.engine.rules import conditions, fire
from bot.engine.rules.effects import causes, need_bearable_tick, rule_of, rules_of, source_of
from bot.engine.rules.turn_order import last_round
from bot.engine.stored.events import Gained, who
from bot.engine.stored.state import Actor, Applied
from bot.engine.table.roster import targets_or_newcomer

# The rolls that a made-up condition can favour or hinder.
EDGES = {
    "attacks": Effect("advantage", ("attack",)),
    "saves": Effect("advantage", ("save",)),
    "checks": Effect("advantage", ("check",), unless=("attack",)),
    "all its rolls": Effect("advantage", ("check", "save")),
    "attacks against it": Effect("advantage", ("attack",), on="against"),
}


class Custom(Struct, frozen=True):
    each_round: str | None = None
    attack: int | None = None
    saves: int | None = None
    checks: int | None = None
    ac: int | None = None
    advantage: str | None = None
    disadvantage: str | None = None


def add(play: Play, target: str, condition: str, terms: Terms) -> None:
    if play.book.fire.is_named(condition):
        fire.ignite(play, target, fuel=terms.duration)
        return
    key = play.book.condition_named(condition)
    _give_all(play, targets_or_newcomer(play, target), read_terms(play, Applied(key), terms))


def add_custom(play: Play, target: str, name: str, custom: Custom, terms: Terms) -> None:
    label = read_name(name)
    if fold(label) in play.book.spellings or play.book.fire.is_named(label):
        raise Refusal(f"{label} is in the book. Use /condition add, or choose another name.")
    applied = Applied(fold(label), custom=_made_up(label, custom))
    actors, gift = targets_or_newcomer(play, target), read_terms(play, applied, terms)
    each_round = custom.each_round and f"{fold(custom.each_round)} each round"
    _give_all(
        play, actors, replace(gift, working=", ".join(filter(None, (each_round, gift.working))))
    )


def _give_all(play: Play, actors: list[Actor], gift: Gift) -> None:
    for actor in actors:
        conditions.need_room(actor)
        conditions.give(play, actor.id, gift.to(play, actor), gift.working)
    need_bearable_tick(play.book, play.actors.values())


def _made_up(label: str, custom: Custom) -> Condition:
    bonuses = {
        "attacks": custom.attack,
        "saves": custom.saves,
        "checks": custom.checks,
        "attacks against it": -(custom.ac or 0),
    }
    edges: dict[Does, str | None] = {
        "advantage": custom.advantage,
        "disadvantage": custom.disadvantage,
    }
    effects = [replace(EDGES[on], does="bonus", amount=n) for on, n in bonuses.items() if n]
    effects += [replace(EDGES[on], does=does) for does, on in edges.items() if on]
    rule = Condition(label, effects=tuple(replace(each, situational=True) for each in effects))
    words = fold(custom.each_round or "").split()
    dice = " ".join(word for word in words if word not in ("heal", "heals", "healing", "damage"))
    if not words:
        return rule
    if dice.startswith(("+", "-")):
        raise Refusal("A sign could mean either. Type 2 for damage, or heal 2 for healing.")
    read_each_round(dice)
    if any(word.startswith("heal") for word in words):
        return replace(rule, healing_each_round=dice)
    return replace(rule, damage_each_round=dice)


def remove(play: Play, target: str, condition: str, source: str | None = None) -> None:
    if play.book.fire.is_named(condition):
        fire.douse(play, target)
        return
    need_player(play)
    for actor, entries in _bearers(play, target, condition, source):
        end_by_hand(play, actor, entries)


def end_by_hand(play: Play, actor: Actor, entries: list[Applied]) -> None:
    book, key = play.book, entries[0].name
    label = rule_of(book, entries[0]).label
    holding = [e for e in actor.conditions if any(key in r.leaves for _, r in rules_of(book, e))]
    if holding:
        raise _implied(actor, label, [rule_of(book, entry).label for entry in holding])
    own = [entry for entry in entries if play.is_referee or entry.giver == play.caller.seat]
    if not own:
        raise Refusal(
            f"You did not give {actor.name} {label}, so it ends through play or by the referee."
        )
    conditions.end(play, actor.id, own)


def _implied(actor: Actor, label: str, by: list[str]) -> Refusal:
    return Refusal(f"{actor.name} is {label} because of {listed(by)}. End that instead.")


def _bearers(
    play: Play, target: str, condition: str, source: str | None = None
) -> list[tuple[Actor, list[Applied]]]:
    """Those of the targets who bear the condition, each with its entries."""
    actors = names.several(play, target, with_dead=True)
    made_up = {e.name: e.custom.label for a in actors for e in a.conditions if e.custom}
    key = fold(condition)
    if key not in made_up:
        key = play.book.condition_named(condition, also=made_up.values())
    name, id = read_source(play, source)
    wanted = source_of(Applied(key, source=name, source_id=id))
    found = []
    for actor in actors:
        entries = [e for e in actor.conditions if e.name == key]
        if entries := [e for e in entries if not name or source_of(e) == wanted]:
            found.append((actor, entries))
    if found:
        return found
    label = made_up.get(key) or play.book.conditions[key].label
    for actor in actors:
        if through := causes(play.book, actor, key):
            raise _implied(actor, label, through)
    subject = f"{actors[0].name} is not" if len(actors) == 1 else "None of them is"
    whence = f" from {quoted(name)}" if name else ""
    raise Refusal(f"{subject} {label}{whence}. /condition list shows who has what.")


def edit(play: Play, target: str, condition: str, terms: Terms) -> None:
    need_referee(play, "edit a condition")
    if terms == Terms():
        raise Refusal("Give a duration, level, source or detail to change.")
    rounds, working = read_rounds(play, terms.duration)
    source, source_id = read_source(play, terms.source)

    def edited(actor: Actor, entry: Applied) -> Applied:
        if terms.duration:
            entry = replace(
                entry, ends=rounds and last_round(play.table, actor, rounds), until=None
            )
        if terms.level is not None:
            entry = replace(entry, level=read_level(terms.level))
        if terms.source:
            if rule_of(play.book, entry).linked:
                raise Refusal("That condition binds two actors. Remove it and add it anew.")
            entry = replace(entry, source=source, source_id=source_id)
        return replace(entry, detail=read_name(terms.detail)) if terms.detail else entry

    for actor, entries in _bearers(play, target, condition):
        # The level typed is the whole level, so entries from several sources become one.
        _rewrite(play, actor, entries, edited, working, only_first=terms.level is not None)
        for entry in entries:
            if terms.duration and entry.source_id and rule_of(play.book, entry).linked:
                _match_partner(play, actor, edited(actor, entry))


def _match_partner(play: Play, actor: Actor, entry: Applied) -> None:
    partner = play.actors[entry.source_id]
    links = [e for e in partner.conditions if (e.name, e.source_id) == (entry.name, actor.id)]
    _rewrite(play, partner, links, lambda _, link: replace(link, ends=entry.ends, until=None))


def toggle(play: Play, target: str, condition: str) -> None:
    need_player(play)
    for actor, entries in _bearers(play, target, condition):
        rules = [rule for _, rule in rules_of(play.book, entries[0])]
        if not any(effect.situational for rule in rules for effect in rule.effects):
            raise Refusal(
                f"Nothing in {rules[0].label} depends on the situation. Remove it instead."
            )
        seat = play.caller.seat
        if not (play.is_referee or actor.seat == seat or all(e.giver == seat for e in entries)):
            raise Refusal(f"Only {actor.name}'s player, the giver or the referee can toggle that.")
        _suspend(play, actor, entries, not all(entry.suspended for entry in entries))


def _suspend(play: Play, actor: Actor, entries: list[Applied], suspended: bool) -> None:
    _rewrite(play, actor, entries, lambda _, entry: replace(entry, suspended=suspended))


def _rewrite(
    play: Play,
    actor: Actor,
    entries: list[Applied],
    change: Callable[[Actor, Applied], Applied],
    working: str = "",
    only_first: bool = False,
) -> None:
    changed = list(
        dict.fromkeys(change(actor, e) for e in (entries[:1] if only_first else entries))
    )
    others = (entry for entry in play.actors[actor.id].conditions if entry not in entries)
    play.change(actor.id, conditions=(*others, *changed))
    for entry in changed:
        bearing = conditions.bearing_of(play.book, play.table, entry)
        play.tell(Gained(who(actor), bearing, working, "is now"))
