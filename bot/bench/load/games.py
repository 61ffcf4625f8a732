"""Create thousands of open games, each with its history and the orders that its players will give next."""

from collections import deque
from dataclasses import dataclass
from random import Random
from typing import Literal, TypeAlias

from bot.bench import halves
from bot.bench.offline import OfflineGames, place_of, player
from bot.chat.registry import FRONTEND
from bot.games.lobby.setup import Setup
from bot.store.games import Place
from rules import Faction, HouseRules, Order, apply
from rules.core.events import TurnBegan
from rules.files.verdict import AnyState
from rules.standard import state as standard
from rules.standard.events import HalfEnded
from rules.war import state as war

Ending: TypeAlias = Literal["nothing", "turn", "half"]
"""What an order brings to an end."""
_Kind: TypeAlias = Literal["war", "first half", "handover"]

FIRST_NUMBER = 1000  # lower places are left to others
_SIZES = (2, 2, 3, 3, 4, 4, 5, 5, 6, 7)  # of a war and a first half in turn
_POSITIONS = 80  # of each
_GAMES_A_HANDOVER = 200
_FIRST_HALF_ROUNDS = 6  # played before the first position, so that there are mechs and something to pay with
_ORDERS_AHEAD = 10
_TRIES = 10
_ZONES = ("Europe/Berlin", "America/New_York", "Asia/Tokyo", "America/Los_Angeles")


@dataclass(frozen=True)
class Move:
    """An order that is legal when its time comes, in its half's notation."""

    order: Order
    text: str
    in_first_half: bool
    ends: Ending
    illustrated: bool  # its player's panel then has a picture


@dataclass(frozen=True)
class ScriptedGame:
    """An open game, and the orders that its players will give next."""

    place: Place
    moves: deque[Move]


async def create_games(offline: OfflineGames, games: int, random: Random) -> list[ScriptedGame]:
    """Play a few wars and as many first halves, and copy them after each order. Half of the players keep quiet hours.

    A few more copies are one order from the handover.
    """
    places, handovers = [place_of(FIRST_NUMBER + number) for number in range(games)], games // _GAMES_A_HANDOVER
    sizes = _SIZES[: max(1, games // _POSITIONS)]
    scripted: list[ScriptedGame] = []
    for number, size in enumerate(sizes):
        own = places[handovers + number :: len(sizes)]
        kind: _Kind = "first half" if number % 2 else "war"
        original, orders = await _lasting_game(offline, number, (kind, size), min(_POSITIONS, len(own)), random)
        scripted += await _from_one_game(offline, original, orders, own)
    if handovers:
        original, orders = await _lasting_game(offline, len(sizes), ("handover", 4), 1, random)
        scripted += await _from_one_game(offline, original, orders, places[:handovers])
    return scripted


def lasting_order(state: AnyState, random: Random) -> Order:
    """Draw an order: the computer's in a first half, and in a war if possible one after which nobody has left it."""
    if isinstance(state, standard.State):
        return halves.computers_order(state, random)
    for _ in range(20):
        order = halves.random_order(state, random)
        after = apply(state, order).state.public
        if after.result is None and after.survivors() == state.public.survivors():
            break
    return order


async def _lasting_game(
    offline: OfflineGames, number: int, wanted: tuple[_Kind, int], positions: int, random: Random
) -> tuple[Place, list[Order]]:
    """Begin a game of a kind and a size, and find enough orders that do not end it, by playing them on a copy."""
    length = positions + _ORDERS_AHEAD
    for attempt in range(number * _TRIES, (number + 1) * _TRIES):
        original, trial = (place_of(FIRST_NUMBER - 2 * attempt - which) for which in (1, 2))
        orders = await _begin(offline, original, *wanted, random)
        await offline.deliver(original)
        await offline.copy([(original, trial)])
        for order in orders:
            await offline.play(trial, order)
        while (state := await offline.state(trial)).public.result is None and len(orders) < length:
            if halves.is_asked_about(state, order := lasting_order(state, random)):
                break
            orders.append(order)
            await offline.play(trial, order)
        await offline.deliver(trial)
        if state.public.result is None and len(orders) == length:
            return original, orders
    raise RuntimeError(f"No random game lasted for {length} orders.")


async def _begin(offline: OfflineGames, place: Place, kind: _Kind, size: int, random: Random) -> list[Order]:
    """Play a game up to its first position. For a handover, returns the order that will place the sixth star."""
    factions = random.sample(list(Faction), size)
    for faction in factions[::2]:
        await offline.services.people.change(player(place, faction), zone=random.choice(_ZONES), quiet_hours=8)
    setup = Setup() if kind == "war" else halves.first_half(factions, HouseRules(), five_stars=kind == "handover")
    await offline.begin(place, factions, setup)
    while True:
        state = await offline.state(place)
        if isinstance(state, war.State):
            if state.public.phase is war.Phase.WAR:
                return []
            order = halves.random_order(state, random)
        elif kind == "handover":
            if halves.hands_over(state, order := halves.towards_a_sixth_star(state, random)):
                return [order]
        elif state.public.round > _FIRST_HALF_ROUNDS:
            return []
        else:
            order = halves.computers_order(state, random)
        await offline.play(place, order)


async def _from_one_game(
    offline: OfflineGames, original: Place, orders: list[Order], places: list[Place]
) -> list[ScriptedGame]:
    moves, starts, left = list[Move](), dict[Place, int](), list(places)
    positions = len(orders) - _ORDERS_AHEAD
    for position, order in enumerate(orders):
        state = await offline.state(original)
        if batch := [left.pop() for _ in range(len(left) // max(1, positions - position))]:
            await offline.copy([(original, place) for place in batch])
            starts |= dict.fromkeys(batch, len(moves))
        told = {type(event) for event in (await offline.play(original, order)).events}
        ends: Ending = "half" if HalfEnded in told else "turn" if TurnBegan in told else "nothing"
        seen = await offline.services.queries.player_view(original, player(original, order.faction))
        illustrated = FRONTEND.presenters[seen.engine].panel_picture(seen.game, seen.view) is not None
        text = halves.engine_of(state).write_order(order)
        moves.append(Move(order, text, isinstance(state, standard.State), ends, illustrated))
    await offline.deliver(original)
    return [ScriptedGame(place, deque(moves[start : start + _ORDERS_AHEAD])) for place, start in starts.items()]
