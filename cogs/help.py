"""/help"""

from typing import cast

from discord import app_commands

from bot.client import Emberwatch, Interaction, reply_to
from bot.client.messages import messages_of
from bot.render.help import Topic, help_post
from bot.render.post import Post
from cogs.base import Cog, picked, send_private
from cogs.options import options


class Help(Cog):
    """The command that explains the others."""

    @app_commands.command()
    @options(topic="What to explain")
    async def help(self, interaction: Interaction, topic: Topic | None = None) -> None:
        """A first evening in seven steps, then topics"""
        await send_private(interaction, _page(self.bot, topic or "start"))


async def turn_page(interaction: Interaction) -> None:
    """Shows the topic that was picked from a page's menu, in that page's place."""
    page = _page(interaction.client, cast(Topic, picked(interaction)[0]))
    if len(messages_of(page)) > 1 or not await reply_to(interaction).replace_clicked(page):
        await send_private(interaction, page)


def _page(bot: Emberwatch, topic: Topic) -> Post:
    leaves = (each for each in bot.tree.walk_commands() if isinstance(each, app_commands.Command))
    commands = {command.qualified_name: command.description for command in leaves}
    return help_post(topic, commands, bot.command_ids)
