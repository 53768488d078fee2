"""The fields that an action changed. Undo, redo, rerolls and loading all apply these."""

from collections.abc import Iterable
from typing import Any

from msgspec import Raw, Struct, field, msgpack
from msgspec.structs import astuple, fields, replace

from bot.engine.stored.state import Actor, Table

# Values stay packed until they are applied, because most readers want only a record's events.
Fields = dict[str, Raw]

_pack = msgpack.Encoder().encode
_UNPACK = {
    shape: {each.name: msgpack.Decoder(each.type).decode for each in fields(shape)}
    for shape in (Actor, Table)
}
_NOBODY = Actor("")


class Patch(Struct, frozen=True, array_like=True, gc=False):
    actors: dict[int, Fields | None] = field(default_factory=dict)  # None: not at the table
    table: Fields = field(default_factory=dict)

    def __bool__(self) -> bool:
        return bool(self.actors or self.table)


def packed(value: object) -> Raw:
    return Raw(_pack(value))


def unpacked(shape: type[Actor | Table], changes: Fields) -> dict[str, Any]:
    return {name: _UNPACK[shape][name](value) for name, value in changes.items()}


def _changed_fields(old: Struct, new: Struct, skip: str = "") -> tuple[Fields, Fields]:
    before, after = {}, {}
    for name, was, now in zip(old.__struct_fields__, astuple(old), astuple(new), strict=True):
        if was is not now and name != skip and was != now:
            before[name], after[name] = Raw(_pack(was)), Raw(_pack(now))
    return before, after


def difference(old: Table, new: Table) -> tuple[Patch, Patch]:
    """The patch that leads back to `old`, and the one that leads on to `new`."""
    back: dict[int, Fields | None] = {}
    on: dict[int, Fields | None] = {}
    former = old.actors
    for id, actor in new.actors.items():
        was = former.get(id)
        if was is not actor:
            before, after = _changed_fields(was or _NOBODY, actor)
            if after:
                back[id], on[id] = before if was else None, after
    for id in former.keys() - new.actors.keys():
        back[id], on[id] = _changed_fields(former[id], _NOBODY)[0], None
    before, after = _changed_fields(old, new, skip="actors")
    return Patch(back, before), Patch(on, after)


def patched_actor(actor: Actor | None, changes: Fields) -> Actor:
    return replace(actor or _NOBODY, **unpacked(Actor, changes))


def patched(table: Table, patches: Iterable[Patch]) -> Table:
    actors, changes = dict(table.actors), Fields()
    for patch in patches:
        changes |= patch.table
        for id, own in patch.actors.items():
            if own is None:
                del actors[id]
            else:
                actors[id] = patched_actor(actors.get(id), own)
    return replace(table, actors=dict(sorted(actors.items())), **unpacked(Table, changes))
