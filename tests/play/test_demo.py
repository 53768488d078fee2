"""The browser demo, driven through the requests that its page makes."""

import asyncio
import os
import subprocess
from contextlib import asynccontextmanager
from itertools import count

import aiohttp
import pytest

from bot.demo import browser
from bot.demo.table import OPENING, sample_table
from bot.demo.typed import read_command
from bot.engine.refusal import Refusal
from tests.support.loopback import EMBERWATCH
from tests.support.platforms import needs_linux
from tests.support.server import controls, text
from tests.support.tapping import labels


class Window:
    """One browser window on the demo."""

    def __init__(self, session, state):
        self.session, self.state, self._sequence = session, state, count(1)
        self._headers = {"X-Simcord-Context": state["context"]["id"]}

    async def read(self):
        async with self.session.get("/api/state", headers=self._headers) as response:
            self.state = await response.json()
        return str([self.state["messages"][id] for id in self.state["timeline"]])

    async def shows(self, words):
        assert words in await self.read()

    async def send(self, content):
        await self.act("send_message", content=content)

    async def act(self, kind, **fields):
        """As the page does, it acts on the state that it last read, and then reads once."""
        sequence = next(self._sequence)
        action = {
            "protocol_version": self.state["protocolVersion"],
            "kind": kind,
            **fields,
            "sequence": sequence,
            "request_id": str(sequence),
            "generation": self.state["context"]["generation"],
            "bot_generation": self.state["botGeneration"],
            "published_revision": self.state["publishedRevision"],
        }
        async with self.session.post("/api/action", json=action, headers=self._headers) as sent:
            assert not (receipt := await sent.json())["rejected"], receipt
        await self.read()


@asynccontextmanager
async def demo(windows=1):
    async with sample_table() as table, browser.open_page(table) as (_, url):
        origin, capability = url.split("/#")
        async with aiohttp.ClientSession(
            origin, headers={"X-Simcord-Capability": capability, "Origin": origin}
        ) as web:
            states = [await (await web.post("/api/pages", json={})).json() for _ in range(windows)]
            yield table, *(Window(web, state) for state in states)


async def test_it_opens_on_the_partys_turn_card_below_the_tracker():
    async with demo() as (table, window):
        tracker, card = table.channel.history()
        assert window.state["timeline"] == [str(tracker.id), str(card.id)]
        assert tracker.pinned and "Prone" in text(tracker)
        assert [control.label for control in controls(card)][:2] == ["Act", "Next turn"]
        assert all(words in text(card) for words in ("party", "🔥", "Prone"))


async def test_its_fight_is_won_by_attacks_that_are_tapped():
    async with sample_table() as table:
        for who, line in OPENING:
            await table.type(who, line)
        referee = table.people["Referee"]

        def newest_with_buttons():
            return [each for each in table.channel.history(viewer=referee) if labels(each)][-1]

        async def press(label):
            await referee.click(newest_with_buttons(), label=label)
            await table.env.advance_time(2)
            return newest_with_buttons()

        newest = table.channel.last_message
        for _ in range(40):
            if "All attack" in labels(newest):
                await press("All attack")
            else:
                for _ in ("Ann", "Bo"):
                    panel = await press("Act")
                    if "No foe is in sight" in text(panel):
                        return
                    await press(labels(panel)[0])
            newest = await press("Next turn")
        pytest.fail("the foes are still standing")


async def test_a_command_typed_whole_is_run_and_every_window_shows_it():
    async with demo(windows=2) as (table, first, second):
        await first.send("/damage target:Ann amount:5")
        await first.shows("21/26 HP")
        await second.shows("21/26 HP")
        assert all(message.author.bot for message in table.channel.history())


async def test_commands_typed_with_no_pause_are_all_run():
    async with demo() as (_, window):
        for left in (25, 24, 23):
            await window.send("/damage target:Ann amount:1")
            assert f"{left}/26 HP" in str(window.state["messages"])


