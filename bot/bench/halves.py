"""Play either half at random, and set up the first halves that the benchmarks play."""

from collections.abc import Sequence
from random import Random

import tomli_w

from bot.bench.loopback.world import Message
from bot.bench.random_play import standard as standard_play
from bot.bench.random_play import war as war_play
from bot.chat.registry import FRONTEND
from bot.computer import players
from bot.games.lobby.setup import Setup
from rules import STANDARD, Faction, HouseRules, Order, OrderError
from rules.core.engine import AnyEngine
from rules.files.verdict import AnyState
from rules.standard import orders
from rules.standard import state as standard
from rules.standard.terms import Column
from rules.war.engine import WAR

_AROUND_THE_FACTORY = ("E5", "F6", "G5", "G4", "F4", "D4", "D6")  # each is a step from another, so that combats come
_FIVE_STARS = ("combat", "combat", "objective", "popularity", "mechs")


def engine_of(state: AnyState) -> AnyEngine:
    return STANDARD if isinstance(state, standard.State) else WAR


def random_order(state: AnyState, random: Random) -> Order:
    """Draw a random answer to a pending decision."""
    if isinstance(state, standard.State):
        return standard_play.random_order(state, random)
    return war_play.random_order(state, random)


def computers_order(state: AnyState, random: Random) -> Order:
    """Answer a pending decision as the easy computer would. Unlike random play, that builds, fights and wins stars."""
    engine = engine_of(state)
    view = engine.seat_view(state, next(iter(engine.pending(state.public))))
    return players.decide(players.Level.EASY, view, random.getrandbits(64))


def is_legal(state: AnyState, order: Order) -> bool:
    engine = engine_of(state)
    try:
        if type(order) not in engine.choices(engine.seat_view(state, order.faction)).options:
            return False
        engine.apply(state, order)
    except OrderError:
        return False
    return True


def hands_over(state: AnyState, order: Order) -> bool:
    """Say whether the order ends the first half."""
    return isinstance(state, standard.State) and STANDARD.apply(state, order).state.public.result is not None


def is_asked_about(state: AnyState, order: Order) -> bool:
    """Say whether the bot wants this order confirmed when it is typed, as it does if a sixth star may follow."""
    engine = engine_of(state)
    return bool(FRONTEND.presenters[engine.name].asks_first(engine.seat_view(state, order.faction), order))


def first_half(factions: Sequence[Faction], house_rules: HouseRules, *, five_stars: bool = False) -> Setup:
    """Set up both halves with the characters side by side. With `five_stars` each faction is 2 power from a sixth."""
    entries = {
        faction.value: {"character": place, "coins": 12, "power": 6}
        | ({"power": 14, "mechs": [place] * 4, "stars": _FIVE_STARS} if five_stars else {})
        for faction, place in zip(factions, _AROUND_THE_FACTORY, strict=False)
    }
    file = tomli_w.dumps({"start": "standard", "factions": entries})
    return Setup.from_file(file.encode()).but(house_rules=house_rules)


def towards_a_sixth_star(state: standard.State, random: Random) -> Order:
    """Bolster whenever that is possible, earn the coins for it, and otherwise do as little as possible."""
    faction = next(iter(STANDARD.pending(state.public)))
    wanted = (
        *(orders.Choose(faction, column) for column in (Column.BOLSTER, Column.MOVE)),
        *(orders.Bolster(faction, "power"), orders.Gain(faction)),
    )
    fallback = players.harmless(STANDARD.seat_view(state, faction), random.getrandbits(64))
    return next((order for order in wanted if is_legal(state, order)), fallback)


def confirming_button(answer: Message) -> str:
    """Find the label that confirms a typed order which the bot asks about first, as it does before a sixth star."""
    label: str = answer.body["components"][0]["components"][0]["label"]
    return label
