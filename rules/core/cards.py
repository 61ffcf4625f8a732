"""The combat deck, the discards and the hands (rules 1.6 and S1.4)."""

from collections import Counter
from collections.abc import Iterable
from random import Random

from rules.core import chance
from rules.core.events import Whisper
from rules.core.factions import Faction
from rules.core.position.draft import AnyDraft
from rules.core.position.limits import DECK
from rules.core.position.state import Position


def deal(draft: AnyDraft, faction: Faction, wanted: int) -> int:
    """Draw cards into a hand. Returns how many there were to give."""
    drawn, deck = draft.secrets.deck[:wanted], draft.secrets.deck[wanted:]
    for _ in range(wanted - len(drawn)):
        if not deck:
            deck = chance.shuffled(*draft.roll(), draft.public.discards)
            draft.change(discards=())
        drawn, deck = drawn + deck[:1], deck[1:]
    draft.change_secrets(deck=deck)
    give(draft, faction, drawn)
    return len(drawn)


def give(draft: AnyDraft, faction: Faction, cards: Iterable[int]) -> None:
    if gained := tuple(sorted(cards)):
        _set_hand(draft, faction, (*draft.secrets.hands[faction], *gained))
        draft.whisper(Whisper(faction, gained=gained))


def take(draft: AnyDraft, faction: Faction, cards: tuple[int, ...]) -> tuple[int, ...]:
    if cards:
        hand = list(draft.secrets.hands[faction])
        for card in cards:
            hand.remove(card)
        _set_hand(draft, faction, hand)
    return cards


def take_hand(draft: AnyDraft, faction: Faction) -> tuple[int, ...]:
    return take(draft, faction, draft.secrets.hands[faction])


def take_at_random(draft: AnyDraft, faction: Faction, wanted: int) -> tuple[int, ...]:
    hand = list(draft.secrets.hands[faction])
    taken = tuple(sorted(hand.pop(chance.pick(*draft.roll(), len(hand))) for _ in range(min(wanted, len(hand)))))
    if taken:
        draft.whisper(Whisper(faction, lost=taken))
    return take(draft, faction, taken)


def discard(draft: AnyDraft, cards: tuple[int, ...]) -> None:
    if cards:
        draft.change(discards=tuple(sorted(draft.public.discards + cards)))


def reshuffle(draft: AnyDraft, seed: int) -> None:
    """Renew the luck, so that whoever has seen what came next knows nothing by it."""
    draft.change_secrets(seed=seed, rolls=0, deck=chance.shuffled(seed, 0, draft.secrets.deck))


def _set_hand(draft: AnyDraft, faction: Faction, cards: Iterable[int]) -> None:
    hand = tuple(sorted(cards))
    draft.change_secrets(hands={**draft.secrets.hands, faction: hand})
    draft.change_faction(faction, hand_size=len(hand))


def unseen(public: Position, hand: tuple[int, ...]) -> list[int]:
    """List the cards that are in the deck or in another's hand, the lowest first."""
    return sorted((Counter(DECK) - Counter(hand) - Counter(public.discards)).elements())


def imagine_hands(
    public: Position, own: Faction, hand: tuple[int, ...], others: Iterable[Faction], random: Random
) -> tuple[dict[Faction, tuple[int, ...]], tuple[int, ...]]:
    """Deal the cards that a seat cannot see at random. Returns every hand, and the deck."""
    cards = unseen(public, hand)
    random.shuffle(cards)
    hands = {own: hand}
    for other in others:
        if other is not own:
            hands[other] = tuple(sorted(cards.pop() for _ in range(public.factions[other].hand_size)))
    return hands, tuple(cards)


def stand_in_hands(
    public: Position, faction: Faction | None, wanted: tuple[int, ...]
) -> tuple[dict[Faction, tuple[int, ...]], tuple[int, ...]]:
    """Make up every hand and the deck. As far as public facts allow, the faction alone holds the `wanted` cards."""
    left = Counter(DECK) - Counter(public.discards)
    first = list((Counter(wanted) & left).elements())
    rest = [*(left - Counter(first)).elements()]
    hands = {}
    for one in sorted(public.factions, key=lambda one: one is not faction):
        pile = [*first, *rest] if one is faction else [*rest, *first]
        hands[one] = tuple(sorted(pile[: public.factions[one].hand_size]))
        for card in hands[one]:
            preferred, other = (first, rest) if one is faction else (rest, first)
            (preferred if card in preferred else other).remove(card)
    return hands, (*first, *rest)
