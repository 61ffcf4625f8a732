"""The bottom actions of a mat: paying for one (rule S4.1), its coins (S4.2), and the recruits' pay (S4.3)."""

from rules.core import cards
from rules.core.board import Hex
from rules.core.combat import check_held
from rules.core.errors import IllegalOrderError
from rules.core.factions import Faction
from rules.core.orders import Placement
from rules.core.phrases import series
from rules.core.tree import Node, Pick
from rules.standard import events, gains, mat
from rules.standard.actions import owed
from rules.standard.components import FACTION_ABILITY
from rules.standard.draft import Draft
from rules.standard.orders import Pay
from rules.standard.state import PublicView
from rules.standard.terms import Benefit, BottomAction, Currency, FactionAbility, Row, Topic
from rules.standard.views import SeatView


def chosen_action(public: PublicView) -> BottomAction:
    """Find the bottom action of the column of the mat that was chosen in this turn."""
    assert public.column is not None
    return mat.bottom_action(public.player, public.column)


def supplies(public: PublicView, faction: Faction, action: BottomAction) -> dict[Hex, int]:
    """Count the resources that pay for an action, on each territory that the faction controls."""
    resource, control = mat.PAID_IN[action], public.control
    return {
        place: pile[resource]
        for place, pile in public.resources.items()
        if resource in pile and control.get(place) is faction
    }


def can_coerce(public: PublicView, faction: Faction) -> bool:
    return FACTION_ABILITY[faction] is FactionAbility.COERCION and public.factions[faction].hand_size > 0


def is_affordable(public: PublicView, faction: Faction, action: BottomAction) -> bool:
    means = sum(supplies(public, faction, action).values()) + can_coerce(public, faction)
    return means >= mat.bottom_cost(public.factions[faction], action)


def can_pay(view: SeatView) -> bool:
    return is_affordable(view.public, view.faction, chosen_action(view.public))


def pay_bar(public: PublicView, faction: Faction) -> IllegalOrderError | None:
    action = chosen_action(public)
    if is_affordable(public, faction, action):
        return None
    card = " and one card for coercion" if can_coerce(public, faction) else ""
    return IllegalOrderError(f"{_price(public, action)}, and you control {_held(public, action)}{card}", "S4.1")


def _price(public: PublicView, action: BottomAction) -> str:
    return f"To {action} costs {mat.bottom_cost(public.player, action)} {mat.PAID_IN[action]}"


def _held(public: PublicView, action: BottomAction) -> str:
    piles = sorted(supplies(public, public.turn, action).items())
    return series(f"{number} on {place}" for place, number in piles) or "none"


def pay_choices(view: SeatView) -> Node:
    action = chosen_action(view.public)
    piles, cost = sorted(supplies(view.public, view.faction, action).items()), mat.bottom_cost(view.player, action)

    def from_pile(index: int, due: int, paid: Placement, card: int | None) -> Node:
        def next_pile(number: int) -> Node:
            return from_pile(index + 1, due - number, (*paid, (place, number)) if number else paid, card)

        if not due:
            return Pay(view.faction, paid, card)
        place, held = piles[index]
        least = max(0, due - sum(number for _, number in piles[index + 1 :]))
        return Pick(Topic.PAYMENT, range(min(held, due), least - 1, -1), next_pile, place)

    if not can_coerce(view.public, view.faction):
        return from_pile(0, cost, (), None)
    without_card = [None] if sum(number for _, number in piles) >= cost else []
    values = [*without_card, *sorted(set(view.hand))]
    return Pick(Topic.CARD, values, lambda card: from_pile(0, cost - (card is not None), (), card))


def pay(draft: Draft, order: Pay) -> None:
    faction, action = order.faction, chosen_action(draft.public)
    _check(draft, order, action)
    draft.begin(Row.BOTTOM)
    for place, number in order.sources:
        draft.add_resources(place, mat.PAID_IN[action], -number)
    if order.card is not None:
        cards.discard(draft, cards.take(draft, faction, (order.card,)))
    draft.tell(events.BottomActionPaid(faction, action, order.sources, order.card))
    if coins := mat.bottom_coins(draft.player(faction), action):
        gains.gain(draft, faction, Currency.COINS, coins, events.Cause.BOTTOM_ACTION)
    owed.grant(draft, {Benefit(action): 1})


def _check(draft: Draft, order: Pay, action: BottomAction) -> None:
    public, faction, resource = draft.public, order.faction, mat.PAID_IN[action]
    if order.card is not None:
        if FACTION_ABILITY[faction] is not FactionAbility.COERCION:
            raise IllegalOrderError(f"{faction.label} has no coercion, and pays in {resource} alone", "S4.1")
        check_held(draft.secrets.hands[faction], (order.card,), "S4.1")
    if len(dict(order.sources)) < len(order.sources):
        raise IllegalOrderError("A payment names each territory once", "S4.1")
    piles = supplies(public, faction, action)
    for place, number in order.sources:
        if not 1 <= number <= piles.get(place, 0):
            reason = f"You cannot pay {number} {resource} from {place}; you control {_held(public, action)}"
            raise IllegalOrderError(reason, "S4.1")
    paid = sum(number for _, number in order.sources) + (order.card is not None)
    if paid != mat.bottom_cost(public.player, action):
        reason = f"{_price(public, action)}, paid exactly, and this is {paid}; you control {_held(public, action)}"
        raise IllegalOrderError(reason, "S4.1")


def pay_recruits(draft: Draft) -> None:
    """Pay the recruits on the action just taken: the faction's own, the next faction's, then the previous one's."""
    public = draft.public
    action = chosen_action(public)
    for faction in (public.turn, *public.neighbours(public.turn)):
        if action in public.factions[faction].recruits:
            gains.gain(draft, faction, mat.RECRUIT_PAY[action], 1, events.Cause.RECRUIT)
