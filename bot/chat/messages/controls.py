"""Buttons, menus and forms."""

import io
import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeAlias

import discord

from bot.chat.messages.pictures import Attachment
from bot.games.types import Ticket
from rules.core.phrases import shorten

# Buttons and menus. Each carries all that it means in its id, so none needs the bot to remember it.

PRIMARY, PLAIN = discord.ButtonStyle.primary, discord.ButtonStyle.secondary
COMMIT, DANGER = discord.ButtonStyle.success, discord.ButtonStyle.danger

_PER_ROW, _PER_MENU, _OPTION_ROWS = 5, 25, 4
_TICKETS = {"d": "decision", "s": "step", "p": "plan"}
_HEX = re.compile(r"\b[A-I][0-9]\b")
_ID = re.compile(r"aow:([0-9]{1,18}):(?:([dsp])([0-9]{1,9}))?:([a-z]+):([^#]*)(?:#[0-9]+)?")


@dataclass(frozen=True)
class Route:
    """The screen that a tap leads to, its argument, and the moment for which it was made."""

    screen: str
    arg: str = ""
    ticket: Ticket = field(default_factory=Ticket)

    def encode(self, game_id: int) -> str:
        ids = ((letter, getattr(self.ticket, name)) for letter, name in _TICKETS.items())
        ticket = next((f"{letter}{number}" for letter, number in ids if number is not None), "")
        return f"aow:{game_id}:{ticket}:{self.screen}:{self.arg}"


def decode(interaction: discord.Interaction[Any]) -> tuple[int, Route] | None:
    """Read the game and the route from the id that was tapped, or return None if it is none of ours."""
    data: dict[str, Any] = dict(interaction.data or {})
    if (found := _ID.fullmatch(str((data.get("values") or [data.get("custom_id")])[0]))) is None:
        return None
    ticket = Ticket(**{_TICKETS[found[2]]: int(found[3])}) if found[2] else Ticket()
    return int(found[1]), Route(found[4], found[5], ticket)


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
REMATCH = Control("Rematch", Route("rematch"), PRIMARY)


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
    parts = in_rows(sheets[page], _PER_MENU)
    alone = len(options) <= _PER_MENU
    menus = [Menu(_invitation(part) + ("" if alone else _span(part)), part) for part in parts]
    turns = [
        Control(label, turn(to)) for label, to in (("Earlier", page - 1), ("More", page + 1)) if 0 <= to < len(sheets)
    ]
    return [*menus, [*turns, *last_row]]


def _invitation(options: Sequence[Control]) -> str:
    """Label a menu by what is chosen in it."""
    heads = [_head(option) for option in options]
    if all(_HEX.search(head) for head in heads):
        return "Choose a hex"
    return "Choose how many" if all(head.removeprefix("All ").isdigit() for head in heads) else "Choose one"


def _span(options: Sequence[Control]) -> str:
    """Say which part of a long list a menu holds."""
    first, last = _head(options[0]), _head(options[-1])
    return f" (from {first} to {last})" if options[1:] else f" ({first})"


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


# Forms. Like a button, a form carries its route in its id, so one that was opened before a restart still counts.

LONGEST_HINT = 100

Answers: TypeAlias = Mapping[str, str]
"""By each field's key: what was typed, or the values that were ticked, with spaces between them."""


@dataclass(frozen=True)
class TextField:
    """A field to type in. `value` is in it already, and `example` shows while it is empty."""

    key: str
    label: str
    hint: str = ""
    value: str = ""
    example: str = ""
    required: bool = True
    longest: int = 100
    paragraph: bool = False


@dataclass(frozen=True)
class ChoiceField:
    """Two to ten options, as values with their labels. One must be ticked, and with `several`, more may be."""

    key: str
    label: str
    options: Mapping[str, str]
    hint: str = ""
    ticked: Collection[str] = ()
    several: bool = False


@dataclass(frozen=True)
class Form:
    """A form of five fields at most. Sending it leads to `route`, whose handler finds the answers on its tap."""

    title: str
    route: Route
    fields: Sequence[TextField | ChoiceField]


def modal_of(game_id: int, form: Form) -> discord.ui.Modal:
    modal = discord.ui.Modal(title=shorten(form.title, 45), custom_id=form.route.encode(game_id))
    for one in form.fields:
        part = _blank(one) if isinstance(one, TextField) else _ticks(one)
        hint = shorten(one.hint, LONGEST_HINT) or None
        modal.add_item(discord.ui.Label(text=shorten(one.label, 45), description=hint, component=part))
    modal.stop()  # so that discord.py does not keep it
    return modal


def _blank(field: TextField) -> discord.ui.Item[Any]:
    return discord.ui.TextInput(
        custom_id=field.key,
        style=discord.TextStyle.paragraph if field.paragraph else discord.TextStyle.short,
        default=field.value[: field.longest] or None,
        placeholder=shorten(field.example, 100) or None,
        required=field.required,
        max_length=field.longest,
    )


def _ticks(field: ChoiceField) -> discord.ui.Item[Any]:
    group: discord.ui.CheckboxGroup[Any] | discord.ui.RadioGroup[Any] = (
        discord.ui.CheckboxGroup(custom_id=field.key, min_values=1, max_values=len(field.options))
        if field.several
        else discord.ui.RadioGroup(custom_id=field.key)
    )
    for value, label in field.options.items():
        group.add_option(label=shorten(label, 100), value=value, default=value in field.ticked)
    return group


def answers_in(data: Mapping[str, Any]) -> Answers:
    """Read a submitted form's answers from an interaction's data. Any other interaction has none."""
    return {
        part["custom_id"]: " ".join(part.get("values") or [part.get("value") or ""]).strip()
        for part in _fields(data.get("components", ()))
    }


def _fields(parts: Sequence[Mapping[str, Any]]) -> Iterator[Mapping[str, Any]]:
    return (part["component"] for part in parts if "component" in part)
