"""Buttons and menus. Each carries all that it means in its id, so none needs the bot to remember it."""

import io
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeAlias

import discord

from bot.chat.messages.pictures import Attachment
from bot.games.types import Ticket
from rules.core.phrases import shorten

PRIMARY, PLAIN = discord.ButtonStyle.primary, discord.ButtonStyle.secondary
COMMIT, DANGER = discord.ButtonStyle.success, discord.ButtonStyle.danger

_PER_ROW, _PER_MENU, _OPTION_ROWS = 5, 25, 4
_ID = re.compile(r"aow:([0-9]{1,18}):(?:d([0-9]{1,9})|s([0-9]{1,9}))?:([a-z]+):([^#]*)(?:#[0-9]+)?")


@dataclass(frozen=True)
class Route:
    """The screen that a tap leads to, its argument, and the moment for which it was made."""

    screen: str
    arg: str = ""
    ticket: Ticket = field(default_factory=Ticket)

    def encode(self, game_id: int) -> str:
        decision, step = self.ticket.decision, self.ticket.step
        ticket = f"d{decision}" if decision is not None else "" if step is None else f"s{step}"
        return f"aow:{game_id}:{ticket}:{self.screen}:{self.arg}"


def decode(interaction: discord.Interaction[Any]) -> tuple[int, Route] | None:
    """Read the game and the route from the id that was tapped, or return None if it is none of ours."""
    data: dict[str, Any] = dict(interaction.data or {})
    if (found := _ID.fullmatch(str((data.get("values") or [data.get("custom_id")])[0]))) is None:
        return None
    decision, step = (None if number is None else int(number) for number in found.group(2, 3))
    return int(found[1]), Route(found[4], found[5], Ticket(decision, step))


@dataclass(frozen=True)
class Control:
    """A button, or an entry of a menu. `note` and `chosen` show only in a menu."""

    label: str
    route: Route
    style: discord.ButtonStyle = PLAIN
    note: str = ""
    chosen: bool = False
    closed: bool = False


@dataclass(frozen=True)
class Menu:
    """A row that drops down."""

    placeholder: str
    entries: Sequence[Control]


Row: TypeAlias = Sequence[Control] | Menu


@dataclass(frozen=True)
class Screen:
    """A private message."""

    blocks: list[str]
    rows: list[Row] = field(default_factory=list)
    file: Attachment | None = None


HOME = Route("home")
BACK = Control("Back", HOME)
OPEN_PANEL = Control("My panel", HOME)
MAP = Control("Map", Route("map"))


def in_rows(controls: Sequence[Control], size: int = _PER_ROW) -> list[Sequence[Control]]:
    return [controls[start : start + size] for start in range(0, len(controls), size)]


def listed(
    options: Sequence[Control], last_row: Sequence[Control], page: int, turn: Callable[[int], Route]
) -> list[Row]:
    """Lay out options as buttons if they fit, or else as menus, in pages. `last_row` holds three at most."""
    if len(options) <= _PER_ROW * _OPTION_ROWS:
        return [*in_rows(options), last_row]
    sheets = in_rows(options, _PER_MENU * _OPTION_ROWS)
    page = min(page, len(sheets) - 1)
    menus = [Menu(f"{_head(part[0])} to {_head(part[-1])}", part) for part in in_rows(sheets[page], _PER_MENU)]
    turns = [
        Control(label, turn(to)) for label, to in (("Earlier", page - 1), ("More", page + 1)) if 0 <= to < len(sheets)
    ]
    return [*menus, [*turns, *last_row]]


def _head(control: Control) -> str:
    return control.label.partition(" · ")[0]


def view_of(game_id: int, rows: Sequence[Row]) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    for number, row in enumerate(row for row in rows if row):
        if isinstance(row, Menu):
            entries = [_entry(game_id, entry) for entry in row.entries]
            view.add_item(
                discord.ui.Select(
                    custom_id=f"aow:menu#{number}", placeholder=row.placeholder, options=entries, row=number
                )
            )
            continue
        for index, control in enumerate(row):
            unique = f"{control.route.encode(game_id)}#{number}{index}"
            view.add_item(
                discord.ui.Button(
                    label=shorten(control.label, 80),
                    custom_id=unique,
                    style=control.style,
                    disabled=control.closed,
                    row=number,
                )
            )
    view.stop()  # so that discord.py does not keep it: taps are routed by id
    return view


def _entry(game_id: int, control: Control) -> discord.SelectOption:
    return discord.SelectOption(
        label=shorten(control.label, 100),
        value=control.route.encode(game_id),
        description=shorten(control.note, 100) or None,
        default=control.chosen,
    )


def files_of(attachment: Attachment | None) -> list[discord.File]:
    if attachment is None:
        return []
    return [discord.File(io.BytesIO(attachment.data), attachment.name, description=attachment.description)]
