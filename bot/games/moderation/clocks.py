"""The overrides of time: pause, resume, extend a deadline or end it, and change the pace."""

from dataclasses import dataclass

from bot.games.clock.budgets import Budget
from bot.games.clock.pace import MINUTE, duration, pace_name
from bot.games.errors import GameError
from bot.games.moderation.action import Moderator, ModeratorAction, check_in_play
from bot.games.play.complaints import clock_state, close_dispute, pause_for, whose_pause
from bot.games.session.deadlines import set_paused
from bot.games.session.pace_changes import change_pace, check_new_pace
from bot.games.session.session import GameSession
from bot.store.audit import Act, Entry, Record
from rules.core.events import Change
from rules.core.factions import Faction


@dataclass(frozen=True)
class Pause(ModeratorAction):
    """Stop every clock. Votes can end a host's pause, but not a moderator's."""

    for_host, of_a_moment = True, False

    async def carry_out(self, session: GameSession, by: Moderator) -> Record:
        data = session.data
        if data.paused and (data.paused_by == "moderator" or not by.moderator):
            raise GameError("The game is already paused.")
        return pause_for(session, "moderator" if by.moderator else "host")


@dataclass(frozen=True)
class RestorePause(ModeratorAction):
    """Bring back the pause that an override ended or replaced. `whose` is the `what` of that override's entry."""

    for_host, of_a_moment = True, False
    whose: str

    async def carry_out(self, session: GameSession, by: Moderator) -> Record:
        if session.data.paused and (whose_pause(session) == self.whose or not by.moderator):
            raise GameError("The game is already paused.")
        return pause_for(session, self.whose)


@dataclass(frozen=True)
class Resume(ModeratorAction):
    """Start the clocks. From a moderator it also rules on an open dispute, unless it only takes a pause back."""

    for_host, of_a_moment, after_the_end = True, False, True
    rules_on_dispute: bool = True

    async def carry_out(self, session: GameSession, by: Moderator) -> Record:
        rules = self.rules_on_dispute and by.moderator and bool(session.data.complaints)
        if session.status.over or not session.data.paused:
            if not rules:
                raise GameError("The game is over." if session.status.over else "The game is not paused.")
            return Record(await close_dispute(session, Entry(Act.RULING), by.id))
        if session.data.paused_by not in (None, "host") and not by.moderator:
            raise GameError("Only a moderator ends a dispute, or a moderator's pause.")
        entry = Entry(
            Act.RESUME, what=whose_pause(session), changes=(Change(None, "clock", clock_state(session), "running"),)
        )
        set_paused(session, paused=False)
        return Record(await close_dispute(session, entry, by.id) if rules else entry)


@dataclass(frozen=True)
class Extend(ModeratorAction):
    """Give more time to one seat that must decide, or to all. Negative seconds take an extension back."""

    for_host = True
    seconds: int
    faction: Faction | None = None

    async def carry_out(self, session: GameSession, by: Moderator) -> Record:
        if (pace := session.data.pace) is None:
            raise GameError("This game has no clock.")
        made = []
        for faction in _awaited(session, self.faction):
            budget = _budget(session, faction)
            before, budget.left = budget.left, max(MINUTE, budget.left + self.seconds)
            budget.missed = budget.forced = False
            budget.reminded &= budget.left <= pace // 4
            made.append(Change(faction, "time left", duration(before) or "none", duration(budget.left)))
            session.to_prompt.add(faction)
        return Record(Entry(Act.EXTEND, faction=self.faction, changes=tuple(made), amount=self.seconds))


@dataclass(frozen=True)
class SetPace(ModeratorAction):
    """Change the pace, also for the turn or battle under way. It ends an open vote on the pace."""

    of_a_moment = False
    pace: int | None

    async def carry_out(self, session: GameSession, by: Moderator) -> Record:
        check_new_pace(session, self.pace)
        old, had, minded = session.data.pace, _times_left(session), set(filter(session.is_minded, session.data.seats))
        change_pace(session, self.pace)
        made = [Change(None, "pace", pace_name(old), pace_name(self.pace))]
        made += [Change(one, "player", "the computer", "its holder") for one in session.people() if one in minded]
        made += [
            Change(one, "time left", had[one], left)
            for one, left in _times_left(session).items()
            if had.get(one, left) != left
        ]
        return Record(Entry(Act.PACE, changes=tuple(made), paces=(old, self.pace)))


def _times_left(session: GameSession) -> dict[Faction, str]:
    """Word the time that each person who must decide has left."""
    pace, words = session.data.pace, {}
    for faction, clock in session.status.clocks.items():
        if not session.computer_decides(faction):
            budget = session.data.seats[faction].budgets.get(clock)
            words[faction] = (duration(budget.left if budget else pace) or "under a minute") if pace else "no limit"
    return words


@dataclass(frozen=True)
class ForceDefault(ModeratorAction):
    """Let the computer decide the rest of this turn or battle, as if time had run out. It counts as no miss."""

    faction: Faction | None = None

    async def carry_out(self, session: GameSession, by: Moderator) -> Record:
        awaited = _awaited(session, self.faction)
        for faction in awaited:
            budget = _budget(session, faction)
            budget.missed = budget.forced = True
            session.data.seats[faction].decision = 0
        made = tuple(Change(faction, "decision", "the player's", "the computer's") for faction in awaited)
        return Record(
            Entry(Act.DEFAULT, faction=self.faction or (awaited[0] if len(awaited) == 1 else None), changes=made)
        )


def _awaited(session: GameSession, named: Faction | None) -> list[Faction]:
    if named:
        check_in_play(session, named)
    found = [one for one in session.status.clocks if named in (None, one) and not session.is_minded(one)]
    if not found:
        raise GameError(f"The game is not waiting for {f'the player of {named.label}' if named else 'a person'}.")
    return found


def _budget(session: GameSession, faction: Faction) -> Budget:
    fresh = Budget(left=session.data.pace or 0, schedule=session.schedule_of(faction))
    return session.data.seats[faction].budgets.setdefault(session.status.clocks[faction], fresh)
