"""A state that fits one seat's view, for looking ahead. Its secrets are guesses: no real one goes into it."""

from collections import Counter
from random import Random

from rules.core.board import Hex
from rules.core.factions import TRAPPER, Faction, Penalty
from rules.core.frozen import evolve
from rules.core.limits import DECK
from rules.war.state import Secrets, State
from rules.war.views import SeatView


def unseen_cards(view: SeatView) -> list[int]:
    """The cards that are in the deck or in another's hand, the lowest first."""
    return sorted((Counter(DECK) - Counter(view.hand) - Counter(view.public.discards)).elements())


def imagine(view: SeatView, random: Random) -> State:
    """What the seat cannot see is dealt at random. Others' sealed bids and deployments are yet to be given."""
    public, own = view.public, view.faction
    cards = unseen_cards(view)
    random.shuffle(cards)
    hands: dict[Faction, tuple[int, ...]] = {own: view.hand}
    for enemy in public.turn_order:
        if enemy is not own:
            hands[enemy] = tuple(sorted(cards.pop() for _ in range(public.armies[enemy].hand_size)))
    secrets = Secrets(
        seed=random.getrandbits(64),
        deck=tuple(cards),
        hands=hands,
        penalties=_penalties(view, random),
        bids={own: view.bid} if view.bid else {},
        deployments={own: view.deployment} if view.deployment else {},
    )
    return State(evolve(public, {"sealed": (own,) if own in public.sealed else ()}), secrets)


def _penalties(view: SeatView, random: Random) -> dict[Hex, Penalty]:
    """The standard game has one trap of each kind, so those that have sprung are the least likely."""
    trapper = view.public.armies.get(TRAPPER)
    if trapper is None or view.faction is TRAPPER:
        return dict(view.penalties)
    kinds = sorted(random.sample(tuple(Penalty), len(Penalty)), key=lambda kind: kind in trapper.sprung.values())
    return dict(zip(trapper.traps, kinds, strict=False))
