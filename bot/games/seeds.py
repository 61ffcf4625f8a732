"""The one source of a live game's luck, and of the ids that its buttons carry."""

import secrets


def new_seed() -> int:
    return secrets.randbits(128)


def new_id() -> int:
    """Draw an id of nine digits. A counter would give out the same ids again after a restore from backup."""
    return 10**8 + secrets.randbelow(9 * 10**8)
