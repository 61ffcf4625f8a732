"""A state that fits one seat's view, for looking ahead. Its secrets are guesses: no real one goes into it."""

from random import Random

from rules.core import cards
from rules.core.factions import TRAPPER
from rules.core.frozen import evolve
from rules.core.traps import imagine_penalties
from rules.war.state import Secrets, State
from rules.war.views import SeatView


def unseen_cards(view: SeatView) -> list[int]:
    """List the cards that are in the deck or in another's hand, the lowest first."""
    return cards.unseen(view.public, view.hand)


def imagine(view: SeatView, random: Random) -> State:
    """Deal what the seat cannot see at random. Others' sealed bids and deployments are yet to be given."""
    public, own = view.public, view.faction
    hands, deck = cards.imagine_hands(public, own, view.hand, public.turn_order, random)
    secrets = Secrets(
        seed=random.getrandbits(64),
        deck=deck,
        hands=hands,
        penalties=dict(view.penalties) if own is TRAPPER else imagine_penalties(public, random),
        bids={own: view.bid} if view.bid else {},
        deployments={own: view.deployment} if view.deployment else {},
    )
    return State(evolve(public, {"sealed": (own,) if own in public.sealed else ()}), secrets)
