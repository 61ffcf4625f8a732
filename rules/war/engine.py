"""The war as an `Engine`."""

from dataclasses import replace

from rules.core.engine import Engine, Placing, Status
from rules.core.factions import Faction
from rules.core.orders import Order, Override
from rules.core.tree import sole_order
from rules.war import effects, export, notation, orders, overrides, referee, views
from rules.war.decisions import IN_BATTLE, Decision, pending
from rules.war.next_turn import next_turn_of
from rules.war.overrides.armies import KEYS
from rules.war.overrides.blind import blind
from rules.war.overrides.changes import changes
from rules.war.overrides.kinds import Set, Shuffle
from rules.war.saving import STORED
from rules.war.state import Ending, PublicView, Result, State

_FORCEABLE = (Decision.EXCHANGE, Decision.DEPLOY, Decision.BID)


class WarEngine:
    """Mobilization and the war. `Engine` documents each method."""

    name = "war"
    prelude = "Mobilization"
    stored = STORED
    public_view = staticmethod(views.public_view)
    seat_view = staticmethod(views.seat_view)
    pending = staticmethod(pending)
    choices = staticmethod(referee.choices)
    apply = staticmethod(referee.apply)
    effects = staticmethod(effects.effects)
    read_order = staticmethod(notation.read_order)
    write_order = staticmethod(notation.write_order)
    read_override = staticmethod(overrides.read_override)
    write_override = staticmethod(overrides.write_override)
    overrule = staticmethod(overrides.overrule)
    blind = staticmethod(blind)
    changes = staticmethod(changes)
    export = staticmethod(export.export)

    def status(self, public: PublicView) -> Status:
        return Status(
            seats=public.turn_order,
            in_play=tuple(public.survivors()),
            turn=public.turn,
            round=public.round,
            clocks={seat: "battle" if owed in IN_BATTLE else "turn" for seat, owed in pending(public).items()},
            battle=public.battle.sides if public.battle else None,
            mid_turn=public.move is not None,
            placings=_placings(public, public.result) if public.result else None,
        )

    def forced(self, state: State) -> Order | None:
        """Find a forced exchange, deployment, bid or further battle. It never ends a turn or opens the first battle."""
        for faction, decision in pending(state.public).items():
            fighting_on = decision is Decision.MOVE and state.public.move is not None and state.public.move.halted
            if decision in _FORCEABLE or fighting_on:
                order = sole_order(referee.decision_choices(views.seat_view(state, faction)))
                if order is not None and (not fighting_on or isinstance(order, orders.Fight)):
                    return order
        return None

    def next_turn_of(self, state: State, faction: Faction) -> State | None:
        public = next_turn_of(state.public, faction)
        return replace(state, public=public) if public else None

    def cards_in(self, order: Order) -> tuple[int, ...]:
        return order.cards if isinstance(order, orders.Bid) else ()

    def blind_for(self, public: PublicView, named: Order | Override) -> State | None:
        return None

    def redact(self, notation: str) -> str:
        words = notation.split()
        if words[0] in (orders.Bid.verb, orders.Deploy.verb, Shuffle.verb):
            return words[0]
        return " ".join(words[:3]) if words[0] == Set.verb and KEYS[words[2]].secret else notation

    def reshuffle(self, seed: int) -> Shuffle:
        return Shuffle(seed)


def _placings(public: PublicView, result: Result) -> dict[Faction, Placing]:
    """Rank the winners, then the other survivors by their points, then those who are out. A draw ignores points."""
    if result.ending is Ending.ABORTED:
        return {}
    winners = (result.winner, result.co_winner)
    by_points = result.winner is not None or result.ending is Ending.ROUND_LIMIT
    merits = {
        faction: (2, 0) if faction in winners else (1, public.points(faction) * by_points) if army.in_war else (0, 0)
        for faction, army in public.armies.items()
    }
    return {
        faction: Placing(
            rank=sum(other > merit for other in merits.values()),
            won=faction in winners,
            complete=result.complete_victory and faction is result.winner,
            trophies=public.armies[faction].trophies,
        )
        for faction, merit in merits.items()
    }


WAR: Engine[State, PublicView, views.SeatView] = WarEngine()
