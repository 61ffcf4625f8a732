"""Start `allout run` against the benchmarks' fake Discord, on the loopback port given as the argument."""

import sys
from typing import Any

from bot.bench.loopback import HOST
from bot.cli.main import app


def addresses(port: int) -> list[tuple[type, str, object]]:
    """List each of discord.py's built-in addresses as its class, its attribute and its loopback replacement."""
    import discord
    import yarl

    return [
        (discord.http.Route, "BASE", f"http://{HOST}:{port}"),
        (discord.Asset, "BASE", f"http://{HOST}:{port}"),
        (discord.gateway.DiscordWebSocket, "DEFAULT_GATEWAY", yarl.URL(f"ws://{HOST}:{port}/gateway")),
    ]


def _refuse_other_hosts(event: str, arguments: tuple[Any, ...]) -> None:
    if event in ("socket.connect", "socket.getaddrinfo"):
        host = arguments[1][0] if event == "socket.connect" else arguments[0]
        if host != HOST:
            raise RuntimeError(f"This copy of the bot may reach {HOST} only, not {host}")


if __name__ == "__main__":
    for owner, name, address in addresses(int(sys.argv[1])):
        setattr(owner, name, address)
    sys.addaudithook(_refuse_other_hosts)
    app(["run"])
