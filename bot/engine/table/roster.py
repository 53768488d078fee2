"""Putting actors on the table: characters, monsters and objects, each under a name of its own."""

import re
from collections.abc import Iterable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from bot.engine import limits, rights
from bot.engine.parsing import names
from bot.engine.parsing.sheets import Numbers, amended, clears, read_hit_points
from bot.engine.parsing.typed import fold, read_name
from bot.engine.play import Play
from bot.engine.refusal import Question, Refusal, quoted
from bot.engine.rules import turns
from bot.engine.stored.events import Edited, who
from bot.engine.stored.state import FOES, PARTY, Actor, Saved, Sheet
from bot.engine.table.encounter import ensure_open, introduce

_NUMBERED = re.compile(r"(.+) ([0-9]{1,6})")


class Standing(Struct, frozen=True):
    """An actor's place at the table, as opposed to its numbers."""

    side: str | None = None
    hidden: bool | None = None
    away: bool | None = None
    seat: int | None = None


def stem(name: str) -> str:
    """Goblin, for Goblin 3."""
    numbered = _NUMBERED.fullmatch(name)
    return numbered[1] if numbered else name


def read_actor_name(typed: str) -> str:
    name = read_name(typed)
    if fold(name) in names.RESERVED:
        raise Refusal(f"{quoted(name)} has a meaning as a target. Choose another name.")
    return name


def read_side(play: Play, typed: str) -> str:
    sides = {fold(side): side for side in (PARTY, FOES, *(a.side for a in play.actors.values()))}
    return sides.get(fold(typed)) or read_actor_name(typed)


def join(play: Play, name: str | None, numbers: Numbers, saved: Sequence[Saved], nick: str) -> None:
    """`saved` holds the caller's saved characters that the name, or its absence, could mean."""
    ensure_open(play)
    rights.need_welcome(play)
    name = read_actor_name(name or _usual_name(play, saved) or nick)
    here = next(
        (a for a in play.actors.values() if not a.hidden and fold(a.name) == fold(name)), None
    )
    if here:
        _claim(play, here, numbers)
        return
    model = next((each for each in saved if fold(each.name) == fold(name)), Saved(name))
    actor = Actor(model.name, side=PARTY, character=True, seat=play.caller.seat)
    seat_actors(play, [_made(play, actor, model, numbers)])


def _usual_name(play: Play, saved: Sequence[Saved]) -> str:
    here = {fold(actor.name) for actor in rights.characters(play)}
    waiting = [each.name for each in saved if fold(each.name) not in here]
    waiting += [a.name for a in play.viewer.actors(play.table) if _unclaimed(play, a)]
    waiting = list(dict.fromkeys(waiting))
    picked = [name for name in waiting if f"join {name}" in play.caller.answers]
    if picked or len(waiting) < 2:
        return next(iter(picked or waiting), "")
    raise Question("Which character?", [(f"join {name}", name) for name in waiting])


def _unclaimed(play: Play, actor: Actor) -> bool:
    return actor.character and (not actor.seat or actor.seat in play.house.erased_seats)


def _claim(play: Play, actor: Actor, numbers: Numbers) -> None:
    if actor.seat == play.caller.seat:
        raise Refusal(f"{actor.name} is already in. /actor edit changes its numbers.")
    if not _unclaimed(play, actor):
        raise Refusal(f"There is already a {actor.name} here. Choose another name.")
    if numbers != Numbers():
        raise Refusal(
            f"{actor.name} is here with its numbers. /join by name alone, then /actor edit."
        )
    play.change(actor.id, seat=play.caller.seat)
    introduce(play, actor, "is claimed")


def add(
    play: Play, name: str, count: int, numbers: Numbers, standing: Standing, saved: Saved | None
) -> None:
    ensure_open(play)
    rights.need_referee(play, "add actors")
    if count < 1:
        raise Refusal("count is at least 1.")
    _need_room(play, count)
    name = read_actor_name(name)
    model = _twin(play, name) or saved or Saved(name)
    actor = Actor(
        model.name,
        side=read_side(play, standing.side or (PARTY if standing.seat else FOES)),
        character=bool(standing.seat),
        seat=standing.seat or 0,
        hidden=bool(standing.hidden),
    )
    play.discreet |= actor.hidden or (numbers != Numbers() and not actor.character)
    model = replace(model, sheet=amended(play, model.sheet, numbers))
    named = numbered(play, model.name, count, actor.hidden)
    hit_points = Numbers(hp=numbers.hp)
    seat_actors(play, [_made(play, replace(actor, name=each), model, hit_points) for each in named])


