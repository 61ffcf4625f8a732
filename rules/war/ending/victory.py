"""Rules 8.3 and 8.4: victory and stalemate."""

from functools import partial

from rules.core.factions import Faction
from rules.core.tree import Node, Pick, Topic
from rules.war.draft import Draft
from rules.war.events import Voted, WarEnded
from rules.war.orders import Vote
from rules.war.state import Ending, Phase, PublicView, Result
from rules.war.views import SeatView


def end_war(draft: Draft, ending: Ending, winner: Faction | None) -> None:
    first = draft.public.standard_winner
    shared = draft.public.house_rules.co_winner and winner not in (None, first)
    result = Result(ending, winner, first if shared else None, complete_victory=winner is not None and winner is first)
    draft.change(phase=Phase.OVER, result=result, move=None, battle=None, sealed=(), offers=(), truces=(), votes=())
    draft.change_secrets(bids={}, deployments={})
    draft.tell(WarEnded(result))


def leader(public: PublicView) -> Faction | None:
    """Find the faction with the most points, unless there is a tie."""
    points = {faction: public.points(faction) for faction in public.survivors()}
    leaders = [faction for faction, own in points.items() if own == max(points.values())]
    return leaders[0] if len(leaders) == 1 else None


def vote_choices(view: SeatView) -> Node:
    return Pick(Topic.YES_OR_NO, (True, False), partial(Vote, view.faction))


def vote(draft: Draft, order: Vote) -> None:
    if order.agree == (order.faction in draft.public.votes):
        return
    votes = set(draft.public.votes) ^ {order.faction}
    draft.change(votes=tuple(sorted(votes)))
    draft.tell(Voted(order.faction, order.agree))
    if votes.issuperset(draft.public.survivors()):
        end_war(draft, Ending.STALEMATE, None)
