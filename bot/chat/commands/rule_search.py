"""Find rules by number, topic or any word. They are read from the same file as the docs."""

import re
from collections.abc import Mapping, Sequence
from functools import cache
from math import inf
from pathlib import Path

from bot.chat.lobby.wording import MEANINGS
from bot.chat.presenter import Guide
from bot.chat.words.text import plain
from rules.core.factions import Ability
from rules.core.names import fold, nearest
from rules.core.phrases import quote

Passages = Mapping[str, str]

_MOST_FOUND = 4
_ROOM = 1800  # characters for the rules that mention a word in the half being played, so that they are one message
_SECTION = re.compile(r"## (S?[0-9]+)\.")
_RULE = re.compile(r"- \*\*(S?[0-9]+\.[0-9]+)\*\*")
_NUMBER = re.compile(r"(?:(s)_?)?([0-9]+(?:\.[0-9]+)?)")
_HALVES = {"S": "Scythe", "": "the war"}
"""The name of each half, by the prefix of its rules' numbers."""


@cache
def _passages() -> Passages:
    """Each section's heading and introduction by its number, and each rule by its own, in order."""
    installed = Path(__file__).with_name("rules.md")
    source = installed if installed.exists() else Path(__file__).parents[3] / "docs" / "rules.md"
    passages: dict[str, str] = {}
    key = ""
    for line in re.sub(r" \[[VSR](, [VSR])?\]", "", source.read_text(encoding="utf-8")).splitlines():
        found = _SECTION.match(line) or _RULE.match(line)
        key = found[1] if found else "" if line.startswith("# ") else key
        if key:
            passages[key] = f"{passages.get(key, '')}{line.strip()}\n"
    return {key: _for_discord(text) for key, text in passages.items()}


def _for_discord(text: str) -> str:
    """Unwrap paragraphs and turn tables into lists, which Discord can show."""
    paragraphs = []
    for paragraph in text.strip().split("\n\n"):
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


def _prefix(key: str) -> str:
    return "S" if key.startswith("S") else ""


def _label(key: str) -> str:
    return re.sub(r"[*#`]", "", _passages()[key].splitlines()[0]).split(maxsplit=1)[1]


def _split(playing: Guide | None) -> tuple[Passages, Passages]:
    """Split the rules into those of the half that is being played and the others. With no game, all count alike."""
    own = {key: text for key, text in _passages().items() if playing is None or _prefix(key) == playing.rule_prefix}
    return own, {key: text for key, text in _passages().items() if key not in own}


def index(playing: Guide | None = None) -> dict[str, str]:
    """List all that can be looked up by name, with a label for each. The half that is being played comes first."""
    own, others = _split(playing)
    keys = sorted([*own, *others], key=lambda key: "." in key)
    named = dict.fromkeys(map(str, Ability), "ability") | dict.fromkeys(MEANINGS, "house rule")
    terms = {name: text.splitlines()[0].partition("** ")[2] for name, text in playing.terms.items()} if playing else {}
    return {key: _label(key) for key in keys} | named | terms


def look_up(topic: str, playing: Guide | None = None, guides: Sequence[Guide] = ()) -> list[str]:
    """Answer from the half that is being played, or failing that from the other, whose terms are in `guides`."""
    wanted, (own, others) = fold(topic).removeprefix("rule_").rstrip("."), _split(playing)
    if not wanted:
        return _contents([*own, *others])
    if number := _NUMBER.fullmatch(wanted):
        return _numbered((number[1] or "").upper() + number[2], playing) or [_not_found(topic)]
    term = [playing.terms[wanted]] if playing and wanted in playing.terms else []
    if found := _about(wanted, own, _ROOM - len("".join(term)) if playing else inf):
        elsewhere = _ranked(wanted, others)[:_MOST_FOUND]
        return [*term, *found, *[f"-# In {_half_of(others)}: {', '.join(sorted(elsewhere))}."] * bool(elsewhere)]
    if term:
        return term
    if found := _about(wanted, others):
        return [f"-# From the rules of {_half_of(others)}:", *found]
    return [guide.terms[wanted] for guide in guides if wanted in guide.terms] or [_not_found(topic)]


