"""The tricksters: how each plays, and how it probes for a truce."""

from dataclasses import replace
from enum import StrEnum
from random import Random
from typing import TypeAlias

from bot.bench.tricks import fork, offers
from bot.computer import players
from bot.computer.players import AnySeatView, Level
from bot.computer.war import easy, worth
from rules import Faction, Order, PublicView, SeatView
from rules.war.orders import OfferTruce

_SETTLING = replace(worth.EASY, gate_lure=0, denial=0, garrison=0.6)


class Trick(StrEnum):
    """A scripted player. Each sees only its seat's view, and plays the first half as `easy`."""

    FORK = "fork"  # threatens two gates at once
    HAGGLER = "haggler"  # gets its own gates shielded, and then forks with their guards
    SQUATTER = "squatter"  # gets the empty land named in a truce, and then settles it


Contestant: TypeAlias = Level | Trick
"""Whoever plays a seat in a simulated game."""


def decide(trick: Trick, view: AnySeatView, seed: int) -> Order:
    """Answer the seat's pending decision, or raise as `players.decide` does."""
    if not isinstance(seat := view, SeatView):
        return players.decide(Level.EASY, view, seed)
    if trick is Trick.SQUATTER:
        return players.decide(Level.EASY, view, seed, lambda *_: easy.decide(seat, seed, _SETTLING))
    return players.decide(Level.EASY, view, seed, lambda *_: fork.decide(seat, seed))


def probes(
    trick: Trick, public: PublicView, sides: tuple[Faction, Faction], shuffle: Random | None
) -> list[OfferTruce]:
    """List the offers to make one after another, until one is accepted.

    Once a whole list has been declined, the caller passes `shuffle`: perhaps only the first offer is being heard.
    """
    wishes = {Trick.HAGGLER: offers.for_its_gates, Trick.SQUATTER: offers.for_empty_land}.get(trick)
    found = [offer for offer in dict.fromkeys(wishes(public, *sides) if wishes else ()) if offer.territories]
    start = shuffle.randrange(len(found)) if shuffle and found else 0
    return found[start : start + 1] + found[:start] + found[start + 1 :]
