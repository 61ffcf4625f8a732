"""From a war to its file: a position that holds no secret, and any file as TOML."""

from collections.abc import Iterable
from typing import Any

import tomli_w

from rules.files.model import LOST, SECRET, WarFile, war_file_from
from rules.war.state import Army, PublicView

_AS_THEY_ARE = (
    *("coins", "power", "upgrades", "abilities", "character", "mechs", "structures", "flags", "sprung"),
    *("divisions", "aboard", "last_action", "inherited", "casualties", "trophies"),
)
_TOML_INTEGER = 2**63


def position_file(public: PublicView) -> WarFile:
    """The position at the start of a turn, with hands as counts and the armed traps' penalties left secret."""
    truces = [
        {"between": truce.parties, "territories": _until(truce.last_rounds.items(), until), "until": until}
        for truce in public.truces
        for until in sorted(set(truce.last_rounds.values()))
    ]
    offers = [
        {"between": (one.by, one.to), "territories": one.territories, "rounds": one.rounds, "until": one.last_round}
        for one in public.offers
    ]
    table = {key: getattr(public, key) for key in ("round", "turn", "standard_winner", "discards", "votes")}
    table |= {"start": "war", "first": public.turn_order[0], "truces": truces, "offers": offers}
    factions = {one: _entry(army, airships=public.house_rules.airships) for one, army in public.armies.items()}
    house_rules = public.house_rules.model_dump(exclude_defaults=True)
    return war_file_from(_plain(_without_empty(table | {"house_rules": house_rules, "factions": factions})))


def without_secrets(war: WarFile) -> WarFile:
    """The file's position, with no seed, deck, card value, trap's penalty or order."""
    found = war.model_dump(mode="json", exclude_unset=True, exclude={"seed", "deck", "orders"})
    for entry in found["factions"].values():
        if isinstance(entry.get("cards"), list):
            entry["cards"] = len(entry["cards"])
        if "traps" in entry:
            entry["traps"] = dict.fromkeys(entry["traps"], SECRET)
    return war_file_from(found)


def write_toml(war: WarFile, comment: str = "") -> str:
    """The keys that the file was given. `comment` goes above them."""
    found = war.model_dump(mode="json", exclude_unset=True, exclude_none=True)
    found["house_rules"] = war.house_rules.model_dump(exclude_defaults=True)
    found["orders"] = "".join(f"{line}\n" for line in war.orders)
    if abs(war.seed) >= _TOML_INTEGER:
        found["seed"] = str(war.seed)
    head = "".join(f"# {line}\n" for line in comment.splitlines())
    return head + _tidy(tomli_w.dumps(_without_empty(found), multiline_strings=True, indent=0))


def _tidy(toml: str) -> str:
    """Each list on one line."""
    return toml.replace("[\n", "[").replace(",\n]", "]").replace(",\n", ", ")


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


def _plain(value: Any) -> Any:  # noqa: ANN401 (any part of a file)
    """With lists for tuples, as a parser would give it."""
    if isinstance(value, dict):
        return {key: _plain(inner) for key, inner in value.items()}
    return list(map(_plain, value)) if isinstance(value, list | tuple) else value
