"""The first half as an `Engine`."""

from rules.core.engine import Engine, Placing, Status
from rules.core.factions import Faction
from rules.core.orders import Order
from rules.core.overrides.kinds import Shuffle
from rules.core.tree import sole_order
from rules.standard import effects, ending, export, imagining, notation, orders, referee, views
from rules.standard.decisions import IN_COMBAT, Decision, pending
from rules.standard.draft import Draft
from rules.standard.halting import halt_reveals
from rules.standard.overrides import applying, changes
from rules.standard.overrides import notation as override_notation
from rules.standard.saving import STORED
from rules.standard.state import PublicView, Result, State

_FORCEABLE = (Decision.BID, Decision.ENCOUNTER, Decision.FACTORY_CARD)
_SECRET_ORDERS = (orders.Bid.verb, orders.PlaceTrap.verb, orders.Forgo.verb)


class StandardEngine:
    """The standard game. `Engine` documents each method."""

    name = "standard"
    prelude = "Setup"
    stored = STORED
    blind = staticmethod(imagining.blind)
    blind_for = staticmethod(imagining.blind_for)
    public_view = staticmethod(views.public_view)
    seat_view = staticmethod(views.seat_view)
    pending = staticmethod(pending)
    choices = staticmethod(referee.choices)
    apply = staticmethod(referee.apply)
    effects = staticmethod(effects.effects)
    read_order = staticmethod(notation.read_order)
    write_order = staticmethod(notation.write_order)
    read_override = staticmethod(override_notation.read_override)
    write_override = staticmethod(override_notation.write_override)
    overrule = staticmethod(applying.overrule)
    changes = staticmethod(changes.changes)
    export = staticmethod(export.export)

    def status(self, public: PublicView) -> Status:
        return Status(
            seats=public.turn_order,
            in_play=public.turn_order,
            turn=public.turn,
            round=public.round,
            clocks={seat: "battle" if owed in IN_COMBAT else "turn" for seat, owed in pending(public).items()},
            battle=public.combat.sides if public.combat else None,
            mid_turn=public.column is not None,
            placings=_placings(public.result) if public.result else None,
        )

    def forced(self, state: State) -> Order | None:
        """Find a forced bid, option, card, halt or further combat.

        It never ends a turn, opens its first combat or halts to reveal a card, since that would close undo.
        """
        public = state.public
        for faction, decision in pending(public).items():
            halting = decision is Decision.MOVE and not halt_reveals(public)
            fighting_on = decision is Decision.FIGHT and public.movement is not None and public.movement.fought
            forceable = decision in _FORCEABLE or halting or fighting_on
            if forceable and (order := sole_order(referee.decision_choices(views.seat_view(state, faction)))):
                return order
        return None

    def next_turn_of(self, state: State, faction: Faction) -> State | None:
        if state.public.result or state.public.turn is faction:
            return None
        draft = Draft(state)
        ending.abandon_turn(draft)
        draft.change(turn=faction)
        return draft.outcome().state

    def redact(self, notation: str) -> str:
        verb = notation.split(maxsplit=1)[0]
        return verb if verb in _SECRET_ORDERS else override_notation.redact(notation)

    def cards_in(self, order: Order) -> tuple[int, ...]:
        if isinstance(order, orders.Pay | orders.Activate):
            return (order.card,) if order.card else ()
        return order.cards if isinstance(order, orders.Bid) else ()

    def reshuffle(self, seed: int) -> Shuffle:
        return Shuffle(seed)


def _placings(result: Result) -> dict[Faction, Placing]:
    return {one.faction: Placing(rank=one.rank - 1, won=one.rank == 1) for one in result.standings}


STANDARD: Engine[State, PublicView, views.SeatView] = StandardEngine()
