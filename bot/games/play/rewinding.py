"""Go back to an earlier step. The log is never cut: the old position is appended as a new step."""

from dataclasses import replace

from bot.games.errors import GameError
from bot.games.session.session import GameSession
from bot.store.faults import DamagedError
from bot.store.log import GameLog, Link, Snapshot, Source
from bot.store.outbox import Kind
from rules.core.errors import OrderError
from rules.core.overrides.notation import MODERATOR


def written(link: Link) -> str | None:
    """Write the step as a line of a file's orders. An opening has none, nor has an undo that left the deck alone."""
    return (
        f"{link.faction or MODERATOR}: {link.notation}" if link.source is not Source.START and link.notation else None
    )


async def snapshot_after(log: GameLog, line: list[Link]) -> Snapshot:
    """Load the position at the end of a line. One that was thinned out or damaged is replayed from an earlier one."""
    for index in reversed(range(len(line))):
        try:
            return _replayed(await log.snapshot(line[index].number), line[index + 1 :])
        except DamagedError:
            if line[index].source is Source.START:
                break
        except OrderError:
            break
    raise GameError("That position is no longer stored, and cannot be rebuilt. Choose the start of a turn.")


def _replayed(snapshot: Snapshot, links: list[Link]) -> Snapshot:
    engine, state = snapshot.engine, snapshot.state
    for link in links:
        if link.notation and link.faction:
            state = engine.apply(state, engine.read_order(link.faction, link.notation)).state
        elif link.notation:
            state = engine.overrule(state, engine.read_override(link.notation)).state
    return Snapshot(links[-1].number, engine, state) if links else snapshot


async def go_back(session: GameSession, target: int, source: Source, *, reshuffle: bool) -> None:
    """Restore the position after a step. `reshuffle` renews the luck and the sealed orders, so no foresight is left."""
    line = await session.log.line_to(target)
    earlier, notation = await snapshot_after(session.log, line), None
    if reshuffle and not earlier.status.over:
        engine = earlier.engine
        shuffle = engine.reshuffle(session.new_seed())
        earlier = replace(earlier, state=engine.overrule(earlier.state, shuffle).state)
        notation = engine.write_override(shuffle)
    await session.log.let_stand(line, by=session.step + 1)
    await session.restore(earlier, source, notation)


async def resume(session: GameSession, *, announced: bool = True) -> None:
    """Go on from a restored position: drop earlier holders' consent, show its battle, and play what it forces."""
    restored = session.steps[-1].follows or 0
    for faction in () if session.status.over else session.status.in_play:
        if restored <= session.data.seats[faction].held_since:
            await session.half.withdraw_consent(session, faction)
    if announced and session.status.battle:
        session.announce(Kind.BATTLE)
    if order := session.engine.forced(session.state):
        await session.play(order, Source.FORCED)
