"""Work out which earlier posts are no longer true: prompts that are over, moved deadlines, and voided posts.

Nothing is queued. Each look compares the messages with the game as it is, so a missed edit is found by the next.
"""

from contextlib import suppress
from dataclasses import replace

from bot.games.clock.holds import GRACE
from bot.games.clock.pace import MINUTE
from bot.games.outbox import PostContext
from bot.games.session.state import SessionState
from bot.games.session.transactions import GameTransactions
from bot.store import games, posted, timers
from bot.store.audit import Act
from bot.store.database import Connection
from bot.store.faults import DamagedError, UnavailableError
from bot.store.games import Game, Status
from bot.store.outbox import PERSONAL, WITH_MAP, Kind
from bot.store.posted import Posted, Prompt
from bot.store.timers import Alarm
from rules.core.factions import Faction

_VOIDABLE = (*WITH_MAP, Kind.DISPATCH, Kind.BATTLE, Kind.DIPLOMACY, Kind.TIMELAPSE, Kind.KNOCKED_OUT, Kind.REINSTATED)
_VOIDABLE_ACTS = (Act.ALTER, Act.ORDER, Act.REWIND)
_SUBJECTS = {
    Kind.UNDO_ASKED: "undo",
    Kind.PAUSE_VOTE: "pause vote",
    Kind.PAUSED: "paused",
    Kind.RESUME_VOTE: "paused",
    Kind.ASLEEP: "asleep",
}
_SEAT_OFFERS = (Kind.MINDED, Kind.HANDED_OVER, Kind.VACATED)


class Amendments:
    """Records what the channel shows, and finds the edits that would make it true."""

    def __init__(self, transactions: GameTransactions) -> None:
        self._transactions, self._database = transactions, transactions.database

    async def note(self, context: PostContext, message_id: int, text: str, *, has_buttons: bool) -> None:
        """Remember a message that was sent or rewritten. If that cannot be stored, it is never edited."""
        post = context.post
        deadlines = {mention.faction: mention.deadline for mention in post.calls if mention.deadline}
        prompt = (
            Prompt(subjects, deadlines)
            if has_buttons and (subjects := _subjects_of(self._transactions, context))
            else None
        )
        step = _voided_with(context)
        if prompt or step is not None:
            with suppress(UnavailableError):
                async with self._database.transaction() as db:
                    if game := await games.by_id(db, context.game.id):
                        erased = context.game.members.keys() - game.members.keys()  # while the post was under way
                        kept, channel_id = None if erased else text, context.game.place.channel_id
                        await posted.add(db, game.id, Posted(channel_id, message_id, kept, step, prompt))

    async def due(self, game_id: int) -> list[Posted]:
        """List each message that needs an edit, as it should be, oldest first. A newer prompt replaces an older one."""
        async with self._database.reading() as db:
            messages = await posted.to_check(db, game_id)
            if not messages or (game := await games.by_id(db, game_id)) is None:
                return []
            data = await SessionState.read(db, game_id)
            asked = {subject for message, _ in messages if message.prompt for subject in message.prompt.subjects}
            unanswered = await _open_subjects(self._transactions, db, game, data, asked)
            due = await timers.of_game(db, game_id)
        deadlines = {seat: timer.due_at for (seat, alarm), timer in due.items() if alarm is Alarm.DEADLINE}
        found = []
        for message, voided in messages:
            prompt = None
            if message.prompt and not voided and (live := unanswered.intersection(message.prompt.subjects)):
                unanswered -= live
                prompt = _without_answered(message.prompt, live)
                prompt = replace(
                    prompt, deadlines={} if data.paused else _moved(prompt, live, deadlines, data.pace or 0)
                )
            if (wanted := replace(message, prompt=prompt, voided=voided)) != message:
                found.append(wanted)
        return found[::-1]

    async def made(self, game_id: int, message: Posted) -> None:
        async with self._database.transaction() as db:
            await posted.update(db, game_id, message)
            if (game := await games.by_id(db, game_id)) and not game.is_open:
                await posted.forget_texts(db, game_id)

    async def failed(self, game_id: int, message: Posted) -> None:
        """Note that an edit is still owed, so that a restart does not forget it."""
        async with self._database.transaction() as db:
            await posted.note_failed_edit(db, game_id, message.message_id)

    async def give_up(self, game_id: int, message: Posted) -> None:
        """Forget a message that is gone or out of reach."""
        async with self._database.transaction() as db:
            await posted.remove(db, game_id, message.message_id)

    async def left_undone(self) -> list[int]:
        """List the games in which an edit failed, and the closed ones that still show a prompt."""
        return await posted.games_owed_edits(self._database.reader)


