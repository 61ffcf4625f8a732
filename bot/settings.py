"""The host's settings, from the environment or from `.env` in the working folder."""

import codecs
from pathlib import Path
from typing import Literal

from pydantic import Field, SecretStr, ValidationError, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

ENV_FILE = Path(".env")


class SettingsError(Exception):
    """A setting cannot be used. The message is one sentence for whoever hosts the bot."""


class Settings(BaseSettings):
    """Each is described in `.env.example`."""

    model_config = SettingsConfigDict(env_prefix="ALLOUT_", env_ignore_empty=True, extra="ignore")

    token: SecretStr = Field(default=SecretStr(""), validation_alias="DISCORD_TOKEN")
    database: Path = Path("allout.db")
    log_level: Literal["DEBUG", "INFO", "WARNING", "ERROR"] = "INFO"

    @field_validator("token", mode="before")
    @classmethod
    def _bare_token(cls, value: object) -> object:
        return value.strip(" \t\r\n\"'“”‘’").removeprefix("Bot ") if isinstance(value, str) else value

    @field_validator("database")
    @classmethod
    def _expanded(cls, value: Path) -> Path:
        return value.expanduser()

    @field_validator("log_level", mode="before")
    @classmethod
    def _upper_case(cls, value: object) -> object:
        return value.strip().upper() if isinstance(value, str) else value


def load_settings() -> Settings:
    """The environment wins over `.env`. Raises `SettingsError`."""
    try:
        return Settings(_env_file=ENV_FILE, _env_file_encoding=_encoding(ENV_FILE))
    except ValidationError as invalid:
        first = invalid.errors()[0]
        raise SettingsError(f"ALLOUT_{str(first['loc'][0]).upper()} cannot be used: {first['msg']}.") from None
    except (OSError, UnicodeError) as error:
        raise SettingsError(f"{ENV_FILE} cannot be read: {error}.") from None


def _encoding(path: Path) -> str:
    """Notepad and PowerShell save text with a byte-order mark, as UTF-16, or in an old code page."""
    data = path.read_bytes() if path.is_file() else b""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    try:
        data.decode()
    except UnicodeDecodeError:
        return "cp1252"
    return "utf-8-sig"
