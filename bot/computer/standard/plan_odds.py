"""The bid that a plan makes in a combat, and its odds before the plan is chosen."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from random import Random
from statistics import fmean

from bot.computer.standard import combat
from bot.computer.standard.prices import Prices
from rules.core.board import Hex
from rules.core.combat import ARTILLERY_COST, highest_bid, pay_bid, power_limit
from rules.core.conduct import Conduct, PlanOdds
from rules.core.factions import Ability
from rules.core.position.frozen import evolve
from rules.standard import combat as rules
from rules.standard.combat import attacker_wins, card_limit
from rules.standard.draft import Draft
from rules.standard.lookahead.imagining import imagine
from rules.standard.orders import Artillery, Bid, Fight
from rules.standard.state import CombatStage, State
from rules.standard.views import SeatView, seat_view

_UNDERDOG_SAVES, _FAVOURITE_SAVES = 0.25, 0.05  # how often an enemy bids a random part of what it could
_SELECTION = 0.5  # how much likelier an attacker's hand is for each point that it adds to its bid
_SCOUTINGS = 6  # how often a scout's theft is imagined


def planned_bid(view: SeatView, conduct: Conduct) -> Bid:
    """Give the plan's bid in the open combat."""
    fight, rule = view.public.combat, conduct.first
    assert fight is not None
    place, enemy = fight.territory, view.public.factions[fight.opponent(view.faction)]
    most = highest_bid(view.public, enemy, card_limit(enemy, place), view.hand)
    needed = most + (attacker_wins(most, most) != (view.faction is fight.attacker))
    bid = Bid(view.faction, *rule.choose(view.player.power, view.hand, card_limit(view.player, place), needed))
    weighed = combat.bid(Prices(view), Random(0), most=bid) if rule.weighed else bid
    assert isinstance(weighed, Bid)
    return weighed


def of_plans(
    view: SeatView, combats: Sequence[tuple[Hex, Conduct | None]], others: Mapping[str, Conduct]
) -> list[PlanOdds]:
    """Reckon the seat's combats in the order given, each without what its plans will have spent on those before."""
    found = []
    for place, conduct in combats:
        chances = {name: _reckon(view, place, one)[0] for name, one in others.items()}
        chance, after = _reckon(view, place, conduct) if conduct else (None, view)
        found.append(PlanOdds(chance, chances))
        view = replace(after, public=evolve(after.public, {"combat": None}), bid=None)
    return found


def _reckon(view: SeatView, place: Hex, conduct: Conduct) -> tuple[float, SeatView]:
    """Give a plan's chance, and the view once its bid is paid."""
    scouts = any(
        Ability.SCOUT in view.public.factions[side].abilities for side in (view.public.turn, view.public.control[place])
    )
    views = [_at_the_bids(view, place, conduct, seed) for seed in range(_SCOUTINGS if scouts else 1)]
    bids = [one.bid or planned_bid(one, conduct) for one in views]
    return fmean(map(_chance, views, bids)), _paid(views[0], bids[0])


def _chance(view: SeatView, bid: Bid) -> float:
    fight = view.public.combat
    assert fight is not None
    enemy = view.public.factions[fight.opponent(view.faction)]
    totals = combat.best_totals(view, enemy, combat.Side(power_limit(enemy), card_limit(enemy, fight.territory)))
    full = power_limit(view.player) + sum(view.hand[::-1][: card_limit(view.player, fight.territory)])
    return stated_chance(bid.total, full, totals, attacking=view.faction is fight.attacker)


def stated_chance(total: int, full: int, theirs: Sequence[int], *, attacking: bool) -> float:
    """Give the chance of a bid from a side that could bid `full`, against the enemy's highest with each of some hands.

    An enemy that could beat even the full bid seldom holds back. One that chose to attack likely has good cards.
    """
    slack = 0 if attacker_wins(total, total) == attacking else 1  # a tie is lost
    chances = [
        1
        if total - slack >= most
        else (_UNDERDOG_SAVES if full - slack >= most else _FAVOURITE_SAVES) * (total - slack + 1) / (most + 1)
        for most in theirs
    ]
    return fmean(chances, [1 + _SELECTION * (not attacking) * (most - theirs[0]) for most in theirs])


def _paid(view: SeatView, bid: Bid) -> SeatView:
    draft = Draft(_imagined(view, 0))
    pay_bid(draft, view.faction, bid.power, bid.cards)
    return seat_view(draft.outcome().state, view.faction)


def _at_the_bids(view: SeatView, place: Hex, conduct: Conduct, seed: int) -> SeatView:
    """Imagine the combat once its abilities are used. Artillery fires, unless the seat's plan holds it."""
    fight = view.public.combat
    if fight and fight.territory == place and fight.stage is not CombatStage.ARTILLERY:
        return view
    draft = Draft(_imagined(view, seed))
    if not fight or fight.territory != place:
        rules.fight(draft, Fight(view.public.turn, place))
    while asked := draft.combat.asked:
        fires = draft.player(draft.combat.opponent(asked)).power > ARTILLERY_COST
        rules.artillery(draft, Artillery(asked, fires and not (asked is view.faction and conduct.holds_fire)))
    return seat_view(draft.outcome().state, view.faction)


def _imagined(view: SeatView, seed: int) -> State:
    return imagine(replace(view, bid=None), Random(seed))