def _twin(play: Play, name: str) -> Saved | None:
    """Reinforcements are like the monsters of that name who are already here."""
    for actor in reversed(play.actors.values()):
        if not actor.character and fold(stem(actor.name)) == fold(name):
            return Saved(stem(actor.name), actor.max_hp, actor.sheet)
    return None


def _made(play: Play, actor: Actor, model: Saved, numbers: Numbers) -> Actor:
    sheet: Sheet = amended(play, model.sheet, numbers)
    typed = numbers.hp or ("" if actor.character else sheet.hit_dice)
    hp, most = model.hp, model.hp
    if typed and clears(typed):
        hp = most = None
    elif typed:
        hp, most = read_hit_points(play, typed)
        if "d" in fold(typed) and not actor.character:
            sheet = replace(sheet, hit_dice=fold(typed))
    return replace(actor, hp=hp, max_hp=most or hp, sheet=sheet)


def numbered(play: Play, name: str, count: int, hidden: bool) -> list[str]:
    """Goblin 1 to 4, going on from those here. Visible ones leave no gap for hidden ones."""
    taken = [fold(actor.name) for actor in play.actors.values() if hidden or not actor.hidden]
    if count == 1 and not any(fold(name) in (each, stem(each)) for each in taken):
        return [name]
    return _next_names(stem(name), count, taken)


def _next_names(name: str, count: int, taken: Iterable[str]) -> list[str]:
    name = name[: limits.NAME - 7].rstrip()
    kin = [each for each in taken if fold(name) in (each, stem(each))]
    last = max((int(each.removeprefix(fold(name)) or 1) for each in kin), default=0)
    return [f"{name} {last + n}" for n in range(1, count + 1)]


def make_way(play: Play, wanted: Iterable[str], besides: int = 0) -> None:
    """A hidden actor gives up its name, because refusing that name would reveal it."""
    folded = set(map(fold, wanted))
    taken = folded | {fold(actor.name) for actor in play.actors.values()}
    for actor in list(play.actors.values()):
        if actor.hidden and actor.id != besides and fold(actor.name) in folded:
            (name,) = _next_names(stem(actor.name), 1, taken)
            taken.add(fold(name))
            play.change(actor.id, name=name)
            play.tell(Edited(who(actor), (f"now called {name}",)))


def _need_room(play: Play, count: int) -> None:
    if len(play.actors) + count > limits.ACTORS:
        raise Refusal(
            f"An encounter holds {limits.ACTORS} actors at most. /actor remove makes room."
        )


def seat_actors(play: Play, actors: Sequence[Actor]) -> None:
    _need_room(play, len(actors))
    make_way(play, (actor.name for actor in actors))
    first = play.table.last_id + 1
    seated = [replace(actor, id=id) for id, actor in enumerate(actors, first)]
    play.set(last_id=seated[-1].id)
    for actor in seated:
        play.actors[actor.id] = actor
        introduce(play, actor)
    turns.place_latecomers(play, [actor.id for actor in seated])


def targets_or_newcomer(play: Play, typed: str) -> list[Actor]:
    """The targets named. One that is not here can be added on the spot, by a referee."""
    answers = [each.removeprefix("add ") for each in play.caller.answers if each.startswith("add ")]
    for name in answers:
        add(play, name, 1, Numbers(), Standing(), None)
    may_add = play.is_referee or (rights.may_take_seat(play) and rights.seat_is_empty(play))
    if not play.table.open:
        if fold(typed) in names.RESERVED or "," in typed:
            rights.need_encounter(play)
        rights.need_referee_role(play)
        raise _offer(f"No encounter is running, so there is no {quoted(typed)} yet.", typed)
    try:
        targets = names.several(play, typed)
    except names.Nobody as nobody:
        if may_add:
            raise _offer(nobody.finding, nobody.typed) from None
        raise
    rights.need_player(play)
    return targets


def _offer(message: str, typed: str) -> Question:
    name = read_actor_name(typed)
    return Question(message, [(f"add {name}", f"Add {name} and go on")])
