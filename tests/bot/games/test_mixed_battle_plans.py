"""Attacks, answers and standing defences, mixed at random with undos, overrides, seats and the clock."""

from contextlib import suppress

import pytest

from bot.games.battles.plans import Attack, Battles, plans_of
from bot.games.errors import GameError
from bot.games.war.plans import WAR_TACTICS
from rules import OrderError, read_order
from tests.bot.chat.battles.positions import TWO_DEFENDERS, WAR
from tests.bot.games.mixer import HERE, PACES, PLANS
from tests.bot.games.test_mixer import Meddler

pytestmark = [pytest.mark.usefixtures("inline_sql"), pytest.mark.slow]


class Planner(Meddler):
    deeds = Meddler.deeds | {"alter": 3, "attack": 0, "assault": 14, "answer": 6, "stand": 3, "keep_open": 1}

    def check(self):
        super().check()
        public = self.state.public
        for faction, seat in self.books.seats.items():
            plans = plans_of(seat, "war")
            if (plans.attack or plans.answers) and not public.result:
                assert (plans.situation.round, plans.situation.turn) == (public.round, public.turn), self.done[-3:]
                assert (faction is public.turn) == bool(plans.attack)

    def _holder(self, faction):
        if faction not in self.game.seats:
            raise GameError("Nobody holds that seat.")
        return self.game.seats[faction].id

    async def assault(self, _):
        public, rng, moved = self.state.public, self.random, False
        user, army = self._holder(public.turn), public.armies[public.turn]
        for place in rng.sample(("E4", "F6"), 2) if not (public.move or public.battle) else ():
            origin, target = (place, "E5") if army.force(place).divisions else ("E5", place)
            with suppress(OrderError):
                size = max(1, army.force(origin).divisions // 3)
                moved = await self.give(read_order(public.turn, f"corps {size} {origin} {target}"))
        attack = Attack(plan=rng.choice(PLANS), raze=rng.choice(("all", ())), end=rng.random() < 0.7)
        with suppress(*[GameError] * bool(moved)):  # whoever has moved was there, even if the attack is refused
            await self.services.battle_plans.attack(HERE, user, attack)
        return user

    async def answer(self, user):
        fronts = WAR_TACTICS.fronts(self.state.public)
        user = self._holder(self.random.choice(fronts).defender) if fronts else user
        await self.services.battle_plans.defend(HERE, user, Battles(plan=self.random.choice(PLANS[1:])))
        return user

    async def stand(self, user):
        standing = WAR_TACTICS.suggested_defence.but(always=self.random.choice((True, False, None)))
        await self.services.battle_plans.change_defence(HERE, user, lambda _: standing)

    async def keep_open(self, user):
        await self.services.battle_plans.keep_turn_open(HERE, user)


@pytest.mark.parametrize("seed", range(24))
async def test_no_plan_outlives_its_turn_or_strands_a_game(database, seed):
    planner = Planner(database, seed)
    await planner.begin((WAR, TWO_DEFENDERS)[seed % 2], PACES[seed % 3], bid_once=seed % 4 > 1)
    planner.deeds, everything = {"assault": 1}, planner.deeds
    await planner.mix()
    planner.deeds = everything
    for _ in range(60):
        await planner.mix()
