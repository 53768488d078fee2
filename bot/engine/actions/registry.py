"""Every action and query, so that one can be stored and read back."""

from functools import reduce
from importlib import import_module
from operator import or_
from pkgutil import iter_modules
from typing import Any

from msgspec import msgpack

from bot.engine import actions
from bot.engine.actions.base import Action, Query


def _union_of_all() -> Any:
    """The union of all the actions and queries that this package's modules define."""
    for module in iter_modules(actions.__path__):
        import_module(f"{actions.__name__}.{module.name}")
    return reduce(or_, (*Action.__subclasses__(), *Query.__subclasses__()))


Request = _union_of_all()


def pack(request: Action | Query) -> bytes:
    return msgpack.encode(request)


def unpack(packed: bytes) -> Action | Query:
    request: Action | Query = msgpack.decode(packed, type=Request)
    return request
