"""The fields that an action changed. Undo, redo, rerolls and loading all apply these."""

from collections.abc import Iterable
from typing import Any

from msgspec import Struct, convert, field
from msgspec.structs import asdict, astuple

from bot.engine.state import Actor, Table

Fields = dict[str, Any]


class Patch(Struct, frozen=True, omit_defaults=True, array_like=True, gc=False):
    actors: dict[int, Fields | None] = field(default_factory=dict)  # None: not at the table
    table: Fields = field(default_factory=dict)

    def __bool__(self) -> bool:
        return bool(self.actors or self.table)


def changed_fields(old: Struct, new: Struct, skip: str = "") -> tuple[Fields, Fields]:
    before, after = {}, {}
    for name, was, now in zip(old.__struct_fields__, astuple(old), astuple(new), strict=True):
        if was is not now and name != skip and was != now:
            before[name], after[name] = was, now
    return before, after


def difference(old: Table, new: Table) -> tuple[Patch, Patch]:
    """The patch that leads back to `old`, and the one that leads on to `new`."""
    back: dict[int, Fields | None] = {}
    on: dict[int, Fields | None] = {}
    former = old.actors
    for id, actor in new.actors.items():
        was = former.get(id)
        if was is None:
            back[id], on[id] = None, asdict(actor)
        elif was is not actor:
            before, after = changed_fields(was, actor)
            if after:
                back[id], on[id] = before, after
    for id in former.keys() - new.actors.keys():
        back[id], on[id] = asdict(former[id]), None
    before, after = changed_fields(old, new, skip="actors")
    return Patch(back, before), Patch(on, after)


def patched_actor(actor: Actor | None, fields: Fields) -> Actor:
    return convert(asdict(actor) | fields if actor else fields, Actor)


def patched(table: Table, patches: Iterable[Patch]) -> Table:
    actors, fields = dict(table.actors), asdict(table)
    for patch in patches:
        fields |= patch.table
        for id, changes in patch.actors.items():
            if changes is None:
                del actors[id]
            else:
                actors[id] = patched_actor(actors.get(id), changes)
    return convert(fields | {"actors": dict(sorted(actors.items()))}, Table)
