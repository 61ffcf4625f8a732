import doctest
import re
from pathlib import Path

import pytest

from rules import begin, begin_standard, read_standard_file, read_war_file

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


@pytest.mark.parametrize("page", ["README.md", "docs/standard-files.md"])
def test_the_python_example_runs(page):
    failed, tried = doctest.testfile(str(ROOT / page), module_relative=False, encoding="utf-8")
    assert tried
    assert not failed


def test_the_war_files_in_the_docs_are_valid():
    examples = re.findall(r"```toml\n(.*?)```", (ROOT / "docs/war-files.md").read_text("utf-8"), re.DOTALL)
    assert [begin(read_war_file(text)).state.public.phase for text in examples] == ["mobilization", "war", "war"]


def test_the_first_halfs_files_in_the_docs_are_valid():
    examples = re.findall(r"```toml\n(.*?)```", (ROOT / "docs/standard-files.md").read_text("utf-8"), re.DOTALL)
    assert [begin_standard(read_standard_file(text)).state.public.round for text in examples] == [1, 9]


def anchor_of(heading):
    """GitHub drops all punctuation but hyphens and underscores."""
    return re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for name, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / name if name else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in map(anchor_of, headings)
