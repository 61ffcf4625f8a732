"""The host's settings, from the environment or from `.env` in the working folder."""

import os
import re
from pathlib import Path
from typing import Literal

from charset_normalizer import from_bytes
from pydantic import Field, SecretStr, ValidationError, field_validator
from pydantic_settings import BaseSettings, DotEnvSettingsSource, SettingsConfigDict

BACKUP_DAYS = 7
ENV_FILE = Path(".env")
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]  # the likeliest first
BAD_TOKEN = "Discord does not accept this DISCORD_TOKEN: reset it in the developer portal, and put the new one in .env."
_NO_TOKEN = "DISCORD_TOKEN is not set: copy .env.example to .env, and put your bot's token in it."


class SettingsError(Exception):
    """A setting cannot be used. The message is one sentence for whoever hosts the bot."""


class Settings(BaseSettings):
    """The host's settings. Each is described in `.env.example`."""

    model_config = SettingsConfigDict(env_prefix="ALLOUT_", env_ignore_empty=True, extra="ignore")

    token: SecretStr = Field(default=SecretStr(""), validation_alias="DISCORD_TOKEN")
    database: Path = Path("allout.db")
    backup_days: int = Field(default=BACKUP_DAYS, ge=1, le=365)
    log_level: Literal["DEBUG", "INFO", "WARNING", "ERROR"] = "INFO"

    def usable_token(self) -> str:
        """Return the token, or raise `SettingsError` if it is missing or malformed."""
        token = self.token.get_secret_value()
        if not re.fullmatch(r"[!-~]+", token):
            raise SettingsError(BAD_TOKEN if token else _NO_TOKEN)
        return token

    @field_validator("token", mode="before")
    @classmethod
    def _bare_token(cls, value: object) -> object:
        return value.strip(" \t\r\n\"'“”‘’").removeprefix("Bot ") if isinstance(value, str) else value

    @field_validator("database")
    @classmethod
    def _expanded(cls, value: Path) -> Path:
        try:
            os.fsencode(value)
            return value.expanduser()
        except UnicodeError:
            raise ValueError("this system's locale cannot spell that name; set LANG=C.UTF-8") from None
        except RuntimeError:
            raise ValueError(f"{value.parts[0]} is nobody's home folder") from None

    @field_validator("log_level", mode="before")
    @classmethod
    def _upper_case(cls, value: object) -> object:
        return value.strip().upper() if isinstance(value, str) else value


def load_settings() -> Settings:
    """Read the settings, or raise `SettingsError`. The environment wins over `.env`."""
    try:
        return Settings(_env_file=ENV_FILE, _env_file_encoding=_encoding(ENV_FILE))
    except ValidationError as invalid:
        first = invalid.errors()[0]
        reason = first["msg"].removeprefix("Value error, ")
        raise SettingsError(f"ALLOUT_{str(first['loc'][0]).upper()} cannot be used: {reason}.") from None
    except (OSError, UnicodeError) as error:
        raise SettingsError(f"{ENV_FILE} cannot be read: {error}.") from None


def unknown_names() -> list[str]:
    """List the names that look like settings and are none, such as a misspelt one."""
    in_file = DotEnvSettingsSource(Settings, ENV_FILE, _encoding(ENV_FILE)).env_vars
    known = {str(field.validation_alias or f"ALLOUT_{name}").upper() for name, field in Settings.model_fields.items()}
    return sorted(name for name in set(map(str.upper, (*os.environ, *in_file))) - known if name.startswith("ALLOUT_"))


def _encoding(path: Path) -> str:
    """Name the file's encoding, since Notepad and PowerShell also save text as UTF-16 or in an old code page."""
    readings = from_bytes(path.read_bytes() if path.is_file() else b"", cp_isolation=_ENCODINGS, threshold=1)
    found = min((one.encoding for one in readings), key=_ENCODINGS.index, default="utf_8")
    return found.replace("utf_8", "utf_8_sig")  # which also reads a file with no byte-order mark
