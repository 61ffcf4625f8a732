"""The bid that a plan makes in a combat, and its odds before the plan is chosen."""

from bisect import bisect_left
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
from rules.standard.state import CombatStage, Player, State
from rules.standard.views import SeatView, seat_view

_HOPELESS_SAVES, _HOPEFUL_SAVES = 0.8, 0.08  # how often an enemy holds back
_KEEPS_POWER = 0.7  # how often it then plays only its cards, and not a random part of what it could bid
_WORTH_TRYING, _WORTH_ATTACKING = 0.45, 0.7  # an enemy's chances, as it sees them
_RASH = 0.1  # how often an enemy attacks with no hope, against once with a good hand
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
    own, theirs = (combat.Side(power_limit(one), card_limit(one, fight.territory)) for one in (view.player, enemy))
    return stated_chance(view, bid.total, own, enemy, theirs, attacking=view.faction is fight.attacker)


def stated_chance(
    view: SeatView, total: int, own: combat.Side, enemy: Player, theirs: combat.Side, *, attacking: bool
) -> float:
    """Give the chance of a bid, as the mean over some hands that the enemy may hold.

    With a hand that gives it little hope the enemy mostly holds back, and is less likely to have attacked.
    """
    feared = combat.best_totals(replace(view, hand=()), view.player, own)  # by an enemy that cannot see the seat's hand
    slack = 0 if attacker_wins(total, total) == attacking else 1  # a tie is lost
    beats, chances, weights = total - slack, [], []
    for most in combat.best_totals(view, enemy, theirs):
        hope = bisect_left(feared, most + slack) / len(feared)
        saves = max(_HOPEFUL_SAVES, _HOPELESS_SAVES * (1 - hope / _WORTH_TRYING))
        beaten = _KEEPS_POWER * (beats >= most - theirs.power) + (1 - _KEEPS_POWER) * (beats + 1) / (most + 1)
        chances.append(1 if beats >= most else saves * beaten)
        weights.append(1 if attacking else _RASH + min(1, hope / _WORTH_ATTACKING) ** 2)
    return fmean(chances, weights)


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
