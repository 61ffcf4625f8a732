"""What can be set of the table in the first half: resources, tokens, the bonus tile, the offer and the decks."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from rules.core import chance
from rules.core.board import Hex
from rules.core.errors import OverrideError
from rules.core.factions import Faction
from rules.core.names import SECRET, read_name
from rules.core.notation.belongings import NONE
from rules.core.notation.words import Words
from rules.core.overrides import values
from rules.core.overrides.kinds import Value
from rules.standard.components import FACTORY_CARDS
from rules.standard.draft import Draft
from rules.standard.notation import read_counted
from rules.standard.overrides.factions import Cards, read_cards, resolve
from rules.standard.terms import BonusTile, Resource


@dataclass(frozen=True)
class TableKey:
    """Something of the table's that can be set."""

    read: Callable[[Words], Value]
    example: str
    put: Callable[[Draft, Any], None]
    secret: bool = False


def _read_pile(words: Words) -> tuple[int | str, ...]:
    """Read "D7 2 oil 1 food" or "D7 none", into the same words."""
    place = words.place()
    counts = {} if words.skip(NONE) else read_counted(words, *Resource)
    return (place, *(word for kind, number in counts.items() for word in (number, kind))) if counts else (place, NONE)


def _resources(draft: Draft, pile: tuple[Any, ...]) -> None:
    place, counts = pile[0], {Resource(kind): number for number, kind in zip(pile[1::2], pile[2::2], strict=False)}
    draft.change(resources={one: held for one, held in {**draft.public.resources, place: counts}.items() if held})


def _read_tile(words: Words) -> BonusTile:
    return BonusTile(words.rest(lambda text: read_name(text, "a structure bonus tile", tuple(BonusTile)), "a tile"))


def _encounters(draft: Draft, places: tuple[Hex, ...]) -> None:
    draft.change(encounters=places)


def _first(draft: Draft, faction: Faction) -> None:
    draft.change(turn_order=draft.public.clockwise(faction))


def _offer(draft: Draft, wanted: Cards) -> None:
    free = FACTORY_CARDS.keys() - (player.factory_card for player in draft.public.factions.values())
    draft.change_secrets(offer=tuple(sorted(resolve(draft, wanted, free))))
    draft.change(offer_size=len(wanted))


def _named(cards: Cards) -> tuple[int, ...]:
    if SECRET in cards:
        raise OverrideError('Name each card. To draw by lot, use "shuffle".')
    return tuple(map(int, cards))


def _encounter_deck(draft: Draft, wanted: Cards) -> None:
    top = _named(wanted)
    draft.change(used_encounters=tuple(card for card in draft.public.used_encounters if card not in top))
    draft.change_secrets(encounter_deck=top + tuple(card for card in draft.secrets.encounter_deck if card not in top))


def _rest_of_deck(draft: Draft, pool: tuple[int, ...], taken: tuple[int, ...], where: str) -> tuple[int, ...]:
    if Counter(taken) - Counter(pool):
        raise OverrideError(f"Not all of those cards are in {where}, and an override takes none from a hand.")
    return chance.shuffled(*draft.roll(), (Counter(pool) - Counter(taken)).elements())


def _deck(draft: Draft, wanted: Cards) -> None:
    top = _named(wanted)
    draft.change_secrets(deck=top + _rest_of_deck(draft, draft.secrets.deck, top, "the deck"))


def _discards(draft: Draft, wanted: Cards) -> None:
    discards, pool = tuple(sorted(_named(wanted))), draft.secrets.deck + draft.public.discards
    draft.change_secrets(deck=_rest_of_deck(draft, pool, discards, "the deck or the discards"))
    draft.change(discards=discards)


TABLE_KEYS: Mapping[str, TableKey] = {
    "resources": TableKey(_read_pile, "D7 2 oil 1 food", _resources),
    "encounters": TableKey(values.flags, "C7 E6", _encounters),
    "structure_bonus": TableKey(_read_tile, "touching_lakes", lambda draft, tile: draft.change(structure_bonus=tile)),
    "first": TableKey(Words.other, "rusviet", _first),
    "factory_offer": TableKey(read_cards, "1 5 secret", _offer, secret=True),
    "encounter_deck": TableKey(read_cards, "3 17", _encounter_deck, secret=True),
    "deck": TableKey(read_cards, "5 2", _deck, secret=True),
    "discards": TableKey(read_cards, "2 2 4", _discards),
}
