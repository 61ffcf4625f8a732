"""A battle or a ship combat, as far as it has gone, read from a scene's events."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from renderer.board.alt_text import first_that_fits, who
from renderer.war.descriptions import alt_text
from renderer.war.scene import Scene
from rules.core.board import Hex
from rules.core.factions import Faction
from rules.core.phrases import count, series
from rules.war import events
from rules.war.orders import Bid
from rules.war.state import Force


class Stake(NamedTuple):
    """One side's part in a round."""

    bid: Bid
    won: bool
    lost: Force
    ship_lost: bool = False


@dataclass(frozen=True)
class Clash:
    """Each pair has the attacker first. In the air, a force is the divisions aboard."""

    territory: Hex
    sides: tuple[Faction, Faction]
    forces: tuple[Force, Force]
    in_air: bool
    rounds: tuple[tuple[Stake, Stake], ...] = ()
    retreated: bool = False
    end: events.BattleEnded | None = None

    @property
    def title(self) -> str:
        return f"Ship combat over {self.territory}" if self.in_air else f"The battle of {self.territory}"

    @property
    def outcome(self) -> str:
        if self.end is None:
            return "The fighting goes on" if self.rounds else "The fighting begins"
        if self.end.cancelled:
            return "Called off by a moderator"
        if self.end.victor is None:
            return "Both sides are destroyed"
        if self.in_air:
            return f"{self.end.victor.label} wins the air"
        verdict = f"{self.end.victor.label} {'takes' if self.end.victor is self.sides[0] else 'holds'} {self.territory}"
        return f"{self.sides[0].label} retreats; {verdict}" if self.retreated else verdict


def latest_clash(scene: Scene) -> Clash | None:
    """The last that opened in the events; failing that, the one under way in the position."""
    clash = None
    for event in scene.events:
        match event:
            case events.BattleOpened():
                sides = event.attacker, event.defender
                clash = Clash(event.territory, sides, (event.attacking, event.defending), in_air=False)
            case events.ShipsEngaged():
                clash = _as_it_stands(scene, event.territory, (event.attacker, event.defender), in_air=True)
            case _ if clash and clash.end is None:
                clash = _after(clash, event)
    if clash is None and (battle := scene.public.battle):
        return _as_it_stands(scene, battle.territory, battle.sides, in_air=battle.in_air)
    return clash


def _as_it_stands(scene: Scene, place: Hex, sides: tuple[Faction, Faction], *, in_air: bool) -> Clash:
    armies = (scene.public.armies[side] for side in sides)
    first, second = (Force(army.aboard) if in_air else army.force(place) for army in armies)
    return Clash(place, sides, (first, second), in_air)


def _after(clash: Clash, event: events.Event) -> Clash:
    match event:
        case events.RoundFought():
            first, second = (
                Stake(side.bid, side.bid.faction is event.winner, Force(side.losses.divisions, side.losses.mechs))
                for side in (event.attacker, event.defender)
            )
            return replace(clash, rounds=(*clash.rounds, (first, second)))
        case events.ShipsFought():
            first, second = (
                Stake(bid, True, Force())
                if bid.faction is event.winner
                else Stake(bid, False, Force(event.divisions), event.destroyed)
                for bid in (event.attacker, event.defender)
            )
            forces = (clash.forces[0], second.lost) if first.won else (first.lost, clash.forces[1])
            return replace(clash, rounds=((first, second),), forces=forces)
        case events.Retreated():
            return replace(clash, retreated=True)
        case events.BattleEnded():
            return replace(clash, end=event)
    return clash


def battle_alt_text(scene: Scene) -> str:
    clash = latest_clash(scene)
    if clash is None:
        return alt_text(scene)
    return first_that_fits(_sentences(scene, clash, shown) for shown in (len(clash.rounds), 6, 3, 1))


def force_words(force: Force, *, ship: bool = False) -> str:
    parts = [
        "the airship" if ship else "",
        count(force.divisions, "division") if force.divisions else "",
        count(force.mechs, "mech") if force.mechs else "",
        "the character" if force.character else "",
    ]
    return series(filter(None, parts)) or "nothing"


def _sentences(scene: Scene, clash: Clash, shown: int) -> Iterator[str]:
    yield clash.title
    for side, force, verb in zip(clash.sides, clash.forces, ("attacks", "defends"), strict=True):
        yield f"{who(side, scene.names.get(side))} {verb} with {force_words(force, ship=clash.in_air)}"
    for number, stakes in list(enumerate(clash.rounds, 1))[-shown:]:
        yield f"Round {number}: " + "; ".join(
            f"{one.bid.faction.label} {'won' if one.won else 'lost'} with {one.bid.total}, "
            f"losing {force_words(one.lost, ship=one.ship_lost)}"
            for one in stakes
        )
    yield clash.outcome
