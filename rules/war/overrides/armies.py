"""What can be set of one faction: each key, how its value is read, and what it does."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from rules.core import chance, limits
from rules.core.board import Hex
from rules.core.factions import TRAPPER, Ability, Action, Faction, Penalty, Structure, Upgrade
from rules.war.draft import Draft
from rules.war.notation.belongings import ARMED, SPRUNG
from rules.war.notation.words import Words
from rules.war.overrides import hands, values
from rules.war.overrides.kinds import OverrideError, Set, Value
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
    draft.change_army(faction, divisions=_merged(draft.army(faction).divisions, counts) if counts else {})


def _structures(draft: Draft, faction: Faction, built: tuple[tuple[Structure, Hex | None], ...]) -> None:
    draft.change_army(faction, structures=_merged(draft.army(faction).structures, built) if built else {})


def _airship(draft: Draft, faction: Faction, where: Hex | None) -> None:
    if where and not draft.public.house_rules.airships:
        raise OverrideError("This game has no airships; change the house rule airships first.")
    draft.change_army(faction, airship=where, aboard=draft.army(faction).aboard if where else 0)


def _deployment_pool(draft: Draft, faction: Faction, divisions: int) -> None:
    if draft.public.phase is not Phase.MOBILIZATION:
        raise OverrideError("There is a deployment pool only during mobilization; set divisions instead.")
    draft.change_army(faction, deployment_pool=divisions)


def _traps(draft: Draft, faction: Faction, laid: tuple[tuple[Hex, str | None], ...]) -> None:
    """With no hex named, every armed trap is taken away."""
    armed: dict[Hex, Penalty | None] = {} if laid else dict.fromkeys(draft.secrets.penalties)
    sprung: dict[Hex, Penalty | None] = {}
    for where, said in sorted(laid, key=lambda trap: trap[1] == ARMED):
        if said is None:
            armed[where] = None
        elif said.endswith(SPRUNG):
            armed[where], sprung[where] = None, Penalty(said.split()[0])
        else:
            armed[where] = _unnamed_penalty(draft, where, armed, sprung) if said == ARMED else Penalty(said)
            sprung[where] = None
    _lay(draft, faction, tuple(armed.items()), tuple(sprung.items()))


def _unnamed_penalty(
    draft: Draft, where: Hex, armed: Mapping[Hex, Penalty | None], sprung: Mapping[Hex, Penalty | None]
) -> Penalty:
    """Keep the penalty of a trap that is there, or else draw one by lot from those that no trap has."""
    if where in draft.secrets.penalties:
        return draft.secrets.penalties[where]
    face_up = draft.army(TRAPPER).sprung if TRAPPER in draft.public.armies else {}
    used = {*{**draft.secrets.penalties, **armed}.values(), *{**face_up, **sprung, where: None}.values()}
    free = [one for one in Penalty if one not in used] or list(Penalty)
    return free[chance.pick(*draft.roll(), len(free))]


def _sprung(draft: Draft, faction: Faction, laid: tuple[tuple[Hex, Penalty | None], ...]) -> None:
    """With no hex named, every sprung trap is taken away."""
    laid = laid or tuple((where, None) for where in draft.army(faction).sprung)
    _lay(draft, faction, tuple((where, None) for where, penalty in laid if penalty), laid)


def _lay(draft: Draft, faction: Faction, armed: tuple[Any, ...], sprung: tuple[Any, ...]) -> None:
    if faction is not TRAPPER:
        raise OverrideError(f"Only {TRAPPER.label} has traps.")
    penalties = _merged(draft.secrets.penalties, armed)
    draft.change_secrets(penalties=penalties)
    draft.change_army(faction, traps=tuple(sorted(penalties)), sprung=_merged(draft.army(faction).sprung, sprung))


KEYS: Mapping[str, Key] = {
    "divisions": Key(values.divisions, "E5=3 D6=0", _divisions),
    "mechs": Key(values.pieces, "E4 E4 home"),
    "character": Key(values.place, "E4"),
    "airship": Key(values.place_or_none, "D6", _airship),
    "aboard": Key(values.number("divisions"), "4"),
    "structures": Key(values.structures, "mine=E6 mill=none", _structures),
    "flags": Key(values.flags, "C2 D3"),
    "traps": Key(values.armed_traps, "G6=power H6=none", _traps, secret=True),
    "sprung": Key(values.sprung_traps, "G5=cards G6=none", _sprung),
    "coins": Key(values.number("coins"), "20"),
    "power": Key(values.number("power"), "7"),
    "cards": Key(values.hand_size, "3", hands.resize),
    "hand": Key(values.hand, "2 2 5", hands.replace, secret=True),
    "recruitment_pool": Key(values.number("divisions"), "60"),
    "deployment_pool": Key(values.number("divisions"), "15", _deployment_pool),
    "casualties": Key(values.number("divisions"), "12"),
    "trophies": Key(values.number("trophies"), "1"),
    "upgrades": Key(values.names("an upgrade", Upgrade), "move power"),
    "abilities": Key(values.names("an ability", Ability), "riverwalk speed"),
    "last_action": Key(values.name_or_none("an action", Action), "move"),
}