async def test_a_window_is_sent_to_the_newest_post_unless_its_user_goes_to_another():
    async with demo() as (table, window):
        await window.send("/damage target:Ann amount:1")
        tracker, *_, newest = table.channel.history()
        assert window.state["targetId"] == str(newest.id)
        await window.act("focus", target_id=str(tracker.id))
        assert window.state["targetId"] == str(tracker.id)


async def test_the_page_is_refused_to_other_sites_and_without_its_key():
    async with demo() as (_, window):
        for header in ("Origin", "Host", "X-Simcord-Capability"):
            headers = {header: "elsewhere.invalid"}
            async with window.session.post("/api/pages", json={}, headers=headers) as response:
                assert response.status == 401


@needs_linux
def test_the_script_ends_quietly_when_its_reader_has_gone():
    reader, writer = os.pipe()
    os.close(reader)
    command = [EMBERWATCH, "demo", "--script"]
    run = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE, timeout=60)
    os.close(writer)
    assert (run.returncode, run.stderr) == (1, b"")


async def test_a_tap_in_one_window_shows_in_another():
    async with demo() as (table, window):
        await table.people["Ann"].click(table.channel.last_message, label="Next turn")
        await window.shows("are done")


async def test_a_button_can_be_pressed_again_once_its_answer_shows():
    async with demo() as (table, window):
        card, referee = table.channel.last_message, table.people["Referee"]
        await referee.click(card, label="Act")
        await window.shows("Change weapon")
        await referee.click(card, label="Act")
        assert "Goblin 1" in labels(table.channel.history(viewer=referee)[-1])


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        ("/atack target:Ann", "There is no command like"),
        ("/actor paste", "That opens a form"),
        ("/actor add name:Orc count:9999", "count"),
    ],
)
async def test_a_command_that_cannot_be_run_says_why_and_the_page_goes_on(typed, told):
    async with demo() as (table, window):
        await window.send(typed)
        await window.shows("Not run")
        assert told in table.channel.last_message.content.split("\n")[1]
        await window.send("/roll 1d1+41")
        await window.shows("1d1 (1) + 41")


async def test_chat_stays_chat():
    async with demo(windows=2) as (table, first, second):
        await first.send("For the mill!")
        await second.shows("For the mill!")
        assert table.channel.last_message.content == "For the mill!"


async def test_the_demo_prints_its_address_opens_it_and_ends_with_its_page(monkeypatch, capsys):
    opened, open_page = [], browser.open_page

    @asynccontextmanager
    async def closed_soon(table):
        async with open_page(table) as (page, url):
            closing = asyncio.create_task(page.close())
            yield page, url
            await closing

    monkeypatch.setattr(browser, "open_page", closed_soon)
    monkeypatch.setattr(browser.webbrowser, "open", opened.append)
    await browser.play()
    assert opened[0].startswith("http://127.0.0.1:") and opened[0] in capsys.readouterr().out


async def test_options_are_read_by_their_types(server):
    def read(line):
        return read_command(line, server.bot.tree, {"Ann": server.ann})

    assert read("/Actor  add name: Mud Man count:2 hidden:true") == (
        "actor add",
        {"name": "Mud Man", "count": 2, "hidden": True},
    )
    assert read("/attack Orc 1 say:Hear me: die") == (
        "attack",
        {"target": "Orc 1", "say": "Hear me: die"},
    )
    assert read("/encounter referee user:@Ann") == ("encounter referee", {"user": server.ann})
    for line, why in {
        "/attack": "needs target",
        "/attack targte:Orc": "is not an option",
        "/undo now": "It has none",
        "/actor add name:Orc count:two": "whole number",
        "/attack target:Orc edge:up": "advantage or disadvantage",
        "/rules upload file:mine.toml": "is a file",
    }.items():
        with pytest.raises(Refusal, match=why):
            read(line)
