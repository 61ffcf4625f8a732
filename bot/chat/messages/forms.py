"""Forms. Like a button, a form carries its route in its id, so one that was opened before a restart still counts."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

import discord

from bot.chat.messages.controls import Route
from rules.core.phrases import shorten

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
    for field in form.fields:
        part = _blank(field) if isinstance(field, TextField) else _ticks(field)
        hint = shorten(field.hint, LONGEST_HINT) or None
        modal.add_item(discord.ui.Label(text=shorten(field.label, 45), description=hint, component=part))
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
