"""Rewrites a format 2 database, so that each character has one home on its server."""

import logging
import sqlite3
from collections import defaultdict
from contextlib import suppress

from msgspec import Struct, json, msgpack
from msgspec.structs import replace

from bot.engine import limits
from bot.engine.actions.core.homes import new_key
from bot.engine.books.loader import open_book
from bot.engine.mechanics.encounters.casualties import is_beaten
from bot.engine.mechanics.homes.bench import residents
from bot.engine.model.state import Actor, Encounter, SavedActor
from bot.engine.text import fold
from bot.upgrade.format_2.books import editions_of
from bot.upgrade.format_2.channels import OldChannel
from bot.upgrade.format_2.copies import holds_more
from bot.upgrade.format_2.saves import OldSave, as_character, by_game
from bot.upgrade.format_2.state import identity
from bot.upgrade.unreadable import DAMAGE

log = logging.getLogger(__name__)

_INDEX = "INSERT INTO characters VALUES (?, ?, ?, ?, ?, ?)"
_SECOND = " (saved)"
# Requests that no longer ask what they did, so they would go ahead whatever the answer.
_ASKED_OTHERWISE = {"join", "character save", "start"}


class _Copy(Struct):
    """One channel's copy of a player's character."""

    channel: OldChannel
    actor: Actor
    book: bytes
    is_playing: bool

    def lacks_part_of(self, other: Actor) -> bool:
        return holds_more(open_book(self.book), other, self.actor)

    def lacks_part_of_save(self, save: Actor) -> bool:
        """A save held no counts or conditions, so of these only not being dead or stone is more."""
        conditions = () if is_beaten(open_book(self.book), self.actor) else self.actor.conditions
        return self.lacks_part_of(replace(save, counters={}, conditions=conditions))


# The copies that stay, by their user, their folded name and their game.
Copies = dict[tuple[int, str, str], list[_Copy]]


def convert(connection: sqlite3.Connection) -> None:
    """Runs inside the migration's transaction."""
    sql = "SELECT id, coalesce(json_extract(settings, '$.rules'), 'ose') FROM guilds"
    for guild, default_book in connection.execute(sql).fetchall():
        ids = connection.execute("SELECT id FROM channels WHERE guild = ?", (guild,)).fetchall()
        channels = [OldChannel(connection, id) for (id,) in ids]
        copies = _settle_copies(connection, channels)
        _convert_saves(connection, guild, default_book, copies, "actor")
        for channel in channels:
            try:
                _index(connection, guild, channel.id, channel.rewrite())
            except DAMAGE as error:
                log.error("Channel %d could not be upgraded: %r", channel.id, error)
        # These come last, when all whose name they could share are known.
        _convert_saves(connection, guild, default_book, copies, "former actor")
    _convert_books(connection)
    _lapse_questions(connection)


def _lapse_questions(connection: sqlite3.Connection) -> None:
    for token, body in connection.execute("SELECT token, body FROM questions").fetchall():
        with suppress(*DAMAGE):
            if msgpack.decode(msgpack.decode(body)["request"])["do"] not in _ASKED_OTHERWISE:
                continue
        connection.execute("DELETE FROM questions WHERE token = ?", (token,))


def _convert_books(connection: sqlite3.Connection) -> None:
    for guild, key, rules in connection.execute("SELECT guild, key, rules FROM books").fetchall():
        try:
            sql = "UPDATE books SET rules = ? WHERE guild = ? AND key = ?"
            connection.execute(sql, (editions_of(rules).packed, guild, key))
        except DAMAGE as error:
            log.error("A book of server %d could not be upgraded: %r", guild, error)


def _users(connection: sqlite3.Connection, channel: int) -> dict[int, int | None]:
    return dict(connection.execute("SELECT seat, user FROM seats WHERE channel = ?", (channel,)))


def _settle_copies(connection: sqlite3.Connection, channels: list[OldChannel]) -> Copies:
    """Drops each copy that is in no running encounter, and adds nothing to the latest one."""
    copies: Copies = defaultdict(list)
    for channel in channels:
        try:
            encounter, users = channel.encounter, _users(connection, channel.id)
            actors = residents(encounter)
        except DAMAGE:
            continue
        for actor in actors:
            if user := users.get(actor.seat):
                is_playing = encounter.open and actor.id in encounter.actors
                copy = _Copy(channel, actor, encounter.book, is_playing)
                copies[user, *identity(actor)[1:]].append(copy)
    for same in copies.values():
        same.sort(key=lambda each: each.channel.last_played(each.actor.name), reverse=True)
        latest, *earlier = same
        del same[1:]
        for copy in earlier:
            is_apart = copy.is_playing or copy.channel is latest.channel
            if is_apart or latest.lacks_part_of(copy.actor):
                same.append(copy)
            else:
                copy.channel.converter.superseded[copy.actor.key] = latest.actor.key
    return copies


def _index(connection: sqlite3.Connection, guild: int, channel: int, now: Encounter) -> None:
    users = _users(connection, channel)
    for actor in (each for each in (now.actors | now.bench).values() if each.key):
        row = actor.key, guild, users.get(actor.seat), actor.name, channel, None
        connection.execute(_INDEX, row)


def _convert_saves(
    connection: sqlite3.Connection, guild: int, book: str, copies: Copies, kind: str
) -> None:
    """Monsters stay saved. A character's save is kept only if it has something to add."""
    sql = "SELECT rowid, user, body FROM saved WHERE guild = ? AND kind = ?"
    played = defaultdict[tuple[int, str], list[str]](list)
    for user, name, game in copies:
        played[user, name].append(game)
    for row, user, body in connection.execute(sql, (guild, kind)).fetchall():
        try:
            old = json.decode(body, type=OldSave)
        except DAMAGE as error:
            log.error("Saved character %d could not be upgraded: %r", row, error)
            continue
        saves = by_game(old, [*played[user, fold(old.name)], book])
        if old.monster or kind != "actor":
            is_second = not old.monster and _has_character(connection, guild, user, old.name)
            name = _as_second(old.name) if is_second else old.name
            _update(connection, row, replace(saves[0], name=name), new_key(guild, row))
            continue
        connection.execute("DELETE FROM saved WHERE rowid = ?", (row,))
        for saved in saves:
            same = copies.get((user, fold(saved.name), saved.game), [])
            actor = as_character(saved, new_key(guild, row, saved.game))
            if heir := next((each for each in same if not each.lacks_part_of_save(actor)), None):
                heir.channel.converter.merge_save(actor, heir.actor)
            else:
                name = _as_second(saved.name) if same else saved.name
                body = json.encode(replace(actor, name=name)).decode()
                connection.execute(_INDEX, (actor.key, guild, user, name, None, body))


def _as_second(name: str) -> str:
    return name[: limits.NAME - len(_SECOND)] + _SECOND


def _has_character(connection: sqlite3.Connection, guild: int, user: int, name: str) -> bool:
    sql = "SELECT name FROM characters WHERE guild = ? AND user = ?"
    return fold(name) in {fold(own) for (own,) in connection.execute(sql, (guild, user))}


def _update(connection: sqlite3.Connection, row: int, saved: SavedActor, key: str) -> None:
    """Stores a monster, or the character that Restore would bring back."""
    if not saved.monster:
        saved = SavedActor(saved.name, character=as_character(saved, key))
    body = json.encode(saved).decode()
    connection.execute("UPDATE saved SET body = ? WHERE rowid = ?", (body, row))
