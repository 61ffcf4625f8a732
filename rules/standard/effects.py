"""What a step of the first half means for whoever runs the game."""

from collections.abc import Iterator

from rules.core.engine import Effects
from rules.core.events import Event, Outcome, Sealed, TurnBegan
from rules.core.factions import Faction
from rules.core.orders import Order
from rules.standard import events
from rules.standard.decisions import ASIDES
from rules.standard.state import PublicView, State


def effects(before: PublicView | None, order: Order | None, outcome: Outcome[State]) -> Effects:
    """Summarize a step. An opening has no `before`, and an override no `order`."""
    told, aside = outcome.events, isinstance(order, ASIDES)
    was_fighting, fighting = before is not None and before.combat is not None, outcome.state.public.combat is not None
    unseen = all(isinstance(event, Sealed) for event in told)
    return Effects(
        answered=order.faction if order and not aside else None,
        addressed=tuple(event.to for event in told if isinstance(event, events.CoinsGiven)) if aside else None,
        changed_board=any(isinstance(event, TurnBegan | events.HalfEnded) for event in told),
        turn_ended=next((event.faction for event in told if isinstance(event, events.TurnEnded)), None),
        fresh_clocks=tuple(event.faction for event in told if isinstance(event, TurnBegan)),
        battle_opened=next(
            ((one.attacker, one.defender) for one in told if isinstance(one, events.CombatOpened)), None
        ),
        battle_changed=was_fighting != fighting or (fighting and not unseen),
        battle_ended=any(isinstance(event, events.CombatEnded) for event in told),
        sprang_trap=any(isinstance(event, events.TrapSprung) for event in told),
        attacked=frozenset(victim for event in told if before for victim in _victims(before, event)),
    )


def _victims(before: PublicView, event: Event) -> Iterator[Faction]:
    """Yield the factions whose units or land the event touches."""
    match event:
        case events.CombatOpened(defender=victim):
            yield victim
        case events.Stepped(faction=faction, to=place) if before.control.get(place, faction) is not faction:
            yield before.control[place]
