"""Overrides, from the preview to the audit log."""

import secrets
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from copy import copy
from dataclasses import dataclass, replace

from bot.games.errors import GameError
from bot.games.moderating.affected import bystanders
from bot.games.moderating.deed import Deed, Official, removed_by_moderator
from bot.games.rewinding import state_after
from bot.games.sitting import Sitting
from bot.games.tables import Tables, check_begun
from bot.store import audit, games, lineage, log
from bot.store.audit import Act, Entry, Record
from bot.store.faults import DamagedError, UnavailableError
from bot.store.games import Game, Status
from bot.store.outbox import Call, Kind, Post
from rules import Faction, OrderError, SeatView, seat_view

_MOST_PROPOSALS = 500
_CHANGE_THE_BOARD = (Act.ALTER, Act.ORDER, Act.REWIND, Act.MOVE)


@dataclass(frozen=True)
class Proposal:
    """An override that has been previewed: `record` is what it would enter in the audit log."""

    token: str
    game: Game
    deed: Deed
    record: Record


@dataclass(frozen=True)
class Ruling:
    """An override that has been made. `seen` is what a look showed."""

    game: Game
    record: Record
    seen: SeatView | None
    disputed: bool = False  # a dispute is still open


class _TrialOverError(Exception):
    """Raised to roll a preview's transaction back."""


class Bench:
    """Each method raises `GameError` or `OrderError` if it cannot be done. Proposals are kept in memory only."""

    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        self._proposals: dict[str, Proposal] = {}

    async def propose(self, game: Game, by: Official, deed: Deed, reason: str) -> Proposal:
        """Try it on a state that holds no real secret, and store nothing."""
        with suppress(_TrialOverError):
            async with self._sit(game.id, by, deed) as sitting:
                sitting.state = deed.stand_in(sitting.public) or sitting.state
                record = await _carry_out(sitting, by, deed, reason)
                raise _TrialOverError
        proposal = Proposal(secrets.token_hex(8), game, deed, record)
        self._proposals[proposal.token] = proposal
        if len(self._proposals) > _MOST_PROPOSALS:
            del self._proposals[next(iter(self._proposals))]
        return proposal

    def drop(self, token: str, guild_id: int, user_id: int) -> Proposal:
        """Only whoever was shown it can use it, once, and on its game's server."""
        proposal = self._proposals.get(token)
        if proposal is None or (proposal.game.place.guild_id, proposal.record.actor_id) != (guild_id, user_id):
            raise GameError("That preview has been used, or has run out. /gm log shows what was done.")
        return self._proposals.pop(token)

    async def confirm(self, token: str, guild_id: int, by: Official) -> Ruling | Proposal:
        """If the game has gone on since the preview, nothing is done, and the answer is a new one."""
        proposal = self.drop(token, guild_id, by.id)
        deed, shown = proposal.deed, proposal.record
        try:
            async with self._sit(proposal.game.id, by, deed) as sitting:
                now = sitting.step, await audit.last_number(sitting.db, sitting.game.id) + 1
                if deed.of_a_moment and now != (shown.entry.step, shown.number):
                    raise _TrialOverError
                ruling = await _rule(sitting, by, deed, shown.entry.reason)
        except _TrialOverError:
            return await self.propose(proposal.game, by, deed, shown.entry.reason)
        except UnavailableError:
            self._proposals[token] = proposal
            raise
        self._tables.on_change(proposal.game.id)
        return ruling

    @asynccontextmanager
    async def _sit(self, game_id: int, by: Official, deed: Deed) -> AsyncIterator[Sitting]:
        async with self._tables.database.transaction() as db:
            if (game := await games.by_id(db, game_id)) is None:
                raise GameError("That game is gone.")
            check_authority(game, by, for_host=deed.for_host)
            check_begun(game)
            if game.status is Status.OVER and not deed.after_the_end:
                raise GameError("The war is over. To change anything in it, rewind it first.")
            if game.status is Status.OVER and not deed.after_a_newer_game and (await games.at(db, game.place)) != game:
                raise GameError("A newer game has taken this channel.")
            try:
                step, state = await log.latest(db, game_id)
            except DamagedError:  # so that a moderator can mend the game
                step = await log.last_step(db, game_id)
                state = await state_after(db, game_id, await lineage.line_to(db, game_id, step))
            async with self._tables.sit(db, game, step, state) as sitting:
                if not by.moderator and await removed_by_moderator(sitting, by.id):
                    raise GameError("A moderator has taken you out of this game, so you no longer act as its host.")
                yield sitting


def check_authority(game: Game, by: Official, *, for_host: bool) -> None:
    if not by.moderator and not (for_host and game.host and game.host.id == by.id):
        who = "a moderator or this game's host" if for_host else "a moderator"
        raise GameError(f"Only {who} can do that. A player calls the moderators with /game dispute.")


async def _rule(sitting: Sitting, by: Official, deed: Deed, reason: str) -> Ruling:
    before = sitting.public
    try:
        record = await _carry_out(sitting, by, deed, reason)
    except OrderError:
        if (faction := deed.probes()) is None:
            raise
        probe = Record(Entry(Act.PROBE, faction=faction, secret=True))  # the preview passed, so a secret is the cause
        record = await signed(sitting, probe, by.id, reason)
    await enter(sitting, record, bystanders(sitting, before, record.entry))
    looked = record.entry.faction if record.entry.act is Act.LOOK else None
    return Ruling(
        sitting.game, record, seat_view(sitting.state, looked) if looked else None, bool(sitting.books.complaints)
    )


async def _carry_out(sitting: Sitting, by: Official, deed: Deed, reason: str) -> Record:
    before = copy(sitting)
    done = await deed.carry_out(sitting, by)
    return await signed(before, replace(done, entry=replace(done.entry, as_host=not by.moderator)), by.id, reason)


async def signed(sitting: Sitting, record: Record, actor_id: int, reason: str) -> Record:
    """With who acts, why and when. A stake in the game is a seat that they hold, or own and have handed over."""
    member = sitting.game.members.get(actor_id)
    playing = sitting.game.seat_of(actor_id) or (member.owns if member else None)
    entry = replace(record.entry, reason=reason, at=sitting.now, playing=playing, step=sitting.step)
    return replace(
        record, entry=entry, actor_id=actor_id, number=await audit.last_number(sitting.db, sitting.game.id) + 1
    )


async def enter(sitting: Sitting, record: Record, also: Sequence[Faction] = ()) -> None:
    """Into the audit log, and before the posts that it caused. It has the map unless one of those does."""
    await audit.add(sitting.db, sitting.game.id, record)
    entry = record.entry
    redrawn = entry.act in _CHANGE_THE_BOARD and all(post.kind is not Kind.BOARD for post in sitting.posts)
    knocked_out = entry.act is Act.ALTER and entry.faction not in sitting.public.survivors()  # that has its own post
    named = [entry.faction] if entry.faction in sitting.game.seats and entry.faction and not knocked_out else []
    calls = tuple(Call(one) for one in dict.fromkeys((*named, *also)) if one is not entry.playing)
    sitting.posts.insert(0, Post(Kind.REDRAWN if redrawn else Kind.OVERRIDE, sitting.step, calls, number=record.number))
