"""One war of a series, played to its end and recorded."""

import logging
from collections.abc import Mapping
from dataclasses import dataclass, field
from random import Random
from time import process_time

from bot.cli.simulate.forecasts import Forecaster
from bot.computer.players import Level, PlayerError, decide, harmless
from rules import Faction, HouseRules, PublicView, apply, begin, pending, seat_view, write_order
from rules.files.model import WarFile
from rules.war.quick_start import Deal, quick_start

log = logging.getLogger(__name__)

LAST_ROUND = 40
"""A war with no round limit is left unfinished after this round."""


@dataclass(frozen=True)
class Series:
    """What the wars of one run have in common."""

    players: tuple[Level, ...]
    factions: tuple[Faction, ...] = tuple(Faction)  # to draw from
    house_rules: HouseRules = field(default_factory=HouseRules)
    deal: Deal = Deal.EVEN
    seed: int = 0
    odds: bool = False


@dataclass(frozen=True)
class Record:
    """A war that has been played. Its file replays it."""

    number: int
    file: WarFile
    seats: Mapping[Faction, Level]  # in turn order
    last: PublicView
    seconds: Mapping[Level, list[float]]  # of CPU time, for each decision
    forecaster: Forecaster

    @property
    def winner(self) -> Faction | None:
        return self.last.result.winner if self.last.result else None


def play(series: Series, number: int) -> Record:
    """Each war has a deal of its own, and from one to the next every player moves one place on in turn order."""
    random, size = Random(f"simulate {series.seed} {number}"), len(series.players)
    file = quick_start(random.sample(series.factions, size), series.house_rules, random.getrandbits(63), series.deal)
    file = file.model_copy(update={"seed": random.getrandbits(63)})
    state, lines, forecaster = begin(file).state, [], Forecaster()
    seats = {faction: series.players[(place - number) % size] for place, faction in enumerate(state.public.turn_order)}
    seconds: dict[Level, list[float]] = {level: [] for level in series.players}
    while (waiting := pending(state.public)) and state.public.round <= (series.house_rules.round_limit or LAST_ROUND):
        faction = next(iter(waiting))
        view, seed, start = seat_view(state, faction), random.getrandbits(63), process_time()
        try:
            order = decide(seats[faction], view, seed)
        except PlayerError as error:
            log.error("War %s of seed %s: %s", number + 1, series.seed, error)
            order = harmless(view, seed)
        seconds[seats[faction]].append(process_time() - start)
        outcome = apply(state, order)
        if series.odds:
            forecaster.watch(view, order, outcome.events)
        state = outcome.state
        lines.append(f"{faction}: {write_order(order)}")
    return Record(number, file.model_copy(update={"orders": tuple(lines)}), seats, state.public, seconds, forecaster)
