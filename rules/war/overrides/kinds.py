"""The war's own overrides, and what can be set of one faction."""

from collections.abc import Mapping
from dataclasses import dataclass

from rules.core.board import Hex
from rules.core.errors import OverrideError
from rules.core.factions import Action, Faction, Upgrade
from rules.core.orders import Override
from rules.core.overrides import values
from rules.core.overrides.keys import SHARED_KEYS, Key, merged
from rules.core.overrides.kinds import Abort, Cancel, Set, SetRule, SetTurn, Shuffle, Skip
from rules.core.overrides.kinds import Value as Value
from rules.core.position import limits
from rules.war.draft import Draft
from rules.war.state import Army, Phase


@dataclass(frozen=True)
class SetTruce(Override):
    """These territories are covered for `rounds` after this one. With none, the parties' whole truce ends."""

    verb = "truce"
    sets_a_fact = True
    parties: tuple[Faction, Faction]
    territories: tuple[Hex, ...] = ()
    rounds: int = 0


@dataclass(frozen=True)
class Remove(Override):
    """A faction leaves the war, and nobody gains."""

    verb = "remove"
    faction: Faction


@dataclass(frozen=True)
class Declare(Override):
    """The war ends with this winner, or in a draw."""

    verb = "declare"
    winner: Faction | None


OVERRIDES: tuple[type[Override], ...] = (
    *(Set, SetTurn, SetRule, SetTruce, Skip, Cancel, Remove, Declare),
    *(Abort, Shuffle),
)
"""Every override of this engine."""


# What can be set of one faction: each key, how its value is read, and what it does.


def set_key(draft: Draft, order: Set) -> None:
    before = draft.army(order.faction)
    KEYS[order.key].apply(draft, order)
    if order.key != "casualties":
        balance(draft, order.faction, before)


def balance(draft: Draft, faction: Faction, before: Army) -> None:
    """Take new divisions from the recruitment pool, or else from the casualties, and return removed ones to it."""
    army = draft.army(faction)
    pool = max(0, army.recruitment_pool + _mustered(before) - _mustered(army))
    room = max(0, limits.DIVISIONS + army.inherited - _mustered(army) - pool)
    draft.change_army(faction, recruitment_pool=pool, casualties=min(army.casualties, room))


def _mustered(army: Army) -> int:
    return sum(army.divisions.values()) + army.aboard + army.deployment_pool


def _divisions(draft: Draft, faction: Faction, counts: tuple[tuple[Hex, int], ...]) -> None:
    draft.change_army(faction, divisions=merged(draft.army(faction).divisions, counts) if counts else {})


def _airship(draft: Draft, faction: Faction, where: Hex | None) -> None:
    if where and not draft.public.house_rules.airships:
        raise OverrideError("This game has no airships; change the house rule airships first.")
    draft.change_army(faction, airship=where, aboard=draft.army(faction).aboard if where else 0)


def _deployment_pool(draft: Draft, faction: Faction, divisions: int) -> None:
    if draft.public.phase is not Phase.MOBILIZATION:
        raise OverrideError("There is a deployment pool only during mobilization; set divisions instead.")
    draft.change_army(faction, deployment_pool=divisions)


KEYS: Mapping[str, Key] = {
    "divisions": Key(values.divisions, "E5=3 D6=0", _divisions),
    "mechs": SHARED_KEYS["mechs"],
    "character": SHARED_KEYS["character"],
    "airship": Key(values.place_or_none, "D6", _airship),
    "aboard": Key(values.number("divisions"), "4"),
    "structures": SHARED_KEYS["structures"],
    "flags": SHARED_KEYS["flags"],
    "traps": SHARED_KEYS["traps"],
    "sprung": SHARED_KEYS["sprung"],
    "coins": SHARED_KEYS["coins"],
    "power": SHARED_KEYS["power"],
    "cards": SHARED_KEYS["cards"],
    "hand": SHARED_KEYS["hand"],
    "recruitment_pool": Key(values.number("divisions"), "60"),
    "deployment_pool": Key(values.number("divisions"), "15", _deployment_pool),
    "casualties": Key(values.number("divisions"), "12"),
    "trophies": Key(values.number("trophies"), "1"),
    "upgrades": Key(values.names("an upgrade", Upgrade), "move power"),
    "abilities": SHARED_KEYS["abilities"],
    "last_action": Key(values.name_or_none("an action", Action), "move"),
}
