"""Play one game of a series among computer players, and record it."""

import logging
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from time import process_time
from typing import Any, TypeVar, cast

from bot.bench.tricks import players as tricks
from bot.bench.tricks.players import Contestant, Trick
from bot.cli.simulate.forecasts import Forecaster
from bot.cli.simulate.halves import Halves
from bot.cli.simulate.plan_trials import PlanTrials
from bot.cli.simulate.talks import TableTalk
from bot.computer.players import AnySeatView, Player, PlayerError, before_war, decide, harmless
from bot.games.types import STANDARD_TACTICS, WAR_TACTICS
from rules import STANDARD, Faction, HouseRules, Order, PublicView, begin, begin_standard, hand_over
from rules import State as WarState
from rules.core.engine import Engine
from rules.files.quick_start import Deal, quick_start
from rules.files.standard.model import new_game
from rules.files.verdict import AnyFile
from rules.standard.orders import Fight as StandardFight
from rules.standard.state import PublicView as StandardPublicView
from rules.war.engine import WAR
from rules.war.events import TurnEnded
from rules.war.orders import Fight

log = logging.getLogger(__name__)

State = TypeVar("State")

_OPENINGS = (Fight, StandardFight)

LAST_ROUND = 40
"""A war with no round limit is left unfinished after this round."""

LAST_STANDARD_ROUND = 600
"""A first half is left unfinished after this round. Only random players come near it."""


@dataclass(frozen=True)
class Series:
    """What the games of one run have in common."""

    players: tuple[Contestant, ...]
    factions: tuple[Faction, ...] = tuple(Faction)  # to draw from
    house_rules: HouseRules = field(default_factory=HouseRules)
    deal: Deal = Deal.EVEN
    seed: int = 0
    odds: bool = False
    halves: Halves = Halves.WAR


@dataclass(frozen=True)
class GameRecord:
    """A game that has been played. Its file replays it."""

    number: int
    file: AnyFile
    seats: Mapping[Faction, Contestant]  # in the turn order with which it began
    standard: StandardPublicView | None  # the last position of each half that was played
    war: PublicView | None
    seconds: Mapping[Contestant, list[float]]  # of CPU time, for each decision
    forecaster: Forecaster
    plan_trials: PlanTrials
    war_turns: Mapping[Faction, int]  # how many each faction took


def play(series: Series, number: int, player: Player = decide) -> GameRecord:
    """Play the game with this number. It has its own set-up, and its players sit one place on from the last game's."""
    game = _Game(series, number, player)
    return game.from_deal() if series.halves is Halves.WAR else game.from_set_up()


class _Game:
    """One game while it is played: its luck, its seats, and what is recorded of it."""

    def __init__(self, series: Series, number: int, player: Player) -> None:
        self._series, self._number, self._player = series, number, player
        self._random = Random(f"simulate {series.seed} {number}")
        self._factions = self._random.sample(series.factions, len(series.players))
        self._last_war_round = series.house_rules.round_limit or LAST_ROUND
        self._seats: dict[Faction, Contestant] = {}
        self._lines: list[str] = []
        self._seconds: dict[Contestant, list[float]] = {level: [] for level in series.players}
        self._forecaster = Forecaster()
        self._plan_trials, self._trial_seeds = PlanTrials(), Random(f"trials {series.seed} {number}")
        self._war_turns: Counter[Faction] = Counter()

    def from_deal(self) -> GameRecord:
        """Play a war from a quick start."""
        file = quick_start(self._factions, self._series.house_rules, self._new_seed(), self._series.deal)
        file = file.model_copy(update={"seed": self._new_seed()})
        state = begin(file).state
        self._seat(state.public.turn_order)
        return self._record(file, None, self._play_half(WAR, state, self._last_war_round).public)

    def from_set_up(self) -> GameRecord:
        """Play a first half and, if both halves are asked for and it ends, the war that follows."""
        file = new_game(self._factions, self._new_seed(), self._series.house_rules)
        state = begin_standard(file).state
        self._seat(state.public.turn_order)
        state, war = self._play_half(STANDARD, state, LAST_STANDARD_ROUND), None
        if self._series.halves is Halves.BOTH and state.public.result:
            war = self._play_half(WAR, hand_over(state).state, self._last_war_round).public
        return self._record(file, state.public, war)

    def _new_seed(self) -> int:
        return self._random.getrandbits(63)

    def _seat(self, turn_order: Sequence[Faction]) -> None:
        players = self._series.players
        self._seats = {one: players[(place - self._number) % len(players)] for place, one in enumerate(turn_order)}

    def _play_half(self, engine: Engine[State, Any, Any], state: State, last_round: int) -> State:
        talk = TableTalk(self._seats, self._say, f"talks {self._series.seed} {self._number}")
        while (waiting := engine.pending(public := engine.public_view(state))) and public.round <= last_round:
            if isinstance(state, WarState):
                state = cast(State, talk.before_decision(state))
            view = engine.seat_view(state, next(iter(waiting)))
            war_follows = engine.name == STANDARD.name and self._series.halves is Halves.BOTH
            order = self._decide(before_war(view) if war_follows else view)
            outcome = engine.apply(state, order)
            if self._series.odds and engine.name == WAR.name:
                self._forecaster.observe(view, order, outcome.events)
            if self._series.odds and isinstance(order, _OPENINGS):
                tactics = WAR_TACTICS if engine.name == WAR.name else STANDARD_TACTICS
                self._plan_trials.observe(tactics, state, outcome.state, self._in_a_trial)
            self._war_turns.update(event.faction for event in outcome.events if isinstance(event, TurnEnded))
            self._lines.append(f"{order.faction}: {engine.write_order(order)}")
            state = outcome.state
        return state

    def _say(self, state: WarState, order: Order) -> WarState:
        self._lines.append(f"{order.faction}: {WAR.write_order(order)}")
        return WAR.apply(state, order).state

    def _ask(self, view: AnySeatView, seed: int) -> Order:
        level = self._seats[view.faction]
        return tricks.decide(level, view, seed) if isinstance(level, Trick) else self._player(level, view, seed)

    def _in_a_trial(self, view: AnySeatView) -> Order:
        """Ask the seat's player with a seed apart from the game's, which so goes as it would without `--odds`."""
        return self._ask(view, self._trial_seeds.getrandbits(63))

    def _decide(self, view: AnySeatView) -> Order:
        """Ask the seat's player, and time it. A player that fails is logged, and the game goes on."""
        level, seed, start = self._seats[view.faction], self._new_seed(), process_time()
        try:
            order = self._ask(view, seed)
        except PlayerError as error:
            log.error("Game %s of seed %s: %s", self._number + 1, self._series.seed, error)
            order = harmless(view, seed)
        self._seconds[level].append(process_time() - start)
        return order

    def _record(self, file: AnyFile, standard: StandardPublicView | None, war: PublicView | None) -> GameRecord:
        played = file.model_copy(update={"orders": tuple(self._lines)})
        return GameRecord(
            self._number,
            played,
            self._seats,
            standard,
            war,
            self._seconds,
            self._forecaster,
            self._plan_trials,
            self._war_turns,
        )
