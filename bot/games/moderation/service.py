"""Preview an override, and make it once it is confirmed."""

import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from copy import copy
from dataclasses import dataclass, replace

from bot.games.errors import GameError
from bot.games.moderation.action import Moderator, ModeratorAction, removed_by_moderator
from bot.games.play.audit import enter, signed
from bot.games.play.undo import snapshot_after
from bot.games.session.session import GameSession
from bot.games.session.transactions import GameTransactions, check_begun
from bot.store import audit, games
from bot.store.audit import Act, Entry, Record
from bot.store.faults import DamagedError, UnavailableError
from bot.store.games import Game, Status
from rules.core.engine import Opaque
from rules.core.engine import Status as EngineStatus
from rules.core.errors import OrderError
from rules.core.factions import Faction

_MOST_PROPOSALS = 500


@dataclass(frozen=True)
class Proposal:
    """An override that has been previewed: `record` is what it would enter in the audit log."""

    token: str
    game: Game
    action: ModeratorAction
    record: Record
    engine: str  # of the half that it was made for


@dataclass(frozen=True)
class Ruling:
    """An override that has been made. `seen` is the seat's view that a look showed."""

    game: Game
    record: Record
    seen: Opaque | None
    disputed: bool = False  # a dispute is still open


class _TrialOverError(Exception):
    """Rolls a preview's transaction back."""


class ModerationService:
    """Preview and make overrides. Each method raises `GameError` or `OrderError` if it cannot be done.

    Proposals are kept in memory only.
    """

    def __init__(self, transactions: GameTransactions) -> None:
        self._transactions = transactions
        self._proposals: dict[str, Proposal] = {}

    async def propose(self, game: Game, by: Moderator, action: ModeratorAction, reason: str) -> Proposal:
        """Try an override on a state that holds no real secret, and store nothing."""
        with suppress(_TrialOverError):
            async with self._session(game.id, by, action) as session:
                engine = session.engine.name
                session.snapshot = replace(session.snapshot, state=action.stand_in(session))
                record = await _carry_out(session, by, action, reason)
                raise _TrialOverError
        proposal = Proposal(secrets.token_hex(8), game, action, record, engine)
        self._proposals[proposal.token] = proposal
        if len(self._proposals) > _MOST_PROPOSALS:
            del self._proposals[next(iter(self._proposals))]
        return proposal

    def drop(self, token: str, guild_id: int, user_id: int) -> Proposal:
        """Remove a proposal and return it. Only whoever was shown it can do so, and only on its game's server."""
        proposal = self._proposals.get(token)
        if proposal is None or (proposal.game.place.guild_id, proposal.record.actor_id) != (guild_id, user_id):
            raise GameError("That preview has been used, or has run out. /gm log shows what was done.")
        return self._proposals.pop(token)

    async def confirm(self, token: str, guild_id: int, by: Moderator) -> Ruling | Proposal:
        """Make a previewed override. If the game has gone on since, do nothing and return a new preview."""
        proposal = self.drop(token, guild_id, by.id)
        action, shown = proposal.action, proposal.record
        try:
            async with self._session(proposal.game.id, by, action) as session:
                if action.of_a_moment and session.engine.name != proposal.engine:
                    raise GameError("The game is in its other half now, so that preview no longer holds.")
                gone_on = await session.log.last_public_step() > shown.entry.step
                overruled = await audit.last_number(session.db, session.game.id) + 1 != shown.number
                if action.of_a_moment and (gone_on or overruled):
                    raise _TrialOverError
                ruling = await _rule(session, by, action, shown.entry.reason)
        except _TrialOverError:
            return await self.propose(proposal.game, by, action, shown.entry.reason)
        except UnavailableError:
            self._proposals[token] = proposal
            raise
        self._transactions.on_change(proposal.game.id)
        return ruling

    @asynccontextmanager
    async def _session(self, game_id: int, by: Moderator, action: ModeratorAction) -> AsyncIterator[GameSession]:
        async with self._transactions.database.transaction() as db:
            if (game := await games.by_id(db, game_id)) is None:
                raise GameError("That game is gone.")
            check_authority(game, by, for_host=action.for_host)
            check_begun(game)
            if game.status is Status.OVER and not action.after_the_end:
                raise GameError("The game is over. To change anything in it, rewind it first.")
            if (
                game.status is Status.OVER
                and not action.after_a_newer_game
                and (await games.at(db, game.place)) != game
            ):
                raise GameError("A newer game has taken this channel.")
            log = self._transactions.log(db, game_id)
            try:
                latest = await log.latest()
            except DamagedError:  # so that a moderator can mend the game
                latest = await snapshot_after(log, await log.line_to())
            async with self._transactions.within(db, game, latest) as session:
                if not by.moderator and await removed_by_moderator(session, by.id):
                    raise GameError("A moderator has taken you out of this game, so you no longer act as its host.")
                yield session


def check_authority(game: Game, by: Moderator, *, for_host: bool) -> None:
    if not by.moderator and not (for_host and game.host and game.host.id == by.id):
        who = "a moderator or this game's host" if for_host else "a moderator"
        raise GameError(f"Only {who} can do that. A player calls the moderators with /game dispute.")


async def _rule(session: GameSession, by: Moderator, action: ModeratorAction, reason: str) -> Ruling:
    before = session.status
    try:
        record = await _carry_out(session, by, action, reason)
    except OrderError:
        if (probe := action.probe(session)) is None:
            raise
        record = await signed(session, Record(probe), by.id, reason)  # the preview passed, so a secret is the cause
    await enter(session, record, _bystanders(session, before, record.entry))
    looked = record.entry.faction if record.entry.act is Act.LOOK else None
    return Ruling(session.game, record, session.view(looked) if looked else None, bool(session.data.complaints))


async def _carry_out(session: GameSession, by: Moderator, action: ModeratorAction, reason: str) -> Record:
    before = copy(session)
    done = await action.carry_out(session, by)
    return await signed(before, replace(done, entry=replace(done.entry, as_host=not by.moderator)), by.id, reason)


def _bystanders(session: GameSession, before: EngineStatus, entry: Entry) -> list[Faction]:
    """List the players whom an override touches besides the seat it names, unless another post will ping them."""
    after = session.status
    match entry.act:
        case Act.REWIND | Act.MOVE | Act.PACE:
            touched = set(before.in_play)
        case Act.ALTER | Act.ORDER | Act.DEFAULT:
            touched = {change.faction for change in entry.changes if change.faction}
            touched |= before.clocks.keys() - after.clocks.keys()
            touched |= {before.turn} - {after.turn}
        case _:
            return []
    asked = {faction for faction in after.clocks if not session.computer_decides(faction)}
    return [faction for faction in session.people() if faction in touched - asked and not after.over]
