import doctest
import re
from pathlib import Path

import pytest

from rules import begin, read_war_file

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_the_readmes_example_runs():
    failed, tried = doctest.testfile(str(ROOT / "README.md"), module_relative=False, encoding="utf-8")
    assert tried
    assert not failed


def test_the_war_files_in_the_docs_are_valid():
    examples = re.findall(r"```toml\n(.*?)```", (ROOT / "docs/war-files.md").read_text("utf-8"), re.DOTALL)
    assert [begin(read_war_file(text)).state.public.phase for text in examples] == ["mobilization", "war", "war"]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / name if name else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [heading.lower().replace(" ", "-") for heading in headings]
