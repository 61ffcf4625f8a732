"""The one source of a live game's luck."""

import secrets


def new_seed() -> int:
    return secrets.randbits(128)
