"""Reading the options of `allout simulate`."""

from collections.abc import Iterator
from contextlib import contextmanager

import typer

from bot.cli.simulate.wars import Series
from bot.computer.players import Level
from rules import Faction, HouseRules, PositionError
from rules.core.names import fold, read_faction, read_name
from rules.core.phrases import quote
from rules.files.model import war_file_from
from rules.war.house_rules import PRESETS
from rules.war.quick_start import Deal

_TRUTHS = {"true": True, "false": False}


@contextmanager
def _reading(option: str) -> Iterator[None]:
    try:
        yield
    except (ValueError, PositionError) as error:
        raise typer.BadParameter(str(error), param_hint=option) from None


def read_series(
    players: str, factions: str | None, house_rules: HouseRules, deal: Deal, seed: int, *, odds: bool
) -> Series:
    with _reading("--players"):
        levels = tuple(Level(read_name(name.strip(), "a player", tuple(Level))) for name in players.split(","))
        if not 2 <= len(levels) <= len(Faction):
            raise ValueError(f"a war has 2 to {len(Faction)} players, not {len(levels)}; for example hard,easy.")
    with _reading("--factions"):
        named = set(Faction) if factions is None else {read_faction(name.strip()) for name in factions.split(",")}
        if len(named) < len(levels):
            raise ValueError(f"{len(levels)} players need at least {len(levels)} different factions.")
    return Series(levels, tuple(faction for faction in Faction if faction in named), house_rules, deal, seed, odds)


def read_house_rules(preset: str, changes: list[str]) -> HouseRules:
    with _reading("--preset"):
        base = PRESETS[read_name(preset, "a preset", PRESETS)]
    with _reading("--rule"):
        return war_file_from({"house_rules": base.model_dump() | dict(map(_change, changes))}).house_rules


def _change(typed: str) -> tuple[str, object]:
    name, equals, value = (part.strip() for part in typed.partition("="))
    if not equals:
        raise ValueError(f"{quote(typed)} is not NAME=VALUE; for example victory_points=20.")
    name = read_name(name, "a house rule", HouseRules.model_fields)
    return name, int(value) if value.removeprefix("-").isdecimal() else _TRUTHS.get(fold(value), value)
