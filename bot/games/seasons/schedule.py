"""Draw a season's schedule: who meets whom, with which faction, and in which turn order.

It is drawn for *places*, numbered from 0, so that it still holds when a substitute takes one over.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate, combinations, permutations
from math import ceil, comb, exp, inf
from random import Random
from typing import TypeAlias

from rules.core.factions import CLOCKWISE, Faction, clockwise_from
from rules.standard.setup.dealing import can_begin

MOST_ROUNDS = len(Faction)
"""So that nobody has a faction twice."""

Lineup: TypeAlias = list[tuple[int, Faction]]
"""The places at one table with their factions, in turn order."""
_Groups: TypeAlias = list[list[list[int]]]
"""For each round, the places at each table."""

_SWAPS_A_SEAT = 250
_HOT, _COLD = 0.45, 0.12
_UNEVEN_SIZES = 16
"""How many repeated meetings are as bad as one game too many at a larger table, by the end of the search."""
_EXCHANGES = 900
_LEANING = 4  # how many repeated turns are as bad as being early by a whole game


def table_sizes(players: int, size: int) -> list[int]:
    """Divide the players among the fewest tables of at most that size, evenly. The odd one out of duels joins one."""
    tables = min(ceil(players / size), players // 2)
    smaller, larger = divmod(players, tables)
    return [smaller + 1] * larger + [smaller] * (tables - larger)


def draw_schedule(players: int, size: int, rounds: int, seed: int) -> list[list[Lineup]]:
    """Draw the tables of each round. This can take a good part of a second."""
    random = Random(f"season {seed}")
    groups = _draw_groups(players, table_sizes(players, size), rounds, random)
    seating = _Seating(players, groups)
    seating.even_out_turn_order(random)
    lineups = seating.lineups()
    return [[next(lineups) for _ in tables] for tables in groups]


def draw_final(earlier: Sequence[Sequence[tuple[Faction, bool]]], seed: int) -> Lineup:
    """Seat the finalists, given each one's earlier factions and whether they went first with each.

    As few as possible have a faction again, and one of those who have gone first least often does so now.
    """
    random, places = Random(f"final {seed}"), range(len(earlier))
    first = min(random.sample(places, len(places)), key=lambda place: sum(began for _, began in earlier[place]))
    played = [{faction for faction, _ in games} for games in earlier]
    deals = permutations(random.sample(CLOCKWISE, len(CLOCKWISE)), len(places))
    factions = min(
        (deal for deal in deals if can_begin(deal[first], len(places))),
        key=lambda deal: sum(faction in own for faction, own in zip(deal, played, strict=True)),
    )
    return [(factions.index(faction), faction) for faction in clockwise_from(factions[first]) if faction in factions]


# Choose who meets whom.


def _draw_groups(players: int, sizes: Sequence[int], rounds: int, random: Random) -> _Groups:
    """Search by simulated annealing for the fewest repeated meetings, with all as often at the larger tables."""
    meetings = _Meetings(players, _in_rotation(players, sizes, rounds))
    best, fewest = meetings.copy(), meetings.repeats
    steps = _SWAPS_A_SEAT * players * rounds * (len(sizes) > 1)
    for step in range(steps):
        if fewest == 0:
            break
        one, other = random.sample(random.choice(meetings.groups), 2)
        meetings.try_swap(one, random.randrange(len(one)), other, random.randrange(len(other)), step / steps, random)
        if meetings.repeats < fewest and meetings.uneven == 0:
            best, fewest = meetings.copy(), meetings.repeats
    return best


def _in_rotation(players: int, sizes: Sequence[int], rounds: int) -> _Groups:
    """Make groups in which the places take turns at the larger tables."""
    shift, ends = sum(size for size in sizes if size > sizes[-1]), list(accumulate(sizes))
    return [
        [
            [(number * shift + seat) % players for seat in range(end - size, end)]
            for size, end in zip(sizes, ends, strict=True)
        ]
        for number in range(rounds)
    ]


class _Meetings:
    """Groups under search. `repeats` and `uneven` are 0 when meetings and games at larger tables are spread evenly."""

    def __init__(self, players: int, groups: _Groups) -> None:
        self.groups = groups
        self._met = [[0] * players for _ in range(players)]
        self._at_larger = [0] * players
        for tables in groups:
            for table in tables:
                for one, other in permutations(table, 2):
                    self._met[one][other] += 1
                for place in table:
                    self._at_larger[place] += len(table) > len(tables[-1])
        self.repeats = _excess([self._met[one][other] for one, other in combinations(range(players), 2)])
        self.uneven = _excess(self._at_larger)

    def copy(self) -> _Groups:
        return [[list(table) for table in tables] for tables in self.groups]

    def try_swap(self, one: list[int], at: int, other: list[int], to: int, done: float, random: Random) -> None:
        """Swap two places of a round if that is no worse, or else by a chance that falls as the search is `done`."""
        leaver, comer, met = one[at], other[to], self._met
        moves = [(place, leaver, comer) for place in one if place != leaver]
        moves += [(place, comer, leaver) for place in other if place != comer]
        repeats = sum(met[place][new] - met[place][old] + 1 for place, old, new in moves)
        larger = len(one) - len(other)
        uneven = larger * (self._at_larger[comer] - self._at_larger[leaver]) + abs(larger)
        worse, heat = repeats + _UNEVEN_SIZES**done * uneven, _HOT * (_COLD / _HOT) ** done
        if worse > 0 and random.random() >= exp(-worse / heat):
            return
        for place, old, new in moves:
            met[place][old] = met[old][place] = met[place][old] - 1
            met[place][new] = met[new][place] = met[place][new] + 1
        self._at_larger[comer] += larger
        self._at_larger[leaver] -= larger
        one[at], other[to] = comer, leaver
        self.repeats += repeats
        self.uneven += uneven


def _excess(counts: Sequence[int]) -> int:
    """Measure how unevenly a total is spread: 0 if no two counts differ by more than 1."""
    each, more = divmod(sum(counts), len(counts))
    return sum(comb(count, 2) for count in counts) - len(counts) * comb(each, 2) - more * each


# Choose the factions and the turn order. Play goes clockwise, so the factions and the first turn fix that order.


class _Seating:
    """A graph with an edge from each table to each of its places, coloured with factions so that none meets its like.

    No node has more than seven edges, so by König's theorem seven colours do. Tables are numbered after the places.
    """

    def __init__(self, players: int, groups: _Groups) -> None:
        tables = [table for in_round in groups for table in in_round]
        self._players, self._tables = players, range(players, players + len(tables))
        self._edges: list[dict[Faction, int]] = [{} for _ in range(self._tables.stop)]
        self._first: dict[int, int] = {}
        for node, table in enumerate(tables, players):
            for seat, place in enumerate(table):  # spread around the board, and one step on from the last table
                self._connect(node, place, CLOCKWISE[(node + seat * len(CLOCKWISE) // len(table)) % len(CLOCKWISE)])
        for node in self._tables:
            self._choose_first(node)

    def _connect(self, table: int, place: int, liked: Faction) -> None:
        """Give the place a faction at the table, after an exchange along a chain if they have no free one in common."""
        free = [faction for faction in clockwise_from(liked) if faction not in self._edges[table]]
        faction = next((one for one in free if one not in self._edges[place]), free[0])
        if faction in self._edges[place]:
            self._exchange(place, faction, next(one for one in CLOCKWISE if one not in self._edges[place]))
        self._edges[table][faction], self._edges[place][faction] = place, table

    def _exchange(self, start: int, one: Faction, other: Faction) -> None:
        """Swap two factions all along the chain of them that passes through a node."""
        chain = [start]
        for node in chain:
            ends = (self._edges[node].get(faction) for faction in (one, other))
            chain += {end for end in ends if end is not None}.difference(chain)
        swapped = {one: other, other: one}
        for node in chain:
            self._edges[node] = {swapped.get(faction, faction): end for faction, end in self._edges[node].items()}

    def _choose_first(self, table: int) -> None:
        """Give out one more first turn, to whoever has fewest, passing on those of earlier tables to reach them."""
        reached_by: dict[int, int] = {}
        tables = [table]
        for node in tables:
            for faction, place in self._edges[node].items():
                if place not in reached_by and can_begin(faction, len(self._edges[node])):
                    reached_by[place] = node
                    tables += [other for other, first in self._first.items() if first == place]
        taker: int | None = min(reached_by, key=Counter(self._first.values()).__getitem__)
        while taker is not None:
            node = reached_by[taker]
            self._first[node], taker = taker, self._first.get(node)

    def even_out_turn_order(self, random: Random) -> None:
        """Try exchanges of factions and of first turns, and keep each that makes the turn order no less fair."""
        unfairness = self._unfairness()
        for _ in range(_EXCHANGES * any(len(self._edges[table]) > 2 for table in self._tables)):
            kept, table = (list(self._edges), dict(self._first)), random.choice(self._tables)
            faction, place = random.choice(list(self._edges[table].items()))
            if random.random() < 0.5:
                self._exchange(table, faction, random.choice([one for one in CLOCKWISE if one is not faction]))
            else:
                self._pass_first_turn(table, place, random)
            if (now := self._unfairness()) <= unfairness:
                unfairness = now
            else:
                self._edges, self._first = kept

    def _pass_first_turn(self, table: int, place: int, random: Random) -> None:
        """Give a place the first turn at a table, and if it then has too many, give one of its others away."""
        own = [other for other, first in self._first.items() if first == place]
        if own and len(own) >= Counter(self._first.values())[self._first[table]]:
            other = random.choice(own)
            self._first[other] = random.choice(list(self._edges[other].values()))
        self._first[table] = place

    def _unfairness(self) -> tuple[float, float]:
        """Weigh the first turns' spread, and after it turns that come again and each place's lean from the middle."""
        turns, lateness = Counter[tuple[int, int]](), [0.0] * self._players
        for lineup in self.lineups():
            if not can_begin(lineup[0][1], len(lineup)):
                return inf, inf
            for turn, (place, _) in enumerate(lineup):
                turns[place, turn] += 1
                lateness[place] += turn / (len(lineup) - 1) - 0.5
        repeats = sum(comb(count, 2) for count in turns.values())
        firsts = _excess([turns[place, 0] for place in range(self._players)])
        return firsts, repeats + _LEANING * sum(late * late for late in lateness)

    def lineups(self) -> Iterator[Lineup]:
        for table in self._tables:
            seats = self._edges[table]
            first = next(faction for faction, place in seats.items() if place == self._first[table])
            yield [(seats[faction], faction) for faction in clockwise_from(first) if faction in seats]
