"""What a new host meets: the token prompt, certificates, and the SQLite that Python came with."""

import asyncio
import os
import sqlite3
import ssl
import sys
from contextlib import closing

import certifi
import discord
import pytest
import trustme
from aiohttp import web

from bot.host import config, tokens
from bot.store.checks import CannotStart, check_sqlite
from tests.support.loopback import EMBERWATCH, until
from tests.support.loopback.server import handle
from tests.support.platforms import is_private, needs_linux


class Terminal:
    """Someone at the token prompt, with the loopback server in Discord's place."""

    def __init__(self, patch):
        self.patch = patch
        self.saved_at_each_prompt = []

    async def types(self, *answers):
        answers = list(answers)

        def getpass(prompt):
            self.saved_at_each_prompt.append(saved_token())
            return answers.pop(0)

        self.patch.setattr(tokens, "getpass", getpass)
        return await asyncio.to_thread(tokens.token_of, config.read_settings())


def saved_token():
    return config.read_settings().get("DISCORD_TOKEN")


@pytest.fixture
def terminal(fake, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("DISCORD_TOKEN", raising=False)
    monkeypatch.setattr(discord.http.Route, "BASE", f"{fake.store.url}/prompt/api")
    monkeypatch.setattr(tokens, "_is_terminal", lambda stream: True)
    return Terminal(monkeypatch)


@pytest.mark.parametrize(
    ("slip", "advice"),
    [("\x16", "right-click"), ("two words", "Copy it again"), ("mis.typed", "Discord rejected")],
)
async def test_a_wrong_token_is_not_saved_and_is_asked_for_again(
    terminal, fake, capsys, slip, advice
):
    config.ENV_FILE.write_bytes(b"\xef\xbb\xbfDISCORD_TOKEN=\r\nOTHER=kept\r\n")
    assert await terminal.types(slip, f" {fake.token} ") == fake.token
    assert terminal.saved_at_each_prompt == [None, None]
    assert advice in capsys.readouterr().out
    assert (saved_token(), config.read_settings()["OTHER"]) == (fake.token, "kept")
    assert is_private(config.ENV_FILE)


@pytest.mark.parametrize("old", ["\x16", "since.reset"])
async def test_a_saved_token_that_does_not_work_is_asked_for_again_once(terminal, fake, old):
    config.save_setting("DISCORD_TOKEN", old)
    assert await terminal.types(fake.token) == fake.token
    assert await terminal.types() == fake.token


async def test_a_token_in_the_environment_is_not_asked_for(terminal, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "\x16")
    with pytest.raises(CannotStart, match="right-click"):
        await terminal.types()


async def test_giving_up_or_an_unreachable_discord_saves_nothing(terminal, fake):
    with pytest.raises(CannotStart, match="There is no bot token"):
        await terminal.types("mis.typed", "")
    fake.faults.drop("GET", "/users/@me", times=None)
    with pytest.raises(CannotStart, match="could not be reached"):
        await terminal.types(fake.token)
    assert not config.ENV_FILE.exists()


@needs_linux
async def test_the_command_asks_at_a_real_terminal_and_then_plays(stage):
    keyboard, device = os.openpty()
    os.set_blocking(keyboard, False)
    with os.fdopen(keyboard, "r+b", 0) as screen, os.fdopen(device):
        bot = await stage.fake.launch(
            EMBERWATCH, env={"DISCORD_TOKEN": None}, preexec=lambda: os.login_tty(device)
        )
        for typed in ("mis.typed", stage.fake.token):
            await until(lambda: b"to stop:" in (screen.read(4096) or b""), 30)
            screen.write(f"{typed}\n".encode())
        await bot.ready()
        assert "d6" in (await stage.type("roll", dice="d6")).text
    assert stage.fake.token in (stage.fake.folder / ".env").read_text()


@pytest.fixture
async def authority(fake, terminal, monkeypatch):
    """Puts the loopback server behind TLS, for a Python that knows no certificates."""
    authority, context = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    runner = web.ServerRunner(web.Server(lambda request: handle(fake, request)))
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0, ssl_context=context).start()
    port = runner.addresses[0][1]
    monkeypatch.setattr(discord.http.Route, "BASE", f"https://127.0.0.1:{port}/prompt/api")
    for name in ("SSL_CERT_FILE", "SSL_CERT_DIR"):
        monkeypatch.setenv(name, "missing")
    authority.cert_pem.write_to_path("authority.pem")
    yield "authority.pem"
    await runner.cleanup()


async def test_with_no_certificates_of_its_own_it_trusts_certifis(
    terminal, fake, authority, monkeypatch
):
    monkeypatch.setattr(certifi, "where", lambda: authority)
    assert await terminal.types(fake.token) == fake.token


async def test_a_system_with_its_own_bundle_is_trusted_alone(
    terminal, fake, authority, monkeypatch
):
    monkeypatch.setattr(certifi, "where", lambda: authority)
    paths = ssl.get_default_verify_paths()
    with_bundle = paths._replace(cafile=paths.openssl_cafile)
    monkeypatch.setattr(ssl, "get_default_verify_paths", lambda: with_bundle)
    with pytest.raises(CannotStart, match="could not be verified"):
        await terminal.types(fake.token)


async def test_an_unknown_certificate_is_refused_with_a_fix_that_works(
    terminal, fake, authority, monkeypatch
):
    with pytest.raises(CannotStart, match="set SSL_CERT_FILE"):
        await terminal.types(fake.token)
    monkeypatch.setenv("SSL_CERT_FILE", authority)
    assert await terminal.types(fake.token) == fake.token


async def test_an_old_sqlite_is_refused_by_name_before_any_file_is_made(fake):
    pretend = "import sqlite3 as s; s.sqlite_version, s.sqlite_version_info = '3.34.1', (3, 34, 1)"
    bot = await fake.launch(sys.executable, "-c", f"{pretend}; import bot.cli; bot.cli.main()")
    assert await bot.wait() == 1
    assert "needs SQLite 3.35 or later" in bot.log and "has SQLite 3.34.1" in bot.log
    assert not list(fake.folder.glob("bot.db*"))


def test_an_sqlite_built_without_json_is_refused(monkeypatch):
    with closing(sqlite3.connect(":memory:")) as without_json:
        without_json.create_function("json", 1, lambda text: 1 / 0)
        monkeypatch.setattr(sqlite3, "connect", lambda path: without_json)
        with pytest.raises(CannotStart, match="JSON functions"):
            check_sqlite()
