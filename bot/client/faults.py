"""What each of Discord's failures calls for."""

from enum import Enum, auto

import aiohttp
import discord

# discord.py lets timeouts, resets and its own RateLimited escape as they are.
FAULTS = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError, TimeoutError)

ALREADY_ACKNOWLEDGED = 40060
MISSING_ACCESS = 50001
MISSING_PERMISSIONS = 50013


class Fault(Enum):
    """The kinds of failed call to Discord, told apart by what must be done next."""

    TRANSIENT = auto()  # try again, later or by another route
    CHANNEL_GONE = auto()
    MESSAGE_GONE = auto()
    UNEDITABLE = auto()  # but a new message would go through
    FORBIDDEN = auto()  # pause until someone acts there
    REJECTED = auto()  # this content never will go through


_BY_CODE = {
    10003: Fault.CHANNEL_GONE,
    10004: Fault.CHANNEL_GONE,
    10008: Fault.MESSAGE_GONE,
    30046: Fault.UNEDITABLE,
    50083: Fault.UNEDITABLE,
    MISSING_ACCESS: Fault.FORBIDDEN,
    MISSING_PERMISSIONS: Fault.FORBIDDEN,
    160005: Fault.FORBIDDEN,
    50035: Fault.REJECTED,
    50006: Fault.REJECTED,
    40005: Fault.REJECTED,
    200000: Fault.REJECTED,
    240000: Fault.REJECTED,
}


def code_of(error: BaseException) -> int:
    """Discord's own code for an error, or 0."""
    return error.code if isinstance(error, discord.HTTPException) else 0


def fault_of(error: BaseException) -> Fault:
    if isinstance(error, discord.HTTPException):
        return _BY_CODE.get(error.code, Fault.FORBIDDEN if error.status == 403 else Fault.TRANSIENT)
    return Fault.TRANSIENT
