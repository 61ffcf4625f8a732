"""What the doctor says of the host's system. No token is set, so nothing is connected to."""

import os
import subprocess
import sys

import pytest
from PIL import features
from typer.testing import CliRunner

from bot.cli.main import app


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in [name for name in os.environ if name.startswith(("ALLOUT_", "DISCORD_"))]:
        monkeypatch.delenv(name)


@pytest.mark.parametrize("shapes_text", [True, False])
def test_a_system_that_draws_names_backwards_is_told_what_to_install(monkeypatch, shapes_text):
    monkeypatch.setattr(features, "check_feature", lambda name: shapes_text)
    assert ("libfribidi0" in CliRunner().invoke(app, ["doctor"]).output) is not shapes_text


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere file names are always Unicode")
def test_a_name_that_the_locale_cannot_spell_is_refused_in_one_sentence(tmp_path):
    (tmp_path / ".env").write_text("ALLOUT_DATABASE=krieg-ü.db\n", encoding="utf-8")
    env = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    command = [sys.executable, "-c", "from bot.cli.main import app; app()", "doctor"]
    done = subprocess.run(command, env=env, capture_output=True, text=True, check=False)
    assert (done.returncode, done.stderr, "LANG=C.UTF-8" in done.stdout) == (1, "", True)
