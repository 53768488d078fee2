"""Registers the slash commands with Discord, only when they have changed."""

import logging
from hashlib import sha256
from typing import Any

import msgspec
from discord import HTTPException, app_commands

from bot.store.database import Database

log = logging.getLogger(__name__)


async def sync_if_changed(tree: app_commands.CommandTree[Any], database: Database) -> None:
    commands = [command.to_dict(tree) for command in tree.get_commands()]
    digest = sha256(msgspec.json.encode(commands, order="sorted")).hexdigest()
    key = f"commands {tree.client.application_id}"
    rows = await database.run("SELECT 1 FROM facts WHERE key = ? AND value = ?", key, digest)
    if rows and await _registered(tree) == {command["name"] for command in commands}:
        return
    await tree.sync()
    await database.run("INSERT OR REPLACE INTO facts VALUES (?, ?)", key, digest)
    log.info("Registered %d commands with Discord", len(commands))


async def _registered(tree: app_commands.CommandTree[Any]) -> set[str]:
    """Another program with the same token may have replaced them."""
    try:
        return {command.name for command in await tree.fetch_commands()}
    except HTTPException:
        return set()
