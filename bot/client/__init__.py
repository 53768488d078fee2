"""The Discord side: the client, its answers, late posts and the tracker."""

from bot.client.app import Emberwatch, Interaction, now, reply_to

__all__ = ["Emberwatch", "Interaction", "now", "reply_to"]
