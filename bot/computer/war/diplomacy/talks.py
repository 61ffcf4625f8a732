"""What the computer remembers of a table's talks, so that it neither nags nor can be sounded out."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from rules.core.factions import Faction
from rules.war.orders import AcceptTruce, DeclineTruce, OfferTruce, Order, Vote
from rules.war.state import Phase, PublicView

_SILENCE = 6  # rounds from one proposal of the table's computers to the next
_DRAW_SILENCE = 10
_OPENED, _DRAW = "opened", "draw"


@dataclass(frozen=True)
class Talks:
    """Who is a person, and the round in which each kind of thing was last said. The keys are a stored format."""

    people: frozenset[Faction] = frozenset(Faction)
    rounds: Mapping[str, int] = field(default_factory=dict)

    def after(self, order: Order, public: PublicView) -> "Talks":
        """Remember an order of the computer's, given the position that it led to."""
        said: tuple[str, ...] = ()
        if isinstance(order, AcceptTruce | DeclineTruce):
            said = (_hearing(order.faction, order.other),)
        elif isinstance(order, OfferTruce):
            said = (_OPENED,)
        elif isinstance(order, Vote) and order.agree and public.votes == (order.faction,):
            said = (_OPENED, _DRAW)
        return replace(self, rounds={**self.rounds, **dict.fromkeys(said, public.round)})

    def has_heard(self, public: PublicView, faction: Faction, other: Faction) -> bool:
        """Say whether the faction has already answered an offer of the other's in this round."""
        return self._within(public, _hearing(faction, other), 1)

    def proposer(self, public: PublicView) -> Faction | None:
        """Find the faction whose turn has just ended, if it is time that a computer may open talks again."""
        busy = public.phase is not Phase.WAR or public.move or public.offers or public.votes
        if busy or public.round <= max(1, public.house_rules.grace_rounds) or self._within(public, _OPENED, _SILENCE):
            return None
        return public.enemies(public.turn)[-1]

    def may_propose_draw(self, public: PublicView) -> bool:
        return not self._within(public, _DRAW, _DRAW_SILENCE)

    def draw_is_proposed(self, public: PublicView) -> bool:
        """Say whether a person votes for a draw, or a computer has proposed one in this round or the last."""
        return bool(public.votes) and (not self.people.isdisjoint(public.votes) or self._within(public, _DRAW, 2))

    def _within(self, public: PublicView, said: str, rounds: int) -> bool:
        return said in self.rounds and 0 <= public.round - self.rounds[said] < rounds


def _hearing(faction: Faction, other: Faction) -> str:
    return f"{faction} heard {other}"
