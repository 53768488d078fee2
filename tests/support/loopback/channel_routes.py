"""Messages, pins and reactions through a channel, where permissions and archiving apply."""

import time

from discord.utils import snowflake_time

from .errors import ApiError
from .events import reaction
from .message import EPHEMERAL
from .world import LONG_AGO, bits


def visible(fake, channel_id):
    channel = fake.store.channels.get(int(channel_id))
    if not channel:
        raise ApiError(10003)
    needed = bits("view_channel", "connect") if channel.voice else bits("view_channel")
    if channel.guild.removed or not channel.known or needed & ~channel.app_permissions:
        raise ApiError(50001)
    if channel.guild.unavailable:
        raise ApiError(status=503)
    return channel


def need(channel, *permissions):
    if bits(*permissions) & ~channel.app_permissions:
        raise ApiError(50013)


def find(channel, message_id):
    message = channel.by_id.get(int(message_id))
    if not message or message.ephemeral:
        raise ApiError(10008)
    message.revisited = True
    return message


def changeable(fake, channel_id, message_id, *permissions):
    channel = visible(fake, channel_id)
    need(channel, *permissions)
    if channel.archived:
        raise ApiError(50083)
    return find(channel, message_id)


def get_channel(fake, call, channel_id):
    return visible(fake, channel_id).payload()


def send(fake, call, channel_id):
    channel, body = visible(fake, channel_id), call.body
    need(channel, "send_messages_in_threads" if channel.parent else "send_messages")
    if body.get("embeds"):
        need(channel, "embed_links")
    if call.files:
        need(channel, "attach_files")
    if channel.locked:
        raise ApiError(160005)
    nonce = str(body.get("nonce") or "") or None
    earlier = body.get("enforce_nonce") and channel.by_nonce.get(nonce)
    if earlier and time.time() - snowflake_time(earlier.id).timestamp() < fake.nonce_lifetime:
        return find(channel, earlier.id).payload()
    body["flags"] = (body.get("flags") or 0) & ~EPHEMERAL
    message = fake.store.post(channel, body, call.files, nonce=nonce)
    if channel.archived:
        fake.unarchive(channel)
    return message.payload()


def get_message(fake, call, channel_id, message_id):
    channel = visible(fake, channel_id)
    need(channel, "read_message_history")
    return find(channel, message_id).payload()


def edit_message(fake, call, channel_id, message_id):
    message = changeable(fake, channel_id, message_id)
    return fake.store.edit(message, call.body, call.files).payload()


def delete_message(fake, call, channel_id, message_id):
    fake.delete_message(changeable(fake, channel_id, message_id))


def get_pins(fake, call, channel_id):
    pins = [message for message in visible(fake, channel_id).messages if message.pinned]
    items = [{"pinned_at": LONG_AGO, "message": message.payload()} for message in reversed(pins)]
    return {"items": items, "has_more": False}


def set_pin(fake, call, channel_id, message_id):
    message = changeable(fake, channel_id, message_id, "pin_messages")
    if message.channel.voice:
        raise ApiError(50024)
    pinning = call.method == "PUT"
    if pinning and sum(other.pinned for other in message.channel.messages) >= 250:
        raise ApiError(30003)
    message.pinned = pinning


def add_reaction(fake, call, channel_id, message_id, emoji):
    message = changeable(fake, channel_id, message_id, "read_message_history")
    if emoji not in message.reactions:
        need(message.channel, "add_reactions")
        if len(message.reactions) >= 20:
            raise ApiError(30010)
    if fake.me not in message.reactions.get(emoji, ()):
        fake.gateway.dispatch(reaction(message, fake.me, emoji, add=True))


def remove_reaction(fake, call, channel_id, message_id, emoji, who):
    message = changeable(fake, channel_id, message_id)
    user_id = fake.me.id if who == "@me" else int(who)
    if user_id != fake.me.id:
        need(message.channel, "manage_messages")
    for user in [user for user in message.reactions.get(emoji, ()) if user.id == user_id]:
        fake.gateway.dispatch(reaction(message, user, emoji, add=False))


CHANNEL = r"/channels/(\d+)"
MESSAGE = CHANNEL + r"/messages/(\d+)"
ROUTES = [
    ("GET", CHANNEL, get_channel),
    ("POST", CHANNEL + "/messages", send),
    ("GET", MESSAGE, get_message),
    ("PATCH", MESSAGE, edit_message),
    ("DELETE", MESSAGE, delete_message),
    ("GET", CHANNEL + "/messages/pins", get_pins),
    ("PUT", CHANNEL + r"/messages/pins/(\d+)", set_pin),
    ("DELETE", CHANNEL + r"/messages/pins/(\d+)", set_pin),
    ("PUT", MESSAGE + "/reactions/([^/]+)/@me", add_reaction),
    ("DELETE", MESSAGE + r"/reactions/([^/]+)/(@me|\d+)", remove_reaction),
]
