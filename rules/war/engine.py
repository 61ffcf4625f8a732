"""The war as an `Engine`, with its stored form, its export and the meaning of each step."""

from collections.abc import Iterable
from typing import Any

from rules.core.engine import Effects, Engine, Placing, Status
from rules.core.events import Outcome, Sealed, TurnBegan, Whisper
from rules.core.factions import Faction
from rules.core.names import LOST, SECRET
from rules.core.orders import Order, Override
from rules.core.overrides.kinds import Set, Shuffle
from rules.core.saving import StoredForm
from rules.core.tree import sole_order
from rules.war import events, notation, orders, referee, views
from rules.war.decisions import DIPLOMACY, IN_BATTLE, Decision, pending
from rules.war.events import EVENTS
from rules.war.lookahead.imagining import blind
from rules.war.lookahead.planned_turns import WarForesight
from rules.war.orders import OfferTruce, Vote
from rules.war.overrides.applying import overrule
from rules.war.overrides.kinds import KEYS
from rules.war.overrides.notation import changes, read_override, write_override
from rules.war.state import Army, Ending, Phase, PublicView, Result, State

FORMAT = 1
STORED = StoredForm(FORMAT, State, (*EVENTS, Whisper))
dump_state, load_state, dump_events, load_events = (
    STORED.dump_state,
    STORED.load_state,
    STORED.dump_events,
    STORED.load_events,
)


def load_whispers(text: str) -> tuple[Whisper, ...]:
    return STORED.load_only(Whisper, text)


_AS_THEY_ARE = (
    *("coins", "power", "upgrades", "abilities", "character", "mechs", "structures", "flags", "sprung"),
    *("divisions", "aboard", "deployment_pool", "last_action", "inherited", "casualties", "trophies"),
)


def export(public: PublicView) -> dict[str, Any]:
    """Describe the start of a turn, or mobilization, with hands as counts and the traps' penalties secret."""
    truces = [
        {"between": truce.parties, "territories": _until(truce.last_rounds.items(), until), "until": until}
        for truce in public.truces
        for until in sorted(set(truce.last_rounds.values()))
    ]
    offers = [
        {"between": (one.by, one.to), "territories": one.territories, "rounds": one.rounds, "until": one.last_round}
        for one in public.offers
    ]
    start = "deployment" if public.phase is Phase.MOBILIZATION else "war"
    table = {key: getattr(public, key) for key in ("round", "turn", "standard_winner", "discards", "votes")}
    table |= {"start": start, "first": public.turn_order[0], "truces": truces, "offers": offers}
    factions = {one: _entry(army, airships=public.house_rules.airships) for one, army in public.armies.items()}
    house_rules = public.house_rules.model_dump(exclude_defaults=True)
    return _without_empty(table | {"house_rules": house_rules, "factions": factions})


def _entry(army: Army, *, airships: bool) -> dict[str, Any]:
    entry = {key: getattr(army, key) for key in _AS_THEY_ARE}
    entry |= {"cards": army.hand_size, "traps": dict.fromkeys(army.traps, SECRET)}
    if airships and army.in_war:
        entry["airship"] = army.airship or LOST
    return (
        _without_empty(entry) | {"recruitment_pool": army.recruitment_pool} | ({} if army.in_war else {"in_war": False})
    )


def _until(last_rounds: Iterable[tuple[str, int]], until: int) -> list[str]:
    return sorted(place for place, last in last_rounds if last == until)


def _without_empty(table: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in table.items() if value}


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
        sprang_trap=any(isinstance(event, events.TrapSprung) for event in told),
    )


def _addressed(order: Order, outcome: Outcome[State]) -> tuple[Faction, ...]:
    """Find the other party to an offer, everybody else at the first vote for a stalemate, or the voters at a veto."""
    public = outcome.state.public
    if isinstance(order, Vote):
        return tuple(public.enemies(order.faction)) if public.votes == (order.faction,) and order.agree else ()
    if outcome.events and isinstance(vetoed := outcome.events[0], events.Vetoed):
        return tuple(voter for voter in vetoed.voters if voter is not order.faction)
    if isinstance(order, OfferTruce):
        return (order.other,)
    answered = (one.offer for one in outcome.events if isinstance(one, events.TruceAccepted | events.OfferClosed))
    return tuple(offer.by for offer in answered if offer.by is not order.faction)


_FORCEABLE = (Decision.EXCHANGE, Decision.DEPLOY, Decision.BID)


class WarEngine:
    """Mobilization and the war. `Engine` documents each method."""

    name = "war"
    prelude = "Mobilization"
    stored = STORED
    foresight = WarForesight()
    public_view = staticmethod(views.public_view)
    seat_view = staticmethod(views.seat_view)
    pending = staticmethod(pending)
    choices = staticmethod(referee.choices)
    apply = staticmethod(referee.apply)
    effects = staticmethod(effects)
    read_order = staticmethod(notation.read_order)
    write_order = staticmethod(notation.write_order)
    read_override = staticmethod(read_override)
    write_override = staticmethod(write_override)
    overrule = staticmethod(overrule)
    blind = staticmethod(blind)
    changes = staticmethod(changes)
    export = staticmethod(export)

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
