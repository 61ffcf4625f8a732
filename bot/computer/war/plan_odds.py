"""The odds of each plan and each bid, before one is chosen. These are jobs for a worker."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from random import Random

from bot.computer.war import odds
from bot.computer.war.battles.bidding import best_bid
from bot.computer.war.battles.simulation import Choice, Means
from rules.core.board import Hex
from rules.core.combat import highest_bid
from rules.core.conduct import Conduct, PlanOdds
from rules.core.factions import Faction
from rules.war.battle.bids import card_limit
from rules.war.battle.settled import wins_a_tie
from rules.war.decisions import Decision, pending
from rules.war.orders import Bid
from rules.war.referee import decision_choices
from rules.war.views import SeatView


def planned_bid(view: SeatView, conduct: Conduct) -> Bid:
    """Give the plan's bid in the round that the seat is asked to bid in."""
    public, faction, battle = view.public, view.faction, view.public.battle
    assert battle is not None
    opponent, rule = battle.opponent(faction), conduct.for_round(battle.round)
    most = highest_bid(public, public.armies[opponent], card_limit(public, opponent), view.hand)
    needed = most + (not wins_a_tie(public, faction))
    bid = Bid(faction, *rule.choose(view.army.power, view.hand, card_limit(public, faction), needed))
    return best_bid(view, decision_choices(view).then(Bid), Random(0), most=bid) if rule.weighed else bid


def of_plans(
    view: SeatView, battles: Sequence[tuple[Hex | None, Conduct | None]], others: Mapping[str, Conduct]
) -> list[PlanOdds]:
    """Reckon the seat's battles in the order given, each with the power and cards that those before it leave.

    A battle is named by its territory, or by None if it is the open one. With no plan it is fought by hand.
    """
    found, left = [], dict[Faction, Sequence[Means]]()
    for place, conduct in battles:
        battle, public = view.public.battle, view.public
        enemy = public.enemy_on(place, view.faction) if place else battle.opponent(view.faction) if battle else None
        assert enemy is not None
        means = left.get(view.faction, ()), left.get(enemy, ())
        reckoned = {one: _reckon(view, place, Choice(one, *means)) for one in {conduct, *others.values()}}
        chosen = reckoned[conduct]
        left[view.faction], left[enemy] = chosen.left
        chances = {name: reckoned[one].chance for name, one in others.items()}
        losses = chosen.own_losses, chosen.enemy_losses
        found.append(PlanOdds(chosen.chance, chances, losses) if conduct else PlanOdds(None, chances))
    return found


def _reckon(view: SeatView, place: Hex | None, choice: Choice) -> odds.Odds:
    if place:
        return odds.in_coming_battle(view, place, choice)
    if choice.conduct and pending(view.public).get(view.faction) is Decision.BID:
        view = replace(view, bid=planned_bid(view, choice.conduct))
    found = odds.in_battle(view, choice)
    assert found is not None
    return found


def of_bids(view: SeatView, bids: Sequence[Bid]) -> list[float]:
    """Give the chance of winning the open battle after each of these bids in this round."""
    return [_reckon(replace(view, bid=bid), None, Choice()).chance for bid in bids]
