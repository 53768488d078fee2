"""The loopback server and its launcher, proved with real bot processes."""

import asyncio
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import pytest

from tests.support.loopback import Loopback, Upload, store, until
from tests.support.loopback.errors import Violation
from tests.support.loopback.limits import check_message
from tests.support.loopback.message import COMPONENTS_V2, Message
from tests.support.platforms import needs_linux

FLOOR = (sys.executable, Path(__file__).parents[1] / "bench" / "floor.py")
PROBE = (sys.executable, Path(__file__).parents[1] / "support" / "probe.py")
CALLBACK = ("POST", "/interactions/*")


@pytest.fixture
def channel(fake):
    return fake.channel(fake.guild())


@pytest.fixture
def ada(fake):
    return fake.user("Ada")


@pytest.fixture
async def probe(fake, channel):
    return await (await fake.launch(*PROBE)).ready()


def refusals(fake):
    return [call.code for call in fake.requests if call.code]


async def test_the_floor_stores_a_row_and_answers_in_one_call(fake, channel, ada):
    bot = await (await fake.launch(*FLOOR)).ready()
    before = fake.request_count
    tick = await fake.slash(channel, ada, "tick")
    assert (tick.message.text, tick.message.interaction_id) == ("Tick 1", tick.id)
    assert (fake.request_count - before, fake.store.syncs) == (1, 1)
    assert await bot.kill() != 0
    with closing(sqlite3.connect(bot.database)) as database:
        assert database.execute("SELECT channel FROM ticks").fetchall() == [(channel.id,)]


@pytest.mark.parametrize(
    ("env", "error"),
    [({"DISCORD_TOKEN": "wrong"}, "LoginFailure"), ({"MEMBERS": 1}, "PrivilegedIntentsRequired")],
)
async def test_a_bad_login_is_refused(fake, env, error):
    bot = await fake.launch(*PROBE, env=env)
    assert await bot.wait() == 1
    assert error in bot.log


async def test_a_process_that_cannot_be_redirected_never_runs(fake, tmp_path):
    (tmp_path / "discord.py").touch()
    bot = await fake.launch(sys.executable, "-c", "open('ran', 'w')", env={"PYTHONPATH": tmp_path})
    assert await bot.wait() == 70
    assert not (fake.folder / "ran").exists()


@needs_linux
async def test_a_file_size_limit_stops_the_database_but_not_the_log(fake):
    import resource

    bot = await fake.launch(
        *FLOOR,
        env={"PYTHONDONTWRITEBYTECODE": 1},
        preexec=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0)),
    )
    assert await bot.wait() == 1
    assert "sqlite3.OperationalError" in bot.log


async def test_components_modals_and_autocomplete(fake, channel, ada, probe):
    assert (await fake.autocomplete(channel, ada, "say", "text", "bo")).choices == {"BO": "bo"}
    message = await fake.slash(channel, ada, "say", text="hello").reply()
    await fake.gateway.delivered()
    await fake.submit_modal(await fake.click(message, ada, "Rename"), {"Name": "Bo"})
    await fake.select(message, ada, "Oil")
    await until(lambda: message.edits == 2)
    assert [*message.earlier, message.text] == ["hello", "Bo", "oil"]


async def test_files_travel_both_ways(fake, channel, ada, probe):
    data = b"ab" * 1_000_000
    sent = fake.slash(channel, ada, "file reverse", file=Upload("a.txt", data), owner=ada)
    message = await sent.reply()
    assert (message.text, message.files[0].data == data[::-1]) == ("Ada", True)


async def test_the_first_followup_inherits_the_placeholders_privacy(fake, channel, ada, probe):
    thought = await fake.slash(channel, ada, "think")
    await until(lambda: thought.followups)
    assert [(m.text, m.ephemeral) for m in channel.messages] == [("first", True), ("second", False)]


async def test_oversized_repeated_and_late_responses_are_refused(fake, channel, ada, probe):
    fake.slash(channel, ada, "say", text="x" * 2001)
    await until(lambda: refusals(fake) == [50035])
    assert "content has length 2001" in fake.violations.pop()
    fake.resend(await fake.slash(channel, ada, "say", text="x" * 2000))
    await until(lambda: refusals(fake) == [50035, 40060])
    fake.deadline = 0.01
    fake.faults.delay(*CALLBACK, 0.05)
    fake.slash(channel, ada, "say", text="late")
    await until(lambda: refusals(fake) == [50035, 40060, 10062])
    assert len(channel.messages) == 1


def row(*custom_ids):
    buttons = [{"type": 2, "label": "Go", "custom_id": custom_id} for custom_id in custom_ids]
    return {"type": 1, "components": buttons}


def text(content):
    return {"type": 10, "content": content}


def layout(*parts):
    return {"components": [{"type": 17, "components": list(parts)}], "flags": COMPONENTS_V2}


