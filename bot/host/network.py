"""Reaching Discord: which certificates to trust, and what to tell the host when it fails."""

import ssl
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import aiohttp
import certifi
import discord

from bot.client.faults import FAULTS
from bot.store.checks import CannotStart


async def log_in(client: discord.Client, token: str) -> None:
    """Without a system bundle of authorities, as in python.org's macOS build, adds certifi's."""
    if not _uses_system_bundle():
        context = ssl.create_default_context()
        context.load_verify_locations(certifi.where())
        client.http.connector = aiohttp.TCPConnector(limit=0, ssl=context)  # discord.py's own limit
    await client.login(token)


def _uses_system_bundle() -> bool:
    """Whether OpenSSL's own file of authorities is there, and SSL_CERT_FILE names no other."""
    paths = ssl.get_default_verify_paths()
    in_use, own = paths.cafile, paths.openssl_cafile
    return in_use is not None and Path(in_use).resolve() == Path(own).resolve()


@contextmanager
def explaining_failures() -> Iterator[None]:
    """Turns a failure to log in or connect into a `CannotStart` that names the fix."""
    try:
        yield
    except discord.LoginFailure:
        raise CannotStart(
            "Discord rejected the token. In the developer portal, under Bot, choose Reset Token, "
            "and put the new one in DISCORD_TOKEN (in .env or the environment)."
        ) from None
    except aiohttp.ClientConnectorCertificateError as error:
        raise CannotStart(
            f"Discord's certificate could not be verified: {error.certificate_error}. Check this "
            "machine's date. If a proxy or an antivirus inspects its traffic, set SSL_CERT_FILE "
            "in the environment to that program's certificate."
        ) from None
    except (*FAULTS, discord.ConnectionClosed, discord.GatewayNotFound) as error:
        raise CannotStart(
            f"Discord could not be reached, or refused the connection: {error}. "
            "Check the network and the shard settings, and try again."
        ) from None