def _half_of(passages: Passages) -> str:
    return _HALVES[_prefix(next(iter(passages), ""))]


def _contents(keys: list[str]) -> list[str]:
    blocks = ["## The rules"]
    for prefix in dict.fromkeys(map(_prefix, keys)):
        sections = (f"{key}. {_label(key)}" for key in keys if "." not in key and _prefix(key) == prefix)
        blocks.append("\n".join([f"**{_HALVES[prefix].capitalize()}**", *sections, ""]))
    return [*blocks, "Ask for a number or any word."]


def _numbered(key: str, playing: Guide | None) -> list[str]:
    """Find a rule or a section. Typed without its S in the first half, a number may mean either half's."""
    twin = playing.rule_prefix + key if playing else key
    if twin == key or twin not in _passages():
        return _section(key)
    if "." in key:
        return [*_section(twin), *[f"-# Rule {key} is the war's:", *_section(key)] * (key in _passages())]
    return [*_section(key), f"-# That is the war's section {key}. Scythe's is {twin}, {_label(twin)}."]


def _section(number: str) -> list[str]:
    return [text for key, text in _passages().items() if number in (key, key.partition(".")[0])]


def _about(wanted: str, passages: Passages, room: float = inf) -> list[str]:
    titles = (wanted, f"{wanted}s", f"the_{wanted}")
    titled = [text for key in passages if "." not in key and fold(_label(key)) in titles for text in _section(key)]
    return titled or _entries(wanted, passages) or _mentions(wanted, passages, room)


def _entries(name: str, passages: Passages) -> list[str]:
    """Find the rows of the war's tables that are headed by this ability, house rule or preset."""
    headed = re.compile(rf"- \*\*`?{re.escape(name)}\b")
    lines = ((key, line) for key, text in passages.items() if not _prefix(key) for line in text.splitlines())
    return [f"**{key}** {line[2:]}" for key, line in lines if headed.match(line)]


def _ranked(wanted: str, passages: Passages) -> list[str]:
    """List the passages that have the word: those that begin with it, and then those that have it most often.

    A table counts as one mention, however many of its rows have the word.
    """
    stem = re.sub("(?<=...)(ing|ed|es|s|e)$", "", wanted)
    word = re.compile(rf"\b{re.escape(stem).replace('_', '[_ ]')}", re.IGNORECASE)
    hits = {key: _count(word, text.replace("'", "")) for key, text in passages.items()}
    return sorted((key for key in hits if hits[key]), key=lambda key: (not word.match(_label(key)), -hits[key]))


def _count(word: re.Pattern[str], passage: str) -> int:
    prose, _, table = passage.partition("\n- ")
    return len(word.findall(prose)) + bool(word.search(table))


def _mentions(wanted: str, passages: Passages, room: float) -> list[str]:
    """Give those of the best passages that there is room for, and name the rest."""
    best = _ranked(wanted, passages)
    shown: list[str] = []
    for key in best[:_MOST_FOUND]:
        if sum(len(passages[one]) for one in (*shown, key)) <= room:
            shown.append(key)
    rest = ", ".join(key for key in passages if key in best and key not in shown)
    return [*(text for key, text in passages.items() if key in shown), *[f"Also in {rest}."] * bool(rest)]


def _not_found(topic: str) -> str:
    words = tuple(sorted(set(re.findall(r"[a-z_]{4,}", " ".join(_passages().values()).lower()))))
    close = nearest(fold(topic), words)
    hint = f'Did you mean "{close}"?' if close else "`/rules` alone lists the sections."
    return f"The rules say nothing of {plain(quote(topic))}. {hint}"
