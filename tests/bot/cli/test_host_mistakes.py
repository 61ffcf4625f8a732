"""What a host mistypes, and what the log keeps of a fault. No token is set, so nothing is connected to."""

import logging
import os
import sqlite3
from concurrent.futures.process import _ExceptionWithTraceback
from contextlib import closing

import pytest
from typer.testing import CliRunner

from bot.cli.logs import start_logging
from bot.cli.main import app

HAND = "cards " + "2 5"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in [name for name in os.environ if name.startswith(("ALLOUT_", "DISCORD_"))]:
        monkeypatch.delenv(name)
    with closing(sqlite3.connect("allout.db")) as db:
        db.execute("PRAGMA user_version = 0")


def allout(*words):
    result = CliRunner().invoke(app, words, catch_exceptions=False)
    return result.exit_code, result.output


def test_a_name_that_ends_in_a_slash_is_a_folder_even_if_it_is_new(tmp_path):
    assert allout("backup", "nightly/")[0] == 0
    assert [file.suffix for file in (tmp_path / "nightly").iterdir()] == [".db"]


@pytest.mark.skipif(os.name == "nt", reason="Windows guesses the home folder of any name")
def test_a_tilde_without_its_slash_is_refused_in_one_sentence(monkeypatch):
    monkeypatch.setenv("ALLOUT_DATABASE", "~allout.db")
    status, printed = allout("doctor")
    assert (status, "ALLOUT_DATABASE cannot be used" in printed, printed.count("\n")) == (1, True, 1)


def test_the_doctor_promises_no_backup_of_an_empty_database():
    assert "backs it up" not in allout("doctor")[1]


@pytest.fixture
def log(monkeypatch, capsys):
    """Starts the log as `allout run` does, at its fullest, and returns a way to read it."""
    root, ours = logging.getLogger(), logging.getLogger("bot")
    levels = root.level, ours.level

    def start():
        monkeypatch.setattr(root, "handlers", [])
        start_logging("DEBUG", "a.good.token")
        return lambda: capsys.readouterr().err

    yield start
    root.setLevel(levels[0])
    ours.setLevel(levels[1])


def test_at_debug_the_log_holds_neither_a_librarys_payloads_nor_the_token(log):
    read = log()
    for library in ("discord.gateway", "discord.http", "aiosqlite"):
        logging.getLogger(library).info(HAND)
    logging.getLogger("bot.chat").debug("Game 7: a.good.token")
    (line,) = read().splitlines()
    assert line.endswith("DEBUG bot.chat: Game 7: [token]")


def test_the_log_shows_where_a_worker_failed_but_not_what_it_quoted(log):
    def in_the_worker():
        raise ValueError(f"{HAND}\n  {HAND}")

    with pytest.raises(ValueError, match="cards") as raised:
        in_the_worker()
    rebuild, sent = _ExceptionWithTraceback(raised.value, raised.tb).__reduce__()
    read = log()
    logging.getLogger("bot").warning("Game 7: no picture", exc_info=rebuild(*sent))
    text = read()
    assert "in in_the_worker" in text
    assert HAND not in text
