"""Sealed bids, and who wins by them (rules S6.2 to S6.4)."""

from functools import partial

from rules.core import combat
from rules.core.board import Hex
from rules.core.errors import IllegalOrderError
from rules.core.events import Sealed
from rules.core.factions import Ability, Faction
from rules.core.phrases import count, series
from rules.core.tree import Node, Pick
from rules.standard import events, gains
from rules.standard.combat import defeat
from rules.standard.draft import Draft
from rules.standard.orders import Bid
from rules.standard.state import Player
from rules.standard.terms import Currency
from rules.standard.topics import Topic
from rules.standard.views import SeatView


def card_limit(player: Player, place: Hex) -> int:
    """Count the cards that a side may add to its bid for a territory."""
    return player.force(place).fighters + _peoples_army(player, place) + combat.has_suiton(player, place)


def _peoples_army(player: Player, place: Hex) -> bool:
    return Ability.PEOPLES_ARMY in player.abilities and place in player.workers


def bid_choices(view: SeatView) -> Node:
    assert view.public.combat is not None
    plays = combat.card_plays(view.hand, card_limit(view.player, view.public.combat.territory))
    powers = range(combat.power_limit(view.player) + 1)
    return Pick(Topic.POWER, powers, lambda power: Pick(Topic.CARDS, plays, partial(Bid, view.faction, power)))


def bid(draft: Draft, order: Bid) -> None:
    _check(draft, order)
    bids = {**draft.secrets.bids, order.faction: Bid(order.faction, order.power, tuple(sorted(order.cards)))}
    draft.tell(Sealed(order.faction))
    if len(bids) == 1:
        draft.change_secrets(bids=bids)
        draft.change_combat(sealed=(order.faction,))
    else:
        _reveal(draft, bids)


def _check(draft: Draft, order: Bid) -> None:
    player, place = draft.player(order.faction), draft.combat.territory
    combat.check_power(player, order.power, "S6.2")
    if len(order.cards) > (limit := card_limit(player, place)):
        reasons = ["one for each of your fighters there"]
        reasons += ["one for people's army"] * _peoples_army(player, place)
        reasons += ["one for suiton"] * combat.has_suiton(player, place)
        raise IllegalOrderError(f"You may play at most {count(limit, 'card')}: {series(reasons)}", "S6.3")
    combat.check_held(draft.secrets.hands[order.faction], order.cards, "S6.2")


def attacker_wins(attack: int, defence: int) -> bool:
    """Compare the totals of two bids. The attacker wins a tie (rule S6.4)."""
    return attack >= defence


def _reveal(draft: Draft, bids: dict[Faction, Bid]) -> None:
    draft.change_secrets(bids={})
    draft.change_combat(sealed=())
    attack, defence = (bids[side] for side in draft.combat.sides)
    for one in (attack, defence):
        combat.pay_bid(draft, one.faction, one.power, one.cards)
    winner, loser = (attack, defence) if attacker_wins(attack.total, defence.total) else (defence, attack)
    draft.tell(events.BidsRevealed(draft.combat.territory, attack, defence, winner.faction))
    if loser.total:
        gains.gain(draft, loser.faction, Currency.CARDS, 1, events.Cause.DEFEAT)
    defeat.withdraw(draft, loser.faction)
