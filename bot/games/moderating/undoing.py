"""Taking an override back, by the override that is its opposite."""

from dataclasses import dataclass, replace

from bot.games.errors import GameError
from bot.games.moderating.deed import Deed, Official
from bot.games.moderating.pauses import RestorePause, Resume
from bot.games.moderating.position import Rewind
from bot.games.moderating.seats import Relocate, Reseat, Unseat
from bot.games.moderating.time import Extend
from bot.games.sitting import Sitting
from bot.store import audit, lineage
from bot.store.audit import Act, Record

FINAL = (Act.LOOK, Act.PROBE, Act.DISPUTE)
_SEARCHED = 100


@dataclass(frozen=True)
class TakeBack(Deed):
    """By default the last that can be. If it changed the war, all orders since are taken back with it."""

    for_host, after_the_end = True, True  # as far as its opposite is
    number: int | None = None

    async def carry_out(self, sitting: Sitting, by: Official) -> Record:
        taken = await self._find(sitting)
        opposite = _opposite(sitting, taken)
        if not by.moderator and not (opposite.for_host and taken.entry.as_host):
            raise GameError("A host takes back only a host's overrides.")
        if sitting.public.result and not opposite.after_the_end:
            raise GameError("The war is over.")
        await _check_stands(sitting, taken)
        record = await opposite.carry_out(sitting, by)
        mover = sitting.game.members.get(taken.after_id or 0)
        if (left := taken.entry.left) and mover and left not in sitting.game.seats:
            await Reseat(left, mover.person).carry_out(sitting, by)
            record = replace(record, entry=replace(record.entry, returned=left))
        return replace(record, entry=replace(record.entry, undoes=taken.number))

    async def _find(self, sitting: Sitting) -> Record:
        last = self.number or await audit.last_number(sitting.db, sitting.game.id)
        found = await audit.up_to(sitting.db, sitting.game.id, last, 1 if self.number else _SEARCHED)
        for record in found:
            if record.number == self.number or (self.number is None and record.entry.act not in FINAL):
                return record
        raise GameError("The audit log has no such entry." if self.number else "There is no override to take back.")


async def _check_stands(sitting: Sitting, taken: Record) -> None:
    """Going back to before one that is gone would jump to a line of play that was given up."""
    if taken.entry.act in (Act.ALTER, Act.ORDER):
        line = await lineage.line_to(sitting.db, sitting.game.id, sitting.step)
        if all(link.number != taken.entry.step + 1 for link in line):
            raise GameError(f"Override {taken.number} has already been taken back.")


def _opposite(sitting: Sitting, taken: Record) -> Deed:
    entry = taken.entry
    match entry.act:
        case Act.ALTER | Act.ORDER | Act.DEFAULT | Act.REWIND:
            return Rewind(entry.step, anywhere=True)
        case Act.PAUSE | Act.RESUME:
            return RestorePause(entry.what) if entry.what else Resume()
        case Act.EXTEND if entry.step == sitting.step:
            return Extend(-entry.amount, entry.faction)
        case Act.EXTEND:
            raise GameError("The game has gone on since that extension.")
        case Act.MOVE if entry.channels:
            return Relocate(entry.channels[0])
        case Act.SEAT | Act.HAND_OVER | Act.UNSEAT if entry.faction:
            member = sitting.game.members.get(taken.before_id or 0)
            if member and taken.before_id != taken.after_id:
                return Reseat(entry.faction, member.person)
            return Unseat(entry.faction, for_good=member is None)
    raise GameError("What was seen or said cannot be taken back.")