def _voided_with(context: PostContext) -> int | None:
    """Find the step whose undoing makes the post untrue. What no undo reverses, such as a change of seats, has none."""
    post = context.post
    if post.step is None:
        return None
    if context.record:
        act = context.record.entry.act
        if act is Act.DEFAULT:
            return post.step + 1  # the computer's order
        return post.step if act in _VOIDABLE_ACTS else None
    if post.kind is Kind.OPENING:
        return post.step or None  # a rewind can go back past the opening of a second half, but not the game's
    if post.kind is Kind.MISSED:
        return post.step + 1
    return post.step if post.kind in _VOIDABLE else None


def _subjects_of(transactions: GameTransactions, context: PostContext) -> tuple[str, ...]:
    """Name what the post's buttons answer. Buttons that only show something have no subject, and stay."""
    post = context.post
    topics = ("decision", "battle") if post.kind is Kind.BATTLE else ("decision",)  # so that no ping replaces it
    if deciding := tuple(f"{topic} {one.faction}" for one in post.calls if one.decision for topic in topics):
        return deciding
    if post.kind in PERSONAL or (post.kind is Kind.LOBBY and post.calls):
        return (f"lobby {post.kind}",)
    if context.record and context.record.entry.act is Act.DISPUTE:
        return (f"complaint {context.record.number}",)
    if post.kind is Kind.DIPLOMACY and context.public:
        return transactions.halves[context.engine].subjects_asked(context.steps.get(post.step or 0, ()))
    if post.kind is Kind.PACE_VOTE:
        return (f"pace vote {post.request}",)
    if post.kind in _SEAT_OFFERS:
        return (f"seat {post.faction}",)
    return (_SUBJECTS[post.kind],) if post.kind in _SUBJECTS else ()


async def _open_subjects(
    transactions: GameTransactions, db: Connection, game: Game, data: SessionState, asked: set[str]
) -> set[str]:
    """Find those of the asked subjects that can still be answered. The position is loaded only if one needs it."""
    complaints = {f"complaint {number}" for number in data.complaints}
    if game.status is not Status.RUNNING:
        return asked if game.status is Status.LOBBY else complaints
    holds = {
        "undo": data.undo is not None,
        "pause vote": not data.paused and bool(data.pause_votes),
        "paused": data.paused,
        "asleep": data.asleep,
        **{f"decision {faction}": bool(seat.decision) for faction, seat in data.seats.items()},
        **{f"battle {faction}": bool(seat.decision) for faction, seat in data.seats.items()},
        **({f"pace vote {vote.id}": True} if (vote := data.pace_voting.vote) else {}),
        **dict.fromkeys(complaints, True),
    }
    found = {subject for subject in asked if holds.get(subject)}
    if asked - holds.keys():
        with suppress(DamagedError):
            latest = await transactions.log(db, game.id).latest()
            found |= {f"seat {faction}" for faction in latest.status.in_play if data.is_minded(faction, game)}
            found |= transactions.halves[latest.engine.name].subjects_open(latest.public)
    return found


def _without_answered(prompt: Prompt, live: set[str]) -> Prompt:
    """Take the sides that have answered out of a battle's prompt."""
    done = [faction for faction in prompt.fighters if f"battle {faction}" not in live]
    return Prompt(
        tuple(subject for subject in prompt.subjects if subject.rpartition(" ")[2] not in done),
        {faction: due for faction, due in prompt.deadlines.items() if faction not in done},
    )


def _moved(prompt: Prompt, live: set[str], deadlines: dict[Faction, int], pace: int) -> dict[Faction, int]:
    """Bring the deadlines of the seats that the prompt still asks up to date."""
    worth_an_edit = min(MINUTE, max(GRACE, pace // 30))
    now = {seat: due for seat, due in deadlines.items() if f"decision {seat}" in live or seat in prompt.fighters}
    return {
        seat: now[seat] if abs(now.get(seat, shown) - shown) >= worth_an_edit else shown
        for seat, shown in prompt.deadlines.items()
    }
