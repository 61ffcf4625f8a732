from pathlib import Path

import pytest

from bot.settings import Settings, SettingsError, load_settings

DOTENV = "DISCORD_TOKEN=a.b.c\n# é\nALLOUT_DATABASE=games/war.db\n"
EXAMPLE = Path(__file__).parents[2] / ".env.example"


@pytest.fixture(autouse=True)
def dotenv(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    for name in ("DISCORD_TOKEN", "ALLOUT_DATABASE", "ALLOUT_LOG_LEVEL"):
        monkeypatch.delenv(name, raising=False)
    return tmp_path / ".env"


@pytest.mark.parametrize(
    "data",
    [
        *(DOTENV.encode(encoding) for encoding in ("utf-8", "utf-8-sig", "utf-16", "cp1252")),
        DOTENV.replace("\n", "\r\n").encode(),
        DOTENV.replace("a.b.c", "“a.b.c”").encode(),
        DOTENV.replace("=a.b.c", ' = "Bot a.b.c" ').encode(),
    ],
)
def test_dotenv_is_read_however_it_was_saved(dotenv, data):
    dotenv.write_bytes(data)
    settings = load_settings()
    assert (settings.token.get_secret_value(), settings.database) == ("a.b.c", Path("games/war.db"))
    assert "a.b.c" not in repr(settings)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("name", ["Jörg/Spiele.db", "é.db", "Müller’s wars/año.db", "plain.db"])
def test_a_path_keeps_its_accents_in_each_encoding(dotenv, encoding, name):
    dotenv.write_bytes(f"ALLOUT_DATABASE={name}\n".encode(encoding))
    assert load_settings().database == Path(name)


def test_dotenv_that_is_no_text_is_named(dotenv):
    dotenv.write_bytes(b"\x81\x8d\xff\x90")
    with pytest.raises(SettingsError, match=r"\.env cannot be read"):
        load_settings()


def test_the_environment_wins(dotenv, monkeypatch):
    dotenv.write_text(DOTENV, encoding="utf-8")
    monkeypatch.setenv("ALLOUT_DATABASE", "other.db")
    assert load_settings().database == Path("other.db")


def test_a_bad_setting_is_named(dotenv):
    dotenv.write_text("ALLOUT_LOG_LEVEL=loud")
    with pytest.raises(SettingsError, match="ALLOUT_LOG_LEVEL"):
        load_settings()


def test_the_example_names_every_setting_with_its_default(dotenv):
    defaults = load_settings()
    dotenv.write_bytes(EXAMPLE.read_bytes())
    assert load_settings() == defaults
    assert EXAMPLE.read_text().count("=") == len(Settings.model_fields)
