"""Fight each battle of a game again with every preset on either side, to compare a plan's odds with its outcomes."""

from collections.abc import Callable
from dataclasses import dataclass, field
from time import process_time
from typing import NamedTuple

from bot.cli.simulate.forecasts import Forecast
from bot.computer.players import AnySeatView
from bot.games.types import Front, Plan, Tactics
from rules import Faction, Order
from rules.core.engine import Opaque
from rules.standard.events import CombatEnded
from rules.war.events import BattleEnded


class PlanForecast(NamedTuple):
    """A forecast for one preset of one half."""

    half: str
    plan: str
    forecast: Forecast


@dataclass
class PlanTrials:
    """The forecasts of one game, and how long each comparison of all the presets took."""

    forecasts: list[PlanForecast] = field(default_factory=list)
    seconds: list[float] = field(default_factory=list)

    def observe(self, tactics: Tactics, before: Opaque, opened: Opaque, player: Callable[[AnySeatView], Order]) -> None:
        """Try the presets on copies, against the other side's own player, given the states around a battle's opening.

        The attacker is given its odds before it opens the battle, and the defender when it is first asked.
        """
        engine = tactics.engine
        if (front := tactics.battle(engine.public_view(opened))) is None or front.in_air:
            return
        asked = opened
        while front.defender not in engine.pending(engine.public_view(asked)):
            asked = engine.apply(asked, player(engine.seat_view(asked, front.attacker))).state
        for side, shown, start in ((front.attacker, before, opened), (front.defender, asked, asked)):
            for name, chance in self._stated(tactics, engine.seat_view(shown, side), front).items():
                won = _winner(tactics, start, side, tactics.presets[name], player) is side
                self.forecasts.append(PlanForecast(engine.name, name, Forecast(chance, won)))

    def _stated(self, tactics: Tactics, view: Opaque, front: Front) -> dict[str, float]:
        listed = (tactics.battle(view.public), *tactics.fronts(view.public))
        planned = [(next(one for one in listed if one and one.territory == front.territory), None)]
        start = process_time()
        (found,) = tactics.odds(view, planned, tactics.presets)()
        self.seconds.append(process_time() - start)
        return dict(found.others)


def _winner(
    tactics: Tactics, state: Opaque, side: Faction, plan: Plan, player: Callable[[AnySeatView], Order]
) -> Faction | None:
    engine = tactics.engine
    while True:
        view = engine.seat_view(state, next(iter(engine.pending(engine.public_view(state)))))
        outcome = engine.apply(state, tactics.answer(view, plan) if view.faction is side else player(view))
        for event in outcome.events:
            if isinstance(event, BattleEnded | CombatEnded):
                return event.victor if isinstance(event, BattleEnded) else event.winner
        state = outcome.state
