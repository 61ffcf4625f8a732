"""Plug the first half into the sessions: its computer player, its plans for combat, and the handover to the war."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import TypeAlias

from bot.computer import players
from bot.computer.players import Level
from bot.games.battles.following import FightingHalf
from bot.games.session.half import Opening, Question
from bot.games.session.session import GameSession
from bot.games.standard.plans import STANDARD_TACTICS
from bot.store.games import GameKind
from bot.store.log import Step
from rules.core.orders import Order
from rules.files.standard.handover import hand_over
from rules.standard.engine import STANDARD
from rules.standard.views import SeatView
from rules.war.engine import WAR

Decide: TypeAlias = Callable[[Level, SeatView, int], Order]
"""A computer player, given a seat's view and a seed."""


@dataclass(frozen=True)
class StandardHalf(FightingHalf):
    """The first half's adapter. `Half` documents each method."""

    decide: Decide = players.decide

    engine = STANDARD
    tactics = STANDARD_TACTICS

    def ask_computer(self, level: str, view: SeatView, seed: int) -> Question:
        return Question(partial(self.decide, Level(level), view, seed), partial(players.harmless, view, seed))

    def brief_computer(self, session: GameSession, view: SeatView) -> SeatView:
        return players.before_war(view) if session.data.kind is GameKind.BOTH else view

    def is_announced(self, step: Step) -> bool:
        """Announce none: a gift is told with its turn, and what a faction forgoes is a secret."""
        return False

    def next_opening(self, session: GameSession) -> Opening | None:
        """Mobilize from the final position, unless the game is Scythe alone or was ended without a score."""
        if session.data.kind is not GameKind.BOTH or not session.status.placings:
            return None
        return Opening(WAR.name, hand_over(session.state), "")
