"""`allout backup` and `allout doctor`: copy the database, and check an installation."""

import os
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.files import fail

commands = typer.Typer()


@commands.command()
def backup(out: Annotated[str, typer.Argument(metavar="OUT", help="A new file, or a folder to put one in.")]) -> None:
    """Make a consistent copy of the database, also while the bot is running."""
    import asyncio

    from bot.app import build_halves
    from bot.games.stored_records import COLUMNS
    from bot.settings import SettingsError, load_settings
    from bot.store import backups
    from bot.store.health import find_damage
    from bot.store.migrate import StorageError, check_usable

    try:
        database = load_settings().database
        copy = _backup_path(database, out)
        is_set_up = asyncio.run(check_usable(database))
        asyncio.run(backups.copy(database, copy))
        damage = asyncio.run(find_damage(copy, build_halves().engines, COLUMNS)) if is_set_up else None
    except (SettingsError, StorageError, backups.BackupError) as error:
        fail(str(error))
    except OSError as error:
        fail(f"{error.filename} cannot be used: {error.strerror}.")
    typer.echo(f"{database} is copied to {copy}. The copy holds every hand and deck: keep it private.")
    if damage is None:
        typer.echo("The database is empty, and so is the copy.", err=True)
        return
    if warning := damage.warning():
        typer.echo(warning, err=True)
    if problem := damage.problem():
        fail(f"{problem} The copy has the same damage: keep your older backups.")


def _backup_path(database: Path, given: str) -> Path:
    """Choose the copy's path, and exit if it would overwrite anything."""
    out = Path(given)
    if not database.is_file():
        fail(f"There is no database at {database}: run this in the bot's folder, or set ALLOUT_DATABASE.")
    if out.is_dir() or given.endswith(("/", os.sep)):
        out /= f"{database.stem}-{datetime.now(UTC):%Y%m%d-%H%M%S}.db"
    if out.resolve() in [Path(f"{database.resolve()}{end}") for end in ("", "-wal", "-shm", "-journal", ".lock")]:
        fail(f"{out} is a file of the database itself: choose another name.")
    if out.exists():
        fail(f"{out} exists already, and was left as it is: choose another name.")
    return out


@commands.command()
def doctor() -> None:
    """Check the settings, the database, the token and the bot's permissions. It changes nothing."""
    import asyncio

    from bot.cli.doctor import report

    if not asyncio.run(report()):
        raise typer.Exit(1)
