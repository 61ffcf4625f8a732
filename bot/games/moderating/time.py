"""The overrides of a deadline: more time, and none."""

from dataclasses import dataclass

from bot.games.clock.pace import MINUTE, duration
from bot.games.errors import GameError
from bot.games.moderating.deed import Moderator, ModeratorAction, check_in_war
from bot.games.session.deadlines import schedule_of
from bot.games.session.session import GameSession
from bot.games.session.state import Budget, account_of
from bot.store.audit import Act, Entry, Record
from rules import Faction, pending
from rules.war.events import Change


@dataclass(frozen=True)
class Extend(ModeratorAction):
    """More time for one seat that must decide, or for all. Less, if it takes an extension back."""

    for_host = True
    seconds: int
    faction: Faction | None = None

    async def carry_out(self, session: GameSession, by: Moderator) -> Record:
        if (pace := session.books.pace) is None:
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
class ForceDefault(ModeratorAction):
    """As if its time had run out: the computer decides the rest of this turn or battle. It counts as no miss."""

    faction: Faction | None = None

    async def carry_out(self, session: GameSession, by: Moderator) -> Record:
        awaited = _awaited(session, self.faction)
        for faction in awaited:
            budget = _budget(session, faction)
            budget.missed = budget.forced = True
            session.books.seats[faction].decision = 0
        made = tuple(Change(faction, "decision", "the player's", "the computer's") for faction in awaited)
        return Record(
            Entry(Act.DEFAULT, faction=self.faction or (awaited[0] if len(awaited) == 1 else None), changes=made)
        )


def _awaited(session: GameSession, named: Faction | None) -> list[Faction]:
    if named:
        check_in_war(session, named)
    found = [one for one in pending(session.public) if named in (None, one) and not session.is_minded(one)]
    if not found:
        raise GameError(f"The game is not waiting for {f'the player of {named.label}' if named else 'a person'}.")
    return found


def _budget(session: GameSession, faction: Faction) -> Budget:
    fresh = Budget(left=session.books.pace or 0, schedule=schedule_of(session, faction))
    return session.books.seats[faction].budgets.setdefault(account_of(pending(session.public)[faction]), fresh)
