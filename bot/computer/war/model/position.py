"""A position of the light war: where each faction's units stand, what it has in hand, and who is to play."""

from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any, NamedTuple

from bot.computer.war.model.kit import Kit, Memo
from bot.computer.war.model.masks import BIT, ON_BOARD, points_of
from rules.core.board import NEIGHBOURS, Hex
from rules.core.factions import Action, Faction
from rules.core.house_rules import HouseRules
from rules.core.position.limits import AIRSHIP_CAPACITY
from rules.war.battle.rounds import Units
from rules.war.state import PublicView


class Layout:
    """Where one faction's units stand. It never changes, so `memo` keeps whatever is worked out from it."""

    __slots__ = (
        "aboard",
        "airship",
        "at_hand",
        "character",
        "divisions",
        "ground",
        "lone",
        "mechs",
        "memo",
        "posts",
        "spare",
    )

    def __init__(
        self,
        kit: Kit,
        divisions: Mapping[Hex, int],
        mechs: tuple[Hex, ...],
        character: Hex | None,
        airship: Hex | None,
        aboard: int,
    ) -> None:
        self.divisions, self.mechs, self.character = divisions, mechs, character
        self.airship, self.aboard = airship, aboard
        spare, posts, lone, ungarrisoned = {}, 0, 0, kit.ungarrisoned
        for place, count in divisions.items():
            posts |= (bit := BIT[place])
            if bit & ungarrisoned:
                spare[place] = count
            elif count > 1:
                spare[place] = count - 1
            if count == 1:
                lone |= bit
        walkers = BIT[character] if character else 0
        for place in mechs:
            walkers |= BIT[place]
        self.spare: dict[Hex, int] = spare  # the divisions that may leave (rule 4.4)
        self.at_hand = _at_hand(spare, airship, aboard) if airship else 0
        self.posts = posts  # where it has divisions
        self.lone = lone & ~walkers  # where it has one division and nothing else
        self.ground = (posts | walkers) & ON_BOARD
        self.memo: dict[object, Any] = {}

    def units(self, place: Hex) -> Units:
        return self.divisions.get(place, 0), self.mechs.count(place), self.character == place


def _at_hand(spare: Mapping[Hex, int], airship: Hex, aboard: int) -> int:
    """Count the divisions that an airship has aboard, under it, and on the best hex beside it, as far as they fit."""
    beside, around = 0, NEIGHBOURS[airship]
    for place, count in spare.items():
        if count > beside and place in around:
            beside = count
    return min(AIRSHIP_CAPACITY, aboard + spare.get(airship, 0) + beside)


class Host(NamedTuple):
    """One faction in the war."""

    kit: Kit
    layout: Layout
    power: int
    cards: int
    coins: int
    pool: int  # for recruitment
    last: Action | None

    def may(self, action: Action) -> bool:
        return self.last is not action or self.kit.repeats

    def reinforced(self, placement: Mapping[Hex, int]) -> "Host":
        was, divisions = self.layout, dict(self.layout.divisions)
        for place, more in placement.items():
            if more:
                divisions[place] = divisions.get(place, 0) + more
        layout = Layout(self.kit, divisions, was.mechs, was.character, was.airship, was.aboard)
        return Host(self.kit, layout, *self[2:])


class Position(NamedTuple):
    """The factions that are left, by their seats: their places in turn order."""

    rules: HouseRules
    targets: Mapping[int, int]  # the points that win, by round
    hosts: dict[int, Host]
    turn: int
    round: int
    winners: tuple[int, ...] = ()  # once the war is over; several for a draw

    def with_host(self, seat: int, host: Host) -> "Position":
        return Position(self.rules, self.targets, {**self.hosts, seat: host}, self.turn, self.round)

    def foes(self, seat: int) -> int:
        """Give the territories on which a seat's enemies have ground units."""
        mask = 0
        for other, host in self.hosts.items():
            if other != seat:
                mask |= host.layout.ground
        return mask

    def held(self, seat: int) -> int:
        host = self.hosts[seat]
        return host.layout.ground | host.kit.built & ~self.foes(seat)

    def points(self, seat: int) -> int:
        return points_of(self.held(seat))

    def next_round(self, seat: int) -> int:
        """Give the round of a seat's next turn."""
        return self.round + (seat < self.turn)


def seat_of(public: PublicView, faction: Faction) -> int:
    return public.turn_order.index(faction)


def position_of(public: PublicView, known: Mapping[Faction, Iterable[int]] | None = None) -> Position:
    """Copy a position. `known` has the hands whose cards are to count in battles as they are."""
    hosts = {}
    for faction in public.survivors():
        army, kit = public.armies[faction], Kit(public, faction, known.get(faction) if known else None)
        layout = Layout(
            kit, dict(sorted(army.divisions.items())), army.mechs, army.character, army.airship, army.aboard
        )
        supplies = army.power, army.hand_size, army.coins, army.recruitment_pool
        hosts[seat_of(public, faction)] = Host(kit, layout, *supplies, army.last_action)
    targets = Memo(partial(public.house_rules.target, len(public.armies)))
    return Position(public.house_rules, targets, hosts, seat_of(public, public.turn), public.round)
