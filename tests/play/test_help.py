"""/help: its commands can be clicked, and those that it prints can be typed as they stand."""

import re
from pathlib import Path
from typing import get_args

import pytest

from bot.demo.typed import read_command
from bot.render.help import Topic
from tests.support.server import raw

MENTION = re.compile(r"</([a-z ]+):(\d+)>(?: `([^`]+)`)?")


async def page(server, topic):
    answer = await server.type(server.ann, "help", topic=topic)
    assert answer.private
    return "\n".join(map(raw, answer.messages))


async def test_every_command_in_help_is_clickable_even_after_a_restart(server):
    await server.restart()
    ids = {command.name: str(command.id) for command in await server.bot.tree.fetch_commands()}
    for topic in get_args(Topic):
        text = await page(server, topic)
        assert "`/" not in text, topic
        assert all(id == ids[name.split()[0]] for name, id, _ in MENTION.findall(text))
    listed = {name for name, _, _ in MENTION.findall(await page(server, "commands"))}
    assert listed == set(server.ann.available_commands(server.channel))


async def test_a_command_with_no_known_id_is_printed(server):
    server.bot.command_ids = {}
    assert "`/actor add name:Goblin count:4`" in await page(server, "start")


async def test_the_examples_of_help_and_the_first_fight_name_real_options(server):
    helped = "\n".join([await page(server, topic) for topic in get_args(Topic)])
    guide = Path(__file__).parents[2].joinpath("docs/first-fight.md").read_text(encoding="utf-8")
    examples = [f"/{name} {options}" for name, _, options in MENTION.findall(helped) if options]
    examples += re.findall(r"`(/[a-z ]+:[^`]+)`", guide)
    assert len(examples) > 30
    for example in examples:
        _, options = read_command(example, server.bot.tree, {})
        assert len(options) == example.count(":"), example


async def test_the_menu_turns_the_page_in_place(server):
    start = await server.type(server.ann, "help")
    await server.pick(server.ann, start, "Fire")
    (shown,) = server.channel.history(viewer=server.ann)
    assert raw(shown).startswith("### Fire")


async def test_a_page_that_is_too_long_for_one_message_comes_whole_from_the_menu(server):
    listed = await server.pick(server.ann, await server.type(server.ann, "help"), "Every command")
    assert "\n".join(map(raw, listed.messages)) == await page(server, "commands")


@pytest.mark.parametrize("rules", ["5e", "striker"])
@pytest.mark.parametrize("topic", ["start", "characters", "monsters"])
async def test_a_book_with_no_classes_or_bestiary_gets_examples_that_work(server, rules, topic):
    await server.type(server.ref, "encounter start", rules=rules)
    found = MENTION.findall(await page(server, topic))
    for name, _, typed in found:
        if typed and name in ("join", "actor add"):
            _, options = read_command(f"/{name} {typed}", server.bot.tree, {})
            await server.type(server.ann if name == "join" else server.ref, name, **options)
    actors = await server.actors()
    assert actors and all(actor["hp"] for actor in actors.values())
