"""/rules and /help. The rules are read from the same file as the docs."""

import re
from functools import cache
from pathlib import Path

from discord import app_commands
from discord.app_commands import Choice

from bot.chat.client import Interaction
from bot.chat.connection.registration import Command
from bot.chat.interactions.options import NOTE, bare, matching
from bot.chat.interactions.replies import privately, show
from bot.chat.lobby.wording import MEANINGS
from bot.chat.messages.controls import Screen
from bot.chat.panels.routing import Handler, Tap, open_panel
from bot.chat.words.text import plain
from rules.core.factions import Ability
from rules.core.names import fold, nearest
from rules.core.phrases import quote, shorten

HELP = """\
**Win** with 25 points: the Factory is 3, a village 2, other land 1. Lose a **gate**, by your base, and you are out.

Each turn, take one action, but not your last:
- **Move** two units. One division stays behind.
- **Bolster** for power or cards.
- **Produce** 5 divisions.

In a **battle**, both bid power and cards in secret, round after round. The wider the margin, the worse for the loser.

Tap the buttons under each post. `/play` brings them back, `/game new` opens a game, and `/rules` has the rest.
-# House rules may differ: see `/status`."""

_MOST_FOUND = 4
_RULE = re.compile(r"- \*\*([0-9]+\.[0-9]+)\*\*")


@cache
def _passages() -> dict[str, str]:
    """Each section's heading and introduction by its number, and each rule by its own, in order."""
    installed = Path(__file__).with_name("rules.md")
    source = installed if installed.exists() else Path(__file__).parents[3] / "docs" / "rules.md"
    passages: dict[str, str] = {}
    key = ""
    for line in re.sub(r" \[[VSR](, [VSR])?\]", "", source.read_text(encoding="utf-8")).splitlines():
        if found := re.match(r"## ([0-9]+)\.", line) or _RULE.match(line):
            key = found[1]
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
    return f"- **{row[0]}**: " + "; ".join(f"{name}: {cell}" for name, cell in zip(head[1:], row[1:], strict=True))


@cache
def index() -> dict[str, str]:
    """List all that can be looked up by name, with a label for each."""
    labels = {key: re.sub(r"[*#`]", "", text.splitlines()[0]).split(maxsplit=1)[1] for key, text in _passages().items()}
    named = dict.fromkeys(map(str, Ability), "ability") | dict.fromkeys(MEANINGS, "house rule")
    return {key: labels[key] for key in sorted(labels, key=lambda key: "." in key)} | named


def look_up(topic: str) -> list[str]:
    passages, wanted = _passages(), fold(topic).removeprefix("rule_").rstrip(".")
    if not wanted:
        return [
            "## The rules",
            *(f"{key}. {index()[key]}" for key in passages if "." not in key),
            "Ask for a number or any word.",
        ]
    titled = [key for key in passages if "." not in key and fold(index()[key]) in (wanted, f"{wanted}s")]
    if section := next(iter([wanted] if wanted in passages else titled), None):
        return [text for key, text in passages.items() if section in (key, key.partition(".")[0])]
    return _entries(wanted) or _mentions(wanted) or [_not_found(topic)]


def _entries(name: str) -> list[str]:
    """Find the rows of tables that are headed by this ability, house rule or preset."""
    headed = re.compile(rf"- \*\*`?{re.escape(name)}\b")
    return [
        f"**{key}** {line[2:]}" for key, text in _passages().items() for line in text.splitlines() if headed.match(line)
    ]


def _mentions(wanted: str) -> list[str]:
    stem = re.sub("(?<=...)(ing|ed|es|s|e)$", "", wanted)
    word = re.compile(rf"\b{re.escape(stem).replace('_', '[_ ]')}", re.IGNORECASE)
    hits = {key: len(word.findall(text)) for key, text in _passages().items()}
    best = sorted((key for key in hits if hits[key]), key=lambda key: -hits[key])
    rest = [f"Also in {', '.join(key for key in hits if key in best[_MOST_FOUND:])}."] if best[_MOST_FOUND:] else []
    return [*(text for key, text in _passages().items() if key in best[:_MOST_FOUND]), *rest]


def _not_found(topic: str) -> str:
    words = tuple(sorted(set(re.findall(r"[a-z_]{4,}", " ".join(_passages().values()).lower()))))
    close = nearest(fold(topic), words)
    hint = f'Did you mean "{close}"?' if close else "`/rules` alone lists the sections."
    return f"The rules say nothing of {plain(quote(topic))}. {hint}"


@app_commands.command(name="help")
async def help_(interaction: Interaction) -> None:
    """The game and the bot, on one screen"""
    await open_panel(interaction, "help")


async def _topics(interaction: Interaction, typed: str) -> list[Choice[str]]:
    return matching(
        [Choice(name=shorten(f"{key}{NOTE}{about}", 100), value=key) for key, about in index().items()], typed
    )


@app_commands.command(name="rules")
@app_commands.describe(topic='A topic, a number or an ability, such as "retreat", "6.6" or "township"')
@app_commands.autocomplete(topic=_topics)
async def rules_(interaction: Interaction, topic: str = "") -> None:
    """Look up a rule"""
    async with privately(interaction):
        await show(interaction, Screen(look_up(bare(topic))))


async def _help(tap: Tap) -> Screen:
    return Screen([HELP])


SCREENS: dict[str, Handler] = {"help": _help}

COMMANDS: list[Command] = [help_, rules_]
