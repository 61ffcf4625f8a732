"""The simulated people. Each decides as `easy` does, and knows only what the services show their seat."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import count
from random import Random

from bot.computer import players
from bot.games.battles.codes import attack_code
from bot.games.battles.plans import Attack, Defence
from bot.games.battles.tactics import Tactics
from bot.games.queries.views import PlayerView
from bot.games.services import Services
from bot.games.session.sketching import Rehearsal, extended
from bot.store.games import Place
from rules.core.engine import Opaque
from rules.core.factions import Faction
from rules.core.orders import Order
from rules.war.orders import Engage

_INTERACTIONS = count(1)
_PRESET = "By the odds"  # it bids as `easy` does


@dataclass
class HandPlayer:
    """A person who gives every order that the game wants of them while they are there, and plans nothing."""

    services: Services
    place: Place
    user: int
    faction: Faction
    random: Random

    async def look(self) -> PlayerView:
        return await self.services.queries.player_view(self.place, self.user)

    async def answer(self) -> bool:
        """Answer the seat's pending decision, or return False if a plan is about to."""
        await self._give(self._decide(await self.services.queries.seat_view(self.place, self.user)))
        return True

    async def prepare(self) -> bool:
        """Do one thing for the time until the next visit, or return False if there is none left."""
        return False

    def _decide(self, view: Opaque) -> Order:
        return players.decide(players.Level.EASY, view, self.random.getrandbits(64))

    async def _give(self, order: Order) -> None:
        await self.services.orders.submit(self.place, self.user, next(_INTERACTIONS), lambda _: order)


@dataclass
class Planner(HandPlayer):
    """A person who fights by plans, keeps a standing defence, and leaves three turns planned, with fallbacks.

    They plan those anew whenever they find that the game has moved on.
    """

    first_orders: dict[tuple[str, int], str] = field(default_factory=dict)  # of the last plan for each half and round
    plans_made: Counter[str] = field(default_factory=Counter)  # by half
    _reviewed: int = -1  # the step at which the plans were last looked over

    async def answer(self) -> bool:
        seen = await self.look()
        tactics, battles = self._tactics(seen), self.services.battle_plans
        if seen.status.battle:
            return bool((await battles.plan(self.place, self.user, tactics.presets[_PRESET])).events)
        order = self._decide(seen.view)
        if attack := _attack_for(order, tactics):
            await battles.attack(self.place, self.user, attack)
        else:
            await self._give(order)
        return True

    async def prepare(self) -> bool:
        seen = await self.look()
        if seen.step == self._reviewed or seen.seat is None or not seen.playing:
            return False
        self._reviewed = seen.step
        if not seen.seat.plans.get(seen.engine, {}).get("always"):
            standing = Defence(rest=self._tactics(seen).presets[_PRESET], always=True)
            await self.services.battle_plans.change_defence(self.place, self.user, lambda _: standing)
            return True
        if earlier := [turn.round for turn in seen.seat.turns if not turn.begun]:
            await self.services.planning.drop(self.place, self.user, earlier[0])
        while (plans := self.services.queries.sketch(await self.look())) and plans.focus:
            await self._plan_turn(seen, plans.focus.round, plans.focus.rehearsal)
        return True

    def _tactics(self, seen: PlayerView) -> Tactics:
        return self.services.battle_plans.tactics(seen.engine)

    async def _plan_turn(self, seen: PlayerView, number: int, start: Rehearsal) -> None:
        first = self._decide(start.view)
        await self._write(self._tactics(seen), start, first)
        self.first_orders[seen.engine, number] = start.half.engine.write_order(first)
        self.plans_made[seen.engine] += 1
        if other := players.fallback(start.view, first, self.random.getrandbits(64)):
            await self.services.planning.set_fallback(self.place, self.user, number, wanted=True)
            await self._write(self._tactics(seen), start, other)

    async def _write(self, tactics: Tactics, rehearsal: Rehearsal, order: Order) -> None:
        """Play a turn on the private copy from this order on, and store it."""
        planning, orders = self.services.planning, list[Order]()
        while True:
            attack = _attack_for(order, tactics) if tactics.fronts(rehearsal.public) else None
            if attack is None:
                orders.append(order)
                rehearsal = extended(rehearsal, [order])
            if orders and (attack or rehearsal.is_complete):
                await planning.add(self.place, self.user, lambda _: orders)
                orders.clear()
            if attack:
                rehearsal = await planning.add_attack(self.place, self.user, attack_code(attack))
            if rehearsal.is_complete:
                return
            order = self._decide(rehearsal.view)


def _attack_for(order: Order, tactics: Tactics) -> Attack | None:
    """Make the attack that takes the place of an order, if that would open a battle."""
    if not isinstance(order, tactics.engine.foresight.attacks):
        return None
    enemy = order.enemy if isinstance(order, Engage) else None
    return Attack(plan=tactics.presets[_PRESET], raze="all", engage=enemy, end=True)
