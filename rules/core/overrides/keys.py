"""What can be set of a faction in both halves, its hand included."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from rules.core import cards, chance
from rules.core.board import Hex
from rules.core.errors import OverrideError
from rules.core.events import Whisper
from rules.core.factions import TRAPPER, Ability, Faction, Penalty, Structure
from rules.core.notation.belongings import ARMED, SPRUNG
from rules.core.notation.words import Words
from rules.core.orders import Override
from rules.core.overrides import values
from rules.core.overrides.kinds import Set, Value
from rules.core.phrases import count
from rules.core.position.draft import AnyDraft
from rules.core.position.limits import DECK
from rules.core.position.state import FactionState

# Setting a hand: its size, with cards that the moderator never sees, or its very cards.


def resize(draft: AnyDraft, faction: Faction, size: int) -> None:
    """Set the size of a hand, by drawing cards or by putting random ones back into the deck."""
    _check_size(draft, faction, size)
    if (more := size - draft.public.factions[faction].hand_size) < 0:
        _shuffle_in(draft, cards.take_at_random(draft, faction, -more))
    else:
        cards.deal(draft, faction, more)


def replace(draft: AnyDraft, faction: Faction, wanted: tuple[int, ...]) -> None:
    """Set a hand's cards. They come from the old hand, the deck and the discards, and never from another hand."""
    _check_size(draft, faction, len(wanted))
    for value in Counter(wanted) - Counter(DECK):
        raise OverrideError(f"The game has {DECK[value]} cards of value {value} (rule 1.6).")
    held, deck, discards = map(Counter, (draft.secrets.hands[faction], draft.secrets.deck, draft.public.discards))
    gained, lost = Counter(wanted) - held, tuple((held - Counter(wanted)).elements())
    if gained - deck - discards:
        raise OverrideError("Other hands hold some of those cards, and an override takes none from them.")
    draft.change(discards=tuple(sorted((discards - (gained - deck)).elements())))
    draft.change_secrets(deck=tuple((deck - gained).elements()))
    _shuffle_in(draft, cards.take(draft, faction, lost))
    cards.give(draft, faction, gained.elements())
    if lost:
        draft.whisper(Whisper(faction, lost=lost))


def _check_size(draft: AnyDraft, faction: Faction, size: int) -> None:
    others = sum(own.hand_size for one, own in draft.public.factions.items() if one is not faction)
    if size > (most := sum(DECK.values()) - others):
        raise OverrideError(f"The other hands leave {count(most, 'card')} for {faction.label}, not {size}.")


def _shuffle_in(draft: AnyDraft, returned: tuple[int, ...]) -> None:
    draft.change_secrets(deck=chance.shuffled(*draft.roll(), draft.secrets.deck + returned))


# What can be set of a faction in both halves: each key, how its value is read, and what it does.


@dataclass(frozen=True)
class Key:
    """Something that can be set. Without `put`, the value replaces the faction's field of the same name."""

    read: Callable[[Words], Value]
    example: str
    put: Callable[[Any, Faction, Any], None] | None = None  # it takes the half's own draft
    secret: bool = False

    def apply(self, draft: AnyDraft, order: Set) -> None:
        if self.put:
            self.put(draft, order.faction, order.value)
        else:
            draft.change_faction(order.faction, **{order.key: order.value})


def written_fact(own: FactionState, key: str) -> str:
    """Write the value that a key which is no secret has now, as it is read."""
    found = getattr(own, "hand_size" if key == "cards" else key)
    return values.write_value(tuple(sorted(found.items())) if isinstance(found, Mapping) else found)


def known_secret(override: Override, keys: Mapping[str, Key]) -> Faction | None:
    """Find the faction of which the moderator knows a secret, for having set it. Setting `none` tells none."""
    if not (isinstance(override, Set) and keys[override.key].secret and isinstance(override.value, tuple)):
        return None
    chosen = (one[1] if isinstance(one, tuple) else one for one in override.value)
    return override.faction if any(isinstance(one, int) or one in tuple(Penalty) for one in chosen) else None


def merged(old: Mapping[Any, Any], changes: tuple[tuple[Any, Any], ...]) -> dict[Any, Any]:
    return {key: value for key, value in {**old, **dict(changes)}.items() if value}


def _structures(draft: AnyDraft, faction: Faction, built: tuple[tuple[Structure, Hex | None], ...]) -> None:
    draft.change_faction(faction, structures=merged(draft.public.factions[faction].structures, built) if built else {})


def _traps(draft: AnyDraft, faction: Faction, laid: tuple[tuple[Hex, str | None], ...]) -> None:
    """Set the traps on these hexes. With no hex named, every armed trap is taken away."""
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
    draft: AnyDraft, where: Hex, armed: Mapping[Hex, Penalty | None], sprung: Mapping[Hex, Penalty | None]
) -> Penalty:
    """Keep the penalty of a trap that is there, or else draw one by lot from those that no trap has."""
    if where in draft.secrets.penalties:
        return draft.secrets.penalties[where]
    face_up = draft.public.factions[TRAPPER].sprung if TRAPPER in draft.public.factions else {}
    used = {*{**draft.secrets.penalties, **armed}.values(), *{**face_up, **sprung, where: None}.values()}
    free = [one for one in Penalty if one not in used] or list(Penalty)
    return free[chance.pick(*draft.roll(), len(free))]


def _sprung(draft: AnyDraft, faction: Faction, laid: tuple[tuple[Hex, Penalty | None], ...]) -> None:
    """Set the sprung traps on these hexes. With no hex named, every sprung trap is taken away."""
    laid = laid or tuple((where, None) for where in draft.public.factions[faction].sprung)
    _lay(draft, faction, tuple((where, None) for where, penalty in laid if penalty), laid)


def _lay(draft: AnyDraft, faction: Faction, armed: tuple[Any, ...], sprung: tuple[Any, ...]) -> None:
    if faction is not TRAPPER:
        raise OverrideError(f"Only {TRAPPER.label} has traps.")
    penalties = merged(draft.secrets.penalties, armed)
    draft.change_secrets(penalties=penalties)
    draft.change_faction(
        faction, traps=tuple(sorted(penalties)), sprung=merged(draft.public.factions[faction].sprung, sprung)
    )


SHARED_KEYS: Mapping[str, Key] = {
    "mechs": Key(values.pieces, "E4 E4 home"),
    "character": Key(values.place, "E4"),
    "structures": Key(values.structures, "mine=E6 mill=none", _structures),
    "flags": Key(values.flags, "C2 D3"),
    "traps": Key(values.armed_traps, "G6=power H6=none", _traps, secret=True),
    "sprung": Key(values.sprung_traps, "G5=cards G6=none", _sprung),
    "coins": Key(values.number("coins"), "20"),
    "power": Key(values.number("power"), "7"),
    "cards": Key(values.hand_size, "3", resize),
    "hand": Key(values.hand, "2 2 5", replace, secret=True),
    "abilities": Key(values.names("an ability", Ability), "riverwalk speed"),
}
