"""Plug the war into the sessions: its computer players, its battle plans and its diplomacy."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TypeAlias

from bot.computer import players
from bot.computer.players import Level
from bot.computer.war.diplomacy.answers import refusal
from bot.computer.war.diplomacy.talks import Talks
from bot.computer.war.threats.gates import gates_to_take, weak_gates
from bot.games.battles.following import FightingHalf
from bot.games.session.half import Question
from bot.games.session.session import GameSession
from bot.games.war import diplomacy
from bot.games.war.plans import WAR_TACTICS
from bot.store.log import Source
from rules import Faction, Order, PublicView, SeatView
from rules.core.board import BASE
from rules.core.foresight import Danger, Hazard
from rules.war.ending import leader
from rules.war.engine import WAR
from rules.war.overrides.kinds import Declare

Decide: TypeAlias = Callable[[Level, SeatView, int], Order]
"""A computer player, given a seat's view and a seed."""
Negotiate: TypeAlias = Callable[[Level, SeatView, int, Talks], Order | None]
"""The same, for one word in the table's talks."""

_NEAR_VICTORY = 5  # the points that one good Move can gain


@dataclass(frozen=True)
class WarHalf(FightingHalf):
    """The war's adapter. `Half` documents each method."""

    decide: Decide = players.decide
    negotiate: Negotiate = players.negotiate

    engine = WAR
    tactics = WAR_TACTICS
    invites_negotiation = staticmethod(diplomacy.invites_negotiation)
    note_negotiation = staticmethod(diplomacy.note_negotiation)
    withdraw_consent = staticmethod(diplomacy.withdraw_consent)
    is_announced = staticmethod(diplomacy.is_announced)
    subjects_asked = staticmethod(diplomacy.subjects_asked)
    subjects_open = staticmethod(diplomacy.subjects_open)

    def ask_computer(self, level: str, view: SeatView, seed: int) -> Question:
        return Question(partial(self.decide, Level(level), view, seed), partial(players.harmless, view, seed))

    def negotiations(self, session: GameSession) -> list[Question]:
        questions, talks = [], diplomacy.talks_of(session)
        for faction in diplomacy.negotiators(session):
            view, level = session.view(faction), Level(session.data.seats[faction].level)
            think = partial(self.negotiate, level, view, session.new_seed(), talks)
            questions.append(Question(think, partial(refusal, view)))
        return questions

    def hazards(self, before: PublicView, after: PublicView, faction: Faction, orders: Sequence[Order]) -> list[Hazard]:
        """Add what could decide the war: the gates that the turn would leave weak, and what it might overlook.

        A gate that an enemy stands on is the greater hazard.
        """
        weak = [
            Hazard(Danger.GATE, threat.gate, threat.enemy, 1 + (threat.gate in after.armies[threat.enemy].ground))
            for threat in weak_gates(after, faction)
        ]
        openings = [Hazard(Danger.OPENING, gate, enemy) for gate, enemy in gates_to_take(before, faction)]
        leaders = [
            Hazard(Danger.VICTORY, BASE[enemy], enemy, points)
            for enemy in before.enemies(faction)
            if (points := before.points(enemy)) >= before.target - _NEAR_VICTORY
        ]
        return super().hazards(before, after, faction, orders) + weak + openings + leaders

    def has_offer(self, public: PublicView, faction: Faction) -> bool:
        return any(offer.to is faction for offer in public.offers)

    async def play_automatic(self, session: GameSession) -> bool:
        return (
            await super().play_automatic(session)
            or await diplomacy.answer_for_absent(session)
            or await _end_without_people(session)
        )


async def _end_without_people(session: GameSession) -> bool:
    """Let the computer that leads on points win once the last person's faction is out, since nobody can come back."""
    status, seats = session.status, session.data.seats
    if not session.steps or status.over or not all(seats[one].computer for one in status.in_play):
        return False
    await session.overrule(Declare(leader(session.public)), Source.COMPUTER)
    return True
