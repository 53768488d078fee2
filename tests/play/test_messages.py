"""Discord's limits, and users' text as text. SimCord rejects any message that is too large."""

import json
import re

import pytest
from discord import app_commands
from markdown_it import MarkdownIt

from bot.render.core.text import length, pages, safe
from tests.support.server import raw, text

NASTY = "@everyone <t:1:R> `a` [b](https://c.d) **e** _f_ ||g|| :x:"


def test_the_command_tree_is_within_discords_limits(server):
    def size(node):
        parts = node.get("options", []) + node.get("choices", [])
        assert len(node.get("options", [])) <= 25 and len(node.get("choices", [])) <= 25
        if "description" in node:
            assert re.fullmatch(r"[a-z_]{1,32}", node["name"]), node["name"]
            assert 1 < len(node["description"]) <= 100 and not node["description"].endswith("…"), (
                node
            )
        required = [bool(option.get("required")) for option in node.get("options", [])]
        assert required == sorted(required, reverse=True)
        own = sum(len(str(node.get(key, ""))) for key in ("name", "description", "value"))
        return own + sum(map(size, parts))

    commands = [command.to_dict(server.bot.tree) for command in server.bot.tree.get_commands()]
    assert 15 < len(commands) <= 100
    assert max(map(size, commands)) <= 8000
    assert server.bot.intents.value == 1025


def test_every_option_that_names_something_has_autocomplete(server):
    naming = {
        "target",
        "actor",
        "condition",
        "source",
        "skill",
        "weapon",
        "on_fail",
        "rules",
        "side",
        "action",
    }
    commands = [c for c in server.bot.tree.walk_commands() if isinstance(c, app_commands.Command)]
    options = [
        option for command in commands for option in command.parameters if option.name in naming
    ]
    assert len(options) > 30 and all(option.autocomplete for option in options)


async def test_autocomplete_follows_lists_and_the_table(table):
    await table.type(table.ref, "condition add", target="Bo", condition="Prone")
    assert await table.offered(table.ann, "damage", "target", "Bo, gob") == [
        "Bo, Goblin 1",
        "Bo, Goblin 2",
    ]
    assert await table.offered(table.ref, "condition remove", "condition", target="Bo") == ["Prone"]
    assert await table.offered(table.ann, "save", "skill", "br") == ["Breath"]
    assert (await table.offered(table.ann, "attack", "weapon"))[0] == "sword"


async def test_200_actors_half_burning_lose_nobodys_result(server):
    await server.type(server.ref, "actor add", name="Goblin of the deep woods", count=200, hp="50")
    await server.type(server.ref, "fire ignite", target="Goblin of the deep woods 1-100")
    tick = await server.type(server.ref, "tick")
    public = "\n".join(text(message) for message in tick.messages if not message.ephemeral)
    assert re.findall(r"woods (\d+) burns", public) == [str(n) for n in range(1, 101)]
    assert "101–200 · unhurt" in text(server.tracker)
    status = await server.type(server.ref, "encounter status")
    assert len(re.findall(r"woods \d+ · \d+/50 HP", status.all)) == 200

    asked = await server.click(server.ref, tick, "Reroll")
    await server.pick(server.ref, asked, "Goblin of the deep woods 100's", roll=[1, 1])
    assert "woods 100 burns for 1" in text(server.public()[-1])


async def test_35_long_names_with_three_conditions_all_show_on_the_tracker(server):
    names = [f"Sir Aldous the Younger of the Nine Marshes and heir {n:02}x" for n in range(35)]
    for name in names:
        await server.type(server.ref, "actor add", name=name, hp="9", player=server.ann)
    for condition in ("Restrained", "Frightened", "Incapacitated"):
        await server.type(
            server.ref, "condition add", target="all", condition=condition, duration="9"
        )
    shown = text(server.tracker)
    assert all(
        f"{name} · 9/9 HP · Restrained, Frightened, Incapacitated" in shown for name in names
    )


async def test_the_largest_roll_shows_its_total(server):
    assert "🎲 10000000\n" in await server.type(
        server.ann, "roll", dice="1000d10000", roll=[10_000] * 1000
    )


