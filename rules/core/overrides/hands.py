"""Setting a hand: its size, with cards that the moderator never sees, or its very cards."""

from collections import Counter

from rules.core import cards, chance
from rules.core.draft import AnyDraft
from rules.core.errors import OverrideError
from rules.core.events import Whisper
from rules.core.factions import Faction
from rules.core.limits import DECK
from rules.core.phrases import count


def resize(draft: AnyDraft, faction: Faction, size: int) -> None:
    """Cards are drawn, or go back into the deck at random."""
    _check_size(draft, faction, size)
    if (more := size - draft.public.factions[faction].hand_size) < 0:
        _shuffle_in(draft, cards.take_at_random(draft, faction, -more))
    else:
        cards.deal(draft, faction, more)


def replace(draft: AnyDraft, faction: Faction, wanted: tuple[int, ...]) -> None:
    """The new cards come from the old hand, the deck and the discards, in that order: never from another's hand."""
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
