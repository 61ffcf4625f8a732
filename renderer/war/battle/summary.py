"""Summarizes a battle or a ship combat from a scene's events, and describes it as alt text."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from renderer.board.alt_text import first_that_fits, player_label
from renderer.war.descriptions import alt_text
from renderer.war.scene import Scene
from rules.core.board import Hex
from rules.core.factions import Faction
from rules.core.phrases import count, series
from rules.war import events
from rules.war.orders import Bid
from rules.war.state import Force


class RoundResult(NamedTuple):
    """One side's bid and losses in a round."""

    bid: Bid
    won: bool
    lost: Force
    ship_lost: bool = False


@dataclass(frozen=True)
class BattleSummary:
    """A battle so far. Each pair has the attacker first. In the air, a force is the divisions aboard."""

    territory: Hex
    sides: tuple[Faction, Faction]
    forces: tuple[Force, Force]
    in_air: bool
    rounds: tuple[tuple[RoundResult, RoundResult], ...] = ()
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


def latest_battle(scene: Scene) -> BattleSummary | None:
    """Summarize the last battle that opened in the events, or else the one under way in the position."""
    summary = None
    for event in scene.events:
        match event:
            case events.BattleOpened():
                sides = event.attacker, event.defender
                summary = BattleSummary(event.territory, sides, (event.attacking, event.defending), in_air=False)
            case events.ShipsEngaged():
                summary = _from_position(scene, event.territory, (event.attacker, event.defender), in_air=True)
            case _ if summary and summary.end is None:
                summary = _with_event(summary, event)
    if summary is None and (battle := scene.public.battle):
        return _from_position(scene, battle.territory, battle.sides, in_air=battle.in_air)
    return summary


def _from_position(scene: Scene, place: Hex, sides: tuple[Faction, Faction], *, in_air: bool) -> BattleSummary:
    armies = (scene.public.armies[side] for side in sides)
    first, second = (Force(army.aboard) if in_air else army.force(place) for army in armies)
    return BattleSummary(place, sides, (first, second), in_air)


def _with_event(summary: BattleSummary, event: events.Event) -> BattleSummary:
    match event:
        case events.RoundFought():
            first, second = (
                RoundResult(side.bid, side.bid.faction is event.winner, Force(side.losses.divisions, side.losses.mechs))
                for side in (event.attacker, event.defender)
            )
            return replace(summary, rounds=(*summary.rounds, (first, second)))
        case events.ShipsFought():
            first, second = (
                RoundResult(bid, True, Force())
                if bid.faction is event.winner
                else RoundResult(bid, False, Force(event.divisions), event.destroyed)
                for bid in (event.attacker, event.defender)
            )
            forces = (summary.forces[0], second.lost) if first.won else (first.lost, summary.forces[1])
            return replace(summary, rounds=((first, second),), forces=forces)
        case events.Retreated():
            return replace(summary, retreated=True)
        case events.BattleEnded():
            return replace(summary, end=event)
    return summary


def battle_alt_text(scene: Scene) -> str:
    summary = latest_battle(scene)
    if summary is None:
        return alt_text(scene)
    return first_that_fits(_sentences(scene, summary, shown) for shown in (len(summary.rounds), 6, 3, 1))


def force_words(force: Force, *, ship: bool = False) -> str:
    parts = [
        "the airship" if ship else "",
        count(force.divisions, "division") if force.divisions else "",
        count(force.mechs, "mech") if force.mechs else "",
        "the character" if force.character else "",
    ]
    return series(filter(None, parts)) or "nothing"


def _sentences(scene: Scene, summary: BattleSummary, shown: int) -> Iterator[str]:
    yield summary.title
    for side, force, verb in zip(summary.sides, summary.forces, ("attacks", "defends"), strict=True):
        yield f"{player_label(side, scene.names.get(side))} {verb} with {force_words(force, ship=summary.in_air)}"
    for number, results in list(enumerate(summary.rounds, 1))[-shown:]:
        yield f"Round {number}: " + "; ".join(
            f"{one.bid.faction.label} {'won' if one.won else 'lost'} with {one.bid.total}, "
            f"losing {force_words(one.lost, ship=one.ship_lost)}"
            for one in results
        )
    yield summary.outcome
