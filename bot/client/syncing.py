"""Registers the slash commands with Discord, only when they have changed."""

import logging
from hashlib import sha256
from typing import Any

import msgspec
from discord import HTTPException, app_commands

from bot.store.database import Database

log = logging.getLogger(__name__)


async def sync_if_changed(
    tree: app_commands.CommandTree[Any], database: Database
) -> dict[str, int]:
    """Gives each command's id by its name."""
    commands = [command.to_dict(tree) for command in tree.get_commands()]
    digest = sha256(msgspec.json.encode(commands, order="sorted")).hexdigest()
    key = f"commands {tree.client.application_id}"
    rows = await database.run("SELECT 1 FROM facts WHERE key = ? AND value = ?", key, digest)
    ids = await _registered(tree) if rows else {}
    if ids.keys() == {command["name"] for command in commands}:
        return ids
    synced = await tree.sync()
    await database.run("INSERT OR REPLACE INTO facts VALUES (?, ?)", key, digest)
    log.info("Registered %d commands with Discord", len(commands))
    return {command.name: command.id for command in synced}


async def _registered(tree: app_commands.CommandTree[Any]) -> dict[str, int]:
    """Another program with the same token may have replaced them."""
    try:
        return {command.name: command.id for command in await tree.fetch_commands()}
    except HTTPException:
        return {}
