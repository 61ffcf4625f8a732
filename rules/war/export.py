"""Describe a war's public position by the keys of a war file."""

from collections.abc import Iterable
from typing import Any

from rules.core.names import LOST, SECRET
from rules.war.state import Army, Phase, PublicView

_AS_THEY_ARE = (
    *("coins", "power", "upgrades", "abilities", "character", "mechs", "structures", "flags", "sprung"),
    *("divisions", "aboard", "deployment_pool", "last_action", "inherited", "casualties", "trophies"),
)


def export(public: PublicView) -> dict[str, Any]:
    """Describe the start of a turn, or mobilization, with hands as counts and the traps' penalties secret."""
    truces = [
        {"between": truce.parties, "territories": _until(truce.last_rounds.items(), until), "until": until}
        for truce in public.truces
        for until in sorted(set(truce.last_rounds.values()))
    ]
    offers = [
        {"between": (one.by, one.to), "territories": one.territories, "rounds": one.rounds, "until": one.last_round}
        for one in public.offers
    ]
    start = "deployment" if public.phase is Phase.MOBILIZATION else "war"
    table = {key: getattr(public, key) for key in ("round", "turn", "standard_winner", "discards", "votes")}
    table |= {"start": start, "first": public.turn_order[0], "truces": truces, "offers": offers}
    factions = {one: _entry(army, airships=public.house_rules.airships) for one, army in public.armies.items()}
    house_rules = public.house_rules.model_dump(exclude_defaults=True)
    return _without_empty(table | {"house_rules": house_rules, "factions": factions})


def _entry(army: Army, *, airships: bool) -> dict[str, Any]:
    entry = {key: getattr(army, key) for key in _AS_THEY_ARE}
    entry |= {"cards": army.hand_size, "traps": dict.fromkeys(army.traps, SECRET)}
    if airships and army.in_war:
        entry["airship"] = army.airship or LOST
    return (
        _without_empty(entry) | {"recruitment_pool": army.recruitment_pool} | ({} if army.in_war else {"in_war": False})
    )


def _until(last_rounds: Iterable[tuple[str, int]], until: int) -> list[str]:
    return sorted(place for place, last in last_rounds if last == until)


def _without_empty(table: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in table.items() if value}