@pytest.mark.parametrize(
    ("parts", "reason"),
    [
        ({"content": " "}, "nothing to show"),
        ({"embeds": [{"description": "x" * 3001}] * 2}, "embeds total 6002"),
        ({"embeds": [{"fields": [{"name": "a", "value": "x" * 1025}]}]}, "field value"),
        ({"components": [row(*"abcdef")]}, "row has length 6"),
        ({"components": [row(key) for key in "abcdef"]}, "rows has length 6"),
        ({"components": [row("a"), row("a")]}, "repeated"),
        ({"components": [row("x" * 101)]}, "custom_id has length 101"),
        ({"components": [text("a")]}, "without their flag"),
        (layout(text("x" * 2001), text("x" * 2000)), "layout text has length 4001"),
        (layout(*[text("a")] * 40), "layout components has length 41"),
        (layout(text(" ")), "text has length 0"),
        (layout(text("a")) | {"content": "b"}, "content or embeds beside"),
        (layout(text("a")) | {"files": [Upload("a.txt", b"a")]}, "file components differ"),
        (layout(*row("a")["components"]), "a stray part"),
    ],
)
def test_limits(parts, reason):
    with pytest.raises(Violation) as caught:
        check_message(Message(None, **parts))
    assert reason in caught.value.reason


async def test_faults_strike_before_or_after_the_effect(fake, channel, ada, probe):
    async def post():
        answer = await fake.slash(channel, ada, "post", nonce="same").reply()
        return answer.text, len(channel.public)

    send = ("POST", "/channels/*/messages")
    fake.faults.refuse(*send, code=50013)
    assert await post() == ("50013", 0)
    fake.faults.drop(*send)
    assert await post() == ("lost", 0)
    fake.faults.drop(*send, after=True)
    assert await post() == ("lost", 1)
    limited = fake.faults.refuse(*send, status=429, times=2)
    assert await post() == ("done", 1)
    assert limited.hits == 2


async def test_threads_permissions_and_deletions(fake, channel, ada, probe):
    async def post(nonce):
        return (await fake.slash(thread, ada, "post", nonce=nonce).reply()).text

    thread = fake.thread(channel)
    fake.archive(thread)
    assert await post("a") == "done"
    (message,) = thread.public
    assert (message.text, message.pinned, thread.archived) == ("edited", True, False)
    fake.react(message, ada, "🔥")
    await until(lambda: "reaction Bot 🔥" in probe.log and "reaction Ada 🔥" in probe.log)
    fake.permit(channel, pin_messages=False)
    assert await post("b") == "50013"
    fake.archive(thread, locked=True)
    assert await post("c") == "160005"
    fake.delete_channel(thread)
    fake.slash(thread, ada, "post", nonce="d")
    await until(lambda: 10003 in refusals(fake))
    fake.remove_guild(channel.guild, unavailable=True)
    fake.restore_guild(channel.guild)
    fake.remove_guild(channel.guild)
    await until(lambda: "unavailable Table\nremoved Table" in probe.log)


async def test_a_resume_replays_events_and_a_fresh_session_loses_them(fake, channel, ada, probe):
    fake.gateway.force_resume()
    await fake.slash(channel, ada, "say", text="missed")
    assert (fake.gateway.identifies, fake.gateway.resumes) == (1, 1)
    fake.gateway.force_fresh_session()
    fake.slash(channel, ada, "say", text="lost")
    await probe.ready()
    await fake.slash(channel, ada, "say", text="new")
    await fake.gateway.delivered()
    assert (fake.gateway.identifies, fake.gateway.resumes) == (2, 1)
    assert [message.text for message in channel.messages] == ["missed", "new"]


async def test_each_process_hears_only_its_own_shard(fake, ada):
    channels = [fake.channel(fake.guild(f"guild{n}", shard=(n, 2))) for n in range(2)]
    bots = [await fake.launch(*PROBE, env={"SHARD": n}) for n in range(2)]
    await asyncio.gather(*(bot.ready(shards=1) for bot in bots))
    before = fake.request_count
    answers = [await fake.slash(channel, ada, "shard").reply() for channel in channels]
    assert [answer.text for answer in answers] == ["0 guild0", "1 guild1"]
    assert [call.client for call in fake.requests[before:]] == [bot.client for bot in bots]


async def test_a_long_run_over_recommended_shards_forgets_old_traffic(monkeypatch):
    monkeypatch.setattr(store, "RECENT", 3)
    async with Loopback(shards=2, keep=False) as fake:
        channel, ada = fake.channel(fake.guild(shard=(1, 2))), fake.user("Ada")
        await (await fake.launch(*FLOOR)).ready()
        for _ in range(5):
            await fake.slash(channel, ada, "tick")
        assert [message.text for message in channel.messages] == ["Tick 3", "Tick 4", "Tick 5"]
        assert (len(fake.store.interactions), fake.gateway.identifies) == (3, 2)
