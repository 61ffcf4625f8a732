"""How a first half's factions and mats are given out, the sealed answers of a draft or an auction, and the result.

Until they are given out, a player's faction only names their place in the lobby. The field names are a stored format.
"""

from collections.abc import Mapping, Sequence
from enum import StrEnum

from pydantic import BaseModel, ConfigDict

from rules.core.factions import Faction
from rules.standard.setup import pairings
from rules.standard.setup.pairings import Pairing, Wishes
from rules.standard.terms import MatName

HIGHEST_BID = 30


class Seating(StrEnum):
    """A way of giving out factions and mats."""

    PICKED = "picked"
    DEALT = "dealt"
    DRAFTED = "drafted"
    AUCTIONED = "auctioned"


class Answer(BaseModel):
    """One player's wishes in a draft, best first, or in an auction their highest bid for each lot, by its faction."""

    model_config = ConfigDict(frozen=True)

    factions: tuple[Faction, ...] = ()
    mats: tuple[MatName, ...] = ()
    bids: dict[Faction, int] = {}


class Ballot(BaseModel):
    """A draft or an auction that waits for answers. Each is a secret of its player."""

    model_config = ConfigDict(frozen=True)

    id: int  # carried by its buttons
    lots: tuple[Pairing, ...] = ()  # an auction's
    due: int | None = None
    answers: dict[Faction, Answer] = {}  # by the player's place in the lobby

    def fits(self, answer: Answer) -> bool:
        """Say whether an answer is of the kind that is asked for, and whole."""
        if not self.lots:
            wishes = (*answer.factions, *answer.mats)
            return not answer.bids and len(set(wishes)) == len(wishes)
        in_range = all(0 <= bid <= HIGHEST_BID for bid in answer.bids.values())
        return in_range and answer.bids.keys() == {lot.faction for lot in self.lots}


class Share(BaseModel):
    """What one player was given, and what they had asked for if they answered."""

    model_config = ConfigDict(frozen=True)

    pairing: Pairing
    price: int = 0
    answer: Answer | None = None


def give_out(
    seating: Seating, places: Sequence[Faction], picked: Mapping[Faction, MatName], ballot: Ballot | None, seed: int
) -> dict[Faction, Share]:
    """Find the share of each place in the lobby. Those of a draft are in the order in which factions were chosen."""
    if ballot:
        return _auction(places, ballot, seed) if ballot.lots else _draft(places, ballot, seed)
    dealt = pairings.with_mats(seed, places, picked) if seating is Seating.PICKED else pairings.deal(seed, len(places))
    return {place: Share(pairing=pairing) for place, pairing in zip(places, dealt, strict=True)}


def _draft(places: Sequence[Faction], ballot: Ballot, seed: int) -> dict[Faction, Share]:
    answers = [ballot.answers.get(place) for place in places]
    drafted = pairings.draft(seed, [Wishes(one.factions, one.mats) if one else Wishes() for one in answers])
    order = pairings.draft_order(seed, len(places))
    return {places[player]: Share(pairing=drafted[player], answer=answers[player]) for player in order}


def _auction(places: Sequence[Faction], ballot: Ballot, seed: int) -> dict[Faction, Share]:
    answers = [ballot.answers.get(place) for place in places]
    bids = [[one.bids[lot.faction] if one else 0 for lot in ballot.lots] for one in answers]
    sales = sorted(zip(pairings.auction(seed, bids), places, answers, strict=True), key=lambda sale: sale[0])
    return {place: Share(pairing=ballot.lots[lot], price=price, answer=answer) for (lot, price), place, answer in sales}
