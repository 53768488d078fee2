"""A small fake Discord on 127.0.0.1, and a launcher for the bot processes that log in to it."""

from .fake import Loopback
from .process import EMBERWATCH
from .waiting import until
from .world import Upload

__all__ = ["EMBERWATCH", "Loopback", "Upload", "until"]
