"""Describe a public position of the first half by the keys of a war file."""

from typing import Any

from rules.core.names import SECRET
from rules.standard.state import Player, PublicView

_ALWAYS = ("mat", "coins", "power", "popularity", "character", "workers")
_IF_ANY = (
    *("mechs", "abilities", "structures", "upgrades", "discounts", "recruits", "bonuses", "stars", "revealed"),
    *("factory_card", "last_column", "flags", "sprung"),
)


def export(public: PublicView) -> dict[str, Any]:
    """Describe the start of a turn, with hands as counts, and objectives, the offer and traps left secret."""
    table = {key: getattr(public, key) for key in ("round", "turn", "structure_bonus", "encounters")}
    table |= {"first": public.turn_order[0], "factory_offer": [SECRET] * public.offer_size}
    if_any = {key: getattr(public, key) for key in ("discards", "used_encounters", "resources")}
    if_any["house_rules"] = public.house_rules.model_dump(exclude_defaults=True)
    factions = {faction: _entry(player) for faction, player in public.factions.items()}
    return {"start": "standard", **table, **_without_empty(if_any), "factions": factions}


def _entry(player: Player) -> dict[str, Any]:
    hidden = {"cards": player.hand_size, "objectives": [SECRET] * player.objectives_held}
    if_any = {key: getattr(player, key) for key in _IF_ANY} | {"traps": dict.fromkeys(player.traps, SECRET)}
    return {key: getattr(player, key) for key in _ALWAYS} | hidden | _without_empty(if_any)


def _without_empty(table: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in table.items() if value}
