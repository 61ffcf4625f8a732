"""Take an override back, by making its opposite."""

from dataclasses import dataclass, replace

from bot.games.errors import GameError
from bot.games.moderation.action import Moderator, ModeratorAction
from bot.games.moderation.clocks import Extend, RestorePause, Resume, SetPace
from bot.games.moderation.disputes import Resolve
from bot.games.moderation.position import Rewind
from bot.games.moderation.seats import Relocate, Reseat, Unseat
from bot.games.play.complaints import reopen_dispute
from bot.games.session.session import GameSession
from bot.store import audit
from bot.store.audit import Act, Entry, Record
from rules.core.factions import Faction

FINAL = (Act.LOOK, Act.PROBE, Act.DISPUTE, Act.WITHDRAW)
_SEARCHED = 100


@dataclass(frozen=True)
class TakeBack(ModeratorAction):
    """Take back an override, by default the latest. If it changed the position, all orders since go with it."""

    for_host, after_the_end = True, True  # as far as its opposite is
    number: int | None = None

    async def carry_out(self, session: GameSession, by: Moderator) -> Record:
        taken = await self._find(session)
        opposite = _opposite(session, taken)
        if not by.moderator and not (opposite.for_host and taken.entry.as_host):
            raise GameError("A host takes back only a host's overrides.")
        if session.status.over and not opposite.after_the_end:
            raise GameError("The game is over.")
        await _check_stands(session, taken)
        record = await opposite.carry_out(session, by)
        mover = session.game.members.get(taken.after_id or 0)
        if (left := taken.entry.left) and mover and left not in session.game.seats:
            await Reseat(left, mover.person).carry_out(session, by)
            record = replace(record, entry=replace(record.entry, returned=left))
        redoes = 0 if taken.entry.redoes else taken.entry.undoes
        return replace(record, entry=replace(record.entry, undoes=taken.number, redoes=redoes))

    async def _find(self, session: GameSession) -> Record:
        last = self.number or await audit.last_number(session.db, session.game.id)
        found = await audit.up_to(session.db, session.game.id, last, 1 if self.number else _SEARCHED)
        for record in found:
            if record.number == self.number or (self.number is None and record.entry.act not in FINAL):
                return record
        raise GameError("The audit log has no such entry." if self.number else "There is no override to take back.")


@dataclass(frozen=True)
class Reopen(ModeratorAction):
    """Take back a ruling: its complaints are open again, and the pause that it ended comes back."""

    after_the_end, of_a_moment = True, False
    ruling: Record

    async def carry_out(self, session: GameSession, by: Moderator) -> Record:
        ruled = self.ruling.entry
        if set(ruled.closes) & set(session.data.complaints):
            raise GameError(f"Override {self.ruling.number} has already been taken back.")
        disputes = await audit.entries_of(session.db, session.game.id, Act.DISPUTE)
        last = [one.number for one in disputes if one.number < self.ruling.number][:1]  # 0.1.0 did not list them
        entry = Entry(Act.REOPEN, dispute=await reopen_dispute(session, ruled.closes or last))
        if ruled.what and not session.status.over and session.data.paused_by not in ("moderator", ruled.what):
            entry = replace(entry, changes=(await RestorePause(ruled.what).carry_out(session, by)).entry.changes)
        return Record(entry)


async def _check_stands(session: GameSession, taken: Record) -> None:
    """Refuse an override that no longer stands: its opposite would undo more, or revive an abandoned line of play."""
    if taken.entry.act is Act.EXTEND and taken.entry.step < await session.log.last_public_step():
        raise GameError("The game has gone on since that extension.")
    if taken.entry.act is Act.PACE and taken.entry.paces[1] != session.data.pace:
        raise GameError("The pace has been changed again since. /gm pace sets any.")
    if taken.entry.act in (Act.ALTER, Act.ORDER):
        line = await session.log.line_to(session.step)
        if all(link.number != taken.entry.step + 1 for link in line):
            raise GameError(f"Override {taken.number} has already been taken back.")


def _opposite(session: GameSession, taken: Record) -> ModeratorAction:
    entry = taken.entry
    match entry.act:
        case Act.ALTER | Act.ORDER | Act.DEFAULT | Act.REWIND:
            return Rewind(entry.step, anywhere=True)
        case Act.RULING | Act.RESUME if entry.closes or entry.what in tuple(Faction):
            return Reopen(taken)
        case Act.REOPEN:
            return Resolve()
        case Act.PAUSE | Act.RESUME:
            settled = entry.what in tuple(Faction) and not session.data.complaints  # the dispute beneath the pause
            return RestorePause(entry.what) if entry.what and not settled else Resume(rules_on_dispute=False)
        case Act.EXTEND:
            return Extend(-entry.amount, entry.faction)
        case Act.PACE:
            return SetPace(entry.paces[0])
        case Act.MOVE if entry.channels:
            return Relocate(entry.channels[0])
        case Act.SEAT | Act.HAND_OVER | Act.UNSEAT if entry.faction:
            member = session.game.members.get(taken.before_id or 0)
            if member and taken.before_id != taken.after_id:
                return Reseat(entry.faction, member.person)
            return Unseat(entry.faction, for_good=member is None)
    raise GameError("What was seen or said cannot be taken back.")
