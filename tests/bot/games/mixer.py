"""Orders, plans, undos, seats and the clock, mixed at random, with a check of the table after each."""

import itertools
from contextlib import suppress
from random import Random

from bot.app import build_services
from bot.bench.random_play.war import random_order
from bot.chat.registry import FRONTEND
from bot.games.battles.plans import Plan, plans_of
from bot.games.errors import GameError
from bot.games.lobby.setup import Setup
from bot.games.play.orders import Ticket
from bot.games.session.state import SessionState
from bot.games.war.plans import WAR_TACTICS
from bot.store import games, timers
from bot.store.games import Person, Place
from bot.store.timers import Alarm
from rules import OrderError, choices, read_order, seat_view
from rules.core.tree import draw_order
from rules.war import orders
from rules.war.decisions import DIPLOMACY, IN_BATTLE
from tests.bot.driver import DAY, HOUR, MINUTE, START
from tests.bot.wars import FINISHED_GAME, SIEGE, SKIRMISH, THREE

HERE, GAME = Place(guild_id=1, channel_id=2), 1
WARS = (THREE, SIEGE, SKIRMISH, FINISHED_GAME, SIEGE + THREE[THREE.index("[factions.polania]") :])
PLANS = (None, *WAR_TACTICS.presets.values(), *[Plan(power=0, cards="none", reserve=0, retreat="once")] * 3)
PACES = ("daily", "live", "none")
_NOBODYS = (Alarm.MORNING, Alarm.RESUME, Alarm.PACE_VOTE)  # the timers that wait for no decision
DEEDS = {
    "order": 10, "attack": 8, "talk": 2, "plan": 3, "defend": 1, "queue": 2, "undo": 3, "consent": 4,
    "leave": 1, "sit": 2, "pause": 1, "away": 1, "sleep": 1, "wait": 10, "restart": 1, "pace": 2,
}  # fmt: skip


