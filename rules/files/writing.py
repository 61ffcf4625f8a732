"""Write a position without its secrets as a war file, and any war file as TOML."""

from typing import Any, TypeVar

import tomli_w

from rules.core.names import SECRET
from rules.files.model import WarFile, war_file_from
from rules.files.standard.model import StandardFile
from rules.files.tables import BaseFile, is_standard, read_table

File = TypeVar("File", bound=BaseFile)
_TOML_INTEGER = 2**63


def exported_file(exported: dict[str, Any]) -> WarFile | StandardFile:
    """Make a file of what either engine's `export` gives."""
    found = _plain(exported)
    return read_table(StandardFile, found) if is_standard(found) else war_file_from(found)


def without_secrets(war: File) -> File:
    """Strip a file of its seed, decks, card values, objectives, Factory offer, traps' penalties and orders."""
    found = war.model_dump(mode="json", exclude_unset=True, exclude={"seed", "deck", "encounter_deck", "orders"})
    if found.get("factory_offer"):
        found["factory_offer"] = [SECRET] * len(found["factory_offer"])
    for entry in found["factions"].values():
        if entry.get("objectives"):
            entry["objectives"] = [SECRET] * len(entry["objectives"])
        if isinstance(entry.get("cards"), list):
            entry["cards"] = len(entry["cards"])
        if "traps" in entry:
            entry["traps"] = dict.fromkeys(entry["traps"], SECRET)
    return read_table(type(war), found)


def write_toml(war: BaseFile, comment: str = "") -> str:
    """Write the keys that the file was given, with `comment` above them."""
    found = war.model_dump(mode="json", exclude_unset=True, exclude_none=True)
    found["house_rules"] = war.house_rules.model_dump(exclude_defaults=True)
    found["orders"] = "".join(f"{line}\n" for line in war.orders)
    if abs(war.seed) >= _TOML_INTEGER:
        found["seed"] = str(war.seed)
    head = "".join(f"# {line}\n" for line in comment.splitlines())
    return head + _tidy(tomli_w.dumps(_without_empty(found), multiline_strings=True, indent=0))


def _tidy(toml: str) -> str:
    """Put each list on one line."""
    return toml.replace("[\n", "[").replace(",\n]", "]").replace(",\n", ", ")


def _without_empty(table: dict[str, Any]) -> dict[str, Any]:
    """Leave out what is empty, unless a missing key would mean more than nothing."""
    return {key: value for key, value in table.items() if value or key in ("encounters", "factory_offer")}


def _plain(value: Any) -> Any:  # noqa: ANN401 (any part of a file)
    """Turn tuples into lists, as a parser would give them."""
    if isinstance(value, dict):
        return {key: _plain(inner) for key, inner in value.items()}
    return list(map(_plain, value)) if isinstance(value, list | tuple) else value
