"""The numbered rules, read from the same file as the docs and reworded for Discord."""

import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path

_SECTION = re.compile(r"## (S?[0-9]+)\.")
_RULE = re.compile(r"- \*\*(S?[0-9]+\.[0-9]+)\*\*")


@cache
def passages() -> Mapping[str, str]:
    """Give each section's heading and introduction by its number, and each rule by its own, in order."""
    installed = Path(__file__).with_name("rules.md")
    source = installed if installed.exists() else Path(__file__).parents[4] / "docs" / "rules.md"
    found: dict[str, str] = {}
    key = ""
    for line in re.sub(r" \[[VSR](, [VSR])?\]", "", source.read_text(encoding="utf-8")).splitlines():
        begins = _SECTION.match(line) or _RULE.match(line)
        key = begins[1] if begins else "" if line.startswith("# ") else key
        if key:
            found[key] = f"{found.get(key, '')}{line.strip()}\n"
    return {key: _for_discord(text) for key, text in found.items()}


def _for_discord(text: str) -> str:
    """Unwrap paragraphs, turn tables into lists, and leave only the words of links to other pages."""
    paragraphs = []
    for paragraph in re.sub(r"\[([^]]+)\]\([^)]+\)", r"\1", text).strip().split("\n\n"):
        if paragraph.startswith("|"):
            head, _, *rows = ([cell.strip() for cell in line.strip("|").split("|")] for line in paragraph.splitlines())
            paragraphs += [_row(head, row) for row in rows]
        else:
            paragraphs.append(paragraph.replace("\n", " ").removeprefix("- "))
    return "\n".join(paragraphs)


def _row(head: list[str], row: list[str]) -> str:
    if head[0] == "faction":
        return f"- **{row[1]}** ({row[0]}): {row[2]}"
    if head[1] == "last":
        return f"- **{row[0]}**{' (last)' if row[1] else ''}: {row[2]}"
    return f"- **{row[0]}**: " + "; ".join(f"{name}: {cell}" for name, cell in zip(head[1:], row[1:], strict=True))


def prefix_of(number: str) -> str:
    return "S" if number.startswith("S") else ""


def opening(number: str) -> str:
    """Give a section's title, or a rule's first paragraph, without its number and its markup."""
    return re.sub(r"[*#`]", "", passages()[number].splitlines()[0]).split(maxsplit=1)[1]


def sections(prefix: str) -> list[str]:
    return [number for number in passages() if "." not in number and prefix_of(number) == prefix]


def lines_of(number: str) -> list[str]:
    """Give the paragraphs of a rule or of a whole section, or none if there is no such number."""
    texts = (text for key, text in passages().items() if number in (key, key.partition(".")[0]))
    return [line for text in texts for line in text.splitlines()]


def rows_about(section: str, name: str) -> list[str]:
    """Find the rows of a section's tables that are headed by a name."""
    return [line for line in lines_of(section) if re.match(rf"- \*\*`?{re.escape(name)}\b", line)]
