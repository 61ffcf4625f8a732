"""A running game, open for change within one transaction."""

from dataclasses import dataclass, field

from bot.games.announcing import posts_for
from bot.games.books import Books
from bot.games.forced import with_forced
from bot.games.upkeep import keep_books
from bot.store import games, log
from bot.store.database import Connection
from bot.store.games import Game, Status
from bot.store.log import Source, Step
from bot.store.outbox import Call, Kind, Post
from bot.store.profiles import Profile
from bot.store.timers import Alarm, Timers
from rules import Faction, Order, PublicView, State, apply


@dataclass
class Sitting:
    """Steps are stored as they are played. `Tables` stores the books, the timers and the posts at the end."""

    db: Connection
    now: int
    game: Game
    books: Books
    timers: Timers
    profiles: dict[int, Profile]
    step: int
    state: State
    actor: Faction | None = None  # the seat whose order this sitting is for
    in_person: bool = True  # false if its plan is acting for it
    steps: list[Step] = field(default_factory=list)
    posts: list[Post] = field(default_factory=list)
    to_prompt: set[Faction] = field(default_factory=set)  # to be asked again for a decision that is not new
    _unfinished_battle: Post | None = None

    @property
    def public(self) -> PublicView:
        return self.state.public

    def due(self, alarm: Alarm) -> list[Faction]:
        return [seat for (seat, kind), timer in self.timers.items() if kind is alarm and timer.due_at <= self.now]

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
        self.posts.append(Post(kind, self.step, tuple(map(Call, calls)), faction, number))

    async def play(self, order: Order, source: Source, interaction_id: int | None = None) -> None:
        """Raises `OrderError` before anything is changed. An order that does nothing is not logged."""
        outcome = apply(self.state, order)
        if outcome.events:
            await self.record(Step(self.step + 1, source, order, outcome, interaction_id))

    async def record(self, first: Step) -> None:
        """Store a step with those that it forces, and note the posts that they call for."""
        steps = list(with_forced(first))
        posts = posts_for(None if first.source is Source.START else self.public, steps)
        landmarks = {post.step for post in posts if post.kind is Kind.BOARD}
        for step in steps:
            await log.append(self.db, self.game.id, step, landmark=step.number in landmarks)
            keep_books(self.books, self.public, step)
            self.step, self.state = step.number, step.outcome.state
        self.steps += steps
        for post in posts:
            self._owe(post)
        if self.public.result is not None:
            await games.set_status(self.db, self.game.id, Status.OVER)

    def _owe(self, post: Post) -> None:
        """Of several reports on one battle only the last is sent, and of one between computers only its end."""
        if post.kind is Kind.BATTLE:
            if self._unfinished_battle in self.posts:
                self.posts.remove(self._unfinished_battle)
            battle = next(step for step in self.steps if step.number == post.step).outcome.state.public.battle
            self._unfinished_battle = post if battle else None
            if battle and all(map(self.computer_decides, battle.sides)):
                return
        self.posts.append(post)
