"""A stand-in for Discord's REST interface and gateway on loopback, and the real `allout run` pointed at it."""

HOST = "127.0.0.1"
