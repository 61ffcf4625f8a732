"""The random overrides that the mixers make depend on their seed alone."""

import os
import subprocess
import sys
from pathlib import Path

PROGRAM = """
from random import Random
from rules import begin
from rules.files.verdict import read_any_file
from tests.bot.wars import THREE
from tests.rules.meddling import random_override
public, random = begin(read_any_file(THREE)).state.public, Random(0)
print([random_override(public, random) for _ in range(200)])
"""


def overrides(hash_seed):
    environment, root = os.environ | {"PYTHONHASHSEED": hash_seed}, Path(__file__).parents[2]
    return subprocess.check_output([sys.executable, "-c", PROGRAM], env=environment, cwd=root)


def test_they_do_not_depend_on_the_order_of_a_set():
    assert overrides("1") == overrides("2")
