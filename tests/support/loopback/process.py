"""A bot in a process of its own, aimed at the loopback server from outside."""

import asyncio
import contextlib
import os
import signal
import sys
import time
from pathlib import Path

import psutil

from .waiting import until

EMBERWATCH = Path(sys.executable).with_name("emberwatch")
WINDOWS = sys.platform == "win32"
REDIRECT = Path(__file__).with_name("redirect")


def environment(settings, port, client):
    """The developer's own token and settings stay out, and nothing overrides the redirection."""
    own = ("DISCORD_", "EMBERWATCH_")
    env = {name: value for name, value in os.environ.items() if not name.startswith(own)}
    env = {name: str(value) for name, value in (env | settings).items() if value is not None}
    return env | {
        "PYTHONPATH": os.pathsep.join(filter(None, [str(REDIRECT), env.get("PYTHONPATH")])),
        "PYTHONUNBUFFERED": "1",
        "PYTHONIOENCODING": "utf-8",
        "LOOPBACK_PORT": str(port),
        "LOOPBACK_CLIENT": client,
    }


class BotProcess:
    def __init__(self, gateway, client, folder, database):
        self.gateway, self.client, self.folder, self.database = gateway, client, folder, database
        self.log_path = folder / f"{client}.log"
        self.startup = None

    async def start(self, command, env, preexec):
        self.log_path.touch()
        self.started_at = time.perf_counter()
        self._process = await asyncio.create_subprocess_exec(
            *command,
            cwd=self.folder,
            env=env,
            preexec_fn=preexec,
            stdin=asyncio.subprocess.DEVNULL,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
        )
        self.pid = self._process.pid
        self._watcher = asyncio.create_task(self._watch())

    @property
    def log(self):
        return self.log_path.read_text("utf-8", errors="replace")

    @property
    def rss(self):
        return psutil.Process(self.pid).memory_info().rss

    @property
    def returncode(self):
        return self._process.returncode

    async def ready(self, shards=None, timeout=30):  # noqa: ASYNC109
        """Wait until its shards have read their guilds. Give `shards` if it runs only some."""
        with contextlib.suppress(TimeoutError):
            await until(lambda: self._watcher.done() or self._ready_at(shards), timeout)
        ready_at = self._ready_at(shards)
        assert ready_at, f"not ready, exit code {self.returncode}:\n{self.log}"
        self.startup = self.startup or ready_at - self.started_at
        return self

    async def wait(self, timeout=30):  # noqa: ASYNC109
        await asyncio.wait_for(asyncio.shield(self._watcher), timeout)
        return self.returncode

    async def terminate(self, timeout=30):  # noqa: ASYNC109
        self.send_signal(signal.SIGTERM)
        return await self.wait(timeout)

    async def kill(self):
        if WINDOWS:
            await self._kill_with_launchers()
        else:
            self.send_signal(signal.SIGKILL)
        return await self.wait()

    async def _kill_with_launchers(self):
        """On Windows an installed command is a launcher, and Python is its descendant."""
        with contextlib.suppress(psutil.NoSuchProcess):
            if self.returncode is None:
                launcher = psutil.Process(self.pid)
                for process in [*reversed(launcher.children(recursive=True)), launcher]:
                    process.kill()
                    await asyncio.to_thread(process.wait)

    def send_signal(self, number):
        if WINDOWS:  # it has no way to send one, so the process raises it: see sitecustomize.py
            (self.folder / f"{self.client}.signal").write_text(str(int(number)))
        elif self.returncode is None:
            # Process.send_signal polls first, which can take the exit code from asyncio's watcher.
            with contextlib.suppress(ProcessLookupError):
                os.kill(self.pid, number)

    def _ready_at(self, shards):
        mine = [s for s in self.gateway.sessions.values() if s.client == self.client and s.link]
        times = [session.link.ready_at for session in mine if session.link.ready_at]
        return max(times) if times and len(times) >= (shards or mine[0].shard[1]) else None

    async def _watch(self):
        # The output goes through a pipe so that a file size limit on the bot spares its log.
        with self.log_path.open("ab", buffering=0) as log:
            while chunk := await self._process.stdout.read(1 << 16):
                log.write(chunk)
        await self._process.wait()
        self.gateway.forget(self.client)
