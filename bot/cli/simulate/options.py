"""Read and check the options of `allout simulate`."""

from collections.abc import Iterator
from contextlib import contextmanager

import typer

from bot.bench.tricks.players import Contestant, Trick
from bot.cli.simulate.halves import Halves
from bot.computer.players import Level
from rules import Faction, HouseRules, PositionError
from rules.core.house_rules import PRESETS
from rules.core.names import fold, read_faction, read_name
from rules.core.phrases import quote
from rules.files.model import war_file_from
from rules.files.quick_start import Deal

_CONTESTANTS: dict[str, Contestant] = {str(one): one for one in (*Level, *Trick)}
_BOOLEANS = {"true": True, "false": False}


@contextmanager
def _reading(option: str) -> Iterator[None]:
    """Report a bad value as a mistake in this option."""
    try:
        yield
    except (ValueError, PositionError) as error:
        raise typer.BadParameter(str(error), param_hint=option) from None


def check_halves(halves: Halves, deal: Deal | None) -> None:
    """Refuse an option that would do nothing in the halves that are played."""
    if deal is not None and halves is not Halves.WAR:
        raise typer.BadParameter(
            f"only --halves war is dealt; --halves {halves} plays from the set-up.", param_hint="--deal"
        )


def read_players(players: str) -> tuple[Contestant, ...]:
    with _reading("--players"):
        levels = tuple(_CONTESTANTS[read_name(name.strip(), "a player", _CONTESTANTS)] for name in players.split(","))
        if not 2 <= len(levels) <= len(Faction):
            raise ValueError(f"a game has 2 to {len(Faction)} players, not {len(levels)}; for example hard,easy.")
    return levels


def read_factions(factions: str | None, players: int) -> tuple[Faction, ...]:
    """Read the factions from which each game's are drawn."""
    with _reading("--factions"):
        named = set(Faction) if factions is None else {read_faction(name.strip()) for name in factions.split(",")}
        if len(named) < players:
            raise ValueError(f"{players} players need at least {players} different factions.")
    return tuple(faction for faction in Faction if faction in named)


def read_house_rules(preset: str, changes: list[str]) -> HouseRules:
    with _reading("--preset"):
        base = PRESETS[read_name(preset, "a preset", PRESETS)]
    with _reading("--rule"):
        return war_file_from({"house_rules": base.model_dump() | dict(map(_read_rule, changes))}).house_rules


def _read_rule(typed: str) -> tuple[str, object]:
    name, equals, value = (part.strip() for part in typed.partition("="))
    if not equals:
        raise ValueError(f"{quote(typed)} is not NAME=VALUE; for example victory_points=20.")
    name = read_name(name, "a house rule", HouseRules.model_fields)
    return name, int(value) if value.removeprefix("-").isdecimal() else _BOOLEANS.get(fold(value), value)
