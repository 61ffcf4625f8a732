"""A running game, open for change within one transaction."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

from bot.games.session import results as records
from bot.games.session.announcing import posts_for
from bot.games.session.forced import with_forced
from bot.games.session.state import SessionState
from bot.games.session.upkeep import keep_books
from bot.store import games, log, profiles
from bot.store.database import Connection
from bot.store.games import Game, Status
from bot.store.log import Landmark, Source, Step
from bot.store.outbox import Kind, Mention, OutboxEntry
from bot.store.profiles import Profile
from bot.store.timers import Alarm, Timers
from rules import Faction, Order, PublicView, State, apply
from rules.war.events import TurnEnded
from rules.war.overrides import Override, overrule, write_override
from rules.war.state import Battle

_LANDMARKS = {Kind.BOARD: Landmark.SHOWN, Kind.DISPATCH: Landmark.UNSHOWN}


@dataclass
class GameSession:
    """Steps are stored as they are played. `GameTransactions` stores the books, the timers and the posts at the end."""

    db: Connection
    now: int
    game: Game
    books: SessionState
    timers: Timers
    profiles: dict[int, Profile]
    step: int
    state: State
    new_seed: Callable[[], int]
    actor: Faction | None = None  # the seat whose order this sitting is for
    in_person: bool = True  # false if its plan is acting for it
    steps: list[Step] = field(default_factory=list)
    posts: list[OutboxEntry] = field(default_factory=list)
    to_prompt: set[Faction] = field(default_factory=set)  # to be asked again for a decision that is not new
    _unfinished_battle: OutboxEntry | None = None
    _fought: Battle | None = None  # the latest battle that this sitting has seen

    @property
    def public(self) -> PublicView:
        return self.state.public

    def due(self, alarm: Alarm) -> list[Faction]:
        return [seat for (seat, kind), timer in self.timers.items() if kind is alarm and timer.is_due(self.now)]

    def is_minded(self, faction: Faction) -> bool:
        return self.books.is_minded(faction, self.game)

    def people(self) -> list[Faction]:
        """The seats in the war that people are playing. Only these have a say."""
        return [faction for faction in self.public.survivors() if not self.is_minded(faction)]

    def computer_decides(self, faction: Faction) -> bool:
        """It minds the seat, or the seat has run out of time in this turn or battle."""
        budgets, battle = self.books.seats[faction].budgets, self.public.battle
        own = [budgets.get("battle")] if battle else []
        own += [] if battle and faction is battle.defender else [budgets.get("turn")]
        return self.is_minded(faction) or any(budget and budget.missed for budget in own)

    def announce(self, kind: Kind, faction: Faction | None = None, number: int = 0, *calls: Faction) -> None:
        self.posts.append(OutboxEntry(kind, self.step, tuple(map(Mention, calls)), faction, number))

    async def play(self, order: Order, source: Source, interaction_id: int | None = None) -> None:
        """Raises `OrderError` before anything is changed. An order that does nothing is not logged."""
        outcome = apply(self.state, order)
        if outcome.events:
            await self.record(Step(self.step + 1, source, order, outcome, interaction_id))

    async def record(self, first: Step) -> None:
        """Store a step with those that it forces, and note the posts that they call for."""
        steps = list(with_forced(first))
        posts = [
            self._quietly(post, steps)
            for post in posts_for(None if first.source is Source.START else self.public, steps)
        ]
        landmarks = {post.step: _LANDMARKS[post.kind] for post in posts if post.kind in _LANDMARKS}
        for step in steps:
            await log.append(self.db, self.game.id, step, landmark=landmarks.get(step.number, Landmark.NO))
            keep_books(self.books, self.public, step)
            self._fought = self.public.battle or self._fought
            self.step, self.state = step.number, step.outcome.state
        self.steps += steps
        for post in posts:
            self._owe(post)
        if self.public.result is not None:
            await self.close()
            self.posts += [OutboxEntry(Kind.TIMELAPSE, self.step)] if self.public.round > 1 else []

    async def overrule(self, override: Override, source: Source, interaction_id: int | None = None) -> Step:
        """Raises `OrderError` before anything is changed."""
        step = Step(
            self.step + 1, source, None, overrule(self.state, override), interaction_id, write_override(override)
        )
        await self.record(step)
        return step

    async def close(self) -> None:
        await games.set_status(self.db, self.game.id, Status.OVER)
        await records.keep(self.db, self.game, self.public, self.books)

    async def reload_members(self) -> None:
        self.game = await games.by_id(self.db, self.game.id) or self.game
        self.profiles = await profiles.of_users(self.db, self.game.members)

    def _quietly(self, post: OutboxEntry, steps: list[Step]) -> OutboxEntry:
        """Between two turns of the computer there is no map, as long as somebody is waiting for theirs."""
        public, told = steps[-1].outcome.state.public, [event for step in steps for event in step.outcome.events]
        ended = [event.faction for event in told if isinstance(event, TurnEnded)]
        between = ended and not public.result and self.is_minded(ended[-1]) and self.is_minded(public.turn)
        watched = steps[0].source is not Source.MODERATOR and not all(map(self.is_minded, public.survivors()))
        return replace(post, kind=Kind.DISPATCH) if post.kind is Kind.BOARD and between and watched else post

    def _owe(self, post: OutboxEntry) -> None:
        """Of several reports on one battle only the last is sent, and of one that the computer decides only its end.

        A battle between two seats that were always the computer's is told with its turn.
        """
        if post.kind is Kind.BATTLE:
            if self._unfinished_battle in self.posts:
                self.posts.remove(self._unfinished_battle)
            battle = next(step for step in self.steps if step.number == post.step).outcome.state.public.battle
            self._unfinished_battle = post if battle else None
            if battle and all(map(self.computer_decides, battle.sides)):
                return
            if self._fought and all(self.books.seats[side].computer for side in self._fought.sides):
                return
        self.posts.append(post)