class Mixer:
    """Each deed is a method that takes the user who does it."""

    deeds = DEEDS

    def __init__(self, database, seed):
        self.database, self.random, self.now, self.ids = database, Random(seed), START, itertools.count(1)
        self.seeds = itertools.count(1)
        self.services = self._services()
        self.done, self.knows = [], set()  # the decisions whose seats were pinged for them, or were there to see them

    def _services(self):
        return build_services(self.database, lambda: self.now, new_seed=self.seeds.__next__)

    async def begin(self, war, pace, **choices):
        setup, lobbies = Setup.from_file(war.encode()).with_pace(pace).but(**choices), self.services.lobbies
        await lobbies.open(HERE, Person(1, "host"), "A war", setup)
        for user, faction in enumerate(setup.factions, 1):
            await lobbies.join(HERE, Person(user, "player"), faction)
        await lobbies.start(HERE, 1, manager=False)
        self.users = range(1, len(setup.factions) + 2)  # the last is an onlooker
        await self.settle()

    async def mix(self):
        (deed,), user = self.random.choices(list(self.deeds), self.deeds.values()), self.random.choice(self.users)
        self.done.append((deed, user))
        with suppress(GameError, OrderError):
            user = await getattr(self, deed)(user) or user
            if deed not in ("wait", "restart", "sleep"):
                await self.read()
                self.knows |= {
                    seat.decision for one, seat in self.books.seats.items() if one is self.game.seat_of(user)
                }
        await self.settle()

    async def read(self):
        db = self.database.reader
        self.game, latest = await games.by_id(db, GAME), await self.services.log(db, GAME).latest()
        self.state, self.engine = latest.state, latest.engine
        self.books, self.timers = (
            await SessionState.read(db, GAME),
            await timers.of_game(db, GAME),
        )

    async def settle(self):
        await self.services.timekeeper.tick()
        while letter := await self.services.outbox.next_post(GAME):
            assert any(FRONTEND.word(letter).blocks), letter.post
            self.knows |= {call.decision for call in letter.post.calls if not call.silent}
            await self.services.outbox.delivered(letter)
            await self.services.timekeeper.tick()  # a clock that had run out is released when its post arrives
        await self.read()
        self.check()
        for user in self.users:
            await self.services.queries.player_view(HERE, user)

    def check(self):
        owed, books = self.engine.pending(self.state.public), self.books
        assert all(timer.due_at > self.now for timer in self.timers.values()), (self.now, self.timers)
        assert {faction for faction, seat in books.seats.items() if seat.decision} == set(owed)
        assert {faction for faction, alarm in self.timers if alarm not in _NOBODYS} <= set(owed)
        assert any(alarm is Alarm.PACE_VOTE for _, alarm in self.timers) == bool(books.pace_voting.vote)
        for faction, decision in owed.items() if not (books.paused or books.asleep) else ():
            seat = books.seats[faction]
            assert not seat.minded, "the computer owes an order"
            if plans_of(seat, "war").plan and decision in IN_BATTLE:
                assert (faction, Alarm.PLAN) in self.timers
            else:
                assert ((faction, Alarm.DEADLINE) in self.timers) == (books.pace is not None)
                told = seat.decision in self.knows or (faction, Alarm.MORNING) in self.timers
                assert told, f"{faction} was never told to {decision}: {self.done[-3:]}"

    async def give(self, order):
        holder = self.game.seats.get(order.faction)
        await self.services.orders.submit(HERE, holder.id if holder else 0, next(self.ids), lambda _: order)
        return holder.id

    async def order(self, _):
        return await self.give(random_order(self.state, self.random))

    async def attack(self, user):
        public = self.state.public
        if public.battle or not public.round:
            return await self.order(user)
        if public.contested:
            return await self.give(read_order(public.turn, f"fight {public.contested[0]}"))
        path = self.random.choice(("E5 E4", "E4 E5"))
        size = public.armies[public.turn].force(path[:2]).divisions
        return await self.give(read_order(public.turn, f"corps {max(1, size - 1)} {path}"))

    async def talk(self, user):
        menu = choices(seat_view(self.state, self.game.seat_of(user) or self.state.public.turn))
        if kinds := [kind for kind in menu.options if kind in (*DIPLOMACY, orders.Resign)]:
            return await self.give(draw_order(menu.then(self.random.choice(kinds)), self.random))
        raise GameError("There is nothing to say.")

    async def plan(self, user):
        if battle := self.state.public.battle:
            holder = self.game.seats.get(self.random.choice(battle.sides))
            user = holder.id if holder else user
        await self.services.battle_plans.plan(HERE, user, self.random.choice(PLANS), Ticket())
        return user

    async def defend(self, user):
        await self.services.battle_plans.set_defence(HERE, user, self.random.choice(PLANS))

    async def queue(self, user):
        text = self.random.choice(("pass", "bolster power", "bolster cards"))
        await self.services.planning.replace_all(
            HERE, user, read_order(self.game.seat_of(user) or self.state.public.turn, text)
        )

    async def undo(self, user):
        await self.services.undoing.take_back(HERE, user, None, ask=True)

    async def consent(self, user):
        request = self.books.undo.id if self.books.undo else 0
        await self.services.undoing.answer(HERE, user, request, agree=self.random.random() < 0.9)

    async def leave(self, user):
        await self.services.presence.hand_over(HERE, user)

    async def sit(self, user):
        seats = (await self.services.queries.player_view(HERE, user)).open_seats
        await self.services.presence.take_seat(HERE, Person(user, "player"), self.random.choice(seats or [None]))

    async def pause(self, user):
        await self.services.presence.vote_pause(HERE, user, pause=not self.books.paused)

    async def pace(self, user):
        if vote := self.books.pace_voting.vote:
            await self.services.presence.vote_on_pace(HERE, user, vote.id, agree=self.random.random() < 0.8)
        else:
            await self.services.presence.propose_pace(HERE, user, self.random.choice((5 * MINUTE, DAY, None)))

    async def away(self, user):
        await self.services.presence.go_away(HERE, user, self.random.randrange(3))

    async def sleep(self, user):
        await self.services.people.change(user, quiet_from=self.random.randrange(24), quiet_hours=10)

    async def wait(self, _):
        self.now += self.random.choice((2 * MINUTE, 2 * MINUTE, 5 * HOUR, DAY))
        async with self.database.transaction() as db:
            await timers.mark_up(db, self.now)

    async def restart(self, _):
        misses = {faction: seat.misses for faction, seat in self.books.seats.items()}
        self.now += self.random.choice((MINUTE, 3 * DAY))
        self.services = self._services()
        await self.services.timekeeper.start()
        await self.settle()
        assert all(seat.misses <= misses[faction] for faction, seat in self.books.seats.items())
