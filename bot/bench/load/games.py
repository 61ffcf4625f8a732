"""Create thousands of open games, each with its history and the orders that its players will give next."""

from collections import deque
from dataclasses import dataclass
from random import Random

from bot.bench.offline import OfflineGames, place_of, player
from bot.games.lobby.setup import Setup
from bot.store.games import Place
from rules import Faction, Order, State, apply
from rules.war import events
from rules.war.random_play import random_order
from rules.war.state import Phase

FIRST_NUMBER = 1000  # lower places are left to others
_SIZES = (2, 2, 3, 3, 4, 4, 5, 5, 6, 7)
_POSITIONS = 80  # of each war
_ORDERS_AHEAD = 10
_TRIES = 10
_ZONES = ("Europe/Berlin", "America/New_York", "Asia/Tokyo", "America/Los_Angeles")


@dataclass(frozen=True)
class Move:
    """An order that is legal when its time comes."""

    order: Order
    ends_turn: bool


@dataclass(frozen=True)
class ScriptedGame:
    """An open game, and the orders that its players will give next."""

    place: Place
    moves: deque[Move]


async def create_games(offline: OfflineGames, games: int, random: Random) -> list[ScriptedGame]:
    """Play a few random wars, and copy them after each order. Half of the players keep quiet hours."""
    sizes = _SIZES[: max(1, games // _POSITIONS)]
    scripted: list[ScriptedGame] = []
    for war, size in enumerate(sizes):
        first, last = (FIRST_NUMBER + games * part // len(sizes) for part in (war, war + 1))
        places = [place_of(number) for number in range(first, last)]
        original, orders = await _lasting_war(offline, war, size, min(_POSITIONS, len(places)) + _ORDERS_AHEAD, random)
        scripted += await _from_one_war(offline, original, orders, places)
    return scripted


def lasting_order(state: State, random: Random) -> Order:
    """Draw a random order, if possible one after which nobody has left the war."""
    for _ in range(20):
        order = random_order(state, random)
        after = apply(state, order).state.public
        if after.result is None and after.survivors() == state.public.survivors():
            break
    return order


async def _lasting_war(
    offline: OfflineGames, war: int, size: int, length: int, random: Random
) -> tuple[Place, list[Order]]:
    """Begin a war, and find `length` orders that do not end it, by playing them on a copy."""
    for attempt in range(war * _TRIES, (war + 1) * _TRIES):
        original, trial = (place_of(FIRST_NUMBER - 2 * attempt - which) for which in (1, 2))
        await _begin(offline, original, size, random)
        await offline.deliver(original)
        await offline.copy([(original, trial)])
        orders = list[Order]()
        while (state := await offline.state(trial)).public.result is None and len(orders) < length:
            orders.append(lasting_order(state, random))
            await offline.play(trial, orders[-1])
        await offline.deliver(trial)
        if state.public.result is None:
            return original, orders
    raise RuntimeError(f"No random war lasted for {length} orders.")


async def _begin(offline: OfflineGames, place: Place, size: int, random: Random) -> None:
    factions = random.sample(list(Faction), size)
    for faction in factions[::2]:
        await offline.services.people.change(player(place, faction), zone=random.choice(_ZONES), quiet_hours=8)
    await offline.begin(place, factions, Setup())
    while (state := await offline.state(place)).public.phase is not Phase.WAR:
        await offline.play(place, random_order(state, random))


async def _from_one_war(
    offline: OfflineGames, original: Place, orders: list[Order], places: list[Place]
) -> list[ScriptedGame]:
    moves, starts, left = list[Move](), dict[Place, int](), list(places)
    positions = len(orders) - _ORDERS_AHEAD
    for position, order in enumerate(orders):
        if batch := [left.pop() for _ in range(len(left) // max(1, positions - position))]:
            await offline.copy([(original, place) for place in batch])
            starts |= dict.fromkeys(batch, len(moves))
        receipt = await offline.play(original, order)
        moves.append(Move(order, any(isinstance(event, events.TurnBegan) for event in receipt.events)))
    await offline.deliver(original)
    return [ScriptedGame(place, deque(moves[start : start + _ORDERS_AHEAD])) for place, start in starts.items()]
