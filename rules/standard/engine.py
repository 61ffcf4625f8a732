"""The first half as an `Engine`, with its stored form, its export and the meaning of each step."""

from typing import Any

from rules.core.engine import Effects, Engine, Placing, Status
from rules.core.events import Outcome, Sealed, TurnBegan
from rules.core.factions import Faction
from rules.core.names import SECRET
from rules.core.orders import Order
from rules.core.overrides.kinds import Shuffle
from rules.core.saving import StoredForm
from rules.core.tree import sole_order
from rules.standard import events, notation, orders, referee, views
from rules.standard.decisions import ASIDES, IN_COMBAT, Decision, pending
from rules.standard.events import EVENTS, PRIVATE_EVENTS
from rules.standard.lookahead import imagining
from rules.standard.lookahead.planned_turns import StandardForesight
from rules.standard.overrides import applying
from rules.standard.overrides import notation as override_notation
from rules.standard.overrides.notation import changes
from rules.standard.state import Player, PublicView, Result, State
from rules.standard.turn import halt_reveals

FORMAT = 1
STORED = StoredForm(FORMAT, State, (*EVENTS, *PRIVATE_EVENTS))


_ALWAYS = ("mat", "coins", "power", "popularity", "character", "workers")
_IF_ANY = (
    *("mechs", "abilities", "structures", "upgrades", "discounts", "recruits", "bonuses", "stars", "revealed"),
    *("factory_card", "last_column", "flags", "sprung", "auction_price"),
)


def export(public: PublicView) -> dict[str, Any]:
    """Describe the start of a turn, with hands as counts, and objectives, the offer and traps left secret."""
    table = {key: getattr(public, key) for key in ("round", "turn", "structure_bonus", "encounters")}
    table |= {"first": public.turn_order[0], "factory_offer": [SECRET] * public.offer_size}
    if_any = {key: getattr(public, key) for key in ("discards", "used_encounters", "resources")}
    if_any["house_rules"] = public.house_rules.model_dump(exclude_defaults=True)
    factions = {faction: _entry(player) for faction, player in public.factions.items()}
    return {"start": "standard", **table, **_without_empty(if_any), "factions": factions}


def _entry(player: Player) -> dict[str, Any]:
    hidden = {"cards": player.hand_size, "objectives": [SECRET] * player.objectives_held}
    if_any = {key: getattr(player, key) for key in _IF_ANY} | {"traps": dict.fromkeys(player.traps, SECRET)}
    return {key: getattr(player, key) for key in _ALWAYS} | hidden | _without_empty(if_any)


def _without_empty(table: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in table.items() if value}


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
    )


_FORCEABLE = (Decision.BID, Decision.ENCOUNTER, Decision.FACTORY_CARD)
_SECRET_ORDERS = (orders.Bid.verb, orders.PlaceTrap.verb, orders.Forgo.verb)


class StandardEngine:
    """The standard game. `Engine` documents each method."""

    name = "standard"
    prelude = "Setup"
    stored = STORED
    foresight = StandardForesight()
    blind = staticmethod(imagining.blind)
    blind_for = staticmethod(imagining.blind_for)
    public_view = staticmethod(views.public_view)
    seat_view = staticmethod(views.seat_view)
    pending = staticmethod(pending)
    choices = staticmethod(referee.choices)
    apply = staticmethod(referee.apply)
    effects = staticmethod(effects)
    read_order = staticmethod(notation.read_order)
    write_order = staticmethod(notation.write_order)
    read_override = staticmethod(override_notation.read_override)
    write_override = staticmethod(override_notation.write_override)
    overrule = staticmethod(applying.overrule)
    changes = staticmethod(changes)
    export = staticmethod(export)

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
