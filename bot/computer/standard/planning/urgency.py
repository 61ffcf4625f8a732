"""How much hangs on the open combat, when its star could end the half."""

from random import Random

from bot.computer.standard import combat
from bot.computer.standard.judging.payoff import FOR_SCORE, Payoff
from bot.computer.standard.model.reading import sketch, unsketched
from rules.core.factions import Faction
from rules.standard.decisions import Decision, pending
from rules.standard.engine import STANDARD
from rules.standard.lookahead.imagining import imagine
from rules.standard.orders import Bid
from rules.standard.state import PublicView
from rules.standard.views import SeatView

_USUAL, _DECISIVE, _BETTER_LOST = 1.3, 6.0, -1.0


def urgency(view: SeatView, payoff: Payoff) -> float:
    """Rate the open combat. One whose star would end the half must be won, or lost, so as to end it ahead."""
    assert view.public.combat is not None
    own = view.faction
    won, lost = _after(view, own), _after(view, view.public.combat.opponent(own))
    if won.result and _is_ahead(won, own, payoff):
        return _DECISIVE
    if lost.result and not _is_ahead(lost, own, payoff):
        return _DECISIVE
    if won.result or (lost.result and payoff is FOR_SCORE):
        return _BETTER_LOST
    return _USUAL


def _after(view: SeatView, winner: Faction) -> PublicView:
    """Play the combat out by the rules, with the least bids by which one side wins it, if it can."""
    state, fight = imagine(view, Random(0)), view.public.combat
    assert fight is not None
    for side in (fight.attacker, fight.opponent(fight.attacker)):
        seat, needed = STANDARD.seat_view(state, side), side is winner and side is not fight.attacker
        power = min(int(needed), seat.player.power)
        state = STANDARD.apply(state, Bid(side, power, seat.hand[: needed - power])).state
    for side, decision in pending(state.public).items():
        if decision is Decision.FLEE:
            state = STANDARD.apply(state, combat.flee(STANDARD.seat_view(state, side))).state
    return state.public


def _is_ahead(ended: PublicView, faction: Faction, payoff: Payoff) -> bool:
    if payoff is FOR_SCORE:
        return ended.result is not None and ended.result.winner is faction
    totals = {one: payoff.total(sketch(ended, one, ())) + unsketched(ended, one) for one in ended.factions}
    return totals.pop(faction) > max(totals.values())
