"""What can be set of one faction: each key, how its value is read, and what it does."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from rules.core import limits
from rules.core.board import Hex
from rules.core.factions import TRAPPER, Ability, Action, Faction, Penalty, Structure, Upgrade
from rules.war.draft import Draft
from rules.war.notation.words import Words
from rules.war.overrides import hands
from rules.war.overrides.kinds import OverrideError, Set, Value
from rules.war.overrides.values import card, named, number, or_none, pairs, place, several
from rules.war.state import Army, Phase


@dataclass(frozen=True)
class Key:
    """Without `put`, the value replaces the army's field of the same name."""

    read: Callable[[Words], Value]
    example: str
    put: Callable[[Draft, Faction, Any], None] | None = None
    secret: bool = False


def set_key(draft: Draft, order: Set) -> None:
    before = draft.army(order.faction)
    if put := KEYS[order.key].put:
        put(draft, order.faction, order.value)
    else:
        draft.change_army(order.faction, **{order.key: order.value})
    if order.key != "casualties":
        balance(draft, order.faction, before)


def balance(draft: Draft, faction: Faction, before: Army) -> None:
    """Divisions come from the recruitment pool and go back to it. What the pool lacks is raised from the casualties."""
    army = draft.army(faction)
    pool = max(0, army.recruitment_pool + _mustered(before) - _mustered(army))
    room = max(0, limits.DIVISIONS + army.inherited - _mustered(army) - pool)
    draft.change_army(faction, recruitment_pool=pool, casualties=min(army.casualties, room))


def _mustered(army: Army) -> int:
    return sum(army.divisions.values()) + army.aboard + army.deployment_pool


def _merged(old: Mapping[Any, Any], changes: tuple[tuple[Any, Any], ...]) -> dict[Any, Any]:
    return {key: value for key, value in {**old, **dict(changes)}.items() if value}


def _divisions(draft: Draft, faction: Faction, counts: tuple[tuple[Hex, int], ...]) -> None:
    draft.change_army(faction, divisions=_merged(draft.army(faction).divisions, counts))


def _structures(draft: Draft, faction: Faction, built: tuple[tuple[Structure, Hex | None], ...]) -> None:
    draft.change_army(faction, structures=_merged(draft.army(faction).structures, built))


def _airship(draft: Draft, faction: Faction, where: Hex | None) -> None:
    if where and not draft.public.house_rules.airships:
        raise OverrideError("This game has no airships; change the house rule airships first.")
    draft.change_army(faction, airship=where, aboard=draft.army(faction).aboard if where else 0)


def _deployment_pool(draft: Draft, faction: Faction, divisions: int) -> None:
    if draft.public.phase is not Phase.MOBILIZATION:
        raise OverrideError("There is a deployment pool only during mobilization; set divisions instead.")
    draft.change_army(faction, deployment_pool=divisions)


def _traps(draft: Draft, faction: Faction, laid: tuple[tuple[Hex, Penalty | None], ...]) -> None:
    _lay(draft, faction, laid, tuple((where, None) for where, penalty in laid if penalty))


def _sprung(draft: Draft, faction: Faction, laid: tuple[tuple[Hex, Penalty | None], ...]) -> None:
    _lay(draft, faction, tuple((where, None) for where, penalty in laid if penalty), laid)


def _lay(draft: Draft, faction: Faction, armed: tuple[Any, ...], sprung: tuple[Any, ...]) -> None:
    if faction is not TRAPPER:
        raise OverrideError(f"Only {TRAPPER.label} has traps.")
    penalties = _merged(draft.secrets.penalties, armed)
    draft.change_secrets(penalties=penalties)
    draft.change_army(faction, traps=tuple(sorted(penalties)), sprung=_merged(draft.army(faction).sprung, sprung))


_penalties = pairs(place, or_none(named("a penalty", Penalty)))

KEYS: Mapping[str, Key] = {
    "divisions": Key(pairs(place, number), "E5=3 D6=0", _divisions),
    "mechs": Key(several(place, repeats=True), "E4 E4 home"),
    "character": Key(place, "E4"),
    "airship": Key(or_none(place), "D6", _airship),
    "aboard": Key(number, "4"),
    "structures": Key(pairs(named("a structure", Structure), or_none(place)), "mine=E6 mill=none", _structures),
    "flags": Key(several(place), "C2 D3"),
    "traps": Key(_penalties, "G6=power H6=none", _traps, secret=True),
    "sprung": Key(_penalties, "G5=cards G6=none", _sprung),
    "coins": Key(number, "20"),
    "power": Key(number, "7"),
    "cards": Key(number, "3", hands.resize),
    "hand": Key(several(card, repeats=True), "2 2 5", hands.replace, secret=True),
    "recruitment_pool": Key(number, "60"),
    "deployment_pool": Key(number, "15", _deployment_pool),
    "casualties": Key(number, "12"),
    "trophies": Key(number, "1"),
    "upgrades": Key(several(named("an upgrade", Upgrade)), "move power"),
    "abilities": Key(several(named("an ability", Ability)), "riverwalk speed"),
    "last_action": Key(or_none(named("an action", Action)), "move"),
}
