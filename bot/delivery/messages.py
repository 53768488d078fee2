"""A Post as the arguments of discord.py's send and edit calls, within Discord's limits."""

from io import BytesIO
from typing import Any

import discord

from bot.render.post import Button, Menu, Post
from bot.render.text import clipped, pages, unmarked

Message = dict[str, Any]

_EMBED = 4000
_EMBEDS = 5900
_CONTENT = 1900
_MOST_MESSAGES = 10


def room_in_one(plain: bool) -> int:
    return _CONTENT if plain else _EMBEDS


def fits_in_one(post: Post, plain: bool) -> bool:
    return len(_texts(post, plain)) == 1


def _pings(post: Post) -> str:
    return " ".join(f"<@{user}>" for user in post.pings)


def _texts(post: Post, plain: bool) -> list[str]:
    return pages([_pings(post), *post.lines] if plain else post.lines, room_in_one(plain))


def messages_of(post: Post, plain: bool = False) -> list[Message]:
    """The first carries the buttons. `plain` is for a channel where embeds are not allowed."""
    texts, file = _texts(post, plain), post.file
    if len(texts) > _MOST_MESSAGES and not file:
        file = "everything.txt", unmarked("\n".join(post.lines)).encode()
        texts = [texts[0], "That is too long for the channel, so the file above has all of it."]
    messages = [{"content": text} if plain else {"embeds": _embeds(text, post)} for text in texts]
    first: Message = messages[0]
    if post.pings:
        first["allowed_mentions"] = discord.AllowedMentions(
            everyone=False, roles=False, users=[discord.Object(user) for user in post.pings]
        )
        first.setdefault("content", _pings(post))
    if post.controls:
        first["view"] = _view(post.controls)
    if file:
        first["file"] = discord.File(BytesIO(file[1]), file[0])
    return messages


def as_edit(message: Message) -> Message:
    """Whatever the new text lacks is cleared. With content given, no mention is parsed anew."""
    edit: Message = {"content": None, "embeds": [], "view": None} | message
    edit["attachments"] = [edit.pop("file")] if "file" in edit else []
    return edit | {"allowed_mentions": discord.AllowedMentions.none()}


def _embeds(text: str, post: Post) -> list[discord.Embed]:
    return [
        discord.Embed(description=part, colour=post.colour.value) for part in pages([text], _EMBED)
    ]


def _view(controls: tuple[Button | Menu, ...]) -> discord.ui.View:
    """Stopped before it is sent, so that discord.py never stores it: clicks are found by id."""
    view = discord.ui.View(timeout=None)
    for control in controls:
        view.add_item(_button(control) if isinstance(control, Button) else _menu(control))
    view.stop()
    return view


def _button(button: Button) -> discord.ui.Button[Any]:
    style = discord.ButtonStyle[button.style]
    label = clipped(button.label, 80)
    return discord.ui.Button(label=label, custom_id=button.id, emoji=button.emoji, style=style)


def _menu(menu: Menu) -> discord.ui.Select[Any]:
    options = [
        discord.SelectOption(label=clipped(label, 100), value=value)
        for value, label in menu.choices
    ]
    return discord.ui.Select(
        custom_id=menu.id, placeholder=clipped(menu.placeholder, 150), options=options
    )
