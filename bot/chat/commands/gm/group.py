"""The /gm group. It is shown to everybody, since a named role and a game's host may use it: each use is checked."""

from discord import app_commands

gm = app_commands.Group(name="gm", description="Overrides and settings, for moderators")
