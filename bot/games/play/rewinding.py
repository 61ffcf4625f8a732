"""Going back to an earlier step. The log is never cut: the old position is appended as a new step."""

from bot.games.errors import GameError
from bot.games.session import results as records
from bot.games.session.forced import forced_order
from bot.games.session.session import GameSession
from bot.store import games, log
from bot.store.database import Connection
from bot.store.faults import DamagedError
from bot.store.games import Status
from bot.store.log import Landmark, Link, Source, Step
from rules import OrderError, Outcome, State
from rules.files.verdict import play_line
from rules.war.overrides import MODERATOR, overrule, write_override
from rules.war.overrides.kinds import Shuffle


def written(link: Link) -> str | None:
    """The step as a line of a war file's orders. The start has none, nor has an undo that left the deck alone."""
    return f"{link.faction or MODERATOR}: {link.notation}" if link.number and link.notation else None


async def state_after(db: Connection, game_id: int, line: list[Link]) -> State:
    """A snapshot that was thinned out or damaged is rebuilt from the nearest one before it."""
    for index in reversed(range(len(line))):
        try:
            state = await log.snapshot(db, game_id, line[index].number)
        except DamagedError:
            continue
        try:
            for order in filter(None, map(written, line[index + 1 :])):
                state = play_line(state, order).state
        except OrderError:
            break
        return state
    raise GameError("That position is no longer stored, and cannot be rebuilt. Choose the start of a turn.")


async def go_back(session: GameSession, target: int, source: Source, *, reshuffle: bool) -> None:
    """With `reshuffle` the luck is new and sealed orders are given anew, so that nobody gains by what they saw."""
    db, game_id, number = session.db, session.game.id, session.step + 1
    line = await log.line_to(db, game_id, target)
    state, was_over, notation = await state_after(db, game_id, line), session.public.result is not None, None
    if reshuffle and state.public.result is None:
        shuffle = Shuffle(session.new_seed())
        state, notation = overrule(state, shuffle).state, write_override(shuffle)
    await log.let_stand(db, game_id, line, by=number)
    step = Step(number, source, None, Outcome(state, ()), notation=notation, follows=target)
    await log.append(db, game_id, step, landmark=Landmark.SHOWN if state.public.result else Landmark.NO)
    session.steps.append(step)
    session.step, session.state, session.books.undo = number, state, None
    session.books.step_id = session.books.new_id()
    session.books.undo_ids = dict.fromkeys(session.books.seats, session.books.step_id)
    if state.public.result:
        await session.close()
    elif was_over:
        await games.set_status(db, game_id, Status.RUNNING)
        await records.strike(db, game_id)


async def play_forced(session: GameSession) -> None:
    if order := forced_order(session.state):
        await session.play(order, Source.FORCED)
