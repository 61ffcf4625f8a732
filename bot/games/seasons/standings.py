"""Score a season's tables, and rank its players. Nothing of this is stored, so a corrected result leaves no trace."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from fractions import Fraction
from itertools import permutations
from random import Random

from bot.games.seasons.state import FINAL, SeasonState, Table
from rules.core.factions import Faction

FOR_FIRST = 12


class TieBreak(StrEnum):
    """What parts players with equal points, in the order in which they are tried."""

    WINS = "wins"
    MEETINGS = "meetings"
    OPPONENTS = "opponents"
    LOT = "lot"


@dataclass(frozen=True)
class Finish:
    """How one seat ended. The field names are a stored format."""

    player: int | None
    faction: Faction
    rank: int  # counts those who did better
    points: int
    won: bool  # first, and alone


@dataclass(frozen=True)
class Score:
    """A player's game in one round. It has no points until it has a result."""

    faction: Faction
    points: int | None


@dataclass(frozen=True)
class SeasonStanding:
    """One line of the standings."""

    player: int
    points: int
    wins: int
    scores: Mapping[int, Score]  # by round
    adjustment: int
    left: bool  # they no longer hold a place
    behind_on: TieBreak | None = None  # what put them below the line above, if that has as many points


def points_for(rank: int, level: int, seats: int) -> int:
    """Score a rank that so many share: in even steps from first to last, so that the mean is the same at any table."""
    return round(FOR_FIRST * (seats - 1 - rank - Fraction(level - 1, 2)) / (seats - 1))


def finishes(table: Table) -> tuple[Finish, ...]:
    """List a table's result from first to last, or nothing if it has none."""
    if not (ranks := table.ranks):
        return ()
    level = Counter(ranks.values())
    found = (
        Finish(seat.player, seat.faction, rank, points_for(rank, level[rank], len(ranks)), (rank, level[0]) == (0, 1))
        for seat in table.seats
        for rank in [ranks[seat.faction]]
    )
    return tuple(sorted(found, key=lambda one: one.rank))


def season_standings(state: SeasonState) -> list[SeasonStanding]:
    """Rank all who hold a place or have had a seat, the best first. The final does not count."""
    tables = [table for table in state.begun if table.round != FINAL]
    players = dict.fromkeys([*state.players, *(one for table in tables for one in table.players), *state.adjustments])
    scores: dict[int, dict[int, Score]] = {player: {} for player in players}
    points, wins = Counter(state.adjustments), Counter[int]()
    meetings: dict[int, list[tuple[int, int]]] = {player: [] for player in players}
    for table in tables:
        ended = {one.player: one for one in finishes(table) if one.player is not None}
        for seat in table.seats:
            if seat.player is not None:
                scores[seat.player][table.round] = Score(seat.faction, ended[seat.player].points if ended else None)
        for player, finish in ended.items():
            points[player] += finish.points
            wins[player] += finish.won
        for one, other in permutations(ended, 2):
            meetings[one].append((other, (ended[one].rank < ended[other].rank) - (ended[one].rank > ended[other].rank)))

    def merits(player: int) -> tuple[int, int, int, Fraction, float]:
        own, met = (points[player], wins[player]), meetings[player]
        among_equals = sum(lead for other, lead in met if (points[other], wins[other]) == own)
        strength = Fraction(sum(points[other] for other, _ in met), len(met) or 1)
        return *own, among_equals, strength, Random(f"lot {state.seed} {player}").random()

    merit = {player: merits(player) for player in players}
    lines: list[SeasonStanding] = []
    for player in sorted(players, key=merit.__getitem__, reverse=True):
        adjustment, left = state.adjustments.get(player, 0), player not in state.players
        line = SeasonStanding(player, points[player], wins[player], scores[player], adjustment, left)
        if lines and lines[-1].points == line.points:
            compared = zip(TieBreak, merit[lines[-1].player][1:], merit[player][1:], strict=True)
            line = replace(line, behind_on=next((name for name, above, own in compared if above != own), TieBreak.LOT))
        lines.append(line)
    return lines


def contenders(state: SeasonState) -> list[int]:
    """List those who hold a place, the best first."""
    return [line.player for line in season_standings(state) if not line.left]


def qualifiers(state: SeasonState) -> list[int]:
    """List those whom the standings as they are now would put in the final."""
    return contenders(state)[: state.terms.table_size]


def champion(state: SeasonState) -> int | None:
    """Find the person who did best in the final. The standings part equals, and decide if it has no result."""
    ranks = {one.player: one.rank for one in finishes(state.final)} if state.final else {}
    return min(contenders(state), key=lambda player: ranks.get(player, len(Faction)), default=None)
