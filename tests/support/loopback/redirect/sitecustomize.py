"""Points discord.py at the loopback server before the launched program's first line runs."""

import os
import signal
import sys
import threading
import time
import traceback
from pathlib import Path


async def identify_at_once(self, shard_id, *, initial=False):
    """The library pauses five seconds between logins, for a limit that the fake does not have."""


def replace(owner, name, value):
    # If the library renamed a setting, plain assignment would succeed and redirect nothing.
    getattr(owner, name)
    setattr(owner, name, value)


def redirect():
    import discord
    import yarl

    root = f"127.0.0.1:{int(os.environ['LOOPBACK_PORT'])}/{os.environ['LOOPBACK_CLIENT']}"
    replace(discord.http.Route, "BASE", f"http://{root}/api")
    replace(discord.Asset, "BASE", f"http://{root}/cdn")
    replace(discord.gateway.DiscordWebSocket, "DEFAULT_GATEWAY", yarl.URL(f"ws://{root}/gateway"))
    replace(discord.Client, "before_identify_hook", identify_at_once)


def raise_signal_when_asked():
    request = Path(f"{os.environ['LOOPBACK_CLIENT']}.signal")
    while not (number := request.exists() and request.read_text()):
        time.sleep(0.01)
    signal.raise_signal(int(number))


try:
    redirect()
    if sys.platform == "win32":
        threading.Thread(target=raise_signal_when_asked, daemon=True).start()
except BaseException:
    # Python reports an error in this file and carries on, which would mean the real Discord.
    traceback.print_exc()
    os._exit(70)
