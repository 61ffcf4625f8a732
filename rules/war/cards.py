"""Rule 1.6: the combat deck, the discards and the hands."""

from collections.abc import Iterable
from dataclasses import replace

from rules.core import chance
from rules.core.factions import Faction
from rules.war.draft import Draft
from rules.war.events import CardsDrawn, Draw, Whisper
from rules.war.state import State


def draw(draft: Draft, faction: Faction, wanted: int, cause: Draw) -> None:
    draft.tell(CardsDrawn(faction, deal(draft, faction, wanted), cause))


def deal(draft: Draft, faction: Faction, wanted: int) -> int:
    """Returns how many cards there were to give."""
    drawn = [card for _ in range(wanted) for card in _top_card(draft)]
    give(draft, faction, drawn)
    return len(drawn)


def _top_card(draft: Draft) -> tuple[int, ...]:
    """The next card, or none if the deck and the discards are both empty."""
    deck = draft.secrets.deck
    if not deck:
        deck = chance.shuffled(*draft.roll(), draft.public.discards)
        draft.change(discards=())
    draft.change_secrets(deck=deck[1:])
    return deck[:1]


def give(draft: Draft, faction: Faction, cards: Iterable[int]) -> None:
    if gained := tuple(sorted(cards)):
        _set_hand(draft, faction, (*draft.secrets.hands[faction], *gained))
        draft.whisper(Whisper(faction, gained=gained))


def take(draft: Draft, faction: Faction, cards: tuple[int, ...]) -> tuple[int, ...]:
    if cards:
        hand = list(draft.secrets.hands[faction])
        for card in cards:
            hand.remove(card)
        _set_hand(draft, faction, hand)
    return cards


def take_hand(draft: Draft, faction: Faction) -> tuple[int, ...]:
    return take(draft, faction, draft.secrets.hands[faction])


def take_at_random(draft: Draft, faction: Faction, wanted: int) -> tuple[int, ...]:
    hand = list(draft.secrets.hands[faction])
    taken = tuple(sorted(hand.pop(chance.pick(*draft.roll(), len(hand))) for _ in range(min(wanted, len(hand)))))
    if taken:
        draft.whisper(Whisper(faction, lost=taken))
    return take(draft, faction, taken)


def discard(draft: Draft, cards: tuple[int, ...]) -> None:
    if cards:
        draft.change(discards=tuple(sorted(draft.public.discards + cards)))


def reshuffled(state: State, seed: int) -> State:
    """The same position with new luck, so that whoever has seen what came next knows nothing by it."""
    deck = chance.shuffled(seed, 0, state.secrets.deck)
    return State(state.public, replace(state.secrets, seed=seed, rolls=0, deck=deck))


def _set_hand(draft: Draft, faction: Faction, cards: Iterable[int]) -> None:
    hand = tuple(sorted(cards))
    draft.change_secrets(hands={**draft.secrets.hands, faction: hand})
    draft.change_army(faction, hand_size=len(hand))