async def test_what_is_too_long_for_ten_messages_comes_as_a_file(server):
    await server.type(server.ref, "actor add", name="Rat", count=250)
    await server.type(
        server.ref, "condition add", target="all", condition="Dazed", detail="x" * 200, duration="9"
    )
    listing = await server.type(server.ref, "condition list")
    assert (await listing.file()).decode().count("Dazed") == 250


async def test_names_notes_and_labels_show_as_typed_and_ping_nobody(server):
    answers = [
        await server.type(server.ann, "join", name=NASTY),
        await server.type(
            server.ann, "condition add", target="me", condition="Dazed", detail=NASTY
        ),
        await server.type(server.ann, "roll", dice=f"1d6 {NASTY}"),
        await server.type(server.ann, "condition info", condition=NASTY),
        await server.type(server.ann, "encounter log"),
    ]
    for message in [*map(server.current, answers), server.tracker]:
        html = MarkdownIt("gfm-like").render(raw(message))
        assert NASTY.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;") in html
        assert not (message.mention_everyone or message.mentions or message.role_mentions)


@pytest.mark.parametrize(
    "typed", ["# a", "- a", "1. a", "> a", "<t:1:R>", "a\n```", "~~a~~", "\\*a*", "-# a"]
)
def test_markup_at_the_start_of_a_line_is_text_too(typed):
    (paragraph,) = [token for token in MarkdownIt("gfm-like").parse(safe(typed)) if token.children]
    assert [(child.type, child.content) for child in paragraph.children] == [
        ("text", " ".join(typed.split()))
    ]
    assert paragraph.level == 1


def test_pages_keep_everything_and_count_an_emoji_as_two():
    lines = ["🔥" * 30, "word " * 50, "x" * 95, "end"]
    found = pages(lines, 40)
    assert max(map(length, found)) <= 40
    assert re.sub(r"\s", "", "".join(found)) == re.sub(r"\s", "", "".join(lines))


async def test_the_forecast_draws_bars_and_keeps_a_monsters_odds_of_dropping(table):
    await table.type(table.ref, "fire ignite", target="Bo, Goblin 1")
    own = await table.type(table.bo, "fire forecast", target="me")
    assert own.private and " 2 █░░░░  11% " in own and "down to 0 HP" in own
    assert max(len(row) for row in own.text.split("\n") if "░" in row) == 18
    assert "own" not in (await table.type(table.bo, "fire forecast", target="Goblin 1")).text
    assert "down to 0 HP" in await table.type(table.ref, "fire forecast", target="Goblin 1")


async def test_a_tracker_that_must_be_cut_keeps_the_characters_and_says_so(server):
    names = [f"{n}x the Unspeakable of the Outer Dark Beyond the Stars" for n in range(200)]
    document = {"format": 1, "rules": "ose", "round": 1, "actors": [{"name": n} for n in names]}
    await server.type(server.ref, "encounter import", file=("e", json.dumps(document).encode()))
    await server.type(server.ann, "join", hp="9")
    await server.type(server.ref, "initiative", roll=[6, 1])
    shown = text(server.tracker)
    assert "Ann · 9/9 HP" in shown and shown.count("Unspeakable") > 50
    assert shown.endswith("Status shows everyone.")


async def test_an_undone_post_does_not_strike_out_the_seat_that_stays_taken(server):
    await server.type(server.ann, "join", hp="8")
    added = await server.type(server.ann, "actor add", name="Orc")
    assert "is the referee" in added.all
    await server.type(server.ann, "undo")
    (undone,) = (each for each in map(text, server.channel.history()) if "Undone" in each)
    assert "Orc joins" in undone
    assert "is the referee" not in undone


async def test_a_rerolls_notice_compares_it_with_the_result_that_it_replaces(server):
    await server.fight()
    miss = await server.type(server.ann, "attack", target="Goblin 1", roll=[2])
    await server.type(server.bo, "roll", dice="d6")
    for dice, told in (([18, 3], "hits"), ([18, 3], "outcome stands"), ([2], "misses")):
        await server.env.advance_time(60)
        await server.click(server.ref, server.current(miss), "Reroll", roll=dice)
        notices = [m for m in server.channel.history() if "an earlier post" in raw(m)]
        assert told in raw(max(notices, key=lambda m: m.id))
