"""What a step of the war means for whoever runs the game."""

from collections.abc import Iterator

from rules.core.engine import Effects
from rules.core.events import Event, Outcome, Sealed, TurnBegan
from rules.core.factions import Faction, Unit
from rules.core.orders import Order
from rules.war import events
from rules.war.decisions import DIPLOMACY
from rules.war.orders import OfferTruce, Vote
from rules.war.state import PublicView, State

_NEW_BOARD = (events.Mobilized, events.GateExchanged, TurnBegan, events.WarEnded)
_OPENINGS = (events.BattleOpened, events.ShipsEngaged)


def effects(before: PublicView | None, order: Order | None, outcome: Outcome[State]) -> Effects:
    """Summarize a step. An opening has no `before`, and an override no `order`."""
    told, after, diplomatic = outcome.events, outcome.state.public, isinstance(order, DIPLOMACY)
    was_fighting, fighting = before is not None and before.battle is not None, after.battle is not None
    unseen = diplomatic or all(isinstance(event, Sealed) for event in told)
    return Effects(
        answered=order.faction if order and not diplomatic else None,
        addressed=_addressed(order, outcome) if order and diplomatic else None,
        changed_board=any(isinstance(event, _NEW_BOARD) for event in told),
        turn_ended=next((event.faction for event in told if isinstance(event, events.TurnEnded)), None),
        fresh_clocks=tuple(event.faction for event in told if isinstance(event, TurnBegan | events.GateExchanged)),
        battle_opened=next(((one.attacker, one.defender) for one in told if isinstance(one, _OPENINGS)), None),
        battle_changed=was_fighting != fighting or (fighting and not unseen),
        battle_ended=any(isinstance(event, events.BattleEnded) for event in told),
        attacked=frozenset(victim for event in told if before for victim in _victims(before, event)),
        sprang_trap=any(isinstance(event, events.TrapSprung) for event in told),
    )


def _addressed(order: Order, outcome: Outcome[State]) -> tuple[Faction, ...]:
    """Find the other party to an offer, or everybody else when the first vote for a stalemate is cast."""
    public = outcome.state.public
    if isinstance(order, Vote):
        return tuple(public.enemies(order.faction)) if public.votes == (order.faction,) and order.agree else ()
    if isinstance(order, OfferTruce):
        return (order.other,)
    answered = (one.offer for one in outcome.events if isinstance(one, events.TruceAccepted | events.OfferClosed))
    return tuple(offer.by for offer in answered if offer.by is not order.faction)


def _victims(before: PublicView, event: Event) -> Iterator[Faction]:
    """Yield the factions whose forces, land or gates the event touches."""
    entered = set()
    match event:
        case events.Bombarded(enemy=victim) | events.Razed(owner=victim):
            yield victim
        case events.BattleOpened(defender=victim) | events.ShipsEngaged(defender=victim):
            yield victim
        case events.Moved(faction, unit, path) if unit is not Unit.AIRSHIP:
            entered = {stop.place for stop in path[1:]}
        case events.Dropped(faction, place):
            entered = {place}
    if entered:
        yield from (foe for foe in before.enemies(faction) if entered & {*before.territories(foe), *before.gates(foe)})
