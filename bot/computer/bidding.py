"""The choice of a bid: the one that does best against the bids that the opponent might make."""

from collections.abc import Callable, Sequence
from functools import partial
from random import Random
from typing import NamedTuple

from bot.computer import worth
from bot.computer.odds import MEAN_CARD, Side, after_round, odds, side_of
from rules.battle.bids import card_limit, power_limit
from rules.battle.ships import FATAL_MARGIN
from rules.factions import Faction
from rules.limits import DECK
from rules.orders import Bid
from rules.state import Army, Battle, PublicView
from rules.tree import Node, Pick
from rules.views import SeatView

_WHIM = 0.08  # the most that chance adds to the worth of a bid that may win
_AIRSHIP = 1.5
_SENT_HOME = 0.25  # of an airship's worth
_LATER = 0.8  # how far the odds of the later rounds are trusted: a round won now is surer
_HABITS = ((1.0, max(DECK), 0.15), (1.0, MEAN_CARD, 0.5), (0.5, MEAN_CARD, 0.2), (0.0, 0, 0.15))
"""The share of its power and cards that an opponent bids, the value of each card, and how often."""


class Wager(NamedTuple):
    """A bid, as far as it bears on the battle."""

    power: int
    cards: int
    total: int


def choose_bid(view: SeatView, powers: Node, random: Random) -> Bid:
    battle = view.public.battle
    assert battle is not None
    guesses = _guesses(view.public, battle.opponent(view.faction))
    outcome: Callable[[Wager, Wager], float] = partial(_in_air, view, battle)
    if not battle.in_air:
        outcome = partial(_on_ground, view, battle, worth.stake(view.public, view.faction, battle.territory))

    def appeal(bid: Bid) -> float:
        own = Wager(bid.power, len(bid.cards), bid.total)
        cost = worth.POWER * bid.power + worth.CARD * sum(bid.cards) / MEAN_CARD
        whim = _WHIM * random.random() * sum(share for theirs, share in guesses.items() if own.total > theirs.total)
        return sum(share * outcome(own, theirs) for theirs, share in guesses.items()) - cost + whim

    return max(_sample_bids(powers), key=appeal)


def _sample_bids(powers: Node) -> list[Bid]:
    assert isinstance(powers, Pick)
    bids = []
    for power in powers.options:
        plays = powers.then(power)
        assert isinstance(plays, Pick)
        bids += [plays.then(play) for play in _sample_plays(plays.options)]
    return [bid for bid in bids if isinstance(bid, Bid)]


def _sample_plays(plays: Sequence[tuple[int, ...]]) -> list[tuple[int, ...]]:
    """No card, the lowest card, and the highest cards of each number."""
    highest = {len(play): play for play in sorted(plays, key=sum)}
    return sorted({*plays[:2], *highest.values()})


def _guesses(public: PublicView, opponent: Faction) -> dict[Wager, float]:
    army = public.armies[opponent]
    guesses: dict[Wager, float] = {}
    for effort, card, share in _HABITS:
        power, cards = (
            round(effort * power_limit(army)),
            round(effort * min(army.hand_size, card_limit(public, opponent))),
        )
        guess = Wager(power, cards, power + round(cards * card))
        guesses[guess] = guesses.get(guess, 0) + share
    return guesses


def _on_ground(view: SeatView, battle: Battle, stake: float, own: Wager, theirs: Wager) -> float:
    public, attacking = view.public, view.faction is battle.attacker
    thrust, parry = (own, theirs) if attacking else (theirs, own)
    attacker, defender = (public.armies[side] for side in battle.sides)
    lead, stacked = thrust.total - parry.total, public.house_rules.stacked_attrition
    attacker_wins = lead > 0 or (lead == 0 and battle.territory in attacker.mechs)
    paid = _paid(attacker, battle, thrust, lost=not attacker_wins), _paid(defender, battle, parry, lost=attacker_wins)
    attack, defence = after_round(*paid, lead, stacked)
    chance, attackers_lost, defenders_lost = odds(attack, defence, stacked)
    if attack.units and defence.units:
        chance = _LATER * chance + (1 - _LATER) * attack.units / (attack.units + defence.units)
    balance = attack.units - defence.units + _LATER * (defenders_lost - attackers_lost)
    consolation = worth.CARD * (attacker_wins != attacking and own.total > 0)
    return (1 if attacking else -1) * (stake * chance + worth.DIVISION * balance) + consolation


def _paid(army: Army, battle: Battle, wager: Wager, *, lost: bool) -> Side:
    """The side after its bid, with the card that a loser draws (rule 6.7)."""
    cards = army.hand_size - wager.cards + (lost and wager.total > 0)
    return side_of(army, army.force(battle.territory))._replace(power=army.power - wager.power, cards=cards)


def _in_air(view: SeatView, battle: Battle, own: Wager, theirs: Wager) -> float:
    lead = own.total - theirs.total
    won = lead > 0 or (lead == 0 and view.faction is battle.attacker)
    loser = view.public.armies[battle.opponent(view.faction)] if won else view.army
    loss = worth.DIVISION * loser.aboard + _AIRSHIP * (1 if abs(lead) >= FATAL_MARGIN else _SENT_HOME)
    return loss if won else worth.CARD * (own.total > 0) - loss
