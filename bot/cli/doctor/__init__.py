"""What `allout doctor` does: check the settings, the database and the bot's standing with Discord."""

from collections.abc import AsyncIterator

import typer
from PIL import features

from bot.cli.doctor import account, storage
from bot.cli.doctor.findings import Finding
from bot.settings import ENV_FILE, SettingsError, load_settings, unknown_names


async def report() -> bool:
    """Print each finding as it is made. False if there is a problem."""
    well = True
    async for finding in _findings():
        typer.echo(finding)
        well &= finding.level != "problem"
    return well


async def _findings() -> AsyncIterator[Finding]:
    try:
        settings = load_settings()
    except SettingsError as error:
        yield Finding("problem", str(error))
        return
    source = f"the environment and {ENV_FILE.absolute()}" if ENV_FILE.is_file() else "the environment, with no .env"
    yield Finding("ok", f"The settings are read from {source}.")
    for name in unknown_names():
        yield Finding("warning", f"{name} is not a setting, and is ignored. See .env.example.")
    if not features.check_feature("raqm"):
        yield Finding("warning", "Arabic and Hebrew names are drawn backwards on maps: install FriBiDi (libfribidi0).")
    for finding in (*storage.privacy(ENV_FILE), *await storage.findings(settings.database)):
        yield finding
    for finding in await account.findings(settings):
        yield finding
