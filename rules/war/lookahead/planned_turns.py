"""The war's private copies for planning ahead, and what could spoil a planned turn."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from random import Random

from rules.core.board import BASE, Hex
from rules.core.factions import TRAPPER, Action, Faction
from rules.core.foresight import Attempt, Danger, Hazard, Suggestion, stand_in_penalties, without_guesses
from rules.core.orders import Order
from rules.core.position.limits import MAX_POWER
from rules.core.tree import Spread
from rules.war import actions, events, orders, referee, truces
from rules.war.battle.rounds import withdraw
from rules.war.decisions import MOVES, Decision, pending
from rules.war.draft import Draft
from rules.war.lookahead.imagining import imagine
from rules.war.lookahead.wording import in_words
from rules.war.movement.routes import Routes, brings_a_unit
from rules.war.placement import evenly, put
from rules.war.state import Army, Phase, PublicView, State
from rules.war.views import SeatView


class WarForesight:
    """`Foresight` documents each member."""

    attacks = (orders.Fight, orders.Engage)
    plannable = (*MOVES, *attacks, orders.Raze, orders.End, orders.Bolster, orders.Produce, orders.Gain, orders.Pass)
    implied = (orders.Fight,)
    optional = (orders.Raze, orders.Engage)
    in_words = staticmethod(in_words)

    def copy(self, view: SeatView) -> State:
        draft, battle = Draft(imagine(view, Random(0))), view.public.battle
        draft.change(battle=None, sealed=view.public.sealed if view.public.phase is Phase.MOBILIZATION else ())
        draft.change_secrets(bids={})
        if view.faction is not TRAPPER:
            draft.change_secrets(penalties=stand_in_penalties(view.public))
        if battle and battle.attacker is view.faction and not battle.in_air:
            _win(draft, battle.territory)
        return draft.outcome().state

    def next_turn(self, copy: State, faction: Faction, number: int) -> State | None:
        draft, public = Draft(copy), copy.public
        if (
            public.phase is Phase.OVER
            or not public.armies[faction].in_war
            or 0 < public.house_rules.round_limit < number
        ):
            return None
        if public.phase is Phase.WAR:
            _finish_turn(draft, faction)
        elif not _finish_mobilization(draft, faction):
            return None
        draft.change(round=number - 1)
        truces.expire(draft)
        draft.change(phase=Phase.WAR, turn=faction, round=number, move=None, sealed=(), offers=())
        return draft.outcome().state

    def attempt(self, copy: State, order: Order) -> Attempt[State]:
        outcome = referee.apply(copy, order)
        if isinstance(order, self.attacks):  # from the position before it, since an opening draws and takes cards
            draft = Draft(copy)
            draft.tell(outcome.events[0])
            draft.change_move(halted=True, engaged=draft.move.engaged or isinstance(order, orders.Engage))
            if isinstance(order, orders.Fight):
                _win(draft, order.territory)
            return Attempt(draft.outcome().state, draft.outcome().events)
        draft, traps = Draft(outcome.state), [one for one in outcome.events if isinstance(one, events.TrapSprung)]
        without_guesses(draft, outcome, order.faction, {trap.territory: trap.paid for trap in traps})
        return Attempt(draft.outcome().state, tuple(one for one in outcome.events if one not in traps))

    def battle_is_left(self, public: PublicView) -> bool:
        return bool(public.contested)

    def hazards(self, before: PublicView, after: PublicView, faction: Faction, given: Sequence[Order]) -> list[Hazard]:
        touched = sorted({place for order in given for place in _touched(order)})
        found = [
            Hazard(Danger.ENTERED, place, enemy, size)
            for enemy in before.enemies(faction)
            for place in touched
            if (size := _presence(before.armies[enemy], place))
        ]
        moved = any(isinstance(order, MOVES) for order in given)  # new divisions only make their places safer
        held = [place for place in touched if moved and after.control.get(place) is faction]
        calm = replace(after, move=None)
        for enemy in after.enemies(faction) if held else ():
            routes, army = Routes(calm, enemy), after.armies[enemy]
            reached = (place for place in held if any(brings_a_unit(army, route) for route in routes.to(place)))
            found += [Hazard(Danger.REACH, place, enemy) for place in reached]
        return found

    def suggestions(self, view: SeatView) -> Iterator[Suggestion]:
        faction, room = view.faction, MAX_POWER - view.army.power
        mostly_kept = 2 * room >= actions.bolster_gain(view.army, "power")
        yield Suggestion("Bolster", (orders.Bolster(faction, "power" if mostly_kept else "cards"),))
        spread = actions.produce_choices(view)
        assert isinstance(spread, Spread)
        if gates := [gate for gate in view.public.gates(faction) if gate in spread.territories]:
            yield Suggestion("Produce", (orders.Produce(faction, evenly(gates, spread.total)),))


def _win(draft: Draft, place: Hex) -> None:
    """Clear the defenders off a territory, at no cost to the attacker."""
    defender = draft.public.control[place]
    army = draft.army(defender)
    draft.destroy_divisions(defender, place, army.divisions.get(place, 0))
    character = BASE[defender] if army.character == place else army.character
    draft.change_army(defender, mechs=tuple(one for one in army.mechs if one != place), character=character)
    draft.change_move(arrivals=tuple(one for one in draft.move.arrivals if one.territory != place))
    draft.tell(events.BattleEnded(place, draft.public.turn))


def _finish_turn(draft: Draft, faction: Faction) -> None:
    """Win the faction's own battles or call off another's, and have all who come before the faction pass."""
    public = draft.public
    for place in public.contested:
        if public.turn is faction:
            _win(draft, place)
        else:
            withdraw(draft, public.turn, place)
    for other in (public.turn, *public.enemies(public.turn)):
        if other is public.turn and public.move is not None:
            draft.change_army(other, last_action=Action.MOVE)
        elif other is faction:
            break
        else:
            draft.change_army(other, last_action=None)


def _finish_mobilization(draft: Draft, faction: Faction) -> bool:
    """Place the faction's own sealed deployment. Returns False while it has not given one, or gates are exchanged."""
    owed = pending(draft.public)
    if faction in owed or Decision.EXCHANGE in owed.values():
        return False
    put(draft, faction, draft.secrets.deployments.get(faction, ()))
    draft.change_army(faction, deployment_pool=0)
    draft.change_secrets(deployments={})
    return True


def _touched(order: Order) -> Iterable[Hex]:
    """List the hexes that an order's ground units leave, cross or enter, and those that its airship acts on."""
    match order:
        case orders.March(origin=origin, to=to):
            return origin, to
        case orders.MoveCharacter(path=path):
            return path
        case orders.MoveMech(path=stops):
            return [stop.place for stop in stops]
        case orders.Fly(path=stops, bombard=bombard, drop=drop):
            return [stop.place for stop in stops if stop.load] + [stops[-1].place] * bool(bombard or drop)
        case orders.Produce(placement=placement):
            return [place for place, _ in placement]
    return ()


def _presence(army: Army, place: Hex) -> int:
    force = army.force(place)
    return force.divisions + force.mechs + force.character + (place in army.traps)
