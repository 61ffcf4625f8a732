"""What a moderator can set in the first half, of a faction and of the table."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from itertools import chain
from typing import Any, TypeAlias

from rules.core import chance, traps
from rules.core.board import Hex
from rules.core.errors import OverrideError, UnreadableOrderError
from rules.core.factions import Faction, Penalty
from rules.core.names import SECRET, read_name
from rules.core.notation.belongings import ARMED, NONE
from rules.core.notation.words import Words
from rules.core.overrides import values
from rules.core.overrides.keys import SHARED_KEYS, Key, merged
from rules.core.overrides.kinds import Set, Value
from rules.core.position.frozen import without_one
from rules.standard import events, gains
from rules.standard.components import FACTORY_CARDS
from rules.standard.draft import Draft
from rules.standard.notation import read_counted
from rules.standard.orders import Forgo
from rules.standard.terms import BonusTile, BottomAction, Column, Currency, MatName, Resource, Slot, Star
from rules.standard.winning.objectives import OBJECTIVES

# What can be set of one faction in the first half: each key, how its value is read, and what it does.

Cards: TypeAlias = tuple[int | str, ...]
"""Cards by their numbers. One that is `SECRET` is drawn by lot."""


def read_cards(words: Words) -> Cards:
    """Read "4 12", "4 secret" or "none"."""
    found: list[int | str] = []
    if not words.skip(NONE):
        while not found or words.more():
            found.append(SECRET if words.skip(SECRET) else words.number("a card's number"))
            words.skip("and")
    return tuple(found)


def resolve(draft: Draft, wanted: Cards, available: set[int]) -> tuple[int, ...]:
    """Replace each `SECRET` by one of the available cards."""
    named = [card for card in wanted if isinstance(card, int)]
    drawn = chance.shuffled(*draft.roll(), available.difference(named))[: wanted.count(SECRET)]
    if len(named) + len(drawn) < len(wanted):
        raise OverrideError("There are not that many cards left to draw.")
    return (*named, *drawn)


def _read_mat(words: Words) -> MatName:
    return MatName(words.name("a mat", *MatName))


def _mat(draft: Draft, faction: Faction, mat: MatName) -> None:
    """Give the faction a mat. A faction that has this mat takes the other in exchange."""
    for other, player in draft.public.factions.items():
        if player.mat is mat:
            draft.change_faction(other, mat=draft.player(faction).mat)
    draft.change_faction(faction, mat=mat)


def _read_discounts(words: Words) -> tuple[tuple[BottomAction, int], ...]:
    """Read "deploy=1 build=0", or "none"."""
    found: dict[BottomAction, int] = {}
    if not words.skip(NONE):
        while not found or words.more():
            if (action := BottomAction(words.name("a bottom action", *BottomAction))) in found:
                raise UnreadableOrderError(f"{action} is named twice.")
            words.skip("=")
            found[action] = words.number("how far its cost is lowered")
    return tuple(found.items())


def _discounts(draft: Draft, faction: Faction, lowered: tuple[tuple[BottomAction, int], ...]) -> None:
    draft.change_faction(faction, discounts=merged(draft.player(faction).discounts, lowered) if lowered else {})


def _read_stars(words: Words) -> tuple[Star, ...]:
    found: list[Star] = []
    if not words.skip(NONE):
        while not found or words.more():
            found.append(Star(words.name("a star", *Star)))
            words.skip("and")
    return tuple(sorted(found))


def _stars(draft: Draft, faction: Faction, stars: tuple[Star, ...]) -> None:
    draft.change_faction(faction, stars=stars, revealed=draft.player(faction).revealed[: stars.count(Star.OBJECTIVE)])


def _objectives(draft: Draft, faction: Faction, wanted: Cards) -> None:
    """Set a faction's objectives. Whoever holds one of them draws another, since a refusal would reveal it."""
    hands = {**draft.secrets.objectives, faction: ()}
    shown = chain(*(player.revealed for player in draft.public.factions.values()))
    free = OBJECTIVES.keys() - chain(shown, *hands.values())
    hands[faction] = own = tuple(sorted(resolve(draft, wanted, free)))
    for other, hand in hands.items():
        if other is not faction and set(hand) & set(own):
            kept = tuple(SECRET if card in own else card for card in hand)
            hands[other] = tuple(sorted(resolve(draft, kept, free.difference(*hands.values()))))
        if hands[other] != draft.secrets.objectives[other]:
            draft.whisper(events.ObjectivesChanged(other, hands[other]))
    draft.change_secrets(objectives=hands)
    draft.change_faction(faction, objectives_held=len(own))


def _read_factory_card(words: Words) -> int | None:
    return None if words.skip(NONE) else words.number("the card's number")


def _factory_card(draft: Draft, faction: Faction, card: int | None) -> None:
    """Swap cards with the offer. Its size changes alike whether or not the card was in it, which is secret."""
    old, offer = draft.player(faction).factory_card, draft.secrets.offer
    if card in offer or (card is not None and old is None and offer):
        offer = without_one(offer, card if card in offer else offer[chance.pick(*draft.roll(), len(offer))])
    if old is not None and (card is None or len(offer) < draft.public.offer_size):
        offer = tuple(sorted((*offer, old)))
    draft.change_secrets(offer=offer)
    draft.change(offer_size=len(offer))
    draft.change_faction(faction, factory_card=card)


def _with_one_of_each(key: str) -> Key:
    """Make a key for traps. A trap whose penalty goes to another gets a free one, since a refusal would reveal it."""

    def put(draft: Draft, faction: Faction, laid: tuple[tuple[Hex, str | None], ...]) -> None:
        SHARED_KEYS[key].apply(draft, Set(faction, key, laid))
        named = {place for place, said in laid if said != ARMED}
        for place in sorted(draft.secrets.penalties.keys() - named):
            armed = draft.secrets.penalties
            used = [*armed.values(), *draft.player(faction).sprung.values()]
            if used.count(armed[place]) > 1 and (free := [one for one in Penalty if one not in used]):
                traps.arm(draft, {place: free[chance.pick(*draft.roll(), len(free))]})

    return replace(SHARED_KEYS[key], put=put)


def _forgo(draft: Draft, faction: Faction, listed: tuple[Currency, ...]) -> None:
    gains.forgo(draft, Forgo(faction, listed))


KEYS: Mapping[str, Key] = {
    **SHARED_KEYS,
    "traps": _with_one_of_each("traps"),
    "sprung": _with_one_of_each("sprung"),
    "mat": Key(_read_mat, "patriotic", _mat),
    "popularity": Key(values.number("popularity"), "7"),
    "workers": Key(values.pieces, "D7 D7 E7 home"),
    "upgrades": Key(values.names("a slot", Slot), "move produce"),
    "discounts": Key(_read_discounts, "deploy=1 build=0", _discounts),
    "recruits": Key(values.names("a bottom action", BottomAction), "deploy enlist"),
    "bonuses": Key(values.names("a one-time bonus", Currency), "coins power"),
    "stars": Key(_read_stars, "combat combat mechs", _stars),
    "objectives": Key(read_cards, "4 secret", _objectives, secret=True),
    "factory_card": Key(_read_factory_card, "3", _factory_card),
    "last_column": Key(values.name_or_none("a column", Column), "trade"),
    "auction_price": Key(values.number("points"), "4"),
    "forgo": Key(values.names("a gain", Currency), "coins power", _forgo, secret=True),
}


# What can be set of the table in the first half: resources, tokens, the bonus tile, the offer and the decks.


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
