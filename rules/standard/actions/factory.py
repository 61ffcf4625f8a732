"""Factory cards: taking one (rule S8.1), and its top action (S8.2). Its bottom action is a movement."""

from functools import partial

from rules.core.board import FACTORY
from rules.core.combat import check_held
from rules.core.errors import IllegalOrderError
from rules.core.factions import Faction
from rules.core.phrases import either
from rules.core.position.frozen import without_one
from rules.core.tree import Node, Pick
from rules.standard import events, gains
from rules.standard.actions import owed
from rules.standard.components import FACTORY_CARDS, FactoryCard
from rules.standard.draft import Draft
from rules.standard.orders import Activate, TakeCard
from rules.standard.state import Player, PublicView
from rules.standard.terms import Currency, Row, Topic
from rules.standard.views import SeatView


def must_take_card(player: Player) -> bool:
    return player.character == FACTORY and player.factory_card is None


def take_choices(view: SeatView) -> Node:
    return Pick(Topic.FACTORY_CARD, view.offer, partial(TakeCard, view.faction))


def take_card(draft: Draft, order: TakeCard) -> None:
    offer = draft.secrets.offer
    if order.card not in offer:
        raise IllegalOrderError(f"Factory card {order.card} is not in the offer; take {either(offer)}", "S8.1")
    draft.change_secrets(offer=without_one(offer, order.card))
    draft.change(offer_size=len(offer) - 1)
    draft.change_faction(order.faction, factory_card=order.card)
    draft.tell(events.FactoryCardTaken(order.faction, order.card))


def _card(player: Player) -> FactoryCard:
    assert player.factory_card is not None
    return FACTORY_CARDS[player.factory_card]


def can_activate(view: SeatView) -> bool:
    return gains.can_pay(view.player, _card(view.player).cost)


def activate_bar(public: PublicView, faction: Faction) -> IllegalOrderError | None:
    player = public.factions[faction]
    return gains.shortfall(player, _card(player).cost, f"Factory card {player.factory_card}", "S8.2")


def activate_choices(view: SeatView) -> Node:
    if Currency.CARDS not in _card(view.player).cost:
        return Activate(view.faction)
    return Pick(Topic.CARD, sorted(set(view.hand)), partial(Activate, view.faction))


def activate(draft: Draft, order: Activate) -> None:
    faction, card = order.faction, _card(draft.player(order.faction))
    _check_combat_card(draft.secrets.hands[faction], card, order.card)
    draft.begin(Row.TOP)
    gains.pay(draft, faction, card.cost, events.Cause.FACTORY_CARD, order.card)
    for currency, number in card.gain_one_of[0].currencies.items():
        gains.gain(draft, faction, currency, number, events.Cause.FACTORY_CARD)
    benefits = {benefit: most for option in card.gain_one_of for benefit, most in option.benefits.items()}
    owed.grant(draft, benefits, either=len(card.gain_one_of) > 1)


def _check_combat_card(hand: tuple[int, ...], card: FactoryCard, value: int | None) -> None:
    if Currency.CARDS not in card.cost:
        if value is not None:
            raise IllegalOrderError('Your Factory card costs no combat card; write "activate" alone', "S8.2")
    elif value is None:
        reason = f'Your Factory card costs a combat card; name its value, as in "activate card {hand[0]}"'
        raise IllegalOrderError(reason, "S8.2")
    else:
        check_held(hand, (value,), "S8.2")
