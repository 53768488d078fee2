"""Ways to try every command and control on a server, and to see all that it shows."""

from contextlib import asynccontextmanager

from discord import app_commands

from tests.support.server import controls, raw


def leaves(server):
    return [c for c in server.bot.tree.walk_commands() if isinstance(c, app_commands.Command)]


async def seen_in(message):
    message = getattr(message, "message", message)
    files = [(await file.read()).decode() for file in message.attachments]
    entries = (each for c in controls(message) for each in getattr(c, "options", [c]))
    labels = [f"{each.label} {getattr(each, 'description', '')}" for each in entries]
    return "\n".join([raw(message), *files, *labels])


@asynccontextmanager
async def trial(server):
    """Gives a function that says whether the table has changed, and then puts it back."""
    channel = await server.bot.channels.read(server.channel.id, server.guild.id)
    table, cursor = channel.encounter, channel.cursor
    yield lambda: channel.encounter != table
    channel.encounter, channel.cursor = table, cursor


async def use_control(server, person, verb):
    """Uses the newest button or menu with this verb, and answers whatever it asks."""

    async def use(message, control):
        if options := getattr(control, "options", None):
            value = next((o.value for o in options if o.value == "Prone"), options[-1].value)
            using = person.select(message, [value], custom_id=control.custom_id)
        else:
            using = person.click(message, custom_id=control.custom_id)
        answer = await server.answered(using)
        for menu in controls(answer.message) if answer.private else ():
            if menu.custom_id.startswith("ew:answer"):
                return await use(answer.message, menu)
        return answer

    posts = [server.tracker, *reversed(server.public())]
    found = ((m, c) for m in posts for c in controls(m) if c.custom_id.split(":")[1] == verb)
    return await use(*next(found))
