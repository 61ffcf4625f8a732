"""Keep each person's place in the tutorials, and take their orders there. No game, channel or rating is touched."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from pydantic import BaseModel, ConfigDict, ValidationError

from bot.computer.players import Level
from bot.games import seeds
from bot.games.clock.pace import DAY
from bot.games.errors import StaleError
from bot.games.lobby.setup import Setup
from bot.games.play.orders import Receipt
from bot.games.queries.views import PlayerView
from bot.games.session.state import Seat
from bot.games.session.transactions import GameTransactions
from bot.games.tutorial.exercises import LEARNER, OPPONENT, Attempt, Exercise, Verdict
from bot.store import erasing, tutorials
from bot.store.database import Connection
from bot.store.games import Game, GameKind, Member, Person, Place, Status
from rules.core.engine import Opaque
from rules.core.errors import OrderError
from rules.core.orders import Order

KEPT_DAYS = 90


class Given(BaseModel):
    """What one button gave: its argument, and the learner's orders in the notation."""

    model_config = ConfigDict(frozen=True)

    button: str
    orders: tuple[str, ...]


class Progress(BaseModel):
    """A person's place in one tutorial. The field names are a stored format."""

    model_config = ConfigDict(frozen=True)

    lesson: str = ""  # none before the first and after the last
    given: tuple[Given, ...] = ()
    ticket: int = 0  # names this position on buttons
    hinted: bool = False
    solved: tuple[str, ...] = ()


@dataclass(frozen=True)
class Practice:
    """A lesson as it stands. `news` are the receipts of the last button's orders, and of all that followed them."""

    progress: Progress
    attempt: Attempt
    news: tuple[Receipt, ...] = ()

    @classmethod
    def of(cls, progress: Progress, exercise: Exercise) -> "Practice":
        """Replay the stored orders. If the exercise has changed, so that one is refused, it begins anew."""
        earlier = attempt = exercise.start
        try:
            for given in progress.given:
                orders = (attempt.engine.read_order(LEARNER, text) for text in given.orders)
                earlier, attempt = attempt, attempt.following(orders)
        except OrderError:
            return cls(progress.model_copy(update={"given": ()}), exercise.start)
        return cls(progress, attempt, attempt.receipts[len(earlier.receipts) :])


class Tutorials:
    """Reads and changes people's progress. A method that raises `GameError` or `OrderError` has changed nothing."""

    def __init__(self, transactions: GameTransactions) -> None:
        self._database, self._now = transactions.database, transactions.now

    async def progress(self, user_id: int) -> Mapping[str, Progress]:
        """Read a person's place in each tutorial that they have begun."""
        return await _read(self._database.reader, user_id)

    async def go_to(self, user_id: int, course: str, lesson: str) -> Progress:
        """Begin a lesson, anew if it is the one under way. Its hint then stays on."""

        def begin(old: Progress) -> Progress:
            hinted = old.hinted and old.lesson == lesson
            return Progress(lesson=lesson, ticket=seeds.new_id(), hinted=hinted, solved=old.solved)

        return await self._change(user_id, course, None, begin)

    async def turn_hint_on(self, user_id: int, course: str, ticket: int) -> Progress:
        return await self._change(user_id, course, ticket, lambda old: old.model_copy(update={"hinted": True}))

    async def give(
        self,
        user_id: int,
        course: str,
        practice: Practice,
        button: str,
        compose: Callable[[Opaque], Sequence[Order]],
        *,
        repeat: bool = False,
    ) -> Practice:
        """Play the orders that `compose` makes from the learner's view. A plan will `repeat` that until it has none."""
        attempt, written = practice.attempt, list[str]()
        while attempt.verdict is Verdict.OPEN and (repeat or not written) and (orders := compose(attempt.view)):
            attempt = attempt.following(orders)
            written += map(attempt.engine.write_order, orders)
        if not written:
            raise StaleError

        def add(old: Progress) -> Progress:
            given = (*practice.progress.given, Given(button=button, orders=tuple(written)))
            solved = {*old.solved, old.lesson} if attempt.verdict is Verdict.MET else old.solved
            return old.model_copy(update={"given": given, "ticket": seeds.new_id(), "solved": tuple(sorted(solved))})

        progress = await self._change(user_id, course, practice.progress.ticket, add)
        return replace(
            practice, progress=progress, attempt=attempt, news=attempt.receipts[len(practice.attempt.receipts) :]
        )

    def player_view(self, person: Person, title: str, practice: Practice) -> PlayerView:
        """Show a lesson as a solo game that is stored nowhere, so that a game's screens can be built from it."""
        attempt, member = practice.attempt, Member(person, True, LEARNER, LEARNER, True)
        setup = Setup(kind=GameKind(attempt.engine.name), solo=True, pace=None, computers={OPPONENT: Level.EASY})
        return PlayerView(
            game=Game(0, Place(0, 0), title, Status.RUNNING, setup.model_dump_json(), False, {person.id: member}),
            engine=attempt.engine.name,
            status=attempt.engine.status(attempt.public),
            public=attempt.public,
            step=0,
            now=self._now(),
            pace=None,
            deadlines={},
            minded=set(),
            away={},
            paused=False,
            pause_votes=[],
            asleep=False,
            request=None,
            open_seats=[],
            view=attempt.view,
            seat=Seat(decision=practice.progress.ticket),
            undo=None,
            solo=True,
        )

    async def forget_unused(self) -> None:
        """Delete the progress that nobody has come back to. It belongs to no server, so nothing else would."""
        moment = self._now() - KEPT_DAYS * DAY
        if await tutorials.any_unused_since(self._database.reader, moment):
            async with self._database.transaction() as db:
                await tutorials.delete_unused_since(db, moment)
                await erasing.note_residue(db)

    async def _change(
        self, user_id: int, course: str, ticket: int | None, change: Callable[[Progress], Progress]
    ) -> Progress:
        async with self._database.transaction() as db:
            old = (await _read(db, user_id)).get(course, Progress())
            if ticket not in (None, old.ticket):
                raise StaleError
            new = change(old)
            await tutorials.save(db, user_id, course, new.model_dump_json(), self._now())
        return new


async def _read(db: Connection, user_id: int) -> dict[str, Progress]:
    found = {}
    for course, stored in (await tutorials.of_user(db, user_id)).items():
        with suppress(ValidationError):  # a damaged record is as good as none
            found[course] = Progress.model_validate_json(stored)
    return found
