"""Sign an override or a complaint, enter it in the audit log, and announce it."""

from collections.abc import Sequence
from dataclasses import replace

from bot.games.session.session import GameSession
from bot.store import audit
from bot.store.audit import Act, Record
from bot.store.outbox import Kind, Mention, OutboxEntry
from rules.core.factions import Faction

_CHANGE_THE_BOARD = (Act.ALTER, Act.ORDER, Act.REWIND, Act.MOVE)


async def signed(session: GameSession, record: Record, actor_id: int, reason: str) -> Record:
    """Add who acts, why and when to a record, with the seat that they hold, or own and have handed over."""
    member = session.game.members.get(actor_id)
    playing = session.game.seat_of(actor_id) or (member.owns if member else None)
    entry = replace(record.entry, reason=reason, at=session.now, playing=playing, step=session.step)
    return replace(
        record, entry=entry, actor_id=actor_id, number=await audit.last_number(session.db, session.game.id) + 1
    )


async def enter(session: GameSession, record: Record, also: Sequence[Faction] = ()) -> None:
    """Add a record to the audit log, and announce it before the posts that it caused, with a map if none has one."""
    await audit.add(session.db, session.game.id, record)
    entry = record.entry
    redrawn = entry.act in _CHANGE_THE_BOARD and all(post.kind is not Kind.BOARD for post in session.posts)
    knocked_out = entry.act is Act.ALTER and entry.faction not in session.status.in_play  # that has its own post
    named = [entry.faction] if entry.faction in session.game.seats and entry.faction and not knocked_out else []
    calls = tuple(Mention(one) for one in dict.fromkeys((*named, *also)) if one is not entry.playing)
    session.posts.insert(
        0, OutboxEntry(Kind.REDRAWN if redrawn else Kind.OVERRIDE, session.step, calls, number=record.number)
    )
