"""Run the real bot as a process of its own."""

import asyncio
import os
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import Self

import psutil

from bot.bench.loopback.stand_in import StandIn
from bot.bench.loopback.world import TOKEN

_START_SECONDS = 60


class BotProcess:
    """Runs `allout run` in the database's folder, with none of this shell's settings. Leaving the `with` kills it.

    Where Python is told to write no bytecode, `bytecode` keeps it, so that a restart takes what it takes on a host.
    """

    def __init__(self, discord: StandIn, database: Path, token: str = TOKEN, bytecode: Path | None = None) -> None:
        self.database, self.log, self.started_at = database, list[str](), 0.0
        self._discord, self._token = discord, token
        self._bytecode = bytecode or database.parent / "bytecode"
        self._process: asyncio.subprocess.Process | None = None
        self._listeners: set[asyncio.Task[None]] = set()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        if self._process is not None:
            await self.kill()
        await asyncio.gather(*self._listeners)

    @property
    def process(self) -> asyncio.subprocess.Process:
        assert self._process is not None
        return self._process

    @property
    def errors(self) -> list[str]:
        return [line for line in self.log if " ERROR " in line or " CRITICAL " in line]

    def family(self) -> list[psutil.Process]:
        """List the bot's process first, then all that it has started."""
        bot = psutil.Process(self.process.pid)
        return [bot, *bot.children(recursive=True)]

    async def launch(self) -> None:
        env = {
            name: value for name, value in os.environ.items() if not name.upper().startswith(("DISCORD_", "ALLOUT_"))
        }
        env |= {"DISCORD_TOKEN": self._token, "ALLOUT_DATABASE": str(self.database)}
        if env.pop("PYTHONDONTWRITEBYTECODE", None):
            env["PYTHONPYCACHEPREFIX"] = str(self._bytecode)
        command = (sys.executable, "-m", "bot.cli.launch", str(self._discord.port))
        self.started_at = time.monotonic()
        self._process = await asyncio.create_subprocess_exec(
            *command,
            cwd=self.database.parent,
            env=env,
            stdin=asyncio.subprocess.DEVNULL,
            stderr=asyncio.subprocess.PIPE,
        )
        self._listeners.add(listener := asyncio.create_task(self._listen(self._process)))
        listener.add_done_callback(self._listeners.discard)

    async def start(self) -> None:
        """Launch the bot, and return once it is on the gateway."""
        await self._discord.gateway.drop(resumable=False)
        await self.launch()
        while not self._discord.gateway.connected.is_set():
            if self.process.returncode is not None or time.monotonic() - self.started_at > _START_SECONDS:
                raise RuntimeError("The bot did not start:\n" + "\n".join(self.log[-20:]))
            await asyncio.sleep(0.01)

    async def kill(self) -> None:
        """Kill the bot alone: its workers must end by themselves."""
        with suppress(ProcessLookupError):
            self.process.kill()
        await self.exit_status()

    async def exit_status(self) -> int:
        while self.process.returncode is None:  # noqa: ASYNC110 (`wait` would wait for the workers too)
            await asyncio.sleep(0.005)
        return self.process.returncode

    async def last_words(self) -> list[str]:
        """Return the log, once the bot and all that it started have ended."""
        await asyncio.wait_for(asyncio.gather(*self._listeners), _START_SECONDS)
        return self.log

    async def _listen(self, process: asyncio.subprocess.Process) -> None:
        assert process.stderr is not None
        async for line in process.stderr:
            self.log.append(line.decode(errors="replace").rstrip())
        await process.wait()
