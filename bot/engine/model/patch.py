"""The fields that an action changed. Undo, redo, rerolls and loading all apply these."""

from collections.abc import Iterable
from functools import cache
from itertools import chain, compress
from operator import is_not
from typing import Any, TypeVar

from msgspec import Raw, Struct, field, msgpack
from msgspec.structs import astuple, fields, replace

from bot.engine.model.holdings import Stack
from bot.engine.model.state import Actor, Build, Encounter

# Values by their stored name. They stay packed, because most readers want only a record's events.
Fields = dict[str, Raw]

_pack = msgpack.Encoder().encode
_BY_ID = ("actors", "bench")
# Of these fields of an actor, a patch holds only the parts that changed, such as "sheet.ac".
_BY_PART = ("sheet", "build")
# In place of all of an actor's gear, so that shooting an arrow does not store its pack twice.
_SOME_GEAR = "some gear"
# Before a room's id, so that opening one does not store all that were opened before. 0 is not open.
_ROOM = "room "
_read_sparse = msgpack.Decoder(list[Stack | tuple[int, int]]).decode
E = TypeVar("E", bound=Encounter)
_NOBODY = Actor("")


class Patch(Struct, frozen=True, array_like=True, gc=False):
    """New values for some fields of an encounter and of its actors, benched or not."""

    actors: dict[int, Fields | None] = field(default_factory=dict)  # None: it is not there
    encounter: Fields = field(default_factory=dict)

    def __bool__(self) -> bool:
        return bool(self.actors or self.encounter)


def packed(value: object) -> Raw:
    return Raw(_pack(value))


@cache
def _fields_of(shape: type[Struct]) -> dict[str, tuple[str, msgpack.Decoder[Any]]]:
    return {each.encode_name: (each.name, msgpack.Decoder(each.type)) for each in fields(shape)}


def unpacked(shape: type[Struct], changes: Fields) -> dict[str, Any]:
    known = _fields_of(shape)
    return {known[name][0]: known[name][1].decode(value) for name, value in changes.items()}


def _changed_fields(old: Struct, new: Struct) -> tuple[Fields, Fields]:
    before, after = Fields(), Fields()
    olds, news = astuple(old), astuple(new)
    every = zip(old.__struct_encode_fields__, olds, news, strict=True)
    for name, was, now in compress(every, map(is_not, olds, news)):
        if name in _BY_ID or was == now:
            continue
        if name in _BY_PART and was and now and old is not _NOBODY and new is not _NOBODY:
            for side, parts in zip((before, after), _changed_fields(was, now), strict=True):
                side.update({f"{name}.{part}": value for part, value in parts.items()})
        elif name == "gear" and was and now:
            before[_SOME_GEAR], after[_SOME_GEAR] = _sparse(now, was), _sparse(was, now)
        elif name == "opened_rooms":
            for id, _ in was.items() ^ now.items():
                for side, rooms in ((before, was), (after, now)):
                    side[f"{_ROOM}{id}"] = packed(rooms.get(id, 0))
        else:
            before[name], after[name] = packed(was), packed(now)
    return before, after


def _sparse(old: tuple[Stack, ...], new: tuple[Stack, ...]) -> Raw:
    """The new gear, with each run of unchanged stacks as its start and end in the old."""
    places = {stack: place for place, stack in enumerate(old)}
    parts: list[Stack | list[int]] = []
    for stack in new:
        place, last = places.get(stack), parts[-1] if parts else None
        if place is None:
            parts.append(stack)
        elif isinstance(last, list) and last[1] == place:
            last[1] += 1
        else:
            parts.append([place, place + 1])
    return packed(parts)


def _filled_in(old: tuple[Stack, ...], sparse: Raw) -> tuple[Stack, ...]:
    runs = (old[slice(*p)] if isinstance(p, tuple) else (p,) for p in _read_sparse(sparse))
    return tuple(chain.from_iterable(runs))


def difference(old: Encounter, new: Encounter) -> tuple[Patch, Patch]:
    """The patch that leads back to `old`, and the one that leads on to `new`."""
    undo: dict[int, Fields | None] = {}
    redo: dict[int, Fields | None] = {}
    former, latter = old.actors, new.actors
    if old.bench is not new.bench:
        former, latter = former | old.bench, latter | new.bench
    for id, actor in latter.items():
        was = former.get(id)
        if was is not actor:
            before, after = _changed_fields(was or _NOBODY, actor)
            if after:
                undo[id], redo[id] = before if was else None, after
    for id in former.keys() - latter.keys():
        undo[id], redo[id] = _changed_fields(former[id], _NOBODY)[0], None
    before, after = _changed_fields(old, new)
    return Patch(undo, before), Patch(redo, after)


def _patched_actor(actor: Actor, changes: Fields) -> Actor:
    parts = dict[str, Fields]()
    for path, value in changes.items():
        name, _, part = path.rpartition(".")
        parts.setdefault(name, {})[part] = value
    whole_fields = parts.pop("", {})
    if _SOME_GEAR in whole_fields:
        actor = replace(actor, gear=_filled_in(actor.gear, whole_fields.pop(_SOME_GEAR)))
    values = unpacked(type(actor), whole_fields)
    for name, own in parts.items():
        whole = getattr(actor, name) or Build()
        values[name] = replace(whole, **unpacked(type(whole), own))
    return replace(actor, **values)


def patched(encounter: E, patches: Iterable[Patch], blank: Actor = _NOBODY) -> E:
    """The encounter after these patches. An actor whom they bring in starts as `blank`."""
    actors, changes = encounter.actors | encounter.bench, Fields()
    for patch in patches:
        changes |= patch.encounter
        for id, own in patch.actors.items():
            if own is None:
                del actors[id]
            else:
                actors[id] = _patched_actor(actors.get(id, blank), own)
    if rooms := [name for name in changes if name.startswith(_ROOM)]:
        posts = {int(name.removeprefix(_ROOM)): msgpack.decode(changes.pop(name)) for name in rooms}
        opened = {id: post for id, post in (encounter.opened_rooms | posts).items() if post}
        encounter = replace(encounter, opened_rooms=opened)
    everyone = sorted(actors.items())
    return replace(
        encounter,
        actors={id: actor for id, actor in everyone if not actor.benched},
        bench={id: actor for id, actor in everyone if actor.benched},
        **unpacked(type(encounter), changes),
    )


def misses_someone(encounter: Encounter, patch: Patch, inverse: Patch) -> bool:
    """Whether a patch changes an actor who has since left the channel. `inverse` takes it back."""
    missing = patch.actors.keys() - encounter.actors.keys() - encounter.bench.keys()
    return any(not patch.actors[id] or inverse.actors.get(id) is not None for id in missing)
